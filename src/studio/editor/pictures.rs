//! The settings of a placed picture, and those of the map's looks.

use bevy::math::DVec2;
use bevy_egui::egui::{Button, ComboBox, DragValue, Ui};

use super::inspector::{choice, layer_choice, number, row};
use super::palette::Choices;
use super::{Editor, Tool};
use crate::map::edit::Part;
use crate::map::{Map, Picture, Point, Repeat, ThemePart, parallax_shift};

/// More are picked in the map.
const LISTED_BACKGROUNDS: usize = 32;

fn fraction(ui: &mut Ui, prefix: &str, value: &mut f64, range: std::ops::RangeInclusive<f64>) {
    ui.add(
        DragValue::new(value).prefix(prefix).range(range).clamp_existing_to_range(false).speed(0.01).max_decimals(3),
    );
}

/// `focus` is where the camera looks.
pub(super) fn inspect_picture(ui: &mut Ui, picture: &mut Picture, focus: DVec2) {
    layer_choice(ui, &mut picture.layer);
    row(ui, "Drawn", |ui| {
        if picture.size.is_none() {
            fraction(ui, "scale ", &mut picture.scale, 0.01..=100.0);
        }
        fraction(ui, "opacity ", &mut picture.opacity, 0.0..=1.0);
        number(ui, "° ", &mut picture.rotation);
        ui.checkbox(&mut picture.flip, "Flip");
    });
    let before = picture.parallax;
    row(ui, "Parallax", |ui| {
        fraction(ui, "x ", &mut picture.parallax.0, -10.0..=10.0);
        fraction(ui, "y ", &mut picture.parallax.1, -10.0..=10.0);
        ui.label("Repeat");
        choice(ui, "repeat", &mut picture.repeat, &Repeat::ALL);
    });
    // So that it stays where it is on the screen.
    if picture.parallax != before {
        picture.at = (picture.at.vector() + parallax_shift(before, focus) - parallax_shift(picture.parallax, focus))
            .round()
            .into();
    }
    row(ui, "Drift", |ui| _ = number(ui, "x ", &mut picture.drift.0) | number(ui, "y ", &mut picture.drift.1));
}

/// One that repeats, or moves with the camera, would be in the way of every click. It is chosen from a list.
pub(super) fn is_background(picture: &Picture) -> bool {
    picture.repeat != Repeat::Never || picture.parallax != Point(1.0, 1.0)
}

impl Editor {
    pub(super) fn looks(&mut self, ui: &mut Ui, map: &mut Map, choices: &Choices) {
        row(ui, "Theme", |ui| {
            ComboBox::from_id_salt("theme").selected_text(&*map.theme).truncate().show_ui(ui, |ui| {
                for theme in &choices.themes {
                    ui.selectable_value(&mut map.theme, theme.clone(), &**theme);
                }
            });
            ui.label("Music");
            ComboBox::from_id_salt("music").selected_text(map.music.as_deref().unwrap_or("none")).truncate().show_ui(
                ui,
                |ui| {
                    ui.selectable_value(&mut map.music, None, "none");
                    for name in &choices.music {
                        ui.selectable_value(&mut map.music, Some(name.clone()), name);
                    }
                },
            );
        });
        row(ui, "Hide", |ui| {
            for part in ThemePart::ALL {
                let is_hidden = map.hide.contains(&part);
                if ui.add(Button::selectable(is_hidden, format!("{part:?}").to_lowercase())).clicked() {
                    map.hide.retain(|hidden| *hidden != part);
                    map.hide.extend((!is_hidden).then_some(part));
                }
            }
        });
        for (index, picture) in
            map.pictures.iter().enumerate().filter(|(_, it)| is_background(it)).take(LISTED_BACKGROUNDS)
        {
            row(ui, &format!("Layer {}", picture.layer), |ui| {
                if ui
                    .add(Button::selectable(self.single() == Some(Part::Picture(index)), &picture.art).truncate())
                    .clicked()
                {
                    self.choose(Tool::Select);
                    self.select(vec![Part::Picture(index)]);
                }
            });
        }
    }
}
