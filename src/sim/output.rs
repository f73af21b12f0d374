//! Checks where a run's files will go before it starts, so that none takes the place of someone's work.

use std::path::Path;

use super::{Edit, Script, Tuning};
use crate::damage::{GameData, LogLine};
use crate::error::{Error, Result, printable};
use crate::files::{Lines, check_writable, is_pack, is_same_file};
use crate::formats::Export;
use crate::formats::containers::is_game_file;
use crate::progression::Save;
use crate::project::Project;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum OutputKind {
    Recording,
    Log,
    Screenshot,
    Tuning,
    Export,
    Save,
    Pack,
}

impl OutputKind {
    fn name(self) -> &'static str {
        match self {
            Self::Recording => "recording",
            Self::Log => "packet log",
            Self::Screenshot => "screenshot",
            Self::Tuning => "tuning",
            Self::Export => "export",
            Self::Save => "save",
            Self::Pack => "pack",
        }
    }
}

/// Each output must be writable, must be no input and no other output, and may replace only a file of its own
/// kind or one that Samara has no use for. A tuning is read with `data`.
pub(crate) fn check_outputs(outputs: &[(OutputKind, &Path)], inputs: &[&Path], data: &GameData) -> Result<()> {
    for (index, &(kind, path)) in outputs.iter().enumerate() {
        let refuse = |cause: String| {
            Err(Error::new(format!("the {} would overwrite {cause}: choose another name", kind.name())).in_file(path))
        };
        if is_game_file(path) {
            return refuse("one of the game's own files, which are only read".to_owned());
        }
        check_writable(path)?;
        if let Some(input) = inputs.iter().find(|input| is_same_file(path, input)) {
            return refuse(format!("the input {}", printable(input.display())));
        } else if let Some((other, _)) = outputs[..index].iter().find(|(_, other)| is_same_file(path, other)) {
            return refuse(format!("the {}", other.name()));
        } else if let Some(held) = work_in(path, data).filter(|held| *held != kind.name()) {
            return refuse(format!("{} {held}", if held.starts_with('e') { "an" } else { "a" }));
        }
    }
    Ok(())
}

/// What kind of work the file holds, if any.
fn work_in(path: &Path, data: &GameData) -> Option<&'static str> {
    let path = &path.canonicalize().ok().filter(|path| path.metadata().is_ok_and(|file| file.len() > 0))?;
    let has_ending = |endings: &[&str]| {
        path.extension().is_some_and(|own| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
    };
    let first_line = Lines::open(path).and_then(|mut lines| lines.next()).ok().flatten();
    if is_pack(path) {
        Some(if Project::at(path).is_ok() { OutputKind::Pack.name() } else { "zip file" })
    } else if first_line.is_some_and(|(_, line)| LogLine::parse(&line).is_ok()) {
        Some(OutputKind::Log.name())
    } else if Save::load(path).is_ok() {
        Some(OutputKind::Save.name())
    } else if Tuning::load_over(path, None, data).is_ok() {
        Some(OutputKind::Tuning.name())
    } else if let Some(script) = Script::load(path).ok().filter(|script| !script.steps.is_empty()) {
        // A recording always says which seed it had and whether there were mobs.
        let header = &script.steps[0].edits;
        let is_recording = header.iter().filter(|edit| matches!(edit, Edit::Seed(_) | Edit::Mobs(_))).count() >= 2;
        Some(if is_recording { OutputKind::Recording.name() } else { "script" })
    } else if Export::read(path).is_ok_and(|export| export.names().len() > 0) {
        Some(if has_ending(&["xml"]) { OutputKind::Export.name() } else { "map" })
    } else {
        // One with a mistake in it is still someone's work.
        has_ending(&["ron", "tmx", "tsx", "tx", "xml"]).then_some("map, tuning or data file")
    }
}
