//! Reads HaRepacker's, wz_reader's, the browser clients' and plain JSON into nodes.

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::error::Category;

use super::canvas::Canvas;
use super::node::{MAX_DEPTH, MAX_NODES, Node, too_deep, too_many_nodes};
use crate::plumbing::error::{Error, Result};

pub(super) fn read(text: &str) -> Result<Node<'_>> {
    let mut json = serde_json::Deserializer::from_str(text);
    let root =
        NodeSeed { nodes: &Cell::new(0), depth: 0 }.deserialize(&mut json).and_then(|root| json.end().map(|()| root));
    root.map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
        let message = match error.classify() {
            Category::Data => cause.to_owned(),
            Category::Eof => format!("is cut short: {cause}"),
            Category::Syntax | Category::Io => format!("is not valid JSON: {cause}"),
        };
        Error::new(message).at(text, error.line(), error.column())
    })
}

/// Takes off the wrapper that a dialect puts around each node.
fn unwrapped(mut node: Node<'_>) -> Node<'_> {
    let has = |name: &str| node.child(name).is_some();
    let is_harepacker = has("_dirType") || has("_value") || has("_dirName");
    let is_wz_reader = has("name") && has("type") && (has("children") || has("data"));
    if node.children.iter().any(|child| is_dollar_tag(&child.name)) {
        return without_dollars(node);
    } else if !is_harepacker && !is_wz_reader {
        return node;
    }
    let kind = node.text(if is_harepacker { "_dirType" } else { "type" }).map(str::to_lowercase);
    for child in std::mem::take(&mut node.children) {
        match (is_harepacker, &*child.name) {
            (true, "_dirName") | (false, "name") => node.name = child.value.unwrap_or_default(),
            (false, "data") if kind.as_deref() == Some("vector") => node.children.extend(child.children),
            (true, "_value") | (false, "data") => node.value = child.value,
            (false, "children") => node.children.extend(child.children),
            (true, name) if name != "_dirType" => node.children.push(child),
            _ => {}
        }
    }
    if matches!(kind.as_deref(), Some("canvas" | "png")) {
        Canvas::take_from_dump(&mut node);
    }
    // A folder is a folder, whatever its exporter puts in its value.
    node.value.take_if(|_| !node.children.is_empty());
    node
}

fn is_dollar_tag(key: &str) -> bool {
    let tags = [
        "imgdir", "int", "short", "long", "float", "double", "string", "vector", "canvas", "null", "uol", "extended",
        "sound",
    ];
    key.strip_prefix('$').is_some_and(|tag| tags.contains(&tag))
}

/// Reads `{"$int": "x1", "value": "0"}`, and `{"$imgdir": "1", "$$": [...]}`.
fn without_dollars(wrapper: Node<'_>) -> Node<'_> {
    let (mut node, is_canvas) = (Node::default(), wrapper.child("$canvas").is_some());
    for child in wrapper.children {
        match &*child.name {
            "$$" => node.children.extend(child.children),
            "x" | "y" | "width" | "height" | "basedata" => node.children.push(child),
            "value" => node.value = child.value,
            key if is_dollar_tag(key) => node.name = child.value.unwrap_or_default(),
            _ => {}
        }
    }
    if is_canvas {
        Canvas::take_from_dump(&mut node);
    }
    node
}

#[derive(Clone, Copy)]
struct NodeSeed<'n> {
    nodes: &'n Cell<usize>,
    depth: usize,
}

impl<'de> DeserializeSeed<'de> for NodeSeed<'_> {
    type Value = Node<'de>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Node<'de>, D::Error> {
        self.nodes.set(self.nodes.get() + 1);
        match self {
            _ if self.depth > MAX_DEPTH => Err(de::Error::custom(too_deep())),
            _ if self.nodes.get() > MAX_NODES => Err(de::Error::custom(too_many_nodes())),
            _ => deserializer.deserialize_any(Self { depth: self.depth + 1, ..self }),
        }
    }
}

fn leaf<'a, E>(value: impl Into<Cow<'a, str>>) -> Result<Node<'a>, E> {
    Ok(Node { value: Some(value.into()), ..Node::default() })
}

impl<'de> Visitor<'de> for NodeSeed<'_> {
    type Value = Node<'de>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any JSON value")
    }

    fn visit_unit<E>(self) -> Result<Node<'de>, E> {
        Ok(Node::default())
    }

    fn visit_bool<E>(self, value: bool) -> Result<Node<'de>, E> {
        leaf(if value { "1" } else { "0" })
    }

    fn visit_i64<E>(self, value: i64) -> Result<Node<'de>, E> {
        leaf(value.to_string())
    }

    fn visit_u64<E>(self, value: u64) -> Result<Node<'de>, E> {
        leaf(value.to_string())
    }

    fn visit_f64<E>(self, value: f64) -> Result<Node<'de>, E> {
        leaf(value.to_string())
    }

    fn visit_borrowed_str<E>(self, value: &'de str) -> Result<Node<'de>, E> {
        leaf(value)
    }

    fn visit_str<E>(self, value: &str) -> Result<Node<'de>, E> {
        leaf(value.to_owned())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Node<'de>, A::Error> {
        let mut node = Node::default();
        while let Some(mut item) = items.next_element_seed(self)? {
            if item.name.is_empty() {
                item.name = node.children.len().to_string().into();
            }
            node.children.push(item);
        }
        Ok(node)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Node<'de>, A::Error> {
        let mut node = Node::default();
        while let Some(key) = fields.next_key_seed(NodeSeed { nodes: &Cell::new(0), depth: 0 })? {
            let child = fields.next_value_seed(self)?;
            node.children.push(Node { name: key.value.unwrap_or_default(), ..child });
        }
        Ok(unwrapped(node))
    }
}
