//! Keeps the images that were read last, so that a map's thousand pieces read each only once.

use std::collections::HashMap;
use std::sync::Arc;

use super::GameMap;
use super::tree::Image;
use crate::error::Result;

/// What is kept from one map to the next.
const KEPT_BYTES: usize = 32 << 20;
/// What one map may use. Only a dump with pixels in it comes near.
const MAX_BYTES: usize = 512 << 20;
const KEPT_MAPS: usize = 2;

#[derive(Default)]
pub(super) struct Trees {
    /// A damaged image is remembered too, or each of its pieces would read it again.
    images: HashMap<String, Entry>,
    bytes: usize,
    uses: u64,
    /// Newest last. A rewind and the studio's previews ask for these again.
    maps: Vec<Arc<GameMap>>,
}

struct Entry {
    image: Result<Arc<Image>>,
    bytes: usize,
    last_use: u64,
}

impl Trees {
    pub fn image(&mut self, key: &str, read: impl FnOnce() -> Result<Image>) -> Result<Arc<Image>> {
        self.uses += 1;
        if let Some(entry) = self.images.get_mut(key) {
            entry.last_use = self.uses;
            return entry.image.clone();
        }
        self.shrink_to(MAX_BYTES);
        let image = read().map(Arc::new);
        let bytes = image.as_ref().map_or(0, |image| image.root.bytes());
        self.bytes += bytes;
        self.images.insert(key.to_owned(), Entry { image: image.clone(), bytes, last_use: self.uses });
        image
    }

    /// If the map is not kept, room is made for reading it.
    pub fn map(&mut self, id: u32) -> Option<Arc<GameMap>> {
        let kept = self.maps.iter().find(|map| map.id == id).cloned();
        if kept.is_none() {
            self.shrink_to(KEPT_BYTES);
        }
        kept
    }

    pub fn keep_map(&mut self, map: Arc<GameMap>) {
        self.maps.push(map);
        self.maps.drain(..self.maps.len().saturating_sub(KEPT_MAPS));
    }

    fn shrink_to(&mut self, bytes: usize) {
        if self.bytes <= bytes {
            return;
        }
        let mut oldest_first: Vec<(u64, String)> =
            self.images.iter().map(|(key, entry)| (entry.last_use, key.clone())).collect();
        oldest_first.sort_unstable();
        for (_, key) in oldest_first {
            if self.bytes > bytes {
                self.bytes -= self.images.remove(&key).map_or(0, |entry| entry.bytes);
            }
        }
    }
}
