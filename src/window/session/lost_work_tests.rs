//! What the designer changes in the studio and in the files is all kept, and nothing else is written.

use std::fs;
use std::path::Path;

use bevy::ecs::system::RunSystemOnce;

use super::tests::{launch, run_to, seek, session};
use super::*;
use crate::data::tuning::Preset;
use crate::data::tuning::file::load_data;
use crate::play::level::Level;
use crate::window::controls::Settings;

fn project(folder: &Path) -> Project {
    let project = Project::copy_built_in(crate::data::project::STARTER, &folder.join("game")).unwrap();
    fs::write(project.data.as_ref().unwrap(), "(mobs: [(name: \"big-acorn\", hp: 22, coins: 5)])").unwrap();
    project
}

fn open(project: &Project, backups: &Path) -> App {
    let start =
        Start { tuning: Tuning::of_project(project).unwrap(), ..Start::new(Level::open(&project.folder).unwrap()) };
    let (tuning_file, data_file) = (Some(project.tuning.clone()), project.data.clone());
    let (project, backups) = (Some(project.clone()), Some(backups.join("backups")));
    session(SessionPlugin { tuning_file, data_file, project, backups, ..launch(start, "") }, 20.0)
}

/// Long enough for files to be looked at.
fn wait(app: &mut App) {
    (0..6).for_each(|_| app.update());
}

fn drag_hp(document: &mut TuningDocument, hp: u32) {
    let mut data = crate::data::catalog::Catalog::default();
    data.mobs.push(crate::data::catalog::MobKind { hp, ..document.tuning.rules.catalog.mob_kind("big-acorn").clone() });
    document.tuning.add_entries(&data).unwrap();
    document.commit();
}

fn hp_and_coins(tuning: &Tuning) -> (u32, u32) {
    let kind = tuning.rules.catalog.mob_kind("big-acorn");
    (kind.hp, kind.coins)
}

#[test]
fn flags_are_not_saved_into_the_tuning_s_own_file() {
    let folder = tempfile::tempdir().unwrap();
    let (project, data) = (project(folder.path()), DataFile::new(None));
    let mut flagged = Tuning::new(Preset::Modern);
    flagged.set("movement.gravity", "900").unwrap();
    let set = vec![("movement.gravity".to_owned(), "900".to_owned())];
    let overrides = TuningOverrides { preset: Some(Preset::Modern), set, has_data: false };
    let mut document = TuningDocument::new(&flagged, Some(&project.tuning), overrides);
    let mut expected = Tuning::default();
    for (key, value) in [("movement.walk_speed", "150"), ("movement.gravity", "950")] {
        [&mut document.tuning, &mut expected].into_iter().for_each(|tuning| tuning.set(key, value).unwrap());
        document.save_as(&project.tuning, &data).unwrap();
        assert!(Tuning::load(&project.tuning).unwrap() == expected && !document.is_unsaved());
    }
    let copy = folder.path().join("copy.ron");
    document.save_as(&copy, &data).unwrap();
    assert_eq!(Tuning::load(&copy).unwrap(), document.tuning);
}

#[test]
fn a_drag_of_a_mob_outlasts_an_edit_of_its_file_or_else_undo_brings_it_back() {
    let folder = tempfile::tempdir().unwrap();
    let project = project(folder.path());
    let mut app = open(&project, folder.path());
    drag_hp(&mut app.world_mut().resource_mut::<TuningDocument>(), 500);
    let now = |app: &App| hp_and_coins(&app.world().resource::<TuningDocument>().tuning);
    for (fields, expected) in [("hp: 22, coins: 77", (500, 77)), ("hp: 3000, coins: 77", (3000, 77))] {
        fs::write(project.data.as_ref().unwrap(), format!("(mobs: [(name: \"big-acorn\", {fields})])")).unwrap();
        wait(&mut app);
        assert_eq!(now(&app), expected);
    }
    app.world_mut().run_system_once(|mut documents: Documents| documents.undo()).unwrap();
    assert_eq!(now(&app), (500, 77));
}

#[test]
fn a_tuning_s_own_mob_wins_over_the_project_s_but_for_an_old_leftover() {
    let folder = tempfile::tempdir().unwrap();
    let project = project(folder.path());
    let data = DataFile::new(project.data.as_deref());
    let mut document = TuningDocument::new(&Tuning::of_project(&project).unwrap(), None, default());
    drag_hp(&mut document, 500);
    let download = folder.path().join("download.ron");
    document.save_as(&download, &data).unwrap();
    fs::rename(&download, &project.tuning).unwrap();
    assert_eq!(hp_and_coins(&Tuning::of_project(&project).unwrap()), (500, 5));

    let mut document = TuningDocument::new(&Tuning::of_project(&project).unwrap(), Some(&project.tuning), default());
    let mut data = data;
    drag_hp(&mut document, 600);
    assert!(data.save(&mut document).unwrap() && document.is_unsaved(), "the tuning's 500 would still win");
    document.save_as(&project.tuning, &data).unwrap();
    assert_eq!(hp_and_coins(&Tuning::of_project(&project).unwrap()), (600, 5));

    let old = "(version: 2, data: (mobs: [(name: \"big-acorn\", hp: 9)]))";
    [&project.tuning, &download].into_iter().for_each(|path| fs::write(path, old).unwrap());
    assert_eq!(hp_and_coins(&Tuning::of_project(&project).unwrap()).0, 600);
    let entries = load_data(project.data.as_ref().unwrap()).unwrap();
    assert_eq!(hp_and_coins(&Tuning::load_over(&download, None, &entries).unwrap()).0, 9);
}

#[test]
fn unsaved_edits_are_offered_after_their_project_has_moved() {
    for has_id in [true, false] {
        let folder = tempfile::tempdir().unwrap();
        let made = project(folder.path());
        if !has_id {
            fs::write(made.file(), "(first_map: \"glade\", data: \"data.ron\")").unwrap();
        }
        let mut app = open(&Project::at(&made.folder).unwrap().unwrap(), folder.path());
        let edit = |mut documents: Documents| {
            let level = documents.level.clone();
            documents.maps.of(&level).edit(|map| map.name = "Edited".to_owned());
            documents.commit();
        };
        app.world_mut().run_system_once(edit).unwrap();
        wait(&mut app);
        let offered = |project: &Project| {
            let mut app = open(project, folder.path());
            wait(&mut app);
            Vec::from_iter(app.world().resource::<Backups>().offered.iter().map(|backup| backup.source.clone()))
        };
        fs::rename(&made.folder, folder.path().join("moved")).unwrap();
        let moved = Project::at(&folder.path().join("moved")).unwrap().unwrap();
        assert_eq!(offered(&moved), [MapSource::File(moved.first_map().unwrap())]);
        if has_id {
            assert_eq!(
                offered(&Project::copy_built_in(crate::data::project::STARTER, &folder.path().join("other")).unwrap()),
                []
            );
        }
    }
}

#[test]
fn unsaved_data_and_tuning_are_offered_to_their_own_project_and_not_to_a_copy() {
    let folder = tempfile::tempdir().unwrap();
    let made = project(folder.path());
    let copy = crate::plumbing::platform::finish(made.copy_to(&folder.path().join("copy"))).unwrap();
    let mut crashed = open(&made, folder.path());
    let mut document = crashed.world_mut().resource_mut::<TuningDocument>();
    document.tuning.reset_to(Preset::Modern);
    document.tuning.set("movement.jump_speed", "810").unwrap();
    drag_hp(&mut document, 99);
    let edited = document.tuning.clone();
    wait(&mut crashed);

    let restored = |project: &Project| {
        let mut app = open(project, folder.path());
        wait(&mut app);
        let restore = |mut backups: ResMut<Backups>, mut document: ResMut<TuningDocument>| {
            backups.data.restore(&mut document).map(|()| document.tuning.clone())
        };
        app.world_mut().run_system_once(restore).unwrap().unwrap()
    };
    assert!(restored(&copy) == Tuning::of_project(&copy).unwrap());
    assert!(restored(&made) == edited);
    let moved = folder.path().join("moved");
    fs::rename(&made.folder, &moved).unwrap();
    assert!(restored(&Project::at(&moved).unwrap().unwrap()) == edited);
}

#[test]
fn edits_to_a_pack_that_is_gone_are_not_offered_to_the_project_that_it_came_from() {
    let folder = tempfile::tempdir().unwrap();
    let (made, pack) = (project(folder.path()), folder.path().join("sent.samara"));
    fs::write(&pack, made.whole_pack().unwrap()).unwrap();
    let mut app = open(&Project::at(&pack).unwrap().unwrap(), folder.path());
    let edit = |mut documents: Documents| {
        let level = documents.level.clone();
        documents.maps.of(&level).edit(|map| map.name = "Edited".to_owned());
        drag_hp(&mut documents.tuning, 99);
        documents.commit();
    };
    app.world_mut().run_system_once(edit).unwrap();
    wait(&mut app);
    let renamed = folder.path().join("sent again.samara");
    fs::rename(&pack, &renamed).unwrap();

    for (project, is_offered) in [(made, false), (Project::at(&renamed).unwrap().unwrap(), true)] {
        let mut app = open(&project, folder.path());
        wait(&mut app);
        let backups = app.world().resource::<Backups>();
        assert_eq!([!backups.offered.is_empty(), backups.data.offer().is_some()], [is_offered; 2]);
    }
}

#[test]
fn a_tiled_map_reloads_when_its_tileset_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let tileset = |height: u32| {
        let shape = format!(r#"<object id="1" x="0" y="{}" width="32" height="{height}"/>"#, 32 - height);
        let tile = format!(r#"<tile id="0"><objectgroup>{shape}</objectgroup></tile>"#);
        let text =
            format!(r#"<tileset name="g" tilewidth="32" tileheight="32" tilecount="1" columns="1">{tile}</tileset>"#);
        fs::write(folder.path().join("g.tsx"), text).unwrap();
    };
    let layer = r#"<layer id="1" name="ground" width="1" height="1"><data encoding="csv">1</data></layer>"#;
    let size = r#"width="1" height="1" tilewidth="32" tileheight="32""#;
    let map = format!(
        r#"<map version="1.10" orientation="orthogonal" {size}><tileset firstgid="1" source="g.tsx"/>{layer}</map>"#
    );
    fs::write(folder.path().join("a.tmx"), map).unwrap();
    for is_being_edited in [false, true] {
        tileset(32);
        let level = Level::open(folder.path().join("a.tmx")).unwrap();
        let mut app = session(launch(Start::new(level.clone()), ""), 20.0);
        if is_being_edited {
            app.world_mut().resource_mut::<MapDocuments>().of(&level);
        }
        wait(&mut app);
        tileset(8);
        wait(&mut app);
        let floor = app.world().resource::<Level>().footholds().iter().find(|it| it.is_floor()).unwrap().from.y;
        assert_eq!(floor, 24.0);
    }
}

#[test]
fn the_keys_of_a_rewind_are_not_replayed_in_another_map() {
    let mut app = session(launch(Start::new(Level::open("village").unwrap()), "30 R"), 20.0);
    run_to(&mut app, 30);
    seek(&mut app, 10);
    Request::OpenMap(MapSource::BuiltIn("jump-quest")).apply(app.world_mut());
    assert_eq!(app.world().resource::<Timeline>().future(10).count(), 0);
}

#[test]
fn two_windows_keep_each_other_s_settings() {
    let folder = tempfile::tempdir().unwrap();
    let (path, before) = (folder.path().join("settings.ron"), Settings::default());
    let (mut one, mut other, mut both) = (before.clone(), before.clone(), before.clone());
    for settings in [&mut one, &mut both] {
        settings.volume = 0.2;
        settings.use_classic_keys();
    }
    [&mut other, &mut both].into_iter().for_each(|settings| settings.muted = true);
    [one, other].iter().for_each(|settings| settings.save_changes(&before, &path).unwrap());
    assert_eq!(Settings::load(&path).unwrap(), both);
}
