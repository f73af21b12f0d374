//! All that the hero takes from one map to the next, which is what a save and a script's `@progress` hold.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Panel, Progress};
use crate::adventure::ItemKind;
use crate::combat::{Archer, CombatConfig};
use crate::damage::Rules;
use crate::error::{Error, Result};
use crate::level::Player;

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
    pub progress: Progress,
}

impl Hero {
    /// A beginner. None without an adventure.
    pub fn new(rules: &Rules) -> Option<Self> {
        let adventure = rules.adventure()?;
        let (mut progress, mut archer) = (Progress { level: 1, ..default() }, Archer::with_config(&default()));
        archer.arrows = 0;
        progress.receive_all(&adventure.start_with, &mut archer, adventure);
        Some(Self { hp: u32::MAX, mp: u32::MAX, arrows: archer.arrows, coins: 0, progress })
    }

    /// One who has reached `level`, with points spent automatically, the best bow for it, and plenty of supplies.
    pub fn of_level(level: u32, rules: &Rules) -> Option<Self> {
        let (adventure, mut hero) = (rules.adventure()?, Self::new(rules)?);
        let progress = &mut hero.progress;
        progress.level = level;
        progress.spend_automatically(rules, &adventure.growth);
        let bow =
            adventure.items.iter().filter(|it| it.attack_at(level).is_some()).max_by_key(|it| it.attack_at(level));
        progress.items.extend(bow.map(|bow| (bow.name.clone(), 1)));
        let is_potion = |item: &&ItemKind| item.restores(true).or(item.restores(false)).is_some();
        progress.items.extend(adventure.items.iter().filter(is_potion).map(|it| (it.name.clone(), STOCK_OF_POTIONS)));
        Some(Self { arrows: STOCK_OF_ARROWS, ..hero })
    }

    /// The one who is playing, if an adventure has begun.
    pub fn of(world: &mut World) -> Option<Self> {
        let archer = world.query_filtered::<&Archer, With<Player>>().iter(world).next()?.clone();
        let progress = Some(world.resource::<Progress>()).filter(|progress| progress.level > 0)?.clone();
        Some(Self { hp: archer.hp(), mp: archer.mp(), arrows: archer.arrows, coins: archer.coins, progress })
    }

    pub fn checked(self) -> Result<Self> {
        if !(1..=255).contains(&self.progress.level) {
            return Err(Error::new("`level` must be from 1 to 255"));
        }
        Ok(self)
    }

    /// Makes the player `hero`, or else a beginner. Without an adventure, the player is the tuning's archer afresh.
    pub fn begin(hero: Option<Self>, world: &mut World) {
        let mut config = world.resource::<CombatConfig>().clone();
        let hero = hero.filter(|_| config.rules.adventure().is_some()).or_else(|| Self::new(&config.rules));
        hero.iter().for_each(|hero| hero.progress.build(config.rules.make_mut()));
        let mut archer = Archer::with_config(&config);
        if let Some(hero) = &hero {
            // One who was saved while knocked out has got up again.
            archer.hp = if hero.hp == 0 { archer.hp } else { archer.hp.min(hero.hp.into()) };
            archer.mp = archer.mp.min(hero.mp.into());
            archer.arrows = hero.arrows;
            archer.coins = hero.coins;
        }
        for mut player in world.query_filtered::<&mut Archer, With<Player>>().iter_mut(world) {
            player.clone_from(&archer);
        }
        world.insert_resource(config);
        world.insert_resource(hero.map(|hero| hero.progress).unwrap_or_default());
        world.insert_resource(Panel::default());
    }
}
