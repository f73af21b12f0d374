//! Waits on a ride, for hours if need be, until other periods have drifted into line with its own.
//!
//! Each alignment is first tried by setting a body's clock, which costs nothing. Only one that gets somewhere new is
//! waited for with real ticks, so the route is as real as any other.

use std::sync::Arc;

use bevy::platform::collections::HashSet;

use super::aim::{Boxes, Envelope};
use super::cycle::{MOMENT_MS, periods_within};
use super::effort::Effort;
use super::waits::MAX_WAITS;
use super::{NodeId, Search};
use crate::analysis::reach::moves::Attempt;
use crate::mechanics::physics::{Body, Corners, Geometry, Stance};

const LONGEST_WAIT_MS: f64 = 12.0 * 3_600_000.0;
/// Of periods that line up in more ways than this, only the first `FEW_ALIGNMENTS` are tried.
const MAX_ALIGNMENTS: usize = 512;
const FEW_ALIGNMENTS: usize = 16;

/// The ways in which some periods can stand at one moment of a cycle.
pub(super) struct Alignments {
    /// How long it takes to come to each but the present one, in order.
    waits_ms: Vec<f64>,
    /// There are more.
    is_cut: bool,
}

impl Alignments {
    fn new(cycle_ms: f64, periods: &[f64]) -> Self {
        let is_back = |ms: f64, period: f64| ((ms / period).round() * period - ms).abs() < 1e-3;
        let drifting = Vec::from_iter(periods.iter().copied().filter(|&period| !is_back(cycle_ms, period)));
        let moments = |period: f64| (period / MOMENT_MS).ceil().min(MAX_WAITS);
        let all: f64 = drifting.iter().map(|&period| moments(period)).product();
        let alignment =
            |ms: f64| Vec::from_iter(drifting.iter().map(|&period| ((ms / period).fract() * moments(period)) as u8));
        let (mut seen, mut waits_ms) = (HashSet::from([alignment(0.0)]), Vec::new());
        // A cycle may be shorter than a moment.
        let step_ms = cycle_ms * (MOMENT_MS / cycle_ms).ceil();
        for ms in (1..).map(|count| f64::from(count) * step_ms).take_while(|ms| *ms <= LONGEST_WAIT_MS) {
            if seen.len() as f64 >= all || drifting.iter().all(|&period| is_back(ms, period)) {
                return Self { waits_ms, is_cut: false };
            } else if waits_ms.len() > MAX_ALIGNMENTS {
                waits_ms.truncate(FEW_ALIGNMENTS);
                break;
            } else if seen.insert(alignment(ms)) {
                waits_ms.push(ms);
            }
        }
        Self { waits_ms, is_cut: true }
    }
}

/// What `body` would be at a later time, if it had stood there undisturbed.
fn later(mut body: Body, clock_ms: f64, geometry: &Geometry, tick_ms: f64) -> Body {
    let rest = body.position_at_rest(geometry);
    body.clock_ms += ((clock_ms - body.clock_ms) / tick_ms).ceil().max(0.0) * tick_ms;
    body.position += rest - body.position_at_rest(geometry);
    body
}

impl Search<'_> {
    /// Leaps for `boxes` from the timed place `id`, in each alignment of the periods around it.
    pub(super) fn leap_when_aligned(&mut self, id: NodeId, boxes: &Boxes, envelope: Envelope) {
        let (body, at_edge) = (self.nodes[id as usize].body, self.nodes[id as usize].at_edge);
        if boxes.is_empty() || body.stance == Stance::Airborne {
            return;
        }
        let own = self.cycle_at(&body);
        let alignments = self.alignments(own.short_ms(), envelope.from(body.position));
        let stop = (alignments.is_cut || !alignments.waits_ms.is_empty()).then(|| self.stop_before(id));
        let Some((mut parent, mut waiting)) = stop.flatten() else { return };
        let (start_ms, floors) = (waiting.body.clock_ms, self.floors_reached);
        // Where a body cannot stay for one cycle, there is no waiting for more.
        if !self.wait_until(start_ms + own.short_ms(), &mut waiting) {
            return;
        }
        self.has_cut_a_wait |= alignments.is_cut;
        let instants = if at_edge { self.instants(own.moment_ms()) } else { vec![0.0] };
        for clock_ms in alignments.waits_ms.iter().flat_map(|wait| instants.iter().map(move |ms| start_ms + wait + ms))
        {
            let geometry = self.runner.geometry;
            let trial = later(waiting.body, clock_ms, geometry, self.runner.tuning.tick_ms);
            let ends = self.set_off(id, &Attempt::from(trial), boxes, Effort::Aligned);
            if ends.iter().any(|end| !end.is_hurt && self.targets.is_new(&end.body, geometry)) {
                if !self.wait_until(clock_ms, &mut waiting) {
                    return self.arrive(parent, waiting);
                }
                // The wait is a node of its own, so that the leap can be measured without playing it again.
                let ready = Attempt::from(waiting.body);
                parent = self.add(parent, std::mem::replace(&mut waiting, ready));
                self.set_off(id, &waiting, boxes, Effort::Aligned).into_iter().for_each(|end| self.arrive(parent, end));
            }
            if self.must_stop() || self.floors_reached > floors {
                return;
            }
        }
    }

    /// Of all that moves or blinks in a box. Many places have the same.
    fn alignments(&mut self, cycle_ms: f64, seen: Corners) -> Arc<Alignments> {
        let mut periods = Vec::new();
        periods_within(seen, self.runner.geometry, |period| periods.push(period));
        periods.sort_by(f64::total_cmp);
        periods.dedup();
        let key = periods.iter().chain([&cycle_ms]).map(|ms| ms.to_bits()).collect();
        self.known_alignments.entry(key).or_insert_with(|| Arc::new(Alignments::new(cycle_ms, &periods))).clone()
    }
}
