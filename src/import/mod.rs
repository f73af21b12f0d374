//! Reads maps in any dialect. They are told apart by content, never by extension.

mod json;
mod maplestory_io;
mod neighbours;
mod node;
mod oddity;
mod scenery;
#[cfg(test)]
mod tests;
mod tiled;
mod wz;
mod xml;

use std::path::Path;

pub(crate) use neighbours::find_beside;
use node::Node;
pub(crate) use oddity::{Note, Oddity};
use xml::Naming;

use crate::error::{Error, Result, quoted};
use crate::files::{MEGABYTE, check_size, read_text, stem};
use crate::map::Map;

/// Room for a combined dump of a whole game version.
const XML_BYTES: u64 = 400 * MEGABYTE;
const JSON_BYTES: u64 = 100 * MEGABYTE;
const MOST_LINKS: usize = 16;

/// A map, and what had to be mended on the way.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Conversion {
    pub map: Map,
    pub notes: Vec<Note>,
}

impl Conversion {
    fn note(&mut self, oddity: Oddity, subject: impl ToString) {
        self.notes.push(Note { oddity, subject: subject.to_string().chars().take(80).collect() });
    }
}

/// One map of a file, under the name that its own file should have.
pub(crate) type Named<T> = (String, Result<T>);

enum Parsed {
    Map(Box<Conversion>),
    Stub { link: String, info: wz::Info },
}

/// Every map in a file: none if it is something else, and many if it is a combined dump.
pub(crate) fn read_all(path: &Path) -> Result<Vec<Named<Conversion>>> {
    let parsed = parse_file(path)?;
    let resolve = |(name, entry): &Named<Parsed>| {
        let map =
            entry.as_ref().map_err(Error::clone).and_then(|entry| follow(name, entry, &parsed, path, &mut Vec::new()));
        let in_dump = |error: Error| if parsed.len() > 1 { Error::new(format!("map {name}: {error}")) } else { error };
        (name.clone(), map.map_err(|error| in_dump(error).in_file(path)))
    };
    Ok(parsed.iter().map(resolve).collect())
}

/// The one map in a file.
pub(crate) fn read_one(path: &Path) -> Result<Conversion> {
    let mut maps = read_all(path)?;
    match maps.len() {
        1 => maps.remove(0).1,
        0 => Err(not_a_map().in_file(path)),
        count => Err(Error::new(format!("holds {count} maps: split it with `samara import` first")).in_file(path)),
    }
}

pub(crate) fn not_a_map() -> Error {
    Error::new("is not a map: it is neither Samara's RON nor an export with footholds")
}

fn parse_file(path: &Path) -> Result<Vec<Named<Parsed>>> {
    parse(&read_text(path, XML_BYTES)?, &stem(path)).map_err(|error| error.in_file(path))
}

fn parse(text: &str, name: &str) -> Result<Vec<Named<Parsed>>> {
    let mut found: Vec<Named<Parsed>> = Vec::new();
    let start = text.trim_start();
    if start.starts_with('<') && xml::root_tag(text)? == "map" {
        xml::read(text, Naming::ByTag, |root| {
            found.push((name.to_owned(), convert(name, &[], |out| tiled::convert(&root, out))));
            Ok(())
        })?;
    } else if start.starts_with('<') {
        xml::read(text, Naming::ByAttribute, |root| {
            collect(&root, name, &mut found);
            Ok(())
        })?;
    } else if start.starts_with(['{', '[']) {
        check_size(text.len() as u64, JSON_BYTES)?;
        collect(&json::read(text)?, name, &mut found);
    } else if start.is_empty()
        || ["(", "//", "/*", "#!", "Map(", "Map ("].iter().any(|opening| start.starts_with(opening))
    {
        found.push((
            name.to_owned(),
            Ok(Parsed::Map(Box::new(Conversion { map: Map::from_ron(text)?, notes: Vec::new() }))),
        ));
    }
    if let [(only, _)] = &mut found[..]
        && !start.get(..start.floor_char_boundary(512)).is_some_and(|head| head.contains("<xmldump"))
    {
        name.clone_into(only);
    }
    Ok(found)
}

/// Adds the map at `node`, or those nested in it.
fn collect(node: &Node, file: &str, found: &mut Vec<Named<Parsed>>) {
    let own_name = node.text("id").unwrap_or(&node.name);
    let name = if own_name.is_empty() { file.to_owned() } else { wz::file_name(&stem(Path::new(own_name))) };
    let own_names = [name.as_str(), &wz::file_name(file)];
    let parsed = if maplestory_io::is_map(node) {
        convert(&name, &own_names, |out| maplestory_io::convert(node, out))
    } else if !wz::is_map(node) {
        return node
            .children
            .iter()
            .filter(|child| !child.children.is_empty())
            .for_each(|child| collect(child, file, found));
    } else if let Some(link) = wz::link(node) {
        wz::Info::read(node).map(|info| Parsed::Stub { link, info })
    } else {
        convert(&name, &own_names, |out| wz::convert(node, out))
    };
    found.push((name, parsed));
}

fn convert(name: &str, own_names: &[&str], fill: impl FnOnce(&mut Conversion) -> Result<()>) -> Result<Parsed> {
    let mut out = Conversion { map: Map { name: name.to_owned(), ..Map::default() }, notes: Vec::new() };
    fill(&mut out)?;
    out.map.check_limits()?;
    keep_portals_inside(&mut out.map, own_names);
    out.map.footholds.sort_by_key(|foothold| foothold.id);
    let repeated: Vec<u32> =
        out.map.footholds.chunk_by(|a, b| a.id == b.id).filter(|same| same.len() > 1).map(|same| same[0].id).collect();
    repeated.into_iter().for_each(|id| out.note(Oddity::DuplicateId, id));
    if !out.map.segments().iter().any(|segment| segment.from.0 < segment.to.0) {
        out.note(Oddity::NoFloor, "");
    }
    Ok(Parsed::Map(Box::new(out)))
}

/// A portal that names its own map must still work after the file is renamed.
fn keep_portals_inside(map: &mut Map, own_names: &[&str]) {
    for portal in &mut map.portals {
        if portal.to_map.take_if(|target| own_names.contains(&target.as_str())).is_some() {
            portal.to_portal.get_or_insert_default();
        }
    }
}

/// Follows a stub's link, among the maps of the same file first.
fn follow(
    name: &str,
    entry: &Parsed,
    same_file: &[Named<Parsed>],
    path: &Path,
    visited: &mut Vec<String>,
) -> Result<Conversion> {
    let (link, info) = match entry {
        Parsed::Map(conversion) => return Ok((**conversion).clone()),
        Parsed::Stub { link, info } => (link, info),
    };
    visited.push(name.to_owned());
    if visited.contains(link) || visited.len() > MOST_LINKS {
        return Err(Error::new(format!(
            "its link leads in a circle, or through more than {MOST_LINKS} stubs: {} -> {link}",
            visited.join(" -> ")
        )));
    }
    let missing = || {
        Error::new(format!(
            "it is a stub that links to map {}, which is neither beside it nor in a sibling Map folder",
            quoted(link)
        ))
    };
    let broken = |error: &Error| Error::new(format!("its link target cannot be read: {error}"));
    let mut conversion = match same_file.iter().find(|(name, _)| name == link) {
        Some((_, target)) => follow(link, target.as_ref().map_err(broken)?, same_file, path, visited)?,
        None => {
            let file = find_beside(path, link).ok_or_else(missing)?;
            let maps = parse_file(&file).map_err(|error| broken(&error))?;
            let target =
                maps.first().ok_or_else(missing)?.1.as_ref().map_err(|error| broken(&error.clone().in_file(&file)))?;
            follow(link, target, &maps, &file, visited)?
        }
    };
    name.clone_into(&mut conversion.map.name);
    info.apply(&mut conversion.map);
    keep_portals_inside(&mut conversion.map, &[name]);
    Ok(conversion)
}
