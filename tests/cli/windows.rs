//! What only Windows does with paths and open files.

use std::fs::{self, File};
use std::io::Write;
use std::os::windows::fs::OpenOptionsExt;

use super::{command, finish, samara};

const SHARE_READ: u32 = 1;
const SHARE_WRITE: u32 = 2;

#[test]
fn a_project_works_by_a_drive_with_either_slash_and_in_any_alphabet() {
    let folder = tempfile::tempdir().unwrap();
    let project = folder.path().join("Мои игры").join("등불 1").display().to_string();
    let run = |line: &str, path: &str| finish(command(folder.path(), line).arg(path)).ok();
    assert_eq!(&project[1..3], ":\\");
    run("new", &project);
    let traces =
        [&project, &project.replace('\\', "/"), &project.to_uppercase()].map(|path| run("sim --keys 9_R", path).out);
    assert!(traces[0].lines().count() >= 9 && traces.iter().all(|trace| *trace == traces[0]));
    assert!(!run("pack --out 灯.samara", &project).out.contains(r"\\?\"));
    assert_eq!(run("sim --keys 9_R", ".\\灯.samara").out, traces[0]);
}

#[test]
fn a_name_of_a_device_is_not_written_to_and_plays_from_a_pack() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    for line in ["new con", "sim village --keys 1 --log NUL.jsonl", "pack adventure --out aux.samara"] {
        samara(here, line).fails(1, "Windows keeps that name for a device");
    }
    let mut zip = zip::ZipWriter::new(File::create(here.join("sent.samara")).unwrap());
    for (name, text) in
        [("samara.ron", r#"(first_map: "aux")"#), ("maps/aux.ron", include_str!("../../maps/jump-quest.ron"))]
    {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    assert_eq!(
        samara(here, "sim sent.samara --keys 9_R").ok().json()[8]["x"],
        samara(here, "sim jump-quest --keys 9_R").json()[8]["x"]
    );
}

#[test]
fn a_file_that_is_open_elsewhere_is_saved_over_unless_that_is_forbidden() {
    let folder = tempfile::tempdir().unwrap();
    let (here, file) = (folder.path(), folder.path().join("out.samara"));
    samara(here, "pack adventure --out out.samara").ok();
    samara(here, "new small").ok();
    let (old, hold) =
        (fs::read(&file).unwrap(), |share: u32| File::options().read(true).share_mode(share).open(&file).unwrap());
    let locked = hold(SHARE_READ);
    samara(here, "pack small --out out.samara").fails(1, "another program is using it");
    assert_eq!(fs::read(&file).unwrap(), old);
    drop(locked);
    let _open = hold(SHARE_READ | SHARE_WRITE);
    samara(here, "pack small --out out.samara").ok();
    samara(here, "pack small --out fresh.samara").ok();
    assert_eq!(fs::read(&file).unwrap(), fs::read(here.join("fresh.samara")).unwrap());
    assert_eq!(fs::read_dir(here).unwrap().count(), 3);
}
