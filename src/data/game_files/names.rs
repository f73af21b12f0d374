//! What the game calls its maps, mobs, NPCs and items.

use std::collections::HashMap;
use std::sync::OnceLock;

use super::GameFiles;
use crate::data::formats::Node;
use crate::plumbing::error::{Error, Result, printable, quoted};
use crate::plumbing::names::matching;

const MAX_LETTERS: usize = 80;
const MAX_LISTED: usize = 8;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Name {
    pub name: String,
    /// A map's street, or an NPC's job.
    pub detail: String,
}

type Table = OnceLock<Result<HashMap<u32, Name>>>;

/// Each is read when it is first needed.
#[derive(Default)]
pub(super) struct Names {
    maps: Table,
    mobs: Table,
    npcs: Table,
    items: Table,
}

pub(super) fn one_line(text: &str, most_letters: usize) -> String {
    let words = Vec::from_iter(text.split_whitespace().take(most_letters));
    printable(words.join(" ")).chars().take(most_letters).collect()
}

/// Entries may be sorted into folders, as maps are by region.
fn collect(folder: &Node, fields: [&str; 2], table: &mut HashMap<u32, Name>) {
    for entry in &folder.children {
        let [name, detail] = fields.map(|field| one_line(entry.text(field).unwrap_or_default(), MAX_LETTERS));
        match entry.index() {
            Some(id) if !name.is_empty() => _ = table.entry(id).or_insert(Name { name, detail }),
            Some(_) => {}
            None => collect(entry, fields, table),
        }
    }
}

/// The id that goes by `name`, if there is any. The game gives many things one name, and only an id tells them apart.
pub(super) fn only_id<'a>(thing: &str, name: &str, named: impl Iterator<Item = (&'a str, u32)>) -> Result<Option<u32>> {
    let found = matching(name.trim(), named);
    if found.len() < 2 {
        return Ok(found.first().map(|(_, id)| *id));
    }
    let ids: Vec<String> = found.iter().take(MAX_LISTED).map(|(_, id)| id.to_string()).collect();
    let more = if found.len() > MAX_LISTED { " and more" } else { "" };
    Err(Error::new(format!("the {thing} {} could be {}{more}: name it by its id", quoted(name), ids.join(", "))))
}

impl GameFiles {
    fn name<'a>(&self, table: &'a Table, image: &str, fields: [&str; 2], id: u32) -> Option<&'a Name> {
        let read = || {
            let mut table = HashMap::new();
            collect(&self.image_file(image)?.read()?, fields, &mut table);
            Ok(table)
        };
        table.get_or_init(read).as_ref().ok()?.get(&id)
    }

    pub fn map_name(&self, id: u32) -> Option<&Name> {
        self.name(&self.0.names.maps, "String/Map.img", ["mapName", "streetName"], id)
    }

    pub fn mob_name(&self, id: u32) -> Option<&Name> {
        self.name(&self.0.names.mobs, "String/Mob.img", ["name", "func"], id)
    }

    pub(super) fn npc_name(&self, id: u32) -> Option<&Name> {
        self.name(&self.0.names.npcs, "String/Npc.img", ["name", "func"], id)
    }

    pub fn item_name(&self, id: u32) -> Option<&str> {
        let read = || {
            let mut table = HashMap::new();
            // Later versions split the first into the others.
            for image in ["Item", "Consume", "Ins", "Etc", "Eqp"] {
                let root = self.image_file(&format!("String/{image}.img")).and_then(|file| file.read());
                root.iter().for_each(|root| collect(root, ["name", ""], &mut table));
            }
            Ok(table)
        };
        Some(&self.0.names.items.get_or_init(read).as_ref().ok()?.get(&id)?.name)
    }

    /// Why names that have been asked for could not be given.
    pub fn name_faults(&self) -> impl Iterator<Item = &Error> {
        let Names { maps, mobs, npcs, .. } = &self.0.names;
        [maps, mobs, npcs].into_iter().filter_map(|table| table.get()?.as_ref().err())
    }
}
