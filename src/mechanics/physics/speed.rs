//! The two ways that a speed changes. `change` is an acceleration times the tick.
//!
//! Neither branches: across a crowd, which way a body is going cannot be predicted.

/// Adds `change`, stopping at `cap`. A speed already past the cap that way is left alone, or
/// steering would cut every jump down to the air-control cap.
#[inline]
pub(super) fn push(speed: f64, change: f64, cap: f64) -> f64 {
    fast_min(fast_max(speed + change, fast_min(speed, -cap)), fast_max(speed, cap))
}

/// Shrinks the speed's size by `change`, but not below `least`.
#[inline]
pub(super) fn brake(speed: f64, change: f64, least: f64) -> f64 {
    // Adding zero turns -0 into 0.
    fast_min(speed.abs(), fast_max(speed.abs() - change, least)).copysign(speed) + 0.0
}

/// One instruction, where `f64::min` spends several on NaN.
#[inline]
pub(super) fn fast_min(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline]
pub(super) fn fast_max(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
