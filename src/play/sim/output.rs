//! Checks where a run's files will go before it starts, so that none takes the place of someone's work.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::{Edit, Script};
use crate::data::art::DollPicture;
use crate::data::catalog::Catalog;
use crate::data::formats::Export;
use crate::data::formats::containers::is_game_file;
use crate::data::formats::export::{holds_original, is_export};
use crate::data::tuning::Tuning;
use crate::play::combat::log::LogLine;
use crate::play::progression::Save;
use crate::plumbing::error::{Error, Result, printable};
use crate::plumbing::files::{Lines, check_writable, has_ending, is_pack, is_same_file, is_written_pack};

/// The text field by which a screenshot is told from any other PNG.
pub(crate) const SCREENSHOT_MARK: (&str, &str) = ("Software", "Samara");
pub(crate) const AVATAR_MARK: (&str, &str) = ("Source", "samara avatar");

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum OutputKind {
    Recording,
    /// A playtester's.
    Run,
    Log,
    Screenshot,
    /// A picture of the game's own character, or its description.
    Avatar,
    Tuning,
    Export,
    /// One that also holds all of an original, such as its NPCs and art.
    ExportOver,
    /// The bot's.
    Save,
    Pack,
}

impl OutputKind {
    fn name(self) -> &'static str {
        match self {
            Self::Recording => "recording",
            Self::Run => "playtester's run",
            Self::Log => "packet log",
            Self::Screenshot => "screenshot",
            Self::Avatar => "character's picture",
            Self::Tuning => "tuning",
            Self::Export | Self::ExportOver => "export",
            Self::Save => "save",
            Self::Pack => "pack",
        }
    }

    fn replaces(self, earlier: Self) -> bool {
        self == earlier || (self, earlier) == (Self::ExportOver, Self::Export)
    }
}

/// What may be written over, besides an earlier output of the same kind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Overwrite {
    /// In the window, where the user chooses another name.
    Never,
    /// On the command line, with whether `--force` was given.
    IfForced(bool),
}

/// Each output must be writable, and must be no input and no other output. A tuning is read with `data`.
pub(crate) fn check_outputs(
    outputs: &[(OutputKind, &Path)],
    inputs: &[&Path],
    data: &Catalog,
    overwrite: Overwrite,
) -> Result<()> {
    for (index, &(kind, path)) in outputs.iter().enumerate() {
        let refuse = |what: &str, or_else: &str| {
            let cause = format!("the {} would overwrite {what}: choose another name{or_else}", kind.name());
            Err(Error::new(cause).in_file(path))
        };
        if is_game_file(path) {
            return refuse("one of the game's own files, which are only read", "");
        }
        check_writable(path)?;
        if let Some(input) = inputs.iter().find(|input| is_same_file(path, input)) {
            return refuse(&format!("the input {}", printable(input.display())), "");
        } else if let Some((other, _)) = outputs[..index].iter().find(|(_, other)| is_same_file(path, other)) {
            return refuse(&format!("the {}", other.name()), "");
        } else if overwrite == Overwrite::IfForced(true) || !path.metadata().is_ok_and(|file| file.len() > 0) {
            continue;
        }
        let held = match earlier_output(path, data) {
            Ok(earlier) if kind.replaces(earlier) => continue,
            Ok(OutputKind::ExportOver) => "an export that holds its original's NPCs and art".to_owned(),
            Ok(OutputKind::Export) => "an export".to_owned(),
            Ok(earlier) => format!("a {}", earlier.name()),
            Err(other) => other.to_owned(),
        };
        return refuse(&held, if overwrite == Overwrite::Never { "" } else { ", or pass --force" });
    }
    Ok(())
}

/// Which output the file is, or else what it holds.
fn earlier_output(path: &Path, data: &Catalog) -> Result<OutputKind, &'static str> {
    // `-` would be standard input.
    let path = &Path::new(".").join(path);
    let mut start = Vec::new();
    File::open(path)
        .and_then(|file| file.take(1024).read_to_end(&mut start))
        .map_err(|_| "a file that it cannot read")?;
    let start = String::from_utf8_lossy(&start);
    let first_line = Lines::open(path).and_then(|mut lines| lines.next()).ok().flatten();
    if is_pack(path) {
        if is_written_pack(path) { Ok(OutputKind::Pack) } else { Err("a zip file that `samara pack` did not make") }
    } else if start.starts_with("\u{fffd}PNG") {
        let marks = [(SCREENSHOT_MARK, OutputKind::Screenshot), (AVATAR_MARK, OutputKind::Avatar)];
        let mark = marks.into_iter().find(|((field, text), _)| start.contains(&format!("tEXt{field}\0{text}")));
        mark.map(|(_, kind)| kind).ok_or("a picture")
    } else if start.starts_with(DollPicture::HEADING) {
        Ok(OutputKind::Avatar)
    } else if is_export(&start) {
        Ok(if holds_original(&start) { OutputKind::ExportOver } else { OutputKind::Export })
    } else if first_line.is_some_and(|(_, line)| LogLine::parse(&line).is_ok()) {
        Ok(OutputKind::Log)
    } else if Save::load(path).is_ok() {
        if start.starts_with(Save::BOTS_HEADING) { Ok(OutputKind::Save) } else { Err("a player's saved game") }
    } else if Tuning::load_over(path, None, data).is_ok() {
        Ok(OutputKind::Tuning)
    } else if let Some(script) = Script::load(path).ok().filter(|script| !script.steps.is_empty()) {
        // A recording always says which seed it had and whether there were mobs.
        let settings = script.steps[0].edits.iter().filter(|edit| matches!(edit, Edit::Seed(_) | Edit::Mobs(_)));
        match (script.end.is_some() || script.project.is_some(), settings.count() >= 2 && start.contains("@version")) {
            (true, _) => Ok(OutputKind::Run),
            (_, true) => Ok(OutputKind::Recording),
            _ => Err("a script"),
        }
    } else if Export::read(path).is_ok_and(|export| export.names().len() > 0) {
        Err("a map")
    } else if has_ending(path, &["ron", "tmx", "tsx", "tx", "xml"]) {
        Err("a map, tuning or data file")
    } else {
        Err("a file that Samara did not write")
    }
}
