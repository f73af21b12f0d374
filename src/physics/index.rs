//! The spatial index as a resource, derived from the foothold and ladder entities.

use std::sync::Arc;

use bevy::prelude::*;

use super::carry::Change;
use super::geometry::Geometry;
use super::scenery::{Scenery, Trigger};
use super::{Body, Environment, Foothold, Ladder, Movement};

#[derive(Resource, Clone, Debug, PartialEq, Deref)]
pub(crate) struct SpatialIndex(pub Arc<Geometry>);

impl Default for SpatialIndex {
    fn default() -> Self {
        Self(Arc::new(Geometry::new(Scenery::default())))
    }
}

/// How many of a component there are, and the sum of the times that they last changed.
type Fingerprint = (usize, u32);

/// This reads every foothold on every tick, where a sum is far cheaper than a `Changed` filter.
/// It also notices a despawn where nothing clears the removal messages.
fn fingerprint<C: Component>(query: &Query<Ref<C>>) -> Fingerprint {
    query.contiguous_iter().into_iter().flatten().fold((0, 0), |(count, sum), table| {
        let ticks = table.changed_ticks_slice();
        (count + ticks.len(), ticks.iter().fold(sum, |sum, tick| sum.wrapping_add(tick.get())))
    })
}

/// Rebuilds the index when the scenery has changed, and carries the bodies along.
pub(crate) fn refresh(
    mut index: ResMut<SpatialIndex>,
    environment: Res<Environment>,
    (footholds, ladders, triggers): (Query<Ref<Foothold>>, Query<Ref<Ladder>>, Query<Ref<Trigger>>),
    mut seen: Local<[Fingerprint; 3]>,
    mut bodies: Query<(&mut Body, &Movement)>,
) {
    let now = [fingerprint(&footholds), fingerprint(&ladders), fingerprint(&triggers)];
    if std::mem::replace(&mut *seen, now) == now && !environment.is_changed() {
        return;
    }
    let scenery = Scenery {
        footholds: footholds.iter().map(|it| *it).collect(),
        ladders: ladders.iter().map(|it| *it).collect(),
        triggers: triggers.iter().map(|it| *it).collect(),
        environment: environment.clone(),
    }
    .canonical();
    if scenery == index.scenery {
        return;
    }
    let geometry = Geometry::new(scenery);
    let change = Change::new(&index, &geometry);
    for (mut body, movement) in &mut bodies {
        change.apply(&mut body, movement);
    }
    index.0 = Arc::new(geometry);
}

type IsScenery = Or<(With<Foothold>, With<Ladder>, With<Trigger>)>;

/// Replaces all scenery entities with those of `geometry`. Bodies are left for the caller to place.
pub(crate) fn install(world: &mut World, geometry: Arc<Geometry>) {
    let old: Vec<Entity> = world.query_filtered::<Entity, IsScenery>().iter(world).collect();
    for entity in old {
        world.despawn(entity);
    }
    let scenery = geometry.scenery.clone();
    world.spawn_batch(scenery.footholds);
    world.spawn_batch(scenery.ladders);
    world.spawn_batch(scenery.triggers);
    world.insert_resource(scenery.environment);
    world.insert_resource(SpatialIndex(geometry));
}
