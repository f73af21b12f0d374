//! The bar along the bottom: HP, MP, skills, arrows and coins, and an adventure's level and potions, with the key hints over it.

use bevy::prelude::Res;
use bevy_egui::egui::{Align2, Color32, Painter, Rect, Stroke, StrokeKind, pos2, vec2};

use super::style::{CREAM, GOLD, INK, Icons, font, note, outlined, plate};
use crate::data::adventure::Growth;
use crate::data::tuning::Tuning;
use crate::mechanics::damage::Skill;
use crate::mechanics::physics::Keys;
use crate::play::combat::CombatConfig;
use crate::play::level::OpenGame;
use crate::play::progression::{Adventurer, Icon, LeadPlayer, PlayerStateItem, Progress, describe};
use crate::plumbing::platform::{PAGE, Page};
use crate::window::controls::{Action, BoundKeys, GUEST_KEYS};
use crate::window::session::{Device, Guests};
use crate::window::view::{Screen, StudioSwitch};

const HEIGHT: f32 = 54.0;
const ICON: f32 = 40.0;
const GAUGE_WIDTH: f32 = 170.0;
const COUNTS_WIDTH: f32 = 92.0;
const GAP: f32 = 10.0;
const LEVEL_WIDTH: f32 = 46.0;
const EXP_HEIGHT: f32 = 14.0;

pub(super) fn show(
    screen: Res<Screen>,
    (player, config): (LeadPlayer, Res<CombatConfig>),
    keys: BoundKeys,
    icons: Res<Icons>,
) {
    let painter = &screen.painter();
    let (rules, adventure, full) = (&config.rules, config.rules.adventure(), player.raised());
    let class = player.attacker(rules).class;
    let area = screen.free;
    // Beside the studio in a small window, the icons shrink to fit, or go.
    let last_key = rules.on_keys(class).map(|(key, _)| key).max().unwrap_or(0);
    let (slots, level_width) =
        adventure.map_or((f32::from(last_key.max(1)), 0.0), |_| (f32::from(last_key) + 2.2, LEVEL_WIDTH));
    let room = (area.width() - level_width - GAUGE_WIDTH - COUNTS_WIDTH - 5.0 * GAP) / slots;
    let pitch = if room < ICON / 2.0 { 0.0 } else { room.min(ICON + 3.0) };
    let whole = Align2::CENTER_BOTTOM.anchor_size(
        area.center_bottom() - vec2(0.0, if adventure.is_some() { 6.0 + EXP_HEIGHT } else { 6.0 }),
        vec2(level_width + GAUGE_WIDTH + COUNTS_WIDTH + slots * pitch + 4.0 * GAP, HEIGHT),
    );
    plate(painter, whole.with_max_y(area.bottom() - 6.0));
    let bar = whole.with_min_x(whole.left() + level_width);
    let slot = |place: f32| {
        let centre = pos2(bar.left() + GAUGE_WIDTH + 2.0 * GAP + (place - 0.5) * pitch, bar.center().y);
        Rect::from_center_size(centre, vec2(pitch - 3.0, pitch - 3.0))
    };
    if let Some(hero) = player.adventurer(rules) {
        level(painter, whole, hero.progress, &hero.adventure.growth);
        for (place, is_hp) in [(slots - 1.0, true), (slots, false)].into_iter().filter(|_| pitch > 0.0) {
            potions(painter, slot(place), is_hp, hero, &keys, &icons);
        }
    }

    let gauges = [
        ("HP", player.health.hp(), full.hp, Color32::from_rgb(236, 72, 84)),
        ("MP", player.mana.mp(), full.mp, Color32::from_rgb(64, 148, 240)),
    ];
    for (row, (name, now, full, color)) in [8.0, 29.0].into_iter().zip(gauges) {
        let rect = Rect::from_min_size(bar.min + vec2(GAP, row), vec2(GAUGE_WIDTH, 17.0));
        gauge(painter, rect, now as f32 / full.max(1) as f32, color);
        outlined(painter, rect.left_center() + vec2(7.0, 0.0), Align2::LEFT_CENTER, name, 12.0, CREAM);
        outlined(
            painter,
            rect.right_center() - vec2(7.0, 0.0),
            Align2::RIGHT_CENTER,
            format!("{now} / {full}"),
            12.0,
            Color32::WHITE,
        );
    }
    for key in (1..=last_key).filter(|_| pitch > 0.0) {
        skill(painter, slot(key.into()), (key, keys.short_name(Action::Skill(key))), &player, &config, &icons);
    }
    let ammo =
        Some(class.ammo_name()).filter(|name| icons.loot.as_ref().is_some_and(|it| it.own_animation(name).is_some()));
    let ammo = (!class.ammo.is_empty()).then(|| (16.0, ammo.as_deref().unwrap_or("arrows"), player.inventory.arrows));
    for (row, item, count) in
        ammo.into_iter().chain([(if ammo.is_some() { 38.0 } else { 27.0 }, "coins", player.inventory.coins)])
    {
        let centre = pos2(bar.right() - COUNTS_WIDTH, bar.top() + row);
        if let Some(loot) = &icons.loot {
            let room = Rect::from_center_size(centre - vec2(0.0, 2.0), vec2(24.0, 24.0));
            loot.paint(painter, loot.animation(item).frame(0), room, Color32::WHITE);
        }
        outlined(painter, centre + vec2(16.0, 0.0), Align2::LEFT_CENTER, count, 15.0, CREAM);
    }
}

/// The level at the left of the bar, and the way to the next under it.
fn level(painter: &Painter, bar: Rect, progress: &Progress, growth: &Growth) {
    let top = bar.left_top() + vec2(GAP + LEVEL_WIDTH / 2.0 - 4.0, 6.0);
    outlined(painter, top, Align2::CENTER_TOP, "Level", 11.0, CREAM);
    outlined(painter, top + vec2(0.0, 11.0), Align2::CENTER_TOP, progress.level, 27.0, GOLD);
    let rect =
        Rect::from_min_size(bar.left_bottom() + vec2(GAP, -3.0), vec2(bar.width() - 2.0 * GAP, EXP_HEIGHT - 3.0));
    let is_top = progress.level >= growth.max_level;
    gauge(
        painter,
        rect,
        if is_top { 1.0 } else { progress.level_share(growth) as f32 },
        Color32::from_rgb(150, 205, 60),
    );
    let text = format!("EXP {} / {}", progress.exp, growth.exp_to_next(progress.level));
    outlined(
        painter,
        rect.center(),
        Align2::CENTER_CENTER,
        if is_top { "Top level" } else { &text },
        11.0,
        Color32::WHITE,
    );
}

fn potions(painter: &Painter, rect: Rect, is_hp: bool, hero: Adventurer, keys: &BoundKeys, icons: &Icons) {
    painter.rect_filled(rect, 6.0, Color32::from_black_alpha(90));
    let carried = hero.potion_for(u32::MAX, is_hp).map(|(item, _)| item);
    if let Some(item) = carried.or_else(|| hero.adventure.items.iter().find(|item| item.restores(is_hp).is_some())) {
        let tint = if carried.is_some() { Color32::WHITE } else { Color32::from_gray(110) };
        icons.paint(painter, &Icon::of_item(item), rect, tint);
    }
    let count = hero.potions(is_hp);
    outlined(painter, rect.right_bottom() - vec2(2.0, 0.0), Align2::RIGHT_BOTTOM, count, 14.0, CREAM);
    key_name(painter, rect, keys.short_name(if is_hp { Action::HpPotion } else { Action::MpPotion }));
}

fn key_name(painter: &Painter, slot: Rect, name: String) {
    let width = painter.layout_no_wrap(name.clone(), font(13.0), INK).size().x;
    let size = (13.0 * (slot.width() - 5.0) / width).min(13.0).floor();
    outlined(painter, slot.left_top() + vec2(3.0, 0.0), Align2::LEFT_TOP, name, size, Color32::WHITE);
}

pub(super) fn gauge(painter: &Painter, rect: Rect, share: f32, color: Color32) {
    let radius = rect.height() / 2.5;
    painter.rect_filled(rect, radius, Color32::from_black_alpha(170));
    let filled = rect.with_max_x(rect.left() + rect.width() * share.clamp(0.0, 1.0));
    painter.rect_filled(filled, radius, color);
    painter.rect_filled(
        filled.with_max_y(rect.center().y).shrink2(vec2(2.0, 1.0)),
        radius,
        Color32::from_white_alpha(50),
    );
    painter.rect_stroke(rect, radius, Stroke::new(1.0, INK), StrokeKind::Outside);
}

pub(super) fn skill(
    painter: &Painter,
    rect: Rect,
    (key, name): (u8, String),
    player: &PlayerStateItem,
    config: &CombatConfig,
    icons: &Icons,
) {
    let (rules, archer, attacker) = (&config.rules, player.archer, player.attacker(&config.rules));
    let is_shown = |skill: &Skill| rules.adventure().is_none() || player.skills.level(skill) > 0;
    let Some((_, skill)) = rules.on_keys(attacker.class).find(|(own, skill)| *own == key && is_shown(skill)) else {
        painter.rect_filled(rect, 6.0, Color32::from_black_alpha(90));
        return;
    };
    let level = player.skills.level(skill);
    let is_toggle = skill.is_point_blank();
    let usable = attacker.can_use(skill)
        && skill.cost.mp.at(level) <= player.mana.left
        && (archer.uses_point_blank || !is_toggle);
    icons.paint(painter, &Icon::of_skill(skill), rect, if usable { Color32::WHITE } else { Color32::from_gray(110) });
    let seconds_left = (f64::from(player.buffs.ticks_left(skill)) * config.movement.dt()).ceil();
    if seconds_left > 0.0 {
        outlined(painter, rect.right_bottom() - vec2(3.0, 1.0), Align2::RIGHT_BOTTOM, seconds_left, 14.0, GOLD);
    }
    if (is_toggle && archer.uses_point_blank) || seconds_left > 0.0 {
        painter.rect_stroke(rect, 7.0, Stroke::new(2.0, GOLD), StrokeKind::Middle);
    } else if let Some(action) = archer.attack.filter(|_| !is_toggle) {
        let waiting = rect.with_min_y(rect.top() + rect.height() * action.elapsed as f32 / action.length as f32);
        painter.rect_filled(waiting.shrink(1.0), 6.0, Color32::from_black_alpha(70));
    }
    key_name(painter, rect, name);
    if painter.ctx().pointer_hover_pos().is_some_and(|pointer| rect.contains(pointer)) {
        let detail = if is_toggle { "turns on and off".to_owned() } else { describe(skill, level.max(1)) };
        note(
            painter,
            rect.center_top() - vec2(0.0, 12.0),
            Align2::CENTER_BOTTOM,
            format!("{}: {detail}", skill.title()),
            CREAM,
        );
    }
}

pub(super) fn show_hints(
    screen: Res<Screen>,
    keys: BoundKeys,
    studio: Option<Res<StudioSwitch>>,
    (open, tuning, guests): (Res<OpenGame>, Res<Tuning>, Res<Guests>),
) {
    let settings = &keys.settings;
    if !settings.hints || PAGE.is_some_and(Page::shows_touch_controls) {
        return;
    }
    let painter = &screen.painter();
    let key = |action: Action| keys.name(action);
    let arrows = [Action::Left, Action::Right, Action::Up, Action::Down];
    let moving = if arrows.iter().any(|action| settings.bindings.contains_key(action)) {
        arrows.map(key).join(" ")
    } else {
        "Arrows".to_owned()
    };
    let in_adventure = tuning.rules.adventure().is_some();
    let others = [
        (Action::Jump, "jump"),
        (Action::Attack, "attack"),
        (Action::Teleport, "teleport"),
        (Action::Character, "character"),
        (Action::Bag, "bag"),
        (Action::Quests, "quests"),
        (Action::Studio, "studio"),
        (Action::Overlay, "footholds"),
        (Action::GameArt, "switch art"),
        (Action::Menu, "menu"),
        (Action::Hints, "hide these"),
    ];
    let others = others
        .into_iter()
        .filter(|(action, _)| in_adventure || !Action::OF_ADVENTURE.contains(action))
        .filter(|(action, _)| {
            *action != Action::Quests || tuning.rules.adventure().is_some_and(|it| !it.quests.is_empty())
        })
        .filter(|(action, _)| {
            (studio.is_some() && !in_adventure) || !matches!(action, Action::Studio | Action::Overlay)
        })
        .filter(|(action, _)| *action != Action::Teleport || tuning.movement.teleport_range > 0.0)
        .filter(|(action, _)| *action != Action::GameArt || open.map.as_ref().is_some_and(|map| map.is_painted));
    let mut corner = painter.clip_rect().right_top() + vec2(-88.0, 9.0);
    let joining = GUEST_KEYS.iter().filter(|(key, keys)| *keys == Keys::JUMP && settings.is_free(*key));
    let joining = joining.filter(|_| guests.seats.iter().all(|seat| seat.device != Device::Keyboard));
    let joining = joining.map(|(key, _)| (keys.names.of(Some(*key)), "add a friend"));
    for (name, what) in
        std::iter::once((moving, "move")).chain(others.map(|(action, what)| (key(action), what))).chain(joining)
    {
        let galley = painter.layout_no_wrap(name, font(12.0), INK);
        let cap = Align2::RIGHT_TOP.anchor_size(corner, vec2(galley.size().x + 10.0, 17.0));
        painter.rect(cap, 4.0, CREAM, Stroke::new(1.0, INK), StrokeKind::Outside);
        painter.galley(cap.center() - galley.size() / 2.0, galley, INK);
        outlined(painter, cap.right_center() + vec2(6.0, 0.0), Align2::LEFT_CENTER, what, 13.0, Color32::WHITE);
        corner.y += 21.0;
    }
}
