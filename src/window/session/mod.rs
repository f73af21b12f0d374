//! What a window has open: the running game, its documents, and what there is to tell the user.
//!
//! `playback` runs the simulation's ticks from Bevy's fixed clock, and a [`Request`] pauses, rewinds or edits
//! the run. [`MapDocuments`], [`TuningDocument`], [`DataFile`] and [`PinnedTuning`] are what the designer is
//! working on. [`Documents`] gives them one undo, and [`Workspace`] saves and opens them. Nothing here
//! draws or reads a device, so it all runs in tests with no display.

mod backups;
mod data_backup;
mod data_file;
mod documents;
mod dropping;
mod guests;
mod history;
mod latch;
#[cfg(test)]
mod lost_work_tests;
mod map_document;
mod map_files;
#[cfg(test)]
mod map_tests;
mod maps;
mod notices;
mod packets;
mod pinned;
mod playback;
mod project_maps;
mod reload;
mod request;
mod runs;
mod saving;
mod screens;
#[cfg(test)]
pub(crate) mod tests;
mod tuning_document;
mod watched;
mod workspace;

use std::collections::VecDeque;
use std::path::PathBuf;

use bevy::prelude::*;

pub(crate) use backups::{Backups, back_up};
pub(crate) use data_file::DataFile;
pub(crate) use documents::Documents;
pub(crate) use dropping::{PictureFiles, RunFiles};
pub(crate) use guests::{Device, Guests};
pub(crate) use latch::Latch;
pub(crate) use map_document::MapDocument;
pub(crate) use map_files::{DELETED, FileEdit, free_map_name};
pub(crate) use maps::MapDocuments;
pub(crate) use notices::{ErrorSource, Notices};
pub(crate) use packets::PacketLog;
pub(crate) use pinned::PinnedTuning;
pub(crate) use playback::{Playback, Ticked, finish_crossing};
pub(crate) use project_maps::ProjectMaps;
pub(crate) use request::Request;
pub(crate) use runs::{RunKeeper, keep_run};
pub(crate) use saving::{Beginning, Saving};
pub(crate) use screens::{AppState, InDialog};
pub(crate) use tuning_document::{TuningDocument, TuningOverrides};
pub(crate) use workspace::{NeedsFile, Workspace};

use crate::data::project::Project;
use crate::data::tuning::Tuning;
use crate::mechanics::physics::index;
use crate::play::level::MapSource;
use crate::play::sim::timeline::Timeline;
use crate::play::sim::{Script, SimPlugin, Start};

/// Starts a game, with these things open.
#[derive(Clone)]
pub(crate) struct SessionPlugin {
    pub start: Start,
    /// Played before the keys are handed over.
    pub replay: Script,
    /// The tick to stop at.
    pub last_tick: Option<u64>,
    /// The file that the start's tuning came from, and the flags that were laid over it.
    pub tuning_file: Option<PathBuf>,
    pub overrides: TuningOverrides,
    pub data_file: Option<PathBuf>,
    pub pinned: Option<Tuning>,
    pub project: Option<Project>,
    /// The folder for copies of unsaved maps.
    pub backups: Option<PathBuf>,
    /// The folder for adventures' progress.
    pub saves: Option<PathBuf>,
    /// The folder for runs that have not been saved.
    pub runs: Option<PathBuf>,
}

#[derive(Resource)]
pub(crate) struct OpenProject {
    /// The one whose tuning and data are in force.
    pub current: Option<Project>,
    /// Each takes over in turn, once the present tuning is saved or given up.
    pub arrivals: VecDeque<Arrival>,
}

/// Something that has been opened, and that replaces the tuning.
#[derive(Clone, PartialEq)]
pub(crate) enum Arrival {
    /// With the map to start in.
    Project(Project, MapSource),
    Tuning(PathBuf),
}

impl Plugin for SessionPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((
            SimPlugin(self.start.clone()),
            screens::plugin,
            maps::plugin,
            playback::plugin,
            reload::plugin,
            dropping::plugin,
        ));
        let mut timeline = Timeline::new(&self.start, app.world_mut());
        timeline.queue(self.replay.clone());
        app.insert_resource(timeline)
            .insert_resource(Playback::until(self.last_tick))
            .insert_resource(TuningDocument::new(
                &self.start.tuning,
                self.tuning_file.as_deref(),
                self.overrides.clone(),
            ))
            .insert_resource(DataFile::new(self.data_file.as_deref()))
            .insert_resource(PinnedTuning::from_file(self.pinned.clone()))
            .insert_resource(OpenProject { current: self.project.clone(), arrivals: VecDeque::new() })
            .insert_resource(Backups::new(self.backups.clone()))
            .insert_resource(Saving::new(self.saves.clone()))
            .insert_resource(RunKeeper::new(self.runs.clone(), self.project.clone()))
            .init_resource::<Notices>()
            .init_resource::<PacketLog>()
            .init_resource::<ProjectMaps>()
            // Scenery that is edited while the game is paused must show before the next tick.
            .add_systems(RunFixedMainLoop, index::refresh.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop))
            .add_systems(Update, packets::log_packets);
        // Apart from the player, whom watching a run replaces.
        app.init_resource::<Guests>().world_mut().spawn(Latch::default());
    }
}
