//! The heart of Samara: how a body moves, and what an attack deals. Both depend only on numbers and their constants.

pub(crate) mod damage;
pub mod physics;
