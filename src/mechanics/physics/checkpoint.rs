//! Checkpoints, and the rule that lights them.

use bevy::math::DVec2;
use bevy::prelude::*;

use super::{Body, BodyEvent, Geometry, Grid, MovementTuning};

/// A body that has passed this returns here instead of to the spawn, until it passes another.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone)]
#[non_exhaustive]
pub struct Checkpoint {
    /// Each needs its own. A map numbers its checkpoints from 0.
    pub id: u32,
    /// Where it stands.
    pub position: DVec2,
}

impl Checkpoint {
    /// One that stands at `position`.
    pub fn new(id: u32, position: DVec2) -> Self {
        Self { id, position }
    }
}

impl Geometry {
    /// Where the checkpoint with this id is.
    pub fn checkpoint(&self, id: u32) -> Option<DVec2> {
        let all = &self.scenery.checkpoints;
        all.binary_search_by_key(&id, |checkpoint| checkpoint.id).ok().map(|index| all[index].position)
    }
}

#[inline(always)]
pub(super) fn light(body: &mut Body, geometry: &Geometry, tuning: &MovementTuning) {
    if let Some(grid) = &geometry.checkpoints {
        light_nearest(body, grid, geometry, tuning);
    }
}

#[inline(never)]
fn light_nearest(body: &mut Body, grid: &Grid, geometry: &Geometry, tuning: &MovementTuning) {
    // It reaches twice as far up, so that a jump over one lights it too, and not down to a floor under it.
    let (at, reach) = (body.position, tuning.checkpoint_reach);
    let (min, max) = (at - DVec2::new(reach, reach / 4.0), at + DVec2::new(reach, 2.0 * reach));
    let mut nearest: Option<(f64, u32)> = None;
    grid.near(min, max, |index| {
        let Checkpoint { id, position } = geometry.scenery.checkpoints[index as usize];
        let rank = (position.distance_squared(at), id);
        if position.cmpge(min).all() && position.cmple(max).all() && nearest.is_none_or(|nearest| rank < nearest) {
            nearest = Some(rank);
        }
    });
    if let Some((_, id)) = nearest.filter(|_| tuning.use_portals && !body.knocked_out)
        && body.checkpoint.replace(id) != Some(id)
    {
        body.record(BodyEvent::Checkpoint);
    }
}
