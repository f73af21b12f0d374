//! The pages that are a list and a form, and the one about the adventure as a whole.

use bevy::prelude::{Local, ResMut};
use bevy_egui::egui::{self, Button, RichText, TextEdit, Ui, vec2};

use super::form::{Form, row};
use super::pickers::paint_icon;
use super::preview::Preview;
use super::{Bench, MainArea, Page};
use crate::data::catalog::Catalog;
use crate::plumbing::fields::{About, Names};
use crate::plumbing::names::key;
use crate::window::studio::side_panel::{TabArea, scrolled};

const LIST_WIDTH: f32 = 200.0;
const ROW_HEIGHT: f32 = 26.0;

pub(super) fn page(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    scrolled(ui, "form", |ui| _ = egui::Frame::NONE.inner_margin(12).show(ui, contents));
}

pub(super) fn show(
    (mut main, mut side): (ResMut<MainArea>, ResMut<TabArea>),
    mut bench: Bench,
    (mut search, mut preview): (Local<String>, Local<Preview>),
) {
    let (Page::List(kind), Some(mut ui)) = (bench.view.page, main.0.take()) else { return };
    egui::Panel::left("entries")
        .resizable(false)
        .exact_size(LIST_WIDTH)
        .show(&mut ui, |ui| list(ui, kind, &mut search, &mut bench));
    let Some(name) = bench.chosen(kind) else {
        return page(&mut ui, |ui| _ = ui.weak("There are none yet. New makes one."));
    };
    page(&mut ui, |ui| bench.entry(ui, kind, &name));
    side.show_scrolled("preview", |ui| preview.show(ui, kind, &name, &mut bench));
}

fn list(ui: &mut Ui, kind: Names, search: &mut String, bench: &mut Bench) {
    ui.add_space(8.0);
    ui.horizontal(|ui| {
        if ui.button("New").clicked() && bench.add(kind, None).is_some() {
            bench.keep();
        }
        ui.add(TextEdit::singleline(search).hint_text("Find"));
    });
    ui.add_space(4.0);
    let should_reveal = std::mem::take(&mut bench.view.should_reveal);
    if should_reveal {
        search.clear();
    }
    let (wanted, chosen, built_in) = (key(search), bench.chosen(kind), Catalog::built_in());
    let mut names = bench.draft.catalog.names_own_first(kind);
    names.retain(|name| wanted.is_empty() || key(name).contains(&wanted));
    let mut area = egui::ScrollArea::vertical().id_salt(kind).auto_shrink(false);
    if let Some(place) = names.iter().position(|name| Some(name) == chosen.as_ref()).filter(|_| should_reveal) {
        area = area.vertical_scroll_offset((place as f32 - 8.0).max(0.0) * (ROW_HEIGHT + ui.spacing().item_spacing.y));
    }
    area.show_rows(ui, ROW_HEIGHT, names.len(), |ui, rows| {
        for name in &names[rows] {
            let text = if built_in.place_of(kind, name).is_some() {
                RichText::new(name).weak().italics()
            } else {
                RichText::new(name)
            };
            ui.horizontal(|ui| {
                let (room, _) = ui.allocate_exact_size(vec2(ROW_HEIGHT, ROW_HEIGHT), egui::Sense::hover());
                paint_icon(ui.painter(), room, (kind, name), &bench.draft.catalog, &mut bench.art);
                let button = Button::selectable(Some(name) == chosen.as_ref(), (text, egui::Atom::grow())).truncate();
                if ui.add_sized([ui.available_width(), ROW_HEIGHT], button).clicked() {
                    bench.view.chosen.insert(kind, name.clone());
                }
            });
        }
    });
}

pub(super) fn show_story(mut main: ResMut<MainArea>, mut bench: Bench) {
    let Some(mut ui) = main.0.take() else { return };
    page(&mut ui, |ui| {
        if let Some(name) = bench.project.current.as_ref().map(|project| project.name.clone()) {
            row(ui, "Game's name", "On the title screen, and of an exported game.", |ui| {
                let renamed = bench.name_field(ui, &name).map_or(Ok(()), |typed| bench.rename_game(&typed));
                bench.tell(renamed);
            });
        }
        let (present, Bench { draft, maps, art, .. }) = (bench.tuning().rules.catalog.clone(), &mut bench);
        let mut form = Form { catalog: &present, levels: &maps.levels, art, has_changed: false };
        if let Some(adventure) = &mut draft.catalog.adventure {
            form.fields(ui, adventure, About::default());
            form.has_changed.then(|| bench.keep());
        } else if ui
            .label("This game has no adventure: its hero is level 70, with every skill.")
            .union(ui.button("Make it an adventure"))
            .clicked()
        {
            bench.begin_adventure();
            bench.keep();
        }
    });
}
