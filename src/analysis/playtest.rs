//! What a playtester's run did in each map: where they went, fell, were hurt and gave up.

use bevy::math::DVec2;

use crate::data::tuning::Tuning;
use crate::mechanics::physics::{Body, BodyEvent, Stance};
use crate::play::combat::CombatEvent;
use crate::play::level::{MapProgress, MapSource};
use crate::play::progression::Hero;
use crate::play::sim::run::Run;
use crate::play::sim::{Edit, Simulation};
use crate::plumbing::platform::pause;

/// Landing this far below the take-off is a fall. No classic jump gets back up.
const FALL_HEIGHT: f64 = 120.0;
/// Paths are kept in pieces this long, so that those out of sight are quick to skip.
const PIECE_POINTS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Incident {
    /// Where the ground was left, for a long drop or for the way back to a checkpoint.
    Fell,
    Hurt,
    KnockedOut,
    /// The run ends, short of the adventure's end or of the map's goal. In a map with no goal, that is short of any.
    GaveUp,
    /// Where a goal was first reached, or where the run ends after the last quest.
    Finished,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mark {
    pub incident: Incident,
    pub at: DVec2,
    /// Since the run began.
    pub seconds: f64,
}

pub(crate) struct PathPiece {
    pub points: Vec<DVec2>,
    pub min: DVec2,
    pub max: DVec2,
}

/// All of a run's time in one map.
pub(crate) struct Stay {
    pub source: MapSource,
    pub title: String,
    pub path: Vec<PathPiece>,
    pub marks: Vec<Mark>,
}

#[derive(Default)]
pub(crate) struct Playtest {
    pub stays: Vec<Stay>,
    pub seconds: f64,
    /// Why this may not be what the player saw.
    pub warnings: Vec<String>,
}

impl Stay {
    fn is_finished(&self) -> bool {
        self.marks.iter().any(|mark| mark.incident == Incident::Finished)
    }

    fn walk(&mut self, from: DVec2, to: DVec2) {
        match self.path.last_mut() {
            _ if from == to => {}
            Some(piece) if piece.points.last() == Some(&from) && piece.points.len() < PIECE_POINTS => {
                let (last, step) = (from - piece.points[piece.points.len() - 2], to - from);
                if last.perp_dot(step).abs() < 1e-6 && last.dot(step) > 0.0 {
                    piece.points.pop();
                }
                piece.points.push(to);
                (piece.min, piece.max) = (piece.min.min(to), piece.max.max(to));
            }
            _ => self.path.push(PathPiece { points: vec![from, to], min: from.min(to), max: from.max(to) }),
        }
    }
}

impl Playtest {
    /// Plays the run with no window.
    pub async fn of(run: &Run) -> Self {
        let mut playtest = Self { warnings: Vec::from_iter(run.warning.clone()), ..Self::default() };
        let mut simulation = Simulation::new(run.start.clone());
        // Where the ground was last left, unless that was on purpose.
        let mut takeoff = None;
        for (edits, keys) in run.script.ticks() {
            pause().await;
            if let Err(error) = simulation.edit(edits) {
                playtest.warnings.push(format!("it stops at tick {}: {error}", simulation.ticks()));
                return playtest;
            }
            playtest
                .warnings
                .extend(Edit::check_map(edits, simulation.level()).filter(|_| playtest.warnings.is_empty()));
            takeoff = takeoff.filter(|_| edits.is_empty());
            let (before, place) = (*simulation.player(), playtest.stay(&simulation));
            // A portal with no map behind it left the player where they were, too.
            let _ = simulation.tick_players(&keys.0);
            playtest.seconds += simulation.world_mut().resource::<Tuning>().movement.dt();
            let (after, seconds, stay) = (simulation.player(), playtest.seconds, &mut playtest.stays[place]);
            let mut mark = |incident, at| stay.marks.push(Mark { incident, at, seconds });
            for event in simulation.messages() {
                match event {
                    CombatEvent::Hurt { .. } => mark(Incident::Hurt, before.position()),
                    CombatEvent::KnockedOut(_) => mark(Incident::KnockedOut, before.position()),
                    _ => {}
                }
            }
            fall(&mut takeoff, &before, after).into_iter().for_each(|at| mark(Incident::Fell, at));
            let (at, is_in_same_map) = (after.position(), stay.source == simulation.level().source);
            if after.previous == before.position() && is_in_same_map {
                stay.walk(before.position(), at);
            } else {
                takeoff = None;
            }
            let is_at_goal = simulation.world_mut().resource::<MapProgress>().reached_goal;
            if is_at_goal && is_in_same_map && !stay.is_finished() && quests_are_done(&mut simulation).is_none() {
                stay.marks.push(Mark { incident: Incident::Finished, at, seconds });
            }
        }
        let (at, place) = (simulation.player().position(), playtest.stay(&simulation));
        let has_goal = simulation.level().map.goal.is_some();
        let counted = if has_goal { &playtest.stays[place..=place] } else { &playtest.stays };
        let incident = match quests_are_done(&mut simulation) {
            Some(true) => Some(Incident::Finished),
            None if counted.iter().any(Stay::is_finished) => None,
            _ => Some(Incident::GaveUp),
        };
        playtest.stays[place].marks.extend(incident.map(|incident| Mark { incident, at, seconds: playtest.seconds }));
        playtest.warnings.extend(run.script.check_end(at));
        playtest
    }

    /// The place of the stay in the map that the player is in.
    fn stay(&mut self, simulation: &Simulation) -> usize {
        let level = simulation.level();
        self.stays.iter().position(|stay| stay.source == level.source).unwrap_or_else(|| {
            let (source, title) = (level.source.clone(), level.name());
            self.stays.push(Stay { source, title, path: Vec::new(), marks: Vec::new() });
            self.stays.len() - 1
        })
    }
}

/// Follows one tick, and gives where a fall began if one has just ended.
fn fall(takeoff: &mut Option<DVec2>, before: &Body, after: &Body) -> Option<DVec2> {
    if before.stance() != Stance::Airborne {
        *takeoff = (after.stance() == Stance::Airborne && !after.did(BodyEvent::Drop)).then_some(before.position());
        return None;
    } else if after.did(BodyEvent::Stroke) || after.did(BodyEvent::Portal) {
        *takeoff = None;
    }
    let is_far_below = |start: &DVec2| after.did(BodyEvent::Land) && after.position().y - start.y >= FALL_HEIGHT;
    takeoff.take_if(|start| after.did(BodyEvent::Respawn) || is_far_below(start))
}

/// None if there are no quests.
fn quests_are_done(simulation: &mut Simulation) -> Option<bool> {
    let world = simulation.world_mut();
    let progress = Hero::of(world)?.progress;
    let adventure = world.resource::<Tuning>().rules.adventure().filter(|adventure| !adventure.quests.is_empty())?;
    Some(progress.left_to_do(adventure).is_none())
}
