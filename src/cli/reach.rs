//! `samara reach`

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::PathBuf;

use serde::Serialize;

use super::options::TuningFlags;
use super::{CommandResult, passed_if, write_json};
use crate::analysis::reach::{Puzzle, Reach, SearchProgress};
use crate::analysis::{Walk, describe_trap};
use crate::data::game_files::GameFiles;
use crate::data::project::Project;
use crate::data::tuning::Tuning;
use crate::mechanics::damage::{Boosts, Skill, Trigger};
use crate::mechanics::physics::{Keys, MovementTuning};
use crate::play::combat::{aided, teleport_of};
use crate::play::level::MapSource;
use crate::play::sim::{Level, Script, Start};
use crate::plumbing::console::{print_message, with_progress};
use crate::plumbing::error::printable;
use crate::plumbing::files::stem;
use crate::plumbing::platform::finish;

/// How many floors of each list are given with their places, in the text form.
const PLACES_LISTED: usize = 20;

#[derive(clap::Args)]
pub(super) struct ReachArgs {
    /// A RON file, an export, a built-in map's name, or a project for all its maps
    map: PathBuf,
    /// Also list the floors lost and gained against this preset or saved tuning, and fail if any is lost or unknown
    #[arg(long, value_name = "PRESET|FILE")]
    against: Option<PathBuf>,
    /// Print one JSON object of foothold ids and places for each map
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: TuningFlags,
}

#[derive(Serialize)]
struct ReachReport {
    /// Only where a project's maps are listed.
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<String>,
    reachable: BTreeSet<u32>,
    unreachable: BTreeSet<u32>,
    /// Those that a search which was cut short did not decide.
    unknown: BTreeSet<u32>,
    no_way_back: BTreeSet<u32>,
    /// None with no goal, or if the search was cut short before it got there.
    goal_reachable: Option<bool>,
    traps: Vec<TrapReport>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    assumed: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lost: Option<BTreeSet<u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    gained: Option<BTreeSet<u32>>,
    /// For each of the class's skills that changes movement, the unreachable floors that it opens up.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    needs: BTreeMap<String, BTreeSet<u32>>,
    /// Where each floor is that any list but the first names.
    places: BTreeMap<u32, FloorPlace>,
    /// Both searches of a comparison decided every floor, and none is lost.
    #[serde(skip)]
    has_passed: bool,
}

#[derive(Serialize)]
struct TrapReport {
    floor: u32,
    at: [f64; 2],
    flags: BTreeSet<String>,
    text: String,
    script: Option<String>,
}

#[derive(Serialize)]
struct FloorPlace {
    from: [f64; 2],
    to: [f64; 2],
}

pub(super) fn search(level: &Level, tuning: &Tuning, game: Option<&GameFiles>) -> Reach {
    search_with(level, tuning, game, false)
}

fn search_with(level: &Level, tuning: &Tuning, game: Option<&GameFiles>, finds_traps: bool) -> Reach {
    let (puzzle, progress) = (Puzzle::new(level, &tuning.rules, game), SearchProgress::default());
    let search = async {
        let reach = Reach::of(&puzzle, &tuning.into(), &progress).await;
        if finds_traps { reach.with_traps(&puzzle, &progress).await } else { reach }
    };
    with_progress(|| format!("{}: {progress}", level.source.label()), || finish(search))
}

/// A route, after the directives that give its start.
pub(super) fn whole_script(start: &Start, mut route: Script) -> Script {
    // The spawn is already there, and an empty script would leave no trace to show it.
    if route.length() == 0 || !route.trailing_edits().is_empty() {
        route.push_keys(Keys::NONE, 1);
    }
    let mut script = start.script();
    script.append(route);
    script.hide_folders();
    script
}

/// The ids of the floors that can be reached, that cannot, and that were not decided.
fn verdicts(level: &Level, reach: &Reach, under: &str) -> [BTreeSet<u32>; 3] {
    // Where floors share an id, one that is reached speaks for all.
    let reachable = reach.reachable();
    let others = &reach.ids(|_| true) - &reachable;
    if reach.is_partial && others.is_empty() && !level.wiring.is_empty() {
        print_message(format_args!(
            "warning: {}: the map was not searched to the end{under}, so it may have traps",
            level.source.label()
        ));
    }
    if !reach.is_partial || others.is_empty() {
        return [reachable, others, BTreeSet::new()];
    }
    print_message(format_args!(
        "warning: {}: the map was not searched to the end{under}, so {} floors are unknown",
        level.source.label(),
        others.len()
    ));
    [reachable, BTreeSet::new(), others]
}

pub(super) fn run(args: ReachArgs, out: &mut dyn Write) -> CommandResult {
    let flags = args.flags.for_map(&args.map)?;
    let tuning = Tuning { rules: flags.rules()?, ..flags.tuning()? };
    let other = args.against.as_deref().map(|name| flags.other_tuning(name)).transpose()?;
    let game = flags.game()?;
    let project = Project::at(&args.map)?;
    let (mut passed, mut written) = (true, Ok(()));
    for path in project.as_ref().map_or(vec![args.map.clone()], Project::maps) {
        let level = MapSource::named(&path, game.as_ref())?.load()?;
        let mut report = report(&level, &tuning, other.as_ref(), game.as_ref());
        report.map = project.as_ref().map(|_| stem(&path));
        passed &= report.has_passed;
        written = written.and_then(|()| if args.json { write_json(out, &report) } else { report.write_text(out) });
    }
    passed_if(passed)?;
    Ok(written?)
}

fn report(level: &Level, tuning: &Tuning, other: Option<&Tuning>, game: Option<&GameFiles>) -> ReachReport {
    let before = other.map(|other| verdicts(level, &search(level, other, game), " under --against"));
    let reach = search_with(level, tuning, game, true);
    let start = Start { tuning: tuning.clone(), with_mobs: false, game: game.cloned(), ..Start::new(level.clone()) };
    let traps = reach.traps().into_iter().enumerate().map(|(place, (proof, trap))| TrapReport {
        floor: trap.floor,
        at: trap.at.into(),
        flags: proof.puzzle().wiring.named(trap.flags).cloned().collect(),
        text: describe_trap(proof, trap),
        script: reach.script_of(Walk::IntoTrap(place), trap.at).map(|route| whole_script(&start, route).to_string()),
    });
    let [reachable, unreachable, unknown] = verdicts(level, &reach, "");
    let is_in_doubt = before.as_ref().is_some_and(|[.., was_unknown]| !was_unknown.is_empty() || !unknown.is_empty());
    if is_in_doubt {
        print_message(format_args!("error: {}: floors are unknown, so some may be lost", level.source.label()));
    }
    let lost = before.as_ref().map(|[was_reachable, ..]| was_reachable & &unreachable);
    let mut report = ReachReport {
        has_passed: !is_in_doubt && lost.as_ref().is_none_or(BTreeSet::is_empty),
        map: None,
        goal_reachable: level
            .map
            .goal
            .map(|goal| reach.reaches_goal(goal))
            .filter(|&is_reached| is_reached || !reach.is_partial),
        traps: traps.collect(),
        assumed: reach.assumptions(),
        no_way_back: reach.ids(|slot| reach.is_one_way(slot)),
        lost,
        gained: before.as_ref().map(|[_, was_unreachable, _]| was_unreachable & &reachable),
        reachable,
        unreachable,
        unknown,
        needs: BTreeMap::new(),
        places: BTreeMap::new(),
    };
    for (skills, movement) in aided_movements(tuning).into_iter().filter(|_| !report.unreachable.is_empty()) {
        let opened = &search(level, &Tuning { movement, ..tuning.clone() }, game).reachable() & &report.unreachable;
        // Floors that one skill opens are not listed again under all of them together.
        let is_new = |id: &u32| !skills.contains('+') || report.needs.values().all(|known| !known.contains(id));
        let opened = BTreeSet::from_iter(opened.into_iter().filter(is_new));
        report.needs.extend((!opened.is_empty()).then_some((skills, opened)));
    }
    let listed = level.geometry.floors().filter(|(_, floor)| report.lists().any(|(_, ids)| ids.contains(&floor.id)));
    report.places =
        listed.map(|(_, floor)| (floor.id, FloorPlace { from: floor.from.into(), to: floor.to.into() })).collect();
    report
}

/// The movement that each of the class's skills gives, by its name, and then that of all of them together.
fn aided_movements(tuning: &Tuning) -> Vec<(String, MovementTuning)> {
    let attacker = tuning.rules.attacker();
    let teleport = teleport_of(attacker);
    let movement = |skills: &[&Skill]| {
        let timed = skills
            .iter()
            .filter(|it| it.trigger != Trigger::Passive)
            .filter_map(|it| Some((it.buff.as_ref()?, attacker.level(it))));
        let passive = if skills.iter().any(|it| it.trigger == Trigger::Passive) {
            Boosts::in_play(attacker, &Boosts::timed(timed))
        } else {
            Boosts::timed(timed)
        };
        aided(
            &tuning.movement,
            &passive,
            teleport.filter(|(it, _)| skills.contains(it)).map_or(0.0, |(_, distance)| distance),
        )
    };
    let helps = |skill: &&Skill| {
        let (own, usual) = (movement(&[skill]), &tuning.movement);
        own.speed_stat > usual.speed_stat
            || own.jump_stat > usual.jump_stat
            || own.teleport_range > usual.teleport_range
    };
    let skills = Vec::from_iter(attacker.skills.iter().filter(|skill| attacker.can_use(skill)).filter(helps));
    let sets = skills.chunks(1).chain((skills.len() > 1).then_some(&skills[..]));
    sets.map(|set| (Vec::from_iter(set.iter().map(|skill| &*skill.name)).join("+"), movement(set))).collect()
}

impl ReachReport {
    fn lists(&self) -> impl Iterator<Item = (&'static str, &BTreeSet<u32>)> {
        let lists = [
            ("unreachable", Some(&self.unreachable)),
            ("unknown", Some(&self.unknown).filter(|ids| !ids.is_empty())),
            ("no way back", Some(&self.no_way_back)),
            ("lost", self.lost.as_ref()),
            ("gained", self.gained.as_ref()),
        ];
        lists.into_iter().filter_map(|(label, ids)| Some((label, ids?)))
    }

    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let all = self.reachable.len() + self.unreachable.len() + self.unknown.len();
        let map = self.map.as_ref().map(|map| format!("{}: ", printable(map))).unwrap_or_default();
        writeln!(out, "{map}{} of {all} floors can be reached", self.reachable.len())?;
        for (label, ids) in self.lists() {
            let listed = ids.iter().map(u32::to_string).collect::<Vec<_>>().join(" ");
            writeln!(out, "{label}: {}", if ids.is_empty() { "none" } else { &listed })?;
            for id in ids.iter().take(PLACES_LISTED) {
                let FloorPlace { from: [x1, y1], to: [x2, y2] } = self.places[id];
                writeln!(out, "  {id} is from ({x1}, {y1}) to ({x2}, {y2})")?;
            }
            if ids.len() > PLACES_LISTED {
                writeln!(out, "  and --json has the places of the other {}", ids.len() - PLACES_LISTED)?;
            }
        }
        if let Some(is_reached) = self.goal_reachable {
            writeln!(out, "the goal {} be reached", if is_reached { "can" } else { "cannot" })?;
        }
        self.traps.iter().try_for_each(|trap| writeln!(out, "{}", trap.text))?;
        self.assumed.iter().try_for_each(|assumed| writeln!(out, "assumed: {assumed}"))?;
        for (skills, ids) in &self.needs {
            writeln!(out, "needs {skills}: {}", Vec::from_iter(ids.iter().map(u32::to_string)).join(" "))?;
        }
        Ok(())
    }
}
