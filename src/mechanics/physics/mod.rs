//! Foothold physics: walking, jumping, climbing and swimming at a fixed tick.
//!
//! Spawn [`Foothold`]s, [`Ladder`]s and [`Body`]s, write each body's [`Keys`], and read where it
//! is. Units are pixels and seconds, and y grows downward; flip it when you draw.
//!
//! Each rule is a plain function of a body, the geometry and the constants. To read them, start at
//! `tick.rs`, which lists them in order.
//!
//! ```
//! use bevy::{math::DVec2, prelude::*};
//! use samara::physics::{Body, Foothold, Keys, PhysicsPlugin};
//!
//! let mut app = App::new();
//! app.add_plugins(PhysicsPlugin::new(Update));
//! app.world_mut().spawn(Foothold::new(1, DVec2::new(-200.0, 0.0), DVec2::new(200.0, 0.0)));
//! let walker = app.world_mut().spawn((Body::new(DVec2::ZERO), Keys::RIGHT)).id();
//! for _ in 0..10 {
//!     app.update();
//! }
//! let body = app.world().get::<Body>(walker).unwrap();
//! assert!(body.position().x > 30.0 && body.foothold() == Some(1));
//! ```

mod air;
mod body;
mod carry;
mod checkpoint;
mod collision;
mod constants;
mod event;
mod frames;
mod geometry;
mod grid;
mod ground;
mod hazard;
pub(crate) mod index;
mod keys;
pub(crate) mod ladder;
mod moment;
mod movers;
mod outline;
mod plugin;
mod portal;
mod scenery;
mod shelter;
mod speed;
pub(crate) mod sweep;
pub(crate) mod takeoff;
pub(crate) mod teleport;
#[cfg(test)]
mod tests;
mod tick;
mod timers;
mod timing;
mod traffic;
mod trigger;
mod walls;

pub use body::{Body, Movement, Stance};
pub(crate) use carry::Change;
pub use checkpoint::Checkpoint;
pub use constants::{Landing, MovementTuning, Slopes, Takeoff};
pub use event::BodyEvent;
pub(crate) use frames::{Corners, Frames};
pub(crate) use geometry::{FloorEnd, Geometry, Slot};
pub(crate) use grid::{Grid, ItemShape};
pub use hazard::Hazard;
pub(crate) use index::SpatialIndex;
pub use keys::Keys;
pub(crate) use moment::Moment;
pub use movers::MapClock;
pub(crate) use movers::set_clock;
pub use plugin::PhysicsPlugin;
pub(crate) use plugin::PhysicsSchedule;
pub use portal::{Portal, PortalKind};
pub use scenery::{Boundaries, Environment, Foothold, Ladder};
pub(crate) use scenery::{Presence, Scenery};
pub use tick::PhysicsSystems;
pub(crate) use timers::TicksSince;
pub use timing::{Blink, Motion};
pub(crate) use timing::{into_period, swept};
pub(crate) use trigger::TriggerEffect;
