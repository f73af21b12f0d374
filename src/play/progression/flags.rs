//! The adventure's share of the flags: it gives `quest:` and `item:`, and keeps `world:` in the progress.

use bevy::prelude::*;

use super::Progress;
use crate::mechanics::physics::MapClock;
use crate::play::combat::{CombatConfig, Inventory};
use crate::play::level::Flags;

/// What any player has done or carries counts for all.
fn story<'a>(players: impl Iterator<Item = (&'a Progress, &'a Inventory)>) -> impl Iterator<Item = String> {
    players.flat_map(|(progress, bag)| {
        let items = bag.items.iter().filter(|(_, count)| **count > 0).map(|(name, _)| format!("item:{name}"));
        progress.done.iter().map(|name| format!("quest:{name}")).chain(items)
    })
}

/// Gives the world the flags of a hero who has just begun.
pub(crate) fn restore_flags(player: Entity, world: &mut World) {
    let hero = world.query::<(&Progress, &Inventory)>().get(world, player).map(|(a, b)| (a.clone(), b.clone()));
    let (clock_ms, Ok((progress, bag))) = (world.resource::<MapClock>().ms, hero) else { return };
    let mut flags = world.resource_mut::<Flags>();
    flags.restore(&progress.flags, clock_ms);
    flags.tell_story(story([(&progress, &bag)].into_iter()), clock_ms);
}

pub(super) fn share(
    mut players: Query<(&mut Progress, Ref<Inventory>)>,
    (mut flags, clock, config): (ResMut<Flags>, Res<MapClock>, Res<CombatConfig>),
    mut known: Local<usize>,
) {
    let lasting = flags.lasting();
    for (mut progress, _) in players.iter_mut().filter(|(progress, _)| progress.flags != lasting) {
        progress.flags.clone_from(&lasting);
    }
    let count = players.iter().len();
    if players.iter_mut().any(|(progress, bag)| progress.is_changed() || bag.is_changed()) || *known != count {
        *known = count;
        flags.tell_story(story(players.iter().map(|(progress, bag)| (progress, bag.into_inner()))), clock.ms);
    }
    let read = config.rules.adventure().into_iter().flat_map(|adventure| adventure.flags_read());
    let on = read.filter(|name| flags.is_on(name)).cloned().collect();
    for (mut progress, _) in players.iter_mut().filter(|(progress, _)| progress.flags_on != on) {
        progress.flags_on.clone_from(&on);
    }
}
