//! What the player reads and chooses from: a talk, a shop, the bag, or the character sheet.
//!
//! A panel is a text and some rows. The view draws them, the bot reads them, and the tick acts on the chosen one.

use bevy::prelude::*;

use super::sheets::{bag, character, selling, ware};
use super::{Adventurer, Progress};
use crate::data::adventure::{Adventure, Npc, Quest, title_of};
use crate::data::map::ArtName;
use crate::data::tuning::Rules;
use crate::mechanics::damage::{SkillIcon, Stat};
use crate::mechanics::physics::Keys;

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
    Bag,
    /// The bag, in the shop of this NPC.
    Sell(String),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Choice {
    /// Go to another page, or close.
    Open(Option<Page>),
    Take,
    Finish,
    Buy(String),
    Sell(String),
    Wear(String),
    RaiseStat(Stat),
    RaiseSkill(String),
    SwitchAuto,
}

pub(crate) enum Icon {
    Item(String),
    Skill(SkillIcon),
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
    pub(super) fn new(label: impl ToString, choice: Choice) -> Self {
        Self { choice, label: label.to_string(), icon: None, detail: default(), amount: default(), refusal: None }
    }
}

impl Contents {
    pub(super) fn said_by(npc: &Npc, text: &str, rows: Vec<Row>) -> Self {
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
                let selling = if npc.sells.is_empty() { "" } else { "\n[{bag}] sells from your bag." };
                Contents::said_by(npc, &format!("{}{selling}", npc.says), rows.chain([close("Goodbye")]).collect())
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
            Self::Bag => bag(hero, rules),
            Self::Sell(name) => selling(adventure.npc(name)?, hero),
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
