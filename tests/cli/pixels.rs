//! What the real window draws, read from the virtual display's memory.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use serde_json::json;
use tempfile::TempDir;

use super::art::picture;
use super::game_files::{self, floor, small_game, with};
use super::window::{Running, display_with};
use super::{command, samara};

const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const YELLOW: [u8; 3] = [255, 255, 0];
const PINK: [u8; 3] = [255, 0, 255];
const CYAN: [u8; 3] = [0, 255, 255];

/// With the HUD's 50 pixels, this view is just the window, so the map's points are the screen's.
const STAGE: &str =
    "view: (left: 0, top: 0, right: 800, bottom: 550), spawns: [(400, 400)], runs: [(points: [(0, 400), (800, 400)])]";

struct Game {
    _running: [Running; 2],
    folder: TempDir,
    display: String,
}

impl Game {
    fn start(fields: &str, art: &[(&str, (u32, u32), &[[u8; 3]])]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        samara(folder.path(), "new game").ok();
        fs::write(folder.path().join("game/maps/glade.ron"), format!("({STAGE}, {fields})")).unwrap();
        art.iter().for_each(|(name, size, colors)| picture(&folder.path().join("game/art").join(name), *size, colors));
        Self::open(folder, "game")
    }

    fn open(folder: TempDir, arguments: &str) -> Self {
        let (server, display) = display_with(&["-fbdir".as_ref(), folder.path().as_ref()]);
        let errors = fs::File::create(folder.path().join("errors.txt")).unwrap();
        let game = command(folder.path(), &format!("{arguments} --size 800x600"))
            .env("DISPLAY", &display)
            .stdout(Stdio::null())
            .stderr(errors)
            .spawn();
        Self { _running: [Running(game.unwrap()), server], folder, display }
    }

    fn art(&self, name: &str) -> PathBuf {
        self.folder.path().join("game/art").join(name)
    }

    fn errors(&self) -> String {
        fs::read_to_string(self.folder.path().join("errors.txt")).unwrap()
    }

    #[track_caller]
    fn wait_until(&self, is_done: impl Fn() -> bool, seen: impl Fn() -> String) {
        let pause = || {
            std::thread::sleep(Duration::from_millis(100));
            false
        };
        assert!((0..1200).any(|_| is_done() || pause()), "{}\n{}", seen(), self.errors());
    }

    #[track_caller]
    fn shows(&self, wanted: &[((usize, usize), [u8; 3])]) {
        let seen = || {
            let screen = read_screen(self.folder.path());
            wanted.iter().map(|&(at, _)| (at, screen(at))).collect::<Vec<_>>()
        };
        self.wait_until(|| seen() == wanted, || format!("{:?}", seen()));
    }
}

/// The file is in the XWD format: a header, a table of colours, and then rows of blue, green, red and a spare byte.
fn read_screen(folder: &Path) -> impl Fn((usize, usize)) -> [u8; 3] {
    let file = fs::read(folder.join("Xvfb_screen0")).unwrap();
    let field = |index: usize| u32::from_be_bytes(file.as_chunks().0[index]) as usize;
    let (start, row) = (field(0) + 12 * field(19), field(12));
    move |(x, y)| [2, 1, 0].map(|channel| file[start + y * row + 4 * x + channel])
}

#[test]
#[cfg_attr(not(window_tests), ignore = "SAMARA_WINDOW_TESTS is not set")]
#[cfg(feature = "sound")]
fn the_sound_driver_prints_nothing() {
    let game = Game::start("", &[("themes/meadow/fill.png", (8, 8), &[RED])]);
    game.shows(&[((100, 480), RED)]);
    assert!(!game.errors().contains("ALSA"), "{}", game.errors());
}

#[test]
#[cfg_attr(not(window_tests), ignore = "SAMARA_WINDOW_TESTS is not set")]
fn a_replaced_picture_appears_and_follows_its_file() {
    let game = Game::start("", &[("themes/meadow/fill.png", (8, 8), &[RED])]);
    let (ground, player) = ((100, 480), (400, 360));
    game.shows(&[(ground, RED)]);
    picture(&game.art("themes/meadow/fill.png"), (9, 9), &[GREEN]);
    picture(&game.art("characters/player.png"), (8, 8), &[BLUE]);
    game.shows(&[(ground, GREEN), (player, BLUE)]);

    fs::write(game.art("themes/meadow/fill.png"), "half saved").unwrap();
    game.wait_until(|| game.errors().contains("fill.png: is not a PNG"), String::new);
    // A later change shows that the frames are fresh.
    picture(&game.art("characters/player.png"), (9, 9), &[PINK]);
    game.shows(&[(ground, GREEN), (player, PINK)]);
}

#[test]
#[cfg_attr(not(window_tests), ignore = "SAMARA_WINDOW_TESTS is not set")]
fn layers_are_drawn_in_order_with_their_flips_repeats_and_parallax() {
    let fields = r#"hide: [Plants], background: (0, 255, 255), pictures: [
            (art: "yellow", at: (420, 370), size: (40, 20), layer: 1),
            (art: "green", at: (400, 500), size: (200, 160)),
            (art: "pink", at: (400, 500), size: (400, 200), layer: -1),
            (art: "two", at: (-400, -120), anchor: (0, 0), parallax: (0, 0), repeat: Across, flip: true)],
        tilemaps: [(tileset: "two", tile: (40, 20), origin: (200, 300), layer: -1, rows: ["0"]),
            (tileset: "two", tile: (40, 20), scale: 2, origin: (440, 300), layer: 2, rows: [". 0", "0h 0d"])]"#;
    let art: [(&str, _, &[[u8; 3]]); 6] = [
        ("themes/meadow/fill.png", (8, 8), &[RED]),
        ("characters/player.png", (8, 8), &[BLUE]),
        ("yellow.png", (1, 1), &[YELLOW]),
        ("green.png", (1, 1), &[GREEN]),
        ("pink.png", (1, 1), &[PINK]),
        ("two.png", (40, 20), &[RED, BLUE]),
    ];
    let game = Game::start(fields, &art);
    let in_order = [
        ((100, 300), CYAN),
        ((250, 350), PINK),
        ((250, 480), RED),
        ((320, 480), GREEN),
        ((385, 360), BLUE),
        ((415, 360), YELLOW),
        ((210, 310), PINK),
    ];
    let tiles = [
        ((530, 310), RED),
        ((590, 310), BLUE),
        ((450, 360), BLUE),
        ((490, 360), RED),
        ((560, 345), RED),
        ((560, 375), BLUE),
    ];
    let repeated = [((10, 190), BLUE), ((30, 190), RED), ((610, 190), BLUE), ((630, 190), RED), ((610, 205), CYAN)];
    game.shows(&[&in_order[..], &tiles, &repeated].concat());
}

#[test]
#[cfg_attr(not(window_tests), ignore = "SAMARA_WINDOW_TESTS is not set")]
fn the_games_art_is_drawn_with_the_player_in_the_layer_of_the_floor_and_a_key_switches_it_off() {
    let mut images = small_game();
    let (wall, post) =
        (game_files::picture([200, 100], [50, 100], &[RED, GREEN]), game_files::picture([20, 100], [0, 100], &[PINK]));
    images.insert("Map/Obj/things".into(), json!({"a": {"a": {"wall": wall, "post": post}}}));
    let object = |name: &str, x: i32| json!({"oS": "things", "l0": "a", "l1": "a", "l2": name, "x": x, "y": 400});
    images.insert("Map/Map/Map1/100000000".into(), json!({
        "info": {"VRLeft": 0, "VRTop": 0, "VRRight": 800, "VRBottom": 550},
        "foothold": {"3": {"0": floor(1, [0, 800], 400)}},
        "portal": {"0": {"pn": "sp", "pt": 0, "x": 400, "y": 400}, "1": {"pn": "door", "pt": 2, "x": 700, "y": 400}},
        "life": {"0": {"type": "n", "id": "2000", "x": 100, "cy": 400, "fh": 1}},
        "back": {"0": {"bS": "sky", "no": 0, "type": 3}},
        "3": {"obj": {"0": with(object("wall", 400), json!({"f": 1}))}},
        "4": {"obj": {"0": object("post", 405)}},
    }));
    let folder = game_files::saved(&images, game_files::ARCHIVE);
    samara(folder.path(), "import 100000000 --game game --out mine/maps").ok();
    fs::write(folder.path().join("mine/samara.ron"), "(version: 2, first_map: \"100000000\", game: \"../game\")")
        .unwrap();
    picture(&folder.path().join("mine/art/characters/player.png"), (8, 8), &[BLUE]);
    picture(&folder.path().join("mine/art/themes/interior/fill.png"), (8, 8), &[RED]);
    let game = Game::open(folder, "mine");
    let (ground, post) = ((200, 480), (415, 360));
    let scenery = [((260, 320), GREEN), ((440, 320), RED), ((100, 370), YELLOW), ((700, 370), BLUE)];
    game.shows(&[&scenery[..], &[(ground, CYAN), ((385, 360), BLUE), (post, PINK)]].concat());
    super::window::xdotool(&game.display, "search --sync --onlyvisible --name Samara windowfocus --sync key g");
    game.shows(&[(ground, RED), (post, BLUE)]);
}
