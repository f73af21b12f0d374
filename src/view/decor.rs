//! Trees, houses and flowers: those that the map places, and more scattered along its floors.

use bevy::math::DVec2;

use super::art::themed;
use super::scene::{LevelParts, SceneBuilder};
use super::terrain::{Column, Landform, Rock};
use super::{Depth, noise};
use crate::map::Decor;
use crate::map::DecorKind::{self, Bush, Fence, Flowers, House, Lamp, SmallHouse, SmallTree, Tree, Tuft};

/// Decoration stands this far into the ground, behind the grass.
const SINK: f64 = 6.0;
const MAX_SCATTERED: usize = 4000;
/// How many places are tried, on the floors nearest the spawn first.
const MAX_TRIES: usize = 100_000;

/// Its picture, the level floor that it needs, and the clear air above that.
fn picture_and_size(kind: DecorKind) -> (&'static str, DVec2) {
    let (picture, width, height) = match kind {
        House => ("house", 270.0, 230.0),
        SmallHouse => ("house_small", 190.0, 170.0),
        Tree => ("tree", 130.0, 250.0),
        SmallTree => ("tree_small", 70.0, 140.0),
        Lamp => ("lamp", 40.0, 130.0),
        Fence => ("fence", 120.0, 50.0),
        Bush => ("bush", 90.0, 50.0),
        DecorKind::Rock => ("rock", 60.0, 40.0),
        Flowers => ("flowers", 46.0, 30.0),
        Tuft => ("tuft", 34.0, 20.0),
    };
    (picture, DVec2::new(width, height))
}

pub(crate) fn decor_size(kind: DecorKind) -> DVec2 {
    picture_and_size(kind).1
}

pub(super) fn build(level: &LevelParts, shapes: &[Landform], builder: &mut SceneBuilder) {
    let mut put = |kind: DecorKind, at: DVec2, flip: bool| {
        let (picture, size) = picture_and_size(kind);
        // Tall things go behind short ones.
        let order = 9.0 - size.y as f32 / 30.0 + noise(at.x, at.y, 3) as f32 / 10.0;
        builder.stand(&themed(level.theme, picture), at + DVec2::Y * SINK, flip, Depth::Decor, order);
    };
    level.decor.iter().for_each(|decor| put(decor.kind, decor.at.vector(), decor.flip));

    // A map that its author has decorated only gets small plants, and one with mobs gets no houses.
    let plants = [Tuft, Flowers, Tuft, Flowers, Tuft, Bush];
    let wild = [Tree, SmallTree, Tree, SmallTree, Bush, Bush, DecorKind::Rock, Flowers, Tuft];
    let town = [House, SmallHouse, House, SmallHouse, Tree, SmallTree, Lamp, Fence, Bush, Flowers];
    let large: &[DecorKind] = if !level.decor.is_empty() {
        &[]
    } else if !level.has_mobs && !level.geometry.environment().underwater {
        &town
    } else {
        &wild
    };
    let cliffs = &Rock::new(shapes.iter().filter(|shape| !shape.is_floating).flat_map(|shape| &shape.runs));
    let mut runs: Vec<(u64, &Vec<Column>)> = (0..).zip(shapes.iter().flat_map(|shape| &shape.runs)).collect();
    runs.sort_by_key(|(_, run)| run[run.len() / 2].top[0].distance(level.geometry.environment().spawn) as u64);
    let scattered = [(large, 1), (&plants[..], 2)].into_iter().filter(|(kinds, _)| !kinds.is_empty());
    for (kinds, salt) in scattered {
        let mut tries = MAX_TRIES;
        for Decor { kind, at, flip } in runs
            .iter()
            .flat_map(|&(number, run)| scatter_along(run, kinds, (number, salt), level, cliffs, &mut tries))
            .take(MAX_SCATTERED / 2)
        {
            put(kind, at.vector(), flip);
        }
    }
}

fn scatter_along(
    run: &[Column],
    kinds: &[DecorKind],
    (number, salt): (u64, u64),
    level: &LevelParts,
    cliffs: &Rock,
    tries: &mut usize,
) -> Vec<Decor> {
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
        let size = picture_and_size(kind).1;
        let base =
            [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| left + size.x * share).map(|x| DVec2::new(x, under(x).top[0].y));
        let at = base[2].with_y(base.iter().map(|point| point.y).fold(f64::MIN, f64::max));
        let fits =
            base[4].x <= end - 4.0 && base.iter().all(|point| at.y - point.y <= 5.0 && under(point.x).force == 0.0);
        let is_clear =
            |point: &DVec2| level.geometry.best_floor(point.x, point.y - size.y, point.y - 10.0, |_, y| y).is_none();
        let hides_portal = || {
            size.y > 60.0
                && level
                    .geometry
                    .scenery
                    .portals
                    .iter()
                    .any(|portal| (portal.position - at).abs().cmplt(DVec2::splat(50.0)).all())
        };
        let is_in_rock = || cliffs.covers(at - DVec2::Y * (size.y / 2.0 + SINK));
        if fits && base[1..4].iter().all(is_clear) && !is_in_rock() && !hides_portal() {
            scattered.push(Decor { kind, at: at.into(), flip: chance(left, 30) < 0.5 });
            left += size.x + 30.0 + 130.0 * chance(left, 20);
        } else {
            left += 23.0;
        }
    }
    scattered
}
