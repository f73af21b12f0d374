//! Which of the game's own sounds go with what happens.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::data::game_files::items::RED_POTION;
use crate::mechanics::damage::Stats;
use crate::play::combat::{ArrowKind, CombatEvent, Mob, MobHit};
use crate::play::level::Level;
use crate::window::view::GameArt;
use crate::window::view::game_art::Doll;

/// One sound to play.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cue {
    /// A path in the game's tree.
    pub of_game: Option<String>,
    /// Samara's, for when that is not there.
    pub own: Option<&'static str>,
}

impl From<&'static str> for Cue {
    fn from(own: &'static str) -> Self {
        Self { of_game: None, own: Some(own) }
    }
}

fn cue(path: String, own: Option<&'static str>) -> Cue {
    Cue { of_game: Some(path), own }
}

fn of_skill(id: u32, part: &str) -> Option<String> {
    (id > 0).then(|| format!("Sound/Skill.img/{id:07}/{part}"))
}

fn of_mob(kind: &str, part: &str) -> Option<String> {
    Some(format!("Sound/Mob.img/{:07}/{part}", kind.parse::<u32>().ok()?))
}

#[derive(SystemParam)]
pub(super) struct GameSounds<'w, 's> {
    pub art: Res<'w, GameArt>,
    level: Res<'w, Level>,
    mobs: Query<'w, 's, &'static Mob>,
    heroes: Query<'w, 's, (&'static Stats, &'static Doll)>,
}

impl GameSounds<'_, '_> {
    /// The game's counterpart of one of Samara's sounds. It has none for a landing or a miss.
    pub fn in_place_of(&self, own: &'static str) -> Option<Cue> {
        let name = match own {
            _ if !self.art.has_sounds() => return Some(own.into()),
            "land" | "miss" => return None,
            "drink" => return Some(cue(format!("Sound/Item.img/{RED_POTION:08}/Use"), Some(own))),
            "jump" => "Jump",
            "portal" => "Portal",
            "pickup" => "PickUpItem",
            "level_up" => "LevelUp",
            "fanfare" => "QuestClear",
            _ => return Some(own.into()),
        };
        Some(cue(format!("Sound/Game.img/{name}"), Some(own)))
    }

    /// None where Samara's are played.
    pub fn of_hit(&self, hit: &MobHit) -> Option<Vec<Cue>> {
        let mob = self.mobs.iter().find(|mob| mob.id() == hit.mob).and_then(|mob| of_mob(mob.kind_name(), "Damage"));
        let switch = self.level.map.switches.get((u32::MAX - hit.mob) as usize);
        let struck = mob.or_else(|| Some(self.art.map()?.box_at(switch?.at)?.sound.clone()));
        let struck = struck.filter(|_| self.art.has_sounds() && hit.damage > 0)?;
        Some([cue(struck, Some("hit"))].into_iter().chain(of_skill(hit.skill, "Hit").map(|it| cue(it, None))).collect())
    }

    /// None where Samara's are played.
    pub fn of_event(&self, event: &CombatEvent) -> Option<Vec<Cue>> {
        let game = |name: &str| cue(format!("Sound/Game.img/{name}"), None);
        Some(match event {
            _ if !self.art.has_sounds() => return None,
            &CombatEvent::Attacked { skill, weapon, kind, .. } => {
                let doll = self.heroes.iter().find(|(stats, _)| stats.weapon == weapon).map(|(_, doll)| doll);
                let is_bonk = kind == ArrowKind::Blow && (weapon.is_bow() || weapon == crate::combat::Weapon::Claw);
                let folder = doll.and_then(|doll| doll.weapon.as_ref()?.sounds.as_ref());
                let swing = folder.map(|folder| format!("{folder}/{}", if is_bonk { "Attack2" } else { "Attack" }));
                let own = Some(if kind == ArrowKind::Blow { "swing" } else { "shoot" });
                let swing = (kind != ArrowKind::Bolt).then_some(Cue { of_game: swing, own });
                let own = (kind == ArrowKind::Bolt).then_some("magic");
                swing.into_iter().chain([Cue { of_game: of_skill(skill, "Use"), own }]).collect()
            }
            &CombatEvent::Buffed { skill, .. } => vec![Cue { of_game: of_skill(skill, "Use"), own: Some("magic") }],
            CombatEvent::Defeated(kind) => vec![cue(of_mob(kind, "Die")?, Some("defeat")), game("DropItem")],
            CombatEvent::Warned { of_game, .. } => vec![cue((*of_game)?.sound("Attack"), None)],
            CombatEvent::Hurt { by, .. } => vec![cue((*by)?.sound("CharDam"), Some("hurt"))],
            CombatEvent::KnockedOut(_) => vec![game("Tombstone")],
            // These sound as the attack begins.
            CombatEvent::Loosed(..) | CombatEvent::Struck(_) | CombatEvent::Healed { .. } => Vec::new(),
            _ => return None,
        })
    }

    /// Those that are likely to be wanted in this map.
    pub fn likely(&self) -> Vec<String> {
        let of_game =
            ["jump", "portal", "pickup", "level_up"].into_iter().filter_map(|it| self.in_place_of(it)?.of_game);
        let of_mobs = self.mobs.iter().flat_map(|mob| ["Damage", "Die"].map(|part| of_mob(mob.kind_name(), part)));
        let weapons = self.heroes.iter().filter_map(|(_, doll)| doll.weapon.as_ref()?.sounds.as_ref());
        of_game.chain(of_mobs.flatten()).chain(weapons.map(|folder| format!("{folder}/Attack"))).collect()
    }
}
