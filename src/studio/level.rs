//! The Level tab: what is drawn over the map, the selected foothold, and the map's findings.

use bevy::prelude::{Resource, World};
use bevy_egui::egui::{self, Ui};

use super::why::Reasons;
use super::{Studio, reach, section};
use crate::analysis::{Finding, findings};
use crate::game::{Desk, driver};
use crate::physics::{Foothold, SpatialIndex};
use crate::sim::{Edit, Level};
use crate::view::Stage;
use crate::world::Visit;

/// The findings for a level, kept since they may open the maps beside it.
#[derive(Resource, Default)]
pub(super) struct Findings(Option<(Level, Vec<Finding>)>);

pub(super) fn show(ui: &mut Ui, world: &mut World) {
    ui.weak(
        "Click a foothold to inspect it, or anywhere else to put the player there. Drag to pan, and scroll to zoom.",
    );
    let mut with_mobs = world.resource::<Visit>().with_mobs;
    if ui.checkbox(&mut with_mobs, "Mobs").changed() {
        super::make_edit(world, Edit::Mobs(with_mobs));
    }
    let selected = world.resource::<Studio>().selected;
    if let Some((slot, foothold)) =
        selected.and_then(|slot| Some((slot, *world.resource::<SpatialIndex>().footholds().get(slot as usize)?)))
    {
        ui.group(|ui| {
            ui.set_width(ui.available_width());
            inspect(ui, &foothold);
            ui.horizontal(|ui| {
                if foothold.is_floor() && ui.button("Stand here").clicked() {
                    super::place_player(world, foothold.middle());
                }
                reach::route_controls(ui, slot, world);
            });
        });
    }
    section(ui, "Reachability", true, |ui| reach::controls(ui, world));
    section(ui, "Overlays", true, |ui| world.resource_mut::<Studio>().layers.checkboxes(ui));
    section(ui, "Map check", true, |ui| list_findings(ui, world));
    section(ui, "Why nothing happened", true, |ui| {
        let reasons = world.resource::<Reasons>().0.clone();
        if reasons.is_empty() {
            ui.weak("Every key has had its effect.");
        }
        for (tick, reason) in reasons.into_iter().rev() {
            if ui.link(format!("tick {tick}: {reason}")).on_hover_text("Rewind to just before it").clicked() {
                driver::seek(world, tick.saturating_sub(1));
                world.resource_mut::<Stage>().pan = None;
            }
        }
    });
}

fn inspect(ui: &mut Ui, it: &Foothold) {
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
    if it.no_drop {
        ui.label("Cannot be dropped through");
    }
}

fn list_findings(ui: &mut Ui, world: &mut World) {
    let level = world.resource::<Level>().clone();
    if world.resource::<Findings>().0.as_ref().is_none_or(|(old, _)| !std::sync::Arc::ptr_eq(&old.map, &level.map)) {
        let found = findings(&level, &world.resource::<Desk>().tuning);
        world.insert_resource(Findings(Some((level.clone(), found))));
    }
    let found = world.resource::<Findings>().0.as_ref().map_or(&[][..], |(_, found)| found);
    if found.is_empty() && level.notes.is_empty() {
        ui.weak("Nothing found.");
    }
    let mut wanted = None;
    egui::ScrollArea::vertical().id_salt("findings").max_height(170.0).show(ui, |ui| {
        for note in level.notes.iter().take(200) {
            ui.label(note.to_string());
        }
        for finding in found.iter().take(500).filter(|finding| ui.link(finding.to_string()).clicked()) {
            wanted = Some(finding.at);
        }
    });
    if wanted.is_some() {
        world.resource_mut::<Stage>().pan = wanted;
        let layers = &mut world.resource_mut::<Studio>().into_inner().layers;
        (layers.footholds, layers.pointed_at) = (true, wanted);
    }
}
