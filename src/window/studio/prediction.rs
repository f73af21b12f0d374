//! What the recorded keys would do from here, under the present tuning.

use bevy::prelude::*;

use crate::data::tuning::Tuning;
use crate::mechanics::physics::Body;
use crate::play::sim::timeline::Timeline;
use crate::play::sim::{Edit, Level, Simulation, Snapshot, Start, TickCount};
use crate::window::session::{Playback, TuningDocument};

const MAX_TICKS: usize = 400;

#[derive(Resource, Default)]
pub(super) struct Prediction {
    /// The tick that it starts after.
    pub tick: u64,
    /// The player on each tick ahead. There are none unless the game is paused.
    pub bodies: Vec<Body>,
    /// The timeline's revision and the tuning that `bodies` was worked out for.
    inputs: Option<(u64, Tuning)>,
    simulation: Option<Simulation>,
}

pub(super) fn update(
    mut commands: Commands,
    mut prediction: ResMut<Prediction>,
    (playback, timeline, now): (Res<Playback>, Res<Timeline>, Res<TickCount>),
    document: Res<TuningDocument>,
) {
    let inputs = playback.paused.then(|| (timeline.revision, document.tuning.clone()));
    if prediction.tick == now.0 && prediction.inputs == inputs {
        return;
    }
    prediction.tick = now.0;
    prediction.bodies.clear();
    prediction.inputs = inputs;
    if playback.paused {
        let ticks: Vec<_> = timeline.future(now.0).take(MAX_TICKS).collect();
        let tuning = document.tuning.clone();
        commands.queue(move |world: &mut World| {
            let snapshot = Snapshot::take(world);
            world.resource_mut::<Prediction>().play(&snapshot, tuning, ticks);
        });
    }
}

impl Prediction {
    fn play(&mut self, from: &Snapshot, tuning: Tuning, ticks: Vec<(Vec<Edit>, crate::play::sim::PartyKeys)>) {
        let Some(level) = from.resource::<Level>() else { return };
        let simulation = self.simulation.get_or_insert_with(|| Simulation::new(Start::new(level.clone())));
        simulation.restore(from);
        simulation.set_tuning(tuning);
        for (edits, keys) in ticks {
            let played = simulation.edit(&edits).and_then(|()| simulation.tick_players(&keys.0));
            if played.is_err() || simulation.level().source != level.source {
                break;
            }
            self.bodies.push(*simulation.player());
        }
    }
}
