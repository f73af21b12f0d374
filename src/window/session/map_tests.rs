use std::fs;
use std::path::{Path, PathBuf};

use bevy::ecs::system::RunSystemOnce;
use bevy::math::DVec2;
use proptest::prelude::*;

use super::tests::{launch, player, run_to, seek, session};
use super::*;
use crate::data::map::edit::tests::random_edits;
use crate::data::map::{Map, Part};
use crate::play::level::{Level, MapSource};
use crate::testing::{check, real_maps};

fn with_documents<T: 'static>(app: &mut App, act: impl FnOnce(&mut Documents) -> T + Send + Sync + 'static) -> T {
    let mut act = Some(act);
    let result =
        app.world_mut().run_system_once(move |mut documents: Documents| act.take().unwrap()(&mut documents)).unwrap();
    app.update();
    result
}

fn document(app: &mut App) -> &mut MapDocument {
    let level = app.world().resource::<Level>().clone();
    app.world_mut().resource_mut::<MapDocuments>().into_inner().of(&level)
}

/// Moves the platform, which is foothold 2.
fn lift(app: &mut App, height: f64) {
    document(app).edit(|map| map.translate(&[Part::Line(2)], DVec2::NEG_Y * height));
    with_documents(app, |documents| documents.commit());
}

fn platform_y(app: &App) -> f64 {
    app.world().resource::<crate::mechanics::physics::SpatialIndex>().footholds()[1].from.y
}

/// Long enough for files to be looked at.
fn wait(app: &mut App) {
    (0..6).for_each(|_| app.update());
}

const MAP: &str = "// Mine.\n(spawns: [(0, 0)], runs: [(points: [(-99, 0), (99, 0)]), (points: [(0, -50), (50, -50)])], portals: [(at: (0, 0), to_map: \"OTHER\")])";

fn two_maps() -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.ron"), MAP.replace("OTHER", "b")).unwrap();
    fs::write(folder.path().join("b.ron"), MAP.replace("OTHER", "a")).unwrap();
    let path = folder.path().join("a.ron");
    (folder, path)
}

fn open(path: &Path, replay: &str) -> App {
    let backups = Some(path.with_file_name("backups"));
    session(SessionPlugin { backups, ..launch(Start::new(Level::open(path).unwrap()), replay) }, 20.0)
}

#[test]
fn unsaved_edits_survive_a_portal_and_a_rewind() {
    let (_folder, path) = two_maps();
    let mut app = open(&path, "10; 1 U; 30; 1 U; 30");
    lift(&mut app, 7.0);
    run_to(&mut app, 30);
    assert_eq!((app.world().resource::<Level>().name(), platform_y(&app)), ("b".to_owned(), -50.0));
    run_to(&mut app, 60);
    assert_eq!((app.world().resource::<Level>().name(), platform_y(&app)), ("a".to_owned(), -57.0));
    seek(&mut app, 0);
    assert_eq!((platform_y(&app), player(&mut app).foothold()), (-57.0, Some(1)));
}

#[test]
fn one_history_undoes_maps_and_the_tuning_in_turn() {
    let (_folder, path) = two_maps();
    let mut app = open(&path, "");
    lift(&mut app, 1.0);
    with_documents(&mut app, |documents| {
        documents.tuning.tuning.movement.gravity = 1.0;
        documents.commit();
    });
    lift(&mut app, 2.0);
    let mut step = |act: fn(&mut Documents)| {
        with_documents(&mut app, act);
        (platform_y(&app), app.world().resource::<TuningDocument>().tuning.movement.gravity)
    };
    assert_eq!([(); 3].map(|()| step(|it| it.undo())), [(-51.0, 1.0), (-51.0, 2000.0), (-50.0, 2000.0)]);
    assert_eq!([(); 3].map(|()| step(|it| it.redo())), [(-51.0, 2000.0), (-51.0, 1.0), (-53.0, 1.0)]);
}

#[test]
fn an_outside_change_is_loaded_unless_there_are_unsaved_edits() {
    let (_folder, path) = two_maps();
    let mut app = open(&path, "");
    document(&mut app);
    fs::write(&path, MAP.replace("-50", "-60.0")).unwrap();
    wait(&mut app);
    lift(&mut app, 5.0);
    fs::write(&path, MAP.replace("-50", "-80")).unwrap();
    wait(&mut app);
    assert_eq!((platform_y(&app), document(&mut app).path_to_save()), (-65.0, None));
    document(&mut app).settle(true);
    app.update();
    assert_eq!(platform_y(&app), -80.0);
    with_documents(&mut app, |documents| documents.undo());
    assert_eq!(platform_y(&app), -65.0);
}

#[test]
fn edits_are_offered_back_after_a_crash_until_they_are_saved() {
    let (_folder, path) = two_maps();
    let mut crashed = open(&path, "");
    lift(&mut crashed, 9.0);
    wait(&mut crashed);

    let mut app = open(&path, "");
    wait(&mut app);
    app.world_mut()
        .run_system_once(|mut backups: ResMut<Backups>, mut maps: ResMut<MapDocuments>| {
            backups.restore(0, &mut maps).unwrap()
        })
        .unwrap();
    app.update();
    assert_eq!((platform_y(&app), document(&mut app).is_unsaved()), (-59.0, true));
    document(&mut app).save_as(&path).unwrap();
    wait(&mut app);
    assert!(fs::read_to_string(&path).unwrap().starts_with("// Mine."));
    assert_eq!(fs::read_dir(path.with_file_name("backups")).unwrap().count(), 0);
}

#[test]
fn a_built_in_map_is_only_saved_as_a_new_file() {
    let (_folder, path) = two_maps();
    let level = Level::open("village").unwrap();
    let mut app = session(launch(Start::new(level.clone()), ""), 20.0);
    lift(&mut app, 1.0);
    assert_eq!(document(&mut app).path_to_save(), None);
    let mut maps = app.world_mut().resource_mut::<MapDocuments>();
    assert!(maps.save_new(&level, &path).is_err());
    maps.save_new(&level, &path.with_file_name("mine.ron")).unwrap();
    app.update();
    assert_eq!(app.world().resource::<Level>().source, MapSource::File(path.with_file_name("mine.ron")));
    assert!(fs::read_to_string(path.with_file_name("mine.ron")).unwrap().contains("// Over the green."));
}

fn random_edits_save_and_undo(text: &str, cases: u32) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.ron");
    let comments =
        |text: &str| text.lines().filter(|line| line.starts_with("        //") || line.starts_with("//")).count();
    check(cases, random_edits(), |edits| {
        fs::write(&path, text).unwrap();
        let mut document = MapDocument::new(&Level::open(&path).unwrap());
        let mut times = Vec::new();
        for edit in edits {
            let before = document.map().segments();
            let touched = document.edit(|map| edit.apply(map));
            times.push(history::EditTime::now());
            prop_assert_eq!(document.commit(times[times.len() - 1]), Ok(()));
            let after = document.map().segments();
            let moved = before
                .iter()
                .filter(|old| !touched.contains(&old.id))
                .find(|old| !after.iter().any(|new| (new.id, new.from, new.to) == (old.id, old.from, old.to)));
            prop_assert_eq!(moved, None);
        }
        document.save_as(&path).unwrap();
        let saved = fs::read_to_string(&path).unwrap();
        prop_assert!(Map::from_ron(&saved).unwrap() == **document.map());
        prop_assert_eq!(comments(&saved), comments(text));
        times.into_iter().rev().for_each(|time| _ = document.step(time));
        document.save_as(&path).unwrap();
        prop_assert!(fs::read_to_string(&path).unwrap() == text);
        Ok(())
    });
}

#[test]
fn random_edits_of_shipped_maps_save_whole_and_undo_to_the_same_bytes() {
    for name in Level::built_in_names() {
        let text = MapSource::BuiltIn(name).built_in_text().unwrap();
        random_edits_save_and_undo(text, 100);
        random_edits_save_and_undo(&text.replace('\n', "\r\n"), 20);
        random_edits_save_and_undo(
            &Map::from_ron(text).unwrap().to_ron().replace(",\n    ]", "]").replace(['\n', ' '], ""),
            30,
        );
    }
}

#[test]
#[cfg_attr(not(real_maps), ignore = "SAMARA_REAL_MAPS is not set")]
fn random_edits_of_real_maps_save_whole_and_undo_to_the_same_bytes() {
    real_maps().iter().for_each(|path| random_edits_save_and_undo(&Level::open(path).unwrap().map.to_ron(), 4));
}

#[test]
fn a_released_backup_is_restored() {
    let folder = tempfile::tempdir().unwrap();
    let frozen = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/v2/unsaved-maps/00000000-1-0.ron");
    fs::copy(&frozen, folder.path().join(frozen.file_name().unwrap())).unwrap();
    let start = Start::new(Level::open("proving-ground").unwrap());
    let mut app = session(SessionPlugin { backups: Some(folder.path().to_owned()), ..launch(start, "") }, 20.0);
    wait(&mut app);
    let restore = |mut backups: ResMut<Backups>, mut maps: ResMut<MapDocuments>| backups.restore(0, &mut maps).unwrap();
    app.world_mut().run_system_once(restore).unwrap();
    app.update();
    assert_eq!(platform_y(&app), -70.0);
}
