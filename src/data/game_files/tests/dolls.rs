//! The paper doll, on made-up parts and on the folder that `SAMARA_GAME_DATA` names.

use super::files::{WITH_PIXELS, saved, small_wardrobe};
use crate::data::art::DollPicture;
use crate::data::game_files::{Doll, Wardrobe};
use crate::testing::assert_has;

const ARCHER: [u32; 9] = [2000, 20000, 30000, 1_002_000, 1_040_002, 1_060_002, 1_072_001, 1_082_002, 1_452_002];

fn parts(doll: &Doll, stance: &str, frame: usize) -> String {
    let parts = doll.pose(stance, frame).unwrap().into_iter();
    Vec::from_iter(parts.map(|it| format!("{} {},{}", it.layer, it.corner.x, it.corner.y))).join("; ")
}

fn real() -> Wardrobe {
    Wardrobe::open(std::env::var_os("SAMARA_GAME_DATA").unwrap().as_ref()).unwrap()
}

#[test]
fn parts_meet_at_their_anchors_and_a_cap_hides_the_hair_on_top() {
    for container in WITH_PIXELS {
        let folder = saved(&small_wardrobe(), container);
        let wardrobe = Wardrobe::open(&folder.path().join("game")).unwrap();
        let [bare, capped] = [&[20000, 30000][..], &[30000, 1_002_000]].map(|ids| wardrobe.dress(ids).unwrap());
        assert_eq!(
            parts(&bare, "stand1", 0),
            "trunk -5,-20; head -6,-32; hairOverHead -7,-34; face -3,-27",
            "{container:?}"
        );
        assert_eq!(parts(&capped, "stand1", 0), "trunk -5,-20; head -6,-32; cap -8,-36");
        // An action shows another stance's frame, and this one has no face.
        assert_eq!(parts(&bare, "wave", 0), "trunk -5,-20; head -6,-32");
        let picture = DollPicture::pose(&capped, "stand1", 0).unwrap().picture;
        assert_eq!((picture.dimensions(), picture[(8, 1)].0, picture[(0, 30)][3]), ((16, 36), [0, 0, 255, 255], 0));
    }
}

#[test]
fn what_cannot_be_worn_or_posed_is_named() {
    let folder = saved(&small_wardrobe(), WITH_PIXELS[0]);
    let wardrobe = Wardrobe::open(&folder.path().join("game")).unwrap();
    let refusal = |ids: &[u32]| wardrobe.dress(ids).err().unwrap();
    assert_has(refusal(&[30001]), &["Character/Hair/00030001.img is not in the game's data"]);
    assert_has(refusal(&[2_000_000]), &["2000000 is not the id of"]);
    assert_has(refusal(&[1_002_000, 1_002_001]), &["1002000 and 1002001 cannot be worn together"]);
    let doll = wardrobe.dress(&[]).unwrap();
    assert_has(doll.pose("stand", 0).err().unwrap(), &["did you mean `stand1`"]);
    assert_has(doll.pose("stand1", 7).err().unwrap(), &["0 to 0"]);
}

#[test]
#[cfg_attr(not(game_data), ignore = "SAMARA_GAME_DATA is not set")]
fn the_real_archer_has_the_known_parts_boxes_and_pixels() {
    let wardrobe = real();
    let doll = wardrobe.dress(&ARCHER).unwrap();
    let standing = "body -16,-31; gloveOverBody -16,-19; shoes -15,-9; pants -12,-21; mailChest -11,-31; weapon -22,-26; \
        arm 0,-29; glove 0,-19; mailArm 1,-29; head -23,-64; hairShade -21,-63; face -20,-48; hair -22,-64; cap -26,-67";
    assert_eq!(parts(&doll, "stand1", 0), standing);
    for (stance, frame, bounds, count) in [
        ("stand1", 0, [-26, -67, 28, 0], 2029),
        ("walk1", 1, [-26, -66, 24, 0], 1977),
        ("jump", 0, [-26, -65, 16, 6], 1943),
        ("ladder", 0, [-21, -65, 20, 0], 1676),
        ("shoot1", 1, [-31, -67, 16, 0], 2063),
        ("alert", 0, [-26, -64, 16, 7], 1911),
    ] {
        let DollPicture { picture, origin, .. } = DollPicture::pose(&doll, stance, frame).unwrap();
        let own = [-origin.x, -origin.y, picture.width() as i32 - origin.x, picture.height() as i32 - origin.y];
        assert_eq!((own, picture.pixels().filter(|it| it[3] > 0).count()), (bounds, count), "{stance}");
    }
    let swordsman = parts(&wardrobe.dress(&[1_402_000]).unwrap(), "alert", 0);
    assert_has(swordsman, &["weaponOverArm -58,-34", "handBelowWeapon -10,-22"]);
}

#[test]
#[cfg_attr(not(game_data), ignore = "SAMARA_GAME_DATA is not set")]
fn every_real_thing_that_is_worn_composes_in_every_stance() {
    let (wardrobe, mut counts) = (real(), [0; 2]);
    let ids = wardrobe.files().keys_under("character").filter_map(|key| key.rsplit('/').next()?.parse().ok());
    for id in ids {
        let Ok(doll) = wardrobe.dress(&[id]).map_err(|error| assert_has(error, &["is not the id of"])) else {
            continue;
        };
        for stance in doll.stances() {
            (0..stance.poses.len()).for_each(|frame| counts[1] += doll.pose(&stance.name, frame).unwrap().len().min(1));
        }
        counts[0] += 1;
    }
    println!("{} things, in {} poses", counts[0], counts[1]);
    assert!(counts[0] > 1000 && counts[1] > 90 * counts[0]);
}
