//! Finds a map or a project by part of its name.

use std::fs;
use std::path::{Path, PathBuf};

use bevy_egui::egui::{self, Button, Key, Modifiers, RichText, Ui};

use super::FileAction;
use crate::files::{MEGABYTE, folder_of, stem};
use crate::formats::is_map_name;
use crate::level::{Level, MapSource};
use crate::project::Project;
use crate::view::hud::style::{GOLD, font};

/// Maps are opened for their titles until this much has been read. The rest go by their files' names.
const TITLE_BYTES: u64 = 4 * MEGABYTE;
const ROW_HEIGHT: f32 = 24.0;

pub(crate) struct MapEntry {
    /// What a portal calls it.
    pub name: String,
    pub title: String,
    pub source: MapSource,
    kind: &'static str,
}

pub(super) enum Choice {
    Open(MapSource),
    Ask(FileAction),
}

pub(super) struct Browser {
    entries: Vec<MapEntry>,
    search: String,
    /// A place among those that match.
    cursor: usize,
}

/// The maps that a portal in `source` can lead to: those beside it, and then the built-in ones.
pub(crate) fn maps_near(source: &MapSource) -> Vec<MapEntry> {
    let files = source
        .path()
        .into_iter()
        .flat_map(|path| fs::read_dir(folder_of(path)))
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let mut files: Vec<PathBuf> = files.filter(|path| is_map_name(path) && path.is_file()).collect();
    files.sort();
    let built_in = Level::built_in_names().map(|name| {
        let source = MapSource::BuiltIn(name);
        MapEntry {
            name: name.to_owned(),
            title: source.clone().load().map(|level| level.name()).unwrap_or_default(),
            source,
            kind: "built in",
        }
    });
    titled(files).chain(built_in).collect()
}

fn titled(files: Vec<PathBuf>) -> impl Iterator<Item = MapEntry> {
    let mut bytes = 0;
    files.into_iter().filter_map(move |path| {
        bytes += path.metadata().map_or(0, |file| file.len());
        let (name, source) = (stem(&path), MapSource::File(path));
        let title = if bytes > TITLE_BYTES { name.clone() } else { source.clone().load().ok()?.name() };
        Some(MapEntry { name, title, source, kind: "map" })
    })
}

impl MapEntry {
    pub fn matches(&self, search: &str) -> bool {
        let text = format!("{} {}", self.title, self.name).to_lowercase();
        search.to_lowercase().split_whitespace().all(|word| text.contains(word))
    }

    pub fn label(&self) -> String {
        if self.title == self.name { self.name.clone() } else { format!("{}  ({})", self.title, self.name) }
    }
}

impl Browser {
    pub fn new(level: &Level, project: Option<&Project>, recent: &[PathBuf]) -> Self {
        let mut entries: Vec<MapEntry> = titled(project.map(Project::maps).unwrap_or_default()).collect();
        let is_in_project = level
            .source
            .path()
            .and_then(|path| Project::around(path).ok().flatten())
            .is_some_and(|own| Some(&own) == project);
        let projects = recent
            .iter()
            .filter_map(|folder| Project::at(Path::new(folder)).ok().flatten())
            .filter(|other| Some(other) != project);
        entries.extend(projects.map(|project| MapEntry {
            name: stem(&project.folder),
            title: project.name,
            source: MapSource::File(project.folder),
            kind: "recent project",
        }));
        entries.extend(maps_near(if is_in_project { &MapSource::Text } else { &level.source }));
        Self { entries, search: String::new(), cursor: 0 }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Choice> {
        ui.set_width(440.0);
        ui.label(RichText::new("Open").font(font(24.0)).color(GOLD));
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
        let field = ui.add(
            egui::TextEdit::singleline(&mut self.search).hint_text("Type part of a name").desired_width(f32::INFINITY),
        );
        if !field.has_focus() && !ui.input(|input| input.key_pressed(Key::Escape)) {
            field.request_focus();
        }
        let found: Vec<&MapEntry> = self.entries.iter().filter(|entry| entry.matches(&self.search)).collect();
        self.cursor = (if field.changed() { 0 } else { self.cursor } + down)
            .saturating_sub(up)
            .min(found.len().saturating_sub(1));
        let mut choice = found.get(self.cursor).filter(|_| enter > 0).map(|entry| Choice::Open(entry.source.clone()));
        let mut list = egui::ScrollArea::vertical().min_scrolled_height(300.0).max_height(300.0).auto_shrink(false);
        if up + down > 0 || field.changed() {
            list = list.vertical_scroll_offset(
                (self.cursor as f32 - 5.0).max(0.0) * (ROW_HEIGHT + ui.spacing().item_spacing.y),
            );
        }
        list.show_rows(ui, ROW_HEIGHT, found.len(), |ui, rows| {
            for (row, entry) in rows.clone().zip(&found[rows]) {
                let button = Button::selectable(row == self.cursor, entry.label())
                    .right_text(RichText::new(entry.kind).weak())
                    .truncate();
                if ui.add_sized([ui.available_width(), ROW_HEIGHT], button).clicked() {
                    choice = Some(Choice::Open(entry.source.clone()));
                }
            }
        });
        ui.separator();
        ui.horizontal(|ui| {
            for (text, action) in [
                ("Another file…", FileAction::OpenMap),
                ("New map…", FileAction::NewMap),
                ("New project…", FileAction::NewProject),
            ] {
                if ui.button(text).clicked() {
                    choice = Some(Choice::Ask(action));
                }
            }
            if ui.button("Cancel").clicked() {
                ui.close();
            }
        });
        choice
    }
}
