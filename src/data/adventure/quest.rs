//! People, and what they ask for.

use std::fmt::{self, Display};

use bevy::math::DVec2;
use serde::{Deserialize, Serialize};

use super::{is_same_map, text_fault};
use crate::data::map::ArtName;
use crate::data::map::Condition;
use crate::mechanics::physics::Body;
use crate::plumbing::error::quoted;
use crate::plumbing::files::ron::is_default;
use crate::plumbing::name_list::NameList;
use crate::plumbing::number::Point;

/// More would not fit in a panel.
const MAX_ROWS: usize = 10;

const TALKING_REACH: DVec2 = DVec2::new(75.0, 45.0);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Npc {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub title: String,
    pub look: ArtName,
    /// As a portal would name it.
    pub map: String,
    pub at: Point,
    /// The greeting, when there is no quest to speak of.
    #[serde(default, skip_serializing_if = "is_default")]
    pub says: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub sells: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub when: NameList,
    #[serde(default, skip_serializing_if = "is_default")]
    pub unless: NameList,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Quest {
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub title: String,
    /// The NPC who offers it.
    pub from: String,
    /// The one to report to, if that is another.
    #[serde(skip_serializing_if = "is_default")]
    pub to: Option<String>,
    /// Each is a page.
    pub offer: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub needs: Vec<Need>,
    /// The map to hunt in.
    #[serde(skip_serializing_if = "is_default")]
    pub map: Option<String>,
    /// Shown under its needs.
    #[serde(skip_serializing_if = "is_default")]
    pub hint: String,
    pub thanks: String,
    #[serde(skip_serializing_if = "is_default")]
    pub exp: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub coins: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub items: Vec<(String, u32)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Need {
    /// This many of a kind of mob.
    Defeat(String, u32),
    /// This many of an item, which are handed over.
    Bring(String, u32),
    /// An item, which is kept, beside any that are handed over. For a bow, a better one will do.
    Have(String),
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
    pub fn item(&self) -> Option<&str> {
        if let Self::Bring(item, _) | Self::Have(item) = self { Some(item) } else { None }
    }
}

impl Npc {
    /// Whether a body in its map stands near enough to talk.
    pub fn can_hear(&self, body: &Body) -> bool {
        body.floor().is_some() && (self.at.vector() - body.position()).abs().cmple(TALKING_REACH).all()
    }

    pub fn condition(&self) -> Condition {
        Condition { when: self.when, unless: self.unless }
    }

    pub fn is_in(&self, map: &str) -> bool {
        is_same_map(&self.map, map)
    }

    pub(super) fn fault(&self) -> Option<&'static str> {
        (self.sells.len() > MAX_ROWS)
            .then_some("a shop sells at most 10 things")
            .or(text_fault([&self.title, &self.says]))
    }
}

impl Quest {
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
