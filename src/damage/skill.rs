//! A skill, as data.

use serde::{Deserialize, Serialize};

use crate::files::ron::is_default;
use crate::tuning::{Curve, is_amount};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Skill {
    pub name: String,
    pub title: String,
    #[serde(skip_serializing_if = "is_default")]
    pub role: Role,
    /// The bow's, then the crossbow's, then aliases. A basic attack has none, and no level.
    #[serde(skip_serializing_if = "is_default")]
    pub ids: Vec<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub key: Option<u8>,
    pub max_level: u32,
    pub arrows: u32,
    pub mobs: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub area: Area,
    pub percent: Curve,
    #[serde(skip_serializing_if = "is_default")]
    pub mp: Curve,
    #[serde(skip_serializing_if = "is_default")]
    pub chance: Curve,
    #[serde(skip_serializing_if = "is_default")]
    pub mastery: Curve,
    #[serde(skip_serializing_if = "is_default")]
    pub kill_chance: Curve,
    #[serde(skip_serializing_if = "is_default")]
    pub kill_below: Curve,
    #[serde(skip_serializing_if = "is_default")]
    pub seconds: Curve,
    pub icon: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub glow: Option<(u8, u8, u8)>,
}

impl Default for Skill {
    fn default() -> Self {
        Self {
            name: String::new(),
            title: String::new(),
            role: Role::Shot,
            ids: Vec::new(),
            key: None,
            max_level: 1,
            arrows: 1,
            mobs: 1,
            area: Area::Line,
            percent: Curve(vec![(1, 100.0)]),
            mp: Curve::default(),
            chance: Curve::default(),
            mastery: Curve::default(),
            kill_chance: Curve::default(),
            kill_below: Curve::default(),
            seconds: Curve::default(),
            icon: 10,
            glow: None,
        }
    }
}

/// The part that a skill plays in the rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Role {
    #[default]
    Shot,
    Bonk,
    Swing,
    Magic,
    MortalBlow,
    FinalAttack,
    /// Passive: it sends no packet.
    CriticalShot,
    /// A swing that may throw mobs back.
    Knockback,
    /// For `seconds`, an attack takes `percent` of its time. It sends no packet.
    Booster,
    /// For `seconds`, shots use no arrows. It sends no packet.
    SoulArrow,
}

impl Role {
    pub fn is_buff(self) -> bool {
        matches!(self, Self::Booster | Self::SoulArrow)
    }

    pub fn is_melee(self) -> bool {
        matches!(self, Self::Bonk | Self::Swing | Self::Knockback)
    }
}

/// Which mobs an attack finds. Sizes are half widths and half heights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Area {
    /// The nearest ahead.
    #[default]
    Line,
    /// The same, weakening with each mob already pierced.
    Pierce { falloff: f64 },
    /// The nearest ahead, then those around it.
    Blast { x: f64, y: f64, first_percent: f64 },
    /// Those around the archer.
    Rain { x: f64, y: f64 },
}

impl Skill {
    /// As `levels.<name>` spells it.
    pub fn level_name(&self) -> String {
        self.name.replace('-', "_")
    }

    pub fn title(&self) -> String {
        crate::error::printable(if self.title.is_empty() { &self.name } else { &self.title })
    }

    /// Whether version 1 of data files can hold it.
    pub(super) fn is_in_version_1(&self) -> bool {
        !self.role.is_buff() && self.role != Role::Knockback && self.seconds == Curve::default()
    }

    /// The percent dealt to the mob that is `index`th in the packet.
    pub fn percent_on(&self, index: usize, level: u32) -> f64 {
        match self.area {
            Area::Pierce { falloff } => (0..index).fold(self.percent.at(level), |percent, _| percent * falloff),
            Area::Blast { first_percent, .. } if index == 0 => first_percent,
            _ => self.percent.at(level),
        }
    }

    pub(super) fn fault(&self) -> Option<&'static str> {
        let sizes = match self.area {
            Area::Line => vec![],
            Area::Pierce { falloff } => vec![falloff],
            Area::Blast { x, y, first_percent } => vec![x, y, first_percent],
            Area::Rain { x, y } => vec![x, y],
        };
        let curves =
            [&self.percent, &self.mp, &self.chance, &self.mastery, &self.kill_chance, &self.kill_below, &self.seconds];
        let basic = matches!(
            (self.role, self.name.as_str()),
            (Role::Shot, "shot") | (Role::Bonk, "bonk") | (Role::Swing, "swing")
        );
        let faults = [
            (!(1..=255).contains(&self.max_level), "`max_level` must be from 1 to 255"),
            (!(1..=15).contains(&self.arrows), "`arrows` must be from 1 to 15"),
            (!(1..=15).contains(&self.mobs), "`mobs` must be from 1 to 15"),
            (self.key.is_some_and(|key| !(1..=9).contains(&key)), "`key` must be from 1 to 9"),
            (
                !basic && (self.ids.is_empty() || self.ids.contains(&0)),
                "it needs `ids` above 0, which name it in packets",
            ),
            (basic && !self.ids.is_empty(), "a basic attack has no `ids`"),
            (!basic && self.role == Role::Bonk, "only `bonk` can have the role Bonk"),
            (!basic && ["shot", "bonk", "swing"].contains(&self.name.as_str()), "a basic attack keeps its role"),
            (!sizes.into_iter().all(is_amount), "`area` takes numbers from 0 to 1000000"),
            (!curves.into_iter().all(Curve::is_sound), "a curve needs rising levels, and values from 0 to 1000000"),
        ];
        faults.into_iter().find(|(found, _)| *found).map(|(_, fault)| fault)
    }
}
