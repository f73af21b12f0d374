//! A likely archer for any level, where no adventure says how one grows.

use super::Rules;
use crate::mechanics::damage::Stats;

impl Rules {
    /// Each stat lies on the line from a beginner's to the default archer's. Skills are learned job by job, and are all
    /// at their top by the default archer's level.
    pub fn build_for(&mut self, level: u32) {
        let usual = Stats::default();
        let share = f64::from(level.saturating_sub(1)) / f64::from(usual.level - 1);
        let archer = &mut self.archer;
        archer.level = level;
        for (stat, first, last) in [
            (&mut archer.str, 5, usual.str),
            (&mut archer.dex, 20, usual.dex),
            (&mut archer.int, 5, usual.int),
            (&mut archer.luk, 4, usual.luk),
            (&mut archer.accuracy, 20, usual.accuracy),
            (&mut archer.weapon_attack, 17, usual.weapon_attack),
            (&mut archer.arrow_attack, 0, usual.arrow_attack),
            (&mut archer.magic_attack, 15, usual.magic_attack),
            (&mut archer.hp, 50, usual.hp),
            (&mut archer.mp, 20, usual.mp),
        ] {
            *stat = first + (f64::from(last - first) * share).round() as u32;
        }
        archer.mastery = (f64::from(usual.mastery) * share.min(1.0)).round() as u32;

        let mut skills = Vec::from_iter(self.catalog.levelled());
        // An id's third digit is 1 for a third job, and its second is above 0 for a second.
        skills.sort_by_key(|skill| (skill.ids[0] / 10_000 % 10, skill.ids[0] / 100_000 % 10 > 0));
        let mut points = (f64::from(skills.iter().map(|skill| skill.max_level).sum::<u32>()) * share).round() as u32;
        for skill in skills {
            let spent = points.min(skill.max_level);
            points -= spent;
            self.levels.learn(skill, spent);
        }
    }
}
