//! All that one of the game's maps has beyond its geometry: its pictures in their order, its NPCs and its traps.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use bevy::math::{BVec2, DVec2};

use super::animation::{is_set, number};
use super::{GameBox, GameFiles, MAX_PIXELS, Npc, Trap, lock};
use crate::data::formats::Node;
use crate::data::map::{Map, Picture, Repeat, game_id};
use crate::mechanics::damage::Hitbox;
use crate::plumbing::error::{Error, Result};
use crate::plumbing::number::Point;

/// The layer of the backgrounds. The map's own are from 0 to `TOP_LAYER`.
pub(crate) const BACK: i32 = -1;
pub(crate) const TOP_LAYER: i32 = 7;
/// The layer of backgrounds that are drawn over everything.
pub(crate) const FRONT: i32 = 8;
/// Of pictures, NPCs and portals.
const MAX_PIECES: usize = 50_000;
/// Of all the different animations among them.
const MAX_FRAMES: usize = 20_000;
/// Floors times pictures. It is far more than any real map has.
const MAX_COVER_TRIES: usize = 50_000_000;
const PORTALS: &str = "Map/MapHelper.img/portal/game";

#[derive(Debug, Default, PartialEq)]
pub(crate) struct GameMap {
    pub id: u32,
    /// The geometry that its art shows.
    pub original: Map,
    /// From the back. Each is named by its path in the game's tree, and has pixels.
    pub pictures: Vec<Picture>,
    /// Enough of its pictures have pixels for it to be played by them.
    pub is_painted: bool,
    pub portals: Vec<PortalArt>,
    pub npcs: Vec<Npc>,
    pub traps: Vec<Trap>,
    pub boxes: Vec<GameBox>,
    /// The places of the mobs that are slow to come back, each with its time dead.
    pub respawns: Vec<(Point, f64)>,
    /// The path of a sound.
    pub music: Option<String>,
    pub minimap: Option<Minimap>,
    /// What was left out, and why.
    pub missing: BTreeSet<String>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct PortalArt {
    pub at: Point,
    pub art: String,
    /// It only shows while the player is near.
    pub is_hidden: bool,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Minimap {
    pub art: String,
    /// Where its top left is in the map, and how many of its pixels one of the map's is.
    pub corner: DVec2,
    pub scale: f64,
}

/// What placing a picture needs to know of it.
#[derive(Clone)]
pub(super) struct ArtFacts {
    /// With no link in it.
    path: String,
    pub has_pixels: bool,
    is_still: bool,
    /// Around all its frames, from its origin.
    pub bounds: Hitbox,
    z: f64,
    trap: Option<Trap>,
}

pub(super) struct SceneryReader<'a> {
    pub game: &'a GameFiles,
    pub map: GameMap,
    arts: HashMap<String, Option<ArtFacts>>,
    frames: usize,
    pixels: u64,
    /// How many tiles and objects there are, and the box of each that has pixels.
    placed: usize,
    painted: Vec<Hitbox>,
}

impl GameMap {
    pub fn box_at(&self, at: Point) -> Option<&GameBox> {
        self.boxes.iter().find(|it| it.at == at)
    }
}

impl GameFiles {
    /// Whatever cannot be read is left out, and named in `missing`.
    pub fn scenery(&self, id: u32) -> Arc<GameMap> {
        if let Some(kept) = lock(&self.0.trees).map(id) {
            return kept;
        }
        let map = GameMap { id, ..GameMap::default() };
        let mut reader = SceneryReader {
            game: self,
            map,
            arts: HashMap::new(),
            frames: 0,
            pixels: 0,
            placed: 0,
            painted: Vec::new(),
        };
        let read = reader.read();
        reader.or_note(read);
        let map = Arc::new(reader.map);
        lock(&self.0.trees).keep_map(map.clone());
        map
    }
}

pub(super) fn point(node: &Node, x: &str, y: &str) -> Point {
    Point(number(node, x).unwrap_or(0.0), number(node, y).unwrap_or(0.0))
}

impl SceneryReader<'_> {
    pub fn or_note<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.map.missing.insert(error.to_string())).ok()
    }

    fn read(&mut self) -> Result<()> {
        let chain = self.game.map_chain(self.map.id)?;
        self.map.original = self.game.convert(&chain)?.map;
        let (id, root) = &chain[chain.len() - 1];
        let layers = || (0..=TOP_LAYER).map(|layer| (layer, root.folder(&layer.to_string())));
        let lists = layers().flat_map(|(_, it)| [it.folder("obj"), it.folder("tile")]);
        let lists = lists.chain(["back", "life", "portal"].map(|name| root.folder(name)));
        if lists.map(|list| list.children.len()).sum::<usize>() > MAX_PIECES {
            let cause = format!("has more than the limit of {MAX_PIECES} pictures");
            return Err(Error::new(cause).in_file(self.game.0.maps[id].label()));
        }
        for mut own in self.game.boxes(root) {
            own.hitbox = self.art(&own.art[0]).map(|art| art.bounds.placed(own.at.vector(), own.flip));
            self.map.boxes.push(own);
        }
        root.folder("back").entries().into_iter().for_each(|back| _ = self.add_back(back));
        layers().for_each(|(layer, folder)| self.add_layer(layer, folder));
        self.map.pictures.sort_by_key(|picture| picture.layer);
        self.map.is_painted = !self.map.pictures.is_empty() && 2 * self.painted.len() >= self.placed;
        if self.map.is_painted {
            root.folder("portal").entries().into_iter().for_each(|portal| _ = self.add_portal(portal));
        }
        self.add_life(root.folder("life"));
        self.add_minimap(*id, root.folder("miniMap"));
        chain.iter().find_map(|(_, root)| root.folder("info").text("bgm")).and_then(|name| self.add_music(name));
        if self.map.is_painted && self.painted.len() < self.placed {
            self.drop_unpainted();
        }
        self.map.missing.extend(self.game.name_faults().chain(&self.game.skill_faults()).map(Error::to_string));
        Ok(())
    }

    /// Floors and ladders whose pictures are missing are left for Samara's art, so that none is played blind.
    fn drop_unpainted(&mut self) {
        let mut tries = MAX_COVER_TRIES;
        let mut is_painted = |at: DVec2| {
            tries = tries.saturating_sub(self.painted.len());
            tries == 0 || self.painted.iter().any(|picture| picture.touches(Hitbox::around(at, DVec2::splat(8.0))))
        };
        let Map { footholds, ladders, .. } = &mut self.map.original;
        footholds.retain(|it| it.from.0 >= it.to.0 || is_painted(it.from.vector().midpoint(it.to.vector())));
        ladders.retain(|it| is_painted(DVec2::new(it.x, it.top.midpoint(it.bottom))));
    }

    pub fn art(&mut self, path: &str) -> Option<ArtFacts> {
        if !self.arts.contains_key(path) {
            let facts = self.read_art(path);
            let facts = self.or_note(facts);
            self.arts.insert(path.to_owned(), facts);
        }
        self.arts[path].clone()
    }

    fn read_art(&mut self, path: &str) -> Result<ArtFacts> {
        if self.frames > MAX_FRAMES || self.arts.len() > MAX_FRAMES {
            return Err(Error::new(format!("a map's art past the limit of {MAX_FRAMES} frames")));
        }
        let place = self.game.find(path)?;
        // Many links may lead to one animation.
        if let Some(Some(known)) = self.arts.get(&place.path()) {
            return Ok(known.clone());
        }
        let clip = self.game.clip(&place)?;
        self.map.missing.extend(clip.fault.iter().map(Error::to_string));
        self.frames += clip.frames.len();
        if self.pixels + clip.pixel_count() > MAX_PIXELS {
            return Err(Error::new(format!("a map's art past the limit of {MAX_PIXELS} pixels")));
        }
        self.pixels += clip.pixel_count();
        let facts = ArtFacts {
            path: place.path(),
            has_pixels: clip.has_pixels(),
            is_still: clip.frames.len() == 1,
            bounds: clip.bounds(),
            z: clip.frames[0].z,
            trap: Trap::of(&place, &clip),
        };
        self.arts.insert(place.path(), Some(facts.clone()));
        Ok(facts)
    }

    fn add_back(&mut self, back: &Node) -> Option<()> {
        let folder = if is_set(back, "ani") { "ani" } else { "back" };
        let path = format!("Map/Back/{}.img/{folder}/{}", back.text("bS")?, back.text("no").unwrap_or("0"));
        let art = self.art(&path).filter(|art| art.has_pixels)?;
        let kind = number(back, "type").unwrap_or(0.0) as usize;
        let repeat = Repeat::ALL[*[0, 1, 2, 3, 1, 2, 3, 3].get(kind)?];
        let scrolls = [matches!(kind, 4 | 6), matches!(kind, 5 | 7)].into();
        let (rate, given) = (point(back, "rx", "ry").vector(), point(back, "cx", "cy").vector());
        let spacing = DVec2::select(given.cmpgt(DVec2::ZERO) & BVec2::from(repeat.axes()), given, art.bounds.size());
        self.map.pictures.push(Picture {
            layer: if is_set(back, "front") { FRONT } else { BACK },
            flip: is_set(back, "f"),
            opacity: (number(back, "a").unwrap_or(255.0) / 255.0).clamp(0.0, 1.0),
            parallax: DVec2::select(scrolls, DVec2::ONE, -rate / 100.0).into(),
            drift: DVec2::select(scrolls, 5.0 * rate, DVec2::ZERO).into(),
            repeat,
            // With no spacing of its own, one sprite can do for all its copies.
            spacing: if art.is_still && spacing == art.bounds.size() { Point::default() } else { spacing.into() },
            ..Picture::new(art.path, point(back, "x", "y"))
        });
        Some(())
    }

    fn add_layer(&mut self, layer: i32, folder: &Node) {
        let tile_set = folder.folder("info").text("tS");
        for (list, set) in [("obj", None), ("tile", tile_set)] {
            let mut pictures: Vec<(f64, Picture)> = Vec::new();
            for node in folder.folder(list).entries() {
                let field = |name: &str| node.text(name).unwrap_or("0");
                let path = match (set, node.text("oS")) {
                    (Some(set), _) => format!("Map/Tile/{set}.img/{}/{}", field("u"), field("no")),
                    (_, Some(set)) => format!("Map/Obj/{set}.img/{}/{}/{}", field("l0"), field("l1"), field("l2")),
                    _ => continue,
                };
                let (at, flip) = (point(node, "x", "y"), is_set(node, "f"));
                // A box is drawn for as long as it is whole.
                if self.map.boxes.iter().any(|it| it.at == at && it.art[0] == path) {
                    continue;
                }
                self.placed += 1;
                let Some(art) = self.art(&path) else { continue };
                self.map.traps.extend(art.trap.map(|trap| trap.placed(at.vector(), flip)));
                if art.has_pixels {
                    let z = if set.is_some() { art.z } else { number(node, "z").unwrap_or(0.0) };
                    self.painted.push(art.bounds.placed(at.vector(), flip));
                    pictures.push((z, Picture { layer, flip, ..Picture::new(art.path, at) }));
                }
            }
            pictures.sort_by(|(a, _), (b, _)| a.total_cmp(b));
            self.map.pictures.extend(pictures.into_iter().map(|(_, picture)| picture));
        }
    }

    fn add_portal(&mut self, portal: &Node) -> Option<()> {
        let kind = [(2, "pv"), (4, "pv"), (7, "pv"), (10, "ph"), (11, "psh")];
        let (_, kind) = kind.into_iter().find(|(code, _)| number(portal, "pt") == Some(f64::from(*code)))?;
        let folder = self.game.find(&format!("{PORTALS}/{kind}"));
        let folder = self.or_note(folder)?;
        // Later versions have a folder for each style.
        let style = portal.text("image").into_iter().chain(["default"]).find(|style| folder.child(style).is_some());
        let art = style.map_or(folder.path(), |style| format!("{}/{style}", folder.path()));
        let is_hidden = kind != "pv";
        self.art(&if is_hidden { format!("{art}/portalContinue") } else { art.clone() }).filter(|it| it.has_pixels)?;
        self.map.portals.push(PortalArt { at: point(portal, "x", "y"), art, is_hidden });
        Some(())
    }

    fn add_minimap(&mut self, id: u32, folder: &Node) {
        let image = self.game.keys_under("map").find(|key| key.rsplit('/').next().and_then(game_id) == Some(id));
        let has_pixels = folder.child("canvas").is_some_and(|it| it.canvas.is_some());
        self.map.minimap = image.filter(|_| has_pixels).map(|image| Minimap {
            art: format!("{image}.img/miniMap/canvas"),
            corner: -point(folder, "centerX", "centerY").vector(),
            scale: 0.5_f64.powf(number(folder, "mag").unwrap_or(4.0).clamp(0.0, 8.0)),
        });
    }

    /// It is only missed in data that has any sound.
    fn add_music(&mut self, name: &str) -> Option<()> {
        let (image, tune) = name.split_once('/').filter(|_| self.game.keys_under("sound").next().is_some())?;
        let image = format!("Sound/{}.img", image.trim_end_matches(".img"));
        self.or_note(self.game.image_file(&image).map(drop))?;
        self.map.music = Some(format!("{image}/{tune}"));
        Some(())
    }
}
