//! What the editor draws over the game: solid sides, parts that have no art, the selection, and the tool in hand.

use bevy::math::DVec2;
use bevy::prelude::{Res, ResMut};
use bevy_egui::egui::{Color32, CursorIcon, Rect, Stroke, StrokeKind, vec2};

use super::editable::{Label, PlacingTool, box_around, editable};
use super::picking::MapOutline;
use super::snapping::Snap;
use super::state::{DragKind, Editor};
use super::tools::Tool;
use crate::data::map::{Map, Part};
use crate::mechanics::physics::{Motion, SpatialIndex};
use crate::play::level::Flags;
use crate::window::studio::overlay::{MAX_BOXES, MAX_SHAPES, MapPainter};
use crate::window::studio::pointer::{Hovered, PICK_DISTANCE};
use crate::window::studio::reach::AdviceWanted;
use crate::window::view::hud::style::{BLUE, CREAM, GOLD, INK};

/// The marks on a foothold's solid side: how far apart and how long, in points of the screen.
const HATCH: (f64, f64) = (16.0, 8.0);
const MAX_HATCHES: usize = 1500;

pub(in crate::window::studio) fn draw(
    painter: MapPainter,
    editor: Res<Editor>,
    (index, hovered): (Res<SpatialIndex>, Res<Hovered>),
    (mut advice, flags): (ResMut<AdviceWanted>, Res<Flags>),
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
    let in_sight =
        outline.objects().map(|part| (part, outline.bounds(part))).filter(|(_, (min, max))| painter.sees(*min, *max));
    in_sight.take(MAX_BOXES).for_each(|(part, bounds)| label(&painter, &outline.map, part, bounds));

    let pointer = hovered.0.filter(|_| editor.drag.is_none());
    let under_pointer = pointer
        .filter(|_| editor.tool == Tool::Select)
        .and_then(|point| outline.pick(point, PICK_DISTANCE / painter.map_view.points_per_pixel()));
    if under_pointer.is_some() {
        painter.screen.ctx.set_cursor_icon(CursorIcon::Grab);
    }
    highlight(&painter, outline, under_pointer.as_slice(), Color32::from_white_alpha(130));
    highlight(&painter, outline, &editor.selection, Color32::WHITE);
    draw_path(&painter, outline, &editor.selection);
    wires(&painter, &editor, &flags);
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
            DragKind::Wire(_) => {
                wire(&painter, drag.from, to, Color32::WHITE);
                let effect = outline.pick(to, 2.0 * PICK_DISTANCE / painter.map_view.points_per_pixel());
                highlight(&painter, outline, effect.as_slice(), GOLD);
            }
            DragKind::Grip(..) | DragKind::Path | DragKind::Paint => {}
        }
    }
    let floors_of = |part: Option<Part>| {
        outline.segments(&Part::line_ids(part.as_slice())).filter(|it| it.from.0 < it.to.0).map(|it| it.id).collect()
    };
    *advice = AdviceWanted { selected: floors_of(editor.single()), hovered: floors_of(under_pointer) };
}

/// A slack line with a head.
fn wire(painter: &MapPainter, from: DVec2, to: DVec2, color: Color32) {
    let sag = DVec2::NEG_Y * (from.distance(to) / 5.0).min(70.0);
    let points = Vec::from_iter(
        (0..=24).map(|step| f64::from(step) / 24.0).map(|it| from.lerp(to, it) + sag * 4.0 * it * (1.0 - it)),
    );
    let back = (points[23] - to).normalize_or_zero() * 12.0 / painter.map_view.points_per_pixel();
    painter.path(&points, 2.0, color);
    painter.path(&[to + back + back.perp() / 2.0, to, to + back - back.perp() / 2.0], 2.0, color);
    painter.dot(from, 4.0, color);
}

/// Those of the selection, or with the tool in hand all of them. What flags have taken away is framed.
fn wires(painter: &MapPainter, editor: &Editor, Flags { wiring, board, .. }: &Flags) {
    let middle = |(min, max): (DVec2, DVec2)| min.midpoint(max);
    let lines = Part::line_ids(&editor.selection);
    let lines = Vec::from_iter(editor.outline.segments(&lines).map(|it| Part::Line(it.id)));
    for effect in wiring.dependents.iter().take(MAX_BOXES).filter(|it| editor.outline.has(it.part)) {
        let bounds = if effect.footholds.is_empty() { editor.outline.bounds(effect.part) } else { effect.bounds };
        if !effect.test.holds(board.on) && effect.footholds.is_empty() {
            painter.frame(bounds.0, bounds.1, CREAM);
        }
        for (place, cause) in wiring.causes.iter().enumerate().filter(|(_, it)| it.sets & effect.reads() != 0) {
            let own = if cause.mobs.is_empty() {
                vec![Part::Switch(place)]
            } else {
                cause.mobs.iter().map(|&it| Part::Mob(it)).collect()
            };
            let is_selected = |part: &Part| editor.selection.contains(part) || lines.contains(part);
            if editor.tool == Tool::Wire || is_selected(&effect.part) || own.iter().any(is_selected) {
                let color = if cause.sets & effect.test.unless != 0 { GOLD } else { BLUE };
                own.into_iter()
                    .filter(|&it| editor.outline.has(it))
                    .for_each(|it| wire(painter, middle(editor.outline.bounds(it)), middle(bounds), color));
            }
        }
    }
}

fn solid_side(painter: &MapPainter, from: DVec2, to: DVec2, left: &mut usize) {
    let point_size = painter.map_view.points_per_pixel().recip();
    let along = (to - from).normalize_or_zero();
    let count = (from.distance(to) / (HATCH.0 * point_size)).round().min(2000.0);
    let marks = (0..count as u32)
        .map(|mark| from.lerp(to, (f64::from(mark) + 0.5) / count))
        .filter(|at| painter.map_view.sees(*at, 0.0));
    for at in marks.take(*left) {
        *left -= 1;
        let [near, far] = [0.5, 1.5].map(|share| at + (along.perp() - along * 0.5) * HATCH.1 * point_size * share);
        painter.segment(near, far, 1.5, Color32::from_white_alpha(170));
    }
}

/// Shows what the game's own art does not.
fn label(painter: &MapPainter, map: &Map, part: Part, (min, max): (DVec2, DVec2)) {
    let top = min.with_x(min.x.midpoint(max.x));
    let write = |text: String| _ = painter.text(top, -9.0, text.chars().take(30).collect::<String>(), CREAM);
    match editable(map, part).map_or(Label::None, |(object, index)| object.label(index)) {
        Label::None => {}
        Label::Text(text) => write(text),
        Label::Framed(text) => {
            painter.frame(min, max, BLUE);
            write(text);
        }
        Label::Frame(color) => painter.frame(min, max, color),
        Label::Outline => painter.path(&[min, min.with_x(max.x), max, max.with_x(min.x), min], 1.5, BLUE),
        Label::Dot => painter.dot(max.with_x(top.x), 4.0, GOLD),
    }
}

/// The selection at both ends of its path, and the handle that sets the far one.
fn draw_path(painter: &MapPainter, outline: &MapOutline, parts: &[Part]) {
    let Some((Motion { by, period_ms, pause_ms, .. }, from)) = outline.path(parts) else { return };
    for segment in outline.segments(&Part::line_ids(parts)).take(MAX_SHAPES) {
        painter.path(&[segment.from.vector() + by, segment.to.vector() + by], 2.0, BLUE);
    }
    for &part in parts.iter().filter(|&&part| outline.map.motion_of_object(part).is_some()).take(MAX_SHAPES) {
        let (min, max) = outline.bounds(part);
        painter.frame(min + by, max + by, BLUE);
    }
    painter.path(&[from, from + by], 1.5, BLUE);
    painter.dot(from + by, 7.0, Color32::WHITE);
    painter.dot(from + by, 4.0, BLUE);
    painter.text(from + by, -18.0, format!("{:.0} px/s", by.length() * 1000.0 / (period_ms / 2.0 - pause_ms)), CREAM);
}

fn highlight(painter: &MapPainter, outline: &MapOutline, parts: &[Part], color: Color32) {
    let ends = outline.segments(&Part::line_ids(parts)).map(|segment| [segment.from.vector(), segment.to.vector()]);
    // Just off the line, so that its own colour still shows.
    for [from, to] in ends.filter(|[from, to]| painter.sees(*from, *to)).take(MAX_SHAPES) {
        let aside = (to - from).normalize_or_zero().perp() * -5.0 / painter.map_view.points_per_pixel();
        painter.segment(from + aside, to + aside, 2.5, color);
    }
    for &part in parts.iter().filter(|part| !matches!(part, Part::Line(_))).take(MAX_BOXES) {
        let (min, max) = outline.bounds(part);
        painter.path(&[min, min.with_x(max.x), max, max.with_x(min.x), min], 1.5, color);
    }
}

fn grips(painter: &MapPainter, outline: &MapOutline, part: Part, held: Option<usize>) {
    let grips = outline.grips(part);
    if let Part::Mob(index) = part {
        painter.path(
            &grips,
            3.0,
            if outline.map.mobs[index].patrol.is_some() { GOLD } else { GOLD.gamma_multiply(0.3) },
        );
    }
    for (index, grip) in
        grips.into_iter().enumerate().filter(|(_, grip)| painter.map_view.sees(*grip, 0.0)).take(MAX_SHAPES)
    {
        let square = Rect::from_center_size(painter.map_view.to_screen(grip), vec2(9.0, 9.0));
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
        &painter.map_view,
        painter.screen.ctx.input(|input| input.modifiers),
    );
    let snapped = snapper.point(pointer);
    match editor.tool {
        Tool::Select | Tool::Archer | Tool::Npc | Tool::Wire => {}
        Tool::Tiles => {
            let (min, max) = editor.outline.map.tile_cell(pointer, &editor.brush);
            painter.frame(min, max, Color32::WHITE);
        }
        Tool::Place(PlacingTool { snap: Snap::BetweenFloors, .. }) => painter.path(
            &snapper.ladder_through(pointer.with_x(snapped.x)).map(|y| snapped.with_y(y)),
            3.0,
            GOLD.gamma_multiply(0.7),
        ),
        Tool::Line | Tool::Place(PlacingTool { snap: Snap::Corners, .. }) => {
            let points = [&editor.line[..], &[snapped]].concat();
            painter.path(&points, 2.5, GOLD);
            points.into_iter().for_each(|point| painter.dot(point, 4.0, GOLD));
        }
        Tool::Place(_) => painter.dot(snapper.feet(pointer), 5.0, GOLD),
    }
}
