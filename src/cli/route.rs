//! `samara route`

use std::io::Write;
use std::path::PathBuf;

use super::CommandResult;
use super::options::TuningFlags;
use crate::analysis::reach::{AreaSet, Proof, Reach, SearchProgress};
use crate::data::map::Goal;
use crate::data::tuning::Tuning;
use crate::mechanics::physics::Geometry;
use crate::play::sim::Script;
use crate::plumbing::console::print_message;
use crate::plumbing::error::Error;
use crate::plumbing::platform::finish;

#[derive(clap::Args)]
pub(super) struct RouteArgs {
    /// A RON file, an export, or a built-in map's name
    map: PathBuf,
    /// The id of the floor to end on, or `goal`
    #[arg(long, value_name = "FOOTHOLD|goal", value_parser = parse_end)]
    to: End,
    #[command(flatten)]
    flags: TuningFlags,
}

#[derive(Clone, Copy)]
enum End {
    Floor(u32),
    Goal,
}

fn parse_end(text: &str) -> Result<End, &'static str> {
    let goal = text.eq_ignore_ascii_case("goal").then_some(End::Goal);
    goal.or_else(|| text.parse().ok().map(End::Floor)).ok_or("it is a floor's id, or `goal`")
}

pub(super) fn run(args: RouteArgs, out: &mut dyn Write) -> CommandResult {
    let start = args.flags.for_map(&args.map)?.start(Some(&args.map), &mut Script::default(), false)?;
    let reach = || {
        super::reach::search(
            &start.level,
            &Tuning { rules: start.rules(), ..start.tuning.clone() },
            start.game.as_ref(),
        )
    };
    let (route, reach) = match args.to {
        End::Floor(id) => to_floor(id, &start.level.geometry, reach),
        End::Goal => to_goal(start.level.map.goal, reach),
    }
    .map_err(|cause| Error::new(cause).in_file(&args.map))?;
    if route.edits().next().is_some() {
        reach
            .assumptions()
            .iter()
            .for_each(|assumed| print_message(format_args!("note: it is assumed that {assumed}")));
    }
    Ok(write!(out, "{}", super::reach::whole_script(&start, route))?)
}

fn to_floor(id: u32, geometry: &Geometry, search: impl FnOnce() -> Reach) -> Result<(Script, Reach), String> {
    let floors: Vec<_> = geometry.slots_with_id(id).filter(|&slot| geometry.foothold(slot).is_floor()).collect();
    let Some(&first) = floors.first() else {
        return Err(match geometry.slots_with_id(id).next() {
            Some(_) => format!("foothold {id} is a wall or a ceiling, not a floor"),
            None => format!("there is no foothold {id}"),
        });
    };
    let reach = search();
    if let Some(route) = floors.iter().find_map(|&slot| reach.route(slot)) {
        return Ok((route, reach));
    }
    let miss = reach
        .miss(first)
        .map(|miss| format!("; the nearest jump misses it by {:.1} px", miss.gap.0.distance(miss.gap.1)));
    Err(refusal(&format!("floor {id}"), &reach, |proof| proof.floor(first))
        + &miss.filter(|_| !reach.is_partial).unwrap_or_default())
}

fn to_goal(goal: Option<Goal>, search: impl FnOnce() -> Reach) -> Result<(Script, Reach), String> {
    let (goal, reach) = (goal.ok_or("the map has no goal")?, search());
    let route = reach.route_to_goal(goal).ok_or_else(|| refusal("the goal", &reach, Proof::goal))?;
    Ok((route, reach))
}

fn refusal(what: &str, reach: &Reach, areas: impl Fn(&Proof) -> AreaSet) -> String {
    if reach.is_partial {
        return format!("no route to {what} was found, but the map was not searched to the end");
    } else if reach.proofs.iter().any(|proof| proof.reaches(&areas(proof))) {
        return format!("{what} seems to be within reach, but no keys were found that get there");
    }
    let why = reach.proofs.last().and_then(|proof| finish(proof.why_not(&areas(proof), &SearchProgress::default())));
    format!("{what} cannot be reached from the spawn{}", why.map(|why| format!(": {why}")).unwrap_or_default())
}
