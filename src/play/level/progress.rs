//! The timer of a climb, which stops at the map's goal.

use bevy::prelude::*;

use super::{MapPart, Player};
use crate::data::map::Goal;
use crate::mechanics::physics::{Body, MapClock};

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

/// The timer stops when any player is at the goal.
pub(crate) fn time_progress(
    (mut progress, clock): (ResMut<MapProgress>, Res<MapClock>),
    goals: Query<&MapPart<Goal>>,
    players: Query<&Body, With<Player>>,
) {
    if !progress.reached_goal {
        progress.elapsed_ms += clock.tick_ms;
        progress.reached_goal = goals.iter().any(|goal| players.iter().any(|body| goal.is_reached_by(body)));
    }
}
