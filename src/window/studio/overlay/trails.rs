//! Paths through time: where the player has been, could jump, and would go on the recorded keys.

use bevy::math::DVec2;
use bevy::prelude::{Res, Single, With};
use bevy_egui::egui::Color32;

use super::MapPainter;
use crate::analysis::{ArcKind, JumpArc, jump_arcs};
use crate::mechanics::physics::{Body, BodyEvent, Keys, SpatialIndex};
use crate::play::level::Lead;
use crate::play::sim::TickCount;
use crate::play::sim::timeline::Timeline;
use crate::window::session::{PinnedTuning, TuningDocument};
use crate::window::studio::Tab;
use crate::window::studio::ghost::GhostSimulation;
use crate::window::studio::prediction::Prediction;
use crate::window::studio::reach::AdviceWanted;
use crate::window::view::hud::style::{BLUE, CREAM, GOLD, GREEN};

pub(in crate::window::studio) const TRAIL_TICKS: usize = 100;

const ORANGE: Color32 = Color32::from_rgb(255, 140, 50);
const VIOLET: Color32 = Color32::from_rgb(200, 150, 255);

pub(super) fn show_past(
    painter: MapPainter,
    timeline: Res<Timeline>,
    now: Res<TickCount>,
    ghost: Res<GhostSimulation>,
) {
    let now = now.0;
    let frames: Vec<_> = timeline.frames(now.saturating_sub(TRAIL_TICKS as u64), now).map(|(_, frame)| frame).collect();
    let in_this_map =
        frames.iter().rev().take_while(|frame| Some(frame.map_number) == frames.last().map(|last| last.map_number));
    let dots = |newest_first: &mut dyn Iterator<Item = DVec2>, color: Color32| {
        for (age, point) in newest_first.enumerate() {
            painter.dot(point, 2.2, color.gamma_multiply(1.0 - age as f32 / (TRAIL_TICKS + 1) as f32));
        }
    };
    dots(&mut ghost.trail.iter().rev().copied(), BLUE);
    dots(&mut in_this_map.map(|frame| frame.body.position()), Color32::WHITE);
}

pub(super) fn show_arcs(
    painter: MapPainter,
    player: Single<&Body, With<Lead>>,
    (index, document, pinned): (Res<SpatialIndex>, Res<TuningDocument>, Res<PinnedTuning>),
    (tab, prediction, advice): (Res<Tab>, Res<Prediction>, Res<AdviceWanted>),
) {
    // They would be in the way of a fight, of the predicted path, or of the jump onto a selected platform.
    if *tab == Tab::Combat || !prediction.bodies.is_empty() || (*tab == Tab::Edit && !advice.selected.is_empty()) {
        return;
    }
    let (player, geometry) = (*player, &*index);
    for arc in pinned.tuning.iter().flat_map(|pinned| jump_arcs(player, geometry, &pinned.movement)) {
        painter.path(&arc.points, 1.5, BLUE.gamma_multiply(0.8));
    }
    for arc in jump_arcs(player, geometry, &document.tuning.movement) {
        let start = arc.points[0];
        let end = arc.points[arc.points.len() - 1];
        if arc.kind != ArcKind::Jump {
            show_extra_move(&painter, &arc);
            continue;
        }
        let is_sideways = arc.keys.has(Keys::LEFT | Keys::RIGHT);
        painter.path(&arc.points, 2.0, if is_sideways { GOLD } else { CREAM.gamma_multiply(0.7) });
        if arc.lands && end != start {
            painter.dot(end, 4.5, GREEN);
        }
        if arc.lands && is_sideways {
            painter.text(end, 14.0, format!("{:.0} px", (end.x - start.x).abs()), GOLD);
        } else if let Some(peak) =
            arc.points.iter().min_by(|a, b| a.y.total_cmp(&b.y)).filter(|_| arc.keys == Keys::JUMP)
        {
            painter.text(*peak, -10.0, format!("{:.0} px", start.y - peak.y), CREAM);
        }
    }
}

fn show_extra_move(painter: &MapPainter, arc: &JumpArc) {
    let (start, end) = (arc.points[0], arc.points[arc.points.len() - 1]);
    let peak = arc.points.iter().copied().min_by(|a, b| a.y.total_cmp(&b.y)).unwrap_or(start);
    if arc.kind == ArcKind::Teleport {
        let dots = (start.distance(end) / 12.0).clamp(1.0, 200.0) as u32;
        (1..dots).for_each(|dot| {
            painter.dot(start.lerp(end, f64::from(dot) / f64::from(dots)) - DVec2::Y * 8.0, 2.0, VIOLET)
        });
        return painter.dot(end, 4.5, VIOLET);
    }
    let color = if arc.kind == ArcKind::AirJump { ORANGE } else { GOLD.gamma_multiply(0.6) };
    painter.path(&arc.points, 2.0, color);
    if arc.lands {
        painter.dot(end, 4.5, GREEN);
    }
    if arc.kind == ArcKind::AirJump {
        painter.text(
            peak,
            -10.0,
            format!("{:.0} px up, {:.0} across", start.y - peak.y, (end.x - start.x).abs()),
            color,
        );
    }
}

/// After a rewind: what the recorded keys did, and what they would do now.
pub(super) fn show_prediction(
    painter: MapPainter,
    player: Single<&Body, With<Lead>>,
    prediction: Res<Prediction>,
    timeline: Res<Timeline>,
) {
    let future = &prediction.bodies;
    let frames = timeline.frames(prediction.tick + 1, prediction.tick + future.len() as u64);
    let recorded: Vec<Body> = frames.map(|(_, frame)| frame.body).collect();
    for (bodies, width, color) in [(&recorded, 1.5, Color32::WHITE.gamma_multiply(0.6)), (future, 2.5, ORANGE)] {
        unbroken_paths(player.position(), bodies).iter().for_each(|path| painter.path(path, width, color));
    }
    for body in future {
        let (radius, color) = if body.did(BodyEvent::Land) { (5.0, GREEN) } else { (2.0, ORANGE) };
        painter.dot(body.position(), radius, color);
    }
}

/// A line through the bodies' places, cut wherever one was teleported.
pub(in crate::window::studio) fn unbroken_paths(start: DVec2, bodies: &[Body]) -> Vec<Vec<DVec2>> {
    let mut paths = vec![vec![start]];
    for body in bodies {
        match paths.last_mut() {
            Some(path) if path.last() == Some(&body.previous) => path.push(body.position()),
            _ => paths.push(vec![body.position()]),
        }
    }
    paths
}
