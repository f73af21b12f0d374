//! The types of a skill's fields.

use bevy::reflect::Reflect;
use bevy::reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

use crate::plumbing::constants::Curve;
use crate::plumbing::fields::Names;
use crate::plumbing::files::ron::is_default;

fn always() -> Curve {
    Curve::flat(100.0)
}

/// What sets a skill off. Chances are in percent.
#[derive(Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Trigger {
    #[default]
    Key,
    /// Its buff always holds.
    Passive,
    /// It may follow one of `skills`, or with none listed any attack, as Final Attack does.
    After {
        #[reflect(@Names::Skill)]
        #[serde(default, skip_serializing_if = "is_default")]
        skills: Vec<String>,
        chance: Curve,
    },
    /// Its key switches it on. It then takes the bonk's place, and is a bonk when it fails, as Mortal Blow is.
    PointBlank { chance: Curve },
}

#[derive(Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Default)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Cost {
    #[serde(skip_serializing_if = "is_default")]
    pub mp: Curve,
    /// It cannot be paid with the last HP.
    #[serde(skip_serializing_if = "is_default")]
    pub hp: Curve,
    #[serde(skip_serializing_if = "is_default")]
    pub ammo: u32,
}

/// Whom a skill reaches. Sizes are half widths and half heights.
#[derive(Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Shape {
    /// Only its user.
    #[default]
    Caster,
    /// The nearest mobs within the weapon's reach.
    Melee,
    /// The nearest mobs ahead, by something that flies and that walls stop.
    Missile,
    /// The same aim, with nothing that flies, and past any wall.
    Strike,
    /// A missile that weakens by `factor` with each mob already pierced.
    Pierce { factor: f64 },
    /// The nearest mob ahead, then those around that mob.
    Blast { x: f64, y: f64, first_percent: f64 },
    /// The mobs around its user.
    Around { x: Curve, y: Curve },
}

/// How damage is worked out.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Formula {
    Standard,
    /// The standard one, but past any defence and with no critical.
    Bonk,
    Swing,
    Magic,
    /// By the factors of the weapon in hand.
    Weapon,
    LuckySeven,
    /// A claw in melee.
    Punch,
    Heal,
}

impl Formula {
    pub fn is_spell(self) -> bool {
        matches!(self, Self::Magic | Self::Heal)
    }
}

/// What a hit may also do to a mob, with a chance in percent.
#[derive(Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Status {
    /// Throws the mob back, and breaks off its attack.
    Knockback { chance: Curve },
    /// Kills a mob that has less than `below` percent of its HP.
    Kill { chance: Curve, below: Curve },
    /// The mob neither moves nor attacks. One that resists ice is not frozen.
    Freeze {
        #[serde(default = "always")]
        chance: Curve,
        seconds: Curve,
    },
    Stun {
        #[serde(default = "always")]
        chance: Curve,
        seconds: Curve,
    },
    /// It loses HP each second, down to 1.
    Poison {
        #[serde(default = "always")]
        chance: Curve,
        seconds: Curve,
    },
    /// Takes this much off its attack and its PDD, and this percent off its speed.
    Lower {
        #[serde(default = "always")]
        chance: Curve,
        seconds: Curve,
        #[serde(default, skip_serializing_if = "is_default")]
        attack: Curve,
        #[serde(default, skip_serializing_if = "is_default")]
        pdd: Curve,
        #[serde(default, skip_serializing_if = "is_default")]
        speed: Curve,
    },
}

/// What a skill gives back.
#[derive(Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Heal {
    /// HP for the whole party, by the caster's magic and the skill's `percent`.
    Spell,
    /// This percent of the damage that it deals.
    Drain(Curve),
}

#[derive(Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Move {
    /// This many px, the way that an arrow key points.
    Teleport(Curve),
}

/// The only mobs that a skill hits.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Only {
    Undead,
}

/// A place in `props/icons`, or an animation of `props/skills`.
#[derive(Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a number from 0 to 15, or a name in quotes")]
pub(crate) enum SkillIcon {
    Place(u8),
    Named(#[reflect(@Names::Art("skills"))] String),
}

/// Animations of `props/spells`: as it is used, in flight, and where it hits.
#[derive(Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Default)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SkillArt {
    /// Shown as it is used.
    #[reflect(@Names::Art("spells"))]
    #[serde(skip_serializing_if = "is_default")]
    pub trail: String,
    /// What flies.
    #[reflect(@Names::Art("spells"))]
    #[serde(skip_serializing_if = "is_default")]
    pub missile: String,
    /// Shown where it hits.
    #[reflect(@Names::Art("spells"))]
    #[serde(skip_serializing_if = "is_default")]
    pub impact: String,
}
