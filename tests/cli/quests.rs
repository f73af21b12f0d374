//! Quests can be finished, or `check` and `hunt` say why not.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use super::{Ran, samara};

const GRUB: &str = r#"(kind: "grub", at: (600, 0))"#;

/// A small adventure: a yard with a host at x -100, and a grub.
#[derive(Clone)]
pub(super) struct Story {
    /// Fields of the grub.
    pub grub: &'static str,
    pub items: &'static str,
    pub drops: &'static str,
    pub sells: &'static str,
    pub npcs: &'static str,
    /// Fields of each quest. They are called `q1`, `q2` and so on.
    pub quests: Vec<String>,
    /// The name and fields of each. The first floor of all is the same.
    pub maps: Vec<(String, String)>,
}

pub(super) fn story(quests: &[&str]) -> Story {
    Story {
        grub: "exp: 1, coins: 10",
        items: "",
        drops: "",
        sells: "",
        npcs: "",
        quests: quests.iter().map(|&quest| quest.to_owned()).collect(),
        maps: vec![("yard".to_owned(), format!("mobs: [{GRUB}]"))],
    }
}

impl Story {
    pub fn maps(self, maps: &[(&str, &str)]) -> Self {
        let map = |&(name, fields): &(&str, &str)| (name.to_owned(), fields.replace("GRUB", GRUB));
        Self { maps: maps.iter().map(map).collect(), ..self }
    }

    pub fn write(&self) -> TempDir {
        let Self { grub, items, drops, sells, npcs, .. } = self;
        let quest = |(number, fields): (u32, &String)| {
            let from = if fields.contains("from:") { "" } else { r#"from: "host","# };
            format!(r#"(name: "q{number}", {from} {fields}),"#)
        };
        let quests: String = (1..).zip(&self.quests).map(quest).collect();
        let data = format!(
            r#"(version: 2, mobs: [(name: "grub", look: Turniplet, hp: 5, speed: 20, {grub})], adventure: (
                start_with: [("arrows", 1), ("twig-bow", 1)],
                items: [(name: "arrows", effect: Arrows(500)), (name: "twig-bow", effect: Bow(attack: 20, level: 1)), {items}],
                drops: [{drops}],
                npcs: [(name: "host", look: Miner, map: "yard", at: (-100, 0), sells: [{sells}]), {npcs}],
                quests: [{quests}],
            ))"#
        );
        let folder = tempfile::tempdir().unwrap();
        let write = |file: &str, text: &str| fs::write(folder.path().join("story").join(file), text).unwrap();
        fs::create_dir_all(folder.path().join("story/maps")).unwrap();
        write("samara.ron", r#"(version: 1, first_map: "yard", data: "data.ron")"#);
        write("data.ron", &data);
        for (name, fields) in &self.maps {
            let floor = "footholds: [(id: 900, from: (-300, 0), to: (900, 0))]";
            write(&format!("maps/{name}.ron"), &format!("(spawns: [(0, 0)], {floor}, {fields})"));
        }
        folder
    }

    pub fn run(&self, line: &str) -> Ran {
        samara(self.write().path(), line)
    }

    /// `check` and the bot agree that it can be done. Gives the bot's report.
    #[track_caller]
    pub fn finishes(&self) -> Value {
        self.run("check story --strict").ok();
        let report = self.run("hunt story --seeds 1 --minutes 8 --json").ok().json().remove(0);
        assert_eq!(report["finished"], true, "{report}");
        report
    }
}

const ASH: &str = r#"(name: "ash-bow", effect: Bow(attack: 24, level: 1), price: 10)"#;
const BOWS: &str = r#"(name: "ash-bow", effect: Bow(attack: 24, level: 1), price: 10), (name: "horn-bow", effect: Bow(attack: 32, level: 1))"#;
const TO_FIELD: &str = r#"portals: [(at: (200, 0), name: "out", to_map: "field", to_portal: "in")]"#;
const FIELD: &str = r#"mobs: [GRUB], portals: [(at: (0, 0), name: "in", to_map: "yard", to_portal: "out")]"#;
const TWO_IN_FIELD: &str = r#"needs: [Defeat("grub", 2)], map: "field""#;

#[test]
fn up_goes_to_the_nearest_of_a_person_a_door_and_a_ladder() {
    let door = |x: i32| format!(r#"portals: [(at: ({x}, 0), name: "out", to_map: "field", to_portal: "in")]"#);
    let ladder = |x: i32| {
        let ledge = "runs: [(points: [(-300, -200), (900, -200)])]";
        format!(
            r#"{ledge}, ladders: [(x: {x}, top: -198, bottom: 0)], portals: [(at: (200, -200), name: "out", to_map: "field", to_portal: "in")]"#
        )
    };
    for (yard, at, event) in [
        (door(-60), -60, Some("portal")),
        (door(-100), -100, Some("portal")),
        (door(-85), -90, Some("portal")),
        (door(-85), -100, None),
        (ladder(-60), -60, Some("grab")),
        (ladder(-97), -97, Some("grab")),
        (ladder(-97), -100, None),
    ] {
        let story = story(&[TWO_IN_FIELD]).maps(&[("yard", &yard), ("field", FIELD)]);
        let trace = story.run(&format!("sim story --at {at},0 --keys 2;1_U")).ok().json();
        assert_eq!(trace[2]["events"][0].as_str(), event, "{yard} from {at}");
        story.finishes();
    }
}

#[test]
fn needs_of_one_thing_add_up() {
    let scarves = |needs: &str| {
        let story = story(&[&format!("needs: [{needs}]")]);
        Story { items: r#"(name: "scarf")"#, drops: r#"(item: "scarf", chance: 100)"#, ..story }.finishes()["kills"]
            .clone()
    };
    assert_eq!(scarves(r#"Bring("scarf", 3), Bring("scarf", 4)"#), 7);
    assert_eq!(scarves(r#"Defeat("grub", 2), Defeat("Grub", 3)"#), 5);
    assert_eq!(scarves(r#"Have("scarf"), Bring("Scarf", 2)"#), 3);
    let gift = story(&[r#"items: [("scarf", 4)]"#, r#"needs: [Bring("scarf", 3), Bring("scarf", 4)]"#]);
    Story { items: r#"(name: "scarf")"#, ..gift }.run("check story").fails(1, "`scarf` is not dropped");
}

#[test]
fn a_lesser_bow_that_a_quest_needs_is_sold_and_dropped() {
    for count in [1, 2] {
        let quests =
            story(&[r#"coins: 500, items: [("horn-bow", 1)]"#, &format!(r#"needs: [Bring("ash-bow", {count})]"#)]);
        Story { items: BOWS, sells: r#""ash-bow""#, ..quests.clone() }.finishes();
        Story { items: BOWS, drops: r#"(item: "ash-bow", chance: 100)"#, ..quests }.finishes();
    }
    Story { items: BOWS, ..story(&[r#"items: [("horn-bow", 1)]"#, r#"needs: [Have("ash-bow")]"#]) }.finishes();
}

#[test]
fn a_potion_that_a_quest_needs_is_not_drunk() {
    let items = r#"(name: "red-potion", effect: Hp(20), price: 5)"#;
    let bring = r#"needs: [Defeat("grub", 2), Bring("red-potion", 1)]"#;
    let wounded = |story: &Story, potions: u32| {
        let folder = story.write();
        let progress = format!(r#"(level: 1, items: {{"twig-bow": 1, "red-potion": {potions}}}, done: ["q1"])"#);
        let save = format!(
            r#"(version: 1, map: "yard", at: (0, 0), hero: (hp: 2, mp: 20, arrows: 500, coins: 0, progress: {progress}))"#
        );
        fs::write(folder.path().join("save.ron"), save).unwrap();
        let hunt = "hunt story --save save.ron --seeds 1 --minutes 8 --set combat.potion_drop_chance=0 --json";
        let report = samara(folder.path(), hunt).ok().json().remove(0);
        assert_eq!(report["finished"], true, "{report}");
        report["potions"].as_u64().unwrap()
    };
    let gift = r#"items: [("red-potion", 1)]"#;
    let (next, later) = (Story { items, ..story(&[gift, bring]) }, Story { items, ..story(&[gift, "", bring, bring]) });
    assert_eq!([wounded(&next, 1), wounded(&next, 2), wounded(&later, 2), wounded(&later, 3)], [0, 1, 0, 1]);
    // Nothing is lost for good where another is given in time, or can be bought.
    assert_eq!(wounded(&Story { items, ..story(&[gift, gift, bring]) }, 1), 1);
    assert!(wounded(&Story { items, sells: r#""red-potion""#, ..story(&[gift, "", bring]) }, 1) >= 1);
}

#[test]
fn a_quest_with_no_way_back_fails_the_check_and_the_hunt() {
    let pit = r#"runs: [(points: [(-300, 400), (1500, 400)])]"#;
    let in_pit = format!(r#"{pit}, mobs: [(kind: "grub", at: (1300, 400))]"#);
    let lands_in_pit =
        format!(r#"{in_pit}, portals: [(at: (0, 400), name: "in", kind: Marker), (at: (0, 0), to_map: "yard")]"#);
    for field in [r#"mobs: [GRUB], portals: [(at: (0, 0), name: "in", kind: Marker)]"#, &lands_in_pit] {
        let story = story(&[TWO_IN_FIELD]).maps(&[("yard", TO_FIELD), ("field", field)]);
        story.run("check story").fails(1, "quest `q1`: it cannot be finished: no way leads back to `host`");
        story
            .run("hunt story --minutes 2 --seeds 1")
            .fails(1, "it is in `field`, and has yet to talk to `host` in `yard`");
    }
    let one_map = story(&[r#"needs: [Defeat("grub", 1)]"#]).maps(&[("yard", &in_pit)]);
    one_map.run("check story").fails(1, "no way leads back to `host`");
}

#[test]
fn a_story_may_go_one_way_but_not_turn_back() {
    let onward = |last: &str| {
        let maps =
            [("yard", TO_FIELD), ("field", r#"mobs: [GRUB], portals: [(at: (0, 0), name: "in", kind: Marker)]"#)];
        let story = story(&[&format!(r#"to: "scout", {TWO_IN_FIELD}"#), last]).maps(&maps);
        Story { npcs: r#"(name: "scout", look: Ranger, map: "Field", at: (-200, 0))"#, ..story }
    };
    onward(r#"from: "scout""#).finishes();
    onward("").run("check story").fails(1, "quest `q2`: it cannot be finished: no way leads to `host`");
}

#[test]
fn the_bot_reports_however_fast_mobs_come_back() {
    let quick = Story { grub: "exp: 1, coins: 10, respawn_ms: 1500", ..story(&[r#"needs: [Defeat("grub", 3)]"#]) };
    quick.finishes();
    Story { grub: "exp: 1, coins: 10, respawn_ms: 0", ..quick.clone() }.finishes();
    Story { items: r#"(name: "red-potion", effect: Hp(9))"#, drops: r#"(item: "red-potion", chance: 100)"#, ..quick }
        .finishes();
}

#[test]
fn the_bot_looks_for_the_mobs_of_a_quest_that_names_no_map() {
    for needs in [r#"needs: [Defeat("grub", 2)]"#, "needs: [Level(2)]"] {
        Story { grub: "exp: 10", ..story(&[needs]) }.maps(&[("yard", TO_FIELD), ("field", FIELD)]).finishes();
    }
}

#[test]
fn check_finds_levels_and_prices_that_nothing_pays_for() {
    let poor = |quests: &[&str]| Story { grub: "exp: 0", items: ASH, sells: r#""ash-bow""#, ..story(quests) };
    // Level 2 takes 20 EXP, and the bow 10 coins.
    poor(&["exp: 20", "needs: [Level(2)]"]).finishes();
    poor(&["coins: 10", r#"needs: [Have("ash-bow")]"#]).finishes();
    let bring = r#"needs: [Bring("ash-bow", 1)]"#;
    let grown_up = r#"(name: "ash-bow", effect: Bow(attack: 24, level: 2))"#;
    for (story, cause) in [
        (poor(&["exp: 19", "needs: [Level(2)], exp: 900"]), "level 2 takes 20 EXP, but earlier quests give 19"),
        (poor(&["coins: 9", r#"needs: [Have("ash-bow")]"#]), "`ash-bow` costs 10 coins, but earlier quests leave 9"),
        (poor(&["coins: 15", bring, bring]), "quest `q3`: it cannot be finished: `ash-bow` costs 10 coins"),
        (Story { items: grown_up, ..poor(&[bring]) }, "`ash-bow` cannot be bought: level 2 takes"),
    ] {
        story.run("check story").fails(1, cause);
    }
}

#[test]
fn check_finds_a_key_that_a_text_misspells() {
    story(&[r#"hint: "[{attack}], {skill 9} or {hp potion} {}""#]).run("check story --strict").ok();
    for field in [r#"hint: "{atack}""#, r#"thanks: "{Attack}""#, r#"offer: ["", "{up} {atack}"]"#] {
        story(&[field]).run("check story").fails(1, "did you mean `attack`");
    }
    let signed = story(&[]).maps(&[("yard", r#"signs: [(at: (50, 0), text: "{jmup}")]"#)]);
    signed.run("check story --strict").fails(1, "did you mean `jump`");
}

#[test]
fn a_stuck_hunt_stops_early_and_names_the_need() {
    let story = Story { grub: "exp: 0", ..story(&[r#"needs: [Defeat("grub", 1), Level(5)]"#]) };
    let ran = story.run("hunt story --seeds 1 --json");
    ran.fails(
        1,
        "the bot is stuck in the quest `q1` after 10 minutes: it is in `yard`, and has yet to reach level 5 (it has 1)",
    );
    assert_eq!(ran.json()[0]["finished"], false);
}

#[test]
fn slow_headway_is_not_being_stuck() {
    let slow = Story { grub: "exp: 1, respawn_ms: 700000", ..story(&[r#"needs: [Defeat("grub", 2)]"#]) };
    assert_eq!(slow.run("hunt story --seeds 1 --json").ok().json()[0]["finished"], true);
    assert_eq!(slow.run("hunt story --seeds 1 --minutes 1 --json").ok().json()[0]["finished"], false);
}

#[test]
fn a_quest_may_lie_more_than_300_maps_away() {
    let name = |number: u32| if number == 0 { "yard".to_owned() } else { format!("m{number}") };
    let map = |number: u32| {
        let door = |x: i32, to: u32| format!(r#"(at: ({x}, 0), to_map: "{}"),"#, name(to));
        let (back, on) = (number.checked_sub(1).map(|to| door(-30, to)), (number < 310).then(|| door(30, number + 1)));
        let mobs = if number == 310 { GRUB } else { "" };
        (name(number), format!("mobs: [{mobs}], portals: [{}{}]", back.unwrap_or_default(), on.unwrap_or_default()))
    };
    let far = Story { maps: (0..=310).map(map).collect(), ..story(&[r#"needs: [Defeat("grub", 1)], map: "m310""#]) };
    let folder = far.write();
    samara(folder.path(), "pack story --out story.samara").ok();
    assert_eq!(samara(folder.path(), "hunt story --seeds 1 --json").ok().json()[0]["finished"], true);
}
