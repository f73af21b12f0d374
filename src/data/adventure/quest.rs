//! What people ask for.

use std::fmt::{self, Display};

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::{Adventure, MAX_ROWS, text_fault, title_of};
use crate::data::map::Condition;
use crate::plumbing::error::quoted;
use crate::plumbing::fields::{Apart, Main, Names, Prose};
use crate::plumbing::files::ron::is_default;
use crate::plumbing::name_list::NameList;

#[derive(Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Quest {
    #[reflect(@Apart)]
    pub name: String,
    /// What the player sees.
    #[serde(skip_serializing_if = "is_default")]
    pub title: String,
    /// The quests that must be done first. Without this, it comes after the one before it in the list.
    #[reflect(@Names::Quest)]
    #[serde(skip_serializing_if = "is_default")]
    pub after: Option<Vec<String>>,
    /// The NPC who offers it.
    #[reflect(@Main, @Names::Npc)]
    pub from: String,
    /// The one to report to, if that is another.
    #[reflect(@Names::Npc)]
    #[serde(skip_serializing_if = "is_default")]
    pub to: Option<String>,
    /// What the NPC says. Each is a page.
    #[reflect(@Main, @Prose)]
    pub offer: Vec<String>,
    /// With none, it is an errand to the NPC in `to`.
    #[reflect(@Main)]
    #[serde(skip_serializing_if = "is_default")]
    pub needs: Vec<Need>,
    /// The map to hunt in. The gold arrow leads there.
    #[reflect(@Main, @Names::Map)]
    #[serde(skip_serializing_if = "is_default")]
    pub map: Option<String>,
    /// Shown under its needs.
    #[serde(skip_serializing_if = "is_default")]
    pub hint: String,
    /// The words at its end.
    #[reflect(@Main, @Prose)]
    pub thanks: String,
    #[reflect(@Main)]
    #[serde(skip_serializing_if = "is_default")]
    pub exp: u32,
    #[reflect(@Main)]
    #[serde(skip_serializing_if = "is_default")]
    pub coins: u32,
    /// Given at its end.
    #[reflect(@Main, @Names::Item)]
    #[serde(skip_serializing_if = "is_default")]
    pub items: Vec<(String, u32)>,
    /// A side quest: the adventure can end without it.
    #[reflect(@Main)]
    #[serde(skip_serializing_if = "is_default")]
    pub optional: bool,
    /// It is offered again once it is done.
    #[reflect(@Main)]
    #[serde(skip_serializing_if = "is_default")]
    pub repeats: bool,
    /// It is only offered while all of these flags are on.
    #[reflect(@Main, @Names::Flag)]
    #[serde(skip_serializing_if = "is_default")]
    pub when: NameList,
    /// And while none of these is.
    #[reflect(@Names::Flag)]
    #[serde(skip_serializing_if = "is_default")]
    pub unless: NameList,
}

#[derive(Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Need {
    /// This many of a kind of mob.
    Defeat(#[reflect(@Names::Mob)] String, u32),
    /// This many of an item, which are handed over.
    Bring(#[reflect(@Names::Item)] String, u32),
    /// An item, which is kept, beside any that are handed over. For gear, a better piece will do.
    Have(#[reflect(@Names::Item)] String),
    Level(u32),
}

impl Display for Need {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Defeat(mob, count) => write!(f, "defeat {count} {}", quoted(mob)),
            Self::Bring(item, count) => write!(f, "bring {count} {}", quoted(item)),
            Self::Have(item) => write!(f, "have {}", quoted(item)),
            Self::Level(level) => write!(f, "reach level {level}"),
        }
    }
}

impl Need {
    /// Whether defeating this kind of mob helps.
    pub fn is_met_by(&self, kind: &str, adventure: &Adventure) -> bool {
        match self {
            Self::Defeat(name, _) => name == kind,
            // Any mob's coins will do for that.
            Self::Have(item) if adventure.sellers(item).next().is_some() => false,
            Self::Bring(item, _) | Self::Have(item) => adventure.drops_of(item).any(|drop| drop.is_from(kind)),
            Self::Level(_) => false,
        }
    }

    pub fn item(&self) -> Option<&str> {
        if let Self::Bring(item, _) | Self::Have(item) = self { Some(item) } else { None }
    }
}

impl Quest {
    pub fn title(&self) -> String {
        title_of(&self.name, &self.title)
    }

    pub fn condition(&self) -> Condition {
        Condition { when: self.when, unless: self.unless }
    }

    /// The NPC to report to.
    pub fn taker(&self) -> &str {
        self.to.as_ref().unwrap_or(&self.from)
    }

    /// How many of an item are handed over at its end.
    pub fn takes(&self, item: &str) -> u32 {
        let brought = self.needs.iter().find_map(|need| match need {
            Need::Bring(name, count) if name == item => Some(*count),
            _ => None,
        });
        brought.unwrap_or(0)
    }

    /// How many of an item must be in the bag at its end.
    pub fn asks_for(&self, item: &str) -> u32 {
        let is_shown = self.needs.iter().any(|need| matches!(need, Need::Have(name) if name == item));
        self.takes(item).saturating_add(is_shown.into())
    }

    pub fn gives(&self, item: &str) -> u32 {
        self.items.iter().filter(|(name, _)| name == item).fold(0, |sum, (_, count)| sum.saturating_add(*count))
    }

    pub(super) fn fault(&self) -> Option<&'static str> {
        let is_too_long = self.needs.len().max(self.items.len()).max(self.offer.len()) > MAX_ROWS;
        (is_too_long.then_some("`offer`, `needs` and `items` each have at most 10 entries"))
            .or(text_fault(self.offer.iter().chain([&self.title, &self.hint, &self.thanks])))
    }
}
