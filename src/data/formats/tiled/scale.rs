//! Enlarges a whole map, since tiles of 16 pixels are tiny beside the player.

use crate::data::map::Map;
use crate::plumbing::number::{Point, Px};

pub(super) fn enlarge(map: &mut Map, by: f64) {
    let optional = map
        .mobs
        .iter_mut()
        .flat_map(|mob| [Some(&mut mob.at), mob.patrol.as_mut()])
        .chain([map.goal.as_mut().map(|goal| &mut goal.0)]);
    let points = (map.runs.iter_mut().flat_map(|run| &mut run.points))
        .chain(map.spawns.iter_mut().map(|spawn| &mut spawn.0))
        .chain(map.checkpoints.iter_mut().map(|checkpoint| &mut checkpoint.0))
        .chain(map.hazards.iter_mut().flat_map(|hazard| [&mut hazard.from, &mut hazard.to]))
        .chain(optional.flatten())
        .chain(map.water.iter_mut().flat_map(|pool| [&mut pool.from, &mut pool.to]))
        .chain(map.decor.iter_mut().map(|decor| &mut decor.at))
        .chain(map.switches.iter_mut().map(|switch| &mut switch.at))
        .chain(map.signs.iter_mut().map(|sign| &mut sign.at));
    let enlarge = |point: &mut Point| *point = (point.vector() * by).into();
    let enlarged = |number: f64| Point::from(Point(number, 0.0).vector() * by).0;
    points.for_each(enlarge);
    let of_things =
        map.ladders.iter_mut().map(|it| &mut it.motion).chain(map.hazards.iter_mut().map(|it| &mut it.motion));
    for motion in map.runs.iter_mut().map(|run| &mut run.motion).chain(of_things).flatten() {
        motion.by = Point::from(motion.by * by).vector();
    }
    for ladder in &mut map.ladders {
        [ladder.x, ladder.top, ladder.bottom] = [ladder.x, ladder.top, ladder.bottom].map(enlarged);
    }
    for portal in &mut map.portals {
        enlarge(&mut portal.at);
        portal.width = portal.width.map(|Px(width)| Px(enlarged(width)));
    }
    for Px(side) in
        [&mut map.view.left, &mut map.view.top, &mut map.view.right, &mut map.view.bottom].into_iter().flatten()
    {
        *side = enlarged(*side);
    }
    for picture in &mut map.pictures {
        enlarge(&mut picture.at);
        match &mut picture.size {
            Some(size) => enlarge(size),
            None => picture.scale = by,
        }
    }
    for tilemap in &mut map.tilemaps {
        enlarge(&mut tilemap.origin);
        tilemap.cell.iter_mut().for_each(enlarge);
        tilemap.scale = (tilemap.scale * by).clamp(0.01, 100.0);
    }
}
