//! Keeps the images that were read last, so that a map's thousand pieces read each only once.

use std::num::NonZero;
use std::sync::Arc;

use lru::LruCache;

use super::GameMap;
use super::tree::Image;
use crate::plumbing::error::Result;

/// What is kept from one map to the next.
const KEPT_BYTES: usize = 32 << 20;
/// What one map may use. Only a dump with pixels in it comes near.
const MAX_BYTES: usize = 512 << 20;
const KEPT_MAPS: NonZero<usize> = NonZero::new(2).unwrap();

pub(super) struct Trees {
    /// A damaged image is remembered too, or each of its pieces would read it again.
    images: LruCache<String, (Result<Arc<Image>>, usize)>,
    bytes: usize,
    /// A rewind and the studio's previews ask for these again.
    maps: LruCache<u32, Arc<GameMap>>,
}

impl Default for Trees {
    fn default() -> Self {
        Self { images: LruCache::unbounded(), bytes: 0, maps: LruCache::new(KEPT_MAPS) }
    }
}

impl Trees {
    pub fn image(&mut self, key: &str, read: impl FnOnce() -> Result<Image>) -> Result<Arc<Image>> {
        if let Some((image, _)) = self.images.get(key) {
            return image.clone();
        }
        self.shrink_to(MAX_BYTES);
        let image = read().map(Arc::new);
        let bytes = image.as_ref().map_or(0, |image| image.root.bytes());
        self.bytes += bytes;
        self.images.put(key.to_owned(), (image.clone(), bytes));
        image
    }

    /// If the map is not kept, room is made for reading it.
    pub fn map(&mut self, id: u32) -> Option<Arc<GameMap>> {
        if !self.maps.contains(&id) {
            self.trim();
        }
        self.maps.get(&id).cloned()
    }

    /// Call between one job and the next.
    pub fn trim(&mut self) {
        self.shrink_to(KEPT_BYTES);
    }

    pub fn keep_map(&mut self, map: Arc<GameMap>) {
        self.maps.put(map.id, map);
    }

    fn shrink_to(&mut self, bytes: usize) {
        while self.bytes > bytes
            && let Some((_, (_, freed))) = self.images.pop_lru()
        {
            self.bytes -= freed;
        }
    }
}
