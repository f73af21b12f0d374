//! Questions about a map or a tuning, answered by running the real rules.

mod arcs;
mod findings;
mod measure;
pub(crate) mod reach;
pub(crate) mod soak;
mod solve;
#[cfg(test)]
mod tests;
mod why;

pub(crate) use arcs::jump_arcs;
pub(crate) use findings::{Finding, findings};
pub(crate) use measure::Measure;
pub(crate) use why::why_nothing;
