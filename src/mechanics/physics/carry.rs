//! Keeps bodies in step with scenery entities that have been changed, spawned or despawned.

use bevy::math::DVec2;

use super::geometry::{EPSILON, Geometry, Slot};
use super::sweep::Sweep;
use super::{Body, Foothold, Ladder, MovementTuning, Stance};

/// The difference between two geometries.
pub(super) struct Change<'a> {
    old: &'a Geometry,
    new: &'a Geometry,
    /// Each floor that moved: its old self and its new slot.
    moved: Vec<(&'a Foothold, Slot)>,
}

impl<'a> Change<'a> {
    pub fn new(old: &'a Geometry, new: &'a Geometry) -> Self {
        let mut change = Self { old, new, moved: Vec::new() };
        for (_, floor) in old.floors() {
            if let Some(slot) = change.successor(floor).filter(|&slot| shift(floor, new.foothold(slot)) > 0.0) {
                change.moved.push((floor, slot));
            }
        }
        change
    }

    fn successor(&self, floor: &Foothold) -> Option<Slot> {
        let floors = self.new.slots_with_id(floor.id).filter(|&slot| self.new.foothold(slot).is_floor());
        floors.min_by(|&a, &b| shift(floor, self.new.foothold(a)).total_cmp(&shift(floor, self.new.foothold(b))))
    }

    pub fn apply(&self, body: &mut Body, tuning: &MovementTuning) {
        match body.stance {
            Stance::Grounded => self.ride(body, tuning),
            Stance::Airborne => self.scoop(body, tuning),
            Stance::Ladder => self.hold_on(body),
        }
    }

    fn ride(&self, body: &mut Body, tuning: &MovementTuning) {
        let old = self.old.footholds().get(body.slot as usize).filter(|old| old.id == body.foothold);
        let Some((old, slot)) = old.and_then(|old| Some((old, self.successor(old)?))) else {
            return body.launch(body.velocity);
        };
        let (old, new) = (old.at(body.clock_ms), body.sees(self.new).foothold(slot));
        let start = body.position;
        if shift(&old, &new) == 0.0 {
            return body.stand(slot, start.x, self.new);
        }
        let share = (start.x - old.from.x) / (old.to.x - old.from.x);
        body.stand(slot, new.from.x + share * (new.to.x - new.from.x), self.new);
        // A lift that sinks through a fixed floor leaves its rider there.
        let motion = body.position - start;
        let hit = Sweep::new(body, self.new, tuning).floors_only().first_hit(start, motion);
        if let Some(hit) = hit.filter(|hit| self.moved.iter().all(|&(_, moved)| moved != hit.slot)) {
            body.stand(hit.slot, start.x + motion.x * hit.fraction, self.new);
        }
    }

    /// A floor that rises past a falling body lifts it, where it would otherwise fall through.
    fn scoop(&self, body: &mut Body, tuning: &MovementTuning) {
        for &(old, slot) in &self.moved {
            let new = body.sees(self.new).foothold(slot);
            let DVec2 { x, y } = body.position;
            let was_above = y <= old.at(body.clock_ms).point_at(x).y + EPSILON;
            if was_above && new.spans(x) && y > new.y_at(x) && Sweep::new(body, self.old, tuning).is_solid(old) {
                body.position.y = new.y_at(x);
            }
        }
    }

    fn hold_on(&self, body: &mut Body) {
        let DVec2 { x, y } = body.position;
        let holds = |(_, ladder): &(Slot, Ladder)| ladder.top <= y && y <= ladder.bottom;
        match body.sees(self.new).ladders_near(x, EPSILON).find(holds) {
            Some((slot, _)) => body.slot = slot,
            None => body.launch(DVec2::ZERO),
        }
    }
}

fn shift(old: &Foothold, new: &Foothold) -> f64 {
    old.from.distance_squared(new.from) + old.to.distance_squared(new.to)
}

impl Body {
    /// Keeps its place and speed in a different geometry, where ids may mean other floors.
    pub(crate) fn resettle(&mut self, geometry: &Geometry, tuning: &MovementTuning) {
        match self.stance {
            Stance::Grounded => match self.sees(geometry).floor_near(self.position, tuning.spawn_snap, 0.0) {
                Some(slot) => self.stand(slot, self.position.x, geometry),
                None => self.launch(self.velocity),
            },
            Stance::Ladder => Change { old: geometry, new: geometry, moved: Vec::new() }.hold_on(self),
            Stance::Airborne => {}
        }
    }
}
