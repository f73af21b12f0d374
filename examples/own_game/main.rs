//! A small game with its own sprites, built on Samara's plugins: `cargo run --example own_game`.
//!
//! The arrows move, Space jumps, X and 3 shoot, C dashes and Up enters a door. Gems make you stronger.
//! Edit `assets/roofs.ron` beside this file while it runs.

use bevy::{math::DVec2, prelude::*, sprite::Anchor};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};
use leafwing_input_manager::prelude::InputMap;
use samara::combat::{Archer, Arrow, CombatPlugin, Health, Inventory, Loot, Mob, Stats};
use samara::level::{CurrentMap, LevelPlugin, Player};
use samara::physics::{Body, Boundaries, Environment, Foothold, Keys, Portal};
use samara::view::{DamageNumbersPlugin, InterpolationPlugin};
use samara::{controls::ControlsPlugin, sim::Tuning, studio::TuningPanelPlugin};

fn main() {
    let file_path = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/own_game/assets").to_owned();
    App::new()
        .add_plugins(DefaultPlugins.set(AssetPlugin { file_path, ..default() }).set(ImagePlugin::default_nearest()))
        .add_plugins(CombatPlugin::new(FixedUpdate, &Tuning::default(), default()))
        .add_plugins((LevelPlugin::new(FixedUpdate), ControlsPlugin::new(FixedUpdate), InterpolationPlugin))
        .add_plugins((DamageNumbersPlugin, TuningPanelPlugin::new(&Tuning::default())))
        .insert_resource(Boundaries::NONE)
        .insert_resource(ClearColor(Color::srgb(0.13, 0.12, 0.24)))
        .add_observer(add_sprite::<Mob>("robot.png", 1.0))
        .add_observer(add_sprite::<Arrow>("arrow.png", 2.0))
        .add_observer(add_sprite::<Loot>("gem.png", 2.0))
        .add_systems(Startup, start)
        .add_systems(Update, (draw_level, draw_mobs, move_hero, grow_stronger))
        .add_systems(EguiPrimaryContextPass, inspect)
        .run();
}

fn start(mut commands: Commands, assets: Res<AssetServer>, tuning: Res<Tuning>) {
    use KeyCode::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Digit3, KeyX, Space};
    let moves = [(Keys::LEFT, ArrowLeft), (Keys::RIGHT, ArrowRight), (Keys::UP, ArrowUp), (Keys::DOWN, ArrowDown)];
    let keys =
        InputMap::new(moves).with_multiple([(Keys::JUMP, Space), (Keys::ATTACK, KeyX), (Keys::skill(3), Digit3)]);
    commands.spawn((Player, Body::new(DVec2::ZERO), Archer::new(&tuning), keys, sprite(&assets, "hero.png", 3.0)));
    commands.spawn(Camera2d);
    commands.insert_resource(CurrentMap(assets.load("roofs.ron")));
}

fn sprite(assets: &AssetServer, file: &'static str, z: f32) -> impl Bundle {
    (Sprite::from_image(assets.load(file)), Anchor::BOTTOM_CENTER, Transform::from_xyz(0.0, 0.0, z))
}

/// Samara's y grows downward, and Bevy's upward.
fn line(from: DVec2, to: DVec2) -> Transform {
    let [from, to] = [from, to].map(|point| Vec2::new(point.x as f32, -point.y as f32));
    Transform::from_translation(from.extend(0.0)).with_rotation(Quat::from_rotation_z((to - from).to_angle()))
}

fn draw_level(
    mut commands: Commands,
    (footholds, portals): (Query<(Entity, &Foothold), Changed<Foothold>>, Query<(Entity, &Portal), Changed<Portal>>),
    assets: Res<AssetServer>,
) {
    for (entity, &Foothold { from, to, .. }) in &footholds {
        let bricks = SpriteImageMode::Tiled { tile_x: true, tile_y: false, stretch_value: 1.0 };
        let custom_size = Some(Vec2::new(from.distance(to) as f32, 24.0));
        let sprite = Sprite { image: assets.load("bricks.png"), image_mode: bricks, custom_size, ..default() };
        commands.entity(entity).insert((sprite, Anchor::TOP_LEFT, line(from, to)));
    }
    for (entity, portal) in &portals {
        commands.entity(entity).insert(sprite(&assets, "door.png", 0.0)).insert(line(portal.position, portal.position));
    }
}

fn add_sprite<C: Component>(file: &'static str, z: f32) -> impl Fn(On<Add, C>, Commands, Res<AssetServer>) {
    move |added, mut commands, assets| _ = commands.entity(added.entity).try_insert(sprite(&assets, file, z))
}

/// A robot reddens as it loses HP.
fn draw_mobs(mut mobs: Query<(&Mob, &mut Sprite)>) {
    for (mob, mut sprite) in &mut mobs {
        let health = mob.hp() as f32 / mob.max_hp().max(1) as f32;
        sprite.color = if mob.is_alive() { Color::srgb(1.0, health, health) } else { Color::NONE };
    }
}

fn move_hero(
    hero: Single<(&mut Body, &mut Sprite, &Transform), With<Player>>,
    mut camera: Single<&mut Transform, (With<Camera2d>, Without<Player>)>,
    (keyboard, environment): (Res<ButtonInput<KeyCode>>, Res<Environment>),
) {
    let (mut body, mut sprite, transform) = hero.into_inner();
    let facing = body.facing();
    if keyboard.just_pressed(KeyCode::KeyC) {
        body.set_velocity(DVec2::new(450.0 * facing, -350.0));
    }
    // With no boundaries, this game decides what a fall costs.
    if body.position().y > 600.0 {
        *body = Body::new(environment.spawn);
    }
    sprite.flip_x = facing < 0.0;
    camera.translation = Vec3::new(transform.translation.x + 100.0, 100.0, 0.0);
}

/// Each coin is spent at once, on a point of DEX.
fn grow_stronger(mut heroes: Query<(&mut Inventory, &mut Stats)>) {
    for (mut inventory, mut stats) in &mut heroes {
        stats.dex += std::mem::take(&mut inventory.coins);
    }
}

/// Any inspector that reads `Reflect` shows the same, and can edit it.
fn inspect(mut contexts: EguiContexts, hero: Single<(&Body, &Health, &Stats)>) -> Result {
    egui::Window::new("Inspector").show(contexts.ctx_mut()?, |ui| {
        let parts: [&dyn bevy::reflect::structs::Struct; 3] = [hero.0, hero.1, hero.2];
        for (name, value) in parts.into_iter().flat_map(|part| part.iter_fields().take(3)) {
            ui.monospace(format!("{name}: {value:.0?}"));
        }
    });
    Ok(())
}
