//! All that `samara check` would find in the project as it is being edited, each a click away from its place.

use std::sync::Arc;

use bevy::prelude::{Res, ResMut, Resource};
use bevy_egui::egui::{self, RichText, Ui};

use super::{Bench, Page};
use crate::analysis::{Checker, Place, Problem, Severity};
use crate::data::tuning::Tuning;
use crate::play::level::MapCache;
use crate::plumbing::fields::Names;
use crate::plumbing::files::once_fetched;
use crate::plumbing::platform::PAGE;
use crate::window::studio::reach::worker::CachedTask;
use crate::window::studio::side_panel::TabArea;
use crate::window::view::Screen;
use crate::window::view::hud::style::{GOLD, GREEN, RED};

const HEIGHT: f32 = 130.0;
const STILL_SECONDS: f64 = 1.5;
const LISTED: usize = 100;

#[derive(Resource, Default)]
pub(super) struct Problems {
    /// By the tuning, the revision of the maps, and which listing of the art it is.
    task: CachedTask<(Tuning, u64, usize), Arc<Vec<Problem>>>,
    pub found: Arc<Vec<Problem>>,
}

pub(super) fn show(screen: Res<Screen>, mut side: ResMut<TabArea>, mut problems: ResMut<Problems>, mut bench: Bench) {
    let Some(project) = bench.project.current.clone() else { return };
    let (tuning, art) = (bench.tuning().clone(), bench.art.folder().clone());
    let key = (tuning.clone(), bench.maps.revision, Arc::as_ptr(&art).addr());
    let (game, levels) = (bench.documents.game.game.clone(), bench.maps.levels.clone());
    let work = async move {
        let maps = MapCache::with_edited(game.as_ref(), levels.to_vec()).into();
        let checker = Checker { tuning: tuning.into(), art, maps };
        Arc::new(once_fetched(|| checker.everything(&project)).await)
    };
    // In a page, part of the check holds up a frame, so it waits until the designer's hands are still.
    let (ctx, idle) = (&screen.ctx, |input: &egui::InputState| f64::from(input.pointer.time_since_last_click()));
    if PAGE.is_none() || !(ctx.text_edit_focused() || ctx.input(|it| it.pointer.any_down() || idle(it) < STILL_SECONDS))
    {
        problems.found = problems.task.newest(key.clone(), work).cloned().unwrap_or_default();
    }
    let (found, is_current) = (problems.found.clone(), problems.task.is_for(&key));
    side.show_foot("problems", |ui| {
        ui.set_height(if found.is_empty() { 18.0 } else { HEIGHT });
        ui.horizontal(|ui| {
            match found.len() {
                0 if is_current => ui.colored_label(GREEN, "No problems"),
                0 => ui.strong("Problems"),
                count => ui.strong(format!("Problems: {count}")),
            };
            (!is_current).then(|| ui.weak("checking…"));
        });
        egui::ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            found.iter().take(LISTED).for_each(|problem| line(ui, problem, &mut bench));
            (found.len() > LISTED).then(|| ui.weak(format!("and {} more", found.len() - LISTED)));
        });
    });
}

fn line(ui: &mut Ui, Problem { severity, place, text, .. }: &Problem, bench: &mut Bench) {
    let folder = bench.project.current.as_ref().map(|it| it.folder.join("").display().to_string()).unwrap_or_default();
    let text = if let Place::Map(source, _) = place {
        format!("{}: {text}", source.name())
    } else {
        text.replace(&folder, "")
    };
    if !ui.link(RichText::new(text).color(if *severity == Severity::Error { RED } else { GOLD })).clicked() {
        return;
    }
    match place {
        Place::File => {}
        Place::Art => bench.view.page = Page::Art,
        Place::Story => bench.view.page = Page::Story,
        Place::Entry(kind, name) => bench.view.go_to(*kind, name),
        Place::Map(source, None) => bench.view.go_to(Names::Map, &source.name()),
        Place::Map(source, at) => bench.visit(source, *at),
    }
}
