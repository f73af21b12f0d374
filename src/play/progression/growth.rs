//! Levels and points, and the hero that they make.

use super::{Adventurer, Progress};
use crate::data::adventure::{Growth, Slot, title_of};
use crate::data::tuning::Rules;
use crate::mechanics::damage::{Boost, Boosts, Skill, Skills, Stat, Stats};
use crate::plumbing::constants::Sections;
use crate::plumbing::error::printable;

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
            .filter_map(|(name, _)| rules.catalog.skill(name))
            .filter(|skill| self.skill_level(skill) < skill.max_level && self.unmet_need(skill).is_none())
    }

    /// A skill that must be learned further before this one, and to which level.
    pub fn unmet_need<'a>(&self, skill: &'a Skill) -> Option<&'a (String, u32)> {
        skill.needs.iter().find(|(name, level)| self.skills.get(name).copied().unwrap_or(0) < *level)
    }

    pub(super) fn raise_skill(&mut self, name: &str) {
        *self.skills.entry(name.to_owned()).or_default() += 1;
    }

    /// Gives back the points in skills that `rules` no longer teach, or not that far. Gives what to tell the player.
    pub fn refund_lost_skills(&mut self, rules: &Rules) -> Option<String> {
        let growth = &rules.catalog.adventure.as_ref()?.of(&self.class).growth;
        let (mut points, mut lost) = (0, Vec::new());
        for (name, level) in &mut self.skills {
            let skill = rules.catalog.skill(name).filter(|_| growth.skills.iter().any(|(taught, _)| taught == name));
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
            let stat = growth.used_stats().min_by(|a, b| ahead(a).total_cmp(&ahead(b))).unwrap_or(Stat::Dex);
            self.stats[stat] += 1;
        }
        loop {
            let lowest = self.open_skills(rules, growth).min_by_key(|it| 1000 * self.skill_level(it) / it.max_level);
            let Some(skill) = lowest else { return };
            self.raise_skill(&skill.name);
        }
    }
}

impl Adventurer<'_> {
    /// Works out the stats and skill levels that its level, points and gear give. Other stats stay as they are.
    pub fn build(self, rules: &Rules, stats: &mut Stats, skills: &mut Skills) {
        let (progress, growth) = (self.progress, &self.adventure.growth);
        let from_points = |stat: Stat, each: f64| f64::from(progress.stats[stat]) * each;
        stats.level = progress.level.max(1);
        let has_luck = progress.stat(Stat::Luk, growth) > 0 || !progress.outfit.is_empty();
        for stat in Stat::ALL.into_iter().filter(|&stat| stat != Stat::Luk || has_luck) {
            *stat.of_mut(stats) = progress.stat(stat, growth);
        }
        progress.add_worn_points(stats);
        stats.hp = (growth.hp.at(progress.level) + from_points(Stat::Str, growth.hp_per_str)).clamp(1.0, 1e6) as u32;
        stats.mp = (growth.mp.at(progress.level) + from_points(Stat::Int, growth.mp_per_int)).min(1e6) as u32;
        stats.accuracy = (f64::from(stats.dex) * growth.accuracy_per_dex
            + f64::from(stats.luk) * growth.accuracy_per_luk)
            .min(32_767.0) as u32;
        stats.mastery = growth.mastery.at(progress.level).min(20.0) as u32;
        stats.derive_from_points();
        let (weapon, armour) = (self.gear(Slot::Weapon), self.gear(Slot::Armour));
        stats.weapon = weapon.kind.unwrap_or(rules.stats_of(rules.catalog.class(skills.class())).weapon);
        stats.weapon_attack = weapon.attack.max(1);
        stats.magic_attack = (stats.magic_attack + weapon.magic).min(32_767);
        (stats.pdd, stats.mdd) = (armour.pdd, (stats.mdd + armour.mdd).min(32_767));
        let class = rules.catalog.class(skills.class());
        progress.add_worn_gear(stats, class);
        for skill in rules.catalog.levelled().filter(|skill| class.knows(skill)) {
            skills.learn(skill, progress.skill_level(skill));
        }
        let passives = Boosts::passive(rules.attacker_with(stats, skills));
        let gained = |boost| (passives.of(boost) * f64::from(progress.level.saturating_sub(1))).clamp(0.0, 1e6) as u32;
        (stats.hp, stats.mp) = (stats.hp + gained(Boost::HpPerLevel), stats.mp + gained(Boost::MpPerLevel));
        *stats = passives.raise(stats);
        if !progress.fixed.is_empty() {
            let mut own = rules.for_hero(stats, skills);
            // The flags were checked. Only a script that was edited since can name a key that is not there.
            progress.fixed.iter().for_each(|(key, value)| _ = own.set_text(key, value));
            (*stats, *skills) = (own.stats().clone(), own.levels);
        }
    }

    /// `rules`, with this player's stats and skill levels in place of the starting ones.
    pub fn rules(self, rules: &Rules) -> Rules {
        let own = rules.for_class(&self.progress.class);
        let (mut stats, mut skills) = (own.stats().clone(), own.levels.clone());
        self.build(rules, &mut stats, &mut skills);
        rules.for_hero(&stats, &skills)
    }
}
