//! Does one quest on paper, and says what stands in its way.

use std::collections::{HashMap, HashSet};

use super::atlas::{Atlas, Prey, Spot, View};
use crate::data::adventure::{Adventure, Effect, Gear, ItemKind, Need, Quest, is_same_map};
use crate::plumbing::error::{in_words, quoted};

/// A hero who does just what the quests ask: where they are, and what they have been given and not handed back.
#[derive(Clone)]
pub(super) struct PaperHero<'a> {
    adventure: &'a Adventure,
    atlas: &'a Atlas<'a>,
    pub here: Spot,
    pub done: HashSet<&'a str>,
    exp: u64,
    coins: u64,
    items: HashMap<String, u32>,
}

impl<'a> PaperHero<'a> {
    pub fn new(adventure: &'a Adventure, atlas: &'a Atlas<'a>) -> Self {
        let mut hero = Self {
            adventure,
            atlas,
            here: atlas.start(),
            done: HashSet::new(),
            exp: 0,
            coins: 0,
            items: HashMap::new(),
        };
        adventure.start_with.iter().for_each(|(item, count)| hero.receive(item, *count));
        hero
    }

    /// Those that it has yet to do, and that wait for no other. One that names no quest is a fault of its own.
    pub fn due(&self) -> impl Iterator<Item = &'a Quest> {
        let is_over = |name: &String| self.done.contains(&**name) || self.adventure.quest(name).is_none();
        let due = self
            .adventure
            .quest_graph()
            .filter(move |(it, before)| !self.done.contains(&*it.name) && before.iter().all(is_over));
        due.map(|(quest, _)| quest)
    }

    fn receive(&mut self, item: &str, count: u32) {
        let sum = self.items.entry(item.to_owned()).or_default();
        *sum = sum.saturating_add(count);
        self.here = self.atlas.with_flag(self.here, &format!("item:{item}"), *sum > 0);
    }

    /// What stands in the way. It goes on as if the quest had been done, so that later faults are found too.
    pub fn play(&mut self, quest: &'a Quest) -> Vec<String> {
        self.done.insert(&quest.name);
        let mut faults = Vec::from_iter(self.go_to(&quest.from).or_else(|| self.await_flags(quest)));
        if self.atlas.meet(self.here, quest.taker()).is_some() {
            faults.extend(quest.needs.iter().filter_map(|need| self.meet(need, quest).err()));
            let map = quest.map.as_ref().filter(|_| faults.is_empty());
            faults.extend(map.filter(|map| !self.has_round_trip(map, quest)).map(|map| {
                format!(
                    "no way leads from {} to {} and on to {}",
                    quoted(&quest.from),
                    quoted(map),
                    quoted(quest.taker())
                )
            }));
        }
        faults.extend(self.go_to(quest.taker()));
        for (item, count) in self.items.iter_mut().filter(|(item, _)| quest.takes(item) > 0) {
            *count = count.saturating_sub(quest.takes(item));
            self.here = self.atlas.with_flag(self.here, &format!("item:{item}"), *count > 0);
        }
        self.here = self.atlas.with_flag(self.here, &format!("quest:{}", quest.name), true);
        quest.items.iter().for_each(|(item, count)| self.receive(item, *count));
        self.exp += u64::from(quest.exp);
        self.coins += u64::from(quest.coins);
        faults
    }

    /// An NPC who cannot be reached even from the start is a fault of its own.
    fn go_to(&mut self, npc: &str) -> Option<String> {
        let onward = self.atlas.meet(self.here, npc);
        if onward.is_none() && self.atlas.has_lasting_flags() && self.adventure.npc(npc).is_some() {
            return Some(format!("no way leads to {} at this point of the story", quoted(npc)));
        }
        self.here = onward.or_else(|| self.atlas.meet(self.atlas.start(), npc))?;
        onward.is_none().then(|| format!("no way leads to {} from the NPC before", quoted(npc)))
    }

    /// Goes on to where the quest is offered, if it depends on flags.
    fn await_flags(&mut self, quest: &Quest) -> Option<String> {
        let names = Vec::from_iter(quest.condition().names().map(|name| quoted(name)));
        let giver = |view: &View| view.npcs.iter().find(|(name, _)| *name == quest.from).map(|(_, spot)| *spot);
        self.atlas.meet(self.here, &quest.from).filter(|_| !names.is_empty())?;
        let found =
            self.atlas.find(self.here, |view| giver(view).filter(|spot| self.atlas.allows(*spot, quest.condition())));
        self.here = found.unwrap_or(self.here);
        found.is_none().then(|| format!("it is never offered, because of {}", in_words(&names)))
    }

    fn leads_to_taker(&self, spot: Spot, quest: &Quest) -> bool {
        self.atlas.meet(spot, quest.taker()).is_some()
    }

    /// The gold arrow leads to a quest's map, whatever its needs are.
    fn has_round_trip(&self, map: &str, quest: &Quest) -> bool {
        self.atlas
            .find(self.here, |view| {
                (is_same_map(map, &view.map) && self.leads_to_taker(view.spot, quest)).then_some(())
            })
            .is_some()
    }

    /// Whether a mob that `is_wanted` can be got at and come back from, in `map` if there is one.
    fn hunt(&self, map: Option<&str>, quest: &Quest, is_wanted: impl Fn(&Prey) -> bool) -> Result<(), Lack> {
        let mut lack = Lack::Source;
        let found = self.atlas.find(self.here, |view| {
            let mobs = view.mobs.iter().filter(|_| map.is_none_or(|map| is_same_map(map, &view.map)));
            let mut spots =
                mobs.filter(|(prey, _)| is_wanted(prey)).map(|(_, spot)| *spot).inspect(|_| lack = Lack::WayBack);
            spots.find(|&spot| self.leads_to_taker(spot, quest))
        });
        found.map(drop).ok_or(lack)
    }

    fn meet(&mut self, need: &Need, quest: &Quest) -> Result<(), String> {
        match need {
            Need::Defeat(kind, count) if *count == 0 || kind.is_empty() => Ok(()),
            Need::Defeat(kind, _) => {
                let hunted = self.hunt(quest.map.as_deref(), quest, |prey| prey.name == *kind);
                let there = quest.map.as_ref().map_or("the world".to_owned(), |map| quoted(map));
                hunted.map_err(|lack| lack.or(format!("{there} has no {} within reach", quoted(kind)), kind, quest))
            }
            &Need::Level(level) => self.reach_level(level, quest),
            Need::Bring(name, _) | Need::Have(name) => {
                let Some(item) = self.adventure.item(name) else { return Ok(()) };
                let Need::Bring(_, count) = need else {
                    let own = self.get(item, quest.asks_for(name), quest);
                    return own.or_else(|fault| self.has_as_good(item, quest).then_some(()).ok_or(fault));
                };
                self.get(item, *count, quest)
            }
        }
    }

    fn has_as_good(&mut self, gear: &ItemKind, quest: &Quest) -> bool {
        self.adventure.items.iter().filter(|other| other.name != gear.name).any(|other| match other.gear() {
            Some(Gear { level, .. }) if self.adventure.stands_for(other, gear, level) => {
                let count = quest.takes(&other.name).saturating_add(1);
                self.reach_level(level, quest).and_then(|()| self.get(other, count, quest)).is_ok()
            }
            _ => false,
        })
    }

    fn reach_level(&self, level: u32, quest: &Quest) -> Result<(), String> {
        let growth = &self.adventure.growth;
        if level > growth.max_level {
            return Err(format!("it needs level {level}, and `max_level` is {}", growth.max_level));
        }
        let cost: u64 = (1..level).map(|level| growth.exp_to_next(level)).sum();
        if cost <= self.exp || self.hunt(None, quest, |prey| prey.gives_exp).is_ok() {
            return Ok(());
        }
        Err(format!(
            "level {level} takes {cost} EXP, but earlier quests give {} and no mob within reach gives any",
            self.exp
        ))
    }

    fn get(&mut self, item: &ItemKind, count: u32, quest: &Quest) -> Result<(), String> {
        let (adventure, name) = (self.adventure, &*item.name);
        if matches!(item.effect, Effect::Arrows(_)) {
            return Err(format!("{} goes into the quiver, and is not carried", quoted(name)));
        }
        // A potion that can be had again is not kept for a later quest, so those that were given may be gone.
        let may_be_drunk = matches!(item.effect, Effect::Hp(_) | Effect::Mp(_)) && adventure.is_renewable(name);
        let lacking = count.saturating_sub(self.items.get(name).filter(|_| !may_be_drunk).map_or(0, |given| *given));
        if lacking == 0 {
            return Ok(());
        }
        let drops = Vec::from_iter(adventure.drops_of(name));
        let is_source = |prey: &Prey| drops.iter().any(|drop| drop.is_from(&prey.name));
        let dropped =
            if drops.is_empty() { Err(Lack::Source) } else { self.hunt(quest.map.as_deref(), quest, is_source) };
        let is_in_a_crate = |view: &View| {
            let (searched, mut switches) =
                view.searched.as_ref().map(|it| (it, it.level.map.switches.iter().enumerate()))?;
            switches
                .find(|(place, it)| {
                    it.drops.has(name) && searched.reach.proofs.iter().any(|proof| proof.can_break(*place))
                })
                .map(drop)
        };
        let Err(lack) = dropped.or_else(|lack| self.atlas.find(self.here, is_in_a_crate).ok_or(lack)) else {
            return Ok(());
        };
        if adventure.sellers(name).next().is_some() {
            return self.buy(item, lacking, quest);
        }
        let there = quest.map.as_ref().map_or("any map".to_owned(), |map| quoted(map));
        Err(lack.or(format!("{} is not dropped in {there}, sold, or given before", quoted(name)), name, quest))
    }

    fn buy(&mut self, item: &ItemKind, count: u32, quest: &Quest) -> Result<(), String> {
        let name = quoted(&item.name);
        let mut shops = self.adventure.sellers(&item.name).filter_map(|npc| self.atlas.meet(self.here, &npc.name));
        if item.gear().is_some() && self.adventure.wearable(item, u32::MAX).is_none() {
            return Err(format!("{name} cannot be bought: it is not for this class"));
        } else if !shops.any(|shop| self.leads_to_taker(shop, quest)) {
            return Err(format!("no way leads to a shop that sells {name} and on to {}", quoted(quest.taker())));
        } else if let Some(Gear { level, .. }) = item.gear() {
            self.reach_level(level, quest).map_err(|fault| format!("{name} cannot be bought: {fault}"))?;
        }
        let cost = u64::from(item.price) * u64::from(count);
        if cost > self.coins && self.hunt(None, quest, |prey| prey.gives_coins).is_err() {
            let given = self.coins;
            return Err(format!(
                "{name} costs {cost} coins, but earlier quests leave {given} and no mob within reach drops any"
            ));
        }
        self.coins = self.coins.saturating_sub(cost);
        self.receive(&item.name, count);
        Ok(())
    }
}

/// Why a hunt cannot be made.
#[derive(Clone, Copy)]
enum Lack {
    Source,
    WayBack,
}

impl Lack {
    fn or(self, no_source: String, wanted: &str, quest: &Quest) -> String {
        match self {
            Self::Source => no_source,
            Self::WayBack => format!("no way leads back to {} from where {} is", quoted(quest.taker()), quoted(wanted)),
        }
    }
}
