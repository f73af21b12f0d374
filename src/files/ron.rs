//! RON as Samara's files use it: versioned, with `Some` implied and errors that suggest a fix.

use std::fmt;

use ron::error::{Error as RonError, SpannedError};
use ron::extensions::Extensions;
use serde::de::{DeserializeOwned, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::error::{Error, Result, unknown};

const NESTING_LIMIT: usize = 32;

fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME).with_recursion_limit(NESTING_LIMIT)
}

/// For a format that has only one version.
pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    parse_up_to::<T, 1>(text)
}

pub(crate) fn parse_up_to<T: DeserializeOwned, const LATEST: u32>(text: &str) -> Result<T> {
    let text = text.trim_start_matches('\u{feff}');
    if text.trim().is_empty() {
        return Err(Error::new("is empty"));
    }
    options().from_str(text).map_err(|SpannedError { code, span }| {
        // A newer file may put a field that this version lacks before its `version`.
        let error = match (declared_version(text).map(Version::<LATEST>::check), code) {
            (Some(Err(newer)), _) => return newer,
            _ if text.contains('\r') && !text.contains('\n') => {
                return Error::new("has lines that end in CR alone: save it with LF or CRLF");
            }
            (_, RonError::NoSuchStructField { expected, found, .. }) => unknown("field", &found, expected),
            (_, RonError::NoSuchEnumVariant { expected, found, .. }) => unknown("name", &found, expected),
            (_, other) => Error::new(other.to_string().chars().take(300).collect::<String>()),
        };
        let place = if span.start.line == span.end.line { span.start } else { span.end };
        error.at(text, place.line, place.col)
    })
}

/// The `version` field of a file that may be otherwise unreadable.
fn declared_version(text: &str) -> Option<u32> {
    struct FindVersion<'a>(&'a mut Option<u32>);

    #[derive(Deserialize)]
    #[serde(field_identifier, rename_all = "lowercase")]
    enum Field {
        Version,
        #[serde(other)]
        Other,
    }

    impl<'de> Visitor<'de> for FindVersion<'_> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a struct")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
            while let Some(Field::Other) = fields.next_key()? {
                fields.next_value::<IgnoredAny>()?;
            }
            *self.0 = Some(fields.next_value()?);
            Ok(())
        }
    }

    let mut version = None;
    // Reading stops at the version, so the parser's complaint about the rest does not matter.
    let _ = ron::Deserializer::from_str_with_options(text, &options()).ok()?.deserialize_any(FindVersion(&mut version));
    version
}

/// Writes `value`, opening up `depth` levels and keeping what is deeper on one line.
pub(crate) fn write(value: &impl Serialize, depth: usize) -> String {
    let layout = ron::ser::PrettyConfig::new().depth_limit(depth).new_line("\n");
    options().to_string_pretty(value, layout).expect("plain data always serialises")
}

/// The same, for a value that needs a later version than the first. Its `version` field must come first.
pub(crate) fn write_version(version: u32, value: &impl Serialize, depth: usize) -> String {
    write(value, depth).replacen("version: 1", &format!("version: {version}"), 1)
}

/// The `version` field of a file format. A file from a later release is refused by name.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Version<const LATEST: u32 = 1>;

impl<const LATEST: u32> Version<LATEST> {
    pub fn check(version: u32) -> Result<Self> {
        match version {
            0 => Err(Error::new("there is no format version 0; the first is 1")),
            _ if version <= LATEST => Ok(Self),
            _ => Err(Error::new(format!(
                "format version {version} is newer than this Samara, which reads up to version {LATEST}"
            ))),
        }
    }
}

impl<const LATEST: u32> Serialize for Version<LATEST> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(1)
    }
}

impl<'de, const LATEST: u32> Deserialize<'de> for Version<LATEST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::check(u32::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

/// For `skip_serializing_if`: saved files hold only what differs from the defaults.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
