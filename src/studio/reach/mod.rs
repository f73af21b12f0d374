//! Live reachability: keeps the searches up to date, and shows them in the panel.

mod drawing;
mod worker;

use std::sync::Arc;

use bevy::math::DVec2;
use bevy::prelude::*;
use bevy_egui::egui::{Color32, RichText, Ui};

pub(super) use drawing::draw;
use worker::{Answer, Pending, Request, Worker};

use super::{Studio, Tab};
use crate::analysis::reach::{Miss, Window};
use crate::game::{Desk, driver};
use crate::physics::{Slot, SpatialIndex};
use crate::view::Stage;
use crate::view::hud::style::{BLUE, GOLD, GREEN, RED};

/// Tells one answer from the next, and names a floor in it.
type Subject = (u64, Slot);

#[derive(Resource, Default)]
pub(super) struct Reachability {
    /// Shown on every tab, not only where it is the subject.
    always: bool,
    /// Where the player was when asked, and the geometry that they were in.
    from: Option<(DVec2, SpatialIndex)>,
    current: Worker,
    pinned: Worker,
    window: Pending<Subject, Window>,
    miss: Pending<Subject, Option<Miss>>,
    route: Pending<Subject, Vec<Vec<DVec2>>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Reachable,
    OneWay,
    Unreachable,
    Lost,
    Gained,
}

impl Status {
    const ALL: [Self; 5] = [Self::Reachable, Self::OneWay, Self::Unreachable, Self::Lost, Self::Gained];

    fn look(self) -> (&'static str, Color32) {
        match self {
            Self::Reachable => ("reachable", GREEN),
            Self::OneWay => ("no way back", GOLD),
            Self::Unreachable => ("unreachable", Color32::from_rgb(190, 150, 255)),
            Self::Lost => ("lost", RED),
            Self::Gained => ("gained", BLUE),
        }
    }
}

/// The search under the present tuning, and under the pinned one.
struct Answers(Arc<Answer>, Option<Arc<Answer>>);

impl Answers {
    fn of(world: &World) -> Option<Self> {
        let (state, index) = (world.resource::<Reachability>(), world.resource::<SpatialIndex>());
        let pinned = world.resource::<Desk>().pinned.as_ref().and_then(|_| state.pinned.answer(index));
        Some(Self(state.current.answer(index)?, pinned))
    }

    fn status(&self, slot: Slot) -> Status {
        match (self.0.reach.reaches(slot), self.1.as_ref().map(|pinned| pinned.reach.reaches(slot))) {
            (false, Some(true)) => Status::Lost,
            (true, Some(false)) => Status::Gained,
            (false, _) => Status::Unreachable,
            (true, _) if self.0.reach.is_one_way(slot) => Status::OneWay,
            (true, _) => Status::Reachable,
        }
    }

    /// A floor has one colour, but may count twice: a lost floor is also unreachable.
    fn counts_as(&self, slot: Slot, status: Status) -> bool {
        match status {
            Status::Reachable => self.0.reach.reaches(slot),
            Status::Unreachable => !self.0.reach.reaches(slot),
            Status::OneWay => self.0.reach.is_one_way(slot),
            Status::Lost | Status::Gained => self.status(slot) == status,
        }
    }

    fn subject(&self, slot: Slot) -> Subject {
        (self.0.number, slot)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Reachability>().add_systems(Update, request);
}

fn is_shown(studio: &Studio, state: &Reachability, desk: &Desk) -> bool {
    studio.is_open && (state.always || studio.tab == Tab::Level || desk.pinned.is_some())
}

fn request(mut state: ResMut<Reachability>, studio: Res<Studio>, desk: Res<Desk>, index: Res<SpatialIndex>) {
    state.from.take_if(|(_, there)| !Arc::ptr_eq(there, &index));
    if is_shown(&studio, &state, &desk) {
        let from = state.from.as_ref().map(|(point, _)| *point);
        state.current.ask(Request { geometry: index.0.clone(), tuning: desk.tuning.movement.clone(), from });
        if let Some(pinned) = &desk.pinned {
            state.pinned.ask(Request { geometry: index.0.clone(), tuning: pinned.movement.clone(), from });
        }
    }
}

pub(super) fn controls(ui: &mut Ui, world: &mut World) {
    let here = super::player(world).map(|body| (body.position(), world.resource::<SpatialIndex>().clone()));
    let mut state = world.resource_mut::<Reachability>();
    ui.horizontal(|ui| {
        if ui.selectable_label(state.from.is_none(), "From the spawn").clicked() {
            state.from = None;
        }
        if ui
            .selectable_label(state.from.is_some(), "From the player")
            .on_hover_text("Click again after moving")
            .clicked()
        {
            state.from = here;
        }
        ui.checkbox(&mut state.always, "On every tab");
    });
    summary(ui, world);
    ui.weak("Hover over a jump or a floor for its margin. Click a floor for its route.");
}

pub(super) fn summary(ui: &mut Ui, world: &mut World) {
    ui.horizontal_wrapped(|ui| {
        if let Some(answers) = Answers::of(world) {
            let geometry = &answers.0.reach.geometry;
            for &status in &Status::ALL[..if answers.1.is_some() { 5 } else { 3 }] {
                let floors = || geometry.floors().filter(|&(slot, _)| answers.counts_as(slot, status));
                let text = RichText::new(format!("{} {}", floors().count(), status.look().0)).color(status.look().1);
                if ui.link(text).on_hover_text("Go to the next one").clicked() {
                    let selected = world.resource::<Studio>().selected;
                    let next = floors().find(|&(slot, _)| Some(slot) > selected).or_else(|| floors().next());
                    if let Some((slot, floor)) = next {
                        world.resource_mut::<Studio>().selected = Some(slot);
                        world.resource_mut::<Stage>().pan = Some(floor.middle());
                    }
                }
            }
            if answers.0.reach.is_partial {
                ui.label("(the map is too large to search in full)");
            }
        }
        if world.resource::<Reachability>().current.is_busy() {
            ui.weak("searching…");
        }
    });
}

pub(super) fn route_controls(ui: &mut Ui, slot: Slot, world: &mut World) {
    let Some(Answers(answer, _)) = Answers::of(world).filter(|answers| answers.0.reach.reaches(slot)) else { return };
    let is_current = !world.resource::<Reachability>().current.is_busy();
    if ui
        .add_enabled(is_current, bevy_egui::egui::Button::new("Watch the route"))
        .on_hover_text("Mobs are away while it plays")
        .clicked()
        && let Some((start, route)) = answer.reach.start().zip(answer.reach.route(slot))
    {
        driver::demonstrate(world, start.position(), route);
    }
}
