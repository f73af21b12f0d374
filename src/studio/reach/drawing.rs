//! Reachability over the map: coloured floors, jumps and their margins, and the selected route.

use bevy::math::DVec2;
use bevy::prelude::{Mut, World};
use bevy_egui::egui::Color32;

use super::{Answers, Reachability, Status, is_shown};
use crate::analysis::reach::Jump;
use crate::physics::{Body, Slot};
use crate::studio::overlay::{Pen, unbroken_paths};
use crate::studio::pointer::{PICK_DISTANCE, distance_to_segment, foothold_at};
use crate::studio::{Studio, Tab};
use crate::view::hud::style::{CREAM, GOLD, RED};

pub(in crate::studio) fn draw(pen: &Pen, hovered: Option<DVec2>, world: &mut World) {
    let studio = world.resource::<Studio>();
    let (selected, in_detail) = (studio.selected, studio.tab == Tab::Level);
    let Some(answers) = Answers::of(world).filter(|_| is_shown(studio, world.resource(), world.resource())) else {
        return;
    };
    let (reach, everything) = (&answers.0.reach, in_detail || world.resource::<Reachability>().always);
    for (slot, floor) in reach.geometry.floors().filter(|(_, floor)| pen.sees(floor.from, floor.to)) {
        let status = answers.status(slot);
        let is_change = matches!(status, Status::Lost | Status::Gained);
        if everything || is_change {
            pen.segment(floor.from, floor.to, if is_change { 10.0 } else { 8.0 }, Color32::BLACK);
            pen.segment(floor.from, floor.to, if is_change { 7.0 } else { 4.0 }, status.look().1);
        }
    }
    let jumps: Vec<&Jump> = answers
        .0
        .jumps
        .iter()
        .filter(|jump| in_detail && pen.sees(jump.points[0], jump.points[jump.points.len() - 1]))
        .collect();
    for jump in &jumps {
        pen.path(&jump.points, 1.0, CREAM.gamma_multiply(0.6));
    }
    world.resource_scope(|_, mut state: Mut<Reachability>| {
        if let Some(slot) = selected.filter(|&slot| reach.reaches(slot)) {
            route(pen, slot, &answers, &mut state);
        }
        let Some(point) = hovered else { return };
        let near = PICK_DISTANCE / pen.stage.points_per_pixel();
        let floor = foothold_at(point, near, &reach.geometry).filter(|&slot| reach.geometry.foothold(slot).is_floor());
        let is_under_pointer =
            |jump: &&Jump| jump.points.windows(2).any(|leg| distance_to_segment(point, leg[0], leg[1]) <= near);
        let onto_floor =
            floor.and_then(|slot| answers.0.jumps.iter().find(|jump| reach.same_platform(jump.landing, slot)));
        match (floor.filter(|&slot| !reach.reaches(slot)), onto_floor.or(jumps.into_iter().find(is_under_pointer))) {
            (Some(slot), _) => miss(pen, point, slot, &answers, &mut state),
            (None, Some(jump)) => window(pen, point, jump, &answers, &mut state),
            (None, None) => {}
        }
    });
}

fn route(pen: &Pen, slot: Slot, answers: &Answers, state: &mut Reachability) {
    let answer = answers.0.clone();
    let play = move || {
        let Some((mut body, route)) = answer.reach.start().copied().zip(answer.reach.route(slot)) else {
            return Vec::new();
        };
        let (start, request) = (body.position(), &answer.request);
        let step = |keys| {
            body.step(keys, &request.geometry, &request.tuning);
            body
        };
        unbroken_paths(start, &route.keys().map(step).collect::<Vec<Body>>())
    };
    for path in state.route.get(answers.subject(slot), play).into_iter().flatten() {
        pen.path(path, 2.5, Color32::WHITE);
    }
}

fn window(pen: &Pen, pointer: DVec2, jump: &Jump, answers: &Answers, state: &mut Reachability) {
    let (answer, measured) = (answers.0.clone(), jump.clone());
    pen.path(&jump.points, 2.5, GOLD);
    if let Some(window) = state.window.get(answers.subject(jump.landing), move || answer.reach.window(&measured)) {
        pen.path(&window.points, 8.0, GOLD);
        pen.dot(jump.points[0], 4.0, Color32::WHITE);
        pen.note(pointer, format!("Take-off window: {:.1} px, {:.1} ticks", window.pixels, window.ticks), GOLD);
    }
}

fn miss(pen: &Pen, pointer: DVec2, slot: Slot, answers: &Answers, state: &mut Reachability) {
    let answer = answers.0.clone();
    if let Some(Some(miss)) = state.miss.get(answers.subject(slot), move || answer.reach.miss(slot)) {
        let (from, to) = miss.gap;
        pen.path(&miss.points, 2.0, CREAM);
        pen.path(&[from, to], 3.0, RED);
        pen.dot(from, 3.5, RED);
        pen.note(pointer, format!("Out of reach: the nearest jump misses by {:.1} px", from.distance(to)), CREAM);
    }
}
