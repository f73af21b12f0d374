//! Paths through time: where the player has been, could jump, and would go on the recorded keys.

use bevy::math::DVec2;
use bevy::prelude::{Mut, Resource, World};
use bevy_egui::egui::Color32;

use super::Pen;
use crate::analysis::jump_arcs;
use crate::game::{Desk, Playback};
use crate::physics::{Body, BodyEvent, Keys, SpatialIndex};
use crate::sim::timeline::Timeline;
use crate::sim::{Level, Simulation, Snapshot, Start, TickCount, Tuning};
use crate::studio::ghost::Twin;
use crate::view::hud::style::{BLUE, CREAM, GOLD, GREEN};

pub(in crate::studio) const TRAIL_TICKS: usize = 100;
const FUTURE_TICKS: usize = 400;
const ORANGE: Color32 = Color32::from_rgb(255, 140, 50);

pub(super) fn past(pen: &Pen, world: &World) {
    let now = world.resource::<TickCount>().0;
    let frames: Vec<_> = world
        .resource::<Timeline>()
        .frames(now.saturating_sub(TRAIL_TICKS as u64), now)
        .map(|(_, frame)| frame)
        .collect();
    let in_this_map = frames.iter().rev().take_while(|frame| Some(frame.visit) == frames.last().map(|last| last.visit));
    let dots = |newest_first: &mut dyn Iterator<Item = DVec2>, color: Color32| {
        for (age, point) in newest_first.enumerate() {
            pen.dot(point, 2.2, color.gamma_multiply(1.0 - age as f32 / (TRAIL_TICKS + 1) as f32));
        }
    };
    dots(&mut world.resource::<Twin>().trail.iter().rev().copied(), BLUE);
    dots(&mut in_this_map.map(|frame| frame.body.position()), Color32::WHITE);
}

pub(super) fn arcs(pen: &Pen, player: &Body, world: &World) {
    let (geometry, desk) = (world.resource::<SpatialIndex>(), world.resource::<Desk>());
    for arc in desk.pinned.iter().flat_map(|pinned| jump_arcs(player, geometry, &pinned.movement)) {
        pen.path(&arc.points, 1.5, BLUE.gamma_multiply(0.8));
    }
    for arc in jump_arcs(player, geometry, &desk.tuning.movement) {
        let (start, end, is_sideways) =
            (arc.points[0], arc.points[arc.points.len() - 1], arc.keys.has(Keys::LEFT | Keys::RIGHT));
        pen.path(&arc.points, 2.0, if is_sideways { GOLD } else { CREAM.gamma_multiply(0.7) });
        if arc.lands && end != start {
            pen.dot(end, 4.5, GREEN);
        }
        if arc.lands && is_sideways {
            pen.text(end, 14.0, format!("{:.0} px", (end.x - start.x).abs()), GOLD);
        } else if let Some(peak) =
            arc.points.iter().min_by(|a, b| a.y.total_cmp(&b.y)).filter(|_| arc.keys == Keys::JUMP)
        {
            pen.text(*peak, -10.0, format!("{:.0} px", start.y - peak.y), CREAM);
        }
    }
}

/// What the recorded keys would do from here under the present tuning.
#[derive(Resource, Default)]
pub(in crate::studio) struct Future {
    what_if: Option<Simulation>,
    /// The tick, the timeline's revision and the tuning that `bodies` is for.
    basis: Option<(u64, u64, Tuning)>,
    pub bodies: Vec<Body>,
}

impl Future {
    /// The player on each tick ahead, while the game is paused.
    pub fn bodies(world: &mut World) -> Vec<Body> {
        if !world.resource::<Playback>().paused {
            return Vec::new();
        }
        world.resource_scope(|world, mut future: Mut<Self>| {
            future.refresh(world);
            future.bodies.clone()
        })
    }

    fn refresh(&mut self, world: &mut World) {
        let (timeline, now, tuning) =
            (world.resource::<Timeline>(), world.resource::<TickCount>().0, world.resource::<Desk>().tuning.clone());
        let basis = Some((now, timeline.revision, tuning.clone()));
        if self.basis == basis {
            return;
        }
        let (ticks, level): (Vec<_>, _) =
            (timeline.future(now).take(FUTURE_TICKS).collect(), world.resource::<Level>().clone());
        (self.basis, self.bodies) = (basis, Vec::new());
        let what_if = self.what_if.get_or_insert_with(|| Simulation::new(Start::new(level.clone())));
        what_if.restore(&Snapshot::take(world));
        what_if.set_tuning(tuning);
        for (edits, keys) in ticks {
            if what_if.edit(&edits).and_then(|()| what_if.tick(keys)).is_err() || what_if.level().source != level.source
            {
                break;
            }
            self.bodies.push(*what_if.player());
        }
    }
}

/// Whether there is a future to draw.
pub(super) fn future(pen: &Pen, player: &Body, world: &mut World) -> bool {
    let (future, now) = (Future::bodies(world), world.resource::<TickCount>().0);
    let frames = world.resource::<Timeline>().frames(now + 1, now + future.len() as u64);
    let recorded: Vec<Body> = frames.map(|(_, frame)| frame.body).collect();
    for (bodies, width, color) in [(&recorded, 1.5, Color32::WHITE.gamma_multiply(0.6)), (&future, 2.5, ORANGE)] {
        unbroken_paths(player.position(), bodies).iter().for_each(|path| pen.path(path, width, color));
    }
    for body in &future {
        let (radius, color) = if body.did(BodyEvent::Land) { (5.0, GREEN) } else { (2.0, ORANGE) };
        pen.dot(body.position(), radius, color);
    }
    !future.is_empty()
}

/// A line through the bodies' places, cut wherever one was teleported.
pub(in crate::studio) fn unbroken_paths(start: DVec2, bodies: &[Body]) -> Vec<Vec<DVec2>> {
    let mut paths = vec![vec![start]];
    for body in bodies {
        match paths.last_mut() {
            Some(path) if path.last() == Some(&body.previous) => path.push(body.position()),
            _ => paths.push(vec![body.position()]),
        }
    }
    paths
}
