//! Levels and points, and the archer that they make.

use super::Progress;
use crate::adventure::{Growth, Stat, title_of};
use crate::damage::{Rules, Skill};
use crate::error::printable;
use crate::tuning::Sections;

impl Progress {
    /// Takes every level that the EXP is enough for.
    pub(super) fn gain_exp(&mut self, exp: u32, rules: &Rules, growth: &Growth) {
        self.exp = self.exp.saturating_add(exp.into());
        while self.level < growth.max_level && self.exp >= growth.exp_to_next(self.level) {
            self.exp -= growth.exp_to_next(self.level);
            self.level += 1;
        }
        if self.level >= growth.max_level {
            self.exp = 0;
        }
        self.spend_automatically(rules, growth);
    }

    /// From 0 to 1, how far the next level is.
    pub fn level_share(&self, growth: &Growth) -> f64 {
        (self.exp as f64 / growth.exp_to_next(self.level) as f64).min(1.0)
    }

    pub fn stat(&self, stat: Stat, growth: &Growth) -> u32 {
        (u32::from(growth.stats[stat]) + u32::from(self.stats[stat])).min(32_767)
    }

    pub fn stat_points(&self, growth: &Growth) -> u32 {
        let spent = Stat::ALL.into_iter().map(|stat| u32::from(self.stats[stat])).sum();
        (growth.stat_points * self.level.saturating_sub(1)).saturating_sub(spent)
    }

    pub fn skill_points(&self, growth: &Growth) -> u32 {
        let spent = self.skills.values().fold(0, |sum: u32, &level| sum.saturating_add(level));
        (growth.skill_points * self.level.saturating_sub(1)).saturating_sub(spent)
    }

    pub fn skill_level(&self, skill: &Skill) -> u32 {
        self.skills.get(&skill.name).map_or(0, |&level| level.min(skill.max_level))
    }

    /// The skills that a point can go to now.
    pub fn open_skills<'a>(&self, rules: &'a Rules, growth: &'a Growth) -> impl Iterator<Item = &'a Skill> {
        let has_points = self.skill_points(growth) > 0;
        let unlocked = growth.skills.iter().filter(move |(_, level)| has_points && *level <= self.level);
        unlocked
            .filter_map(|(name, _)| rules.book.skill(name))
            .filter(|skill| self.skill_level(skill) < skill.max_level)
    }

    pub(super) fn raise_skill(&mut self, name: &str) {
        *self.skills.entry(name.to_owned()).or_default() += 1;
    }

    /// Gives back the points in skills that `rules` no longer teach, or not that far. Gives what to tell the player.
    pub fn refund_lost_skills(&mut self, rules: &Rules) -> Option<String> {
        let growth = &rules.adventure()?.growth;
        let (mut points, mut lost) = (0, Vec::new());
        for (name, level) in &mut self.skills {
            let skill = rules.book.skill(name).filter(|_| growth.skills.iter().any(|(taught, _)| taught == name));
            let kept = skill.map_or(0, |skill| skill.max_level).min(*level);
            if kept < *level {
                points += u64::from(std::mem::replace(level, kept) - kept);
                lost.push(printable(title_of(name, skill.map_or("", |skill| &skill.title))));
            }
        }
        if points == 0 {
            return None;
        }
        self.skills.retain(|_, level| *level > 0);
        self.spend_automatically(rules, growth);
        let fate = if self.by_hand { "are yours to spend again" } else { "have gone to your other skills" };
        Some(format!("The game has changed {}, so {points} of your skill points {fate}", lost.join(" and ")))
    }

    /// Each point goes to the stat that is farthest behind its share, or to the skill that is farthest from its top.
    pub(super) fn spend_automatically(&mut self, rules: &Rules, growth: &Growth) {
        if self.by_hand {
            return;
        }
        for _ in 0..self.stat_points(growth) {
            let ahead = |&stat: &Stat| f64::from(self.stats[stat] + 1) / f64::from(growth.auto[stat]);
            let stat = Stat::ALL.into_iter().min_by(|a, b| ahead(a).total_cmp(&ahead(b))).unwrap_or(Stat::Dex);
            self.stats[stat] += 1;
        }
        loop {
            let lowest = self.open_skills(rules, growth).min_by_key(|it| 1000 * self.skill_level(it) / it.max_level);
            let Some(skill) = lowest else { return };
            self.raise_skill(&skill.name);
        }
    }

    /// Gives the archer of `rules` this hero's level, stats, bow and skills. Without an adventure, it does nothing.
    pub fn build(&self, rules: &mut Rules) {
        let data = rules.book.data.clone();
        let Some(adventure) = &data.adventure else { return };
        let (growth, archer) = (&adventure.growth, &mut rules.archer);
        archer.level = self.level.max(1);
        [archer.dex, archer.str, archer.int] = Stat::ALL.map(|stat| self.stat(stat, growth));
        let from_points = |stat: Stat, each: f64| f64::from(self.stats[stat]) * each;
        archer.hp = (growth.hp.at(self.level) + from_points(Stat::Str, growth.hp_per_str)).clamp(1.0, 1e6) as u32;
        archer.mp = (growth.mp.at(self.level) + from_points(Stat::Int, growth.mp_per_int)).min(1e6) as u32;
        archer.accuracy = (f64::from(archer.dex) * growth.accuracy_per_dex).min(32_767.0) as u32;
        archer.mastery = growth.mastery.at(self.level).min(20.0) as u32;
        archer.weapon_attack = self.bow_attack(adventure).max(1);
        rules.book.learn(|skill| self.skill_level(skill));
        // The flags were checked. Only a script that was edited since can name a key that is not there.
        self.fixed.iter().for_each(|(key, value)| _ = rules.set_text(key, value));
    }
}
