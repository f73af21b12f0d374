//! Keeps the latest reasons why keys did nothing.

use std::collections::VecDeque;

use bevy::prelude::*;

use crate::analysis::why_nothing;
use crate::combat::Cue;
use crate::game::{Notices, Ticked};
use crate::physics::SpatialIndex;
use crate::sim::{TickCount, Tuning};

const KEPT: usize = 8;

/// Each with its tick, newest last.
#[derive(Resource, Default)]
pub(super) struct Reasons(pub VecDeque<(u64, String)>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Reasons>().add_systems(Update, explain);
}

fn explain(
    (mut ticks, mut cues): (MessageReader<Ticked>, MessageReader<Cue>),
    (index, tuning, now): (Res<SpatialIndex>, Res<Tuning>, Res<TickCount>),
    (mut reasons, mut notices, studio): (ResMut<Reasons>, ResMut<Notices>, Res<super::Studio>),
) {
    // Just after a change of map, a tick's floors are those of the map before.
    let ticks = ticks.read().filter(|_| !index.is_changed());
    let of_moves = ticks
        .filter_map(|tick| why_nothing(&tick.before, &tick.after, tick.keys, tick.pressed, &index, &tuning.movement));
    let mut found: Vec<String> = of_moves.collect();
    for cue in cues.read() {
        match cue {
            // Any player needs to know of these, studio or not.
            Cue::Lacking(reason) if !studio.is_open => notices.say(reason),
            Cue::Lacking(reason) | Cue::Refused(reason) => found.push(reason.clone()),
            _ => {}
        }
    }
    for reason in found {
        reasons.0.pop_back_if(|(_, last)| *last == reason);
        reasons.0.push_back((now.0, reason));
        if reasons.0.len() > KEPT {
            reasons.0.pop_front();
        }
    }
}
