//! What the fight announces, for the view and the game to react to.

use bevy::math::DVec2;
use bevy::prelude::*;

use super::{ArrowKind, Impact, Item, PlayerId, Weapon};
use crate::data::catalog::AttackKind;
use crate::data::game_files::GameAttack;
use crate::plumbing::name_list::NameList;

/// An arrow or a blow has reached a mob.
#[derive(Message, Reflect, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MobHit {
    /// The mob's id.
    pub mob: u32,
    /// What was rolled, and what the mob lost. A miss is 0.
    pub damage: u32,
    /// Whether it was a critical hit.
    pub critical: bool,
    /// The top of the mob's head.
    pub position: DVec2,
    /// Its place in the attack's stack of numbers.
    pub(crate) line: u32,
    pub(crate) impact: Impact,
    /// The id of the skill, and the way that it was sent.
    pub(crate) skill: u32,
    pub(crate) facing: f64,
}

/// Something for the view to show or play.
#[derive(Message, Clone, Debug, PartialEq)]
pub(crate) enum CombatEvent {
    Attacked {
        at: DVec2,
        facing: f64,
        kind: ArrowKind,
        /// Its id.
        skill: u32,
        weapon: Weapon,
        /// The animation that the weapon leaves in the air, if any, and when it hits.
        trail: String,
        hit_ms: f64,
        glow: Option<(u8, u8, u8)>,
    },
    /// A missile with this look has left the hero, or a blow has fallen.
    Loosed(ArrowKind, String),
    Healed {
        at: DVec2,
        amount: u32,
    },
    /// A name to flash over the archer.
    Announce {
        at: DVec2,
        text: String,
    },
    Hurt {
        who: PlayerId,
        at: DVec2,
        damage: u32,
        by: Option<GameAttack>,
    },
    /// This player's HP has run out.
    KnockedOut(PlayerId),
    Buffed {
        at: DVec2,
        facing: f64,
        skill: u32,
        glow: Option<(u8, u8, u8)>,
    },
    /// A mob has begun to wind up an attack.
    Warned {
        is_boss: bool,
        of_game: Option<GameAttack>,
    },
    /// And has made it.
    Struck(AttackKind),
    /// A phase of the mob with this title has begun.
    Phase {
        who: String,
        says: String,
        flag: NameList,
    },
    /// A mob of this kind has died.
    Defeated(String),
    PickedUp {
        by: PlayerId,
        at: DVec2,
        item: Item,
    },
    /// Why an attack key did nothing just now.
    Refused(String),
    /// The same, when the archer lacks the skill, the MP or the arrows.
    Lacking(String),
}
