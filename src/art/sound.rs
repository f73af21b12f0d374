//! Makes sure that a sound can be played, since Bevy panics on one that cannot.

use std::io::Cursor;
use std::sync::Arc;

use crate::error::{Error, Result};

/// Gives the file as it is, to be decoded while it plays.
pub(super) fn checked(bytes: &[u8]) -> Result<Arc<[u8]>> {
    let damaged = |cause: &dyn std::fmt::Display| Error::new(format!("is a sound that cannot be played: {cause}"));
    let (rate, has_samples) = if bytes.starts_with(b"RIFF") {
        let mut wav = hound::WavReader::new(bytes).map_err(|cause| damaged(&cause))?;
        let first = match wav.spec().sample_format {
            hound::SampleFormat::Float => wav.samples::<f32>().next().map(|sample| sample.map(drop)),
            hound::SampleFormat::Int => wav.samples::<i32>().next().map(|sample| sample.map(drop)),
        };
        (wav.spec().sample_rate, first.transpose().map_err(|cause| damaged(&cause))?.is_some())
    } else if bytes.starts_with(b"OggS") {
        let mut ogg = lewton::inside_ogg::OggStreamReader::new(Cursor::new(bytes))
            .map_err(|cause| damaged(&format!("{cause}; an Ogg file must hold Vorbis")))?;
        (ogg.ident_hdr.audio_sample_rate, ogg.read_dec_packet().map_err(|cause| damaged(&cause))?.is_some())
    } else {
        return Err(Error::new("is not a WAV or Ogg Vorbis sound: export it as one of those"));
    };
    if !has_samples || !(1000..=384_000).contains(&rate) {
        return Err(damaged(&"it needs samples, at a rate from 1,000 to 384,000"));
    }
    Ok(bytes.into())
}
