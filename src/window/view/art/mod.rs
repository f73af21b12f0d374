//! Keeps the art that is in use loaded. Asking for a piece starts to load it, and gives it once it is there.
//!
//! Pieces arrive together, and [`ArtRevision`] then changes. `sprites` is a look as Bevy draws it, and `reloading`
//! follows the project's files.

mod reloading;
mod sprites;

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::Arc;

use bevy::prelude::*;

use super::ViewSystems;
use crate::data::art::{ArtFolder, Loaded, LookName, Piece, Theme, Wanted};
use crate::data::map::ArtName;
use crate::plumbing::error::Error;
use crate::plumbing::files::{Watch, once_fetched};
use crate::plumbing::platform::PAGE;
pub(crate) use reloading::Loading;
pub(super) use reloading::plugin as reloading_plugin;
pub(crate) use sprites::Sprites;

pub(super) struct ArtPlugin;

impl Plugin for ArtPlugin {
    fn build(&self, app: &mut App) {
        let server = app.world().resource::<AssetServer>().clone();
        let art = Art { server, folder: default(), entries: default(), held_back: PAGE.map(|_| Vec::new()) };
        app.insert_resource(art)
            .init_resource::<ArtRevision>()
            .init_asset::<LoadedArt>()
            .add_systems(Update, receive.in_set(ViewSystems::Clock));
    }
}

/// It changes when whatever holds on to art should ask for it again.
#[derive(Resource, Default)]
pub(super) struct ArtRevision;

#[derive(Clone)]
enum Ready {
    Look(Arc<Sprites>),
    Theme(Arc<Theme>),
    Sound(#[cfg_attr(not(feature = "sound"), expect(dead_code))] Arc<[u8]>),
}

#[derive(Asset, TypePath)]
struct LoadedArt {
    piece: Option<Ready>,
    faults: Vec<Error>,
    watches: Vec<Watch>,
}

#[derive(Default)]
struct CachedArt {
    piece: Option<Ready>,
    /// The piece loaded with no fault, and so is better than any stand-in.
    is_good: bool,
    faults: Vec<Error>,
    watches: Vec<Watch>,
    coming: Option<Handle<LoadedArt>>,
    /// It has been asked for in this map.
    is_used: bool,
}

#[derive(Resource)]
pub(crate) struct Art {
    server: AssetServer,
    folder: Arc<ArtFolder>,
    entries: HashMap<Wanted, CachedArt>,
    /// Until a page has shown its first map, what is only prepared waits here.
    held_back: Option<Vec<Wanted>>,
}

fn start_loading(server: &AssetServer, folder: &Arc<ArtFolder>, wanted: &Wanted) -> Handle<LoadedArt> {
    let (images, folder, wanted) = (server.clone(), folder.clone(), wanted.clone());
    server.add_async(async move {
        let Loaded { piece, faults, watches, .. } = once_fetched(|| async { folder.load(&wanted) }).await;
        let piece = piece.map(|piece| match piece {
            Piece::Look(look) => {
                let wraps = if let Wanted::Look(name) = &wanted { name.wraps } else { [false; 2] };
                Ready::Look(Arc::new(Sprites::new(look, wraps, &images)))
            }
            Piece::Theme(theme) => Ready::Theme(Arc::new(theme)),
            Piece::Sound(bytes) => Ready::Sound(bytes),
        });
        Ok::<_, Infallible>(LoadedArt { piece, faults, watches })
    })
}

impl Art {
    fn get(&mut self, wanted: Wanted) -> Option<Ready> {
        let entry = self.entries.entry(wanted).or_insert_with_key(|wanted| CachedArt {
            coming: Some(start_loading(&self.server, &self.folder, wanted)),
            ..default()
        });
        entry.is_used = true;
        entry.piece.clone()
    }

    /// Loads what will soon be wanted, so that it is there by then.
    pub fn prepare(&mut self, wanted: Wanted) {
        match &mut self.held_back {
            Some(held_back) if held_back.contains(&wanted) => {}
            Some(held_back) => held_back.push(wanted),
            None => _ = self.get(wanted),
        }
    }

    pub fn prepare_props(&mut self, names: &[&str]) {
        names.iter().for_each(|name| self.prepare(Wanted::Look(LookName::prop(name))));
    }

    /// None while it loads, and if it is missing and nothing stands in for it.
    pub fn look(&mut self, name: LookName) -> Option<Arc<Sprites>> {
        if let Ready::Look(sprites) = self.get(Wanted::Look(name))? { Some(sprites) } else { None }
    }

    pub fn prop(&mut self, name: &str) -> Option<Arc<Sprites>> {
        self.look(LookName::prop(name))
    }

    /// For what is asked for in each frame, and need not hold up a page's first.
    pub fn prop_if_prepared(&mut self, name: &str) -> Option<Arc<Sprites>> {
        (!self.is_holding_back()).then(|| self.prop(name))?
    }

    pub fn is_holding_back(&self) -> bool {
        self.held_back.is_some()
    }

    pub fn theme(&mut self, name: &ArtName) -> Option<Arc<Theme>> {
        if let Ready::Theme(theme) = self.get(Wanted::Theme(name.clone()))? { Some(theme) } else { None }
    }

    #[cfg(feature = "sound")]
    pub fn sound(&mut self, name: String) -> Option<Arc<[u8]>> {
        if let Ready::Sound(bytes) = self.get(Wanted::Sound(name))? { Some(bytes) } else { None }
    }

    /// None while it loads, and then None inside if the data lacks it.
    #[cfg(feature = "sound")]
    pub fn game_sound(&mut self, game: &crate::data::game_files::GameFiles, path: &str) -> Option<Option<Arc<[u8]>>> {
        let wanted = Wanted::GameSound(game.clone(), path.to_owned());
        match self.get(wanted.clone()) {
            Some(Ready::Sound(bytes)) => Some(Some(bytes)),
            _ => self.entries[&wanted].coming.is_none().then_some(None),
        }
    }

    /// Lets go of the game's character in each outfit but these. Otherwise they would stay until the next map.
    pub fn keep_dolls(&mut self, worn: &[LookName]) {
        let is_cast_off = |name: &LookName| name.outfit.is_some() && !worn.contains(name);
        self.entries.retain(|wanted, _| !matches!(wanted, Wanted::Look(name) if is_cast_off(name)));
    }

    pub fn folder(&self) -> &Arc<ArtFolder> {
        &self.folder
    }

    /// Whether any piece is on its way.
    pub fn is_waiting(&self) -> bool {
        self.entries.values().any(|entry| entry.coming.is_some())
    }
}

fn receive(mut art: ResMut<Art>, mut arrivals: ResMut<Assets<LoadedArt>>, mut revision: ResMut<ArtRevision>) {
    // All at once, so that the map is built once.
    if !art.is_waiting()
        || art.entries.values().flat_map(|entry| &entry.coming).any(|handle| !arrivals.contains(handle))
    {
        return;
    }
    for entry in art.entries.values_mut() {
        // Whatever is still wanted is asked for again, once the revision has changed.
        entry.is_used = false;
        let Some(LoadedArt { piece, faults, watches }) =
            entry.coming.take().and_then(|handle| arrivals.remove(&handle))
        else {
            continue;
        };
        // A theme whose folder has gone has none of its pictures either.
        let is_gone = matches!((&entry.piece, &piece), (Some(Ready::Theme(old)), Some(Ready::Theme(new))) if old.name() != new.name());
        if faults.is_empty() || !entry.is_good || is_gone {
            entry.piece = piece;
            entry.is_good = faults.is_empty();
        }
        entry.faults = faults;
        entry.watches = watches;
    }
    revision.set_changed();
}
