//! The Game tab: the whole game, in place of the one map that the other tabs show.
//!
//! `form` edits any type of the data by its own description, and `bench` checks each edit and keeps it. `entries` lists
//! those of one kind, with a `preview`. `world` and `quests` are both drawn on a `board`. `pictures` adds art, and
//! `problems` follows it all.

mod bench;
mod board;
mod cards;
mod curves;
mod entries;
mod form;
#[cfg(test)]
mod form_tests;
mod pickers;
mod pictures;
mod preview;
mod problems;
mod quests;
mod rates;
#[cfg(test)]
mod tests;
mod trials;
mod world;
mod world_edits;

use std::collections::HashMap;

use bevy::ecs::schedule::ScheduleConfigs;
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};

use super::Tab;
use crate::plumbing::fields::Names;
use crate::window::session::{AppState, OpenProject, PictureFiles, Playback, ProjectMaps};
use crate::window::view::dialogs::Dialogs;
use crate::window::view::hud::style::RED;
use crate::window::view::{Screen, StudioSwitch};
pub(super) use bench::Bench;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Page {
    #[default]
    World,
    Quests,
    List(Names),
    Story,
    Art,
}

const PAGES: [(Page, &str); 9] = [
    (Page::World, "World"),
    (Page::Quests, "Quests"),
    (Page::List(Names::Npc), "People"),
    (Page::List(Names::Mob), "Mobs"),
    (Page::List(Names::Item), "Items"),
    (Page::List(Names::Skill), "Skills"),
    (Page::List(Names::Class), "Classes"),
    (Page::Story, "Hero and story"),
    (Page::Art, "Art"),
];

#[derive(Resource, Default)]
pub(super) struct GameView {
    page: Page,
    /// The name of the one of each kind that is chosen.
    chosen: HashMap<Names, String>,
    /// The tab is to be opened, and the chosen one brought into sight.
    is_called: bool,
    should_reveal: bool,
    /// What is typed next is the name of what has just been added.
    is_naming: bool,
    is_adding_map: bool,
}

/// The room that the game had, as of this frame.
#[derive(Resource, Default)]
struct MainArea(Option<Ui>);

impl GameView {
    pub fn begin_new_map(&mut self) {
        (self.page, self.is_called, self.is_adding_map) = (Page::World, true, true);
    }

    fn go_to(&mut self, kind: Names, name: &str) {
        self.page = match kind {
            Names::Map => Page::World,
            Names::Quest => Page::Quests,
            _ => Page::List(kind),
        };
        self.chosen.insert(kind, name.to_owned());
        (self.is_called, self.should_reveal) = (true, true);
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<GameView>()
        .init_resource::<MainArea>()
        .init_resource::<bench::Draft>()
        .init_resource::<problems::Problems>()
        .init_resource::<PictureFiles>()
        .add_systems(Update, (answer_calls, is_covering.pipe(stop_the_game)).chain());
}

pub(super) fn show_tab() -> ScheduleConfigs<ScheduleSystem> {
    let on = |page: Page| move |view: Res<GameView>| view.page == page;
    let pages = (
        world::show.run_if(on(Page::World)),
        quests::show.run_if(on(Page::Quests)),
        entries::show.run_if(|view: Res<GameView>| matches!(view.page, Page::List(_))),
        entries::show_story.run_if(on(Page::Story)),
        pictures::show.run_if(on(Page::Art)),
    );
    (ProjectMaps::follow, frame, problems::show, pages.chain()).chain().run_if(is_covering)
}

pub(super) fn is_covering(studio: Res<StudioSwitch>, tab: Res<Tab>, state: Res<State<AppState>>) -> bool {
    studio.is_open && *tab == Tab::Game && *state == AppState::Playing
}

fn stop_the_game(In(is_covered): In<bool>, mut playback: ResMut<Playback>) {
    playback.is_covered = is_covered;
}

fn answer_calls(
    (mut view, mut studio, mut tab): (ResMut<GameView>, ResMut<StudioSwitch>, ResMut<Tab>),
    (pictures, mut dialogs, open): (Option<Res<PictureFiles>>, ResMut<Dialogs>, Res<OpenProject>),
    (mut state, mut count): (ResMut<NextState<AppState>>, Local<usize>),
) {
    let waiting = pictures.map_or(0, |pictures| pictures.0.len());
    if std::mem::replace(&mut *count, waiting) < waiting {
        (view.page, view.is_called) = (Page::Art, true);
    }
    if std::mem::take(&mut view.is_called) {
        (studio.is_open, *tab) = (true, Tab::Game);
        state.set(AppState::Playing);
    } else if dialogs.opens_editor && open.is_changed() {
        (studio.is_open, *tab, dialogs.opens_editor) = (true, Tab::Edit, false);
        state.set(AppState::Playing);
    }
}

fn frame(mut screen: ResMut<Screen>, mut main: ResMut<MainArea>, mut bench: Bench) {
    bench.follow();
    let room = screen.free;
    let mut ui = screen.ui("game tab", room);
    ui.set_clip_rect(room);
    ui.painter().rect_filled(room, 0.0, ui.visuals().panel_fill);
    (screen.free, screen.covered) = (egui::Rect::from_min_size(room.min, egui::Vec2::ZERO), Some(room));
    egui::Panel::top("pages").resizable(false).show(&mut ui, |ui| {
        ui.add_space(5.0);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().button_padding = egui::vec2(10.0, 4.0);
            PAGES.into_iter().for_each(|(page, name)| {
                _ = ui.selectable_value(&mut bench.view.page, page, RichText::new(name).size(15.0))
            });
        });
        ui.add_space(3.0);
    });
    // At the foot, so that nothing moves under the pointer when it appears.
    if let Some(fault) = bench.draft.fault.clone() {
        egui::Panel::bottom("fault").resizable(false).show(&mut ui, |ui| {
            ui.add_space(4.0);
            ui.horizontal_wrapped(|ui| {
                ui.label(RichText::new(format!("Not kept until this is mended: {fault}")).color(RED));
                if ui.button("Take it back").clicked() {
                    *bench.draft = default();
                    bench.follow();
                }
            });
            ui.add_space(4.0);
        });
    }
    main.0 = Some(ui);
}

/// The bar of buttons over a page, and then the room under it.
fn under_bar(main: &mut MainArea, bar: impl FnOnce(&mut Ui)) -> Option<Ui> {
    let mut ui = main.0.take()?;
    let frame = egui::Frame::side_top_panel(ui.style()).inner_margin(egui::vec2(8.0, 6.0));
    egui::Panel::top("page bar").resizable(false).frame(frame).show(&mut ui, |ui| _ = ui.horizontal(bar));
    Some(ui)
}
