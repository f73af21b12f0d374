//! Each sound here is a tone of 440 Hz at half of full scale.

use std::f32::consts::TAU;

use proptest::prelude::*;
use rodio::{Player, Source};

use super::sound::{Samples, checked};
use crate::testing::{assert_has, check};

/// In stereo: two seconds at 40,517 Hz, and half a second at 44,100 Hz.
const OGG: &[u8] = include_bytes!("../../../tests/sounds/tone.ogg");
const MP3: &[u8] = include_bytes!("../../../tests/sounds/tone.mp3");

fn tone() -> impl Iterator<Item = f32> {
    (0..4000).map(|index| 0.5 * (TAU * 440.0 * index as f32 / 8000.0).sin())
}

fn chunk(tag: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [tag, &(body.len() as u32).to_le_bytes()[..], body, &[0][..body.len() % 2]].concat()
}

/// Mono at 8,000 Hz, with 24 bits in each 32, and `first` before its format.
fn wav(first: &[u8]) -> Vec<u8> {
    let words: [u16; 20] =
        [0xFFFE, 1, 8000, 0, 32000, 0, 4, 32, 22, 24, 4, 0, 1, 0, 0, 0x10, 0x80, 0xAA00, 0x3800, 0x719B];
    let data = Vec::from_iter(tone().flat_map(|sample| (((sample * 8_388_608.0) as i32) << 8).to_le_bytes()));
    let format = chunk(b"fmt ", words.map(u16::to_le_bytes).as_flattened());
    chunk(b"RIFF", &[b"WAVE", first, &format, &chunk(b"data", &data)].concat())
}

fn samples(file: &[u8], loops: bool) -> Samples {
    Samples::new(checked(file).unwrap(), loops).unwrap()
}

#[test]
fn a_wav_may_pad_its_samples_and_have_a_chunk_of_odd_length() {
    for file in [wav(&[]), wav(&chunk(b"bext", &[7; 617]))] {
        let heard = Vec::from_iter(samples(&file, false));
        assert!(heard.len() == 4000 && heard.iter().zip(tone()).all(|(heard, meant)| (heard - meant).abs() < 1e-6));
    }
}

#[test]
fn a_device_of_another_rate_hears_no_clicks() {
    for (file, rate) in [(OGG, 48_000), (MP3, 48_000), (OGG, 192_000)] {
        let (mixer, output) = rodio::mixer::mixer(1.try_into().unwrap(), (rate as u32).try_into().unwrap());
        let player = Player::connect_new(&mixer);
        player.append(samples(file, false));
        let heard = Vec::from_iter(output.skip(rate / 10).take(rate / 4));
        // A tone is a sum of its two samples a step away, by the cosine of that step. A lost sample breaks that.
        let step = rate / 48_000;
        let cosine = (TAU * 440.0 / 48_000.0).cos();
        let errors = heard.windows(2 * step + 1).map(|it| (it[0] + it[2 * step] - 2.0 * cosine * it[step]).abs());
        let (worst, peak) = (errors.fold(0.0, f32::max), heard.iter().copied().fold(0.0, f32::max));
        assert!(worst < 0.005 && (0.45..0.55).contains(&peak), "{worst} and {peak} at {rate}");
    }
}

#[test]
fn music_starts_again_with_no_gap() {
    for (file, length) in [(OGG, 4 * 40_517), (MP3, 2 * 22_050), (&wav(&[]), 4000)] {
        let once = Vec::from_iter(samples(file, false));
        assert_eq!(once.len(), length);
        assert!(samples(file, true).take(3 * length).eq(once.repeat(3)));
    }
}

#[test]
fn what_cannot_be_played_is_refused_with_its_cause() {
    let zeroed = |at: usize| {
        let mut file = wav(&[]);
        file[at..at + 2].fill(0);
        file
    };
    for file in [zeroed(22), zeroed(24), zeroed(34), wav(&[])[..68].to_vec()] {
        assert_has(checked(&file).unwrap_err(), &["it needs samples"]);
    }
    assert_has(checked(&OGG[..100]).unwrap_err(), &["cannot be played"]);
    assert_has(checked(b"fLaC").unwrap_err(), &["is not a WAV, Ogg Vorbis or MP3"]);
}

#[test]
fn a_sound_with_a_damaged_header_is_refused_or_plays() {
    for file in [OGG, MP3, &wav(&chunk(b"LIST", b"adtl"))] {
        let changes = prop::collection::vec((0..90_usize, prop_oneof![Just(0), Just(255), any::<u8>()]), 1..4);
        check(500, changes, |changes| {
            let mut file = file.to_vec();
            changes.into_iter().for_each(|(at, byte)| file[at] = byte);
            if let Ok(bytes) = checked(&file) {
                let samples = Samples::new(bytes, false).unwrap();
                prop_assert!(samples.sample_rate().get() >= 1000 && samples.count() > 0);
            }
            Ok(())
        });
    }
}
