//! Loads what is wanted from the best files that there are for it.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use bevy::math::{Rect, Vec2};
use image::RgbaImage;

use super::aseprite::Sheet;
use super::collections::COLLECTIONS;
use super::description::{Description, Style};
use super::folder::{ArtFile, Index, Reader};
use super::picture::{self, Lease};
use super::wanted::Role;
use super::{ArtFolder, Frame, Kind, Look, LookName, Theme, Wanted, sound};
use crate::plumbing::error::{Error, Result, quoted, unknown};
use crate::plumbing::files::{Watch, stated_size};

/// A character that is drawn taller than this is shrunk as it loads, since drawing it small would make it shimmer.
const TALLEST_CHARACTER: f32 = 256.0;

/// A name that is not found is compared with no more than this many.
const MAX_SUGGESTIONS: usize = 300;

pub(crate) enum Piece {
    Look(Look),
    Theme(Theme),
    Sound(Arc<[u8]>),
}

pub(crate) struct Loaded {
    /// If there are faults, this is what can be had in spite of them.
    pub piece: Option<Piece>,
    pub faults: Vec<Error>,
    /// What loaded, but is likely a slip.
    pub doubts: Vec<Error>,
    /// The files that it came from.
    pub watches: Vec<Watch>,
}

impl ArtFolder {
    pub fn load(&self, wanted: &Wanted) -> Loaded {
        let (watches, faults, doubts) = Default::default();
        let mut reader = Reader { folder: self, watches, faults, doubts, is_waiting: false };
        let piece = match wanted {
            Wanted::Look(name) => reader.look(name).map(Piece::Look),
            Wanted::Theme(name) => Some(Piece::Theme(reader.theme(name))),
            Wanted::Sound(name) => reader.sound(name).map(Piece::Sound),
            Wanted::GameSound(game, path) => reader.or_note(sound::of_game(game, path)).flatten().map(Piece::Sound),
        };
        Loaded { piece, faults: reader.faults, doubts: reader.doubts, watches: reader.watches }
    }

    /// Those of `names` that have files, each in the project and then built in.
    fn candidates(&self, names: &[impl AsRef<str>]) -> Vec<Candidate<'_>> {
        let in_each_tree = |name| self.trees().into_iter().filter_map(move |tree| Candidate::find(tree, name));
        names.iter().map(AsRef::as_ref).flat_map(in_each_tree).collect()
    }

    pub(super) fn has(&self, name: &LookName) -> bool {
        self.candidates(&name.names).iter().any(|it| it.main.is_readable())
    }

    pub(super) fn not_found(&self, kind: Kind, name: &str) -> Error {
        let (folder, name) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
        let files = self.trees().into_iter().flat_map(|tree| tree.under(kind, folder)).take(MAX_SUGGESTIONS);
        let beside = files.filter(|file| file.name.matches('/').count() == folder.matches('/').count());
        let known: BTreeSet<&str> = beside.filter_map(|file| file.name.rsplit('/').next()).collect();
        let thing = if kind == Kind::Sound { "sound" } else { "picture" };
        Error::new(format!("in {}: {}", quoted(&format!("art/{folder}")), unknown(thing, name, known)))
    }
}

/// The files of one name, in one tree.
#[derive(Clone, Copy)]
struct Candidate<'a> {
    tree: &'a Index,
    /// The first of them.
    main: &'a ArtFile,
    picture: Option<&'a ArtFile>,
    description: Option<&'a ArtFile>,
    aseprite: Option<&'a ArtFile>,
}

impl<'a> Candidate<'a> {
    fn find(tree: &'a Index, name: &str) -> Option<Self> {
        let [description, aseprite, picture] =
            [Kind::Description, Kind::Aseprite, Kind::Picture].map(|kind| tree.find(kind, name));
        Some(Self { tree, main: description.or(aseprite).or(picture)?, picture, description, aseprite })
    }

    /// A picture that its description names.
    fn beside(&self, name: &str) -> Result<&'a ArtFile> {
        let folder = &self.main.name[..self.main.name.rfind('/').map_or(0, |slash| slash + 1)];
        (self.tree.find(Kind::Picture, &format!("{folder}{}", name.trim_start_matches("./"))))
            .ok_or_else(|| Error::new(format!("names the picture {}, which is not in its folder", quoted(name))))
    }

    /// The picture that its sheet names, unless that is another sheet's: then this look was copied from that one.
    fn exported_with(&self, sheet: &Sheet) -> Option<&'a ArtFile> {
        self.beside(sheet.picture_name()).ok().filter(|it| self.tree.find(Kind::Aseprite, &it.name).is_none())
    }
}

impl Reader<'_> {
    fn sound(&mut self, name: &str) -> Option<Arc<[u8]>> {
        let files: Vec<&ArtFile> =
            self.folder.trees().into_iter().filter_map(|tree| tree.find(Kind::Sound, name)).collect();
        if files.is_empty() {
            self.faults.push(self.folder.not_found(Kind::Sound, name));
        }
        files.into_iter().find_map(|file| {
            let read = self.bytes(file, sound::checked);
            self.or_note(read)
        })
    }

    pub(super) fn look(&mut self, name: &LookName) -> Option<Look> {
        let folder = self.folder;
        if let Some(game) = &name.game {
            let read = match &name.outfit {
                Some(outfit) => super::doll_look::load(game, outfit, &folder.budget, &mut self.faults),
                None => super::game::load(game, name, &folder.budget, &mut self.faults),
            };
            return self.or_note(read)?;
        } else if let Some(path) = &name.file {
            let (file, as_it_is) = (ArtFile::on_disk(path), Description::as_it_is());
            let read = folder.confine(path).and_then(|()| self.assemble(name, &as_it_is, None, |_| Ok(&file)));
            return self.or_note(read);
        }
        let candidates = folder.candidates(&name.names);
        if candidates.is_empty() {
            self.faults.push(folder.not_found(Kind::Picture, &name.names[0]));
        }
        if let Some((sheet, side)) = COLLECTIONS.into_iter().find(|(sheet, _)| name.names[0] == *sheet) {
            let read = (0..candidates.len()).rev().filter_map(|index| {
                let read = self.read(name, &candidates[index], &candidates[index + 1..]);
                self.or_note(read.map_err(|error| error.in_file(&candidates[index].main.path)))
            });
            // The project's own sheet says how all of it is smoothed.
            let joined = read.reduce(|built_in, own| Look { is_pixel_art: own.is_pixel_art, ..built_in }.join(own))?;
            return Some(self.add_own_pictures(joined, sheet, side));
        }
        let stand_ins = folder.candidates(name.role.stand_in().as_slice());
        [candidates, stand_ins].iter().find_map(|all| {
            (0..all.len()).find_map(|index| {
                let read = self.read(name, &all[index], &all[index + 1..]);
                self.or_note(read.map_err(|error| error.in_file(&all[index].main.path)))
            })
        })
    }

    /// `replaced` are those that would be drawn without `own`.
    fn read(&mut self, name: &LookName, own: &Candidate, replaced: &[Candidate]) -> Result<Look> {
        let sheet = own.aseprite.map(|file| self.text(file, Sheet::parse)).transpose()?;
        let (mut description, mut styled_by) = (Description::default(), own);
        if let Some(file) = own.description {
            description = self.text(file, Description::parse)?;
        } else if let Some(twin) = own.picture.filter(|_| sheet.is_none()).and_then(|file| self.twin(file, replaced)) {
            description = twin.description.map_or(Ok(description), |file| self.text(file, Description::parse))?;
            styled_by = twin;
        }
        // A description alone is of the picture that it lies over.
        let has_pictures =
            description.picture.is_some() || description.animations.values().any(|it| !it.pictures.is_empty());
        let under = replaced
            .iter()
            .find(|it| it.picture.is_some() && own.picture.is_none() && sheet.is_none() && !has_pictures);
        description.has_own_scale = description.scale.is_some();
        description.scale = description.scale.or(self.style(under.unwrap_or(styled_by)).scale);
        description.pixel_art = description.pixel_art.or(self.style(under.unwrap_or(own)).pixel_art);
        let main = || match (&description.picture, own.picture.or(under.and_then(|it| it.picture)), &sheet) {
            (Some(named), ..) => own.beside(named),
            (_, Some(picture), Some(sheet)) => Ok(own.exported_with(sheet).unwrap_or(picture)),
            (_, Some(picture), _) => Ok(picture),
            (_, _, Some(sheet)) => own.beside(sheet.picture_name()),
            _ => Err(Error::new("has no picture of the same name beside it")),
        };
        let sheet = sheet.as_ref().filter(|_| !description.has_frames());
        let look =
            self.assemble(name, &description, sheet, |named| named.map_or_else(main, |named| own.beside(named)))?;
        if own.description.is_some() {
            self.doubts.extend(description.doubts(&look).map(|doubt| doubt.in_file(&own.main.path)));
        }
        self.doubts
            .extend(sheet.and_then(Sheet::doubt).zip(own.aseprite).map(|(doubt, file)| doubt.in_file(&file.path)));
        Ok(look)
    }

    /// A picture of just the size of one that it replaces has been painted over that one, and is laid out like it.
    fn twin<'a, 'b>(&mut self, file: &ArtFile, replaced: &'b [Candidate<'a>]) -> Option<&'b Candidate<'a>> {
        let mut size_of = |file: &ArtFile| {
            file.built_in.and_then(stated_size).map(Into::into).or_else(|| self.bytes(file, picture::size).ok())
        };
        let size = replaced.first().and_then(|_| size_of(file))?;
        let twins =
            replaced.iter().filter(|it| it.aseprite.is_none() && it.picture.and_then(&mut size_of) == Some(size));
        twins.min_by_key(|twin| (twin.description.is_none(), !twin.main.is_built_in()))
    }

    /// Each setting is that of the nearest `style.ron` to have it.
    fn style(&mut self, of: &Candidate) -> Style {
        let folders = of.main.name.rmatch_indices('/').map(|(slash, _)| &of.main.name[..=slash]).chain([""]);
        let mut style = Style::default();
        for file in folders.filter_map(|folder| of.tree.find(Kind::Description, &format!("{folder}style"))) {
            let outer = self.text(file, Style::parse);
            let outer = self.or_note(outer).unwrap_or_default();
            style.scale = style.scale.or(outer.scale);
            style.pixel_art = style.pixel_art.or(outer.pixel_art);
        }
        style
    }

    /// `find` gives the file of a picture that the description names, or of the main one.
    fn assemble<'a>(
        &mut self,
        name: &LookName,
        description: &Description,
        sheet: Option<&Sheet>,
        find: impl Fn(Option<&str>) -> Result<&'a ArtFile>,
    ) -> Result<Look> {
        let (mut files, mut pictures, mut leases): (Vec<&ArtFile>, Vec<RgbaImage>, Vec<Lease>) = Default::default();
        let budget = &self.folder.budget;
        let mut places: HashMap<Option<&str>, usize> = HashMap::new();
        for named in description.pictures() {
            let file = find(named)?;
            let place = files.iter().position(|known| std::ptr::eq(*known, file)).unwrap_or(files.len());
            if place == files.len() {
                let (picture, lease) = self.bytes(file, |bytes| picture::decode(bytes, budget))?;
                files.push(file);
                pictures.push(picture);
                leases.push(lease);
            }
            places.insert(named, place);
        }
        let given_origin = description.origin.map(Vec2::from).or(sheet.and_then(Sheet::pivot));
        let origin = |size: Vec2| given_origin.unwrap_or(size * name.role.usual_origin());
        let animations = match sheet {
            Some(sheet) => sheet.animations(pictures[0].dimensions().into(), origin)?,
            None => description.cut(|named| (places[&named], &pictures[places[&named]]), origin)?,
        };
        if let Some(key) = name.color_key.map(<[u8; 3]>::from) {
            pictures
                .iter_mut()
                .flat_map(RgbaImage::pixels_mut)
                .filter(|it| it.0[..3] == key)
                .for_each(|it| it.0 = [0; 4]);
        }
        let mut look = Look {
            pictures,
            animations,
            scale: description.scale.unwrap_or(1.0),
            height: description.height,
            is_pixel_art: description.pixel_art.unwrap_or(false),
            faces_left: description.faces_left,
            room: Vec2::ZERO,
            painted: Rect::EMPTY,
            door: description.door,
            is_swirl: description.swirl,
            _leases: leases,
        };
        look.room = description.room.map_or(look.first_frame().rect.size() * look.scale, Vec2::from);
        look.painted =
            look.first_frame().painted(&look.pictures[look.first_frame().picture]).unwrap_or(look.first_frame().rect);
        if name.role == Role::Character {
            // A painting that lands in a folder of pixel art would fill the screen.
            let keeps_scale = description
                .scale
                .is_some_and(|scale| description.has_own_scale || scale * look.painted.height() <= TALLEST_CHARACTER);
            fit_character(&mut look, given_origin.is_some(), keeps_scale);
        }
        if !look.is_pixel_art {
            look.pictures.iter_mut().for_each(picture::bleed);
        }
        Ok(look)
    }
}

fn frames_mut(look: &mut Look) -> impl Iterator<Item = &mut Frame> {
    look.animations.iter_mut().flat_map(|animation| &mut animation.frames)
}

/// Finds the feet and the height from what is painted, where the description does not give them.
fn fit_character(look: &mut Look, has_origin: bool, has_scale: bool) {
    let first = *look.first_frame();
    if !has_origin {
        let rise = first.origin.y - (look.painted.max.y - first.rect.min.y);
        frames_mut(look).for_each(|frame| frame.origin.y -= rise);
    }
    look.height = look.height.or((!has_scale).then_some(look.painted.height()));
    if let Some(height) = look.height.filter(|height| *height > TALLEST_CHARACTER && !look.is_pixel_art) {
        let by = (height / TALLEST_CHARACTER * 2.0).floor();
        look.shrink(by);
        look.height = Some(height / by);
    }
}
