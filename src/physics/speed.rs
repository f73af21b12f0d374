//! The two ways that a speed changes. `change` is an acceleration times the tick.
//!
//! Neither branches: across a crowd, which way a body is going cannot be predicted.

/// Adds `change`, stopping at `cap`. A speed already past the cap that way is left alone, or
/// steering would cut every jump down to the air-control cap.
#[inline]
pub(super) fn push(speed: f64, change: f64, cap: f64) -> f64 {
    lesser(greater(speed + change, lesser(speed, -cap)), greater(speed, cap))
}

/// Shrinks the speed's size by `change`, but not below `least`.
#[inline]
pub(super) fn brake(speed: f64, change: f64, least: f64) -> f64 {
    // Adding zero turns -0 into 0.
    lesser(speed.abs(), greater(speed.abs() - change, least)).copysign(speed) + 0.0
}

/// One instruction, where `f64::min` spends several on NaN.
#[inline]
pub(super) fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline]
pub(super) fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
