//! The flags that every simulating command takes, and how they combine with a script's header.

use std::path::{Path, PathBuf};

use crate::data::catalog::Catalog;
use crate::data::game_files::{GameFiles, GameLayer};
use crate::data::project::Project;
use crate::data::tuning::file::{is_tuning, load_data};
use crate::data::tuning::{Preset, Rules, Tuning};
use crate::mechanics::damage::Seed;
use crate::play::level::MapSource;
use crate::play::progression::{Hero, Save};
use crate::play::sim::edit::parse_setting;
use crate::play::sim::output::{OutputKind, Overwrite, check_outputs};
use crate::play::sim::party::MAX_PLAYERS;
use crate::play::sim::start::{header_game, header_map};
use crate::play::sim::{Edit, Script, Start};
use crate::plumbing::console::print_message;
use crate::plumbing::error::{Error, Result};
use crate::plumbing::files::{is_file, resolved, stem};

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Tuning")]
pub(super) struct TuningFlags {
    /// The base values: v40 (the default), v83, retail or modern
    #[arg(long, value_name = "NAME")]
    pub preset: Option<Preset>,
    /// A saved tuning
    #[arg(long, value_name = "FILE")]
    pub tuning: Option<PathBuf>,
    /// A RON file of classes, skills and mob kinds, which replace or add to the built-in ones
    #[arg(long, value_name = "FILE")]
    pub data: Option<PathBuf>,
    /// A folder of the game's own data, for names, art, mobs and traps. A MAP may then be an id or a name
    #[arg(long, value_name = "FOLDER")]
    pub game: Option<PathBuf>,
    /// Play this class: archer (the default), warrior, magician, thief, or one from the data. A party has one for each player
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pub class: Vec<String>,
    /// Give the hero the stats, gear and skills of this level
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=255))]
    pub level: Option<u32>,
    /// In an adventure, start from this saved progress. It is only read
    #[arg(long, value_name = "FILE", conflicts_with = "level")]
    pub save: Option<PathBuf>,
    /// Set one constant, as in movement.gravity=1800. Repeatable, and applied last
    #[arg(long, value_name = "KEY=VALUE", value_parser = parse_setting)]
    pub set: Vec<(String, String)>,
    /// The seed of the random streams [default: 12345,67890,13579]
    #[arg(long, value_name = "A,B,C")]
    pub seed: Option<Seed>,
    /// The `--force` of a command that writes files.
    #[arg(skip)]
    pub force: bool,
    /// The `--players` of a command that can play a party.
    #[arg(skip)]
    pub players: Option<u8>,
    /// Unlike `--data`, a project's gives way to the entries of a tuning.
    #[arg(skip)]
    is_projects_data: bool,
    /// Unlike `--tuning`, a project's leaves a script's `@set` in force.
    #[arg(skip)]
    is_projects_tuning: bool,
    /// Unlike `--game`, it gives way to a script's, and need not be there.
    #[arg(skip)]
    projects_game: Option<PathBuf>,
}

/// The project of a run: that of `map`, or else of the map that the script starts in. A saved run's maps are found
/// in it, with a warning if it has changed.
pub(super) fn project_of(
    map: Option<&Path>,
    script: &mut Script,
    file: &Path,
) -> Result<(Option<Project>, Option<String>)> {
    let project = map.or(script.map_files().next()).map_or(Ok(None), Project::around)?;
    let warning = script.open_in(project.as_ref()).map_err(|error| error.in_file(file))?;
    Ok((project, warning))
}

impl TuningFlags {
    /// Fills in what is not given from `project`. A recording brings its own tuning and data, which come before the project's.
    pub fn in_project(&self, project: Option<&Project>, script: &Script) -> Self {
        // Progress with the game's own data belongs to no project of the user's.
        let of_game = self.game.as_deref().filter(|_| self.save.is_some() && self.data.is_none()).map(Project::of_game);
        let project = project.or(of_game.as_ref());
        let has = |wanted: fn(&Edit) -> bool| script.header().iter().any(wanted);
        let is_recording = has(|edit| matches!(edit, Edit::Preset(_)));
        let tuning = project.map(|project| project.tuning.clone()).filter(|path| is_file(path) && !is_recording);
        let has_own_data = has(|edit| matches!(edit, Edit::Data(_))) || (is_recording && script.end.is_some());
        let data = project.and_then(|project| project.data.clone()).filter(|_| !has_own_data);
        Self {
            projects_game: project.and_then(|project| project.game.clone()).filter(|_| !is_recording),
            is_projects_data: self.data.is_none(),
            is_projects_tuning: self.tuning.is_none(),
            tuning: self.tuning.clone().or(tuning),
            data: self.data.clone().or(data),
            ..self.clone()
        }
    }

    /// Whether any is given.
    pub fn change_the_game(&self) -> bool {
        let has_file = [&self.tuning, &self.data, &self.game, &self.save].iter().any(|path| path.is_some());
        has_file
            || self.preset.is_some()
            || self.level.is_some()
            || self.seed.is_some()
            || !self.set.is_empty()
            || !self.class.is_empty()
            || self.players.is_some()
    }

    /// The same, for the project that `map` is in or names.
    pub fn for_map(&self, map: &Path) -> Result<Self> {
        Ok(self.in_project(Project::around(map)?.as_ref(), &Script::default()))
    }

    /// The data of `--game`, or else of the project.
    pub fn game(&self) -> Result<Option<GameFiles>> {
        match (&self.game, &self.projects_game) {
            (None, Some(folder)) if !folder.exists() => {
                let cause = Error::new("the project's game data is not there, so its maps play without it");
                print_message(format_args!("note: {}", cause.in_file(folder)));
                Ok(None)
            }
            (named, of_project) => named.as_deref().or(of_project.as_deref()).map(GameFiles::open).transpose(),
        }
    }

    /// The entries of `--data`.
    pub fn data(&self) -> Result<Catalog> {
        self.data.as_deref().map_or(Ok(Catalog::default()), load_data)
    }

    /// A preset or a saved tuning to compare with. Of the flags, only `--data` applies to it.
    pub fn other_tuning(&self, name: &Path) -> Result<Tuning> {
        match name.to_string_lossy().parse() {
            Ok(preset) => {
                let mut tuning = Tuning::new(preset);
                tuning.add_entries(&self.data()?).map(|()| tuning)
            }
            Err(_) if name.exists() => Tuning::load_over(name, None, &self.data()?),
            Err(error) => Err(Error::new(format!("no such file, and an {error}")).in_file(name)),
        }
    }

    /// Refuses `outputs` that would destroy anything, the files of these flags and the other `inputs` included.
    pub fn check_outputs<'a>(
        &'a self,
        outputs: &[(OutputKind, &Option<PathBuf>)],
        inputs: impl Iterator<Item = &'a Path>,
    ) -> Result<()> {
        let outputs: Vec<(OutputKind, &Path)> =
            outputs.iter().filter_map(|(kind, path)| Some((*kind, path.as_deref()?))).collect();
        let inputs = inputs.chain(self.tuning.as_deref()).chain(self.data.as_deref()).chain(self.save.as_deref());
        check_outputs(
            &outputs,
            &inputs.filter(|input| input.exists()).collect::<Vec<_>>(),
            &self.data()?,
            Overwrite::IfForced(self.force),
        )
    }

    pub fn tuning(&self) -> Result<Tuning> {
        self.tuning_over(&[])
    }

    /// `--preset` replaces the header's preset, `--tuning` all of the header's tuning, and `--set` one key.
    fn tuning_over(&self, header: &[Edit]) -> Result<Tuning> {
        let scripted =
            header.iter().rev().find_map(|edit| if let Edit::Preset(preset) = edit { Some(*preset) } else { None });
        let (mut tuning, header) = match &self.tuning {
            Some(path) => (
                Tuning::load_over(path, self.preset, &self.data()?)?,
                if self.is_projects_tuning { header } else { &[] },
            ),
            None => (Tuning::new(self.preset.or(scripted).unwrap_or_default()), header),
        };
        header
            .iter()
            .filter(|edit| matches!(edit, Edit::Data(_)))
            .try_for_each(|edit| edit.apply_to_tuning(&mut tuning))?;
        if let Some(path) = self.data.as_ref().filter(|_| !self.is_projects_data || self.tuning.is_none()) {
            tuning.add_entries(&self.data()?).map_err(|error| error.in_file(path))?;
        }
        header
            .iter()
            .filter(|edit| matches!(edit, Edit::Set(..)))
            .try_for_each(|edit| edit.apply_to_tuning(&mut tuning))?;
        let classes = self.classes(&tuning, header)?;
        if let Some(level) = self.level.filter(|_| tuning.rules.adventure().is_none()) {
            classes.iter().for_each(|class| tuning.rules.build_for(class, level));
        }
        for (key, value) in self.settings(&tuning.rules.for_class(&classes[0])) {
            tuning.set(&key, value)?;
        }
        Ok(tuning)
    }

    /// Those of `--class`, or else of the header, as their entries spell them. There is at least one.
    fn classes(&self, tuning: &Tuning, header: &[Edit]) -> Result<Vec<String>> {
        let scripted =
            header.iter().rev().find_map(|edit| if let Edit::Class(names) = edit { Some(names) } else { None });
        let usual = vec![tuning.rules.class().name.clone()];
        let named = Some(&self.class).filter(|it| !it.is_empty()).or(scripted).unwrap_or(&usual);
        named.iter().map(|name| Ok(tuning.rules.catalog.find_class(name)?.name.clone())).collect()
    }

    /// Those of `--set`. A skill of the class may go by its title, so `levels.final_attack` is the warrior's own.
    pub fn settings<'a>(&'a self, rules: &Rules) -> Vec<(String, &'a str)> {
        let own_key = |key: &str| {
            let skill = rules.skill_titled(key.strip_prefix("levels.")?)?;
            Some(format!("levels.{}", skill.level_name()))
        };
        self.set.iter().map(|(key, value)| (own_key(key).unwrap_or_else(|| key.clone()), &**value)).collect()
    }

    /// The tuning, answering for the one class of `--class`, with the game's own numbers if there is such data.
    pub fn tuning_of_class(&self) -> Result<Tuning> {
        let mut tuning = self.tuning()?;
        if let Some(folder) = self.game.as_ref().or(self.projects_game.as_ref().filter(|folder| folder.exists())) {
            tuning.rules = GameLayer::of(GameFiles::open(folder)?).over(&tuning.rules);
        }
        match &self.classes(&tuning, &[])?[..] {
            [class] => Ok(Tuning { rules: tuning.rules.for_class(class), ..tuning }),
            _ => Err(Error::new("this command takes one --class")),
        }
    }

    fn save(&self, tuning: &Tuning) -> Result<Option<Save>> {
        match &self.save {
            Some(path) if tuning.rules.adventure().is_none() => {
                Err(Error::new("is progress in an adventure, so name the project that it belongs to").in_file(path))
            }
            Some(path) => {
                let (mut save, catalog) = (Save::load(path)?, &tuning.rules.catalog);
                let own = &catalog.class(&save.hero.progress.class).name;
                if self.class.first().is_some_and(|class| catalog.find_class(class).is_ok_and(|it| it.name != *own)) {
                    return Err(Error::new(format!("its hero's class is {own}, so leave out --class")).in_file(path));
                }
                let played = self.game()?.map_or(tuning.rules.clone(), |it| GameLayer::of(it).over(&tuning.rules));
                if let Some(refund) = save.hero.progress.refund_lost_skills(&played) {
                    print_message(format_args!("note: {}: {refund}", path.display()));
                }
                Ok(Some(save))
            }
            None => Ok(None),
        }
    }

    /// The rules that the class fights under: in an adventure, those of its hero. `--set` still wins.
    pub fn rules(&self) -> Result<Rules> {
        let tuning = self.tuning_of_class()?;
        let saved = self.save(&tuning)?.map(|save| save.hero);
        let hero = saved.or_else(|| Hero::of_level(self.level.unwrap_or(1), &tuning.rules));
        Ok(hero.map(|hero| self.with_fixed(hero, &tuning.rules).rules(&tuning.rules)).unwrap_or(tuning.rules))
    }

    /// An adventure works out its hero's stats and skills, so `--set` must be carried by the hero to come last.
    fn with_fixed(&self, mut hero: Hero, rules: &Rules) -> Hero {
        hero.progress.fixed.extend(self.heros_settings(&rules.for_class(&hero.progress.class)));
        hero
    }

    fn heros_settings(&self, rules: &Rules) -> Vec<(String, String)> {
        let is_own = |key: &str| key.split_once('.').is_some_and(|(it, _)| it == "levels" || it == rules.class().name);
        self.settings(rules).into_iter().filter(|(key, _)| is_own(key)).map(|(key, it)| (key, it.to_owned())).collect()
    }

    /// Takes the header out of `script`, and lays the flags over it. `with_mobs` holds unless the script says otherwise.
    pub fn start(&self, map: Option<&Path>, script: &mut Script, with_mobs: bool) -> Result<Start> {
        script.rename_games(|_| self.game.clone());
        script.supply_game(self.game.as_deref())?;
        let header = script.take_header();
        let tuning = self.tuning_over(&header)?;
        let game = header_game(&header).map_or_else(|| self.game(), |game| game.map(Some))?;
        let map = &starting_map(map, &header, script.end.is_some())?;
        if is_tuning(map) {
            return Err(Error::new("is a tuning, and no map: pass it with --tuning").in_file(map));
        }
        let (mut source, mut at, save) = (MapSource::named(map, game.as_ref())?, None, self.save(&tuning)?);
        // A project starts where the save was made, and a map where it always does.
        if let Some(save) = &save
            && let Some(project) = Project::at(map)?
        {
            source = save.source(&project, game.as_ref())?;
            at = Some(save.at.vector());
        }
        let mut start = Start { tuning, with_mobs, ..Start::new(source.load()?) };
        start.follow(&header);
        if !self.class.is_empty() {
            start.classes.clone_from(&self.class);
        }
        start.players = self.players.map_or(start.players.max(start.classes.len()), usize::from);
        if start.classes.len() > start.players.min(MAX_PLAYERS) {
            return Err(Error::new(format!("there is a class for each player, and at most {MAX_PLAYERS} players")));
        }
        start.settle_classes()?;
        let catalog = &start.tuning.rules.catalog;
        start
            .hero
            .take_if(|hero| !self.class.is_empty() && catalog.class(&hero.progress.class).name != start.classes[0]);
        save.iter().for_each(|save| start.friends.clone_from(&save.friends));
        let rules = start.rules();
        let hero = self.level.and_then(|level| Hero::of_level(level, &rules)).or(save.map(|save| save.hero));
        Edit::check_map(&header, &start.level)
            .into_iter()
            .for_each(|warning| print_message(format_args!("warning: {warning}")));
        let beginner = Hero::new(&rules).filter(|_| !self.heros_settings(&rules).is_empty());
        let hero = hero.or(start.hero.take()).or(beginner).map(|hero| self.with_fixed(hero, &rules));
        Ok(Start {
            seed: self.seed.unwrap_or(start.seed),
            at: at.or(start.at),
            game: start.game.or(game),
            hero,
            ..start
        })
    }
}

/// `named` replaces the script's map. If it is a project, a script that starts in one of its maps still starts there,
/// and so does a saved run that began outside it.
fn starting_map(named: Option<&Path>, header: &[Edit], is_run: bool) -> Result<PathBuf> {
    let own = header_map(header);
    let Some(named) = named else { return Ok(own.to_owned()) };
    let has_map = header.iter().any(|edit| matches!(edit, Edit::Map(_)));
    let Some(project) = Project::at(named)?.filter(|_| has_map) else { return Ok(named.to_owned()) };
    if is_run || (is_file(own) && resolved(own).starts_with(resolved(&project.folder))) {
        return Ok(own.to_owned());
    }
    // It may have been recorded in another copy of the project.
    let found = project.find_map(&stem(own), &project.first_map()?)?;
    let in_game = header_game(header).is_some().then(|| own.to_owned()).filter(|own| own.extension().is_none());
    Ok(found.or(in_game).unwrap_or_else(|| named.to_owned()))
}

/// The data of `--game`, for a command that has no tuning.
pub(super) fn game_for(map: &Path, game: Option<PathBuf>) -> Result<Option<GameFiles>> {
    TuningFlags { game, ..TuningFlags::default() }.for_map(map)?.game()
}

/// Refuses to write among the game's own files.
pub(super) fn keep_out_of(game: Option<&GameFiles>, output: &Path) -> Result<()> {
    if game.is_some_and(|game| game.holds(output)) {
        return Err(
            Error::new("is among the game's own files, which are only read: choose another place").in_file(output)
        );
    }
    Ok(())
}
