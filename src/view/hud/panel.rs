//! Draws the open talk, shop or character sheet. A click is turned into the keys that would do the same.

use bevy::prelude::{ButtonInput, KeyCode, Local, Res, ResMut, Single, With};
use bevy_egui::egui::{Align2, Color32, Painter, Rect, Sense, Stroke, StrokeKind, pos2, vec2};

use super::menu::enter_as_jump;
use super::style::{CREAM, GOLD, INK, Icons, font};
use crate::art::LookName;
use crate::combat::{Archer, CombatConfig};
use crate::controls::{Action, BoundKeys};
use crate::level::Player;
use crate::physics::Keys;
use crate::progression::{Panel, Progress, Row};
use crate::session::Latch;
use crate::view::{Art, DrawTime, Screen};

const WIDTH: f32 = 580.0;
const MARGIN: f32 = 18.0;
const PORTRAIT: f32 = 104.0;
const ROW_HEIGHT: f32 = 38.0;
const TITLE_HEIGHT: f32 = 34.0;
const FOOT_HEIGHT: f32 = 24.0;
const FADED: Color32 = Color32::from_rgb(140, 116, 96);

/// The row that the pointer has asked for, which the cursor is on its way to.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    row: usize,
    chooses: bool,
}

pub(super) fn show(
    (screen, icons, draw_time, mut art): (Res<Screen>, Res<Icons>, Res<DrawTime>, ResMut<Art>),
    (panel, progress, config): (Res<Panel>, Res<Progress>, Res<CombatConfig>),
    (archer, mut latch): (Single<&Archer, With<Player>>, Single<&mut Latch>),
    (keys, keyboard): (BoundKeys, Res<ButtonInput<KeyCode>>),
    mut aim: Local<Option<Aim>>,
) {
    let Some(contents) = panel.page.as_ref().and_then(|page| page.contents(&progress, archer.coins, &config.rules))
    else {
        return *aim = None;
    };
    let (painter, area) = (&screen.painter(), screen.free);
    let width = WIDTH.min(area.width() - 16.0);
    let indent = MARGIN + if contents.portrait.is_some() { PORTRAIT } else { 0.0 };
    let text = painter.layout(keys.fill_in(&contents.text), font(17.0), INK, width - indent - MARGIN);
    let head = MARGIN + (TITLE_HEIGHT + text.size().y + 10.0).max(indent - MARGIN + 6.0);
    // A long list scrolls with its cursor.
    let shown = (((area.height() - head - FOOT_HEIGHT - 100.0) / ROW_HEIGHT) as usize).clamp(1, contents.rows.len());
    let first = panel.row.saturating_sub(shown / 2).min(contents.rows.len() - shown);
    let size = vec2(width, head + shown as f32 * ROW_HEIGHT + FOOT_HEIGHT + 8.0);
    let frame = Rect::from_min_size(pos2(area.center().x - width / 2.0, area.top() + 14.0), size);
    painter.rect_filled(frame.translate(vec2(0.0, 5.0)), 14.0, Color32::from_black_alpha(70));
    painter.rect(frame, 14.0, CREAM, Stroke::new(2.5, INK), StrokeKind::Outside);
    if let Some(look) = contents.portrait.as_ref().and_then(|look| art.look(LookName::mob(look))) {
        let room = Rect::from_min_size(frame.min + vec2(10.0, 12.0), vec2(PORTRAIT, PORTRAIT));
        look.paint(painter, look.at_rest().looped(draw_time.seconds), room, Color32::WHITE);
    }
    let corner = frame.min + vec2(indent, MARGIN - 4.0);
    painter.text(corner, Align2::LEFT_TOP, &contents.title, font(24.0), Color32::from_rgb(176, 84, 30));
    painter.galley(corner + vec2(0.0, TITLE_HEIGHT), text, INK);

    let ui = screen.ui("adventure panel", frame);
    for (place, row) in contents.rows.iter().enumerate().skip(first).take(shown) {
        let top = frame.min + vec2(12.0, head + (place - first) as f32 * ROW_HEIGHT);
        let rect = Rect::from_min_size(top, vec2(width - 24.0, ROW_HEIGHT - 2.0));
        let response = ui.interact(rect, ui.id().with(place), Sense::CLICK);
        if place == panel.row {
            painter.rect(rect, 8.0, GOLD, Stroke::new(1.5, INK), StrokeKind::Inside);
        } else {
            painter.rect_filled(rect, 8.0, INK.gamma_multiply(if response.hovered() { 0.16 } else { 0.06 }));
        }
        draw_row(&painter.with_clip_rect(rect), rect, row, &icons);
        let has_moved = response.hovered() && ui.input(|input| input.pointer.delta() != vec2(0.0, 0.0));
        if (response.clicked() || (has_moved && shown == contents.rows.len())) && !aim.is_some_and(|aim| aim.chooses) {
            *aim = Some(Aim { row: place, chooses: response.clicked() });
        }
    }
    let [up, down, jump, attack] = [Action::Up, Action::Down, Action::Jump, Action::Attack].map(|it| keys.name(it));
    let moving = if contents.rows.len() > 1 { format!("{up}, {down}: move      ") } else { String::new() };
    let help = format!("{moving}{jump}: choose      {attack}: close");
    painter.text(frame.center_bottom() - vec2(0.0, 8.0), Align2::CENTER_BOTTOM, help, font(13.0), FADED);

    if enter_as_jump(&keyboard, &keys.settings) == Keys::JUMP {
        *aim = Some(Aim { row: panel.row, chooses: true });
    }
    if let Some(Aim { row, chooses }) = aim.take_if(|_| latch.is_idle()).filter(|aim| aim.row < contents.rows.len()) {
        (0..row.abs_diff(panel.row)).for_each(|_| latch.press(if row < panel.row { Keys::UP } else { Keys::DOWN }));
        if row != panel.row {
            *aim = chooses.then_some(Aim { row, chooses });
        } else if chooses {
            latch.press(Keys::JUMP);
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
