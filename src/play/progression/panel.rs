//! What the player reads and chooses from: a talk, a shop, or the character sheet.
//!
//! A panel is a text and some rows. The view draws them, the bot reads them, and the tick acts on the chosen one.

use bevy::prelude::*;

use super::{Adventurer, Progress};
use crate::data::adventure::{Adventure, Effect, ItemKind, Npc, Quest, Stat, title_of};
use crate::data::map::ArtName;
use crate::data::tuning::Rules;
use crate::mechanics::damage::{Buff, Skill, Status, Trigger};
use crate::mechanics::physics::Keys;
use crate::plumbing::constants::Curve;

#[derive(Component, Clone, Debug, Default, PartialEq)]
pub(crate) struct Panel {
    pub page: Option<Page>,
    pub row: usize,
    /// Last tick's keys, and those of them that are new.
    pub(super) held: Keys,
    pub(super) pressed: Keys,
    /// Keys that a panel has had, and that the body must not see until they are let go.
    pub(super) swallowed: Keys,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Page {
    /// An NPC's own words, and its shop.
    Greeting(String),
    /// A page of the next quest's offer.
    Offer(usize),
    Thanks,
    Ending,
    Character,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Choice {
    /// Go to another page, or close.
    Open(Option<Page>),
    Take,
    Finish,
    Buy(String),
    RaiseStat(Stat),
    RaiseSkill(String),
    SwitchAuto,
}

pub(crate) enum Icon {
    Item(String),
    Skill(u8),
}

pub(crate) struct Row {
    pub choice: Choice,
    pub label: String,
    pub icon: Option<Icon>,
    pub detail: String,
    /// A price, or a level.
    pub amount: String,
    /// Why it cannot be chosen now.
    pub refusal: Option<String>,
}

pub(crate) struct Contents {
    pub title: String,
    pub portrait: Option<ArtName>,
    pub text: String,
    pub rows: Vec<Row>,
}

impl Row {
    fn new(label: impl ToString, choice: Choice) -> Self {
        Self { choice, label: label.to_string(), icon: None, detail: default(), amount: default(), refusal: None }
    }
}

impl Contents {
    fn said_by(npc: &Npc, text: &str, rows: Vec<Row>) -> Self {
        Self { title: title_of(&npc.name, &npc.title), portrait: Some(npc.look.clone()), text: text.to_owned(), rows }
    }
}

impl Page {
    /// Where a talk with `npc` begins.
    pub fn of(npc: &Npc, hero: Adventurer) -> Self {
        match hero.progress.quest(hero.adventure) {
            Some(quest) if !hero.progress.has_taken(quest) && quest.from == npc.name => Self::Offer(0),
            Some(quest) if quest.taker() == npc.name && hero.can_report(quest) => Self::Thanks,
            _ => Self::Greeting(npc.name.clone()),
        }
    }

    /// None if the data has changed, and no longer has it.
    pub fn contents(&self, hero: Adventurer, rules: &Rules) -> Option<Contents> {
        let Adventurer { progress, adventure, .. } = hero;
        let close = |label: &str| Row::new(label, Choice::Open(None));
        Some(match self {
            Self::Greeting(name) => {
                let npc = adventure.npc(name)?;
                let wares = npc.sells.iter().filter_map(|name| adventure.item(name));
                let rows = wares.map(|item| ware(item, hero));
                Contents::said_by(npc, &npc.says, rows.chain([close("Goodbye")]).collect())
            }
            &Self::Offer(page) => {
                let quest = progress.quest(adventure)?;
                let npc = adventure.npc(&quest.from)?;
                let shop = Row::new("See the shop", Choice::Open(Some(Self::Greeting(npc.name.clone()))));
                let shop = Row { detail: "The quest can wait".to_owned(), ..shop };
                let rows = if page + 1 < quest.offer.len() {
                    vec![Row::new("Go on", Choice::Open(Some(Self::Offer(page + 1))))]
                } else {
                    let take = Row::new(format!("Accept: {}", title_of(&quest.name, &quest.title)), Choice::Take);
                    let other = if npc.sells.is_empty() { close("Not now") } else { shop };
                    vec![Row { detail: rewards(quest, adventure), ..take }, other]
                };
                Contents::said_by(npc, quest.offer.get(page).map_or("", |text| text), rows)
            }
            Self::Thanks => {
                let quest = progress.quest(adventure).filter(|quest| hero.can_report(quest))?;
                let finish = Row { detail: rewards(quest, adventure), ..Row::new("Finish the quest", Choice::Finish) };
                Contents::said_by(adventure.npc(quest.taker())?, &quest.thanks, vec![finish])
            }
            Self::Ending => {
                let Progress { level, deaths, played_ms, .. } = progress;
                let record = format!("Level {level}. Minutes played: {}. Knock-outs: {deaths}.", played_ms / 60_000);
                let text = format!("{}\n\n{record}", adventure.ending).trim().to_owned();
                Contents { title: "The end".to_owned(), portrait: None, text, rows: vec![close("Play on")] }
            }
            Self::Character => character(hero, rules),
        })
    }
}

fn rewards(quest: &Quest, adventure: &Adventure) -> String {
    let items = quest.items.iter().map(|(name, count)| match count {
        1 => adventure.item_title(name),
        _ => format!("{} ×{count}", adventure.item_title(name)),
    });
    let sums = [(quest.exp, "EXP"), (quest.coins, "coins")].into_iter().filter(|(sum, _)| *sum > 0);
    Vec::from_iter(sums.map(|(sum, what)| format!("{sum} {what}")).chain(items)).join(", ")
}

fn ware(item: &ItemKind, hero: Adventurer) -> Row {
    let count = hero.bag.count(&item.name);
    let detail = match item.effect {
        Effect::Hp(amount) => format!("Restores {amount} HP. You have {count}"),
        Effect::Mp(amount) => format!("Restores {amount} MP. You have {count}"),
        Effect::Arrows(amount) => format!("{amount} for your quiver"),
        Effect::Bow { attack, level } => {
            format!("Attack {attack}, where yours has {}. Level {level}", hero.bow_attack())
        }
        Effect::Keepsake => format!("You have {count}"),
    };
    Row {
        icon: Some(Icon::Item(item.icon())),
        detail,
        amount: format!("{} coins", item.price),
        refusal: hero.cannot_buy(item),
        ..Row::new(title_of(&item.name, &item.title), Choice::Buy(item.name.clone()))
    }
}

fn character(hero: Adventurer, rules: &Rules) -> Contents {
    let (progress, growth) = (hero.progress, &hero.adventure.growth);
    let (stat_points, skill_points) = (progress.stat_points(growth), progress.skill_points(growth));
    let no_points = || "You have no points for it. Each level brings more".to_owned();
    let auto = Row {
        amount: if progress.by_hand { "by hand" } else { "automatically" }.to_owned(),
        ..Row::new("Spend new points", Choice::SwitchAuto)
    };
    let stats = Stat::ALL.into_iter().map(|stat| Row {
        detail: match stat {
            Stat::Dex => "Damage and accuracy".to_owned(),
            Stat::Str => format!("{} HP a point, and a little damage", growth.hp_per_str),
            Stat::Int => format!("{} MP a point", growth.mp_per_int),
        },
        amount: progress.stat(stat, growth).to_string(),
        refusal: (stat_points == 0).then(no_points),
        ..Row::new(format!("{stat:?}").to_uppercase(), Choice::RaiseStat(stat))
    });
    let skills = growth.skills.iter().filter_map(|(name, from)| {
        let skill = rules.catalog.skill(name)?;
        let (level, is_locked) = (progress.skill_level(skill), progress.level < *from);
        Some(Row {
            icon: Some(Icon::Skill(skill.icon)),
            detail: describe(skill, level.max(1)),
            amount: if is_locked { format!("at level {from}") } else { format!("{level} / {}", skill.max_level) },
            refusal: match () {
                () if is_locked => Some(format!("It needs level {from}")),
                () if level == skill.max_level => Some("It is at its top".to_owned()),
                () => (skill_points == 0).then(no_points),
            },
            ..Row::new(skill.title(), Choice::RaiseSkill(name.clone()))
        })
    });
    let bow = hero.bow().map_or("No bow".to_owned(), |(bow, _)| title_of(&bow.name, &bow.title));
    let attack = hero.bow_attack();
    Contents {
        title: format!("Level {}", progress.level),
        portrait: None,
        text: format!("{bow}, attack {attack}.   Stat points: {stat_points}.   Skill points: {skill_points}."),
        rows: [auto].into_iter().chain(stats).chain(skills).collect(),
    }
}

/// What a skill does at this level.
fn describe(skill: &Skill, level: u32) -> String {
    let chance_of =
        |chance: &Curve, damage: &Curve| format!("A {}% chance of {}% damage", chance.at(level), damage.at(level));
    let percent = skill.percent.at(level);
    let what = match (&skill.buff, &skill.trigger, &skill.status) {
        (Some(Buff { seconds, attack_time, free_ammo, critical }), trigger, _) => {
            let effects = [
                attack_time.as_ref().map(|percent| format!("Attacks take {}% as long", percent.at(level))),
                free_ammo.then(|| "Shots use no arrows".to_owned()),
                critical.as_ref().map(|it| chance_of(&it.chance, &it.damage)),
            ];
            let effects = Vec::from_iter(effects.into_iter().flatten()).join(". ");
            if *trigger == Trigger::Passive { effects } else { format!("{effects}, for {} s", seconds.at(level)) }
        }
        (_, Trigger::After { chance } | Trigger::PointBlank { chance }, _) => chance_of(chance, &skill.percent),
        (.., Some(Status::Knockback { chance })) => {
            let what = if skill.is_blow() { "A swing" } else { "A hit" };
            format!("{what} that throws mobs back, {}% of the time", chance.at(level))
        }
        _ if skill.targets > 1 => format!("{percent}% damage to up to {} mobs", skill.targets),
        _ if skill.hits > 1 => format!("{} arrows of {percent}% damage", skill.hits),
        _ => format!("{percent}% damage"),
    };
    let mp = skill.cost.mp.at(level);
    if mp > 0.0 { format!("{what}. {mp} MP") } else { what }
}
