//! The whole game as one deterministic tick, with scripts and snapshots.
//!
//! ```
//! use samara::sim::{Level, Script, Simulation, Start};
//!
//! let level = Level::from_ron("(runs: [(points: [(-500, 0), (500, 0)])])")?;
//! let mut simulation = Simulation::new(Start::new(level));
//! simulation.play(&"1 R J; 18 R".parse::<Script>()?)?;
//! assert_eq!(simulation.player().position().x.round(), 90.0);
//! # Ok::<(), samara::Error>(())
//! ```

pub(crate) mod edit;
mod script;
mod snapshot;
pub(crate) mod start;
#[cfg(test)]
mod tests;
pub(crate) mod timeline;
mod tuning;

use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;

pub(crate) use edit::Edit;
pub use script::Script;
pub use snapshot::Snapshot;
pub use start::Start;
pub use tuning::{Preset, Tuning};

use crate::combat::{Archer, AttackRecord, CombatPlugin, CombatSystems, Cue, MobHit};
pub use crate::damage::{CRand32, Seed};
use crate::error::Result;
use crate::physics::{Body, Keys, Movement, PhysicsPlugin};
use crate::world::{self, Visit};
pub use crate::world::{Level, Player};

/// The schedule that holds one tick of the game.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tick;

/// Ticks run so far.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TickCount(pub u64);

/// Puts the physics and the fight in [`Tick`], and spawns the start. Something else must run it.
pub(crate) struct SimPlugin(pub Start);

impl Plugin for SimPlugin {
    fn build(&self, app: &mut App) {
        let Start { level, tuning, seed, at, with_mobs } = self.0.clone();
        let mut schedule = Schedule::new(Tick);
        schedule.set_executor(SingleThreadedExecutor::new());
        schedule.set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() });
        app.add_schedule(schedule)
            .add_plugins((PhysicsPlugin::new(Tick), CombatPlugin::new(Tick, &tuning, seed)))
            .add_systems(Tick, world::time_visit.after(CombatSystems::Resolve))
            .init_resource::<TickCount>()
            .insert_resource(Visit { with_mobs, elapsed_ms: 0.0, reached_goal: false });
        let world = app.world_mut();
        world.spawn((
            Player,
            Body::new(level.spawn_point()),
            Movement::from(tuning.movement.clone()),
            Archer::new(&tuning),
        ));
        world.insert_resource(tuning);
        world::enter(world, level, None);
        if let Some(point) = at {
            edit::place_player(world, point);
        }
    }
}

/// Runs one tick with the player holding `keys`, and gives the player's body after it.
pub(crate) fn run_tick(world: &mut World, keys: Keys) -> Option<Body> {
    for mut held in world.query_filtered::<&mut Keys, With<Player>>().iter_mut(world) {
        *held = keys;
    }
    world.resource_mut::<TickCount>().0 += 1;
    world.run_schedule(Tick);
    world::with_player(world, |body, _| *body)
}

/// Ends a tick by taking the player through the portal that `body` entered, if any. On an error
/// the player stays where they are.
pub(crate) fn pass_portal(world: &mut World, body: &Body) -> Result<()> {
    let level = world.resource::<Level>();
    if let Some(portal) = world::exit_taken(body, level) {
        let (destination, arrival) = (world::destination(portal, level)?, portal.to_portal.clone());
        world::enter(world, destination, arrival.as_deref());
    }
    Ok(())
}

/// Drops what the ticks so far have announced.
pub(crate) fn clear_messages(world: &mut World) {
    world.resource_mut::<Messages<MobHit>>().clear();
    world.resource_mut::<Messages<Cue>>().clear();
    world.resource_mut::<Messages<AttackRecord>>().clear();
}

/// The game with no window, run tick by tick in a `World` of its own.
pub struct Simulation {
    world: World,
    player: Body,
}

impl Simulation {
    /// A game at tick 0.
    pub fn new(start: Start) -> Self {
        let mut app = App::empty();
        app.add_plugins(SimPlugin(start));
        let mut simulation = Self { world: std::mem::take(app.world_mut()), player: Body::new(default()) };
        simulation.look_at_player();
        simulation
    }

    fn look_at_player(&mut self) {
        self.player = world::with_player(&mut self.world, |body, _| *body).unwrap_or(self.player);
    }

    /// Runs one tick. An error means that a portal's map could not be opened: the tick has still
    /// run, and the player is still in this map.
    pub fn tick(&mut self, keys: Keys) -> Result<()> {
        clear_messages(&mut self.world);
        self.world.clear_trackers();
        self.player = run_tick(&mut self.world, keys).unwrap_or(self.player);
        if self.player.did(crate::physics::BodyEvent::Portal) {
            pass_portal(&mut self.world, &self.player)?;
            self.look_at_player();
        }
        Ok(())
    }

    /// Plays a script to its end or its first error, directives included.
    pub fn play(&mut self, script: &Script) -> Result<()> {
        script.ticks().try_for_each(|(edits, keys)| self.edit(edits).and_then(|()| self.tick(keys)))
    }

    pub(crate) fn edit(&mut self, edits: &[Edit]) -> Result<()> {
        if !edits.is_empty() {
            Edit::apply_all(edits, &mut self.world)?;
            self.look_at_player();
        }
        Ok(())
    }

    /// Changes the constants from the next tick on.
    pub fn set_tuning(&mut self, tuning: Tuning) {
        edit::retune(&mut self.world, tuning);
    }

    /// How many ticks have run.
    pub fn ticks(&self) -> u64 {
        self.world.resource::<TickCount>().0
    }

    /// The player's body after the last tick.
    pub fn player(&self) -> &Body {
        &self.player
    }

    /// The map that the player is in.
    pub fn level(&self) -> &Level {
        self.world.resource()
    }

    /// The hits that landed in the last tick, in order.
    pub fn hits(&self) -> impl Iterator<Item = &MobHit> {
        self.messages()
    }

    pub(crate) fn messages<M: Message>(&self) -> impl Iterator<Item = &M> {
        self.world.resource::<Messages<M>>().iter_current_update_messages()
    }

    /// Its entities, to spawn bodies or move footholds between ticks.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// Saves the whole state.
    pub fn snapshot(&mut self) -> Snapshot {
        Snapshot::take(&mut self.world)
    }

    /// Goes back, or forward, to a saved state. Entities are respawned, so their ids change.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        snapshot.restore(&mut self.world);
        clear_messages(&mut self.world);
        self.look_at_player();
    }
}
