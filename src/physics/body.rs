//! A moving point and everything it remembers from tick to tick.

use std::ops::Deref;
use std::sync::{Arc, LazyLock};

use bevy::math::DVec2;
use bevy::prelude::Component;

use super::geometry::{Geometry, Slot};
use super::{Keys, MovementTuning};

/// The movement constants of one body. Clones share them.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct Movement(Arc<MovementTuning>);

impl From<MovementTuning> for Movement {
    fn from(tuning: MovementTuning) -> Self {
        Self(Arc::new(tuning))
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

/// Something that happened to a body during a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BodyEvent {
    /// It jumped from the ground or a ladder.
    Jump,
    /// It began to drop through a floor.
    Drop,
    /// It swam a stroke.
    Stroke,
    /// A wall or ceiling stopped it in the air.
    Bump,
    /// It landed.
    Land,
    /// It grabbed a ladder.
    Grab,
    /// A portal or spring fired.
    Portal,
    /// It returned to the spawn.
    Respawn,
}

impl BodyEvent {
    const NAMED: [(Self, &'static str); 8] = [
        (Self::Jump, "jump"),
        (Self::Drop, "drop"),
        (Self::Stroke, "stroke"),
        (Self::Bump, "bump"),
        (Self::Land, "land"),
        (Self::Grab, "grab"),
        (Self::Portal, "portal"),
        (Self::Respawn, "respawn"),
    ];
}

/// Ticks since something happened. It stops counting long after any constant could care.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Since(pub u16);

impl Since {
    pub const NOW: Self = Self(0);
    pub const NEVER: Self = Self(u16::MAX);

    pub fn ms(self, tuning: &MovementTuning) -> f64 {
        f64::from(self.0) * tuning.tick_ms
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Timers {
    /// Since walking off an edge, if nothing has happened since.
    pub ledge: Since,
    /// Since a press of Jump that has not been used.
    pub jump_press: Since,
    pub ladder: Since,
    pub stroke: Since,
    pub portal: Since,
}

/// The point between a character's feet. y grows downward.
///
/// Steer it through its [`Keys`], push it with [`Body::knock`], and read the result.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Keys, Movement)]
pub struct Body {
    pub(crate) position: DVec2,
    pub(crate) velocity: DVec2,
    /// Where the last tick began, or where it was last teleported to.
    pub(crate) previous: DVec2,
    /// The air move that is waiting to be swept.
    pub(super) motion: DVec2,
    pub(super) impulse: DVec2,
    /// Where the drop-through began, while `dropping`.
    pub(super) drop_origin: DVec2,
    /// The highest y of this flight.
    pub(super) apex: f64,
    /// The floor or ladder that holds it, or last did.
    pub(crate) slot: Slot,
    pub(super) foothold: u32,
    /// The group of the last floor stood on.
    pub(crate) group: Option<u32>,
    /// The last portal or spring that fired.
    pub(crate) trigger: u32,
    pub(super) locked_ticks: u32,
    pub(super) substeps: u32,
    pub(crate) since: Timers,
    /// The keys as this tick read them.
    pub(crate) keys: Keys,
    pub(crate) stance: Stance,
    pub(super) events: u8,
    pub(crate) facing_left: bool,
    pub(super) prone: bool,
    pub(super) dropping: bool,
    /// Up has entered a portal and has not been released since.
    pub(crate) up_spent: bool,
}

impl Body {
    /// A body at rest at `position`. It falls, or lands at once if a floor is there.
    pub fn new(position: DVec2) -> Self {
        let never = Since::NEVER;
        Self {
            position,
            velocity: DVec2::ZERO,
            previous: position,
            motion: DVec2::ZERO,
            impulse: DVec2::ZERO,
            drop_origin: DVec2::ZERO,
            apex: position.y,
            slot: 0,
            foothold: 0,
            group: None,
            trigger: 0,
            locked_ticks: 0,
            substeps: 0,
            since: Timers { ledge: never, jump_press: never, ladder: never, stroke: never, portal: never },
            keys: Keys::NONE,
            stance: Stance::Airborne,
            events: 0,
            facing_left: false,
            prone: false,
            dropping: false,
            up_spent: false,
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
        self.events & (1 << event as u8) != 0
    }

    /// Detaches it at the next tick, adding `impulse` on each axis up to the impulse's own size.
    pub fn knock(&mut self, impulse: DVec2) {
        if impulse.is_finite() {
            self.impulse = impulse;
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

    pub(crate) fn pending_impulse(&self) -> DVec2 {
        self.impulse
    }

    pub(crate) fn dropping_from(&self) -> Option<DVec2> {
        self.dropping.then_some(self.drop_origin)
    }

    pub(crate) fn event_names(&self) -> impl Iterator<Item = &'static str> {
        BodyEvent::NAMED.into_iter().filter(|&(event, _)| self.did(event)).map(|(_, name)| name)
    }

    pub(crate) fn note(&mut self, event: BodyEvent) {
        self.events |= 1 << event as u8;
    }

    /// Puts it on the floor in `slot`, at `x` or the nearer end.
    pub(crate) fn stand(&mut self, slot: Slot, x: f64, geometry: &Geometry) {
        let floor = geometry.foothold(slot);
        self.position = floor.point_at(x);
        (self.stance, self.slot, self.foothold, self.group) = (Stance::Grounded, slot, floor.id, floor.group);
        self.dropping = false;
        self.since.ledge = Since::NEVER;
    }

    /// Begins a new flight.
    pub(crate) fn launch(&mut self, velocity: DVec2) {
        if self.stance == Stance::Ladder {
            self.since.ladder = Since::NOW;
        }
        (self.stance, self.velocity, self.apex, self.prone) = (Stance::Airborne, velocity, self.position.y, false);
        self.since.ledge = Since::NEVER;
    }

    /// Moves it to `point`, at rest in the air, forgetting the floor that it came from.
    pub(crate) fn teleport(&mut self, point: DVec2) {
        (self.position, self.previous) = (point, point);
        (self.group, self.dropping, self.impulse) = (None, false, DVec2::ZERO);
        self.launch(DVec2::ZERO);
    }

    /// Teleports it, to stand on a floor at most `above` over `point` or `below` under it.
    pub(crate) fn place(&mut self, point: DVec2, above: f64, below: f64, geometry: &Geometry) {
        self.teleport(point);
        if let Some(slot) = geometry.floor_near(point, above, below) {
            self.stand(slot, point.x, geometry);
            self.previous = self.position;
        }
    }

    #[cold]
    pub(crate) fn respawn(&mut self, geometry: &Geometry, tuning: &MovementTuning) {
        self.place(geometry.environment().spawn, tuning.spawn_snap, 0.0, geometry);
    }

    /// A new body at `point`, standing if a floor is within 1 px, as `--at` and `@at` give.
    pub(crate) fn placed(point: DVec2, geometry: &Geometry) -> Self {
        let mut body = Self::new(point);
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
