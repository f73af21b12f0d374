//! A project's own art, as the commands see it.

use std::fs;
use std::path::Path;

use image::{Rgba, RgbaImage};

use super::samara;

/// Each of `colors` fills an equal part of its width.
pub fn picture(path: &Path, (width, height): (u32, u32), colors: &[[u8; 3]]) {
    let pixel = |x: u32, _| {
        let [red, green, blue] = colors[x as usize * colors.len() / width as usize];
        Rgba([red, green, blue, 255])
    };
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    RgbaImage::from_fn(width, height, pixel).save(path).unwrap();
}

#[test]
fn the_example_and_the_released_sample_are_sound() {
    samara(Path::new(env!("CARGO_MANIFEST_DIR")), "check --strict examples/pixel-quest tests/released/v2/art-project")
        .ok();
}

#[test]
fn check_names_a_broken_picture_and_a_missing_look() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, game) = (folder.path(), folder.path().join("game"));
    samara(folder, "new game").ok();
    fs::write(game.join("data.ron"), r#"(mobs: [(name: "big-acorn", look: Slime)])"#).unwrap();
    samara(folder, "check game").fails(1, "glade.ron: in `art/characters/`: unknown picture `Slime`");
    picture(&game.join("art/characters/slime.png"), (8, 8), &[[0; 3]]);
    samara(folder, "check --strict game").ok();
    fs::write(game.join("art/characters/slime.png"), "not yet").unwrap();
    samara(folder, "check game").fails(1, "slime.png: is not a PNG or JPEG");
}

#[test]
fn an_imported_tiled_map_still_finds_its_tileset_and_a_project_gets_a_copy() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    picture(&folder.join("tiled/t.png"), (32, 32), &[[0; 3]]);
    let tmx = r#"<map width="4" height="1"><tileset firstgid="1" tilewidth="32" tileheight="32"><image source="t.png"/></tileset>
<layer width="4" height="1"><data encoding="csv">1,1,1,1</data></layer></map>"#;
    fs::write(folder.join("tiled/m.tmx"), tmx).unwrap();
    for line in ["new game", "import tiled/m.tmx --out a/b", "import tiled/m.tmx --out game/maps"] {
        samara(folder, line).ok();
    }
    assert!(fs::read_to_string(folder.join("a/b/m.ron")).unwrap().contains("\"../../tiled/t.png\""));
    fs::remove_file(folder.join("tiled/t.png")).unwrap();
    assert_eq!(samara(folder, "check game/maps/m.ron").ok().err, "");
    assert!(samara(folder, "check tiled/m.tmx").ok().err.contains("t.png: cannot be read"));
}
