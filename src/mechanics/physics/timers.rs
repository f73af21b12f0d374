//! How long ago things happened to a body, for cooldowns, coyote time and the jump buffer.

use bevy::reflect::Reflect;

use super::MovementTuning;

/// Ticks since something happened. It stops counting long after any constant could care.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub(crate) struct TicksSince(pub u16);

impl TicksSince {
    pub const NOW: Self = Self(0);
    pub const NEVER: Self = Self(u16::MAX);

    pub fn ms(self, tuning: &MovementTuning) -> f64 {
        f64::from(self.0) * tuning.tick_ms
    }
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Timers {
    /// Since walking off an edge, if nothing has happened since.
    pub ledge: TicksSince,
    /// Since a press of Jump that has not been used.
    pub jump_press: TicksSince,
    /// Since leaving a ladder.
    pub ladder: TicksSince,
    pub stroke: TicksSince,
    pub door: TicksSince,
    pub teleport: TicksSince,
}

impl Default for Timers {
    fn default() -> Self {
        let never = TicksSince::NEVER;
        Self { ledge: never, jump_press: never, ladder: never, stroke: never, door: never, teleport: never }
    }
}

impl Timers {
    pub fn tick(&mut self) {
        let Self { ledge, jump_press, ladder, stroke, door, teleport } = self;
        for timer in [ledge, jump_press, ladder, stroke, door, teleport] {
            timer.0 = timer.0.saturating_add(1);
        }
    }
}

/// The touch portals and springs that a body met last, newest first. Each has a cooldown of its own.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Touched([Touch; 4]);

#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
struct Touch {
    id: u32,
    fired: TicksSince,
    /// The body arrived in its box, and has not left it yet.
    holds_arrival: bool,
    is_unused: bool,
}

impl Touch {
    const NONE: Self = Self { id: 0, fired: TicksSince::NEVER, holds_arrival: false, is_unused: true };
}

impl Default for Touched {
    fn default() -> Self {
        Self([Touch::NONE; 4])
    }
}

impl Touched {
    /// `is_inside` tells whether the body is still in the box of the trigger with an id.
    #[inline]
    pub fn tick(&mut self, is_inside: impl Fn(u32) -> bool) {
        // Most bodies have met none.
        for touch in self.0.iter_mut().take_while(|touch| !touch.is_unused) {
            touch.fired.0 = touch.fired.0.saturating_add(1);
            touch.holds_arrival = touch.holds_arrival && is_inside(touch.id);
        }
    }

    pub fn since_fired(&self, id: u32) -> TicksSince {
        self.0.iter().find(|touch| touch.id == id).map_or(TicksSince::NEVER, |touch| touch.fired)
    }

    pub fn is_ready(&self, id: u32, tuning: &MovementTuning) -> bool {
        self.0.iter().all(|touch| {
            touch.id != id || (!touch.holds_arrival && touch.fired.ms(tuning) >= tuning.portal_cooldown_ms)
        })
    }

    pub fn note_fired(&mut self, id: u32) {
        self.bring_forward(id).fired = TicksSince::NOW;
    }

    pub fn note_arrived_in(&mut self, id: u32) {
        self.bring_forward(id).holds_arrival = true;
    }

    /// One that is not there yet takes the place of the oldest that holds no arrival.
    fn bring_forward(&mut self, id: u32) -> &mut Touch {
        let place = self.0.iter().position(|touch| touch.id == id).unwrap_or_else(|| {
            let oldest = self.0.iter().rposition(|touch| !touch.holds_arrival).unwrap_or(self.0.len() - 1);
            self.0[oldest] = Touch { id, ..Touch::NONE };
            oldest
        });
        self.0[..=place].rotate_right(1);
        self.0[0].is_unused = false;
        &mut self.0[0]
    }
}
