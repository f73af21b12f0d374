//! Changes to a map, as an editor makes them. Each is a plain function of the map, which keeps every foothold's id.
//!
//! A [`Part`] names one thing in the map. `lines` edits footholds, `grips` reshapes a part by its handles,
//! `clipboard` copies parts, `painting` sets tiles, and `wires` joins parts by flags.

mod clipboard;
mod grips;
mod lines;
mod names;
mod painting;
#[cfg(test)]
pub(crate) mod tests;
mod wires;

use std::collections::BTreeSet;

use bevy::math::DVec2;

use super::{Condition, Map, MapFoothold, Part};
use crate::mechanics::physics::Motion;
pub(crate) use lines::Lines;
pub(crate) use painting::Brush;

impl Map {
    /// The file of a map that has only a floor, a spawn and a tree.
    pub fn new_text(title: &str, theme: &super::ArtName) -> String {
        let plain = "(spawns: [(0, 0)], runs: [(points: [(-600, 0), (600, 0)])], decor: [(kind: Tree, at: (-380, 0))])";
        Self { name: title.to_owned(), theme: theme.clone(), ..Self::from_ron(plain).expect("it is valid") }.to_ron()
    }

    /// Where an object that stands on the ground has its feet.
    pub fn feet(&self, part: Part) -> Option<DVec2> {
        self.object(part)?.feet()
    }

    /// How a part other than a line moves.
    pub fn motion_of_object(&self, part: Part) -> Option<Motion> {
        self.object(part)?.motion()?
    }

    /// Those of `parts` that can move then move as one.
    pub fn set_motion(&mut self, parts: &[Part], motion: Option<Motion>) {
        self.edit_lines(&Part::line_ids(parts), |lines, chosen| {
            chosen.iter().for_each(|&index| lines.segments[index].motion = motion)
        });
        parts.iter().for_each(|&part| self.object_mut(part).into_iter().for_each(|object| object.set_motion(motion)));
    }

    /// What must hold for a part to be there. None if it cannot depend on flags.
    pub fn condition(&self, part: Part) -> Option<Condition> {
        match part {
            Part::Line(id) => self.segments().iter().find(|it| it.id == id).map(MapFoothold::condition),
            _ => self.object(part)?.condition(),
        }
    }

    pub fn set_condition(&mut self, parts: &[Part], condition: Condition) {
        let Condition { when, unless } = condition;
        self.edit_lines(&Part::line_ids(parts), |lines, chosen| {
            chosen
                .iter()
                .for_each(|&index| lines.segments[index] = MapFoothold { when, unless, ..lines.segments[index] })
        });
        parts.iter().for_each(|&part| self.object_mut(part).into_iter().for_each(|it| it.set_condition(condition)));
    }

    pub fn translate(&mut self, parts: &[Part], by: DVec2) {
        if by == DVec2::ZERO {
            return;
        }
        self.edit_lines(&Part::line_ids(parts), |lines, chosen| {
            chosen.iter().for_each(|&index| lines.ends_mut(index).into_iter().for_each(|end| end.shift(by)))
        });
        parts.iter().for_each(|&part| self.object_mut(part).into_iter().for_each(|object| object.move_by(by)));
    }

    pub fn delete(&mut self, parts: &[Part]) {
        self.edit_lines(&Part::line_ids(parts), Lines::remove);
        // From the end, so that each still has its place when its turn comes.
        BTreeSet::from_iter(parts).into_iter().rev().for_each(|&part| self.remove_object(part));
    }
}
