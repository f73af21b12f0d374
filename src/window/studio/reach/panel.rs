//! Reachability in the side panel: where the search starts, its counts, and the route to a floor.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{ParallelCommands, Res, ResMut, Single, With, World};
use bevy_egui::egui::{Button, RichText, Ui};

use super::worker::SearchResult;
use super::{FloorStatus, ReachResults, Reachability};
use crate::analysis::Finding;
use crate::mechanics::physics::{Body, Slot, SpatialIndex};
use crate::play::level::{Flags, Lead};
use crate::play::sim::{Edit, Script};
use crate::plumbing::error::printable;
use crate::window::session::Request;
use crate::window::studio::pointer::Inspected;
use crate::window::studio::side_panel::section;

#[derive(SystemParam)]
pub(in crate::window::studio) struct ReachPanel<'w, 's> {
    state: ResMut<'w, Reachability>,
    index: Res<'w, SpatialIndex>,
    flags: Res<'w, Flags>,
    player: Single<'w, 's, &'static Body, With<Lead>>,
    commands: ParallelCommands<'w, 's>,
}

impl ReachPanel<'_, '_> {
    pub fn controls(&mut self, ui: &mut Ui, inspected: &mut Inspected) {
        ui.horizontal(|ui| {
            if ui.selectable_label(self.state.from.is_none(), "From the spawn").clicked() {
                self.state.from = None;
            }
            let from_player = ui.selectable_label(self.state.from.is_some(), "From the player");
            if from_player.on_hover_text("Click again after moving").clicked() {
                self.state.from = Some((
                    (self.player.position(), self.player.clock_ms, self.flags.board.clone()),
                    self.index.clone(),
                ));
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

    /// The counts that are not zero, in a line that is always there so that the sliders under it stay put.
    pub fn changes(&self, ui: &mut Ui, inspected: &mut Inspected) {
        let Some(results) = self.state.results(&self.index) else {
            ui.weak("Searching the map…");
            return;
        };
        // The line is short, and the button below needs the room.
        if !self.state.has_saved_loss {
            count(ui, FloorStatus::Reachable, &results, inspected);
        }
        let floors = || results.current.reach.geometry.floors();
        let is_there = |&status: &FloorStatus| floors().any(|(slot, _)| results.status(slot) == status);
        // There is room for one of these two.
        let missing = [FloorStatus::Lost, FloorStatus::Unreachable].into_iter().find(is_there);
        for status in
            missing.into_iter().chain([FloorStatus::Gained, FloorStatus::Unknown].into_iter().filter(is_there))
        {
            count(ui, status, &results, inspected);
        }
        let hint = "The saved tuning does not keep every floor. Count from it all the same";
        if self.state.has_saved_loss && ui.small_button("Accept").on_hover_text(hint).clicked() {
            let accept = |world: &mut World| world.resource_mut::<Reachability>().accepted = None;
            self.commands.command_scope(|mut commands| commands.queue(accept));
        }
    }

    /// The traps, and the goal and the exits that the search from the spawn missed, or that it could not tell.
    pub fn findings(&self) -> Vec<Finding> {
        let result = self.state.current.result(&self.index).filter(|result| result.input.from.is_none());
        let cut_short = || {
            let text = "the map was not searched to the end, so its goal or exits may be out of reach".to_owned();
            vec![Finding::new(self.index.environment().spawn, text)]
        };
        result.map(|result| result.shortfalls.clone().unwrap_or_else(cut_short)).unwrap_or_default()
    }

    /// `route` is only asked for on a click.
    fn watch_button(&self, ui: &mut Ui, text: &str, route: impl FnOnce(&SearchResult) -> Option<Script>) {
        let Some(result) = self.state.current.result(&self.index) else { return };
        let button = ui.add_enabled(!self.state.current.is_busy(), Button::new(text));
        if button.on_hover_text("Mobs are away while it plays").clicked()
            && let Some((start, route)) = result.reach.start().zip(route(&result))
        {
            let request =
                Request::WatchRoute { start: Box::new(*start), route, is_afresh: result.input.from.is_none() };
            self.commands.command_scope(|mut commands| commands.queue(request));
        }
    }

    pub fn route_button(&self, ui: &mut Ui, slot: Slot) {
        if self.state.current.result(&self.index).is_some_and(|result| result.reach.reaches(slot)) {
            self.watch_button(ui, "Watch the route", |result| result.reach.route(slot));
        }
    }

    pub fn finding_button(&self, ui: &mut Ui, finding: &Finding) {
        finding
            .walk
            .into_iter()
            .for_each(|walk| self.watch_button(ui, "Show me", |it| it.reach.script_of(walk, finding.at)));
    }

    /// Each flag to flip by hand, the order in which the map opens up, and the time that its timers leave.
    pub fn flags(&self, ui: &mut Ui, inspected: &mut Inspected) {
        if self.flags.wiring.names.is_empty() {
            return;
        }
        section(ui, "Flags", true, |ui| {
            ui.horizontal_wrapped(|ui| {
                for name in &self.flags.wiring.names {
                    let is_on = self.flags.is_on(name);
                    if ui
                        .selectable_label(is_on, printable(name))
                        .on_hover_text("Click to try it the other way")
                        .clicked()
                    {
                        self.commands.command_scope(|mut commands| {
                            commands.queue(Request::Edit(Edit::Flag(name.clone(), !is_on)))
                        });
                    }
                }
            });
            let Some(result) = self.state.current.result(&self.index) else { return };
            let (Some(proof), wiring) = (result.reach.proofs.last(), &result.input.puzzle.wiring) else { return };
            for (number, (flags, floors)) in (1..).zip(proof.stages()).take(40) {
                let when = if flags == 0 { "At first".to_owned() } else { format!("With {}", wiring.list(flags)) };
                let plural = if floors.len() == 1 { "" } else { "s" };
                let opens = if floors.is_empty() {
                    "more ground".to_owned()
                } else {
                    format!("{} floor{plural}", floors.len())
                };
                if ui.link(format!("{number}. {when}: {opens}")).clicked() {
                    inspected.map_view.pan = floors.first().map(|&slot| result.reach.geometry.foothold(slot).middle());
                }
            }
            for &(cause, ms) in &result.spare {
                ui.label(format!("{} has {:.1} s to spare", wiring.list(wiring.causes[cause].sets), ms / 1000.0));
            }
            if let Some(goal) = result.input.puzzle.goal().filter(|goal| result.reach.reaches_goal(*goal)) {
                self.watch_button(ui, "Watch it solved", |it| it.reach.route_to_goal(goal));
            }
        });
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
        inspected.map_view.pan = Some(floor.middle());
    }
}
