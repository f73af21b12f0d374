//! Something that is wrong with a game, and where it can be mended.

use std::fmt::{self, Display};

use bevy::math::DVec2;

use crate::play::level::MapSource;
use crate::plumbing::error::quoted;
use crate::plumbing::fields::Names;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Severity {
    Error,
    Warning,
    /// The author should know it, and need not mend it.
    Note,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Place {
    /// The text names the file.
    File,
    /// The same, for one of the project's pictures or sounds.
    Art,
    /// The adventure as a whole.
    Story,
    Entry(Names, String),
    Map(MapSource, Option<DVec2>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Problem {
    pub severity: Severity,
    pub place: Place,
    pub text: String,
    /// It may be gone once the others are mended.
    pub is_consequence: bool,
}

impl Problem {
    pub fn new(severity: Severity, place: Place, text: impl Display) -> Self {
        Self { severity, place, text: text.to_string(), is_consequence: false }
    }

    /// An error in one entry of the data.
    pub fn of(kind: Names, name: &str, fault: impl Display) -> Self {
        let word = if kind == Names::Npc { "NPC".to_owned() } else { format!("{kind:?}").to_lowercase() };
        Self::new(Severity::Error, Place::Entry(kind, name.to_owned()), format!("{word} {}: {fault}", quoted(name)))
    }

    pub fn of_story(text: impl Display) -> Self {
        Self::new(Severity::Error, Place::Story, text)
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["error", "warning", "note"][*self as usize])
    }
}
