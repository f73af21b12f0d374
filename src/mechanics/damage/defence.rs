//! What a mob's touch or spell does to a hero. Each `roll` is from 0 to 1.

use super::{Attacker, Stats};

/// The mob that hurts.
#[derive(bevy::reflect::Reflect, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Assailant {
    pub level: u32,
    pub accuracy: u32,
}

impl Attacker<'_> {
    pub fn can_dodge(self) -> bool {
        self.class.defence.dodge.1 > 0.0
    }

    /// Against a touch, in percent.
    pub fn dodge_chance(self, mob: Assailant) -> f64 {
        let (least, most) = self.class.defence.dodge;
        let avoid = f64::from(self.stats.avoid) - f64::from(mob.level.saturating_sub(self.stats.level) / 2);
        (100.0 * avoid / (4.5 * f64::from(mob.accuracy.max(1)))).clamp(least, most)
    }

    pub fn dodges_spell(self, mob: Assailant, roll: f64) -> bool {
        let avoid = f64::from(self.stats.avoid) - f64::from(mob.level.saturating_sub(self.stats.level));
        self.can_dodge() && avoid * (0.1 + 0.9 * roll) >= f64::from(mob.accuracy.max(1))
    }

    /// What is left of a physical blow that would cost `base` with no defence.
    pub fn after_pdd(self, base: f64, mob: Assailant) -> u32 {
        let ([str, dex, int, luk], defence) = (points(self.stats), &self.class.defence);
        let (level, pdd) = (f64::from(self.stats.level), f64::from(self.stats.pdd));
        let body = (defence.toughness.0 * str + defence.toughness.1 * dex + int / 9.0 + luk / 4.0).floor();
        let surplus = pdd - defence.usual_pdd.at(self.stats.level);
        let weight = if surplus >= 0.0 {
            0.7 * (body / 900.0 + level / 1300.0 + 0.28)
        } else {
            let gap = if mob.level > self.stats.level { 1.3 } else { 13.0 / (13.0 + level - f64::from(mob.level)) };
            (body / 800.0 + level / 550.0 + 0.28) * gap
        };
        ((base - pdd * (body / 800.0 + 0.28) - weight * surplus) as u32).max(1)
    }

    /// What a spell of a mob with this magic attack costs.
    pub fn spell_damage(self, magic_attack: u32, roll: f64) -> u32 {
        let [str, dex, _, luk] = points(self.stats);
        let blocked = (str / 7.0 + dex / 6.0 + luk / 5.0 + f64::from(self.stats.mdd)) * self.class.defence.magic_share;
        (f64::from(magic_attack).powi(2) * (0.75 + 0.05 * roll) / 100.0 - blocked).clamp(1.0, 99_999.0) as u32
    }

    /// The HP that a healing spell of this strength gives.
    pub fn healing(self, percent: f64, roll: f64) -> f64 {
        let [_, _, int, luk] = points(self.stats);
        ((1.5 * int * (0.8 + 0.2 * roll) + luk) * f64::from(self.stats.magic_attack) / 100.0 * percent / 100.0).floor()
    }
}

fn points(stats: &Stats) -> [f64; 4] {
    [stats.str, stats.dex, stats.int, stats.luk].map(f64::from)
}
