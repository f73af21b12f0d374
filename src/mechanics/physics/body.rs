//! A moving point and everything it remembers from tick to tick.

use std::ops::Deref;
use std::sync::LazyLock;

use bevy::math::DVec2;
use bevy::prelude::*;

use super::event::BodyEvents;
use super::geometry::{Geometry, Slot};
use super::timers::{TicksSince, Timers, Touched};
use super::{BodyEvent, Foothold, Keys, Moment, MovementTuning};
use crate::plumbing::constants::Shared;

/// The movement constants of one body. Clones share them.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Clone, Default)]
pub struct Movement(Shared<MovementTuning>);

impl From<MovementTuning> for Movement {
    fn from(tuning: MovementTuning) -> Self {
        Self(Shared::new(tuning))
    }
}

impl Default for Movement {
    fn default() -> Self {
        static V40: LazyLock<Movement> = LazyLock::new(|| MovementTuning::default().into());
        V40.clone()
    }
}

impl Deref for Movement {
    type Target = MovementTuning;

    fn deref(&self) -> &MovementTuning {
        &self.0
    }
}

/// What holds a body up.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stance {
    /// A floor.
    Grounded,
    /// Nothing, in air or in water.
    Airborne,
    /// A ladder or rope.
    Ladder,
}

impl Stance {
    /// Its name in traces.
    pub fn name(self) -> &'static str {
        match self {
            Self::Grounded => "grounded",
            Self::Airborne => "airborne",
            Self::Ladder => "ladder",
        }
    }
}

/// The point between a character's feet. y grows downward.
///
/// Steer it through its [`Keys`], push it with [`Body::knock`] or [`Body::set_velocity`], and read the result.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone)]
#[require(Keys, Movement)]
pub struct Body {
    pub(crate) position: DVec2,
    pub(crate) velocity: DVec2,
    /// Where the last tick began, or where it was last teleported to.
    pub(crate) previous: DVec2,
    /// The air move that is waiting to be swept.
    pub(super) motion: DVec2,
    /// A knock that the next tick will apply.
    pub(super) impulse: DVec2,
    /// Where the drop-through began, while `dropping`.
    pub(crate) drop_origin: DVec2,
    /// The map's clock when it began.
    pub(super) drop_ms: f64,
    /// The map's clock, which says where all that moves is. Each body has a copy, so that it can be played ahead alone.
    pub(crate) clock_ms: f64,
    /// The highest y of this flight.
    pub(crate) apex: f64,
    /// The floor or ladder that holds it, or last did.
    pub(crate) slot: Slot,
    /// The id of that floor.
    pub(super) foothold: u32,
    /// The group of the last floor stood on.
    pub(crate) group: Option<u32>,
    /// The id of the last portal or spring that fired.
    pub(crate) trigger: u32,
    /// The id of the last checkpoint that it lit.
    pub(crate) checkpoint: Option<u32>,
    pub(super) locked_ticks: u32,
    pub(super) substeps: u32,
    pub(crate) since: Timers,
    pub(crate) touched: Touched,
    /// The keys as this tick read them.
    pub(crate) keys: Keys,
    pub(crate) stance: Stance,
    pub(crate) events: BodyEvents,
    pub(crate) facing_left: bool,
    pub(super) prone: bool,
    pub(super) dropping: bool,
    /// It is in a jump that letting go of the key would cut short.
    pub(super) can_cut: bool,
    /// How many it has made in this flight.
    pub(crate) air_jumps: u8,
    /// Up has entered a portal and has not been released since.
    pub(crate) up_used: bool,
    /// It enters no portal.
    pub(crate) knocked_out: bool,
}

impl Body {
    /// A body at rest at `position`. It falls, or lands at once if a floor is there.
    pub fn new(position: DVec2) -> Self {
        Self {
            position,
            velocity: DVec2::ZERO,
            previous: position,
            motion: DVec2::ZERO,
            impulse: DVec2::ZERO,
            drop_origin: DVec2::ZERO,
            drop_ms: 0.0,
            clock_ms: 0.0,
            apex: position.y,
            slot: 0,
            foothold: 0,
            group: None,
            trigger: 0,
            checkpoint: None,
            locked_ticks: 0,
            substeps: 0,
            since: Timers::default(),
            touched: Touched::default(),
            keys: Keys::NONE,
            stance: Stance::Airborne,
            events: BodyEvents::default(),
            facing_left: false,
            prone: false,
            dropping: false,
            can_cut: false,
            air_jumps: 0,
            up_used: false,
            knocked_out: false,
        }
    }

    /// Where it is, in pixels.
    pub fn position(&self) -> DVec2 {
        self.position
    }

    /// Where to draw it, `fraction` of the way through the wait for the next tick.
    pub fn interpolated(&self, fraction: f64) -> DVec2 {
        self.previous.lerp(self.position, fraction)
    }

    /// Pixels a second.
    pub fn velocity(&self) -> DVec2 {
        self.velocity
    }

    /// What holds it up.
    pub fn stance(&self) -> Stance {
        self.stance
    }

    /// The id of the floor that it stands on.
    pub fn foothold(&self) -> Option<u32> {
        (self.stance == Stance::Grounded).then_some(self.foothold)
    }

    /// -1 when it faces left, and 1 when it faces right.
    pub fn facing(&self) -> f64 {
        if self.facing_left { -1.0 } else { 1.0 }
    }

    /// Whether it is lying down.
    pub fn is_prone(&self) -> bool {
        self.prone
    }

    /// How many pieces the last tick's air move was swept in.
    pub fn substeps(&self) -> u32 {
        self.substeps
    }

    /// Whether `event` happened in the last tick.
    pub fn did(&self, event: BodyEvent) -> bool {
        self.events.contains(event)
    }

    /// Detaches it at the next tick, adding `impulse` on each axis up to the impulse's own size.
    pub fn knock(&mut self, impulse: DVec2) {
        if impulse.is_finite() {
            self.impulse = impulse;
        }
    }

    /// Replaces its velocity, in pixels a second. One that is not finite is ignored.
    ///
    /// It leaves a ladder, and it leaves the ground if `velocity` points up. Otherwise it slides along
    /// its floor, where [`MovementTuning::walk_brake`] slows it to what its keys ask for.
    pub fn set_velocity(&mut self, velocity: DVec2) {
        if !velocity.is_finite() {
            return;
        }
        if self.stance == Stance::Grounded && velocity.y >= 0.0 {
            self.velocity = velocity.with_y(0.0);
        } else {
            self.launch(velocity);
        }
    }

    /// Makes its keys read as released for the next `ticks`. Momentum and gravity go on.
    pub fn lock_keys(&mut self, ticks: u32) {
        self.locked_ticks = ticks;
    }

    pub(crate) fn is_locked(&self) -> bool {
        self.locked_ticks > 0
    }

    pub(crate) fn floor(&self) -> Option<Slot> {
        (self.stance == Stance::Grounded).then_some(self.slot)
    }

    /// The id of the floor that it stands on, or last did.
    pub(crate) fn last_foothold(&self) -> u32 {
        self.foothold
    }

    pub(crate) fn pending_impulse(&self) -> DVec2 {
        self.impulse
    }

    /// Where and when its drop-through began.
    pub(crate) fn dropping_from(&self) -> Option<(DVec2, f64)> {
        self.dropping.then_some((self.drop_origin, self.drop_ms))
    }

    /// The geometry as it is at this body's time.
    #[inline(always)]
    pub(crate) fn sees<'a>(&self, geometry: &'a Geometry) -> Moment<'a> {
        geometry.at(self.clock_ms)
    }

    pub(crate) fn record(&mut self, event: BodyEvent) {
        self.events.insert(event);
    }

    /// Puts it on the floor in `slot`, at `x` or the nearer end.
    pub(crate) fn stand(&mut self, slot: Slot, x: f64, geometry: &Geometry) {
        let floor = self.sees(geometry).foothold(slot);
        self.position = floor.point_at(x);
        self.stance = Stance::Grounded;
        self.slot = slot;
        self.foothold = floor.id;
        self.group = floor.group;
        self.air_jumps = 0;
        self.dropping = false;
        self.since.ledge = TicksSince::NEVER;
    }

    /// Falls if the floor or ladder that it claims is not there, as after an inspector edits its stance.
    #[inline(always)]
    pub(super) fn check_support(&mut self, geometry: &Geometry) {
        let is_supported = match self.stance {
            Stance::Grounded => geometry.footholds().get(self.slot as usize).is_some_and(Foothold::is_floor),
            Stance::Ladder => (self.slot as usize) < geometry.scenery.ladders.len(),
            Stance::Airborne => true,
        };
        if !is_supported {
            self.launch(self.velocity);
        }
    }

    /// Begins a new flight.
    pub(crate) fn launch(&mut self, velocity: DVec2) {
        if self.stance == Stance::Ladder {
            self.since.ladder = TicksSince::NOW;
        }
        self.stance = Stance::Airborne;
        self.velocity = velocity;
        self.apex = self.position.y;
        self.prone = false;
        self.can_cut = false;
        self.since.ledge = TicksSince::NEVER;
    }

    /// Moves it to `point`, at rest in the air, forgetting the floor that it came from.
    pub(crate) fn teleport(&mut self, point: DVec2) {
        self.position = point;
        self.previous = point;
        self.group = None;
        self.dropping = false;
        self.impulse = DVec2::ZERO;
        self.air_jumps = 0;
        self.launch(DVec2::ZERO);
    }

    /// Teleports it, to stand on a floor at most `above` over `point` or `below` under it.
    pub(crate) fn place(&mut self, point: DVec2, above: f64, below: f64, geometry: &Geometry) {
        self.teleport(point);
        if let Some(slot) = self.sees(geometry).floor_near(point, above, below) {
            self.stand(slot, point.x, geometry);
            self.previous = self.position;
        }
    }

    /// Returns it to its checkpoint, or else to the spawn.
    #[cold]
    pub(crate) fn respawn(&mut self, geometry: &Geometry, tuning: &MovementTuning) {
        let checkpoint = self.checkpoint.and_then(|id| geometry.checkpoint(id));
        self.place(checkpoint.unwrap_or(geometry.environment().spawn), tuning.spawn_snap, 0.0, geometry);
    }

    /// A new body at `point`, standing if a floor is within 1 px, as `--at` and `@at` give.
    pub(crate) fn placed(point: DVec2, clock_ms: f64, geometry: &Geometry) -> Self {
        let mut body = Self { clock_ms, ..Self::new(point) };
        body.place(point, 1.0, 1.0, geometry);
        body
    }

    /// A new body at the map's spawn.
    pub(crate) fn spawned(geometry: &Geometry, tuning: &MovementTuning) -> Self {
        let mut body = Self::new(DVec2::ZERO);
        body.respawn(geometry, tuning);
        body
    }
}
