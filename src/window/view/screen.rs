//! One frame of egui, shared out among systems: which draws when, and how much room is left.

use std::time::Duration;

use bevy::input::keyboard::Key;
use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy_egui::egui::{self, Context, Painter, Ui};
use bevy_egui::input::ModifierKeysState;
use bevy_egui::{
    EguiContext, EguiInput, EguiInputSet, EguiPostUpdateSet, EguiPreUpdateSet, EguiPrimaryContextPass,
    PrimaryEguiContext,
};

use super::{MapView, hud};
use crate::window::controls::{Chords, InputFocus};
use crate::window::session::{Documents, InDialog};

/// In a window larger than this both ways, panels and the HUD grow with it.
const UNSCALED_SIZE: Vec2 = Vec2::new(1000.0, 860.0);
/// In one smaller than this either way, they shrink, so that the menus still fit.
const SMALLEST_UNSCALED: Vec2 = Vec2::new(760.0, 560.0);
/// After this many seconds, half-typed text is backed up.
const TYPING_PAUSE: f64 = 0.5;

/// The parts of egui's pass, in order. Panels come first, so that overlays show a slider's effect in the
/// frame that it moves.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum UiSystems {
    /// These take room from the game.
    Panels,
    /// The pointer over the game.
    Pointer,
    /// Words that belong to places in the map.
    Labels,
    Overlays,
    Hud,
    Dialogs,
}

#[derive(Resource)]
pub(crate) struct Screen {
    pub ctx: Context,
    /// The part of the window that no panel has taken yet.
    pub free: egui::Rect,
    /// What was free before a page covered it all. Messages still show there.
    pub covered: Option<egui::Rect>,
}

impl Screen {
    pub fn new(ctx: &Context) -> Self {
        Self { ctx: ctx.clone(), free: ctx.viewport_rect(), covered: None }
    }

    /// A `Ui` over `rect`. Each that is made in a frame needs its own `id`.
    pub fn ui(&self, id: &str, rect: egui::Rect) -> Ui {
        let builder = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(rect);
        Ui::new(self.ctx.clone(), egui::Id::new(id), builder)
    }

    /// Shows `panel` at a side of the free room, which shrinks by that much.
    pub fn panel(&mut self, id: &str, panel: egui::Panel, contents: impl FnOnce(&mut Ui)) {
        let mut ui = self.ui(id, self.free);
        panel.resizable(false).show(&mut ui, contents);
        // A panel may be larger than the window.
        let left = ui.available_rect_before_wrap();
        self.free = egui::Rect::from_min_size(left.min, left.size().max(egui::Vec2::ZERO));
    }

    /// Draws over the game, and not over the panels.
    pub fn painter(&self) -> Painter {
        Painter::new(self.ctx.clone(), egui::LayerId::background(), self.free)
    }
}

/// Only there when the studio is. The HUD offers to open it, and keeps out of its way while it is open.
#[derive(Resource)]
pub(crate) struct StudioSwitch {
    pub is_open: bool,
}

/// The main thread's time in panels and overlays so far, for `--stats`.
#[derive(Resource, Default)]
pub(crate) struct UiTime {
    pub total: Duration,
    pass_began: Option<Instant>,
}

pub(super) fn plugin(app: &mut App) {
    use UiSystems::{Dialogs, Hud, Labels, Overlays, Panels, Pointer};
    let input = (install_style, restore_modifiers, keep_keys_for_the_game, steer_dialogs)
        .chain()
        .after(EguiPreUpdateSet::ProcessInput);
    app.insert_resource(Screen { ctx: default(), free: egui::Rect::NOTHING, covered: None })
        .init_resource::<UiTime>()
        .init_resource::<ModifierKeysState>()
        .add_systems(PreUpdate, share_modifiers.after(EguiInputSet::InitReading).before(EguiInputSet::FocusContext))
        .add_systems(PreUpdate, input.before(EguiPreUpdateSet::BeginPass))
        // Otherwise letters that are new to egui's texture reach the renderer a frame after the text that has them.
        .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(bevy::asset::AssetEventSystems))
        .configure_sets(EguiPrimaryContextPass, (Panels, Pointer, Labels, Overlays, Hud, Dialogs).chain())
        .add_systems(
            EguiPrimaryContextPass,
            (
                begin_pass.before(Panels),
                place_game.after(Panels).before(Pointer),
                (super::fonts::add_plain, super::fonts::add_missing, end_pass).after(Dialogs),
            ),
        )
        // These systems take turns at one egui context, so threads would only add their cost.
        .edit_schedule(EguiPrimaryContextPass, |pass| {
            pass.set_executor(bevy::ecs::schedule::SingleThreadedExecutor::new());
        });
}

fn install_style(mut context: Single<&mut EguiContext, Added<PrimaryEguiContext>>) {
    hud::style::install(context.get_mut());
}

/// bevy_egui misses a release that comes under another name, and the editor would then never snap.
fn share_modifiers(mut state: ResMut<ModifierKeysState>, mut chords: Chords) {
    let held = chords.held();
    [state.shift, state.ctrl, state.alt, state.win] =
        [Key::Shift, Key::Control, Key::Alt, Key::Super].map(|key| held.has(key));
}

/// bevy_egui gives each key of a frame the modifiers that are held at its end, which loses a quick Ctrl+Z.
fn restore_modifiers(mut input: Single<&mut EguiInput>, mut chords: Chords) {
    let mut from = 0;
    for chord in chords.read() {
        let wanted = bevy_egui::helpers::bevy_to_egui_physical_key(&chord.key);
        let is_its_press = |event: &egui::Event| matches!(event, egui::Event::Key { pressed: true, repeat: false, physical_key, .. } if *physical_key == wanted);
        let Some(place) = input.events[from..].iter().position(is_its_press).map(|offset| from + offset) else {
            continue;
        };
        from = place + 1;
        if let egui::Event::Key { modifiers, .. } = &mut input.events[place] {
            modifiers.command = chord.command;
            modifiers.ctrl = if cfg!(target_os = "macos") { modifiers.ctrl } else { chord.command };
            modifiers.shift = chord.shift;
        }
        // Without its Ctrl, the letter was also taken for typing.
        if chord.command
            && let Some(egui::Event::Text(typed)) = input.events[..place].last_mut()
            && typed.chars().count() == 1
        {
            typed.clear();
        }
    }
}

/// A focused slider would take the arrows, and a focused button Space. Only undo, redo and save get through.
fn keep_keys_for_the_game(mut input: Single<&mut EguiInput>, focus: Res<InputFocus>) {
    if !focus.typing {
        input.events.retain(|event| match event {
            egui::Event::Key { pressed: true, modifiers, key, .. } => {
                modifiers.command && matches!(key, egui::Key::Z | egui::Key::Y | egui::Key::S)
            }
            _ => true,
        });
    }
}

/// Lets a gamepad stand for the keys that a dialog is used with.
fn steer_dialogs(mut input: Single<&mut EguiInput>, pads: Query<&Gamepad>, in_dialog: Res<State<InDialog>>) {
    for button in pads.iter().flat_map(Gamepad::get_just_pressed).filter(|_| in_dialog.0) {
        let key = match button {
            GamepadButton::DPadUp => egui::Key::ArrowUp,
            GamepadButton::DPadDown => egui::Key::ArrowDown,
            GamepadButton::DPadLeft => egui::Key::ArrowLeft,
            GamepadButton::DPadRight => egui::Key::ArrowRight,
            GamepadButton::South => egui::Key::Enter,
            GamepadButton::East => egui::Key::Escape,
            _ => continue,
        };
        let event =
            |pressed| egui::Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: default() };
        input.events.extend([true, false].map(event));
    }
}

fn begin_pass(
    mut context: Single<&mut EguiContext, With<PrimaryEguiContext>>,
    window: Single<&Window>,
    mut screen: ResMut<Screen>,
    mut time: ResMut<UiTime>,
) {
    *screen = Screen::new(context.get_mut());
    let shrunk = (window.size() / SMALLEST_UNSCALED).min_element().clamp(0.4, 1.0);
    screen.ctx.set_zoom_factor((window.size() / UNSCALED_SIZE).min_element().max(shrunk));
    time.pass_began = Some(Instant::now());
}

fn place_game(screen: Res<Screen>, mut map_view: ResMut<MapView>) {
    map_view.rect = screen.free;
    map_view.point_size = screen.ctx.pixels_per_point().into();
}

fn end_pass(
    (screen, in_dialog): (Res<Screen>, Res<State<InDialog>>),
    mut focus: ResMut<InputFocus>,
    mut documents: Documents,
    keyboard: Res<ButtonInput<KeyCode>>,
    mut time: ResMut<UiTime>,
    mut last_typed: Local<f64>,
) {
    let is_typing = screen.ctx.text_edit_focused();
    // Tab leads from a form's text field to its buttons, and what is typed there is not meant for the game.
    let focused = screen.ctx.memory(|memory| memory.focused());
    let focused = focused.and_then(|id| screen.ctx.viewport(|it| it.this_pass.widgets.get(id).copied()));
    let is_in_form = focused.is_some_and(|it| screen.covered.is_some() || it.layer_id.order == egui::Order::Middle);
    // An open drop-down needs Escape.
    focus.typing = in_dialog.0 || is_typing || is_in_form || egui::Popup::is_any_open(&screen.ctx);
    let is_nudging = focus.nudging
        && keyboard.any_pressed([KeyCode::ArrowLeft, KeyCode::ArrowRight, KeyCode::ArrowUp, KeyCode::ArrowDown]);
    if !is_typing && !is_nudging && !screen.ctx.input(|input| input.pointer.any_down()) {
        documents.commit();
    }
    let (now, has_events) =
        screen.ctx.input(|input| (input.time, !input.keys_down.is_empty() || !input.events.is_empty()));
    if has_events || !is_typing {
        *last_typed = now;
    } else if now - *last_typed > TYPING_PAUSE {
        documents.maps.open.iter_mut().for_each(|map| map.note_draft());
    }
    if let Some(began) = time.pass_began.take() {
        time.total += began.elapsed();
    }
}
