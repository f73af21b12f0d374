//! Makes `Transform`s follow the simulation, for games that draw it their own way.

use bevy::camera::visibility::VisibilitySystems;
use bevy::math::DVec2;
use bevy::prelude::*;

use crate::mechanics::physics::{Body, PhysicsSchedule};
use crate::play::combat::Arrow;

/// Moves the `Transform` of each [`Body`] and [`Arrow`] that has one, smoothly between ticks.
///
/// It sets x and y, flipping y to Bevy's upward one, and leaves z and the scale to you. An arrow is also
/// turned so that its +x points along its flight, and is hidden while there is nothing to see. Transforms
/// are up to date in `Update`, so a camera can follow them there.
pub struct InterpolationPlugin;

impl Plugin for InterpolationPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(RunFixedMainLoop, follow.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop))
            // Again, so that a sprite which was added in `Update` is not drawn for a frame at the origin.
            .add_systems(
                PostUpdate,
                follow.before(TransformSystems::Propagate).before(VisibilitySystems::VisibilityPropagate),
            );
    }
}

fn follow(
    mut bodies: Query<(&Body, &mut Transform)>,
    mut arrows: Query<(&Arrow, &mut Transform, Option<&mut Visibility>), Without<Body>>,
    schedule: Option<Res<PhysicsSchedule>>,
    time: Res<Time<Fixed>>,
) {
    let is_per_frame = schedule.is_some_and(|schedule| schedule.is_per_frame());
    let fraction = if is_per_frame { 1.0 } else { time.overstep_fraction_f64() };
    for (body, mut transform) in &mut bodies {
        transform.translation = flipped(body.interpolated(fraction)).extend(transform.translation.z);
    }
    for (arrow, mut transform, visibility) in &mut arrows {
        let position = arrow.interpolated(fraction);
        if let Some(position) = position {
            transform.translation = flipped(position).extend(transform.translation.z);
            transform.rotation = arrow_rotation(arrow);
        }
        if let Some(mut visibility) = visibility {
            visibility.set_if_neq(if position.is_some() { Visibility::Inherited } else { Visibility::Hidden });
        }
    }
}

fn flipped(point: DVec2) -> Vec2 {
    Vec2::new(point.x as f32, -point.y as f32)
}

pub(super) fn arrow_rotation(arrow: &Arrow) -> Quat {
    Quat::from_rotation_z(flipped(arrow.direction()).to_angle())
}
