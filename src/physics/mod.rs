//! Foothold physics: walking, jumping, climbing and swimming at a fixed tick.
//!
//! Spawn [`Foothold`]s, [`Ladder`]s and [`Body`]s, write each body's [`Keys`], and read where it
//! is. Units are pixels and seconds, and y grows downward; flip it when you draw.
//!
//! ```
//! use bevy::{math::DVec2, prelude::*};
//! use samara::physics::{Body, Foothold, Keys, PhysicsPlugin};
//!
//! let mut app = App::new();
//! app.add_plugins(PhysicsPlugin::new(Update));
//! app.world_mut().spawn(Foothold::new(1, DVec2::new(-200.0, 0.0), DVec2::new(200.0, 0.0)));
//! let walker = app.world_mut().spawn((Body::new(DVec2::ZERO), Keys::RIGHT)).id();
//! for _ in 0..10 {
//!     app.update();
//! }
//! let body = app.world().get::<Body>(walker).unwrap();
//! assert!(body.position().x > 30.0 && body.foothold() == Some(1));
//! ```

mod air;
mod body;
mod carry;
mod collision;
mod constants;
mod geometry;
mod grid;
mod ground;
pub(crate) mod index;
mod keys;
pub(crate) mod ladder;
mod scenery;
mod speed;
pub(crate) mod sweep;
pub(crate) mod takeoff;
#[cfg(test)]
mod tests;
mod travel;

use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::math::DVec2;
use bevy::prelude::*;

pub(crate) use body::Since;
pub use body::{Body, BodyEvent, Movement, Stance};
pub use constants::{Landing, MovementTuning, Slopes, Takeoff};
pub(crate) use geometry::{End, Geometry, Slot};
pub(crate) use index::SpatialIndex;
pub use keys::Keys;
pub(crate) use scenery::{Effect, Scenery, Trigger};
pub use scenery::{Environment, Foothold, Ladder};

/// Moves every [`Body`] by one tick each time its schedule runs.
///
/// It reads no clock: in `FixedUpdate`, set the timestep to [`MovementTuning::dt`].
pub struct PhysicsPlugin {
    schedule: InternedScheduleLabel,
}

impl PhysicsPlugin {
    /// Runs the physics in `schedule`.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern() }
    }
}

/// The stages of a tick, in the order that they run.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PhysicsSystems {
    /// Reads the keys and notices changed scenery. Write keys and move footholds before this.
    Prepare,
    /// Jumps, drops and knocks.
    TakeOff,
    /// Falling, swimming, walking and climbing.
    Move,
    /// Air moves meet footholds.
    Collide,
    /// Ladder grabs, portals and recovery from a fall. Read bodies after this.
    Finish,
}

impl Plugin for PhysicsPlugin {
    fn build(&self, app: &mut App) {
        use PhysicsSystems::{Collide, Finish, Move, Prepare, TakeOff};
        app.init_resource::<Environment>()
            .init_resource::<SpatialIndex>()
            .configure_sets(self.schedule, (Prepare, TakeOff, Move, Collide, Finish).chain())
            .add_systems(
                self.schedule,
                (
                    (read_keys, index::refresh).chain().in_set(Prepare),
                    for_each_body(takeoff::take_off).in_set(TakeOff),
                    (for_each_body(air::fly), for_each_body(ground::walk), for_each_body(ladder::climb))
                        .chain()
                        .in_set(Move),
                    for_each_body(|body, geometry, tuning| collision::collide(body, geometry, tuning, &mut |_, _| {}))
                        .in_set(Collide),
                    for_each_body(finish).in_set(Finish),
                ),
            );
    }
}

fn read_keys(mut bodies: Query<(&mut Body, &Keys)>) {
    for (bodies, keys) in bodies.contiguous_iter_mut().into_iter().flatten() {
        for (body, keys) in bodies.into_iter().zip(keys) {
            takeoff::read_keys(body, *keys);
        }
    }
}

type Bodies<'w, 's> = Query<'w, 's, (&'static mut Body, &'static Movement)>;

/// Makes a system of a rule.
fn for_each_body(
    rule: impl Fn(&mut Body, &Geometry, &MovementTuning) + Send + Sync + 'static,
) -> impl FnMut(Bodies, Res<SpatialIndex>) {
    move |mut bodies, index| {
        let geometry: &Geometry = &index;
        // A table at a time, which marks its bodies as changed in one go.
        for (bodies, movements) in bodies.contiguous_iter_mut().into_iter().flatten() {
            let (bodies, mut done) = (bodies.into_iter().into_slice(), 0);
            while let Some(tuning) = movements.get(done) {
                done += apply_while_alike(&rule, &mut bodies[done..], &movements[done..], geometry, tuning);
            }
        }
    }
}

/// Gives how many bodies in a row shared `tuning`. In a function of its own, the compiler knows that
/// the constants hold still, and works out what follows from them once and not for each body.
#[inline(never)]
fn apply_while_alike(
    rule: &impl Fn(&mut Body, &Geometry, &MovementTuning),
    bodies: &mut [Body],
    movements: &[Movement],
    geometry: &Geometry,
    tuning: &MovementTuning,
) -> usize {
    let mut done = 0;
    for (body, _) in bodies.iter_mut().zip(movements).take_while(|&(_, movement)| std::ptr::eq(&**movement, tuning)) {
        rule(body, geometry, tuning);
        done += 1;
    }
    done
}

#[inline(always)]
fn finish(body: &mut Body, geometry: &Geometry, tuning: &MovementTuning) {
    ladder::grab(body, geometry, tuning);
    travel::enter_portal(body, geometry, tuning);
    travel::recover(body, geometry, tuning);
}

impl Body {
    /// One whole tick outside the ECS, by the same rules in the same order.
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
        takeoff::read_keys(self, keys);
        takeoff::take_off(self, geometry, tuning);
        air::fly(self, geometry, tuning);
        ground::walk(self, geometry, tuning);
        ladder::climb(self, geometry, tuning);
        collision::collide(self, geometry, tuning, trace);
        finish(self, geometry, tuning);
    }
}
