//! One adventure, for several classes. It is written for one, and says what is different for each of the others.
//!
//! Each hero's own version is worked out as the data is read, so the rules only ever see a plain adventure.

use std::collections::{BTreeMap, BTreeSet};

use bevy::reflect::Reflect;
use bevy::reflect::std_traits::ReflectDefault;
use serde::{Deserialize, Serialize};

use super::{Adventure, Growth, Need, Npc, Points, text_fault};
use crate::mechanics::damage::{Class, Weapon};
use crate::plumbing::constants::Curve;
use crate::plumbing::fields::Names;
use crate::plumbing::files::ron::is_default;

const MAX_HEROES: usize = 16;
const MAX_WORDS: usize = 64;

#[derive(Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Default)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct HeroKind {
    #[reflect(@Names::Class)]
    pub class: String,
    pub growth: OwnGrowth,
    /// For an item, the one that this hero starts with, finds, buys and is asked for in its place. `""` is none.
    #[reflect(@Names::Item)]
    #[serde(skip_serializing_if = "is_default")]
    pub swaps: BTreeMap<String, String>,
    /// Pieces of what people say, each with what they say to this hero instead. They apply in turn.
    #[serde(skip_serializing_if = "is_default")]
    pub words: Vec<(String, String)>,
}

macro_rules! own_growth {
    ($($(#[$mark:meta])* $field:ident: $type:ty,)*) => {
        /// The fields of [`Growth`] that may differ by hero.
        #[derive(Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Default)]
        #[serde(default, deny_unknown_fields)]
        pub(crate) struct OwnGrowth {
            $($(#[$mark])* #[serde(skip_serializing_if = "is_default")] $field: Option<$type>,)*
        }

        impl OwnGrowth {
            fn over(&self, usual: &Growth) -> Growth {
                let Self { $($field,)* } = self.clone();
                let usual = usual.clone();
                Growth { $($field: $field.unwrap_or(usual.$field),)* ..usual }
            }
        }
    };
}

own_growth! {
    hp: Curve,
    mp: Curve,
    mastery: Curve,
    stats: Points,
    auto: Points,
    accuracy_per_dex: f64,
    accuracy_per_luk: f64,
    hp_per_str: f64,
    mp_per_int: f64,
    #[reflect(@Names::Skill)]
    skills: Vec<(String, u32)>,
}

/// It follows from the other fields, so it makes no difference between two adventures.
#[derive(Clone, Debug, Default)]
pub(super) struct Derived {
    /// Those of the class that it is written for.
    pub weapons: Vec<Weapon>,
    versions: Vec<Adventure>,
    /// The flags that its talks and quests depend on.
    pub flags: Vec<String>,
}

impl PartialEq for Derived {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl HeroKind {
    pub(super) fn item_names_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.swaps.values_mut()
    }

    /// Gives whether the item is still there.
    fn swap(&self, item: &mut String) -> bool {
        self.swaps.get(item).into_iter().for_each(|other| item.clone_from(other));
        !item.is_empty()
    }

    fn version_of(&self, usual: &Adventure) -> Adventure {
        let mut own = Adventure { class: self.class.clone(), heroes: Vec::new(), ..usual.clone() };
        own.growth = self.growth.over(&usual.growth);
        own.start_with.retain_mut(|(item, _)| self.swap(item));
        own.drops.retain_mut(|drop| self.swap(&mut drop.item));
        own.npcs.iter_mut().for_each(|npc| npc.sells.retain_mut(|item| self.swap(item)));
        for quest in &mut own.quests {
            quest.items.retain_mut(|(item, _)| self.swap(item));
            quest.needs.retain_mut(|need| match need {
                Need::Bring(item, _) | Need::Have(item) => self.swap(item),
                _ => true,
            });
        }
        for text in own.texts_mut() {
            for (old, new) in &self.words {
                // A text that grew each time would grow without end.
                if text.len() < 4 * super::MAX_LETTERS {
                    *text = text.replace(old, new);
                }
            }
        }
        own
    }
}

impl Adventure {
    /// As the class with this name plays it.
    pub fn of(&self, class: &str) -> &Self {
        self.derived.versions.iter().find(|version| version.class == class).unwrap_or(self)
    }

    /// Call after any change.
    pub fn derive_heroes(&mut self, classes: &[Class]) {
        let weapons =
            |name: &str| classes.iter().find(|it| it.name == name).or(classes.first()).map(|it| it.weapons.clone());
        let of_talks = self.npcs.iter().flat_map(Npc::flags_of_talks);
        let flags = BTreeSet::from_iter(
            of_talks.chain(self.quests.iter().flat_map(|it| it.condition().names().map(|name| -> &String { name }))),
        );
        let flags = Vec::from_iter(flags.into_iter().cloned());
        let derived = |class: &str| Derived {
            weapons: weapons(class).unwrap_or_default(),
            versions: Vec::new(),
            flags: flags.clone(),
        };
        self.derived = derived(&self.class);
        let version = |hero: &HeroKind| Self { derived: derived(&hero.class), ..hero.version_of(self) };
        self.derived.versions = self.heroes.iter().map(version).collect();
    }

    fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let of_quests = self
            .quests
            .iter_mut()
            .flat_map(|it| it.offer.iter_mut().chain([&mut it.title, &mut it.hint, &mut it.thanks]));
        of_quests.chain(self.npcs.iter_mut().flat_map(Npc::texts_mut)).chain([&mut self.ending])
    }

    /// Each hero's `words` that nobody says, and `swaps` of items that are not there, with that hero's class.
    pub fn idle_changes(&self) -> Vec<(&str, &str)> {
        let mut idle = Vec::new();
        for hero in &self.heroes {
            idle.extend(hero.swaps.keys().filter(|item| self.item(item).is_none()).map(|item| (&*hero.class, &**item)));
            for (count, (old, _)) in hero.words.iter().enumerate() {
                let mut so_far =
                    HeroKind { words: hero.words[..count].to_vec(), ..HeroKind::default() }.version_of(self);
                idle.extend(so_far.texts_mut().all(|text| !text.contains(old)).then_some((&*hero.class, &**old)));
            }
        }
        idle
    }

    pub(super) fn hero_fault(&self) -> Option<(&str, &'static str)> {
        self.heroes.iter().enumerate().find_map(|(place, hero)| {
            let fault = if place >= MAX_HEROES || hero.words.len() > MAX_WORDS {
                Some("there may be at most 16 `heroes`, each with 64 `words`")
            } else if hero.class.is_empty()
                || hero.class == self.class
                || self.heroes[..place].iter().any(|it| it.class == hero.class)
            {
                Some("each of the `heroes` needs a `class` of its own")
            } else if hero.words.iter().any(|(old, _)| old.is_empty()) {
                Some("the first of a pair of `words` cannot be empty")
            } else {
                hero.growth.over(&self.growth).fault().or(text_fault(hero.words.iter().map(|(_, new)| new)))
            };
            Some((&*hero.class, fault?))
        })
    }
}
