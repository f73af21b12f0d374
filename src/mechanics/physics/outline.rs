//! The outlines that linked footholds make, which tell what is inside a solid.

use bevy::math::DVec2;

use super::Moment;
use super::geometry::{EPSILON, Geometry, Slot};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Outline {
    /// The lowest slot in it.
    first: Slot,
    pub is_closed: bool,
}

impl Geometry {
    /// That of the foothold in `slot`. Only teleports ask, so they are not traced until one does.
    pub(super) fn outline(&self, slot: Slot) -> Outline {
        self.outlines.get_or_init(|| self.trace_outlines())[slot as usize]
    }

    fn trace_outlines(&self) -> Vec<Outline> {
        let mut outlines = vec![None; self.footholds().len()];
        for first in 0..outlines.len() as Slot {
            let (mut frontier, mut members, mut is_closed) = (vec![first], Vec::new(), true);
            while let Some(slot) = frontier.pop() {
                if outlines[slot as usize].is_none() {
                    outlines[slot as usize] = Some(Outline { first, is_closed });
                    members.push(slot);
                    let links = [false, true].map(|forward| self.linked(self.foothold(slot), forward));
                    is_closed &= !links.contains(&None);
                    frontier.extend(links.into_iter().flatten());
                }
            }
            members.into_iter().for_each(|slot| outlines[slot as usize] = Some(Outline { first, is_closed }));
        }
        outlines.into_iter().flatten().collect()
    }
}

impl Moment<'_> {
    /// Whether the first foothold of `outline` straight above `point` is a floor, whose back is then all that it sees.
    pub(super) fn is_inside(self, outline: Outline, point: DVec2) -> bool {
        let mut nearest: Option<(f64, bool)> = None;
        self.geometry.grid.near(point.with_y(self.geometry.min.y.min(point.y)), point, |slot| {
            let line = self.foothold(slot);
            let (left, right) = (line.from.x.min(line.to.x), line.from.x.max(line.to.x));
            if left < right && (left..=right).contains(&point.x) && self.geometry.outline(slot) == outline {
                let above = (point.y - line.y_at(point.x), line.is_floor());
                if above.0 > EPSILON && nearest.is_none_or(|nearest| above < nearest) {
                    nearest = Some(above);
                }
            }
        });
        nearest.is_some_and(|(_, is_floor)| is_floor)
    }
}
