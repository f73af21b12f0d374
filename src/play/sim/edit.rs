//! Changes made between ticks, which scripts write as `@` directives.

use std::fmt::{self, Display};

use bevy::math::DVec2;
use bevy::prelude::*;

use super::party::{self, Bench, MAX_PLAYERS};
use super::retune::retune;
use super::stamp::is_checksum_of;
use crate::data::game_files::GameFiles;
use crate::data::tuning::{Preset, Tuning};
use crate::mechanics::damage::Seed;
use crate::mechanics::physics::{Body, MapClock, SpatialIndex, set_clock};
use crate::play::combat::{CombatRng, LiveVerifier, Mob, Truce};
use crate::play::level::{self, Level, MapSource, OpenGame};
use crate::play::progression::{Hero, wear};
use crate::plumbing::constants::Sections;
use crate::plumbing::error::{Error, Result, quoted, unknown};
use crate::plumbing::files::ron::{self, FORMAT_VERSION};
use crate::plumbing::name_list::NameList;
use crate::plumbing::number::Px;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Edit {
    Map(String),
    /// The folder of the game's own data.
    Game(String),
    /// What the map that the player is in was when this was recorded. It changes nothing.
    Checksum(u32),
    /// Back to a preset's values, skills and mobs.
    Preset(Preset),
    /// Skills and mobs, as RON on one line.
    Data(String),
    Set(String, String),
    Seed(Seed),
    At(DVec2),
    /// The map's clock, in milliseconds.
    Clock(f64),
    /// Whether the map's mobs are there.
    Mobs(bool),
    /// Turns a flag on or off.
    Flag(String, bool),
    /// Breaks the target, or beats the flagged mobs, at this place.
    Break(DVec2),
    /// Leaves the mobs of this kind with this percent of their HP.
    Hp(String, f64),
    /// Whether mobs spare the players.
    Truce(bool),
    /// Who plays from here on. None is a beginner.
    Progress(Option<Box<Hero>>),
    /// What the first player wears of the game's own equipment, by its ids.
    Wear(Vec<u32>),
    /// The class of each player in turn.
    Class(Vec<String>),
    /// How many play.
    Players(usize),
    /// One more plays, as this class.
    Join(String),
    /// The heroes that wait on the bench for a player to join.
    Friends(Vec<Hero>),
    /// Ends the header: what follows was done to the running game before its first tick. Later in a script, it marks
    /// where another project was opened.
    Start,
}

pub(crate) fn parse_point(text: &str) -> Result<DVec2> {
    let number = |text: &str| Px::new(text.trim().parse().ok()?).ok();
    let point = text.split_once(',').and_then(|(x, y)| Some(DVec2::new(number(x)?.0, number(y)?.0)));
    point.ok_or_else(|| {
        Error::new(format!("a place is two numbers within ±1000000, as in 100,-50, not {}", quoted(text)))
    })
}

pub(crate) fn parse_setting(text: &str) -> Result<(String, String)> {
    let (key, value) =
        text.split_once('=').ok_or_else(|| Error::new(format!("a setting is KEY=VALUE, not {}", quoted(text))))?;
    Ok((key.trim().to_owned(), value.trim().to_owned()))
}

fn parse_name(text: &str, version: u32) -> Result<String> {
    if version < 2 || !text.starts_with('"') {
        return Ok(text.trim_matches('"').to_owned());
    }
    serde_json::from_str(text)
        .map_err(|_| Error::new("a name in quotes must end in one, and have `\\\\` for each `\\`"))
}

impl Edit {
    /// `version` is the one that its script names.
    pub fn parse(directive: &str, argument: &str, version: u32) -> Result<Self> {
        Ok(match directive {
            "map" if argument.is_empty() => return Err(Error::new("@map needs a name or a path")),
            "map" => Self::Map(parse_name(argument, version)?),
            "game" if argument.is_empty() => return Err(Error::new("@game needs a folder")),
            "game" => Self::Game(parse_name(argument, version)?),
            "checksum" => Self::Checksum(
                u32::from_str_radix(argument, 16).map_err(|_| Error::new("@checksum needs 8 hexadecimal digits"))?,
            ),
            "preset" => Self::Preset(argument.parse()?),
            "data" => Self::Data(argument.to_owned()),
            "set" => parse_setting(argument).map(|(key, value)| Self::Set(key, value))?,
            "seed" => Self::Seed(argument.parse()?),
            "mobs" if matches!(argument, "on" | "off") => Self::Mobs(argument == "on"),
            "mobs" => return Err(Error::new("@mobs is `on` or `off`")),
            "clock" => Self::Clock(
                argument
                    .parse()
                    .ok()
                    .filter(|ms| (0.0..=1e12).contains(ms))
                    .ok_or_else(|| Error::new("@clock needs milliseconds, from 0 to 1e12"))?,
            ),
            "progress" if argument == "new" => Self::Progress(None),
            "progress" => Self::Progress(Some(ron::parse::<Hero>(argument)?.checked()?.into())),
            "wear" => {
                let ids = argument.split(',').map(|id| id.trim().parse()).collect::<Result<_, _>>();
                Self::Wear(ids.map_err(|_| Error::new("@wear needs ids, as in 2000,20000,30000"))?)
            }
            "class" | "join" if argument.is_empty() => return Err(Error::new(format!("@{directive} needs a class"))),
            "class" => Self::Class(argument.split(',').map(|name| name.trim().to_owned()).collect()),
            "join" => Self::Join(argument.to_owned()),
            "players" => Self::Players(
                argument
                    .parse()
                    .ok()
                    .filter(|count| (1..=MAX_PLAYERS).contains(count))
                    .ok_or_else(|| Error::new(format!("@players needs a number from 1 to {MAX_PLAYERS}")))?,
            ),
            "friends" => {
                Self::Friends(ron::parse::<Vec<Hero>>(argument)?.into_iter().map(Hero::checked).collect::<Result<_>>()?)
            }
            "flag" => match argument.rsplit_once(char::is_whitespace) {
                Some((name, state @ ("on" | "off"))) => {
                    Self::Flag(NameList::new([parse_name(name.trim(), FORMAT_VERSION)?])?[0].clone(), state == "on")
                }
                _ => return Err(Error::new("@flag needs a name, and then `on` or `off`")),
            },
            "hp" => {
                let parts =
                    argument.rsplit_once(char::is_whitespace).and_then(|(kind, it)| Some((kind, it.parse().ok()?)));
                let parts = parts.filter(|(_, percent)| (0.0..=100.0).contains(percent));
                let (kind, percent) = parts.ok_or_else(|| Error::new("@hp needs a kind of mob, and a percent"))?;
                Self::Hp(kind.trim().to_owned(), percent)
            }
            "truce" if matches!(argument, "on" | "off") => Self::Truce(argument == "on"),
            "truce" => return Err(Error::new("@truce is `on` or `off`")),
            "break" => Self::Break(parse_point(argument)?),
            "at" => Self::At(parse_point(argument)?),
            "start" => Self::Start,
            _ => {
                return Err(unknown(
                    "directive",
                    directive,
                    [
                        "version", "map", "game", "checksum", "preset", "data", "set", "seed", "at", "clock", "mobs",
                        "flag", "break", "hp", "truce", "progress", "wear", "class", "players", "join", "friends",
                        "start", "project", "end",
                    ],
                ));
            }
        })
    }

    /// The edits that turn `old` into `new`.
    pub fn between(old: &Tuning, new: &Tuning) -> Vec<Self> {
        let same_base = old.preset == new.preset && old.rules.catalog == new.rules.catalog;
        if same_base { Self::sets(old, new).collect() } else { Self::to_reach(new) }
    }

    /// The edits that turn any tuning into `tuning`.
    pub fn to_reach(tuning: &Tuning) -> Vec<Self> {
        let data = tuning.own_data().map(|data| Self::Data(data.to_ron(0)));
        [Self::Preset(tuning.preset)].into_iter().chain(data).chain(Self::sets(&tuning.base(), tuning)).collect()
    }

    fn sets(old: &Tuning, new: &Tuning) -> impl Iterator<Item = Self> {
        new.changes_from(old).into_iter().map(|(key, value)| Self::Set(key, value.to_string()))
    }

    /// A warning, if `edits` were recorded in another version of `level`. Any before a change of map are about another map.
    pub fn check_map(edits: &[Self], level: &Level) -> Option<String> {
        let mut about_it = edits.iter().rev().take_while(|edit| !matches!(edit, Self::Map(_)));
        about_it.any(|edit| matches!(edit, Self::Checksum(recorded) if !is_checksum_of(*recorded, &level.map))).then(
            || {
                format!(
                    "{}: the map has changed since this run was recorded, so it may play differently",
                    level.source.label()
                )
            },
        )
    }

    pub fn changes_tuning(&self) -> bool {
        matches!(self, Self::Preset(_) | Self::Data(_) | Self::Set(..))
    }

    /// Applies it to `tuning`, if it is that kind of edit.
    pub fn apply_to_tuning(&self, tuning: &mut Tuning) -> Result<()> {
        match self {
            Self::Preset(preset) => *tuning = Tuning::new(*preset),
            Self::Data(text) => tuning.add_data(text)?,
            Self::Set(key, value) => tuning.set(key, value)?,
            _ => {}
        }
        Ok(())
    }

    /// Applies the edits that fall between two ticks. The tuning changes once, to its final values.
    pub fn apply_all(edits: &[Self], world: &mut World) -> Result<()> {
        if edits.is_empty() {
            return Ok(());
        }
        let mut tuning = world.resource::<Tuning>().clone();
        edits.iter().try_for_each(|edit| edit.apply_to_tuning(&mut tuning))?;
        retune(world, tuning);
        edits.iter().try_for_each(|edit| edit.apply_to_world(world))
    }

    /// Applies it to `world`, unless it is an edit of the tuning.
    pub fn apply_to_world(&self, world: &mut World) -> Result<()> {
        match self {
            Self::Map(name) => {
                let level = level::playable(MapSource::named(name.as_ref(), OpenGame::of(world))?, world)?;
                level::enter(world, level, None);
            }
            Self::Game(folder) => level::open_game(world, GameFiles::open(folder.as_ref())?),
            Self::At(point) => place_player(world, *point),
            Self::Clock(ms) => set_clock(world, *ms),
            Self::Mobs(present) => level::respawn_mobs(world, *present),
            Self::Flag(name, is_on) => {
                let clock_ms = world.resource::<MapClock>().ms;
                world.resource_mut::<level::Flags>().set(name, *is_on, clock_ms);
                level::switches::follow(world);
            }
            Self::Break(at) => level::switches::break_at(world, *at).map(|()| level::switches::follow(world))?,
            Self::Hp(kind, percent) => set_hp(world, kind, *percent)?,
            Self::Truce(holds) => world.insert_resource(Truce(*holds)),
            Self::Progress(hero) => {
                world.insert_resource(Truce(false));
                let lead = party::members(world).into_iter().next();
                lead.into_iter()
                    .for_each(|it| party::begin(it, &party::class_of(it, world), hero.as_deref().cloned(), world));
                level::lay_game_over_rules(world);
            }
            Self::Wear(outfit) => party::members(world).iter().take(1).try_for_each(|it| wear(*it, outfit, world))?,
            Self::Class(classes) => party::set_classes(classes, world)?,
            Self::Players(count) => party::resize(*count, world),
            Self::Join(class) => party::join_as(class, world)?,
            Self::Friends(heroes) => world.insert_resource(Bench(heroes.clone())),
            Self::Seed(seed) => {
                world.resource_mut::<CombatRng>().reseed(*seed);
                world.insert_resource(LiveVerifier::new(*seed));
            }
            Self::Checksum(_) | Self::Preset(_) | Self::Data(_) | Self::Set(..) | Self::Start => {}
        }
        Ok(())
    }
}

fn needs_escapes(name: &str) -> bool {
    name.trim() != name || name.contains(|c: char| c.is_control() || c == '"' || c == '\\')
}

fn written(name: &str) -> String {
    let needs_quotes = needs_escapes(name) || name.contains(['#', ';']);
    if needs_quotes { serde_json::Value::from(name).to_string() } else { name.to_owned() }
}

impl Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Checksum(checksum) => write!(f, "@checksum {checksum:08x}"),
            Self::Map(name) => write!(f, "@map {}", written(name)),
            Self::Game(folder) => write!(f, "@game {}", written(folder)),
            Self::Preset(preset) => write!(f, "@preset {preset}"),
            Self::Data(text) => write!(f, "@data {text}"),
            Self::Set(key, value) => write!(f, "@set {key}={value}"),
            Self::Mobs(present) => write!(f, "@mobs {}", if *present { "on" } else { "off" }),
            Self::Flag(name, is_on) => write!(f, "@flag {} {}", written(name), if *is_on { "on" } else { "off" }),
            Self::Break(at) => write!(f, "@break {},{}", at.x, at.y),
            Self::Hp(kind, percent) => write!(f, "@hp {kind} {percent}"),
            Self::Truce(holds) => write!(f, "@truce {}", if *holds { "on" } else { "off" }),
            Self::Progress(None) => write!(f, "@progress new"),
            Self::Progress(Some(hero)) => write!(f, "@progress {}", ron::write(hero, 0)),
            Self::Wear(outfit) => write!(f, "@wear {}", Vec::from_iter(outfit.iter().map(u32::to_string)).join(",")),
            Self::Class(classes) => write!(f, "@class {}", classes.join(",")),
            Self::Players(count) => write!(f, "@players {count}"),
            Self::Join(class) => write!(f, "@join {class}"),
            Self::Friends(heroes) => write!(f, "@friends {}", ron::write(heroes, 0)),
            Self::Seed(seed) => write!(f, "@seed {seed}"),
            Self::Clock(ms) => write!(f, "@clock {ms}"),
            Self::At(point) => write!(f, "@at {},{}", point.x, point.y),
            Self::Start => write!(f, "@start"),
        }
    }
}

fn set_hp(world: &mut World, kind: &str, percent: f64) -> Result<()> {
    let rules = world.resource::<Tuning>().rules.clone();
    rules.catalog.check_mobs([kind])?;
    for mut mob in world.query::<&mut Mob>().iter_mut(world).filter(|it| it.kind_name() == rules.catalog.mob_name(kind))
    {
        let full = rules.full_hp(mob.kind(&rules));
        mob.damage_taken = u64::from(full - ((f64::from(full) * percent / 100.0) as u32).max(1));
    }
    Ok(())
}

pub(crate) fn place_player(world: &mut World, point: DVec2) {
    let index = world.resource::<SpatialIndex>().clone();
    let clock_ms = world.resource::<MapClock>().ms;
    level::with_player(world, |body, _| *body = Body::placed(point, clock_ms, &index));
}
