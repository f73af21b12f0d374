//! Changes to a map, as an editor makes them. Each is a plain function of the map, which keeps every foothold's id.
//!
//! A [`Part`] names one thing in the map. `lines` edits footholds, `grips` reshapes a part by its handles,
//! `clipboard` copies parts, and `painting` sets tiles.

mod clipboard;
mod grips;
mod lines;
mod painting;
#[cfg(test)]
pub(crate) mod tests;

use bevy::math::DVec2;

use super::{Map, Motion, Point, Px, ViewBounds};
pub(crate) use lines::Lines;
pub(crate) use painting::Brush;

/// One thing in a map. All but a line go by their place in their list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Part {
    /// A run, or footholds that are linked, by the id of one of them.
    Line(u32),
    Ladder(usize),
    Spawn(usize),
    Goal,
    Portal(usize),
    Mob(usize),
    Sign(usize),
    Decor(usize),
    Picture(usize),
    Water(usize),
    Hazard(usize),
    Checkpoint(usize),
    View,
}

impl Part {
    pub fn line_ids(parts: &[Self]) -> Vec<u32> {
        parts.iter().filter_map(|part| if let Self::Line(id) = part { Some(*id) } else { None }).collect()
    }
}

impl ViewBounds {
    pub fn around(min: DVec2, max: DVec2) -> Self {
        let [Point(left, top), Point(right, bottom)] = [min.min(max), min.max(max)].map(Point::from);
        Self { left: Some(Px(left)), top: Some(Px(top)), right: Some(Px(right)), bottom: Some(Px(bottom)) }
    }

    /// None unless all four sides are given.
    pub fn corners(self) -> Option<(DVec2, DVec2)> {
        Some((DVec2::new(self.left?.0, self.top?.0), DVec2::new(self.right?.0, self.bottom?.0)))
    }
}

impl Map {
    /// Every part but the lines.
    pub fn things(&self) -> impl Iterator<Item = Part> + use<> {
        let lists: [(fn(usize) -> Part, usize); 12] = [
            (Part::Ladder, self.ladders.len()),
            (Part::Spawn, self.spawns.len()),
            (|_| Part::Goal, self.goal.iter().len()),
            (Part::Portal, self.portals.len()),
            (Part::Mob, self.mobs.len()),
            (Part::Sign, self.signs.len()),
            (Part::Decor, self.decor.len()),
            (Part::Picture, self.pictures.len()),
            (Part::Water, self.water.len()),
            (Part::Hazard, self.hazards.len()),
            (Part::Checkpoint, self.checkpoints.len()),
            (|_| Part::View, self.view.corners().iter().len()),
        ];
        lists.into_iter().flat_map(|(part, count)| (0..count).map(part))
    }

    /// Where a part that stands on the ground has its feet.
    pub fn feet(&self, part: Part) -> Option<DVec2> {
        let point = match part {
            Part::Spawn(index) => *self.spawns.get(index)?,
            Part::Goal => self.goal?,
            Part::Checkpoint(index) => *self.checkpoints.get(index)?,
            Part::Portal(index) => self.portals.get(index)?.at,
            Part::Mob(index) => self.mobs.get(index)?.at,
            Part::Sign(index) => self.signs.get(index)?.at,
            Part::Decor(index) => self.decor.get(index)?.at,
            Part::Picture(index) => self.pictures.get(index)?.at,
            Part::Line(_) | Part::Ladder(_) | Part::Water(_) | Part::Hazard(_) | Part::View => return None,
        };
        Some(point.vector())
    }

    /// How a part other than a line moves.
    pub fn motion_of_thing(&self, part: Part) -> Option<Motion> {
        match part {
            Part::Ladder(index) => self.ladders.get(index)?.motion,
            Part::Hazard(index) => self.hazards.get(index)?.motion,
            _ => None,
        }
    }

    /// Those of `parts` that can move then move as one.
    pub fn set_motion(&mut self, parts: &[Part], motion: Option<Motion>) {
        self.edit_lines(&Part::line_ids(parts), |lines, chosen| {
            chosen.iter().for_each(|&index| lines.segments[index].motion = motion)
        });
        for &part in parts {
            match part {
                Part::Ladder(index) => self.ladders[index].motion = motion,
                Part::Hazard(index) => self.hazards[index].motion = motion,
                _ => {}
            }
        }
    }

    pub fn translate(&mut self, parts: &[Part], by: DVec2) {
        if by == DVec2::ZERO {
            return;
        }
        // A number that does not move keeps all its decimals.
        let shift = |point: &mut Point| {
            let moved = Point::from(point.vector() + by);
            *point = Point(if by.x == 0.0 { point.0 } else { moved.0 }, if by.y == 0.0 { point.1 } else { moved.1 });
        };
        let shift_x = |x: &mut f64| *x = Point::from(DVec2::splat(*x) + by).0;
        self.edit_lines(&Part::line_ids(parts), |lines, chosen| {
            chosen.iter().for_each(|&index| lines.ends_mut(index).into_iter().for_each(shift))
        });
        for &part in parts {
            match part {
                Part::Line(_) => {}
                Part::Ladder(index) => {
                    let ladder = &mut self.ladders[index];
                    let mut ends = [Point(ladder.x, ladder.top), Point(ladder.x, ladder.bottom)];
                    ends.iter_mut().for_each(shift);
                    [Point(ladder.x, ladder.top), Point(_, ladder.bottom)] = ends;
                }
                Part::Spawn(index) => shift(&mut self.spawns[index]),
                Part::Goal => self.goal.iter_mut().for_each(shift),
                Part::Portal(index) => shift(&mut self.portals[index].at),
                Part::Mob(index) => {
                    shift(&mut self.mobs[index].at);
                    self.mobs[index].patrol.iter_mut().flat_map(|Point(left, right)| [left, right]).for_each(shift_x);
                }
                Part::Sign(index) => shift(&mut self.signs[index].at),
                Part::Decor(index) => shift(&mut self.decor[index].at),
                Part::Picture(index) => shift(&mut self.pictures[index].at),
                Part::Water(index) => {
                    shift(&mut self.water[index].from);
                    shift(&mut self.water[index].to);
                }
                Part::Hazard(index) => {
                    shift(&mut self.hazards[index].from);
                    shift(&mut self.hazards[index].to);
                }
                Part::Checkpoint(index) => shift(&mut self.checkpoints[index]),
                Part::View => {
                    self.view =
                        self.view.corners().map_or(self.view, |(min, max)| ViewBounds::around(min + by, max + by))
                }
            }
        }
    }

    pub fn delete(&mut self, parts: &[Part]) {
        self.edit_lines(&Part::line_ids(parts), Lines::remove);
        let mut parts = parts.to_vec();
        parts.sort_unstable();
        parts.dedup();
        // From the end, so that each still has its place when its turn comes.
        for part in parts.into_iter().rev() {
            match part {
                Part::Line(_) => {}
                Part::Ladder(index) => drop(self.ladders.remove(index)),
                Part::Spawn(index) => _ = self.spawns.remove(index),
                Part::Goal => self.goal = None,
                Part::Portal(index) => drop(self.portals.remove(index)),
                Part::Mob(index) => drop(self.mobs.remove(index)),
                Part::Sign(index) => drop(self.signs.remove(index)),
                Part::Decor(index) => drop(self.decor.remove(index)),
                Part::Picture(index) => drop(self.pictures.remove(index)),
                Part::Water(index) => _ = self.water.remove(index),
                Part::Hazard(index) => drop(self.hazards.remove(index)),
                Part::Checkpoint(index) => _ = self.checkpoints.remove(index),
                Part::View => self.view = ViewBounds::default(),
            }
        }
    }

    /// `wanted`, or that with a number if a portal has it already.
    pub fn free_portal_name(&self, wanted: &str) -> String {
        let stem = wanted.trim_end_matches(|c: char| c.is_ascii_digit());
        let names = std::iter::once(wanted.to_owned()).chain((2..).map(|number| format!("{stem}{number}")));
        names.into_iter().find(|name| self.portal(name).is_none()).unwrap_or_default()
    }
}

/// Adds `item`, and gives the part that it now is.
pub(crate) fn push<T>(list: &mut Vec<T>, item: T, part: fn(usize) -> Part) -> Part {
    list.push(item);
    part(list.len() - 1)
}
