//! The title screen: go on with an adventure, begin one, or leave it for the sandbox.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Button, Color32, RichText, vec2};

use super::menu::{MenuCursor, enter_as_jump};
use super::style::{CREAM, GOLD, RED, font, note, outlined};
use crate::controls::{Action, BoundKeys};
use crate::physics::Keys;
use crate::platform::PAGE;
use crate::progression::Found;
use crate::project::Project;
use crate::session::{ErrorSource, Latch, Notices, OpenProject, Playback, Saving, TuningDocument};
use crate::view::dialogs::{Dialogs, Leaving};
use crate::view::{Art, Screen};

/// What the title offers, from when it opens.
#[derive(Resource, Default)]
pub(crate) struct Title {
    /// It goes on with the save by itself, unless there is something to say about that.
    pub is_skipped: bool,
    offer: Option<(Project, Found)>,
    /// "New adventure" has been chosen once, and there is a save.
    is_confirming: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Continue,
    New,
    Keep,
    Sandbox,
    Open,
    Quit,
}

impl Title {
    fn choices(&self, found: &Found) -> Vec<(String, Choice)> {
        let named = |(text, choice): (&str, Choice)| (text.to_owned(), choice);
        if self.is_confirming {
            return [("Keep my adventure", Choice::Keep), ("Start again from level 1", Choice::New)].map(named).into();
        }
        let go_on = found.save.as_ref().map(|save| {
            let what = if found.fault.is_some() { "Previous save" } else { "Continue" };
            (format!("{what}: level {}", save.hero.progress.level), Choice::Continue)
        });
        let others = [
            ("New adventure", Choice::New),
            ("Sandbox", Choice::Sandbox),
            ("Open…", Choice::Open),
            ("Quit", Choice::Quit),
        ];
        let is_offered = |(_, choice): &(String, Choice)| *choice != Choice::Quit || PAGE.is_none();
        go_on.into_iter().chain(others.map(named)).filter(is_offered).collect()
    }
}

pub(super) fn show(
    (screen, mut art, keys, keyboard): (Res<Screen>, ResMut<Art>, BoundKeys, Res<ButtonInput<KeyCode>>),
    (mut title, mut playback, mut dialogs): (ResMut<Title>, ResMut<Playback>, ResMut<Dialogs>),
    (open, document, saving, mut notices): (Res<OpenProject>, Res<TuningDocument>, Res<Saving>, ResMut<Notices>),
    mut latch: Single<&mut Latch>,
    mut cursor: Local<MenuCursor>,
) {
    if !playback.in_title {
        *cursor = MenuCursor::default();
        return *title = Title::default();
    }
    let in_adventure = document.tuning.rules.adventure().is_some();
    let (project, found) = title.offer.take().unwrap_or_else(|| {
        saving.write().unwrap_or_else(|error| notices.error(ErrorSource::Other, &error));
        let project = open.current.clone().filter(|_| in_adventure).unwrap_or_else(Project::adventure);
        let found = saving.find(&project);
        (project, found)
    });
    let is_skipped = std::mem::take(&mut title.is_skipped) && found.fault.is_none();
    let mut chosen = is_skipped.then_some(if found.save.is_some() { Choice::Continue } else { Choice::New });

    let (painter, area) = (screen.painter(), screen.free);
    painter.rect_filled(area, 0.0, Color32::from_rgba_unmultiplied(24, 16, 48, 120));
    let emblem = egui::Rect::from_center_size(
        area.center_top() + vec2(0.0, 0.2 * area.height()),
        vec2(area.width(), 0.36 * area.height()),
    );
    art.prop("title").into_iter().for_each(|look| look.paint(&painter, look.first_frame(), emblem, Color32::WHITE));
    let name = outlined(&painter, emblem.center_bottom(), Align2::CENTER_TOP, &project.name, 26.0, GOLD);
    let pressed = latch.take_for_menu() | enter_as_jump(&keyboard, &keys.settings);
    *cursor = cursor.next_frame(if playback.in_dialog { default() } else { pressed.without(Keys::LEFT | Keys::RIGHT) });
    let mut ui =
        screen.ui("title", Align2::CENTER_TOP.anchor_size(name.center_bottom() + vec2(0.0, 16.0), vec2(280.0, 300.0)));
    ui.spacing_mut().item_spacing.y = 7.0;
    for (text, choice) in title.choices(&found) {
        let button = Button::new(RichText::new(text).font(font(20.0)).color(CREAM)).corner_radius(8);
        let button = ui.add_sized([280.0, 42.0], button.fill(Color32::from_rgb(58, 42, 48)));
        chosen = chosen.or((cursor.chooses(&ui, 0, &button) || button.clicked()).then_some(choice));
    }
    let foot = area.center_bottom() - vec2(0.0, 14.0);
    match &found.fault {
        Some(fault) => {
            note(&painter, foot, Align2::CENTER_BOTTOM, format!("Your last save cannot be read.\n{fault}"), RED)
        }
        None => outlined(
            &painter,
            foot,
            Align2::CENTER_BOTTOM,
            format!("Arrows move, and {} chooses", keys.name(Action::Jump)),
            15.0,
            CREAM,
        ),
    };

    match chosen {
        Some(Choice::Continue) => {
            dialogs.confirm(Leaving::Adventure(project.clone(), found.save.clone().map(Box::new)))
        }
        Some(Choice::New) if found.save.is_none() || title.is_confirming => {
            dialogs.confirm(Leaving::Adventure(project.clone(), None))
        }
        Some(Choice::New | Choice::Keep) => {
            title.is_confirming = !title.is_confirming;
            *cursor = MenuCursor::default();
        }
        Some(Choice::Sandbox) if in_adventure => dialogs.confirm(Leaving::Sandbox),
        Some(Choice::Sandbox) => playback.in_title = false,
        Some(Choice::Open) => dialogs.browse(),
        Some(Choice::Quit) => dialogs.confirm(Leaving::Quit),
        None => {}
    }
    title.offer = Some((project, found));
}
