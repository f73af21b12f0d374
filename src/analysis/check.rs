//! All that can be found wrong with a map or a project. `samara check` prints it, and the studio lists it.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use super::findings::maps_linked_from;
use super::quest_findings::adventure_faults;
use super::reach::{Puzzle, Reach, SearchProgress};
use super::world_findings::world_findings;
use super::{Finding, Place, Problem, Severity, Walk, findings, has_destinations, shortfalls};
use crate::data::art::{ArtFindings, ArtFolder};
use crate::data::map::ArtName;
use crate::data::project::Project;
use crate::data::tuning::{Rules, Tuning};
use crate::mechanics::damage::Trigger;
use crate::play::level::{Level, MapCache, MapSource, check_mobs};
use crate::plumbing::error::{Error, Result};
use crate::plumbing::fields::Names;
use crate::plumbing::files::resolved;

/// What maps are played with.
#[derive(Clone)]
pub(crate) struct Checker {
    pub tuning: Arc<Tuning>,
    pub art: Arc<ArtFolder>,
    pub maps: Arc<MapCache>,
}

/// What only a whole project shows.
#[derive(Default)]
pub(crate) struct ProjectReport {
    /// The maps that cannot be read. While there are any, nothing that would follow from that is looked for.
    pub unreadable: Vec<Error>,
    pub of_data: Vec<Problem>,
    /// Each with the name of its map.
    of_world: Vec<(String, Finding)>,
    /// The files that portals lead to from the first map.
    linked: Option<HashSet<PathBuf>>,
}

pub(crate) struct MapReport {
    pub problems: Vec<Problem>,
    pub verdict: &'static str,
}

/// The skills that the hero can learn, but has no key to use.
fn keyless_skills(rules: &Rules) -> impl Iterator<Item = Problem> {
    let taught = rules
        .adventure()
        .into_iter()
        .flat_map(|it| &it.growth.skills)
        .filter_map(|(name, _)| rules.catalog.skill(name));
    taught.filter(|it| it.trigger == Trigger::Key && rules.class().knows(it) && rules.class().key_of(it).is_none()).map(
        |skill| Problem {
            severity: Severity::Warning,
            ..Problem::of(
                Names::Skill,
                &skill.name,
                "the hero learns it, but it has no `key`, or another skill has taken that",
            )
        },
    )
}

impl Checker {
    /// Reads every file of the project's art.
    pub fn art(&self) -> Vec<Problem> {
        let ArtFindings { faults, doubts, .. } = ArtFindings::of_folder(&self.art, &self.tuning.rules.catalog);
        let all = doubts
            .into_iter()
            .map(|it| (Severity::Warning, it))
            .chain(faults.into_iter().map(|it| (Severity::Error, it)));
        all.map(|(severity, error)| Problem::new(severity, Place::Art, error)).collect()
    }

    pub fn project(&self, project: &Project) -> Result<ProjectReport> {
        let (first, rules, mut report) = (project.first_map()?, &self.tuning.rules, ProjectReport::default());
        let mut levels = Vec::new();
        for path in project.maps() {
            match self.maps.load(MapSource::File(path)) {
                Ok(level) => levels.extend((!level.wiring.is_empty() || rules.adventure().is_some()).then_some(level)),
                Err(error) => report.unreadable.push(error),
            }
        }
        let first_map = self.maps.load(MapSource::File(first.clone())).ok().filter(|_| report.unreadable.is_empty());
        report.of_data = adventure_faults(first_map.as_ref(), &self.tuning, &self.maps);
        report.of_data.extend(keyless_skills(rules));
        let of_art = ArtFindings::of_data(&self.art, &rules.catalog).into_iter();
        report.of_data.extend(of_art.map(|(kind, name, error)| Problem::of(kind, &name, error)));
        if let Some(first_map) = first_map {
            report.linked = Some(maps_linked_from(first, &self.maps));
            report.of_world.extend(
                (!levels.is_empty())
                    .then(|| world_findings(&first_map, &levels, &self.tuning, &self.maps))
                    .into_iter()
                    .flatten(),
            );
        }
        Ok(report)
    }

    /// With `project`, every map that a portal names must be there.
    pub async fn map(&self, level: &Level, project: Option<&ProjectReport>) -> Result<MapReport> {
        let (rules, mut problems) = (&self.tuning.rules, Vec::new());
        check_mobs(level, rules)?;
        let mut say = |severity, at, text: &dyn ToString| {
            problems.push(Problem::new(severity, Place::Map(level.source.clone(), at), text.to_string()));
        };
        for warning in level.warnings.iter() {
            say(if warning.kind.is_note() { Severity::Note } else { Severity::Warning }, None, warning);
        }
        let mut found = findings(level, &self.tuning, &self.maps);
        let (mut doubt, notes, missed) = self.search(level).await;
        notes.iter().for_each(|note| say(Severity::Note, None, note));
        match missed {
            Some(missed) => found.extend(missed),
            None => say(
                Severity::Warning,
                None,
                &"the map was not searched to the end, so its goal or exits may be out of reach",
            ),
        }
        let of_world =
            project.iter().flat_map(|it| &it.of_world).filter(|(map, _)| *map == level.source.name()).map(|(_, it)| it);
        let of_world = Vec::from_iter(
            of_world.filter(|it| found.iter().all(|own| own.at != it.at || own.walk.is_none())).cloned(),
        );
        doubt = doubt.or(of_world.iter().any(|it| it.walk.is_some()).then_some("goal or exit out of reach"));
        let is_broken = |finding: &Finding| project.is_some() && finding.is_dead_link;
        for finding in found.iter().chain(&of_world) {
            say(if is_broken(finding) { Severity::Error } else { Severity::Warning }, Some(finding.at), finding);
        }
        let linked = project.and_then(|it| it.linked.as_ref()).zip(level.source.path());
        if linked.is_some_and(|(linked, path)| !linked.contains(&resolved(path))) {
            say(Severity::Warning, None, &"no portals lead here from the project's first map");
        }
        let looks: Vec<&ArtName> =
            level.map.mobs.iter().flat_map(|mob| rules.catalog.mob_kind(&mob.kind).looks()).collect();
        let art = ArtFindings::of_map(&self.art, &level.map, level.source.folder(), &looks);
        // A lone Tiled map is often handed on without its pictures, and still plays.
        let of_files = if self.art.project.is_some() { Severity::Error } else { Severity::Note };
        let lacks_art = !art.faults.is_empty() || (of_files == Severity::Error && !art.faults_of_files.is_empty());
        for (severity, all) in
            [(Severity::Warning, art.doubts), (Severity::Error, art.faults), (of_files, art.faults_of_files)]
        {
            all.iter().for_each(|error| say(severity, None, error));
        }
        let fault = found.iter().any(is_broken).then_some("broken portal").or(lacks_art.then_some("missing art"));
        Ok(MapReport { problems, verdict: fault.or(doubt).unwrap_or("ok") })
    }

    /// Why the map cannot be called ok, the notes, and what is out of reach if the search could tell.
    async fn search(&self, level: &Level) -> (Option<&'static str>, Vec<String>, Option<Vec<Finding>>) {
        if !has_destinations(level) {
            return (None, Vec::new(), Some(Vec::new()));
        }
        let (puzzle, progress) =
            (Puzzle::new(level, &self.tuning.rules, self.maps.game.as_ref()), SearchProgress::default());
        let reach = Reach::of(&puzzle, &self.tuning.as_ref().into(), &progress).await;
        let reach = reach.with_traps(&puzzle, &progress).await;
        let mut notes =
            Vec::from_iter(reach.assumptions().into_iter().map(|assumed| format!("it is assumed that {assumed}")));
        match shortfalls(&reach, &puzzle, &progress).await {
            Some(missed) if let Some(players @ 2..) = level.map.players => {
                notes.push(format!("it is made for {players} players, and the search plays one"));
                notes.extend(missed.iter().map(Finding::to_string));
                (None, notes, Some(Vec::new()))
            }
            Some(missed) => {
                let is_missed = missed.iter().any(|it| it.walk == Some(Walk::Near));
                let doubt = if is_missed { "goal or exit out of reach" } else { "a player can get stuck" };
                ((!missed.is_empty()).then_some(doubt), notes, Some(missed))
            }
            None => (Some("not searched to the end"), notes, None),
        }
    }

    /// Everything but the notes, with root causes first: what cannot be read, then errors, then warnings, and last the quests that they block.
    #[cfg(feature = "window")]
    pub async fn everything(&self, project: &Project) -> Vec<Problem> {
        let of_file = |error: &Error| Problem::new(Severity::Error, Place::File, error);
        let report = match self.project(project) {
            Ok(report) => report,
            Err(error) => return vec![of_file(&error)],
        };
        let mut problems =
            [report.unreadable.iter().map(of_file).collect(), self.art(), report.of_data.clone()].concat();
        for level in project.maps().into_iter().filter_map(|path| self.maps.load(MapSource::File(path)).ok()) {
            crate::plumbing::platform::pause().await;
            let refused = |error| vec![Problem::new(Severity::Error, Place::Map(level.source.clone(), None), error)];
            problems.extend(self.map(&level, Some(&report)).await.map_or_else(refused, |report| report.problems));
        }
        problems.retain(|problem| problem.severity != Severity::Note);
        problems.sort_by_key(|problem| (problem.is_consequence, problem.severity));
        problems
    }
}
