//! Every constant of the game in one place, with its presets and its file.

use std::fmt::{self, Display};
use std::path::Path;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use ::ron::value::RawValue;
use bevy::prelude::{Reflect, ReflectDefault, ReflectResource, Resource};
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::damage::{GameData, Rules};
use crate::error::{Error, Result, unknown};
use crate::files::ron::{self, Version};
use crate::files::{MEGABYTE, read_text, write_atomically};
use crate::physics::MovementTuning;
use crate::tuning::{Described, Sections};

pub(crate) const FILE_BYTES: u64 = MEGABYTE;

/// A named set of values. No rule asks which one is active.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Preset {
    /// The early client: it starts and stops at once.
    #[default]
    V40,
    /// The later retail client: inertia, slopes that matter, and sticky landings.
    V83,
}

impl Preset {
    pub(crate) const ALL: [Self; 2] = [Self::V40, Self::V83];
}

impl Display for Preset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::V40 { "v40" } else { "v83" })
    }
}

impl FromStr for Preset {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let name = name.trim().trim_matches('"');
        let found = Self::ALL.into_iter().find(|preset| preset.to_string().eq_ignore_ascii_case(name));
        found.ok_or_else(|| unknown("preset", name, Self::ALL.map(|preset| preset.to_string())))
    }
}

/// All the constants of movement and combat, and the skills and mob kinds.
#[derive(Resource, Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Resource, Clone, Default)]
pub struct Tuning {
    pub(crate) preset: Preset,
    pub(crate) movement: MovementTuning,
    pub(crate) rules: Rules,
}

impl Sections for Tuning {
    fn sections(&self) -> Vec<(&'static str, &dyn Described)> {
        [vec![("movement", &self.movement as &dyn Described)], self.rules.sections()].concat()
    }

    fn sections_mut(&mut self) -> Vec<(&'static str, &mut dyn Described)> {
        std::iter::once(("movement", &mut self.movement as &mut dyn Described))
            .chain(self.rules.sections_mut())
            .collect()
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct TuningFile {
    version: Version,
    preset: Option<Box<RawValue>>,
    data: GameData,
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
                    crate::error::quoted(&key)
                )));
            }
            self.0.push((key, value));
        }
        Ok(self)
    }
}

impl Tuning {
    /// The preset's values.
    pub fn new(preset: Preset) -> Self {
        static V83: LazyLock<Tuning> = LazyLock::new(|| {
            let mut tuning = Tuning { preset: Preset::V83, ..Tuning::default() };
            let text = include_str!("../../assets/presets/v83.ron");
            let skills = tuning.add_data(include_str!("../../assets/data/skills-v83.ron"));
            skills.and_then(|()| tuning.apply(ron::parse(text)?, text)).expect("the built-in preset is valid");
            tuning
        });
        if preset == Preset::V83 { V83.clone() } else { Self::default() }
    }

    /// Opens a saved tuning.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_over(path.as_ref(), None)
    }

    /// Opens a saved tuning, laying its changes over `preset` instead of its own if that is given.
    pub(crate) fn load_over(path: &Path, preset: Option<Preset>) -> Result<Self> {
        Self::from_ron(&read_text(path, FILE_BYTES)?, preset).map_err(|error| error.in_file(path))
    }

    pub(crate) fn from_ron(text: &str, preset: Option<Preset>) -> Result<Self> {
        let file: TuningFile = ron::parse(text)?;
        let own = file
            .preset
            .map(|name| name.trim().get_ron().parse().map_err(|error| point_at(error, "preset", text)))
            .transpose()?;
        let mut tuning = Self::new(preset.or(own).unwrap_or_default());
        tuning.rules.book.data = Arc::new(
            tuning
                .rules
                .book
                .data
                .with(file.data)
                .map_err(|(name, error)| point_at(error, &format!("\"{name}\""), text))?,
        );
        tuning.apply(file.set, text)?;
        Ok(tuning)
    }

    fn apply(&mut self, settings: RawSettings, text: &str) -> Result<()> {
        let set = |(key, value): (String, Box<RawValue>)| {
            self.set(&key, value.trim().get_ron()).map_err(|error| point_at(error, &format!("\"{key}\""), text))
        };
        settings.0.into_iter().try_for_each(set)
    }

    /// Saves its preset's name and only what differs, replacing the file in one step.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        write_atomically(path.as_ref(), self.to_ron().as_bytes())
    }

    pub(crate) fn to_ron(&self) -> String {
        let (base, data) = (self.base(), self.own_data());
        let set: String =
            self.changes_from(&base).iter().map(|(key, value)| format!("        \"{key}\": {value},\n")).collect();
        let data = data
            .map(|data| format!("    data: {},\n", ron::write(&data, 2).replace('\n', "\n    ")))
            .unwrap_or_default();
        format!(
            "(\n    version: {},\n    preset: \"{}\",\n    set: {{\n{set}    }},\n{data})\n",
            Version::CURRENT,
            self.preset
        )
    }

    /// The skills and mobs that differ from its preset's.
    pub(crate) fn own_data(&self) -> Option<GameData> {
        Some(self.rules.book.data.beyond(&Self::new(self.preset).rules.book.data))
            .filter(|data| *data != GameData::default())
    }

    /// Its preset's values, with its own skills and mobs.
    pub(crate) fn base(&self) -> Self {
        let mut base = Self::new(self.preset);
        base.rules.book.data = self.rules.book.data.clone();
        base
    }

    /// Goes to the preset's values, keeping its own skills and mobs.
    pub(crate) fn reset_to(&mut self, preset: Preset) {
        let data = self.own_data().unwrap_or_default();
        *self = Self::new(preset);
        if let Ok(data) = self.rules.book.data.with(data) {
            self.rules.book.data = data.into();
        }
    }

    /// Sets a constant from text, as `--set movement.gravity=1800` does.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        self.set_text(key, value)
    }

    /// Replaces or adds the skills and mob kinds in the RON `text`, by name.
    pub fn add_data(&mut self, text: &str) -> Result<()> {
        self.rules.book.add_data(text)
    }

    pub(crate) fn add_data_file(&mut self, path: &Path) -> Result<()> {
        self.add_data(&read_text(path, FILE_BYTES)?).map_err(|error| error.in_file(path))
    }

    /// The player's movement constants.
    pub fn movement(&self) -> &MovementTuning {
        &self.movement
    }
}

fn point_at(error: Error, needle: &str, text: &str) -> Error {
    match text.find(needle) {
        Some(offset) => error.at_byte(text, offset),
        None => error,
    }
}
