//! A field that takes one name or a list of them, as in `when: "gate"` and `when: ["left", "right"]`.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Deref;
use std::sync::{Mutex, PoisonError};

use bevy::reflect::Reflect;
use bevy::reflect::std_traits::ReflectDefault;
use serde::de::{Error as _, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::plumbing::error::{Error, Result, quoted};
use crate::plumbing::names;

const MAX_NAMES: usize = 64;
const MAX_LETTERS: usize = 80;

static NONE: Vec<String> = Vec::new();
static ALL: Mutex<BTreeSet<&'static Vec<String>>> = Mutex::new(BTreeSet::new());

/// Each different list is kept once and for good, so that this is a pointer and footholds stay cheap to copy.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[reflect(opaque, Clone, Default)]
pub(crate) struct NameList(&'static Vec<String>);

impl Default for NameList {
    fn default() -> Self {
        Self(&NONE)
    }
}

impl Deref for NameList {
    type Target = [String];

    fn deref(&self) -> &[String] {
        self.0
    }
}

impl NameList {
    pub fn new(names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        let names = Vec::from_iter(names.into_iter().map(|name| name.as_ref().trim().to_owned()));
        if let Some(name) = names.iter().find(|it| names::key(it).is_empty() || it.chars().count() > MAX_LETTERS) {
            return Err(Error::new(format!("a name has 1 to {MAX_LETTERS} letters, unlike {}", quoted(name))));
        } else if names.len() > MAX_NAMES {
            return Err(Error::new(format!("a list has at most {MAX_NAMES} names")));
        }
        let mut all = ALL.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = all.get(&names).copied().unwrap_or_else(|| Box::leak(names.into()));
        all.insert(kept);
        Ok(Self(kept))
    }

    /// From names with commas between them, as a text field has them.
    pub fn parse(text: &str) -> Result<Self> {
        Self::new(text.split(',').filter(|name| !name.trim().is_empty()))
    }

    pub fn names(self) -> &'static [String] {
        self.0
    }

    pub fn has(self, name: &str) -> bool {
        !self.is_empty() && self.iter().map(|own| names::key(own)).any(|own| own == names::key(name))
    }

    /// Unchanged if the name cannot be added.
    pub fn with(self, name: &str) -> Self {
        Self::new(self.without(name).iter().map(|it| &**it).chain([name])).unwrap_or(self)
    }

    pub fn without(self, name: &str) -> Self {
        Self::new(self.iter().filter(|own| names::key(own) != names::key(name))).unwrap_or(self)
    }
}

impl Serialize for NameList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if let [one] = &self[..] { one.serialize(serializer) } else { self.0.serialize(serializer) }
    }
}

struct OneOrMany;

impl<'de> Visitor<'de> for OneOrMany {
    type Value = NameList;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a name in quotes, or a list of them")
    }

    fn visit_str<E: serde::de::Error>(self, name: &str) -> Result<NameList, E> {
        NameList::new([name]).map_err(E::custom)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<NameList, A::Error> {
        let names = std::iter::from_fn(|| list.next_element::<String>().transpose()).take(MAX_NAMES + 1);
        NameList::new(names.collect::<Result<Vec<_>, _>>()?).map_err(A::Error::custom)
    }
}

impl<'de> Deserialize<'de> for NameList {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(OneOrMany)
    }
}
