//! The tuning studio: panels beside the game, and overlays on it.
//!
//! Everything here draws from a `World` into a `Ui`, so tests drive it with no window.

mod compare;
mod constants;
mod files;
mod ghost;
mod lab;
mod level;
mod outcomes;
mod overlay;
mod plots;
mod pointer;
mod reach;
#[cfg(test)]
mod tests;
mod time;
mod toolbar;
mod why;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use bevy_egui::{EguiContext, EguiInput, EguiPlugin, EguiPreUpdateSet, EguiPrimaryContextPass, PrimaryEguiContext};

use crate::controls::{Action, Focus, Settings, Shortcut};
use crate::game::{Desk, ErrorSource, Launch, Notices, Playback, driver};
use crate::physics::Slot;
use crate::sim::{Edit, Level};
use crate::view::Stage;
use crate::view::hud::{self, Choice};

const PANEL_WIDTH: f32 = 372.0;
/// In a window taller than this, panels and the HUD grow with it.
const UNSCALED_HEIGHT: f32 = 860.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Tab {
    #[default]
    Tune,
    Compare,
    Level,
    Combat,
}

const TABS: [(Tab, &str); 4] =
    [(Tab::Tune, "Tune"), (Tab::Compare, "Compare"), (Tab::Level, "Level"), (Tab::Combat, "Combat")];

/// What is open and what is shown. None of it affects the simulation.
#[derive(Resource, Default)]
struct Studio {
    is_open: bool,
    tab: Tab,
    layers: overlay::Layers,
    shows_plots: bool,
    search: String,
    only_changed: bool,
    /// Hides the line under each constant.
    is_compact: bool,
    selected: Option<Slot>,
}

/// The main thread's time in panels and overlays so far, for `--stats`.
#[derive(Resource, Default)]
pub(crate) struct DrawingTime(pub std::time::Duration);

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((EguiPlugin::default(), state_plugin))
        .init_resource::<DrawingTime>()
        .add_systems(
            PreUpdate,
            keep_keys_for_the_game.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
        )
        .add_systems(Update, files::ask_before_closing)
        .add_systems(PostUpdate, hud::collect_callouts)
        .add_systems(EguiPrimaryContextPass, draw);
}

/// The part that needs no window.
fn state_plugin(app: &mut App) {
    let wanted = app.world().resource::<Launch>().studio.clone();
    let tab =
        TABS.into_iter().find(|(_, name)| wanted.as_ref().is_some_and(|wanted| name.eq_ignore_ascii_case(wanted)));
    app.insert_resource(Studio {
        is_open: tab.is_some(),
        tab: tab.map(|(tab, _)| tab).unwrap_or_default(),
        ..default()
    })
    .init_resource::<hud::Callouts>()
    .init_resource::<files::Dialogs>()
    .init_resource::<level::Findings>()
    .init_resource::<overlay::Future>()
    .add_plugins((ghost::plugin, lab::plugin, reach::plugin, why::plugin))
    .add_systems(Update, obey_shortcuts);
}

fn obey_shortcuts(
    mut shortcuts: MessageReader<Shortcut>,
    mut studio: ResMut<Studio>,
    mut settings: ResMut<Settings>,
    level: Res<Level>,
) {
    for Shortcut(action) in shortcuts.read() {
        match action {
            Action::Studio => studio.is_open ^= true,
            Action::Overlay => studio.layers.footholds ^= true,
            Action::Hints => settings.hints ^= true,
            Action::Mute => settings.muted ^= true,
            _ => {}
        }
    }
    if level.is_changed() {
        studio.selected = None;
    }
}

/// A focused slider would take the arrows, and a focused button Space.
fn keep_keys_for_the_game(mut input: Single<&mut EguiInput>, focus: Res<Focus>) {
    if !focus.typing {
        input.events.retain(|event| !matches!(event, egui::Event::Key { pressed: true, modifiers, key, .. } if !modifiers.command || !matches!(key, egui::Key::Z | egui::Key::Y | egui::Key::S)));
    }
}

fn draw(world: &mut World, mut is_styled: Local<bool>) {
    let Ok(mut context) = world.query_filtered::<&mut EguiContext, With<PrimaryEguiContext>>().single_mut(world) else {
        return;
    };
    let ctx = context.get_mut().clone();
    if !std::mem::replace(&mut *is_styled, true) {
        return hud::style::install(&ctx);
    }
    if let Ok(window) = world.query::<&Window>().single(world) {
        ctx.set_zoom_factor((window.height() / UNSCALED_HEIGHT).min(window.width() / 1000.0).max(1.0));
    }
    let screen = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(ctx.viewport_rect());
    let start = std::time::Instant::now();
    show(&mut Ui::new(ctx, "screen".into(), screen), world);
    world.resource_mut::<DrawingTime>().0 += start.elapsed();
}

/// One frame of everything that egui draws. Panels come first, so that overlays show a slider's
/// effect in the frame that it moves.
fn show(ui: &mut Ui, world: &mut World) {
    let is_open = world.resource::<Studio>().is_open;
    if is_open {
        egui::Panel::right("studio").exact_size(PANEL_WIDTH).resizable(false).show(ui, |ui| {
            // In a child, a row that is too wide is cut off and cannot push the panel about.
            let room = ui.available_rect_before_wrap();
            side_panel(&mut ui.new_child(egui::UiBuilder::new().max_rect(room)), world);
            ui.advance_cursor_after_rect(room);
        });
        egui::Panel::bottom("time").resizable(false).show(ui, |ui| time::show(ui, world));
    }
    let mut stage = world.resource_mut::<Stage>();
    (stage.rect, stage.point_size) = (ui.available_rect_before_wrap(), ui.pixels_per_point().into());
    if !is_open {
        (stage.zoom, stage.pan) = (1.0, None);
    }
    let painter = ui.painter_at(stage.rect);
    let hovered = if is_open { pointer::interact(ui, world) } else { None };
    // A sign's words would cover the arcs and trails.
    hud::show_labels(&painter, !is_open, world);
    overlay::show(&painter, hovered, world);
    match hud::show(ui, !is_open, world) {
        Some(Choice::Respawn) => place_player(world, world.resource::<Level>().spawn_point()),
        Some(Choice::OpenMap) => files::ask(world, files::Purpose::OpenMap),
        Some(Choice::Studio) => world.resource_mut::<Studio>().is_open = true,
        Some(Choice::Quit) => files::confirm(world, files::Leaving::Quit),
        Some(Choice::Resume) | None => {}
    }
    let in_dialog = files::show_dialogs(ui.ctx(), world);
    let is_typing = ui.ctx().text_edit_focused();
    world.resource_mut::<Playback>().in_dialog = in_dialog;
    // An open menu needs Escape.
    world.resource_mut::<Focus>().typing = in_dialog || is_typing || egui::Popup::is_any_open(ui.ctx());
    if !is_typing && !ui.input(|input| input.pointer.any_down()) {
        world.resource_mut::<Desk>().settle();
    }
}

fn side_panel(ui: &mut Ui, world: &mut World) {
    ui.add_space(4.0);
    toolbar::show(ui, world);
    ui.separator();
    let mut tab = world.resource::<Studio>().tab;
    ui.columns(TABS.len(), |columns| {
        for (ui, (choice, name)) in columns.iter_mut().zip(TABS) {
            ui.vertical_centered_justified(|ui| ui.selectable_value(&mut tab, choice, name));
        }
    });
    world.resource_mut::<Studio>().tab = tab;
    ui.separator();
    match tab {
        Tab::Tune => constants::show(ui, world),
        Tab::Compare => scrolled(ui, "compare", |ui| compare::show(ui, world)),
        Tab::Level => scrolled(ui, "level", |ui| level::show(ui, world)),
        Tab::Combat => scrolled(ui, "combat", |ui| lab::show(ui, world)),
    }
}

fn scrolled(ui: &mut Ui, id: &str, contents: impl FnOnce(&mut Ui)) {
    egui::ScrollArea::vertical().id_salt(id).auto_shrink(false).show(ui, contents);
}

fn section(ui: &mut Ui, title: &str, starts_open: bool, contents: impl FnOnce(&mut Ui)) {
    egui::CollapsingHeader::new(egui::RichText::new(title).strong())
        .default_open(starts_open)
        .show_unindented(ui, contents);
}

fn make_edit(world: &mut World, edit: Edit) {
    if let Err(error) = driver::edit(world, vec![edit]) {
        world.resource_mut::<Notices>().fail(ErrorSource::Other, &error);
    }
}

fn place_player(world: &mut World, point: bevy::math::DVec2) {
    make_edit(world, Edit::At(point.clamp_length_max(crate::map::limits::COORDINATE)));
}

fn player(world: &mut World) -> Option<crate::physics::Body> {
    world.query_filtered::<&crate::physics::Body, With<crate::sim::Player>>().iter(world).next().copied()
}
