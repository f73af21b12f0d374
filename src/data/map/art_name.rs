//! The name of a theme, a piece of decoration or a mob's look.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use bevy::reflect::Reflect;
use bevy::reflect::std_traits::ReflectDefault;
use ron::value::RawValue;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::plumbing::names;

const MAX_BYTES: usize = 200;

/// The only names that version 1 of the formats has, as it spells them.
const OF_VERSION_1: [&str; 18] = [
    "Meadow",
    "Forest",
    "Snow",
    "Tree",
    "SmallTree",
    "House",
    "SmallHouse",
    "Bush",
    "Flowers",
    "Rock",
    "Fence",
    "Lamp",
    "Tuft",
    "Acornling",
    "Thistlehog",
    "Lanternowl",
    "Frostram",
    "Dummy",
];

/// In RON it is a bare word or a string. `SmallTree`, `"small tree"` and the file `small_tree.png` are all the same name.
#[derive(Reflect, Clone, Debug)]
#[reflect(opaque, Clone, Default)]
pub(crate) struct ArtName {
    typed: Arc<str>,
    key: Arc<str>,
}

impl ArtName {
    /// None if a file could not hold it.
    pub fn checked(name: &str) -> Option<Self> {
        ((1..=MAX_BYTES).contains(&name.len()) && !name.contains(char::is_control)).then(|| name.into())
    }

    /// A folder's name, as the built-in ones are written.
    pub fn capitalised(name: &str) -> Self {
        let mut name = name.to_owned();
        if is_bare_word(&name) {
            name[..1].make_ascii_uppercase();
        }
        name.as_str().into()
    }

    pub fn is_in_version_1(&self) -> bool {
        OF_VERSION_1.contains(&&*self.typed)
    }
}

/// What stands in for a character that has no picture.
impl Default for ArtName {
    fn default() -> Self {
        "Acornling".into()
    }
}

impl From<&str> for ArtName {
    fn from(typed: &str) -> Self {
        let key = names::key(typed);
        let typed = OF_VERSION_1.into_iter().find(|old| old.eq_ignore_ascii_case(&key)).unwrap_or(typed);
        Self { typed: typed.into(), key: key.into() }
    }
}

impl Deref for ArtName {
    type Target = str;

    fn deref(&self) -> &str {
        &self.typed
    }
}

impl AsRef<str> for ArtName {
    fn as_ref(&self) -> &str {
        self
    }
}

impl fmt::Display for ArtName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self)
    }
}

impl PartialEq for ArtName {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for ArtName {}

impl Hash for ArtName {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

fn is_bare_word(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic()) && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

impl Serialize for ArtName {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if is_bare_word(self)
            && self.starts_with(char::is_uppercase)
            && !["None", "Some", "NaN"].iter().any(|word| self.starts_with(word))
        {
            RawValue::from_ron(self).map_err(ser::Error::custom)?.serialize(serializer)
        } else {
            serializer.serialize_str(self)
        }
    }
}

impl<'de> Deserialize<'de> for ArtName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // Serde only gives a bare word to an enum that lists it.
        let raw = Box::<RawValue>::deserialize(deserializer)?;
        let word = raw.trim().get_ron().trim_start_matches("r#");
        let name = if is_bare_word(word) { Some(word.to_owned()) } else { raw.into_rust::<String>().ok() };
        name.as_deref().and_then(Self::checked).ok_or_else(|| {
            de::Error::custom(format!("expected a name of up to {MAX_BYTES} bytes, such as Meadow or \"my-art\""))
        })
    }
}
