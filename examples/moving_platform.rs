//! A moving platform is a foothold with a motion. Whoever stands on it is carried.
//!
//! For any other path, change the foothold's ends in a system before `PhysicsSystems::Prepare`. That carries its
//! riders too, but rebuilds the spatial index on each tick.

use bevy::math::DVec2;
use bevy::prelude::*;
use samara::physics::{Body, Foothold, MapClock, Motion, PhysicsPlugin};

fn main() {
    let mut app = App::new();
    app.add_plugins(PhysicsPlugin::new(Update));
    let mut platform = Foothold::new(1, DVec2::new(-60.0, 0.0), DVec2::new(60.0, 0.0));
    // y grows downward, so this goes right and up, and is back after 3 seconds.
    platform.motion = Some(Motion::new(DVec2::new(100.0, -50.0), 3000.0));
    app.world_mut().spawn(platform);
    let rider = app.world_mut().spawn(Body::new(DVec2::new(0.0, -40.0))).id();

    for tick in 1..=100 {
        app.update();
        if let Some(body) = app.world().get::<Body>(rider).filter(|_| tick % 20 == 0) {
            let drawn = platform.at(app.world().resource::<MapClock>().ms);
            println!(
                "tick {tick}: the platform starts at {:.1}, and its rider is at {:.1}",
                drawn.from,
                body.position()
            );
        }
    }
}
