//! The one error type: what went wrong, in which file, and where.

use std::fmt::{self, Display};
use std::path::Path;

use super::platform::as_given;

/// A result whose error can be shown to a user as it is.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Bad input or a failed file operation. Its `Display` names the file and the cause.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub struct Error {
    message: String,
    file: Option<String>,
    place: Option<Box<Location>>,
}

#[derive(Clone, Debug, PartialEq)]
struct Location {
    line: usize,
    column: usize,
    excerpt: String,
    caret: usize,
}

/// How many characters an excerpt shows on each side, since a whole file may be one line.
const EXCERPT_REACH: usize = 60;

impl Error {
    pub(crate) fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), file: None, place: None }
    }

    /// Names the file, unless the error already comes from another.
    pub(crate) fn in_file(mut self, file: impl AsRef<Path>) -> Self {
        self.file.get_or_insert_with(|| printable(as_given(file.as_ref()).display()));
        self
    }

    /// Points into `text`. Lines and columns count from 1.
    pub(crate) fn at(mut self, text: &str, line: usize, column: usize) -> Self {
        let column = column.max(1);
        let skipped = (column - 1).saturating_sub(EXCERPT_REACH);
        let source = text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
        let shown = source.chars().skip(skipped).take(2 * EXCERPT_REACH);
        let excerpt = shown.map(|c| if c.is_control() { ' ' } else { c }).collect();
        self.place = Some(Box::new(Location { line, column, excerpt, caret: column - 1 - skipped }));
        self
    }

    /// Names the line, where there is no text to point into.
    pub(crate) fn on_line(self, line: usize) -> Self {
        Self { message: format!("line {line}: {}", self.message), ..self }
    }

    /// Points at a byte of `text`.
    pub(crate) fn at_byte(self, text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |end| end + 1);
        let line = before.bytes().filter(|&byte| byte == b'\n').count() + 1;
        self.at(text, line, before[line_start..].chars().count() + 1)
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, &self.place) {
            (Some(file), Some(place)) => write!(f, "{file}:{}:{}: ", place.line, place.column)?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(place)) => write!(f, "line {}, column {}: ", place.line, place.column)?,
            (None, None) => {}
        }
        f.write_str(&self.message)?;
        match self.place.as_deref() {
            Some(Location { line, excerpt, caret, .. }) if !excerpt.trim().is_empty() => {
                write!(f, "\n{line:>5} | {excerpt}\n      | {:caret$}^", "")
            }
            _ => Ok(()),
        }
    }
}

/// A user's text with its control characters spelt out, so that it can neither steer a terminal nor start a line.
pub(crate) fn printable(text: impl Display) -> String {
    let mut shown = String::new();
    for c in text.to_string().chars() {
        if c.is_control() { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown
}

/// A path as it would be typed in a command that is being suggested.
pub(crate) fn shell_word(path: &Path) -> String {
    let text = printable(
        if path.to_string_lossy().starts_with('-') { Path::new(".").join(path) } else { path.to_owned() }.display(),
    );
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "-_./:".contains(c) || std::path::is_separator(c));
    if is_plain { text } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

/// Quotes a user's word, cut short so that a huge one cannot flood a message.
pub(crate) fn quoted(word: &str) -> String {
    let start: String = word.chars().take(EXCERPT_REACH).filter(|c| !c.is_control()).collect();
    let cut = if word.chars().nth(EXCERPT_REACH).is_some() { "..." } else { "" };
    format!("`{start}{cut}`")
}

/// Says that `word` is no known `thing`, and suggests the nearest of `known`.
pub(crate) fn unknown<S: AsRef<str>>(thing: &str, word: &str, known: impl IntoIterator<Item = S>) -> Error {
    Error::new(format!("unknown {thing} {}{}", quoted(word), suggestion(word, known)))
}

/// The end of a message about `word`: the nearest of `known`, or all of them if they are few.
pub(crate) fn suggestion<S: AsRef<str>>(word: &str, known: impl IntoIterator<Item = S>) -> String {
    let known: Vec<S> = known.into_iter().collect();
    let typed: String = word.chars().take(EXCERPT_REACH).collect::<String>().to_lowercase();
    let likeness = |name: &str| {
        let name = name.to_lowercase();
        let like = |name: &str| strsim::normalized_damerau_levenshtein(&typed, name);
        // A key typed without its section still finds its match.
        like(&name).max(name.rsplit_once('.').map_or(0.0, |(_, tail)| like(tail)))
    };
    let names = known.iter().map(AsRef::as_ref);
    match names.clone().map(|name| (likeness(name), name)).max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((0.5.., name)) => format!("; did you mean {}?", quoted(name)),
        Some(_) if known.len() <= 24 => format!("; expected one of {}", printable(Vec::from_iter(names).join(", "))),
        _ => String::new(),
    }
}

/// `a`, `a and b`, or `a, b and c`.
pub(crate) fn in_words(names: &[String]) -> String {
    match names {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}
