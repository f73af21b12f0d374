//! The spatial index: a cache of the scenery entities, which follows them.

use std::sync::Arc;

use bevy::ecs::change_detection::ContiguousRef;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::carry::Change;
use super::geometry::Geometry;
use super::scenery::Scenery;
use super::{Body, Boundaries, Checkpoint, Environment, Foothold, Hazard, Ladder, Movement, Portal};

/// It is marked as changed only when the scenery really differs.
#[derive(Resource, Clone, Debug, Deref)]
pub(crate) struct SpatialIndex(pub Arc<Geometry>);

impl PartialEq for SpatialIndex {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(self, other) || self.0 == other.0
    }
}

impl Default for SpatialIndex {
    fn default() -> Self {
        Self(Arc::new(Geometry::new(Scenery::default())))
    }
}

/// Everything that the index is made from.
#[derive(SystemParam)]
pub(crate) struct SceneryQuery<'w, 's> {
    footholds: Tracked<'w, 's, Foothold>,
    ladders: Tracked<'w, 's, Ladder>,
    portals: Tracked<'w, 's, Portal>,
    hazards: Tracked<'w, 's, Hazard>,
    checkpoints: Tracked<'w, 's, Checkpoint>,
    environment: Res<'w, Environment>,
    boundaries: Res<'w, Boundaries>,
}

/// Every `C`, with a way to tell whether any was added, changed or taken away since the last time of asking.
#[derive(SystemParam)]
pub(crate) struct Tracked<'w, 's, C: Component> {
    all: Query<'w, 's, (Entity, Ref<'static, C>)>,
    seen: Local<'s, Vec<Entity>>,
}

impl<C: Component + Clone> Tracked<'_, '_, C> {
    /// Comparing the entities notices one that is despawned, disabled or enabled, in any schedule.
    pub fn has_changed(&mut self) -> bool {
        if self.is_plainly_unchanged() {
            return false;
        }
        let entities = || self.all.iter().map(|(entity, _)| entity);
        if entities().eq(self.seen.iter().copied()) {
            return self.all.iter().any(|(_, component)| component.is_changed());
        }
        *self.seen = entities().collect();
        true
    }

    /// This is asked on every tick, and going a table at a time with no early exit is what `benches/physics.rs` pays for.
    fn is_plainly_unchanged(&self) -> bool {
        let mut seen = &self.seen[..];
        let is_same = |(entities, components): (&[Entity], ContiguousRef<C>)| {
            let (last_run, this_run) = (components.last_run_tick(), components.this_run_tick());
            let ticks = components.changed_ticks_slice().iter();
            let is_changed = ticks.fold(false, |any, tick| any | tick.is_newer_than(last_run, this_run));
            seen.split_off(..entities.len()) == Some(entities) && !is_changed
        };
        self.all.contiguous_iter().is_ok_and(|mut tables| tables.all(is_same)) && seen.is_empty()
    }

    pub fn to_vec(&self) -> Vec<C> {
        self.all.iter().map(|(_, component)| C::clone(&component)).collect()
    }
}

impl SceneryQuery<'_, '_> {
    fn has_changed(&mut self) -> bool {
        let entities = [
            self.footholds.has_changed(),
            self.ladders.has_changed(),
            self.portals.has_changed(),
            self.hazards.has_changed(),
            self.checkpoints.has_changed(),
        ];
        entities.contains(&true) || self.environment.is_changed() || self.boundaries.is_changed()
    }

    fn to_scenery(&self) -> Scenery {
        let scenery = Scenery {
            footholds: self.footholds.to_vec(),
            ladders: self.ladders.to_vec(),
            portals: self.portals.to_vec(),
            hazards: self.hazards.to_vec(),
            checkpoints: self.checkpoints.to_vec(),
            environment: self.environment.clone(),
            boundaries: *self.boundaries,
        };
        scenery.canonical()
    }
}

/// Rebuilds the index when the scenery has changed, and carries the bodies along.
pub(crate) fn refresh(
    mut index: ResMut<SpatialIndex>,
    mut scenery: SceneryQuery,
    mut bodies: Query<(&mut Body, &Movement)>,
) {
    // A snapshot may have brought back an index from before the last change.
    if !scenery.has_changed() && !index.is_changed() {
        return;
    }
    let scenery = scenery.to_scenery();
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

/// Carries the bodies from the index's floors to those of `edited`, which is the same map with some things moved.
pub(crate) fn carry_bodies(
    In(edited): In<Arc<Geometry>>,
    index: Res<SpatialIndex>,
    mut bodies: Query<(&mut Body, &Movement)>,
) {
    // A floor that is cut in two keeps its id and has not moved.
    if index.has_same_ids(&edited) {
        let change = Change::new(&index, &edited);
        bodies.iter_mut().for_each(|(mut body, movement)| change.apply(&mut body, movement));
    }
}

/// Rebuilds the index after a map was loaded, when ids may name other floors than before, so bodies
/// keep their places instead of being carried. The map's own geometry is used if nothing else is there.
pub(crate) fn rebuild(
    In(loaded): In<Arc<Geometry>>,
    mut index: ResMut<SpatialIndex>,
    scenery: SceneryQuery,
    mut bodies: Query<(&mut Body, &Movement)>,
) {
    let scenery = scenery.to_scenery();
    index.0 = if scenery == loaded.scenery { loaded } else { Arc::new(Geometry::new(scenery)) };
    for (mut body, movement) in &mut bodies {
        body.resettle(&index, movement);
    }
}
