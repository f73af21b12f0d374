//! A skill, as data: what sets it off, what it costs, whom it reaches, and what it does to them or to its user.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::{
    Buff, Cost, Element, FIRST_CLASS, Formula, Heal, Move, Only, Shape, SkillArt, SkillIcon, Status, Trigger, Weapon,
};
use crate::plumbing::constants::{Curve, is_amount};
use crate::plumbing::error::printable;
use crate::plumbing::fields::{Apart, Main, Names};
use crate::plumbing::files::ron::is_default;

/// The attacks that the attack key chooses from.
const BASIC: [(&str, Formula); 6] = [
    ("shot", Formula::Standard),
    ("bonk", Formula::Bonk),
    ("swing", Formula::Swing),
    ("attack", Formula::Weapon),
    ("throw", Formula::Weapon),
    ("punch", Formula::Punch),
];
/// The ids that are made for skills that give none start here.
const FIRST_MADE_ID: u32 = 1_000_000_000;

#[derive(Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Skill {
    #[reflect(@Apart)]
    pub name: String,
    /// What the player sees.
    #[reflect(@Main)]
    pub title: String,
    /// Whose it is. Other classes may borrow it.
    #[reflect(@Main, @Names::Class)]
    #[serde(skip_serializing_if = "is_first_class")]
    pub class: String,
    /// What packets call it: with a bow, with a crossbow, then aliases. Without any, it gets one from its name.
    #[serde(skip_serializing_if = "is_default")]
    pub ids: Vec<u32>,
    /// From 1 to 9. It takes the key from any other skill of its class.
    #[reflect(@Main)]
    #[serde(skip_serializing_if = "is_default")]
    pub key: Option<u8>,
    #[reflect(@Main)]
    pub icon: SkillIcon,
    #[reflect(@Main)]
    #[serde(skip_serializing_if = "is_default")]
    pub art: SkillArt,
    /// The red, green and blue of its light.
    #[serde(skip_serializing_if = "is_default")]
    pub glow: Option<(u8, u8, u8)>,
    /// The most points that it takes.
    #[reflect(@Main)]
    #[serde(skip_serializing_if = "is_one")]
    pub max_level: u32,
    /// What sets it off.
    #[serde(skip_serializing_if = "is_default")]
    pub trigger: Trigger,
    /// Without any, it goes with every weapon.
    #[serde(skip_serializing_if = "is_default")]
    pub weapons: Vec<Weapon>,
    /// The skills that an adventure's hero must learn first, each to a level.
    #[reflect(@Names::Skill)]
    #[serde(skip_serializing_if = "is_default")]
    pub needs: Vec<(String, u32)>,
    #[reflect(@Main)]
    #[serde(skip_serializing_if = "is_default")]
    pub cost: Cost,
    /// Whom it reaches. `Caster` is for a buff or a move.
    #[reflect(@Main)]
    #[serde(skip_serializing_if = "is_default")]
    pub shape: Shape,
    /// How far ahead the first mob may be, in place of the constant for its shape.
    #[serde(skip_serializing_if = "is_default")]
    pub reach: Option<Curve>,
    /// How often it hits each mob. With no hits, it only gives its `status`.
    #[reflect(@Main)]
    #[serde(skip_serializing_if = "is_once")]
    pub hits: Curve,
    /// How many mobs it hits.
    #[reflect(@Main)]
    #[serde(skip_serializing_if = "is_one")]
    pub targets: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub only: Option<Only>,
    /// A skill with no formula is no attack, and sends no packet.
    #[reflect(@Main)]
    #[serde(skip_serializing_if = "is_default")]
    pub formula: Option<Formula>,
    /// Of a plain hit, or for a spell its power.
    #[reflect(@Main)]
    #[serde(skip_serializing_if = "is_whole")]
    pub percent: Curve,
    /// A spell's own, where a weapon's is a stat.
    #[serde(skip_serializing_if = "is_default")]
    pub mastery: Curve,
    /// What a hit also does to a mob.
    #[serde(skip_serializing_if = "is_default")]
    pub status: Option<Status>,
    /// What it gives its user.
    #[serde(skip_serializing_if = "is_default")]
    pub buff: Option<Buff>,
    #[serde(skip_serializing_if = "is_default")]
    pub element: Option<Element>,
    /// For a follow-up to an attack on several mobs: the share that each of them takes.
    #[serde(skip_serializing_if = "is_default")]
    pub falloff: Vec<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub heal: Option<Heal>,
    #[serde(skip_serializing_if = "is_default")]
    pub movement: Option<Move>,
    /// At speed 6, in ms and in place of the weapon's: how long it takes, and when it hits.
    #[serde(skip_serializing_if = "is_default")]
    pub frames: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub hits_at: Option<f64>,
    /// It is never a swing.
    #[serde(skip_serializing_if = "is_default")]
    pub stabs: bool,
}

fn is_first_class(class: &str) -> bool {
    class == FIRST_CLASS
}

fn is_once(hits: &Curve) -> bool {
    *hits == Curve::flat(1.0)
}

fn is_one(count: &u32) -> bool {
    *count == 1
}

fn is_whole(percent: &Curve) -> bool {
    *percent == Curve::flat(100.0)
}

impl Default for Skill {
    fn default() -> Self {
        Self {
            name: String::new(),
            title: String::new(),
            ids: Vec::new(),
            key: None,
            class: FIRST_CLASS.to_owned(),
            icon: SkillIcon::Place(10),
            art: SkillArt::default(),
            weapons: Vec::new(),
            needs: Vec::new(),
            only: None,
            element: None,
            falloff: Vec::new(),
            heal: None,
            movement: None,
            frames: None,
            hits_at: None,
            stabs: false,
            glow: None,
            max_level: 1,
            trigger: Trigger::Key,
            cost: Cost::default(),
            shape: Shape::Caster,
            reach: None,
            hits: Curve::flat(1.0),
            targets: 1,
            formula: None,
            percent: Curve::flat(100.0),
            mastery: Curve::default(),
            status: None,
            buff: None,
        }
    }
}

impl Skill {
    /// As `levels.<name>` spells it.
    pub fn level_name(&self) -> String {
        self.name.replace('-', "_")
    }

    pub fn title(&self) -> String {
        printable(if self.title.is_empty() { &self.name } else { &self.title })
    }

    pub fn is_basic(&self) -> bool {
        self.ids.is_empty() && BASIC.iter().any(|(name, _)| *name == self.name)
    }

    /// What packets call it, which is 0 for a basic attack.
    pub fn id(&self) -> u32 {
        let made = || FIRST_MADE_ID + crc32fast::hash(self.name.as_bytes()) % FIRST_MADE_ID;
        self.ids.first().copied().unwrap_or_else(|| if self.is_basic() { 0 } else { made() })
    }

    pub fn has_id(&self, id: u32) -> bool {
        self.ids.contains(&id) || self.id() == id
    }

    pub fn hits_at_level(&self, level: u32) -> u32 {
        self.hits.at(level) as u32
    }

    /// Whether it sends a packet.
    pub fn deals_damage(&self) -> bool {
        self.is_attack() && self.hits_at_level(self.max_level) > 0
    }

    pub fn goes_with(&self, weapon: Weapon) -> bool {
        self.weapons.is_empty() || self.weapons.contains(&weapon)
    }

    pub fn is_attack(&self) -> bool {
        self.formula.is_some()
    }

    /// Whether it is a blow with the weapon, so that nothing flies.
    pub fn is_blow(&self) -> bool {
        let is_swung = matches!(self.formula, Some(Formula::Bonk | Formula::Swing | Formula::Punch));
        self.shape == Shape::Melee || (is_swung && self.shape != Shape::Missile)
    }

    pub fn is_point_blank(&self) -> bool {
        matches!(self.trigger, Trigger::PointBlank { .. })
    }

    /// The percent dealt to the mob that is `index`th in the packet.
    pub fn percent_on(&self, index: usize, level: u32) -> f64 {
        match self.shape {
            Shape::Pierce { factor } => (0..index).fold(self.percent.at(level), |percent, _| percent * factor),
            Shape::Blast { first_percent, .. } if index == 0 => first_percent,
            _ => self.percent.at(level),
        }
    }

    /// Each number that it uses and that may change with the level, by name.
    pub fn curves_mut(&mut self) -> Vec<(&'static str, &mut Curve)> {
        let mut curves = Vec::from_iter(self.formula.map(|_| ("percent", &mut self.percent)));
        curves.extend([("MP", &mut self.cost.mp), ("HP", &mut self.cost.hp), ("mastery", &mut self.mastery)]);
        curves.extend(self.reach.as_mut().map(|reach| ("reach", reach)));
        if let Trigger::After { chance, .. } | Trigger::PointBlank { chance } = &mut self.trigger {
            curves.push(("chance", chance));
        }
        match &mut self.status {
            Some(Status::Knockback { chance }) => curves.push(("knockback chance", chance)),
            Some(Status::Kill { chance, below }) => curves.extend([("kill chance", chance), ("kills below", below)]),
            Some(
                Status::Freeze { chance, seconds }
                | Status::Stun { chance, seconds }
                | Status::Poison { chance, seconds },
            ) => {
                curves.extend([("status chance", chance), ("seconds", seconds)]);
            }
            Some(Status::Lower { chance, seconds, attack, pdd, speed }) => {
                curves.extend([("status chance", chance), ("seconds", seconds), ("lowers attack", attack)]);
                curves.extend([("lowers defence", pdd), ("lowers speed", speed)]);
            }
            None => {}
        }
        if let Shape::Around { x, y } = &mut self.shape {
            curves.extend([("reach", x), ("reach up", y)]);
        }
        if let Some(Heal::Drain(percent)) = &mut self.heal {
            curves.push(("drain", percent));
        }
        curves.extend(self.movement.as_mut().map(|Move::Teleport(distance)| ("reach", distance)));
        curves.extend(self.buff.iter_mut().flat_map(Buff::curves_mut));
        curves
    }

    pub fn fault(&self) -> Option<&'static str> {
        let sizes = match self.shape {
            Shape::Caster | Shape::Melee | Shape::Missile | Shape::Strike | Shape::Around { .. } => vec![],
            Shape::Pierce { factor } => vec![factor],
            Shape::Blast { x, y, first_percent } => vec![x, y, first_percent],
        };
        let basic = BASIC.into_iter().find(|(name, _)| *name == self.name).map(|(_, formula)| formula);
        let is_critical = self.buff.as_ref().is_some_and(|buff| buff.critical.is_some());
        let least_hits = f64::from(self.status.is_none());
        // Only a buff may take away.
        let is_sound = |(name, curve): &(&str, &mut Curve)| {
            if self.buff.is_some() && !["MP", "HP", "seconds", "attack_time"].contains(name) {
                curve.is_sound_with_signs()
            } else {
                curve.is_sound()
            }
        };
        let faults = [
            (!(1..=255).contains(&self.max_level), "`max_level` must be from 1 to 255"),
            (
                !self.hits.is_sound()
                    || !self.hits.0.iter().all(|(_, hits)| (least_hits..=15.0).contains(hits))
                    || self.hits.0.is_empty(),
                "`hits` must be from 1 to 15, or 0 for a `status` alone",
            ),
            (!(1..=15).contains(&self.targets), "`targets` must be from 1 to 15"),
            (self.key.is_some_and(|key| !(1..=9).contains(&key)), "`key` must be from 1 to 9"),
            (
                basic.is_some() && (self.formula != basic || self.trigger != Trigger::Key),
                "a basic attack keeps its `formula` and its `trigger`",
            ),
            (basic.is_some() && !self.ids.is_empty(), "a basic attack has no `ids`"),
            (self.ids.contains(&0), "`ids` must be above 0"),
            (basic.is_none() && self.formula == Some(Formula::Bonk), "only `bonk` can have the formula Bonk"),
            (
                self.is_attack() == (self.shape == Shape::Caster),
                "an attack needs both a `formula` and a `shape`, as in `shape: Missile, formula: Standard`",
            ),
            (
                [self.is_attack(), self.buff.is_some(), self.movement.is_some()].iter().filter(|it| **it).count() != 1,
                "it needs one of a `formula`, a `buff` and a `movement`",
            ),
            (self.heal.is_some() && !self.is_attack(), "`heal` needs a `formula` and a `shape`"),
            (
                !self.falloff.iter().chain(&self.frames).chain(&self.hits_at).copied().all(is_amount),
                "`falloff`, `frames` and `hits_at` take numbers from 0 to 1000000",
            ),
            (self.is_attack() && self.trigger == Trigger::Passive, "an attack cannot be `Passive`"),
            (
                !self.is_attack()
                    && (self.status.is_some() || !matches!(self.trigger, Trigger::Key | Trigger::Passive)),
                "only an attack can have a `status`, or be `After` or `PointBlank`",
            ),
            // A verifier is told of levels, and not of which buffs are on.
            (is_critical && self.trigger != Trigger::Passive, "a buff with `critical` must be `Passive`"),
            (!sizes.into_iter().all(is_amount), "`shape` takes numbers from 0 to 1000000"),
            (
                !self.percent.is_sound() || !self.clone().curves_mut().iter().all(is_sound),
                "a curve needs rising levels, and values from 0 to 1000000",
            ),
        ];
        faults.into_iter().find(|(found, _)| *found).map(|(_, fault)| fault)
    }
}
