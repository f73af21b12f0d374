//! Sheets that are collections, such as the items' icons. A project adds to them, and takes nothing away.

use bevy::math::{Rect, UVec2, Vec2};

use super::folder::Reader;
use super::wanted::Role;
use super::{Animation, Frame, Kind, Look, LookName, picture};

/// Each with the longer side, in the map's pixels, that an added picture is drawn at.
pub(super) const COLLECTIONS: [(&str, f32); 4] =
    [("props/items", 28.0), ("props/skills", 32.0), ("props/shots", 32.0), ("props/spells", 72.0)];
/// A picture with more pixels than this to each of the map's would shimmer, and is shrunk as it loads.
const FINEST: f32 = 4.0;

impl Look {
    /// Takes in the animations of `other`. Where both have one of a name, `other` wins.
    pub(super) fn join(mut self, mut other: Self) -> Self {
        for frame in other.animations.iter_mut().flat_map(|animation| &mut animation.frames) {
            *frame = Frame {
                picture: frame.picture + self.pictures.len(),
                zoom: frame.zoom * other.scale / self.scale,
                ..*frame
            };
        }
        self.animations.retain(|own| other.animations.iter().all(|new| new.key != own.key));
        self.animations.append(&mut other.animations);
        self.pictures.append(&mut other.pictures);
        self._leases.append(&mut other._leases);
        self
    }

    /// Makes every frame's pictures this many times smaller.
    pub(super) fn shrink(&mut self, by: f32) {
        for picture in &mut self.pictures {
            *picture = picture::shrunk(picture, (UVec2::from(picture.dimensions()) / by as u32).max(UVec2::ONE));
        }
        for frame in self.animations.iter_mut().flat_map(|animation| &mut animation.frames) {
            (frame.rect, frame.origin) =
                (Rect::from_corners(frame.rect.min / by, frame.rect.max / by), frame.origin / by);
        }
        self.painted = Rect::from_corners(self.painted.min / by, self.painted.max / by);
    }
}

impl Reader<'_> {
    /// Adds each of the project's pictures in the folder with the sheet's name, as an animation with the picture's.
    pub(super) fn add_own_pictures(&mut self, mut sheet: Look, name: &str, side: f32) -> Look {
        // An item lies on the ground by its foot, and the rest fly by their middles.
        let role = if name == "props/items" { Role::Standing } else { Role::Centred };
        for own in self.folder.own_names(Kind::Picture, &format!("{name}/")) {
            let Some(mut look) =
                self.look(&LookName { names: vec![format!("{name}/{own}")], role, ..LookName::default() })
            else {
                continue;
            };
            let longer = |look: &Look| Vec2::max_element(look.first_frame().rect.size());
            let by = (longer(&look) / side / FINEST * 2.0).floor();
            if by > 2.0 {
                look.shrink(by);
            }
            look.scale = side / longer(&look);
            look.animations = vec![Animation::new(&own, look.at_rest().frames.clone(), false)];
            sheet = sheet.join(look);
        }
        sheet
    }
}
