//! What the player reads and chooses from: a talk, a shop, the bag, the quest log or the character sheet.
//!
//! A panel is a text and some rows. The view draws them, the bot reads them, and the tick acts on the chosen one.

use bevy::prelude::*;

use super::sheets::{bag, character, selling};
use super::talks;
use super::{Adventurer, Progress};
use crate::data::adventure::{ItemKind, Npc, title_of};
use crate::data::tuning::Rules;
use crate::mechanics::damage::{Skill, SkillIcon, Stat};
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
    /// What this NPC says to an answer, and the place of the talk that had it.
    Reply(String, String, usize),
    /// A page of this quest's offer.
    Offer(String, usize),
    Thanks(String),
    Log,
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
    Take(String),
    Finish(String),
    Follow(String),
    /// By its place in the talk.
    Answer(usize),
    Buy(String),
    Sell(String),
    Wear(String),
    RaiseStat(Stat),
    RaiseSkill(String),
    SwitchAuto,
}

/// Each has Samara's picture, and the id of the game's own.
#[derive(Clone, PartialEq)]
pub(crate) enum Icon {
    Item(String, Option<u32>),
    Skill(SkillIcon, u32),
}

impl Icon {
    pub fn of_item(item: &ItemKind) -> Self {
        Self::Item(item.icon(), item.name.parse().ok())
    }

    pub fn of_skill(skill: &Skill) -> Self {
        Self::Skill(skill.icon.clone(), skill.id())
    }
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
    /// Who speaks.
    pub portrait: Option<Npc>,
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
        Self { title: title_of(&npc.name, &npc.title), portrait: Some(npc.clone()), text: text.to_owned(), rows }
    }
}

impl Page {
    /// None if the data has changed, and no longer has it.
    pub fn contents(&self, hero: Adventurer, rules: &Rules) -> Option<Contents> {
        let Adventurer { progress, adventure, .. } = hero;
        let close = |label: &str| Row::new(label, Choice::Open(None));
        Some(match self {
            Self::Greeting(name) => talks::greeting(adventure.npc(name)?, hero),
            Self::Reply(name, text, talk) => {
                let npc = adventure.npc(name)?;
                let next = Self::after_answer(npc, *talk, hero);
                Contents::said_by(
                    npc,
                    text,
                    vec![Row::new(if next.is_some() { "Go on" } else { "Goodbye" }, Choice::Open(next))],
                )
            }
            Self::Offer(quest, page) => talks::offer(adventure.quest(quest)?, *page, hero)?,
            Self::Thanks(quest) => talks::thanks(adventure.quest(quest)?, hero)?,
            Self::Log => talks::log(hero, rules),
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
