//! The Art page: the project's own pictures, and a dropped one being cut, watched and added.

use bevy::prelude::{Local, ResMut};
use bevy_egui::egui::{self, Color32, ComboBox, DragValue, Rect, Sense, TextEdit, TextureHandle, Ui, pos2, vec2};

use super::entries::page;
use super::form::row;
use super::{Bench, MainArea, under_bar};
use crate::data::art::adding::{ANIMATIONS, MAX_CELLS, NewArt, USES};
use crate::data::art::{Kind, LookName};
use crate::plumbing::files::path_from;
use crate::window::session::PictureFiles;
use crate::window::studio::side_panel::TabArea;
use crate::window::view::dialogs::{Dialogs, FileAction};
use crate::window::view::hud::style::GOLD;

const SWATCH: egui::Vec2 = vec2(132.0, 124.0);
const BACK: Color32 = Color32::from_gray(84);
/// A larger picture is shown smaller.
const TEXTURE_SIDE: u32 = 2048;

pub(super) fn show(
    (mut main, mut side, mut dialogs): (ResMut<MainArea>, ResMut<TabArea>, ResMut<Dialogs>),
    (mut bench, mut files): (Bench, ResMut<PictureFiles>),
    mut adding: Local<Option<(NewArt, TextureHandle)>>,
) {
    let project = bench.project.current.as_ref().map(|project| project.folder.clone());
    let bar = |ui: &mut Ui| {
        if project.is_none() {
            ui.label("Pictures are kept in a project, and none is open.");
            ui.button("New game…").clicked().then(|| dialogs.new_game());
            return;
        }
        ui.button("Add pictures…").clicked().then(|| dialogs.ask(FileAction::AddPictures));
        ui.weak(if files.0.is_empty() {
            "Or drop them on the window.".to_owned()
        } else {
            format!("{} more after this one.", files.0.len())
        });
    };
    let Some((mut ui, project)) = under_bar(&mut main, bar).zip(project.clone()) else { return };
    if adding.is_none() && !files.0.is_empty() {
        let opened = NewArt::open(&files.0.remove(0)).map(|art| {
            let (width, height) = art.picture.dimensions();
            let by = width.max(height).div_ceil(TEXTURE_SIDE);
            let small = image::imageops::thumbnail(&art.picture, (width / by).max(1), (height / by).max(1));
            let pixels =
                egui::ColorImage::from_rgba_unmultiplied([small.width() as usize, small.height() as usize], &small);
            *adding = Some((art, ui.ctx().load_texture("new art", pixels, egui::TextureOptions::LINEAR)));
        });
        bench.tell(opened);
    }
    let Some((art, texture)) = &mut *adding else { return page(&mut ui, |ui| own_pictures(ui, &mut bench)) };
    sheet(&mut ui, art, texture);
    let mut is_done = false;
    side.show_scrolled("new art", |ui| {
        ui.horizontal(|ui| {
            if ui.button("Add it").clicked() {
                let added = art
                    .add_to(&project)
                    .map(|path| bench.documents.notices.toast(format!("Added {}", path_from(&project, &path))));
                is_done = added.is_ok();
                bench.tell(added);
            }
            is_done |= ui.button("Leave it out").clicked();
        });
        settings(ui, art, texture);
    });
    adding.take_if(|_| is_done);
}

fn own_pictures(ui: &mut Ui, bench: &mut Bench) {
    let (names, seconds) = (bench.art.folder().own_names(Kind::Picture, ""), ui.input(|input| input.time));
    ui.horizontal_wrapped(|ui| {
        names.is_empty().then(|| {
            ui.weak("The project has no pictures of its own yet. The built-in ones are always there to pick.")
        });
        for name in &names {
            let (room, _) = ui.allocate_exact_size(SWATCH, Sense::hover());
            let picture = room.with_max_y(room.bottom() - 18.0).shrink(4.0);
            if let Some(look) =
                ui.is_rect_visible(room).then(|| bench.art.look(LookName::picture(name, ".".as_ref(), None))).flatten()
            {
                ui.painter().rect_filled(picture, 4.0, BACK);
                look.paint(ui.painter(), look.animation("walk").looped(seconds), picture.shrink(6.0), Color32::WHITE);
                ui.painter_at(room).text(
                    room.center_bottom(),
                    egui::Align2::CENTER_BOTTOM,
                    name,
                    egui::FontId::proportional(11.0),
                    ui.visuals().text_color(),
                );
            }
            let corner = egui::Align2::RIGHT_TOP.anchor_size(picture.right_top(), vec2(52.0, 20.0));
            if ui.is_rect_visible(room) && ui.place(corner, egui::Button::new("Delete").small()).clicked() {
                let deleted = bench.delete_picture(name);
                bench.tell(deleted);
            }
        }
    });
}

fn fitted(size: egui::Vec2, room: Rect) -> Rect {
    Rect::from_center_size(room.center(), size * (room.size() / size).min_elem().min(4.0))
}

/// The whole picture, with its cuts.
fn sheet(ui: &mut Ui, art: &NewArt, texture: &TextureHandle) {
    let (rect, painter) = (fitted(texture.size_vec2(), ui.available_rect_before_wrap().shrink(20.0)), ui.painter());
    painter.rect_filled(rect, 0.0, BACK);
    painter.image(texture.id(), rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
    (1..art.grid.x).for_each(|cut| {
        _ = painter.vline(rect.lerp_inside(vec2(cut as f32 / art.grid.x as f32, 0.0)).x, rect.y_range(), (1.0, GOLD))
    });
    (1..art.grid.y).for_each(|cut| {
        _ = painter.hline(rect.x_range(), rect.lerp_inside(vec2(0.0, cut as f32 / art.grid.y as f32)).y, (1.0, GOLD))
    });
}

fn settings(ui: &mut Ui, art: &mut NewArt, texture: &TextureHandle) {
    row(ui, "Name", "", |ui| _ = ui.add(TextEdit::singleline(&mut art.name).char_limit(60).desired_width(180.0)));
    row(ui, "Use as", "", |ui| {
        ui.horizontal_wrapped(|ui| {
            (0..).zip(USES).for_each(|(place, (name, _))| _ = ui.selectable_value(&mut art.purpose, place, name))
        });
    });
    if !art.can_be_cut() {
        art.grid = bevy::math::UVec2::ONE;
        ui.weak("Pictures with the same name make one theme. What it lacks comes from the meadow.");
        return;
    }
    row(ui, "Frames", "", |ui| {
        ui.horizontal(|ui| {
            ui.add(
                DragValue::new(&mut art.grid.x)
                    .range(1..=MAX_CELLS.min(art.picture.width()))
                    .speed(0.05)
                    .suffix(" across"),
            );
            ui.add(
                DragValue::new(&mut art.grid.y)
                    .range(1..=MAX_CELLS.min(art.picture.height()))
                    .speed(0.05)
                    .suffix(" down"),
            );
            ui.add(DragValue::new(&mut art.ms).range(10..=2000).suffix(" ms"));
        });
    });
    let (grid, tick) =
        (vec2(art.grid.x as f32, art.grid.y as f32), (ui.input(|input| input.time) * 1000.0) as u32 / art.ms);
    let (rows, length) = if art.is_character() { (art.grid.y, art.grid.x) } else { (1, art.grid.element_product()) };
    for line in 0..rows {
        ui.horizontal(|ui| {
            let ((room, _), frame) =
                (ui.allocate_exact_size(vec2(84.0, 56.0), Sense::hover()), line * art.grid.x + tick % length);
            let cell = Rect::from_min_size(
                (vec2((frame % art.grid.x) as f32, (frame / art.grid.x) as f32) / grid).to_pos2(),
                vec2(1.0, 1.0) / grid,
            );
            ui.painter().rect_filled(room, 4.0, BACK);
            ui.painter().image(
                texture.id(),
                fitted(texture.size_vec2() / grid, room.shrink(2.0)),
                cell,
                Color32::WHITE,
            );
            if art.is_character() && art.grid != bevy::math::UVec2::ONE {
                let own = &mut art.rows[line as usize];
                ComboBox::from_id_salt(line)
                    .selected_text(*own)
                    .show_ui(ui, |ui| ANIMATIONS.into_iter().for_each(|it| _ = ui.selectable_value(own, it, it)));
            }
        });
    }
    art.is_character().then(|| ui.checkbox(&mut art.faces_left, "It faces left"));
}
