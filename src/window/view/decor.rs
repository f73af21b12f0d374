//! Trees, houses and flowers: those that the map places, and more scattered along its floors.

use std::sync::Arc;

use bevy::math::DVec2;

use super::art::Sprites;
use super::scene::{LevelParts, SceneBuilder};
use super::terrain::{Column, Landform, Rock};
use super::{Depth, noise};
use crate::data::map::{ArtName, ThemePart};
use crate::mechanics::physics::PortalKind;

const MAX_SCATTERED: usize = 4000;
/// How many places are tried, on the floors nearest the spawn first.
const MAX_TRIES: usize = 100_000;

/// Doorways are only tried for this many portals.
const MAX_DOORWAYS: usize = 100;

/// One piece: its art, its place, and whether it is flipped.
type DecorSprite<'a> = (&'a Arc<Sprites>, DVec2, bool);

/// About the room that a piece takes, from its place.
pub(super) fn bounds(art: &Sprites) -> (DVec2, DVec2) {
    let room = art.room.as_dvec2();
    (-room * DVec2::new(0.5, 1.0), DVec2::X * room / 2.0)
}

pub(super) fn build(level: &LevelParts, shapes: &[Landform], builder: &mut SceneBuilder) {
    let mut put = |(art, at, flip): DecorSprite| {
        // Tall things go behind short ones.
        let order = (9.0 - art.room.y / 30.0).max(10.0 / (10.0 + art.room.y)) + noise(at.x, at.y, 3) as f32 / 10.0;
        builder.stand(art, at, flip, Depth::Decor, order);
    };
    level
        .decor
        .iter()
        .filter_map(|decor| Some((level.decor_art.get(&decor.kind)?, decor.at.vector(), decor.flip)))
        .for_each(&mut put);
    if level.hidden.contains(&ThemePart::Plants) || level.game_art.is_shown() {
        return;
    }
    // A map that its author has decorated only gets small plants, and one with mobs gets no houses.
    let art_of = |kinds: &[ArtName]| kinds.iter().filter_map(|kind| level.decor_art.get(kind)).collect::<Vec<_>>();
    let is_town = !level.has_mobs && !level.geometry.environment().underwater;
    let large = art_of(if !level.decor.is_empty() {
        &[]
    } else if is_town {
        &level.theme.town
    } else {
        &level.theme.wild
    });
    // A door that led nowhere would be taken for an exit.
    let (houses, large): (Vec<_>, Vec<_>) = large.into_iter().partition(|art| art.door.is_some());
    let houses = at_doorways(&houses, level);
    houses.iter().copied().for_each(&mut put);
    let cliffs = &Rock::new(shapes.iter().filter(|shape| !shape.is_floating).flat_map(|shape| &shape.runs));
    let mut runs: Vec<(u64, &Vec<Column>)> = (0..).zip(shapes.iter().flat_map(|shape| &shape.runs)).collect();
    runs.sort_by_key(|(_, run)| run[run.len() / 2].top[0].distance(level.geometry.environment().spawn) as u64);
    let scattered = [(large, 1), (art_of(&level.theme.plants), 2)].into_iter().filter(|(kinds, _)| !kinds.is_empty());
    for (kinds, salt) in scattered {
        let mut tries = MAX_TRIES;
        let is_apart = |piece: &DecorSprite| salt == 2 || houses.iter().all(|house| !overlap(house, piece));
        let pieces = runs
            .iter()
            .flat_map(|&(number, run)| scatter_along(run, &kinds, (number, salt), level, cliffs, &mut tries));
        pieces.filter(is_apart).take(MAX_SCATTERED / 2).for_each(&mut put);
    }
}

fn overlap((a, at_a, _): &DecorSprite, (b, at_b, _): &DecorSprite) -> bool {
    (*at_a - *at_b).abs().cmplt(DVec2::new(f64::from(a.room.x + b.room.x) / 2.0, a.room.y.max(b.room.y).into())).all()
}

/// Puts a house behind each way into a building, with its door on the portal, where there is room.
fn at_doorways<'a>(kinds: &[&'a Arc<Sprites>], level: &LevelParts) -> Vec<DecorSprite<'a>> {
    let (geometry, mut houses) = (level.geometry, Vec::new());
    // The game's own maps name the ways into buildings `in00`, `in01` and so on.
    let is_way_in = |name: &str| name.strip_prefix("in").is_some_and(|number| number.parse::<u8>().is_ok());
    let doors = geometry
        .scenery
        .portals
        .iter()
        .filter(|it| it.to_map.is_some() && (it.kind == PortalKind::Hidden || is_way_in(&it.name)));
    for (number, door) in doors.take(MAX_DOORWAYS).enumerate() {
        let Some(floor) = geometry.at_rest().floor_near(door.position, 15.0, 40.0) else { continue };
        let step = geometry.foothold(floor).point_at(door.position.x);
        let in_turn = kinds.iter().cycle().skip(number).take(kinds.len());
        let mut choices = in_turn.flat_map(|&art| {
            [1.0, -1.0].map(|side| {
                let off_centre = (art.door.unwrap_or_default() - art.first_frame().origin.x) * art.scale;
                (art, step - DVec2::X * f64::from(off_centre) * side, side < 0.0)
            })
        });
        let fits = |house @ (art, at, _): &DecorSprite| {
            let is_on_floor = |side: f64| {
                geometry.at_rest().floor_near(*at + DVec2::X * side * f64::from(art.room.x), 6.0, 6.0).is_some()
            };
            [-0.4, 0.0, 0.4].into_iter().all(is_on_floor) && houses.iter().all(|other| !overlap(other, house))
        };
        houses.extend(choices.find(fits));
    }
    houses
}

fn scatter_along<'a>(
    run: &[Column],
    kinds: &[&'a Arc<Sprites>],
    (number, salt): (u64, u64),
    level: &LevelParts,
    cliffs: &Rock,
    tries: &mut usize,
) -> Vec<DecorSprite<'a>> {
    let start = run[0].top[0];
    let end = run[run.len() - 1].top[1].x;
    let under = |x: f64| &run[run.partition_point(|column| column.top[1].x < x).min(run.len() - 1)];
    // By the run's number and not its place, so that what grows on a platform moves with it.
    let chance = |x: f64, purpose: u64| noise((x - start.x + 0.001).floor(), number as f64, salt + purpose);
    let mut scattered = Vec::new();
    let mut left = start.x + 4.0 + 50.0 * chance(start.x, 0);
    while left < end && *tries > 0 {
        *tries -= 1;
        let kind = kinds[(chance(left, 10) * kinds.len() as f64) as usize];
        let size = kind.room.as_dvec2();
        let base =
            [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| left + size.x * share).map(|x| DVec2::new(x, under(x).top[0].y));
        let at = base[2].with_y(base.iter().map(|point| point.y).fold(f64::MIN, f64::max));
        let fits =
            base[4].x <= end - 4.0 && base.iter().all(|point| at.y - point.y <= 5.0 && under(point.x).force == 0.0);
        let is_clear = |point: &DVec2| {
            level.geometry.at_rest().best_floor(point.x, point.y - size.y, point.y - 10.0, |_, y| y).is_none()
        };
        let hides_portal = || {
            size.y > 60.0
                && level
                    .geometry
                    .scenery
                    .portals
                    .iter()
                    .any(|portal| (portal.position - at).abs().cmplt(DVec2::splat(50.0)).all())
        };
        let mut hides_danger = false;
        let (min, max) = (at - DVec2::new(size.x / 2.0 + 20.0, size.y), at + DVec2::new(size.x / 2.0 + 20.0, 0.0));
        level.geometry.hazards_passing(min, max, |_| hides_danger = true);
        let is_in_rock = || cliffs.covers(at - DVec2::Y * (size.y / 2.0 + 6.0));
        if fits && base[1..4].iter().all(is_clear) && !is_in_rock() && !hides_portal() && !hides_danger {
            scattered.push((kind, at, chance(left, 30) < 0.5));
            left += size.x + 30.0 + 130.0 * chance(left, 20);
        } else {
            left += 23.0;
        }
    }
    scattered
}
