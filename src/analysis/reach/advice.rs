//! What a designer asks about one platform: the easiest jump onto it, or why it is out of reach.

use std::collections::BTreeMap;

use bevy::math::DVec2;

use super::flights::Flight;
use super::moves::{Attempt, MoveRunner};
use super::{Jump, Miss, Reach, TakeoffWindow};
use crate::analysis::Measure;
use crate::mechanics::damage::Hitbox;
use crate::mechanics::physics::{Body, BodyEvent, Foothold, Keys, Ladder, Slot};

/// How many of the nearest places are jumped from, and how many of the ways that work are measured.
const STARTS: usize = 300;
const WAYS: usize = 6;
/// A miss by more than this is no jump that was meant to be made.
const NEAR_MISS: f64 = 150.0;
/// A ladder that ends within this of a platform was meant to lead to it.
const NEAR_LADDER: f64 = 80.0;

pub(crate) enum Advice {
    /// The jump with the widest take-off window.
    Jump(Box<Jump>, TakeoffWindow),
    /// It is reached, but not by a plain jump from a floor.
    Reached,
    OutOfReach {
        cause: String,
        miss: Option<Miss>,
    },
    /// The search was cut short.
    Unknown,
}

impl Jump {
    /// How far over its landing its peak is.
    pub fn spare_height(&self) -> f64 {
        self.points[self.points.len() - 1].y - self.points.iter().map(|point| point.y).fold(f64::MAX, f64::min)
    }
}

impl Reach {
    /// For the platform that the floor in `slot` is part of.
    pub fn advice(&self, slot: Slot) -> Advice {
        match self.verdict(slot) {
            None => Advice::Unknown,
            Some(true) => {
                self.best_jump(slot).map_or(Advice::Reached, |(jump, window)| Advice::Jump(Box::new(jump), window))
            }
            Some(false) => {
                let miss = self.miss(slot);
                Advice::OutOfReach { cause: self.cause(slot, miss.as_ref()), miss }
            }
        }
    }

    fn platform(&self, slot: Slot) -> Vec<&Foothold> {
        self.geometry.floors().filter(|&(other, _)| self.same_platform(other, slot)).map(|(_, floor)| floor).collect()
    }

    fn best_jump(&self, slot: Slot) -> Option<(Jump, TakeoffWindow)> {
        let (min, max) = self.platform(slot).iter().fold((DVec2::MAX, DVec2::MIN), |(min, max), floor| {
            (min.min(floor.from).min(floor.to), max.max(floor.from).max(floor.to))
        });
        let places = self.places_without(|other| self.same_platform(other, slot));
        let gap = |body: &Body| body.position.distance(body.position.clamp(min, max)) as u64;
        let mut places: Vec<_> = places.filter(|node| node.body.floor().is_some()).collect();
        places.sort_by_cached_key(|node| gap(&node.body));
        let runner = MoveRunner::new(&self.geometry, &self.tuning);
        let mut starts = self.with_steps(places.into_iter().take(STARTS), &runner);
        starts.retain(|body| body.floor().is_some_and(|other| !self.same_platform(other, slot)));
        starts.sort_by_cached_key(gap);
        // By the platform that they leave and the key that is held, each with how soon it was found.
        let mut ways: BTreeMap<(Slot, i8, u8), (usize, Vec<Jump>)> = BTreeMap::new();
        for (order, start) in starts.iter().take(STARTS).enumerate() {
            let ahead = Keys::toward(start.facing());
            let upward = Flight::longest(Keys::NONE, &self.tuning.movement).take(2).map(Flight::settled);
            for flight in Flight::longest(ahead, &self.tuning.movement).chain(upward) {
                let (mut points, mut landed) = (vec![start.position], None);
                runner.fly(start, flight, |end: Attempt| landed = Some(end), |body| points.push(body.position));
                if let Some(Attempt { body, plan, .. }) = landed.filter(|end| {
                    !end.is_hurt && end.body.did(BodyEvent::Land) && self.same_platform(end.body.slot, slot)
                }) {
                    let way = ways
                        .entry((
                            self.platforms[start.slot as usize],
                            flight.then.horizontal() as i8,
                            u8::from(flight.air_jump.is_some()),
                        ))
                        .or_insert((order, Vec::new()));
                    way.1.push(Jump { points, landing: body.slot, start: *start, plan });
                }
            }
        }
        let mut ways: Vec<(usize, Vec<Jump>)> = ways.into_values().collect();
        ways.sort_by_key(|(order, _)| *order);
        let measured = ways.into_iter().take(WAYS).map(|(_, mut jumps)| {
            let jump = jumps.swap_remove(jumps.len() / 2);
            let window = self.window(&jump);
            (jump, window)
        });
        measured.max_by(|a, b| a.1.pixels.total_cmp(&b.1.pixels))
    }

    fn cause(&self, slot: Slot, miss: Option<&Miss>) -> String {
        if self.first.iter().all(Option::is_none) {
            return "the spawn has no floor under it".to_owned();
        }
        let floors = self.platform(slot);
        let (left, right) = self.geometry.sides(&self.tuning.movement);
        if floors.iter().all(|floor| floor.to.x < left || floor.from.x > right) {
            return "it is beyond the side of the map, which the view bounds or the outermost footholds set".to_owned();
        }
        let gap = miss.map(|miss| miss.gap.1 - miss.gap.0).filter(|gap| gap.length() <= NEAR_MISS);
        let ladder_fault = self.geometry.scenery.ladders.iter().find_map(|ladder| self.ladder_fault(ladder, &floors));
        let is_walled_off = miss.is_some_and(|miss| {
            crate::mechanics::physics::sweep::Sweep::new(&Body::new(miss.gap.0), &self.geometry, &self.tuning.movement)
                .is_walled_off(miss.gap.0, miss.gap.1)
        });
        let mut is_guarded = false;
        if let Some(Miss { gap: (from, to), .. }) = miss {
            let Hitbox { min, max } =
                Hitbox::standing(*from, self.tuning.size).union(Hitbox::standing(*to, self.tuning.size));
            self.geometry.hazards_passing(min, max, |_| is_guarded = true);
        }
        match (ladder_fault, gap) {
            (Some(fault), _) => fault,
            _ if is_guarded => "a hazard is in the way".to_owned(),
            _ if self.geometry.environment().no_jump => "this map forbids jumping".to_owned(),
            _ if is_walled_off => "a wall or a ceiling is in the way".to_owned(),
            (_, Some(gap)) if -gap.y >= gap.x.abs() => {
                format!("it is {:.0} px too high for the nearest jump", gap.length().ceil())
            }
            (_, Some(gap)) => format!("it is {:.0} px too far for the nearest jump", gap.length().ceil()),
            (_, None) if let Some(height) = self.height_over_reached(&floors) => {
                format!("it is {height:.0} px over the floor below: add a step or a rope")
            }
            (_, None) => "no floor that can be reached is near it".to_owned(),
        }
    }

    fn height_over_reached(&self, floors: &[&Foothold]) -> Option<f64> {
        let height = |at: DVec2| {
            let below = self.geometry.at_rest().floor_below(at + DVec2::Y).filter(|&slot| self.reaches(slot))?;
            Some(self.geometry.foothold(below).y_at(at.x) - at.y)
        };
        floors.iter().flat_map(|floor| [floor.from, floor.middle(), floor.to]).filter_map(height).reduce(f64::min)
    }

    /// What is wrong with a ladder, if it looks meant to lead to one of `floors`.
    fn ladder_fault(&self, ladder: &Ladder, floors: &[&Foothold]) -> Option<String> {
        let name = if ladder.rope { "rope" } else { "ladder" };
        let under_floor = floors
            .iter()
            .filter(|floor| floor.spans(ladder.x))
            .map(|floor| ladder.top - floor.y_at(ladder.x))
            .find(|gap| gap.abs() <= NEAR_LADDER)?;
        let ground = self
            .geometry
            .at_rest()
            .floor_below(DVec2::new(ladder.x, ladder.bottom.max(ladder.top + NEAR_LADDER + 1.0)));
        let jump = if self.geometry.environment().no_jump {
            0.0
        } else {
            Measure::DoubleJumpHeight.of(&self.tuning.movement).unwrap_or(0.0)
        };
        let too_high = ground.filter(|&ground| self.reaches(ground)).map(|ground| {
            self.geometry.foothold(ground).y_at(ladder.x)
                - jump.max(self.tuning.movement.ladder_reach_up)
                - ladder.bottom
        });
        let is_climbed = self.nodes.iter().any(|node| {
            node.body.stance == crate::mechanics::physics::Stance::Ladder
                && self.geometry.scenery.ladders[node.body.slot as usize] == *ladder
        });
        Some(match too_high {
            Some(gap) if !is_climbed && gap > 0.0 => format!("the {name} ends {:.0} px too high", gap.ceil()),
            _ if !is_climbed => format!("the {name} that leads here is itself out of reach"),
            _ if !ladder.top_exit => format!("the {name} has no exit at the top"),
            _ if under_floor > 0.0 => format!("the {name} stops {:.0} px under it", under_floor.ceil()),
            _ => return None,
        })
    }
}
