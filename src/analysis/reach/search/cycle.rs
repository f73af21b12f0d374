//! Where it matters at which moment a body arrives, and how long it is until the same moment comes again.

use bevy::math::DVec2;

use super::Search;
use crate::analysis::reach::moves::MoveRunner;
use crate::mechanics::damage::Hitbox;
use crate::mechanics::physics::{Body, Corners, Geometry, Motion, Stance, into_period};

/// Moments this near each other are alike, unless a period would then have more than `MAX_MOMENTS`.
pub(super) const MOMENT_MS: f64 = 120.0;
const MAX_MOMENTS: f64 = 32.0;
/// Periods that take longer than this many of the longest to line up are taken to do so then.
const MAX_PERIODS: f64 = 64.0;
/// Only the moments of this many are places of their own.
const PLACED_PERIODS: f64 = 4.0;
/// A hazard this near to a timed place counts there too, since there may be nowhere to wait between them.
const NEXT_DOOR: DVec2 = DVec2::new(100.0, 60.0);
/// About the farthest that a spring throws.
pub(super) const THROW: DVec2 = DVec2::new(800.0, 1400.0);

/// The time after which several periods are all back where they began.
#[derive(Clone, Copy, Default)]
pub(super) struct Cycle {
    ms: f64,
    longest_ms: f64,
}

impl Cycle {
    fn add(&mut self, period_ms: f64) {
        self.longest_ms = self.longest_ms.max(period_ms);
        let limit = MAX_PERIODS * self.longest_ms;
        if self.ms == 0.0 || self.ms == period_ms {
            self.ms = period_ms;
            return;
        }
        let (short, long) = (self.ms.min(period_ms), self.ms.max(period_ms));
        let mut multiples = (1..).map(|count| f64::from(count) * long).take_while(|ms| *ms <= limit);
        let common = multiples.find(|ms| ((ms / short).round() * short - ms).abs() < 1.0);
        self.ms = common.unwrap_or(limit);
    }

    /// Of the hazards that ever touch a box.
    fn of_hazards(mut self, min: DVec2, max: DVec2, geometry: &Geometry) -> Self {
        geometry.hazards_passing(min, max, |hazard| hazard.periods().for_each(|period| self.add(period)));
        self
    }

    /// Of all that moves or blinks in a box.
    pub fn within(corners: Corners, geometry: &Geometry) -> Self {
        let mut cycle = Self::default();
        periods_within(corners, geometry, |period| cycle.add(period));
        cycle
    }

    /// For each foothold and then each ladder, that of its motion and of the hazards along its path.
    pub fn of_rides(geometry: &Geometry) -> Vec<Self> {
        let footholds = geometry.footholds().iter().map(|foothold| (foothold.motion, foothold.cover().1));
        let rides = footholds.chain(geometry.scenery.ladders.iter().map(|ladder| (ladder.motion, ladder.cover())));
        let cycle = |(motion, (min, max)): (Option<Motion>, (DVec2, DVec2))| {
            let own = motion.map(|motion| motion.cycle_ms().unwrap_or(0.0)).map(|ms| Self { ms, longest_ms: ms });
            own.map(|own| own.of_hazards(min - NEXT_DOOR, max + NEXT_DOOR, geometry)).unwrap_or_default()
        };
        rides.map(cycle).collect()
    }

    /// Its first few periods.
    pub fn short_ms(self) -> f64 {
        self.ms.min(PLACED_PERIODS * self.longest_ms)
    }

    pub fn moment_ms(self) -> f64 {
        MOMENT_MS.max(self.longest_ms / MAX_MOMENTS)
    }
}

/// Visits the period of all that moves or blinks in a box, some more than once.
pub(super) fn periods_within((min, max): Corners, geometry: &Geometry, mut visit: impl FnMut(f64)) {
    geometry.hazards_passing(min, max, |hazard| hazard.periods().for_each(&mut visit));
    geometry.grid.near(min, max, |slot| {
        geometry.foothold(slot).motion.and_then(Motion::cycle_ms).into_iter().for_each(&mut visit)
    });
    let ladders = geometry.ladders_passing(min.x, max.x).map(|(_, ladder)| (ladder.cover(), ladder.motion));
    let in_box = ladders.filter(|((from, to), _)| from.cmple(max).all() && to.cmpge(min).all());
    in_box.filter_map(|(_, motion)| motion?.cycle_ms()).for_each(visit);
}

impl Search<'_> {
    /// Of what a body rides and the hazards around, if either is where it is. Or of all that a spring, a portal or a respawn may drop it on.
    pub(super) fn cycle_at(&self, body: &Body) -> Cycle {
        if body.pending_impulse() != DVec2::ZERO
            || (body.stance == Stance::Airborne && MoveRunner::is_interrupted(body))
        {
            return Cycle::within((body.position - THROW, body.position + THROW), self.runner.geometry);
        }
        let (geometry, none) = (self.runner.geometry, Cycle::default());
        if body.ride(geometry).is_some() {
            let ladders = if body.stance == Stance::Ladder { geometry.footholds().len() } else { 0 };
            return self.rides[ladders + body.slot as usize];
        }
        let Hitbox { min, max } = self.runner.standing_box(body.position);
        let is_timed = none.of_hazards(min, max, geometry).ms > 0.0;
        if is_timed { none.of_hazards(min - NEXT_DOOR, max + NEXT_DOOR, geometry) } else { none }
    }

    /// Which moment of that cycle it is. None where one is as good as another.
    #[inline]
    pub(super) fn moment(&self, body: &Body) -> Option<u8> {
        let cycle = self.runner.geometry.is_timed().then(|| self.cycle_at(body)).filter(|cycle| cycle.ms > 0.0)?;
        Some((into_period(body.clock_ms, cycle.short_ms(), 0.0) / cycle.moment_ms()) as u8)
    }

    /// The box around the paths of what a body rides and of the hazards that pass where it is.
    pub(super) fn timed_stretch(&self, body: &Body) -> (DVec2, DVec2) {
        let travel = body.ride(self.runner.geometry).map_or(DVec2::ZERO, |motion| motion.by.abs());
        let (mut stretch, hurt) = (Hitbox::around(body.position, travel), self.runner.hurt_box(body));
        self.runner.geometry.hazards_passing(hurt.min, hurt.max, |hazard| {
            let (min, max) = hazard.cover();
            stretch = stretch.union(Hitbox { min, max });
        });
        (stretch.min, stretch.max)
    }
}
