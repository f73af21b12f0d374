//! Edits outcomes backward: finds the constants whose measured result is the one asked for.

use super::Measure;
use crate::mechanics::physics::{MovementTuning, Takeoff};
use crate::plumbing::constants::{Described, Kind, Value};

impl Measure {
    /// Changes `tuning` so that this measures as near to `wanted` as the constants' ranges allow.
    /// Jump height and air time each hold the other still, where that can be done.
    pub fn solve(self, wanted: f64, tuning: &mut MovementTuning) {
        let now = |measure: Self| measure.of(tuning).unwrap_or(f64::MAX);
        match self {
            Self::JumpHeight => {
                let (gravity, air_ms) = (tuning.gravity, now(Self::AirTime));
                solve_jump(wanted, air_ms, tuning);
                // Terminal speed can make a fall outlast the air time, whatever the gravity.
                if Self::AirTime.of(tuning) != Some(air_ms) {
                    tuning.gravity = gravity;
                    self.adjust("jump_speed", 1.0, wanted, tuning);
                }
            }
            Self::AirTime => solve_jump(now(Self::JumpHeight), wanted, tuning),
            Self::JumpDistance if tuning.takeoff == Takeoff::Boost => self.adjust("walk_speed", 1.0, wanted, tuning),
            Self::JumpDistance => self.adjust("jump_speed_x", 1.0, wanted, tuning),
            Self::StopDistance => self.adjust("walk_brake", -1.0, wanted, tuning),
            Self::LadderJumpDistance => self.adjust("ladder_jump_factor", 1.0, wanted, tuning),
            Self::ShortHopHeight => self.adjust("jump_cut", 1.0, wanted, tuning),
            Self::DoubleJumpHeight | Self::FlashJumpDistance => {
                tuning.air_jumps = tuning.air_jumps.max(1);
                let name = if self == Self::DoubleJumpHeight { "air_jump_speed" } else { "air_jump_speed_x" };
                self.adjust(name, 1.0, wanted, tuning);
            }
            Self::TimeToFullSpeed => self.adjust("walk_accel", -1.0, whole_ticks(wanted, tuning), tuning),
        }
    }

    /// `slope` says whether the measure rises or falls with the constant.
    fn adjust(self, name: &str, slope: f64, wanted: f64, tuning: &mut MovementTuning) {
        least(name, tuning, |trial| slope * (self.of(trial).unwrap_or(f64::MAX) - wanted) >= 0.0);
    }
}

/// Times are only ever whole ticks.
fn whole_ticks(ms: f64, tuning: &MovementTuning) -> f64 {
    (ms / tuning.tick_ms).round().max(1.0) * tuning.tick_ms
}

fn solve_jump(height: f64, air_ms: f64, tuning: &mut MovementTuning) {
    let air_ms = whole_ticks(air_ms, tuning);
    let mut gravity_for = |longest_ms: f64| {
        least("gravity", tuning, |trial| {
            Measure::JumpHeight.adjust("jump_speed", 1.0, height, trial);
            Measure::AirTime.of(trial).is_some_and(|ms| ms <= longest_ms)
        })
    };
    // A range of gravities lands in the same tick. Its middle is safe from rounding.
    let (lightest, heaviest) = (gravity_for(air_ms + 0.01), gravity_for(air_ms - 0.01));
    tuning.gravity = lightest.midpoint(heaviest.min(lightest * 1.2)).round();
    Measure::JumpHeight.adjust("jump_speed", 1.0, height, tuning);
}

/// Sets the constant to the least value, in thousandths, for which `is_enough` holds, and gives it.
fn least(name: &str, tuning: &mut MovementTuning, is_enough: impl Fn(&mut MovementTuning) -> bool) -> f64 {
    static CONSTANTS: std::sync::LazyLock<Vec<crate::plumbing::constants::Constant>> =
        std::sync::LazyLock::new(|| MovementTuning::default().describe());
    let kind = CONSTANTS
        .iter()
        .find(|constant| constant.key.strip_prefix("movement.") == Some(name))
        .map(|constant| constant.kind);
    let Some(Kind::Number { min, max, .. }) = kind else { unreachable!("`{name}` is a number") };
    let (mut low, mut high) = ((min * 1000.0) as u64, (max * 1000.0) as u64);
    while low < high {
        let middle = low.midpoint(high);
        tuning.store(name, Value::Number(middle as f64 / 1000.0));
        if is_enough(tuning) { high = middle } else { low = middle + 1 }
    }
    tuning.store(name, Value::Number(low as f64 / 1000.0));
    low as f64 / 1000.0
}
