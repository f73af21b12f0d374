//! Reads HaRepacker and WzComparerR2 XML, and Tiled's, into nodes.

use std::borrow::Cow;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::canvas::Canvas;
use super::node::{MAX_DEPTH, MAX_NODES, Node, too_deep, too_many_nodes};
use crate::plumbing::error::{Error, Result};

/// With `Naming::ByTag`, the child that holds what is between an element's tags, still escaped.
pub(super) const TEXT: &str = "#text";

/// Where a node's name comes from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Naming {
    /// `<int name="x1" value="0"/>`
    ByAttribute,
    /// The same, with all that a map's geometry has no need of: objects, vectors and pictures.
    WithArt,
    /// `<object x="0"/>`, with each attribute as a child.
    ByTag,
}

/// The first element's tag.
pub(super) fn root_tag(text: &str) -> Result<String> {
    let mut reader = Reader::from_str(text);
    loop {
        match reader.read_event() {
            Ok(Event::Start(root) | Event::Empty(root)) => {
                return Ok(String::from_utf8_lossy(root.name().0).into_owned());
            }
            Ok(Event::Eof) => return Err(cut_short(text)),
            Ok(_) => {}
            Err(cause) => return Err(malformed(cause, text, reader.error_position())),
        }
    }
}

fn cut_short(text: &str) -> Error {
    Error::new("is cut short: the XML ends before its elements are closed").at_byte(text, text.trim_end().len())
}

fn malformed(cause: impl std::fmt::Display, text: &str, offset: u64) -> Error {
    let cause: String = cause.to_string().chars().take(200).collect();
    Error::new(format!("is not valid XML: {cause}")).at_byte(text, offset as usize)
}

/// Hands each `.img` of a combined dump to `found` as it closes, so that memory holds one map at a
/// time. A file with none inside is handed over whole.
pub(super) fn read<'a>(text: &'a str, naming: Naming, mut found: impl FnMut(Node<'a>) -> Result<()>) -> Result<()> {
    let mut reader = Reader::from_str(text);
    let mut open = vec![Node::default()];
    let mut nodes = 0;
    let mut images = 0;
    let mut content_start = 0;
    // How deep the reader is inside an element that no map needs.
    let mut skipping = 0;
    loop {
        let offset = reader.buffer_position();
        let event = reader.read_event().map_err(|cause| malformed(cause, text, reader.error_position()))?;
        let closed = match &event {
            Event::Start(_) if open.len() + skipping > MAX_DEPTH => {
                return Err(too_deep().at_byte(text, offset as usize));
            }
            Event::Start(_) if skipping > 0 => {
                skipping += 1;
                continue;
            }
            Event::End(_) if skipping > 0 => {
                skipping -= 1;
                continue;
            }
            Event::Empty(_) if skipping > 0 => continue,
            // Of a placed object, only its set is wanted, and skipping the rest unparsed keeps a whole game's import quick.
            Event::Empty(element)
                if naming == Naming::ByAttribute
                    && matches!(&open[..], [_, .., list, _] if list.name == "obj")
                    && !element.windows(2).any(|pair| pair == b"oS") =>
            {
                continue;
            }
            Event::Start(element) | Event::Empty(element) => {
                let node = node_of(element, naming, text).map_err(|cause| malformed(cause, text, offset))?;
                nodes += 1 + node.children.len();
                match event {
                    _ if nodes > MAX_NODES => return Err(too_many_nodes()),
                    Event::Empty(_) => Some(node),
                    _ if naming == Naming::ByAttribute
                        && matches!(&*node.name, "miniMap" | "reactor")
                        && open.len() > 1 =>
                    {
                        skipping = 1;
                        None
                    }
                    _ => {
                        open.push(node);
                        content_start = reader.buffer_position() as usize;
                        None
                    }
                }
            }
            Event::End(_) => open.pop().map(|mut node| {
                if naming == Naming::ByTag && node.children.iter().all(|child| child.value.is_some()) {
                    let inner = text.get(content_start..offset as usize).unwrap_or_default();
                    node.children.push(Node::leaf(TEXT, inner));
                }
                node
            }),
            Event::Eof if open.len() > 1 || skipping > 0 => return Err(cut_short(text)),
            Event::Eof => return Ok(()),
            _ => None,
        };
        let is_root = open.len() <= 1;
        match (closed, open.last_mut()) {
            (Some(node), _)
                if (is_root && images == 0) || (!is_root && node.value.is_none() && node.name.ends_with(".img")) =>
            {
                nodes = 0;
                images += 1;
                found(node)?;
            }
            (Some(node), Some(parent)) => parent.children.push(node),
            _ => {}
        }
    }
}

fn unescaped(text: &str) -> Cow<'_, str> {
    if text.contains('&') {
        quick_xml::escape::unescape(text).unwrap_or(Cow::Borrowed(text))
    } else {
        Cow::Borrowed(text)
    }
}

fn node_of<'a>(element: &BytesStart, naming: Naming, text: &'a str) -> Result<Node<'a>, quick_xml::Error> {
    // The reader lends slices of `text` for too short a time, so they are found again by address.
    let lend = |bytes: &[u8]| {
        let start = (bytes.as_ptr() as usize).wrapping_sub(text.as_ptr() as usize);
        unescaped(text.get(start..start.wrapping_add(bytes.len())).unwrap_or_default())
    };
    let mut node = Node::default();
    for attribute in element.attributes().with_checks(false).take(256) {
        let attribute = attribute?;
        match (naming, attribute.key.0) {
            (Naming::ByTag, key) | (Naming::WithArt, key @ (b"x" | b"y" | b"width" | b"height" | b"basedata")) => {
                node.children.push(Node::leaf(lend(key), lend(&attribute.value)))
            }
            (_, b"name") => node.name = lend(&attribute.value),
            (_, b"value") => node.value = Some(lend(&attribute.value)),
            _ => {}
        }
    }
    if naming == Naming::ByTag {
        node.name = lend(element.name().0);
    } else if naming == Naming::WithArt && matches!(element.name().0, b"canvas" | b"png") {
        Canvas::take_from_dump(&mut node);
    }
    Ok(node)
}
