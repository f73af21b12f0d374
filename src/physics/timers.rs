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
    pub portal: TicksSince,
}

impl Default for Timers {
    fn default() -> Self {
        let never = TicksSince::NEVER;
        Self { ledge: never, jump_press: never, ladder: never, stroke: never, portal: never }
    }
}

impl Timers {
    pub fn tick(&mut self) {
        for timer in [&mut self.ledge, &mut self.jump_press, &mut self.ladder, &mut self.stroke, &mut self.portal] {
            timer.0 = timer.0.saturating_add(1);
        }
    }
}
