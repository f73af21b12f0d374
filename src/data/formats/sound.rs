//! A sound in the game's tree. Its audio stays where it is until it is played.

use std::ops::Range;

use wzlib_rs::WzKey;

use super::binary::IVS;

const PCM: [u8; 2] = [1, 0];
/// Of a `WAVEFORMATEX`, the part that a WAV file needs.
const FORMAT_BYTES: usize = 16;

#[derive(Clone, Debug)]
pub(crate) struct Sound {
    /// Counted from the start of the image.
    pub place: Range<u64>,
    /// A `WAVEFORMATEX`. It may be masked, and with another key than its image is.
    pub(super) format: Vec<u8>,
}

impl Sound {
    /// Makes a file of the bytes at its place. MP3 is one already, and PCM lacks a header.
    pub fn file(&self, audio: Vec<u8>) -> Vec<u8> {
        let unmasked = |iv: [u8; 4]| {
            let mut key = WzKey::new(iv);
            let pairs = self.format.iter().zip(key.get_slice(0, FORMAT_BYTES));
            Vec::from_iter(pairs.map(|(byte, mask)| byte ^ mask))
        };
        let is_pcm = |format: &Vec<u8>| format.len() == FORMAT_BYTES && format.starts_with(&PCM);
        let Some(format) = IVS.into_iter().map(unmasked).find(is_pcm) else { return audio };
        let chunk = |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
        chunk(b"RIFF", &[b"WAVE", &*chunk(b"fmt ", &format), &chunk(b"data", &audio)].concat())
    }
}
