//! Generated puzzles, against a plain search that knows only rooms and switches, and against random play.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::tests::{play_all_routes, play_route, prove};
use crate::analysis::Walk;
use crate::analysis::reach::Reach;
use crate::analysis::soak::RandomKeys;
use crate::testing::Scene;

const ROOM: i32 = 300;

/// A switch, and whether it must be on.
type Need = (usize, bool);
/// A room, and a bit for each switch.
type State = (usize, u32);

/// Two storeys of rooms. Nothing in it is near a limit of the movement, so what leads where is known as it is drawn.
#[derive(Default)]
struct House {
    /// Each one's kind and room. Its flag is `f` and its place.
    switches: Vec<(&'static str, usize)>,
    /// From a room to another, while all of these hold or, if it is `true`, while not all do.
    ways: Vec<(usize, usize, Vec<Need>, bool)>,
    goal: usize,
    text: String,
}

fn corner(room: usize) -> (i32, i32) {
    (room as i32 / 2 * ROOM - ROOM / 2, room as i32 % 2 * -ROOM)
}

fn fields(needs: &[Need]) -> String {
    let list = |is_on: bool| Vec::from_iter(needs.iter().filter(|it| it.1 == is_on).map(|it| format!("f{}", it.0)));
    format!("when: {:?}, unless: {:?}", list(true), list(false))
}

impl House {
    fn new(seed: u64) -> Self {
        let (mut rng, mut house) = (Rng::with_seed(seed), Self::default());
        let rooms = 2 * rng.usize(3..6);
        let [mut runs, mut ladders, mut portals, mut switches] = <[String; 4]>::default();
        let mut free = Vec::from_iter(1..rooms);
        rng.shuffle(&mut free);
        let has_timer = seed.is_multiple_of(5);
        for (place, room) in [0].into_iter().chain(free).take(rng.usize(2..if has_timer { 4 } else { 7 })).enumerate() {
            let kind =
                if has_timer && place == 0 { "Plate" } else { ["Lever", "Lever", "Key", "Target"][rng.usize(..4)] };
            let (x, y) = corner(room);
            // What a touch sets off is on a shelf, so that it is a choice.
            runs += &format!("(points: [({}, {2}), ({}, {2})]),", x + 40, x + 100, y - 64);
            let (y, more) = match kind {
                "Plate" => (y - 64, "for_ms: 60000"),
                "Key" => (y - 110, ""),
                _ => (y, ""),
            };
            switches += &format!("(at: ({}, {y}), kind: {kind}, flag: \"f{place}\", {more}),", x + 60);
            house.switches.push((kind, room));
        }
        // A target can be hit from the next room, which only makes no difference if it shuts nothing.
        let needs = |rng: &mut Rng, opens: bool| {
            let count = house.switches.len();
            let places = BTreeSet::from_iter((0..rng.usize(1..3)).map(|_| rng.usize(..count)));
            Vec::from_iter(
                places.into_iter().map(|it| (it, opens == (house.switches[it].0 == "Target" || rng.u8(..4) > 0))),
            )
        };
        let mut ways = Vec::new();
        for room in 0..rooms {
            let ((x, y), id) = (corner(room), 1000 + 10 * room);
            let link = if room % 2 == 1 { rng.usize(..5) } else { 4 };
            let gap = if link == 0 { 20 } else { 0 };
            runs += &format!("(id: {id}, points: [({x}, {y}), ({}, {y})], no_drop: true),", x + 150 - gap);
            runs +=
                &format!("(id: {}, points: [({}, {y}), ({}, {y})], no_drop: true),", id + 1, x + 150 + gap, x + ROOM);
            if link < 3 {
                let own = if link == 2 { needs(&mut rng, true) } else { Vec::new() };
                if link > 0 {
                    ladders += &format!("(x: {}, top: {}, bottom: -14, {}),", x + 150, y + 2, fields(&own));
                    ways.push((room - 1, room, own.clone(), false));
                }
                ways.push((room, room - 1, own, false));
            }
            let wall = |x: i32, more: &str| {
                format!(
                    "(points: [({0}, {2}), ({1}, {2}), ({1}, {y}), ({0}, {y})], closed: true, {more}),",
                    x - 10,
                    x + 10,
                    y - 190
                )
            };
            runs.extend((room < 2).then(|| wall(x, "")));
            match if room + 2 < rooms { rng.usize(..7) } else { 0 } {
                0 => runs += &wall(x + ROOM, ""),
                1 | 2 => ways.extend([(room, room + 2, vec![], false), (room + 2, room, vec![], false)]),
                _ => {
                    let own = needs(&mut rng, false);
                    runs += &wall(x + ROOM, &fields(&own));
                    ways.extend([(room, room + 2, own.clone(), true), (room + 2, room, own, true)]);
                }
            }
            portals += &format!("(name: \"in{room}\", at: ({}, {y}), kind: Marker),", x + 200);
            if rng.u8(..5) == 0 {
                let (to, own) = (rng.usize(..rooms), needs(&mut rng, true));
                portals +=
                    &format!("(name: \"out{room}\", at: ({}, {y}), to_portal: \"in{to}\", {}),", x + 250, fields(&own));
                ways.push((room, to, own, false));
            }
        }
        let goal = rng.usize(2..rooms);
        let (x, y) = corner(goal);
        let text = format!(
            "goal: ({}, {y}), runs: [{runs}], ladders: [{ladders}], portals: [{portals}], switches: [{switches}]",
            x + 200
        );
        Self { ways, goal, text, ..house }
    }

    fn next(&self, (room, on): State) -> Vec<State> {
        let holds = |needs: &[Need]| needs.iter().all(|&(place, is_on)| (on >> place & 1 == 1) == is_on);
        let open = self.ways.iter().filter(|(from, _, needs, is_gate)| *from == room && holds(needs) != *is_gate);
        let mut next = Vec::from_iter(open.map(|(_, to, ..)| (*to, on)));
        for (place, &(kind, own)) in self.switches.iter().enumerate() {
            next.extend(
                (own == room).then_some((room, if kind == "Lever" { on ^ 1 << place } else { on | 1 << place })),
            );
            next.extend((kind == "Plate").then_some((room, on & !(1 << place))));
        }
        next
    }

    fn states_from(&self, start: State) -> BTreeSet<State> {
        let (mut seen, mut frontier) = (BTreeSet::from([start]), vec![start]);
        while let Some(state) = frontier.pop() {
            frontier.extend(self.next(state).into_iter().filter(|next| seen.insert(*next)));
        }
        seen
    }

    fn can_finish(&self, state: State) -> bool {
        self.states_from(state).iter().any(|(room, _)| *room == self.goal)
    }
}

fn room_of(floor: u32) -> Option<usize> {
    (1000..1100).contains(&floor).then(|| (floor as usize - 1000) / 10)
}

/// The floors that random keys stand on in the whole game. Play restarts from states already found, so it gets far.
fn random_play(scene: &Scene, ticks: u32) -> BTreeSet<u32> {
    let (mut simulation, mut keys, mut rng) = (scene.start(), RandomKeys::new(1), Rng::with_seed(1));
    let (mut found, mut places) = (BTreeSet::new(), vec![simulation.snapshot()]);
    for tick in 1..ticks {
        simulation.tick(keys.next()).unwrap();
        if simulation.player().foothold().is_some_and(|floor| found.insert((floor, simulation.flags()))) {
            places.push(simulation.snapshot());
        }
        if tick % 200 == 0 {
            simulation.restore(&places[rng.usize(..places.len())]);
        }
    }
    found.into_iter().map(|(floor, _)| floor).collect()
}

fn assert_random_play_finds_no_more(scene: &Scene, reach: &Reach, text: &str) -> usize {
    let found = random_play(scene, 4000);
    assert_eq!(&found - &reach.reachable(), BTreeSet::new(), "{text}");
    found.len()
}

#[test]
fn on_generated_puzzles_the_search_agrees_with_a_plain_search_of_all_states() {
    let (mut solved, mut with_traps, mut played) = (0, 0, 0);
    for house in (0..240).map(House::new) {
        let (scene, text) = (Scene::map(&house.text), &house.text);
        let (reach, states) = (prove(&scene), house.states_from((0, 0)));
        let rooms = BTreeSet::from_iter(states.iter().map(|(room, _)| *room));
        assert!(!reach.is_partial, "{text}");
        assert_eq!(BTreeSet::from_iter(reach.reachable().into_iter().filter_map(room_of)), rooms, "{text}");

        let (goal, can_finish) = (scene.0.level.map.goal.unwrap(), rooms.contains(&house.goal));
        let end = reach.route_to_goal(goal).map(|route| goal.is_reached_by(play_route(&scene, &route).player()));
        assert_eq!((reach.reaches_goal(goal), end), (can_finish, can_finish.then_some(true)), "{text}");

        let has_trap = can_finish && states.iter().any(|state| !house.can_finish(*state));
        assert_eq!(!reach.traps().is_empty(), has_trap, "{text}");
        for (place, (_, trap)) in reach.traps().into_iter().enumerate() {
            let simulation = play_route(&scene, &reach.script_of(Walk::IntoTrap(place), trap.at).expect(text));
            let (at, flags) = (simulation.player().position(), simulation.flags());
            let room = 2 * ((at.x as i32 + ROOM / 2) / ROOM) as usize + usize::from(at.y < -200.0);
            let on = flags.iter().map(|name| 1 << name[1..].parse::<u32>().unwrap()).sum();
            assert_eq!(simulation.player().foothold(), Some(trap.floor), "{text}");
            assert!(!house.can_finish((room, on)), "room {room} with {flags:?} is no trap in {text}");
        }
        played += assert_random_play_finds_no_more(&scene, &reach, text);
        (solved, with_traps) = (solved + u32::from(can_finish), with_traps + u32::from(has_trap));
    }
    println!("{solved} can be finished, {with_traps} of those have traps, and random play stood on {played} floors");
    assert!((60..180).contains(&solved) && with_traps >= 20);
}

/// Scattered platforms, walls and lifts, half of which depend on switches of every kind, some with short timers.
fn scattered(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let (mut runs, mut switches) = ("(points: [(-500, 0), (500, 0)]),".to_owned(), String::new());
    let mut floors = vec![(-100, 0), (120, 0)];
    for _ in 0..12 {
        let (x, y, flag) = (rng.i32(-300..300), rng.i32(-260..-40), rng.usize(..4));
        let (right, line) = (x + rng.i32(50..140), rng.usize(..8));
        let more = match line {
            0 | 1 => format!("when: \"f{flag}\""),
            2 => format!("unless: \"f{flag}\""),
            3 if seed.is_multiple_of(4) => format!("motion: (by: (0, -100), period_ms: 3000, when: \"f{flag}\")"),
            _ => String::new(),
        };
        floors.extend(more.is_empty().then_some((x + 25, y)));
        runs += &format!("(points: [({x}, {y}), ({right}, {y})], {more}),");
    }
    let x = rng.i32(160..400);
    runs += &format!("(points: [({x}, -150), ({0}, -150), ({0}, 0), ({x}, 0)], closed: true, unless: \"f0\"),", x + 20);
    for (flag, (x, y)) in floors.into_iter().take(4).enumerate() {
        let kinds = ["Lever", "Lever", "Key", "Plate, for_ms: 2000", "Lever, for_ms: 3000", "Target"];
        switches += &format!("(at: ({x}, {y}), flag: \"f{flag}\", kind: {}),", kinds[rng.usize(..kinds.len())]);
    }
    format!("runs: [{runs}], switches: [{switches}]")
}

#[test]
fn on_scattered_puzzles_each_route_works_and_random_play_finds_no_more() {
    let mut cut_short = 0;
    for text in (0..40).map(scattered) {
        let scene = Scene::map(&text);
        let reach = prove(&scene);
        // Timers that can be kept running for ever beside a lift make too many moments, and then nothing is claimed.
        if reach.is_partial {
            cut_short += 1;
            continue;
        }
        play_all_routes(&scene, &reach);
        assert_random_play_finds_no_more(&scene, &reach, &text);
    }
    println!("{cut_short} were cut short");
    assert!(cut_short <= 4);
}
