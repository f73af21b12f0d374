//! What only a whole project shows: `world:` flags with one end, and goals and exits that the other maps keep shut.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::atlas::{Atlas, View};
use super::dead_ends::walk_quests;
use super::flag_findings::{ends, unmatched};
use super::reach::{Puzzle, SearchProgress};
use super::shortfalls::{areas_of, destinations};
use super::{Finding, Walk};
use crate::data::adventure::Adventure;
use crate::data::map::flags::Scope;
use crate::data::tuning::Tuning;
use crate::play::level::{Level, MapCache};
use crate::plumbing::error::quoted;
use crate::plumbing::names;
use crate::plumbing::platform::finish;

/// Each with the name of its map. `levels` are all the project's.
pub(crate) fn world_findings(
    first_map: &Level,
    levels: &[Level],
    tuning: &Tuning,
    maps: &MapCache,
) -> Vec<(String, Finding)> {
    let (mut all_ends, mut homes) = ([BTreeMap::new(), BTreeMap::new()], Vec::new());
    for level in levels {
        let own = ends(level, &Puzzle::new(level, &tuning.rules, maps.game.as_ref()), tuning);
        homes.extend(own.iter().flat_map(BTreeMap::values).map(|end| (end.clone(), level.source.name())));
        all_ends.iter_mut().zip(own).for_each(|(all, own)| all.extend(own));
    }
    let home_of = |end| homes.iter().find(|(own, _)| own == end).map(|(_, map)| map.clone()).unwrap_or_default();
    let mut found = Vec::from_iter(unmatched(&all_ends, Scope::World).into_iter().map(|(end, it)| (home_of(end), it)));

    let none = Adventure::default();
    let adventure = tuning.rules.adventure().unwrap_or(&none);
    let atlas = Atlas::new(first_map, adventure, tuning, maps);
    // With the game's own data, a look through every portal could open thousands of maps.
    if !atlas.has_lasting_flags() && (adventure.quests.is_empty() || maps.game.is_some()) {
        return found;
    }
    walk_quests(&atlas, adventure).0.into_iter().for_each(|stop| _ = atlas.find(stop, |_| None::<()>));
    let views = atlas.views();
    if let Some(map) = atlas.unsure.take().pop_first() {
        let text = "the project was not searched to the end, so its goals or exits may be out of reach".to_owned();
        found.push((map, Finding { walk: Some(Walk::Near), ..Finding::new(first_map.spawn_point(), text) }));
        return found;
    }
    for map in levels.iter().map(|level| level.source.name()) {
        let searches = views.iter().filter(|view| view.map == map).filter_map(|view| view.searched.as_ref());
        let proofs = Vec::from_iter(searches.flat_map(|it| &it.reach.proofs));
        let Some(last) = proofs.last().filter(|it| it.puzzle().outside() != 0) else { continue };
        for (what, at, exit) in
            destinations(last.puzzle()).filter(|(.., exit)| !proofs.iter().any(|it| it.reaches(&areas_of(*exit, it))))
        {
            let Some((flags, _)) = finish(last.lacking(&areas_of(exit, last), &SearchProgress::default())) else {
                continue;
            };
            let why = last.puzzle().wiring.named(flags & last.puzzle().outside()).map(|name| {
                match all_ends[0].get(&names::key(name)) {
                    Some(end) => {
                        format!("{}, and {} in {} cannot be got to first", quoted(name), end.1, quoted(&home_of(end)))
                    }
                    None => format!("{}, which never comes on", quoted(name)),
                }
            });
            let why = Some(Vec::from_iter(why).join("; ")).filter(|why| !why.is_empty());
            let text = why.map(|why| format!("{what} cannot be reached from the project's first map: it needs {why}"));
            found.extend(text.map(|text| (map.clone(), Finding { walk: Some(Walk::Near), ..Finding::new(at, text) })));
        }
    }
    found.extend(traps(&views, adventure));
    found
}

/// The ways into a map after which no goal of the project, or in an adventure nobody with a quest, can be reached.
fn traps(views: &[std::rc::Rc<View>], adventure: &Adventure) -> Vec<(String, Finding)> {
    let with_quests = HashSet::<_>::from_iter(adventure.quests.iter().flat_map(|quest| [&*quest.from, quest.taker()]));
    let is_at_goal = |view: &View| {
        view.npcs.iter().any(|(npc, _)| with_quests.contains(&**npc))
            || view.searched.iter().any(|it| it.level.map.goal.is_some_and(|goal| it.reach.reaches_goal(goal)))
    };
    let mut good = HashSet::<_>::from_iter(views.iter().filter(|view| is_at_goal(view)).map(|it| it.spot));
    let mut ways_in = HashMap::<_, Vec<_>>::new();
    views.iter().for_each(|view| view.exits.iter().for_each(|exit| ways_in.entry(*exit).or_default().push(view)));
    let mut frontier = Vec::from_iter(good.iter().copied());
    while let Some(spot) = frontier.pop() {
        frontier.extend(ways_in.get(&spot).into_iter().flatten().map(|view| view.spot).filter(|it| good.insert(*it)));
    }
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    for to in views.iter().filter(|view| !good.contains(&view.spot)) {
        // A player who has been to the goal has nothing left to lose.
        let is_at_stake = |from: &View| good.contains(&from.spot) && (!with_quests.is_empty() || !is_at_goal(from));
        let from =
            ways_in.get(&to.spot).into_iter().flatten().filter(|it| is_at_stake(it) && seen.insert((&it.map, &to.map)));
        let Some(start) = to.searched.as_ref().and_then(|it| it.reach.start()) else { continue };
        found.extend(from.map(|from| {
            let loss = match with_quests.is_empty() {
                true => "too soon can never reach a goal",
                false => "can never get back to anyone with a quest. Is a portal back missing? Gates shut again when their map is entered, unless their flag's name starts with `world:`",
            };
            let text = format!("a trap: a player who comes here from {} {loss}", quoted(&from.map));
            (to.map.clone(), Finding { walk: Some(Walk::Near), ..Finding::new(start.position().round(), text) })
        }));
    }
    found
}
