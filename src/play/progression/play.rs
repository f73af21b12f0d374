//! The adventure's part of a tick.

use bevy::prelude::*;

use super::{Choice, Page, Panel, Progress};
use crate::data::adventure::{Adventure, Effect, ItemKind, Npc, Slot};
use crate::data::tuning::Rules;
use crate::mechanics::damage::{Skills, Stats, Trigger};
use crate::mechanics::physics::{Body, Geometry, Keys, MapClock, Movement, MovementTuning, SpatialIndex};
use crate::play::combat::{
    Buffs, CombatConfig, CombatEvent, CombatRng, Health, Inventory, Item, Loot, Mana, Mob, PlayerId, by_id,
};
use crate::play::level::{Flags, Level};
use crate::plumbing::name_list::NameList;

/// Something for the view to show or play.
#[derive(Message, Clone, Debug, PartialEq)]
pub(crate) enum ProgressEvent {
    LevelUp,
    Drank {
        is_hp: bool,
    },
    /// A row of a panel has been chosen.
    Chose(Choice),
    News(String),
}

/// A map as it is now, which decides who is in it and what Up does.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    pub level: &'a Level,
    pub geometry: &'a Geometry,
    pub flags: &'a Flags,
}

impl Surroundings<'_> {
    pub fn npcs(self, adventure: &Adventure) -> impl Iterator<Item = &Npc> {
        let map = self.level.source.name();
        adventure.npcs.iter().filter(move |npc| npc.is_in(&map) && self.flags.allows(npc.condition()))
    }

    /// The nearest who is near enough to talk to.
    pub fn npc_in_reach<'a>(self, body: &Body, adventure: &'a Adventure) -> Option<&'a Npc> {
        let gap = |npc: &Npc| (npc.at.0 - body.position().x).abs();
        let near = adventure.npcs.iter().filter(|npc| npc.can_hear(body) && self.flags.allows(npc.condition()));
        near.filter(|npc| npc.is_in(&self.level.source.name())).min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    /// The one whom Up would talk to. A door, a ladder or a lever that is as near takes the key instead.
    pub fn npc_for_up<'a>(self, body: &Body, movement: &MovementTuning, adventure: &'a Adventure) -> Option<&'a Npc> {
        let (npc, Flags { wiring, board, .. }) = (self.npc_in_reach(body, adventure)?, self.flags);
        let gap = |x: f64| (x - body.position().x).abs();
        let lever = wiring.lever_at(board, body).map(|lever| gap(wiring.causes[lever].at.x));
        (lever.is_none_or(|lever| gap(npc.at.0) < lever) && body.is_nearest_for_up(npc.at.0, self.geometry, movement))
            .then_some(npc)
    }
}

/// While a player's panel is open, it has that player's keys.
pub(super) fn use_panel(
    mut players: Query<(
        &PlayerId,
        (&mut Panel, &mut Progress, &mut Inventory, &Health, &mut Keys, &mut Body, &Movement),
    )>,
    (config, level, index): (Res<CombatConfig>, Res<Level>, Res<SpatialIndex>),
    (mut flags, clock): (ResMut<Flags>, Res<MapClock>),
    mut events: MessageWriter<ProgressEvent>,
) {
    let (rules, Some(adventure)) = (&config.rules, config.rules.adventure()) else { return };
    let (mut shared, mut set) = (None, NameList::default());
    let around = Surroundings { level: &level, geometry: &index, flags: &flags };
    for (id, (mut panel, mut progress, mut bag, health, mut keys, body, movement)) in by_id(&mut players) {
        let pressed = keys.without(std::mem::replace(&mut panel.held, *keys));
        let (was_open, hero) = (panel.page.is_some(), progress.with(&bag, adventure));
        let page = match panel.page.as_ref().and_then(|page| page.contents(hero, rules)) {
            _ if health.is_knocked_out() => None,
            Some(_) if pressed.has(Keys::QUESTS) && matches!(panel.page, Some(Page::Bag | Page::Character)) => {
                Some(Page::Log)
            }
            Some(_) if pressed.has(Keys::ATTACK | Keys::CHARACTER | Keys::QUESTS) => None,
            Some(_) if pressed.has(Keys::BAG) => match &panel.page {
                Some(Page::Greeting(name)) if hero.adventure.npc(name).is_some_and(|npc| !npc.sells.is_empty()) => {
                    Some(Page::Sell(name.clone()))
                }
                Some(Page::Sell(name)) => Some(Page::Greeting(name.clone())),
                Some(Page::Character) => Some(Page::Bag),
                page => page.clone().filter(|page| *page != Page::Bag),
            },
            Some(mut contents) => {
                let count = contents.rows.len();
                panel.row = (panel.row + count + usize::from(pressed.down()) - usize::from(pressed.up())) % count;
                let row = contents.rows.swap_remove(panel.row);
                match row.refusal {
                    _ if !pressed.has(Keys::JUMP) => panel.page.clone(),
                    Some(refusal) => {
                        events.write(ProgressEvent::News(refusal));
                        panel.page.clone()
                    }
                    None => {
                        if matches!(row.choice, Choice::Take(_) | Choice::Finish(_) | Choice::Follow(_)) {
                            shared = Some((id, row.choice.clone()));
                        }
                        events.write(ProgressEvent::Chose(row.choice.clone()));
                        choose(row.choice, panel.page.clone(), &mut progress, &mut bag, rules, &mut set)
                    }
                }
            }
            None if pressed.has(Keys::CHARACTER) => Some(Page::Character),
            None if pressed.has(Keys::QUESTS) => Some(Page::Log),
            None if pressed.has(Keys::BAG) => Some(Page::Bag),
            None if pressed.up() => around.npc_for_up(&body, movement, hero.adventure).map(|npc| Page::of(npc, hero)),
            None => None,
        };
        if page != panel.page {
            panel.page = page;
            panel.row = 0;
        }
        panel.swallowed = if was_open || panel.page.is_some() { *keys } else { panel.swallowed.intersection(*keys) };
        panel.pressed = pressed;
        *keys = keys.without(panel.swallowed);
    }
    // What one does about a quest, the whole party does.
    if let Some((by, choice)) = shared {
        for (_, (mut panel, mut progress, mut bag, ..)) in by_id(&mut players).into_iter().filter(|(id, _)| *id != by) {
            choose(choice.clone(), None, &mut progress, &mut bag, rules, &mut set);
            panel.page.take_if(|page| matches!(page, Page::Offer(..) | Page::Thanks(_)));
        }
    }
    set.iter().for_each(|flag| flags.set(flag, true, clock.ms));
    if players.iter().any(|(_, (panel, ..))| panel.page.is_some()) {
        // The physics will not run, and a landing or a portal must not count again in each tick.
        players.iter_mut().for_each(|(_, (.., mut body, _))| body.events = default());
    }
}

/// Gives the page that is open after it. `set` is given the flags that it turns on.
fn choose(
    choice: Choice,
    page: Option<Page>,
    progress: &mut Progress,
    bag: &mut Inventory,
    rules: &Rules,
    set: &mut NameList,
) -> Option<Page> {
    let adventure = rules.catalog.adventure.as_ref()?.of(&progress.class);
    let free_slot = |progress: &mut Progress, item: &ItemKind| {
        let slot = |item: &ItemKind| item.gear().map(|gear| gear.slot);
        progress.worn.retain(|name| adventure.item(name).is_some_and(|worn| slot(worn) != slot(item)));
    };
    match choice {
        Choice::Open(other) => return other,
        Choice::Take(name) => {
            progress.take(adventure.quest(&name)?);
            return None;
        }
        Choice::Finish(name) => {
            let quest = adventure.quest(&name).filter(|quest| progress.has_taken(quest))?;
            let was_unfinished = progress.left_to_do(adventure).is_some();
            progress.finish(quest, bag, rules, adventure);
            let has_ended = was_unfinished && progress.left_to_do(adventure).is_none();
            return Page::after_quest(quest, has_ended, progress.with(bag, adventure));
        }
        Choice::Follow(name) => progress.followed = Some(name),
        Choice::Answer(place) => {
            let Some(Page::Greeting(name)) = page else { return None };
            let npc = adventure.npc(&name)?;
            let (own, talk) = progress.with(bag, adventure).talk(npc)?;
            let answer = talk.answers.get(place)?;
            *set = answer.sets.iter().fold(*set, |all, flag| all.with(flag));
            progress.flags_on.extend(adventure.flags_read().iter().filter(|flag| answer.sets.has(flag)).cloned());
            return match answer.reply.is_empty() {
                true => Page::after_answer(npc, own, progress.with(bag, adventure)),
                false => Some(Page::Reply(name, answer.reply.clone(), own)),
            };
        }
        Choice::Buy(name) => {
            let item = adventure.item(&name)?;
            bag.coins -= item.price;
            bag.receive(item, 1);
            free_slot(progress, item);
        }
        Choice::Sell(name) => {
            bag.coins = bag.coins.saturating_add(adventure.item(&name)?.price / 2);
            bag.give_up(&name, 1);
        }
        Choice::Wear(name) => {
            free_slot(progress, adventure.item(&name)?);
            progress.worn.insert(name);
        }
        Choice::RaiseStat(stat) => progress.stats[stat] += 1,
        Choice::RaiseSkill(name) => progress.raise_skill(&name),
        Choice::SwitchAuto => {
            progress.by_hand = !progress.by_hand;
            progress.spend_automatically(rules, &adventure.growth);
        }
    }
    page
}

pub(super) fn drink(
    mut players: Query<(&PlayerId, (&Panel, &Progress, (&Stats, &Buffs), &mut Inventory, &mut Health, &mut Mana))>,
    config: Res<CombatConfig>,
    mut events: MessageWriter<ProgressEvent>,
) {
    let Some(adventure) = config.rules.adventure() else { return };
    for (_, (panel, progress, (stats, buffs), mut bag, mut health, mut mana)) in by_id(&mut players) {
        let stats = buffs.raise(stats);
        for (key, is_hp, name) in [(Keys::HP_POTION, true, "HP"), (Keys::MP_POTION, false, "MP")] {
            if !panel.pressed.has(key) || health.is_knocked_out() {
                continue;
            }
            let (now, full) = if is_hp { (&mut health.left, stats.hp) } else { (&mut mana.left, stats.mp) };
            let (lacking, hero) = (full.saturating_sub(*now as u32), progress.with(&bag, adventure));
            events.write(match hero.potion_for(lacking, is_hp).map(|(potion, amount)| (potion.name.clone(), amount)) {
                None if hero.carried().any(|(item, _)| item.restores(is_hp).is_some()) => {
                    ProgressEvent::News(format!("Your last {name} potions are kept for a quest"))
                }
                None => ProgressEvent::News(format!("You have no {name} potions")),
                Some(_) if lacking == 0 => ProgressEvent::News(format!("Your {name} is full")),
                Some((potion, amount)) => {
                    *now = (*now + f64::from(amount)).min(full.into());
                    bag.give_up(&potion, 1);
                    ProgressEvent::Drank { is_hp }
                }
            });
        }
    }
}

/// A kill counts for every player and its EXP is split. A mob may drop something for each.
pub(super) fn reward_kills(
    mut commands: Commands,
    (mobs, mut players): (Query<(&Mob, &Body)>, Query<(&PlayerId, (&mut Progress, &Inventory))>),
    (config, mut rng): (Res<CombatConfig>, ResMut<CombatRng>),
) {
    let (rules, Some(adventure)) = (&config.rules, config.rules.adventure()) else { return };
    let mut fallen = Vec::from_iter(mobs.iter().filter(|(mob, _)| mob.ticks_dead() == Some(0)));
    fallen.sort_by_key(|(mob, _)| mob.id());
    for (mob, body) in fallen {
        let (mut players, mut place) = (by_id(&mut players), 0);
        let exp = mob.kind(rules).exp().div_ceil(players.len().max(1) as u32);
        for (turn, (_, (progress, bag))) in players.iter_mut().enumerate() {
            let adventure = adventure.of(&progress.class);
            progress.count_kill(mob.kind_name(), adventure);
            progress.gain_exp(exp, rules, &adventure.growth);
            // A keepsake goes to everyone, so it drops once.
            let is_of_use = |item: &ItemKind| {
                progress.with(bag, adventure).can_use(item) && (turn == 0 || item.effect != Effect::Keepsake)
            };
            for drop in adventure.drops.iter().filter(|drop| drop.is_from(mob.kind_name())) {
                if adventure.item(&drop.item).is_some_and(is_of_use) && rng.other.chance(drop.chance) {
                    place += 1;
                    commands.spawn(Loot::toss(Item::Named(drop.item.clone()), body, place, &config, &mut rng));
                }
            }
        }
    }
}

/// Gives each player what it picked up, and takes what a knock-out costs.
pub(super) fn follow_fight(
    mut players: Query<(&PlayerId, (&mut Progress, &mut Inventory))>,
    config: Res<CombatConfig>,
    (mut fight, mut events): (MessageReader<CombatEvent>, MessageWriter<ProgressEvent>),
) {
    let Some(adventure) = config.rules.adventure() else { return };
    let fight = Vec::from_iter(fight.read());
    for (id, (mut progress, mut bag)) in by_id(&mut players) {
        // The clock is no reason to work the stats out again.
        let played_ms = &mut progress.bypass_change_detection().played_ms;
        *played_ms = played_ms.saturating_add(config.movement.tick_ms.round() as u64);
        for &event in &fight {
            match event {
                CombatEvent::PickedUp { by, item: Item::Named(name), .. } => {
                    let item = adventure.item(name).filter(|item| *by == id || item.effect == Effect::Keepsake);
                    item.into_iter().for_each(|item| bag.receive(item, 1));
                }
                CombatEvent::KnockedOut(who) if *who == id => {
                    let growth = &adventure.growth;
                    let exp = (growth.exp_to_next(progress.level) as f64 * growth.death_exp / 100.0) as u64;
                    let (exp, coins) =
                        (exp.min(progress.exp), (f64::from(bag.coins) * growth.death_coins / 100.0) as u32);
                    progress.exp -= exp;
                    progress.deaths = progress.deaths.saturating_add(1);
                    bag.coins -= coins;
                    events.write(ProgressEvent::News(format!("Knocked out! You lose {exp} EXP and {coins} coins")));
                }
                _ => {}
            }
        }
    }
}

/// Keeps each player's stats and skills in step with its progress and its gear. A new level also heals.
pub(super) fn rebuild(
    mut players: Query<
        (&PlayerId, (&Progress, &Inventory, &mut Stats, &mut Skills, &mut Buffs, &mut Health, &mut Mana)),
        Or<(Changed<Progress>, Changed<Inventory>)>,
    >,
    config: Res<CombatConfig>,
    mut events: MessageWriter<ProgressEvent>,
) {
    let (rules, Some(adventure)) = (&config.rules, config.rules.adventure()) else { return };
    for (_, (progress, bag, mut stats, mut skills, mut buffs, mut health, mut mana)) in by_id(&mut players) {
        let (hero, old_stats, old_skills) = (progress.with(bag, adventure), stats.clone(), skills.clone());
        hero.build(rules, &mut stats, &mut skills);
        buffs.worn = progress.worn_boosts(&stats, rules);
        if !progress.outfit.is_empty() {
            let full = buffs.raise(&stats);
            (health.left, mana.left) = (health.left.min(full.hp.into()), mana.left.min(full.mp.into()));
        }
        if stats.level > old_stats.level {
            events.write(ProgressEvent::LevelUp);
            if !health.is_knocked_out() {
                health.restore(100.0, &stats);
                mana.restore(100.0, &stats);
            }
        }
        for skill in rules.catalog.levelled().filter(|skill| old_skills.level(skill) == 0 && skills.level(skill) > 0) {
            let key = rules
                .catalog
                .class(skills.class())
                .key_of(skill)
                .filter(|_| skill.trigger != Trigger::Passive)
                .map(|key| format!(": press {{skill {key}}}"))
                .unwrap_or_default();
            events.write(ProgressEvent::News(format!("You have learned {}{key}", skill.title())));
        }
        let has_risen = [stats.weapon_attack > old_stats.weapon_attack, stats.pdd > old_stats.pdd];
        for (slot, _) in [Slot::Weapon, Slot::Armour]
            .into_iter()
            .zip(has_risen)
            .filter(|(_, has_risen)| *has_risen && progress.outfit.is_empty())
        {
            let news = hero
                .worn(slot)
                .map(|(item, gear)| format!("{} equipped: {}", adventure.item_title(&item.name), gear.describe()));
            events.write_batch(news.map(ProgressEvent::News));
        }
    }
}
