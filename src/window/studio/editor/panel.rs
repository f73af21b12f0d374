//! The Edit tab's panel: the tools, snapping, the inspector and the map's own settings.

use bevy::math::DVec2;
use bevy::prelude::{Commands, Local, Res, ResMut};
use bevy_egui::egui::{self, Button, ComboBox, DragValue, RichText, Ui};

use super::editable::{Editable, Picking};
use super::palette::Choices;
use super::portals::PortalLinks;
use super::state::Editor;
use super::tools::Tool;
use super::widgets::row;
use crate::data::map::{Map, Part, ThemePart, ViewBounds};
use crate::play::level::{Level, MapProgress};
use crate::play::sim::Edit;
use crate::plumbing::error::printable;
use crate::window::session::{Documents, Request};
use crate::window::studio::level::Findings;
use crate::window::studio::pointer::Inspected;
use crate::window::studio::reach::ReachPanel;
use crate::window::studio::side_panel::{TabArea, scrolled, section};
use crate::window::view::Art;
use crate::window::view::hud::style::GOLD;

const TOOL_COLUMNS: usize = 5;
/// A map with more backgrounds than this is rare, and the rest are left out of the list.
const LISTED_BACKGROUNDS: usize = 32;
const TOOL_GAP: f32 = 4.0;

pub(in crate::window::studio) fn show_tab(
    mut commands: Commands,
    (mut area, mut editor, progress): (ResMut<TabArea>, ResMut<Editor>, Res<MapProgress>),
    mut documents: Documents,
    (reach, mut inspected): (ReachPanel, Inspected),
    mut art: ResMut<Art>,
    (mut findings, mut links, mut choices): (Local<Findings>, Local<PortalLinks>, Local<Choices>),
) {
    let Documents { maps, tuning, level, notices, game } = &mut documents;
    let game = game.game.as_ref();
    links.game = game.cloned();
    let document = editor.open(maps, level);
    let (level, is_settled) = (document.level.clone(), document.is_settled());
    let mut map = Map::clone(&level.map);
    choices.update(&mut art, &map.theme);
    // The map check may be scrolled out of sight.
    if let Some(worst) = reach.findings().first() {
        area.show_foot("worst finding", |ui| {
            _ = ui.colored_label(GOLD, format!("Mend this: {}", printable(&worst.text)))
        });
    }
    area.show(|ui| {
        tool_buttons(ui, &mut editor);
        snapping(ui, &mut editor);
        ui.separator();
        scrolled(ui, "edit", |ui| {
            editor.palette(ui, &choices, &mut art, &level, &tuning.tuning);
            editor.inspect(ui, &mut map, &tuning.tuning, inspected.map_view.focus);
            if let Some(Part::Portal(index)) = editor.single()
                && let Some(remark) = links.show(ui, &mut map, index, &level.source, maps)
            {
                notices.toast(remark);
            }
            if !editor.selection.is_empty() {
                ui.weak("The arrows nudge it, and with Shift by 10. Esc lets go.");
            }
            ui.push_id("below the inspector", |ui| {
                reach.flags(ui, &mut inspected);
                section(ui, "Map", true, |ui| {
                    settings(ui, &mut map, &mut editor, &level);
                    editor.looks(ui, &mut map, &choices);
                    let mut with_mobs = progress.with_mobs;
                    if ui.checkbox(&mut with_mobs, "Mobs walk while I edit").changed() {
                        commands.queue(Request::Edit(Edit::Mobs(with_mobs)));
                    }
                });
                section(ui, "Map check", true, |ui| {
                    reach.summary(ui, &mut inspected);
                    if is_settled {
                        findings.update(&level, &tuning.tuning, maps, game);
                    }
                    inspected.map_view.pan = findings.show(ui, &level, &reach).or(inspected.map_view.pan);
                });
            });
        });
    });
    let document = maps.of(&level);
    document.set(map);
    editor.follow(document);
}

fn tool_buttons(ui: &mut Ui, editor: &mut Editor) {
    let width = (ui.available_width() - (TOOL_COLUMNS - 1) as f32 * TOOL_GAP) / TOOL_COLUMNS as f32;
    for tools in Tool::all().chunks(TOOL_COLUMNS) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = TOOL_GAP;
            ui.spacing_mut().button_padding.x = 0.0;
            for &tool in tools {
                if ui.add_sized([width, 22.0], Button::new(tool.name()).selected(editor.tool == tool)).clicked() {
                    editor.choose(tool);
                }
            }
        });
    }
    // Always the same height, so that nothing below it jumps.
    ui.allocate_ui(egui::vec2(ui.available_width(), 44.0), |ui| {
        ui.set_min_height(44.0);
        ui.label(editor.tool.hint());
        ui.label(RichText::new("Right-click drops the hero. Right-drag pans, and scrolling zooms.").size(11.0).weak());
    });
}

fn snapping(ui: &mut Ui, editor: &mut Editor) {
    let snapping = &mut editor.snapping;
    ui.horizontal(|ui| {
        ui.label("Snap").on_hover_text("Hold Ctrl or Alt to suspend it");
        ui.toggle_value(&mut snapping.to_grid, "grid");
        ui.add(DragValue::new(&mut snapping.grid).range(1..=200).max_decimals(0).suffix(" px"));
        ui.toggle_value(&mut snapping.to_points, "points");
        ui.toggle_value(&mut snapping.to_level, "level");
        ui.toggle_value(&mut snapping.to_jump_limit, "jump limit")
            .on_hover_text("A dragged platform stops where the farthest jump still lands on it");
    });
}

fn settings(ui: &mut Ui, map: &mut Map, editor: &mut Editor, level: &Level) {
    row(ui, "Title", |ui| _ = ui.add(egui::TextEdit::singleline(&mut map.name).hint_text(level.name())));
    row(ui, "Friction", |ui| {
        ui.add(DragValue::new(&mut map.friction).range(0.01..=1.0).clamp_existing_to_range(false).speed(0.01));
        ui.weak("below 1 is ice");
    });
    ui.horizontal(|ui| {
        ui.checkbox(&mut map.underwater, "Under water");
        ui.checkbox(&mut map.no_jump, "No jumping");
        ui.checkbox(&mut map.no_drop, "No dropping");
    });
    row(ui, "View", |ui| {
        if ui
            .button("Edit the bounds")
            .on_hover_text("They bound the camera, and left and right are the map's sides")
            .clicked()
        {
            let (min, max) = (level.geometry.min - DVec2::Y * 400.0, level.geometry.max + DVec2::Y * 160.0);
            let (given, usual) = (map.view, ViewBounds::around(min, max));
            map.view = ViewBounds {
                left: given.left.or(usual.left),
                top: given.top.or(usual.top),
                right: given.right.or(usual.right),
                bottom: given.bottom.or(usual.bottom),
            };
            editor.choose(Tool::Select);
            editor.select(vec![Part::View(0)]);
        }
        if map.view == ViewBounds::default() {
            ui.weak("now automatic");
        }
    });
}

impl Editor {
    fn looks(&mut self, ui: &mut Ui, map: &mut Map, choices: &Choices) {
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
            map.pictures.iter().enumerate().filter(|(_, it)| it.picking() == Picking::Never).take(LISTED_BACKGROUNDS)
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
