//! Copies of the world, for rewinding. Each plugin registers the components and resources that it wants copied.

use std::any::{Any, TypeId, type_name};
use std::collections::{BTreeMap, VecDeque};
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use bevy::ecs::change_detection::Tick;
use bevy::ecs::world::WorldId;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

/// Says what a [`Snapshot`] copies. Samara's plugins register their own state, and a game registers its own.
///
/// ```
/// use bevy::prelude::*;
/// use samara::sim::{RegisterSnapshot, Snapshot};
///
/// #[derive(Component, Clone, Debug, PartialEq)]
/// struct Stamina(u32);
///
/// let mut world = World::new();
/// world.snapshot_component::<Stamina>();
/// let runner = world.spawn(Stamina(10)).id();
/// let rested = Snapshot::take(&mut world);
/// world.entity_mut(runner).insert(Stamina(0));
/// rested.restore(&mut world);
/// assert_eq!(world.get(runner), Some(&Stamina(10)));
/// ```
pub trait RegisterSnapshot {
    /// Copies each `C` into snapshots. An [`Entity`] inside a `C` is not followed, so name other entities by ids of your own.
    fn snapshot_component<C: Component + Clone + PartialEq>(&mut self) -> &mut Self;
    /// Copies `R` into snapshots, while the world has it.
    fn snapshot_resource<R: Resource + Clone + PartialEq>(&mut self) -> &mut Self;
}

impl RegisterSnapshot for World {
    fn snapshot_component<C: Component + Clone + PartialEq>(&mut self) -> &mut Self {
        let columns = &mut self.get_resource_or_init::<Registry>().into_inner().columns;
        columns.entry(TypeId::of::<C>()).or_insert_with(|| Arc::new(Components::<C>(Vec::new())));
        self
    }

    fn snapshot_resource<R: Resource + Clone + PartialEq>(&mut self) -> &mut Self {
        let take: TakeResource = |world| Some(Arc::new(world.get_resource::<R>()?.clone()));
        self.get_resource_or_init::<Registry>().resources.insert(TypeId::of::<R>(), take);
        self
    }
}

impl RegisterSnapshot for App {
    fn snapshot_component<C: Component + Clone + PartialEq>(&mut self) -> &mut Self {
        self.world_mut().snapshot_component::<C>();
        self
    }

    fn snapshot_resource<R: Resource + Clone + PartialEq>(&mut self) -> &mut Self {
        self.world_mut().snapshot_resource::<R>();
        self
    }
}

type TakeResource = fn(&World) -> Option<Arc<dyn CopiedResource>>;

#[derive(Resource, Default)]
struct Registry {
    /// The latest copy of each, which the next snapshot shares if nothing in it has changed.
    columns: BTreeMap<TypeId, Arc<dyn SavedComponents>>,
    resources: BTreeMap<TypeId, TakeResource>,
}

/// Names an entity in snapshots. Unlike an [`Entity`], it holds in any world, and after the entity is spawned again.
#[derive(Component, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct SnapshotId(u64);

impl SnapshotId {
    fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// Every [registered](RegisterSnapshot) component and resource, which is all that the next tick depends on.
///
/// It restores into any world with the same plugins. What is the same as in the snapshot before it is shared and not
/// copied, so a large map costs little.
#[derive(Clone)]
pub struct Snapshot {
    columns: BTreeMap<TypeId, Arc<dyn SavedComponents>>,
    resources: BTreeMap<TypeId, Arc<dyn CopiedResource>>,
    taken: (WorldId, Tick),
    /// About how much memory it does not share with the snapshot before it.
    pub(crate) own_bytes: usize,
}

impl Snapshot {
    /// Copies the state of `world`. Call it between ticks.
    pub fn take(world: &mut World) -> Self {
        let mut registry = std::mem::take(&mut *world.get_resource_or_init::<Registry>());
        let mut own_bytes = 0;
        for column in registry.columns.values_mut() {
            if let Some(changed) = column.take_if_changed(world) {
                own_bytes += changed.bytes();
                *column = changed;
            }
        }
        let resources = registry.resources.iter().filter_map(|(&kind, take)| Some((kind, take(world)?))).collect();
        let columns = registry.columns.clone();
        world.insert_resource(registry);
        Self { columns, resources, taken: (world.id(), world.increment_change_tick()), own_bytes }
    }

    /// Goes back, or forward, to this state. Only what differs is touched: an entity that is still there keeps its
    /// [`Entity`] and its unregistered components, such as a sprite.
    pub fn restore(&self, world: &mut World) {
        let stale = self.columns.values().filter_map(|wanted| Some((wanted, wanted.take_if_changed(world)?)));
        let stale = Vec::from_iter(stale);
        let ids = stale.iter().flat_map(|(wanted, present)| [wanted.ids(), present.ids()]).flatten();
        let mut entities: HashMap<SnapshotId, Option<Entity>> = ids.map(|id| (id, None)).collect();
        for (entity, id) in world.query::<(Entity, &SnapshotId)>().iter(world) {
            entities.entry(*id).and_modify(|found| *found = Some(entity));
        }
        // In order, since that of a hash map must not decide which entities are reused.
        let mut entities = BTreeMap::from_iter(entities);
        entities.retain(|&id, entity| {
            let is_kept = self.columns.values().any(|column| column.has(id))
                || entity.is_some_and(|entity| self.is_older(entity, world));
            if !is_kept {
                // It may have gone already, as another's child.
                entity.iter().for_each(|&entity| _ = world.try_despawn(entity));
            }
            is_kept
        });
        let spawned = |(id, entity): (SnapshotId, Option<Entity>)| {
            (id, entity.filter(|&entity| world.get_entity(entity).is_ok()).unwrap_or_else(|| world.spawn(id).id()))
        };
        let entities = entities.into_iter().map(spawned).collect();
        stale.iter().for_each(|(wanted, present)| wanted.restore(&**present, &entities, world));
        self.resources.values().for_each(|resource| resource.restore(world));
        world.get_resource_or_init::<Registry>().columns.extend(self.columns.clone());
    }

    /// Whether `entity` was there when the snapshot was taken, though it may have had nothing to copy.
    fn is_older(&self, entity: Entity, world: &World) -> bool {
        let is_new = |entity: EntityRef| entity.spawn_tick().is_newer_than(self.taken.1, world.read_change_tick());
        self.taken.0 == world.id() && !world.get_entity(entity).is_ok_and(is_new)
    }

    pub(crate) fn resource<R: Resource>(&self) -> Option<&R> {
        (&**self.resources.get(&TypeId::of::<R>())? as &dyn Any).downcast_ref()
    }

    pub(crate) fn set_resource<R: Resource + Clone + PartialEq>(&mut self, resource: R) {
        self.resources.insert(TypeId::of::<R>(), Arc::new(resource));
    }

    /// For each entity, its components.
    fn rows(&self) -> VecDeque<Vec<(&dyn SavedComponents, usize)>> {
        let mut rows: BTreeMap<SnapshotId, Vec<_>> = BTreeMap::new();
        for column in self.columns.values() {
            column.ids().into_iter().zip(0..).for_each(|(id, at)| rows.entry(id).or_default().push((&**column, at)));
        }
        rows.into_values().collect()
    }
}

/// Equal snapshots play on alike. Which entity holds a set of components does not count.
impl PartialEq for Snapshot {
    fn eq(&self, other: &Self) -> bool {
        let mut unmatched = other.rows();
        let has_match = |row: Vec<(&dyn SavedComponents, usize)>| {
            let is_same = |theirs: &Vec<(&dyn SavedComponents, usize)>| {
                row.len() == theirs.len() && row.iter().zip(theirs).all(|(a, b)| a.0.has_same(a.1, b.0, b.1))
            };
            unmatched.iter().position(is_same).and_then(|place| unmatched.remove(place)).is_some()
        };
        self.resources.len() == other.resources.len()
            && self.resources.values().zip(other.resources.values()).all(|(a, b)| a.is_same(&**b))
            && self.rows().into_iter().all(has_match)
            && unmatched.is_empty()
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_map().entries(self.columns.values().map(|column| (column.name(), column.ids().len()))).finish()
    }
}

trait CopiedResource: Any + Send + Sync {
    fn restore(&self, world: &mut World);
    fn is_same(&self, other: &dyn CopiedResource) -> bool;
}

impl<R: Resource + Clone + PartialEq> CopiedResource for R {
    fn restore(&self, world: &mut World) {
        if world.get_resource() != Some(self) {
            world.insert_resource(self.clone());
        }
    }

    fn is_same(&self, other: &dyn CopiedResource) -> bool {
        (other as &dyn Any).downcast_ref() == Some(self)
    }
}

/// Every component of one type.
trait SavedComponents: Any + Send + Sync {
    /// The world's components of this type, unless they are the same as these.
    fn take_if_changed(&self, world: &mut World) -> Option<Arc<dyn SavedComponents>>;
    /// Turns the world's components, which are `present`, into these.
    fn restore(&self, present: &dyn SavedComponents, entities: &HashMap<SnapshotId, Entity>, world: &mut World);
    fn ids(&self) -> Vec<SnapshotId>;
    fn has(&self, id: SnapshotId) -> bool;
    fn has_same(&self, place: usize, other: &dyn SavedComponents, other_place: usize) -> bool;
    fn bytes(&self) -> usize;
    fn name(&self) -> &'static str;
}

/// In order of id.
struct Components<C>(Vec<(SnapshotId, C)>);

impl<C: Component + Clone + PartialEq> SavedComponents for Components<C> {
    fn take_if_changed(&self, world: &mut World) -> Option<Arc<dyn SavedComponents>> {
        let unnamed = Vec::from_iter(world.query_filtered::<Entity, (With<C>, Without<SnapshotId>)>().iter(world));
        unnamed.into_iter().for_each(|entity| _ = world.entity_mut(entity).insert(SnapshotId::new()));
        let mut present = Vec::from_iter(world.query::<(&SnapshotId, &C)>().iter(world));
        present.sort_by_key(|(id, _)| **id);
        if present.iter().copied().eq(self.0.iter().map(|(id, component)| (id, component))) {
            return None;
        }
        Some(Arc::new(Self(present.into_iter().map(|(id, component)| (*id, component.clone())).collect())))
    }

    fn restore(&self, present: &dyn SavedComponents, entities: &HashMap<SnapshotId, Entity>, world: &mut World) {
        for &entity in present.ids().iter().filter(|id| !self.has(**id)).filter_map(|id| entities.get(id)) {
            world.get_entity_mut(entity).into_iter().for_each(|mut entity| _ = entity.remove::<C>());
        }
        for (id, component) in &self.0 {
            if let Ok(mut entity) = world.get_entity_mut(entities[id])
                && entity.get() != Some(component)
            {
                entity.insert(component.clone());
            }
        }
    }

    fn ids(&self) -> Vec<SnapshotId> {
        self.0.iter().map(|(id, _)| *id).collect()
    }

    fn has(&self, id: SnapshotId) -> bool {
        self.0.binary_search_by_key(&id, |(own, _)| *own).is_ok()
    }

    fn has_same(&self, place: usize, other: &dyn SavedComponents, other_place: usize) -> bool {
        (other as &dyn Any).downcast_ref::<Self>().is_some_and(|other| self.0[place].1 == other.0[other_place].1)
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    fn name(&self) -> &'static str {
        type_name::<C>()
    }
}
