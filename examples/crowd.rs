//! Moves 1,000 bodies through the ECS for 30 simulated seconds, with no window, and times it.
//!
//!     cargo run --release --no-default-features --example crowd -- MAP

use std::process::ExitCode;
use std::time::Instant;

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;
use samara::physics::{Body, Foothold, Keys, PhysicsPlugin, PhysicsSystems};
use samara::sim::Level;

/// 30 simulated seconds.
pub const TICKS: u32 = 1000;
/// Each body holds its keys for this long, which is 600 ms.
const TICKS_PER_CHOICE: u32 = 20;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Tick;

#[derive(Resource)]
struct KeyRng(fastrand::Rng);

/// Bodies that each start in the middle of a random floor.
pub struct Crowd {
    app: App,
    bodies: u32,
}

impl Crowd {
    pub fn new(level: &Level, bodies: u32) -> Self {
        let mut app = App::new();
        app.edit_schedule(Tick, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
        app.add_plugins(PhysicsPlugin::new(Tick)).add_systems(Tick, choose_keys.before(PhysicsSystems::Prepare));
        level.install(app.world_mut());

        let floors: Vec<&Foothold> = level.footholds().iter().filter(|foothold| foothold.is_floor()).collect();
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..bodies {
            let start = rng.choice(&floors).map_or(level.spawn_point(), |floor| floor.from.midpoint(floor.to));
            app.world_mut().spawn(Body::new(start));
        }
        app.insert_resource(KeyRng(rng));
        // The first run builds the schedule, which is set-up and not stepping.
        app.world_mut().run_schedule(Tick);
        Self { app, bodies }
    }

    /// Runs `ticks`, and gives the nanoseconds that one body's step took.
    pub fn run(&mut self, ticks: u32) -> f64 {
        let start = Instant::now();
        for _ in 0..ticks {
            self.app.world_mut().run_schedule(Tick);
        }
        start.elapsed().as_secs_f64() * 1e9 / f64::from(ticks) / f64::from(self.bodies)
    }
}

/// Left, right or neither, and with even odds Jump.
fn choose_keys(mut bodies: Query<&mut Keys>, mut rng: ResMut<KeyRng>, mut tick: Local<u32>) {
    if tick.is_multiple_of(TICKS_PER_CHOICE) {
        for mut keys in &mut bodies {
            *keys =
                [Keys::LEFT, Keys::RIGHT, Keys::NONE][rng.0.usize(..3)] | [Keys::JUMP, Keys::NONE][rng.0.usize(..2)];
        }
    }
    *tick += 1;
}

fn main() -> ExitCode {
    match Level::open(std::env::args_os().nth(1).unwrap_or_else(|| "hunting-field".into())) {
        Ok(level) => {
            println!("1000 bodies on {}, with {} footholds, for {TICKS} ticks", level.name(), level.footholds().len());
            println!("{:.1} ns per body-step", Crowd::new(&level, 1000).run(TICKS));
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
