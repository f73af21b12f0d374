//! Several players: who is in the party, the keys of each, and keeping them together.

use std::fmt::{self, Display};

use bevy::math::DVec2;
use bevy::prelude::*;

use super::Edit;
use crate::data::tuning::Tuning;
use crate::mechanics::damage::Skills;
use crate::mechanics::physics::{Body, BodyEvent, Keys, Movement, SpatialIndex, Stance};
use crate::play::combat::{CombatConfig, Health, PlayerId, by_id};
use crate::play::level::{self, Player};
use crate::play::progression::{self, Hero};
use crate::plumbing::error::{Error, Result};

pub(crate) const MAX_PLAYERS: usize = 4;
/// Two who are farther apart than this would not both be on the smallest screen.
const FARTHEST: DVec2 = DVec2::new(720.0, 500.0);

/// What each player holds in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct PartyKeys(pub [Keys; MAX_PLAYERS]);

impl From<Keys> for PartyKeys {
    fn from(first: Keys) -> Self {
        Self([first, Keys::NONE, Keys::NONE, Keys::NONE])
    }
}

impl PartyKeys {
    pub fn first(self) -> Keys {
        self.0[0]
    }

    /// Up to the last player who holds anything.
    pub fn used(&self) -> &[Keys] {
        &self.0[..self.0.iter().rposition(|keys| *keys != Keys::NONE).map_or(0, |last| last + 1)]
    }
}

/// As in `R | L J`.
impl Display for PartyKeys {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Vec::from_iter(self.used().iter().map(Keys::to_string)).join(" | ").trim_start())
    }
}

/// The heroes of friends who are not playing now. Each comes back when a player joins as its class.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub(crate) struct Bench(pub Vec<Hero>);

/// In the order of their ids.
pub(crate) fn members(world: &mut World) -> Vec<Entity> {
    let mut players = world.query_filtered::<(&PlayerId, Entity), With<Player>>();
    by_id(players.iter(world)).into_iter().map(|(_, entity)| entity).collect()
}

/// Those of every player but the first, and then those on the bench.
pub(crate) fn friends(world: &mut World) -> Vec<Hero> {
    Hero::all(world).into_iter().skip(1).chain(world.resource::<Bench>().0.clone()).collect()
}

/// The edits that leave the first player alone, with nobody on the bench.
pub(crate) fn alone(world: &mut World) -> Vec<Edit> {
    let is_alone = members(world).len() < 2 && world.resource::<Bench>().0.is_empty();
    if is_alone { Vec::new() } else { vec![Edit::Players(1), Edit::Friends(Vec::new())] }
}

/// Makes `player` into `hero`, or else a beginner of `class`. A class that cannot be played gives the usual one.
pub(super) fn begin(player: Entity, class: &str, mut hero: Option<Hero>, world: &mut World) {
    hero.iter_mut().for_each(|hero| hero.progress.read_outfit(level::OpenGame::of(world)));
    let rules = &world.resource::<CombatConfig>().rules;
    let rules = rules.for_class(rules.catalog.find_class(class).map_or("", |class| &class.name));
    let movement = Movement::from(world.resource::<Tuning>().movement.clone());
    Hero::begin(hero, &rules, world.entity_mut(player).insert(movement));
    if world.entity(player).contains::<level::Lead>() {
        progression::restore_flags(player, world);
    }
}

pub(crate) fn class_of(player: Entity, world: &World) -> String {
    world.get::<Skills>(player).map(|skills| skills.class().to_owned()).unwrap_or_default()
}

/// Adds a player where the first stands. With no class named, it is the first friend on the bench, or the usual class.
pub(super) fn join(class: Option<&str>, world: &mut World) -> Entity {
    let id = world.query::<&PlayerId>().iter(world).max().map_or(0, |PlayerId(last)| last + 1);
    let index = world.resource::<SpatialIndex>().clone();
    let body =
        level::player_body(world).map_or(Body::new(default()), |it| Body::placed(it.position(), it.clock_ms, &index));
    let player = world.spawn((Player, PlayerId(id), body)).id();
    become_friend(player, class, world);
    player
}

/// In an adventure, a friend is the hero of that class on the bench, or else a new one of the first player's level.
fn become_friend(player: Entity, class: Option<&str>, world: &mut World) {
    let (rules, first) = (world.resource::<CombatConfig>().rules.clone(), Hero::of(world));
    let bench = &mut world.resource_mut::<Bench>().into_inner().0;
    let is_wanted = |hero: &Hero| {
        class.is_none_or(|it| rules.catalog.class(it).name == rules.catalog.class(&hero.progress.class).name)
    };
    let benched = bench.iter().position(is_wanted).map(|place| bench.remove(place));
    let class = class.unwrap_or_default();
    let hero = first.and_then(|first| {
        let mut hero = benched.or_else(|| Hero::grown_to(first.progress.level, &rules.for_class(class)))?;
        hero.progress.share_quests_of(&first.progress);
        let is_keepsake =
            |name: &str| rules.adventure().and_then(|it| it.item(name)).is_some_and(|it| it.effect == default());
        hero.items.retain(|name, _| !is_keepsake(name));
        hero.items.extend(first.items.into_iter().filter(|(name, _)| is_keepsake(name)));
        Some(hero)
    });
    begin(player, class, hero, world);
}

pub(super) fn checked_class(name: &str, world: &World) -> Result<String> {
    Ok(world.resource::<CombatConfig>().rules.catalog.find_class(name)?.name.clone())
}

pub(super) fn join_as(class: &str, world: &mut World) -> Result<()> {
    if members(world).len() >= MAX_PLAYERS {
        return Err(Error::new(format!("a party has at most {MAX_PLAYERS} players")));
    }
    join(Some(&checked_class(class, world)?), world);
    Ok(())
}

/// Those who leave go to the bench.
pub(super) fn resize(count: usize, world: &mut World) {
    let (members, heroes) = (members(world), Hero::all(world));
    world.resource_mut::<Bench>().0.splice(..0, heroes.into_iter().skip(count));
    members.iter().skip(count).for_each(|&player| _ = world.despawn(player));
    (members.len()..count).for_each(|_| _ = join(None, world));
}

/// Gives each player in turn its class. One who changes begins anew.
pub(super) fn set_classes(classes: &[String], world: &mut World) -> Result<()> {
    let classes = classes.iter().map(|name| checked_class(name, world)).collect::<Result<Vec<_>>>()?;
    for (place, (player, class)) in members(world).into_iter().zip(classes).enumerate() {
        match place {
            _ if class_of(player, world) == class => {}
            0 => begin(player, &class, None, world),
            _ => become_friend(player, Some(&class), world),
        }
    }
    Ok(())
}

/// Brings whoever is left behind to the one who is going on, or else to the first player.
pub(super) fn gather(mut players: Query<(&PlayerId, (&mut Body, &Health)), With<Player>>, index: Res<SpatialIndex>) {
    let mut players = by_id(&mut players);
    for straggler in 0..players.len() {
        let from = *players[straggler].1.0;
        let leads = |(place, (_, (body, health))): &(usize, &(PlayerId, (Mut<Body>, &Health)))| {
            let gap = body.position() - from.position();
            let (goes_on, other_goes_on) = (body.velocity().dot(gap) > 0.0, from.velocity().dot(gap) < 0.0);
            let is_lost = from.did(BodyEvent::Respawn);
            let comes_first =
                !body.did(BodyEvent::Respawn) && if goes_on == other_goes_on { *place < straggler } else { goes_on };
            gap.abs().cmpgt(FARTHEST).any()
                && body.stance() == Stance::Grounded
                && !health.is_knocked_out()
                && (is_lost || comes_first)
        };
        if let Some(to) = players.iter().enumerate().find(leads).map(|(_, (_, (body, _)))| **body) {
            let body = &mut *players[straggler].1.0;
            *body = Body::placed(to.position(), to.clock_ms, &index);
            body.checkpoint = to.checkpoint;
        }
    }
}
