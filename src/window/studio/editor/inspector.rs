//! The exact numbers and the settings of what is selected.

use bevy::math::DVec2;
use bevy_egui::egui::{self, Button, Ui};

use super::editable::{Inspection, box_around, editable, editable_mut};
use super::state::Editor;
use super::tools::usual_motion;
use super::widgets::{number, optional, phase, point_row, row, time};
use crate::data::map::{Map, MapFoothold, Part};
use crate::data::tuning::Tuning;
use crate::mechanics::physics::Motion;
use crate::plumbing::number::PERIOD_MS;

/// A line with more points than this lists only the selected one.
const LISTED_POINTS: usize = 6;

impl Editor {
    pub(super) fn inspect(&mut self, ui: &mut Ui, map: &mut Map, tuning: &Tuning, focus: DVec2) {
        let is_new = std::mem::take(&mut self.has_placed);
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
            (Some(part), _) => {
                let mut size = far - corner;
                if map.grips(part).len() == 4 {
                    row(ui, "Size", |ui| {
                        if number(ui, "width ", &mut size.x) | number(ui, "height ", &mut size.y) {
                            map.move_grip(part, 2, map.grips(part)[0] + size.max(DVec2::ONE));
                        }
                    });
                }
                let context = Inspection { catalog: &tuning.rules.catalog, focus, is_new };
                editable_mut(map, part)
                    .into_iter()
                    .zip([context])
                    .for_each(|(object, context)| object.inspect(ui, context));
            }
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
        if *map == *self.outline.map {
            self.inspect_flags(ui, map);
        }
    }

    fn title(&self) -> String {
        match self.single() {
            Some(Part::Line(id)) => match self.outline.segments(&[id]).count() {
                1 => format!("Foothold {id}"),
                count => format!("Line of {count} footholds"),
            },
            Some(part) if let Some(title) = editable(&self.outline.map, part).and_then(|(it, _)| it.title()) => {
                title.to_owned()
            }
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

    /// All that is selected and can move moves as one.
    fn inspect_motion(&self, ui: &mut Ui, map: &mut Map) {
        if !self.selection.iter().any(|&part| map.object(part).is_none_or(|object| object.motion().is_some())) {
            return;
        }
        let old = self.outline.path(&self.selection).map(|(motion, _)| motion);
        let mut edited = old;
        optional(ui, "Moves", &mut edited, usual_motion(), |ui, Motion { by, .. }| {
            _ = number(ui, "by x ", &mut by.x) | number(ui, "y ", &mut by.y)
        });
        if let Some(motion) = &mut edited {
            ui.horizontal(|ui| {
                time(ui, "period ", &mut motion.period_ms, PERIOD_MS);
                time(ui, "pause ", &mut motion.pause_ms, 0.0..=*PERIOD_MS.end());
                phase(ui, &mut motion.phase);
            });
            if !motion.is_sound() {
                motion.pause_ms = (motion.period_ms / 2.0 - 10.0).floor();
            }
        }
        let is_mixed = || {
            let mut alike = Map::clone(&self.outline.map);
            alike.set_motion(&self.selection, old);
            alike != *self.outline.map
        };
        if edited != old
            || (old.is_some() && self.selection.len() > 1 && is_mixed() && ui.button("Move them as one").clicked())
        {
            map.set_motion(&self.selection, edited);
        }
    }
}
