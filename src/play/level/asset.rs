//! Loads a RON map through Bevy's asset server.

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, AssetPath, AsyncReadExt, LoadContext};
use bevy::prelude::*;

use super::{Level, MapSource};
use crate::data::formats::{Conversion, is_plain_name, usual_files};
use crate::data::map::{Map, limits};
use crate::plumbing::error::{Error, Result, quoted};
use crate::plumbing::files::{read_text_from, stem};

#[derive(TypePath, Default)]
pub(super) struct LevelLoader;

impl AssetLoader for LevelLoader {
    type Asset = Level;
    type Settings = ();
    type Error = Error;

    async fn load(&self, reader: &mut dyn Reader, _: &(), context: &mut LoadContext<'_>) -> Result<Level> {
        let path = context.path().path();
        let mut bytes = Vec::new();
        let read = reader.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes).await;
        let text = read.map_err(Error::new).and_then(|_| read_text_from(&bytes[..], limits::FILE_BYTES));
        let mut map = text.and_then(|text| Map::from_ron(&text)).map_err(|error| error.in_file(path))?;
        if map.name.is_empty() {
            map.name = stem(path);
        }
        Ok(Level::new(Conversion::from(map), MapSource::Text))
    }

    /// Plain `.ron` is left to the host's loaders. A `Handle<Level>` finds this one whatever the ending.
    fn extensions(&self) -> &[&str] {
        &["map.ron"]
    }
}

/// The map that a portal in `from` calls `name`: beside it, and with the same ending.
pub(super) fn neighbour(from: &AssetPath, name: &str) -> Result<AssetPath<'static>> {
    if !is_plain_name(name) {
        return Err(
            Error::new(format!("a portal leads to {}, which is no map's name", quoted(name))).in_file(from.path())
        );
    }
    // An asset's source cannot be listed here, so only the likeliest file is tried.
    let path = from.path().with_file_name(&usual_files(from.path(), name)[0]);
    Ok(AssetPath::from_path_buf(path).with_source(from.source().clone_owned()))
}
