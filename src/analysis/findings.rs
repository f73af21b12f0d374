//! What in a map would hurt its author. None of it stops the map from being played.

use std::collections::HashSet;
use std::fmt::{self, Display};
use std::path::PathBuf;

use bevy::math::DVec2;

use super::Walk;
use super::flag_findings::loose_wires;
use crate::data::adventure::unknown_keys;
use crate::data::map::MapPortal;
use crate::data::tuning::Tuning;
use crate::mechanics::physics::ladder::continuation;
use crate::mechanics::physics::sweep::Sweep;
use crate::mechanics::physics::{Body, Foothold, Geometry, Ladder, MovementTuning, PortalKind};
use crate::play::combat::Archer;
use crate::play::level::{Level, MapCache, MapSource};
use crate::plumbing::error::quoted;
use crate::plumbing::files::resolved;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Finding {
    pub at: DVec2,
    pub text: String,
    /// A portal names a map or a portal that is not there.
    pub is_dead_link: bool,
    /// How the search can show it.
    pub walk: Option<Walk>,
}

impl Finding {
    pub fn new(at: DVec2, text: String) -> Self {
        Self { at, text, is_dead_link: false, walk: None }
    }
}

impl Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at ({}, {}): {}", self.at.x, self.at.y, self.text)
    }
}

pub(crate) fn findings(level: &Level, tuning: &Tuning, maps: &MapCache) -> Vec<Finding> {
    let map = &level.map;
    let geometry = &*level.geometry;
    let movement = &tuning.movement;
    let mut found = Vec::new();
    let mut report = |at: DVec2, text: String| found.push(Finding::new(at, text));
    let is_over_nothing =
        |point: DVec2| geometry.at_rest().floor_below(point - DVec2::Y * movement.spawn_snap).is_none();

    if geometry.floors().next().is_none() {
        report(level.spawn_point(), "the map has no floor; a floor runs left to right".to_owned());
    } else if map.spawns.is_empty() {
        report(level.spawn_point(), "the map has no spawn, so play starts on its first floor".to_owned());
    }
    for (number, spawn) in (1..).zip(&map.spawns).filter(|(_, spawn)| is_over_nothing(spawn.0.vector())) {
        report(spawn.0.vector(), format!("spawn {number} is over nothing"));
    }
    for (at, fault) in danger_faults(level, tuning) {
        report(at, fault);
    }
    for foothold in backward_floors(geometry) {
        report(
            foothold.from,
            format!(
                "foothold {} is drawn backward: right to left makes a ceiling, which cannot be stood on",
                foothold.id
            ),
        );
    }
    for same in geometry.footholds().chunk_by(|a, b| a.id == b.id).filter(|same| same.len() > 1) {
        report(same[1].from, format!("{} footholds share the id {}", same.len(), same[0].id));
    }
    for foothold in geometry.footholds() {
        for (forward, link, end, name) in
            [(false, foothold.prev, foothold.from, "prev"), (true, foothold.next, foothold.to, "next")]
        {
            if let Some(id) = link.filter(|_| geometry.linked(foothold, forward).is_none()) {
                let is_apart =
                    |id| geometry.slots_with_id(id).all(|slot| geometry.foothold(slot).motion != foothold.motion);
                let fault = if geometry.slots_with_id(id).next().is_some() {
                    if is_apart(id) { "they move differently" } else { "their ends do not meet" }
                } else {
                    "there is no such foothold"
                };
                report(
                    end,
                    format!("foothold {} links to {id} as `{name}`, but {fault}, so this is an edge", foothold.id),
                );
            }
        }
    }
    for (number, it) in (1..).zip(&map.ladders) {
        let ladder = it.to_ladder();
        for (y, fault) in ladder_faults(&ladder, geometry, movement) {
            report(DVec2::new(ladder.x, y), format!("{} {number} {fault}", if it.rope { "rope" } else { "ladder" }));
        }
    }

    for mob in &map.mobs {
        if let Err(error) = tuning.rules.catalog.check_mobs([&*mob.kind]) {
            report(mob.at.vector(), error.to_string());
        } else if is_over_nothing(mob.at.vector()) {
            report(mob.at.vector(), format!("mob {} is over nothing", quoted(&mob.kind)));
        }
    }
    for sign in &map.signs {
        unknown_keys(&sign.text).for_each(|error| report(sign.at.vector(), format!("a sign has an {error}")));
    }
    for portal in &map.portals {
        if let Some(fault) = portal_fault(portal, level, maps) {
            let is_dead_link = portal.to_map.is_some() || portal.to_portal.is_some();
            let text = format!("portal {} {fault}", quoted(&portal.name));
            found.push(Finding { is_dead_link, ..Finding::new(portal.at.vector(), text) });
        }
    }
    found.extend(loose_wires(level, tuning, maps.game.as_ref()));
    found
}

/// Hazards that do nothing, and places to come back to that are themselves deadly.
fn danger_faults(level: &Level, tuning: &Tuning) -> Vec<(DVec2, String)> {
    let geometry = &level.geometry;
    let mut faults = Vec::new();
    for hazard in geometry.scenery.hazards.iter().filter(|it| it.blink.is_some_and(|blink| blink.on_ms == 0.0)) {
        faults.push((hazard.min, format!("hazard {} is never on", hazard.id + 1)));
    }
    let checkpoints = geometry.scenery.checkpoints.iter().map(|it| (it.position, format!("checkpoint {}", it.id + 1)));
    for (index, (at, name)) in
        std::iter::once((level.spawn_point(), "the spawn".to_owned())).chain(checkpoints).enumerate()
    {
        let standing = Body::new(at);
        let body = Archer::hurt_box(&standing, &tuning.rules.combat);
        let floor = geometry.at_rest().floor_below(at - DVec2::Y * tuning.movement.spawn_snap);
        let (mut is_dangerous, sweep) = (false, Sweep::new(&standing, geometry, &tuning.movement));
        geometry.hazards_passing(body.min, body.max, |hazard| {
            is_dangerous |= sweep.is_exposed((body.min, body.max), hazard.cover());
        });
        if is_dangerous {
            faults.push((at, format!("{name} is in the way of a hazard")));
        } else if floor.map_or(index > 0, |slot| geometry.foothold(slot).motion.is_some()) {
            faults.push((at, format!("{name} has no floor under it that stands still")));
        }
    }
    faults
}

/// The files that portals lead to, one after another, from `first`. The way may go through maps of the game's.
pub(crate) fn maps_linked_from(first: PathBuf, maps: &MapCache) -> HashSet<PathBuf> {
    let (mut files, mut ids) = (HashSet::new(), HashSet::new());
    let mut frontier = vec![MapSource::File(first)];
    while let Some(source) = frontier.pop() {
        let is_new = match &source {
            MapSource::File(path) => files.insert(resolved(path)),
            MapSource::Game { id, .. } => ids.insert(*id),
            _ => false,
        };
        if is_new && let Ok(level) = maps.load(source) {
            let exits = level.geometry.scenery.portals.iter().filter(|portal| portal.is_exit());
            let names: HashSet<&str> = exits.filter_map(|exit| exit.to_map.as_deref()).collect();
            frontier.extend(names.into_iter().filter_map(|name| maps.neighbour(&level, name).ok()));
        }
    }
    files
}

/// Ceilings that are linked to no floor, however indirectly: a real one is the underside of something.
fn backward_floors(geometry: &Geometry) -> impl Iterator<Item = &Foothold> {
    let mut neighbours = vec![Vec::new(); geometry.footholds().len()];
    for (slot, foothold) in geometry.footholds().iter().enumerate() {
        for other in [false, true].into_iter().filter_map(|forward| geometry.linked(foothold, forward)) {
            neighbours[slot].push(other as usize);
            neighbours[other as usize].push(slot);
        }
    }
    let mut attached: Vec<bool> = geometry.footholds().iter().map(Foothold::is_floor).collect();
    let mut frontier: Vec<usize> = geometry.floors().map(|(slot, _)| slot as usize).collect();
    while let Some(slot) = frontier.pop() {
        frontier.extend(neighbours[slot].iter().filter(|&&other| !std::mem::replace(&mut attached[other], true)));
    }
    let is_shallow = |foothold: &Foothold| foothold.from.x - foothold.to.x > (foothold.from.y - foothold.to.y).abs();
    geometry
        .footholds()
        .iter()
        .zip(attached)
        .filter(move |(foothold, attached)| !attached && is_shallow(foothold))
        .map(|(foothold, _)| foothold)
}

fn ladder_faults(ladder: &Ladder, geometry: &Geometry, movement: &MovementTuning) -> Vec<(f64, String)> {
    let mut faults = Vec::new();
    if ladder.top == ladder.bottom {
        faults.push((ladder.top, "has no length".to_owned()));
    }
    let top = DVec2::new(ladder.x, ladder.top);
    // One that moves meets other floors on its way.
    if ladder.motion.is_some() {
        return faults;
    }
    if ladder.top_exit
        && continuation(ladder, -1.0, geometry.at_rest(), movement).is_none()
        && geometry.at_rest().floor_near(top, movement.ladder_exit_lift, movement.ladder_reach_up).is_none()
    {
        faults.push((
            ladder.top,
            format!("leads nowhere: no floor is within {} px of its top", movement.ladder_exit_lift),
        ));
    }
    let (upper, lower) =
        (ladder.top + movement.ladder_reach_up + 0.5, ladder.bottom - movement.ladder_foot_depth - 0.5);
    if let Some(floor) =
        geometry.at_rest().best_floor(ladder.x, upper, lower, |_, y| y).map(|slot| geometry.foothold(slot))
    {
        faults.push((floor.y_at(ladder.x).round(), format!("passes through floor {}", floor.id)));
    }
    faults
}

fn portal_fault(portal: &MapPortal, level: &Level, maps: &MapCache) -> Option<String> {
    if matches!(portal.kind, PortalKind::Spring | PortalKind::Marker) {
        return None;
    }
    let target = match &portal.to_map {
        Some(name) => match maps.neighbour(level, name).map(|source| maps.load(source)) {
            Ok(Ok(target)) => target,
            Ok(Err(_)) => return Some(format!("leads to map {}, which cannot be read", quoted(name))),
            Err(error) => return Some(format!("leads nowhere: {error}")),
        },
        // Exports use hidden portals with no target as places to arrive at.
        None if portal.to_portal.is_none() => {
            return (portal.kind == PortalKind::Door).then(|| "leads nowhere: it has no target".to_owned());
        }
        None => level.clone(),
    };
    let name = portal.to_portal.as_deref().filter(|name| !matches!(*name, "" | "sp"))?;
    target
        .map
        .portal(name)
        .is_none()
        .then(|| format!("leads to portal {}, which does not exist, so it goes to the spawn", quoted(name)))
}
