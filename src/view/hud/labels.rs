//! Words and bars that belong to places in the map: signs, mobs' HP, and callouts.

use bevy::math::DVec2;
use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, Painter, Shape, Stroke, StrokeKind, vec2};

use super::bar::gauge;
use super::style::{BLUE, CREAM, GOLD, INK, RED, font, kept_inside, outlined};
use crate::combat::{Archer, Cue, Item, Mob, Setup};
use crate::controls::{Action, Settings};
use crate::physics::Body;
use crate::sim::{Level, Player};
use crate::view::{Moment, Stage};

/// The nearest sign within this distance speaks.
const READING_DISTANCE: DVec2 = DVec2::new(110.0, 70.0);
const CALLOUT_SECONDS: f64 = 1.1;

/// Short-lived words, each with its place, colour and time of birth.
#[derive(Resource, Default)]
pub(crate) struct Callouts(Vec<(String, DVec2, Color32, f64)>);

pub(crate) fn collect_callouts(
    mut cues: MessageReader<Cue>,
    mut callouts: ResMut<Callouts>,
    moment: Res<Moment>,
    level: Res<Level>,
) {
    callouts.0.retain(|(.., born)| (-0.1..CALLOUT_SECONDS).contains(&(moment.seconds - born)) && !level.is_changed());
    for cue in cues.read() {
        let (text, mut at, color) = match cue {
            Cue::Announce { at, text } => (text.clone(), *at - DVec2::Y * 84.0, GOLD),
            Cue::PickedUp { at, item: Item::Coins(coins) } => (format!("+{coins} coins"), *at - DVec2::Y * 76.0, GOLD),
            Cue::PickedUp { at, item: Item::Arrows(arrows) } => {
                (format!("+{arrows} arrows"), *at - DVec2::Y * 76.0, CREAM)
            }
            Cue::PickedUp { at, item: Item::HpPotion } => ("+HP".to_owned(), *at - DVec2::Y * 76.0, RED),
            Cue::PickedUp { at, item: Item::MpPotion } => ("+MP".to_owned(), *at - DVec2::Y * 76.0, BLUE),
            _ => continue,
        };
        at.y -= 17.0 * callouts.0.iter().filter(|(.., born)| moment.seconds - born < 0.5).count() as f64;
        callouts.0.push((text, at, color, moment.seconds));
    }
}

pub(crate) fn show(painter: &Painter, with_signs: bool, world: &mut World) {
    let player =
        world.query_filtered::<&Body, With<Player>>().iter(world).next().map(Body::position).unwrap_or_default();
    // Nor does a sign speak over a fight's numbers.
    let with_signs = with_signs && world.query::<&Archer>().iter(world).all(|archer| archer.action.is_none());
    let mut mobs = world.query::<(&Mob, &Body)>();
    let (stage, moment, rules) =
        (world.resource::<Stage>(), world.resource::<Moment>(), &world.resource::<Setup>().rules);
    for (mob, body) in mobs.iter(world).filter(|(mob, _)| mob.is_alive() && mob.wounds > 0) {
        let head = stage.to_screen(body.interpolated(moment.fraction) - DVec2::Y * (mob.kind(rules).size.1 + 12.0));
        gauge(
            painter,
            egui::Rect::from_center_size(head, vec2(46.0, 6.0)),
            mob.hp_share(rules) as f32,
            Color32::from_rgb(96, 220, 90),
        );
    }
    let gap = |at: DVec2| (at - player).abs();
    let near = world
        .resource::<Level>()
        .map
        .signs
        .iter()
        .filter(|sign| with_signs && gap(sign.at.vector()).cmple(READING_DISTANCE).all());
    if let Some(sign) = near.min_by(|a, b| gap(a.at.vector()).x.total_cmp(&gap(b.at.vector()).x)) {
        speak(painter, stage.to_screen(sign.at.vector() - DVec2::Y * 84.0), with_keys(&sign.text, world.resource()));
    }
    for (text, at, color, born) in &world.resource::<Callouts>().0 {
        let life = ((moment.seconds - born) / CALLOUT_SECONDS).clamp(0.0, 1.0);
        let color = color.gamma_multiply(((1.0 - life) * 4.0).min(1.0) as f32);
        outlined(painter, stage.to_screen(at - DVec2::Y * 22.0 * life), Align2::CENTER_BOTTOM, text, 16.0, color);
    }
}

/// Replaces `{jump}` and the like with the key that the action has now.
fn with_keys(text: &str, settings: &Settings) -> String {
    Action::all().fold(text.to_owned(), |text, action| {
        text.replace(&format!("{{{}}}", action.label().to_lowercase()), &settings.binding(action).key_name())
    })
}

fn speak(painter: &Painter, tip: egui::Pos2, text: String) {
    let galley = painter.layout(text, font(15.0), INK, 270.0);
    let bubble = kept_inside(
        Align2::CENTER_BOTTOM.anchor_size(tip - vec2(0.0, 9.0), galley.size() + vec2(22.0, 14.0)),
        painter.clip_rect(),
    );
    let (rim, base) = (
        Stroke::new(1.5, INK),
        egui::pos2(tip.x.min(bubble.right() - 20.0).max(bubble.left() + 20.0), bubble.bottom()),
    );
    painter.rect(bubble, 10.0, CREAM, rim, StrokeKind::Outside);
    let tail = vec![base + vec2(-8.0, 0.0), base + vec2(0.0, 9.0), base + vec2(8.0, 0.0)];
    painter.add(Shape::convex_polygon(tail.iter().map(|point| *point - vec2(0.0, 0.5)).collect(), CREAM, Stroke::NONE));
    painter.add(Shape::line(tail, rim));
    painter.galley(bubble.min + vec2(11.0, 7.0), galley, INK);
}
