//! What each level costs and brings.

use std::ops::{Index, IndexMut};

use bevy::reflect::Reflect;
use bevy::reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

use crate::mechanics::damage::Stat;
use crate::plumbing::constants::{Curve, is_amount};
use crate::plumbing::fields::{Main, Names};
use crate::plumbing::files::ron::is_default;

#[derive(Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Growth {
    #[reflect(@Main)]
    pub max_level: u32,
    /// The EXP from each level to the next.
    #[reflect(@Main)]
    pub exp: Curve,
    /// By level, before any points.
    #[reflect(@Main)]
    pub hp: Curve,
    #[reflect(@Main)]
    pub mp: Curve,
    /// Raises the lowest rolls.
    pub mastery: Curve,
    /// At level 1.
    pub stats: Points,
    /// For each level gained.
    pub stat_points: u32,
    pub skill_points: u32,
    /// The shares in which stat points are spent automatically.
    pub auto: Points,
    pub accuracy_per_dex: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub accuracy_per_luk: f64,
    pub hp_per_str: f64,
    pub mp_per_int: f64,
    /// The skills that can be learned, each from a level.
    #[reflect(@Main, @Names::Skill)]
    pub skills: Vec<(String, u32)>,
    /// What being knocked out costs, in percent: of the level's EXP, and of the coins carried.
    pub death_exp: f64,
    pub death_coins: f64,
}

impl Default for Growth {
    fn default() -> Self {
        Self {
            max_level: 30,
            exp: Curve(vec![(1, 20.0), (10, 1000.0), (30, 20_000.0)]),
            hp: Curve(vec![(1, 50.0), (30, 630.0)]),
            mp: Curve(vec![(1, 20.0), (30, 370.0)]),
            mastery: Curve(vec![(1, 6.0), (30, 10.0)]),
            stats: Points { dex: 20, str: 5, int: 5, luk: 0 },
            stat_points: 5,
            skill_points: 3,
            auto: Points { dex: 7, str: 2, int: 1, luk: 0 },
            accuracy_per_dex: 0.8,
            accuracy_per_luk: 0.0,
            hp_per_str: 6.0,
            mp_per_int: 6.0,
            skills: Vec::new(),
            death_exp: 10.0,
            death_coins: 10.0,
        }
    }
}

impl Growth {
    /// Those that its hero has or gains any of.
    pub fn used_stats(&self) -> impl Iterator<Item = Stat> {
        Stat::ALL.into_iter().filter(|&stat| self.stats[stat].max(self.auto[stat]) > 0)
    }

    pub fn exp_to_next(&self, level: u32) -> u64 {
        (self.exp.at(level) as u64).max(1)
    }

    pub(super) fn fault(&self) -> Option<&'static str> {
        let faults = [
            (!(1..=255).contains(&self.max_level), "`max_level` must be from 1 to 255"),
            (!self.exp.is_within(0.0..=1e10), "`exp` needs rising levels, and values from 0 to 10000000000"),
            (
                ![&self.hp, &self.mp, &self.mastery].into_iter().all(Curve::is_sound),
                "a curve needs rising levels, and values from 0 to 1000000",
            ),
            (self.stat_points.max(self.skill_points) > 100, "a level gives at most 100 points of each kind"),
            (
                Stat::ALL.into_iter().any(|stat| self.stats[stat].max(self.auto[stat]) > 5000),
                "`stats` and `auto` take numbers up to 5000",
            ),
            (
                ![self.accuracy_per_dex, self.accuracy_per_luk, self.hp_per_str, self.mp_per_int]
                    .into_iter()
                    .all(is_amount),
                "what a stat gives must be from 0 to 1000000",
            ),
            (
                ![self.death_exp, self.death_coins].iter().all(|share| (0.0..=100.0).contains(share)),
                "`death_exp` and `death_coins` must be from 0 to 100",
            ),
        ];
        faults.into_iter().find(|(found, _)| *found).map(|(_, fault)| fault)
    }
}

#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Default)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Points {
    pub dex: u16,
    pub str: u16,
    pub int: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub luk: u16,
}

impl Index<Stat> for Points {
    type Output = u16;

    fn index(&self, stat: Stat) -> &u16 {
        [&self.dex, &self.str, &self.int, &self.luk][stat as usize]
    }
}

impl IndexMut<Stat> for Points {
    fn index_mut(&mut self, stat: Stat) -> &mut u16 {
        match stat {
            Stat::Dex => &mut self.dex,
            Stat::Str => &mut self.str,
            Stat::Int => &mut self.int,
            Stat::Luk => &mut self.luk,
        }
    }
}
