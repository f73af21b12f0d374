//! What a hazard can get at. The hurt box is 22 px wide and 58 tall, and a jump is 77 px high.

use super::*;
use crate::play::combat::CombatEvent;
use crate::testing::collect;

/// The ticks, from 1, on which the player is hurt.
fn hurts(scene: Scene, script: &str) -> Vec<u64> {
    collect(&mut scene.start(), script, |simulation| {
        let hurts = simulation.messages::<CombatEvent>().filter(|event| matches!(event, CombatEvent::Hurt { .. }));
        hurts.map(|_| simulation.ticks()).collect()
    })
}

fn is_hurt(runs: &str, corners: &str, script: &str) -> bool {
    !hurts(Scene::with(runs, &format!("hazards: [({corners}, damage: 5)]")), script).is_empty()
}

const SLAB: &str = "(points: [(-100, -128), (100, -128), (100, -96), (-100, -96)], closed: true)";

#[test]
fn a_floor_covers_spikes_that_end_level_with_it_and_not_those_that_stick_out_or_lie_on_it() {
    let walk = |top: &str, bottom: i32| is_hurt(FLAT, &format!("from: (100, {top}), to: (164, {bottom})"), "60 R");
    assert_eq!([walk("0", 32), walk("-0.5", 32), walk("0", 0)], [false, true, true]);
    let spikes = "from: (-20, 0), to: (20, 32)";
    assert_eq!(["1 J; 30", "9 D", "1 D J; 30"].map(|keys| is_hurt(FLAT, spikes, keys)), [false, false, true]);
}

#[test]
fn a_slope_covers_what_is_buried_in_it() {
    let hill = "(points: [(-200, 0), (20, 0), (120, -100), (400, -100)])";
    assert!(!is_hurt(hill, "from: (72, -50), to: (90, -20)", "60 R"));
    assert!(is_hurt(hill, "from: (62, -50), to: (90, -20)", "60 R"));
}

#[test]
fn a_ceiling_shields_the_head_and_a_platform_that_is_jumped_through_does_not() {
    let jump = |above: &str, corners: &str| is_hurt(&format!("{FLAT}, {above}"), corners, "1 J; 30");
    let on_top = "from: (-100, -160), to: (100, -128)";
    assert!(!jump(SLAB, on_top) && jump("(points: [(-100, -128), (100, -128)])", on_top));
    assert!(jump(SLAB, "from: (-100, -96), to: (100, -90)"));
}

#[test]
fn a_wall_shields_what_is_behind_it_as_high_as_it_goes() {
    let walk = |height: i32| {
        let wall = format!("(points: [(50, -{height}), (54, -{height}), (54, 0), (50, 0)], closed: true)");
        is_hurt(&format!("{FLAT}, {wall}"), "from: (54, -50), to: (90, 0)", "30 R")
    };
    assert_eq!([walk(60), walk(40)], [false, true]);
}

#[test]
fn a_mob_does_not_hurt_through_a_ceiling_either() {
    let jump = |above: &str| {
        let mob = "mobs: [(kind: \"acornling\", at: (0, -128), patrol: (0, 0))]";
        hurts(Scene::with(&format!("{FLAT}, {above}"), mob), "5; 1 J; 20").len()
    };
    assert_eq!([jump(SLAB), jump("(points: [(-100, -128), (100, -128)])")], [0, 1]);
}

#[test]
fn a_saw_of_any_speed_hurts_in_the_tick_that_it_comes_to_a_body() {
    for speed in [2200.0, 9000.0, 40_000.0] {
        for start in (300..366).step_by(3) {
            let motion = format!("motion: (by: (-{speed}, 0), period_ms: 2000)");
            let saw = format!("hazards: [(from: ({start}, -16), to: ({}, 0), damage: 1, {motion})]", start + 16);
            let (tick, exact) =
                (hurts(Scene::with(FLAT, &saw), "20")[0] as f64, f64::from(start - 11) / (speed * 0.03));
            assert!(exact <= tick && tick < exact + 1.1, "{speed} px/s from {start}: tick {tick}");
        }
    }
}

#[test]
fn a_thrown_body_does_not_pass_a_thin_hazard() {
    for y in 200..270 {
        let fields = format!(
            "portals: [(at: (0, 0), kind: Spring, impulse: (0, -4000)), (at: (0, -2000), kind: Marker)],
            hazards: [(from: (-50, -{y}), to: (50, -{y}), damage: 1)]"
        );
        assert_eq!(hurts(Scene::with(FLAT, &fields), "6").len(), 1, "at {y}");
    }
}

#[test]
fn a_flash_between_two_ticks_hurts() {
    // It is on from 310 to 320 ms.
    let flash = "hazards: [(from: (-9, -9), to: (9, 0), damage: 1, blink: (period_ms: 1000, on_ms: 10, phase: 0.69))]";
    assert_eq!(hurts(Scene::with(FLAT, flash), "20"), [11]);
}
