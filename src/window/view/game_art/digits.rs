//! A damage number in the game's own digits.

use bevy::prelude::*;
use bevy::sprite::Anchor;

use super::{BASIC_EFFECTS, GameArt};
use crate::window::view::art::Art;
use crate::window::view::numbers::NumberStyle;

/// How much room each digit takes. They overlap.
const ADVANCES: [f32; 10] = [24.0, 20.0, 22.0, 22.0, 24.0, 23.0, 24.0, 22.0, 24.0, 24.0];
/// From the middle of a number down to its digits' origins.
const BASELINE: f32 = -16.0;

impl GameArt {
    /// Its sprites, around its middle. None if the data lacks any.
    pub(in crate::window::view) fn number(
        &self,
        damage: u32,
        style: NumberStyle,
        art: &mut Art,
    ) -> Option<Vec<((Sprite, Anchor), Transform)>> {
        let (set, gaps) = match style {
            NumberStyle::Normal => ("NoRed", [2.0, 0.0]),
            NumberStyle::Critical => ("NoCri", [8.0, 4.0]),
            NumberStyle::Taken => ("NoViolet", [2.0, 0.0]),
        };
        let extra = if style == NumberStyle::Critical { "1/effect" } else { "0/Miss" };
        let [first, others, extra] =
            ["1", "0", extra].map(|part| self.look(art, &format!("{BASIC_EFFECTS}/{set}{part}")));
        if damage == 0 {
            return Some(vec![(extra?.still(), Transform::from_xyz(0.0, BASELINE, 0.0))]);
        }
        let (sets, mut left) = ([first?, others?], 0.0);
        let mut sprites = Vec::new();
        for (place, digit) in damage.to_string().bytes().map(|letter| usize::from(letter - b'0')).enumerate() {
            let (look, advance) = (&sets[place.min(1)], ADVANCES[digit] + gaps[place.min(1)]);
            let lift = if place == 0 { 0.0 } else { [2.0, -2.0][place % 2] };
            let at = Vec3::new(left + advance / 2.0, BASELINE + lift, (place + 1) as f32 / 200.0);
            sprites.push((look.sprite(look.at_rest().frame(digit), false), Transform::from_translation(at)));
            left += advance;
        }
        let burst = extra.filter(|_| style == NumberStyle::Critical);
        sprites.extend(burst.map(|burst| (burst.still(), Transform::from_xyz(ADVANCES[0] / 2.0, BASELINE, 0.0))));
        sprites.iter_mut().for_each(|(_, at)| at.translation.x = (at.translation.x - left / 2.0).round());
        Some(sprites)
    }
}
