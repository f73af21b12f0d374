//! People, and what they say.

use bevy::math::DVec2;
use bevy::reflect::Reflect;
use bevy::reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

use super::{MAX_ROWS, is_same_map, text_fault};
use crate::data::map::{ArtName, Condition};
use crate::mechanics::physics::Body;
use crate::plumbing::fields::{Apart, Main, Names, Prose};
use crate::plumbing::files::ron::is_default;
use crate::plumbing::name_list::NameList;
use crate::plumbing::number::Point;

const MAX_TALKS: usize = 32;

#[derive(Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Npc {
    #[reflect(@Apart)]
    pub name: String,
    /// What the player sees.
    #[reflect(@Main)]
    #[serde(default, skip_serializing_if = "is_default")]
    pub title: String,
    #[reflect(@Main)]
    pub look: ArtName,
    #[reflect(@Names::Map)]
    pub map: String,
    pub at: Point,
    /// The greeting, when there is no quest to speak of and none of the talks holds.
    #[reflect(@Main, @Prose)]
    #[serde(default, skip_serializing_if = "is_default")]
    pub says: String,
    /// With any of these, the NPC keeps a shop.
    #[reflect(@Main, @Names::Item)]
    #[serde(default, skip_serializing_if = "is_default")]
    pub sells: Vec<String>,
    /// Greetings that depend on flags, or offer answers. The first that holds is said.
    #[reflect(@Main)]
    #[serde(default, skip_serializing_if = "is_default")]
    pub talks: Vec<Talk>,
    /// The NPC is only there while all of these are on.
    #[reflect(@Names::Flag)]
    #[serde(default, skip_serializing_if = "is_default")]
    pub when: NameList,
    /// And while none of these is.
    #[reflect(@Names::Flag)]
    #[serde(default, skip_serializing_if = "is_default")]
    pub unless: NameList,
    /// Its id, if it is one of the game's own. It is then drawn with its map.
    #[reflect(ignore)]
    #[serde(skip)]
    pub in_game: Option<u32>,
}

#[derive(Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Default)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Talk {
    /// It holds while all of these are on.
    #[reflect(@Names::Flag)]
    #[serde(skip_serializing_if = "is_default")]
    pub when: NameList,
    /// And while none of these is.
    #[reflect(@Names::Flag)]
    #[serde(skip_serializing_if = "is_default")]
    pub unless: NameList,
    #[reflect(@Prose)]
    pub says: String,
    /// What the player can choose to say.
    #[serde(skip_serializing_if = "is_default")]
    pub answers: Vec<Answer>,
}

#[derive(Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Default)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Answer {
    /// The player's words.
    #[reflect(@Main)]
    pub text: String,
    /// What the NPC says to that.
    #[reflect(@Main, @Prose)]
    #[serde(skip_serializing_if = "is_default")]
    pub reply: String,
    /// The flags that it turns on. One that starts with `world:` is remembered in other maps, and saved.
    #[reflect(@Main, @Names::Flag)]
    #[serde(skip_serializing_if = "is_default")]
    pub sets: NameList,
    /// It is only offered while all of these are on.
    #[reflect(@Names::Flag)]
    #[serde(skip_serializing_if = "is_default")]
    pub when: NameList,
    /// And while none of these is.
    #[reflect(@Names::Flag)]
    #[serde(skip_serializing_if = "is_default")]
    pub unless: NameList,
}

impl Talk {
    pub fn condition(&self) -> Condition {
        Condition { when: self.when, unless: self.unless }
    }
}

impl Answer {
    pub fn condition(&self) -> Condition {
        Condition { when: self.when, unless: self.unless }
    }
}

impl Npc {
    pub const TALKING_REACH: DVec2 = DVec2::new(75.0, 45.0);
    /// The game's own sellers were clicked on, and many stand behind a high counter.
    const COUNTER_REACH: DVec2 = DVec2::new(90.0, 160.0);

    /// Whether a body in its map stands near enough to talk.
    pub fn can_hear(&self, body: &Body) -> bool {
        let has_counter = self.in_game.is_some() && !self.sells.is_empty();
        let reach = if has_counter { Self::COUNTER_REACH } else { Self::TALKING_REACH };
        body.floor().is_some() && (self.at.vector() - body.position()).abs().cmple(reach).all()
    }

    pub fn condition(&self) -> Condition {
        Condition { when: self.when, unless: self.unless }
    }

    pub fn is_in(&self, map: &str) -> bool {
        is_same_map(&self.map, map)
    }

    pub fn answers(&self) -> impl Iterator<Item = (&Talk, &Answer)> {
        self.talks.iter().flat_map(|talk| talk.answers.iter().map(move |answer| (talk, answer)))
    }

    /// Whether any answer to it turns this flag on.
    pub fn can_set(&self, flag: &str) -> bool {
        self.answers().any(|(_, answer)| answer.sets.has(flag))
    }

    /// Those that its talks and their answers depend on.
    pub fn flags_of_talks(&self) -> impl Iterator<Item = &String> {
        let conditions = self.talks.iter().map(Talk::condition).chain(self.answers().map(|(_, it)| it.condition()));
        conditions.flat_map(|condition| condition.names().map(|name| -> &String { name }))
    }

    pub fn texts(&self) -> impl Iterator<Item = &String> {
        let of_answers = self.answers().flat_map(|(_, answer)| [&answer.text, &answer.reply]);
        self.talks.iter().map(|talk| &talk.says).chain(of_answers).chain([&self.says])
    }

    pub(super) fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let of_talks = self.talks.iter_mut().flat_map(|talk| {
            talk.answers.iter_mut().flat_map(|answer| [&mut answer.text, &mut answer.reply]).chain([&mut talk.says])
        });
        of_talks.chain([&mut self.says])
    }

    pub(super) fn fault(&self) -> Option<&'static str> {
        let has_too_many = self.talks.len() > MAX_TALKS || self.talks.iter().any(|talk| talk.answers.len() > MAX_ROWS);
        let mut set = self.answers().flat_map(|(_, answer)| answer.sets.names());
        let faults = [
            (self.sells.len() > MAX_ROWS, "a shop sells at most 10 things"),
            (has_too_many, "an NPC has at most 32 `talks`, each with 10 `answers`"),
            (
                set.any(|flag| crate::data::map::flags::Scope::is_of_story(flag)),
                "an answer cannot set a `quest:` or an `item:` flag",
            ),
        ];
        let fault = faults.into_iter().find(|(found, _)| *found).map(|(_, fault)| fault);
        fault.or(text_fault(self.texts().chain([&self.title])))
    }
}
