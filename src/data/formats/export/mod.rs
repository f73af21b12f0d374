//! Writes a map as HaRepacker XML, which a server reads.
//!
//! The original is imported, and only what differs between that and the map is changed in its text. So
//! whatever Samara does not model stays as it was. With no original, the same is done to an empty map.

mod element;
mod footholds;
mod lists;
#[cfg(test)]
mod tests;

use std::path::Path;

use quick_xml::Reader;
use quick_xml::events::Event;

use super::wz::{self, NO_DROP_BIT, NO_JUMP_BIT};
use super::{XML_BYTES, read_one};
use crate::data::map::{Map, Spawn};
use crate::plumbing::error::{Error, Result};
use crate::plumbing::files::read_text;
use crate::plumbing::number::{Point, Px};
use element::{Element, Fields, Leaf};

/// With the fields that servers read without asking whether they are there.
const BLANK: &str = r#"<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<imgdir name="NAME.img">
  <imgdir name="info">
    <int name="version" value="10"/>
    <int name="town" value="0"/>
    <float name="mobRate" value="1.0"/>
    <int name="returnMap" value="999999999"/>
    <int name="forcedReturn" value="999999999"/>
    <int name="swim" value="0"/>
    <int name="fieldLimit" value="0"/>
  </imgdir>
  <imgdir name="life"/>
  <imgdir name="foothold"/>
  <imgdir name="ladderRope"/>
  <imgdir name="portal"/>
</imgdir>
"#;

/// Attributes of the outermost element. A comment would not do: servers and HaRepacker take the first node for the map.
const MARK: (&str, &str) = ("exportedBy", "Samara");
const MARK_OF_ORIGINAL: (&str, &str) = ("exportedOver", "original");

/// Whether a file that starts with this text was written by [`export`]. Its first kilobyte is enough.
pub(crate) fn is_export(start_of_text: &str) -> bool {
    has_mark(start_of_text, MARK)
}

/// Whether it was written over an original, and so may hold more than the map does.
pub(crate) fn holds_original(start_of_text: &str) -> bool {
    has_mark(start_of_text, MARK_OF_ORIGINAL)
}

fn has_mark(text: &str, (key, _): (&str, &str)) -> bool {
    let mut reader = Reader::from_str(text);
    loop {
        match reader.read_event() {
            Ok(Event::Start(root)) => return matches!(root.try_get_attribute(key), Ok(Some(_))),
            Ok(Event::Eof) | Err(_) => return false,
            Ok(_) => {}
        }
    }
}

pub(crate) struct Exported {
    pub xml: String,
    /// What the format cannot hold.
    pub warnings: Vec<String>,
}

/// `name` is the map's in the new file, unless there is an original.
pub(crate) fn export(map: &Map, original: Option<&Path>, name: &str) -> Result<Exported> {
    let Some(path) = original else {
        return write_over(map, &BLANK.replace("NAME", &quick_xml::escape::escape(name)), &Map::default(), &[MARK]);
    };
    let old = read_one(path)?.map;
    write_over(map, &read_text(path, XML_BYTES)?, &old, &[MARK, MARK_OF_ORIGINAL]).map_err(|error| error.in_file(path))
}

fn write_over(map: &Map, text: &str, old: &Map, marks: &[(&str, &str)]) -> Result<Exported> {
    let wrong_dialect =
        || Error::new("is not one map in HaRepacker XML, which is the only kind that can be exported over");
    let mut document = Some(text)
        .filter(|text| text.trim_start().starts_with('<'))
        .map(Element::parse)
        .ok_or_else(wrong_dialect)??;
    let root = document
        .children
        .first_mut()
        .filter(|root| root.is_folder() && wz::is_map(&root.node()))
        .ok_or_else(wrong_dialect)?;
    let mut warnings = losses(map, old);
    let shape = |map: &Map| {
        (
            map.segments(),
            map.ladders.clone(),
            map.spawns.clone(),
            map.portals.clone(),
            map.mobs.clone(),
            map.water.clone(),
        )
    };
    if shape(map) != shape(old) {
        if let Some(link) = wz::link(&root.node()) {
            return Err(Error::new(format!(
                "is a stub, with no geometry of its own to change: export over map {link}, which it links to"
            )));
        }
        footholds::write(root, map, &mut warnings)?;
        lists::write(root, &with_spawn(map), old, &mut warnings)?;
    }
    let [before, after] = [old, map].map(|map| info(map, root));
    if before != after {
        root.folder("info").update(&before, &after);
    }
    for (key, value) in marks.iter().filter(|mark| !has_mark(text, **mark)) {
        root.add_attribute(key, value);
    }
    // The text is written as UTF-8, whatever it was read from.
    let mut xml = document.to_string();
    let declaration = xml.find("?>").unwrap_or(0);
    if let Some(place) = xml[..declaration].to_ascii_lowercase().find("utf-16") {
        xml.replace_range(place..place + 6, "UTF-8");
    }
    Ok(Exported { xml, warnings })
}

/// A server has nowhere to put a player in a map with no spawn, so it gets one where Samara starts.
fn with_spawn(map: &Map) -> Map {
    let mut map = map.clone();
    if map.spawns.is_empty() {
        let Point(x, y) = map.start();
        // Rounding must not put it under a slope.
        let height = map.segments().iter().find(|it| it.from.0 < it.to.0).and_then(|floor| floor.height_at(x.round()));
        map.spawns.push(Spawn(Point(x.round(), height.unwrap_or(y).floor())));
    }
    map
}

fn info(map: &Map, root: &Element) -> Fields {
    let original = root.child("info").map(Element::node).unwrap_or_default();
    let other_limits =
        original.number("fieldLimit").ok().flatten().unwrap_or(0.0) as i64 as u32 & !(NO_JUMP_BIT | NO_DROP_BIT);
    let limits = other_limits | if map.no_jump { NO_JUMP_BIT } else { 0 } | if map.no_drop { NO_DROP_BIT } else { 0 };
    let mut fields = vec![
        ("swim", Leaf::int(map.underwater)),
        ("fieldLimit", Leaf::int(limits as i32)),
        ("fs", Leaf::float(map.friction)),
    ];
    if original.flag("fly") == Ok(Some(true)) && original.flag("needSkillForFly") != Ok(Some(true)) {
        fields.push(("fly", Leaf::int(map.underwater)));
    }
    if original.child("mapName").is_some() {
        fields.push(("mapName", Leaf::text(&map.name)));
    }
    let view = [
        ("VRLeft", map.view.left),
        ("VRTop", map.view.top),
        ("VRRight", map.view.right),
        ("VRBottom", map.view.bottom),
    ];
    fields.extend(view.into_iter().filter_map(|(name, side)| side.map(|Px(side)| (name, Leaf::int(side)))));
    fields
}

fn losses(map: &Map, old: &Map) -> Vec<String> {
    let is_named = !map.name.is_empty() && map.name != old.name && map.name.parse::<u32>().is_err();
    let kinds = [
        (is_named, "name"),
        (map.theme != old.theme, "theme"),
        (map.tiles != old.tiles || !map.tilemaps.is_empty(), "painted tiles"),
        (map.music.is_some(), "music"),
        (map.motions().next().is_some(), "motion"),
        (!crate::data::map::flags::Wiring::new(map).names.is_empty(), "flags"),
    ];
    let objects = map.object_counts().into_iter().map(|(kind, count)| (count > 0 && !kind.is_exported, kind.plural));
    let mut losses: Vec<String> = kinds
        .into_iter()
        .chain(objects)
        .filter(|(is_lost, _)| *is_lost)
        .map(|(_, kind)| format!("the format has no place for the map's {kind}"))
        .collect();
    let ends = map
        .segments()
        .into_iter()
        .flat_map(|segment| [segment.from, segment.to])
        .chain(map.ladders.iter().flat_map(|it| [Point(it.x, it.top), Point(it.x, it.bottom)]));
    let feet = map
        .spawns
        .iter()
        .map(|it| it.0)
        .chain(map.portals.iter().map(|it| it.at))
        .chain(map.mobs.iter().map(|it| it.at));
    if let Some(Point(x, y)) = ends.chain(feet).find(|Point(x, y)| x.fract() != 0.0 || y.fract() != 0.0) {
        losses.push(format!("the format has only whole pixels, so places such as ({x}, {y}) are rounded"));
    }
    losses
}
