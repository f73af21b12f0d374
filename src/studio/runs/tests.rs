use std::fs;
use std::path::Path;

use bevy::input::ButtonState::{Pressed, Released};
use bevy::math::DVec2;
use egui_kittest::kittest::Queryable;

use super::*;
use crate::level::MapSource;
use crate::platform::finish;
use crate::project::Project;
use crate::session::tests::{key, launch, run_to};
use crate::session::{SessionPlugin, TuningDocument};
use crate::sim::{Simulation, Snapshot, Start, TickCount, Tuning};
use crate::studio::StudioPlugin;
use crate::studio::tests::dialogs;
use crate::testing::{FLAT, Scene, assert_has};
use crate::view::dialogs::FileAction;
use crate::view::tests::{Panel, click, open_with, tap};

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
    assert!(panel.state().world().resource::<Playback>().in_dialog);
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
    for (session, choice) in [(village(), "New adventure"), (in_project(&adventure), "Sandbox")] {
        let mut panel = open(session);
        panel.state_mut().world_mut().resource_mut::<Playback>().in_title = true;
        panel.run_steps(2);
        click(&mut panel, choice);
        let end = play_and_save(&mut panel, &file);
        assert!(replayed(&Run::load(&file, None, folder.path()).unwrap()) == end, "{choice}");
    }
}

#[test]
fn a_run_names_no_folder_and_is_watched_in_a_copy_of_its_project_until_that_changes() {
    let (theirs, ours) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let [played, copy] = [&theirs, &ours].map(|folder| Project::create(&folder.path().join("game")).unwrap());
    let file = ours.path().join("run.txt");
    let end = play_and_save(&mut open(in_project(&played)), &file);
    assert!(!fs::read_to_string(&file).unwrap().contains(theirs.path().to_str().unwrap()));
    drop(theirs);

    let mut panel = open(in_project(&copy));
    run_to(panel.state_mut(), 9);
    drop_on(&mut panel, &[&file]);
    assert!(panel.query_by_label("1 gave up").is_some() && panel.query_by_label("may differ").is_none());
    click(&mut panel, "Watch");
    run_to(panel.state_mut(), end.tick.0);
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
