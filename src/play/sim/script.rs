//! Scripts: the keys held on each tick, and the edits made between ticks.

use std::fmt::{self, Display};
use std::str::FromStr;

use bevy::math::DVec2;

use super::edit::parse_point;
use super::party::MAX_PLAYERS;
use super::stamp::ProjectStamp;
use super::{Edit, PartyKeys};
use crate::data::tuning::Tuning;
use crate::mechanics::damage::Stats;
use crate::mechanics::physics::Keys;
use crate::plumbing::constants::{Described, Sections};
use crate::plumbing::error::{Error, Result, quoted};
use crate::plumbing::files::ron::{FORMAT_VERSION, Version};

/// Keys over time, written as in `10 R; 1 R J; 25`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    /// The edits of the first step are the script's header.
    pub(crate) steps: Vec<Step>,
    /// In a saved run: the project that it was made in, and where the player was at its end.
    pub(crate) project: Option<ProjectStamp>,
    pub(crate) end: Option<DVec2>,
}

/// Edits, and then `keys` held for `ticks`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Step {
    pub edits: Vec<Edit>,
    pub ticks: u32,
    pub keys: PartyKeys,
}

impl Script {
    /// The first player's keys in each tick.
    pub fn keys(&self) -> impl Iterator<Item = Keys> {
        self.steps.iter().flat_map(|step| std::iter::repeat_n(step.keys.first(), step.ticks as usize))
    }

    /// Each tick's keys, with the edits that come before it.
    pub(crate) fn ticks(&self) -> impl Iterator<Item = (&[Edit], PartyKeys)> {
        self.steps.iter().flat_map(Step::each_tick)
    }

    pub(crate) fn edits(&self) -> impl Iterator<Item = &Edit> {
        self.steps.iter().flat_map(|step| &step.edits)
    }

    /// Its steps and their edits, with no version line, to follow other text.
    pub(crate) fn steps_text(&self) -> String {
        self.steps.iter().map(Step::to_string).collect()
    }

    pub(crate) fn trailing_edits(&self) -> &[Edit] {
        self.steps.last().filter(|step| step.ticks == 0).map_or(&[], |step| &step.edits)
    }

    pub(crate) fn length(&self) -> u64 {
        self.steps.iter().map(|step| u64::from(step.ticks)).sum()
    }

    /// The directives at the top, which flags may override.
    pub(crate) fn header(&self) -> &[Edit] {
        let is_play =
            |edit: &Edit| matches!(edit, Edit::Start | Edit::Flag(..) | Edit::Break(_) | Edit::Hp(..) | Edit::Truce(_));
        self.steps.first().and_then(|step| step.edits.split(is_play).next()).unwrap_or_default()
    }

    pub(crate) fn take_header(&mut self) -> Vec<Edit> {
        let length = self.header().len();
        self.steps.first_mut().map(|step| step.edits.drain(..length).collect()).unwrap_or_default()
    }

    pub(crate) fn push_keys(&mut self, keys: impl Into<PartyKeys>, ticks: u32) {
        let keys = keys.into();
        match self.steps.last_mut() {
            _ if ticks == 0 => {}
            Some(last) if (last.ticks == 0 || last.keys == keys) && last.ticks.checked_add(ticks).is_some() => {
                (last.keys, last.ticks) = (keys, last.ticks + ticks)
            }
            _ => self.steps.push(Step { edits: Vec::new(), ticks, keys }),
        }
    }

    pub(crate) fn append(&mut self, other: Self) {
        for Step { edits, ticks, keys } in other.steps {
            edits.into_iter().for_each(|edit| self.push_edit(edit));
            self.push_keys(keys, ticks);
        }
    }

    pub(crate) fn push_edit(&mut self, edit: Edit) {
        match self.steps.last_mut() {
            Some(last) if last.ticks == 0 => last.edits.push(edit),
            _ => self.steps.push(Step { edits: vec![edit], ..Step::default() }),
        }
    }

    /// `scratch` follows the edits, so that a bad key is an error with a line and not a surprise later.
    fn push_text(&mut self, text: &str, version: &mut u32, scratch: &mut Tuning) -> Result<()> {
        let Some(directive) = text.strip_prefix('@') else {
            let (keys, ticks) = parse_step(text)?;
            self.push_keys(keys, ticks);
            return Ok(());
        };
        let (name, argument) = directive.split_once(char::is_whitespace).unwrap_or((directive, ""));
        match (name.to_lowercase().as_str(), argument.trim()) {
            ("version", number) => {
                *version = number.parse().map_err(|_| Error::new("@version needs a whole number"))?;
                Version::check(*version)?;
            }
            ("project", stamp) => self.project = Some(stamp.parse()?),
            ("end", point) => self.end = Some(parse_point(point)?),
            (name, argument) => {
                let edit = Edit::parse(name, argument, *version)?;
                // Skills and classes, and so their keys, may yet come from a flag.
                let is_of_data =
                    |key: &str| key.starts_with("levels.") || (scratch.get(key).is_none() && is_a_stat(key));
                if !matches!(&edit, Edit::Set(key, _) if is_of_data(key)) {
                    edit.apply_to_tuning(scratch)?;
                }
                // What release 2 recorded was played with only the maps, mobs and traps of the game's own data.
                let has_game = || self.edits().chain([&edit]).any(|it| matches!(it, Edit::Game(_)));
                let is_older_play = *version == 2 && matches!(edit, Edit::Game(_) | Edit::Preset(_)) && has_game();
                self.push_edit(edit);
                if is_older_play {
                    self.push_edit(Edit::Set("combat.follow_game_data".to_owned(), "false".to_owned()));
                }
            }
        }
        Ok(())
    }
}

fn parse_step(text: &str) -> Result<(PartyKeys, u32)> {
    let (count, letters) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let refuse = |_| {
        Error::new(format!(
            "a step starts with a tick count from 0 to {}, as in `10 R`, not {}",
            u32::MAX,
            quoted(text)
        ))
    };
    let (ticks, mut party) = (count.parse().map_err(refuse)?, PartyKeys::default());
    for (player, letters) in letters.split('|').enumerate() {
        let too_many = || Error::new(format!("a step has the keys of at most {MAX_PLAYERS} players"));
        *party.0.get_mut(player).ok_or_else(too_many)? = parse_keys(letters)?;
    }
    Ok((party, ticks))
}

fn is_a_stat(key: &str) -> bool {
    let is_of_ammo = |name: &str| name.ends_with("_attack") || name.ends_with('s');
    let (section, name) = key.split_once('.').unwrap_or_default();
    !["", "movement", "dummy", "combat"].contains(&section)
        && (Stats::default().value(name).is_some() || is_of_ammo(name))
}

fn parse_keys(letters: &str) -> Result<Keys> {
    let mut keys = Keys::NONE;
    for word in letters.split_whitespace() {
        let refuse = || {
            Error::new(format!(
                "{} is not a key: they are L R U D J B A H M C I and 1 to 9, and `;` ends a step",
                quoted(word)
            ))
        };
        // `10 R 25` is a missing `;` far more often than skills 2 and 5 together.
        if word.len() > 1 && word.contains(|c: char| c.is_ascii_digit()) {
            return Err(refuse());
        }
        for letter in word.chars() {
            keys |= Keys::from_letter(letter).ok_or_else(refuse)?;
        }
    }
    Ok(keys)
}

/// The steps of one line, each with its offset. Inside double quotes, `;` and `#` are only text.
fn split_line(line: &str) -> Vec<(usize, &str)> {
    let mut parts = Vec::new();
    let mut start = 0;
    let mut in_quotes = false;
    let mut escaped = false;
    for (offset, c) in line.char_indices().chain([(line.len(), '\n')]) {
        in_quotes ^= c == '"' && !escaped;
        escaped = c == '\\' && !escaped;
        if c == '\n' || (!in_quotes && matches!(c, ';' | '#')) {
            let part = line[start..offset].trim_start();
            parts.push((offset - part.len(), part.trim_end()));
            start = offset + 1;
            if c == '#' {
                break;
            }
        }
    }
    parts.retain(|(_, part)| !part.is_empty());
    parts
}

impl FromStr for Script {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim_start_matches('\u{feff}');
        let mut script = Self::default();
        let mut scratch = Tuning::default();
        let mut line_start = 0;
        let mut version = 1;
        for line in text.split(['\n', '\r']) {
            for (offset, part) in split_line(line) {
                script
                    .push_text(part, &mut version, &mut scratch)
                    .map_err(|error| error.at_byte(text, line_start + offset))?;
            }
            line_start += line.len() + 1;
        }
        Ok(script)
    }
}

impl Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "@version {FORMAT_VERSION}")?;
        self.project.iter().try_for_each(|project| writeln!(f, "@project {project}"))?;
        self.end.iter().try_for_each(|end| writeln!(f, "@end {},{}", end.x, end.y))?;
        f.write_str(&self.steps_text())
    }
}

impl Step {
    pub fn each_tick(&self) -> impl Iterator<Item = (&[Edit], PartyKeys)> {
        (0..self.ticks).map(|tick| (if tick == 0 { &self.edits[..] } else { &[] }, self.keys))
    }
}

impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.edits.iter().try_for_each(|edit| writeln!(f, "{edit}"))?;
        match (self.ticks, self.keys) {
            (0, _) => Ok(()),
            (ticks, keys) if keys.used().is_empty() => writeln!(f, "{ticks}"),
            (ticks, keys) => writeln!(f, "{ticks} {keys}"),
        }
    }
}
