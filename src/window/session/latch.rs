//! Carries presses from frames to ticks, so that no tap is lost however short it is.

use bevy::platform::collections::HashMap;
use bevy::prelude::Component;

use crate::mechanics::physics::{Keys, MovementTuning};
use crate::play::combat::Archer;

/// Far more than fingers manage during one stalled frame.
const MAX_WAITING: u32 = 64;
/// A jump or an attack that is pressed this little before an attack ends waits for that.
const EARLY_PRESS_MS: f64 = 200.0;

/// The controls fill it each frame, and each tick takes its keys from it.
#[derive(Component, Default)]
pub(crate) struct Latch {
    held: Keys,
    /// How many presses of each action no tick has seen yet.
    waiting: HashMap<Keys, u32>,
    last_tick: Keys,
    /// Keys that a menu has seen, and that are still held.
    seen_by_menu: Keys,
    /// How many presses ticks have seen.
    pub taps: u64,
}

impl Latch {
    pub fn hold(&mut self, held: Keys) {
        self.held = held;
        self.seen_by_menu = self.seen_by_menu.intersection(held);
    }

    pub fn is_holding(&self, keys: Keys) -> bool {
        self.held.intersection(keys) == keys
    }

    pub fn press(&mut self, keys: Keys) {
        let waiting = self.waiting.entry(keys).or_default();
        *waiting = (*waiting + 1).min(MAX_WAITING);
    }

    /// Whether ticks have seen every press.
    pub fn is_idle(&self) -> bool {
        self.waiting.is_empty()
    }

    pub fn forget_presses(&mut self) {
        self.waiting.clear();
    }

    /// The keys newly pressed, for a menu. A new hold counts too, but not of Jump: a key that has
    /// just been bound to Jump is held, and has chosen nothing.
    pub fn take_for_menu(&mut self) -> Keys {
        let newly_held = self.held.without(self.seen_by_menu | Keys::JUMP);
        self.seen_by_menu = self.held;
        self.waiting.drain().fold(newly_held, |all, (keys, _)| all | keys)
    }

    /// Whether the archer's attack is about to end, so that a press is better kept than lost.
    pub fn should_wait(archer: &Archer, movement: &MovementTuning) -> bool {
        (1..=movement.ticks(EARLY_PRESS_MS)).contains(&archer.ticks_locked())
    }

    /// The keys for one tick. Each press gets a tick of its own, with a release before it. If `wait` is set, presses
    /// of all but the arrows are kept for a later tick.
    pub fn take(&mut self, wait: bool) -> Keys {
        // The press that closed a menu is no jump.
        let held = self.held.without(self.seen_by_menu.intersection(Keys::JUMP));
        let (mut pressed, mut released) = (Keys::NONE, Keys::NONE);
        self.waiting.retain(|&keys, waiting| {
            if self.last_tick.intersection(keys) == keys || (wait && !keys.has(Keys::ARROWS)) {
                released |= keys;
            } else {
                pressed |= keys;
                *waiting -= 1;
                self.taps += 1;
            }
            *waiting > 0
        });
        self.last_tick = held.without(released) | pressed;
        self.last_tick
    }
}
