//! Whether a foothold stands between a body and something that its box touches.
//!
//! Only the feet collide, so the box pokes through ceilings, walls and slopes. What it touches there must not count.

use bevy::math::DVec2;

use super::Corners;
use super::sweep::Sweep;

/// How far inside a box it is looked at, so that one which ends level with a foothold is behind it.
const DEPTH: f64 = 1e-3;

impl Sweep<'_> {
    /// Whether some of what `other` shares with `own`, the box that stands on the body's feet, is open to the body.
    /// The way there goes up from the feet, and then across.
    pub fn is_exposed(self, own: Corners, other: Corners) -> bool {
        let feet = DVec2::new(own.0.x.midpoint(own.1.x), own.1.y);
        let inset = ((other.1 - other.0) / 2.0).min(DVec2::splat(DEPTH));
        let [min, max, nearest] = [own.0, own.1, feet].map(|point| point.max(other.0 + inset).min(other.1 - inset));
        let sweep = self.walking_at(feet.y);
        let is_open = |to: DVec2| {
            let height = to.y.min(feet.y - DEPTH);
            let way = [feet, feet.with_y(height), to.with_y(height), to];
            // A box with no thickness may lie on a floor, and the way then ends there.
            way.windows(2)
                .all(|leg| sweep.first_hit(leg[0], leg[1] - leg[0]).is_none_or(|hit| hit.fraction > 0.999_999))
        };
        let mut heights = [max.y, min.y, min.y.midpoint(max.y)].into_iter();
        heights.any(|y| [nearest.x, min.x, max.x].into_iter().any(|x| is_open(DVec2::new(x, y))))
    }
}
