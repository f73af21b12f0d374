//! The boxes that attacks and touches are decided by.

use bevy::math::DVec2;

use super::{CombatTuning, FinalAttackTrigger};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hitbox {
    pub min: DVec2,
    pub max: DVec2,
}

impl Hitbox {
    pub fn standing(feet: DVec2, (width, height): (f64, f64)) -> Self {
        Self { min: feet - DVec2::new(width / 2.0, height), max: feet + DVec2::new(width / 2.0, 0.0) }
    }

    /// Lying prone swaps its width and height.
    pub fn of_body(feet: DVec2, (width, height): (f64, f64), is_prone: bool) -> Self {
        Self::standing(feet, if is_prone { (height, width) } else { (width, height) })
    }

    pub fn around(centre: DVec2, half_size: DVec2) -> Self {
        Self { min: centre - half_size, max: centre + half_size }
    }

    /// From `near` to `far` in front of the feet, and from `above` over them to `below` under them.
    pub fn ahead(feet: DVec2, facing: f64, [near, far]: [f64; 2], [above, below]: [f64; 2]) -> Self {
        Self::between(feet + DVec2::new(facing * near, -above), feet + DVec2::new(facing * far, below))
    }

    /// The swing box, grown on every side by `margin`.
    pub fn swing(feet: DVec2, facing: f64, margin: f64, combat: &CombatTuning) -> Self {
        let swing =
            Self::ahead(feet, facing, [combat.swing_near, combat.swing_far], [combat.swing_above, combat.swing_below]);
        Self { min: swing.min - margin, max: swing.max + margin }
    }

    pub fn between(a: DVec2, b: DVec2) -> Self {
        Self { min: a.min(b), max: a.max(b) }
    }

    /// A box that is measured from a thing's origin, with that thing at `at`.
    pub fn placed(self, at: DVec2, flip: bool) -> Self {
        let across = DVec2::new(if flip { -1.0 } else { 1.0 }, 1.0);
        Self::between(at + self.min * across, at + self.max * across)
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn size(self) -> DVec2 {
        self.max - self.min
    }

    pub fn centre(self) -> DVec2 {
        self.min.midpoint(self.max)
    }

    pub fn touches(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }
}

/// Whether a mob is in range for Final Attack.
pub(crate) fn mob_in_range(
    swing: Hitbox,
    mobs: impl IntoIterator<Item = Hitbox>,
    has_target: bool,
    combat: &CombatTuning,
) -> bool {
    match combat.final_attack_trigger {
        FinalAttackTrigger::MeleeBox => mobs.into_iter().any(|mob| mob.touches(swing)),
        FinalAttackTrigger::AnyTarget => has_target,
    }
}
