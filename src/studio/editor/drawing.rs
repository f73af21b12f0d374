//! What the editor draws over the game: solid sides, parts that have no art, the selection, and the tool in hand.

use bevy::math::DVec2;
use bevy::prelude::{Res, ResMut};
use bevy_egui::egui::{Color32, CursorIcon, Rect, Stroke, StrokeKind, vec2};

use super::gestures::DragKind;
use super::living::draw_path;
use super::picking::{Outline, box_around};
use super::{Editor, Tool};
use crate::map::edit::Part;
use crate::map::{Map, PortalKind};
use crate::physics::SpatialIndex;
use crate::studio::overlay::{MAX_BOXES, MAX_SHAPES, MapPainter};
use crate::studio::pointer::{Hovered, PICK_DISTANCE};
use crate::studio::reach::AdviceWanted;
use crate::view::hud::style::{BLUE, CREAM, GOLD, INK, RED};

/// The marks on a foothold's solid side: how far apart and how long, in points of the screen.
const HATCH: (f64, f64) = (16.0, 8.0);
const MAX_HATCHES: usize = 1500;

pub(in crate::studio) fn draw(
    painter: MapPainter,
    editor: Res<Editor>,
    (index, hovered): (Res<SpatialIndex>, Res<Hovered>),
    mut advice: ResMut<AdviceWanted>,
) {
    let outline = &editor.outline;
    let mut hatches = MAX_HATCHES;
    for (_, foothold) in painter.footholds_in_sight(&index) {
        solid_side(&painter, foothold.from, foothold.to, &mut hatches);
        // A floor's own line has the colour of whether it can be reached.
        if !foothold.is_floor() {
            painter.path(&[foothold.from, foothold.to], 2.0, CREAM);
        }
    }
    let resting =
        outline.lines.segments.iter().filter(|it| it.motion.is_some()).map(|it| [it.from.vector(), it.to.vector()]);
    for ends in resting.filter(|[from, to]| painter.sees(*from, *to)).take(MAX_SHAPES) {
        painter.path(&ends, 2.0, CREAM.gamma_multiply(0.7));
    }
    let in_sight = outline
        .map
        .things()
        .map(|part| (part, outline.bounds(part)))
        .filter(|(_, (min, max))| painter.sees(*min, *max));
    in_sight.take(MAX_BOXES).for_each(|(part, bounds)| label(&painter, &outline.map, part, bounds));

    let pointer = hovered.0.filter(|_| editor.drag.is_none());
    let under_pointer = pointer
        .filter(|_| editor.tool == Tool::Select)
        .and_then(|point| outline.pick(point, PICK_DISTANCE / painter.game_view.points_per_pixel()));
    if under_pointer.is_some() {
        painter.screen.ctx.set_cursor_icon(CursorIcon::Grab);
    }
    highlight(&painter, outline, under_pointer.as_slice(), Color32::from_white_alpha(130));
    highlight(&painter, outline, &editor.selection, Color32::WHITE);
    draw_path(&painter, outline, &editor.selection);
    if let Some(part) = editor.single() {
        grips(&painter, outline, part, editor.point);
    }
    if let Some(point) = pointer {
        tool_preview(&painter, &editor, point, &index);
    }
    if let Some(drag) = &editor.drag
        && let Some(to) = drag.to
    {
        let (min, max) = box_around(outline.points(&editor.selection)).unwrap_or((to, to));
        match drag.kind {
            DragKind::Select { .. } => painter.frame(drag.from.min(to), drag.from.max(to), BLUE),
            DragKind::Move { is_at_limit: true, .. } => {
                _ = painter.text(max.with_x(min.x.midpoint(max.x)), 46.0, "at the limit of a jump", GOLD)
            }
            DragKind::Place => _ = painter.text(to, 26.0, format!("{} × {}", max.x - min.x, max.y - min.y), CREAM),
            DragKind::Move { .. } => {
                _ = painter.text(max.with_x(min.x.midpoint(max.x)), 46.0, format!("{}, {}", min.x, min.y), CREAM)
            }
            DragKind::Grip(..) | DragKind::Path | DragKind::Paint => {}
        }
    }
    let floors_of = |part: Option<Part>| {
        outline.segments(&Part::line_ids(part.as_slice())).filter(|it| it.from.0 < it.to.0).map(|it| it.id).collect()
    };
    *advice = AdviceWanted { selected: floors_of(editor.single()), hovered: floors_of(under_pointer) };
}

fn solid_side(painter: &MapPainter, from: DVec2, to: DVec2, left: &mut usize) {
    let point_size = painter.game_view.points_per_pixel().recip();
    let along = (to - from).normalize_or_zero();
    let count = (from.distance(to) / (HATCH.0 * point_size)).round().min(2000.0);
    let marks = (0..count as u32)
        .map(|mark| from.lerp(to, (f64::from(mark) + 0.5) / count))
        .filter(|at| painter.game_view.sees(*at, 0.0));
    for at in marks.take(*left) {
        *left -= 1;
        let [near, far] = [0.5, 1.5].map(|share| at + (along.perp() - along * 0.5) * HATCH.1 * point_size * share);
        painter.segment(near, far, 1.5, Color32::from_white_alpha(170));
    }
}

/// Shows what the game's own art does not.
fn label(painter: &MapPainter, map: &Map, part: Part, (min, max): (DVec2, DVec2)) {
    let top = min.with_x(min.x.midpoint(max.x));
    let (text, is_framed) = match part {
        Part::Spawn(0) => ("start".to_owned(), true),
        Part::Spawn(_) => ("spawn".to_owned(), true),
        Part::Portal(index) => {
            let portal = &map.portals[index];
            let target = portal.to_map.as_ref().or(portal.to_portal.as_ref()).map(|target| format!("to {target}"));
            (
                target.unwrap_or_else(|| portal.name.clone()),
                !matches!(portal.kind, PortalKind::Door | PortalKind::Spring),
            )
        }
        Part::Sign(index) => (map.signs[index].text.lines().next().unwrap_or("no words").to_owned(), false),
        Part::Mob(_) => return painter.dot(max.with_x(top.x), 4.0, GOLD),
        Part::Hazard(_) => return painter.frame(min, max, RED),
        Part::View => return painter.path(&[min, min.with_x(max.x), max, max.with_x(min.x), min], 1.5, BLUE),
        _ => return,
    };
    if is_framed {
        painter.frame(min, max, BLUE);
    }
    painter.text(top, -9.0, text.chars().take(30).collect::<String>(), CREAM);
}

fn highlight(painter: &MapPainter, outline: &Outline, parts: &[Part], color: Color32) {
    let ends = outline.segments(&Part::line_ids(parts)).map(|segment| [segment.from.vector(), segment.to.vector()]);
    // Just off the line, so that its own colour still shows.
    for [from, to] in ends.filter(|[from, to]| painter.sees(*from, *to)).take(MAX_SHAPES) {
        let aside = (to - from).normalize_or_zero().perp() * -5.0 / painter.game_view.points_per_pixel();
        painter.segment(from + aside, to + aside, 2.5, color);
    }
    for &part in parts.iter().filter(|part| !matches!(part, Part::Line(_))).take(MAX_BOXES) {
        let (min, max) = outline.bounds(part);
        painter.path(&[min, min.with_x(max.x), max, max.with_x(min.x), min], 1.5, color);
    }
}

fn grips(painter: &MapPainter, outline: &Outline, part: Part, held: Option<usize>) {
    let grips = outline.grips(part);
    if let Part::Mob(index) = part {
        painter.path(
            &grips,
            3.0,
            if outline.map.mobs[index].patrol.is_some() { GOLD } else { GOLD.gamma_multiply(0.3) },
        );
    }
    for (index, grip) in
        grips.into_iter().enumerate().filter(|(_, grip)| painter.game_view.sees(*grip, 0.0)).take(MAX_SHAPES)
    {
        let square = Rect::from_center_size(painter.game_view.to_screen(grip), vec2(9.0, 9.0));
        painter.screen.painter().rect(
            square,
            1.0,
            if held == Some(index) { GOLD } else { Color32::WHITE },
            Stroke::new(1.5, INK),
            StrokeKind::Outside,
        );
    }
}

/// Where a press would act.
fn tool_preview(painter: &MapPainter, editor: &Editor, pointer: DVec2, index: &SpatialIndex) {
    let snapper = editor.snapper(
        &editor.outline,
        &[],
        index,
        &painter.game_view,
        painter.screen.ctx.input(|input| input.modifiers),
    );
    let snapped = snapper.point(pointer);
    match editor.tool {
        Tool::Select | Tool::Archer => {}
        Tool::Tiles => {
            let (min, max) = editor.outline.map.tile_cell(pointer, &editor.brush);
            painter.frame(min, max, Color32::WHITE);
        }
        Tool::Ladder | Tool::Rope => painter.path(
            &snapper.ladder_through(pointer.with_x(snapped.x)).map(|y| snapped.with_y(y)),
            3.0,
            GOLD.gamma_multiply(0.7),
        ),
        Tool::Line | Tool::Platform | Tool::Mover | Tool::Box | Tool::Water => {
            let points = [&editor.line[..], &[snapped]].concat();
            painter.path(&points, 2.5, GOLD);
            points.into_iter().for_each(|point| painter.dot(point, 4.0, GOLD));
        }
        _ => painter.dot(snapper.feet(pointer), 5.0, GOLD),
    }
}
