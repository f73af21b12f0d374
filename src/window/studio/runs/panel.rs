//! The runs in the Level tab: each one, and what happened in each map.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Commands, Res, ResMut};
use bevy_egui::egui::{self, Label, RichText, Ui};

use super::{INCIDENTS, Runs, clock};
use crate::analysis::playtest::Stay;
use crate::play::level::Level;
use crate::plumbing::files::file_name;
use crate::window::session::{Request, RunFiles};
use crate::window::studio::side_panel::section;
use crate::window::view::MapView;
use crate::window::view::dialogs::{Dialogs, FileAction, Leaving};
use crate::window::view::hud::style::GOLD;

#[derive(SystemParam)]
pub(in crate::window::studio) struct RunsPanel<'w> {
    runs: ResMut<'w, Runs>,
    files: Res<'w, RunFiles>,
    dialogs: ResMut<'w, Dialogs>,
    level: Res<'w, Level>,
}

impl RunsPanel<'_> {
    pub fn show(&mut self, ui: &mut Ui, map_view: &mut MapView, commands: &mut Commands) {
        section(ui, "Playtesters' runs", true, |ui| {
            ui.horizontal(|ui| {
                if ui.button("Add runs…").on_hover_text("Or drop them on the window").clicked() {
                    self.dialogs.ask(FileAction::OpenRuns);
                }
                if !self.runs.open.is_empty() && ui.button("Clear").clicked() {
                    self.runs.open.clear();
                }
                if self.runs.opening.is_some() || !self.files.0.is_empty() {
                    ui.weak("playing them through…");
                }
            });
            egui::ScrollArea::vertical().id_salt("runs").max_height(150.0).show(ui, |ui| self.list(ui));
            self.maps(ui, map_view, commands);
        });
    }

    fn list(&mut self, ui: &mut Ui) {
        for run in &mut self.runs.open {
            ui.horizontal(|ui| {
                ui.checkbox(&mut run.is_shown, clock(run.playtest.seconds));
                if ui.small_button("Watch").clicked() {
                    self.dialogs.confirm(Leaving::Run(run.run.clone()));
                }
                if !run.playtest.warnings.is_empty() {
                    ui.colored_label(GOLD, "may differ").on_hover_text(run.playtest.warnings.join("\n"));
                }
                ui.add(Label::new(RichText::new(file_name(&run.file)).color(run.color)).truncate());
            });
        }
    }

    fn maps(&self, ui: &mut Ui, map_view: &mut MapView, commands: &mut Commands) {
        let mut maps: Vec<Vec<&Stay>> = Vec::new();
        for stay in self.runs.open.iter().filter(|run| run.is_shown).flat_map(|run| &run.playtest.stays) {
            match maps.iter_mut().find(|stays| stays[0].source == stay.source) {
                Some(stays) => stays.push(stay),
                None => maps.push(vec![stay]),
            }
        }
        for stays in maps {
            let is_here = stays[0].source == self.level.source;
            ui.horizontal_wrapped(|ui| {
                if ui.selectable_label(is_here, &stays[0].title).clicked() && !is_here {
                    commands.queue(Request::OpenMap(stays[0].source.clone()));
                }
                ui.weak(format!("{} came", stays.len()));
                for (incident, label, color) in INCIDENTS {
                    let marks = stays.iter().flat_map(|stay| &stay.marks).filter(|mark| mark.incident == incident);
                    let places = Vec::from_iter(marks.map(|mark| mark.at));
                    let text = RichText::new(format!("{} {label}", places.len())).color(color);
                    if !places.is_empty() && !is_here {
                        ui.label(text);
                    } else if !places.is_empty() && ui.link(text).on_hover_text("Go to the next one").clicked() {
                        let shown = places.iter().rposition(|place| Some(*place) == map_view.pan);
                        map_view.pan = Some(places[shown.map_or(0, |shown| (shown + 1) % places.len())]);
                    }
                }
            });
        }
    }
}
