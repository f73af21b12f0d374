//! The game's own character: which pictures make a pose, where each goes, and in what order.

use std::collections::HashMap;

use bevy::math::IVec2;

use super::animation::number;
use super::{Place, Wardrobe};
use crate::plumbing::error::{Error, Result, quoted, unknown};

/// An id's type is the id over this.
pub(crate) const TYPE: u32 = 10_000;
pub(super) const FIRST_BODY: u32 = 2000;
pub(super) const COVER: u32 = 170;
pub(super) const WEAPONS: std::ops::RangeInclusive<u32> = 130..=149;
const MAX_PARTS: usize = 256;
const MAX_POSES: usize = 2000;
const USUAL_MS: f64 = 100.0;

pub(crate) struct Doll<'a> {
    pub(super) wardrobe: &'a Wardrobe,
    /// In order of id, which is body, head, face, hair and then the equipment.
    pub(super) worn: Vec<Worn>,
    pub(super) skin: u32,
    /// The body that has the actions, which other skins lack.
    pub(super) actions: Place,
}

pub(super) struct Worn {
    pub id: u32,
    /// The folder that has its stances.
    pub stances: Place,
    pub takes: String,
    pub covers: String,
    /// Of two that claim a slot, the lower shows.
    pub rank: usize,
}

pub(crate) struct Stance {
    pub name: String,
    pub poses: Vec<Pose>,
}

/// What a frame shows. In an action, that is a frame of another stance.
#[derive(Clone)]
pub(crate) struct Pose {
    pub stance: String,
    pub frame: String,
    pub ms: f64,
    /// How far the whole doll is from the feet.
    pub shift: IVec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Face {
    Plain,
    /// At this frame.
    Blink(u8),
    Hit,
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

pub(super) fn image_of(id: u32) -> Result<String> {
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
pub(super) fn codes(slots: &str) -> impl Iterator<Item = &str> {
    (0..slots.len().min(256) / 2).filter_map(|place| slots.get(2 * place..2 * place + 2))
}

impl Worn {
    pub fn kind(&self) -> u32 {
        self.id / TYPE
    }

    fn is_on_head(&self) -> bool {
        matches!(self.kind(), 1..=3 | 100..=103)
    }
}

impl Face {
    pub const ALL: [Self; 5] = [Self::Plain, Self::Blink(0), Self::Blink(1), Self::Blink(2), Self::Hit];
}

impl Doll<'_> {
    fn frame(&self, stance: &str, frame: &str) -> Option<Place> {
        [&self.worn[0].stances, &self.actions].into_iter().find_map(|body| self.wardrobe.inside(body, &[stance, frame]))
    }

    fn shown(&self, stance: &str, frame: usize) -> Option<Pose> {
        let own = self.frame(stance, &frame.to_string())?;
        let other = own.text("action").map(|action| (action, own.text("frame").unwrap_or("0").to_owned()));
        let (stance, frame) = other.unwrap_or((stance, frame.to_string()));
        // A wind-up's is negative.
        let ms = number(&own, "delay").map(f64::abs).filter(|ms| *ms >= 1.0).unwrap_or(USUAL_MS);
        let shift = own.vector("move").map_or(IVec2::ZERO, |it| it.vector().as_ivec2());
        Some(Pose { stance: stance.to_owned(), frame, ms, shift })
    }

    /// With the actions, which are made of other stances' frames.
    pub fn stances(&self) -> Vec<Stance> {
        let (mut stances, mut room) = (Vec::<Stance>::new(), 0..MAX_POSES);
        for folder in self.worn[0].stances.children.iter().chain(&self.actions.children).take(MAX_POSES) {
            if stances.iter().all(|it| it.name != folder.name) {
                let poses = (0..).map_while(|frame| self.shown(&folder.name, frame)).zip(&mut room);
                let poses = Vec::from_iter(poses.map(|(pose, _)| pose));
                stances.extend((!poses.is_empty()).then(|| Stance { name: folder.name.to_string(), poses }));
            }
        }
        stances
    }

    /// The parts of a frame that a user has named, with a plain face.
    pub fn pose(&self, stance: &str, frame: usize) -> Result<Vec<DollPart>> {
        self.shown(stance, frame).map(|pose| self.parts(&pose, Face::Plain)).ok_or_else(|| {
            let stances = self.stances();
            match stances.iter().find(|it| it.name == stance) {
                Some(it) => Error::new(format!("the frames of {} are 0 to {}", quoted(stance), it.poses.len() - 1)),
                None => unknown("stance", stance, stances.iter().map(|it| &it.name)),
            }
        })
    }

    /// From the back to the front.
    pub fn parts(&self, Pose { stance, frame, .. }: &Pose, face: Face) -> Vec<DollPart> {
        let has_face = self.frame(stance, frame).is_none_or(|it| number(&it, "face") != Some(0.0));
        let mut pieces = Vec::new();
        for worn in &self.worn {
            let inside = |path: &[&str]| self.wardrobe.inside(&worn.stances, path);
            let folder = match (worn.kind(), face) {
                (2 | 101, _) if !has_face => None,
                (2 | 101, Face::Plain) => inside(&["default"]),
                (2 | 101, Face::Blink(frame)) => {
                    inside(&["blink", &frame.to_string()]).or_else(|| inside(&["default"]))
                }
                (2 | 101, Face::Hit) => inside(&["hit", "0"]).or_else(|| inside(&["default"])),
                // Only the body has a ghost.
                (1.., _) if stance == "dead" && worn.is_on_head() => inside(&["jump", "0"]),
                _ => inside(&[stance, frame]),
            };
            let Some(folder) = folder else { continue };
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
        parts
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
