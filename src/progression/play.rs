//! The adventure's part of a tick.

use bevy::math::DVec2;
use bevy::prelude::*;

use super::{Choice, Page, Panel, Progress};
use crate::adventure::{Adventure, Npc};
use crate::combat::{Archer, CombatConfig, CombatEvent, CombatRng, Item, Loot, Mob};
use crate::damage::Rules;
use crate::level::{Level, Player};
use crate::physics::{Body, BodyEvent, Keys, Movement, MovementTuning};

const TALKING_REACH: DVec2 = DVec2::new(75.0, 45.0);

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

/// The nearest who is near enough to talk to.
pub(crate) fn npc_in_reach<'a>(body: &Body, level: &Level, adventure: &'a Adventure) -> Option<&'a Npc> {
    let gap = |npc: &Npc| (npc.at.vector() - body.position()).abs();
    let near = adventure.npcs.iter().filter(|npc| body.floor().is_some() && gap(npc).cmple(TALKING_REACH).all());
    near.filter(|npc| npc.is_in(&level.source.name())).min_by(|a, b| gap(a).x.total_cmp(&gap(b).x))
}

/// The one whom Up would talk to. A door or a ladder that is as near takes the key instead.
pub(crate) fn npc_for_up<'a>(
    body: &Body,
    level: &Level,
    movement: &MovementTuning,
    adventure: &'a Adventure,
) -> Option<&'a Npc> {
    let (npc, at) = (npc_in_reach(body, level, adventure)?, body.position());
    // The physics knows what else Up would do. A fresh body has no cooldown to hide that.
    let mut trial = Body::placed(at, body.clock_ms, &level.geometry);
    trial.step(Keys::UP, &level.geometry, movement);
    let door = level.geometry.portal_entered(&trial).map(|door| door.position.x);
    let ladder = trial.did(BodyEvent::Grab).then(|| trial.position().x);
    door.into_iter().chain(ladder).all(|x| (npc.at.0 - at.x).abs() < (x - at.x).abs()).then_some(npc)
}

/// While a panel is open it has the keys.
pub(super) fn use_panel(
    player: Single<(&mut Keys, &mut Archer, &mut Body, &Movement), With<Player>>,
    (mut panel, mut progress): (ResMut<Panel>, ResMut<Progress>),
    (config, level): (Res<CombatConfig>, Res<Level>),
    mut events: MessageWriter<ProgressEvent>,
) {
    let (mut keys, mut archer, mut body, movement) = player.into_inner();
    let (rules, Some(adventure)) = (&config.rules, config.rules.adventure()) else { return };
    let pressed = keys.without(std::mem::replace(&mut panel.held, *keys));
    let was_open = panel.page.is_some();
    let contents = panel.page.as_ref().and_then(|page| page.contents(&progress, archer.coins, rules));
    let page = match contents {
        _ if archer.is_knocked_out() => None,
        Some(_) if pressed.has(Keys::ATTACK | Keys::CHARACTER) => None,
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
                    events.write(ProgressEvent::Chose(row.choice.clone()));
                    choose(row.choice, panel.page.clone(), &mut progress, &mut archer, rules)
                }
            }
        }
        None if pressed.has(Keys::CHARACTER) => Some(Page::Character),
        None if pressed.up() => {
            npc_for_up(&body, &level, movement, adventure).map(|npc| Page::of(npc, &progress, adventure))
        }
        None => None,
    };
    if page != panel.page {
        panel.page = page;
        panel.row = 0;
    }
    panel.swallowed = if was_open || panel.page.is_some() { *keys } else { panel.swallowed.intersection(*keys) };
    panel.pressed = pressed;
    if panel.page.is_some() {
        // The physics will not run, and a landing or a portal must not count again in each tick.
        body.events = default();
    }
    *keys = keys.without(panel.swallowed);
}

/// Gives the page that is open after it.
fn choose(
    choice: Choice,
    page: Option<Page>,
    progress: &mut Progress,
    archer: &mut Archer,
    rules: &Rules,
) -> Option<Page> {
    let adventure = rules.adventure()?;
    match choice {
        Choice::Open(other) => return other,
        Choice::Take => {
            progress.take(progress.quest(adventure)?);
            return None;
        }
        Choice::Finish => {
            let quest = progress.quest(adventure)?;
            progress.finish(quest, archer, rules, adventure);
            return match progress.quest(adventure) {
                Some(next) => (next.from == quest.taker()).then_some(Page::Offer(0)),
                None => Some(Page::Ending),
            };
        }
        Choice::Buy(name) => {
            let item = adventure.item(&name)?;
            archer.coins -= item.price;
            progress.receive(item, 1, archer);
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
    mut archer: Single<&mut Archer, With<Player>>,
    (panel, mut progress, config): (Res<Panel>, ResMut<Progress>, Res<CombatConfig>),
    mut events: MessageWriter<ProgressEvent>,
) {
    let (full, Some(adventure)) = (&config.rules.archer, config.rules.adventure()) else { return };
    for (key, is_hp, name) in [(Keys::HP_POTION, true, "HP"), (Keys::MP_POTION, false, "MP")] {
        if !panel.pressed.has(key) || archer.is_knocked_out() {
            continue;
        }
        let (now, full) = if is_hp { (&mut archer.hp, full.hp) } else { (&mut archer.mp, full.mp) };
        let lacking = full.saturating_sub(*now as u32);
        events.write(match progress.potion_for(lacking, is_hp, adventure) {
            None if progress.carried(adventure).any(|(item, _)| item.restores(is_hp).is_some()) => {
                ProgressEvent::News(format!("Your last {name} potions are kept for a quest"))
            }
            None => ProgressEvent::News(format!("You have no {name} potions")),
            Some(_) if lacking == 0 => ProgressEvent::News(format!("Your {name} is full")),
            Some((potion, amount)) => {
                *now = (*now + f64::from(amount)).min(full.into());
                progress.give_up(&potion.name, 1);
                ProgressEvent::Drank { is_hp }
            }
        });
    }
}

pub(super) fn reward_kills(
    mut commands: Commands,
    mobs: Query<(&Mob, &Body)>,
    (mut progress, config, mut rng): (ResMut<Progress>, Res<CombatConfig>, ResMut<CombatRng>),
) {
    let (rules, Some(adventure)) = (&config.rules, config.rules.adventure()) else { return };
    let mut fallen = Vec::from_iter(mobs.iter().filter(|(mob, _)| mob.ticks_dead() == Some(0)));
    fallen.sort_by_key(|(mob, _)| mob.id());
    for (mob, body) in fallen {
        progress.count_kill(mob.kind_name(), adventure);
        progress.gain_exp(mob.kind(rules).exp(), rules, &adventure.growth);
        let mut places = 1..;
        for drop in adventure.drops.iter().filter(|drop| drop.is_from(mob.kind_name())) {
            if adventure.item(&drop.item).is_some_and(|item| progress.can_use(item, adventure))
                && rng.other.chance(drop.chance)
            {
                commands.spawn(Loot::toss(
                    Item::Other,
                    &drop.item,
                    body,
                    places.next().unwrap_or(0),
                    &config,
                    &mut rng,
                ));
            }
        }
    }
}

/// Takes what was picked up, and what a knock-out costs.
pub(super) fn follow_fight(
    mut archer: Single<&mut Archer, With<Player>>,
    (mut progress, config): (ResMut<Progress>, Res<CombatConfig>),
    (mut fight, mut events): (MessageReader<CombatEvent>, MessageWriter<ProgressEvent>),
) {
    let Some(adventure) = config.rules.adventure() else { return };
    // The clock is no reason to build the archer again.
    let played_ms = &mut progress.bypass_change_detection().played_ms;
    *played_ms = played_ms.saturating_add(config.movement.tick_ms.round() as u64);
    for event in fight.read() {
        match event {
            CombatEvent::Found { name, .. } => progress.receive_all(&[(name.clone(), 1)], &mut archer, adventure),
            CombatEvent::KnockedOut => {
                let growth = &adventure.growth;
                let exp =
                    progress.exp.min((growth.exp_to_next(progress.level) as f64 * growth.death_exp / 100.0) as u64);
                let coins = (f64::from(archer.coins) * growth.death_coins / 100.0) as u32;
                progress.exp -= exp;
                progress.deaths = progress.deaths.saturating_add(1);
                archer.coins -= coins;
                events.write(ProgressEvent::News(format!("Knocked out! You lose {exp} EXP and {coins} coins")));
            }
            _ => {}
        }
    }
}

/// Keeps the fight's archer in step with the progress. A new level also heals.
pub(super) fn rebuild_archer(
    mut archer: Single<&mut Archer, With<Player>>,
    (progress, mut config): (Res<Progress>, ResMut<CombatConfig>),
    mut events: MessageWriter<ProgressEvent>,
) {
    if !progress.is_changed() {
        return;
    }
    let (old, mut new) = (&*config.rules, Rules::clone(&config.rules));
    progress.build(&mut new);
    if new.archer.level > old.archer.level {
        events.write(ProgressEvent::LevelUp);
        if !archer.is_knocked_out() {
            archer.restore(100.0, 100.0, &new);
        }
    }
    let is_learned = |skill: &&_| old.book.level(skill) == 0 && new.book.level(skill) > 0;
    for skill in new.book.levelled().filter(is_learned) {
        let key = skill.key.map(|key| format!(": press {{skill {key}}}")).unwrap_or_default();
        events.write(ProgressEvent::News(format!("You have learned {}{key}", skill.title())));
    }
    if let Some(adventure) = new.adventure().filter(|_| new.archer.weapon_attack > old.archer.weapon_attack) {
        let bow = progress.bow(adventure).map(|bow| adventure.item_title(&bow.name)).unwrap_or_default();
        events.write(ProgressEvent::News(format!("{bow} equipped: attack {}", new.archer.weapon_attack)));
    }
    if new != *old {
        *config.rules.make_mut() = new;
    }
}
