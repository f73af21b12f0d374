//! The physics as entities: scenery that changes, and many bodies at once.

use super::*;
use crate::sim::Simulation;

fn shift(simulation: &mut Simulation, id: u32, by: DVec2) {
    let world = simulation.world_mut();
    for mut foothold in world.query::<&mut Foothold>().iter_mut(world).filter(|foothold| foothold.id == id) {
        (foothold.from, foothold.to) = (foothold.from + by, foothold.to + by);
    }
}

fn ride(simulation: &mut Simulation, by: DVec2, ticks: u32) -> Body {
    for _ in 0..ticks {
        shift(simulation, 1, by);
        simulation.tick(Keys::NONE).unwrap();
    }
    *simulation.player()
}

const RAFT: &str = "(points: [(-50, 0), (50, 0)])";

#[test]
fn a_moving_foothold_carries_its_rider() {
    let body = ride(&mut Scene::runs(RAFT).start(), DVec2::new(7.0, -3.0), 30);
    assert_at(body.position, 210.0, -90.0);
    assert_eq!(body.foothold(), Some(1));
}

#[test]
fn a_rising_foothold_catches_a_falling_body() {
    assert_eq!(ride(&mut Scene::runs(RAFT).at(0.0, -100.0).start(), DVec2::new(0.0, -15.0), 20).foothold(), Some(1));
}

#[test]
fn a_sinking_foothold_leaves_its_rider_on_a_fixed_floor() {
    let body =
        ride(&mut Scene::runs(&format!("{RAFT}, (points: [(-99, 20), (99, 20)])")).start(), DVec2::new(0.0, 3.0), 20);
    assert_eq!((body.foothold(), body.position.y), (Some(2), 20.0));
}

#[test]
fn despawning_and_spawning_footholds_changes_collision() {
    let mut simulation = Scene::runs(RAFT).start();
    play(&mut simulation, "2");
    let world = simulation.world_mut();
    let (raft, _) = world.query::<(Entity, &Foothold)>().iter(world).find(|(_, foothold)| foothold.id == 1).unwrap();
    world.despawn(raft);
    assert_eq!(play(&mut simulation, "1")[0].stance, Airborne);
    simulation.world_mut().spawn(Foothold::new(50, DVec2::new(-9.0, 80.0), DVec2::new(9.0, 80.0)));
    assert_eq!(play(&mut simulation, "20")[19].foothold(), Some(50));
}

#[test]
fn each_body_moves_by_its_own_constants() {
    let mut simulation = Scene::flat().start();
    let fast = Movement::from(MovementTuning { walk_speed: 250.0, ..default() });
    let other = simulation.world_mut().spawn((Body::new(DVec2::ZERO), Keys::LEFT, fast)).id();
    assert_eq!(play(&mut simulation, "5 R")[4].velocity.x, 125.0);
    assert_eq!(simulation.world_mut().get::<Body>(other).unwrap().velocity.x, -250.0);
}

#[test]
fn a_snapshot_holds_where_footholds_have_moved_to() {
    let mut simulation = Scene::runs(RAFT).start();
    ride(&mut simulation, DVec2::X, 5);
    let saved = simulation.snapshot();
    let expected = ride(&mut simulation, DVec2::ONE, 9);
    simulation.restore(&saved);
    assert_eq!(ride(&mut simulation, DVec2::ONE, 9), expected);
}
