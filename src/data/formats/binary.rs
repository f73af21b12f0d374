//! Reads a binary `.img` into nodes. wzlib-rs gives the numbers and strings, and the walk is ours, so that it has limits.

use std::io::Cursor;

use bevy::math::IVec2;
use encoding_rs::WINDOWS_1252;
use wzlib_rs::crypto::{WZ_BMSCLASSIC_IV, WZ_GMSIV, WZ_MSEAIV};
use wzlib_rs::wz::WZ_ASCII_MASK_INIT;
use wzlib_rs::{WzBinaryReader, WzError, WzHeader};

use super::canvas::{Canvas, Packed, Pixels};
use super::node::{MAX_DEPTH, MAX_NODES, Node, too_deep, too_many_nodes};
use super::sound::Sound;
use crate::plumbing::error::{Error, Result};
use crate::plumbing::files::MEGABYTE;

/// Each gives a key stream, and a file does not say which it is masked with.
pub(super) const IVS: [[u8; 4]; 3] = [WZ_GMSIV, WZ_MSEAIV, WZ_BMSCLASSIC_IV];
/// A small file can name one long string a million times.
const TEXT_BYTES: u64 = 64 * MEGABYTE;
/// The first byte of a string that only gives the place of an earlier one.
const WRITTEN_ELSEWHERE: [u8; 2] = [0x01, 0x1B];
/// What comes before a sound's format is the same in all.
const MEDIA_TYPE_BYTES: usize = 51;

pub(super) fn damaged(cause: WzError) -> Error {
    match cause {
        WzError::Io(cause) if cause.kind() == std::io::ErrorKind::UnexpectedEof => cut_short(),
        cause => Error::new(format!("is damaged: {cause}")),
    }
}

fn cut_short() -> Error {
    Error::new("is cut short or damaged: it goes on past its end")
}

pub(super) fn read(bytes: &[u8]) -> Result<Node<'static>> {
    for iv in IVS {
        let mut bytes_reader = WzBinaryReader::new(Cursor::new(bytes), iv, WzHeader::dummy(0), 0);
        if bytes_reader.read_string_block(0).is_ok_and(|kind| kind == "Property") {
            let mut reader = ImageReader { bytes: bytes_reader, length: bytes.len() as u64, nodes: 0, text_bytes: 0 };
            return Ok(Node { children: reader.list(0)?, ..Node::default() });
        }
    }
    Err(Error::new("is not an image of the game's, or is masked with a key other than GMS's and EMS's"))
}

struct ImageReader<'a> {
    bytes: WzBinaryReader<Cursor<&'a [u8]>>,
    length: u64,
    nodes: usize,
    text_bytes: u64,
}

impl ImageReader<'_> {
    fn byte(&mut self) -> Result<u8> {
        self.bytes.read_u8().map_err(damaged)
    }

    fn int(&mut self) -> Result<i32> {
        self.bytes.read_compressed_int().map_err(damaged)
    }

    fn text(&mut self) -> Result<String> {
        let start = self.bytes.position().map_err(damaged)?;
        let mut text = self.bytes.read_string_block(0).map_err(damaged)?;
        if text.contains(char::REPLACEMENT_CHARACTER) {
            let end = self.bytes.position().map_err(damaged)?;
            text = self.western_text(start).map_err(damaged)?.unwrap_or(text);
            self.bytes.seek(end).map_err(damaged)?;
        }
        self.text_bytes += text.len() as u64;
        if self.text_bytes > TEXT_BYTES {
            return Err(Error::new(format!("has more than the limit of {} MB of text", TEXT_BYTES / MEGABYTE)));
        }
        Ok(text)
    }

    /// The string at `start` again, as the Windows-1252 that wzlib-rs takes for UTF-8. None if it has 16-bit letters.
    fn western_text(&mut self, start: u64) -> Result<Option<String>, WzError> {
        let bytes = &mut self.bytes;
        bytes.seek(start)?;
        if WRITTEN_ELSEWHERE.contains(&bytes.read_u8()?) {
            bytes.read_u32().and_then(|place| bytes.seek(place.into()))?;
        }
        let length = match bytes.read_i8()? {
            0.. => return Ok(None),
            i8::MIN => bytes.read_u32()? as usize,
            short => short.unsigned_abs().into(),
        };
        let mut letters = bytes.read_bytes(length)?;
        for (index, (letter, key)) in letters.iter_mut().zip(bytes.wz_key.get_slice(0, length)).enumerate() {
            *letter ^= key ^ WZ_ASCII_MASK_INIT.wrapping_add(index as u8);
        }
        Ok(Some(WINDOWS_1252.decode_without_bom_handling(&letters).0.into_owned()))
    }

    /// Reads a length, and gives the bytes that it covers.
    fn block(&mut self) -> Result<std::ops::Range<u64>> {
        let length = u64::from(self.bytes.read_u32().map_err(damaged)?);
        let start = self.bytes.position().map_err(damaged)?;
        if start + length > self.length { Err(cut_short()) } else { Ok(start..start + length) }
    }

    fn list(&mut self, depth: usize) -> Result<Vec<Node<'static>>> {
        self.bytes.read_u16().map_err(damaged)?;
        let count = self.int()? as u32 as usize;
        self.nodes = self.nodes.saturating_add(count);
        if depth > MAX_DEPTH {
            return Err(too_deep());
        } else if self.nodes > MAX_NODES {
            return Err(too_many_nodes());
        }
        (0..count).map(|_| self.property(depth)).collect()
    }

    fn property(&mut self, depth: usize) -> Result<Node<'static>> {
        let name = self.text()?.into();
        let value = match self.byte()? {
            0 => return Ok(Node { name, ..Node::default() }),
            2 | 11 => self.bytes.read_i16().map_err(damaged)?.to_string(),
            18 => self.bytes.read_u16().map_err(damaged)?.to_string(),
            3 | 19 => self.int()?.to_string(),
            20 => self.bytes.read_compressed_long().map_err(damaged)?.to_string(),
            4 if self.byte()? == 0x80 => self.bytes.read_f32().map_err(damaged)?.to_string(),
            4 => "0".to_owned(),
            5 => self.bytes.read_f64().map_err(damaged)?.to_string(),
            8 => self.text()?,
            9 => return Ok(Node { name, ..self.object(depth)? }),
            other => return Err(Error::new(format!("is damaged: it has a value of the unknown type {other}"))),
        };
        Ok(Node::leaf(name, value))
    }

    fn object(&mut self, depth: usize) -> Result<Node<'static>> {
        let (end, mut node) = (self.block()?.end, Node::default());
        match self.text()?.as_str() {
            "Property" => node.children = self.list(depth + 1)?,
            "Shape2D#Vector2D" => node.value = Some(format!("{},{}", self.int()?, self.int()?).into()),
            "UOL" => node.value = Some(self.byte().and_then(|_| self.text())?.into()),
            "Canvas" => {
                if let [_, 1] = [self.byte()?, self.byte()?] {
                    node.children = self.list(depth + 1)?;
                }
                node.canvas = Some(Box::new(self.canvas()?));
            }
            "Sound_DX8" => {
                // One that cannot be read is no reason to give up the others.
                node.sound = self.sound(end).ok().map(Box::new);
                self.bytes.seek(end).map_err(damaged)?;
            }
            // Videos and outlines are not used.
            _ => {}
        }
        if self.bytes.position().map_err(damaged)? > end {
            return Err(Error::new("is damaged: a part of it is longer than it says"));
        }
        self.bytes.seek(end).map_err(damaged).map(|()| node)
    }

    /// Its audio is its last bytes, up to `end`.
    fn sound(&mut self, end: u64) -> Result<Sound> {
        let (_, length, _duration) = (self.byte()?, self.int()? as u32, self.int()?);
        self.bytes.read_bytes(MEDIA_TYPE_BYTES).map_err(damaged)?;
        let format = self.byte().and_then(|size| self.bytes.read_bytes(size.into()).map_err(damaged))?;
        let least = self.bytes.position().map_err(damaged)?;
        let start = end.checked_sub(length.into()).filter(|start| *start >= least).ok_or_else(cut_short)?;
        Ok(Sound { place: start..end, format })
    }

    fn canvas(&mut self) -> Result<Canvas> {
        let size = IVec2::new(self.int()?, self.int()?).as_uvec2();
        let (format, scale) = (self.int()? as u32, self.int()? as u32);
        self.bytes.read_u32().map_err(damaged)?;
        let mut place = self.block()?;
        // Its first byte is always 0.
        place.start = place.end.min(place.start + 1);
        Ok(Canvas { size, pixels: Pixels::Packed(Packed { place, format, scale, iv: self.bytes.wz_key.iv() }) })
    }
}
