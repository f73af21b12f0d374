//! Keeps bodies in step with scenery entities that have been changed, spawned or despawned.

use bevy::math::DVec2;

use super::geometry::{EPSILON, Geometry, Slot};
use super::sweep::Sweep;
use super::{Body, Foothold, Ladder, MovementTuning, Stance};

/// The difference between two geometries.
pub(crate) struct Change<'a> {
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
        let is_floor = |it: &Foothold| it.is_floor() && it.presence.is_there();
        let floors = self.new.slots_with_id(floor.id).filter(|&slot| is_floor(self.new.foothold(slot)));
        floors.min_by(|&a, &b| shift(floor, self.new.foothold(a)).total_cmp(&shift(floor, self.new.foothold(b))))
    }

    pub fn apply(&self, body: &mut Body, tuning: &MovementTuning) {
        match body.stance {
            Stance::Grounded => self.ride(body, tuning),
            Stance::Airborne => self.scoop(body, tuning),
            Stance::Ladder => self.hold_on(body),
        }
        self.push_out(body, tuning);
    }

    /// Moves a body that a solid has appeared around to the nearer side, if there is room and floor. Where there is
    /// none, it stays and can walk out, since walls are only solid from outside.
    fn push_out(&self, body: &mut Body, tuning: &MovementTuning) {
        let (now, at) = (body.sees(self.new), body.position);
        let pairs = (0..).zip(self.new.footholds().iter().zip(self.old.footholds()));
        let appeared = pairs.filter(|(_, (new, old))| new.presence.is_there() && !old.presence.is_there());
        let appeared = Vec::from_iter(appeared.map(|(slot, _)| (slot, now.foothold(slot))));
        let is_around = |&&(slot, it): &&(Slot, Foothold)| {
            let outline = self.new.outline(slot);
            it.spans(at.x) && outline.is_closed && now.is_inside(outline, at - DVec2::Y)
        };
        let Some(&(top, _)) = appeared.iter().find(is_around).filter(|_| body.stance != Stance::Ladder) else { return };
        let own = appeared.iter().filter(|(slot, _)| self.new.outline(*slot) == self.new.outline(top));
        let (left, right) =
            own.fold((at.x, at.x), |(left, right), (_, it)| (left.min(it.from.x), right.max(it.from.x)));
        let mut sides = [left - 1.0, right + 1.0];
        sides.sort_by(|a, b| (a - at.x).abs().total_cmp(&(b - at.x).abs()));
        for x in sides.into_iter().filter(|x| self.new.allowed_dx(at.x, x - at.x, tuning) == x - at.x) {
            let floor = body.floor().map(|slot| now.floor_along(slot, x));
            let to = floor.flatten().map_or(at.with_x(x), |slot| now.foothold(slot).point_at(x));
            if floor != Some(None) && !Sweep::new(body, self.new, tuning).is_walled_off(at - DVec2::Y, to - DVec2::Y) {
                body.position = to;
                return floor.flatten().into_iter().for_each(|slot| body.stand(slot, x, self.new));
            }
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
