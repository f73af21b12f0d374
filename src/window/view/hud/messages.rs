//! Errors, which stay until they are mended or dismissed, and toasts, which pass.

use bevy::prelude::{MessageReader, Real, Res, ResMut, State, Time};
use bevy_egui::egui::{self, Align2, Color32, LayerId, Order, RichText, vec2};

use super::style::{CREAM, RED, note};
use crate::play::combat::CombatEvent;
use crate::play::progression::ProgressEvent;
use crate::window::controls::BoundKeys;
use crate::window::session::{AppState, ErrorSource, Notices};
use crate::window::view::{Screen, StudioSwitch};

/// Says when an attack fails for want of a skill, MP or arrows. An open studio says so itself.
pub(super) fn toast_shortages(
    mut events: MessageReader<CombatEvent>,
    mut notices: ResMut<Notices>,
    studio: Option<Res<StudioSwitch>>,
) {
    let is_wanted = super::studio_is_closed(studio);
    for event in events.read() {
        if let CombatEvent::Lacking(reason) = event
            && is_wanted
        {
            notices.toast(reason);
        }
    }
}

pub(super) fn toast_news(mut events: MessageReader<ProgressEvent>, mut notices: ResMut<Notices>, keys: BoundKeys) {
    for event in events.read() {
        if let ProgressEvent::News(text) = event {
            notices.toast(keys.fill_in(text));
        }
    }
}

pub(super) fn show(
    screen: Res<Screen>,
    time: Res<Time<Real>>,
    state: Res<State<AppState>>,
    mut notices: ResMut<Notices>,
) {
    // The menu would hide what is said about its own choices.
    let layer =
        if *state == AppState::Menu { LayerId::new(Order::Tooltip, "toasts".into()) } else { LayerId::background() };
    let room = screen.covered.unwrap_or(screen.free);
    let painter = &egui::Painter::new(screen.ctx.clone(), layer, room);
    let elapsed = time.delta_secs();
    notices.toasts.retain_mut(|(_, seconds)| {
        *seconds -= elapsed;
        *seconds > 0.0
    });
    let mut foot = room.center_bottom() - vec2(0.0, 82.0);
    for (text, _) in notices.toasts.iter().rev() {
        foot.y = note(painter, foot, Align2::CENTER_BOTTOM, text, CREAM).top() - 4.0;
    }
    if notices.errors.is_empty() {
        return;
    }
    let area =
        egui::Area::new("errors".into()).pivot(Align2::CENTER_TOP).fixed_pos(room.center_top() + vec2(0.0, 10.0));
    area.show(painter.ctx(), |ui| {
        ui.set_max_width((room.width() - 40.0).clamp(100.0, 860.0));
        notices.errors.retain(|source, text| {
            let frame =
                egui::Frame::window(ui.style()).fill(Color32::from_rgb(70, 24, 30)).stroke((1.5, RED)).inner_margin(10);
            let kept = frame.show(ui, |ui| {
                ui.label(RichText::new(text.as_str()).monospace().color(Color32::WHITE));
                ui.horizontal(|ui| {
                    let dismissed = ui.button("Dismiss").clicked();
                    if *source == ErrorSource::Art {
                        ui.label("The last good art, or the built-in art, stands in. Mend the file, and it reloads.");
                    } else if *source != ErrorSource::Other {
                        ui.label("The last good version is still in use. Mend the file, and it reloads.");
                    }
                    !dismissed
                })
            });
            kept.inner.inner
        });
    });
}
