//! Decodes a sound while it plays. Checking one opens it in the same way, so what passes is what plays.

use std::io::Cursor;
use std::sync::Arc;
use std::time::Duration;

use rodio::{ChannelCount, Decoder, Sample, SampleRate, Source};

use crate::data::game_files::GameFiles;
use crate::plumbing::error::{Error, Result};

const RATES: std::ops::RangeInclusive<u32> = 1000..=384_000;
/// A rate is rounded to this. The mixer's sums overflow on one that shares no factor with a fast device's.
const RATE_STEP: u32 = 25;

/// A sound as one unbroken stream. rodio's decoder gives it in packets, and its mixer clicks at the start of each.
pub(crate) struct Samples {
    bytes: Arc<[u8]>,
    decoder: Decoder<Cursor<Arc<[u8]>>>,
    channels: ChannelCount,
    rate: SampleRate,
    loops: bool,
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("is a sound that cannot be played: {cause}"))
}

fn no_samples() -> Error {
    damaged("it needs samples, at a rate from 1,000 to 384,000")
}

/// Gives the file as it is, to be decoded while it plays.
pub(super) fn checked(bytes: &[u8]) -> Result<Arc<[u8]>> {
    match bytes {
        [b'R', b'I', b'F', b'F', ..] if !has_sane_format(bytes) => return Err(no_samples()),
        [b'R', b'I', b'F', b'F', ..] | [b'O', b'g', b'g', b'S', ..] | [b'I', b'D', b'3', ..] | [0xFF, ..] => {}
        _ => return Err(Error::new("is not a WAV, Ogg Vorbis or MP3 sound: export it as one of those")),
    }
    let mut samples = Samples::new(bytes.into(), false)?;
    samples.next().map(|_| samples.bytes).ok_or_else(no_samples)
}

/// None if the data has no audio at `path`.
pub(super) fn of_game(game: &GameFiles, path: &str) -> Result<Option<Arc<[u8]>>> {
    game.sound(path)?.map(|(bytes, place)| checked(&bytes).map_err(|error| place.fault(error))).transpose()
}

/// The decoder panics on a WAV file with a rate, or a number of channels or bits, of 0.
fn has_sane_format(wav: &[u8]) -> bool {
    let number = |at: usize, length: usize| {
        let bytes = wav.iter().skip(at).take(length);
        bytes.rev().fold(0, |number, byte| number << 8 | usize::from(*byte))
    };
    let next = |at: &usize| at.checked_add(8)?.checked_add(number(at + 4, 4).checked_next_multiple_of(2)?);
    let chunks = std::iter::successors(Some(12), next).take_while(|at| *at < wav.len());
    let mut formats = chunks.filter(|at| wav[*at..].starts_with(b"fmt "));
    formats.all(|at| (1..=32).contains(&number(at + 10, 2)) && number(at + 12, 4) > 0 && number(at + 22, 2) > 0)
}

impl Samples {
    pub fn new(bytes: Arc<[u8]>, loops: bool) -> Result<Self> {
        let decoder = Decoder::builder().with_byte_len(bytes.len() as u64).with_data(Cursor::new(bytes.clone()));
        let decoder = decoder.build().map_err(|cause| {
            damaged(format!("{}; export it as PCM WAV, Ogg Vorbis or MP3", cause.to_string().trim_end_matches('.')))
        })?;
        let rate = Some(decoder.sample_rate().get()).filter(|rate| RATES.contains(rate));
        let rate = rate.and_then(|rate| SampleRate::new((rate + RATE_STEP / 2) / RATE_STEP * RATE_STEP));
        Ok(Self { channels: decoder.channels(), rate: rate.ok_or_else(no_samples)?, bytes, decoder, loops })
    }
}

impl Iterator for Samples {
    type Item = Sample;

    fn next(&mut self) -> Option<Sample> {
        match self.decoder.next() {
            None if self.loops => {
                *self = Self::new(self.bytes.clone(), true).ok()?;
                self.decoder.next()
            }
            sample => sample,
        }
    }
}

impl Source for Samples {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        self.channels
    }

    fn sample_rate(&self) -> SampleRate {
        self.rate
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
