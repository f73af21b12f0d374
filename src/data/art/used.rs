//! Which of a project's files of art its game can show or play, so that a pack holds no others.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use image::{DynamicImage, RgbaImage, imageops};

use super::{ArtFolder, Kind, LookName, Piece, Theme, Wanted};
use crate::data::catalog::Catalog;
use crate::data::map::Map;
use crate::mechanics::physics::Hazard;

const ICON_SIDE: u32 = 256;

impl ArtFolder {
    /// Loads all that `maps`, each with its folder, and `data` can ask for, and gives the files that were read.
    pub fn files_used<'a>(&self, maps: impl Iterator<Item = (&'a Map, &'a Path)>, data: &Catalog) -> BTreeSet<PathBuf> {
        let mut wanted = self.always_wanted(data);
        let mut themes: Vec<Theme> = Vec::new();
        for (map, folder) in maps {
            if themes.iter().all(|theme| *theme.name() != map.theme) {
                wanted.push(Wanted::Theme(map.theme.clone()));
                if let Some(Piece::Theme(theme)) = self.load(&Wanted::Theme(map.theme.clone())).piece {
                    wanted.extend(self.looks_of_theme(&theme).map(Wanted::Look));
                    themes.push(theme);
                }
            }
            let theme = themes.iter().find(|theme| *theme.name() == map.theme);
            wanted.extend(theme.into_iter().flat_map(|theme| LookName::all_in(map, folder, theme)).map(Wanted::Look));
            wanted.extend(map.music.iter().map(|name| Wanted::Sound(format!("music/{name}"))));
        }
        #[expect(clippy::mutable_key_type, reason = "a game is hashed by its folder, and not by its caches")]
        let mut seen = HashSet::new();
        let own = wanted.iter().filter(|it| seen.insert(*it) && self.may_read_own_files(it));
        own.flat_map(|it| self.load(it).watches).map(|watch| watch.path().to_owned()).collect()
    }

    /// The first frame of `props/icon`, in the middle of a square.
    pub fn icon(&self) -> RgbaImage {
        let Some(Piece::Look(look)) = self.load(&Wanted::Look(LookName::prop("icon"))).piece else {
            return RgbaImage::new(1, 1);
        };
        let (frame, scale) = (look.first_frame(), |side: f32| side.max(1.0) as u32);
        let [x, y, width, height] =
            [frame.rect.min.x as u32, frame.rect.min.y as u32, scale(frame.rect.width()), scale(frame.rect.height())];
        let mut own = imageops::crop_imm(&look.pictures[frame.picture], x, y, width, height).to_image();
        if width.max(height) > ICON_SIDE {
            own = DynamicImage::from(own).thumbnail(ICON_SIDE, ICON_SIDE).into();
        }
        let side = own.width().max(own.height());
        let mut square = RgbaImage::new(side, side);
        imageops::replace(&mut square, &own, ((side - own.width()) / 2).into(), ((side - own.height()) / 2).into());
        square
    }

    /// The names of the built-in files in `folder`. The game asks for those by itself.
    fn built_in_names(&self, kind: Kind, folder: &'static str) -> impl Iterator<Item = &str> {
        self.trees()[1].under(kind, folder).map(|file| &file.name[folder.len()..])
    }

    fn always_wanted(&self, data: &Catalog) -> Vec<Wanted> {
        let npcs = data.adventure.iter().flat_map(|adventure| &adventure.npcs).map(|npc| &npc.look);
        let looks = (data.mobs.iter().flat_map(|mob| mob.looks()).chain(npcs).map(LookName::mob))
            .chain(
                data.classes
                    .iter()
                    .flat_map(|class| class.weapons.iter().map(|&weapon| LookName::player(class, weapon))),
            )
            .chain(self.built_in_names(Kind::Picture, "props/").map(LookName::prop))
            .chain(self.built_in_names(Kind::Picture, "stand_ins/").map(LookName::stand_in));
        let sounds = self.built_in_names(Kind::Sound, "sounds/").map(|name| Wanted::Sound(format!("sounds/{name}")));
        looks.map(Wanted::Look).chain(sounds).collect()
    }

    fn looks_of_theme<'a>(&'a self, theme: &'a Theme) -> impl Iterator<Item = LookName> {
        let parts = Theme::GROUND.into_iter().chain(["tiles"]).chain(self.built_in_names(Kind::Picture, "props/"));
        parts.filter_map(|name| theme.part(name)).chain(theme.scenery())
    }

    /// Whether the project has a picture of its own for it.
    pub fn has_own(&self, name: &LookName) -> bool {
        self.may_read_own_files(&Wanted::Look(name.clone()))
    }

    /// It saves decoding the built-in art.
    fn may_read_own_files(&self, wanted: &Wanted) -> bool {
        let Wanted::Look(look) = wanted else { return true };
        let kinds = [Kind::Picture, Kind::Description, Kind::Aseprite];
        look.file.is_some()
            || look.names.iter().any(|name| {
                kinds.iter().any(|kind| {
                    self.own.find(*kind, name).is_some() || self.own.under(*kind, &format!("{name}/")).next().is_some()
                })
            })
    }
}

impl Theme {
    /// What it puts into every map by itself: its decoration and its backdrop.
    pub fn scenery(&self) -> impl Iterator<Item = LookName> {
        let sown = [&self.plants, &self.wild, &self.town].into_iter().flatten().map(|kind| self.decor(kind));
        sown.chain(self.backdrop.iter().map(|layer| self.backdrop_picture(layer)))
    }
}

impl LookName {
    /// All that a map names by itself: its pictures, tilesets, decoration, hazards and switches.
    pub fn all_in<'a>(map: &'a Map, folder: &'a Path, theme: &'a Theme) -> impl Iterator<Item = Self> {
        let hazards = map.hazards.iter().filter(|it| it.look != Hazard::UNSEEN.into());
        (map.pictures.iter().map(|it| Self::picture(&it.art, folder, it.color_key)))
            .chain(map.tilemaps.iter().map(|it| Self::picture(&it.tileset, folder, it.color_key)))
            .chain(map.decor.iter().map(|decor| theme.decor(&decor.kind)))
            .chain(hazards.filter_map(|hazard| theme.part(&hazard.look)))
            .chain(map.switches.iter().filter_map(|switch| theme.part(switch.own_look()?)))
    }
}
