//! A likely hero for any level, where no adventure says how one grows.

use super::Rules;
use crate::mechanics::damage::{Boost, Boosts, Stat, Stats};

impl Rules {
    /// Each stat of `class` lies on the line from a beginner's to that of its entry, but for those that its `growth`
    /// gives. Skills are learned job by job, and are all at their top by the entry's level.
    pub fn build_for(&mut self, class: &str, level: u32) {
        let catalog = self.catalog.clone();
        let class = catalog.class(class);
        let (usual, mut stats) = (&class.stats, Stats { level, ..self.stats_of(class).clone() });
        let share = f64::from(level.saturating_sub(1)) / f64::from(usual.level.max(2) - 1);
        let on_line = |first: u32, last: u32| {
            let first = first.min(last);
            (first + (f64::from(last - first) * share).round() as u32).min(1_000_000)
        };
        let main = Stat::ALL.into_iter().max_by_key(|stat| stat.of(usual));
        for stat in Stat::ALL {
            let first = if Some(stat) == main { 20 } else { [5, 5, 5, 4][stat as usize] };
            *stat.of_mut(&mut stats) = on_line(first, stat.of(usual)).min(32_767);
        }
        for (stat, first, last) in [
            (&mut stats.accuracy, 20, usual.accuracy),
            (&mut stats.weapon_attack, 17, usual.weapon_attack),
            (&mut stats.arrow_attack, 0, usual.arrow_attack),
            (&mut stats.magic_attack, 15, usual.magic_attack),
            (&mut stats.pdd, 0, usual.pdd),
            (&mut stats.mdd, 5, usual.mdd),
            (&mut stats.avoid, 3, usual.avoid),
        ] {
            *stat = on_line(first, last).min(32_767);
        }
        (stats.hp, stats.mp) = (on_line(50, usual.hp), on_line(20, usual.mp));
        stats.mastery = (f64::from(usual.mastery) * share.min(1.0)).round() as u32;

        let mut skills = Vec::from_iter(catalog.levelled().filter(|skill| class.knows(skill)));
        // An id's third digit is 1 for a third job, and its second is above 0 for a second.
        skills.sort_by_key(|skill| skill.ids.first().map(|id| (id / 10_000 % 10, id / 100_000 % 10 > 0)));
        let mut points = (f64::from(skills.iter().map(|skill| skill.max_level).sum::<u32>()) * share).round() as u32;
        for skill in skills {
            let spent = points.min(skill.max_level);
            points -= spent;
            self.levels.learn(skill, spent);
        }
        if let Some(gains) = &class.growth {
            let own = self.for_class(&class.name);
            let passives = Boosts::passive(own.attacker_with(&stats, &own.levels));
            (stats.hp, stats.mp) = gains.hp_and_mp(&stats, &passives);
            stats.accuracy = (gains.accuracy(&stats) + passives.of(Boost::Accuracy) as u32).min(32_767);
        }
        self.set_stats(&class.name, stats);
    }
}
