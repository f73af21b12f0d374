use std::fs;
use std::path::Path;

use bevy::input::ButtonState::{Pressed, Released};
use bevy::math::DVec2;
use egui_kittest::kittest::Queryable;

use super::*;
use crate::data::project::Project;
use crate::data::tuning::{Preset, Tuning};
use crate::play::level::MapSource;
use crate::play::progression::Hero;
use crate::play::sim::{Simulation, Snapshot, Start, TickCount};
use crate::plumbing::platform::finish;
use crate::testing::{FLAT, Scene, assert_has};
use crate::window::session::tests::{key, launch, run_to};
use crate::window::session::{InDialog, Playback, RunKeeper, Saving, SessionPlugin, TuningDocument};
use crate::window::studio::StudioPlugin;
use crate::window::studio::tests::dialogs;
use crate::window::view::dialogs::FileAction;
use crate::window::view::tests::{Panel, click, open_with, tap};

fn open(launch: SessionPlugin) -> Panel {
    open_with(launch, |app| _ = app.add_plugins(StudioPlugin { open_at: None }))
}

fn in_project(project: &Project) -> SessionPlugin {
    let level = MapSource::File(project.first_map().unwrap()).load().unwrap();
    let start = Start { tuning: Tuning::of_project(project).unwrap(), ..Start::new(level) };
    SessionPlugin { project: Some(project.clone()), ..launch(start, "") }
}

/// Plays for a while, saves the run from the menu, and gives the whole state at its end.
fn play_and_save(panel: &mut Panel, file: &Path) -> Snapshot {
    for code in [KeyCode::ArrowRight, KeyCode::Space, KeyCode::KeyX] {
        key(panel.state_mut(), code, Pressed);
        let now = panel.state().world().resource::<TickCount>().0;
        run_to(panel.state_mut(), now + 40);
        key(panel.state_mut(), code, Released);
    }
    tap(panel, &[KeyCode::Escape]);
    panel.state_mut().world_mut().resource_mut::<Playback>().paused = true;
    click(panel, "Save my run");
    assert!(panel.state().world().resource::<State<InDialog>>().0);
    dialogs(panel).pick(FileAction::SaveRun, file);
    panel.run_steps(2);
    Snapshot::take(panel.state_mut().world_mut())
}

fn replayed(run: &Run) -> Snapshot {
    let mut simulation = Simulation::new(run.start.clone());
    simulation.play(&run.script).unwrap();
    simulation.snapshot()
}

fn drop_on(panel: &mut Panel, files: &[&Path]) {
    for file in files {
        let drop = FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf: file.into() };
        panel.state_mut().world_mut().write_message(drop);
    }
    let is_busy =
        |world: &World| world.resource::<Runs>().opening.is_some() || !world.resource::<RunFiles>().0.is_empty();
    panel.step();
    while is_busy(panel.state().world()) {
        panel.step();
    }
    panel.run_steps(3);
}

#[test]
fn a_run_that_begins_at_the_title_replays_to_the_same_state() {
    let folder = tempfile::tempdir().unwrap();
    let (file, adventure) = (folder.path().join("run.txt"), Project::adventure());
    let village = || launch(Start::new(Level::open("village").unwrap()), "");
    for (session, choices) in [(village(), &["New adventure", "Magician"][..]), (in_project(&adventure), &["Sandbox"])]
    {
        let mut panel = open(session);
        panel.state_mut().world_mut().resource_mut::<NextState<AppState>>().set(AppState::Title);
        panel.run_steps(2);
        choices.iter().for_each(|choice| click(&mut panel, choice));
        let end = play_and_save(&mut panel, &file);
        assert!(replayed(&Run::load(&file, None, folder.path(), None).unwrap()) == end, "{choices:?}");
    }
}

#[test]
fn a_run_names_no_folder_and_is_watched_in_a_copy_of_its_project_until_that_changes() {
    let (theirs, ours) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let [played, copy] = [&theirs, &ours]
        .map(|folder| Project::copy_built_in(crate::data::project::STARTER, &folder.path().join("game")).unwrap());
    let file = ours.path().join("run.txt");
    let end = play_and_save(&mut open(in_project(&played)), &file);
    assert!(!fs::read_to_string(&file).unwrap().contains(theirs.path().to_str().unwrap()));
    drop(theirs);

    let mut panel = open(in_project(&copy));
    run_to(panel.state_mut(), 9);
    drop_on(&mut panel, &[&file]);
    assert!(panel.query_by_label("1 gave up").is_some() && panel.query_by_label("may differ").is_none());
    click(&mut panel, "Watch");
    run_to(panel.state_mut(), end.resource::<TickCount>().unwrap().0);
    let watched = Snapshot::take(panel.state_mut().world_mut());
    let folder = |project: &Project| project.folder.display().to_string();
    assert!(format!("{watched:?}") == format!("{end:?}").replace(&folder(&played), &folder(&copy)));

    fs::write(&copy.tuning, r#"(set: {"movement.gravity": 900})"#).unwrap();
    let mut panel = open(in_project(&copy));
    drop_on(&mut panel, &[&file]);
    let warnings = &panel.state().world().resource::<Runs>().open[0].playtest.warnings;
    assert_eq!(warnings.len(), 1, "it brings its own tuning, so it still ends where it did");
    assert_has(&warnings[0], &["has changed since"]);
    click(&mut panel, "Watch");
    assert_eq!(panel.state().world().resource::<TuningDocument>().path(), None);
}

#[test]
fn runs_are_added_up_and_a_bad_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let mut panel = open(launch(Start::new(Level::open("village").unwrap()), ""));
    for (name, steps) in [("a.txt", "5 R"), ("b.txt", "9 L"), ("endless.txt", "4000000000")] {
        fs::write(folder.path().join(name), format!("@version 1\n@map village\n{steps}")).unwrap();
    }
    dialogs(&mut panel).pick(FileAction::OpenRuns, folder.path());
    panel.run_steps(2);
    drop_on(&mut panel, &[&folder.path().join("a.txt")]);
    assert!(panel.query_by_label("2 gave up").is_some());
    assert_has(&panel.state().world().resource::<Notices>().errors[&ErrorSource::Other], &["endless.txt", "limit"]);
}

fn marks(scene: Scene, script: &str) -> Vec<(Incident, DVec2)> {
    let playtest = finish(Playtest::of(&Run { start: scene.0, script: script.parse().unwrap(), warning: None }));
    playtest.stays[0].marks.iter().map(|mark| (mark.incident, (mark.at / 10.0).round() * 10.0)).collect()
}

#[test]
fn a_fall_is_marked_where_it_began_unless_it_was_short_or_meant() {
    let ledge =
        |height: f64| Scene::runs(&format!("{FLAT}, (points: [(-100, -{height}), (100, -{height})])")).at(0.0, -height);
    assert_eq!(marks(ledge(200.0), "30 R; 40")[0], (Incident::Fell, DVec2::new(100.0, -200.0)));
    assert_eq!(marks(ledge(100.0), "30 R; 40")[0].0, Incident::GaveUp);
    assert_eq!(marks(ledge(200.0), "2 D; 1 D J; 60"), [(Incident::GaveUp, DVec2::ZERO)]);
    let pit = Scene::map("runs: [(points: [(-100, 0), (100, 0)]), (points: [(900, 0), (990, 0)])]");
    assert_eq!(marks(pit, "30 R; 200")[0], (Incident::Fell, DVec2::new(100.0, 0.0)));
}

#[test]
fn a_hurt_a_knockout_and_a_finish_are_marked() {
    let kinds =
        |fields: &str| Vec::from_iter(marks(Scene::with(FLAT, fields).at(0.0, 0.0), "30 R; 9").iter().map(|it| it.0));
    let hazard = |damage: u32| format!("hazards: [(from: (90, -20), to: (110, 0), damage: {damage})]");
    assert_eq!(kinds(&hazard(5)), [Incident::Hurt, Incident::GaveUp]);
    assert_eq!(kinds(&hazard(9999)), [Incident::Hurt, Incident::KnockedOut, Incident::GaveUp]);
    assert_eq!(kinds("goal: (100, 0)"), [Incident::Finished]);
}

#[test]
fn a_walk_is_one_line_and_a_path_breaks_where_the_player_is_moved() {
    let run = Run { start: Scene::flat().0, script: "100 R; @at -500,0; 9 L".parse().unwrap(), warning: None };
    let path = finish(Playtest::of(&run)).stays.remove(0).path;
    assert_eq!(
        Vec::from_iter(path.iter().map(|piece| (piece.points.len(), piece.points[0].x))),
        [(2, 0.0), (2, -500.0)]
    );
}

#[test]
fn a_goal_counts_after_its_map_is_left() {
    let scene = Scene::with(FLAT, "goal: (100, 0), portals: [(at: (100, 0), to_map: \"village\")]").at(0.0, 0.0);
    let playtest =
        finish(Playtest::of(&Run { start: scene.0, script: "27 R; 1 U; 9".parse().unwrap(), warning: None }));
    let incidents = playtest.stays.iter().map(|stay| Vec::from_iter(stay.marks.iter().map(|mark| mark.incident)));
    assert_eq!(Vec::from_iter(incidents), [vec![Incident::Finished], vec![]]);
}

fn released(file: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/v2").join(file)
}

fn in_village(runs: &Path) -> Panel {
    open(SessionPlugin { runs: Some(runs.to_owned()), ..launch(Start::new(Level::open("village").unwrap()), "") })
}

#[test]
fn a_run_is_of_the_last_project_alone_and_the_one_before_it_can_still_be_saved() {
    let folder = tempfile::tempdir().unwrap();
    let first = Project::copy_built_in(crate::data::project::STARTER, &folder.path().join("first")).unwrap();
    let (second, file) = (Project::at(&released("errand.samara")).unwrap().unwrap(), folder.path().join("run.txt"));
    let mut panel = open(SessionPlugin { runs: Some(folder.path().join("runs")), ..in_project(&first) });
    key(panel.state_mut(), KeyCode::ArrowLeft, Pressed);
    run_to(panel.state_mut(), 20);
    key(panel.state_mut(), KeyCode::ArrowLeft, Released);
    drop_on(&mut panel, &[&second.folder]);
    click(&mut panel, "New adventure");
    play_and_save(&mut panel, &file);
    let run = Run::load(&file, Some(&second), folder.path(), None).unwrap();
    let mut simulation = Simulation::new(run.start.clone());
    simulation.play(&run.script).unwrap();
    assert_eq!((&run.warning, run.script.check_end(simulation.player().position())), (&None, None));
    assert_eq!(Hero::of(simulation.world_mut()), Hero::of(panel.state_mut().world_mut()));

    // As after a reload.
    let mut later = open(SessionPlugin { runs: Some(folder.path().join("runs")), ..in_project(&first) });
    tap(&mut later, &[KeyCode::Escape]);
    click(&mut later, "Save my earlier run");
    dialogs(&mut later).pick(FileAction::SaveEarlierRun, &file);
    later.run_steps(2);
    let earlier = finish(Playtest::of(&Run::load(&file, Some(&first), folder.path(), None).unwrap()));
    assert!(earlier.warnings.is_empty() && earlier.stays[0].source.name() == "glade");
    assert_eq!(later.state().world().resource::<RunKeeper>().earlier, None);
}

#[test]
fn runs_that_are_dropped_with_their_pack_all_open() {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("run.txt");
    fs::write(&copy, fs::read_to_string(released("run.txt")).unwrap() + "1\n").unwrap();
    let mut panel = in_village(folder.path());
    drop_on(&mut panel, &[&released("run.txt"), &released("errand.samara"), &copy]);
    assert_eq!(panel.state().world().resource::<Runs>().open.len(), 2);
}

#[test]
fn a_run_names_every_loose_map_that_it_needs_and_not_where_the_game_s_data_is() {
    let folder = tempfile::tempdir().unwrap();
    let map = |portals: &str| format!("(spawns: [(0, 0)], runs: [{FLAT}], portals: [{portals}])");
    fs::write(folder.path().join("a.ron"), map("(at: (90, 0), kind: Touch, to_map: \"b\")")).unwrap();
    fs::write(folder.path().join("b.ron"), map("")).unwrap();
    let game = crate::data::game_files::GameFiles::open(&released("game-project/game")).unwrap();
    let start = Start { game: Some(game.clone()), ..Start::new(Level::open(folder.path().join("a.ron")).unwrap()) };
    let (mut panel, file) = (open(launch(start, "")), folder.path().join("run.txt"));
    play_and_save(&mut panel, &file);
    assert_has(&panel.state().world().resource::<Notices>().toasts.back().unwrap().0, &["with a.ron and b.ron"]);
    assert!(!fs::read_to_string(&file).unwrap().contains("game-project"));
    assert_has(Run::load(&file, None, folder.path(), None).err().unwrap(), &["--game"]);
    assert_eq!(Run::load(&file, None, folder.path(), Some(game.folder())).ok().unwrap().start.game, Some(game));
}

#[test]
fn a_bad_drop_changes_nothing_and_a_dropped_tuning_opens() {
    let folder = tempfile::tempdir().unwrap();
    let (pack, bytes) = (folder.path().join("errand.samara"), fs::read(released("errand.samara")).unwrap());
    fs::write(&pack, &bytes).unwrap();
    let broken = Project::copy_built_in(crate::data::project::STARTER, &folder.path().join("broken")).unwrap();
    fs::write(broken.data.as_ref().unwrap(), "(mobs: [oops").unwrap();
    let village = launch(Start::new(Level::open("village").unwrap()), "");
    let mut panel = open(SessionPlugin { saves: Some(folder.path().join("saves")), ..village });
    drop_on(&mut panel, &[&pack]);
    click(&mut panel, "New adventure");
    fs::write(&pack, &bytes[..bytes.len() / 2]).unwrap();
    for (file, cause) in [(&pack, "download it again"), (&broken.folder, "data.ron")] {
        drop_on(&mut panel, &[file]);
        let world = panel.state().world();
        assert_has(&world.resource::<Notices>().errors[&ErrorSource::Other], &["Nothing was opened", cause]);
        assert!(world.resource::<Saving>().is_live() && !world.resource::<State<InDialog>>().0);
        assert_eq!(world.resource::<Level>().source.clone().load().unwrap().source.name(), "yard");
    }

    fs::write(folder.path().join("t.ron"), "(preset: \"v83\")").unwrap();
    drop_on(&mut panel, &[&folder.path().join("t.ron")]);
    let world = panel.state().world();
    assert!(
        world.resource::<TuningDocument>().tuning.preset == Preset::V83
            && world.resource::<Notices>().errors.is_empty()
    );
}
