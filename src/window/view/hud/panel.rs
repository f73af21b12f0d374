//! Draws the open talk, shop or character sheet. A click is turned into the keys that would do the same.

use std::collections::VecDeque;

use bevy::prelude::{ButtonInput, KeyCode, Local, Query, Res, ResMut, Single};
use bevy_egui::egui::style::{ScrollAnimation, ScrollStyle};
use bevy_egui::egui::{Align2, Color32, Painter, Rect, ScrollArea, Sense, Stroke, StrokeKind, Ui, pos2, vec2};

use super::menu::enter_as_jump;
use super::style::{CREAM, GOLD, INK, Icons, font};
use crate::data::adventure::Npc;
use crate::data::art::LookName;
use crate::mechanics::physics::Keys;
use crate::play::combat::{CombatConfig, PlayerId, by_id};
use crate::play::progression::{Page, PlayerState, Row};
use crate::window::controls::{Action, BoundKeys};
use crate::window::session::Latch;
use crate::window::session::{Device, Guests};
use crate::window::view::{Art, DrawTime, GameArt, Screen};

const WIDTH: f32 = 580.0;
const MARGIN: f32 = 18.0;
const PORTRAIT: f32 = 104.0;
const ROW_HEIGHT: f32 = 38.0;
const TITLE_HEIGHT: f32 = 34.0;
const FOOT_HEIGHT: f32 = 24.0;
const FADED: Color32 = Color32::from_rgb(140, 116, 96);

/// Walks the panel's cursor to where the pointer wants it.
#[derive(Default)]
pub(super) struct Steering {
    page: Option<Page>,
    pointed_at: Option<usize>,
    /// Rows that have been clicked, and are not chosen yet.
    clicked: VecDeque<usize>,
    /// Where the cursor was last scrolled to, or sent by the pointer.
    known_row: Option<usize>,
    is_walking: bool,
}

impl Steering {
    /// Whether it was the player's keys that moved the cursor. A list must never move under the pointer.
    fn should_scroll_to(&mut self, row: usize) -> bool {
        self.known_row.replace(row) != Some(row) && !self.is_walking
    }

    fn press_keys(&mut self, cursor: usize, rows: usize, latch: &mut Latch) {
        if !latch.is_idle() {
            return;
        }
        self.clicked.retain(|row| *row < rows);
        let wanted = self.clicked.front().copied().or(self.pointed_at.take()).unwrap_or(cursor);
        (0..wanted.abs_diff(cursor)).for_each(|_| latch.press(if wanted < cursor { Keys::UP } else { Keys::DOWN }));
        self.is_walking = wanted != cursor;
        if !self.is_walking && self.clicked.pop_front().is_some() {
            latch.press(Keys::JUMP);
        }
    }
}

pub(super) fn show(
    (screen, icons, draw_time, mut art): (Res<Screen>, Res<Icons>, Res<DrawTime>, ResMut<Art>),
    (players, config, mut latch): (Query<(&PlayerId, PlayerState)>, Res<CombatConfig>, Single<&mut Latch>),
    (keys, keyboard, guests, game_art): (BoundKeys, Res<ButtonInput<KeyCode>>, Res<Guests>, Res<GameArt>),
    mut steering: Local<Steering>,
) {
    let players = by_id(players);
    let turn = players.iter().position(|(_, player)| player.panel.page.is_some()).unwrap_or(0);
    let Some((_, player)) = players.get(turn) else { return };
    let (panel, rules) = (player.panel, &config.rules);
    if steering.page != panel.page {
        *steering = Steering { page: panel.page.clone(), ..Steering::default() };
    }
    let Some(contents) = panel.page.as_ref().and_then(|page| page.contents(player.adventurer(rules)?, rules)) else {
        return;
    };
    let (painter, area) = (&screen.painter(), screen.free);
    let width = (area.width() - 16.0).clamp(2.0 * PORTRAIT, WIDTH);
    let indent = MARGIN + if contents.portrait.is_some() { PORTRAIT } else { 0.0 };
    let text = painter.layout(keys.fill_in(&contents.text), font(17.0), INK, width - indent - MARGIN);
    let head = MARGIN + (TITLE_HEIGHT + text.size().y + 10.0).max(indent - MARGIN + 6.0);
    let list_height =
        (area.height() - head - FOOT_HEIGHT - 100.0).max(ROW_HEIGHT).min(contents.rows.len() as f32 * ROW_HEIGHT);
    let size = vec2(width, head + list_height + FOOT_HEIGHT + 8.0);
    let frame = Rect::from_min_size(pos2(area.center().x - width / 2.0, area.top() + 14.0), size);
    painter.rect_filled(frame.translate(vec2(0.0, 5.0)), 14.0, Color32::from_black_alpha(70));
    painter.rect(frame, 14.0, CREAM, Stroke::new(2.5, INK), StrokeKind::Outside);
    let look_of = |npc: &Npc| match npc.in_game {
        Some(id) => game_art.character(game_art.map()?.npcs.iter().find(|it| it.id == id)?.art.as_ref()),
        None => Some(LookName::mob(&npc.look)),
    };
    let portrait = contents.portrait.as_ref().map(|npc| look_of(npc).unwrap_or(LookName::stand_in("villager")));
    if let Some(look) = portrait.and_then(|name| art.look(name)) {
        let room = Rect::from_min_size(frame.min + vec2(10.0, 12.0), vec2(PORTRAIT, PORTRAIT));
        look.paint(painter, look.at_rest().looped(draw_time.seconds), room, Color32::WHITE);
    }
    let corner = frame.min + vec2(indent, MARGIN - 4.0);
    painter.text(corner, Align2::LEFT_TOP, &contents.title, font(24.0), Color32::from_rgb(176, 84, 30));
    painter.galley(corner + vec2(0.0, TITLE_HEIGHT), text, INK);

    let list = Rect::from_min_size(frame.min + vec2(12.0, head), vec2(width - 24.0, list_height));
    let mut ui = screen.ui("adventure panel", list);
    ui.set_clip_rect(area);
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().scroll = ScrollStyle { bar_width: 10.0, ..ScrollStyle::solid() };
    ui.visuals_mut().extreme_bg_color = INK.gamma_multiply(0.12);
    ui.visuals_mut().widgets.inactive.bg_fill = FADED;
    let rows = |ui: &mut Ui| show_rows(ui, &contents.rows, panel.row, &icons, &mut steering);
    ScrollArea::vertical().min_scrolled_height(ROW_HEIGHT).auto_shrink(false).animated(false).show(&mut ui, rows);
    let [up, down, jump, attack] = [Action::Up, Action::Down, Action::Jump, Action::Attack].map(|it| keys.name(it));
    let moving = if contents.rows.len() > 1 { format!("{up}, {down}: move      ") } else { String::new() };
    let help = match turn {
        0 => format!("{moving}{jump}: choose      {attack}: close"),
        _ if guests.seats.get(turn - 1).is_some_and(|seat| seat.device == Device::Keyboard) => {
            let [jump, attack] = [Keys::JUMP, Keys::ATTACK].map(|it| super::party::key_name(it, &keys));
            format!("Player {}      {jump}: choose      {attack}: close", turn + 1)
        }
        _ => format!("Player {}: jump chooses, and attack closes", turn + 1),
    };
    painter.text(frame.center_bottom() - vec2(0.0, 8.0), Align2::CENTER_BOTTOM, help, font(13.0), FADED);

    if turn > 0 {
        return steering.clicked.clear();
    } else if enter_as_jump(&keyboard, &keys.settings) == Keys::JUMP {
        steering.clicked.push_back(panel.row);
    }
    steering.press_keys(panel.row, contents.rows.len(), &mut latch);
}

fn show_rows(ui: &mut Ui, rows: &[Row], cursor: usize, icons: &Icons, steering: &mut Steering) {
    for (place, row) in rows.iter().enumerate() {
        let (room, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
        let (rect, painter) = (room.shrink(1.0), ui.painter());
        if place == cursor {
            painter.rect(rect, 8.0, GOLD, Stroke::new(1.5, INK), StrokeKind::Inside);
            if steering.should_scroll_to(cursor) {
                response.scroll_to_me_animation(None, ScrollAnimation::none());
            }
        } else {
            painter.rect_filled(rect, 8.0, INK.gamma_multiply(if response.hovered() { 0.16 } else { 0.06 }));
        }
        draw_row(&painter.with_clip_rect(rect), rect, row, icons);
        if response.clicked() {
            steering.clicked.push_back(place);
        } else if response.hovered() && ui.input(|input| input.pointer.delta() != vec2(0.0, 0.0)) {
            steering.pointed_at = Some(place);
        }
    }
}

fn draw_row(painter: &Painter, rect: Rect, row: &Row, icons: &Icons) {
    let (color, tint) = if row.refusal.is_some() { (FADED, Color32::from_gray(190)) } else { (INK, Color32::WHITE) };
    let mut left = rect.left_center() + vec2(10.0, 0.0);
    if let Some(icon) = &row.icon {
        icons.paint(painter, icon, Rect::from_center_size(left + vec2(12.0, 0.0), vec2(32.0, 32.0)), tint);
        left.x += 36.0;
    }
    let lift = if row.detail.is_empty() { 0.0 } else { 7.0 };
    painter.text(left - vec2(0.0, lift), Align2::LEFT_CENTER, &row.label, font(16.0), color);
    painter.text(left + vec2(0.0, 9.0), Align2::LEFT_CENTER, &row.detail, font(12.5), color.gamma_multiply(0.85));
    painter.text(rect.right_center() - vec2(12.0, 0.0), Align2::RIGHT_CENTER, &row.amount, font(16.0), color);
}
