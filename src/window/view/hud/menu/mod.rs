//! The pause menu, with sound and controls.

mod cursor;

use bevy::prelude::*;
use bevy_egui::egui::{self, Button, Id, RichText, Ui};

use super::style::{GOLD, font};
use crate::mechanics::physics::{Environment, Keys};
use crate::plumbing::platform::{HOST, PAGE};
use crate::window::controls::{Action, InputFocus, KeyNames, Settings};
use crate::window::session::{AppState, Latch, Request, RunKeeper, Saving};
use crate::window::view::dialogs::{Dialogs, FileAction, Leaving};
use crate::window::view::{GameArt, Screen, StudioSwitch};
pub(super) use cursor::MenuCursor;

const LEFT_COLUMN: usize = 0;
const RIGHT_COLUMN: usize = 1;

#[derive(Clone, Copy, PartialEq)]
enum MenuChoice {
    Resume,
    Respawn,
    PlayAlone,
    Dress,
    SaveRun,
    SaveEarlierRun,
    OpenMap,
    Studio,
    CloseStudio,
    Title,
    Quit,
}

pub(super) fn show(
    mut commands: Commands,
    (screen, environment, keyboard): (Res<Screen>, Res<Environment>, Res<ButtonInput<KeyCode>>),
    (mut state, mut dialogs, mut studio): (ResMut<NextState<AppState>>, ResMut<Dialogs>, Option<ResMut<StudioSwitch>>),
    (mut settings, mut focus, names): (ResMut<Settings>, ResMut<InputFocus>, Res<KeyNames>),
    (mut latch, saving, keeper, title): (Single<&mut Latch>, Res<Saving>, Res<RunKeeper>, Res<super::Title>),
    (mut cursor, players, game_art): (ResMut<MenuCursor>, Query<&crate::play::level::Player>, Res<GameArt>),
) {
    *cursor = cursor.next_frame(latch.take_for_menu() | enter_as_jump(&keyboard, &settings));
    let mut edited = settings.clone();
    let frame = egui::Frame::window(&screen.ctx.global_style()).corner_radius(14).inner_margin(18);
    // Being put somewhere is an edit, which would end the saving.
    let left_out = [
        studio.as_ref().is_none_or(|studio| studio.is_open).then_some(MenuChoice::Studio),
        studio.as_ref().is_none_or(|studio| !studio.is_open).then_some(MenuChoice::CloseStudio),
        (studio.is_none() && title.is_own_game).then_some(MenuChoice::OpenMap),
        saving.is_live().then_some(MenuChoice::Respawn),
        (players.iter().len() < 2).then_some(MenuChoice::PlayAlone),
        game_art.shown().is_none_or(|game| !game.has_character()).then_some(MenuChoice::Dress),
        keeper.earlier.is_none().then_some(MenuChoice::SaveEarlierRun),
        (!HOST.can_quit).then_some(MenuChoice::Quit),
    ];
    let columns = |ui: &mut Ui| {
        let choice = ui.vertical(|ui| choices(ui, &left_out, &mut cursor, &mut edited)).inner;
        ui.add_space(14.0);
        ui.vertical(|ui| controls(ui, &mut cursor, &mut edited, &mut focus, &names, studio.is_some()));
        choice
    };
    let menu = egui::Modal::new(Id::new("menu")).frame(frame);
    let choice = menu.show(&screen.ctx, |ui| ui.horizontal_top(columns).inner).inner;
    settings.set_if_neq(edited);
    if let Some(choice) = choice {
        state.set(if choice == MenuChoice::Title { AppState::Title } else { AppState::Playing });
    }
    match (choice, &mut studio) {
        (Some(MenuChoice::Respawn), _) => commands.queue(Request::place_player(environment.spawn)),
        (Some(MenuChoice::PlayAlone), _) => commands.queue(Request::Party(crate::play::sim::Edit::Players(1), None)),
        (Some(MenuChoice::Dress), _) => dialogs.dress(),
        (Some(MenuChoice::SaveRun), _) => dialogs.ask(FileAction::SaveRun),
        (Some(MenuChoice::SaveEarlierRun), _) => dialogs.ask(FileAction::SaveEarlierRun),
        (Some(MenuChoice::OpenMap), _) => dialogs.browse(),
        (Some(MenuChoice::Studio | MenuChoice::CloseStudio), Some(studio)) => studio.is_open = !studio.is_open,
        (Some(MenuChoice::Quit), _) => dialogs.confirm(Leaving::Quit),
        _ => {}
    }
}

pub(super) fn close(mut cursor: ResMut<MenuCursor>, mut focus: ResMut<InputFocus>) {
    *cursor = MenuCursor::default();
    focus.rebinding = None;
}

/// Enter chooses as Jump does, unless it has been given another job.
pub(super) fn enter_as_jump(keyboard: &ButtonInput<KeyCode>, settings: &Settings) -> Keys {
    let is_free = Action::all().all(|action| settings.binding(action).key != Some(KeyCode::Enter));
    if is_free && keyboard.just_pressed(KeyCode::Enter) { Keys::JUMP } else { Keys::NONE }
}

fn choices(
    ui: &mut Ui,
    left_out: &[Option<MenuChoice>],
    cursor: &mut MenuCursor,
    settings: &mut Settings,
) -> Option<MenuChoice> {
    ui.set_width(200.0);
    ui.label(RichText::new("Paused").font(font(28.0)).color(GOLD));
    let mut chosen = None;
    for (text, choice) in [
        ("Resume", MenuChoice::Resume),
        ("Back to the spawn", MenuChoice::Respawn),
        ("Play alone", MenuChoice::PlayAlone),
        ("Dressing room…", MenuChoice::Dress),
        ("Save my run", MenuChoice::SaveRun),
        ("Save my earlier run", MenuChoice::SaveEarlierRun),
        ("Maps and projects…", MenuChoice::OpenMap),
        ("Studio and editor", MenuChoice::Studio),
        ("Close the studio", MenuChoice::CloseStudio),
        ("Title screen", MenuChoice::Title),
        ("Quit", MenuChoice::Quit),
    ] {
        if left_out.contains(&Some(choice)) {
            continue;
        }
        let button = ui.add_sized([200.0, 34.0], Button::new(RichText::new(text).font(font(17.0))).corner_radius(8));
        if cursor.chooses(ui, LEFT_COLUMN, &button) || button.clicked() {
            chosen = Some(choice);
        }
    }
    ui.add_space(12.0);
    let slider = ui.add(egui::Slider::new(&mut settings.volume, 0.0..=1.0).show_value(false).text("Volume"));
    settings.volume = (settings.volume + 0.1 * cursor.nudges(ui, LEFT_COLUMN, &slider)).clamp(0.0, 1.0);
    let can_fill = PAGE.is_none_or(|page| page.is_full_screen().is_some());
    let full_screen = can_fill.then_some(("Full screen", &mut settings.full_screen));
    for (text, is_on) in
        [("Mute", &mut settings.muted), ("Show key hints", &mut settings.hints)].into_iter().chain(full_screen)
    {
        let checkbox = ui.checkbox(is_on, text);
        if cursor.chooses(ui, LEFT_COLUMN, &checkbox) {
            *is_on = !*is_on;
        }
    }
    if !cfg!(feature = "sound") {
        ui.weak("This build has no sound: it needs the `sound` feature.");
    }
    chosen
}

fn is_offered(action: Action, has_studio: bool) -> bool {
    match action {
        Action::Studio | Action::Overlay => has_studio,
        _ => action != Action::GameArt || HOST.has_disk,
    }
}

fn controls(
    ui: &mut Ui,
    cursor: &mut MenuCursor,
    settings: &mut Settings,
    focus: &mut InputFocus,
    names: &KeyNames,
    has_studio: bool,
) {
    ui.set_width(320.0);
    ui.label(RichText::new("Controls").font(font(20.0)));
    ui.weak("Choose one, then press its new key or gamepad button.");
    let rows = |ui: &mut Ui| {
        for (action, binding) in Action::all()
            .filter(|action| is_offered(*action, has_studio))
            .map(|action| (action, settings.binding(action)))
        {
            ui.label(action.label());
            let is_waiting = focus.rebinding == Some(action);
            let text = if is_waiting { "press a key…".to_owned() } else { names.of(binding.key) };
            let button = ui.add_sized([100.0, 18.0], Button::new(text).selected(is_waiting));
            if cursor.chooses(ui, RIGHT_COLUMN, &button) || button.clicked() {
                focus.rebinding = (!is_waiting).then_some(action);
            }
            let on_gamepad = binding.button.filter(|_| cfg!(feature = "gamepad"));
            ui.weak(on_gamepad.map(|button| format!("{button:?}")).unwrap_or_default());
            ui.end_row();
        }
    };
    let list = egui::ScrollArea::vertical().min_scrolled_height(300.0).max_height(300.0).auto_shrink([false, true]);
    list.show(ui, |ui| egui::Grid::new("bindings").striped(true).show(ui, rows));
    let classic = ui.button("Classic keys: Alt jumps, Ctrl attacks");
    if cursor.chooses(ui, RIGHT_COLUMN, &classic) || classic.clicked() {
        settings.use_classic_keys();
    }
    let reset = ui.add_enabled(!settings.bindings.is_empty(), Button::new("Reset controls"));
    if cursor.chooses(ui, RIGHT_COLUMN, &reset) || reset.clicked() {
        settings.bindings.clear();
    }
}
