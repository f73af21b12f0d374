//! The friends who play along: a plate for each, a tag over every head, and the choice of class for one who is joining.

use bevy::math::DVec2;
use bevy::prelude::{Query, Res, ResMut};
use bevy_egui::egui::{Align2, Color32, Rect, vec2};

use super::bar::{gauge, skill};
use super::style::{CREAM, GOLD, Icons, outlined, plate};
use crate::mechanics::physics::Keys;
use crate::play::combat::{CombatConfig, PlayerId, by_id};
use crate::play::progression::PlayerState;
use crate::window::controls::{BoundKeys, GUEST_KEYS};
use crate::window::session::{Device, Guests};
use crate::window::view::{Art, DrawTime, GameArt, MapView, Screen};

const COLORS: [Color32; 4] =
    [GOLD, Color32::from_rgb(120, 215, 255), Color32::from_rgb(150, 235, 130), Color32::from_rgb(255, 150, 210)];
const WIDTH: f32 = 236.0;
const HEIGHT: f32 = 92.0;
const ICON: f32 = 24.0;

pub(super) fn key_name(keys: Keys, bound: &BoundKeys) -> String {
    bound.names.of(GUEST_KEYS.iter().find(|(_, own)| *own == keys).map(|(key, _)| *key))
}

pub(super) fn show(
    (screen, icons, guests, bound): (Res<Screen>, Res<Icons>, Res<Guests>, BoundKeys),
    (players, config): (Query<(&PlayerId, PlayerState)>, Res<CombatConfig>),
    (map_view, draw_time): (Res<MapView>, Res<DrawTime>),
) {
    let (painter, players) = (&screen.painter(), by_id(players));
    for (turn, (_, player)) in players.iter().enumerate().filter(|_| players.len() > 1) {
        let (color, class) = (COLORS[turn % COLORS.len()], player.attacker(&config.rules).class);
        let head = map_view.to_screen(player.body.interpolated(draw_time.fraction) - DVec2::Y * 78.0);
        outlined(painter, head, Align2::CENTER_BOTTOM, format!("P{}", turn + 1), 14.0, color);
        let Some(seat) = turn.checked_sub(1) else { continue };

        let foot = screen.free.right_bottom() - vec2(8.0, 82.0 + seat as f32 * (HEIGHT + 4.0));
        let frame = Align2::RIGHT_BOTTOM.anchor_size(foot, vec2(WIDTH, HEIGHT));
        plate(painter, frame);
        let (corner, full, hero) = (frame.min + vec2(8.0, 4.0), player.raised(), player.adventurer(&config.rules));
        outlined(
            painter,
            corner,
            Align2::LEFT_TOP,
            format!("P{} {}, level {}", turn + 1, class.title(), full.level),
            14.0,
            color,
        );
        let gauges = [
            (player.health.hp(), full.hp, Color32::from_rgb(236, 72, 84)),
            (player.mana.mp(), full.mp, Color32::from_rgb(64, 148, 240)),
        ];
        for (column, (now, full, color)) in [0.0, 112.0].into_iter().zip(gauges) {
            let rect = Rect::from_min_size(corner + vec2(column, 20.0), vec2(108.0, 13.0));
            gauge(painter, rect, now as f32 / full.max(1) as f32, color);
            outlined(painter, rect.center(), Align2::CENTER_CENTER, format!("{now} / {full}"), 11.0, Color32::WHITE);
        }
        if let Some(hero) = hero {
            let share = hero.progress.level_share(&hero.adventure.growth) as f32;
            gauge(painter, Rect::from_min_size(corner + vec2(0.0, 36.0), vec2(220.0, 3.0)), share, COLORS[2]);
        }
        let device = guests.seats.get(seat).map(|seat| seat.device);
        for (key, _) in config.rules.on_keys(class) {
            let name =
                if device == Some(Device::Keyboard) { key_name(Keys::skill(key), &bound) } else { key.to_string() };
            let rect = Rect::from_min_size(corner + vec2(f32::from(key - 1) * (ICON + 0.5), 42.0), vec2(ICON, ICON));
            skill(painter, rect, (key, if name == "none" { String::new() } else { name }), player, &config, &icons);
        }
        let potions = hero.map(|hero| format!("{} potions", hero.potions(true) + hero.potions(false)));
        let ammo = (!class.ammo.is_empty()).then(|| format!("{} {}", player.inventory.arrows, class.ammo_name()));
        let counts =
            Vec::from_iter([format!("{} coins", player.inventory.coins)].into_iter().chain(ammo).chain(potions));
        let waiting = format!("Press Start, or {}, to take this hero", key_name(Keys::JUMP, &bound));
        let text = if device.is_some() { counts.join(", ") } else { waiting };
        outlined(painter, corner + vec2(0.0, 69.0), Align2::LEFT_TOP, text, 12.0, CREAM);
    }
}

pub(super) fn show_joining(
    (screen, guests, bound, draw_time): (Res<Screen>, Res<Guests>, BoundKeys, Res<DrawTime>),
    config: Res<CombatConfig>,
    (game_art, mut art): (Res<GameArt>, ResMut<Art>),
) {
    let classes = config.rules.catalog.playable();
    let Some((device, class)) = guests.joining.map(|(device, choice)| (device, classes[choice % classes.len()])) else {
        return;
    };
    let (painter, top) = (&screen.painter(), screen.free.center_top() + vec2(0.0, 12.0));
    let frame = Align2::CENTER_TOP.anchor_size(top, vec2(460.0, 146.0));
    plate(painter, frame);
    if let Some(look) = game_art.portrait(class, &mut art) {
        let room = Rect::from_min_size(frame.min + vec2(4.0, 10.0), vec2(120.0, 120.0));
        look.paint(painter, look.at_rest().looped(draw_time.seconds), room, Color32::WHITE);
    }
    let [up, left, down, right, jump, attack, hp, mp, sheet, bag] = [
        Keys::UP,
        Keys::LEFT,
        Keys::DOWN,
        Keys::RIGHT,
        Keys::JUMP,
        Keys::ATTACK,
        Keys::HP_POTION,
        Keys::MP_POTION,
        Keys::CHARACTER,
        Keys::BAG,
    ]
    .map(|keys| key_name(keys, &bound));
    let help = match device {
        Device::Keyboard => format!(
            "{left} and {right} choose, {jump} joins, {attack} cancels.\nThen {up} {left} {down} {right} move, {jump} jumps and {attack} attacks.\n{hp} and {mp} drink, {sheet} is your sheet and {bag} your bag."
        ),
        Device::Pad(_) => "Left and right choose.\nThe jump button joins, and the attack button cancels.".to_owned(),
    };
    let seat = guests.seats.len() + 1;
    let lines = [
        (8.0, format!("Player {}", seat + 1), 14.0, COLORS[seat % COLORS.len()]),
        (26.0, format!("<  {}  >", class.title()), 26.0, GOLD),
        (60.0, crate::plumbing::error::printable(&class.about), 13.0, Color32::WHITE),
        (86.0, help, 13.0, CREAM),
    ];
    for (y, text, size, color) in lines {
        outlined(painter, frame.min + vec2(130.0, y), Align2::LEFT_TOP, text, size, color);
    }
}
