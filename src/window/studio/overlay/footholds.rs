//! Footholds with their direction, id and group, and the zones where Up or a touch acts.

use bevy::math::DVec2;
use bevy::prelude::Res;
use bevy_egui::egui::{Color32, Rect, ecolor::Hsva, vec2};

use super::painter::{MAX_BOXES, MapPainter};
use crate::mechanics::physics::{Foothold, Geometry, Ladder, Slot, SpatialIndex, TriggerEffect};
use crate::window::session::TuningDocument;
use crate::window::studio::pointer::Selection;
use crate::window::view::hud::style::{BLUE, GOLD, RED};

fn group_color(group: Option<u32>) -> Color32 {
    // Golden-ratio steps keep neighbouring groups far apart in hue.
    group.map_or(Color32::WHITE, |group| {
        Hsva::new((f64::from(group) * 0.618_034 + 0.14).fract() as f32, 0.75, 1.0, 1.0).into()
    })
}

pub(super) fn show(painter: MapPainter, geometry: Res<SpatialIndex>, document: Res<TuningDocument>) {
    let tuning = &document.tuning.movement;
    let is_in_sight =
        |ladder: &Ladder| painter.sees(DVec2::new(ladder.x, ladder.top), DVec2::new(ladder.x, ladder.bottom));
    let ladders = geometry.scenery.ladders.iter().map(|ladder| ladder.at(painter.draw_time.map_ms));
    for ladder in ladders.filter(is_in_sight).take(MAX_BOXES) {
        let (top, bottom) = (DVec2::new(ladder.x, ladder.top), DVec2::new(ladder.x, ladder.bottom));
        painter.frame(
            top - DVec2::new(tuning.ladder_reach, tuning.ladder_reach_down),
            bottom + DVec2::new(tuning.ladder_reach, tuning.ladder_reach_up),
            GOLD,
        );
        painter.segment(top, bottom, 1.5, GOLD);
    }
    for trigger in geometry
        .triggers
        .all
        .iter()
        .filter(|trigger| {
            trigger.effect != TriggerEffect::Nothing
                && painter.sees(trigger.at - trigger.half_size(tuning), trigger.at + trigger.half_size(tuning))
        })
        .take(MAX_BOXES)
    {
        painter.frame(trigger.at - trigger.half_size(tuning), trigger.at + trigger.half_size(tuning), BLUE);
    }
    for x in <[f64; 2]>::from(geometry.sides(tuning)) {
        painter.segment(DVec2::new(x, geometry.ceiling(tuning)), DVec2::new(x, geometry.fall_limit(tuning)), 1.0, RED);
    }
    let pixel = 1.0 / painter.map_view.points_per_pixel();
    let mut labels = Vec::<Rect>::new();
    for (_, foothold) in painter.footholds_in_sight(&geometry) {
        let color = group_color(foothold.group);
        let Foothold { from, to, .. } = foothold;
        painter.path(&[from, to], 2.0, color);
        let along = (to - from).normalize_or_zero() * pixel;
        let length = from.distance(to) / pixel;
        if length > 14.0 {
            painter.path(
                &[to - along * 7.0 + along.perp() * 4.0, to, to - along * 7.0 - along.perp() * 4.0],
                1.5,
                color,
            );
        }
        // The label sits on the solid side, and gives way to those already drawn.
        let at = foothold.middle() + along.perp() * if from.x == to.x { 24.0 } else { 11.0 };
        let room = Rect::from_center_size(painter.map_view.to_screen(at), vec2(44.0, 12.0));
        if length > 10.0 && labels.len() < 300 && !labels.iter().any(|label| label.intersects(room)) {
            labels.push(painter.text(
                at,
                0.0,
                foothold.group.map_or(foothold.id.to_string(), |group| format!("{} g{group}", foothold.id)),
                color,
            ));
        }
    }
}

pub(super) fn show_selected(painter: MapPainter, selection: Res<Selection>, index: Res<SpatialIndex>) {
    if let Some(slot) = selection.0 {
        highlight(&painter, slot, Color32::WHITE, &index);
    }
}

pub(super) fn highlight(painter: &MapPainter, slot: Slot, color: Color32, geometry: &Geometry) {
    if let Some(foothold) = geometry.footholds().get(slot as usize).map(|it| it.at(painter.draw_time.map_ms)) {
        painter.path(&[foothold.from, foothold.to], 5.0, color);
    }
}
