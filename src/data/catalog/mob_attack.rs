//! One of a mob's attacks, as data. Each has a wind-up that can be seen, and a way to avoid it.

use bevy::reflect::Reflect;
use bevy::reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

use crate::plumbing::fields::{Main, Names};
use crate::plumbing::files::ron::is_default;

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
    /// Its damage then comes from the mob's `magic_attack`, against the hero's magic defence.
    #[serde(skip_serializing_if = "is_default")]
    pub spell: bool,
    /// How near the hero must be, and how far it goes, in px.
    pub range: f64,
    /// In px a second.
    pub speed: f64,
    /// The warning before it.
    pub windup_ms: f64,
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
}

impl Default for MobAttack {
    fn default() -> Self {
        Self {
            kind: AttackKind::Throw,
            animation: "attack".to_owned(),
            look: None,
            damage: 10,
            spell: false,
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
            AttackKind::Rocks(_) => "rock",
            AttackKind::Charge => return None,
        };
        Some(self.look.as_deref().unwrap_or(usual))
    }

    pub(super) fn fault(&self) -> Option<&'static str> {
        let is_sound = (0.0..=5000.0).contains(&self.range)
            && (50.0..=5000.0).contains(&self.speed)
            && [self.windup_ms, self.rest_ms].iter().all(|ms| (0.0..=60_000.0).contains(ms))
            && (0.0..=100.0).contains(&self.below)
            && !matches!(self.kind, AttackKind::Rocks(16..));
        (!is_sound).then_some(
            "an attack needs a `range` up to 5000, a `speed` from 50 to 5000, times up to 60000, `below` up to 100, and at most 15 rocks",
        )
    }
}
