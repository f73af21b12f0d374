//! Reachability in the side panel: where the search starts, its counts, and the route to a floor.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Commands, Query, Res, ResMut, Single, With};
use bevy_egui::egui::{Button, RichText, Ui};

use super::{FloorStatus, ReachResults, Reachability};
use crate::analysis::{Finding, out_of_reach};
use crate::level::Goal;
use crate::physics::{Body, Slot, SpatialIndex};
use crate::session::Request;
use crate::sim::Player;
use crate::studio::pointer::Inspected;

#[derive(SystemParam)]
pub(in crate::studio) struct ReachPanel<'w, 's> {
    state: ResMut<'w, Reachability>,
    index: Res<'w, SpatialIndex>,
    goals: Query<'w, 's, &'static Goal>,
    player: Single<'w, 's, &'static Body, With<Player>>,
}

impl ReachPanel<'_, '_> {
    pub fn controls(&mut self, ui: &mut Ui, inspected: &mut Inspected) {
        ui.horizontal(|ui| {
            if ui.selectable_label(self.state.from.is_none(), "From the spawn").clicked() {
                self.state.from = None;
            }
            let from_player = ui.selectable_label(self.state.from.is_some(), "From the player");
            if from_player.on_hover_text("Click again after moving").clicked() {
                self.state.from = Some(((self.player.position(), self.player.clock_ms), self.index.clone()));
            }
            ui.checkbox(&mut self.state.on_every_tab, "On every tab");
        });
        self.summary(ui, inspected);
        ui.weak("Hover over a jump or a floor for its margin. Click a floor for its route.");
    }

    pub fn summary(&self, ui: &mut Ui, inspected: &mut Inspected) {
        ui.horizontal_wrapped(|ui| {
            if let Some(results) = self.state.results(&self.index) {
                let is_partial = results.current.reach.is_partial;
                let applies = |status: &FloorStatus| match status {
                    FloorStatus::Unknown => is_partial,
                    FloorStatus::Unreachable | FloorStatus::OneWay => !is_partial,
                    _ => results.before.is_some() || !status.is_change(),
                };
                for status in FloorStatus::ALL.into_iter().filter(applies) {
                    count(ui, status, &results, inspected);
                }
                if is_partial {
                    ui.label("(not searched to the end)");
                }
            }
            if self.state.current.is_busy() {
                ui.weak("searching…");
            }
        });
    }

    /// Only what has been lost and gained, in a line that is always there so that the sliders under it stay put.
    pub fn changes(&self, ui: &mut Ui, inspected: &mut Inspected) {
        let Some(results) = self.state.results(&self.index) else {
            ui.weak("Searching the map…");
            return;
        };
        count(ui, FloorStatus::Reachable, &results, inspected);
        let floors = || results.current.reach.geometry.floors();
        for status in [FloorStatus::Lost, FloorStatus::Gained, FloorStatus::Unknown] {
            if floors().any(|(slot, _)| results.status(slot) == status) {
                count(ui, status, &results, inspected);
            }
        }
    }

    /// The goal and the exits that the search from the spawn missed.
    pub fn findings(&self) -> Vec<Finding> {
        let result = self.state.current.result(&self.index).filter(|result| result.input.from.is_none());
        result.and_then(|result| out_of_reach(self.goals.iter().next().copied(), &result.reach)).unwrap_or_default()
    }

    pub fn route_button(&self, ui: &mut Ui, slot: Slot, commands: &mut Commands) {
        let Some(result) = self.state.current.result(&self.index).filter(|result| result.reach.reaches(slot)) else {
            return;
        };
        let button = ui.add_enabled(!self.state.current.is_busy(), Button::new("Watch the route"));
        if button.on_hover_text("Mobs are away while it plays").clicked()
            && let Some((start, route)) = result.reach.start().zip(result.reach.route(slot))
        {
            commands.queue(Request::WatchRoute { start: Box::new(*start), route });
        }
    }
}

/// How many floors have `status`, as a link that goes to each in turn.
fn count(ui: &mut Ui, status: FloorStatus, results: &ReachResults, inspected: &mut Inspected) {
    let floors = || results.current.reach.geometry.floors().filter(|&(slot, _)| results.counts_as(slot, status));
    let text = RichText::new(format!("{} {}", floors().count(), status.label())).color(status.color());
    if ui.link(text).on_hover_text("Go to the next one").clicked()
        && let Some((slot, floor)) =
            floors().find(|&(slot, _)| Some(slot) > inspected.selection.0).or_else(|| floors().next())
    {
        inspected.selection.0 = Some(slot);
        inspected.game_view.pan = Some(floor.middle());
    }
}
