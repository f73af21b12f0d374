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

type AnyChanged = Or<(Changed<Ladder>, Changed<Trigger>)>;

/// Rebuilds the index when the scenery has changed, and carries the bodies along.
pub(crate) fn refresh(
    mut index: ResMut<SpatialIndex>,
    environment: Res<Environment>,
    (footholds, ladders, triggers): (Query<&Foothold>, Query<&Ladder>, Query<&Trigger>),
    (moved, changed): (Query<Ref<Foothold>>, Query<(), AnyChanged>),
    mut counted: Local<[usize; 3]>,
    mut bodies: Query<(&mut Body, &Movement)>,
) {
    // Counting notices a despawn even where nothing clears the removal messages.
    let counts = [footholds.iter().len(), ladders.iter().len(), triggers.iter().len()];
    let same_counts = std::mem::replace(&mut *counted, counts) == counts;
    // This looks at every foothold on every tick, so it reads whole tables without a branch.
    let any_moved = moved.contiguous_iter().into_iter().flatten().any(|table| {
        let (last_run, this_run) = (table.last_run_tick(), table.this_run_tick());
        let elapsed = this_run.get().wrapping_sub(last_run.get());
        table
            .changed_ticks_slice()
            .iter()
            .fold(0, |any, tick| any | u32::from(this_run.get().wrapping_sub(tick.get()) < elapsed))
            != 0
    });
    if same_counts && !any_moved && !environment.is_changed() && changed.is_empty() {
        return;
    }
    let scenery = Scenery {
        footholds: footholds.iter().copied().collect(),
        ladders: ladders.iter().copied().collect(),
        triggers: triggers.iter().copied().collect(),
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
