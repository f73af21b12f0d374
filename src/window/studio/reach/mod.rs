//! Live reachability: keeps the searches up to date, for `panel` to count and `drawing` to draw.
//! `ranges` finds the sliders' safe ranges in the time that is left.

mod advice;
mod drawing;
mod panel;
mod ranges;
#[cfg(test)]
mod tests;
pub(super) mod worker;

use std::sync::Arc;

use bevy::math::DVec2;
use bevy::prelude::*;
use bevy_egui::egui::Color32;

pub(super) use advice::{AdviceWanted, draw_advice};
pub(super) use drawing::draw;
pub(super) use panel::ReachPanel;
pub(super) use ranges::{RangeScope, SafeRanges};
use worker::{SearchInput, SearchResult, SearchWorker};

use super::Tab;
use crate::analysis::reach::{Puzzle, ReachTuning};
use crate::data::map::flags::Board;
use crate::data::project::Project;
use crate::mechanics::physics::{Slot, SpatialIndex};
use crate::play::combat::Skills;
use crate::play::level::{Lead, Level, OpenGame};
use crate::window::session::{OpenProject, PinnedTuning, TuningDocument};
use crate::window::view::StudioSwitch;
use crate::window::view::hud::style::{BLUE, GOLD, GREEN, RED};

#[derive(Resource, Default)]
pub(super) struct Reachability {
    /// Floors are coloured on every tab, not only on Level.
    on_every_tab: bool,
    /// Whether anything on screen wants the searches now.
    is_wanted: bool,
    /// Where and when the player was when asked, and the geometry that they were in.
    from: Option<((DVec2, f64, Board), SpatialIndex)>,
    /// The map that the player is in.
    puzzle: Option<Arc<Puzzle>>,
    current: SearchWorker,
    /// Under the tuning to compare with, while that is not the present one.
    before: SearchWorker,
    /// What to compare with unless a tuning is pinned, and the project that it is for. It follows the saved tuning
    /// only while that loses no floor, so that saving hides no loss.
    accepted: Option<(ReachTuning, Option<Project>)>,
    /// Floors are lost that the saved tuning has lost too.
    has_saved_loss: bool,
}

impl Reachability {
    pub fn latest(&self, index: &SpatialIndex) -> Option<Arc<SearchResult>> {
        self.current.result(index)
    }

    fn results(&self, index: &SpatialIndex) -> Option<ReachResults> {
        Some(ReachResults { current: self.current.result(index)?, before: self.before.result(index) })
    }

    /// The tuning against which floors are lost or gained.
    fn compared_with(&self, document: &TuningDocument, pinned: &PinnedTuning) -> ReachTuning {
        match (&pinned.tuning, &self.accepted) {
            (Some(pinned), _) => pinned.into(),
            (None, Some((accepted, _))) => accepted.clone(),
            (None, None) => document.saved().into(),
        }
    }

    /// Whether `tuning` may have lost a floor against `other`. None until the searches from the spawn under both are in.
    fn may_have_lost(&self, [tuning, other]: [&ReachTuning; 2], index: &SpatialIndex) -> Option<bool> {
        let ReachResults { current, before } = self.results(index)?;
        let before = before?;
        let is_of = |result: &SearchResult, tuning: &ReachTuning| {
            Arc::ptr_eq(&result.input.geometry, index) && result.input.tuning == *tuning && result.input.from.is_none()
        };
        (is_of(&current, tuning) && is_of(&before, other)).then(|| {
            index.floors().any(|(slot, _)| !current.reach.reaches(slot) && before.reach.verdict(slot) != Some(false))
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum FloorStatus {
    Reachable,
    OneWay,
    Unreachable,
    /// The search was cut short before it could tell.
    Unknown,
    Lost,
    Gained,
}

impl FloorStatus {
    const ALL: [Self; 6] = [Self::Reachable, Self::OneWay, Self::Unreachable, Self::Unknown, Self::Lost, Self::Gained];

    /// Whether it compares two tunings.
    fn is_change(self) -> bool {
        matches!(self, Self::Lost | Self::Gained)
    }

    fn label(self) -> &'static str {
        match self {
            Self::Reachable => "reachable",
            Self::OneWay => "no way back",
            Self::Unreachable => "unreachable",
            Self::Unknown => "unknown",
            Self::Lost => "lost",
            Self::Gained => "gained",
        }
    }

    fn color(self) -> Color32 {
        match self {
            Self::Reachable => GREEN,
            Self::OneWay => GOLD,
            Self::Unreachable => Color32::from_rgb(190, 150, 255),
            Self::Unknown => Color32::GRAY,
            Self::Lost => RED,
            Self::Gained => BLUE,
        }
    }
}

/// The search under the present tuning, and under the one to compare with.
struct ReachResults {
    current: Arc<SearchResult>,
    before: Option<Arc<SearchResult>>,
}

impl ReachResults {
    fn status(&self, slot: Slot) -> FloorStatus {
        let reach = &self.current.reach;
        match (reach.verdict(slot), self.before.as_ref().and_then(|before| before.reach.verdict(slot))) {
            (None, _) => FloorStatus::Unknown,
            (Some(false), Some(true)) => FloorStatus::Lost,
            (Some(true), Some(false)) => FloorStatus::Gained,
            (Some(false), _) => FloorStatus::Unreachable,
            (Some(true), _) if reach.is_one_way(slot) => FloorStatus::OneWay,
            (Some(true), _) => FloorStatus::Reachable,
        }
    }

    /// A floor has one colour, but may count twice: a lost floor is also unreachable.
    fn counts_as(&self, slot: Slot, status: FloorStatus) -> bool {
        let reach = &self.current.reach;
        match status {
            FloorStatus::Reachable => reach.reaches(slot),
            FloorStatus::Unreachable => reach.verdict(slot) == Some(false),
            FloorStatus::OneWay => reach.is_one_way(slot),
            FloorStatus::Unknown | FloorStatus::Lost | FloorStatus::Gained => self.status(slot) == status,
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Reachability>()
        .init_resource::<AdviceWanted>()
        .init_resource::<SafeRanges>()
        .add_systems(Update, (accept_saved, update_searches, ranges::update).chain());
}

fn accept_saved(
    mut state: ResMut<Reachability>,
    (document, project): (Res<TuningDocument>, Res<OpenProject>),
    index: Res<SpatialIndex>,
) {
    let saved = ReachTuning::from(document.saved());
    let accepted = state.accepted.as_ref().filter(|(_, of)| *of == project.current).map(|(accepted, _)| accepted);
    let has_lost = match accepted {
        None => Some(false),
        Some(accepted) if *accepted == saved => None,
        Some(accepted) => state.may_have_lost([&saved, accepted], &index),
    };
    state.has_saved_loss = has_lost == Some(true);
    if has_lost == Some(false) {
        state.accepted = Some((saved, project.current.clone()));
    }
}

fn update_searches(
    mut state: ResMut<Reachability>,
    (studio, tab): (Res<StudioSwitch>, Res<Tab>),
    (document, pinned): (Res<TuningDocument>, Res<PinnedTuning>),
    (index, level, open): (Res<SpatialIndex>, Res<Level>, Res<OpenGame>),
    skills: Single<&Skills, With<Lead>>,
) {
    state.from.take_if(|(_, there)| !Arc::ptr_eq(there, &index));
    state.is_wanted = studio.is_open && (state.on_every_tab || *tab != Tab::Combat || pinned.tuning.is_some());
    if state.puzzle.is_none()
        || level.is_changed()
        || open.is_changed()
        || (document.is_changed() && !level.wiring.is_empty())
    {
        let puzzle = Puzzle::new(&level, &document.tuning.rules.for_class(skills.class()), open.game.as_ref());
        state.puzzle = state.puzzle.take().filter(|old| *old == puzzle).or(Some(puzzle));
    }
    let (from, Some(puzzle)) = (state.from.as_ref().map(|(start, _)| start.clone()), state.puzzle.clone()) else {
        return;
    };
    let input = |tuning: ReachTuning| SearchInput {
        geometry: index.0.clone(),
        puzzle: puzzle.clone(),
        tuning,
        from: from.clone(),
    };
    let (current, before) = (ReachTuning::from(&document.tuning), state.compared_with(&document, &pinned));
    if before == current && pinned.tuning.is_none() {
        state.before = SearchWorker::default();
    } else if state.is_wanted {
        state.before.update(input(before));
    }
    if state.is_wanted {
        state.current.update(input(current));
    }
}
