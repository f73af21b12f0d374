use super::tests::{all, field, own};
use super::*;
use crate::data::tuning::Rules;
use crate::mechanics::physics::{BodyEvent, Stance};
use crate::play::sim::{Level, Simulation, Start};
use crate::testing::{FLAT, Scene, play};

#[test]
fn mobs_patrol_their_range_and_turn_at_edges_even_on_ice() {
    let sluggish = Scene::flat().set("walk_accel", 25);
    for (fields, scene) in [("", Scene::flat()), ("friction: 0.2,", Scene::flat().v83()), ("", sluggish)] {
        let overshoot = if scene.0.tuning.movement.walk_accel < 100.0 { 60.0 } else { 10.0 };
        let mobs = "mobs: [(kind: \"thistlehog\", at: (600, -100)), (kind: \"acornling\", at: (1000, 0), patrol: (950, 1080))]";
        let level = Scene::with(
            &format!("{FLAT}, (points: [(500, -100), (600, -100), (700, -130)])"),
            &format!("{fields} {mobs}"),
        )
        .0
        .level;
        let (mut simulation, mut spans) = (Simulation::new(Start { level, ..scene.0 }), [(f64::MAX, f64::MIN); 2]);
        for _ in 0..1500 {
            play(&mut simulation, "2");
            for (mob, body) in all::<Mob>(&mut simulation) {
                let span = &mut spans[mob.id() as usize];
                *span = (span.0.min(body.position().x), span.1.max(body.position().x));
                assert_eq!(body.stance(), Stance::Grounded);
            }
        }
        assert!(
            spans[0].1 - spans[0].0 > 120.0
                && spans[1].1 - spans[1].0 > 120.0
                && spans[1].0 > 950.0 - overshoot
                && spans[1].1 < 1080.0 + overshoot,
            "{spans:?}"
        );
    }
}

#[test]
fn a_hit_mob_chases_and_flinches_only_at_hard_hits() {
    let after_hit = |key: &str| {
        let mut simulation = field(&[("frostram", 250.0)]).set("levels.critical_shot", 0).start();
        play(&mut simulation, &format!("1 {key}; 24"));
        let (mob, before) = all::<Mob>(&mut simulation).remove(0);
        play(&mut simulation, "60");
        (mob.flinch_ticks > 0, all::<Mob>(&mut simulation)[0].1.position().x < before.position().x - 80.0)
    };
    assert_eq!([after_hit("A"), after_hit("1")], [(false, true), (true, true)]);
}

#[test]
fn a_mob_dies_drops_loot_that_bounces_and_respawns() {
    let mut simulation =
        field(&[("acornling", 100.0)]).set("combat.arrow_drop_chance", 100).set("combat.potion_drop_chance", 0).start();
    play(&mut simulation, "1 3; 26");
    assert!(!all::<Mob>(&mut simulation)[0].0.is_alive());
    let mut landings = 0;
    for _ in 0..60 {
        play(&mut simulation, "1");
        landings += all::<Loot>(&mut simulation).iter().filter(|(_, body)| body.did(BodyEvent::Land)).count();
    }
    assert!(landings >= 4, "{landings}");
    play(&mut simulation, "70 R");
    assert!(own::<Inventory>(&mut simulation).coins > 0 && own::<Inventory>(&mut simulation).arrows == 1000 - 4 + 30);
    play(&mut simulation, "150");
    assert!(all::<Mob>(&mut simulation)[0].0.is_alive() && all::<Loot>(&mut simulation).is_empty());
}

#[test]
fn an_imported_mob_id_gets_a_wild_stand_in() {
    assert!(["100100", "1210100", "9300003", ""].iter().all(|id| !Rules::default().catalog.mob_kind(id).training));
}

#[test]
fn a_mob_turns_at_a_slide_a_box_and_the_end_of_a_conveyor() {
    let ledges = [
        "(points: [(920, -260), (1000, -260), (1025, -200)])",
        "(points: [(920, -260), (1200, -260)]), (points: [(1000, -260), (1000, -300), (1050, -300)])",
        "(points: [(920, -260), (1000, -260)], force: 100)",
    ];
    for ledge in ledges {
        let mut simulation =
            Scene::with(&format!("{FLAT}, {ledge}"), "mobs: [(kind: \"acornling\", at: (960, -260))]").v83().start();
        for _ in 0..1500 {
            play(&mut simulation, "1");
            let at = all::<Mob>(&mut simulation)[0].1.position();
            assert!(at.y == -260.0 && at.x < 999.0, "{at} on {ledge}");
        }
    }
}

#[test]
#[cfg_attr(not(real_maps), ignore = "SAMARA_REAL_MAPS is not set")]
fn on_real_maps_no_mob_falls_off_its_ledge() {
    for (path, preset) in
        crate::testing::real_maps().iter().flat_map(|path| crate::play::sim::Preset::ALL.map(|preset| (path, preset)))
    {
        let start = Start { tuning: crate::play::sim::Tuning::new(preset), ..Start::new(Level::open(path).unwrap()) };
        let mut simulation = Simulation::new(start);
        play(&mut simulation, "100");
        for _ in 0..1000 {
            play(&mut simulation, "3");
            assert!(
                all::<Mob>(&mut simulation).iter().all(|(_, body)| body.stance() == Stance::Grounded),
                "{path:?}, {preset}"
            );
        }
    }
}

#[test]
fn a_jump_cut_does_not_shorten_the_jumps_of_mobs() {
    let config = CombatConfig::from(&crate::play::sim::Tuning::new(crate::play::sim::Preset::Modern));
    assert_eq!((config.movement.jump_cut, config.movement.fall_gravity_factor), (1.0, 1.5));
}
