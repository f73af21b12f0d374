//! Carries presses from frames to ticks, so that no tap is lost however short it is.

use std::collections::BTreeMap;

use bevy::prelude::Resource;

use super::Action;
use crate::physics::Keys;

/// Far more than fingers manage during one stalled frame.
const MOST_WAITING: u32 = 64;

#[derive(Resource, Default)]
pub(crate) struct Latch {
    held: Keys,
    /// Presses that no tick has seen yet.
    waiting: BTreeMap<Action, u32>,
    last_tick: Keys,
    /// How many presses ticks have seen.
    pub taps: u64,
}

impl Latch {
    pub fn hold(&mut self, held: Keys) {
        self.held = held;
    }

    pub fn press(&mut self, action: Action) {
        let waiting = self.waiting.entry(action).or_default();
        *waiting = (*waiting + 1).min(MOST_WAITING);
    }

    pub fn forget_presses(&mut self) {
        self.waiting.clear();
    }

    /// The keys for one tick. Each press gets a tick of its own, with a release before it.
    pub fn take(&mut self) -> Keys {
        let mut keys = self.held;
        self.waiting.retain(|action, waiting| {
            if self.last_tick.has(action.keys()) {
                keys = keys.without(action.keys());
            } else {
                keys |= action.keys();
                (*waiting, self.taps) = (*waiting - 1, self.taps + 1);
            }
            *waiting > 0
        });
        self.last_tick = keys;
        keys
    }
}
