//! What a body is asked to do, free of any device.

use std::fmt::{self, Display};
use std::ops::{BitOr, BitOrAssign};

use bevy::prelude::*;

/// The keys held during one tick. As a component, it is the intent that a body acts on.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[reflect(Component, Clone, Default, Hash, PartialEq)]
pub struct Keys(u32);

/// The letter of each bit, as scripts write it.
const LETTERS: &str = "LRUDJA123456789BHMCIQ";
const _: () = assert!(LETTERS.len() <= u32::BITS as usize);

impl Keys {
    /// Nothing held.
    pub const NONE: Self = Self(0);
    /// Walk or steer left.
    pub const LEFT: Self = Self(1);
    /// Walk or steer right.
    pub const RIGHT: Self = Self(1 << 1);
    /// Climb, or enter a portal.
    pub const UP: Self = Self(1 << 2);
    /// Climb down, or lie prone.
    pub const DOWN: Self = Self(1 << 3);
    /// Jump, swim, or with Down drop through a floor.
    pub const JUMP: Self = Self(1 << 4);
    /// The plain attack.
    pub const ATTACK: Self = Self(1 << 5);
    /// With an arrow, teleport.
    pub const TELEPORT: Self = Self(1 << 15);

    /// These five only do anything in an adventure.
    pub(crate) const HP_POTION: Self = Self(1 << 16);
    pub(crate) const MP_POTION: Self = Self(1 << 17);
    pub(crate) const CHARACTER: Self = Self(1 << 18);
    pub(crate) const BAG: Self = Self(1 << 19);
    pub(crate) const QUESTS: Self = Self(1 << 20);

    pub(crate) const ARROWS: Self = Self(Self::LEFT.0 | Self::RIGHT.0 | Self::UP.0 | Self::DOWN.0);

    /// The skill key `1` to `9`. Any other number is no key.
    pub const fn skill(number: u8) -> Self {
        if matches!(number, 1..=9) { Self(1 << (5 + number)) } else { Self::NONE }
    }

    /// Left for a negative direction, right for a positive one.
    pub fn toward(direction: f64) -> Self {
        match direction {
            _ if direction < 0.0 => Self::LEFT,
            _ if direction > 0.0 => Self::RIGHT,
            _ => Self::NONE,
        }
    }

    /// Whether any of `keys` is held.
    pub fn has(self, keys: Self) -> bool {
        self.0 & keys.0 != 0
    }

    pub(crate) fn without(self, keys: Self) -> Self {
        Self(self.0 & !keys.0)
    }

    pub(crate) fn intersection(self, keys: Self) -> Self {
        Self(self.0 & keys.0)
    }

    /// -1 for Left, 1 for Right, and 0 for both or neither.
    pub(crate) fn horizontal(self) -> f64 {
        f64::from(i8::from(self.has(Self::RIGHT)) - i8::from(self.has(Self::LEFT)))
    }

    /// Up is held, and not cancelled by Down.
    pub(crate) fn up(self) -> bool {
        self.has(Self::UP) && !self.has(Self::DOWN)
    }

    /// Down is held, and not cancelled by Up.
    pub(crate) fn down(self) -> bool {
        self.has(Self::DOWN) && !self.has(Self::UP)
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        LETTERS.find(letter.to_ascii_uppercase()).map(|bit| Self(1 << bit))
    }
}

impl BitOr for Keys {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Keys {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// The letters of a script step: `R J`.
impl Display for Keys {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let held = LETTERS.char_indices().filter(|(bit, _)| self.0 & (1 << bit) != 0);
        f.write_str(&held.map(|(_, letter)| letter.to_string()).collect::<Vec<_>>().join(" "))
    }
}
