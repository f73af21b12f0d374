//! The file dialog for each purpose: where it starts, and which files it lists.

use std::path::{Path, PathBuf};

use bevy_egui::egui;
use egui_file_dialog::{FileDialog, Filter};

use crate::damage::GameData;
use crate::files::{folder_of, resolved, stem};
use crate::formats::{is_map_name, resembles_a_map};
use crate::level::Level;
use crate::project::PROJECT_FILE;
use crate::sim::Tuning;
use crate::sim::tuning_file::load_data;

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
    NewProject,
    /// Asks for the original, and then where to write.
    PickOriginal,
    Export {
        original: Option<PathBuf>,
    },
    SaveScript,
    SaveLog,
    NewData,
    OpenData,
}

/// The files that are open, for a dialog to start beside.
pub(super) struct Whereabouts<'a> {
    pub level: &'a Level,
    pub tuning: Option<&'a Path>,
    pub data: Option<&'a Path>,
    pub entries: &'a GameData,
    pub project: Option<&'a Path>,
}

fn has_ending(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(wanted))
}

impl FileAction {
    pub(super) fn dialog(&self, open: &Whereabouts) -> FileDialog {
        let name_of = |level: &Level| level.source.path().map_or_else(|| level.source.label(), stem);
        let (title, new_name) = match self {
            Self::OpenTuning => ("Open a tuning", None),
            Self::OpenMap => ("Open a map, an export, or a project's samara.ron", None),
            Self::OpenData => ("Open a file of skills and mobs", None),
            Self::PickOriginal => ("Choose the XML that this map came from", None),
            Self::SaveTuning => ("Save the tuning", Some("tuning.ron".to_owned())),
            Self::SaveScript => ("Save the run as a script", Some("run.txt".to_owned())),
            Self::SaveLog => ("Save the packet log", Some("packets.jsonl".to_owned())),
            Self::SavePinned => ("Save the pinned tuning", Some("pinned.ron".to_owned())),
            Self::NewData => ("Write the skills and mobs to a new file, to edit", Some("data.ron".to_owned())),
            Self::NewMap => ("Name the new map", Some(String::new())),
            Self::NewProject => ("Name the new project's folder", Some("my-game".to_owned())),
            Self::SaveMap(level) => ("Save the map as a new file", Some(format!("{}.ron", name_of(level)))),
            Self::Export { .. } => ("Export the map as XML", Some(format!("{}.img.xml", name_of(open.level)))),
        };
        let may_replace = !matches!(self, Self::NewData | Self::NewMap | Self::NewProject | Self::SaveMap(_));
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
            dialog.pick_file();
        }
        dialog
    }

    fn first_folder(&self, open: &Whereabouts) -> Option<PathBuf> {
        let beside = |file: Option<&Path>| file.map(|file| resolved(folder_of(file)));
        let (maps, project) = (beside(open.level.source.path()), open.project.map(resolved));
        match self {
            Self::OpenTuning | Self::SaveTuning | Self::SavePinned => beside(open.tuning).or(project).or(maps),
            Self::OpenData | Self::NewData => beside(open.data).or(project).or(maps),
            Self::SaveScript | Self::SaveLog | Self::Export { .. } => project.or(maps),
            Self::NewProject => beside(project.as_deref()),
            Self::SaveMap(level) => beside(level.source.path()).or(project.map(|project| project.join("maps"))),
            Self::OpenMap | Self::NewMap | Self::PickOriginal => maps.or(project.map(|project| project.join("maps"))),
        }
    }

    /// Maps, tunings and data all end in `.ron`, so these look inside.
    fn filter(&self, entries: GameData) -> (&'static str, Filter<Path>) {
        match self {
            Self::OpenTuning => (
                "Tunings",
                Filter::new(move |path: &Path| {
                    has_ending(path, "ron") && Tuning::load_over(path, None, &entries).is_ok()
                }),
            ),
            Self::OpenData => {
                ("Skills and mobs", Filter::new(|path: &Path| has_ending(path, "ron") && load_data(path).is_ok()))
            }
            Self::PickOriginal => ("XML", Filter::new(|path: &Path| has_ending(path, "xml"))),
            _ => (
                "Maps and projects",
                Filter::new(|path: &Path| {
                    path.ends_with(PROJECT_FILE)
                        || path.ends_with("Map.wz")
                        || (is_map_name(path) && resembles_a_map(path))
                }),
            ),
        }
    }
}
