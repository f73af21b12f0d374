//! The damage of one hit, from four factors between 0 and 1.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::{Attacker, Formula, Rolling, Skill, TargetStats, Weapon};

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
    /// The base is `(stat·(mastery + (1 − mastery)·u)·stat_factor + flat)·power·scale·penalty·element`.
    pub stat: f64,
    pub mastery: f64,
    pub stat_factor: f64,
    pub flat: f64,
    pub power: f64,
    pub scale: f64,
    pub penalty: f64,
    pub element: f64,
    /// What comes off is `defence·(share + spread·u)`.
    pub defence: f64,
    pub defence_roll: (f64, f64),
    pub percent: f64,
    /// Critical Shot's chance and damage, in percent.
    pub critical: Option<(f64, f64)>,
    /// Multiplies the finished damage.
    pub falloff: f64,
    pub rolling: Rolling,
    cap: f64,
}

/// What a formula needs to know of the packet, beyond its skill.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Delivery {
    /// The mob's place in the packet, and how many it has.
    pub index: usize,
    pub mobs: usize,
    pub is_stab: bool,
    pub falls_off: bool,
}

/// Each stage of one arrow's arithmetic.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Breakdown {
    pub aim: f64,
    pub missed: bool,
    pub base: f64,
    pub blocked: f64,
    pub bonus: f64,
    /// Before clamping and truncation.
    pub total: f64,
    pub hit: Hit,
}

impl Calculation {
    pub fn new(formula: Formula, skill: &Skill, delivery: Delivery, target: TargetStats, attacker: Attacker) -> Self {
        let Delivery { index, mobs, is_stab, falls_off } = delivery;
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
            element: skill.element.map_or(1.0, |element| target.elements.factor(element)),
            falloff: if falls_off { skill.falloff.get(index).copied().unwrap_or(0.0) } else { 1.0 },
            rolling: attacker.class.rules,
            cap: combat.damage_cap.into(),
        };
        let (is_thrown, magic) = (!skill.is_blow(), f64::from(stats.magic_attack));
        let armed = Self {
            power: if is_thrown { standard.power } else { stats.weapon_attack.into() },
            defence_roll: rising_defence,
            critical: attacker.critical().filter(|_| is_thrown),
            ..standard
        };
        // A spell's percent applies before defence.
        let spell = Self {
            accuracy: aimed(5 * (stats.int / 10 + stats.luk / 10)),
            accuracy_roll: (combat.magic_accuracy_share, combat.magic_accuracy_spread),
            penalty: 1.0,
            defence: target.mdd.into(),
            defence_roll: rising_defence,
            percent: 100.0,
            ..standard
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
                let squared = combat.magic_square_factor * magic * (combat.magic_square_factor * magic);
                Self {
                    stat: magic,
                    mastery: mastery(skill.mastery.at(level)),
                    stat_factor: combat.magic_factor,
                    flat: combat.magic_int_factor * f64::from(stats.int) + squared,
                    power: standard.percent,
                    scale: 0.01,
                    ..spell
                }
            }
            Formula::Weapon => attacker.weapon().map_or(armed, |kind| {
                let is_own = attacker.class.weapons.contains(&kind.name);
                let scaling = kind.for_others.as_ref().filter(|_| !is_own).unwrap_or(&kind.scaling);
                Self {
                    stat: scaling.main.of(stats).into(),
                    stat_factor: if is_stab { scaling.stab } else { scaling.swing },
                    flat: scaling.second.iter().map(|stat| f64::from(stat.of(stats))).sum(),
                    ..armed
                }
            }),
            Formula::LuckySeven => Self { stat: stats.luk.into(), mastery: 0.5, stat_factor: 5.0, flat: 0.0, ..armed },
            Formula::Punch => Self {
                stat: stats.luk.into(),
                mastery: mastery(0.0),
                stat_factor: 1.0,
                flat: (stats.str + stats.dex).into(),
                scale: 1.0 / 150.0,
                ..armed
            },
            // INT counts from 0.3 to 1.2 times, and the spell is spread over the mobs and the caster.
            Formula::Heal => Self {
                stat: stats.int.into(),
                mastery: 0.25,
                stat_factor: 1.2,
                flat: stats.luk.into(),
                power: magic * (1.5 + 5.0 / (mobs.max(1) + 1) as f64) * standard.percent / 100.0,
                scale: 0.001,
                ..spell
            },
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
        let base = (rolled * self.stat_factor + self.flat) * self.power * self.scale * self.penalty * self.element;
        let blocked = self.defence * (self.defence_roll.0 + self.defence_roll.1 * defence);
        let critical = self.critical.filter(|(chance, _)| 100.0 * critical < *chance);
        let net = if self.rolling == Rolling::Cursor { (base - blocked).trunc() } else { base - blocked };
        let bonus = critical.map_or(0.0, |(_, percent)| net * (percent - 100.0) / 100.0);
        let total = (base - blocked) * self.percent / 100.0 + bonus;
        let missed = aim < f64::from(self.target.avoid);
        let hit = if missed {
            Hit::default()
        } else {
            Hit { damage: (total.max(1.0).min(self.cap).trunc() * self.falloff) as u32, crit: critical.is_some() }
        };
        Breakdown { aim, missed, base, blocked, bonus, total, hit }
    }

    /// The least and the most that a hit totals before truncation.
    pub fn range(&self, critical: bool) -> (f64, f64) {
        let roll = if critical { 0.0 } else { f64::INFINITY };
        let totals = [[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]]
            .map(|[damage, defence]| self.work([1.0, damage, defence, roll]).total.max(1.0).min(self.cap));
        (totals.into_iter().fold(f64::INFINITY, f64::min), totals.into_iter().fold(0.0, f64::max))
    }
}
