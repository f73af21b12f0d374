//! RON as Samara's files use it: versioned, with `Some` implied and errors that suggest a fix.

use std::fmt;

use ron::error::{Error as RonError, Span, SpannedError};
use ron::extensions::Extensions;
use serde::de::{DeserializeOwned, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::syntax::Source;
use crate::plumbing::error::{Error, Result, unknown};

/// Of every kind of file that Samara writes. It reads this version and all earlier ones.
pub(crate) const FORMAT_VERSION: u32 = 3;
const NESTING_LIMIT: usize = 32;
pub(crate) const BACKSLASH_ADVICE: &str =
    r#"in quotes, a `\` starts an escape: write a path as "C:/Games" or "C:\\Games""#;

fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME).with_recursion_limit(NESTING_LIMIT)
}

pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    let text = text.trim_start_matches('\u{feff}');
    if text.trim().is_empty() {
        return Err(Error::new("is empty"));
    }
    options().from_str(text).map_err(|SpannedError { code, span }| {
        // A newer file may put a field that this version lacks before its `version`.
        let error = match (declared_version(text).map(Version::check), code) {
            (Some(Err(newer)), _) => return newer,
            _ if text.contains('\r') && !text.contains('\n') => {
                return Error::new("has lines that end in CR alone: save it with LF or CRLF");
            }
            (_, RonError::NoSuchStructField { expected, found, .. }) => unknown("field", &found, expected),
            (_, RonError::NoSuchEnumVariant { expected, found, .. }) => unknown("name", &found, expected),
            (_, RonError::InvalidEscape(_)) => Error::new(BACKSLASH_ADVICE),
            (_, other) => Error::new(
                typing_slip(text, &span, &other).unwrap_or_else(|| other.to_string().chars().take(300).collect()),
            ),
        };
        let place = if span.start.line == span.end.line { span.start } else { span.end };
        error.at(text, place.line, place.col)
    })
}

/// The parser only says what it expected. This names the slip, where it is a common one.
fn typing_slip(text: &str, span: &Span, error: &RonError) -> Option<String> {
    let line = text.lines().nth(span.end.line.checked_sub(1)?)?;
    let offset = |column: usize| line.char_indices().nth(column.saturating_sub(1)).map_or(line.len(), |(at, _)| at);
    let start = if span.start.line == span.end.line { offset(span.start.col.min(span.end.col)) } else { 0 };
    let near = || line[start..offset(span.end.col + 1)].chars();
    let is_digit = |c: char| c.is_ascii_digit();
    let is_between_digits = |mark: char| {
        // The parser stops at the mark, or just after it.
        let (before, after) = line.split_at(start);
        let (before, after) = match before.strip_suffix(mark) {
            Some(before) => (before, Some(after)),
            None => (before, after.strip_prefix(mark)),
        };
        before.ends_with(is_digit) && after.is_some_and(|after| after.starts_with(is_digit))
    };
    if matches!(error, RonError::Message(_)) {
        None
    } else if let Some(space) = near().find(|&c| (c.is_whitespace() && !c.is_ascii()) || "\u{200b}\u{feff}".contains(c))
    {
        let code = u32::from(space);
        Some(format!("has a no-break or other special space (U+{code:04X}), as pasted text may: type a plain one"))
    } else if near().any(|c| "\u{201c}\u{201d}\u{2018}\u{2019}\u{201e}".contains(c)) {
        Some("has curly quotes, as a word processor makes: type plain ones, as in \"name\"".to_owned())
    } else if near().any(|c| "\u{2212}\u{2013}\u{2014}".contains(c)) {
        Some("has a dash where a number needs a plain minus, `-`".to_owned())
    } else if is_between_digits(',') {
        Some("a number has no comma in it: write 4000 for 4,000, and 1.5 for 1,5".to_owned())
    } else if is_between_digits('.') {
        Some("this must be a whole number, with no decimal point".to_owned())
    } else {
        None
    }
}

/// The `version` field of a file that may be otherwise unreadable.
pub(crate) fn declared_version(text: &str) -> Option<u32> {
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

/// `typed` is a file that reads as the value that [`write()`] gives as `old`. Gives it with only the changes that make it
/// read as `new`, and with the current version.
pub(crate) fn written_over(typed: &str, old: &str, new: &str) -> Result<String> {
    Source::rewritten(typed, &old.replacen(&format!("version: {FORMAT_VERSION}"), "version: 0", 1), new)
}

/// Joins two edits of `base`, field by field. Where both changed the same field, `winner` has it.
pub(crate) fn merged<T: Serialize + DeserializeOwned>(base: &T, winner: &T, other: &T) -> Result<T> {
    parse(&Source::rewritten(&write(other, 0), &write(base, 0), &write(winner, 0))?)
}

/// The `version` field of a file format. A file from a later release is refused by name.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Version;

impl Version {
    pub fn check(version: u32) -> Result<Self> {
        match version {
            0 => Err(Error::new("there is no format version 0; the first is 1")),
            _ if version <= FORMAT_VERSION => Ok(Self),
            _ => Err(Error::new(format!(
                "format version {version} is newer than this Samara, which reads up to version {FORMAT_VERSION}"
            ))),
        }
    }
}

impl Serialize for Version {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(FORMAT_VERSION)
    }
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::check(u32::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

/// For `skip_serializing_if`: saved files hold only what differs from the defaults.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
