//! A project of 300 maps, 250 items and 250 quests.

use std::path::Path;
use std::{fs, io};

const MAPS: usize = 300;
const ENTRIES: usize = 250;
/// The maps lie in rows of this many, which are joined at their left ends.
const ROW: usize = 20;
const MOBS: usize = 50;

fn parent(map: usize) -> Option<usize> {
    map.checked_sub(if map.is_multiple_of(ROW) { ROW } else { 1 })
}

/// Lilywood, with other portals and mobs.
fn map(own: usize) -> String {
    let neighbours = (0..MAPS).filter(|&other| parent(own) == Some(other) || parent(other) == Some(own));
    let portal =
        |(other, x)| format!("(name: \"to-{other}\", at: ({x}, 0), to_map: \"map-{other}\", to_portal: \"to-{own}\"),");
    let portals = String::from_iter(neighbours.zip([100, 2100, 2200]).map(portal));
    let lines =
        include_str!("../../assets/adventure/maps/lilywood.ron").lines().filter(|line| !line.contains("to_map"));
    let text = Vec::from_iter(lines).join("\n").replace("portals: [", &format!("portals: [{portals}"));
    text.replace("Lilywood", &format!("Map {own}")).replace("lilyhop", &format!("mob-{}", own % MOBS))
}

fn quest(own: usize) -> String {
    let after = parent(own).map(|before| format!("\"quest-{before}\"")).unwrap_or_default();
    let needs = format!("Defeat(\"mob-{}\", 5), Bring(\"item-{own}\", 2)", own % MOBS);
    format!(
        "(name: \"quest-{own}\", after: [{after}], from: \"npc-{own}\", map: \"map-{own}\", offer: [\"Go\"], needs: [{needs}], exp: 50)"
    )
}

pub fn write(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder.join("maps"))?;
    (0..MAPS).try_for_each(|own| fs::write(folder.join(format!("maps/map-{own}.ron")), map(own)))?;
    let list =
        |count: usize, entry: &dyn Fn(usize) -> String| String::from_iter((0..count).map(|own| entry(own) + ",\n"));
    let mobs =
        list(MOBS, &|own| format!("(name: \"mob-{own}\", look: Turniplet, speed: 30, hp: {}, exp: 5)", 20 + own));
    let items = list(ENTRIES, &|own| format!("(name: \"item-{own}\", icon: \"crystal\")"));
    let drops = list(ENTRIES, &|own| format!("(item: \"item-{own}\", mob: \"mob-{}\", chance: 40)", own % MOBS));
    let npcs = list(ENTRIES, &|own| format!("(name: \"npc-{own}\", look: Miner, map: \"map-{own}\", at: (240, 0))"));
    let quests = list(ENTRIES, &quest);
    let sword = "(name: \"sword\", icon: \"wooden-sword\", effect: Weapon(kind: Sword, attack: 20, level: 1))";
    let hero = "class: \"warrior\", start_with: [(\"sword\", 1)]";
    let adventure = format!("{hero}, items: [{items}{sword}], drops: [{drops}], npcs: [{npcs}], quests: [{quests}]");
    fs::write(folder.join("data.ron"), format!("(version: 3, mobs: [{mobs}], adventure: ({adventure}))"))?;
    fs::write(folder.join("samara.ron"), "(version: 3, first_map: \"map-0\", data: \"data.ron\")")
}
