//! Makes a look of the game's own character: an animation for each stance, and more for each face that it pulls.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use bevy::math::{Rect, UVec2, Vec2};
use image::RgbaImage;

use super::doll_sheet::{Painter, ZIGZAG};
use super::game::{correct_alpha, look_of};
use super::picture::{Budget, Lease};
use super::{Animation, Frame, Look};
use crate::data::game_files::{Doll, Face, GameFiles, Pose, Wardrobe};
use crate::plumbing::error::{Error, Result};

/// The stances in which it does not attack, and so may blink or wince.
const CALM: [&str; 8] = ["stand1", "stand2", "walk1", "walk2", "alert", "jump", "prone", "fly"];

/// What the animation of a stance is called, with this face.
pub(crate) fn stance_with(stance: &str, face: Face) -> String {
    match face {
        Face::Plain => stance.to_owned(),
        Face::Blink(frame) => format!("{stance} blink {frame}"),
        Face::Hit => format!("{stance} hit"),
    }
}

struct Poses<'a> {
    doll: &'a Doll<'a>,
    painter: Painter<'a>,
    pictures: Vec<RgbaImage>,
    leases: Vec<Lease>,
    /// Actions are made of other stances' poses.
    known: HashMap<(String, String, Face), Frame>,
}

impl Poses<'_> {
    fn frame(&mut self, pose: Pose, face: Face) -> Result<Frame> {
        let frame = match self.known.entry((pose.stance.clone(), pose.frame.clone(), face)) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                let (mut picture, origin, lease) = self.painter.paint(&[vec![self.doll.parts(&pose, face)]])?;
                correct_alpha(&mut picture);
                let rect = Rect::from_corners(Vec2::ZERO, UVec2::from(picture.dimensions()).as_vec2());
                self.pictures.push(picture);
                self.leases.push(lease);
                *new.insert(Frame {
                    picture: self.pictures.len() - 1,
                    rect,
                    origin: origin.as_vec2(),
                    ms: 0.0,
                    zoom: 1.0,
                })
            }
        };
        Ok(Frame { origin: frame.origin - pose.shift.as_vec2(), ms: pose.ms, ..frame })
    }
}

/// None if the data has no character, or no pixels for it.
pub(super) fn load(game: &GameFiles, outfit: &[u32], budget: &Budget, faults: &mut Vec<Error>) -> Result<Option<Look>> {
    if !game.has_character() {
        return Ok(None);
    }
    let wardrobe = Wardrobe::of(game)?;
    let doll = wardrobe.dress_in_any(outfit, faults)?;
    let (pictures, leases, known) = Default::default();
    let mut poses = Poses { doll: &doll, painter: Painter::new(budget), pictures, leases, known };
    let mut animations = Vec::new();
    for stance in doll.stances() {
        for face in Face::ALL.into_iter().filter(|face| *face == Face::Plain || CALM.contains(&&*stance.name)) {
            let frames = stance.poses.iter().map(|pose| poses.frame(pose.clone(), face)).collect::<Result<_>>()?;
            animations.push(Animation::new(&stance_with(&stance.name, face), frames, ZIGZAG.contains(&&*stance.name)));
        }
    }
    if !poses.painter.has_met_pixels {
        return Ok(None);
    }
    faults.append(&mut poses.painter.faults);
    // The first is the portrait, and a weapon is only drawn in its own way of standing.
    let weapon = outfit.last().and_then(|id| game.equipment(*id));
    animations.sort_by_key(|animation| animation.name != weapon.as_ref().map_or("stand1", |it| &*it.stand));
    Ok(Some(look_of(poses.pictures, animations, poses.leases)))
}
