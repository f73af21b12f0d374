//! The band under a slider: green where every value loses no floor, with a mark at each end that names the first to go.

use bevy_egui::egui::{self, Color32, CursorIcon, Rangef, Rect, Sense, Shape, Ui, WidgetInfo, WidgetType, pos2, vec2};

use super::reach::SafeRanges;
use crate::analysis::reach::{Loss, RangeEnd};
use crate::plumbing::constants::Constant;
use crate::window::view::hud::style::{GREEN, RED};

pub(super) const HEIGHT: f32 = 8.0;
/// Where a logarithmic track begins.
pub(super) const SMALLEST_POSITIVE: f64 = 100.0;

/// How a slider lays its values out.
#[derive(Clone, Copy)]
pub(super) struct Track {
    pub min: f64,
    pub max: f64,
}

impl Track {
    pub fn is_logarithmic(self) -> bool {
        self.max >= 100_000.0
    }

    fn share(self, value: f64) -> f32 {
        let scale = |value: f64| if self.is_logarithmic() { value.max(SMALLEST_POSITIVE).ln() } else { value };
        ((scale(value) - scale(self.min)) / (scale(self.max) - scale(self.min))).clamp(0.0, 1.0) as f32
    }
}

/// `rail` is the part of the slider that its handle moves in.
pub(super) fn show(ui: &mut Ui, rail: Rect, track: Track, constant: &Constant, ranges: &mut SafeRanges) {
    if !ui.is_rect_visible(rail) {
        return;
    }
    let Some(range) = ranges.of(constant) else { return };
    // The handle's middle stops short of the rail's ends, by as much as egui makes it.
    let radius = rail.height() / 2.5;
    let inset = match ui.visuals().handle_shape {
        egui::style::HandleShape::Circle => radius,
        egui::style::HandleShape::Rect { aspect_ratio } => radius * aspect_ratio,
    };
    let span = rail.x_range().shrink(inset);
    let x = |value: f64| egui::lerp(span, track.share(value));
    let top = rail.bottom() + 1.0;
    let bar = |ui: &Ui, span: Rangef, color: Color32| {
        _ = ui.painter().rect_filled(Rect::from_x_y_ranges(span, top..=top + 3.0), 1.5, color)
    };
    let Some(range) = range.cloned() else { return bar(ui, span, RED.gamma_multiply(0.35)) };
    bar(ui, span, Color32::from_gray(60));
    for (end, side) in range.ends.iter().zip([span.min, span.max]).filter(|(end, _)| end.loss.is_some()) {
        bar(ui, Rangef::new(x(end.scouted), side).as_positive(), RED.gamma_multiply(0.35));
    }
    bar(ui, Rangef::new(x(range.ends[0].scouted), x(range.ends[1].scouted)), Color32::from_gray(130));
    bar(ui, Rangef::new(x(range.ends[0].value), x(range.ends[1].value)).expand(0.5), GREEN);
    for (end, outward) in range.ends.iter().zip([-1.0, 1.0]) {
        let Some(loss) = end.loss.filter(|_| range.is_scouted(end)) else { continue };
        // Each mark lies outside its end, so that those of a narrow band do not cover each other.
        let corner = pos2(x(end.scouted), top);
        let mark = Rect::from_two_pos(corner, corner + vec2(outward * 10.0, HEIGHT + 2.0));
        let response = ui.interact(mark, ui.id().with(("band", outward > 0.0)), Sense::click());
        let color = if response.hovered() { Color32::WHITE } else { RED };
        let points = vec![corner, corner + vec2(outward * 6.0, HEIGHT - 1.0), corner + vec2(0.0, HEIGHT - 1.0)];
        ui.painter().add(Shape::convex_polygon(points, color, egui::Stroke::NONE));
        let words = || describe(end, loss, constant, ranges.other_map(loss));
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, words()));
        if response.on_hover_cursor(CursorIcon::PointingHand).on_hover_ui(|ui| _ = ui.label(words())).clicked() {
            ranges.go_to(loss);
        }
    }
}

fn describe(end: &RangeEnd, loss: Loss, constant: &Constant, other_map: Option<String>) -> String {
    let direction = if loss.value < end.value { "down" } else { "up" };
    let so_far = if end.has_gap() { " so far" } else { "" };
    let safe = format!("Safe{so_far} {direction} to {} {}", end.value, constant.unit);
    let map = other_map.map(|name| format!(" of {name}")).unwrap_or_default();
    match loss.floor {
        Some((id, _)) => format!("{}. At {}, floor {id}{map} is lost.\nClick to see it.", safe.trim_end(), loss.value),
        None => format!("{}. At {}, the search{map} could not be finished.", safe.trim_end(), loss.value),
    }
}
