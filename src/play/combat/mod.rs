//! The fight: attacks, arrows, mobs, HP and loot, on top of the physics.
//!
//! Give a [`Body`](crate::physics::Body) an [`Archer`], spawn [`Mob`]s, and read [`MobHit`]s. Each archer owns its
//! [`Stats`], [`Skills`], [`Health`], [`Mana`] and [`Inventory`], which are components to read and change. Mobs,
//! [`Arrow`]s and [`Loot`] are entities with no looks of their own, so draw them as you like. Combat moves
//! bodies only through knocks and by locking their keys. The plugin below lists the systems in order.
//!
//! ```
//! use bevy::{math::DVec2, prelude::*};
//! use samara::combat::{Archer, CombatPlugin, Mob};
//! use samara::physics::{Body, Foothold, Keys};
//! use samara::sim::Tuning;
//!
//! let mut tuning = Tuning::default();
//! tuning.set("archer.dex", "500")?;
//! let mut app = App::new();
//! app.add_plugins(CombatPlugin::new(Update, &tuning, default()));
//! let world = app.world_mut();
//! world.spawn(Foothold::new(1, DVec2::new(-300.0, 0.0), DVec2::new(300.0, 0.0)));
//! world.spawn((Body::new(DVec2::ZERO), Archer::new(&tuning), Keys::ATTACK));
//! let dummy = world.spawn(Mob::new(0, "dummy", DVec2::new(200.0, 0.0), (200.0, 200.0))).id();
//! for _ in 0..60 {
//!     app.update();
//! }
//! let dummy = app.world().get::<Mob>(dummy).unwrap();
//! assert!(dummy.hp() < dummy.max_hp());
//! # Ok::<(), samara::Error>(())
//! ```

mod archer;
mod arrow;
mod attack;
mod breakable;
mod buffs;
#[cfg(test)]
mod class_tests;
mod config;
mod health;
mod hurt;
mod inventory;
pub(crate) mod log;
mod loot;
mod messages;
#[cfg(test)]
pub(crate) mod mob_attack_tests;
#[cfg(test)]
mod mob_tests;
pub(crate) mod mobs;
mod players;
pub(crate) mod record;
mod rng;
mod shot;
mod strike;
pub(crate) mod targets;
#[cfg(test)]
pub(crate) mod tests;
mod traps;

use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::prelude::*;

pub use archer::Archer;
pub(crate) use archer::{AttackInProgress, Pose};
pub(crate) use arrow::Impact;
pub use arrow::{Arrow, ArrowKind};
pub(crate) use breakable::Breakable;
pub(crate) use buffs::{Buffs, aided, teleport_of};
pub use config::CombatConfig;
pub(crate) use config::StartingValues;
pub use health::{Health, Mana};
pub(crate) use hurt::Truce;
pub use inventory::{Inventory, Item};
pub use loot::Loot;
pub(crate) use loot::roll_drops;
pub(crate) use messages::CombatEvent;
pub use messages::MobHit;
pub use mobs::Mob;
pub(crate) use mobs::Summoned;
pub use players::PlayerId;
pub(crate) use players::by_id;
pub(crate) use record::{AttackRecord, LiveVerifier};
pub(crate) use rng::CombatRng;
pub(crate) use shot::Shot;
pub(crate) use traps::Traps;

use crate::data::tuning::Tuning;
use crate::mechanics::damage::Seed;
pub use crate::mechanics::damage::{Skills, Stats, Weapon};
use crate::mechanics::physics::{PhysicsPlugin, PhysicsSystems};
use crate::plumbing::snapshot::RegisterSnapshot;

/// Runs the fight by one tick each time its schedule runs. It adds the [`PhysicsPlugin`] to the same
/// schedule, if that is not there yet.
pub struct CombatPlugin {
    schedule: InternedScheduleLabel,
    config: CombatConfig,
    seed: Seed,
}

impl CombatPlugin {
    /// Runs the fight in `schedule`, under `tuning`, with every random stream started from `seed`.
    pub fn new(schedule: impl ScheduleLabel, tuning: &Tuning, seed: Seed) -> Self {
        Self { schedule: schedule.intern(), config: tuning.into(), seed }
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
        let decide = CombatSystems::Decide;
        let resolve = CombatSystems::Resolve;
        PhysicsPlugin::require(app, self.schedule);
        app.snapshot_component::<PlayerId>()
            .snapshot_component::<Archer>()
            .snapshot_component::<Stats>()
            .snapshot_component::<Skills>()
            .snapshot_component::<Health>()
            .snapshot_component::<Mana>()
            .snapshot_component::<Inventory>()
            .snapshot_component::<Buffs>()
            .snapshot_component::<Mob>()
            .snapshot_component::<Summoned>()
            .snapshot_component::<Breakable>()
            .snapshot_component::<Arrow>()
            .snapshot_component::<Shot>()
            .snapshot_component::<Loot>()
            .snapshot_resource::<CombatConfig>()
            .snapshot_resource::<StartingValues>()
            .snapshot_resource::<CombatRng>()
            .snapshot_resource::<LiveVerifier>()
            .snapshot_resource::<Truce>()
            .snapshot_resource::<Traps>();
        app.register_type::<(PlayerId, Archer, Stats, Skills, Health, Mana, Inventory, Buffs)>()
            .register_type::<(CombatConfig, Mob, Arrow, Loot, MobHit)>()
            .insert_resource(StartingValues(self.config.rules.clone()))
            .insert_resource(self.config.clone())
            .insert_resource(CombatRng::new(self.seed))
            .insert_resource(LiveVerifier::new(self.seed))
            .init_resource::<Traps>()
            .init_resource::<Truce>()
            .add_message::<MobHit>()
            .add_message::<CombatEvent>()
            .add_message::<AttackRecord>()
            .configure_sets(
                self.schedule,
                (decide.before(PhysicsSystems::Prepare), resolve.after(PhysicsSystems::Finish)),
            )
            .add_systems(
                self.schedule,
                (
                    config::follow.run_if(resource_changed::<CombatConfig>),
                    mobs::retune,
                    mobs::advance_life,
                    mobs::suffer,
                    mobs::attack,
                    mobs::steer,
                    buffs::update,
                    archer::recover,
                    attack::attack,
                )
                    .chain()
                    .in_set(decide),
            )
            .add_systems(
                self.schedule,
                (
                    attack::pay_for_teleports,
                    mobs::fly,
                    mobs::slide,
                    shot::fly,
                    arrow::fly,
                    mobs::begin_phases,
                    loot::drop_from_mobs,
                    loot::bounce_and_collect,
                    hurt::get_hurt,
                )
                    .chain()
                    .in_set(resolve),
            );
    }
}
