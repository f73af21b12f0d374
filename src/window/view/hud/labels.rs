//! Words and bars that belong to places in the map: signs, mobs' HP, and callouts.

use bevy::math::DVec2;
use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, Painter, Shape, Stroke, StrokeKind, vec2};

use super::bar::gauge;
use super::style::{BLUE, CREAM, GOLD, GREEN, INK, RED, font, kept_inside, outlined};
use crate::data::map::Sign;
use crate::mechanics::physics::Body;
use crate::play::combat::{Archer, CombatConfig, CombatEvent, Item, Mob};
use crate::play::combat::{PlayerId, Skills};
use crate::play::level::{EnteredMap, Lead, MapPart, OpenGame};
use crate::window::controls::BoundKeys;
use crate::window::view::{DrawTime, MapView, Screen};
use crate::window::view::{ammo_of, noise};

/// The nearest sign within this distance shows its words.
const READING_DISTANCE: DVec2 = DVec2::new(110.0, 70.0);
const CALLOUT_SECONDS: f64 = 1.1;
/// How long an NPC speaks for, and how often.
const CHATTER_SECONDS: (f64, f64) = (5.0, 14.0);
const CHATTER_ROOM: DVec2 = DVec2::new(200.0, 90.0);

/// Words that rise from a place and fade.
struct Callout {
    text: String,
    at: DVec2,
    color: Color32,
    spawned_at: f64,
}

#[derive(Resource, Default)]
pub(super) struct Callouts(Vec<Callout>);

pub(super) fn collect_callouts(
    mut events: MessageReader<CombatEvent>,
    mut callouts: ResMut<Callouts>,
    draw_time: Res<DrawTime>,
    (entered, config, heroes): (Res<EnteredMap>, Res<CombatConfig>, Query<(&PlayerId, &Skills)>),
) {
    let age = |callout: &Callout| draw_time.seconds - callout.spawned_at;
    // A rewind makes a callout's age negative.
    callouts.0.retain(|callout| (-0.1..CALLOUT_SECONDS).contains(&age(callout)) && !entered.is_changed());
    for event in events.read() {
        let (mut at, (text, color)) = match event {
            CombatEvent::Announce { at, text } => (*at - DVec2::Y * 84.0, (text.clone(), GOLD)),
            CombatEvent::PickedUp { at, item, .. } => {
                (*at - DVec2::Y * 76.0, pickup_text(item, &ammo_of(&heroes, &config), &config))
            }
            CombatEvent::Healed { at, amount: amount @ 1.. } => {
                (*at - DVec2::Y * 84.0, (format!("+{amount} HP"), GREEN))
            }
            _ => continue,
        };
        // It goes above those that have only just appeared.
        at.y -= 17.0 * callouts.0.iter().filter(|callout| age(callout) < 0.5).count() as f64;
        callouts.0.push(Callout { text, at, color, spawned_at: draw_time.seconds });
    }
}

fn pickup_text(item: &Item, ammo: &str, config: &CombatConfig) -> (String, Color32) {
    match item {
        Item::Coins(coins) => (format!("+{coins} coins"), GOLD),
        Item::Arrows(arrows) => (format!("+{arrows} {ammo}"), CREAM),
        Item::HpPotion => ("+HP".to_owned(), RED),
        Item::MpPotion => ("+MP".to_owned(), BLUE),
        Item::Named(name) => {
            let of_game = || Some(config.layer()?.game.item_name(name.parse().ok()?)?.to_owned());
            let title = config.rules.adventure().map(|it| it.item_title(name)).or_else(of_game);
            (format!("+ {}", title.as_ref().unwrap_or(name)), GREEN)
        }
    }
}

pub(super) fn show_callouts(
    screen: Res<Screen>,
    callouts: Res<Callouts>,
    map_view: Res<MapView>,
    draw_time: Res<DrawTime>,
) {
    for Callout { text, at, color, spawned_at } in &callouts.0 {
        let life = ((draw_time.seconds - spawned_at) / CALLOUT_SECONDS).clamp(0.0, 1.0);
        let color = color.gamma_multiply(((1.0 - life) * 4.0).min(1.0) as f32);
        let at = map_view.to_screen(at - DVec2::Y * 22.0 * life);
        outlined(&screen.painter(), at, Align2::CENTER_BOTTOM, text, 16.0, color);
    }
}

pub(super) fn show_mob_hp(
    screen: Res<Screen>,
    mobs: Query<(&Mob, &Body)>,
    (map_view, draw_time, config): (Res<MapView>, Res<DrawTime>, Res<CombatConfig>),
) {
    for (mob, body) in mobs
        .iter()
        .filter(|(mob, body)| mob.is_alive() && mob.damage_taken > 0 && map_view.sees(body.position(), 600.0))
    {
        let (kind, share) = (mob.kind(&config.rules), mob.hp_share(&config.rules) as f32);
        if kind.boss {
            let width = (screen.free.width() - 480.0).clamp(120.0, 520.0);
            let bar = egui::Rect::from_center_size(screen.free.center_top() + vec2(0.0, 44.0), vec2(width, 16.0));
            gauge(&screen.painter(), bar, share, RED);
            outlined(
                &screen.painter(),
                bar.center_top() - vec2(0.0, 3.0),
                Align2::CENTER_BOTTOM,
                kind.title(),
                20.0,
                CREAM,
            );
            continue;
        }
        let hitbox = mob.hitbox(body, &config.rules);
        let over_head = hitbox.centre().with_y(hitbox.min.y - 12.0) - body.position();
        let head = map_view.to_screen(body.interpolated(draw_time.fraction) + over_head);
        let bar = egui::Rect::from_center_size(head, vec2(46.0, 6.0));
        gauge(&screen.painter(), bar, share, Color32::from_rgb(96, 220, 90));
    }
}

pub(super) fn show_sign(
    screen: Res<Screen>,
    player: Single<(&Body, &Archer), With<Lead>>,
    signs: Query<&MapPart<Sign>>,
    (map_view, draw_time): (Res<MapView>, Res<DrawTime>),
    keys: BoundKeys,
) {
    let (body, archer) = *player;
    // Its words would cover a fight's numbers.
    if archer.is_attacking() {
        return;
    }
    let gap = |sign: &Sign| (sign.at.vector() - body.position()).abs();
    let near = signs.iter().filter(|sign| gap(sign).cmple(READING_DISTANCE).all());
    if let Some(sign) = near.min_by(|a, b| gap(a).x.total_cmp(&gap(b).x)) {
        // The words stay over the head of a reader who jumps, or stands higher than the sign.
        let feet = body.interpolated(draw_time.fraction).y.min(sign.at.1);
        let tip = map_view.to_screen(DVec2::new(sign.at.0, feet - 84.0));
        speech_bubble(&screen.painter(), tip, keys.fill_in(&sign.text), 15.0);
    }
}

/// The game's own NPCs say one of their lines now and then, but never one over another's.
pub(super) fn show_chatter(
    screen: Res<Screen>,
    (open, map_view, draw_time): (Res<OpenGame>, Res<MapView>, Res<DrawTime>),
) {
    let mut speakers = Vec::<DVec2>::new();
    for npc in open.map.iter().flat_map(|map| &map.npcs).filter(|npc| npc.is_seen && !npc.lines.is_empty()) {
        let turns = draw_time.map_ms / 1000.0 / CHATTER_SECONDS.1 + noise(npc.at.x, npc.at.y, 3);
        let is_crowded = speakers.iter().any(|other| (*other - npc.at).abs().cmplt(CHATTER_ROOM).all());
        if turns.fract() * CHATTER_SECONDS.1 < CHATTER_SECONDS.0 && !is_crowded {
            speakers.push(npc.at);
            let least = if npc.sells.is_empty() { 60.0 } else { super::guide::MARK_HEIGHT + 36.0 };
            let tip = map_view.to_screen(map_view.snap(npc.at) - DVec2::Y * (npc.height.max(least) + 4.0));
            if screen.free.contains(tip) {
                speech_bubble(&screen.painter(), tip, npc.lines[turns as usize % npc.lines.len()].clone(), 12.0);
            }
        }
    }
}

fn speech_bubble(painter: &Painter, tip: egui::Pos2, text: String, size: f32) {
    let galley = painter.layout(text, font(size), INK, 1.2 * size * size);
    let bubble = kept_inside(
        Align2::CENTER_BOTTOM.anchor_size(tip - vec2(0.0, 9.0), galley.size() + vec2(22.0, 14.0)),
        painter.clip_rect(),
    );
    let rim = Stroke::new(1.5, INK);
    let base = egui::pos2(tip.x.min(bubble.right() - 20.0).max(bubble.left() + 20.0), bubble.bottom());
    painter.rect(bubble, 10.0, CREAM, rim, StrokeKind::Outside);
    let tail = vec![base + vec2(-8.0, 0.0), base + vec2(0.0, 9.0), base + vec2(8.0, 0.0)];
    painter.add(Shape::convex_polygon(tail.iter().map(|point| *point - vec2(0.0, 0.5)).collect(), CREAM, Stroke::NONE));
    painter.add(Shape::line(tail, rim));
    painter.galley(bubble.min + vec2(11.0, 7.0), galley, INK);
}
