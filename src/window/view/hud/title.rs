//! The title screen: go on with an adventure, begin one, or leave it for the sandbox.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Button, Color32, Label, Rect, RichText, Ui, vec2};

use super::menu::{MenuCursor, enter_as_jump};
use super::style::{CREAM, GOLD, RED, font, note, outlined};
use crate::data::adventure::title_of;
use crate::data::art::Kind;
use crate::data::project::Project;
use crate::data::tuning::Tuning;
use crate::mechanics::damage::{Class, Skills};
use crate::mechanics::physics::Keys;
use crate::play::level::{Lead, Level};
use crate::play::progression::{Found, Save};
use crate::plumbing::error::printable;
use crate::plumbing::files::Watch;
use crate::plumbing::names::key;
use crate::plumbing::platform::HOST;
use crate::window::controls::{Action, BoundKeys};
use crate::window::session::Beginning;
use crate::window::session::{AppState, InDialog, Latch, Notices, OpenProject, Saving, TuningDocument};
use crate::window::view::StudioSwitch;
use crate::window::view::dialogs::{Dialogs, Leaving};
use crate::window::view::{Art, GameArt, Screen, Sprites};

const WIDTH: f32 = 300.0;
const GAP: f32 = 7.0;
const BUTTON_FILL: Color32 = Color32::from_rgb(58, 42, 48);

#[derive(Resource, Default)]
pub(crate) struct Title {
    /// It goes on with the save by itself, unless there is something to say about that.
    pub is_skipped: bool,
    /// It is that of a packed game, and offers nothing else.
    pub is_own_game: bool,
    offer: Option<Offer>,
    page: TitlePage,
    cursor: MenuCursor,
}

impl Title {
    pub(super) fn leave(&mut self) {
        *self = Self { is_own_game: self.is_own_game, ..default() };
    }
}

struct Offer {
    project: Project,
    found: Found,
    /// Those that its adventure can be played as.
    classes: Vec<Class>,
    /// Another window may save while this one waits.
    latest: Option<Watch>,
    is_own_game: bool,
    has_studio: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum TitlePage {
    #[default]
    Main,
    /// "New adventure" has been chosen, and there is a save.
    Confirm,
    OtherSaves,
    Heroes,
}

#[derive(Clone, Copy, PartialEq)]
enum TitleChoice {
    Continue,
    /// As the class at this place.
    New(usize),
    /// By its place among the others.
    Other(usize),
    Turn(TitlePage),
    Sandbox,
    Open,
    NewGame,
    Quit,
}

fn describe(save: &Save) -> String {
    let progress = &save.hero.progress;
    format!("Level {}, {}, {} min", progress.level, title_of(&save.map, ""), progress.played_ms / 60_000)
}

impl TitlePage {
    fn choices(
        self,
        Offer { project, found, classes, is_own_game, has_studio, .. }: &Offer,
    ) -> Vec<(String, TitleChoice)> {
        let new = if classes.len() > 1 { TitleChoice::Turn(Self::Heroes) } else { TitleChoice::New(0) };
        let named = |text: &str, choice: TitleChoice| Some((text.to_owned(), choice));
        let go_on = found.save.as_ref().map(|save| {
            let what = if found.fault.is_some() { "Previous save" } else { "Continue" };
            (format!("{what}: level {}", save.hero.progress.level), TitleChoice::Continue)
        });
        let rows = match self {
            Self::Main => vec![
                go_on,
                named("New adventure", if found.save.is_some() { TitleChoice::Turn(Self::Confirm) } else { new }),
                named("Other saves…", TitleChoice::Turn(Self::OtherSaves)).filter(|_| !found.others.is_empty()),
                named("Sandbox", TitleChoice::Sandbox).filter(|_| !is_own_game),
                named(if project.is_of_game() { "Look at any map…" } else { "Open…" }, TitleChoice::Open)
                    .filter(|_| !is_own_game),
                named("New game: make your own…", TitleChoice::NewGame).filter(|_| *has_studio && !is_own_game),
                named("Quit", TitleChoice::Quit).filter(|_| HOST.can_quit),
            ],
            Self::Confirm => {
                vec![named("Keep my adventure", TitleChoice::Turn(Self::Main)), named("Start again from level 1", new)]
            }
            Self::Heroes => {
                let heroes = classes.iter().enumerate().map(|(place, it)| Some((it.title(), TitleChoice::New(place))));
                heroes.chain([named("Back", TitleChoice::Turn(Self::Main))]).collect()
            }
            Self::OtherSaves => {
                let saves =
                    found.others.iter().enumerate().map(|(place, it)| Some((describe(it), TitleChoice::Other(place))));
                saves.chain([named("Back", TitleChoice::Turn(Self::Main))]).collect()
            }
        };
        rows.into_iter().flatten().collect()
    }

    fn width(self) -> f32 {
        if self == Self::Heroes { 400.0 } else { WIDTH }
    }

    /// Draws its choices, and gives the one that was taken.
    fn show(
        self,
        ui: &mut Ui,
        offer: &Offer,
        cursor: &mut MenuCursor,
        (game_art, art): (&GameArt, &mut Art),
    ) -> Option<TitleChoice> {
        let (choices, rows) =
            (self.choices(offer), Self::Main.choices(offer).len().max(if self == Self::Heroes { 5 } else { 0 }) as f32);
        let height = (ui.available_height() / rows - GAP).clamp(20.0, if self == Self::Heroes { 60.0 } else { 42.0 });
        let text = |text: &str| RichText::new(text).font(font((0.6 * height).min(20.0))).color(CREAM);
        ui.spacing_mut().item_spacing.y = GAP;
        if self == Self::Confirm {
            // It lies where "New adventure" was, so that the second click of a double-click hits no button.
            let question = "Start again? This adventure will be kept under Other saves.";
            let frame = egui::Frame::new().fill(BUTTON_FILL.gamma_multiply(0.8)).corner_radius(8);
            frame
                .show(ui, |ui| ui.add_sized([WIDTH, 2.0 * height + GAP], Label::new(text(question)).selectable(false)));
        }
        let mut chosen = None;
        for (label, choice) in choices {
            let button = Button::new(text(&label)).corner_radius(8).fill(BUTTON_FILL).truncate();
            let button = ui.add_sized([self.width(), height], button);
            if let (Self::Heroes, TitleChoice::New(place)) = (self, choice) {
                let class = &offer.classes[place];
                introduce(ui, class, button.rect, game_art.portrait(class, art).as_deref());
            }
            let is_clicked = button.clicked() && !button.double_clicked();
            chosen = chosen.or((cursor.chooses(ui, 0, &button) || is_clicked).then_some(choice));
        }
        chosen
    }
}

/// Puts a hero's picture on its button, and under its name what it is like.
fn introduce(ui: &Ui, class: &Class, button: Rect, portrait: Option<&Sprites>) {
    if let Some(look) = portrait {
        let room = Rect::from_min_size(button.min + vec2(6.0, 2.0), vec2(1.3, 1.0) * (button.height() - 4.0));
        look.paint(ui.painter(), look.first_frame(), room, Color32::WHITE);
    }
    if button.height() >= 50.0 {
        let foot = button.center_bottom() + vec2(0.5 * button.height(), -4.0);
        ui.painter().text(foot, Align2::CENTER_BOTTOM, printable(&class.about), font(13.0), CREAM.gamma_multiply(0.8));
    }
}

pub(super) fn show(
    (screen, mut art, keys, keyboard): (Res<Screen>, ResMut<Art>, BoundKeys, Res<ButtonInput<KeyCode>>),
    (mut title, mut dialogs, game_art): (ResMut<Title>, ResMut<Dialogs>, Res<GameArt>),
    (mut state, in_dialog, studio): (ResMut<NextState<AppState>>, Res<State<InDialog>>, Option<Res<StudioSwitch>>),
    (open, document, mut saving, mut notices): (Res<OpenProject>, Res<TuningDocument>, ResMut<Saving>, ResMut<Notices>),
    (mut latch, skills, level): (Single<&mut Latch>, Single<&Skills, With<Lead>>, Res<Level>),
) {
    let adventure = document.tuning.rules.adventure();
    title
        .offer
        .take_if(|offer| open.is_changed() || level.is_changed() || offer.latest.as_mut().is_some_and(Watch::changed));
    let is_own_game = title.is_own_game && adventure.is_some();
    let offer = title.offer.take().unwrap_or_else(|| {
        saving.write_and_tell(&mut notices);
        let of_game = level.source.game().map(|game| Project::of_game(game.folder()));
        let current = open.current.clone().filter(|it| adventure.is_some() && !(it.is_of_game() && of_game.is_some()));
        let project = current.or(of_game).unwrap_or_else(Project::adventure);
        let found = saving.find(&project, adventure);
        let own = adventure.is_none().then(|| Tuning::of_project(&project).ok()).flatten();
        let classes = own.as_ref().unwrap_or(&document.tuning).rules.catalog.playable().into_iter().cloned().collect();
        Offer {
            classes,
            latest: saving.file_of(&project).map(|file| Watch::new(file.path())),
            project,
            found,
            is_own_game,
            has_studio: studio.is_some(),
        }
    });
    let Offer { project, found, classes, .. } = &offer;
    // With no choice made here, it is the class that is being played, as `--class` gives it.
    let present = classes.iter().position(|class| class.name == skills.class()).unwrap_or(0);
    let needs_a_word = found.fault.is_some() || found.is_from_elsewhere;
    let is_skipped = std::mem::take(&mut title.is_skipped) && !needs_a_word;
    let skipped =
        is_skipped.then_some(if found.save.is_some() { TitleChoice::Continue } else { TitleChoice::New(present) });

    let (painter, area) = (screen.painter(), screen.free);
    painter.rect_filled(area, 0.0, Color32::from_rgba_unmultiplied(24, 16, 48, 120));
    let emblem = Rect::from_center_size(
        area.center_top() + vec2(0.0, 0.2 * area.height()),
        vec2(area.width(), 0.36 * area.height()),
    );
    let has_emblem =
        !is_own_game || art.folder().own_names(Kind::Picture, "props/").iter().any(|it| key(it) == "title");
    if let Some(look) = has_emblem.then(|| art.prop("title")).flatten() {
        look.paint(&painter, look.first_frame(), emblem, Color32::WHITE);
    }
    let size =
        if has_emblem { 26.0 } else { (1.6 * area.width() / project.name.chars().count() as f32).clamp(20.0, 72.0) };
    let top = if has_emblem { emblem.center_bottom() } else { emblem.center() };
    let name = outlined(&painter, top, Align2::CENTER_TOP, &project.name, size, GOLD);
    let foot = area.center_bottom() - vec2(0.0, 14.0);
    let foot = match &found.fault {
        Some(fault) => {
            note(&painter, foot, Align2::CENTER_BOTTOM, format!("Your last save cannot be read.\n{fault}"), RED)
        }
        None if found.is_from_elsewhere => {
            let text = "This save was made before the game was moved or renamed, or in another copy of it.";
            note(&painter, foot, Align2::CENTER_BOTTOM, text, CREAM)
        }
        None => {
            let text = format!("Arrows move, and {} chooses", keys.name(Action::Jump));
            outlined(&painter, foot, Align2::CENTER_BOTTOM, text, 15.0, CREAM)
        }
    };

    let pressed = latch.take_for_menu() | enter_as_jump(&keyboard, &keys.settings);
    title.cursor =
        title.cursor.next_frame(if in_dialog.0 { default() } else { pressed.without(Keys::LEFT | Keys::RIGHT) });
    let top = name.center_bottom() + vec2(0.0, 0.02 * area.height());
    let room = vec2(title.page.width(), (foot.top() - top.y).max(60.0));
    let mut ui = screen.ui("title", Align2::CENTER_TOP.anchor_size(top, room));
    let page = |ui: &mut Ui| title.page.show(ui, &offer, &mut title.cursor, (&game_art, &mut art));
    let chosen = egui::ScrollArea::vertical().show(&mut ui, page).inner;
    let is_cancelled = title.page != TitlePage::Main && !in_dialog.0 && keyboard.just_pressed(KeyCode::Escape);

    let adventure_from = |save: Option<&Save>| {
        Leaving::Adventure(
            project.clone(),
            save.cloned().map_or(Beginning::New(classes[present].name.clone()), |it| Beginning::From(it.into())),
        )
    };
    match skipped.or(chosen).or(is_cancelled.then_some(TitleChoice::Turn(TitlePage::Main))) {
        Some(TitleChoice::Continue) => dialogs.confirm(adventure_from(found.save.as_ref())),
        Some(TitleChoice::Other(place)) => dialogs.confirm(adventure_from(found.others.get(place))),
        Some(TitleChoice::New(place)) => {
            dialogs.confirm(Leaving::Adventure(project.clone(), Beginning::New(classes[place].name.clone())))
        }
        Some(TitleChoice::Turn(page)) => (title.page, title.cursor) = (page, MenuCursor::default()),
        Some(TitleChoice::Sandbox) if adventure.is_some() => dialogs.confirm(Leaving::Sandbox),
        Some(TitleChoice::Sandbox) => state.set(AppState::Playing),
        Some(TitleChoice::Open) => dialogs.browse(),
        Some(TitleChoice::NewGame) => dialogs.new_game(),
        Some(TitleChoice::Quit) => dialogs.confirm(Leaving::Quit),
        None => {}
    }
    title.offer = Some(offer);
}
