//! The switches' part of a tick: players and attacks set them off, and the map's parts follow at the start of the next.

use bevy::ecs::schedule::InternedScheduleLabel;
use bevy::math::DVec2;
use bevy::prelude::*;

use super::mobs::sync_mobs;
use super::spawn::{sync, sync_entities};
use super::{Flags, Level, OpenGame, Player, sync_parts};
use crate::data::map::flags::{Bits, each};
use crate::data::map::{Switch, SwitchKind};
use crate::mechanics::damage::Hitbox;
use crate::mechanics::physics::{Body, Keys, MapClock, Movement, PhysicsSystems, SpatialIndex, index};
use crate::play::combat::{
    Breakable, CombatConfig, CombatEvent, CombatRng, CombatSystems, Item, Loot, Mob, PlayerId, by_id, roll_drops,
};
use crate::plumbing::error::{Error, Result};
use crate::plumbing::names;

/// What a target that drops `coins` leaves.
const COINS: u32 = 25;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SwitchSystems {
    /// Brings the map's entities up to the flags. It comes first in a tick.
    Follow,
    Pull,
    SetOff,
}

/// Something for the view to show or play.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Switched {
    /// The causes that have gone on or off, and the flags.
    pub causes: Bits,
    pub flags: Bits,
}

pub(crate) fn add_to(app: &mut App, schedule: InternedScheduleLabel) {
    let is_in_a_map = resource_exists::<Level>;
    app.init_resource::<Flags>().add_message::<Switched>().add_message::<CombatEvent>().add_systems(
        schedule,
        (
            follow.in_set(SwitchSystems::Follow).before(CombatSystems::Decide).before(SwitchSystems::Pull),
            pull.in_set(SwitchSystems::Pull).after(CombatSystems::Decide).before(PhysicsSystems::Prepare),
            (fights.pipe(set_off), leave_drops)
                .chain()
                .in_set(SwitchSystems::SetOff)
                .after(PhysicsSystems::Finish)
                .after(CombatSystems::Resolve),
        )
            .run_if(is_in_a_map),
    );
}

pub(crate) fn follow(world: &mut World) {
    let flags @ Flags { board, shown, .. } = world.resource::<Flags>();
    if !flags.is_changing() || !world.contains_resource::<Level>() {
        return;
    }
    let news = Switched { causes: board.set ^ shown.set, flags: board.on ^ shown.on };
    let (board, level) = (board.clone(), world.resource::<Level>().clone());
    if news.flags != 0 {
        let mut scenery = level.wiring.scenery(&board);
        let traps = world.resource::<SpatialIndex>().scenery.hazards.iter().filter(|hazard| hazard.is_trap());
        scenery.hazards.extend(traps.cloned());
        sync_entities(world, scenery);
        world.run_system_cached(index::refresh).expect("the physics is there");
        sync_parts(world, &level.map);
        sync_mobs(world);
    }
    sync_targets(world);
    world.resource_mut::<Flags>().shown = board;
    world.write_message(news);
}

/// Keeps a [`Breakable`] for each target that is there and whole.
pub(super) fn sync_targets(world: &mut World) {
    let (Flags { wiring, board, .. }, map) = (world.resource::<Flags>().clone(), world.resource::<Level>().map.clone());
    let whole = wiring.causes_where(|it| it.is(SwitchKind::Target) && it.test.holds(board.on)) & !board.set;
    let old = Vec::from_iter(world.query::<&Breakable>().iter(world).copied().filter(|it| !it.is_broken()));
    let of_game = world.get_resource::<OpenGame>().and_then(|open| open.map.clone());
    let as_box = |switch: usize| of_game.as_ref()?.box_at(map.switches[switch].at);
    let boxes_break = world.get_resource::<CombatConfig>().is_none_or(|config| config.rules.combat.follow_game_data);
    let wanted = each(whole).filter(|switch| boxes_break || as_box(*switch).is_none()).map(|switch| {
        let (min, max) = wiring.causes[switch].bounds;
        let damage_taken = old.iter().find(|it| it.switch == switch).map_or(0, |it| it.damage_taken);
        let (own, hp) = (as_box(switch), map.switches[switch].hp);
        // A small picture must not slip under every arrow.
        let drawn = own.and_then(|it| it.hitbox).unwrap_or(Hitbox { min, max });
        let hitbox = Hitbox { min: min.min(drawn.min), max: max.max(drawn.max) };
        Breakable { switch, hitbox, hp, damage_taken, counts_blows: own.is_some() }
    });
    sync(world, wanted, |it| it.switch);
}

fn pull(
    mut players: Query<(&PlayerId, (&mut Body, &Keys, &Movement)), With<Player>>,
    mut flags: ResMut<Flags>,
    index: Res<SpatialIndex>,
) {
    if !flags.wiring.causes.is_empty() {
        let pulled = by_id(&mut players).into_iter().map(|(_, (mut body, &keys, movement))| {
            flags.wiring.pull(&flags.board, &mut body, keys, (&index, movement))
        });
        flags.pulled = pulled.collect();
    }
}

/// The targets that have been broken, and the groups of mobs that are all dead.
fn fights(breakables: Query<&Breakable>, mobs: Query<&Mob>, flags: Res<Flags>) -> Bits {
    if flags.wiring.causes.is_empty() {
        return 0;
    }
    let groups = |is_dead: bool| {
        let members = mobs.iter().filter(|mob| mob.ticks_dead().is_some() == is_dead);
        members.filter_map(|mob| mob.group).fold(0, |bits: Bits, group| bits | 1 << group)
    };
    let broken = breakables.iter().filter(|it| it.is_broken()).fold(0, |bits: Bits, it| bits | 1 << it.switch);
    (broken | (groups(true) & !groups(false))) & !flags.board.set
}

fn set_off(
    In(mut causes): In<Bits>,
    mut players: Query<(&PlayerId, &mut Body), With<Player>>,
    (mut flags, clock): (ResMut<Flags>, Res<MapClock>),
    mut events: MessageReader<CombatEvent>,
) {
    let Flags { wiring, board, pulled, .. } = &mut *flags;
    if !wiring.causes.is_empty() {
        for ((_, mut body), &pulled) in by_id(&mut players).into_iter().zip(&*pulled) {
            causes |= wiring.touch(board, &mut body, pulled);
        }
        wiring.advance(board, pulled.drain(..).fold(0, |all, own| all | own), causes, clock.tick_ms, clock.ms);
    }
    flags.pass_time(clock.tick_ms, clock.ms);
    for event in events.read() {
        if let CombatEvent::Phase { flag, .. } = event {
            flag.iter().for_each(|name| flags.set(name, true, clock.ms));
        }
    }
}

fn leave_drops(
    mut commands: Commands,
    (breakables, level, open): (Query<&Breakable>, Res<Level>, Option<Res<OpenGame>>),
    (config, rng): (Option<Res<CombatConfig>>, Option<ResMut<CombatRng>>),
) {
    let Some((config, mut rng)) = config.zip(rng) else { return };
    let mut broken = Vec::from_iter(breakables.iter().filter(|it| it.is_broken()));
    broken.sort_by_key(|it| it.switch);
    for Breakable { switch, hitbox, .. } in broken {
        let from = Body::new(hitbox.centre().with_y(hitbox.max.y - 1.0));
        let switch = &level.map.switches[*switch];
        let table = open.as_ref().and_then(|open| open.map.as_ref()?.box_at(switch.at)?.drops.as_ref());
        let own = || switch.drops.iter().filter_map(|name| drop_named(name, &config.rules).ok()).collect();
        for (item, place) in table.map_or_else(own, |table| roll_drops(table, &mut rng)).into_iter().zip(0..) {
            commands.spawn(Loot::toss(item, &from, place, &config, &mut rng));
        }
    }
}

/// What a name in a target's `drops` means.
pub(crate) fn drop_named(name: &str, rules: &crate::data::tuning::Rules) -> Result<Item> {
    let items =
        rules.adventure().into_iter().flat_map(|it| &it.items).map(|it| (&*it.name, Item::Named(it.name.clone())));
    let usual = [Item::Coins(COINS), Item::Arrows(rules.combat.arrow_drop), Item::HpPotion, Item::MpPotion];
    let usual = Switch::USUAL_DROPS.into_iter().zip(usual);
    let mut known = Vec::from_iter(items);
    let others = Vec::from_iter(usual.filter(|(name, _)| known.iter().all(|(own, _)| own != name)));
    known.extend(others);
    names::find("item", name, known)
}

/// Breaks the target, or beats the flagged mobs, that a map has at `at`. It stands in for a fight in a search's route.
pub(crate) fn break_at(world: &mut World, at: DVec2) -> Result<()> {
    let clock_ms = world.resource::<MapClock>().ms;
    let flags = &mut *world.resource_mut::<Flags>();
    let causes = flags.wiring.causes_where(|it| it.is_assumed() && it.at == at);
    let open = causes & flags.wiring.causes_where(|it| it.test.holds(flags.board.on)) & !flags.board.set;
    if causes == 0 {
        return Err(Error::new(format!("@break finds no target and no flagged mob at ({}, {})", at.x, at.y)));
    }
    flags.wiring.turn(&mut flags.board, 0, open & open.wrapping_neg());
    flags.settle(clock_ms);
    Ok(())
}
