//! The runs over the map: their paths, and a marker wherever something happened.

use std::collections::BTreeMap;

use bevy::math::DVec2;
use bevy::prelude::Res;
use bevy_egui::egui::{Align2, Color32, FontId, Shape, Stroke, vec2};

use super::{INCIDENTS, OpenRun, Runs, clock};
use crate::analysis::playtest::{Incident, Mark};
use crate::level::Level;
use crate::studio::Tab;
use crate::studio::overlay::{MAX_BOXES, MAX_SHAPES, MapPainter};
use crate::studio::pointer::Hovered;
use crate::view::dialogs::file_name;
use crate::view::hud::style::INK;

/// Marks of one kind within a square this many points wide share a marker.
const CELL: f64 = 44.0;
const RADIUS: f32 = 9.0;
const LISTED: usize = 6;

pub(in crate::studio) fn draw(
    painter: MapPainter,
    (runs, level, tab, hovered): (Res<Runs>, Res<Level>, Res<Tab>, Res<Hovered>),
) {
    let stays = Vec::from_iter(runs.stays_in(&level).filter(|_| matches!(*tab, Tab::Level | Tab::Edit)));
    let scale = painter.game_view.points_per_pixel();
    let mut markers: BTreeMap<_, Vec<(&OpenRun, &Mark)>> = BTreeMap::new();
    for (number, &(run, stay)) in stays.iter().enumerate() {
        // Each at a height of its own, since all walk on the same floors.
        let lift = DVec2::Y * (6.0 + 3.0 * (number % 8) as f64);
        let in_sight = stay.path.iter().filter(|piece| painter.sees(piece.min, piece.max));
        for piece in in_sight.take(MAX_SHAPES / 4 / stays.len()) {
            painter.path(&Vec::from_iter(piece.points.iter().map(|point| point - lift)), 2.5, run.color);
        }
        for mark in stay.marks.iter().filter(|mark| painter.sees(mark.at, mark.at)) {
            let cell = (mark.at * scale / CELL).floor().as_i64vec2();
            markers.entry((mark.incident, cell.x, cell.y)).or_default().push((run, mark));
        }
    }
    let mut pointed_at = None;
    for (&(incident, ..), marks) in markers.iter().rev().take(MAX_BOXES).rev() {
        // Each kind has its own height, so that one does not hide another.
        let lift = DVec2::Y * (14.0 + 21.0 * f64::from((incident as u8).min(3))) / scale;
        let place = marks.iter().map(|(_, mark)| mark.at).sum::<DVec2>() / marks.len() as f64;
        marker(&painter, place, place - lift, incident, marks.len());
        if hovered.0.is_some_and(|point| point.distance(place - lift) * scale < f64::from(RADIUS) + 3.0) {
            pointed_at = Some((place - lift, incident, marks));
        }
    }
    if let Some((at, incident, marks)) = pointed_at {
        let (_, label, color) = INCIDENTS[incident as usize];
        let line =
            |(run, mark): &(&OpenRun, &Mark)| format!("{}: {label} at {}", file_name(&run.file), clock(mark.seconds));
        let more = (marks.len() > LISTED).then(|| format!("and {} more", marks.len() - LISTED));
        painter.note(at, Vec::from_iter(marks.iter().take(LISTED).map(line).chain(more)).join("\n"), color);
    }
}

/// A pin at `place`, with its head at `head`. Its shape tells the kind as well as its colour does.
fn marker(map: &MapPainter, place: DVec2, head: DVec2, incident: Incident, count: usize) {
    let (painter, centre, rim) = (map.screen.painter(), map.game_view.to_screen(head), Stroke::new(1.5, INK));
    let (_, label, color) = INCIDENTS[incident as usize];
    painter.line_segment([map.game_view.to_screen(place), centre], rim);
    let polygon = |corners: &[(f32, f32)]| {
        Shape::convex_polygon(corners.iter().map(|&(x, y)| centre + RADIUS * vec2(x, y)).collect(), color, rim)
    };
    match incident {
        Incident::Fell => _ = painter.add(polygon(&[(-1.3, -0.8), (1.3, -0.8), (0.0, 1.4)])),
        Incident::Hurt => _ = painter.circle(centre, RADIUS, color, rim),
        Incident::KnockedOut => _ = painter.add(polygon(&[(0.0, -1.3), (1.3, 0.0), (0.0, 1.3), (-1.3, 0.0)])),
        Incident::GaveUp | Incident::Finished => {
            return map.note(
                head + DVec2::Y * 16.0 / map.game_view.points_per_pixel(),
                format!("{count} {label}"),
                color,
            );
        }
    }
    painter.text(centre, Align2::CENTER_CENTER, count, FontId::proportional(11.0), Color32::BLACK);
}
