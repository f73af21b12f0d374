//! The panel at the right: the toolbar, the row of tabs, and the room for the open tab.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

use super::toolbar::Toolbar;
use crate::window::view::Screen;

pub(super) const PANEL_WIDTH: f32 = 372.0;

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Tab {
    #[default]
    Tune,
    Compare,
    Level,
    Edit,
    Game,
    Combat,
}

impl Tab {
    const ALL: [(Self, &str); 6] = [
        (Self::Tune, "Tune"),
        (Self::Compare, "Compare"),
        (Self::Level, "Level"),
        (Self::Edit, "Edit"),
        (Self::Game, "Game"),
        (Self::Combat, "Combat"),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|(_, title)| title.eq_ignore_ascii_case(name)).map(|(tab, _)| tab)
    }
}

/// The room under the row of tabs, as of this frame.
#[derive(Resource, Default)]
pub(super) struct TabArea(Option<Ui>);

impl TabArea {
    /// The first tab to ask in a frame draws there.
    pub fn show(&mut self, contents: impl FnOnce(&mut Ui)) {
        if let Some(mut ui) = self.0.take() {
            contents(&mut ui);
        }
    }

    /// Takes a strip from its foot.
    pub fn show_foot(&mut self, id: &'static str, contents: impl FnOnce(&mut Ui)) {
        if let Some(ui) = &mut self.0 {
            egui::Panel::bottom(id)
                .resizable(false)
                .frame(egui::Frame::NONE.inner_margin(egui::vec2(0.0, 6.0)))
                .show(ui, contents);
        }
    }

    pub fn show_scrolled(&mut self, id: &str, contents: impl FnOnce(&mut Ui)) {
        self.show(|ui| scrolled(ui, id, contents));
    }
}

pub(super) fn show(mut screen: ResMut<Screen>, mut toolbar: Toolbar, mut tab: ResMut<Tab>, mut area: ResMut<TabArea>) {
    screen.panel("side panel", egui::Panel::right("studio").exact_size(PANEL_WIDTH), |panel| {
        // In a child, a row that is too wide is cut off and cannot push the panel about.
        let room = panel.available_rect_before_wrap();
        let mut ui = panel.new_child(egui::UiBuilder::new().max_rect(room));
        panel.advance_cursor_after_rect(room);
        ui.add_space(4.0);
        toolbar.show(&mut ui);
        ui.separator();
        // A page has nowhere to save a map.
        let tabs = Vec::from_iter(Tab::ALL);
        ui.columns(tabs.len(), |columns| {
            columns.iter_mut().for_each(|ui| ui.spacing_mut().button_padding.x = 0.0);
            for (ui, (choice, name)) in columns.iter_mut().zip(tabs) {
                ui.vertical_centered_justified(|ui| ui.selectable_value(&mut *tab, choice, name));
            }
        });
        ui.separator();
        area.0 = Some(ui);
    });
}

pub(super) fn scrolled(ui: &mut Ui, id: &str, contents: impl FnOnce(&mut Ui)) {
    egui::ScrollArea::vertical().id_salt(id).auto_shrink(false).show(ui, contents);
}

pub(super) fn section(ui: &mut Ui, title: &str, starts_open: bool, contents: impl FnOnce(&mut Ui)) {
    egui::CollapsingHeader::new(egui::RichText::new(title).strong())
        .default_open(starts_open)
        .show_unindented(ui, contents);
}
