use std::fs;
use std::path::Path;

use bevy::math::DVec2;

use super::*;
use crate::data::project::ADVENTURE;
use crate::data::tuning::Tuning;
use crate::testing::assert_has;

fn at_level(level: u32) -> Save {
    let mut hero = Hero::default();
    hero.progress.level = level;
    hero.progress.done.insert("dark-morning".to_owned());
    Save::new("cottage".to_owned(), DVec2::ZERO, hero)
}

fn window(project: &Project, saves: &Path, from: Option<&Save>) -> SaveFile {
    let mut file = SaveFile::of(project, saves);
    file.begin(from).unwrap();
    file
}

fn find(project: &Project, saves: &Path) -> Found {
    SaveFile::find(project, Tuning::of_project(project).unwrap().rules.adventure(), saves)
}

/// The level to continue at, and those of the other saves.
fn levels(project: &Project, saves: &Path) -> (Option<u32>, Vec<u32>) {
    let (found, level) = (find(project, saves), |save: &Save| save.hero.progress.level);
    (found.save.as_ref().map(level), found.others.iter().map(level).collect())
}

#[test]
fn a_damaged_save_is_kept_aside_and_the_previous_one_is_found() {
    let (folder, project) = (tempfile::tempdir().unwrap(), Project::adventure());
    assert_eq!(levels(&project, folder.path()), (None, vec![]));
    let mut file = window(&project, folder.path(), None);
    [1, 2, 3, 3].into_iter().for_each(|level| file.write(&at_level(level)).unwrap());
    assert_eq!(levels(&project, folder.path()), (Some(3), vec![]));

    let path = folder.path().join("adventure.ron");
    let text = fs::read_to_string(&path).unwrap();
    let damages = [(text[..60].to_owned(), "adventure.ron:"), (text.replace("version: 3", "version: 9"), "newer")];
    for (number, (damaged, cause)) in (1..).zip(damages) {
        fs::write(&path, &damaged).unwrap();
        let found = find(&project, folder.path());
        assert_eq!(found.save, Some(at_level(2)));
        assert_has(found.fault.unwrap(), &[cause, &format!("adventure.damaged-{number}.ron")]);
        assert_eq!(fs::read_to_string(path.with_extension(format!("damaged-{number}.ron"))).unwrap(), damaged);
    }
}

#[test]
fn a_window_never_writes_over_the_progress_of_another() {
    let (folder, project) = (tempfile::tempdir().unwrap(), Project::adventure());
    let saves = folder.path();
    let mut idle = window(&project, saves, None);
    idle.write(&at_level(1)).unwrap();
    let mut busy = window(&project, saves, Some(&at_level(1)));
    busy.write(&at_level(10)).unwrap();

    let mut later = at_level(1);
    later.hero.progress.played_ms = 60_000;
    idle.write(&later).unwrap();
    assert_eq!(levels(&project, saves), (Some(10), vec![]));
    [2, 3].into_iter().for_each(|level| idle.write(&at_level(level)).unwrap());
    assert!(idle.is_aside() && levels(&project, saves) == (Some(10), vec![3]));
    idle.write(&at_level(11)).unwrap();
    assert!(!idle.is_aside() && levels(&project, saves) == (Some(11), vec![10]));
}

#[test]
fn a_save_that_was_replaced_is_offered_and_can_be_gone_on_from() {
    let (folder, project) = (tempfile::tempdir().unwrap(), Project::adventure());
    let saves = folder.path();
    window(&project, saves, None).write(&at_level(9)).unwrap();
    window(&project, saves, None).write(&at_level(1)).unwrap();
    assert_eq!(levels(&project, saves), (Some(1), vec![9]));
    window(&project, saves, Some(&at_level(9))).write(&at_level(9)).unwrap();
    assert_eq!(levels(&project, saves), (Some(9), vec![1]));
}

fn moved(project: &Project, to: &Path, edit: impl Fn(String) -> String) -> Project {
    fs::write(project.file(), edit(fs::read_to_string(project.file()).unwrap())).unwrap();
    fs::rename(&project.folder, to).unwrap();
    Project::at(to).unwrap().unwrap()
}

#[test]
fn saves_follow_a_project_that_is_moved_and_renamed_and_a_namesake_has_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let saves = &folder.path().join("saves");
    let [project, namesake] =
        ["a/my-story", "b/my-story"].map(|path| Project::copy_built_in(ADVENTURE, &folder.path().join(path)).unwrap());
    window(&project, saves, None).write(&at_level(7)).unwrap();
    let project = moved(&project, &folder.path().join("c"), |text| text.replace("my-story", "Saga"));
    assert!(levels(&project, saves) == (Some(7), vec![]) && !find(&project, saves).is_from_elsewhere);
    assert_eq!(levels(&namesake, saves), (None, vec![]));
}

#[test]
fn a_save_of_a_project_with_no_identity_is_found_where_it_was_and_offered_elsewhere() {
    let folder = tempfile::tempdir().unwrap();
    let saves = &folder.path().join("saves");
    let new = Project::copy_built_in(ADVENTURE, &folder.path().join("my-story")).unwrap();
    let with_id = fs::read_to_string(new.file()).unwrap();
    fs::write(new.file(), "(name: \"my-story\", first_map: \"cottage\", data: \"data.ron\")").unwrap();
    let old = Project::at(&new.folder).unwrap().unwrap();
    let checksum = crc32fast::hash(old.folder.canonicalize().unwrap().as_os_str().as_encoded_bytes());
    at_level(7).write_as(&saves.join(format!("mystory-{checksum:08x}.ron")), "").unwrap();
    for project in [&old, &new] {
        assert!(levels(project, saves).0 == Some(7) && !find(project, saves).is_from_elsewhere);
    }

    let renamed = moved(&old, &folder.path().join("b"), |text| text.replace("my-story", "Saga"));
    assert!(levels(&renamed, saves).0 == Some(7) && find(&renamed, saves).is_from_elsewhere);
    let data = fs::read_to_string(renamed.data.as_ref().unwrap()).unwrap();
    fs::write(renamed.data.as_ref().unwrap(), data.replace("dark-morning", "another-tale")).unwrap();
    assert_eq!(levels(&renamed, saves), (None, vec![]), "it has other quests, so it is another game");
    let updated = moved(&renamed, &folder.path().join("c"), |_| with_id.clone());
    assert!(levels(&updated, saves).0 == Some(7) && find(&updated, saves).is_from_elsewhere);
}
