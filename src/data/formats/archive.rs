//! Lists the images in a classic `.wz` archive, reading only its directory.

use std::collections::HashSet;
use std::fs::File;
use std::io::BufReader;
use std::ops::Range;
use std::path::Path;

use wzlib_rs::wz::file::{compute_enc_version, compute_version_hash};
use wzlib_rs::{WzBinaryReader, WzHeader};

use super::binary::{IVS, damaged};
use crate::plumbing::error::{Error, Result};
use crate::plumbing::files::{read_range, unreadable};

pub(super) const MAX_IMAGES: usize = 200_000;
const MAX_PATH_BYTES: usize = 250;
/// Offsets are masked with the game's version, which is found by trying.
const VERSIONS: Range<i16> = 0..1000;
/// Later archives leave out the check on the version, and have one of these.
const UNMARKED_VERSIONS: Range<i16> = 770..780;

/// Each image's path, and where its bytes are.
pub(super) type Listing = Vec<(String, Range<u64>)>;

pub(super) fn list(path: &Path) -> Result<Listing> {
    let file = File::open(path).map_err(unreadable)?;
    let length = file.metadata().map_err(unreadable)?.len();
    let head = read_range(path, 0..length.min(16))?;
    if head.starts_with(b"PKG2") {
        return Err(Error::new("is a modern PKG2 archive, which Samara does not read"));
    }
    let mut bytes = WzBinaryReader::new(BufReader::new(file), IVS[0], WzHeader::dummy(0), 0);
    if !head.starts_with(b"PKG1") {
        return Err(Error::new("is not a .wz archive: it does not start with PKG1"));
    }
    bytes.seek(4).map_err(damaged)?;
    let stated = bytes.read_i64().map_err(damaged)? as u64;
    bytes.header.data_start = bytes.read_u32().map_err(damaged)?;
    let start = u64::from(bytes.header.data_start);
    let check = bytes.seek(start).and_then(|()| bytes.read_u16()).map_err(damaged)?;

    let marked = VERSIONS.map(compute_version_hash).filter(|&hash| u16::from(compute_enc_version(hash)) == check);
    let unmarked = UNMARKED_VERSIONS.map(|version| (compute_version_hash(version), start));
    for (hash, root) in marked.map(|hash| (hash, start + 2)).chain(unmarked) {
        for iv in IVS {
            bytes.hash = hash;
            bytes.wz_key = wzlib_rs::WzKey::new(iv);
            let mut reader = ArchiveReader { bytes: &mut bytes, length, visited: HashSet::new(), images: Vec::new() };
            if reader.folder("", root).is_some() && reader.starts_with_an_image() {
                return Ok(reader.images);
            }
        }
    }
    Err(Error::new(match start.saturating_add(stated) {
        stated if stated > length => format!("is cut short: it has {length} bytes of {stated}"),
        _ => format!(
            "has a directory that is damaged, has over {MAX_IMAGES} entries, or is masked with a key other than GMS's and EMS's"
        ),
    }))
}

/// With a wrong key or version it reads nonsense, and gives None.
struct ArchiveReader<'a> {
    bytes: &'a mut WzBinaryReader<BufReader<File>>,
    length: u64,
    /// Where each entry was read. One that comes round again is in a circle of folders.
    visited: HashSet<u64>,
    images: Listing,
}

const UNUSED: u8 = 1;
const NAMED_ELSEWHERE: u8 = 2;
const FOLDER: u8 = 3;
const IMAGE: u8 = 4;

impl ArchiveReader<'_> {
    fn folder(&mut self, path: &str, offset: u64) -> Option<()> {
        self.bytes.seek(offset).ok()?;
        let mut folders = Vec::new();
        for _ in 0..u32::try_from(self.bytes.read_compressed_int().ok()?).ok()? {
            if !self.visited.insert(self.bytes.position().ok()?) || self.visited.len() > MAX_IMAGES {
                return None;
            }
            let kind = self.bytes.read_u8().ok()?;
            if kind == UNUSED {
                self.bytes.read_bytes(10).ok()?;
                continue;
            }
            let (kind, name) = self.kind_and_name(kind)?;
            let size = u64::try_from(self.bytes.read_compressed_int().ok()?).ok()?;
            let _checksum = self.bytes.read_compressed_int().ok()?;
            let offset = self.bytes.read_wz_offset().ok()?;
            let is_name = !name.is_empty() && !name.contains(|c: char| c.is_control() || c == '\u{FFFD}');
            match kind {
                _ if !is_name || path.len() + name.len() > MAX_PATH_BYTES => return None,
                FOLDER => folders.push((format!("{path}{name}/"), offset)),
                IMAGE if name.contains('.') && offset + size <= self.length => {
                    self.images.push((format!("{path}{name}"), offset..offset + size))
                }
                _ => return None,
            }
        }
        folders.into_iter().try_for_each(|(path, offset)| self.folder(&path, offset))
    }

    fn kind_and_name(&mut self, kind: u8) -> Option<(u8, String)> {
        if kind != NAMED_ELSEWHERE {
            return Some((kind, self.bytes.read_wz_string().ok()?));
        }
        let place = u64::from(self.bytes.read_u32().ok()?) + u64::from(self.bytes.header.data_start);
        let here = self.bytes.position().ok()?;
        self.bytes.seek(place).ok()?;
        let found = (self.bytes.read_u8().ok()?, self.bytes.read_wz_string().ok()?);
        self.bytes.seek(here).ok().map(|()| found)
    }

    /// In a large archive, wrong offsets may all fall inside it.
    fn starts_with_an_image(&mut self) -> bool {
        self.images.iter().take(16).any(|(_, place)| {
            self.bytes.seek(place.start).and_then(|()| self.bytes.read_bytes(2)).is_ok_and(|it| it == PROPERTY_START)
        })
    }
}

/// An image starts with the word `Property`: a string written in place, of eight bytes.
const PROPERTY_START: [u8; 2] = [0x73, 0xF8];
