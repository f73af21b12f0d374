//! Finds a map or a project by part of its name.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{self, Button, Key, Modifiers, RichText, Ui};

use super::FileAction;
use crate::data::formats::maps_beside;
use crate::data::game_files::GameFiles;
use crate::data::project::Project;
use crate::play::level::{Level, MapSource};
use crate::plumbing::files::{MEGABYTE, stem};
use crate::window::view::hud::style::{GOLD, font};

/// Maps are opened for their titles until this much has been read. The rest go by their files' names.
const TITLE_BYTES: u64 = 4 * MEGABYTE;
const ROW_HEIGHT: f32 = 24.0;

pub(crate) struct MapEntry {
    /// What a portal calls it.
    pub name: String,
    pub title: String,
    pub source: MapSource,
    /// What kind of thing it is, or the street of a map of the game's.
    detail: String,
}

pub(super) enum BrowserChoice {
    Open(MapSource),
    Ask(FileAction),
    NewGame,
}

pub(super) struct MapBrowser {
    entries: Vec<MapEntry>,
    search: String,
    /// The places of those that match, best first.
    found: Vec<usize>,
    /// A place among those that match.
    cursor: usize,
}

/// The maps that a portal in `source` can lead to: those beside it, the game's, and then the built-in ones.
pub(crate) fn maps_near(source: &MapSource, game: Option<&GameFiles>) -> Vec<MapEntry> {
    // The game's own files are listed below, by their names.
    let files = source.path().filter(|path| !game.is_some_and(|game| game.holds(path))).map(maps_beside);
    let built_in = Level::built_in_names().map(|name| {
        let source = MapSource::BuiltIn(name);
        MapEntry {
            name: name.to_owned(),
            title: source.clone().load().map(|level| level.name()).unwrap_or_default(),
            source,
            detail: "built in".to_owned(),
        }
    });
    titled(files.unwrap_or_default()).chain(game.into_iter().flat_map(maps_of)).chain(built_in).collect()
}

fn maps_of(game: &GameFiles) -> impl Iterator<Item = MapEntry> {
    game.map_ids().map(|id| {
        let (name, known) = (format!("{id:09}"), game.map_name(id));
        MapEntry {
            title: known.map_or(&name, |known| &known.name).clone(),
            detail: known.map(|known| known.detail.clone()).unwrap_or_default(),
            name,
            source: MapSource::in_game(game, id),
        }
    })
}

fn titled(files: Vec<PathBuf>) -> impl Iterator<Item = MapEntry> {
    let mut bytes = 0;
    files.into_iter().filter_map(move |path| {
        bytes += path.metadata().map_or(0, |file| file.len());
        let (name, source) = (stem(&path), MapSource::File(path));
        let title = if bytes > TITLE_BYTES { name.clone() } else { source.clone().load().ok()?.name() };
        Some(MapEntry { name, title, source, detail: "map".to_owned() })
    })
}

impl MapEntry {
    pub fn matches(&self, search: &str) -> bool {
        let street = if self.source.game().is_some() { &self.detail } else { "" };
        let text = format!("{} {} {street}", self.title, self.name).to_lowercase();
        search.to_lowercase().split_whitespace().all(|word| text.contains(word))
    }

    /// Lower for a map that is called just what was typed, than for one that is only on that street.
    fn rank(&self, search: &str) -> [bool; 3] {
        let (title, search) = (self.title.to_lowercase(), search.trim().to_lowercase());
        [title != search, !title.starts_with(&search), !title.contains(&search)]
    }

    pub fn label(&self) -> String {
        if self.title == self.name { self.name.clone() } else { format!("{}  ({})", self.title, self.name) }
    }
}

impl MapBrowser {
    pub fn new(level: &Level, game: Option<&GameFiles>, project: Option<&Project>, recent: &[PathBuf]) -> Self {
        let mut entries: Vec<MapEntry> = titled(project.map(Project::maps).unwrap_or_default()).collect();
        let is_in_project = level
            .source
            .path()
            .and_then(|path| Project::around(path).ok().flatten())
            .is_some_and(|own| Some(&own) == project);
        let stored = Project::folders_in_browser();
        let projects = recent
            .iter()
            .chain(stored.iter().filter(|folder| !recent.contains(folder)))
            .filter_map(|folder| Project::at(Path::new(folder)).ok().flatten())
            .filter(|other| Some(other) != project);
        entries.extend(projects.map(|project| MapEntry {
            name: stem(&project.folder),
            detail: if project.is_in_browser() { "project in this browser" } else { "recent project" }.to_owned(),
            title: project.name,
            source: MapSource::File(project.folder),
        }));
        entries.extend(maps_near(if is_in_project { &MapSource::Text } else { &level.source }, game));
        Self { found: (0..entries.len()).collect(), entries, search: String::new(), cursor: 0 }
    }

    pub fn show(&mut self, ui: &mut Ui, has_studio: bool) -> Option<BrowserChoice> {
        ui.set_width(520.0);
        ui.label(RichText::new("Open").font(font(24.0)).color(GOLD));
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter]
            .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
        let field = ui.add(
            egui::TextEdit::singleline(&mut self.search).hint_text("Type part of a name").desired_width(f32::INFINITY),
        );
        if !field.has_focus() && !ui.input(|input| input.key_pressed(Key::Escape)) {
            field.request_focus();
        }
        if field.changed() {
            self.found = (0..self.entries.len()).filter(|&place| self.entries[place].matches(&self.search)).collect();
            self.found.sort_by_cached_key(|&place| self.entries[place].rank(&self.search));
        }
        let found: Vec<&MapEntry> = self.found.iter().map(|&place| &self.entries[place]).collect();
        self.cursor = (if field.changed() { 0 } else { self.cursor } + down)
            .saturating_sub(up)
            .min(found.len().saturating_sub(1));
        let mut choice =
            found.get(self.cursor).filter(|_| enter > 0).map(|entry| BrowserChoice::Open(entry.source.clone()));
        let mut list = egui::ScrollArea::vertical().min_scrolled_height(300.0).max_height(300.0).auto_shrink(false);
        if up + down > 0 || field.changed() {
            list = list.vertical_scroll_offset(
                (self.cursor as f32 - 5.0).max(0.0) * (ROW_HEIGHT + ui.spacing().item_spacing.y),
            );
        }
        list.show_rows(ui, ROW_HEIGHT, found.len(), |ui, rows| {
            for (row, entry) in rows.clone().zip(&found[rows]) {
                let button = Button::selectable(row == self.cursor, entry.label())
                    .right_text(RichText::new(&entry.detail).weak())
                    .truncate();
                if ui.add_sized([ui.available_width(), ROW_HEIGHT], button).clicked() {
                    choice = Some(BrowserChoice::Open(entry.source.clone()));
                }
            }
        });
        ui.separator();
        ui.horizontal(|ui| {
            for (text, action) in [("Another file…", FileAction::OpenMap), ("New map…", FileAction::NewMap)] {
                if action.is_offered() && ui.button(text).clicked() {
                    choice = Some(BrowserChoice::Ask(action));
                }
            }
            if has_studio && ui.button("New game…").clicked() {
                choice = Some(BrowserChoice::NewGame);
            }
            if ui.button("Cancel").clicked() {
                ui.close();
            }
        });
        choice
    }
}
