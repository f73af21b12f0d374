//! The game's own data, if the user has it: one tree of maps, art, mobs and names, which is only ever read.
//!
//! A [`GameFiles`] lists its images, and `tree` reads each when it is first asked for. `scenery` is all that a map has
//! beyond its geometry, `mob` a mob's stats, and `animation` the frames of either. `wardrobe` and `doll` dress a
//! character. `layer` lays `skills` and `items` over the rules. Nothing here draws.

mod animation;
mod attacks;
mod boxes;
mod cache;
mod doll;
mod drops;
mod folder;
pub(crate) mod items;
mod layer;
mod life;
mod missing;
mod mob;
mod names;
mod scenery;
mod skills;
#[cfg(test)]
pub(crate) mod tests;
mod trap;
mod tree;
mod wardrobe;

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

pub(crate) use animation::{Clip, MAX_PIXELS, Sway};
pub(crate) use attacks::{GameAttack, MAX_ATTACKS};
pub(crate) use boxes::GameBox;
pub(crate) use doll::{Doll, DollPart, Face, Pose, TYPE};
pub(crate) use drops::GameDrop;
pub(crate) use items::{Bonus, Equipment};
pub(crate) use layer::GameLayer;
pub(crate) use life::Npc;
pub(crate) use missing::Missing;
pub(crate) use mob::GameMob;
pub(crate) use scenery::{BACK, FRONT, GameMap, PortalArt, TOP_LAYER};
pub(crate) use skills::skill_path;
pub(crate) use trap::Trap;
pub(crate) use tree::Place;
pub(crate) use wardrobe::{FIRST_OUTFIT, MAX_WORN, Wardrobe, outfit_with};

use crate::data::adventure::ItemKind;
use crate::data::formats::containers::{
    ImageFile, Images, LATER_ROOTS, add_images, containers, containers_of, root_of,
};
use crate::data::formats::{Conversion, Node, convert_chain, follow_stubs, missing_link, stub_link};
use crate::data::map::game_id;
use crate::mechanics::damage::Skill;
use crate::plumbing::error::{Error, Result, quoted};
use crate::plumbing::files::{folder_of, resolved};

/// Where play starts, if the data has it.
const HOME_TOWN: u32 = 100_000_000;

/// An open folder of the game's data. Clones share it.
#[derive(Clone)]
pub(crate) struct GameFiles(Arc<OpenFiles>);

struct OpenFiles {
    folder: PathBuf,
    images: Images,
    /// Those of each of [`LATER_ROOTS`].
    later_images: [OnceLock<Result<Images>>; LATER_ROOTS.len()],
    maps: BTreeMap<u32, ImageFile>,
    /// Why a root such as `mob` could not be listed.
    broken_roots: HashMap<&'static str, Error>,
    trees: Mutex<cache::Trees>,
    names: names::Names,
    mobs: ById<Result<Arc<GameMob>>>,
    items: ById<Option<Arc<ItemKind>>>,
    equipment: ById<Option<Arc<Equipment>>>,
    /// Presets differ in the skill that they have for an id.
    skills: ById<Vec<(Skill, Result<Option<Arc<Skill>>>)>>,
    skill_art: ById<Option<Arc<skills::GameSkill>>>,
}

/// What has been read so far.
type ById<T> = Mutex<HashMap<u32, T>>;

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl GameFiles {
    /// `path` is the folder that holds `Map`, `Mob`, `Npc` and `String`, or one of those.
    pub fn open(path: &Path) -> Result<Self> {
        Self::at(path)?.ok_or_else(|| {
            let cause = match path.exists() {
                true => {
                    "is not the game's data: that is a folder with Map, Mob, Npc and String in it, or their .wz files"
                }
                false => "no such folder of the game's data: name where it is with --game",
            };
            Error::new(cause).in_file(path)
        })
    }

    /// None if `path` is something else.
    pub fn at(path: &Path) -> Result<Option<Self>> {
        folder::named_by(path)?.map(|folder| Self::list(&folder)).transpose()
    }

    /// The data that an exported map is a part of.
    pub fn around(export: &Path) -> Option<Self> {
        Self::list(&folder::around(export)?).ok().filter(|game| !game.0.maps.is_empty())
    }

    /// It need have no maps. `path` may also be `Character` itself.
    fn characters_in(path: &Path) -> Result<Self> {
        let whole = folder::named_by(path).ok().flatten();
        let places = [whole.unwrap_or_else(|| path.to_owned()), folder_of(&resolved(path)).to_owned()];
        let mut games = places.iter().take(1 + usize::from(path.exists())).filter_map(|it| Self::list(it).ok());
        let found = games.find(|game| game.later_images("character").is_err() || game.has_character());
        found.ok_or_else(|| Error::new("has no Character or Character.wz of the game's").in_file(path))
    }

    pub fn has_character(&self) -> bool {
        self.keys_under("character").next().is_some()
    }

    fn list(folder: &Path) -> Result<Self> {
        let (mut images, mut broken_roots) = (Images::new(), HashMap::new());
        for container in containers(folder)? {
            match (add_images(&container, &mut images), root_of(&container)) {
                (Ok(()), _) => {}
                // A map still plays without these.
                (Err(error), Some(root @ ("mob" | "npc" | "string"))) => _ = broken_roots.insert(root, error),
                (Err(error), _) => return Err(error),
            }
        }
        let maps = images.iter().filter(|(key, _)| key.starts_with("map/"));
        let maps = maps.filter_map(|(key, file)| Some((game_id(key.rsplit('/').next()?)?, file.clone()))).collect();
        Ok(Self(Arc::new(OpenFiles {
            folder: resolved(folder),
            images,
            maps,
            broken_roots,
            trees: Mutex::default(),
            names: names::Names::default(),
            later_images: Default::default(),
            mobs: Mutex::default(),
            items: Mutex::default(),
            equipment: Mutex::default(),
            skills: Mutex::default(),
            skill_art: Mutex::default(),
        })))
    }

    pub fn folder(&self) -> &Path {
        &self.0.folder
    }

    /// Whether `path` is, or would be, among its files.
    pub fn holds(&self, path: &Path) -> bool {
        let path = resolved(path);
        let later = LATER_ROOTS.map(|root| containers_of(root, self.folder()));
        let mut all = later.into_iter().chain([containers(self.folder())]).flatten().flatten();
        all.any(|container| path.starts_with(resolved(&container)))
    }

    /// Whether its maps are in an archive, and not in files of their own.
    pub fn is_packed(&self) -> bool {
        self.0.maps.values().any(ImageFile::is_packed)
    }

    /// In order.
    pub fn map_ids(&self) -> impl Iterator<Item = u32> {
        self.0.maps.keys().copied()
    }

    pub fn first_map(&self) -> Result<u32> {
        let first = self.0.maps.contains_key(&HOME_TOWN).then_some(HOME_TOWN).or(self.map_ids().next());
        first.ok_or_else(|| {
            Error::new("has no maps: neither Map nor Map.wz holds one, such as Map/Map1/100000000.img")
                .in_file(self.folder())
        })
    }

    /// The map with this id, however it is padded.
    pub fn map_with_id(&self, text: &str) -> Option<u32> {
        text.trim().parse().ok().filter(|id| self.0.maps.contains_key(id))
    }

    /// The map with this id, or the only one with this name.
    pub fn find_map(&self, text: &str) -> Result<u32> {
        if let Some(id) = self.map_with_id(text) {
            return Ok(id);
        }
        let named = self.map_ids().filter_map(|id| Some((&*self.map_name(id)?.name, id)));
        names::only_id("map", text, named)?.ok_or_else(|| {
            let hint = self.name_faults().next().map_or("`samara maps` lists them".to_owned(), Error::to_string);
            Error::new(format!("has no map {}: {hint}", quoted(text))).in_file(self.folder())
        })
    }

    /// The geometry of a map, under its name in the game.
    pub fn load_map(&self, id: u32) -> Result<Conversion> {
        self.convert(&self.map_chain(id)?)
    }

    fn convert(&self, chain: &[(u32, Node)]) -> Result<Conversion> {
        let names: Vec<String> = chain.iter().map(|(id, _)| format!("{id:09}")).collect();
        let named: Vec<(&str, &Node)> = names.iter().zip(chain).map(|(name, (_, root))| (&**name, root)).collect();
        let id = chain[0].0;
        let mut conversion = convert_chain(&named).map_err(|error| error.in_file(self.0.maps[&id].label()))?;
        conversion.map.switches.extend(self.boxes(&chain[chain.len() - 1].1).iter().map(GameBox::switch));
        if let Some(known) = self.map_name(id) {
            conversion.map.name.clone_from(&known.name);
        }
        Ok(conversion)
    }

    /// A map's tree, and then that of each map that a stub links to.
    fn map_chain(&self, id: u32) -> Result<Vec<(u32, Node<'static>)>> {
        let first = &self.0.maps[&self.find_map(&format!("{id:09}"))?];
        let link_of = |(id, root): &(u32, Node)| Some((format!("{id:09}"), stub_link(root)?));
        let open = |_: &(u32, Node), link: &str| {
            let next = self.map_with_id(link).ok_or_else(|| missing_link(link, "not in the game's data"))?;
            Ok((next, self.0.maps[&next].read()?))
        };
        follow_stubs((id, first.read()?), link_of, open).map_err(|error| error.in_file(first.label()))
    }
}

impl PartialEq for GameFiles {
    fn eq(&self, other: &Self) -> bool {
        self.folder() == other.folder()
    }
}

impl Eq for GameFiles {}

impl Hash for GameFiles {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.folder().hash(state);
    }
}

impl fmt::Debug for GameFiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.folder().fmt(f)
    }
}
