//! The flags that every simulating command takes, and how they combine with a script's header.

use std::path::{Path, PathBuf};

use crate::console::print_message;
use crate::damage::{GameData, Seed};
use crate::error::{Error, Result};
use crate::project::Project;
use crate::sim::edit::parse_setting;
use crate::sim::output::{OutputKind, check_outputs};
use crate::sim::tuning_file::load_data;
use crate::sim::{Edit, Level, Preset, Script, Start, Tuning};

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Tuning")]
pub(super) struct TuningFlags {
    /// The base values: v40 (the default) or v83
    #[arg(long, value_name = "NAME")]
    pub preset: Option<Preset>,
    /// A saved tuning
    #[arg(long, value_name = "FILE")]
    pub tuning: Option<PathBuf>,
    /// A RON file of skills and mob kinds, which replace or add to the built-in ones
    #[arg(long, value_name = "FILE")]
    pub data: Option<PathBuf>,
    /// Set one constant, as in movement.gravity=1800. Repeatable, and applied last
    #[arg(long, value_name = "KEY=VALUE", value_parser = parse_setting)]
    pub set: Vec<(String, String)>,
    /// The seed of the random streams [default: 12345,67890,13579]
    #[arg(long, value_name = "A,B,C")]
    pub seed: Option<Seed>,
    /// Unlike `--tuning`, a project's leaves a script's `@set` in force.
    #[arg(skip)]
    is_projects_tuning: bool,
}

/// The project of a run: that of `map`, or else of the map that the script starts in.
pub(super) fn project_of(map: Option<&Path>, script: &Script) -> Result<Option<Project>> {
    map.or(script.map_files().next()).map_or(Ok(None), Project::around)
}

impl TuningFlags {
    /// Fills in what is not given from `project`. A recording brings its own tuning and data, which come before the project's.
    pub fn in_project(&self, project: Option<&Project>, script: &Script) -> Self {
        let header = script.steps.first().map_or(&[][..], |step| &step.edits);
        let has = |wanted: fn(&Edit) -> bool| header.iter().any(wanted);
        let tuning = project
            .map(|project| project.tuning.clone())
            .filter(|path| path.exists() && !has(|edit| matches!(edit, Edit::Preset(_))));
        let data =
            project.and_then(|project| project.data.clone()).filter(|_| !has(|edit| matches!(edit, Edit::Data(_))));
        Self {
            is_projects_tuning: self.tuning.is_none(),
            tuning: self.tuning.clone().or(tuning),
            data: self.data.clone().or(data),
            ..self.clone()
        }
    }

    /// The same, for the project that `map` is in or names.
    pub fn for_map(&self, map: &Path) -> Result<Self> {
        Ok(self.in_project(Project::around(map)?.as_ref(), &Script::default()))
    }

    /// The entries of `--data`.
    pub fn data(&self) -> Result<GameData> {
        self.data.as_deref().map_or(Ok(GameData::default()), load_data)
    }

    /// A preset or a saved tuning to compare with. Of the flags, only `--data` applies to it.
    pub fn other_tuning(&self, name: &Path) -> Result<Tuning> {
        match name.to_string_lossy().parse() {
            Ok(preset) => {
                let mut tuning = Tuning::new(preset);
                tuning.add_entries(&self.data()?).map(|()| tuning)
            }
            Err(_) if name.exists() => Tuning::load_over(name, None, &self.data()?),
            Err(error) => Err(Error::new(format!("no such file, and an {error}")).in_file(name)),
        }
    }

    /// Refuses `outputs` that would destroy anything, the files of these flags and the other `inputs` included.
    pub fn check_outputs<'a>(
        &'a self,
        outputs: &[(OutputKind, &Option<PathBuf>)],
        inputs: impl Iterator<Item = &'a Path>,
    ) -> Result<()> {
        let outputs: Vec<(OutputKind, &Path)> =
            outputs.iter().filter_map(|(kind, path)| Some((*kind, path.as_deref()?))).collect();
        let inputs = inputs.chain(self.tuning.as_deref()).chain(self.data.as_deref());
        check_outputs(&outputs, &inputs.filter(|input| input.exists()).collect::<Vec<_>>(), &self.data()?)
    }

    pub fn tuning(&self) -> Result<Tuning> {
        self.tuning_over(&[])
    }

    /// `--preset` replaces the header's preset, `--tuning` all of the header's tuning, and `--set` one key.
    fn tuning_over(&self, header: &[Edit]) -> Result<Tuning> {
        let scripted =
            header.iter().rev().find_map(|edit| if let Edit::Preset(preset) = edit { Some(*preset) } else { None });
        let (mut tuning, header) = match &self.tuning {
            Some(path) => (
                Tuning::load_over(path, self.preset, &self.data()?)?,
                if self.is_projects_tuning { header } else { &[] },
            ),
            None => (Tuning::new(self.preset.or(scripted).unwrap_or_default()), header),
        };
        header
            .iter()
            .filter(|edit| matches!(edit, Edit::Data(_)))
            .try_for_each(|edit| edit.apply_to_tuning(&mut tuning))?;
        if let Some(path) = &self.data {
            tuning.add_entries(&self.data()?).map_err(|error| error.in_file(path))?;
        }
        header
            .iter()
            .filter(|edit| matches!(edit, Edit::Set(..)))
            .try_for_each(|edit| edit.apply_to_tuning(&mut tuning))?;
        self.set.iter().try_for_each(|(key, value)| tuning.set(key, value))?;
        Ok(tuning)
    }

    /// Takes the header out of `script`, and lays the flags over it. `with_mobs` holds unless the script says otherwise.
    pub fn start(&self, map: Option<&Path>, script: &mut Script, mut with_mobs: bool) -> Result<Start> {
        let header = script.take_header();
        let mut name = Level::built_in_names().next().unwrap_or_default();
        let mut seed = Seed::default();
        let mut at = None;
        for edit in &header {
            match edit {
                Edit::Map(scripted) => name = scripted,
                Edit::Seed(scripted) => seed = *scripted,
                Edit::At(scripted) => at = Some(*scripted),
                Edit::Mobs(scripted) => with_mobs = *scripted,
                Edit::Checksum(_) | Edit::Preset(_) | Edit::Data(_) | Edit::Set(..) => {}
            }
        }
        let tuning = self.tuning_over(&header)?;
        let level = Level::open(map.unwrap_or(Path::new(name)))?;
        Edit::check_map(&header, &level)
            .into_iter()
            .for_each(|warning| print_message(format_args!("warning: {warning}")));
        Ok(Start { level, tuning, seed: self.seed.unwrap_or(seed), at, with_mobs })
    }
}
