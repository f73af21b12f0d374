//! Errors, which stay until they are mended or dismissed, and toasts, which pass.

use bevy::prelude::{Real, Time, World};
use bevy_egui::egui::{self, Align2, Color32, Painter, RichText, vec2};

use super::style::{CREAM, RED, note};
use crate::game::{ErrorSource, Notices};

pub(super) fn show(painter: &Painter, world: &mut World) {
    let elapsed = world.resource::<Time<Real>>().delta_secs();
    let (stage, mut notices) = (painter.clip_rect(), world.resource_mut::<Notices>());
    notices.toasts.retain_mut(|(_, seconds)| {
        *seconds -= elapsed;
        *seconds > 0.0
    });
    let mut foot = stage.center_bottom() - vec2(0.0, 66.0);
    for (text, _) in notices.toasts.iter().rev() {
        foot.y = note(painter, foot, Align2::CENTER_BOTTOM, text, CREAM).top() - 4.0;
    }
    if notices.errors.is_empty() {
        return;
    }
    let area =
        egui::Area::new("errors".into()).pivot(Align2::CENTER_TOP).fixed_pos(stage.center_top() + vec2(0.0, 10.0));
    area.show(painter.ctx(), |ui| {
        ui.set_max_width((stage.width() - 40.0).clamp(100.0, 860.0));
        notices.errors.retain(|source, text| {
            let frame =
                egui::Frame::window(ui.style()).fill(Color32::from_rgb(70, 24, 30)).stroke((1.5, RED)).inner_margin(10);
            let kept = frame.show(ui, |ui| {
                ui.label(RichText::new(text.as_str()).monospace().color(Color32::WHITE));
                ui.horizontal(|ui| {
                    let dismissed = ui.button("Dismiss").clicked();
                    if *source != ErrorSource::Other {
                        ui.label("The last good version is still in use. Mend the file, and it reloads.");
                    }
                    !dismissed
                })
            });
            kept.inner.inner
        });
    });
}
