//! What the game's data adds to the rules: its numbers for skills, and for an adventure its people and its items.
//!
//! It has thousands of those, so only the ones in play are laid over. No tuning holds any of this, so none is ever
//! saved, recorded or packed.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{GameFiles, GameMap};
use crate::data::adventure::{ItemKind, Npc};
use crate::data::catalog::Catalog;
use crate::data::tuning::{Preset, Rules, Tuning};
use crate::mechanics::damage::Skill;
use crate::plumbing::error::Error;

#[derive(Clone, Debug)]
pub(crate) struct GameLayer {
    pub game: GameFiles,
    /// The map that the players are in, and what portals call it.
    pub map: Option<(Arc<GameMap>, String)>,
    /// Those that are carried, or that lie about.
    pub items: BTreeSet<u32>,
}

/// Each tick compares two, so a map is known by its id.
impl PartialEq for GameLayer {
    fn eq(&self, other: &Self) -> bool {
        let [own, others] =
            [self, other].map(|it| (&it.game, it.map.as_ref().map(|(map, name)| (map.id, name)), &it.items));
        own == others
    }
}

/// A skill that a designer has changed keeps the designer's numbers.
fn is_built_in(skill: &Skill) -> bool {
    Preset::ALL.into_iter().any(|preset| Tuning::new(preset).rules.catalog.skill(&skill.name) == Some(skill))
}

impl GameLayer {
    /// With no map and no items.
    pub fn of(game: GameFiles) -> Self {
        Self { game, map: None, items: BTreeSet::new() }
    }

    pub fn over(&self, rules: &Rules) -> Rules {
        let mut rules = rules.clone();
        if rules.combat.follow_game_data {
            let catalog = Arc::make_mut(&mut rules.catalog);
            for skill in catalog.skills.iter_mut().filter(|skill| is_built_in(skill)) {
                self.game.numbers_for(skill).into_iter().flatten().for_each(|own| skill.clone_from(&own));
            }
            self.add_to_adventure(catalog);
        }
        rules
    }

    fn add_to_adventure(&self, catalog: &mut Catalog) {
        let Some(adventure) = &mut catalog.adventure else { return };
        let mut items = self.items.clone();
        if let Some((map, name)) = &self.map {
            for npc in map.npcs.iter().filter(|npc| npc.is_seen && !(npc.lines.is_empty() && npc.sells.is_empty())) {
                items.extend(&npc.sells);
                adventure.npcs.push(Npc {
                    name: npc.id.to_string(),
                    title: npc.name.as_ref().map(|known| known.name.clone()).unwrap_or_default(),
                    map: name.clone(),
                    at: npc.at.into(),
                    says: npc.lines.join(" "),
                    sells: npc.sells.iter().map(u32::to_string).collect(),
                    in_game: Some(npc.id),
                    ..Npc::default()
                });
            }
        }
        for item in items.into_iter().filter_map(|id| self.game.item(id)) {
            adventure.items.extend(adventure.item(&item.name).is_none().then(|| ItemKind::clone(&item)));
        }
        adventure.derive_heroes(&catalog.classes);
    }
}

impl GameFiles {
    /// Why built-in skills keep Samara's numbers, though the data has them.
    pub(super) fn skill_faults(&self) -> Vec<Error> {
        Catalog::built_in().skills.iter().filter_map(|skill| self.numbers_for(skill).err()).collect()
    }
}
