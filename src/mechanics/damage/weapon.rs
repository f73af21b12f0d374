//! A type of weapon, as data: its factors, its speed, and the boxes that it hits.

use serde::{Deserialize, Serialize};

use super::{SkillArt, Stat, Weapon};
use crate::plumbing::constants::is_amount;
use crate::plumbing::files::ron::is_default;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct WeaponKind {
    pub name: Weapon,
    /// From 2 to 9. Less is faster.
    pub speed: u32,
    pub scaling: Scaling,
    /// For a class that does not list it among its `weapons`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub for_others: Option<Scaling>,
    pub swing: Blow,
    /// Without one, it always swings.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stab: Option<Blow>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub throws: Option<Throwing>,
    /// For the skills that name none of their own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub art: SkillArt,
}

/// A hit's base is `(factor × roll(main) + the sum of second) × attack / 100`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Scaling {
    pub swing: f64,
    pub stab: f64,
    pub main: Stat,
    pub second: Vec<Stat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Blow {
    /// Its type in a packet's display byte: 5 to 15 for a swing, and 16 to 21 for a stab.
    pub display: u8,
    /// The box that it hits: from how near to how far in front of the feet, and from which y to which.
    pub ahead: (f64, f64),
    pub y: (f64, f64),
    /// At speed 6, in ms: how long it takes, and when it hits.
    pub frames: (f64, f64),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Throwing {
    pub reach: f64,
    pub gap_ms: f64,
}

impl Weapon {
    /// As in "two handed sword".
    pub(crate) fn title(self) -> String {
        let name = format!("{self:?}");
        let spaced = name.chars().flat_map(|c| c.is_uppercase().then_some(' ').into_iter().chain(c.to_lowercase()));
        String::from_iter(spaced).trim().to_owned()
    }

    pub(crate) fn is_bow(self) -> bool {
        matches!(self, Self::Bow | Self::Crossbow)
    }
}

impl WeaponKind {
    pub fn blow(&self, is_stab: bool) -> Blow {
        self.stab.filter(|_| is_stab).unwrap_or(self.swing)
    }

    pub fn fault(&self) -> Option<&'static str> {
        let blows = || [self.swing].into_iter().chain(self.stab);
        let sizes =
            blows().flat_map(|it| [it.ahead.0, it.ahead.1, it.y.0.abs(), it.y.1.abs(), it.frames.0, it.frames.1]);
        let factors = [&self.scaling].into_iter().chain(&self.for_others).flat_map(|it| [it.swing, it.stab]);
        let throwing = self.throws.into_iter().flat_map(|it| [it.reach, it.gap_ms]);
        let faults = [
            (self.name.is_bow(), "a bow's numbers are the tuning's `combat.*` keys"),
            (!(2..=9).contains(&self.speed), "`speed` must be from 2 to 9"),
            (!(5..=15).contains(&self.swing.display), "a swing's `display` must be from 5 to 15"),
            (self.stab.is_some_and(|it| !(16..=21).contains(&it.display)), "a stab's `display` must be from 16 to 21"),
            (!sizes.chain(factors).chain(throwing).all(is_amount), "its sizes, times and factors go up to 1000000"),
        ];
        faults.into_iter().find(|(found, _)| *found).map(|(_, fault)| fault)
    }
}
