//! The timer of a climb, which stops at the map's goal.

use bevy::math::DVec2;
use bevy::prelude::*;

use super::{Goal, Player};
use crate::physics::{Body, Movement, Stance};

/// How near the goal the player must stand to finish.
const GOAL_REACH: DVec2 = DVec2::new(40.0, 20.0);

/// The player's stay in the current map.
#[derive(Resource, Clone, Debug, PartialEq)]
pub(crate) struct MapProgress {
    pub with_mobs: bool,
    /// Time in this map, which stops at its goal.
    pub elapsed_ms: f64,
    pub reached_goal: bool,
}

impl MapProgress {
    pub fn new(with_mobs: bool) -> Self {
        Self { with_mobs, elapsed_ms: 0.0, reached_goal: false }
    }
}

impl Goal {
    pub fn is_reached_by(self, body: &Body) -> bool {
        body.stance() == Stance::Grounded && (self.0 - body.position()).abs().cmple(GOAL_REACH).all()
    }
}

pub(crate) fn time_progress(
    mut progress: ResMut<MapProgress>,
    goals: Query<&Goal>,
    players: Query<(&Body, &Movement), With<Player>>,
) {
    if let (false, Ok((body, movement))) = (progress.reached_goal, players.single()) {
        progress.elapsed_ms += movement.tick_ms;
        progress.reached_goal = goals.iter().any(|goal| goal.is_reached_by(body));
    }
}
