//! The Level tab: what is drawn over the map, the selected foothold, and the map's findings.

use std::sync::Arc;

use bevy::math::DVec2;
use bevy::prelude::{Commands, Local, Res, ResMut};
use bevy_egui::egui::{self, Ui};

use super::ignored_input::IgnoredInputs;
use super::overlay::Layers;
use super::pointer::Inspected;
use super::reach::ReachPanel;
use super::runs::RunsPanel;
use super::side_panel::{TabArea, section};
use crate::analysis::{Finding, findings};
use crate::data::catalog::Catalog;
use crate::data::game_files::GameFiles;
use crate::data::tuning::Tuning;
use crate::mechanics::physics::{Foothold, MapClock, SpatialIndex};
use crate::play::level::{Level, MapCache, MapProgress, OpenGame};
use crate::play::sim::Edit;
use crate::window::session::{MapDocuments, Request, TuningDocument};

const HELP: &str =
    "Click a foothold to inspect it, or anywhere else to put the player there. Drag to pan, and scroll to zoom.";

/// The findings for a level, kept since they may open the maps beside it.
#[derive(Default)]
pub(super) struct Findings(Option<(Level, Arc<Catalog>, Vec<Finding>)>);

pub(super) fn show_tab(
    mut commands: Commands,
    (mut area, mut layers): (ResMut<TabArea>, ResMut<Layers>),
    (level, index, progress, open): (Res<Level>, Res<SpatialIndex>, Res<MapProgress>, Res<OpenGame>),
    (document, maps, ignored, clock): (Res<TuningDocument>, Res<MapDocuments>, Res<IgnoredInputs>, Res<MapClock>),
    (mut reach, mut runs): (ReachPanel, RunsPanel),
    mut inspected: Inspected,
    mut findings: Local<Findings>,
) {
    area.show_scrolled("level", |ui| {
        ui.weak(HELP);
        let mut with_mobs = progress.with_mobs;
        if ui.checkbox(&mut with_mobs, if open.map.is_some() { "Mobs and traps" } else { "Mobs" }).changed() {
            commands.queue(Request::Edit(Edit::Mobs(with_mobs)));
        }
        if let Some(slot) = inspected.selection.0
            && let Some(foothold) = index.footholds().get(slot as usize)
        {
            ui.group(|ui| {
                ui.set_width(ui.available_width());
                describe(ui, foothold);
                ui.horizontal(|ui| {
                    if foothold.is_floor() && ui.button("Stand here").clicked() {
                        commands.queue(Request::place_player(foothold.at(clock.ms).middle()));
                    }
                    reach.route_button(ui, slot);
                });
            });
        }
        section(ui, "Reachability", true, |ui| reach.controls(ui, &mut inspected));
        reach.flags(ui, &mut inspected);
        runs.show(ui, &mut inspected.map_view, &mut commands);
        section(ui, "Overlays", true, |ui| layers.checkboxes(ui));
        section(ui, "Map check", true, |ui| {
            findings.update(&level, &document.tuning, &maps, open.game.as_ref());
            if let Some(place) = findings.show(ui, &level, &reach) {
                inspected.map_view.pan = Some(place);
                layers.footholds = true;
                layers.pointed_at = Some(place);
            }
        });
        section(ui, "Why nothing happened", true, |ui| {
            if ignored.0.is_empty() {
                ui.weak("Every key has had its effect.");
            }
            for (tick, reason) in ignored.0.iter().rev() {
                if ui.link(format!("tick {tick}: {reason}")).on_hover_text("Rewind to just before it").clicked() {
                    commands.queue(Request::Seek(tick.saturating_sub(1)));
                    inspected.map_view.pan = None;
                }
            }
        });
    });
}

fn describe(ui: &mut Ui, it: &Foothold) {
    let along = it.to - it.from;
    let kind = match along.x {
        0.0 if along.y < 0.0 => "Wall that stops moving right",
        0.0 => "Wall that stops moving left",
        _ if it.is_floor() => "Floor",
        _ => "Ceiling",
    };
    let or = |number: Option<u32>, none: &str| number.map_or(none.to_owned(), |number| number.to_string());
    ui.strong(format!("{kind}, id {}", it.id));
    ui.label(format!("({}, {}) to ({}, {})", it.from.x, it.from.y, it.to.x, it.to.y));
    ui.label(format!("{:.1} px long, at {:.1}°", along.length(), along.y.abs().atan2(along.x.abs()).to_degrees()));
    ui.label(format!(
        "prev {}, next {}, group {}",
        or(it.prev, "none"),
        or(it.next, "none"),
        or(it.group, "none (solid for all)")
    ));
    if it.force != 0.0 {
        ui.label(format!("Conveyor, force {}", it.force));
    }
    if let Some(motion) = it.motion {
        ui.label(format!("Moves by ({}, {}) and back in {} ms", motion.by.x, motion.by.y, motion.period_ms));
    }
    if it.no_drop {
        ui.label("Cannot be dropped through");
    }
}

impl Findings {
    pub fn update(&mut self, level: &Level, tuning: &Tuning, maps: &MapDocuments, game: Option<&GameFiles>) {
        self.0
            .take_if(|(old, data, _)| !Arc::ptr_eq(&old.map, &level.map) || !Arc::ptr_eq(data, &tuning.rules.catalog));
        self.0.get_or_insert_with(|| {
            (
                level.clone(),
                tuning.rules.catalog.clone(),
                findings(level, tuning, &MapCache::with_edited(game, maps.levels())),
            )
        });
    }

    /// Gives the place of the finding that was clicked.
    pub fn show(&self, ui: &mut Ui, level: &Level, reach: &ReachPanel) -> Option<DVec2> {
        let missed = reach.findings();
        let found = self.0.as_ref().map_or(&[][..], |(.., found)| found);
        if found.is_empty() && missed.is_empty() && level.warnings.is_empty() {
            ui.weak("No warnings.");
        }
        let mut clicked = None;
        egui::ScrollArea::vertical().id_salt("findings").max_height(170.0).show(ui, |ui| {
            for warning in level.warnings.iter().take(200) {
                ui.label(warning.to_string());
            }
            for finding in missed.iter().chain(found).take(500) {
                if ui.link(finding.to_string()).clicked() {
                    clicked = Some(finding.at);
                }
                reach.finding_button(ui, finding);
            }
        });
        clicked
    }
}
