//! Several players in one simulation, and a host game's own state in its snapshots.

use bevy::math::DVec2;
use bevy::prelude::*;

use super::{RegisterSnapshot, Simulation, Start, Tuning};
use crate::mechanics::physics::{Body, Foothold, Keys};
use crate::play::combat::{CombatConfig, Health, Inventory, Mana, PlayerId, Skills, Stats};
use crate::play::level::{FromMap, Level, Player};
use crate::play::progression::Progress;
use crate::testing::{FLAT, Scene, play};

fn player(simulation: &mut Simulation, id: u32) -> EntityWorldMut<'_> {
    let world = simulation.world_mut();
    let found = world.query::<(Entity, &PlayerId)>().iter(world).find(|(_, own)| own.0 == id).unwrap().0;
    world.entity_mut(found)
}

fn of<C: Component + Clone>(simulation: &mut Simulation, id: u32) -> C {
    player(simulation, id).get::<C>().unwrap().clone()
}

/// A strong archer who shoots at a dummy to the right, and a weak one with five arrows who shoots to the left.
fn two_archers() -> Simulation {
    let mobs = r#"mobs: [(kind: "dummy", at: (200, 0)), (kind: "dummy", at: (-200, 0))]"#;
    let scene = Scene::with(FLAT, &format!(r#"{mobs}, portals: [(at: (0, 0), to_map: "village")]"#));
    let mut simulation = scene.set("levels.critical_shot", 0).set("dummy.pdd", 0).start();
    let second = simulation.add_player();
    let mut second = simulation.world_mut().entity_mut(second);
    second.get_mut::<Stats>().unwrap().dex = 30;
    second.get_mut::<Skills>().unwrap().set("double-shot", 1);
    second.insert(Inventory { arrows: 5, coins: 77, ..default() });
    simulation
}

/// The damage that each of the two dummies takes.
fn fight(simulation: &mut Simulation) -> [Vec<u32>; 2] {
    let mut dealt = [Vec::new(), Vec::new()];
    for tick in 0..90 {
        let keys = [Keys::ATTACK, Keys::LEFT | Keys::skill(2)];
        simulation.tick_players(if tick < 40 { &keys } else { &[] }).unwrap();
        simulation.hits().for_each(|hit| dealt[hit.mob as usize].push(hit.damage));
    }
    dealt
}

#[test]
fn two_archers_keep_their_own_stats_bags_and_keys_through_a_snapshot_and_a_portal() {
    let mut simulation = two_archers();
    let (before, tuning) = (simulation.snapshot(), simulation.world_mut().resource::<CombatConfig>().clone());
    let dealt = fight(&mut simulation);
    // (DEX × 3.4 × 0.54 to 1 + 75) × 0.9, and for Double Shot at level 1 × 0.76.
    assert!(dealt[0].len() == 2 && dealt[0].iter().all(|damage| (563..=985).contains(damage)), "{dealt:?}");
    assert!(dealt[1].len() == 4 && dealt[1].iter().all(|damage| (88..=121).contains(damage)), "{dealt:?}");
    let arrows = |simulation: &mut Simulation| [0, 1].map(|id| of::<Inventory>(simulation, id).arrows);
    assert_eq!(arrows(&mut simulation), [998, 1]);
    assert_eq!([0, 1].map(|id| of::<Mana>(&mut simulation, id).mp()), [900, 880]);
    let after = simulation.snapshot();

    // Into a simulation that has never had a second player.
    let mut other = Scene::flat().start();
    other.restore(&before);
    assert_eq!(arrows(&mut other), [1000, 5]);
    assert_eq!(fight(&mut other), dealt);
    assert!(other.snapshot() == after && after != before);

    // The second player alone presses Up.
    other.tick_players(&[Keys::NONE, Keys::UP]).unwrap();
    assert_eq!(other.level().source.name(), "village");
    for id in [0, 1] {
        assert!(of::<Body>(&mut other, id).position().distance(other.level().spawn_point()) < 20.0);
    }
    assert_eq!([0, 1].map(|id| of::<Stats>(&mut other, id).dex), [300, 30]);
    assert_eq!([0, 1].map(|id| of::<Inventory>(&mut other, id).coins), [0, 77]);
    assert_eq!(arrows(&mut other), [998, 1]);
    assert_eq!(*other.world_mut().resource::<CombatConfig>(), tuning);
    other.restore(&after);
    assert!(other.snapshot() == after);
}

#[test]
fn players_take_their_turns_by_id_and_not_by_the_order_of_their_entities() {
    #[derive(Component)]
    struct Hat;

    let (mut plain, mut shuffled) = (two_archers(), two_archers());
    player(&mut shuffled, 0).insert(Hat);
    assert_eq!(fight(&mut plain), fight(&mut shuffled));
}

#[test]
fn a_changed_starting_value_reaches_every_archer_and_leaves_their_other_stats_alone() {
    let mut simulation = two_archers();
    let mut tuning = simulation.world_mut().resource::<Tuning>().clone();
    tuning.set("archer.hp", "50").unwrap();
    simulation.set_tuning(tuning);
    simulation.world_mut().resource_mut::<CombatConfig>().set("archer.str", "9").unwrap();
    simulation.tick(Keys::NONE).unwrap();
    let stats = [0, 1].map(|id| of::<Stats>(&mut simulation, id)).map(|stats| (stats.dex, stats.str, stats.hp));
    assert_eq!((stats, of::<Health>(&mut simulation, 1).hp()), ([(300, 9, 50), (30, 9, 50)], 50));
}

#[test]
fn in_an_adventure_each_player_has_its_own_level_and_the_tuning_is_not_written_to() {
    let project = crate::data::project::Project::adventure();
    let tuning = Tuning::of_project(&project).unwrap();
    let mut simulation =
        Simulation::new(Start { tuning: tuning.clone(), ..Start::new(Level::open("adventure").unwrap()) });
    simulation.add_player();
    player(&mut simulation, 1).get_mut::<Progress>().unwrap().level = 9;
    simulation.tick(Keys::NONE).unwrap();
    assert_eq!([0, 1].map(|id| of::<Stats>(&mut simulation, id).level), [1, 9]);
    assert_eq!(*simulation.world_mut().resource::<CombatConfig>().rules, tuning.rules);
}

#[derive(Component, Clone, Debug, PartialEq)]
struct Fuse(u32);

#[derive(Resource, Clone, Debug, PartialEq)]
struct Score(u32);

#[derive(Component)]
struct Picture;

#[test]
fn a_hosts_components_and_resources_survive_a_rewind() {
    let mut simulation = Scene::flat().start();
    let world = simulation.world_mut();
    world.snapshot_component::<Fuse>().snapshot_resource::<Score>().insert_resource(Score(1));
    let ledge = world.spawn((Foothold::new(50, DVec2::new(-50.0, -40.0), DVec2::new(50.0, -40.0)), Fuse(3))).id();
    let camera = world.spawn(Picture).id();
    let hero = player(&mut simulation, 0).insert((Fuse(7), Picture)).id();
    let before = simulation.snapshot();

    let world = simulation.world_mut();
    world.despawn(ledge);
    world.entity_mut(hero).insert(Fuse(0));
    world.entity_mut(camera).insert(Fuse(1));
    let bomb = world.spawn(Fuse(2)).id();
    world.insert_resource(Score(2));
    assert_eq!(play(&mut simulation, "1 J; 30").pop().unwrap().foothold(), Some(1));

    simulation.restore(&before);
    let world = simulation.world_mut();
    assert_eq!((world.get(hero), world.resource()), (Some(&Fuse(7)), &Score(1)));
    assert!(world.entity(hero).contains::<Picture>() && world.entity(hero).contains::<Player>());
    assert!(world.get::<Fuse>(camera).is_none() && world.get::<Picture>(camera).is_some());
    assert!(world.get_entity(bomb).is_err());
    let (ledge, fuse) = world.query_filtered::<(&Foothold, &Fuse), Without<FromMap>>().single(world).unwrap();
    assert_eq!((ledge.id, fuse), (50, &Fuse(3)));
    assert_eq!(play(&mut simulation, "1 J; 30").pop().unwrap().foothold(), Some(50));
}

#[test]
fn a_hosts_own_foothold_stays_when_the_map_changes() {
    let mut simulation = Scene::with(FLAT, r#"portals: [(at: (0, 0), to_map: "village")]"#).start();
    let own = simulation.world_mut().spawn(Foothold::new(5000, DVec2::new(0.0, -900.0), DVec2::new(9.0, -900.0))).id();
    play(&mut simulation, "1; 1 U; 1");
    assert_eq!(simulation.level().source.name(), "village");
    assert!(simulation.world_mut().get::<Foothold>(own).is_some());
}

#[test]
fn a_snapshot_shares_the_map_with_the_one_before_it() {
    let mut simulation =
        Simulation::new(Start { with_mobs: false, ..Start::new(Level::open("proving-ground").unwrap()) });
    let first = simulation.snapshot();
    play(&mut simulation, "5 R");
    assert!(simulation.snapshot().own_bytes * 10 < first.own_bytes);
}
