//! Hands a whole [`Tuning`] to the parts of the game, each of which takes only its own constants.

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;

use super::{Player, Seed, Tuning};
use crate::combat::{Archer, CombatConfig, CombatPlugin};
use crate::physics::{MapClock, Movement};
use crate::progression::{Hero, Progress};

impl From<&Tuning> for CombatConfig {
    fn from(tuning: &Tuning) -> Self {
        Self::new(tuning.rules.clone(), &tuning.movement)
    }
}

impl CombatPlugin {
    /// Runs the fight in `schedule`, under `tuning`, with every random stream started from `seed`.
    pub fn new(schedule: impl ScheduleLabel, tuning: &Tuning, seed: Seed) -> Self {
        Self::with_config(schedule, tuning.into(), seed)
    }
}

impl Archer {
    /// An archer with the tuning's full HP, MP and quiver.
    pub fn new(tuning: &Tuning) -> Self {
        Self::with_config(&tuning.into())
    }
}

/// Puts `tuning` in force from the next tick on.
pub(crate) fn retune(world: &mut World, tuning: Tuning) {
    if *world.resource::<Tuning>() != tuning {
        world.insert_resource(tuning);
        world.run_system_cached(apply_tuning).expect("the tuning was just added");
        let in_adventure = world.resource::<Tuning>().rules.adventure().is_some();
        if in_adventure != (world.resource::<Progress>().level > 0) {
            Hero::begin(None, world);
        }
    }
}

/// Gives the [`Tuning`] resource to the players and to the fight.
pub(crate) fn apply_tuning(
    tuning: Res<Tuning>,
    (config, clock): (Option<ResMut<CombatConfig>>, Option<ResMut<MapClock>>),
    progress: Option<Res<Progress>>,
    mut movements: Query<&mut Movement, With<Player>>,
    mut archers: Query<&mut Archer, With<Player>>,
) {
    for mut movement in &mut movements {
        *movement = tuning.movement.clone().into();
    }
    if let Some(mut clock) = clock {
        clock.tick_ms = tuning.movement.tick_ms;
    }
    if let Some(mut config) = config {
        let mut new = CombatConfig::from(&*tuning);
        progress.iter().for_each(|progress| progress.build(new.rules.make_mut()));
        for mut archer in &mut archers {
            archer.retune(&config.rules, &new.rules);
        }
        *config = new;
    }
}
