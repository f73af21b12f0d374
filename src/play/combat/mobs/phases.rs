//! A boss's phases, which begin as its HP falls.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Attacks, Mob};
use crate::mechanics::physics::{Body, SpatialIndex};
use crate::play::combat::{CombatConfig, CombatEvent};

/// Between the mobs that one phase summons.
const SUMMON_GAP: f64 = 70.0;
/// Their ids start here, well clear of any map's.
const FIRST_SUMMONED: u32 = 1 << 24;

/// The id of the mob that called this one up. It goes when that starts afresh.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(crate) struct Summoned(u32);

pub(crate) fn begin_phases(
    mut commands: Commands,
    mut mobs: Query<(Entity, &mut Mob, &Body, Option<&Summoned>)>,
    (config, index): (Res<CombatConfig>, Res<SpatialIndex>),
    mut events: MessageWriter<CombatEvent>,
) {
    let rules = &config.rules;
    if rules.catalog.mobs.iter().all(|kind| kind.phases.is_empty()) {
        return;
    }
    let mut next_id = mobs.iter().map(|(_, mob, ..)| mob.id.saturating_add(1)).fold(FIRST_SUMMONED, u32::max);
    let mut mobs = Vec::from_iter(&mut mobs);
    mobs.sort_by_key(|(_, mob, ..)| mob.id);
    let masters = Vec::from_iter(mobs.iter().filter(|(_, mob, ..)| mob.phase.is_some()).map(|(_, mob, ..)| mob.id));
    for (entity, mut mob, body, summoned) in mobs {
        if summoned.is_some_and(|Summoned(master)| !masters.contains(master)) {
            commands.entity(entity).despawn();
            continue;
        }
        let (kind, begun) = (mob.first_kind(rules), mob.phase.as_ref().map_or(0, |(count, _)| *count));
        // A blow that kills passes through them all, so that no flag is left off.
        let share = if mob.ticks_dead().is_some() { 0.0 } else { 100.0 * mob.hp_share(rules) };
        let count = kind.phases.iter().take_while(|phase| share < phase.below).count();
        if count <= begun && !(config.is_changed() && begun > 0) {
            continue;
        }
        for phase in kind.phases.iter().take(count).skip(begun) {
            let says = if mob.is_alive() { phase.says.clone() } else { String::new() };
            events.write(CombatEvent::Phase { who: kind.title(), says, flag: phase.flag });
            // One that was summoned summons none, or a kind that names itself would fill the map.
            for (place, name) in (2..).zip(phase.summons.iter()).filter(|_| mob.is_alive() && !mob.is_summoned) {
                let aside = SUMMON_GAP * f64::from(place / 2) * if place % 2 == 0 { -1.0 } else { 1.0 };
                let (now, x) = (body.sees(&index), body.position().x + aside);
                let floor = body.floor().and_then(|slot| now.floor_along(slot, x));
                let home = floor.map_or(body.position(), |slot| now.foothold(slot).point_at(x));
                let new = Mob::new(next_id, &rules.catalog.mob_name(name), home, (f64::MIN, f64::MAX));
                commands.spawn((Mob { is_summoned: true, ..new }, Body::new(home), Summoned(mob.id)));
                next_id = next_id.saturating_add(1);
            }
        }
        mob.phase = Some((count.max(begun), Arc::new(kind.in_phase(count.max(begun)))));
        if count > begun {
            mob.attacks = Attacks::default();
        }
    }
}
