//! Fills in the safe range of each slider in sight, in the background, a little further out each time round.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::Reachability;
use super::worker::RunningSearch;
use crate::analysis::reach::Puzzle;
use crate::analysis::reach::{Loss, RangeSearch, ReachTuning, SafeFloors, SearchProgress, Trial};
use crate::play::level::{Level, MapSource, OpenGame};
use crate::plumbing::constants::{Constant, Described};
use crate::window::session::{MapDocuments, OpenProject, PinnedTuning, Request, TuningDocument};
use crate::window::studio::pointer::Inspected;

/// How long a turn in the background goes on starting searches. The bands grow after each.
const TURN: Duration = Duration::from_millis(100);

#[derive(Resource, Default)]
pub(in crate::window::studio) struct SafeRanges {
    of_project: bool,
    /// The sliders that were drawn in the last frame.
    in_sight: Vec<Constant>,
    question: Option<Question>,
    /// The present tuning, as of the last frame.
    tuning: Option<ReachTuning>,
    answers: Answers,
    running: Option<RunningSearch<Answers>>,
    /// A floor to look at, once the map that it is in has opened.
    visit: Option<(MapSource, Loss)>,
}

/// Which floors must be kept.
#[derive(Clone)]
struct Question {
    puzzle: Arc<Puzzle>,
    before: ReachTuning,
    of_project: bool,
}

#[derive(Clone, Default)]
struct Answers {
    /// The maps, with the one that the player is in first, and their floors.
    floors: Option<Arc<(Vec<Level>, SafeFloors)>>,
    /// By key. None where floors are lost already, and this constant's old value does not bring them back.
    ranges: BTreeMap<String, Option<RangeSearch>>,
}

impl SafeRanges {
    /// Asking keeps it growing. None until its first search is done.
    pub fn of(&mut self, constant: &Constant) -> Option<Option<&RangeSearch>> {
        self.in_sight.push(constant.clone());
        self.answers.ranges.get(&constant.key).map(Option::as_ref)
    }

    /// The name of the map that a loss is in, unless it is this one.
    pub fn other_map(&self, loss: Loss) -> Option<String> {
        self.answers.floors.as_ref()?.0.get(loss.map).filter(|_| loss.map > 0).map(Level::name)
    }

    /// The map whose search was cut short, so that there are no ranges.
    fn undecided(&self) -> Option<&Level> {
        let (levels, floors) = &**self.answers.floors.as_ref()?;
        levels.get(floors.undecided?)
    }

    pub fn go_to(&mut self, loss: Loss) {
        self.visit = self.answers.floors.as_ref().map(|floors| (floors.0[loss.map].source.clone(), loss));
    }

    /// Drops what the new state of things makes wrong. A constant's own range holds while only it moves.
    fn follow(&mut self, question: Question, tuning: ReachTuning) {
        let is_same = |old: &Question| {
            Arc::ptr_eq(&old.puzzle, &question.puzzle)
                && (&old.before, old.of_project) == (&question.before, question.of_project)
        };
        if !self.question.as_ref().is_some_and(is_same) {
            self.answers = Answers::default();
            self.running = None;
        } else if self.tuning.as_ref() != Some(&tuning) {
            self.answers.ranges.retain(|_, range| range.as_ref().is_some_and(|range| range.holds_for(&tuning)));
            self.running = None;
        }
        self.question = Some(question);
        self.tuning = Some(tuning);
    }
}

pub(super) fn update(
    mut ranges: ResMut<SafeRanges>,
    (searches, level): (Res<Reachability>, Res<Level>),
    (document, pinned): (Res<TuningDocument>, Res<PinnedTuning>),
    (project, maps, open): (Res<OpenProject>, Res<MapDocuments>, Res<OpenGame>),
) {
    let (constants, Some(puzzle)) = (std::mem::take(&mut ranges.in_sight), searches.puzzle.clone()) else { return };
    let project = project.current.clone().filter(|_| ranges.of_project);
    let (before, tuning) = (searches.compared_with(&document, &pinned), ReachTuning::from(&document.tuning));
    ranges.follow(
        Question { puzzle: puzzle.clone(), before: before.clone(), of_project: project.is_some() },
        tuning.clone(),
    );
    if let Some(answers) = RunningSearch::collect(&mut ranges.running) {
        ranges.answers = answers;
    }
    let is_open = |constant: &Constant| {
        ranges
            .answers
            .ranges
            .get(&constant.key)
            .is_none_or(|range| range.as_ref().is_some_and(|range| next_trial(range).is_some()))
    };
    // The colours of the floors come first.
    if ranges.running.is_some()
        || searches.current.is_busy()
        || searches.before.is_busy()
        || ranges.undecided().is_some()
        || !constants.iter().any(is_open)
    {
        return;
    }
    let mut answers = ranges.answers.clone();
    let (here, rules, game) = (level.clone(), document.tuning.rules.clone(), open.game.clone());
    let edited: Vec<Level> = maps.open.iter().map(|map| map.level.clone()).collect();
    ranges.running = Some(RunningSearch::start(async move |progress| {
        if answers.floors.is_none() {
            let others =
                project.iter().flat_map(|project| project.maps()).map(MapSource::File).filter(|it| *it != here.source);
            // A map that cannot be read has its own error, and no floors to lose.
            let latest = |source: MapSource| {
                edited.iter().find(|it| it.source == source).cloned().or_else(|| source.load().ok())
            };
            let levels: Vec<Level> = std::iter::once(here.clone()).chain(others.filter_map(latest)).collect();
            let puzzles = std::iter::once(puzzle)
                .chain(levels[1..].iter().map(|it| Puzzle::new(it, &rules, game.as_ref())))
                .collect();
            answers.floors = Some(Arc::new((levels, SafeFloors::new(puzzles, &before, &progress).await)));
        }
        if let Some(floors) = answers.floors.as_ref().filter(|floors| floors.1.undecided.is_none()) {
            take_turn(&mut answers.ranges, &constants, [&tuning, &before], &floors.1, &progress).await;
        }
        answers
    }));
}

async fn take_turn(
    ranges: &mut BTreeMap<String, Option<RangeSearch>>,
    constants: &[Constant],
    [tuning, before]: [&ReachTuning; 2],
    floors: &SafeFloors,
    progress: &SearchProgress,
) {
    let began = Instant::now();
    let new = Vec::from_iter(constants.iter().filter(|constant| !ranges.contains_key(&constant.key)));
    let is_safe_now = new.is_empty() || tuning == before || floors.are_kept(tuning, progress).await;
    for constant in new {
        // If floors are lost already, it may be this very slider that has gone too far.
        let mut start = tuning.clone();
        let name = constant.key.strip_prefix("movement.").filter(|_| !is_safe_now);
        if let Some((name, old)) = name.and_then(|name| Some((name, before.movement.value(name)?))) {
            start.movement.store(name, old);
        }
        let is_safe = is_safe_now || (start != *tuning && floors.are_kept(&start, progress).await);
        ranges.insert(constant.key.clone(), RangeSearch::new(constant, &start).filter(|_| is_safe));
    }
    let keys: BTreeSet<&String> = constants.iter().map(|constant| &constant.key).collect();
    while began.elapsed() < TURN {
        let in_sight = ranges.iter_mut().filter(|(key, _)| keys.contains(key)).filter_map(|(_, range)| range.as_mut());
        let open = in_sight.filter_map(|range| Some((next_trial(range)?, range)));
        let Some((trial, nearest)) = open.min_by_key(|(trial, _)| trial.rank()) else { return };
        let result = nearest.run(trial, floors, progress).await;
        if progress.is_cancelled() {
            return;
        }
        nearest.note(trial, result);
    }
}

/// A slider goes to about twice its value, and what lies past that is not worth the time.
fn next_trial(range: &RangeSearch) -> Option<Trial> {
    range.next().filter(|trial| !trial.is_far_step())
}

/// What the ranges cover, and going to the floor at the end of one.
#[derive(SystemParam)]
pub(in crate::window::studio) struct RangeScope<'w, 's> {
    pub ranges: ResMut<'w, SafeRanges>,
    project: Res<'w, OpenProject>,
    level: Res<'w, Level>,
    commands: Commands<'w, 's>,
    has_asked: Local<'s, bool>,
}

impl RangeScope<'_, '_> {
    pub fn show(&mut self, ui: &mut Ui, inspected: &mut Inspected) {
        if self.project.current.is_some() {
            let hint =
                "The green band under a slider is where no floor is lost: in this map, or in any of the project's";
            ui.checkbox(&mut self.ranges.of_project, "Whole project").on_hover_text(hint);
        }
        if let Some(level) = self.ranges.undecided() {
            let cause = format!("{} was not searched to the end, so no value is known to be safe", level.name());
            ui.weak("No bands").on_hover_text(cause);
        }
        let Some((source, loss)) = self.ranges.visit.take() else { return };
        if source == self.level.source {
            *self.has_asked = false;
            if let Some((id, middle)) = loss.floor {
                inspected.selection.0 = self.level.geometry.slots_with_id(id).next();
                inspected.map_view.pan = Some(middle);
            }
        } else if !std::mem::replace(&mut *self.has_asked, true) {
            self.commands.queue(Request::OpenMap(source.clone()));
            self.ranges.visit = Some((source, loss));
        } else {
            *self.has_asked = false;
        }
    }
}
