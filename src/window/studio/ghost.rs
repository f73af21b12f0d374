//! The A/B ghost: a second simulation that plays the same keys under the pinned tuning.

use std::collections::VecDeque;

use bevy::math::DVec2;
use bevy::prelude::*;

use super::overlay::TRAIL_TICKS;
use crate::data::tuning::Tuning;
use crate::mechanics::damage::Stats;
use crate::mechanics::physics::{Body, Keys};
use crate::play::combat::{Archer, Health};
use crate::play::level::Lead;
use crate::play::sim::timeline::Timeline;
use crate::play::sim::{Level, Simulation, Snapshot, Start};
use crate::window::session::{PinnedTuning, Ticked};
use crate::window::view::Ghost;

/// The ghost returns to the player after both have stood still this long.
const RETURN_MS: f64 = 1500.0;

#[derive(Resource, Default)]
pub(super) struct GhostSimulation {
    simulation: Option<Simulation>,
    /// The pinned tuning, and the timeline's count of discontinuities, when it last joined the player.
    started_under: Option<(Tuning, u64)>,
    still_ms: f64,
    /// Where it has been, newest last.
    pub trail: VecDeque<DVec2>,
}

impl GhostSimulation {
    /// Makes it start again from the player.
    pub fn call_back(&mut self) {
        self.started_under = None;
    }
}

pub(super) fn plugin(app: &mut App) {
    let systems = (play_ticks, update_entity).chain().after(RunFixedMainLoopSystems::AfterFixedMainLoop);
    app.init_resource::<GhostSimulation>().add_systems(RunFixedMainLoop, systems);
}

fn play_ticks(
    mut commands: Commands,
    mut ticks: MessageReader<Ticked>,
    mut ghost: ResMut<GhostSimulation>,
    (pinned, timeline, level): (Res<PinnedTuning>, Res<Timeline>, Res<Level>),
) {
    let Some(tuning) = &pinned.tuning else {
        ticks.clear();
        *ghost = GhostSimulation::default();
        return;
    };
    let GhostSimulation { simulation, started_under, still_ms, trail } = &mut *ghost;
    let simulation = simulation.get_or_insert_with(|| Simulation::new(Start::new(level.clone())));
    for Ticked { after, keys, .. } in ticks.read() {
        // A portal with no map behind it is reported for the player, and need not be again.
        let _ = simulation.tick(*keys);
        let is_still = |body: &Body| body.velocity() == DVec2::ZERO;
        let both_are_still = *keys == Keys::NONE && is_still(after) && is_still(simulation.player());
        *still_ms = if both_are_still { *still_ms + tuning.movement.tick_ms } else { 0.0 };
        trail.push_back(simulation.player().position());
        trail.drain(..trail.len().saturating_sub(TRAIL_TICKS));
    }
    let now = Some((tuning.clone(), timeline.discontinuities));
    if *started_under != now || *still_ms >= RETURN_MS || simulation.level().source != level.source {
        *started_under = now;
        *still_ms = 0.0;
        trail.clear();
        commands.queue(join_player);
    }
}

fn join_player(world: &mut World) {
    let snapshot = Snapshot::take(world);
    let ghost = world.resource_mut::<GhostSimulation>().into_inner();
    if let (Some(simulation), Some((tuning, _))) = (&mut ghost.simulation, &ghost.started_under) {
        simulation.restore(&snapshot);
        simulation.set_tuning(tuning.clone());
    }
}

/// Copies the other simulation's archer into this world, for the view to draw.
fn update_entity(
    mut commands: Commands,
    mut ghost: ResMut<GhostSimulation>,
    shown: Option<Single<Entity, With<Ghost>>>,
) {
    let archer = ghost.simulation.as_mut().map(Simulation::world_mut).and_then(|other| {
        let mut players = other.query_filtered::<(&Body, &Archer, &Health, &Stats), With<Lead>>();
        players
            .iter(other)
            .next()
            .map(|(body, archer, health, stats)| Ghost(*body, archer.clone(), *health, stats.clone()))
    });
    match (archer, shown) {
        (Some(archer), Some(entity)) => _ = commands.entity(*entity).insert(archer),
        (Some(archer), None) => _ = commands.spawn(archer),
        (None, Some(entity)) => commands.entity(*entity).despawn(),
        (None, None) => {}
    }
}
