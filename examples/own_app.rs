//! The physics plugin in your own Bevy app: your window, your input and your sprites.
//! The arrows walk and Space jumps.

use bevy::math::DVec2;
use bevy::prelude::*;
use bevy::sprite::Anchor;
use samara::physics::{Body, Foothold, Keys, MovementTuning, PhysicsPlugin, PhysicsSystems};

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, PhysicsPlugin::new(FixedUpdate)))
        .insert_resource(Time::<Fixed>::from_seconds(MovementTuning::default().dt()))
        .add_systems(Startup, spawn)
        .add_systems(FixedUpdate, steer.before(PhysicsSystems::Prepare))
        .add_systems(Update, draw)
        .run();
}

/// The physics has y growing downward, and Bevy upward.
fn on_screen(point: DVec2) -> Vec3 {
    Vec3::new(point.x as f32, -point.y as f32, 0.0)
}

fn spawn(mut commands: Commands) {
    commands.spawn(Camera2d);
    for (id, left, right, y) in [(1, -400.0, 400.0, 100.0), (2, 40.0, 160.0, 40.0), (3, 200.0, 320.0, -20.0)] {
        let floor = Foothold::new(id, DVec2::new(left, y), DVec2::new(right, y));
        let sprite = Sprite::from_color(Color::srgb(0.3, 0.7, 0.3), Vec2::new((right - left) as f32, 8.0));
        commands.spawn((floor, sprite, Anchor::TOP_LEFT, Transform::from_translation(on_screen(floor.from))));
    }
    commands.spawn((
        Body::new(DVec2::ZERO),
        Sprite::from_color(Color::WHITE, Vec2::new(24.0, 50.0)),
        Anchor::BOTTOM_CENTER,
    ));
}

fn steer(keyboard: Res<ButtonInput<KeyCode>>, mut keys: Single<&mut Keys>) {
    let bindings = [
        (KeyCode::ArrowLeft, Keys::LEFT),
        (KeyCode::ArrowRight, Keys::RIGHT),
        (KeyCode::ArrowDown, Keys::DOWN),
        (KeyCode::Space, Keys::JUMP),
    ];
    **keys =
        bindings.into_iter().filter(|(key, _)| keyboard.pressed(*key)).fold(Keys::NONE, |held, (_, key)| held | key);
}

fn draw(mut bodies: Query<(&Body, &mut Transform)>, time: Res<Time<Fixed>>) {
    for (body, mut transform) in &mut bodies {
        transform.translation = on_screen(body.interpolated(time.overstep_fraction_f64()));
    }
}
