use std::time::Duration;

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::time::TimeUpdateStrategy;

use super::*;
use crate::mechanics::physics::Body;
use crate::play::sim::{Level, Simulation, Snapshot, TickCount};
use crate::testing::{FLAT, assert_has};

pub fn launch(start: Start, replay: &str) -> SessionPlugin {
    let replay = replay.parse().unwrap();
    SessionPlugin {
        start,
        replay,
        last_tick: None,
        tuning_file: None,
        overrides: default(),
        data_file: None,
        pinned: None,
        project: None,
        backups: None,
        saves: None,
        runs: None,
    }
}

/// The game with no window, whose frames each take `1 / rate` seconds.
pub fn session(launch: SessionPlugin, rate: f64) -> App {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), bevy::time::TimePlugin, bevy::input::InputPlugin));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(1.0 / rate)));
    app.add_plugins((launch, crate::window::controls::game_plugin));
    app.update();
    app
}

pub fn seek(app: &mut App, tick: u64) {
    Request::Seek(tick).apply(app.world_mut());
}

pub fn run_to(app: &mut App, tick: u64) {
    app.world_mut().resource_mut::<Playback>().last_tick = Some(tick);
    app.world_mut().resource_mut::<Playback>().paused = false;
    while app.world().resource::<TickCount>().0 < tick {
        app.update();
    }
    app.world_mut().resource_mut::<Playback>().last_tick = None;
}

pub fn key(app: &mut App, key_code: KeyCode, state: ButtonState) {
    app.world_mut().write_message(KeyboardInput {
        key_code,
        logical_key: Key::Dead(None),
        state,
        text: None,
        repeat: false,
        window: Entity::PLACEHOLDER,
    });
}

pub fn player(app: &mut App) -> Body {
    crate::play::level::player_body(app.world_mut()).unwrap()
}

fn state(app: &mut App) -> String {
    format!("{:?}", Snapshot::take(app.world_mut()))
}

/// A fight in the village, an edit, and a portal.
const TOUR: &str =
    "75 R; 90 3; 1 L J; 30 L; @set movement.gravity=1500; 1 J; 30; @at 2480,-70; 1 U; 20; 150 R; 60 4; 42";

fn village(replay: &str) -> SessionPlugin {
    launch(Start::new(Level::open("village").unwrap()), replay)
}

#[test]
fn a_script_ends_in_the_same_state_at_any_frame_rate_and_with_no_frames() {
    let mut simulation = Simulation::new(village("").start);
    simulation.play(&TOUR.parse().unwrap()).unwrap();
    assert_eq!(simulation.level().name(), "Lanternwood");
    for rate in [20.0, 60.0, 144.0] {
        let mut app = session(village(TOUR), rate);
        run_to(&mut app, 500);
        assert!(state(&mut app) == format!("{:?}", simulation.snapshot()), "at {rate}");
    }
}

#[test]
fn rewinding_gives_the_same_bytes_and_so_does_replaying() {
    let mut app = session(village(TOUR), 60.0);
    let ticks = [0, 100, 210, 260, 500];
    let states = ticks.map(|tick| {
        run_to(&mut app, tick);
        state(&mut app)
    });
    for index in [1, 4, 0, 3, 2] {
        seek(&mut app, ticks[index]);
        assert!(state(&mut app) == states[index], "at tick {}", ticks[index]);
    }
    run_to(&mut app, 500);
    assert!(state(&mut app) == states[4]);
}

#[test]
fn a_run_with_edits_and_a_rewind_saves_as_a_script_that_replays_exactly() {
    let mut app = session(village("75 R; 200 3"), 60.0);
    run_to(&mut app, 150);
    seek(&mut app, 90);
    let mut document = app.world_mut().resource_mut::<TuningDocument>();
    document.tuning.reset_to(crate::play::sim::Preset::V83);
    document.tuning.add_data("(mobs: [(name: \"dummy\", hp: 900, speed: 40)])").unwrap();
    run_to(&mut app, 180);
    app.world_mut().resource_mut::<TuningDocument>().tuning.set("archer.dex", "77").unwrap();
    key(&mut app, KeyCode::ArrowLeft, ButtonState::Pressed);
    run_to(&mut app, 260);
    assert!(player(&mut app).velocity().x < 0.0);

    let mut replayed = Simulation::new(village("").start);
    replayed.play(&app.world_mut().resource_mut::<Timeline>().script().unwrap()).unwrap();
    assert!(state(&mut app) == format!("{:?}", replayed.snapshot()));
}

#[test]
fn the_packet_log_drops_attacks_that_a_rewind_undid() {
    let (mut app, folder) = (session(village("1 3; 99; 1 2; 99"), 60.0), tempfile::tempdir().unwrap());
    run_to(&mut app, 150);
    seek(&mut app, 50);
    key(&mut app, KeyCode::Digit1, ButtonState::Pressed);
    run_to(&mut app, 55);
    let path = folder.path().join("log");
    app.world_mut().resource_mut::<PacketLog>().save(&path).unwrap();
    let log = std::fs::read_to_string(path).unwrap();
    let attacks = log.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()["attack"].clone());
    assert_eq!(attacks.collect::<Vec<_>>(), ["strafe", "arrow-blow"]);
}

#[test]
fn a_changed_map_reloads_under_the_player_and_a_broken_one_keeps_the_last() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("m.ron");
    std::fs::write(&path, format!("(runs: [{FLAT}])")).unwrap();
    let mut app = session(launch(Start::new(Level::open(&path).unwrap()), "20 R"), 60.0);
    let mut rewrite = |text: String, tick: u64| {
        run_to(&mut app, tick);
        std::fs::write(&path, text).unwrap();
        run_to(&mut app, tick + 20);
        (
            player(&mut app),
            app.world().resource::<Level>().footholds().len(),
            app.world().resource::<Notices>().errors.values().next().cloned(),
        )
    };
    let (body, footholds, error) = rewrite(format!("(runs: [(points: [(0, 500), (9, 500)]), {FLAT}])"), 30);
    assert_eq!((body.position().x, body.foothold(), footholds, error), (75.0, Some(2), 2, None));
    let (_, footholds, error) = rewrite("(runs: [oops".to_owned(), 60);
    assert_eq!(footholds, 2);
    assert_has(error.unwrap(), &["m.ron:1:"]);
    assert_eq!(rewrite(format!("(name: \"new\", runs: [{FLAT}])"), 90).2, None);

    // A rewind to before the edits keeps the map as it is on disk.
    seek(&mut app, 10);
    run_to(&mut app, 25);
    assert_eq!((app.world().resource::<Level>().name().as_str(), player(&mut app).position().x), ("new", 75.0));
    assert_has(app.world_mut().resource_mut::<Timeline>().caveat().unwrap(), &["may not replay exactly"]);
}

#[test]
fn a_dropped_export_is_played() {
    let mut app = session(village(""), 60.0);

    for file in ["examples/tiled/meadow.tmx", "Cargo.toml"] {
        app.world_mut().write_message(FileDragAndDrop::DroppedFile {
            window: Entity::PLACEHOLDER,
            path_buf: PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(file),
        });
        app.update();
        assert_eq!(app.world().resource::<Level>().name(), "Drawn in Tiled");
    }
    let notices = app.world().resource::<Notices>();
    assert_has(&notices.toasts.back().unwrap().0, &["Cargo.toml", "Drop a pack"]);
    assert!(notices.errors.is_empty());
}

#[test]
fn a_recording_moves_with_its_map_and_notices_when_that_changes() {
    let folder = tempfile::tempdir().unwrap();
    let (before, after) = (folder.path().join("before"), folder.path().join("after"));
    crate::plumbing::files::write_atomically(&before.join("maps/a #1.ron"), format!("(runs: [{FLAT}])").as_bytes())
        .unwrap();
    let mut app = session(launch(Start::new(Level::open(before.join("maps/a #1.ron")).unwrap()), "5 R"), 60.0);
    run_to(&mut app, 5);
    app.world_mut().resource_mut::<Timeline>().save_script(&before.join("run.txt")).unwrap();
    std::fs::rename(&before, &after).unwrap();

    let warning = |map: &str| {
        std::fs::write(after.join("maps/a #1.ron"), map).unwrap();
        let mut script = Script::load(after.join("run.txt")).unwrap();
        let level = Level::open(script.map_files().next().unwrap()).unwrap();
        crate::play::sim::Edit::check_map(&script.take_header(), &level)
    };
    assert_eq!(warning(&format!("// Only a comment.\n(runs: [{FLAT}])")), None);
    assert_has(warning("(runs: [(points: [(0, 0), (9, 0)])])").unwrap(), &["has changed"]);
}

#[test]
fn what_is_in_the_data_file_stays_out_of_a_saved_tuning() {
    let folder = tempfile::tempdir().unwrap();
    let (data_path, tuning_path) = (folder.path().join("data.ron"), folder.path().join("tuning.ron"));
    std::fs::write(&data_path, "(mobs: [(name: \"yeti\")])").unwrap();
    let mut document = TuningDocument::new(&Tuning::default(), None, default());
    let mut pinned = PinnedTuning::from_file(Some(Tuning::default()));
    let mut data = DataFile::new(None);
    data.open(&data_path, &mut document, &mut pinned).unwrap();
    assert_eq!(pinned.tuning.unwrap().rules.catalog.mob_kind("yeti").name, "yeti");
    document.save_as(&tuning_path, &data).unwrap();
    assert_eq!(Tuning::load(&tuning_path).unwrap(), Tuning::default());
}

#[test]
fn stepping_back_keeps_the_latest_version_of_a_map_that_was_left() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.ron");
    let save = |name: &str| std::fs::write(&path, format!("(name: \"{name}\", runs: [{FLAT}])")).unwrap();
    save("first");
    let mut app = session(launch(Start::new(Level::open(&path).unwrap()), ""), 20.0);
    save("the second");
    run_to(&mut app, 20);
    Request::OpenMap(crate::play::level::MapSource::BuiltIn("village")).apply(app.world_mut());
    run_to(&mut app, 30);
    save("and the third");
    Request::OpenMap(crate::play::level::MapSource::File(path.clone())).apply(app.world_mut());
    run_to(&mut app, 50);
    for tick in [49, 15] {
        seek(&mut app, tick);
        assert_eq!(app.world().resource::<Level>().name(), "and the third");
    }
}
