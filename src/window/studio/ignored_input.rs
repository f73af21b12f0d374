//! Keeps the latest reasons why keys did nothing.

use std::collections::VecDeque;

use bevy::prelude::*;

use crate::analysis::explain_ignored_input;
use crate::data::tuning::Tuning;
use crate::mechanics::physics::SpatialIndex;
use crate::play::combat::CombatEvent;
use crate::play::sim::TickCount;
use crate::window::session::Ticked;
use crate::window::view::StudioSwitch;

const KEPT_REASONS: usize = 8;

/// Each with its tick, newest last.
#[derive(Resource, Default)]
pub(super) struct IgnoredInputs(pub VecDeque<(u64, String)>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<IgnoredInputs>().add_systems(Update, explain);
}

fn explain(
    (mut ticks, mut events): (MessageReader<Ticked>, MessageReader<CombatEvent>),
    (index, tuning, now): (Res<SpatialIndex>, Res<Tuning>, Res<TickCount>),
    mut reasons: ResMut<IgnoredInputs>,
    studio: Res<StudioSwitch>,
) {
    // Just after a change of map, a tick's floors are those of the map before.
    let ticks = ticks.read().filter(|_| !index.is_changed());
    let of_moves = ticks.filter_map(|tick| {
        explain_ignored_input(&tick.before, &tick.after, tick.keys, tick.pressed, &index, &tuning.movement)
    });
    let mut found: Vec<String> = of_moves.collect();
    for event in events.read() {
        match event {
            // The HUD says these while the studio is closed.
            CombatEvent::Lacking(_) if !studio.is_open => {}
            CombatEvent::Lacking(reason) | CombatEvent::Refused(reason) => found.push(reason.clone()),
            _ => {}
        }
    }
    for reason in found {
        reasons.0.pop_back_if(|(_, last)| *last == reason);
        reasons.0.push_back((now.0, reason));
        if reasons.0.len() > KEPT_REASONS {
            reasons.0.pop_front();
        }
    }
}
