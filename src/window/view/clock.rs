//! The clock that animations run on.

use bevy::prelude::*;

use super::ViewSystems;
use crate::data::tuning::Tuning;
use crate::mechanics::physics::MapClock;
use crate::play::sim::TickCount;
use crate::window::session::Playback;

/// The instant being drawn. In Samara it is on the simulation's clock, so that animations pause and rewind
/// with it. In another game it is on Bevy's.
#[derive(Resource, Clone, Copy, Default)]
pub(crate) struct DrawTime {
    pub seconds: f64,
    /// How far it is between the last two ticks.
    pub fraction: f64,
    pub tick_seconds: f64,
    /// The same instant on the map's clock.
    pub map_ms: f64,
}

impl DrawTime {
    /// True and false in turn, each for `seconds`.
    pub fn blinks(self, seconds: f64) -> bool {
        ((self.seconds / seconds) as u64).is_multiple_of(2)
    }
}

pub(super) struct ClockPlugin;

impl Plugin for ClockPlugin {
    fn build(&self, app: &mut App) {
        let clocks = (
            follow_simulation.run_if(resource_exists::<Playback>),
            follow_bevy.run_if(not(resource_exists::<Playback>)),
        );
        app.init_resource::<DrawTime>()
            .configure_sets(Update, (ViewSystems::Clock, ViewSystems::Scene, ViewSystems::Sprites).chain())
            .add_systems(Update, clocks.in_set(ViewSystems::Clock));
    }
}

fn follow_simulation(
    mut draw_time: ResMut<DrawTime>,
    playback: Res<Playback>,
    ticks: Res<TickCount>,
    (tuning, clock): (Res<Tuning>, Res<MapClock>),
) {
    let tick_seconds = tuning.movement.dt();
    let seconds = (ticks.0 as f64 + playback.fraction) * tick_seconds;
    // A body is drawn on its way to where the last tick put it, and what it rides must be too.
    let map_ms = (clock.ms - (1.0 - playback.fraction) * clock.tick_ms).max(0.0);
    *draw_time = DrawTime { seconds, fraction: playback.fraction, tick_seconds, map_ms };
}

fn follow_bevy(mut draw_time: ResMut<DrawTime>, time: Res<Time>) {
    draw_time.seconds = time.elapsed_secs_f64();
}
