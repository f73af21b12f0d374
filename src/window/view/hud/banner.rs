//! Words across the screen, for a new level, a finished quest, a pause and silence.

use bevy::prelude::{Local, MessageReader, Res, Single, State, With};
use bevy_egui::egui::{Align2, vec2};

use super::style::{CREAM, GOLD, note, outlined};
use crate::play::level::Lead;
use crate::play::progression::{Choice, Progress, ProgressEvent};
use crate::window::controls::{Action, BoundKeys};
use crate::window::session::{AppState, Playback};
use crate::window::view::{DrawTime, Screen};

const SECONDS: f64 = 2.6;

pub(super) fn show(
    (screen, draw_time, progress): (Res<Screen>, Res<DrawTime>, Single<&Progress, With<Lead>>),
    mut events: MessageReader<ProgressEvent>,
    mut banner: Local<(String, f64)>,
) {
    for event in events.read() {
        match event {
            ProgressEvent::LevelUp => *banner = (format!("Level {}!", progress.level), draw_time.seconds),
            ProgressEvent::Chose(Choice::Finish(_)) => *banner = ("Quest complete!".to_owned(), draw_time.seconds),
            _ => {}
        }
    }
    let (text, age) = (&banner.0, draw_time.seconds - banner.1);
    if (0.0..SECONDS).contains(&age) {
        let color = GOLD.gamma_multiply(((SECONDS - age) * 2.0).min(1.0) as f32);
        let drop = 30.0 * (1.0 - 5.0 * age).max(0.0).powi(2) as f32;
        let at = screen.free.center() + vec2(0.0, 36.0 - drop);
        outlined(&screen.painter(), at, Align2::CENTER_BOTTOM, text, 46.0, color);
    }
}

pub(super) fn show_pause(screen: Res<Screen>, playback: Res<Playback>, state: Res<State<AppState>>) {
    if playback.paused && *state != AppState::Menu {
        outlined(
            &screen.painter(),
            screen.free.center_top() + vec2(0.0, 70.0),
            Align2::CENTER_TOP,
            "Paused",
            30.0,
            GOLD,
        );
    }
}

/// For as long as it lasts, since the setting is still there at the next visit.
pub(super) fn show_mute(screen: Res<Screen>, keys: BoundKeys) {
    if keys.settings.muted {
        // Beside the minimap.
        let (at, text) = (screen.free.min + vec2(210.0, 8.0), format!("Muted ({})", keys.name(Action::Mute)));
        note(&screen.painter(), at, Align2::LEFT_TOP, text, CREAM);
    }
}
