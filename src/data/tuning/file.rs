//! A tuning as a file: a preset's name, and only what differs from it.

use std::fmt;
use std::path::Path;

use ::ron::value::RawValue;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::{Preset, Tuning};
use crate::data::catalog::Catalog;
use crate::data::project::Project;
use crate::plumbing::constants::Sections;
use crate::plumbing::error::{Error, Result};
use crate::plumbing::files::ron::{self, FORMAT_VERSION, Version};
use crate::plumbing::files::syntax::Source;
use crate::plumbing::files::{
    MEGABYTE, check_size, has_ending, is_file, is_same_file, read_text, resolved, write_atomically,
};

const FILE_BYTES: u64 = MEGABYTE;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct TuningFile {
    version: Version,
    preset: Option<Box<RawValue>>,
    data: Catalog,
    set: RawSettings,
}

/// Keys and their values as written, in order.
#[derive(Default)]
struct RawSettings(Vec<(String, Box<RawValue>)>);

impl<'de> Deserialize<'de> for RawSettings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for RawSettings {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a map like { \"movement.gravity\": 1800 }")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = entries.next_entry::<String, _>()? {
            if self.0.len() >= 4096 || self.0.iter().any(|(earlier, _)| *earlier == key) {
                return Err(serde::de::Error::custom(format!(
                    "{} is set twice, or is one key too many",
                    crate::plumbing::error::quoted(&key)
                )));
            }
            self.0.push((key, value));
        }
        Ok(self)
    }
}

/// Whether the file is meant as a tuning, though it may have a mistake.
pub(crate) fn is_tuning(path: &Path) -> bool {
    let source = has_ending(path, &["ron", "txt"]).then(|| read_text(path, FILE_BYTES).ok()).flatten().map(Source);
    source.is_some_and(|source| ["preset", "set"].iter().any(|field| source.0.contains(field) && source.has(&[field])))
}

/// Reads a designer's file of skills and mob kinds.
pub(crate) fn load_data(path: &Path) -> Result<Catalog> {
    let text = read_text(path, FILE_BYTES)?;
    // Laid over the built-in data first, since only that error has a line number.
    Tuning::default().add_data(&text).and_then(|()| ron::parse(&text)).map_err(|error| error.in_file(path))
}

impl Tuning {
    /// Opens a saved tuning.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_over(path.as_ref(), None, &Catalog::default())
    }

    /// A project's tuning, with the entries of its data file.
    pub(crate) fn of_project(project: &Project) -> Result<Self> {
        let data = project.data.as_deref().map_or(Ok(Catalog::default()), load_data)?;
        if is_file(&project.tuning) {
            Self::load_over(&project.tuning, None, &data)
        } else {
            Self::from_ron("()", None, &data)
        }
    }

    /// The same over `preset` instead of its own if that is given, and with the entries of a data file.
    pub(crate) fn load_over(path: &Path, preset: Option<Preset>, data: &Catalog) -> Result<Self> {
        let text = read_text(path, FILE_BYTES)?;
        let mut tuning = Self::from_ron(&text, preset, data).map_err(|error| error.in_file(path))?;
        // Before version 3, a project's own tuning could be left with entries that its data file had replaced.
        let is_old = ron::declared_version(&text).is_none_or(|version| version < 3);
        let is_own = |folder| Project::at(folder).is_ok_and(|it| it.is_some_and(|it| is_same_file(&it.tuning, path)));
        if is_old && tuning.overrides(data) && resolved(path).ancestors().skip(1).any(is_own) {
            tuning.add_entries(data)?;
        }
        Ok(tuning)
    }

    /// Whether it has any of the entries of `data` otherwise than `data` has.
    pub(crate) fn overrides(&self, data: &Catalog) -> bool {
        self.rules.catalog.with(data.clone()).is_ok_and(|with| !with.has_same_entries(&self.rules.catalog))
    }

    /// The text's own entries are laid over those of `data`.
    pub(crate) fn from_ron(text: &str, preset: Option<Preset>, data: &Catalog) -> Result<Self> {
        let file = ron::parse::<TuningFile>(text)?;
        let own = file
            .preset
            .map(|name| name.trim().get_ron().parse().map_err(|error| point_at(error, "preset", text)))
            .transpose()?;
        let mut tuning = Self::new(preset.or(own).unwrap_or_default());
        let with_own = tuning.rules.catalog.with(file.data.clone());
        tuning.rules.catalog = with_own.map_err(|(name, error)| point_at(error, &format!("\"{name}\""), text))?.into();
        // Its own go in before and after, so that the lists have the order that stored runs' checksums count.
        [data, &file.data].into_iter().try_for_each(|entries| tuning.add_entries(entries))?;
        tuning.apply(file.set, text)?;
        Ok(tuning)
    }

    /// Sets the keys of a RON map such as `{ "movement.gravity": 1800 }`.
    pub(super) fn set_all(&mut self, text: &str) -> Result<()> {
        self.apply(ron::parse(text)?, text)
    }

    fn apply(&mut self, settings: RawSettings, text: &str) -> Result<()> {
        let set = |(key, value): (String, Box<RawValue>)| {
            self.set(&key, value.trim().get_ron()).map_err(|error| point_at(error, &format!("\"{key}\""), text))
        };
        settings.0.into_iter().try_for_each(set)
    }

    /// Saves its preset's name and only what differs, replacing the file in one step. In a file that is a
    /// tuning already, only the values that differ are touched, so its comments stay.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.save_without(path.as_ref(), &Catalog::default(), None)
    }

    /// The same, leaving out the entries of a data file. A new file starts as a copy of `original`.
    pub(crate) fn save_without(&self, path: &Path, data: &Catalog, original: Option<&Path>) -> Result<()> {
        let mut texts = std::iter::once(path)
            .chain(original)
            .filter(|path| is_file(path))
            .filter_map(|path| read_text(path, FILE_BYTES).ok());
        let text = texts.find(|text| Self::from_ron(text, None, data).is_ok());
        let text = self.written_over(text.unwrap_or_else(|| self.blank_file()), data);
        let text = text.and_then(|text| check_size(text.len() as u64, FILE_BYTES).map(|()| text));
        write_atomically(path, text.map_err(|error| error.in_file(path))?.as_bytes())
    }

    /// The text of a new file.
    pub(crate) fn to_ron(&self) -> Result<String> {
        self.written_over(self.blank_file(), &Catalog::default())
    }

    fn blank_file(&self) -> String {
        format!("(\n    version: {FORMAT_VERSION},\n    preset: \"{}\",\n    set: {{\n    }},\n)\n", self.preset)
    }

    /// Edits the text of a tuning file until, laid over `data`, it reads as this tuning.
    fn written_over(&self, text: String, data: &Catalog) -> Result<String> {
        let mut source = Source(text);
        let read = |source: &Source| Self::from_ron(&source.0, None, data);
        if read(&source)?.preset != self.preset {
            source.set(&["preset"], &format!("\"{}\"", self.preset))?;
        }
        if !read(&source)?.rules.catalog.has_same_entries(&self.rules.catalog) {
            let own = self.clone().without_entries(data).own_data().unwrap_or_default();
            source.set(&["data"], &own.to_ron(2))?;
        }
        for (key, value) in self.changes_from(&read(&source)?) {
            if !source.has(&["set"]) {
                source.set(&["set"], "{\n}")?;
            }
            source.set(&["set", &key], &value.to_string())?;
        }
        if ron::declared_version(&source.0) != Some(FORMAT_VERSION) {
            source.set(&["version"], &FORMAT_VERSION.to_string())?;
        }
        // Never write what could not be opened again.
        read(&source).map(|_| source.0)
    }
}

fn point_at(error: Error, needle: &str, text: &str) -> Error {
    match text.find(needle) {
        Some(offset) => error.at_byte(text, offset),
        None => error,
    }
}
