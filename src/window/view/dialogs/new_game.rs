//! Asks for a new game's name, hero and folder, and makes it.

use std::path::PathBuf;

use bevy_egui::egui::{self, Key, RichText, TextEdit, Ui};

use crate::data::catalog::{Catalog, name_from};
use crate::data::project::Project;
use crate::plumbing::platform::HOST;
use crate::window::view::hud::style::RED;

#[derive(Default)]
pub(super) struct NewGame {
    name: String,
    /// Its place among the built-in classes.
    class: usize,
    /// Until it is typed, it follows the name.
    folder: Option<String>,
    fault: Option<String>,
}

impl NewGame {
    fn name(&self) -> &str {
        Some(self.name.trim()).filter(|name| !name.is_empty()).unwrap_or("My game")
    }

    fn usual_folder(&self) -> String {
        if !HOST.has_disk {
            return Project::new_folder_in_browser(self.name()).display().to_string();
        }
        let home = dirs::document_dir().or_else(dirs::home_dir).unwrap_or_default();
        let name = Some(name_from(self.name())).filter(|name| !name.is_empty());
        home.join("Samara").join(name.as_deref().unwrap_or("my-game")).display().to_string()
    }

    /// Gives the project, once it has been made.
    pub fn show(&mut self, ui: &mut Ui) -> Option<Project> {
        let (classes, mut folder) =
            (&Catalog::built_in().classes, self.folder.clone().unwrap_or_else(|| self.usual_folder()));
        ui.set_width(440.0);
        ui.heading("New game");
        ui.label("It starts with one map, one mob, one person and one quest, and opens in the studio.");
        ui.add_space(8.0);
        egui::Grid::new("new game").num_columns(2).spacing([12.0, 8.0]).show(ui, |ui| {
            ui.label("Name");
            let field = ui.add(
                TextEdit::singleline(&mut self.name).hint_text("My game").char_limit(60).desired_width(f32::INFINITY),
            );
            if ui.memory(|memory| memory.focused().is_none()) {
                field.request_focus();
            }
            ui.end_row();
            ui.label("Hero");
            ui.horizontal(|ui| {
                for (place, class) in classes.iter().enumerate() {
                    ui.selectable_value(&mut self.class, place, class.title()).on_hover_text(&class.about);
                }
            });
            ui.end_row();
            ui.label(if HOST.has_disk { "Folder" } else { "Kept in" });
            if !HOST.has_disk {
                ui.label("This browser. File > Download as a pack takes it elsewhere");
            } else if ui.add(TextEdit::singleline(&mut folder).desired_width(f32::INFINITY)).changed() {
                self.folder = Some(folder.clone());
            }
            ui.end_row();
        });
        self.fault.iter().for_each(|fault| _ = ui.label(RichText::new(fault).color(RED)));
        ui.add_space(8.0);
        let is_asked = ui.horizontal(|ui| {
            let make = ui.button("Make it");
            if ui.button("Cancel").clicked() {
                ui.close();
                return false;
            }
            make.clicked() || ui.input(|input| input.key_pressed(Key::Enter))
        });
        let made = is_asked
            .inner
            .then(|| Project::create_game(&PathBuf::from(folder.trim()), Some(self.name()), &classes[self.class]))?;
        made.map_err(|error| self.fault = Some(error.to_string())).ok()
    }
}
