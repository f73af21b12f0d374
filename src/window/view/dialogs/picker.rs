//! The file dialog for each purpose: where it starts, and which files it lists.

use std::path::{Path, PathBuf};

use bevy_egui::egui;
use egui_file_dialog::{FileDialog, Filter};

use crate::data::catalog::Catalog;
use crate::data::formats::{is_map_name, resembles_a_map};
use crate::data::project::{PROJECT_FILE, Project};
use crate::data::tuning::Tuning;
use crate::data::tuning::file::load_data;
use crate::play::level::Level;
use crate::plumbing::files::{folder_of, has_ending, resolved, stem};
use crate::plumbing::platform::HOST;

/// What a file is being picked for.
#[derive(Clone, PartialEq)]
pub(crate) enum FileAction {
    OpenTuning,
    SaveTuning,
    SavePinned,
    /// A map, or a project by its `samara.ron`.
    OpenMap,
    NewMap,
    SaveMap(Level),
    AddPictures,
    /// Asks for the original, and then where to write.
    PickOriginal,
    Export {
        original: Option<PathBuf>,
    },
    SaveScript,
    SaveRun,
    /// One that was left unsaved in an earlier visit, or in another project.
    SaveEarlierRun,
    OpenRuns,
    SaveLog,
    NewData,
    OpenData,
}

/// The files that are open, for a dialog to start beside.
pub(super) struct Whereabouts<'a> {
    pub level: &'a Level,
    pub tuning: Option<&'a Path>,
    pub data: Option<&'a Path>,
    pub entries: &'a Catalog,
    pub project: Option<&'a Project>,
    pub ticks: u64,
}

impl FileAction {
    /// A page can only download a file, or be given one.
    pub fn is_offered(&self) -> bool {
        let is_download = matches!(
            self,
            Self::SaveTuning
                | Self::SavePinned
                | Self::SaveRun
                | Self::SaveEarlierRun
                | Self::SaveLog
                | Self::SaveScript
                | Self::Export { .. }
        );
        HOST.has_disk
            || is_download
            || matches!(self, Self::OpenMap | Self::OpenTuning | Self::OpenRuns | Self::AddPictures)
    }

    /// The dialog's title, and a name for the file if that is to be written.
    pub(super) fn words(&self, open: &Whereabouts) -> (&'static str, Option<String>) {
        let name_of = |level: &Level| level.source.path().map_or_else(|| level.source.label(), stem);
        match self {
            Self::OpenTuning => ("Open a tuning", None),
            Self::OpenMap => ("Open a map, an export, a pack, or a project's samara.ron", None),
            Self::OpenData => ("Open a file of skills and mobs", None),
            Self::PickOriginal => ("Choose the XML that this map came from", None),
            Self::SaveTuning => ("Save the tuning", Some("tuning.ron".to_owned())),
            Self::SaveScript => ("Save the run as a script", Some("run.txt".to_owned())),
            Self::OpenRuns => ("Open playtesters' runs", None),
            Self::SaveRun => {
                // The count of ticks keeps one tester's file from taking the place of another's.
                let name = open.project.map_or_else(|| name_of(open.level), |project| project.name.to_lowercase());
                let name =
                    String::from_iter(name.chars().take(40).map(|it| if it.is_alphanumeric() { it } else { '-' }));
                ("Save your run, to send", Some(format!("run-{name}-{}.txt", open.ticks)))
            }
            Self::SaveEarlierRun => ("Save your earlier run, to send", Some("run-earlier.txt".to_owned())),
            Self::SaveLog => ("Save the packet log", Some("packets.jsonl".to_owned())),
            Self::SavePinned => ("Save the pinned tuning", Some("pinned.ron".to_owned())),
            Self::NewData => ("Write the skills and mobs to a new file, to edit", Some("data.ron".to_owned())),
            Self::NewMap => ("Name the new map", Some(String::new())),
            Self::AddPictures => ("Choose pictures to add", None),
            Self::SaveMap(level) => ("Save the map as a new file", Some(format!("{}.ron", name_of(level)))),
            Self::Export { .. } => ("Export the map as XML", Some(format!("{}.img.xml", name_of(open.level)))),
        }
    }

    pub(super) fn dialog(&self, open: &Whereabouts) -> FileDialog {
        let (title, new_name) = self.words(open);
        let may_replace = !matches!(self, Self::NewData | Self::NewMap | Self::SaveMap(_));
        let mut dialog = FileDialog::new()
            .title(title)
            .allow_file_overwrite(may_replace)
            .default_file_name(new_name.as_deref().unwrap_or_default())
            .anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0]);
        if let Some(folder) = self.first_folder(open) {
            dialog = dialog.initial_directory(folder);
        }
        if new_name.is_some() {
            dialog.save_file();
        } else {
            let (name, filter) = self.filter(open.entries.clone());
            dialog = dialog.add_file_filter(name, filter).default_file_filter(name);
            if matches!(self, Self::OpenRuns | Self::AddPictures) { dialog.pick_multiple() } else { dialog.pick_file() }
        }
        dialog
    }

    fn first_folder(&self, open: &Whereabouts) -> Option<PathBuf> {
        let beside = |file: Option<&Path>| file.map(|file| resolved(folder_of(file)));
        let (maps, project) = (beside(open.level.source.path()), open.project.map(|project| resolved(&project.folder)));
        match self {
            Self::OpenTuning | Self::SaveTuning | Self::SavePinned => beside(open.tuning).or(project).or(maps),
            Self::OpenData | Self::NewData => beside(open.data).or(project).or(maps),
            Self::SaveScript | Self::SaveLog | Self::Export { .. } => project.or(maps),
            Self::SaveRun | Self::SaveEarlierRun | Self::OpenRuns => dirs::download_dir(),
            Self::AddPictures => dirs::picture_dir().or_else(dirs::home_dir),
            Self::SaveMap(level) => beside(level.source.path()).or(project.map(|project| project.join("maps"))),
            Self::OpenMap | Self::NewMap | Self::PickOriginal => maps.or(project.map(|project| project.join("maps"))),
        }
    }

    /// Maps, tunings and data all end in `.ron`, so these look inside.
    fn filter(&self, entries: Catalog) -> (&'static str, Filter<Path>) {
        match self {
            Self::OpenTuning => (
                "Tunings",
                Filter::new(move |path: &Path| {
                    has_ending(path, &["ron"]) && Tuning::load_over(path, None, &entries).is_ok()
                }),
            ),
            Self::OpenData => {
                ("Skills and mobs", Filter::new(|path: &Path| has_ending(path, &["ron"]) && load_data(path).is_ok()))
            }
            Self::OpenRuns => ("Runs", Filter::new(|path: &Path| has_ending(path, &["txt"]))),
            Self::AddPictures => ("Pictures", Filter::new(|path: &Path| has_ending(path, &["png", "jpg", "jpeg"]))),
            Self::PickOriginal => ("XML", Filter::new(|path: &Path| has_ending(path, &["xml"]))),
            _ => (
                "Maps and projects",
                Filter::new(|path: &Path| {
                    path.ends_with(PROJECT_FILE)
                        || has_ending(path, &["samara"])
                        || path.ends_with("Map.wz")
                        || (is_map_name(path) && resembles_a_map(path))
                }),
            ),
        }
    }
}
