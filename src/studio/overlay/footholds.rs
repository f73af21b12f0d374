//! Footholds with their direction, id and group, and the zones where Up or a touch acts.

use bevy::math::DVec2;
use bevy::prelude::World;
use bevy_egui::egui::{Color32, Rect, ecolor::Hsva, vec2};

use super::Pen;
use crate::game::Desk;
use crate::physics::{Effect, Foothold, Slot, SpatialIndex};
use crate::view::hud::style::{BLUE, GOLD, RED};

fn group_color(group: Option<u32>) -> Color32 {
    // Golden-ratio steps keep neighbouring groups far apart in hue.
    group.map_or(Color32::WHITE, |group| {
        Hsva::new((f64::from(group) * 0.618_034 + 0.14).fract() as f32, 0.75, 1.0, 1.0).into()
    })
}

pub(super) fn show(pen: &Pen, world: &World) {
    let (geometry, tuning) = (world.resource::<SpatialIndex>(), &world.resource::<Desk>().tuning.movement);
    for ladder in &geometry.scenery.ladders {
        let (top, bottom) = (DVec2::new(ladder.x, ladder.top), DVec2::new(ladder.x, ladder.bottom));
        pen.frame(
            top - DVec2::new(tuning.ladder_reach, tuning.ladder_reach_down),
            bottom + DVec2::new(tuning.ladder_reach, tuning.ladder_reach_up),
            GOLD,
        );
        pen.segment(top, bottom, 1.5, GOLD);
    }
    for trigger in geometry.scenery.triggers.iter().filter(|trigger| trigger.effect != Effect::Nothing) {
        pen.frame(trigger.at - trigger.half_size(tuning), trigger.at + trigger.half_size(tuning), BLUE);
    }
    for x in <[f64; 2]>::from(geometry.sides(tuning)) {
        pen.segment(
            DVec2::new(x, geometry.highest - tuning.top_margin),
            DVec2::new(x, geometry.max.y + tuning.fall_margin),
            1.0,
            RED,
        );
    }
    let (pixel, mut labels) = (1.0 / pen.stage.points_per_pixel(), Vec::<Rect>::new());
    for foothold in geometry.footholds().iter().filter(|foothold| pen.sees(foothold.from, foothold.to)) {
        let (color, Foothold { from, to, .. }) = (group_color(foothold.group), *foothold);
        pen.path(&[from, to], 2.0, color);
        let (along, length) = ((to - from).normalize_or_zero() * pixel, from.distance(to) / pixel);
        if length > 14.0 {
            pen.path(&[to - along * 7.0 + along.perp() * 4.0, to, to - along * 7.0 - along.perp() * 4.0], 1.5, color);
        }
        // The label sits on the solid side, and gives way to those already drawn.
        let at = foothold.middle() + along.perp() * if from.x == to.x { 24.0 } else { 11.0 };
        let room = Rect::from_center_size(pen.stage.to_screen(at), vec2(44.0, 12.0));
        if length > 10.0 && labels.len() < 300 && !labels.iter().any(|label| label.intersects(room)) {
            labels.push(pen.text(
                at,
                0.0,
                foothold.group.map_or(foothold.id.to_string(), |group| format!("{} g{group}", foothold.id)),
                color,
            ));
        }
    }
}

pub(super) fn highlight(pen: &Pen, slot: Slot, color: Color32, world: &World) {
    if let Some(foothold) = world.resource::<SpatialIndex>().footholds().get(slot as usize) {
        pen.path(&[foothold.from, foothold.to], 5.0, color);
    }
}
