//! Sheets as Aseprite writes them, and pictures as painting programs save them.

use bevy::math::{Rect, Vec2};

use super::ArtFindings;
use super::tests::{aseprite, in_words, lefts, look, mob, png, project, red};
use crate::data::catalog::Catalog;
use crate::testing::assert_has;

fn doubts(sheet: &str, width: u32, data: &Catalog) -> String {
    let (_project, folder) = project(&[("characters/a.png", &red(width, 10)), ("characters/a.json", sheet.as_bytes())]);
    let ArtFindings { faults, doubts, .. } = ArtFindings::of_folder(&folder, data);
    assert_eq!(in_words(&faults), "");
    in_words(&doubts)
}

#[test]
fn a_tag_plays_as_many_times_as_it_says() {
    let tags = r#"{"name": "jump", "from": 0, "to": 1, "repeat": "2"}, {"name": "walk", "from": 0, "to": 1},
        {"name": "hurt", "from": 0, "to": 2, "direction": "pingpong", "repeat": "2"}"#;
    let (_project, folder) =
        project(&[("characters/a.png", &red(30, 10)), ("characters/a.json", aseprite(3, tags).as_bytes())]);
    let look = look(&folder, mob("a"));
    let played =
        |name| [0.05, 0.15, 0.25, 0.35, 0.45, 0.55].map(|at| look.animation(name).looped(at).rect.min.x as u8 / 10);
    assert_eq!(["jump", "walk", "hurt"].map(played), [[0, 1, 0, 1, 1, 1], [0, 1, 0, 1, 0, 1], [0, 1, 2, 1, 0, 0]]);
}

#[test]
fn a_sheet_has_the_picture_that_it_names_unless_it_is_a_copy_of_another_look() {
    let (sheet, blue) = (aseprite(2, ""), png(20, 10, |_, _| [0, 0, 255, 255]));
    let of_c = sheet.replace("a-sheet.png", "c.png");
    let (_project, folder) = project(&[
        ("characters/a.json", sheet.as_bytes()),
        ("characters/a.png", &red(10, 10)),
        ("characters/a-sheet.png", &red(20, 10)),
        ("characters/b.json", of_c.as_bytes()),
        ("characters/b.png", &blue),
        ("characters/c.json", of_c.as_bytes()),
        ("characters/c.png", &red(20, 10)),
    ]);
    assert_eq!(lefts(&look(&folder, mob("a")), "stand"), [0.0, 10.0]);
    assert_eq!(look(&folder, mob("b")).pictures[0][(0, 0)].0, [0, 0, 255, 255]);
}

#[test]
fn inner_padding_does_not_move_a_frame() {
    let sheet = r#"{"frames": [{"frame": {"x": 0, "y": 0, "w": 20, "h": 22}, "spriteSourceSize": {"x": 3, "y": 2, "w": 12, "h": 14},
        "sourceSize": {"w": 16, "h": 16}}], "meta": {"slices": [{"keys": [{"bounds": {}, "pivot": {"x": 8, "y": 16}}]}]}}"#;
    let (_project, folder) = project(&[("characters/a.png", &red(20, 22)), ("characters/a.json", sheet.as_bytes())]);
    let frame = *look(&folder, mob("a")).first_frame();
    assert_eq!((frame.rect, frame.origin), (Rect::new(4.0, 4.0, 16.0, 18.0), Vec2::new(5.0, 14.0)));
}

#[test]
fn split_layers_are_warned_of() {
    let named = |first: &str, second: &str| {
        let sheet = aseprite(2, "").replace("a 0", first).replace("a 1", second);
        doubts(
            &sheet.replace(r#""meta": {"#, r#""meta": {"layers": [{"name": "arm"}, {"name": "leg"}], "#),
            20,
            &Catalog::default(),
        )
    };
    for said in [named("a (body) 0", "a (head) 0"), named("a (body)", "a (hat)"), named("arm-0", "leg-0")] {
        assert_has(said, &["a.json: has split layers"]);
    }
    assert_eq!(named("a (copy) 0", "a (copy) 1"), "");
}

#[test]
fn a_tag_that_nothing_plays_is_warned_of() {
    let tagged = |name: &str| aseprite(1, &format!(r#"{{"name": "{name}", "from": 0, "to": 0}}"#));
    let data =
        Catalog::built_in().with_text(r#"(mobs: [(name: "ram", attacks: [(animation: "Ground Slam")])])"#).unwrap();
    assert_has(doubts(&tagged("idel"), 10, &data), &["a.json: unknown animation `idel`; did you mean `idle`"]);
    assert_has(doubts(&tagged("ground_slma"), 10, &data), &["did you mean `Ground Slam`"]);
    assert_eq!(["Idle", "ground_slam"].map(|name| doubts(&tagged(name), 10, &data)), ["", ""]);
}

#[test]
fn smoothing_mixes_no_black_into_an_edge() {
    let square = |side: u32| {
        let inside = side / 4 + 1..side * 3 / 4;
        png(side, side, move |x, y| if inside.contains(&x) && inside.contains(&y) { [255; 4] } else { [0; 4] })
    };
    let (_project, folder) = project(&[("characters/small.png", &square(12)), ("characters/large.png", &square(1300))]);
    // The large one is shrunk as it loads.
    for name in ["small", "large"] {
        let picture = look(&folder, mob(name)).pictures.remove(0);
        let painted = picture.enumerate_pixels().filter(|(.., texel)| texel[3] > 0);
        let around = painted.flat_map(|(x, y, _)| (0..9).map(move |step| (x + step % 3 - 1, y + step / 3 - 1)));
        assert_eq!(around.map(|at| picture[at][0]).min(), Some(255), "{name}");
        assert_eq!(picture[(0, 0)][3], 0);
    }
}
