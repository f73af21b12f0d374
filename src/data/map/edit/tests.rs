use super::Brush;
use bevy::math::DVec2;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::data::map::{Map, MapLadder, Part, Sign};
use crate::plumbing::number::Point;

const TYPED: &str = r#"// My level.
(
    version: 3,
    name: "Mine", /* short */
    runs: [
        // The ground.
        (points: [
            (0, 0), (100.0, 0), // a step
            (100, -50), (4e2, -50)
        ]),
        (points: [(50, -100), (90, -100)]), // low
        (points: [(150, -200), (190, -200)], no_drop: true)
    ],
    decor: [(kind: Tree, at: (1, 0)), (kind: Rock, at: (2, 0))],
)
"#;

/// Three linked footholds, as an export has them.
const EXPORTED: &str = "(footholds: [(id: 7, from: (0, 0), to: (10, 0), next: 3, group: 2), (id: 3, from: (10, 0), to: (20, 0), prev: 7, next: 5, group: 2),
    (id: 5, from: (20, 0), to: (30, 0), prev: 3, group: 2), (id: 9, from: (50, 0), to: (60, 0), group: 4)])";

fn at(x: i32, y: i32) -> DVec2 {
    DVec2::new(x.into(), y.into())
}

fn edited(text: &str, change: impl FnOnce(&mut Map)) -> (Map, String) {
    let old = Map::from_ron(text).unwrap();
    let mut map = old.clone();
    change(&mut map);
    let text = map.written_over(text, &old).unwrap();
    (map, text)
}

/// Each foothold's id, its links, and where it starts.
fn links(map: &Map) -> Vec<(u32, u32, u32, i32)> {
    map.segments().iter().map(|it| (it.id, it.prev, it.next, it.from.0 as i32)).collect()
}

#[test]
fn a_move_changes_only_its_own_numbers() {
    assert_eq!(
        edited(TYPED, |map| map.translate(&[Part::Line(4)], at(0, 7))).1,
        TYPED.replace("(50, -100), (90, -100)", "(50, -93), (90, -93)")
    );
    assert_eq!(
        edited(TYPED, |map| map.move_grip(Part::Line(2), 3, at(400, -60))).1,
        TYPED.replace("4e2, -50", "4e2, -60")
    );
}

#[test]
fn additions_follow_the_layout_in_any_line_ending() {
    for newline in ["\n", "\r\n"] {
        let (_, text) = edited(&TYPED.replace('\n', newline), |map| {
            map.draw_line(&[at(9, 9), at(0, 9)], false);
            map.theme = "Snow".into();
            map.ladders.push(MapLadder::new(1.0, 2.0, 3.0, false));
        });
        let expected = TYPED.replace("\"Mine\",", "\"Mine\", theme: Snow,").replace(
            "no_drop: true)\n    ],\n",
            "no_drop: true),\n        (points: [(0, 9), (9, 9)]),\n    ],\n    ladders: [\n        (x: 1, top: 2, bottom: 3),\n    ],\n",
        );
        assert_eq!(text, expected.replace('\n', newline));
    }
}

#[test]
fn a_deletion_keeps_comments_and_the_ids_of_the_rest() {
    let (map, text) = edited(TYPED, |map| map.delete(&[Part::Line(4), Part::Decor(1)]));
    let expected = TYPED
        .replace("(points: [(50, -100), (90, -100)]), ", "")
        .replace("(points: [(150", "(id: 5, points: [(150")
        .replace(", (kind: Rock, at: (2, 0))", "");
    assert_eq!((text, links(&map)[3].0), (expected, 5));
}

#[test]
fn a_new_point_in_a_run_keeps_every_id_and_an_edited_file_gets_the_current_version() {
    let (map, text) = edited(&TYPED.replace("version: 3", "version: 1"), |map| {
        map.edit_lines(&[1], |lines, _| lines.insert_point(0, at(40, 0)))
    });
    assert_eq!(links(&map).iter().map(|it| it.0).collect::<Vec<_>>(), [1, 6, 2, 3, 4, 5]);
    crate::testing::assert_has(text, &["version: 3", "ids: [1, 6, 2, 3]", "(0, 0), (40, 0), (100.0, 0), // a step"]);
}

#[test]
fn points_of_an_export_come_and_go_with_their_links() {
    let (inserted, _) = edited(EXPORTED, |map| map.edit_lines(&[3], |lines, _| lines.insert_point(1, at(15, 0))));
    assert_eq!(links(&inserted), [(7, 0, 3, 0), (3, 7, 10, 10), (5, 10, 0, 20), (9, 0, 0, 50), (10, 3, 5, 15)]);
    let (deleted, _) =
        edited(EXPORTED, |map| map.edit_lines(&[3], |lines, chosen| lines.delete_point(chosen, at(10, 0))));
    assert_eq!(links(&deleted), [(7, 0, 5, 0), (5, 7, 0, 20), (9, 0, 0, 50)]);
}

#[test]
fn lines_split_and_join() {
    let (mut map, _) = edited(EXPORTED, |map| map.edit_lines(&[3], |lines, chosen| lines.split(chosen, at(10, 0))));
    assert_eq!((map.grips(Part::Line(7)).len(), map.grips(Part::Line(3)).len()), (2, 3));
    assert!(map.join_lines(9, 5));
    assert_eq!(links(&map)[2..], [(5, 3, 10, 20), (9, 10, 0, 50), (10, 5, 9, 30)]);

    let (map, _) = edited(TYPED, |map| assert!(map.join_lines(5, 4)));
    assert_eq!((map.runs.len(), &links(&map)[3..]), (2, &[(4, 0, 6, 50), (6, 4, 5, 90), (5, 6, 0, 150)][..]));
    let (map, _) = edited(TYPED, |map| map.edit_lines(&[1], |lines, chosen| lines.split(chosen, at(100, 0))));
    assert_eq!((map.runs.len(), links(&map)), (4, links(&Map::from_ron(TYPED).unwrap())));
}

#[test]
fn a_drawn_line_has_its_solid_side_down_or_inward() {
    let drawn = |points: &[DVec2], closed: bool| edited("()", |map| _ = map.draw_line(points, closed)).0.segments();
    let square = [at(0, 0), at(0, 9), at(9, 9), at(9, 0)];
    for points in [square.to_vec(), square.into_iter().rev().collect()] {
        assert!(drawn(&points, true).iter().any(|it| (it.from, it.to) == (Point(0.0, 0.0), Point(9.0, 0.0))));
        assert!(drawn(&points, false).iter().any(|it| (it.from, it.to) == (Point(0.0, 9.0), Point(9.0, 9.0))));
    }
    // A lone wall stops whoever comes from the spawn.
    assert_eq!(drawn(&[at(50, -90), at(50, 0)], false)[0].from, Point(50.0, 0.0));
    assert_eq!(links(&edited(EXPORTED, |map| _ = map.draw_line(&[at(40, 0), at(30, 0)], false)).0)[2], (5, 3, 10, 20));
}

#[test]
fn a_paste_gets_new_ids_and_leaves_the_old_ones() {
    let copied = Map::from_ron(EXPORTED).unwrap().copy(&[Part::Line(3)]);
    let (map, _) = edited(TYPED, |map| assert_eq!(map.paste(&copied), [Part::Line(6)]));
    assert_eq!(links(&map)[..4], [(6, 0, 7, 0), (7, 6, 8, 10), (8, 7, 0, 20), (1, 0, 2, 0)]);
}

#[test]
fn a_tile_layer_grows_under_the_brush() {
    let (map, _) = edited("()", |map| {
        [at(10, 10), at(-10, -10), at(100, 10)]
            .into_iter()
            .for_each(|point| map.paint(point, &Brush::Theme(Some('#'))));
        map.paint(at(10, 10), &Brush::Theme(None));
    });
    assert_eq!(
        (map.tiles[0].origin, String::from_iter(map.tiles[0].rows.join(&'/'))),
        (Point(-90.0, -60.0), "#/..#".to_owned())
    );
}

/// One edit of any kind, at a place that is chosen once the map is known.
#[derive(Clone, Debug)]
pub struct RandomEdit {
    kind: u8,
    parts: [Index; 2],
    grip: Index,
    offset: DVec2,
}

pub fn random_edits() -> impl Strategy<Value = Vec<RandomEdit>> {
    let edit = (0..15_u8, any::<[Index; 2]>(), any::<Index>(), -300..300, -300..300)
        .prop_map(|(kind, parts, grip, x, y)| RandomEdit { kind, parts, grip, offset: at(x, y) });
    prop::collection::vec(edit, 1..12)
}

impl RandomEdit {
    /// Gives the ids of the footholds that it was free to change.
    pub fn apply(&self, map: &mut Map) -> Vec<u32> {
        let lines = map.lines();
        let mut parts: Vec<Part> = lines.segments.iter().map(|it| Part::Line(it.id)).collect();
        if self.kind < 5 && self.grip.index(2) == 0 {
            parts = map.objects().map(|(part, ..)| part).collect();
        }
        if parts.is_empty() {
            return Vec::new();
        }
        let [part, other] = self.parts.map(|index| *index.get(&parts));
        let ids = Part::line_ids(&[part, other]);
        let grips = map.grips(part);
        let grip = self.grip.index(grips.len().max(1));
        let point = grips.get(grip).copied().unwrap_or_default();
        match self.kind {
            0 => map.translate(&[part], self.offset),
            1 => map.move_grip(part, grip, point + self.offset),
            2 => map.delete(&[part, other]),
            3 | 4 => _ = map.paste(&map.copy(&[part])),
            5 => map
                .edit_lines(&ids[..1], |lines, chosen| lines.insert_point(*self.grip.get(chosen), point + self.offset)),
            6 => map.edit_lines(&ids[..1], |lines, chosen| lines.delete_point(chosen, point)),
            7 => map.edit_lines(&ids[..1], |lines, chosen| lines.split(chosen, point)),
            8 => map.edit_lines(&ids[..1], super::Lines::reverse),
            9 => _ = map.join_lines(ids[0], ids[1]),
            10 | 11 => _ = map.draw_line(&[point, point + self.offset, self.offset], self.kind == 10),
            12 => map.paint(point, &Brush::Theme(Some('+'))),
            13 => map.signs.push(Sign::new(point.into(), "a \"b\"\n// 안녕".to_owned())),
            _ => map.no_jump = !map.no_jump,
        }
        // A run that goes on from a moved point follows it.
        lines
            .of(&ids)
            .into_iter()
            .flat_map(|index| [lines.segments[index].id, lines.segments[index].prev, lines.segments[index].next])
            .collect()
    }
}

#[test]
fn a_wire_makes_and_names_its_flag_and_a_second_drag_cuts_it() {
    let typed = "(\n    version: 3,\n    // The hall\n    runs: [\n        (id: 10, points: [(0, 0), (900, 0)]),\n        (id: 20, points: [(300, -99), (320, -99), (320, 0), (300, 0)], closed: true),\n        (id: 30, points: [(400, -60), (500, -60)]),\n    ],\n    switches: [(at: (50, 0)), (at: (150, 0))],\n)\n";
    let (_, text) = edited(typed, |map| {
        assert!(map.wire(Part::Switch(0), Part::Line(20), false) && map.wire(Part::Switch(1), Part::Line(30), false));
        assert!(!map.wire(Part::Line(20), Part::Switch(0), false));
    });
    let parts = [
        "// The hall",
        "closed: true, unless: \"gate\"",
        "when: \"bridge\"",
        "(50, 0), flag: \"gate\"",
        "flag: \"bridge\"",
    ];
    crate::testing::assert_has(&text, &parts);
    let (_, cut) = edited(&text, |map| assert!(map.wire(Part::Switch(0), Part::Line(20), false)));
    assert!(!cut.contains("unless") && cut.contains("when"), "{cut}");
}

#[test]
fn mobs_that_are_wired_to_one_gate_share_its_flag() {
    let typed = r#"(runs: [(points: [(0, 0), (900, 0)]), (id: 20, points: [(300, 0), (300, -99)])],
        mobs: [(kind: "dummy", at: (50, 0)), (kind: "dummy", at: (150, 0))])"#;
    let (_, both) =
        edited(typed, |map| (0..2).for_each(|mob| assert!(map.wire(Part::Mob(mob), Part::Line(20), false))));
    let (_, one) = edited(&both, |map| assert!(map.wire(Part::Mob(0), Part::Line(20), false)));
    let counts = |text: &str| ["flag: \"gate\"", "unless: \"gate\""].map(|part| text.matches(part).count());
    assert_eq!([counts(&both), counts(&one)], [[2, 1], [1, 1]]);
}
