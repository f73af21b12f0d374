//! Hazards and checkpoints.

use std::collections::HashMap;

use bevy::math::DVec2;
use bevy::prelude::*;

use super::art::Art;
use super::{Depth, DrawTime, MapView, redraw};
use crate::data::art::{Frame, Look};
use crate::mechanics::physics::{Body, Hazard, SpatialIndex};
use crate::play::level::{Lead, MapLook};

/// How long before a blinking hazard comes on it gives a warning.
const WARNING_MS: f64 = 450.0;
const MAX_SPRITES: usize = 3000;

#[derive(Component, Default)]
pub(super) struct HazardSprite;

pub(super) fn draw(
    mut commands: Commands,
    old: Query<Entity, With<HazardSprite>>,
    (index, look, draw_time, view): (Res<SpatialIndex>, Res<MapLook>, Res<DrawTime>, Res<MapView>),
    player: Single<&Body, With<Lead>>,
    mut art: ResMut<Art>,
) {
    let Some(theme) = art.theme(&look.theme) else { return };
    let mut looks = HashMap::new();
    let mut prop = |name: &str| looks.entry(name.to_owned()).or_insert_with(|| art.look(theme.part(name)?)).clone();
    let (left, right) = view.sight(100.0);
    let mut sprites = Vec::new();
    for checkpoint in index.scenery.checkpoints.iter().filter(|it| view.sees(it.position, 100.0)) {
        let Some(look) = prop("checkpoint") else { break };
        let pose = if player.checkpoint == Some(checkpoint.id) { "lit" } else { "stand" };
        let sprite = look.sprite(look.animation(pose).looped(draw_time.seconds), false);
        sprites.push((sprite, Depth::Props.place(checkpoint.position.round(), 4.0)));
    }
    for number in index.hazards.iter().flat_map(|grid| grid.within(left, right)) {
        let hazard = &index.scenery.hazards[number as usize];
        if hazard.look == Hazard::UNSEEN || !hazard.presence.is_there() {
            continue;
        }
        let Some(look) = prop(&hazard.look).or_else(|| prop("spikes")) else { continue };
        let (min, max) = hazard.corners_at(draw_time.map_ms);
        let (natural, size) = ((look.first_frame().rect.size() * look.scale).as_dvec2(), (max - min).max(DVec2::ONE));
        // The picture is as tall as the hazard, and repeats across it a whole number of times.
        let count = (size.x / (natural.x * size.y / natural.y)).round().max(1.0);
        let cell = size / DVec2::new(count, 1.0);
        let (frame, opacity) = pose(&look, hazard, draw_time.map_ms);
        let [first, last] = [left.x, right.x].map(|x| ((x - min.x) / cell.x).clamp(0.0, count).ceil() as u32);
        for column in (first.saturating_sub(1)..last).take(MAX_SPRITES.saturating_sub(sprites.len())) {
            let foot = view.snap(min) + DVec2::new((f64::from(column) + 0.5) * cell.x, cell.y);
            let place = Depth::Props.place(foot, 6.0).with_scale((cell / natural).as_vec2().extend(1.0));
            sprites.push((look.tinted(frame, false, Color::WHITE.with_alpha(opacity)), place));
        }
    }
    redraw(&mut commands, &old, sprites.into_iter().take(MAX_SPRITES));
}

/// Its frame and opacity. A picture with no `off` fades instead, and one with no `warn` flickers.
fn pose<'a>(look: &'a Look, hazard: &Hazard, clock_ms: f64) -> (&'a Frame, f32) {
    let wait_ms = hazard.blink.map_or(0.0, |blink| blink.ms_until_on(clock_ms));
    let is_warning = wait_ms < WARNING_MS;
    let (animation, opacity) = match (look.own_animation("warn"), look.own_animation("off")) {
        _ if wait_ms == 0.0 => (look.at_rest(), 1.0),
        (Some(warn), _) if is_warning => (warn, 1.0),
        _ if is_warning && (wait_ms / 90.0) as u32 % 2 == 1 => (look.at_rest(), 0.5),
        (_, Some(off)) => (off, 1.0),
        (_, None) => (look.at_rest(), 0.2),
    };
    (animation.looped(clock_ms / 1000.0), opacity)
}
