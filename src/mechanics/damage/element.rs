//! Fire, ice, lightning, poison and holy, and how a mob takes each.

use bevy::reflect::Reflect;
use bevy::reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

/// As the game's data spells them, in the order of [`Element`].
const LETTERS: [char; 5] = ['F', 'I', 'L', 'S', 'H'];

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Element {
    #[serde(alias = "F")]
    Fire,
    #[serde(alias = "I")]
    Ice,
    #[serde(alias = "L")]
    Lightning,
    #[serde(alias = "S")]
    Poison,
    #[serde(alias = "H")]
    Holy,
}

/// A digit for each element: 1 is immune, 2 takes half, and 3 takes one and a half. It is written as in `"I2F3"`.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(opaque, Clone, Default)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Elements(pub [u8; 5]);

impl Elements {
    pub fn factor(self, element: Element) -> f64 {
        [1.0, 0.0, 0.5, 1.5][usize::from(self.0[element as usize].min(3))]
    }

    /// Whether it cannot be frozen by ice, or poisoned by poison.
    pub fn resists(self, element: Element) -> bool {
        self.factor(element) < 1.0
    }
}

impl TryFrom<String> for Elements {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let (mut elements, letters) = (Self::default(), Vec::from_iter(text.to_uppercase().chars()));
        for pair in letters.chunks(2) {
            let place = LETTERS.iter().position(|letter| *letter == pair[0]);
            let digit = pair.get(1).and_then(|digit| digit.to_digit(4));
            let (place, digit) = place.zip(digit).ok_or(
                "`elements` is pairs of a letter (F, I, L, S or H) and a digit (1 immune, 2 half, 3 more), as in \"I2F3\"",
            )?;
            elements.0[place] = digit as u8;
        }
        Ok(elements)
    }
}

impl From<Elements> for String {
    fn from(elements: Elements) -> Self {
        let pairs = LETTERS.into_iter().zip(elements.0).filter(|(_, digit)| *digit > 0);
        pairs.map(|(letter, digit)| format!("{letter}{digit}")).collect()
    }
}
