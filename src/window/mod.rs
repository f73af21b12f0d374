//! The game in a window, and the studio beside it.

pub(crate) mod app;
pub mod controls;
pub(crate) mod session;
pub mod studio;
pub mod view;
