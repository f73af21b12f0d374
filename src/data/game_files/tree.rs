//! Finds a node by its path, such as `Map/Obj/trap.img/stone/0`, through any links on the way.

use std::ops::Deref;
use std::sync::Arc;

use smallvec::SmallVec;

use super::{GameFiles, lock};
use crate::data::formats::containers::{ImageFile, Images, LATER_ROOTS, add_images, containers_of, image_key};
use crate::data::formats::{MAX_LINKS, Node};
use crate::plumbing::error::{Error, Result, printable, quoted};

pub(super) struct Image {
    /// As in `Map/Obj/trap.img`.
    path: String,
    file: ImageFile,
    pub root: Node<'static>,
}

/// A node, and where it is.
#[derive(Clone)]
pub(crate) struct Place {
    image: Arc<Image>,
    /// The place of each child on the way from the image's root.
    steps: SmallVec<[usize; 6]>,
}

impl Deref for Place {
    type Target = Node<'static>;

    fn deref(&self) -> &Node<'static> {
        self.steps.iter().fold(&self.image.root, |node, &step| &node.children[step])
    }
}

impl Place {
    pub(super) fn step(&self, index: usize) -> Self {
        let mut place = self.clone();
        place.steps.push(index);
        place
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.steps.iter().scan(&self.image.root, |node, &step| {
            *node = &node.children[step];
            Some(&*node.name)
        })
    }

    pub fn path(&self) -> String {
        self.names().fold(self.image.path.clone(), |path, name| path + "/" + name)
    }

    pub fn file(&self) -> &ImageFile {
        &self.image.file
    }

    /// Names it, and its file, before `cause`.
    pub fn fault(&self, cause: impl std::fmt::Display) -> Error {
        let inside = self.names().collect::<Vec<_>>().join("/");
        let subject = if inside.is_empty() { String::new() } else { quoted(&inside) + " " };
        Error::new(format!("{subject}{cause}")).in_file(self.file().label())
    }

    /// Where a link in this node leads, from its parent. It may climb out of the image.
    fn resolve(&self, link: &str) -> String {
        let mut parts: Vec<&str> = self.image.path.split('/').chain(self.names()).collect();
        parts.pop();
        for part in link.split('/').map(str::trim) {
            match part {
                ".." => _ = parts.pop(),
                "" | "." => {}
                name => parts.push(name),
            }
        }
        parts.join("/")
    }
}

impl GameFiles {
    /// A folder or a picture. Where one of those is wanted, text is a link to it.
    pub fn find(&self, path: &str) -> Result<Place> {
        self.find_within(path, &mut { MAX_LINKS })
    }

    /// The same, for what not every version has. Only damage is an error.
    pub fn optional(&self, path: &str) -> Result<Option<Place>> {
        let (image, inside) = self.split(path);
        if self.listed(&image_key(image))?.is_none() {
            return Ok(None);
        }
        let mut names = inside.split('/').filter(|name| !name.is_empty());
        Ok(names.try_fold(self.find(&format!("{image}.img"))?, |place, name| self.child(&place, name)?.ok()))
    }

    /// The sound at `path`, as a file. None if there is none, as in a dump.
    pub fn sound(&self, path: &str) -> Result<Option<(Vec<u8>, Place)>> {
        let Some(place) = self.optional(path)? else { return Ok(None) };
        let Some(sound) = &place.sound else { return Ok(None) };
        let audio = place.file().read_part(&sound.place).map_err(|error| place.fault(error))?;
        Ok(Some((sound.file(audio), place)))
    }

    /// None if it has no child of this name.
    pub fn child(&self, parent: &Place, name: &str) -> Option<Result<Place>> {
        Some(self.follow(parent.step(parent.children.iter().position(|child| child.name == name)?)))
    }

    pub(super) fn follow(&self, place: Place) -> Result<Place> {
        self.follow_within(place, &mut { MAX_LINKS })
    }

    /// The picture that has the pixels of `canvas`, which is another if it only lends them.
    pub(super) fn pixels_of(&self, mut canvas: Place) -> Result<Place> {
        let mut hops = MAX_LINKS;
        loop {
            let inner = canvas.text("_inlink").map(|link| format!("{}/{link}", canvas.image.path));
            let outer = || canvas.text("_outlink").or(canvas.text("source")).map(str::to_owned);
            let Some(path) = inner.or_else(outer) else { return Ok(canvas) };
            take_hop(&canvas, &mut hops)?;
            canvas = self.find_within(&path, &mut hops)?;
        }
    }

    fn find_within(&self, path: &str, hops: &mut usize) -> Result<Place> {
        let (image, inside) = self.split(path);
        let mut place = Place { image: self.image(&format!("{image}.img"))?, steps: SmallVec::new() };
        for name in inside.split('/').filter(|name| !name.is_empty()) {
            let index = place.children.iter().position(|child| child.name == name);
            let index = index.ok_or_else(|| place.fault(format!("has no {}", quoted(name))))?;
            place = self.follow_within(place.step(index), hops)?;
        }
        Ok(place)
    }

    /// An image's path with no ending, and the rest. A link may leave out the `.img` between them.
    fn split<'a>(&self, path: &'a str) -> (&'a str, &'a str) {
        let mut cuts = path.match_indices('/').map(|(slash, _)| path.split_at(slash));
        let is_image = |(start, _): &(&str, &str)| self.has_image(start);
        path.split_once(".img").or_else(|| cuts.find(is_image)).unwrap_or((path, ""))
    }

    fn follow_within(&self, place: Place, hops: &mut usize) -> Result<Place> {
        let Some(link) = place.value.as_deref().filter(|_| place.canvas.is_none()) else { return Ok(place) };
        take_hop(&place, hops)?;
        self.find_within(&place.resolve(link), hops)
    }

    fn image(&self, path: &str) -> Result<Arc<Image>> {
        let key = image_key(path);
        let file = self.image_file(path)?;
        lock(&self.0.trees).image(&key, || Ok(Image { path: path.to_owned(), file: file.clone(), root: file.read()? }))
    }

    pub(super) fn image_file(&self, path: &str) -> Result<&ImageFile> {
        self.listed(&image_key(path))?.ok_or_else(|| {
            let path: String = printable(path).chars().take(100).collect();
            Error::new(format!("{path} is not in the game's data"))
        })
    }

    pub fn has_image(&self, path: &str) -> bool {
        matches!(self.listed(&image_key(path)), Ok(Some(_)))
    }

    /// An error if its root could not be listed.
    fn listed(&self, key: &str) -> Result<Option<&ImageFile>> {
        let root = key.split('/').next().unwrap_or_default();
        match (self.0.images.get(key), self.0.broken_roots.get(root)) {
            (Some(file), _) => Ok(Some(file)),
            (None, Some(error)) => Err(error.clone()),
            (None, None) => Ok(self.later_images(root)?.and_then(|images| images.get(key))),
        }
    }

    /// None unless `root` is one of [`LATER_ROOTS`].
    pub(super) fn later_images(&self, root: &str) -> Result<Option<&Images>> {
        let Some(place) = LATER_ROOTS.iter().position(|own| *own == root) else { return Ok(None) };
        let list = || {
            let mut images = Images::new();
            containers_of(LATER_ROOTS[place], self.folder())?.iter().try_for_each(|it| add_images(it, &mut images))?;
            Ok(images)
        };
        self.0.later_images[place].get_or_init(list).as_ref().map(Some).map_err(Error::clone)
    }

    pub(super) fn keys_under(&self, root: &str) -> impl Iterator<Item = &String> {
        let lists = [&self.0.images].into_iter().chain(self.later_images(root).ok().flatten());
        let start = format!("{root}/");
        lists.flat_map(move |images| images.range(start.clone()..format!("{root}0")).map(|(key, _)| key))
    }
}

fn take_hop(link: &Place, hops: &mut usize) -> Result<()> {
    let circle = || link.fault(format!("is a link that leads in a circle, or through more than {MAX_LINKS} others"));
    hops.checked_sub(1).map(|left| *hops = left).ok_or_else(circle)
}
