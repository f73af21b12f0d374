//! Tests on the folder that `SAMARA_GAME_DATA` names, which must have pixels.

use std::collections::HashMap;

use bevy::math::{DVec2, UVec2};
use image::{RgbaImage, imageops};

use super::reading::look;
use crate::data::art::{Look, LookName};
use crate::data::game_files::{GameFiles, GameMap, TOP_LAYER};

/// The tiles and objects, over the part of the map that is `size` large from `corner`.
fn drawing(game: &GameFiles, map: &GameMap, corner: DVec2, size: UVec2, uses_origins: bool) -> RgbaImage {
    let (mut drawing, mut looks) = (RgbaImage::new(size.x, size.y), HashMap::<&str, Look>::new());
    for placed in map.pictures.iter().filter(|it| (0..=TOP_LAYER).contains(&it.layer)) {
        let look = looks.entry(&placed.art).or_insert_with(|| look(LookName::in_game(game, &placed.art)));
        let frame = look.first_frame();
        let (mut picture, mut origin) = (look.pictures[frame.picture].clone(), frame.origin);
        if placed.flip {
            imageops::flip_horizontal_in_place(&mut picture);
            origin.x = frame.rect.width() - origin.x;
        }
        let at = placed.at.vector() - corner - if uses_origins { origin.as_dvec2() } else { DVec2::ZERO };
        imageops::overlay(&mut drawing, &picture, at.x as i64, at.y as i64);
    }
    drawing
}

/// Of their brightness over black.
fn correlation(pictures: [&RgbaImage; 2]) -> f64 {
    let [a, b] = pictures.map(|picture| {
        let bright =
            |it: &image::Rgba<u8>| it.0[..3].iter().map(|&channel| f64::from(channel)).sum::<f64>() * f64::from(it[3]);
        let mean = picture.pixels().map(bright).sum::<f64>() / picture.pixels().len() as f64;
        picture.pixels().map(|it| bright(it) - mean).collect::<Vec<f64>>()
    });
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt().max(1.0)
}

#[test]
#[cfg_attr(not(game_data), ignore = "SAMARA_GAME_DATA is not set")]
fn tiles_and_objects_agree_with_each_maps_own_minimap() {
    let game = GameFiles::open(std::env::var_os("SAMARA_GAME_DATA").unwrap().as_ref()).unwrap();
    let path = |id: u32| format!("Map/Map/Map{}/{id:09}.img/miniMap", id / 100_000_000);
    let is_whole = |id: &u32| {
        let map = game.scenery(*id);
        map.is_painted
            && map.missing.iter().all(|it| !it.contains("Map/"))
            && game.find(&format!("{}/canvas", path(*id))).is_ok()
    };
    let whole: Vec<u32> = game.map_ids().filter(is_whole).collect();
    let agreement = |id: u32| {
        let (about, own) =
            (game.find(&path(id)).unwrap(), look(LookName::in_game(&game, &format!("{}/canvas", path(id)))));
        let number = |name: &str| about.number(name).unwrap().unwrap();
        let (corner, small) = (-DVec2::new(number("centerX"), number("centerY")), &own.pictures[0]);
        let size = UVec2::from(small.dimensions()) << number("mag") as u32;
        [true, false].map(|uses_origins| {
            let ours = drawing(&game, &game.scenery(id), corner, size, uses_origins);
            correlation([&imageops::thumbnail(&ours, small.width(), small.height()), small])
        })
    };
    let sample: Vec<[f64; 2]> = (0..60).map(|index| agreement(whole[index * whole.len() / 60])).collect();
    let [right, wrong] = [0, 1].map(|column| {
        let mut values: Vec<f64> = sample.iter().map(|it| it[column]).collect();
        values.sort_by(f64::total_cmp);
        (values[29] + values[30]) / 2.0
    });
    println!("60 of {} maps: a median of {right:.3}, and {wrong:.3} with origins ignored", whole.len());
    assert!(right >= 0.85 && wrong < right - 0.05);
}
