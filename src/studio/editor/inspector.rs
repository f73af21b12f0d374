//! The exact numbers and the settings of what is selected.

use std::fmt::Debug;

use bevy::math::DVec2;
use bevy_egui::egui::{self, Button, DragValue, Ui};

use super::Editor;
use super::living::inspect_hazard;
use super::picking::box_around;
use super::pictures::inspect_picture;
use crate::map::edit::Part;
use crate::map::limits::COORDINATE;
use crate::map::{MAX_LAYER, Map, MapFoothold, MapPortal, Point, PortalKind, Px};
use crate::sim::Tuning;

/// A line with more points than this lists only the selected one.
const LISTED_POINTS: usize = 6;

pub(super) fn row(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.allocate_ui_with_layout(egui::vec2(70.0, 18.0), egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.set_width(70.0);
            ui.label(name);
        });
        contents(ui);
    });
}

pub(super) fn choice<T: Copy + PartialEq + Debug>(ui: &mut Ui, id: &str, value: &mut T, all: &[T]) {
    egui::ComboBox::from_id_salt(id).selected_text(format!("{value:?}")).height(400.0).show_ui(ui, |ui| {
        all.iter().for_each(|&option| _ = ui.selectable_value(value, option, format!("{option:?}")));
    });
}

pub(super) fn layer_choice(ui: &mut Ui, layer: &mut i32) {
    row(ui, "Layer", |ui| {
        ui.add(DragValue::new(layer).range(-MAX_LAYER..=MAX_LAYER).speed(0.05));
        for (side, name) in [(-1, "Behind"), (0, "Over ground"), (1, "In front")] {
            if ui.selectable_label(layer.signum() == side, name).clicked() {
                *layer = side;
            }
        }
    });
}

fn mob_kind(ui: &mut Ui, id: &str, kind: &mut String, tuning: &Tuning) {
    egui::ComboBox::from_id_salt(id).selected_text(kind.as_str()).show_ui(ui, |ui| {
        for mob in &tuning.rules.book.data.mobs {
            ui.selectable_value(kind, mob.name.clone(), format!("{}, level {}", mob.name, mob.level));
        }
    });
}

/// Gives whether the number was changed.
pub(super) fn number(ui: &mut Ui, prefix: &str, value: &mut f64) -> bool {
    let mut edited = *value;
    let field = DragValue::new(&mut edited)
        .prefix(prefix)
        .range(-COORDINATE..=COORDINATE)
        .speed(1.0)
        .custom_formatter(|number, _| number.to_string())
        .update_while_editing(false);
    let response = ui.add(field);
    let is_changed = response.changed() && edited.is_finite() && edited != *value;
    if is_changed {
        *value = if response.dragged() { edited.round() } else { edited } + 0.0;
    }
    is_changed
}

/// Gives the new point, if it was changed.
fn point_row(ui: &mut Ui, name: &str, mut point: DVec2) -> Option<DVec2> {
    let mut is_changed = false;
    row(ui, name, |ui| is_changed = number(ui, "x ", &mut point.x) | number(ui, "y ", &mut point.y));
    is_changed.then_some(point)
}

/// A setting that can be left to its default.
pub(super) fn optional<T>(
    ui: &mut Ui,
    name: &str,
    value: &mut Option<T>,
    usual: T,
    contents: impl FnOnce(&mut Ui, &mut T),
) {
    ui.horizontal(|ui| {
        if ui.checkbox(&mut value.is_some(), name).changed() {
            *value = value.is_none().then_some(usual);
        }
        value.as_mut().into_iter().zip([contents]).for_each(|(value, contents)| contents(ui, value));
    });
}

impl Editor {
    pub(super) fn inspect(&mut self, ui: &mut Ui, map: &mut Map, tuning: &Tuning, focus: DVec2) {
        let Some((corner, far)) = box_around(self.outline.points(&self.selection)) else { return };
        ui.horizontal(|ui| {
            ui.strong(self.title());
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                if ui.button("Delete").on_hover_text("Delete").clicked() {
                    map.delete(&std::mem::take(&mut self.selection));
                }
                if ui.button("Duplicate").on_hover_text("Ctrl+D. Ctrl+C and Ctrl+V copy between maps").clicked() {
                    self.duplicate(map);
                }
            });
        });
        // What follows is about the map as it was before those buttons.
        if *map != *self.outline.map {
            return;
        }
        if let Some(moved) = point_row(ui, "Position", corner) {
            map.translate(&self.selection, moved - corner);
        }
        match (self.single(), &Part::line_ids(&self.selection)[..]) {
            (Some(Part::Line(id)), _) => self.inspect_line(ui, map, id),
            (Some(Part::Sign(index)), _) => {
                let words =
                    egui::TextEdit::multiline(&mut map.signs[index].text).desired_rows(2).desired_width(f32::INFINITY);
                let field = ui.add(words.hint_text("Its words. {jump} and the like become the key"));
                if std::mem::take(&mut self.wants_words) {
                    field.request_focus();
                }
            }
            (Some(Part::Picture(index)), _) => inspect_picture(ui, &mut map.pictures[index], focus),
            (Some(part), _) => inspect_thing(ui, map, part, far - corner, tuning),
            (None, &[a, b])
                if ui
                    .button("Join these lines")
                    .on_hover_text("The end of one goes on to the start of the other")
                    .clicked()
                    && map.join_lines(a, b) =>
            {
                self.select(vec![Part::Line(a)])
            }
            _ => {}
        }
        if *map == *self.outline.map {
            self.inspect_motion(ui, map);
        }
    }

    fn title(&self) -> String {
        match self.single() {
            Some(Part::Line(id)) => match self.outline.segments(&[id]).count() {
                1 => format!("Foothold {id}"),
                count => format!("Line of {count} footholds"),
            },
            Some(Part::Ladder(index)) if self.outline.map.ladders[index].rope => "Rope".to_owned(),
            Some(part) => format!("{part:?}").split('(').take(1).collect(),
            None => format!("{} things", self.selection.len()),
        }
    }

    fn inspect_line(&mut self, ui: &mut Ui, map: &mut Map, id: u32) {
        let points = self.outline.grips(Part::Line(id));
        for (index, &point) in
            points.iter().enumerate().filter(|(index, _)| points.len() <= LISTED_POINTS || self.point == Some(*index))
        {
            if let Some(moved) = point_row(ui, &format!("Point {}", index + 1), point) {
                map.move_grip(Part::Line(id), index, moved);
            }
        }
        let places = self.outline.places(&[id]);
        let Some(MapFoothold { mut force, mut no_drop, .. }) =
            self.outline.segments(&[id]).max_by_key(|it| (it.from.0 < it.to.0, it.force != 0.0)).cloned()
        else {
            return;
        };
        row(ui, "Conveyor", |ui| {
            let changes = [number(ui, "% ", &mut force), ui.checkbox(&mut no_drop, "No dropping through").changed()];
            if changes.contains(&true) {
                map.edit_lines(&[id], |lines, chosen| {
                    for &index in chosen {
                        let segment = &mut lines.segments[index];
                        *segment = if changes[0] {
                            MapFoothold { force, ..*segment }
                        } else {
                            MapFoothold { no_drop, ..*segment }
                        };
                    }
                });
            }
        });
        ui.horizontal(|ui| {
            let point = self.selected_point().map(|(_, point)| point);
            let ends = |index: usize| {
                (self.outline.lines.segments[index].from.vector(), self.outline.lines.segments[index].to.vector())
            };
            let longest = places
                .iter()
                .map(|&index| (index, ends(index)))
                .max_by_key(|(_, (from, to))| (Some(*from) == point, from.distance(*to) as u64));
            if ui.button("Add a point").on_hover_text("Or double-click the line").clicked()
                && let Some((index, (from, to))) = longest
            {
                self.insert_point(map, index, from.midpoint(to));
            }
            let mut needs_point = |text: &str| {
                ui.add_enabled(point.is_some(), Button::new(text))
                    .on_disabled_hover_text("Click one of its points first")
                    .clicked()
            };
            match (needs_point("Delete point"), needs_point("Split there"), point) {
                (true, ..) => self.delete(map),
                (_, true, Some(point)) => {
                    map.edit_lines(&[id], |lines, chosen| lines.split(chosen, point));
                    self.point = None;
                }
                _ => {}
            }
            if ui.button("Turn over").on_hover_text("Makes the other side solid").clicked() {
                map.edit_lines(&[id], |lines, chosen| lines.reverse(chosen));
                self.point = None;
            }
        });
    }
}

fn inspect_thing(ui: &mut Ui, map: &mut Map, part: Part, mut size: DVec2, tuning: &Tuning) {
    match part {
        Part::Ladder(index) => {
            let ladder = &mut map.ladders[index];
            row(ui, "Ends", |ui| _ = number(ui, "top ", &mut ladder.top) | number(ui, "bottom ", &mut ladder.bottom));
            ui.horizontal(|ui| {
                ui.checkbox(&mut ladder.rope, "Is a rope");
                ui.checkbox(&mut ladder.top_exit, "Can be left at the top");
            });
        }
        Part::Portal(index) => inspect_portal(ui, &mut map.portals[index]),
        Part::Mob(index) => {
            let mob = &mut map.mobs[index];
            row(ui, "Kind", |ui| mob_kind(ui, "mob", &mut mob.kind, tuning));
            let usual = Point(mob.at.0 - 60.0, mob.at.0 + 60.0);
            optional(ui, "Patrols", &mut mob.patrol, usual, |ui, Point(left, right)| {
                _ = number(ui, "from ", left) | number(ui, "to ", right)
            });
        }

        Part::Decor(index) => row(ui, "Kind", |ui| {
            ui.label(&*map.decor[index].kind);
            ui.checkbox(&mut map.decor[index].flip, "Flipped");
        }),
        Part::Water(_) | Part::View | Part::Hazard(_) => {
            row(ui, "Size", |ui| {
                if number(ui, "width ", &mut size.x) | number(ui, "height ", &mut size.y) {
                    map.move_grip(part, 2, map.grips(part)[0] + size.max(DVec2::ONE));
                }
            });
            if let Part::Hazard(index) = part {
                inspect_hazard(ui, &mut map.hazards[index]);
            }
        }
        Part::Line(_) | Part::Sign(_) | Part::Picture(_) | Part::Spawn(_) | Part::Goal | Part::Checkpoint(_) => {}
    }
}

fn inspect_portal(ui: &mut Ui, portal: &mut MapPortal) {
    row(ui, "Name", |ui| {
        ui.add(egui::TextEdit::singleline(&mut portal.name).desired_width(150.0));
        choice(ui, "portal", &mut portal.kind, &PortalKind::ALL);
    });
    if portal.kind == PortalKind::Spring {
        optional(ui, "Own throw", &mut portal.impulse, Point(0.0, -1000.0), |ui, Point(x, y)| {
            _ = number(ui, "x ", x) | number(ui, "y ", y)
        });
    }
    ui.horizontal(|ui| {
        for (name, side) in [("Own width", &mut portal.width), ("Own height", &mut portal.height)] {
            optional(ui, name, side, Px(60.0), |ui, Px(size)| _ = number(ui, "", size));
        }
    });
}
