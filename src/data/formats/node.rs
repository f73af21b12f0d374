//! The named tree that every export carries, and how its values are read.

use std::borrow::Cow;

use super::canvas::Canvas;
use super::sound::Sound;
use crate::plumbing::error::{Error, Result, quoted};
use crate::plumbing::number::{Point, Px};

/// Real maps nest 8 deep and have under 30,000 nodes.
pub(super) const MAX_DEPTH: usize = 64;
pub(super) const MAX_NODES: usize = 2_000_000;

pub(super) fn too_deep() -> Error {
    Error::new(format!("is nested past the limit of {MAX_DEPTH} levels"))
}

pub(super) fn too_many_nodes() -> Error {
    Error::new(format!("has more than the limit of {MAX_NODES} nodes in one map"))
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Node<'a> {
    pub name: Cow<'a, str>,
    pub value: Option<Cow<'a, str>>,
    pub children: Vec<Node<'a>>,
    /// Only a picture has one.
    pub canvas: Option<Box<Canvas>>,
    pub sound: Option<Box<Sound>>,
}

static EMPTY: Node<'static> =
    Node { name: Cow::Borrowed(""), value: None, children: Vec::new(), canvas: None, sound: None };

impl<'a> Node<'a> {
    pub fn leaf(name: impl Into<Cow<'a, str>>, value: impl Into<Cow<'a, str>>) -> Self {
        Self { name: name.into(), value: Some(value.into()), ..Self::default() }
    }

    pub fn into_owned(self) -> Node<'static> {
        Node {
            name: self.name.into_owned().into(),
            value: self.value.map(|value| value.into_owned().into()),
            children: self.children.into_iter().map(Node::into_owned).collect(),
            canvas: self.canvas,
            sound: self.sound,
        }
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        let texts = self.name.len() + self.value.as_ref().map_or(0, |value| value.len());
        let canvas = self.canvas.as_ref().map_or(0, |canvas| canvas.bytes());
        2 * size_of::<Self>() + texts + canvas + self.children.iter().map(Self::bytes).sum::<usize>()
    }

    pub fn child(&self, name: &str) -> Option<&Node<'a>> {
        self.children.iter().find(|child| child.name == name)
    }

    /// The child, or an empty node, since exporters differ on whether to write empty folders.
    pub fn folder(&self, name: &str) -> &Node<'a> {
        self.child(name).unwrap_or(&EMPTY)
    }

    /// The children that are folders, by number and then by name, whatever order the file has.
    pub fn entries(&self) -> Vec<&Node<'a>> {
        let mut entries: Vec<&Node> = self.children.iter().filter(|child| child.value.is_none()).collect();
        entries.sort_by_cached_key(|&entry| (entry.index().unwrap_or(u32::MAX), &entry.name));
        entries
    }

    /// Its name as a number.
    pub fn index(&self) -> Option<u32> {
        self.name.trim().parse().ok()
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.child(name)?.value.as_deref().map(str::trim).filter(|text| !text.is_empty())
    }

    /// Reads by what the field means, whatever its tag says.
    pub fn number(&self, name: &str) -> Result<Option<f64>> {
        let Some(text) = self.text(name) else { return Ok(None) };
        let number = text.parse().ok().or_else(|| match text.to_lowercase().as_str() {
            "true" => Some(1.0),
            "false" => Some(0.0),
            // Some locales write a decimal comma, and a true minus sign.
            other => other.replace(',', ".").replace('\u{2212}', "-").parse().ok(),
        });
        let number = number.filter(|number: &f64| number.is_finite());
        number.map(Some).ok_or_else(|| self.fault(name, &format!("{} is not a finite number", quoted(text))))
    }

    /// A distance, within the coordinate limit.
    pub fn px(&self, name: &str) -> Result<Option<Px>> {
        self.number(name)?.map(|number| Px::new(number).map_err(|cause| self.fault(name, &cause))).transpose()
    }

    pub fn point(&self, x: &str, y: &str) -> Result<Option<Point>> {
        Ok(self.px(x)?.zip(self.px(y)?).map(|(Px(x), Px(y))| Point(x, y)))
    }

    /// A pair of numbers, in any of the ways that exporters write one.
    pub fn vector(&self, name: &str) -> Option<Point> {
        if let Some((x, y)) = self.text(name).and_then(|text| text.split_once(',')) {
            let number = |text: &str| Px::new(text.trim().parse().ok()?).ok();
            return Some(Point(number(x)?.0, number(y)?.0));
        }
        let pair = self.child(name)?;
        [("x", "y"), ("_x", "_y"), ("0", "1")].into_iter().find_map(|(x, y)| pair.point(x, y).ok().flatten())
    }

    /// An id, a type or a set of bits. A negative one is as good as absent.
    pub fn whole(&self, name: &str) -> Result<Option<u32>> {
        Ok(self.number(name)?.filter(|number| *number >= 0.0).map(|number| number as u32))
    }

    pub fn flag(&self, name: &str) -> Result<Option<bool>> {
        Ok(self.number(name)?.map(|number| number != 0.0))
    }

    fn fault(&self, name: &str, cause: &str) -> Error {
        Error::new(format!("`{name}` in {}: {cause}", quoted(&self.name)))
    }
}
