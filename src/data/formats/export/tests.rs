use std::fs;

use bevy::math::DVec2;
use proptest::prelude::*;

use super::*;
use crate::data::map::Part;
use crate::data::map::edit::tests::random_edits;
use crate::testing::{assert_has, check, real_maps};

const ORIGINAL: &str = r#"<?xml version="1.0"?>
<imgdir name="000000005.img" exportedBy="Samara" exportedOver="original">
  <imgdir name="info"><string name="bgm" value="a &amp; b"/><int name="fieldLimit" value="4"/></imgdir>
  <!-- Mine. -->
  <imgdir name="life">
    <imgdir name="0"><string name="type" value="n"/><string name="id" value="9"/><int name="x" value="5"/><int name="cy" value="0"/><int name="fh" value="1"/></imgdir>
    <imgdir name="1"><string name="type" value="m"/><string name="id" value="0100100"/><int name="x" value="50"/><int name="cy" value="0"/><int name="mobTime" value="7"/></imgdir>
  </imgdir>
  <imgdir name="foothold">
    <imgdir name="2">
      <imgdir name="3">
        <imgdir name="1"><short name="x1" value="0"/><int name="y1" value="0"/><int name="x2" value="100"/><int name="y2" value="0"/><int name="next" value="2"/><int name="piece" value="8"/></imgdir>
        <imgdir name="2"><int name="x1" value="100"/><int name="y1" value="0"/><int name="x2" value="200"/><int name="y2" value="0"/><int name="prev" value="1"/></imgdir>
      </imgdir>
    </imgdir>
  </imgdir>
  <imgdir name="portal">
    <imgdir name="0"><string name="pn" value="a"/><int name="pt" value="2"/><int name="x" value="10"/><int name="y" value="0"/><int name="tm" value="7"/></imgdir>
    <imgdir name="1"><string name="pn" value="b"/><int name="pt" value="7"/><int name="x" value="20"/><int name="y" value="0"/><string name="script" value="go"/></imgdir>
    <imgdir name="2"><string name="pn" value="sp"/><int name="pt" value="0"/><int name="x" value="30"/><int name="y" value="0"/></imgdir>
  </imgdir>
</imgdir>
"#;

/// The export, and what importing that gives.
fn exported(original: &str, change: impl FnOnce(&mut Map)) -> (Map, Exported, Map) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("000000005.img.xml");
    fs::write(&path, original).unwrap();
    let mut map = read_one(&path).unwrap().map;
    change(&mut map);
    let exported = export(&map, Some(&path), "").unwrap();
    fs::write(&path, &exported.xml).unwrap();
    (map, exported, read_one(&path).unwrap().map)
}

const MARKED: &str = r#" exportedBy="Samara" exportedOver="original""#;

#[test]
fn an_export_is_marked_once_and_an_original_is_not() {
    let plain = ORIGINAL.replace(MARKED, "");
    assert_eq!([&*plain, ORIGINAL].map(|text| exported(text, |_| {}).1.xml), [ORIGINAL; 2]);
    let fresh = export(&Map::default(), None, "1").unwrap().xml;
    assert_eq!([&fresh[..120], ORIGINAL, &plain, "(runs: [])"].map(is_export), [true, true, false, false]);
    assert_eq!([&*fresh, ORIGINAL, &plain].map(holds_original), [false, true, false]);
}

#[test]
fn a_map_with_no_spawn_gets_one_where_play_starts() {
    for (points, start) in
        [("(-400, 0), (100, 0), (100, -50)", Point(-150.0, 0.0)), ("(0, 0), (5, -9)", Point(3.0, -6.0))]
    {
        let map = Map::from_ron(&format!("(runs: [(points: [{points}])])")).unwrap();
        let xml = export(&map, None, "900000001").unwrap().xml;
        assert_has(&xml, &[r#"name="pn" value="sp""#, r#"name="pt" value="0""#]);
        assert_eq!(exported(&xml, |_| {}).0.spawns, [Spawn(start)]);
    }
    assert_eq!(exported(ORIGINAL, |map| map.spawns.clear()).2.spawns, [Spawn(Point(50.0, 0.0))]);
}

#[test]
fn one_moved_point_changes_only_its_own_numbers() {
    let (_, exported, _) = exported(ORIGINAL, |map| map.move_grip(Part::Line(1), 1, DVec2::new(101.0, 0.0)));
    assert_eq!((exported.xml, exported.warnings), (ORIGINAL.replace("\"100\"", "\"101\""), Vec::new()));
}

#[test]
fn what_is_not_modelled_stays_with_its_own_node() {
    let (_, exported, _) = exported(ORIGINAL, |map| {
        map.translate(&[Part::Portal(1)], DVec2::X);
        map.delete(&[Part::Portal(0)]);
        map.no_jump = true;
    });
    let without_first: Vec<&str> =
        ORIGINAL.split_inclusive('\n').filter(|line| !line.contains("value=\"a\"")).collect();
    assert_eq!(exported.xml, without_first.concat().replace("\"20\"", "\"21\"").replace("\"4\"", "\"5\""));
}

#[test]
fn an_npc_never_names_a_deleted_foothold() {
    let (_, exported, _) = exported(ORIGINAL, |map| {
        map.draw_line(&[DVec2::new(-9.0, 30.0), DVec2::new(300.0, 30.0)], false);
        map.delete(&[Part::Line(1)]);
    });
    assert_has(exported.xml, &["<int name=\"fh\" value=\"3\"/>"]);
    assert_has(&exported.warnings[0], &["stood on foothold 1"]);
}

#[test]
fn a_map_of_ones_own_says_what_is_lost_and_plays_the_same() {
    let village = Map::from_ron(include_str!("../../../../maps/village.ron")).unwrap();
    let Exported { xml, warnings } = export(&village, None, "000000001").unwrap();
    assert_has(warnings.join("\n"), &["signs", "decoration", "name", "`acornling`", "portal `east`"]);
    assert_same_shape(&exported(&xml, |_| {}).0, &village).unwrap();
}

fn assert_same_shape(a: &Map, b: &Map) -> Result<(), TestCaseError> {
    let shape = |map: &Map| {
        let footholds = map
            .segments()
            .into_iter()
            .map(|it| format!("{:?}", (it.id, it.from, it.to, it.prev, it.next, it.force, it.no_drop)));
        let others = map
            .ladders
            .iter()
            .map(|it| format!("{it:?}"))
            .chain(map.spawns.iter().map(|it| format!("{it:?}")))
            .chain(map.water.iter().map(|it| format!("{it:?}")));
        let portals = map.portals.iter().map(|it| format!("{:?}", (&it.name, it.at, it.impulse)));
        std::collections::BTreeSet::from_iter(
            footholds.chain(others).chain(portals).chain([format!("{:?}", (map.view, map.no_jump))]),
        )
    };
    let (a, b) = (shape(a), shape(b));
    prop_assert_eq!(a.symmetric_difference(&b).collect::<Vec<_>>(), Vec::<&String>::new());
    Ok(())
}

fn random_edits_come_back(original: &str, cases: u32) {
    check(cases, random_edits(), |edits| {
        let (map, _, back) = exported(original, |map| edits.iter().for_each(|edit| drop(edit.apply(map))));
        prop_assert_eq!(map.mobs.len(), back.mobs.len());
        assert_same_shape(&if back.spawns.is_empty() { map } else { with_spawn(&map) }, &back)
    });
}

#[test]
fn random_edits_come_back_from_an_export() {
    random_edits_come_back(ORIGINAL, 300);
}

#[test]
#[cfg_attr(not(real_maps), ignore = "SAMARA_REAL_MAPS is not set")]
fn real_maps_export_unchanged_to_the_same_text_and_edited_to_the_same_map() {
    for path in real_maps() {
        let text = read_text(&path, XML_BYTES).unwrap();
        let imported = Map::from_ron(&read_one(&path).unwrap().map.to_ron()).unwrap();
        assert!(export(&imported, Some(&path), "").unwrap().xml.replace(MARKED, "") == text, "{path:?}");
        if !text.contains("name=\"link\"") {
            random_edits_come_back(&text, 3);
        }
    }
}
