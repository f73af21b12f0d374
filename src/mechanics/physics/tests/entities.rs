//! The physics as entities: scenery that changes, and many bodies at once.

use super::*;
use crate::play::sim::Simulation;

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

#[derive(Component)]
#[component(storage = "SparseSet")]
struct Frozen;

/// A sparse-set component that hides entities makes every query in the world sparse.
#[test]
fn bodies_move_and_ride_when_a_host_has_a_sparse_disabling_component() {
    let mut app = App::new();
    app.world_mut().register_disabling_component::<Frozen>();
    app.add_plugins(PhysicsPlugin::new(Update));
    let raft = app.world_mut().spawn(Foothold::new(1, DVec2::NEG_X * 500.0, DVec2::X * 500.0)).id();
    let spare =
        app.world_mut().spawn((Foothold::new(2, DVec2::new(-500.0, 50.0), DVec2::new(500.0, 50.0)), Frozen)).id();
    let walker = app.world_mut().spawn((Body::new(DVec2::ZERO), Keys::RIGHT)).id();
    let after = |app: &mut App, ticks: u32| {
        (0..ticks).for_each(|_| app.update());
        *app.world().get::<Body>(walker).unwrap()
    };
    assert_eq!(after(&mut app, 5).velocity.x, 125.0);
    app.world_mut().get_mut::<Foothold>(raft).unwrap().from.y = -0.5;
    assert!(after(&mut app, 1).position.y < 0.0);

    // Swapping two leaves their number, and their change ticks, as they were.
    app.world_mut().entity_mut(raft).insert(Frozen);
    app.world_mut().entity_mut(spare).remove::<Frozen>();
    assert_eq!(after(&mut app, 20).foothold(), Some(2));
}

#[test]
fn a_set_velocity_launches_slides_or_leaves_a_ladder() {
    let after = |scene: Scene, script: &str, velocity: DVec2| {
        let mut simulation = scene.start();
        play(&mut simulation, script);
        crate::play::level::with_player(simulation.world_mut(), |body, _| body.set_velocity(velocity));
        let body = play(&mut simulation, "1")[0];
        (body.stance, body.velocity.round())
    };
    let ladder = Scene::with(FLAT, "ladders: [(x: 0, top: -200, bottom: 0)]");
    // A tick adds 60 px/s of gravity, or takes off 24 of v83's braking twice over while past the cap.
    assert_eq!(after(Scene::flat(), "1", DVec2::new(400.0, -300.0)), (Airborne, DVec2::new(400.0, -240.0)));
    assert_eq!(after(Scene::flat(), "1 J", DVec2::new(0.0, 100.0)), (Airborne, DVec2::new(0.0, 160.0)));
    assert_eq!(after(Scene::flat().v83(), "1", DVec2::new(400.0, 50.0)), (Grounded, DVec2::new(352.0, 0.0)));
    assert_eq!(after(ladder, "20 U", DVec2::ZERO), (Airborne, DVec2::new(0.0, 60.0)));
    assert_eq!(after(Scene::flat(), "1", DVec2::NAN), (Grounded, DVec2::ZERO));
}

#[test]
fn each_boundary_can_be_taken_away() {
    let trace = |boundaries: Boundaries, script: &str| {
        let mut simulation =
            Scene::map(&format!("view: (left: -60, right: 60), runs: [{RAFT}]")).set("jump_speed", 2000).start();
        simulation.world_mut().insert_resource(boundaries);
        play(&mut simulation, script)
    };
    let all = Boundaries::default();
    assert_eq!(trace(all, "99 R")[98].position.x, 20.0);
    assert_eq!(ticks_of(&trace(Boundaries { sides: false, ..all }, "50 R"), Respawn).len(), 1);
    assert!(trace(Boundaries { sides: false, respawn: false, ..all }, "99 R")[98].position.y > 1000.0);
    assert_eq!(highest(&trace(all, "1 J; 60")), -300.0);
    // 2000² / (2 × 2000)
    assert_near(highest(&trace(Boundaries { ceiling: false, ..all }, "1 J; 60")), -1000.0, 0.5);
}
