//! A playtester's run, on the command line.

use std::fs;
use std::path::PathBuf;

use super::{command, finish, samara};

/// The run was saved in a browser, from the pack of `adventure-project`.
fn released() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/released/v2")
}

#[test]
fn a_run_replays_to_its_end_with_the_project_or_its_pack() {
    for project in ["adventure-project", "errand.samara"] {
        let ran = samara(&released(), &format!("sim {project} --script run.txt")).ok();
        assert!(ran.err.is_empty() && ran.out.contains("hits"), "{}", ran.err);
    }
}

#[test]
fn a_run_says_what_is_not_as_it_was() {
    samara(&released(), "sim --script run.txt").fails(1, "run.txt: is a run of the project `Errand`: open that");
    samara(&released(), "sim art-project --script run.txt").fails(1, "`yard.ron`, which this one does not have");
    samara(&released(), "sim errand.samara --script run.txt --set movement.walk_speed=99")
        .fails(0, "this replay ends at");

    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("maps")).unwrap();
    let warnings = |file: &str, old: &str, new: &str| {
        for name in ["samara.ron", "data.ron", "maps/yard.ron"] {
            let text = fs::read_to_string(released().join("adventure-project").join(name)).unwrap();
            assert!(name != file || text.contains(old));
            fs::write(folder.path().join(name), if name == file { text.replace(old, new) } else { text }).unwrap();
        }
        finish(command(&released(), "sim --script run.txt").arg(folder.path())).ok().err
    };
    assert_eq!(warnings("maps/yard.ron", "runs:", "// A comment.\r\n runs:"), "");
    assert!(warnings("maps/yard.ron", "900", "950").contains("the project `Errand` has changed"));
    assert!(warnings("data.ron", "hp: 30", "hp: 31").contains("the project `Errand` has changed"));

    let other = "(version: 1, name: \"Chore\", first_map: \"yard\", data: \"data.ron\")";
    fs::write(folder.path().join("samara.ron"), other).unwrap();
    finish(command(&released(), "sim --script run.txt").arg(folder.path()))
        .fails(0, "in the project `Errand` and not in `Chore`");
}
