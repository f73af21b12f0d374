//! Expected values are the client's or come from arithmetic, never from this code's own output.

mod air;
mod captures;
mod collision;
mod entities;
mod ground;
mod hazards;
mod ladders;
mod moves;
mod moving_parts;
mod properties;
mod terrain;
mod v83;

use bevy::math::DVec2;
use bevy::prelude::*;

use super::BodyEvent::{AirJump, Bump, Drop, Grab, Jump, Land, Portal, Respawn, Stroke, Teleport};
use super::Stance::{Airborne, Grounded, Ladder as Climbing};
use super::*;
use crate::testing::{FLAT, Scene, assert_at, assert_near, play};

/// The ticks, from 1, on which `event` happened.
fn ticks_of(trace: &[Body], event: BodyEvent) -> Vec<usize> {
    (1..).zip(trace).filter(|(_, body)| body.did(event)).map(|(tick, _)| tick).collect()
}

fn first(trace: &[Body], event: BodyEvent) -> Body {
    *trace.iter().find(|body| body.did(event)).unwrap()
}

fn highest(trace: &[Body]) -> f64 {
    trace.iter().map(|body| body.position.y).fold(f64::MAX, f64::min)
}
