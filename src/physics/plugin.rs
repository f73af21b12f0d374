//! Runs the movement rules over every body, as systems.

use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::prelude::*;

use super::{
    Body, Boundaries, Environment, Foothold, Keys, Ladder, Movement, PhysicsSystems, Portal, SpatialIndex, index,
};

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
            .init_resource::<SpatialIndex>()
            .init_resource::<AppTypeRegistry>()
            .register_type::<(Body, Keys, Movement, Foothold, Ladder, Portal, Environment, Boundaries)>();
        for pair in PhysicsSystems::ORDER.windows(2) {
            app.configure_sets(self.schedule, pair[0].before(pair[1]));
        }
        for stage in PhysicsSystems::ORDER {
            if stage == PhysicsSystems::Prepare {
                // Bodies are carried after they note where the tick began, so that a ride is drawn smoothly.
                app.add_systems(self.schedule, (run_stage(stage), index::refresh).chain().in_set(stage));
            } else {
                app.add_systems(self.schedule, run_stage(stage).in_set(stage));
            }
        }
    }

    fn is_unique(&self) -> bool {
        false
    }
}

fn run_stage(stage: PhysicsSystems) -> impl FnMut(Query<(&mut Body, &Keys, &Movement)>, Res<SpatialIndex>) {
    move |mut bodies, index| {
        bodies.iter_mut().for_each(|(mut body, &keys, movement)| {
            stage.apply(&mut body, keys, &index, movement, &mut |_, _| {});
        });
    }
}
