//! The top of the panel: the File menu, presets, undo, and what is unsaved.

use std::path::Path;

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Res, ResMut};
use bevy_egui::egui::{self, Button, Key, Modifiers, RichText, Ui};

use super::editor::Editor;
use super::game::GameView;
use crate::data::project::Project;
use crate::data::tuning::{Preset, Tuning};
use crate::plumbing::error::in_words;
use crate::plumbing::files::{file_name, is_built_in};
use crate::plumbing::platform::HOST;
use crate::window::controls::Settings;
use crate::window::session::{Documents, OpenProject};
use crate::window::view::dialogs::{Dialogs, Errand, FileAction, Leaving};
use crate::window::view::hud::style::GOLD;

#[derive(SystemParam)]
pub(super) struct Toolbar<'w> {
    documents: Documents<'w>,
    dialogs: ResMut<'w, Dialogs>,
    editor: ResMut<'w, Editor>,
    game: ResMut<'w, GameView>,
    project: Res<'w, OpenProject>,
    settings: Res<'w, Settings>,
}

impl Toolbar<'_> {
    pub fn show(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.menu_button("File", |ui| self.file_menu(ui));
            preset_menu(ui, &mut self.documents.tuning.tuning);
            self.buttons(ui);
        });
        ui.horizontal(|ui| self.status(ui));
    }

    fn buttons(&mut self, ui: &mut Ui) {
        let presses = |ui: &Ui, modifiers: Modifiers, key: Key| {
            // A text field has an undo of its own.
            if ui.ctx().text_edit_focused() && key != Key::S {
                0
            } else {
                ui.input_mut(|input| input.count_and_consume_key(Modifiers::COMMAND | modifiers, key))
            }
        };
        // Redo is asked first, since egui's Ctrl+Z also matches with Shift held.
        let redos = presses(ui, Modifiers::SHIFT, Key::Z) + presses(ui, Modifiers::NONE, Key::Y);
        let undos = presses(ui, Modifiers::NONE, Key::Z);
        let [can_undo, can_redo] = self.documents.can_undo_and_redo();
        let undo = ui.add_enabled(can_undo, Button::new("Undo")).on_hover_text("Ctrl+Z");
        for _ in 0..undos + usize::from(undo.clicked()) {
            if !self.editor.take_back_corner() {
                self.documents.undo();
            }
        }
        let redo = ui.add_enabled(can_redo, Button::new("Redo")).on_hover_text("Ctrl+Y");
        (0..redos + usize::from(redo.clicked())).for_each(|_| self.documents.redo());
        let save = ui.button(if HOST.has_disk || self.project.current.is_some() { "Save" } else { "Download" });
        if save.on_hover_text("Ctrl+S").clicked() || presses(ui, Modifiers::NONE, Key::S) > 0 {
            // A number that is being typed takes effect when its field is left.
            ui.memory_mut(egui::Memory::stop_text_input);
            self.dialogs.save();
        }
    }

    fn status(&mut self, ui: &mut Ui) {
        let project = self.project.current.as_ref().map(Project::label);
        ui.weak(project.or(self.documents.tuning.path().map(file_name)).unwrap_or("No file yet".to_owned()));
        let unsaved = self.documents.unsaved();
        if !unsaved.is_empty() {
            ui.add(egui::Label::new(RichText::new(format!("unsaved: {}", in_words(&unsaved))).color(GOLD)).truncate());
        } else if !HOST.has_disk && self.project.current.as_ref().is_some_and(|project| !project.is_in_browser()) {
            ui.add(egui::Label::new(RichText::new("Save keeps a copy in this browser").color(GOLD)).truncate());
        } else if self.documents.tuning.path().is_none()
            && let Some(last) = &self.settings.last_tuning
            && ui.add(Button::new(format!("Reopen {}", file_name(last))).small().truncate()).clicked()
        {
            self.dialogs.confirm(Leaving::Open(last.clone()));
        }
    }

    fn file_menu(&mut self, ui: &mut Ui) {
        if ui.button("Maps and projects…").clicked() {
            self.dialogs.browse();
        }
        if ui.button("New game…").clicked() {
            self.dialogs.new_game();
        }
        if HOST.has_disk {
            let own = self.project.current.as_ref().filter(|project| !is_built_in(&project.folder));
            let button = ui.add_enabled(own.is_some(), Button::new("Export game…"));
            let is_asked = button.on_disabled_hover_text("Open a project of your own first").clicked();
            own.filter(|_| is_asked).into_iter().for_each(|project| self.dialogs.export_game(project.clone()));
        } else {
            ui.button("Open a pack…").clicked().then(|| self.dialogs.ask(FileAction::OpenMap));
            let is_own = self.project.current.as_ref().is_some_and(Project::is_in_browser);
            for (text, errand) in
                [("Download as a pack", Errand::Download), ("Delete from this browser…", Errand::Delete)]
            {
                let button = ui.add_enabled(is_own, Button::new(text));
                if button.on_disabled_hover_text("Make a new game first, or save a copy of this one").clicked() {
                    self.dialogs.run(errand);
                }
            }
        }
        let level = &*self.documents.level;
        // An export that is played as it is has its original at hand.
        let original = level
            .source
            .path()
            .filter(|path| path.extension().is_some_and(|ending| ending == "xml"))
            .map(Path::to_owned);
        let groups = [
            vec![
                ("New map…", FileAction::NewMap),
                ("Save map as…", FileAction::SaveMap(level.clone())),
                ("Export as XML…", FileAction::Export { original }),
                ("Export over an original…", FileAction::PickOriginal),
            ],
            vec![
                ("Open tuning…", FileAction::OpenTuning),
                ("Save tuning as…", FileAction::SaveTuning),
                ("New skills and mobs…", FileAction::NewData),
                ("Open skills and mobs…", FileAction::OpenData),
            ],
            vec![("Save run as script…", FileAction::SaveScript), ("Save packet log…", FileAction::SaveLog)],
        ];
        for mut group in groups {
            let is_in_project = |action: &FileAction| *action == FileAction::NewMap && self.project.current.is_some();
            group.retain(|(_, action)| action.is_offered() || is_in_project(action));
            if !group.is_empty() {
                ui.separator();
            }
            for (text, action) in group {
                match ui.button(text).clicked() {
                    true if action == FileAction::NewMap && self.project.current.is_some() => self.game.begin_new_map(),
                    true => self.dialogs.ask(action),
                    false => {}
                }
            }
        }
    }
}

pub(super) fn preset_menu(ui: &mut Ui, tuning: &mut Tuning) {
    egui::ComboBox::from_id_salt("preset").width(84.0).selected_text(format!("Preset {}", tuning.preset)).show_ui(
        ui,
        |ui| {
            for preset in Preset::ALL {
                if ui.button(format!("Reset all to {preset}")).on_hover_text(preset.about()).clicked() {
                    tuning.reset_to(preset);
                }
            }
        },
    );
}
