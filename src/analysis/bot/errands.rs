//! The bot in an adventure: where its quest leads, what it buys, and what it answers.

use super::{Bot, Sight};
use crate::data::adventure::{Effect, ItemKind, Npc, is_same_map};
use crate::mechanics::physics::Keys;
use crate::play::combat::Mob;
use crate::play::level::Level;
use crate::play::progression::{Adventurer, Choice, Objective, Page};

/// It goes back to a shop with fewer arrows than the first, and buys until it has the second.
const ARROWS: (u32, u32) = (20, 700);
/// It buys the first number of each potion even while it saves up for a quest, and otherwise the second.
const POTIONS: (u32, u32) = (6, 14);
/// With fewer coins than this, running out of potions is no reason to go back.
const COINS_PER_LEVEL: u32 = 25;

/// Where it is going, other than to loot.
#[derive(Clone, Copy)]
pub(super) enum Errand<'a> {
    Hunt,
    Talk(&'a Npc),
    Travel(&'a str),
    /// To the nearest map with a mob that is of use, for a quest that names no map.
    Seek,
}

impl Bot {
    pub(super) fn errand<'a>(&mut self, sight: &'a Sight) -> Errand<'a> {
        let Some(hero @ Adventurer { progress, bag, adventure }) = sight.hero().filter(|_| self.follows_quests) else {
            return Errand::Hunt;
        };
        let map = sight.level.source.name();
        let objective = hero.objective(&map);
        let elsewhere = objective.and_then(Objective::map).filter(|it| !is_same_map(it, &map));
        let uses_ammo = !sight.attacker().class.ammo.is_empty();
        let is_staple = |item: &ItemKind| {
            if uses_ammo { matches!(item.effect, Effect::Arrows(_)) } else { item.restores(false).is_some() }
        };
        let sells_staples = |npc: &&Npc| wares(npc, sight).any(is_staple);
        let here = || adventure.npcs.iter().filter(|npc| npc.is_in(&map));
        if let Some(shop) = here().find(sells_staples) {
            self.shop = Some(shop.name.clone());
        }
        let has_wish = |npc: &&Npc| wish(npc, sight).is_some();
        let is_dry = sight.potions(true).min(sight.potions(false)) == 0;
        let is_worth_a_trip = bag.coins >= COINS_PER_LEVEL * progress.level;
        let is_short = (uses_ammo && bag.arrows < ARROWS.0) || (is_dry && is_worth_a_trip);
        let last_shop = self.shop.as_ref().and_then(|name| adventure.npc(name)).filter(has_wish);
        self.is_restocking = last_shop.is_some() && (is_short || self.is_restocking);
        let talk = objective.and_then(Objective::npc).filter(|_| elsewhere.is_none());
        // It shops on its way through, and not in the middle of a hunt.
        let shop = here().find(has_wish).filter(|_| elsewhere.is_some() || !self.travel.has_hunted);
        match (talk.or(shop).or(last_shop.filter(|_| self.is_restocking)), elsewhere) {
            (Some(npc), _) if npc.is_in(&map) => Errand::Talk(npc),
            (Some(npc), _) => Errand::Travel(&npc.map),
            (None, Some(other)) => Errand::Travel(other),
            (None, None) if objective == Some(Objective::Hunt(None)) && !sight.is_hunting_ground(&sight.level) => {
                Errand::Seek
            }
            (None, None) => Errand::Hunt,
        }
    }
}

impl Sight<'_, '_> {
    /// A dummy is left alone, unless a quest that is being followed needs it.
    pub(super) fn is_prey(&self, mob: &Mob, follows_quests: bool) -> bool {
        let is_needed = |hero: Adventurer| follows_quests && hero.needs_mob(mob.kind_name());
        mob.is_alive() && (!mob.kind(self.rules()).training || self.hero().is_some_and(is_needed))
    }

    /// Whether it has a mob that the quest needs. If that needs none by name, any will do, for its EXP and coins.
    pub(super) fn is_hunting_ground(&self, level: &Level) -> bool {
        let (rules, Some(hero)) = (self.rules(), self.hero()) else { return true };
        let is_needed = |name: &str| hero.needs_mob(name);
        let is_choosy = hero.adventure.mobs().any(is_needed);
        level.map.mobs.iter().any(|mob| {
            is_needed(&rules.catalog.mob_name(&mob.kind)) || !(is_choosy || rules.catalog.mob_kind(&mob.kind).training)
        })
    }

    /// Any mob will do, unless a quest that is being followed needs another that is alive here.
    pub(super) fn wants(&self, mob: &Mob, follows_quests: bool) -> bool {
        let Some(hero) = self.hero().filter(|_| follows_quests) else { return true };
        let is_needed = |mob: &Mob| hero.needs_mob(mob.kind_name());
        is_needed(mob) || !self.mobs.iter().any(|(other, _)| other.is_alive() && is_needed(other))
    }
}

/// Those that it can buy now.
fn wares<'a>(npc: &'a Npc, sight: &'a Sight) -> impl Iterator<Item = &'a ItemKind> {
    sight.hero().into_iter().flat_map(move |hero| {
        let items = npc.sells.iter().filter_map(|name| hero.adventure.item(name));
        items.filter(move |item| hero.cannot_buy(item).is_none())
    })
}

/// What it would buy there next: arrows, what the quest needs, a few potions, better gear, and then more potions.
fn wish<'a>(npc: &'a Npc, sight: &'a Sight) -> Option<&'a ItemKind> {
    let (hero, full) = (sight.hero()?, sight.player.stats);
    let needed = Vec::from_iter(hero.unmet_needs().filter_map(|need| hero.adventure.item(need.item()?)));
    let spare = hero.bag.coins.saturating_sub(needed.iter().map(|item| item.price).max().unwrap_or(0));
    let ranked = wares(npc, sight).filter_map(|item| {
        let potion = |is_hp: bool, amount: u32, full: u32| {
            let count = sight.potions(is_hp);
            let wanted = if item.price <= spare { POTIONS.1 } else { POTIONS.0 };
            // The best is the nearest to what it lacks when it drinks.
            (count < wanted)
                .then_some((if count < POTIONS.0 { 1 + count } else { 20 + count }, amount.abs_diff(full / 2)))
        };
        let rank = match item.effect {
            Effect::Arrows(1..) if hero.bag.arrows < ARROWS.1 => (0, 0),
            _ if needed.contains(&item) => (0, 1),
            Effect::Armour { .. } if item.price > spare / 2 => return None,
            _ if let Some(gear) = item.gear() => (11, u32::MAX - gear.power()),
            Effect::Hp(amount) => potion(true, amount, full.hp)?,
            Effect::Mp(amount) => potion(false, amount, full.mp)?,
            _ => return None,
        };
        Some((rank, item))
    });
    ranked.min_by_key(|(rank, _)| *rank).map(|(_, item)| item)
}

/// The key to tap in an open panel. It only gives an answer that turns on `asks_for`, or a flag that its quest waits for.
pub(super) fn answer(sight: &Sight, asks_for: Option<&String>) -> Keys {
    let wanted_row = || {
        let (page, hero) = (sight.player.panel.page.as_ref()?, sight.hero()?);
        let Page::Greeting(name) = page else {
            return (!matches!(page, Page::Character | Page::Bag | Page::Sell(_) | Page::Log)).then_some(0);
        };
        let (npc, quest) = (hero.adventure.npc(name)?, hero.progress.quest(hero.adventure));
        let awaited = quest.into_iter().flat_map(|quest| hero.progress.awaited(quest)).map(|flag| -> &String { flag });
        let flags = Vec::from_iter(awaited.chain(asks_for).filter(|flag| !sight.flags.is_on(flag)));
        let answers = hero.talk(npc).into_iter().flat_map(|(_, talk)| talk.answers.iter().enumerate());
        let answers = answers
            .filter(|(_, it)| flags.iter().any(|flag| it.sets.has(flag)))
            .map(|(place, _)| Choice::Answer(place));
        let offer = quest.map(|quest| Choice::Open(Some(Page::Offer(quest.name.clone(), 0))));
        let rows = page.contents(hero, sight.rules())?.rows;
        let mut wishes = answers.chain(offer).chain(wish(npc, sight).map(|item| Choice::Buy(item.name.clone())));
        wishes.find_map(|choice| rows.iter().position(|row| row.choice == choice))
    };
    match wanted_row() {
        None => Keys::ATTACK,
        Some(row) if row == sight.player.panel.row => Keys::JUMP,
        Some(row) if row < sight.player.panel.row => Keys::UP,
        Some(_) => Keys::DOWN,
    }
}
