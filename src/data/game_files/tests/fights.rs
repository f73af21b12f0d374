use bevy::math::DVec2;

use super::files::{Container, small_game};
use super::{CAVE, FIELD, open, start};
use crate::mechanics::physics::{Body, BodyEvent, Keys};
use crate::play::combat::{CombatConfig, CombatEvent, Mob};
use crate::play::sim::{Simulation, Start};
use crate::testing::{assert_near, collect, play};

fn mobs(simulation: &mut Simulation) -> Vec<(Mob, Body)> {
    let world = simulation.world_mut();
    let mut mobs: Vec<_> = world.query::<(&Mob, &Body)>().iter(world).map(|(mob, body)| (mob.clone(), *body)).collect();
    mobs.sort_by_key(|(mob, _)| mob.id());
    mobs
}

#[test]
fn mobs_have_their_stats_and_get_about_in_their_own_ways() {
    let (game, _folder) = open(&small_game(), Container::Xml(false));
    let mut simulation = Simulation::new(start(&game, FIELD));
    let mut paths: [Vec<Body>; 4] = Default::default();
    for _ in 0..2000 {
        simulation.tick(Keys::NONE).unwrap();
        paths.iter_mut().zip(mobs(&mut simulation)).for_each(|(path, (_, body))| path.push(body));
    }
    let most = |path: &[Body], of: fn(&Body) -> f64| path.iter().map(of).fold(f64::MIN, f64::max);
    let [walker, jumper, flyer, still] = &paths;
    assert_near(most(walker, |body| body.velocity().x.abs()), 50.0, 1e-9);
    assert!(walker.iter().all(|body| body.position().y == 0.0));
    assert!(jumper.iter().filter(|body| body.did(BodyEvent::Jump)).count() > 5);
    assert!(flyer[50..].iter().all(|body| body.position().y < 0.0 && (-880.0..-520.0).contains(&body.position().x)));
    assert_near(most(flyer, |body| body.position().distance(body.previous) / 0.03), 100.0, 1.0);
    assert!(still.iter().all(|body| body.position() == DVec2::new(1100.0, 0.0)));

    let (config, all) = (CombatConfig::default(), mobs(&mut simulation));
    assert_eq!((all[0].0.max_hp(), all[0].0.size(&config)), (75, DVec2::new(40.0, 30.0)));
    assert_eq!([0, 3].map(|index| all[index].0.is_dangerous(&config.rules)), [true, false]);
    let linked = game.find_mob("iron plodder").unwrap();
    assert_eq!((linked.kind.level, linked.kind.pdd, linked.kind.size), (40, 300, (40.0, 30.0)));
}

#[test]
fn a_jumper_stays_on_its_ledge() {
    let mut images = small_game();
    let jumper = &mut images.get_mut("Map/Map/Map1/100010000").unwrap()["life"]["1"];
    (jumper["x"], jumper["cy"], jumper["rx0"]) = (0.into(), (-60).into(), (-500).into());
    let (game, _folder) = open(&images, Container::Loose);
    let (mut simulation, mut jumps) =
        (Simulation::new(Start { at: Some(DVec2::X * -1400.0), ..start(&game, FIELD) }), 0);
    for _ in 0..6000 {
        simulation.tick(Keys::NONE).unwrap();
        let body = mobs(&mut simulation)[1].1;
        jumps += u32::from(body.did(BodyEvent::Jump));
        assert!(body.position().y <= -60.0);
    }
    assert!(jumps > 5, "{jumps}");
}

#[test]
fn a_designers_kind_comes_before_the_games() {
    let (game, _folder) = open(&small_game(), Container::Loose);
    let mut simulation = Simulation::new(start(&game, FIELD));
    play(&mut simulation, "@data (mobs: [(name: \"100100\", hp: 5)])\n1");
    assert_eq!(mobs(&mut simulation).iter().map(|(mob, _)| mob.max_hp()).collect::<Vec<_>>(), [5, 75, 75, 75]);
}

/// The tick and the damage of each hurt.
fn hurts(start: Start, x: f64, script: &str) -> Vec<(u64, u32)> {
    collect(&mut Simulation::new(Start { at: Some(DVec2::X * x), ..start }), script, |simulation| {
        let hurt = |event: &CombatEvent| {
            if let CombatEvent::Hurt { damage, .. } = event { Some((simulation.ticks(), *damage)) } else { None }
        };
        simulation.messages().filter_map(hurt).collect()
    })
}

#[test]
fn a_trap_hurts_in_its_frames_its_mirrored_box_and_its_swing_and_only_with_mobs_on() {
    let (game, _folder) = open(&small_game(), Container::Xml(false));
    let cave = || start(&game, CAVE);
    // The jet is lit from 900 ms on, and is flipped to burn from 280 to 300.
    let [(tick, 33)] = hurts(cave(), 275.0, "39")[..] else { panic!() };
    assert!((30..=31).contains(&tick));
    assert_eq!(hurts(cave(), 325.0, "80"), []);
    assert_eq!(hurts(cave(), 275.0, "@mobs off; 80"), []);
    // The saw starts at 1000, and is at 800 after half of its 3 s.
    let [(tick, 7)] = hurts(cave(), 790.0, "50")[..] else { panic!() };
    assert!((40..50).contains(&tick), "{tick}");
}

#[test]
fn a_snapshot_brings_the_game_its_mobs_and_the_clock_of_its_traps() {
    let (game, _folder) = open(&small_game(), Container::Loose);
    for (id, x) in [(CAVE, 275.0), (FIELD, -600.0)] {
        let mut whole = Simulation::new(Start { at: Some(DVec2::X * x), ..start(&game, id) });
        play(&mut whole, "20");
        let mut resumed = crate::testing::Scene::flat().start();
        resumed.restore(&whole.snapshot());
        let trace = play(&mut whole, "300");
        assert!(trace.iter().any(|body| body.position().x != x), "nothing knocked the archer");
        assert_eq!(play(&mut resumed, "300"), trace);
        assert_eq!(resumed.snapshot(), whole.snapshot());
    }
}
