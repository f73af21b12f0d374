//! The geometry at one instant. What moves is indexed once, by all that it covers, and placed only when it is asked for.

use bevy::math::DVec2;

use super::geometry::{EPSILON, Geometry, Slot};
use super::{Foothold, Ladder};

#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub geometry: &'a Geometry,
    /// Without a time, everything is where the map lists it.
    pub clock_ms: Option<f64>,
}

impl Geometry {
    #[inline(always)]
    pub fn at(&self, clock_ms: f64) -> Moment<'_> {
        Moment { geometry: self, clock_ms: Some(clock_ms) }
    }

    /// The ladders that may ever be from `left` to `right`, as they rest.
    pub fn ladders_passing(&self, left: f64, right: f64) -> impl Iterator<Item = (Slot, &Ladder)> {
        let (ladders, travel) = (&self.scenery.ladders, self.ladder_travel + EPSILON);
        let first = ladders.partition_point(|ladder| ladder.x < left - travel);
        let near = (first as Slot..).zip(&ladders[first..]).take_while(move |(_, ladder)| ladder.x <= right + travel);
        near.filter(|(_, ladder)| ladder.presence.is_there())
    }

    pub fn at_rest(&self) -> Moment<'_> {
        Moment { geometry: self, clock_ms: None }
    }
}

impl<'a> Moment<'a> {
    #[inline(always)]
    pub fn place(self, foothold: &Foothold) -> Foothold {
        self.clock_ms.map_or(*foothold, |clock_ms| foothold.at(clock_ms))
    }

    #[inline(always)]
    pub fn foothold(self, slot: Slot) -> Foothold {
        self.place(self.geometry.foothold(slot))
    }

    pub fn ladder(self, slot: Slot) -> Ladder {
        let ladder = &self.geometry.scenery.ladders[slot as usize];
        self.clock_ms.map_or(*ladder, |clock_ms| ladder.at(clock_ms))
    }

    /// The ladders within `reach` of `x`, each with its slot.
    pub fn ladders_near(self, x: f64, reach: f64) -> impl Iterator<Item = (Slot, Ladder)> + use<'a> {
        let near = self.geometry.ladders_passing(x - reach, x + reach);
        near.map(move |(slot, _)| (slot, self.ladder(slot))).filter(move |(_, ladder)| (ladder.x - x).abs() <= reach)
    }

    /// Of the floors at `x` from `top` down to `bottom`, the one of least `cost`.
    pub fn best_floor<C: PartialOrd>(
        self,
        x: f64,
        top: f64,
        bottom: f64,
        cost: impl Fn(Slot, f64) -> C,
    ) -> Option<Slot> {
        let (top, bottom) = (top - EPSILON, bottom + EPSILON);
        let mut best: Option<(C, Slot)> = None;
        self.geometry.grid.near(DVec2::new(x, top), DVec2::new(x, bottom.min(self.geometry.max.y).max(top)), |slot| {
            let floor = self.foothold(slot);
            if floor.spans(x) && (top..=bottom).contains(&floor.y_at(x)) {
                let candidate = (cost(slot, floor.y_at(x)), slot);
                if best.as_ref().is_none_or(|best| candidate < *best) {
                    best = Some(candidate);
                }
            }
        });
        best.map(|(_, slot)| slot)
    }

    /// The first floor at or below `point`.
    pub fn floor_below(self, point: DVec2) -> Option<Slot> {
        // Looking ever farther costs what lies on the way to that floor, and not all that lies under it.
        let mut depths = std::iter::successors(Some(200.0), |depth: &f64| {
            (point.y + depth < self.geometry.max.y).then_some(depth * 4.0)
        });
        depths.find_map(|depth| self.best_floor(point.x, point.y, point.y + depth, |_, y| y))
    }

    /// The floor nearest to `point`, at most `above` over it or `below` under it.
    pub fn floor_near(self, point: DVec2, above: f64, below: f64) -> Option<Slot> {
        self.best_floor(point.x, point.y - above, point.y + below, |_, y| (y - point.y).abs())
    }

    /// Of the floor in `slot` and those that it leads onto, the one at `x`.
    pub fn floor_along(self, slot: Slot, x: f64) -> Option<Slot> {
        let direction = x - self.foothold(slot).from.x;
        self.geometry.floors_onward(slot, direction).find(|&slot| self.foothold(slot).spans(x))
    }
}
