//! The whole game as one deterministic tick, with scripts and snapshots.
//!
//! `run_tick` is that tick, and both [`Simulation`] and the window call it. Whatever happens between ticks
//! is an `Edit`, which a [`Script`] can hold, so any run can be written down and played again.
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
pub(crate) mod export;
pub(crate) mod output;
pub(crate) mod party;
#[cfg(test)]
mod party_tests;
pub(crate) mod retune;
pub(crate) mod run;
mod script;
mod script_file;
pub(crate) mod stamp;
pub(crate) mod start;
#[cfg(test)]
mod tests;
pub(crate) mod timeline;

use bevy::ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;

pub(crate) use edit::Edit;
pub(crate) use party::PartyKeys;
pub use script::Script;
pub use start::Start;

pub use crate::data::tuning::{Preset, Tuning};
pub use crate::mechanics::damage::{CRand32, Seed};
use crate::mechanics::physics::{Body, Keys, MapClock, set_clock};
use crate::play::combat::{AttackRecord, CombatEvent, CombatPlugin, MobHit, PlayerId, by_id};
pub use crate::play::level::Level;
use crate::play::level::{self, Crossing, Lead, MapProgress, OpenGame, Player};
use crate::play::progression::{self, ProgressEvent, ProgressionSystems};
use crate::plumbing::error::Result;
pub use crate::plumbing::snapshot::{RegisterSnapshot, Snapshot};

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
        let Start { level, tuning, seed, at, clock_ms, with_mobs, game, hero, classes, players, friends } =
            self.0.clone();
        let mut schedule = Schedule::new(Tick);
        schedule.set_executor(SingleThreadedExecutor::new());
        schedule.set_build_settings(ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() });
        app.add_schedule(schedule)
            .add_plugins(CombatPlugin::new(Tick, &tuning, seed))
            .add_systems(
                Tick,
                (party::gather.run_if(progression::is_running), level::time_progress, level::follow_items)
                    .chain()
                    .after(ProgressionSystems),
            )
            .init_resource::<TickCount>()
            .insert_resource(MapProgress::new(with_mobs))
            .insert_resource(party::Bench(friends))
            .snapshot_resource::<party::Bench>()
            .snapshot_resource::<TickCount>()
            .snapshot_resource::<Tuning>();
        level::switches::add_to(app, Tick.intern());
        progression::add_to(app, Tick);
        let world = app.world_mut();
        level::register_snapshot(world);
        let lead = world.spawn((Player, Lead, Body::new(level.spawn_point()))).id();
        world.resource_mut::<MapClock>().tick_ms = tuning.movement.tick_ms;
        world.insert_resource(tuning);
        world.insert_resource(OpenGame { game, map: None });
        level::lay_game_over_rules(world);
        party::begin(lead, classes.first().map_or("", |class| class), hero, world);
        level::enter(world, level, None);
        set_clock(world, clock_ms);
        if let Some(point) = at {
            edit::place_player(world, point);
        }
        (1..players).for_each(|place| _ = party::join(classes.get(place).map(|class| &**class), world));
    }
}

/// Runs one tick, and gives the lead player's body after it. The players hold `keys` in the order of their ids.
pub(crate) fn run_tick(world: &mut World, keys: &[Keys]) -> Option<Body> {
    let hold = |InRef(keys): InRef<[Keys]>, mut players: Query<(&PlayerId, &mut Keys), With<Player>>| {
        let keys = keys.iter().copied().chain(std::iter::repeat(Keys::NONE));
        by_id(&mut players).into_iter().zip(keys).for_each(|((_, mut held), keys)| *held = keys);
    };
    world.run_system_cached_with(hold, keys).expect("it needs nothing but a query");
    world.resource_mut::<TickCount>().0 += 1;
    world.run_schedule(Tick);
    level::player_body(world)
}

/// Drops what the ticks so far have announced.
pub(crate) fn clear_messages(world: &mut World) {
    world.resource_mut::<Messages<MobHit>>().clear();
    world.resource_mut::<Messages<CombatEvent>>().clear();
    world.resource_mut::<Messages<AttackRecord>>().clear();
    world.resource_mut::<Messages<ProgressEvent>>().clear();
    world.resource_mut::<Messages<level::switches::Switched>>().clear();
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
        simulation.copy_player();
        simulation
    }

    fn copy_player(&mut self) {
        self.player = level::player_body(&mut self.world).unwrap_or(self.player);
    }

    /// Adds a player where the first one stands: of the usual class, with the tuning's starting values, or in an adventure
    /// a hero of the first one's level. Its [`PlayerId`] is the next after the highest. Change its components through
    /// [`Self::world_mut`].
    pub fn add_player(&mut self) -> Entity {
        party::join(None, &mut self.world)
    }

    /// Runs one tick, with the first player holding `keys`. An error means that a portal's map could not be opened:
    /// the tick has still run, and the players are still in this map.
    pub fn tick(&mut self, keys: Keys) -> Result<()> {
        self.tick_players(&[keys])
    }

    /// The same, with keys for each player in the order of their ids. A portal that one enters takes them all.
    pub fn tick_players(&mut self, keys: &[Keys]) -> Result<()> {
        clear_messages(&mut self.world);
        self.world.clear_trackers();
        self.player = run_tick(&mut self.world, keys).unwrap_or(self.player);
        if let Some(crossing) = Crossing::begun(&mut self.world)? {
            crossing.finish(&mut self.world);
            self.copy_player();
        }
        Ok(())
    }

    /// Plays a script to its end or its first error, directives included.
    pub fn play(&mut self, script: &Script) -> Result<()> {
        script.ticks().try_for_each(|(edits, keys)| self.edit(edits).and_then(|()| self.tick_players(&keys.0)))?;
        self.edit(script.trailing_edits())
    }

    pub(crate) fn edit(&mut self, edits: &[Edit]) -> Result<()> {
        if !edits.is_empty() {
            Edit::apply_all(edits, &mut self.world)?;
            self.copy_player();
        }
        Ok(())
    }

    /// Changes the constants from the next tick on.
    pub fn set_tuning(&mut self, tuning: Tuning) {
        retune::retune(&mut self.world, tuning);
    }

    /// How many ticks have run.
    pub fn ticks(&self) -> u64 {
        self.world.resource::<TickCount>().0
    }

    /// The first player's body after the last tick.
    pub fn player(&self) -> &Body {
        &self.player
    }

    /// The map that the player is in, as it was loaded.
    pub fn level(&self) -> &Level {
        self.world.resource()
    }

    /// The names of the flags that are on, sorted.
    pub fn flags(&self) -> Vec<String> {
        self.world.resource::<level::Flags>().names_on()
    }

    pub(crate) fn game(&self) -> &OpenGame {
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

    /// Saves the whole state, with any component or resource that you have [registered](RegisterSnapshot).
    pub fn snapshot(&mut self) -> Snapshot {
        Snapshot::take(&mut self.world)
    }

    /// Goes back, or forward, to a saved state.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        snapshot.restore(&mut self.world);
        clear_messages(&mut self.world);
        self.copy_player();
    }
}
