//! HaRepacker XML as a tree that is written out again exactly as it was read, but for what is changed.

use std::fmt::{self, Display};

use quick_xml::Reader;
use quick_xml::escape::escape;
use quick_xml::events::Event;

use crate::data::formats::node::Node;
use crate::plumbing::error::{Error, Result};

/// A leaf's tag and text.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Leaf(&'static str, String);

impl Leaf {
    /// The format has only whole numbers here.
    pub fn int(number: impl Into<f64>) -> Self {
        Self("int", (number.into().round() as i64).to_string())
    }

    pub fn float(number: f64) -> Self {
        Self("float", format!("{number:?}"))
    }

    pub fn text(text: impl Into<String>) -> Self {
        Self("string", text.into())
    }
}

pub(super) type Fields = Vec<(&'static str, Leaf)>;

#[derive(Default)]
pub(super) struct Element {
    /// The blanks and comments before it, and before its closing tag.
    before: String,
    before_close: String,
    tag: String,
    /// All between the tag's name and its `>` or `/>`.
    attributes: String,
    is_empty: bool,
    pub name: String,
    value: Option<String>,
    pub children: Vec<Element>,
    /// It is left out when written. Its siblings keep their places until then.
    pub is_removed: bool,
}

impl Element {
    /// Gives a nameless element around the root. The text must already be known to be within the limits.
    pub fn parse(text: &str) -> Result<Self> {
        let mut reader = Reader::from_str(text);
        let mut open = vec![Self::default()];
        let mut done = 0;
        loop {
            let start = reader.buffer_position() as usize;
            let event = reader.read_event().map_err(Error::new)?;
            let closed = match &event {
                Event::Start(tag) | Event::Empty(tag) => {
                    let attribute = |key: &str| {
                        tag.try_get_attribute(key)
                            .ok()
                            .flatten()
                            .and_then(|it| Some(it.unescape_value().ok()?.into_owned()))
                    };
                    let [name, attributes] =
                        [tag.name().0, tag.attributes_raw()].map(|bytes| String::from_utf8_lossy(bytes).into_owned());
                    let is_empty = matches!(event, Event::Empty(_));
                    open.push(Self {
                        before: text[done..start].to_owned(),
                        tag: name,
                        attributes,
                        is_empty,
                        name: attribute("name").unwrap_or_default(),
                        value: attribute("value"),
                        ..Self::default()
                    });
                    open.pop_if(|_| is_empty)
                }
                Event::End(_) | Event::Eof => {
                    open.pop().map(|element| Self { before_close: text[done..start].to_owned(), ..element })
                }
                _ => continue,
            };
            done = reader.buffer_position() as usize;
            match (closed, open.last_mut()) {
                (Some(element), Some(parent)) => parent.children.push(element),
                (Some(document), None) => return Ok(document),
                _ => {}
            }
        }
    }

    pub fn is_folder(&self) -> bool {
        self.tag == "imgdir"
    }

    pub fn add_attribute(&mut self, key: &str, value: &str) {
        self.attributes += &format!(" {key}=\"{}\"", escape(value));
    }

    pub fn node(&self) -> Node<'_> {
        Node {
            canvas: None,
            sound: None,
            name: self.name.as_str().into(),
            value: self.value.as_deref().map(Into::into),
            children: self.children.iter().map(Self::node).collect(),
        }
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name && !child.is_removed)
    }

    /// The folder of this name, which is added if it is missing.
    pub fn folder(&mut self, name: &str) -> &mut Self {
        let found =
            self.children.iter().position(|child| child.name == name && child.value.is_none() && !child.is_removed);
        let place = found.unwrap_or_else(|| self.add("imgdir", name));
        &mut self.children[place]
    }

    /// Adds a folder that is named by the next number, which is at least `first`.
    pub fn add_numbered(&mut self, first: u32) -> &mut Self {
        let number = self
            .children
            .iter()
            .filter_map(|child| child.name.parse::<u32>().ok())
            .max()
            .map_or(first, |last| last.saturating_add(1));
        let place = self.add("imgdir", &number.to_string());
        &mut self.children[place]
    }

    /// Gives the new child's place.
    fn add(&mut self, tag: &str, name: &str) -> usize {
        let line_break = |before: &str| {
            before[before.trim_end().len()..].rfind('\n').map(|end| {
                format!("{}{}", if before.contains('\r') { "\r" } else { "" }, &before[before.trim_end().len() + end..])
            })
        };
        let own = line_break(&self.before);
        if self.children.is_empty() {
            self.is_empty = false;
            self.before_close = own.clone().unwrap_or_default();
        }
        let before = self
            .children
            .last()
            .map_or(own.map(|own| own + "  "), |sibling| line_break(&sibling.before))
            .unwrap_or_default();
        self.children.push(Self {
            before,
            tag: tag.to_owned(),
            attributes: format!(" name=\"{}\"", escape(name)),
            is_empty: true,
            name: name.to_owned(),
            ..Self::default()
        });
        self.children.len() - 1
    }

    /// Writes the fields of `new` that are not the same in `old`, and takes out those that only `old` has.
    pub fn update(&mut self, old: &Fields, new: &Fields) {
        for (name, Leaf(tag, text)) in new.iter().filter(|field| !old.contains(field)) {
            let found = self.children.iter().position(|child| child.name == *name && !child.is_removed);
            let place = found.unwrap_or_else(|| self.add(tag, name));
            let leaf = &mut self.children[place];
            if leaf.value.as_ref() != Some(text) {
                // Its tag stays if that can hold the value, since a server may ask for it by type.
                let is_too_small = (leaf.tag == "short" && text.parse::<i16>().is_err())
                    || (*tag != "int" && leaf.tag != "double")
                    || leaf.value.is_none();
                if is_too_small && leaf.tag != "string" {
                    (*tag).clone_into(&mut leaf.tag);
                }
                leaf.attributes = format!(" name=\"{name}\" value=\"{}\"", escape(text));
                leaf.value = Some(text.clone());
            }
        }
        let is_gone = |name: &str| old.iter().any(|(old, _)| *old == name) && new.iter().all(|(new, _)| *new != name);
        self.children.iter_mut().filter(|child| is_gone(&child.name)).for_each(|child| child.is_removed = true);
    }
}

impl Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { before, before_close, tag, attributes, .. } = self;
        if self.is_removed {
            return f.write_str(before.trim_end());
        } else if self.is_empty {
            return write!(f, "{before}<{tag}{attributes}/>");
        } else if !tag.is_empty() {
            write!(f, "{before}<{tag}{attributes}>")?;
        }
        self.children.iter().try_for_each(|child| child.fmt(f))?;
        if tag.is_empty() { f.write_str(before_close) } else { write!(f, "{before_close}</{tag}>") }
    }
}
