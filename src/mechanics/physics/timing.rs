//! What repeats in a map: going to and fro, and blinking. Both depend only on the time since the map was entered.

use bevy::math::DVec2;
use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::plumbing::files::ron::is_default;
use crate::plumbing::name_list::NameList;
use crate::plumbing::number::{duration, period, phase, vector};

/// Goes out by `by` at a steady speed in the first half of each period, and back in the second.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Motion {
    /// From where it rests to the far end. Up is negative.
    #[serde(with = "vector")]
    pub by: DVec2,
    /// There and back, pauses included.
    #[serde(with = "period")]
    pub period_ms: f64,
    /// How long it waits at each end. It must be under half the period.
    #[serde(default, skip_serializing_if = "is_default", with = "duration")]
    pub pause_ms: f64,
    /// The share of a period that has passed when the map is entered.
    #[serde(default, skip_serializing_if = "is_default", with = "phase")]
    pub phase: f64,
    /// The flags that a map's motion waits for. It is the level that stops and starts it.
    #[serde(default, skip_serializing_if = "is_default")]
    #[reflect(ignore, clone)]
    pub(crate) when: NameList,
}

/// Is on for the first `on_ms` of each period.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Blink {
    /// On and off together.
    #[serde(with = "period")]
    pub period_ms: f64,
    /// How long it stays on.
    #[serde(with = "duration")]
    pub on_ms: f64,
    /// The share of a period that has passed when the map is entered.
    #[serde(default, skip_serializing_if = "is_default", with = "phase")]
    pub phase: f64,
}

/// How far into its period something is, in milliseconds.
#[inline]
pub(crate) fn into_period(clock_ms: f64, period_ms: f64, phase: f64) -> f64 {
    let ms = clock_ms + phase * period_ms;
    // A cast is much quicker than `%`, which is a call.
    ms - (ms / period_ms) as i64 as f64 * period_ms
}

impl Motion {
    /// Its period, unless it goes nowhere, as a lift that waits does.
    pub(crate) fn cycle_ms(self) -> Option<f64> {
        (self.by != DVec2::ZERO).then_some(self.period_ms)
    }

    pub(crate) const USUAL_PERIOD_MS: f64 = 4000.0;

    /// With no pauses, starting from where it rests.
    pub fn new(by: DVec2, period_ms: f64) -> Self {
        Self { by, period_ms, pause_ms: 0.0, phase: 0.0, when: NameList::default() }
    }

    /// How far from its place of rest it is, `clock_ms` after the map was entered.
    #[inline]
    pub fn offset(&self, clock_ms: f64) -> DVec2 {
        let (ms, half) = (into_period(clock_ms, self.period_ms, self.phase), self.period_ms / 2.0);
        let travel = half - self.pause_ms;
        let share = if ms < half { ms / travel } else { 1.0 - (ms - half) / travel };
        self.by * share.clamp(0.0, 1.0)
    }

    /// The most that it moves along each axis in this long.
    #[inline]
    pub(crate) fn farthest_in(&self, ms: f64) -> DVec2 {
        self.by.abs() * (ms / (self.period_ms / 2.0 - self.pause_ms))
    }

    /// To sort or group motions by.
    pub(crate) fn numbers(self) -> [f64; 5] {
        [self.by.x, self.by.y, self.period_ms, self.pause_ms, self.phase]
    }

    /// Whether [`Self::offset`] is always a number.
    pub(crate) fn is_sound(&self) -> bool {
        self.by.is_finite()
            && (self.period_ms + self.phase).is_finite()
            && (0.0..self.period_ms / 2.0).contains(&self.pause_ms)
    }
}

impl Blink {
    /// On as the map is entered.
    pub fn new(period_ms: f64, on_ms: f64) -> Self {
        Self { period_ms, on_ms, phase: 0.0 }
    }

    /// How long it is from `clock_ms` until it is on, which is 0 if it is on then.
    pub fn ms_until_on(&self, clock_ms: f64) -> f64 {
        let ms = into_period(clock_ms, self.period_ms, self.phase);
        if ms < self.on_ms { 0.0 } else { self.period_ms - ms }
    }
}

/// The box around all the places that the box between two corners is taken to.
pub(crate) fn swept((a, b): (DVec2, DVec2), motion: Option<Motion>) -> (DVec2, DVec2) {
    let by = motion.map_or(DVec2::ZERO, |motion| motion.by);
    (a.min(b) + by.min(DVec2::ZERO), a.max(b) + by.max(DVec2::ZERO))
}
