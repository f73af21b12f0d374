//! Questions about a map or a tuning, answered by running the real rules.
//!
//! Each file answers one question by stepping a copy of a `Body` outside the ECS, so no answer can drift
//! from the game. `measure` is the simplest to read first, and `reach` is the largest.

mod arcs;
mod atlas;
pub(crate) mod bot;
mod check;
mod dead_ends;
mod findings;
mod flag_findings;
#[cfg(any(test, fuzzing))]
pub(crate) mod fuzz;
mod ignored_input;
mod measure;
mod paper_hero;
pub(crate) mod playtest;
mod problem;
mod quest_findings;
pub(crate) mod reach;
mod shortfalls;
pub(crate) mod soak;
mod solve;
#[cfg(test)]
mod tests;
mod world_findings;

pub(crate) use arcs::{ArcKind, JumpArc, jump_arcs};
pub(crate) use check::{Checker, MapReport, ProjectReport};
pub(crate) use dead_ends::dead_ends;
pub(crate) use findings::{Finding, findings};
pub(crate) use ignored_input::explain_ignored_input;
pub(crate) use measure::{Measure, MeasureNames};
pub(crate) use problem::{Place, Problem, Severity};
pub(crate) use quest_findings::{adventure_faults, misspellings};
pub(crate) use shortfalls::{Walk, describe_trap, has_destinations, shortfalls};
