//! The two ways that a speed changes. `change` is an acceleration times the tick.

/// Adds `change`, stopping at `cap`. A speed already past the cap that way is left alone, or
/// steering would cut every jump down to the air-control cap.
#[inline]
pub(super) fn push(speed: f64, change: f64, cap: f64) -> f64 {
    if change > 0.0 && speed < cap {
        (speed + change).min(cap)
    } else if change < 0.0 && speed > -cap {
        (speed + change).max(-cap)
    } else {
        speed
    }
}

/// Shrinks the speed's size by `change`, but not below `least`.
#[inline]
pub(super) fn brake(speed: f64, change: f64, least: f64) -> f64 {
    if speed.abs() <= least {
        return speed;
    }
    // Adding zero turns -0 into 0, which traces would otherwise print.
    (speed.abs() - change).max(least).copysign(speed) + 0.0
}
