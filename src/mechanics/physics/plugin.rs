//! Runs the movement rules over every body, as systems.

use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::prelude::*;

use super::traffic::{self, Traffic};
use super::{
    Body, Boundaries, Checkpoint, Environment, Foothold, Geometry, Hazard, Keys, Ladder, MapClock, Movement,
    MovementTuning, PhysicsSystems, Portal, SpatialIndex, index, movers,
};
use crate::plumbing::snapshot::RegisterSnapshot;

/// Moves every [`Body`] by one tick each time its schedule runs.
///
/// It reads no clock: in `FixedUpdate`, set the timestep to [`MovementTuning::dt`](super::MovementTuning::dt).
/// Plugins that need it add it themselves, so adding it again for the same schedule does nothing.
pub struct PhysicsPlugin {
    schedule: InternedScheduleLabel,
}

impl PhysicsPlugin {
    /// Runs the physics in `schedule`.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern() }
    }

    /// For a plugin that cannot work without the physics.
    pub(crate) fn require(app: &mut App, schedule: InternedScheduleLabel) {
        if !app.world().contains_resource::<PhysicsSchedule>() {
            app.add_plugins(Self { schedule });
        }
    }
}

/// The schedule that the physics was added to.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub(crate) struct PhysicsSchedule(InternedScheduleLabel);

impl PhysicsSchedule {
    /// Whether it ticks once a frame, and not by the fixed clock.
    pub fn is_per_frame(self) -> bool {
        [PreUpdate.intern(), Update.intern(), PostUpdate.intern()].contains(&self.0)
    }
}

impl Plugin for PhysicsPlugin {
    fn build(&self, app: &mut App) {
        if let Some(&PhysicsSchedule(first)) = app.world().get_resource() {
            assert_eq!(first, self.schedule, "all of Samara's plugins must be given the same schedule");
            return;
        }
        app.insert_resource(PhysicsSchedule(self.schedule))
            .init_resource::<Environment>()
            .init_resource::<Boundaries>()
            .init_resource::<MapClock>()
            .init_resource::<SpatialIndex>()
            .init_resource::<Traffic>()
            .init_resource::<AppTypeRegistry>()
            .register_type::<(Body, Keys, Movement, Foothold, Ladder, Portal, Hazard, Checkpoint, Environment, Boundaries, MapClock)>();
        app.snapshot_component::<Body>()
            .snapshot_component::<Keys>()
            .snapshot_component::<Movement>()
            .snapshot_component::<Foothold>()
            .snapshot_component::<Ladder>()
            .snapshot_component::<Portal>()
            .snapshot_component::<Hazard>()
            .snapshot_component::<Checkpoint>()
            .snapshot_resource::<Environment>()
            .snapshot_resource::<Boundaries>()
            .snapshot_resource::<MapClock>()
            .snapshot_resource::<SpatialIndex>();
        for pair in PhysicsSystems::ORDER.windows(2) {
            app.configure_sets(self.schedule, pair[0].before(pair[1]));
        }
        let [prepare, take_off, movement, collide, finish] = PhysicsSystems::ORDER;
        app.add_systems(
            self.schedule,
            (
                // Bodies are carried after they note where the tick began, so that a ride is drawn smoothly.
                (traffic::survey, run_stage::<0>, movers::keep_time, index::refresh).chain().in_set(prepare),
                run_stage::<1>.in_set(take_off),
                run_stage::<2>.in_set(movement),
                run_stage::<3>.in_set(collide),
                run_stage::<4>.in_set(finish),
            ),
        );
    }

    fn is_unique(&self) -> bool {
        false
    }
}

/// `STAGE` is a place in the order. As a constant, it gives each stage a loop with only its own rules in it.
fn run_stage<const STAGE: usize>(
    mut bodies: Query<(&mut Body, &Keys, &Movement)>,
    index: Res<SpatialIndex>,
    (traffic, clock): (Res<Traffic>, Res<MapClock>),
) {
    // Bodies count their own ticks, and the first stage sets right those that are new.
    let (traffic, clock_ms) = (traffic.of(&index), (STAGE == 0 && index.is_timed()).then_some(clock.ms));
    let Ok(tables) = bodies.contiguous_iter_mut() else {
        // A host's sparse-set component can rule out going a table at a time.
        for (mut body, &keys, movement) in &mut bodies {
            body.clock_ms = clock_ms.unwrap_or(body.clock_ms);
            PhysicsSystems::ORDER[STAGE].apply(&mut body, keys, &index, traffic, movement, &mut |_, _| {});
        }
        return;
    };
    for (bodies, keys, movements) in tables {
        let bodies = bodies.into_iter().into_slice();
        let mut done = 0;
        while let Some(tuning) = movements.get(done) {
            let (bodies, keys, movements) = (&mut bodies[done..], &keys[done..], &movements[done..]);
            done += step_alike::<STAGE>(bodies, keys, movements, &index, traffic, clock_ms, tuning);
        }
    }
}

/// Steps the bodies in a row that share `tuning`, and counts them. In a function of its own, what follows from the
/// constants is worked out once and not for each body, which `benches/physics.rs` pays for.
#[inline(never)]
fn step_alike<const STAGE: usize>(
    bodies: &mut [Body],
    keys: &[Keys],
    movements: &[Movement],
    geometry: &Geometry,
    traffic: Option<&Traffic>,
    clock_ms: Option<f64>,
    tuning: &MovementTuning,
) -> usize {
    let mut done = 0;
    for ((body, &keys), _) in
        bodies.iter_mut().zip(keys).zip(movements).take_while(|&(_, movement)| std::ptr::eq(&**movement, tuning))
    {
        if STAGE == 0
            && let Some(ms) = clock_ms
        {
            body.clock_ms = ms;
        }
        PhysicsSystems::ORDER[STAGE].apply(body, keys, geometry, traffic, tuning, &mut |_, _| {});
        done += 1;
    }
    done
}
