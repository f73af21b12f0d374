//! Hands a whole [`Tuning`] to the parts of the game, each of which takes only its own constants.

use bevy::prelude::*;

use super::party;
use crate::data::tuning::Tuning;
use crate::mechanics::damage::{Skills, Stats};
use crate::mechanics::physics::{MapClock, Movement};
use crate::play::combat::{Buffs, CombatConfig, Health, Inventory, Mana, StartingValues};
use crate::play::level::Player;
use crate::play::progression::Progress;

/// Puts `tuning` in force from the next tick on.
pub(crate) fn retune(world: &mut World, tuning: Tuning) {
    let old = world.resource::<Tuning>();
    if *old != tuning {
        let is_other_game = old.rules.adventure().is_some() != tuning.rules.adventure().is_some();
        world.insert_resource(tuning);
        world.run_system_cached(apply_tuning).expect("the tuning was just added");
        for player in party::members(world) {
            let (rules, class) = (&world.resource::<Tuning>().rules, party::class_of(player, world));
            if is_other_game || rules.catalog.classes.iter().all(|it| it.name != class) {
                party::begin(player, &class, None, world);
            }
        }
    }
}

/// Gives the [`Tuning`] resource to the players and to the fight. Whatever the designer has resized is refilled.
pub(crate) fn apply_tuning(
    tuning: Res<Tuning>,
    (clock, fight): (Option<ResMut<MapClock>>, (Option<ResMut<CombatConfig>>, Option<ResMut<StartingValues>>)),
    mut movements: Query<(&mut Movement, Option<&mut Buffs>), With<Player>>,
    mut archers: Query<(&mut Stats, &mut Skills, &mut Health, &mut Mana, &mut Inventory, Option<&Progress>)>,
) {
    for (mut movement, buffs) in &mut movements {
        buffs.into_iter().for_each(|mut buffs| buffs.forget_movement());
        *movement = tuning.movement.clone().into();
    }
    if let Some(mut clock) = clock {
        clock.tick_ms = tuning.movement.tick_ms;
    }
    let (Some(mut config), Some(mut last)) = fight else { return };
    config.under_layer(|config| *config = CombatConfig::from(&*tuning));
    for (mut stats, mut skills, mut health, mut mana, mut bag, progress) in &mut archers {
        let old = stats.clone();
        last.hand_on(&config.rules, &mut stats, &mut skills);
        if let Some((progress, adventure)) = progress.zip(config.rules.adventure()) {
            progress.with(&bag, adventure).build(&config.rules, &mut stats, &mut skills);
        }
        if old.arrows != stats.arrows {
            bag.arrows = stats.arrows;
        }
        if old.hp != stats.hp {
            health.left = stats.hp.into();
        }
        if old.mp != stats.mp {
            mana.left = stats.mp.into();
        }
    }
    last.0 = config.rules.clone();
}
