//! One of a mob's attacks, as data. Each has a wind-up that can be seen, and a way to avoid it.

use bevy::math::DVec2;
use bevy::reflect::Reflect;
use bevy::reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

use crate::mechanics::damage::Hitbox;
use crate::plumbing::fields::{Main, Names};
use crate::plumbing::files::ron::is_default;

/// A mob only sees, and only attacks along the ground, a hero this near its own height.
pub(crate) const SAME_HEIGHT: f64 = 70.0;
const USUAL_AREA: ((f64, f64), (f64, f64)) = ((-80.0, -60.0), (0.0, 0.0));

#[derive(Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[reflect(Default)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct MobAttack {
    #[reflect(@Main)]
    pub kind: AttackKind,
    /// The mob's own. Its first half is the wind-up.
    pub animation: String,
    /// The animation in `props/shots` of what flies, if not the kind's usual one.
    #[reflect(@Main, @Names::Art("shots"))]
    #[serde(skip_serializing_if = "is_default")]
    pub look: Option<String>,
    #[reflect(@Main)]
    pub damage: u32,
    /// In place of `damage`: it costs what the touch of a mob with this attack does.
    #[serde(skip_serializing_if = "is_default")]
    pub attack: Option<u32>,
    /// Its damage then comes from the mob's `magic_attack`, against the hero's magic defence.
    #[serde(skip_serializing_if = "is_default")]
    pub spell: bool,
    /// It leaves the hero 1 HP and 1 MP.
    #[serde(skip_serializing_if = "is_default")]
    pub deadly: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub misses_in_air: bool,
    /// The top left and the bottom right of what a `Blow` or a `Row` hits, from the feet of a mob that faces left.
    #[serde(skip_serializing_if = "is_default")]
    pub area: Option<((f64, f64), (f64, f64))>,
    /// Where a `Throw` starts, measured in the same way. It is then aimed at the hero.
    #[serde(skip_serializing_if = "is_default")]
    pub from: Option<(f64, f64)>,
    /// How near the hero must be, and how far it goes, in px.
    pub range: f64,
    /// In px a second.
    pub speed: f64,
    /// The warning before it.
    pub windup_ms: f64,
    /// How long the mob stays still after it.
    #[serde(skip_serializing_if = "is_default")]
    pub recovery_ms: Option<f64>,
    /// The time from its end to the next attack.
    pub rest_ms: f64,
    /// It is only made with at most this percent of HP left.
    pub below: f64,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum AttackKind {
    /// A missile at chest height, to duck or jump.
    Throw,
    /// A wave each way along the floor, to jump.
    Waves,
    /// This many rocks fall on marks, around where the archer stands.
    Rocks(u8),
    /// The mob itself runs straight on.
    Charge,
    /// It hurts all over its `area`.
    Blow,
    /// It strikes a hero who is still in range, and nothing flies.
    Smite,
    /// `boxes` copies of its `area` stand in a row, from `first` widths ahead. `struck` of them are marked, and then hurt.
    Row { first: f64, boxes: u8, struck: u8 },
}

impl Default for MobAttack {
    fn default() -> Self {
        Self {
            kind: AttackKind::Throw,
            animation: "attack".to_owned(),
            look: None,
            damage: 10,
            attack: None,
            spell: false,
            deadly: false,
            misses_in_air: false,
            area: None,
            from: None,
            recovery_ms: None,
            range: 350.0,
            speed: 220.0,
            windup_ms: 700.0,
            rest_ms: 2000.0,
            below: 100.0,
        }
    }
}

impl MobAttack {
    /// None if nothing flies.
    pub fn look(&self) -> Option<&str> {
        let usual = match self.kind {
            AttackKind::Throw => "snowball",
            AttackKind::Waves => "wave",
            AttackKind::Rocks(_) | AttackKind::Row { .. } => "rock",
            AttackKind::Charge | AttackKind::Blow | AttackKind::Smite => return None,
        };
        Some(self.look.as_deref().unwrap_or(usual))
    }

    /// What a `Blow` or a `Row` hits, from the feet of a mob that faces left.
    pub fn area(&self) -> Hitbox {
        let (from, to) = self.area.unwrap_or(USUAL_AREA);
        Hitbox::between(from.into(), to.into())
    }

    /// Whether it is worth making on a hero whose feet are `offset` from the mob's.
    pub fn can_reach(&self, offset: DVec2) -> bool {
        let is_in_line = match self.kind {
            AttackKind::Rocks(_) => true,
            AttackKind::Blow | AttackKind::Row { .. } => {
                (self.area().min.y..self.area().max.y + SAME_HEIGHT).contains(&offset.y)
            }
            _ if self.kind == AttackKind::Smite || self.from.is_some() => {
                offset.y.abs() < SAME_HEIGHT.max(self.range / 2.0)
            }
            _ => offset.y.abs() < SAME_HEIGHT,
        };
        is_in_line && offset.x.abs() <= self.range
    }

    pub fn fault(&self) -> Option<&'static str> {
        let mut places = self.area.into_iter().flat_map(<[_; 2]>::from).chain(self.from).flat_map(<[f64; 2]>::from);
        let is_long_row = |first: f64, boxes: u8| !(-64.0..=64.0).contains(&first) || boxes > 64;
        if !places.all(|px| px.abs() <= 5000.0) || self.attack.is_some_and(|attack| attack > 32_767) {
            return Some("an attack's `area` and `from` take numbers within ±5000, and its `attack` up to 32767");
        } else if matches!(self.kind, AttackKind::Row { first, boxes, .. } if is_long_row(first, boxes)) {
            return Some("a `Row` has at most 64 `boxes`, and its `first` is within ±64");
        }
        let is_sound = (0.0..=5000.0).contains(&self.range)
            && (50.0..=5000.0).contains(&self.speed)
            && [self.windup_ms, self.rest_ms].iter().chain(&self.recovery_ms).all(|ms| (0.0..=60_000.0).contains(ms))
            && (0.0..=100.0).contains(&self.below)
            && !matches!(self.kind, AttackKind::Rocks(16..));
        (!is_sound).then_some(
            "an attack needs a `range` up to 5000, a `speed` from 50 to 5000, times up to 60000, `below` up to 100, and at most 15 rocks",
        )
    }
}
