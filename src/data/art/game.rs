//! Makes a look of one of the game's own animations, or of all those that a character has.

use std::collections::HashMap;
use std::sync::LazyLock;

use bevy::math::{Rect, UVec2, Vec2};
use image::{Rgba, RgbaImage};

use super::picture::{self, Budget, Lease};
use super::wanted::Role;
use super::{Animation, Frame, Look, LookName};
use crate::data::formats::canvas::{Canvas, Pixels, png_from_base64};
use crate::data::game_files::{Clip, GameFiles, MAX_ATTACKS, MAX_PIXELS, Place};
use crate::plumbing::error::{Error, Result};

/// The game's name for each animation of a mob, an NPC or a hidden portal, and ours. The first of a name is used.
const ACTIONS: [(&str, &str); 10] = [
    ("fly", "stand"),
    ("fly", "walk"),
    ("stand", "stand"),
    ("move", "walk"),
    ("jump", "jump"),
    ("hit1", "hurt"),
    ("die1", "die"),
    ("portalStart", "open"),
    ("portalContinue", "stand"),
    ("portalExit", "close"),
];
const MAX_VARIANTS: u32 = 8;

fn clips(game: &GameFiles, place: &Place, role: Role) -> Result<Vec<(String, Clip)>> {
    let same = |name: String| (name.clone(), name);
    let actions = ACTIONS.into_iter().map(|(theirs, ours)| (theirs.to_owned(), ours.to_owned()));
    let names = match role {
        Role::Character => Vec::from_iter(actions.chain((1..=MAX_ATTACKS).map(|it| same(format!("attack{it}"))))),
        _ => match game.clip(place) {
            // An effect may be a folder of variants, or of the frame of an attack at which it starts.
            Err(_) => (0..MAX_VARIANTS).map(|it| same(it.to_string())).collect(),
            Ok(clip) => return Ok(vec![("stand".to_owned(), clip)]),
        },
    };
    let mut clips: Vec<(String, Clip)> = Vec::new();
    for (theirs, ours) in names {
        // One that cannot be read is done without, like one that is not there.
        let clip = game.child(place, &theirs).and_then(|action| game.clip(&action.ok()?).ok());
        if let Some(clip) = clip.filter(|_| clips.iter().all(|(name, _)| *name != ours)) {
            clips.push((ours, clip));
        }
    }
    if clips.is_empty() { Ok(vec![("stand".to_owned(), game.clip(place)?)]) } else { Ok(clips) }
}

pub(super) fn decode(pixels: &Place, budget: &Budget) -> Result<(RgbaImage, Lease)> {
    let &Canvas { size, pixels: ref source } = pixels.canvas.as_deref().ok_or_else(|| pixels.fault("is no picture"))?;
    let decode = || match source {
        Pixels::Absent => Err(Error::new("has no pixels")),
        Pixels::Base64(text) => picture::decode(&png_from_base64(text)?, budget),
        Pixels::Packed(packed) => {
            let lease = budget.lease(size)?;
            Ok((packed.decode(&pixels.file().read_part(&packed.place)?, size)?, lease))
        }
    };
    decode().map_err(|error| pixels.fault(error))
}

/// The game blends colours as they are stored, and Bevy as light, which makes its glows thick and its shadows thin.
/// This gives each pixel the alpha that looks the same over a middling grey.
pub(super) fn correct_alpha(picture: &mut RgbaImage) {
    const GREY: f32 = 0.45;
    const GAMMA: f32 = 2.2;
    static BY_SHADE_AND_ALPHA: LazyLock<Vec<[u8; 256]>> = LazyLock::new(|| {
        let light = |shade: f32| shade.powf(GAMMA) - GREY.powf(GAMMA);
        let alpha = |shade: f32, alpha: f32| light(GREY + (shade - GREY) * alpha) / light(shade);
        let row = |shade: f32| std::array::from_fn(|byte| (255.0 * alpha(shade, byte as f32 / 255.0)).round() as u8);
        (0..=255_u8).map(|shade| row(f32::from(shade) / 255.0)).collect()
    });
    for Rgba([red, green, blue, alpha]) in picture.pixels_mut().filter(|pixel| !matches!(pixel[3], 0 | 255)) {
        *alpha = BY_SHADE_AND_ALPHA[usize::from(*red.max(green).max(blue))][usize::from(*alpha)];
    }
}

/// A frame that cannot be decoded is left out, and the first such is added to `faults`.
pub(super) fn load(
    game: &GameFiles,
    name: &LookName,
    budget: &Budget,
    faults: &mut Vec<Error>,
) -> Result<Option<Look>> {
    let (mut pictures, mut leases, mut animations) = (Vec::<RgbaImage>::new(), Vec::new(), Vec::new());
    // Frames often share a picture.
    let mut places: HashMap<String, Option<usize>> = HashMap::new();
    let place = if name.is_optional { game.optional(&name.names[0])? } else { Some(game.find(&name.names[0])?) };
    let Some(place) = place else { return Ok(None) };
    let clips = match clips(game, &place, name.role) {
        Ok(clips) if !name.is_optional || clips[0].1.has_pixels() => clips,
        Err(error) if !name.is_optional => return Err(error),
        _ => return Ok(None),
    };
    if clips.iter().map(|(_, clip)| clip.pixel_count()).sum::<u64>() > MAX_PIXELS {
        return Err(place.fault(format!("has more than the limit of {MAX_PIXELS} pixels")));
    }
    let mut fault = None;
    for (name, clip) in clips {
        let (mut frames, mut fades) = (Vec::new(), Vec::new());
        for frame in &clip.frames {
            let picture = places.entry(frame.pixels.path()).or_insert_with(|| {
                let decoded = decode(&frame.pixels, budget);
                let (mut decoded, lease) = decoded.map_err(|error| _ = fault.get_or_insert(error)).ok()?;
                correct_alpha(&mut decoded);
                pictures.push(decoded);
                leases.push(lease);
                Some(pictures.len() - 1)
            });
            let Some(picture) = *picture else { continue };
            let rect = Rect::from_corners(Vec2::ZERO, UVec2::from(pictures[picture].dimensions()).as_vec2());
            frames.push(Frame { picture, rect, origin: frame.origin.as_vec2(), ms: frame.ms, zoom: 1.0 });
            fades.push(frame.opacity);
        }
        if !frames.is_empty() {
            animations.push(Animation { fades, sway: clip.sway, ..Animation::new(&name, frames, false) });
        }
    }
    if let Some(fault) = fault.take_if(|_| animations.is_empty()) {
        return Err(fault);
    }
    faults.extend(fault);
    Ok(Some(look_of(pictures, animations, leases)))
}

pub(super) fn look_of(pictures: Vec<RgbaImage>, animations: Vec<Animation>, leases: Vec<Lease>) -> Look {
    Look {
        painted: animations[0].frames[0].rect,
        pictures,
        animations,
        scale: 1.0,
        height: None,
        // Smoothing would show the seams between tiles.
        is_pixel_art: true,
        faces_left: true,
        room: Vec2::ZERO,
        door: None,
        is_swirl: false,
        _leases: leases,
    }
}
