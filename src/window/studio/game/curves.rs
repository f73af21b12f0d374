//! A number that may change with the level: one field, or a plot whose points can be dragged.

use bevy_egui::egui::{self, Align2, DragValue, FontId, Rect, Sense, Shape, Ui, pos2, vec2};

use crate::plumbing::constants::Curve;
use crate::window::view::hud::style::{BLUE, GOLD};

const SIZE: egui::Vec2 = vec2(300.0, 110.0);
const MAX_LEVEL: u32 = 255;
const MAX_VALUE: f64 = 1e6;

fn value_field(ui: &mut Ui, value: &mut f64) {
    let speed = (value.abs() / 100.0).max(0.1);
    ui.add(
        DragValue::new(value).speed(speed).range(-MAX_VALUE..=MAX_VALUE).max_decimals(0).update_while_editing(false),
    );
}

/// Gives whether it was changed.
pub(super) fn show(ui: &mut Ui, curve: &mut Curve) -> bool {
    let before = curve.clone();
    ui.vertical(|ui| {
        if curve.0.len() > 1 {
            plot(ui, &mut curve.0);
            egui::CollapsingHeader::new(egui::RichText::new("As numbers").weak())
                .show(ui, |ui| numbers(ui, &mut curve.0));
            return;
        }
        ui.horizontal(|ui| {
            let mut value = curve.at(1);
            value_field(ui, &mut value);
            if ui.small_button("By level").clicked() {
                *curve = Curve(vec![(1, value), (10, 2.0 * value)]);
            } else if value != curve.at(1) {
                *curve = Curve::flat(value);
            }
        });
    });
    *curve != before
}

/// The levels that the point at `place` can have, between those of its neighbours.
fn room(points: &[(u32, f64)], place: usize) -> (u32, u32) {
    let least = place.checked_sub(1).map_or(1, |before| points[before].0.saturating_add(1));
    (least, points.get(place + 1).map_or(MAX_LEVEL, |next| next.0.saturating_sub(1)).max(least))
}

fn numbers(ui: &mut Ui, points: &mut Vec<(u32, f64)>) {
    let mut removed = None;
    for place in 0..points.len() {
        let (least, most) = room(points, place);
        ui.horizontal(|ui| {
            let level = DragValue::new(&mut points[place].0).prefix("level ").range(least..=most).speed(0.1);
            ui.add(level.clamp_existing_to_range(false).update_while_editing(false));
            value_field(ui, &mut points[place].1);
            removed = ui.small_button("×").clicked().then_some(place).or(removed);
        });
    }
    removed.map(|place| points.remove(place));
}

fn plot(ui: &mut Ui, points: &mut Vec<(u32, f64)>) {
    let (frame, response) =
        ui.allocate_exact_size(vec2(SIZE.x.min(ui.available_width()).max(80.0), SIZE.y), Sense::click());
    let response = response.on_hover_text("Drag a point. Double-click to add one, and right-click one to take it away");
    let (least, most) =
        points.iter().fold((f64::MAX, 1.0), |(least, most): (f64, f64), it| (least.min(it.1), most.max(it.1)));
    // On a plain scale, the first levels of a steep curve would lie too flat to be dragged.
    let is_log = least >= 1.0 && most > 40.0 * least;
    let (foot, head) = if is_log { (0.0, most.ln() + 1.0) } else { (1.25 * least.min(0.0), 1.25 * most) };
    let fitted =
        Rect::from_min_max(pos2(1.0, foot as f32), pos2(1.15 * points[points.len() - 1].0 as f32 + 1.0, head as f32));
    // The axes hold still under a drag.
    let is_held = ui.input(|input| input.pointer.primary_down());
    let (axes, is_log) = ui.data(|data| data.get_temp(response.id)).filter(|_| is_held).unwrap_or((fitted, is_log));
    ui.data_mut(|data| data.insert_temp(response.id, (axes, is_log)));
    let inner = frame.shrink2(vec2(12.0, 16.0));
    let to_screen =
        egui::emath::RectTransform::from_to(axes, Rect::from_min_max(inner.left_bottom(), inner.right_top()));
    let read = |at: egui::Pos2| {
        let at = to_screen.inverse().transform_pos(at);
        let value = f64::from(at.y.max(axes.min.y));
        (at.x.round() as u32, if is_log { value.exp() } else { value }.round().min(MAX_VALUE))
    };
    let place_of = |(level, value): (u32, f64)| {
        to_screen.transform_pos(pos2(level as f32, if is_log { value.max(1.0).ln() } else { value } as f32))
    };

    let mut removed = None;
    for place in 0..points.len() {
        let handle = ui.interact(
            Rect::from_center_size(place_of(points[place]), vec2(16.0, 16.0)),
            response.id.with(place),
            Sense::click_and_drag(),
        );
        if let Some((level, value)) = handle.interact_pointer_pos().filter(|_| handle.dragged()).map(read) {
            let (least, most) = room(points, place);
            points[place] = (level.clamp(least, most), value);
        }
        removed = handle.secondary_clicked().then_some(place).or(removed);
    }
    if let Some((level, value)) = response.interact_pointer_pos().filter(|_| response.double_clicked()).map(read) {
        let level = level.clamp(1, MAX_LEVEL);
        if let Err(place) = points.binary_search_by_key(&level, |it| it.0) {
            points.insert(place, (level, value));
        }
    }
    removed.map(|place| points.remove(place));

    let (painter, weak) = (ui.painter_at(frame), ui.visuals().weak_text_color());
    painter.rect_filled(frame, 4.0, ui.visuals().extreme_bg_color);
    painter.add(Shape::line(points.iter().map(|&it| place_of(it)).collect(), (2.0, BLUE)));
    let mut last_label = f32::MIN;
    for (place, &(level, value)) in points.iter().enumerate() {
        let at = place_of((level, value));
        painter.circle_filled(at, 4.0, GOLD);
        if at.x - last_label > 34.0 || ui.ctx().is_being_dragged(response.id.with(place)) {
            painter.text(
                at - vec2(0.0, 5.0),
                Align2::CENTER_BOTTOM,
                value,
                FontId::proportional(11.0),
                ui.visuals().text_color(),
            );
            painter.text(pos2(at.x, frame.bottom()), Align2::CENTER_BOTTOM, level, FontId::proportional(10.0), weak);
            last_label = at.x;
        }
    }
    painter.text(
        frame.left_top() + vec2(4.0, 2.0),
        Align2::LEFT_TOP,
        if is_log { "by level, on a log scale" } else { "by level" },
        FontId::proportional(10.0),
        weak,
    );
}
