//! The A/B ghost: a second simulation that plays the same keys under the pinned tuning.

use bevy::ecs::message::MessageCursor;
use bevy::math::DVec2;
use bevy::prelude::*;

use crate::combat::Archer;
use crate::game::{Desk, Ticked};
use crate::physics::{Body, Keys};
use crate::sim::timeline::Timeline;
use crate::sim::{Level, Player, Simulation, Snapshot, Start, Tuning};
use crate::view::Ghost;

/// The ghost returns to the player after both have stood still this long.
const REGROUP_MS: f64 = 1500.0;

#[derive(Resource, Default)]
pub(super) struct Twin {
    simulation: Option<Simulation>,
    /// What it was started under: the pinned tuning, and the timeline's count of jumps in time.
    basis: Option<(Tuning, u64)>,
    still_ms: f64,
    /// Where it has been, newest last.
    pub trail: std::collections::VecDeque<DVec2>,
}

impl Twin {
    pub fn regroup(&mut self) {
        self.basis = None;
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Twin>()
        .add_systems(RunFixedMainLoop, follow.after(RunFixedMainLoopSystems::AfterFixedMainLoop));
}

fn follow(world: &mut World, mut cursor: Local<MessageCursor<Ticked>>) {
    let ticks: Vec<Ticked> = cursor.read(world.resource()).cloned().collect();
    let basis = world.resource::<Desk>().pinned.clone().map(|pinned| (pinned, world.resource::<Timeline>().upheavals));
    let shown = world.query_filtered::<Entity, With<Ghost>>().iter(world).next();
    let Some(basis) = basis else {
        if let Some(ghost) = shown {
            world.despawn(ghost);
            world.insert_resource(Twin::default());
        }
        return;
    };
    world.resource_scope(|world, mut twin: Mut<Twin>| {
        let (twin, level) = (&mut *twin, world.resource::<Level>().clone());
        let simulation = twin.simulation.get_or_insert_with(|| Simulation::new(Start::new(level.clone())));
        for Ticked { after, keys, .. } in &ticks {
            // A portal with no map behind it is the player's to hear about.
            let _ = simulation.tick(*keys);
            let is_still = |body: &Body| body.velocity() == DVec2::ZERO;
            twin.still_ms = if *keys == Keys::NONE && is_still(after) && is_still(simulation.player()) {
                twin.still_ms + basis.0.movement.tick_ms
            } else {
                0.0
            };
            twin.trail.push_back(simulation.player().position());
            twin.trail.drain(..twin.trail.len().saturating_sub(super::overlay::TRAIL_TICKS));
        }
        if twin.basis.as_ref() != Some(&basis)
            || twin.still_ms >= REGROUP_MS
            || simulation.level().source != level.source
        {
            simulation.restore(&Snapshot::take(world));
            simulation.set_tuning(basis.0.clone());
            (twin.basis, twin.still_ms) = (Some(basis), 0.0);
            twin.trail.clear();
        }
        let other = simulation.world_mut();
        if let Some((body, archer)) = other.query_filtered::<(&Body, &Archer), With<Player>>().iter(other).next() {
            let entity = shown.unwrap_or_else(|| world.spawn_empty().id());
            world.entity_mut(entity).insert(Ghost(*body, archer.clone()));
        }
    });
}
