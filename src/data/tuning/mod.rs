//! Every constant of the game in one place, with its presets. `file` saves and opens a tuning.

mod build;
pub(crate) mod file;
mod keys;
mod rules;

use std::fmt::{self, Display};
use std::str::FromStr;
use std::sync::LazyLock;

use bevy::prelude::{Reflect, ReflectDefault, ReflectResource, Resource};

pub(crate) use rules::Rules;

use crate::data::catalog::Catalog;
use crate::mechanics::physics::MovementTuning;
use crate::plumbing::constants::{Constant, Described, Sections, Value};
use crate::plumbing::error::{Error, Result, unknown};

/// A named set of values. No rule asks which one is active.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Preset {
    /// The early client: it starts and stops at once.
    #[default]
    V40,
    /// The later client as others describe it: inertia, slopes that matter, and sticky landings.
    V83,
    /// That, with the finer rules that moves captured from real clients show.
    Retail,
    /// Our own, and no client's: full air control, a jump that answers to the key, a double jump and a teleport.
    Modern,
}

impl Preset {
    pub(crate) const ALL: [Self; 4] = [Self::V40, Self::V83, Self::Retail, Self::Modern];

    /// For someone who is choosing.
    #[cfg(feature = "window")]
    pub(crate) fn about(self) -> &'static str {
        match self {
            Self::V40 => "The early client, by a write-up of its code. It starts and stops at once",
            Self::V83 => "The later client, as others describe it. It has inertia",
            Self::Retail => "Fitted to moves that were captured from real clients",
            Self::Modern => "Samara's own: air control, a double jump and a teleport",
        }
    }
}

impl Display for Preset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::V40 => "v40",
            Self::V83 => "v83",
            Self::Retail => "retail",
            Self::Modern => "modern",
        })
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
    fn constants(&self) -> Vec<Constant> {
        [self.movement.describe(), self.rules.constants()].concat()
    }

    fn get(&self, key: &str) -> Option<Value> {
        key.strip_prefix("movement.").map_or_else(|| self.rules.get(key), |name| self.movement.value(name))
    }

    fn put(&mut self, key: &str, value: Value) {
        match key.strip_prefix("movement.") {
            Some(name) => self.movement.store(name, value),
            None => self.rules.put(key, value),
        }
    }
}

impl Tuning {
    /// The preset's values.
    pub fn new(preset: Preset) -> Self {
        static V83: LazyLock<Tuning> = LazyLock::new(|| {
            let mut tuning = Tuning { preset: Preset::V83, ..Tuning::default() };
            let text = include_str!("../../../assets/presets/v83.ron");
            let skills = tuning.add_data(include_str!("../../../assets/data/skills-v83.ron"));
            skills.and_then(|()| tuning.set_all(text)).expect("the built-in preset is valid");
            tuning
        });
        fn over(base: Preset, preset: Preset, text: &str) -> Tuning {
            let mut tuning = Tuning { preset, ..Tuning::new(base) };
            tuning.set_all(text).expect("the built-in preset is valid");
            tuning
        }
        static RETAIL: LazyLock<Tuning> =
            LazyLock::new(|| over(Preset::V83, Preset::Retail, include_str!("../../../assets/presets/retail.ron")));
        static MODERN: LazyLock<Tuning> =
            LazyLock::new(|| over(Preset::V40, Preset::Modern, include_str!("../../../assets/presets/modern.ron")));
        match preset {
            Preset::V40 => Self::default(),
            Preset::V83 => V83.clone(),
            Preset::Retail => RETAIL.clone(),
            Preset::Modern => MODERN.clone(),
        }
    }

    /// The skills and mobs that differ from its preset's.
    pub(crate) fn own_data(&self) -> Option<Catalog> {
        Some(self.rules.catalog.beyond(&Self::new(self.preset).rules.catalog))
            .filter(|data| *data != Catalog::default())
    }

    /// Its preset's values, with its own skills and mobs.
    pub(crate) fn base(&self) -> Self {
        let mut base = Self::new(self.preset);
        base.rules.catalog = self.rules.catalog.clone();
        base
    }

    /// Goes to the preset's values, keeping its own skills and mobs.
    pub(crate) fn reset_to(&mut self, preset: Preset) {
        let data = self.own_data().unwrap_or_default();
        *self = Self::new(preset);
        if let Ok(data) = self.rules.catalog.with(data) {
            self.rules.catalog = data.into();
        }
    }

    /// Sets a constant from text, as `--set movement.gravity=1800` does.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        self.set_text(key, value)
    }

    /// Replaces or adds the skills and mob kinds in the RON `text`, by name.
    pub fn add_data(&mut self, text: &str) -> Result<()> {
        self.rules.add_data(text)
    }

    /// The same, for the entries of a data file that has been read.
    pub(crate) fn add_entries(&mut self, entries: &Catalog) -> Result<()> {
        self.rules.catalog = self.rules.catalog.with(entries.clone()).map_err(|(_, error)| error)?.into();
        Ok(())
    }

    /// Makes `edited` its whole data, if a file could hold that. A built-in entry that is missing comes back as it was.
    pub(crate) fn replace_data(&mut self, edited: &Catalog) -> Result<()> {
        let preset = Self::new(self.preset).rules.catalog;
        self.rules.catalog = preset.with(edited.beyond(&preset)).map_err(|(_, error)| error)?.into();
        Ok(())
    }

    /// Takes out again what [`Self::add_entries`] put in.
    pub(crate) fn without_entries(mut self, entries: &Catalog) -> Self {
        let preset = Self::new(self.preset).rules.catalog;
        let kept = self.own_data().unwrap_or_default().beyond(&preset.with(entries.clone()).unwrap_or_default());
        if let Ok(data) = preset.with(kept) {
            self.rules.catalog = data.into();
        }
        self
    }

    /// The player's movement constants.
    pub fn movement(&self) -> &MovementTuning {
        &self.movement
    }
}
