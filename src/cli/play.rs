//! `samara play`

use std::path::PathBuf;

use bevy::math::DVec2;

use super::CommandResult;
use super::options::TuningFlags;
use crate::play::sim::edit::parse_point;
use crate::plumbing::platform::Page;

#[derive(clap::Args, Default)]
pub(super) struct PlayArgs {
    /// A RON file, an export, a project, a folder of the game's own data, `adventure`, or a built-in map: village, hunting-field, jump-quest, lantern-mine, twin-gates or proving-ground
    pub map: Option<PathBuf>,
    /// Play a script, then hand over the keys
    #[arg(long, value_name = "SCRIPT")]
    replay: Option<PathBuf>,
    /// Lay playtesters' runs over the map: files, or folders of them
    #[arg(long, value_name = "FILE", num_args = 1..)]
    runs: Vec<PathBuf>,
    /// Write the run as a script on exit
    #[arg(long, value_name = "SCRIPT")]
    record: Option<PathBuf>,
    /// Write the attack packets on exit, for `samara verify`
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Save a frame and exit
    #[arg(long, value_name = "PNG")]
    screenshot: Option<PathBuf>,
    /// Exit after this many ticks [default with --screenshot: the length of the replay]
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    /// Start here, standing if a floor is within 1 px
    #[arg(long, value_name = "X,Y", value_parser = parse_point, allow_hyphen_values = true)]
    at: Option<DVec2>,
    /// The window's size
    #[arg(long, value_name = "WxH", value_parser = parse_size, default_value = "1280x720")]
    size: (u32, u32),
    /// Start with the studio open at this tab
    #[arg(long, value_name = "TAB", num_args = 0..=1, default_missing_value = "tune", value_parser = ["tune", "compare", "level", "edit", "game", "combat"])]
    studio: Option<String>,
    /// Start with this preset or saved tuning pinned, for a ghost to play under
    #[arg(long, value_name = "PRESET|FILE")]
    pin: Option<PathBuf>,
    /// Print the frame rate, the studio's cost and the count of taps on exit
    #[arg(long)]
    stats: bool,
    /// Overwrite a file that is not an earlier output of the same kind
    #[arg(long)]
    force: bool,
    /// How many play, up to 4. Others can also join as you play
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=4))]
    players: Option<u8>,
    #[command(flatten)]
    flags: TuningFlags,
}

fn parse_size(text: &str) -> Result<(u32, u32), &'static str> {
    let side = |text: &str| text.parse().ok().filter(|side| (320..=8192).contains(side));
    text.split_once('x')
        .and_then(|(width, height)| side(width).zip(side(height)))
        .ok_or("expected two sizes from 320 to 8192, as in 1280x720")
}

impl PlayArgs {
    /// A page has no command line, and gives its canvas a size of its own.
    pub fn of_page(page: &dyn Page) -> Self {
        Self { map: page.project().map(PathBuf::from), size: (1280, 720), ..Self::default() }
    }
}

#[cfg(not(feature = "window"))]
pub(super) fn run(_: PlayArgs) -> CommandResult {
    Err(crate::plumbing::error::Error::new("this build has no window: build it with the `window` feature to play")
        .into())
}

#[cfg(feature = "window")]
pub(super) fn run(mut args: PlayArgs) -> CommandResult {
    use super::options::keep_out_of;
    use crate::data::game_files::GameFiles;
    use crate::data::project::Project;
    use crate::data::project::shipped::{STUDIO_MARK, own_game};
    use crate::play::sim::Script;
    use crate::play::sim::output::OutputKind;
    use crate::plumbing::error::printable;
    use crate::plumbing::files::{is_file, is_pack};
    use crate::plumbing::platform::{PAGE, PROJECTS};
    use crate::window::app::{self, Launch, Opening, Outputs};
    use crate::window::session::{SessionPlugin, TuningOverrides};
    use crate::window::studio::Tab;

    let shipped = own_game().filter(|_| args.map.is_none());
    args.map = args.map.or(shipped.clone());
    let mut replay = args.replay.as_ref().map(Script::load).transpose()?.unwrap_or_default();
    let replay_file = args.replay.clone().unwrap_or_default();
    let (project, warning) = super::options::project_of(args.map.as_deref(), &mut replay, &replay_file)?;
    let mut flags = args.flags.in_project(project.as_ref(), &replay);
    (flags.force, flags.players) = (args.force, args.players);
    let outputs = [
        (OutputKind::Recording, &args.record),
        (OutputKind::Log, &args.log),
        (OutputKind::Screenshot, &args.screenshot),
    ];
    let inputs = [&args.map, &args.replay, &args.pin]
        .into_iter()
        .filter_map(Option::as_deref)
        .chain(args.runs.iter().map(|run| &**run));
    flags.check_outputs(&outputs, inputs.chain(replay.map_files()))?;
    let mut start = flags.start(args.map.as_deref(), &mut replay, true)?;
    start.at = args.at.or(start.at);
    start.check_mobs()?;
    // A script that names no data was made with none.
    if start.game.is_none() && args.replay.is_none() {
        start.game = start.level.source.path().and_then(GameFiles::around);
    }
    outputs.iter().flat_map(|(_, path)| *path).try_for_each(|path| keep_out_of(start.game.as_ref(), path))?;
    let is_watched = args.replay.is_none() && args.screenshot.is_none() && args.ticks.is_none();
    let studio = args.studio.as_deref().and_then(Tab::named).or((!args.runs.is_empty()).then_some(Tab::Level));
    let is_trial = !is_watched || args.at.is_some() || studio.is_some() || args.flags.change_the_game();
    let is_adventure =
        |map: &PathBuf| start.tuning.rules.adventure().is_some() && matches!(Project::at(map), Ok(Some(_)));
    let is_packed_game = (!is_trial || shipped.is_some()) && args.map.as_deref().is_some_and(is_pack);
    let has_studio = match &shipped {
        Some(pack) => pack.with_file_name(STUDIO_MARK).is_file(),
        None => PAGE.map_or(!is_packed_game, Page::has_studio),
    };
    if let Some(id) = shipped.and(project.as_ref().and_then(|project| project.id.as_deref())) {
        crate::window::controls::keep_files_apart(id);
    }
    let game = project.as_ref().filter(|_| is_packed_game).map(|project| printable(&project.name).to_string());
    let opening = match &args.map {
        None if std::env::args_os().skip(1).all(|word| word == "play") => Opening::Title,
        Some(map) if !is_trial && is_adventure(map) => {
            // Whoever was sent a game should be told what it is, and a page has no sound until a key is pressed.
            if PAGE.is_some() || is_packed_game { Opening::Title } else { Opening::Adventure }
        }
        Some(map) if is_watched && start.level.source.game().is_some() && map.exists() => {
            if is_trial {
                Opening::Browser
            } else {
                Opening::Title
            }
        }
        _ => Opening::Map,
    };
    // A page has little room for settings and saves, and much more for projects.
    let backups = PAGE.map_or_else(crate::window::controls::config_folder, |_| PROJECTS.into());
    let session = SessionPlugin {
        start,
        pinned: args.pin.as_deref().map(|name| flags.other_tuning(name)).transpose()?,
        last_tick: args.ticks.or(args.screenshot.as_ref().map(|_| replay.length())),
        replay,
        tuning_file: flags
            .tuning
            .or(project.as_ref().map(|project| project.tuning.clone()).filter(|path| !is_file(path))),
        project,
        backups: Some(backups.join(if PAGE.is_some() { ".unsaved" } else { "unsaved-maps" })),
        saves: Some(crate::window::controls::config_folder().join("saves")),
        runs: Some(crate::window::controls::config_folder().join("runs")).filter(|_| is_watched),
        overrides: TuningOverrides { preset: flags.preset, set: flags.set, has_data: args.flags.data.is_some() },
        data_file: flags.data,
    };
    let outputs = Outputs { record: args.record, log: args.log, screenshot: args.screenshot, stats: args.stats };
    Ok(app::run(Launch {
        session,
        outputs,
        size: args.size,
        opening,
        game,
        has_studio,
        studio,
        runs: args.runs,
        warning,
    })?)
}
