//! Reachability over the map: coloured floors, jumps and their margins, and the selected route.

use std::sync::Arc;

use bevy::math::DVec2;
use bevy::prelude::{Local, Res};
use bevy_egui::egui::Color32;

use super::Reachability;
use super::worker::{CachedTask, SearchResult};
use crate::analysis::reach::{Advice, Jump, TakeoffWindow};
use crate::mechanics::physics::{Body, Keys, Slot, SpatialIndex};
use crate::window::studio::Tab;
use crate::window::studio::overlay::{MAX_SHAPES, MapPainter, unbroken_paths};
use crate::window::studio::pointer::{Hovered, PICK_DISTANCE, Selection, distance_to_segment, foothold_at};
use crate::window::view::hud::style::{CREAM, GOLD};

/// Only so much of a wait on a ride is drawn. It may go on for hours, over the same path.
const MAX_IDLE_TICKS: u32 = 1000;

/// What is worked out about single floors on demand, each by the search's number and the floor.
#[derive(Default)]
pub(in crate::window::studio) struct FloorDetails {
    window: CachedTask<(u64, Slot), TakeoffWindow>,
    miss: CachedTask<(u64, Slot), Advice>,
    route: CachedTask<(u64, Slot), Vec<Vec<DVec2>>>,
}

pub(in crate::window::studio) fn draw(
    painter: MapPainter,
    (state, index, tab): (Res<Reachability>, Res<SpatialIndex>, Res<Tab>),
    (selection, hovered): (Res<Selection>, Res<Hovered>),
    mut details: Local<FloorDetails>,
) {
    let Some(results) = state.results(&index).filter(|_| state.is_wanted) else { return };
    let result = &results.current;
    let reach = &results.current.reach;
    let on_level_tab = *tab == Tab::Level;
    for (slot, floor) in painter.footholds_in_sight(&index).filter(|(_, floor)| floor.is_floor()) {
        let status = results.status(slot);
        if on_level_tab || *tab == Tab::Edit || state.on_every_tab || status.is_change() {
            let (rim, width) = if status.is_change() { (10.0, 7.0) } else { (8.0, 4.0) };
            painter.segment(floor.from, floor.to, rim, Color32::BLACK);
            painter.segment(floor.from, floor.to, width, status.color());
        }
    }
    let is_shown = |jump: &&Jump| on_level_tab && painter.sees(jump.points[0], jump.points[jump.points.len() - 1]);
    let jumps: Vec<&Jump> = result.jumps.iter().filter(is_shown).take(MAX_SHAPES).collect();
    for jump in &jumps {
        painter.path(&jump.points, 1.0, CREAM.gamma_multiply(0.6));
    }
    if let Some(slot) = selection.0.filter(|&slot| reach.reaches(slot)) {
        details.draw_route(&painter, slot, result);
    }

    let Some(point) =
        hovered.0.filter(|_| *tab != Tab::Edit && (on_level_tab || state.on_every_tab || results.before.is_some()))
    else {
        return;
    };
    let near = PICK_DISTANCE / painter.map_view.points_per_pixel();
    let floor = foothold_at(point, near, reach.geometry.at(painter.draw_time.map_ms))
        .filter(|&slot| reach.geometry.foothold(slot).is_floor());
    let is_under_pointer =
        |jump: &&Jump| jump.points.windows(2).any(|leg| distance_to_segment(point, leg[0], leg[1]) <= near);
    let onto_floor = floor.and_then(|slot| result.jumps.iter().find(|jump| reach.same_platform(jump.landing, slot)));
    if let Some(slot) = floor.filter(|&slot| reach.verdict(slot) == Some(false)) {
        details.draw_miss(&painter, point, slot, result);
    } else if let Some(jump) = onto_floor.or_else(|| jumps.into_iter().find(is_under_pointer)) {
        details.draw_window(&painter, point, jump, result);
    }
}

fn route_paths(slot: Slot, SearchResult { reach, input, .. }: &SearchResult) -> Vec<Vec<DVec2>> {
    let Some((body, route)) = reach.start().copied().zip(reach.route(slot)) else { return Vec::new() };
    let board = reach.proofs.first().map(|proof| proof.start.board.clone()).unwrap_or_default();
    let (mut play, mut idle_ticks) = (input.puzzle.play(board, body), 0);
    let step = |(edits, keys): (_, crate::play::sim::PartyKeys)| {
        input.puzzle.replay(&mut play, edits, keys.first(), &input.tuning);
        idle_ticks = if keys.first() == Keys::NONE { idle_ticks + 1 } else { 0 };
        (idle_ticks < MAX_IDLE_TICKS).then_some(play.body)
    };
    unbroken_paths(body.position(), &route.ticks().filter_map(step).collect::<Vec<Body>>())
}

impl FloorDetails {
    fn draw_route(&mut self, painter: &MapPainter, slot: Slot, result: &Arc<SearchResult>) {
        let result = result.clone();
        for path in
            self.route.get((result.number, slot), async move { route_paths(slot, &result) }).into_iter().flatten()
        {
            painter.path(path, 2.5, Color32::WHITE);
        }
    }

    fn draw_window(&mut self, painter: &MapPainter, pointer: DVec2, jump: &Jump, result: &Arc<SearchResult>) {
        let (result, measured) = (result.clone(), jump.clone());
        painter.path(&jump.points, 2.5, GOLD);
        if let Some(window) =
            self.window.get((result.number, jump.landing), async move { result.reach.window(&measured) })
        {
            painter.path(&window.points, 8.0, GOLD);
            painter.dot(jump.points[0], 4.0, Color32::WHITE);
            painter.note(pointer, format!("Take-off window: {:.1} px, {:.1} ticks", window.pixels, window.ticks), GOLD);
        }
    }

    fn draw_miss(&mut self, painter: &MapPainter, pointer: DVec2, slot: Slot, result: &Arc<SearchResult>) {
        let result = result.clone();
        if let Some(advice) = self.miss.get((result.number, slot), async move { result.reach.advice(slot) }) {
            super::advice::draw(painter, pointer, advice);
        }
    }
}
