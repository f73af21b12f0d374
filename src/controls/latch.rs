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
    /// Keys that a menu has seen, and that are still held.
    spent: Keys,
    /// How many presses ticks have seen.
    pub taps: u64,
}

impl Latch {
    pub fn hold(&mut self, held: Keys) {
        self.held = held;
        self.spent = self.spent.without(self.spent.without(held));
    }

    pub fn press(&mut self, action: Action) {
        let waiting = self.waiting.entry(action).or_default();
        *waiting = (*waiting + 1).min(MOST_WAITING);
    }

    pub fn forget_presses(&mut self) {
        self.waiting.clear();
    }

    /// The keys newly pressed, for a menu. Sticks only ever hold, so a new hold is a press too, but
    /// not of Jump: a key that has just been bound to it is held, and has chosen nothing.
    pub fn take_for_menu(&mut self) -> Keys {
        let newly_held = self.held.without(self.spent | Keys::JUMP);
        self.spent = self.held;
        std::mem::take(&mut self.waiting).into_keys().fold(newly_held, |keys, action| keys | action.keys())
    }

    /// The keys for one tick. Each press gets a tick of its own, with a release before it.
    pub fn take(&mut self) -> Keys {
        // The press that closed a menu is no jump.
        let mut keys = if self.spent.has(Keys::JUMP) { self.held.without(Keys::JUMP) } else { self.held };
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
