//! Feeds a map, its tilesets and its templates to the `tiled` crate.
//!
//! The crate trusts its input: it panics on a layer with too few tiles, and allocates whatever a file asks for.
//! So each file is written out again first, within the limits and with only what a map needs.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fmt::Write;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base64::Engine;
use quick_xml::escape::escape;
use ruzstd::decoding::StreamingDecoder;

use crate::data::formats::node::Node;
use crate::data::formats::xml::{self, Naming, TEXT};
use crate::data::map::limits::TILE_CELLS;
use crate::plumbing::error::{Error, Result, printable, quoted};
use crate::plumbing::files::{MEGABYTE, as_stored, folder_of, read_text};
use crate::plumbing::number::COORDINATE;

/// For a map and all that it refers to. A template counts each time that it is used.
const TOTAL_BYTES: u64 = 100 * MEGABYTE;
/// Over all layers, empty cells included.
const TOTAL_CELLS: u64 = 4 * TILE_CELLS as u64;
const TILESETS: usize = 256;

const KNOWN_TAGS: [&str; 19] = [
    "map",
    "template",
    "tileset",
    "tileoffset",
    "tile",
    "image",
    "group",
    "layer",
    "imagelayer",
    "data",
    "objectgroup",
    "object",
    "polyline",
    "polygon",
    "ellipse",
    "capsule",
    "text",
    "properties",
    "property",
];

/// Adds the tilesets and templates that it reads to `read`.
pub(super) fn load(text: &str, path: &Path, read: &mut Vec<PathBuf>) -> Result<tiled::Map> {
    let mut files = Files { path: path.to_owned(), texts: BTreeMap::new(), bytes: 0, cells: 0, tilesets: 0, map: None };
    files.map = Some(files.rewritten(text)?);
    let mut loader = tiled::Loader::with_reader(files);
    let map = loader.load_tmx_map(path).map_err(|cause| match cause {
        tiled::Error::ResourceLoadingError { err, .. } => needs_file(&err),
        other => {
            Error::new(format!("is not a valid Tiled map: {}", printable(other).chars().take(200).collect::<String>()))
        }
    })?;
    read.extend(loader.reader().texts.keys().cloned());
    Ok(map)
}

fn needs_file(cause: &dyn std::fmt::Display) -> Error {
    Error::new(format!("needs a tileset or template: {cause}"))
}

struct Files {
    /// The file that is being rewritten.
    path: PathBuf,
    /// The tilesets and templates so far.
    texts: BTreeMap<PathBuf, Arc<str>>,
    bytes: u64,
    cells: u64,
    tilesets: usize,
    /// The map itself, which the crate asks for first.
    map: Option<String>,
}

impl tiled::ResourceReader for Files {
    type Resource = Cursor<String>;
    type Error = Error;

    fn read_from(&mut self, path: &Path) -> Result<Cursor<String>> {
        if let Some(map) = self.map.take() {
            return Ok(Cursor::new(map));
        }
        path.clone_into(&mut self.path);
        self.text_of(path).and_then(|text| self.rewritten(&text)).map(Cursor::new).map_err(|error| error.in_file(path))
    }
}

fn elements<'a>(node: &'a Node<'a>) -> impl Iterator<Item = &'a Node<'a>> {
    node.children.iter().filter(|child| child.value.is_none())
}

impl Files {
    fn text_of(&mut self, typed: &Path) -> Result<Arc<str>> {
        if let Some(text) = self.texts.get(typed) {
            return Ok(text.clone());
        }
        let path = as_stored(typed);
        if path.exists() && !path.is_file() {
            return Err(Error::new("is not a plain file").in_file(&path));
        }
        Ok(match self.texts.entry(path) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => {
                let text = read_text(new.key(), TOTAL_BYTES)?;
                new.insert(text.into()).clone()
            }
        })
    }

    fn spend(&mut self, bytes: u64) -> Result<()> {
        self.bytes += bytes;
        if self.bytes > TOTAL_BYTES {
            return Err(Error::new(format!(
                "is past the limit of {} MB, with its tilesets and templates",
                TOTAL_BYTES / MEGABYTE
            )));
        }
        Ok(())
    }

    fn rewritten(&mut self, text: &str) -> Result<String> {
        self.spend(text.len() as u64)?;
        if text.trim_start().starts_with('{') {
            return Err(Error::new("is in Tiled's JSON format: save it from Tiled as XML (TSX or TX)"));
        }
        let mut out = String::new();
        xml::read(text, Naming::ByTag, |root| self.write(&root, &mut vec![], &mut out))?;
        Ok(out)
    }

    /// `around` is the elements that `node` is inside, outermost first.
    fn write<'a>(&mut self, node: &'a Node<'a>, around: &mut Vec<&'a Node<'a>>, out: &mut String) -> Result<()> {
        let tag = &*node.name;

        if !KNOWN_TAGS.contains(&tag) || (tag == "image" && node.text("source").is_none_or(str::is_empty)) {
            return Ok(());
        } else if tag == "data" {
            return self.write_data(node, around, out);
        }
        self.check(node, around)?;
        let _ = write!(out, "<{tag}");
        for (key, value) in attributes(node) {
            let _ = write!(out, " {key}=\"{}\"", escape(value));
        }
        if tag == "tileset" && node.text("source").is_some() {
            // The crate would take a closing tag here for the end of the map.
            out.push_str("/>");
            return Ok(());
        }
        out.push('>');
        if tag == "map" {
            // Tiles that belong to no tileset would be read as empty cells.
            out.push_str(r#"<tileset firstgid="1" tilecount="0" columns="0" tilewidth="0" tileheight="0"/>"#);
        }
        out.push_str(node.child(TEXT).and_then(|text| text.value.as_deref()).unwrap_or_default());
        around.push(node);
        elements(node).try_for_each(|child| self.write(child, around, out))?;
        around.pop();
        let _ = write!(out, "</{tag}>");
        Ok(())
    }

    fn check(&mut self, node: &Node, around: &[&Node]) -> Result<()> {
        self.tilesets += usize::from(node.name == "tileset" && around.first().is_some_and(|root| root.name == "map"));
        if self.tilesets > TILESETS {
            return Err(Error::new(format!("has more than the limit of {TILESETS} tilesets")));
        }
        let Some(template) = node.text("template") else { return Ok(()) };
        // Such a template could lead back to the file that it is in.
        if around.iter().any(|outer| outer.name == "tileset" || outer.name == "template") {
            return Err(Error::new(format!(
                "the template {} is used inside a tileset or a template: detach it there",
                quoted(template)
            )));
        }
        let text = self.text_of(&folder_of(&self.path).join(template)).map_err(|cause| needs_file(&cause))?;
        self.spend(text.len() as u64)
    }

    /// Writes a layer's tiles as CSV, whichever way they were saved.
    fn write_data(&mut self, data: &Node, around: &[&Node], out: &mut String) -> Result<()> {
        let [map, .., layer] = around else { return Ok(()) };
        let in_layer =
            |error: Error| Error::new(format!("layer {}: {error}", quoted(layer.text("name").unwrap_or_default())));
        out.push_str("<data encoding=\"csv\">");
        if map.text("infinite") != Some("1") {
            self.write_cells(data, data, size_of(layer)?, out).map_err(in_layer)?;
        }
        for chunk in elements(data).filter(|child| child.name == "chunk") {
            let [x, y] = [chunk.px("x")?, chunk.px("y")?].map(|place| place.unwrap_or_default().0 as i32);
            let (width, height) = size_of(chunk)?;
            // The crate keeps a whole block of 16 by 16 for each part of a chunk.
            self.cells += (width.next_multiple_of(16) * height.next_multiple_of(16)).saturating_sub(width * height);
            let _ = write!(out, r#"<chunk x="{x}" y="{y}" width="{width}" height="{height}">"#);
            self.write_cells(data, chunk, (width, height), out).map_err(in_layer)?;
            out.push_str("</chunk>");
        }
        out.push_str("</data>");
        Ok(())
    }

    fn write_cells(&mut self, data: &Node, holder: &Node, (width, height): (u64, u64), out: &mut String) -> Result<()> {
        let count = width * height;
        self.cells += count;
        if self.cells > TOTAL_CELLS {
            return Err(Error::new(format!("the tile layers are past the limit of {TOTAL_CELLS} cells")));
        }
        let cells = decode(data, holder, count)?;
        if cells.len() as u64 != count {
            return Err(Error::new(format!("its data does not hold {width} by {height} tiles")));
        }
        for (index, cell) in cells.into_iter().enumerate() {
            let _ = write!(out, "{}{cell}", if index == 0 { "" } else { "," });
        }
        Ok(())
    }
}

fn size_of(node: &Node) -> Result<(u64, u64)> {
    let side = |key: &str| Ok(u64::from(node.whole(key)?.unwrap_or(1)).min(COORDINATE as u64 * 100));
    Ok((side("width")?, side("height")?))
}

/// Reads little more than `count` cells, however many the data unpacks to.
fn decode(data: &Node, holder: &Node, count: u64) -> Result<Vec<u32>> {
    let text = holder.text(TEXT).unwrap_or_default().trim_start_matches("<![CDATA[").trim_end_matches("]]>");
    let number = |word: &str| {
        word.trim().parse().map_err(|_| Error::new(format!("{} is not a tile's number", quoted(word.trim()))))
    };
    let damaged = |cause: &dyn std::fmt::Display| Error::new(format!("its data is damaged: {cause}"));
    match data.text("encoding") {
        None => elements(holder).map(|tile| number(tile.text("gid").unwrap_or("0"))).collect(),
        Some("csv") => text.trim_end().trim_end_matches(',').split(',').take(count as usize + 1).map(number).collect(),
        Some("base64") => {
            let packed = base64::prelude::BASE64_STANDARD
                .decode(String::from_iter(text.split_whitespace()))
                .map_err(|cause| damaged(&cause))?;
            let unpacked: Box<dyn Read> = match data.text("compression") {
                None => Box::new(&packed[..]),
                Some("zlib") => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
                Some("gzip") => Box::new(flate2::read::GzDecoder::new(&packed[..])),
                Some("zstd") => Box::new(StreamingDecoder::new(&packed[..]).map_err(|cause| damaged(&cause))?),
                Some(other) => return Err(Error::new(format!("unknown compression {}", quoted(other)))),
            };
            let mut bytes = Vec::new();
            unpacked.take(4 * count + 4).read_to_end(&mut bytes).map_err(|cause| damaged(&cause))?;
            Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
        }
        Some(other) => Err(Error::new(format!("unknown encoding {}", quoted(other)))),
    }
}

/// An element's attributes, with those that the crate insists on and that older files or people leave out.
fn attributes<'a>(node: &'a Node<'a>) -> Vec<(&'a str, Cow<'a, str>)> {
    let (forced, defaults): (&[(&str, &str)], &[(&str, &str)]) = match &*node.name {
        "map" => (
            &[],
            &[
                ("version", "1"),
                ("orientation", "orthogonal"),
                ("width", "1"),
                ("height", "1"),
                ("tilewidth", "32"),
                ("tileheight", "32"),
            ],
        ),
        "layer" => (&[], &[("width", "1"), ("height", "1")]),
        "image" => (&[], &[("width", "0"), ("height", "0")]),
        // Only the tiles that the tileset says something about are needed.
        "tileset" if node.text("source").is_none() => (&[("tilecount", "0"), ("columns", "0")], &[]),
        // Values are read by what the name means, so all but pointers to objects are text.
        "property" if node.text("type") != Some("object") => (&[("type", "string")], &[]),
        _ => (&[], &[]),
    };
    // Tiled 1.9 wrote `class` where the versions before and after it write `type`.
    let class = node.text("type").or(node.text("class")).map(|class| ("type", class));
    let given = node
        .children
        .iter()
        .filter(|child| child.name != TEXT && child.name != "class")
        .filter_map(|child| Some((&*child.name, child.value.as_deref()?)));
    let mut all: Vec<(&str, Cow<str>)> = Vec::new();
    for (key, value) in forced.iter().copied().chain(class).chain(given).chain(defaults.iter().copied()) {
        if all.iter().all(|(earlier, _)| *earlier != key) {
            all.push((
                key,
                if key == "points" { Vec::from_iter(value.split_whitespace()).join(" ").into() } else { value.into() },
            ));
        }
    }
    all
}
