//! Other people's map files: the game's exports in several dialects, and Tiled's.
//!
//! Dialects are told apart by content, never by extension. `xml` and `json` read a file into a tree of
//! `Node`s, and `wz` and `maplestory_io` turn that tree into a `Map`. `tiled` reads TMX.
//! Start at [`Export::read`].
//!
//! `containers` finds the images of a whole game, among dumps, loose `binary` files and each `archive`.

mod archive;
mod binary;
pub(crate) mod canvas;
pub(crate) mod containers;
pub(crate) mod export;
mod json;
mod looks;
mod maplestory_io;
mod neighbours;
mod node;
mod property_text;
pub(crate) mod sound;
mod stubs;
#[cfg(test)]
mod tests;
mod tiled;
mod warning;
mod wz;
mod xml;

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub(crate) use neighbours::{
    choose_map, find_beside, is_map_name, is_name_of, is_plain_name, maps_beside, usual_files,
};
pub(crate) use node::Node;
pub(crate) use stubs::{MAX_LINKS, convert_chain, follow_stubs, missing_link};
use stubs::{broken_link, fill_stub};
pub(crate) use warning::{Warning, WarningKind};
pub(crate) use wz::link as stub_link;
use xml::Naming;

use crate::data::map::Map;
use crate::plumbing::error::{Error, Result};
use crate::plumbing::files::bare_name;
use crate::plumbing::files::{MEGABYTE, check_size, decoded, folder_of, has_ending, read_range, read_text, stem};

/// Room for a combined dump of a whole game version.
const XML_BYTES: u64 = 400 * MEGABYTE;
const JSON_BYTES: u64 = 100 * MEGABYTE;

/// A map, and what had to be mended on the way.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Conversion {
    pub map: Map,
    pub warnings: Vec<Warning>,
    /// The other files that it was read from, such as a Tiled map's tilesets and templates.
    pub files: Vec<PathBuf>,
}

impl From<Map> for Conversion {
    fn from(map: Map) -> Self {
        Self { map, ..Self::default() }
    }
}

impl Conversion {
    fn warn(&mut self, kind: WarningKind, subject: impl ToString) {
        self.warnings.push(Warning { kind, subject: subject.to_string().chars().take(80).collect() });
    }
}

/// One map of a file, under the name that its own file should have.
type Named = (String, Result<Parsed>);

enum Parsed {
    Map(Box<Conversion>),
    Stub { link: String, info: wz::Info },
}

impl From<Conversion> for Parsed {
    fn from(conversion: Conversion) -> Self {
        Self::Map(Box::new(conversion))
    }
}

/// The maps in a file: none if it is something else, and many if it is a combined dump.
///
/// A stub is only filled in when it is asked for, since thousands may link to one large map.
pub(crate) struct Export {
    path: PathBuf,
    maps: Vec<Named>,
    by_name: HashMap<String, usize>,
}

impl Export {
    pub fn read(path: &Path) -> Result<Self> {
        let mut maps = Vec::new();
        if path.is_file() && read_range(path, 0..2).is_ok_and(|start| containers::is_binary(&start)) {
            collect(&containers::ImageFile::loose(path).read()?, &stem(path), &mut maps);
        } else {
            maps = parse(&read_text(path, XML_BYTES)?, path).map_err(|error| error.in_file(path))?;
        }
        let by_name = maps.iter().enumerate().rev().map(|(index, (name, _))| (name.clone(), index)).collect();
        Ok(Self { path: path.to_owned(), maps, by_name })
    }

    /// A map that has been read from elsewhere, as if `path` held it.
    pub fn of_one(path: &Path, map: Conversion) -> Self {
        Self { path: path.to_owned(), maps: vec![(stem(path), Ok(map.into()))], by_name: HashMap::new() }
    }

    /// The name that each map's own file should have.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.maps.iter().map(|(name, _)| name.as_str())
    }

    pub fn folder(&self) -> &Path {
        folder_of(&self.path)
    }

    pub fn map(&self, index: usize) -> Result<Conversion> {
        let in_dump = |error: Error| {
            if self.maps.len() > 1 { Error::new(format!("map {}: {error}", self.maps[index].0)) } else { error }
        };
        self.follow(index).map_err(|error| in_dump(error).in_file(&self.path))
    }

    /// Follows a stub's link, among the maps of the same file first.
    fn follow(&self, index: usize) -> Result<Conversion> {
        // A map by its place in another file, or else in this one.
        type Linked = (Option<Rc<Export>>, usize);
        let link_of = |(file, index): &Linked| match &file.as_deref().unwrap_or(self).maps[*index] {
            (name, Ok(Parsed::Stub { link, .. })) => Some((name.clone(), link.clone())),
            _ => None,
        };
        let open = |(file, _): &Linked, link: &str| {
            let from = file.as_deref().unwrap_or(self);
            if let Some(&index) = from.by_name.get(link) {
                return Ok((file.clone(), index));
            }
            let beside = find_beside(&from.path, link)?.map(|it| Self::read(&it)).transpose().map_err(broken_link)?;
            let missing = || missing_link(link, "neither beside it nor in a sibling Map folder");
            Ok((Some(beside.filter(|export| !export.maps.is_empty()).ok_or_else(missing)?.into()), 0))
        };
        let chain = follow_stubs((None, index), link_of, open)?;
        let mut conversion = Conversion::from(Map::default());
        for (file, index) in chain.iter().rev() {
            let file = file.as_deref().unwrap_or(self);
            match &file.maps[*index] {
                (_, Ok(Parsed::Map(whole))) => conversion = Conversion::clone(whole),
                (name, Ok(Parsed::Stub { info, .. })) => fill_stub(name, info, &mut conversion.map),
                (_, Err(error)) if chain.len() == 1 => return Err(error.clone()),
                (_, Err(error)) => return Err(broken_link(error.clone().in_file(&file.path))),
            }
        }
        Ok(conversion)
    }
}

/// The one map in a file.
pub(crate) fn read_one(path: &Path) -> Result<Conversion> {
    let export = Export::read(path)?;
    match export.maps.len() {
        1 => export.map(0),
        0 => Err(not_a_map().in_file(path)),
        count => Err(Error::new(format!("holds {count} maps: split it with `samara import` first")).in_file(path)),
    }
}

/// Whether a file that cannot be read was meant to be a map, by its name or its first words.
pub(crate) fn resembles_a_map(path: &Path) -> bool {
    let mut head = Vec::new();
    let is_readable = File::open(path).and_then(|file| decoded(file).take(1 << 16).read_to_end(&mut head)).is_ok();
    let head = String::from_utf8_lossy(&head);
    let has_id = stem(path).bytes().all(|byte| byte.is_ascii_digit());
    is_map_name(path)
        && (has_id
            || !is_readable
            || ["foothold", "runs:", "<imgdir", "<dir", "<map", "<xmldump", "_dirType", "$imgdir"]
                .iter()
                .any(|word| head.contains(word)))
}

pub(crate) fn not_a_map() -> Error {
    Error::new("is not a map: it is neither Samara's RON nor an export with footholds")
}

fn parse(text: &str, path: &Path) -> Result<Vec<Named>> {
    let name = &*stem(path);
    // The ending only chooses the error for text that starts like no dialect at all.
    let is_named_ron = has_ending(path, &["ron"]);
    let mut found: Vec<Named> = Vec::new();
    let start = text.trim_start();
    if start.starts_with('<') && xml::root_tag(text)? == "map" {
        found.push((name.to_owned(), convert(name, &[name], |out| tiled::convert(text, path, out)).map(Parsed::from)));
    } else if start.starts_with('<') {
        xml::read(text, Naming::ByAttribute, |root| {
            collect(&root, name, &mut found);
            Ok(())
        })?;
    } else if start.starts_with(['{', '[']) {
        check_size(text.len() as u64, JSON_BYTES)?;
        let root = json::read(text)?;
        if root.child("layers").is_some() && (root.child("tiledversion").is_some() || root.text("type") == Some("map"))
        {
            return Ok(vec![(
                name.to_owned(),
                Err(Error::new("is a Tiled map in JSON: in Tiled, use File > Save As, and choose TMX")),
            )]);
        }
        collect(&root, name, &mut found);
    } else if is_named_ron
        || start.is_empty()
        || ["(", "//", "/*", "#!", "Map(", "Map ("].iter().any(|opening| start.starts_with(opening))
    {
        found.push((name.to_owned(), Ok(Conversion::from(Map::from_ron(text)?).into())));
    }
    if let [(only, _)] = &mut found[..]
        && !start.get(..start.floor_char_boundary(512)).is_some_and(|head| head.contains("<xmldump"))
    {
        name.clone_into(only);
    }
    Ok(found)
}

/// Adds the map at `node`, or those nested in it.
fn collect(node: &Node, file: &str, found: &mut Vec<Named>) {
    let own_name = node.text("id").unwrap_or(&node.name);
    let name = if own_name.is_empty() { file.to_owned() } else { wz::file_name(&safe_name(own_name)) };
    let own_names = [name.as_str(), &wz::file_name(file)];
    let parsed = if maplestory_io::is_map(node) {
        convert(&name, &own_names, |out| maplestory_io::convert(node, out)).map(Parsed::from)
    } else if !wz::is_map(node) {
        return node
            .children
            .iter()
            .filter(|child| !child.children.is_empty())
            .for_each(|child| collect(child, file, found));
    } else if let Some(link) = wz::link(node) {
        wz::Info::read(node).map(|info| Parsed::Stub { link, info })
    } else {
        convert(&name, &own_names, |out| wz::convert(node, out)).map(Parsed::from)
    };
    found.push((name, parsed));
}

/// A name from inside a file, as one that a file can have on any system.
fn safe_name(name: &str) -> String {
    let is_unsafe = |c: char| c.is_control() || r#"\:*?"<>|"#.contains(c);
    bare_name(&name.replace(is_unsafe, "_")).chars().take(60).collect()
}

fn convert(name: &str, own_names: &[&str], fill: impl FnOnce(&mut Conversion) -> Result<()>) -> Result<Conversion> {
    let mut out = Conversion::from(Map { name: name.to_owned(), ..Map::default() });
    fill(&mut out)?;
    out.map.check_limits()?;
    keep_portals_inside(&mut out.map, own_names);
    out.map.footholds.sort_by_key(|foothold| foothold.id);
    let repeated: Vec<u32> =
        out.map.footholds.chunk_by(|a, b| a.id == b.id).filter(|same| same.len() > 1).map(|same| same[0].id).collect();
    repeated.into_iter().for_each(|id| out.warn(WarningKind::DuplicateId, id));
    if out.map.footholds.is_empty() && out.warnings.iter().any(|warning| warning.kind == WarningKind::EmptyFoothold) {
        return Err(Error::new("none of its footholds has `x1`, `y1`, `x2` and `y2`, so it is in no known dialect"));
    } else if !out.map.has_floor() {
        out.warn(WarningKind::NoFloor, "");
    }
    Ok(out)
}

/// A portal that names its own map must still work after the file is renamed.
fn keep_portals_inside(map: &mut Map, own_names: &[&str]) {
    for portal in &mut map.portals {
        if portal.to_map.take_if(|target| own_names.contains(&target.as_str())).is_some() {
            portal.to_portal.get_or_insert_default();
        }
    }
}
