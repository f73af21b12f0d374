//! A player of an adventure as plain data, which is what a save and a script's `@progress` hold.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Panel, PlayerState, PlayerStateItem, Progress};
use crate::data::adventure::{ItemKind, Need, Slot};
use crate::data::game_files::MAX_WORN;
use crate::data::map::flags::Scope;
use crate::data::tuning::Rules;
use crate::mechanics::damage::FIRST_CLASS;
use crate::play::combat::{Archer, Health, Inventory, Mana, PlayerId, by_id};
use crate::plumbing::error::{Error, Result};

/// What a hero who is made for a level has, which is enough for an hour's hunt.
const STOCK_OF_POTIONS: u32 = 500;
const STOCK_OF_ARROWS: u32 = 10_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Hero {
    pub hp: u32,
    pub mp: u32,
    pub arrows: u32,
    pub coins: u32,
    #[serde(default)]
    pub items: BTreeMap<String, u32>,
    pub progress: Progress,
}

impl Hero {
    /// A beginner of the class of `rules`. None without an adventure.
    pub fn new(rules: &Rules) -> Option<Self> {
        let (adventure, mut bag) = (rules.adventure()?, Inventory::default());
        bag.receive_all(&adventure.start_with, adventure);
        let is_usual = rules.class().name == FIRST_CLASS && adventure.class.is_empty();
        let class = if is_usual { String::new() } else { rules.class().name.clone() };
        Some(Self::carrying(bag, Progress { class, level: 1, ..default() }))
    }

    /// With full HP and MP, however much that is.
    fn carrying(Inventory { coins, arrows, items }: Inventory, progress: Progress) -> Self {
        Self { hp: u32::MAX, mp: u32::MAX, arrows, coins, items, progress }
    }

    fn bag(&self) -> Inventory {
        Inventory { coins: self.coins, arrows: self.arrows, items: self.items.clone() }
    }

    /// One who has reached `level`, with points spent automatically and the best gear for it that can be had.
    pub fn grown_to(level: u32, rules: &Rules) -> Option<Self> {
        let (adventure, mut hero) = (rules.adventure()?, Self::new(rules)?);
        hero.progress.level = level;
        hero.progress.spend_automatically(rules, &adventure.growth);
        for slot in [Slot::Weapon, Slot::Armour] {
            let gear = adventure.items.iter().filter_map(|item| Some((item, adventure.wearable(item, level)?)));
            let best = gear.filter(|(_, gear)| gear.slot == slot).max_by_key(|(_, gear)| gear.power());
            hero.items.extend(best.map(|(item, _)| (item.name.clone(), 1)));
        }
        Some(hero)
    }

    /// The same, with plenty of supplies.
    pub fn of_level(level: u32, rules: &Rules) -> Option<Self> {
        let (adventure, mut hero) = (rules.adventure()?, Self::grown_to(level, rules)?);
        let is_potion = |item: &&ItemKind| item.restores(true).or(item.restores(false)).is_some();
        hero.items.extend(adventure.items.iter().filter(is_potion).map(|it| (it.name.clone(), STOCK_OF_POTIONS)));
        Some(Self { arrows: STOCK_OF_ARROWS, ..hero })
    }

    /// One who has done just what comes before `quest`, and is of a level for it.
    pub fn ready_for(quest: &str, rules: &Rules) -> Option<Self> {
        let (adventure, mut walker) = (rules.adventure()?, Self::new(rules)?.progress);
        let (mut bag, mut done, mut frontier) = (Inventory::default(), BTreeSet::new(), vec![quest]);
        let mut level = 1;
        while let Some(name) = frontier.pop() {
            let (own, before) = adventure.quest_graph().find(|(it, _)| it.name == name)?;
            frontier.extend(
                before
                    .iter()
                    .filter(|it| *it != quest && adventure.quest(it).is_some() && done.insert((*it).clone()))
                    .map(|it| &**it),
            );
            let kinds = rules
                .catalog
                .mobs
                .iter()
                .filter(|kind| own.needs.iter().any(|need| need.is_met_by(&kind.name, adventure)));
            level = kinds.map(|kind| kind.level).min().unwrap_or(1).max(level);
        }
        for own in adventure.quests.iter().filter(|it| done.contains(&it.name)) {
            walker.finish(own, &mut bag, rules, adventure);
            level = own
                .needs
                .iter()
                .fold(level, |most, need| if let Need::Level(it) = need { most.max(*it) } else { most });
        }
        let mut hero = Self::of_level(level.max(walker.level).min(adventure.growth.max_level), rules)?;
        bag.items.append(&mut hero.items);
        let flags =
            adventure.quest(quest)?.when.iter().filter(|flag| Scope::of(flag).0 == Scope::World).cloned().collect();
        Some(Self { coins: bag.coins, items: bag.items, progress: Progress { done, flags, ..hero.progress }, ..hero })
    }

    /// The first player, if an adventure has begun.
    pub fn of(world: &mut World) -> Option<Self> {
        Self::all(world).into_iter().next()
    }

    /// Each player in turn, if an adventure has begun.
    pub fn all(world: &mut World) -> Vec<Self> {
        let mut players = world.query::<(&PlayerId, PlayerState)>();
        let begun = by_id(players.iter(world)).into_iter().filter(|(_, player)| player.progress.level > 0);
        let hero = |(_, player): (PlayerId, PlayerStateItem)| {
            let hero = Self::carrying(
                player.inventory.clone(),
                Progress { flags_on: default(), equipment: default(), ..player.progress.clone() },
            );
            Self { hp: player.health.hp(), mp: player.mana.mp(), ..hero }
        };
        begun.map(hero).collect()
    }

    /// For one that has just been read.
    pub fn checked(mut self) -> Result<Self> {
        if !(1..=255).contains(&self.progress.level) {
            return Err(Error::new("`level` must be from 1 to 255"));
        } else if self.progress.outfit.len() > MAX_WORN {
            return Err(Error::new(format!("an `outfit` has at most {MAX_WORN} things")));
        }
        let progress = &mut self.progress;
        self.items.append(&mut progress.old_items);
        progress.active.extend(progress.old_taken.take().zip(Some(std::mem::take(&mut progress.old_defeated))));
        Ok(self)
    }

    /// `rules`, with this hero's stats and skill levels in place of the starting ones.
    pub fn rules(&self, rules: &Rules) -> Rules {
        rules
            .catalog
            .adventure
            .as_ref()
            .map_or_else(|| rules.clone(), |it| self.progress.with(&self.bag(), it).rules(rules))
    }

    /// Makes `player` into `hero`, or else a beginner. Without an adventure, it has the starting values of the class of `rules`.
    pub fn begin(hero: Option<Self>, rules: &Rules, player: &mut EntityWorldMut) {
        let Some(hero) = hero.filter(|_| rules.adventure().is_some()).or_else(|| Self::new(rules)) else {
            player.insert((Archer::starting_from(rules), Progress::default(), Panel::default()));
            return;
        };
        let own = hero.rules(rules);
        // A hero who was saved while knocked out has got up again.
        let hp = if hero.hp == 0 { own.stats().hp } else { own.stats().hp.min(hero.hp) };
        let left = (Health::new(hp), Mana::new(own.stats().mp.min(hero.mp)), hero.bag());
        player.insert(Archer::starting_from(&own)).insert((left, hero.progress, Panel::default()));
    }
}
