//! Samara's plugins in someone else's app, through the public API alone.

use std::fs;
use std::path::Path;
use std::time::Duration;

use bevy::input::ButtonState::{self, Pressed, Released};
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::math::DVec2;
use bevy::prelude::*;
use bevy::reflect::serde::{ReflectDeserializer, ReflectSerializer};
use bevy::time::TimeUpdateStrategy;
use leafwing_input_manager::prelude::{ActionState, InputMap};
use samara::combat::{Archer, Arrow, CombatConfig, CombatPlugin, Item, Loot, Mob, MobHit};
use samara::controls::ControlsPlugin;
use samara::level::{CurrentMap, Level, LevelPlugin, Player};
use samara::physics::{Body, Foothold, Keys, Movement, PhysicsSystems, Portal};
use samara::view::{DamageNumbersPlugin, InterpolationPlugin};
use serde::de::DeserializeSeed;

/// An app whose frames take `frame_ms`, with 30 ms ticks and its assets in `folder`.
fn host(folder: &Path, frame_ms: u64) -> App {
    let assets =
        AssetPlugin { file_path: folder.display().to_string(), watch_for_changes_override: Some(true), ..default() };
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, bevy::input::InputPlugin, assets))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(frame_ms)))
        .insert_resource(Time::<Fixed>::from_duration(Duration::from_millis(30)))
        .add_plugins(CombatPlugin::new(FixedUpdate, &default(), default()));
    app
}

/// The same on one long floor, with an archer at the origin.
fn field(frame_ms: u64) -> (App, Entity) {
    let mut app = host(Path::new(env!("CARGO_TARGET_TMPDIR")), frame_ms);
    app.world_mut().spawn(Foothold::new(1, DVec2::NEG_X * 900.0, DVec2::X * 900.0));
    let archer = spawn_player(&mut app);
    (app, archer)
}

fn spawn_player(app: &mut App) -> Entity {
    app.world_mut().spawn((Player, Body::new(DVec2::ZERO), Archer::new(&default()))).id()
}

fn all<C: Component + Clone>(app: &mut App) -> Vec<C> {
    app.world_mut().query::<&C>().iter(app.world()).cloned().collect()
}

/// Files load on other threads, so this gives the app frames until they have.
#[track_caller]
fn run_until(app: &mut App, is_done: impl Fn(&mut App) -> bool) {
    for _ in 0..6000 {
        app.update();
        if is_done(app) {
            return;
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    panic!("it never happened");
}

fn key(app: &mut App, key_code: KeyCode, state: ButtonState) {
    let window = Entity::PLACEHOLDER;
    app.world_mut().write_message(KeyboardInput {
        key_code,
        logical_key: Key::Dead(None),
        state,
        text: None,
        repeat: false,
        window,
    });
}

#[test]
fn a_map_asset_spawns_reloads_in_place_and_leads_to_the_next() {
    let folder = tempfile::tempdir().unwrap();
    let town = |ledge: &str| {
        let portals = r#"portals: [(at: (50, 0), to_map: "cave", to_portal: "in")]"#;
        let runs = format!("runs: [(points: [(-500, 0), (500, 0)]), (points: [(0, {ledge}), (9, {ledge})])]");
        let text = format!(r#"(spawns: [(50, 0)], {runs}, {portals}, mobs: [(kind: "dummy", at: (300, 0))])"#);
        fs::write(folder.path().join("town.ron"), text).unwrap();
    };
    town("-90");
    let cave = r#"(runs: [(points: [(0, 40), (900, 40)])], portals: [(name: "in", at: (700, 40), to_map: "gone")])"#;
    fs::write(folder.path().join("cave.ron"), format!("\u{feff}{cave}")).unwrap();
    let mut app = host(folder.path(), 30);
    app.add_plugins(LevelPlugin::new(FixedUpdate));
    let (player, handle) = (spawn_player(&mut app), app.world().load_asset("town.ron"));
    app.insert_resource(CurrentMap(handle));
    let position = |app: &App| app.world().get::<Body>(player).unwrap().position();
    let has_ledge = |y: f64| move |app: &mut App| all::<Foothold>(app).iter().any(|foothold| foothold.from.y == y);
    run_until(&mut app, has_ledge(-90.0));
    assert_eq!((position(&app), all::<Portal>(&mut app).len()), (DVec2::new(50.0, 0.0), 1));
    let mob = app.world_mut().query_filtered::<Entity, With<Mob>>().single(app.world()).unwrap();

    town("oops");
    run_until(&mut app, |app| {
        app.world().resource::<AssetServer>().load_state(&app.world().resource::<CurrentMap>().0).is_failed()
    });
    assert!(has_ledge(-90.0)(&mut app));
    town("-70");
    run_until(&mut app, has_ledge(-70.0));
    assert!(all::<Foothold>(&mut app).len() == 2 && app.world().get::<Mob>(mob).is_some());

    app.world_mut().entity_mut(player).insert(Keys::UP);
    run_until(&mut app, |app| app.world().resource::<Level>().name() == "cave");
    assert_eq!((position(&app).x, all::<Mob>(&mut app).len(), all::<Foothold>(&mut app).len()), (700.0, 0, 1));

    // A portal whose map is missing leaves the player where they are.
    for keys in [Keys::NONE, Keys::UP] {
        app.world_mut().entity_mut(player).insert(keys);
        (0..30).for_each(|_| app.update());
    }
    assert_eq!(app.world().resource::<CurrentMap>().0.path().unwrap().path(), Path::new("cave.ron"));
    assert_eq!(position(&app), DVec2::new(700.0, 40.0));
}

#[test]
fn a_transform_moves_evenly_between_ticks() {
    let (mut app, archer) = field(10);
    app.add_plugins(InterpolationPlugin);
    app.world_mut().spawn(Foothold::new(2, DVec2::new(-900.0, -50.0), DVec2::new(900.0, -50.0)));
    app.world_mut().entity_mut(archer).insert((
        Body::new(DVec2::NEG_Y * 50.0),
        Keys::RIGHT,
        Transform::from_xyz(0.0, 0.0, 7.0),
    ));
    let frame = |_| {
        app.update();
        app.world().get::<Transform>(archer).unwrap().translation
    };
    let places: Vec<Vec3> = (0..60).map(frame).skip(30).collect();
    // 125 px/s for 10 ms.
    assert!(places.windows(2).all(|pair| (pair[1] - pair[0]).abs_diff_eq(Vec3::X * 1.25, 1e-3)), "{places:?}");
    assert_eq!(places[0].yz(), Vec2::new(50.0, 7.0));
}

#[test]
fn no_tap_is_lost_at_any_frame_rate_and_a_disabled_state_gives_none() {
    #[derive(Resource, Default)]
    struct Seen(Vec<Keys>);

    for (frame_ms, taps_a_frame) in [(7, 1), (70, 1), (200, 3)] {
        let (mut app, archer) = field(frame_ms);
        let note = |keys: Single<&Keys>, mut seen: ResMut<Seen>| seen.0.push(**keys);
        app.add_plugins(ControlsPlugin::new(FixedUpdate))
            .init_resource::<Seen>()
            .add_systems(FixedUpdate, note.after(PhysicsSystems::Finish));
        app.world_mut().entity_mut(archer).insert(InputMap::new([(Keys::JUMP, KeyCode::Space)]));
        for is_enabled in [true, false] {
            if !is_enabled {
                app.world_mut().get_mut::<ActionState<Keys>>(archer).unwrap().disable();
            }
            for _ in 0..30 / taps_a_frame {
                [Pressed, Released]
                    .repeat(taps_a_frame)
                    .into_iter()
                    .for_each(|state| key(&mut app, KeyCode::Space, state));
                app.update();
            }
            (0..300).for_each(|_| app.update());
            let presses = app.world().resource::<Seen>().0.chunk_by(|a, b| a == b).filter(|run| run[0] == Keys::JUMP);
            assert_eq!(presses.count(), 30, "at {frame_ms} ms");
        }
    }
}

#[test]
fn a_fight_can_be_retuned_and_drawn_from_its_entities() {
    let (mut app, archer) = field(30);
    app.add_plugins(InterpolationPlugin).register_required_components::<Arrow, Transform>();
    let mut config = app.world_mut().resource_mut::<CombatConfig>();
    config.add_data(r#"(mobs: [(name: "crate", hp: 15, coins: 100)])"#).unwrap();
    config.set("combat.damage_cap", "10").unwrap();
    assert!(config.set("combat.damage_cup", "10").unwrap_err().to_string().contains("damage_cap"));
    app.world_mut().spawn(Mob::new(0, "crate", DVec2::X * 250.0, (0.0, 0.0)));
    app.world_mut().entity_mut(archer).insert(Keys::ATTACK);

    let (mut hp, mut flight) = (Vec::new(), Vec::new());
    while all::<Loot>(&mut app).is_empty() && hp.len() < 200 {
        app.update();
        hp.push(all::<Mob>(&mut app)[0].hp());
        flight.extend(all::<Transform>(&mut app).iter().map(|arrow| arrow.translation.x));
    }
    hp.dedup();
    assert!(hp.ends_with(&[15, 5, 0]), "{hp:?}");
    assert!([50.0..100.0, 100.0..150.0, 150.0..200.0].iter().all(|part| flight.iter().any(|x| part.contains(x))));
    assert!(all::<Loot>(&mut app).iter().any(|loot| matches!(loot.item(), Item::Coins(70..=130))));
}

#[test]
fn a_damage_number_has_a_sprite_for_each_digit_and_goes_away() {
    let (mut app, archer) = field(30);
    app.add_plugins((ImagePlugin::default(), DamageNumbersPlugin));
    let mut config = app.world_mut().resource_mut::<CombatConfig>();
    config.set("combat.damage_cap", "123").and_then(|()| config.set("levels.critical_shot", "0")).unwrap();
    app.world_mut().spawn(Mob::new(0, "dummy", DVec2::X * 250.0, (0.0, 0.0)));
    app.world_mut().entity_mut(archer).insert(Keys::ATTACK);
    run_until(&mut app, |app| !app.world().resource::<Messages<MobHit>>().is_empty());
    app.world_mut().entity_mut(archer).insert(Keys::NONE);
    // Each digit is 64 texels wide in its sheet.
    let digits: Vec<f32> = all::<Sprite>(&mut app).iter().map(|sprite| sprite.rect.unwrap().min.x / 64.0).collect();
    assert_eq!(digits, [1.0, 2.0, 3.0]);
    (0..40).for_each(|_| app.update());
    assert!(all::<Sprite>(&mut app).is_empty());
}

#[test]
fn an_inspector_finds_every_part_and_its_edits_take_effect() {
    let (mut app, archer) = field(30);
    app.add_plugins(LevelPlugin::new(FixedUpdate));
    let registry = app.world().resource::<AppTypeRegistry>().clone();
    let registry = registry.read();
    let component = |name: &str| {
        let mut ours = registry.iter().filter(|it| it.type_info().type_path_table().crate_name() == Some("samara"));
        ours.find(|it| it.type_info().type_path_table().ident() == Some(name))?.data::<ReflectComponent>()
    };
    let parts = "Body Keys Movement Foothold Ladder Portal Environment Boundaries Archer Health Mana Inventory Stats Skills PlayerId Mob Arrow Loot CombatConfig Player CurrentMap";
    assert_eq!(parts.split(' ').filter(|name| component(name).is_none()).collect::<Vec<_>>(), [""; 0]);

    let other = app.world_mut().spawn((Body::new(DVec2::ZERO), Keys::RIGHT)).id();
    let mut entity = app.world_mut().entity_mut(archer);
    entity.insert(Keys::RIGHT);
    *component("Movement").unwrap().reflect_mut(&mut entity).unwrap().path_mut::<f64>(".0.0.walk_speed").unwrap() =
        300.0;
    // There is no ladder for it to be on.
    *entity.get_mut::<Body>().unwrap().path_mut("stance").unwrap() = samara::physics::Stance::Ladder;
    *app.world_mut().resource_mut::<CombatConfig>().path_mut::<u32>("rules.0.dummy.hp").unwrap() = 77;
    app.world_mut().spawn(Mob::new(0, "dummy", DVec2::X * 250.0, (0.0, 0.0)));
    (0..9).for_each(|_| app.update());
    let speeds = [archer, other].map(|entity| app.world().get::<Body>(entity).unwrap().velocity().x);
    assert_eq!((speeds, all::<Mob>(&mut app)[0].hp()), ([300.0, 125.0], 77));

    // A remote inspector sends values as text.
    let movement = app.world().get::<Movement>(archer).unwrap();
    let text = ron::to_string(&ReflectSerializer::new(movement, &registry)).unwrap();
    let read =
        ReflectDeserializer::new(&registry).deserialize(&mut ron::Deserializer::from_str(&text).unwrap()).unwrap();
    assert_eq!(Movement::from_reflect(&*read).as_ref(), Some(movement));
}
