use bevy::math::DVec2;

use super::*;
use crate::mechanics::physics::{Foothold, Keys, Portal};
use crate::play::combat::Mob;
use crate::play::sim::Simulation;
use crate::testing::{FLAT, Scene, assert_at, play};

fn all<C: Component + Clone>(simulation: &mut Simulation) -> Vec<(Entity, C)> {
    let world = simulation.world_mut();
    world.query::<(Entity, &C)>().iter(world).map(|(entity, part)| (entity, part.clone())).collect()
}

fn edit_portal(simulation: &mut Simulation, name: &str, edit: impl FnOnce(&mut Portal)) {
    let world = simulation.world_mut();
    edit(&mut world.query::<&mut Portal>().iter_mut(world).find(|portal| portal.name == name).unwrap());
}

#[test]
fn portals_lead_where_their_entities_say() {
    let portals = r#"portals: [(name: "a", at: (900, 0), to_portal: "b"), (name: "b", at: (-900, 0), kind: Marker)]"#;
    let mut simulation = Scene::with(FLAT, portals).start();
    edit_portal(&mut simulation, "a", |portal| portal.position = DVec2::ZERO);
    edit_portal(&mut simulation, "b", |portal| portal.position.x = 400.0);
    assert_at(play(&mut simulation, "1 U; 30")[0].position(), 400.0, -10.0);

    edit_portal(&mut simulation, "a", |portal| {
        portal.position.x = 400.0;
        portal.to_map = Some("village".to_owned());
    });
    simulation.tick(Keys::UP).unwrap();
    assert_eq!(simulation.level().name(), "Samara Village");
}

#[test]
fn a_reload_touches_only_what_differs() {
    let map = |ledge_y: i32, mobs: &str| {
        Scene::with(&format!("{FLAT}, (points: [(0, {ledge_y}), (50, {ledge_y})])"), &format!("mobs: [{mobs}]"))
    };
    let [hog, ram, dummy] =
        ["thistlehog", "frostram", "dummy"].map(|kind| format!("(kind: \"{kind}\", at: (900, 0)),"));
    let mut simulation = map(-50, &format!("{hog}{ram}")).start();
    let own = simulation.world_mut().spawn(Foothold::new(70, DVec2::new(0.0, -300.0), DVec2::new(9.0, -300.0))).id();
    play(&mut simulation, "50");
    let (footholds, mobs) = (all::<Foothold>(&mut simulation), all::<Mob>(&mut simulation));

    reload(simulation.world_mut(), map(-60, &format!("{dummy}{dummy}{ram}")).0.level);
    let changed: Vec<_> = all::<Foothold>(&mut simulation).into_iter().filter(|it| !footholds.contains(it)).collect();
    assert_eq!(
        (changed.len(), changed[0].0, changed[0].1.from.y),
        (1, footholds.iter().find(|it| it.1.id == 2).unwrap().0, -60.0)
    );
    assert!(simulation.world_mut().get::<Foothold>(own).is_some());
    let mut now = all::<Mob>(&mut simulation);
    now.sort_by_key(|(_, mob)| mob.id());
    assert_eq!(
        now.iter().map(|(_, mob)| (mob.id(), mob.kind_name())).collect::<Vec<_>>(),
        [(0, "dummy"), (1, "frostram"), (2, "dummy")]
    );
    assert!(mobs.contains(&now[1]));
}

#[test]
fn a_reload_after_a_restore_doubles_nothing() {
    let scene = Scene::with(FLAT, r#"mobs: [(kind: "dummy", at: (90, 0))], signs: [(at: (0, 0), text: "hi")]"#);
    let mut simulation = Scene::flat().start();
    simulation.restore(&scene.start().snapshot());
    reload(simulation.world_mut(), scene.0.level);
    let counts = [
        all::<Foothold>(&mut simulation).len(),
        all::<Mob>(&mut simulation).len(),
        all::<MapPart<crate::data::map::Sign>>(&mut simulation).len(),
    ];
    assert_eq!(counts, [2, 1, 1]);
}

#[test]
fn maps_whose_spawns_are_in_touch_portals_do_not_pass_the_player_back_and_forth() {
    let folder = tempfile::tempdir().unwrap();
    for (name, other) in [("a", "b"), ("b", "a")] {
        let text =
            format!(r#"(spawns: [(0, 0)], runs: [{FLAT}], portals: [(at: (0, 0), kind: Touch, to_map: "{other}")])"#);
        std::fs::write(folder.path().join(format!("{name}.ron")), text).unwrap();
    }
    let mut simulation =
        Simulation::new(crate::play::sim::Start::new(Level::open(folder.path().join("a.ron")).unwrap()));
    let trips = play(&mut simulation, "100")
        .iter()
        .filter(|body| body.did(crate::mechanics::physics::BodyEvent::Portal))
        .count();
    assert_eq!((trips, simulation.level().name().as_str()), (1, "b"));
}
