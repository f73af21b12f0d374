//! Preset `retail`: each of its rules against arithmetic, and all of them against moves captured from real clients.

use serde::Deserialize;

use super::*;
use crate::data::tuning::{Preset, Tuning};
use crate::play::level::with_player;

fn with(preset: Preset, mut scene: Scene) -> Scene {
    scene.0.tuning = Tuning::new(preset);
    scene
}

fn retail(scene: Scene) -> Scene {
    with(Preset::Retail, scene)
}

#[test]
fn a_take_off_is_faster_downhill_and_slower_uphill() {
    // The sine of this slope is 0.8.
    let slope = retail(Scene::runs("(points: [(-300, -400), (300, 400)])"));
    assert_near(slope.end("9 R; 1 R J").velocity.x, 125.0 * 1.64, 1e-9);
    assert_near(slope.end("9 L; 1 L J").velocity.x, -125.0 * 0.36, 1e-9);
}

#[test]
fn a_landing_coasts_through_the_rest_of_its_tick() {
    let landing = |preset| first(&with(preset, Scene::flat()).trace("9 R; 1 R J; 30 R"), Land).position.x;
    // The last tick falls from 9.1 px above the floor to 7.55 px under it.
    assert_near(landing(Preset::Retail) - landing(Preset::V83), 62.5 * 0.03 * 7.55 / 16.65, 0.01);
}

#[test]
fn the_speed_at_a_seam_holds_for_the_rest_of_the_tick() {
    // The second tick would go from 42 to 84 px/s, and from x = 0.63 to 2.52.
    let body = retail(Scene::runs("(points: [(-400, 0), (1.575, 0), (400, 0)])")).end("2 R");
    assert_near(body.velocity.x, 63.0, 1e-9);
    assert_near(body.position.x, 1.575 + 63.0 * 0.015, 1e-9);
}

#[test]
fn a_ladder_is_grabbed_from_20_px_and_left_with_a_hop() {
    let runs = format!("{FLAT}, (points: [(-99, -60), (99, -60)])");
    let trace = retail(Scene::with(&runs, "ladders: [(x: 19, top: -58, bottom: -5)]")).trace("30 U");
    let flight =
        Vec::from_iter(trace.iter().filter(|body| body.stance == Stance::Airborne).map(|body| body.position.y));
    assert_eq!((flight[0], flight.len(), trace[29].position.y), (-63.0, 2, -60.0));
}

#[test]
fn a_drop_and_a_knock_lift_a_pixel_first() {
    let ends = [Preset::V83, Preset::Retail].map(|preset| {
        let scene = with(preset, Scene::runs(&format!("{FLAT}, (points: [(-99, 90), (99, 90)])")));
        let mut knocked = scene.start();
        with_player(knocked.world_mut(), |body, _| body.knock(DVec2::splat(-270.0)));
        DVec2::new(scene.end("1 D J").position.y, play(&mut knocked, "1")[0].position.y)
    });
    assert_at(ends[1] - ends[0], -1.0, -1.0);
}

#[derive(Deserialize)]
struct Captures {
    cases: Vec<Case>,
}

#[derive(Deserialize)]
struct Case {
    name: String,
    speed_stat: u32,
    runs: Vec<Vec<(f64, f64)>>,
    ladders: Vec<(f64, f64, f64)>,
    start: Motion,
    lead: Option<Lead>,
    knock: Option<Knock>,
    keys: String,
    packets: u32,
    seams: u32,
    /// Each is a time in ms, x, y, and the two speeds.
    samples: Vec<[Option<f64>; 5]>,
}

#[derive(Deserialize)]
struct Motion {
    x: f64,
    y: f64,
    vx: f64,
    vy: f64,
}

#[derive(Deserialize)]
struct Lead {
    on: String,
}

#[derive(Deserialize)]
struct Knock {
    ms: usize,
    from_side: f64,
}

impl Case {
    fn trace(&self, preset: Preset) -> Vec<Body> {
        let Motion { x, y, vx, vy } = self.start;
        let far = [-3000.0, 3000.0].map(|dy| vec![(x - 6000.0, y + dy), (x + 6000.0, y + dy)]);
        let runs = String::from_iter(self.runs.iter().chain(&far).map(|points| format!("(points: {points:?}),")));
        let ladders = self.ladders.iter().map(|(x, top, bottom)| format!("(x: {x}, top: {top}, bottom: {bottom}),"));
        let scene = with(
            preset,
            Scene::with(runs.trim_end_matches(','), &format!("ladders: [{}]", String::from_iter(ladders))),
        );
        let mut game = scene.set("speed_stat", self.speed_stat).at(x, y).start();
        if self.lead.as_ref().is_some_and(|lead| lead.on == "ladder") {
            play(&mut game, "1 U");
        }
        with_player(game.world_mut(), |body, _| {
            (body.position, body.velocity) = (DVec2::new(x, y), DVec2::new(vx, vy))
        });
        let steps = self.keys.split(';').map(|step| step.trim().split_once(' ').unwrap_or((step.trim(), "")));
        let ticks = steps.flat_map(|(count, keys)| std::iter::repeat_n(keys, count.parse().unwrap()));
        let step = |(tick, keys): (usize, &str)| {
            if let Some(knock) = self.knock.as_ref().filter(|knock| knock.ms == tick * 30) {
                with_player(game.world_mut(), |body, _| body.knock(DVec2::new(knock.from_side, 1.0) * -270.0));
            }
            play(&mut game, &format!("1 {keys}"))[0]
        };
        ticks.enumerate().map(step).collect()
    }

    /// A capture holds whole numbers, and their rounding adds up from packet to packet.
    fn is_matched_by(&self, preset: Preset) -> bool {
        let (trace, px, speed) =
            (self.trace(preset), 1.0 + 0.5 * f64::from(self.packets), if self.seams > 0 { 4.0 } else { 2.0 });
        self.samples.iter().filter(|[ms, ..]| ms.unwrap() % 30.0 == 0.0).all(|[ms, captured @ ..]| {
            let Body { position, velocity, .. } = trace[ms.unwrap() as usize / 30 - 1];
            let own = [(position.x, px), (position.y, px), (velocity.x, speed), (velocity.y, speed)];
            captured
                .iter()
                .zip(own)
                .all(|(captured, (own, allowed))| captured.is_none_or(|it| (it - own).abs() <= allowed + 1e-6))
        })
    }
}

#[test]
#[cfg_attr(not(captures), ignore = "SAMARA_CAPTURES is not set")]
fn retail_matches_every_capture_but_those_against_a_wall() {
    let file = std::path::Path::new(&std::env::var_os("SAMARA_CAPTURES").unwrap()).join("cases.json");
    let Captures { cases } = serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap();
    let missed = |preset| Vec::from_iter(cases.iter().filter(|it| !it.is_matched_by(preset)).map(|it| &it.name));
    let [v40, v83, retail] = [Preset::V40, Preset::V83, Preset::Retail].map(missed);
    println!("Of {}, v40 misses {}, v83 {} and retail {}", cases.len(), v40.len(), v83.len(), retail.len());
    assert!(retail.iter().all(|name| name.starts_with("wall")) && v83.len() > retail.len(), "{retail:?}");
}
