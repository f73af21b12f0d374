//! The handles that reshape a part: a line's points, a ladder's ends, a patrol's limits, and a rectangle's corners.

use bevy::math::DVec2;

use super::Part;
use crate::map::{Map, MobSpawn, Point, Pool, ViewBounds};

/// How far to each side the handles of a mob that has no patrol are.
const LOOSE_PATROL: f64 = 60.0;

fn patrol(mob: &MobSpawn) -> Point {
    mob.patrol.unwrap_or(Point(mob.at.0 - LOOSE_PATROL, mob.at.0 + LOOSE_PATROL))
}

/// Clockwise from the top left.
fn corners(a: DVec2, b: DVec2) -> Vec<DVec2> {
    let (min, max) = (a.min(b), a.max(b));
    vec![min, min.with_x(max.x), max, max.with_x(min.x)]
}

impl Map {
    pub fn grips(&self, part: Part) -> Vec<DVec2> {
        match part {
            Part::Line(id) => {
                let lines = self.lines();
                lines.points(&lines.of(&[id]))
            }
            Part::Ladder(index) => [self.ladders[index].top, self.ladders[index].bottom]
                .map(|y| DVec2::new(self.ladders[index].x, y))
                .to_vec(),
            Part::Mob(index) => {
                let Point(left, right) = patrol(&self.mobs[index]);
                [left, right].map(|x| DVec2::new(x, self.mobs[index].at.1)).to_vec()
            }
            Part::Water(index) => corners(self.water[index].from.vector(), self.water[index].to.vector()),
            Part::Hazard(index) => corners(self.hazards[index].from.vector(), self.hazards[index].to.vector()),
            Part::View => self.view.corners().map(|(min, max)| corners(min, max)).unwrap_or_default(),
            Part::Spawn(_)
            | Part::Goal
            | Part::Portal(_)
            | Part::Sign(_)
            | Part::Decor(_)
            | Part::Picture(_)
            | Part::Checkpoint(_) => Vec::new(),
        }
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
        let (Point(left, top), Point(right, bottom)) = (opposite.min(to).into(), opposite.max(to).into());
        match part {
            Part::Line(id) => self.edit_lines(&[id], |lines, chosen| lines.move_point(chosen, from, to)),
            Part::Ladder(index) => (self.ladders[index].top, self.ladders[index].bottom) = (top, bottom),
            Part::Mob(index) => self.mobs[index].patrol = Some(Point(left, right)),
            Part::Water(index) => self.water[index] = Pool { from: Point(left, top), to: Point(right, bottom) },
            Part::Hazard(index) => {
                self.hazards[index].from = Point(left, top);
                self.hazards[index].to = Point(right, bottom);
            }
            Part::View => self.view = ViewBounds::around(opposite, to),
            Part::Spawn(_)
            | Part::Goal
            | Part::Portal(_)
            | Part::Sign(_)
            | Part::Decor(_)
            | Part::Picture(_)
            | Part::Checkpoint(_) => {}
        }
    }
}
