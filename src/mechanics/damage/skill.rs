//! A skill, as data: what sets it off, what it costs, whom it reaches, and what it does to them or to its user.

use serde::{Deserialize, Serialize};

use crate::plumbing::constants::{Curve, is_amount};
use crate::plumbing::error::printable;
use crate::plumbing::files::ron::is_default;

/// The attacks that the attack key chooses from.
const BASIC: [(&str, Formula); 3] = [("shot", Formula::Standard), ("bonk", Formula::Bonk), ("swing", Formula::Swing)];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Skill {
    pub name: String,
    pub title: String,
    /// The bow's, then the crossbow's, then aliases. A basic attack has none, and no level.
    #[serde(skip_serializing_if = "is_default")]
    pub ids: Vec<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub key: Option<u8>,
    pub icon: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub glow: Option<(u8, u8, u8)>,
    #[serde(skip_serializing_if = "is_one")]
    pub max_level: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub trigger: Trigger,
    #[serde(skip_serializing_if = "is_default")]
    pub cost: Cost,
    #[serde(skip_serializing_if = "is_default")]
    pub shape: Shape,
    /// How far ahead the first mob may be, in place of the constant for its shape.
    #[serde(skip_serializing_if = "is_default")]
    pub reach: Option<Curve>,
    /// How often it hits each mob, and how many mobs.
    #[serde(skip_serializing_if = "is_one")]
    pub hits: u32,
    #[serde(skip_serializing_if = "is_one")]
    pub targets: u32,
    /// A skill with no formula is no attack, and sends no packet.
    #[serde(skip_serializing_if = "is_default")]
    pub formula: Option<Formula>,
    #[serde(skip_serializing_if = "is_whole")]
    pub percent: Curve,
    /// A spell's own, where a weapon's is a stat.
    #[serde(skip_serializing_if = "is_default")]
    pub mastery: Curve,
    #[serde(skip_serializing_if = "is_default")]
    pub status: Option<Status>,
    #[serde(skip_serializing_if = "is_default")]
    pub buff: Option<Buff>,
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
            icon: 10,
            glow: None,
            max_level: 1,
            trigger: Trigger::Key,
            cost: Cost::default(),
            shape: Shape::Caster,
            reach: None,
            hits: 1,
            targets: 1,
            formula: None,
            percent: Curve::flat(100.0),
            mastery: Curve::default(),
            status: None,
            buff: None,
        }
    }
}

/// What sets a skill off. Chances are in percent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Trigger {
    #[default]
    Key,
    /// Its buff always holds.
    Passive,
    /// It may follow another attack, as Final Attack does.
    After { chance: Curve },
    /// Its key switches it on. It then takes the bonk's place, and is a bonk when it fails, as Mortal Blow is.
    PointBlank { chance: Curve },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Cost {
    #[serde(skip_serializing_if = "is_default")]
    pub mp: Curve,
    #[serde(skip_serializing_if = "is_default")]
    pub ammo: u32,
}

/// Whom a skill reaches. Sizes are half widths and half heights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Shape {
    /// Only its user.
    #[default]
    Caster,
    /// The nearest mobs within the weapon's reach.
    Melee,
    /// The nearest mobs ahead, by something that flies and that walls stop.
    Missile,
    /// The same, weakening by `factor` with each mob already pierced.
    Pierce { factor: f64 },
    /// The nearest mob ahead, then those around that mob.
    Blast { x: f64, y: f64, first_percent: f64 },
    /// The mobs around its user.
    Around { x: f64, y: f64 },
}

/// How damage is worked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Formula {
    Standard,
    /// The standard one, but past any defence and with no critical.
    Bonk,
    Swing,
    Magic,
}

/// What a hit may also do to a mob, with a chance in percent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Status {
    /// Throws the mob back, and breaks off its attack.
    Knockback { chance: Curve },
    /// Kills a mob that has less than `below` percent of its HP.
    Kill { chance: Curve, below: Curve },
}

/// What a skill does for its user: for `seconds`, or for good if it is passive.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Buff {
    #[serde(skip_serializing_if = "is_default")]
    pub seconds: Curve,
    /// An attack takes this percent of its time.
    #[serde(skip_serializing_if = "is_default")]
    pub attack_time: Option<Curve>,
    #[serde(skip_serializing_if = "is_default")]
    pub free_ammo: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub critical: Option<Critical>,
}

/// In percent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Critical {
    pub chance: Curve,
    pub damage: Curve,
}

impl Buff {
    /// Whether both change the same thing, so that the newer must replace the older.
    pub fn overlaps(&self, other: &Self) -> bool {
        (self.attack_time.is_some() && other.attack_time.is_some()) || (self.free_ammo && other.free_ammo)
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
        self.ids.is_empty()
    }

    pub fn is_attack(&self) -> bool {
        self.formula.is_some()
    }

    /// Whether it is a blow with the weapon, so that nothing flies.
    pub fn is_blow(&self) -> bool {
        let is_swung = matches!(self.formula, Some(Formula::Bonk | Formula::Swing));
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
        curves.extend([("MP", &mut self.cost.mp), ("mastery", &mut self.mastery)]);
        curves.extend(self.reach.as_mut().map(|reach| ("reach", reach)));
        if let Trigger::After { chance } | Trigger::PointBlank { chance } = &mut self.trigger {
            curves.push(("chance", chance));
        }
        match &mut self.status {
            Some(Status::Knockback { chance }) => curves.push(("knockback chance", chance)),
            Some(Status::Kill { chance, below }) => curves.extend([("kill chance", chance), ("kills below", below)]),
            None => {}
        }
        if let Some(Buff { seconds, attack_time, critical, free_ammo: _ }) = &mut self.buff {
            curves.push(("seconds", seconds));
            curves.extend(attack_time.as_mut().map(|percent| ("attack time", percent)));
            if let Some(Critical { chance, damage }) = critical {
                curves.extend([("critical chance", chance), ("critical damage", damage)]);
            }
        }
        curves
    }

    pub fn fault(&self) -> Option<&'static str> {
        let sizes = match self.shape {
            Shape::Caster | Shape::Melee | Shape::Missile => vec![],
            Shape::Pierce { factor } => vec![factor],
            Shape::Blast { x, y, first_percent } => vec![x, y, first_percent],
            Shape::Around { x, y } => vec![x, y],
        };
        let basic = BASIC.into_iter().find(|(name, _)| *name == self.name).map(|(_, formula)| formula);
        let is_critical = self.buff.as_ref().is_some_and(|buff| buff.critical.is_some());
        let faults = [
            (!(1..=255).contains(&self.max_level), "`max_level` must be from 1 to 255"),
            (!(1..=15).contains(&self.hits), "`hits` must be from 1 to 15"),
            (!(1..=15).contains(&self.targets), "`targets` must be from 1 to 15"),
            (self.key.is_some_and(|key| !(1..=9).contains(&key)), "`key` must be from 1 to 9"),
            (
                basic.is_some() && (self.formula != basic || self.trigger != Trigger::Key),
                "a basic attack keeps its `formula` and its `trigger`",
            ),
            (basic.is_some() && !self.ids.is_empty(), "a basic attack has no `ids`"),
            (
                basic.is_none() && (self.ids.is_empty() || self.ids.contains(&0)),
                "it needs `ids` above 0, which name it in packets",
            ),
            (basic.is_none() && self.formula == Some(Formula::Bonk), "only `bonk` can have the formula Bonk"),
            (
                self.is_attack() == (self.shape == Shape::Caster),
                "an attack needs both a `formula` and a `shape`, as in `shape: Missile, formula: Standard`",
            ),
            (self.is_attack() == self.buff.is_some(), "it needs either a `formula` or a `buff`"),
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
                !self.percent.is_sound() || !self.clone().curves_mut().iter().all(|(_, curve)| curve.is_sound()),
                "a curve needs rising levels, and values from 0 to 1000000",
            ),
        ];
        faults.into_iter().find(|(found, _)| *found).map(|(_, fault)| fault)
    }
}
