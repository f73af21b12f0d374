//! The handles that reshape a part: a line's points, a ladder's ends, a patrol's limits, and a rectangle's corners.

use bevy::math::DVec2;

use crate::data::map::object::corners;
use crate::data::map::{Map, Part};
use crate::plumbing::number::Point;

impl Map {
    pub fn grips(&self, part: Part) -> Vec<DVec2> {
        let Part::Line(id) = part else { return self.object(part).map(|object| object.grips()).unwrap_or_default() };
        let lines = self.lines();
        lines.points(&lines.of(&[id]))
    }

    /// Moves a corner of a line that is an upright box, and the two sides that meet there. False for anything else.
    pub fn resize_box(&mut self, part: Part, grip: usize, to: DVec2) -> bool {
        let (Part::Line(id), grips) = (part, self.grips(part)) else { return false };
        let (Some(&from), Some(&opposite)) = (grips.get(grip), grips.get((grip + 2) % 4)) else { return false };
        let is_box = grips.len() == 4
            && self.lines().of(&[id]).len() == 4
            && corners(from, opposite).iter().all(|corner| grips.contains(corner));
        // A box that was pulled through itself would be solid on the inside.
        let outward = (from - opposite).signum();
        let to = Point::from(opposite + outward * ((to - opposite) * outward).max(DVec2::ONE));
        let moved =
            |end: Point| Point(if end.0 == from.x { to.0 } else { end.0 }, if end.1 == from.y { to.1 } else { end.1 });
        if is_box {
            self.edit_lines(&[id], |lines, chosen| {
                for &index in chosen {
                    lines.ends_mut(index).into_iter().for_each(|end| *end = moved(*end));
                }
            });
        }
        is_box
    }

    /// `grip` is a place in [`Self::grips`].
    pub fn move_grip(&mut self, part: Part, grip: usize, to: DVec2) {
        let grips = self.grips(part);
        let Some(&from) = grips.get(grip).filter(|from| **from != to) else { return };
        let opposite = grips[(grip + grips.len() / 2) % grips.len()];
        if let Part::Line(id) = part {
            self.edit_lines(&[id], |lines, chosen| lines.move_point(chosen, from, to));
        } else if let Some(object) = self.object_mut(part) {
            object.stretch(opposite.min(to).into(), opposite.max(to).into());
        }
    }
}
