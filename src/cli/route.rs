//! `samara route`

use std::io::Write;
use std::path::PathBuf;

use super::CommandResult;
use super::options::TuningFlags;
use crate::mechanics::physics::Keys;
use crate::play::sim::Script;
use crate::plumbing::error::Error;

#[derive(clap::Args)]
pub(super) struct RouteArgs {
    /// A RON file, an export, or a built-in map's name
    map: PathBuf,
    /// The id of the floor to end on
    #[arg(long, value_name = "FOOTHOLD")]
    to: u32,
    #[command(flatten)]
    flags: TuningFlags,
}

pub(super) fn run(args: RouteArgs, out: &mut dyn Write) -> CommandResult {
    let start = args.flags.for_map(&args.map)?.start(Some(&args.map), &mut Script::default(), false)?;
    let (geometry, id) = (&start.level.geometry, args.to);
    let refuse = |cause: String| Error::new(cause).in_file(&args.map);
    let floors: Vec<_> = geometry.slots_with_id(id).filter(|&slot| geometry.foothold(slot).is_floor()).collect();
    if floors.is_empty() {
        let exists = geometry.slots_with_id(id).next().is_some();
        return Err(refuse(if exists {
            format!("foothold {id} is a wall or a ceiling, not a floor")
        } else {
            format!("there is no foothold {id}")
        })
        .into());
    }
    let reach = super::reach::search(&start.level, &start.tuning, start.game.as_ref());
    let Some(mut route) = floors.iter().find_map(|&slot| reach.route(slot)) else {
        if reach.is_partial {
            return Err(
                refuse(format!("no route to floor {id} was found, but the map was not searched to the end")).into()
            );
        }
        let miss = reach
            .miss(floors[0])
            .map(|miss| format!("; the nearest jump misses it by {:.1} px", miss.gap.0.distance(miss.gap.1)));
        return Err(refuse(format!("floor {id} cannot be reached from the spawn{}", miss.unwrap_or_default())).into());
    };
    // The spawn is already there, and an empty script would leave no trace to show it.
    if route.length() == 0 {
        route.push_keys(Keys::NONE, 1);
    }
    let mut script = start.script();
    script.steps.extend(route.steps);
    script.hide_folders();
    Ok(write!(out, "{script}")?)
}
