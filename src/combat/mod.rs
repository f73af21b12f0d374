//! The fight: attacks, arrows, HP and loot, on top of the physics.
//!
//! Give a [`Body`](crate::physics::Body) an [`Archer`], spawn [`Mob`]s, and read [`MobHit`]s.
//! Combat moves bodies only through knocks and by locking their keys.

mod archer;
mod arrow;
mod attack;
mod loot;
pub(crate) mod record;
pub(crate) mod targets;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::math::DVec2;
use bevy::prelude::*;

pub use archer::Archer;
pub(crate) use arrow::{Arrow, Impact, Look};
pub(crate) use loot::{Item, Loot};
pub(crate) use record::{AttackRecord, Referee};

use crate::damage::{CRand32, Rules, Seed};
use crate::mobs;
pub use crate::mobs::Mob;
use crate::physics::{Movement, PhysicsSystems};
use crate::sim::Tuning;

/// Runs the fight by one tick each time its schedule runs. It needs a
/// [`PhysicsPlugin`](crate::physics::PhysicsPlugin) in the same schedule.
pub struct CombatPlugin {
    schedule: InternedScheduleLabel,
    setup: Setup,
    seed: Seed,
}

impl CombatPlugin {
    /// Runs the fight in `schedule`, under `tuning`, with every random stream started from `seed`.
    pub fn new(schedule: impl ScheduleLabel, tuning: &Tuning, seed: Seed) -> Self {
        Self { schedule: schedule.intern(), setup: Setup::new(tuning), seed }
    }
}

/// The fight's two stages, on either side of the physics.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CombatSystems {
    /// Archers attack and mobs choose their keys. Write archers' keys before this.
    Decide,
    /// Arrows land, mobs hurt, and loot is picked up. Read the results after this.
    Resolve,
}

impl Plugin for CombatPlugin {
    fn build(&self, app: &mut App) {
        let (decide, resolve) = (CombatSystems::Decide, CombatSystems::Resolve);
        app.insert_resource(self.setup.clone())
            .insert_resource(Streams::new(self.seed))
            .insert_resource(Referee::new(self.seed))
            .add_message::<MobHit>()
            .add_message::<Cue>()
            .add_message::<AttackRecord>()
            .configure_sets(
                self.schedule,
                (decide.before(PhysicsSystems::Prepare), resolve.after(PhysicsSystems::Finish)),
            )
            .add_systems(
                self.schedule,
                (mobs::retune, mobs::live, mobs::steer, archer::recover, attack::attack).chain().in_set(decide),
            )
            .add_systems(
                self.schedule,
                (arrow::fly, loot::drop_from_mobs, loot::bounce_and_collect, archer::touch_mobs)
                    .chain()
                    .in_set(resolve),
            );
    }
}

/// The constants that the fight runs under.
#[derive(Resource, Clone, Debug, PartialEq)]
pub(crate) struct Setup {
    pub rules: Arc<Rules>,
    /// The world's gravity and tick, for bodies that are not players.
    pub movement: Movement,
}

impl Setup {
    pub fn new(tuning: &Tuning) -> Self {
        let mut movement = tuning.movement().clone();
        (movement.use_portals, movement.speed_stat) = (false, 100.0);
        Self { rules: Arc::new(tuning.rules.clone()), movement: movement.into() }
    }
}

#[derive(Resource, Clone, Debug, PartialEq)]
pub(crate) struct Streams {
    pub seed: Seed,
    /// Only the dispatcher and the heartbeat draw from this.
    pub damage: CRand32,
    /// Touch damage, instant kills and drops.
    luck: CRand32,
    /// Arrows and loot are numbered as they appear, and act in that order.
    serial: u64,
}

impl Streams {
    pub fn new(seed: Seed) -> Self {
        Self { seed, damage: CRand32::new(seed), luck: CRand32::side_stream(seed, 0), serial: 0 }
    }

    pub fn reseed(&mut self, seed: Seed) {
        *self = Self { serial: self.serial, ..Self::new(seed) };
    }

    fn next_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }
}

/// An arrow or a blow has reached a mob.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MobHit {
    /// The mob's id.
    pub mob: u32,
    /// What was rolled, and what the mob lost. A miss is 0.
    pub damage: u32,
    /// Whether it was a critical hit.
    pub critical: bool,
    /// The top of the mob's head.
    pub position: DVec2,
    /// Its place in the attack's stack of numbers.
    pub(crate) line: u32,
    pub(crate) impact: Impact,
}

/// Something for the view to show or play.
#[derive(Message, Clone, Debug, PartialEq)]
pub(crate) enum Cue {
    Attacked {
        at: DVec2,
        facing: f64,
        look: Look,
    },
    Loosed(Look),
    /// A name to flash over the archer.
    Announce {
        at: DVec2,
        text: String,
    },
    Hurt {
        at: DVec2,
        damage: u32,
    },
    Defeated,
    PickedUp {
        at: DVec2,
        item: Item,
    },
    /// Why an attack key did nothing just now.
    Refused(String),
    /// The same, when the archer lacks the skill, the MP or the arrows.
    Lacking(String),
}
