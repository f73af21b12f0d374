//! What a designer starts from: a small game, and the least that an adventure needs.

use std::path::Path;

use crate::data::adventure::{Adventure, Effect, ItemKind};
use crate::data::catalog::Catalog;
use crate::data::project::{NEW_GAME, Project};
use crate::data::tuning::Tuning;
use crate::data::tuning::file::load_data;
use crate::mechanics::damage::{Class, FIRST_CLASS, Stat};
use crate::plumbing::error::Result;
use crate::plumbing::files::ron::{self, written_over};
use crate::plumbing::files::{MEGABYTE, read_text, write_atomically};

impl Adventure {
    /// With no people or quests. The hero grows and starts as in the built-in adventure, if that has the class.
    pub fn empty(class: &Class, catalog: &Catalog) -> Self {
        let built_in = Tuning::of_project(&Project::adventure()).expect("the built-in project is valid").rules.catalog;
        let like = built_in.adventure.as_ref().expect("it has an adventure").of(&class.name);
        let is_basic = |item: &&ItemKind| {
            ["red-potion", "blue-potion"].contains(&&*item.name)
                || like.start_with.iter().any(|(name, _)| *name == item.name)
        };
        let mut own = Self::default();
        (own.growth, own.start_with) = (like.growth.clone(), like.start_with.clone());
        // That adventure has some skills of its own.
        own.growth.skills.retain(|(name, _)| catalog.skill(name).is_some());
        own.items.extend(like.items.iter().filter(is_basic).cloned());
        own.class.extend((class.name != FIRST_CLASS).then_some(&*class.name));
        if built_in.playable().iter().all(|it| it.name != class.name) {
            let main = Stat::ALL.into_iter().max_by_key(|stat| stat.of(&class.stats)).unwrap_or(Stat::Dex);
            (own.growth.stats[main], own.growth.auto[main]) = (20, 7);
            let skills = catalog.levelled().filter(|skill| class.knows(skill));
            own.growth.skills =
                skills.zip((2..).step_by(2)).map(|(skill, level)| (skill.name.clone(), level)).collect();
            for item in own.items.iter_mut().filter(|item| item.gear().is_some()) {
                item.effect = Effect::Weapon { kind: class.stats.weapon, attack: 17, magic: 12, level: 1 };
            }
        }
        own
    }
}

impl Project {
    /// Makes a game with one NPC, one quest and one mob, for a hero of this class, in a folder that is new or empty.
    /// With no name, it has the folder's.
    pub fn create_game(folder: &Path, name: Option<&str>, class: &Class) -> Result<Self> {
        let project = Self::copy_built_in(NEW_GAME, folder)?;
        let project = name.map_or(Ok(project.clone()), |name| project.with("name", &ron::write(&name, 0)))?;
        let path = project.data.as_deref().expect("the built-in project has data");
        let (old, empty) = (load_data(path)?, Adventure::empty(class, &Catalog::built_in()));
        let mut new = old.clone();
        if let Some(adventure) = &mut new.adventure {
            let wares = Vec::from_iter(empty.items.iter().filter(|item| item.price > 0).map(|item| item.name.clone()));
            adventure.npcs.iter_mut().for_each(|npc| npc.sells.clone_from(&wares));
            (adventure.class, adventure.growth, adventure.start_with, adventure.items) =
                (empty.class, empty.growth, empty.start_with, empty.items);
        }
        write_atomically(
            path,
            written_over(&read_text(path, MEGABYTE)?, &old.to_file()?, &new.to_file()?)?.as_bytes(),
        )?;
        Ok(project)
    }
}
