//! A moving platform is a foothold entity that a system changes. Whoever stands on it is carried.

use bevy::math::DVec2;
use bevy::prelude::*;
use samara::physics::{Body, Foothold, PhysicsPlugin, PhysicsSystems};

/// Pixels a tick. y grows downward, so this goes right and up.
#[derive(Component)]
struct Moves(DVec2);

fn main() {
    let mut app = App::new();
    app.add_plugins(PhysicsPlugin::new(Update)).add_systems(Update, move_platforms.before(PhysicsSystems::Prepare));
    let platform = Foothold::new(1, DVec2::new(-60.0, 0.0), DVec2::new(60.0, 0.0));
    app.world_mut().spawn((platform, Moves(DVec2::new(2.0, -1.0))));
    let rider = app.world_mut().spawn(Body::new(DVec2::new(0.0, -40.0))).id();

    for tick in 1..=50 {
        app.update();
        if let Some(body) = app.world().get::<Body>(rider).filter(|_| tick % 10 == 0) {
            println!("tick {tick}: the rider is {} at {:.1}", body.stance().name(), body.position());
        }
    }
}

fn move_platforms(mut platforms: Query<(&mut Foothold, &Moves)>) {
    for (mut foothold, Moves(step)) in &mut platforms {
        foothold.from += step;
        foothold.to += step;
    }
}
