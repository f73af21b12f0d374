//! A program that names every item which release de517b6 made public, with its type.
//! It is never edited: if it stops compiling, a user's program has too.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::{BitOr, BitOrAssign, Deref};
use std::process::ExitCode;
use std::str::FromStr;

use bevy::ecs::component::Mutable;
use bevy::math::DVec2;
use bevy::prelude::{App, Component, Message, Plugin, Resource, SystemSet, Update, World};
use samara::combat::{Archer, CombatPlugin, CombatSystems, Mob, MobHit};
use samara::physics::{
    Body, BodyEvent, Environment, Foothold, Keys, Ladder, Landing, Movement, MovementTuning, PhysicsPlugin,
    PhysicsSystems, Slopes, Stance, Takeoff,
};
use samara::sim::{CRand32, Level, Player, Preset, Script, Seed, Simulation, Snapshot, Start, Tuning};
use samara::{Error, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Compiles only if each type has the bounds, and can be shared between threads.
macro_rules! implement {
    ([$($type:ty),+]: $($bounds:tt)+) => {{
        fn check<T: Send + Sync + 'static + $($bounds)+>() {}
        $(check::<$type>();)+
    }};
}

pub fn main() -> Result<()> {
    traits();
    physics();
    constants(MovementTuning::default());
    combat();
    sim()
}

fn traits() {
    implement!([Error]: std::error::Error + Clone + PartialEq);
    implement!([PhysicsPlugin, CombatPlugin]: Plugin);
    implement!([PhysicsSystems, CombatSystems]: SystemSet + Copy + Eq + Hash);
    implement!([Body, Keys, Movement, Foothold, Ladder, Archer, Mob, Player]: Component<Mutability = Mutable> + Clone + Debug);
    implement!([Environment, Level, Tuning]: Resource + Clone + Debug + PartialEq);
    implement!([MobHit]: Message + Clone + Debug + PartialEq);
    implement!([Movement, MovementTuning, Archer, Mob, Script, Snapshot, Start]: Clone + Debug + PartialEq);
    implement!([Body, Foothold, Ladder]: Copy + PartialEq);
    implement!([BodyEvent, Landing, Slopes, Takeoff, Preset, Seed, CRand32]: Copy + Debug + Eq);
    implement!([Keys, Stance]: Copy + Debug + Eq + Hash);
    implement!([Keys, Movement, MovementTuning, Environment, Player, Preset, Script, Seed, Tuning]: Default);
    implement!([Preset, Script, Seed]: Display + FromStr<Err = Error>);
    implement!([Keys]: Display + BitOr<Output = Keys> + BitOrAssign);
    implement!([Movement]: From<MovementTuning> + Deref<Target = MovementTuning>);
    implement!([CRand32]: Serialize + DeserializeOwned);
    implement!([Player]: Copy);
    implement!([Simulation]: Sized);
    let _: fn() -> ExitCode = samara::run_command_line;
    let _: Result<(), ()> = Ok(());
}

fn physics() {
    let _: fn(DVec2) -> Body = Body::new;
    let _: [fn(&Body) -> DVec2; 2] = [Body::position, Body::velocity];
    let _: fn(&Body, f64) -> DVec2 = Body::interpolated;
    let _: fn(&Body) -> Stance = Body::stance;
    let _: fn(&Body) -> Option<u32> = Body::foothold;
    let _: fn(&Body) -> f64 = Body::facing;
    let _: fn(&Body) -> bool = Body::is_prone;
    let _: fn(&Body) -> u32 = Body::substeps;
    let _: fn(&Body, BodyEvent) -> bool = Body::did;
    let _: fn(&mut Body, DVec2) = Body::knock;
    let _: fn(&mut Body, u32) = Body::lock_keys;

    let _: fn(Stance) -> &'static str = Stance::name;
    // `Stance` can be matched with no other arm.
    let (Stance::Grounded | Stance::Airborne | Stance::Ladder) = Stance::Grounded;
    let _ = [BodyEvent::Jump, BodyEvent::Drop, BodyEvent::Stroke, BodyEvent::Bump];
    let _ = [BodyEvent::Land, BodyEvent::Grab, BodyEvent::Portal, BodyEvent::Respawn];
    let _ = [PhysicsSystems::Prepare, PhysicsSystems::TakeOff, PhysicsSystems::Move];
    let _ = [PhysicsSystems::Collide, PhysicsSystems::Finish];

    const _: [Keys; 8] =
        [Keys::NONE, Keys::LEFT, Keys::RIGHT, Keys::UP, Keys::DOWN, Keys::JUMP, Keys::ATTACK, Keys::skill(1)];
    let _: fn(f64) -> Keys = Keys::toward;
    let _: fn(Keys, Keys) -> bool = Keys::has;

    let _: fn(u32, DVec2, DVec2) -> Foothold = Foothold::new;
    let _: fn(&Foothold) -> bool = Foothold::is_floor;
    let _: fn(&Foothold, f64) -> f64 = Foothold::y_at;
    let Foothold { id, from, to, group, prev, next, force, no_drop, .. } = Foothold::new(1, DVec2::ZERO, DVec2::X);
    let _: (u32, [DVec2; 2], [Option<u32>; 3], f64, bool) = (id, [from, to], [group, prev, next], force, no_drop);

    let _: fn(f64, f64, f64) -> Ladder = Ladder::new;
    let Ladder { x, top, bottom, top_exit, .. } = Ladder::new(0.0, 0.0, 1.0);
    let _: ([f64; 3], bool) = ([x, top, bottom], top_exit);

    let _: fn(&Environment, DVec2) -> bool = Environment::is_water;
    let Environment { spawn, view, friction, underwater, water, no_jump, no_drop, .. } = Environment::default();
    let _: (DVec2, Option<(f64, f64)>, f64, Vec<(DVec2, DVec2)>) = (spawn, view, friction, water);
    let _: [bool; 3] = [underwater, no_jump, no_drop];
}

fn constants(it: MovementTuning) {
    let _: fn(&MovementTuning) -> f64 = MovementTuning::dt;
    let _: [Slopes; 3] = [it.slopes, Slopes::AlongX, Slopes::AlongSurface];
    let _: [Takeoff; 3] = [it.takeoff, Takeoff::Fixed, Takeoff::Boost];
    let _: [Landing; 3] = [it.landing, Landing::Keep, Landing::Halve];
    let _: [bool; 4] = [it.grab_while_rising, it.vertical_ladder_jumps, it.drop_through, it.use_portals];
    let _: [f64; 4] = [it.jump_speed, it.jump_speed_x, it.gravity, it.fall_speed];
    let _: [f64; 4] = [it.jump_stat, it.boost_factor, it.boost_lift, it.landing_factor];
    let _: [f64; 4] = [it.walk_speed, it.walk_accel, it.walk_brake, it.speed_stat];
    let _: [f64; 4] = [it.slip_slope, it.slip_accel, it.slip_speed, it.slip_resist_factor];
    let _: [f64; 4] = [it.air_accel, it.air_control_cap, it.air_friction_weak, it.air_friction_strong];
    let _: [f64; 4] = [it.coyote_ms, it.jump_buffer_ms, it.apex_catch, it.edge_snap];
    let _: [f64; 4] = [it.climb_speed, it.ladder_reach, it.ladder_reach_up, it.ladder_reach_down];
    let _: [f64; 4] = [it.ladder_foot_depth, it.ladder_exit_lift, it.ladder_cooldown_ms, it.ladder_jump_factor];
    let _: [f64; 4] = [it.short_jump_factor, it.ladder_jump_up, it.ladder_jump_down, it.drop_hop];
    let _: [f64; 4] = [it.drop_ignore_above, it.drop_ignore_below, it.ice_accel, it.ice_brake];
    let _: [f64; 4] = [it.conveyor_with, it.conveyor_against, it.swim_speed, it.swim_accel];
    let _: [f64; 4] = [it.swim_drag, it.swim_stroke, it.swim_stroke_ms, it.sink_up_factor];
    let _: [f64; 4] = [it.sink_down_factor, it.water_walk_factor, it.water_jump_factor, it.portal_reach_x];
    let _: [f64; 4] = [it.portal_reach_y, it.touch_reach, it.portal_cooldown_ms, it.portal_lift];
    let _: [f64; 4] = [it.spring_speed, it.spring_speed_x, it.spring_steer, it.knockback_x];
    let _: [f64; 4] = [it.knockback_y, it.tick_ms, it.ccd_step, it.side_margin];
    let _: [f64; 4] = [it.view_margin, it.top_margin, it.fall_margin, it.spawn_snap];
}

fn combat() {
    let _: fn(&Tuning) -> Archer = Archer::new;
    let _: [fn(&Archer) -> u32; 4] = [Archer::hp, Archer::mp, Archer::arrows, Archer::coins];
    let _: fn(u32, &str, DVec2, (f64, f64)) -> Mob = Mob::new;
    let _: fn(&Mob) -> u32 = Mob::id;
    let _: fn(&Mob) -> bool = Mob::is_alive;
    let _: fn(MobHit) -> (u32, u32, bool, DVec2) = |hit| (hit.mob, hit.damage, hit.critical, hit.position);
    let _ = [CombatSystems::Decide, CombatSystems::Resolve];

    // The plugins may be added in either order, and a boxed tuning still coerces.
    let tuning = Box::new(Tuning::default());
    App::new().add_plugins((PhysicsPlugin::new(Update), CombatPlugin::new(Update, &tuning, Seed::default()))).update();
    App::new().add_plugins((CombatPlugin::new(Update, &tuning, Seed::default()), PhysicsPlugin::new(Update))).update();
}

fn sim() -> Result<()> {
    let _ = [Preset::V40, Preset::V83];
    let _: Player = Player;
    let Seed(words) = Seed([1, 2, 3]);
    let _: [u32; 3] = words;
    let _: fn(Seed) -> CRand32 = CRand32::new;
    let _: fn(&mut CRand32) -> u32 = CRand32::draw;

    let _: fn(Preset) -> Tuning = Tuning::new;
    let _: fn(&mut Tuning, &str, &str) -> Result<()> = Tuning::set;
    let _: fn(&mut Tuning, &str) -> Result<()> = Tuning::add_data;
    let _: fn(&Tuning) -> &MovementTuning = Tuning::movement;
    let _: fn(&str) -> Result<Tuning> = |path| Tuning::load(path);
    let _: fn(&Tuning, &str) -> Result<()> = |tuning, path| tuning.save(path);

    let _: fn(&str) -> Result<Script> = |path| Script::load(path);
    let _: fn(&Script) -> Vec<Keys> = |script| script.keys().collect();

    let _: Vec<&'static str> = Level::built_in_names().collect();
    let _: fn(&str) -> Result<Level> = Level::from_ron;
    let _: fn(&Level) -> String = Level::name;
    let _: fn(&Level) -> &[Foothold] = Level::footholds;
    let _: fn(&Level) -> DVec2 = Level::spawn_point;
    let _: fn(&Level, &mut World) = Level::install;
    let _: fn(Level) -> Level = Level::with_plain_scan;
    // A map can be installed in a world that has no plugin yet.
    Level::open("village")?.install(&mut World::new());

    let start = Start::new(Level::open("proving-ground")?);
    let Start { level, tuning, seed, at, with_mobs, .. } = start.clone();
    let _: (Level, Tuning, Seed, Option<DVec2>, bool) = (level, tuning, seed, at, with_mobs);

    let _: fn(&mut Simulation, Keys) -> Result<()> = Simulation::tick;
    let _: fn(&mut Simulation, &Script) -> Result<()> = Simulation::play;
    let _: fn(&mut Simulation, Tuning) = Simulation::set_tuning;
    let _: fn(&Simulation) -> u64 = Simulation::ticks;
    let _: fn(&Simulation) -> &Body = Simulation::player;
    let _: fn(&Simulation) -> &Level = Simulation::level;
    let _: fn(&Simulation) -> Vec<&MobHit> = |simulation| simulation.hits().collect();
    let _: fn(&mut Simulation) -> &mut World = Simulation::world_mut;
    let _: fn(&mut Simulation) -> Snapshot = Simulation::snapshot;
    let _: fn(&mut Simulation, &Snapshot) = Simulation::restore;
    let mut simulation = Simulation::new(start);
    simulation.play(&"1 J".parse()?)?;
    assert_eq!(simulation.player().velocity().y, -495.0);
    Ok(())
}
