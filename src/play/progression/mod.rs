//! Plays an [`Adventure`](crate::adventure::Adventure) on top of the fight: levels, items, people and quests.
//!
//! All of it is in the tick and answers only to [`Keys`](crate::physics::Keys), shops and dialogue too, so it is rewound
//! and replayed like a jump. Each player has a [`Progress`], which is what it has gained, and a [`Panel`], which is what
//! it reads and chooses from. `growth`, `bag` and `quests` are the rules, and `play` has the systems. None of the
//! systems runs without an adventure.

mod bag;
#[cfg(test)]
mod class_tests;
mod flags;
mod growth;
mod guide;
mod hero;
mod outfit;
mod panel;
mod play;
mod player;
#[cfg(test)]
mod quest_tests;
mod quests;
mod save;
mod sheets;
mod talks;
#[cfg(test)]
pub(crate) mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

pub(crate) use flags::restore_flags;
pub(crate) use guide::{open_way_to, portal_toward, way_to};
pub(crate) use hero::Hero;
pub(crate) use outfit::wear;
pub(crate) use panel::{Choice, Icon, Page, Panel, Row};
pub(crate) use play::{ProgressEvent, Surroundings};
pub(crate) use player::{LeadPlayer, PlayerState, PlayerStateItem};
pub(crate) use quests::Objective;
pub(crate) use save::{Found, Save, SaveFile};
pub(crate) use sheets::describe;

use crate::data::adventure::{Adventure, Points};
use crate::data::game_files::Equipment;
use crate::mechanics::physics::PhysicsSystems;
use crate::play::combat::{CombatConfig, CombatSystems, Inventory};
use crate::play::level::switches::SwitchSystems;
use crate::plumbing::snapshot::RegisterSnapshot;

/// What a player has gained in an adventure, apart from what it carries. At level 0, no adventure has begun.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Progress {
    /// Empty for the first class, in an adventure that is written for it.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub class: String,
    pub level: u32,
    /// Toward the next level.
    pub exp: u64,
    /// The points spent on each stat, and on each skill.
    pub stats: Points,
    pub skills: BTreeMap<String, u32>,
    /// Points wait for the player to spend them.
    pub by_hand: bool,
    /// Gear that the player has chosen over the best.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub worn: BTreeSet<String>,
    /// The ids of what it wears of the game's own equipment. A hero outside an adventure has this too.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub outfit: Vec<u32>,
    /// What the data says of those.
    #[serde(skip)]
    equipment: Vec<Arc<Equipment>>,
    /// Version 1 of saves has the bag here. [`Hero::checked`] moves it.
    #[serde(rename = "items", skip_serializing)]
    old_items: BTreeMap<String, u32>,
    /// The names of quests.
    pub done: BTreeSet<String>,
    /// Each quest that is under way, with the mobs of each kind that have been defeated for it.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub active: BTreeMap<String, BTreeMap<String, u32>>,
    /// The one that the gold arrow leads on with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub followed: Option<String>,
    /// Saves from before version 3 have one quest under way, in these two. [`Hero::checked`] moves it.
    #[serde(rename = "taken", skip_serializing)]
    old_taken: Option<String>,
    #[serde(rename = "defeated", skip_serializing)]
    old_defeated: BTreeMap<String, u32>,
    /// The `world:` flags that are on.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub flags: BTreeSet<String>,
    /// Of the flags that talks and quests depend on, those that are on now.
    #[serde(skip)]
    flags_on: BTreeSet<String>,
    pub deaths: u32,
    pub played_ms: u64,
    /// What `--set` gave the hero, by key. It holds at every level, and is no part of a save.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub fixed: BTreeMap<String, String>,
}

/// One player in one adventure: all that its rules ask about.
#[derive(Clone, Copy)]
pub(crate) struct Adventurer<'a> {
    pub progress: &'a Progress,
    pub bag: &'a Inventory,
    pub adventure: &'a Adventure,
}

impl Progress {
    pub fn with<'a>(&'a self, bag: &'a Inventory, adventure: &'a Adventure) -> Adventurer<'a> {
        Adventurer { progress: self, bag, adventure: adventure.of(&self.class) }
    }
}

/// The systems that follow the fight in a tick.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ProgressionSystems;

/// The world waits while any player's panel is open.
pub(crate) fn is_running(panels: Query<&Panel>) -> bool {
    panels.iter().all(|panel| panel.page.is_none())
}

pub(crate) fn add_to(app: &mut App, schedule: impl ScheduleLabel + Clone) {
    let in_adventure = |config: Res<CombatConfig>| config.rules.adventure().is_some();
    let before = (play::use_panel, play::drink).chain().after(SwitchSystems::Follow).before(CombatSystems::Decide);
    let after = (play::reward_kills.run_if(is_running), play::follow_fight, flags::share, play::rebuild)
        .chain()
        .after(SwitchSystems::SetOff);
    app.configure_sets(schedule.clone(), (CombatSystems::Decide, CombatSystems::Resolve).run_if(is_running));
    app.configure_sets(schedule.clone(), (SwitchSystems::Pull, SwitchSystems::SetOff).run_if(is_running));
    for stage in PhysicsSystems::ORDER {
        app.configure_sets(schedule.clone(), stage.run_if(is_running));
    }
    app.snapshot_component::<Progress>()
        .snapshot_component::<Panel>()
        .add_message::<ProgressEvent>()
        .add_systems(schedule, (before, after.in_set(ProgressionSystems)).run_if(in_adventure));
}
