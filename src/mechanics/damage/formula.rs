//! The damage of one arrow, from four factors between 0 and 1.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::{Attacker, Formula, Skill, TargetStats, Weapon};

/// One arrow's result. A miss deals 0.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Hit {
    pub damage: u32,
    #[serde(default)]
    pub crit: bool,
}

/// One attack's formula against one mob, with everything but the draws filled in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Calculation {
    pub formula: Formula,
    pub target: TargetStats,
    /// Accuracy after the level gap, and the worst roll's share of it with what the best adds.
    pub accuracy: f64,
    pub accuracy_roll: (f64, f64),
    /// The base is `(stat·(mastery + (1 − mastery)·u)·stat_factor + flat)·power·scale·penalty`.
    pub stat: f64,
    pub mastery: f64,
    pub stat_factor: f64,
    pub flat: f64,
    pub power: f64,
    pub scale: f64,
    pub penalty: f64,
    /// What comes off is `defence·(share + spread·u)`.
    pub defence: f64,
    pub defence_roll: (f64, f64),
    pub percent: f64,
    /// Critical Shot's chance and damage, in percent.
    pub critical: Option<(f64, f64)>,
    cap: f64,
}

/// Each stage of one arrow's arithmetic.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Breakdown {
    pub aim: f64,
    pub base: f64,
    pub blocked: f64,
    pub bonus: f64,
    /// Before clamping and truncation.
    pub total: f64,
    pub hit: Hit,
}

impl Calculation {
    /// For the mob that is `index`th in the packet.
    pub fn new(formula: Formula, skill: &Skill, index: usize, target: TargetStats, attacker: Attacker) -> Self {
        let Attacker { stats, combat, .. } = attacker;
        let level = attacker.level(skill);
        let gap = f64::from(target.level.saturating_sub(stats.level));
        let aimed =
            |accuracy: u32| f64::from(accuracy) * 100.0 / (combat.accuracy_divisor + combat.accuracy_per_level * gap);
        let mastery = |property: f64| (5.0 * property + 10.0) * combat.mastery_scale;
        let rising_defence = (combat.defence_share, combat.defence_spread);
        let standard = Self {
            formula,
            target,
            accuracy: aimed(stats.accuracy),
            accuracy_roll: (combat.accuracy_share, combat.accuracy_spread),
            stat: stats.dex.into(),
            mastery: mastery(stats.mastery.into()),
            stat_factor: if stats.weapon == Weapon::Bow { combat.bow_factor } else { combat.crossbow_factor },
            flat: stats.str.into(),
            power: (stats.weapon_attack + stats.arrow_attack).into(),
            scale: combat.standard_scale,
            penalty: if combat.level_penalty { (100.0 - gap).max(0.0) / 100.0 } else { 1.0 },
            defence: target.pdd.into(),
            // Alone among the formulas, a high roll here means less defence.
            defence_roll: (combat.defence_share + combat.defence_spread, -combat.defence_spread),
            percent: skill.percent_on(index, level),
            critical: None,
            cap: combat.damage_cap.into(),
        };
        match formula {
            Formula::Standard => Self { critical: attacker.critical(), ..standard },
            Formula::Bonk => Self { defence: 0.0, ..standard },
            Formula::Swing => Self {
                mastery: mastery(0.0),
                stat_factor: 1.0,
                power: stats.weapon_attack.into(),
                scale: combat.swing_scale,
                defence_roll: rising_defence,
                ..standard
            },
            Formula::Magic => {
                let magic = f64::from(stats.magic_attack);
                let squared = combat.magic_square_factor * magic * (combat.magic_square_factor * magic);
                Self {
                    accuracy: aimed(5 * (stats.int / 10 + stats.luk / 10)),
                    accuracy_roll: (combat.magic_accuracy_share, combat.magic_accuracy_spread),
                    stat: magic,
                    mastery: mastery(skill.mastery.at(level)),
                    stat_factor: combat.magic_factor,
                    flat: combat.magic_int_factor * f64::from(stats.int) + squared,
                    // A spell's percent applies before defence.
                    power: standard.percent,
                    scale: 0.01,
                    penalty: 1.0,
                    defence: target.mdd.into(),
                    defence_roll: rising_defence,
                    percent: 100.0,
                    ..standard
                }
            }
        }
    }

    /// How many slots of the buffer each arrow moves on.
    pub fn steps(&self) -> usize {
        3 + usize::from(self.critical.is_some())
    }

    /// The factors are for accuracy, damage, defence and the critical roll.
    pub fn work(&self, [accuracy, damage, defence, critical]: [f64; 4]) -> Breakdown {
        let aim = self.accuracy * (self.accuracy_roll.0 + self.accuracy_roll.1 * accuracy);
        let rolled = self.stat * (self.mastery + (1.0 - self.mastery) * damage);
        let base = (rolled * self.stat_factor + self.flat) * self.power * self.scale * self.penalty;
        let blocked = self.defence * (self.defence_roll.0 + self.defence_roll.1 * defence);
        let critical = self.critical.filter(|(chance, _)| 100.0 * critical < *chance);
        let bonus = critical.map_or(0.0, |(_, percent)| (base - blocked) * (percent - 100.0) / 100.0);
        let total = (base - blocked) * self.percent / 100.0 + bonus;
        let missed = aim < f64::from(self.target.avoid);
        let hit = if missed {
            Hit::default()
        } else {
            Hit { damage: total.max(1.0).min(self.cap) as u32, crit: critical.is_some() }
        };
        Breakdown { aim, base, blocked, bonus, total, hit }
    }

    /// The least and the most that a hit totals before truncation.
    pub fn range(&self, critical: bool) -> (f64, f64) {
        let roll = if critical { 0.0 } else { f64::INFINITY };
        let totals = [[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]]
            .map(|[damage, defence]| self.work([1.0, damage, defence, roll]).total.max(1.0).min(self.cap));
        (totals.into_iter().fold(f64::INFINITY, f64::min), totals.into_iter().fold(0.0, f64::max))
    }
}
