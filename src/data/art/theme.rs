//! A theme: a folder of pictures, a `theme.ron` that may say how to use them, and the themes that it falls back on.

use serde::Deserialize;

use super::description::check_range;
use super::folder::Reader;
use super::wanted::Role;
use super::{ArtFolder, Kind, LookName};
use crate::data::map::ArtName;
use crate::plumbing::error::{Error, Result, quoted, unknown};
use crate::plumbing::files::ron::{self, Version};

const MAX_BACKDROP_LAYERS: usize = 16;
const MAX_SCATTERED_KINDS: usize = 256;

/// What is left out is the fallback's.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ThemeFile {
    version: Version,
    fallback: Option<ArtName>,
    without: Option<Vec<ArtName>>,
    backdrop: Option<Vec<BackdropLayer>>,
    plants: Option<Vec<ArtName>>,
    wild: Option<Vec<ArtName>>,
    town: Option<Vec<ArtName>>,
}

/// A picture that repeats across the window, behind the map. Its measures are for a window 720 pixels high.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct BackdropLayer {
    pub picture: String,
    /// Without it, the picture keeps its own.
    #[serde(default)]
    pub height: Option<f64>,
    /// How much of the camera's sideways movement it shows.
    #[serde(default)]
    pub parallax: f64,
    /// Pixels a second, to the right.
    #[serde(default)]
    pub drift: f64,
    /// With it, the layer stands on the window's foot, and sinks this far as the camera climbs. Without, it hangs from the top.
    #[serde(default)]
    pub sink: Option<f64>,
}

#[derive(Debug)]
pub(crate) struct Theme {
    /// Its own name, and then those of its fallbacks.
    chain: Vec<ArtName>,
    without: Vec<ArtName>,
    /// From the back.
    pub backdrop: Vec<BackdropLayer>,
    /// What is scattered on every map; and on one with no decoration of its own, with mobs and without.
    pub plants: Vec<ArtName>,
    pub wild: Vec<ArtName>,
    pub town: Vec<ArtName>,
}

impl ThemeFile {
    fn parse(text: &str) -> Result<Self> {
        let file: Self = ron::parse(text)?;
        let layers = file.backdrop.as_deref().unwrap_or_default();
        let longest = [&file.without, &file.plants, &file.wild, &file.town].into_iter().flatten().map(Vec::len).max();
        if layers.len() > MAX_BACKDROP_LAYERS || longest > Some(MAX_SCATTERED_KINDS) {
            return Err(Error::new(format!(
                "is past the limit of {MAX_BACKDROP_LAYERS} layers of backdrop, or of {MAX_SCATTERED_KINDS} names in a list"
            )));
        }
        for layer in layers {
            check_range("height", layer.height.map(|it| it as f32), (1.0, 8192.0))?;
            check_range("parallax", [layer.parallax as f32], (-10.0, 10.0))?;
            check_range("drift", [layer.drift as f32], (-10_000.0, 10_000.0))?;
            check_range("sink", layer.sink.map(|it| it as f32), (-10_000.0, 10_000.0))?;
        }
        Ok(file)
    }

    fn or(self, other: Self) -> Self {
        Self {
            version: Version,
            fallback: self.fallback.or(other.fallback),
            without: self.without.or(other.without),
            backdrop: self.backdrop.or(other.backdrop),
            plants: self.plants.or(other.plants),
            wild: self.wild.or(other.wild),
            town: self.town.or(other.town),
        }
    }
}

impl Reader<'_> {
    /// There is always one, since every theme falls back on the meadow in the end.
    pub fn theme(&mut self, name: &ArtName) -> Theme {
        let (folder, meadow) = (self.folder, ArtName::from("Meadow"));
        let known = folder.themes();
        let mut own_file = None;
        let (mut chain, mut merged, mut next, mut named_in) = (Vec::new(), ThemeFile::default(), name.clone(), None);
        while !chain.contains(&meadow) {
            let fault = match known.contains(&next) {
                false => Some(unknown("theme", &next, &known)),
                true => chain
                    .contains(&next)
                    .then(|| Error::new(format!("its `fallback` leads in a circle, to {}", quoted(&next)))),
            };
            if let Some(fault) = fault {
                self.faults.push(named_in.map_or(fault.clone(), |path| fault.in_file(path)));
                next = meadow.clone();
            }
            named_in = None;
            for file in folder
                .trees()
                .into_iter()
                .filter_map(|tree| tree.find(Kind::Description, &format!("themes/{next}/theme")))
            {
                let read = self.text(file, ThemeFile::parse);
                merged = merged.or(self.or_note(read).unwrap_or_default());
                named_in = named_in.or(Some(&file.path));
                own_file = own_file.or(named_in);
            }
            chain.push(std::mem::replace(&mut next, merged.fallback.take().unwrap_or(meadow.clone())));
        }
        let without = merged.without.unwrap_or_default();
        let kept =
            |names: Option<Vec<ArtName>>| names.into_iter().flatten().filter(|name| !without.contains(name)).collect();
        let mut theme = Theme {
            chain,
            backdrop: merged
                .backdrop
                .into_iter()
                .flatten()
                .filter(|layer| !without.contains(&layer.picture.as_str().into()))
                .collect(),
            plants: kept(merged.plants),
            wild: kept(merged.wild),
            town: kept(merged.town),
            without,
        };
        let (faults, doubts) = theme.drop_what_is_missing(folder);
        let named = |error: Error| own_file.map_or(error.clone(), |path| error.in_file(path));
        self.faults.extend(faults.into_iter().map(named));
        self.doubts.extend(doubts.into_iter().map(named));
        theme
    }
}

impl Theme {
    /// The pictures that ground is made of, from the back.
    pub const GROUND: [&str; 5] = ["fill", "side", "under", "top", "cap"];

    /// The meadow's, if the one that was asked for is not there.
    pub fn name(&self) -> &ArtName {
        &self.chain[0]
    }

    /// Gives a fault for each name in its lists that has no picture, and a doubt for each in `without`.
    fn drop_what_is_missing(&mut self, folder: &ArtFolder) -> (Vec<Error>, Vec<Error>) {
        let known: Vec<String> = self
            .names("", "props/")
            .iter()
            .chain(&["decor/".to_owned()])
            .flat_map(|name| folder.names(Kind::Picture, name))
            .collect();
        let is_missing = |name: &ArtName| !folder.has(&self.decor(name)) && !folder.has(&LookName::prop(name));
        let doubts =
            self.without.iter().filter(|name| is_missing(name)).map(|name| unknown("picture", name, &known)).collect();
        let layers = self
            .backdrop
            .iter()
            .filter(|layer| !folder.has(&self.backdrop_picture(layer)))
            .map(|layer| layer.picture.as_str().into());
        let kinds = [&self.plants, &self.wild, &self.town]
            .into_iter()
            .flatten()
            .filter(|kind| !folder.has(&self.decor(kind)))
            .cloned();
        let missing: Vec<ArtName> = layers.chain(kinds).collect();
        self.backdrop.retain(|layer| !missing.contains(&layer.picture.as_str().into()));
        [&mut self.plants, &mut self.wild, &mut self.town]
            .into_iter()
            .for_each(|kinds| kinds.retain(|kind| !missing.contains(kind)));
        (missing.iter().map(|name| unknown("picture", name, &known)).collect(), doubts)
    }

    /// In each theme of the chain, and then in `last`.
    fn names(&self, name: &str, last: &str) -> Vec<String> {
        self.chain.iter().map(|theme| format!("themes/{theme}/{name}")).chain([format!("{last}{name}")]).collect()
    }

    /// A part of the ground, or a prop, which a theme may have its own of. None if the theme goes without it.
    pub fn part(&self, name: &str) -> Option<LookName> {
        (!self.without.contains(&name.into())).then(|| LookName::part(name, self.names(name, "props/")))
    }

    pub fn backdrop_picture(&self, layer: &BackdropLayer) -> LookName {
        LookName { names: self.names(&layer.picture, ""), ..LookName::default() }.wrapping([true, false])
    }

    /// The project's `decor/` comes first, since it is meant for every theme.
    pub fn decor(&self, kind: &ArtName) -> LookName {
        let mut names = self.names(kind, "decor/");
        names.rotate_right(1);
        LookName { names, role: Role::Decor, ..LookName::default() }
    }

    /// Every kind that `decor` would find.
    pub fn decor_kinds(&self, folder: &ArtFolder) -> Vec<ArtName> {
        let props = folder.names(Kind::Picture, "props/");
        let backdrop =
            self.backdrop.iter().map(|layer| layer.picture.as_str()).chain(["sky", "clouds", "far", "mid", "near"]);
        let others = Self::GROUND.into_iter().chain(["tiles"]).chain(backdrop).chain(props.iter().map(String::as_str));
        let mut seen: std::collections::HashSet<ArtName> = others.map(ArtName::from).collect();
        let names = self.decor(&"".into()).names.into_iter().flat_map(|name| folder.names(Kind::Picture, &name));
        names.map(|name| ArtName::from(name.as_str())).filter(|kind| seen.insert(kind.clone())).collect()
    }
}
