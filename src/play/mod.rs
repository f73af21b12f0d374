//! The running game, with no window: entities, and the systems of one deterministic tick.

pub mod combat;
pub mod level;
pub(crate) mod progression;
pub mod sim;
