use std::path::{Path, PathBuf};
use std::process::Command;

use super::{command, finish, samara};

fn files_in(folder: &Path, ending: &str) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.to_string_lossy().ends_with(ending)).collect()
}

fn assert_soaks(maps: &[PathBuf], ticks: u32) {
    for preset in ["v40", "v83", "retail"] {
        let ran = finish(command(Path::new("."), &format!("check --soak {ticks} --preset {preset}")).args(maps)).ok();
        assert!(!maps.is_empty() && ran.out.lines().filter(|line| line.contains("soaked for")).count() == maps.len());
    }
}

fn real_maps() -> PathBuf {
    std::path::absolute(std::env::var_os("SAMARA_REAL_MAPS").unwrap()).unwrap()
}

#[test]
#[cfg_attr(not(real_maps), ignore = "SAMARA_REAL_MAPS is not set")]
fn the_named_maps_soak_without_a_fault() {
    assert_soaks(&files_in(&real_maps(), ".xml"), 100_000);
}

#[test]
#[cfg_attr(not(real_maps), ignore = "SAMARA_REAL_MAPS is not set")]
fn every_map_imports_unchanged_by_a_second_pass_and_soaks() {
    let scratch = tempfile::tempdir().unwrap();
    let (folder, named) = (scratch.path(), real_maps());
    std::fs::create_dir(folder.join("sample")).unwrap();
    for archive in files_in(&named, ".tar.xz") {
        assert!(
            Command::new("tar").arg("xf").arg(archive).current_dir(folder.join("sample")).status().unwrap().success()
        );
    }
    finish(command(folder, "import --out once").arg(&named)).ok();
    samara(folder, "import sample --out once --force").ok();
    samara(folder, "import once --out twice").ok();
    let maps = files_in(&folder.join("once"), ".ron");
    for map in &maps {
        assert!(
            std::fs::read(map).unwrap() == std::fs::read(folder.join("twice").join(map.file_name().unwrap())).unwrap(),
            "{map:?}"
        );
    }
    assert_soaks(&maps, 20_000);
}
