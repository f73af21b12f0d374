//! The game's own character: which pictures make a pose, where each goes, and in what order.

use std::collections::HashMap;
use std::path::Path;

use bevy::math::IVec2;

use super::animation::number;
use super::{GameFiles, Place};
use crate::plumbing::error::{Error, Result, quoted, unknown};

/// An id's type is the id over this.
const TYPE: u32 = 10_000;
const FIRST_BODY: u32 = 2000;
const COVER: u32 = 170;
const WEAPONS: std::ops::RangeInclusive<u32> = 130..=149;
const MAX_WORN: usize = 32;
const MAX_PARTS: usize = 256;
const MAX_POSES: usize = 2000;
const USUAL_MS: f64 = 100.0;

/// The game's `Character`, with its list of layers.
pub(crate) struct Wardrobe {
    files: GameFiles,
    /// Each layer's place, from the front. The codes of the slots come last.
    depths: HashMap<String, usize>,
    /// For each layer, the slots that a part in it may claim.
    slots: Place,
}

pub(crate) struct Doll<'a> {
    wardrobe: &'a Wardrobe,
    /// In order of id, which is body, head, face, hair and then the equipment.
    worn: Vec<Worn>,
    skin: u32,
    /// The body that has the actions, which other skins lack.
    actions: Place,
}

struct Worn {
    id: u32,
    /// The folder that has its stances.
    stances: Place,
    takes: String,
    covers: String,
    /// Of two that claim a slot, the lower shows.
    rank: usize,
}

pub(crate) struct Stance {
    pub name: String,
    /// The ms of each frame.
    pub frames: Vec<f64>,
}

pub(crate) struct DollPart {
    pub layer: String,
    /// Its top left, from the feet, as it faces left.
    pub corner: IVec2,
    pub pixels: Place,
}

struct Piece<'w> {
    worn: &'w Worn,
    layer: String,
    origin: IVec2,
    anchors: Vec<(String, IVec2)>,
    pixels: Place,
}

fn image_of(id: u32) -> Result<String> {
    const EQUIPMENT: [&str; 7] = ["Coat/", "Longcoat/", "Pants/", "Shoes/", "Glove/", "Shield/", "Cape/"];
    let folder = match id / TYPE {
        0 | 1 => "",
        2 => "Face/",
        3 => "Hair/",
        100 => "Cap/",
        101..=103 => "Accessory/",
        kind @ 104..=110 => EQUIPMENT[kind as usize - 104],
        kind if kind == COVER || WEAPONS.contains(&kind) => "Weapon/",
        _ => {
            return Err(Error::new(format!(
                "{id} is not the id of a body, a face, hair, or anything that is seen when worn"
            )));
        }
    };
    Ok(format!("Character/{folder}{id:08}.img"))
}

/// `CpH1` is `Cp` and `H1`.
fn codes(slots: &str) -> impl Iterator<Item = &str> {
    (0..slots.len().min(256) / 2).filter_map(|place| slots.get(2 * place..2 * place + 2))
}

impl Worn {
    fn kind(&self) -> u32 {
        self.id / TYPE
    }

    fn is_on_head(&self) -> bool {
        matches!(self.kind(), 1..=3 | 100..=103)
    }
}

impl Wardrobe {
    pub fn open(path: &Path) -> Result<Self> {
        let files = GameFiles::characters_in(path)?;
        let list = |name: &str| files.find(&format!("Base/{name}.img")).or_else(|_| files.find(&format!("{name}.img")));
        let [layers, slots] = ["zmap", "smap"].map(|name| {
            list(name).map_err(|error| Error::new(format!("cannot dress a character: {error}")).in_file(path))
        });
        let depths =
            layers?.children.iter().enumerate().map(|(depth, layer)| (layer.name.to_string(), depth)).collect();
        Ok(Self { files, depths, slots: slots? })
    }

    pub fn files(&self) -> &GameFiles {
        &self.files
    }

    /// The head comes with the body, which is of the first skin unless `ids` has another.
    pub fn dress(&self, ids: &[u32]) -> Result<Doll<'_>> {
        if ids.len() > MAX_WORN {
            return Err(Error::new(format!("a character wears at most {MAX_WORN} things")));
        }
        let own = |kind: u32| ids.iter().copied().find(|id| id / TYPE == kind);
        let body = own(0).unwrap_or(FIRST_BODY);
        let weapon = WEAPONS.clone().find(|&kind| own(kind).is_some());
        let mut ids = [ids, &[body, own(1).unwrap_or(body + TYPE)]].concat();
        ids.sort_unstable();
        ids.dedup();
        let mut worn = ids.into_iter().map(|id| self.worn(id, weapon)).collect::<Result<Vec<_>>>()?;
        for (place, one) in worn.iter().enumerate() {
            // A wig is worn over the hair, and a cover over the weapon.
            let is_equipment = |it: &Worn| (100..COVER).contains(&it.kind());
            let shares_a_slot =
                |other: &Worn| codes(&one.takes).any(|code| code != "Hr" && codes(&other.takes).any(|it| it == code));
            let clashes =
                |it: &&Worn| it.kind() == one.kind() || (is_equipment(one) && is_equipment(it) && shares_a_slot(it));
            if let Some(other) = worn[..place].iter().find(clashes) {
                return Err(Error::new(format!("{} and {} cannot be worn together", other.id, one.id)));
            }
        }
        if worn.last().is_some_and(|it| it.kind() == COVER) {
            worn.retain(|it| !WEAPONS.contains(&it.kind()));
        }
        let actions = self.files.find(&image_of(FIRST_BODY)?).unwrap_or_else(|_| worn[0].stances.clone());
        Ok(Doll { wardrobe: self, worn, skin: body.saturating_sub(FIRST_BODY), actions })
    }

    fn worn(&self, id: u32, weapon: Option<u32>) -> Result<Worn> {
        let mut stances = self.files.find(&image_of(id)?)?;
        let [takes, covers] =
            ["islot", "vslot"].map(|name| stances.folder("info").text(name).unwrap_or_default().to_owned());
        if id / TYPE == COVER {
            let kind = weapon.map(|kind| kind % 100).or_else(|| stances.children.iter().find_map(|it| it.index()));
            let own = kind.and_then(|kind| self.files.child(&stances, &kind.to_string()));
            stances = own.ok_or_else(|| stances.fault("does not cover this type of weapon"))??;
        }
        let rank = codes(&takes).filter_map(|code| self.depths.get(code)).min().copied().unwrap_or(usize::MAX);
        Ok(Worn { id, stances, takes, covers, rank })
    }

    /// Many things lack a stance or a frame, or link to one that is gone.
    fn inside(&self, folder: &Place, path: &[&str]) -> Option<Place> {
        path.iter().try_fold(folder.clone(), |folder, name| self.files.child(&folder, name)?.ok())
    }
}

impl Doll<'_> {
    fn frame(&self, stance: &str, frame: &str) -> Option<Place> {
        [&self.worn[0].stances, &self.actions].into_iter().find_map(|body| self.wardrobe.inside(body, &[stance, frame]))
    }

    /// With the actions, which are made of other stances' frames.
    pub fn stances(&self) -> Vec<Stance> {
        let (mut stances, mut poses) = (Vec::<Stance>::new(), 0..MAX_POSES);
        for folder in self.worn[0].stances.children.iter().chain(&self.actions.children).take(MAX_POSES) {
            if stances.iter().all(|it| it.name != folder.name) {
                let frames = (0..).map_while(|frame: u32| self.frame(&folder.name, &frame.to_string())).zip(&mut poses);
                // A wind-up's is negative.
                let ms = |(frame, _): (Place, _)| number(&frame, "delay").map(f64::abs).filter(|ms| *ms >= 1.0);
                let frames = Vec::from_iter(frames.map(|it| ms(it).unwrap_or(USUAL_MS)));
                stances.extend((!frames.is_empty()).then(|| Stance { name: folder.name.to_string(), frames }));
            }
        }
        stances
    }

    /// From the back to the front.
    pub fn pose(&self, stance: &str, frame: usize) -> Result<Vec<DollPart>> {
        let Some(own) = self.frame(stance, &frame.to_string()) else {
            let stances = self.stances();
            return Err(match stances.iter().find(|it| it.name == stance) {
                Some(it) => Error::new(format!("the frames of {} are 0 to {}", quoted(stance), it.frames.len() - 1)),
                None => unknown("stance", stance, stances.iter().map(|it| &it.name)),
            });
        };
        let shown = own.text("action").map(|action| (action, own.text("frame").unwrap_or("0").to_owned()));
        let (stance, frame) = shown.unwrap_or((stance, frame.to_string()));
        let has_face = self.frame(stance, &frame).is_none_or(|it| number(&it, "face") != Some(0.0));
        let mut pieces = Vec::new();
        for worn in &self.worn {
            let path: &[&str] = match worn.kind() {
                2 | 101 if has_face => &["default"],
                2 | 101 => continue,
                // Only the body has a ghost.
                1.. if stance == "dead" && worn.is_on_head() => &["jump", "0"],
                _ => &[stance, &frame],
            };
            let Some(folder) = self.wardrobe.inside(&worn.stances, path) else { continue };
            pieces.extend(folder.children.iter().take(MAX_PARTS).filter_map(|it| self.piece(worn, &folder, &it.name)));
        }
        pieces.truncate(MAX_PARTS);
        let shown = pieces.iter().zip(positions(&pieces)).filter(|(piece, _)| !self.is_hidden(piece, &pieces));
        let part = |(it, at): (&Piece, IVec2)| DollPart {
            layer: it.layer.clone(),
            corner: at - it.origin,
            pixels: it.pixels.clone(),
        };
        let mut parts = Vec::from_iter(shown.map(part));
        parts.sort_by_key(|part| std::cmp::Reverse(self.depth(&part.layer)));
        Ok(parts)
    }

    fn piece<'w>(&self, worn: &'w Worn, folder: &Place, name: &str) -> Option<Piece<'w>> {
        let mut picture = self.wardrobe.inside(folder, &[name])?;
        if name == "hairShade" && picture.canvas.is_none() {
            picture = [self.skin, 0].iter().find_map(|skin| self.wardrobe.inside(&picture, &[&skin.to_string()]))?;
        }
        picture.canvas.as_ref()?;
        let pixels = self.wardrobe.files.pixels_of(picture.clone()).ok().filter(|it| it.canvas.is_some())?;
        let map = picture.folder("map");
        let anchor = |name: &str| Some((name.to_owned(), map.vector(name)?.vector().as_ivec2()));
        let mut anchors = Vec::from_iter(map.children.iter().take(8).filter_map(|it| anchor(&it.name)));
        if anchors.is_empty() {
            anchors.push((if worn.is_on_head() { "brow" } else { "navel" }.to_owned(), IVec2::ZERO));
        }
        let layer = picture.text("z").filter(|z| z.parse::<f64>().is_err()).unwrap_or(name).to_owned();
        let origin = picture.vector("origin").map_or(IVec2::ZERO, |it| it.vector().as_ivec2());
        Some(Piece { worn, layer, origin, anchors, pixels })
    }

    fn depth(&self, layer: &str) -> isize {
        let is_behind = layer.contains("BelowBody") || layer.contains("BelowHead");
        self.wardrobe.depths.get(layer).map_or(if is_behind { isize::MAX } else { -1 }, |&depth| depth as isize)
    }

    fn claims<'p>(&'p self, piece: &'p Piece) -> impl Iterator<Item = &'p str> {
        let of_layer = codes(self.wardrobe.slots.text(&piece.layer).unwrap_or_default());
        of_layer.filter(|code| codes(&piece.worn.covers).any(|own| own == *code))
    }

    fn is_hidden(&self, piece: &Piece, all: &[Piece]) -> bool {
        let has_cap = self.worn.iter().any(|it| it.kind() == 100);
        self.claims(piece).any(|code| {
            let is_taken = |other: &Piece| other.worn.rank < piece.worn.rank && self.claims(other).any(|it| it == code);
            // These three are the hair as it looks under a cap.
            (!has_cap && ["H4", "H5", "H6"].contains(&code)) || all.iter().any(is_taken)
        })
    }
}

/// Joins each piece to those before it by an anchor that they share, starting from the body.
fn positions(pieces: &[Piece]) -> Vec<IVec2> {
    let (mut known, mut positions) = (HashMap::<&str, IVec2>::new(), vec![IVec2::ZERO; pieces.len()]);
    let mut left = Vec::from_iter(0..pieces.len());
    let mut next =
        pieces.iter().position(|it| it.worn.kind() == 0 && it.pixels.name == "body").map(|it| (it, IVec2::ZERO));
    while !left.is_empty() {
        let (turn, position) = next.unwrap_or((0, IVec2::ZERO));
        let place = left.remove(turn);
        positions[place] = position;
        pieces[place].anchors.iter().for_each(|(name, at)| _ = known.entry(name).or_insert(position + at));
        let joint = |piece: &Piece| piece.anchors.iter().find_map(|(name, at)| Some(known.get(&**name)? - at));
        next = left.iter().enumerate().find_map(|(turn, &place)| Some((turn, joint(&pieces[place])?)));
    }
    positions
}
