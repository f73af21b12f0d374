//! The top of the panel: the File menu, presets, undo, and whether the tuning is saved.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Commands, Res, ResMut};
use bevy_egui::egui::{self, Button, Key, Modifiers, RichText, Ui};

use crate::controls::Settings;
use crate::level::{Level, MapSource};
use crate::session::{Notices, Request, TuningDocument};
use crate::sim::{Preset, Tuning};
use crate::view::dialogs::{Dialogs, FileAction, Leaving, file_name};
use crate::view::hud::style::GOLD;

#[derive(SystemParam)]
pub(super) struct Toolbar<'w, 's> {
    commands: Commands<'w, 's>,
    document: ResMut<'w, TuningDocument>,
    dialogs: ResMut<'w, Dialogs>,
    notices: ResMut<'w, Notices>,
    settings: Res<'w, Settings>,
}

impl Toolbar<'_, '_> {
    pub fn show(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.menu_button("File", |ui| self.file_menu(ui));
            preset_menu(ui, &mut self.document.tuning);
            self.buttons(ui);
        });
        ui.horizontal(|ui| self.status(ui));
        if self.document.has_conflict() {
            ui.colored_label(GOLD, "The file was edited outside, and there are unsaved changes here.");
            ui.horizontal(|ui| {
                if ui.button("Load the file").clicked() {
                    self.document.take_theirs();
                }
                if ui.button("Keep mine").clicked() {
                    self.document.keep_ours();
                }
            });
        }
    }

    fn buttons(&mut self, ui: &mut Ui) {
        let presses = |ui: &Ui, modifiers: Modifiers, key: Key| {
            if ui.ctx().text_edit_focused() {
                0
            } else {
                ui.input_mut(|input| input.count_and_consume_key(Modifiers::COMMAND | modifiers, key))
            }
        };
        // Redo is asked first, since egui's Ctrl+Z also matches with Shift held.
        let redos = presses(ui, Modifiers::SHIFT, Key::Z) + presses(ui, Modifiers::NONE, Key::Y);
        let undos = presses(ui, Modifiers::NONE, Key::Z);
        let undo = ui.add_enabled(self.document.can_undo(), Button::new("Undo")).on_hover_text("Ctrl+Z");
        (0..undos + usize::from(undo.clicked())).for_each(|_| self.document.undo());
        let redo = ui.add_enabled(self.document.can_redo(), Button::new("Redo")).on_hover_text("Ctrl+Y");
        (0..redos + usize::from(redo.clicked())).for_each(|_| self.document.redo());
        if ui.button("Save").on_hover_text("Ctrl+S").clicked() || presses(ui, Modifiers::NONE, Key::S) > 0 {
            self.dialogs.save(&self.document, &mut self.notices);
        }
    }

    fn status(&mut self, ui: &mut Ui) {
        ui.weak(self.document.path().map_or("No file yet".to_owned(), file_name));
        if self.document.is_unsaved() {
            ui.label(RichText::new("unsaved changes").color(GOLD));
        } else if self.document.path().is_none()
            && let Some(last) = &self.settings.last_tuning
            && ui.add(Button::new(format!("Reopen {}", file_name(last))).small().truncate()).clicked()
        {
            self.dialogs.confirm(Leaving::Open(last.clone()));
        }
    }

    fn file_menu(&mut self, ui: &mut Ui) {
        let items = [
            ("Open tuning…", FileAction::OpenTuning),
            ("Save tuning as…", FileAction::SaveTuning),
            ("New skills and mobs…", FileAction::NewData),
            ("Open skills and mobs…", FileAction::OpenData),
            ("Save run as script…", FileAction::SaveScript),
            ("Save packet log…", FileAction::SaveLog),
            ("Open map…", FileAction::OpenMap),
        ];
        for (text, action) in items {
            if ui.button(text).clicked() {
                self.dialogs.ask(action);
            }
        }
        ui.separator();
        for name in Level::built_in_names() {
            if ui.button(format!("Go to {name}")).clicked() {
                self.commands.queue(Request::OpenMap(MapSource::BuiltIn(name)));
            }
        }
    }
}

pub(super) fn preset_menu(ui: &mut Ui, tuning: &mut Tuning) {
    egui::ComboBox::from_id_salt("preset").width(84.0).selected_text(format!("Preset {}", tuning.preset)).show_ui(
        ui,
        |ui| {
            for preset in Preset::ALL {
                if ui.button(format!("Reset all to {preset}")).clicked() {
                    tuning.reset_to(preset);
                }
            }
        },
    );
}
