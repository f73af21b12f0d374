//! Each map's level, and the EXP an hour that the bot gets there, worked out for one map at a time.

use std::collections::HashMap;
use std::sync::Arc;

use super::preview::rules_at;
use crate::analysis::bot::{Estimate, Hunt, Sample, seeds};
use crate::data::game_files::GameFiles;
use crate::data::map::Map;
use crate::data::tuning::Tuning;
use crate::play::level::Level;
use crate::play::progression::Hero;
use crate::play::sim::Start;
use crate::plumbing::platform::Background;

pub(super) const MINUTES: u32 = 3;
pub(super) const SEEDS: u32 = 3;
const MAX_MOBS: usize = 200;

#[derive(Default)]
pub(super) struct Rates {
    tuning: Option<Tuning>,
    /// By the address of a map, which is kept so that no other can have it.
    known: HashMap<usize, (Arc<Map>, Option<Estimate>)>,
    task: Option<(usize, Background<Estimate>)>,
    /// A hunt stops once this has been dropped.
    is_wanted: Arc<()>,
}

/// The mean of its mobs'. None if it has nothing to hunt.
pub(super) fn level_of(map: &Map, tuning: &Tuning) -> Option<u32> {
    let kinds = map.mobs.iter().take(MAX_MOBS).filter_map(|mob| tuning.rules.catalog.listed_kind(&mob.kind));
    let (sum, count) =
        kinds.filter(|kind| !kind.training).fold((0, 0), |(sum, count), kind| (sum + u64::from(kind.level), count + 1));
    (count > 0).then(|| ((sum + count / 2) / count) as u32)
}

impl Rates {
    /// Call it once in each frame.
    pub fn follow(&mut self, tuning: &Tuning) {
        if self.tuning.as_ref() != Some(tuning) {
            *self = Self { tuning: Some(tuning.clone()), ..Self::default() };
        } else if let Some((key, rate)) = self.task.as_mut().and_then(|(key, task)| Some((*key, task.poll()?))) {
            self.known.entry(key).and_modify(|(_, known)| *known = Some(rate));
            self.task = None;
        }
    }

    /// None until it has been played, and for a map with too many mobs or unknown ones.
    pub fn of(&mut self, level: &Level, hero_level: u32, game: Option<&GameFiles>) -> Option<Estimate> {
        let key = Arc::as_ptr(&level.map).addr();
        if self.task.is_none() && !self.known.contains_key(&key) {
            self.known.insert(key, (level.map.clone(), None));
            let mut tuning = self.tuning.clone()?;
            crate::play::level::check_mobs(level, &tuning.rules).ok().filter(|()| level.map.mobs.len() <= MAX_MOBS)?;
            let (level, game, is_wanted) = (level.clone(), game.cloned(), Arc::downgrade(&self.is_wanted));
            let work = async move {
                let built = rules_at(hero_level, &tuning.rules.class().name, &tuning.rules);
                let hero = Hero::of_level(built.stats().level, &tuning.rules);
                tuning.rules = if hero.is_some() { tuning.rules } else { built };
                let (start, mut reports) = (Start { tuning, hero, game, ..Start::new(level) }, Vec::new());
                for seed in seeds(start.seed, SEEDS) {
                    let hunt = Hunt {
                        start: Start { seed, ..start.clone() },
                        minutes: MINUTES,
                        follows_quests: false,
                        until: None,
                    };
                    reports.push(hunt.run(|_| is_wanted.strong_count() > 0).await);
                }
                Sample(reports).exp_per_hour()
            };
            self.task = Some((key, Background::start(work)));
        }
        self.known.get(&key)?.1
    }
}
