//! The order of the movement rules in a tick. The ECS systems and the previews both run this.

use bevy::math::DVec2;
use bevy::prelude::SystemSet;

use super::traffic::Traffic;
use super::{
    Body, BodyEvent, Geometry, Keys, MovementTuning, air, checkpoint, collision, ground, ladder, takeoff, trigger,
};

/// The stages of a tick, in the order that they run.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PhysicsSystems {
    /// Reads the keys, moves what has a motion, and notices changed scenery. Write keys and move footholds before this.
    Prepare,
    /// Teleports, jumps, drops and knocks.
    TakeOff,
    /// Falling, swimming, walking and climbing.
    Move,
    /// Air moves meet footholds.
    Collide,
    /// Ladder grabs, portals, checkpoints and recovery from a fall. Read bodies after this.
    Finish,
}

impl PhysicsSystems {
    pub(crate) const ORDER: [Self; 5] = [Self::Prepare, Self::TakeOff, Self::Move, Self::Collide, Self::Finish];

    /// Applies this stage's rules to one body. `trace` is told the ends of each straight leg flown.
    #[inline(always)]
    pub(super) fn apply(
        self,
        body: &mut Body,
        keys: Keys,
        geometry: &Geometry,
        traffic: Option<&Traffic>,
        tuning: &MovementTuning,
        trace: &mut impl FnMut(DVec2, DVec2),
    ) {
        match self {
            Self::Prepare => {
                takeoff::read_keys(body, keys);
                body.check_support(geometry);
                body.pass_time_in(traffic, geometry, tuning);
            }
            Self::TakeOff => takeoff::take_off(body, geometry, tuning),
            Self::Move => {
                air::fly(body, geometry, tuning);
                ground::walk(body, geometry, tuning);
                ladder::climb(body, geometry, tuning);
            }
            Self::Collide => collision::collide(body, geometry, traffic, tuning, trace),
            Self::Finish => {
                ladder::grab(body, geometry, tuning);
                trigger::enter_portal(body, geometry, tuning);
                checkpoint::light(body, geometry, tuning);
                respawn_if_fallen(body, geometry, tuning);
            }
        }
    }
}

#[inline(always)]
fn respawn_if_fallen(body: &mut Body, geometry: &Geometry, tuning: &MovementTuning) {
    if body.position.y > geometry.fall_limit(tuning) {
        body.respawn(geometry, tuning);
        body.record(BodyEvent::Respawn);
    }
}

impl Body {
    /// One whole tick outside the ECS.
    #[inline]
    pub(crate) fn step(&mut self, keys: Keys, geometry: &Geometry, tuning: &MovementTuning) {
        self.step_traced(keys, geometry, tuning, &mut |_, _| {});
    }

    /// [`Body::step`], telling `trace` the ends of each straight leg flown.
    #[inline]
    pub(crate) fn step_traced(
        &mut self,
        keys: Keys,
        geometry: &Geometry,
        tuning: &MovementTuning,
        trace: &mut impl FnMut(DVec2, DVec2),
    ) {
        // Written out, since a loop would choose the rules again in each stage.
        let [prepare, take_off, movement, collide, finish] = PhysicsSystems::ORDER;
        prepare.apply(self, keys, geometry, None, tuning, trace);
        take_off.apply(self, keys, geometry, None, tuning, trace);
        movement.apply(self, keys, geometry, None, tuning, trace);
        collide.apply(self, keys, geometry, None, tuning, trace);
        finish.apply(self, keys, geometry, None, tuning, trace);
    }
}
