//! A hero's stats, the dummy's, and every combat constant. The defaults are preset `v40`.

use bevy::prelude::{Component, ReflectComponent, ReflectDefault};

use super::{CRand32, Elements, TargetStats};
use crate::plumbing::constants::{choices, constants};

choices! {
    /// The type of weapon that a hero holds. The data's `weapons` give the numbers of all but the two bows.
    #[derive(serde::Serialize, serde::Deserialize)]
    pub enum Weapon {
        /// Faster than a crossbow.
        Bow,
        /// Stronger than a bow.
        Crossbow,
        /// Swings and stabs alike.
        Sword,
        /// Better at swings.
        Axe,
        /// Better at swings.
        Mace,
        /// Quick and short.
        Dagger,
        /// For spells.
        Wand,
        /// For spells.
        Staff,
        /// Swings and stabs alike.
        TwoHandedSword,
        /// Better at swings.
        TwoHandedAxe,
        /// Better at swings.
        TwoHandedMace,
        /// Long, and better at stabs.
        Spear,
        /// Long, and better at swings.
        Polearm,
        /// Throws stars.
        Claw,
    }
}

choices! {
    /// When an attack rolls for Final Attack.
    pub enum FinalAttackTrigger {
        /// When a mob touches the swing box.
        MeleeBox,
        /// When the attack has a target.
        AnyTarget,
    }
}

choices! {
    /// What the verifier does when its damage differs from a packet's.
    pub enum Recovery {
        /// Tries once more with the Final Attack roll reversed.
        Toggle,
        /// Searches the stream ahead and behind for an exact match.
        Search,
    }
}

constants! {
    /// A character's stats. Its class's keys in the tuning, such as `archer.dex`, are the values that it starts with.
    #[derive(Component, serde::Serialize, serde::Deserialize)]
    #[serde(default, deny_unknown_fields)]
    #[reflect(Component, Clone, Default)]
    pub struct Stats in "archer" {
        "Archer" {
            /// Mobs above this level are harder to hit.
            level: u32 = 70, "", 1..=255;
            /// Most of the damage of a sword, axe, mace or spear, and a little of any other weapon's.
            str: u32 = 75, "", 0..=32_767;
            /// Most of an arrow's damage, and a little of any other weapon's.
            dex: u32 = 300, "", 0..=32_767;
            /// Adds to magic damage and magic accuracy.
            int: u32 = 150, "", 0..=32_767;
            /// Most of the damage of a claw or dagger. It also adds to magic accuracy.
            luk: u32 = 40, "", 0..=32_767;
            /// Against a mob's avoid, how rarely physical attacks miss.
            accuracy: u32 = 150, "", 0..=32_767;
            /// Raises the lowest rolls, so damage is steadier.
            mastery: u32 = 10, "", 0..=20;
            /// It decides the formula, the reach and the speed.
            weapon: Weapon = Weapon::Bow;
            /// Scales every physical hit.
            weapon_attack: u32 = 86, "", 0..=32_767;
            /// Adds to the weapon's attack in a shot or a throw.
            arrow_attack: u32 = 4, "", 0..=32_767;
            /// How many there are to shoot or throw at the start. With none, the attack key strikes a blow.
            arrows: u32 = 1000, "", 0..=1_000_000;
            /// Scales spells.
            magic_attack: u32 = 200, "", 0..=32_767;
            /// How many touches the hero survives.
            hp: u32 = 2400, "", 1..=1_000_000;
            /// How many skills can be used without a rest.
            mp: u32 = 900, "", 0..=1_000_000;
            /// Physical defence: a part of it comes off each touch.
            pdd: u32 = 0, "", 0..=32_767;
            /// Magic defence: a part of it comes off each of a mob's spells.
            mdd: u32 = 0, "", 0..=32_767;
            /// How often mobs miss, for a class that can dodge.
            avoid: u32 = 0, "", 0..=32_767;
        }
    }
}

constants! {
    /// The training dummy's stats.
    pub struct DummyTuning in "dummy" {
        "Dummy" {
            /// Above the archer's level, it is harder to hit.
            level: u32 = 70, "", 1..=255;
            /// How long it stands.
            hp: u32 = 15_000, "", 1..=2_000_000_000;
            /// Physical defence: about half of it comes off each arrow.
            pdd: u32 = 250, "", 0..=99_999;
            /// Magic defence: about half of it comes off each bolt.
            mdd: u32 = 100, "", 0..=99_999;
            /// Against accuracy, how often attacks miss it.
            avoid: u32 = 0, "", 0..=99_999;
            /// How it takes fire: 0 as usual, 1 not at all, 2 by half, and 3 by half again as much.
            fire: u32 = 0, "", 0..=3;
            /// The same for ice.
            ice: u32 = 0, "", 0..=3;
            /// The same for lightning.
            lightning: u32 = 0, "", 0..=3;
            /// The same for poison.
            poison: u32 = 0, "", 0..=3;
            /// The same for holy spells.
            holy: u32 = 0, "", 0..=3;
            /// Whether Heal hurts it.
            undead: bool = false;
        }
    }
}

constants! {
    /// How fights work.
    pub struct CombatTuning in "combat" {
        "Damage formula" {
            /// What each point of DEX is worth with a bow.
            bow_factor: f64 = 3.4, "×", 0.0..=100.0;
            /// What each point of DEX is worth with a crossbow.
            crossbow_factor: f64 = 3.6, "×", 0.0..=100.0;
            /// Scales a shot's and a bonk's base damage.
            standard_scale: f64 = 0.01, "×", 0.0..=1.0;
            /// Scales a swing's base damage.
            swing_scale: f64 = 0.005, "×", 0.0..=1.0;
            /// Scales the share of DEX that the lowest roll keeps.
            mastery_scale: f64 = 0.009, "×", 0.0..=0.1;
            /// The least share of a mob's defence that comes off a hit.
            defence_share: f64 = 0.5, "×", 0.0..=10.0;
            /// How much more of it may come off.
            defence_spread: f64 = 0.1, "×", 0.0..=10.0;
            /// What each point of INT adds to a spell.
            magic_int_factor: f64 = 0.5, "×", 0.0..=100.0;
            /// What each point of magic attack adds to a spell.
            magic_factor: f64 = 3.3, "×", 0.0..=100.0;
            /// Magic attack times this is squared, which rewards stacking it.
            magic_square_factor: f64 = 0.058, "×", 0.0..=10.0;
            /// Whether each level that a mob has over the hero takes 1% off physical damage.
            level_penalty: bool = false;
            /// The most that one arrow deals.
            damage_cap: u32 = 99_999, "", 1..=2_000_000_000;
        }
        "Accuracy" {
            /// Accuracy is divided by this. More makes everything harder to hit.
            accuracy_divisor: f64 = 255.0, "", 1.0..=10_000.0;
            /// What each level that a mob has over the archer adds to that divisor.
            accuracy_per_level: f64 = 10.0, "", 0.0..=1000.0;
            /// The share of accuracy that the worst physical roll keeps.
            accuracy_share: f64 = 0.7, "×", 0.01..=10.0;
            /// What the best physical roll adds to it.
            accuracy_spread: f64 = 0.6, "×", 0.0..=10.0;
            /// The share of accuracy that the worst magic roll keeps.
            magic_accuracy_share: f64 = 0.5, "×", 0.01..=10.0;
            /// What the best magic roll adds to it.
            magic_accuracy_spread: f64 = 0.7, "×", 0.0..=10.0;
        }
        "Final Attack" {
            /// MeleeBox rolls only up close; AnyTarget rolls at any range.
            final_attack_trigger: FinalAttackTrigger = FinalAttackTrigger::MeleeBox;
            /// How far the swing box grows on every side when looking for a mob in range.
            final_attack_margin: f64 = 40.0, "px", 0.0..=2000.0;
            /// How long after its attack the extra arrow leaves.
            final_attack_delay_ms: f64 = 270.0, "ms", 0.0..=5000.0;
            /// Where the swing box starts, ahead of the feet.
            swing_near: f64 = 47.0, "px", 0.0..=2000.0;
            /// Where the swing box ends, which is also how far a swing hits.
            swing_far: f64 = 86.0, "px", 0.0..=2000.0;
            /// How high the swing box and a bonk reach.
            swing_above: f64 = 81.0, "px", 0.0..=2000.0;
            /// How far below the feet the swing box reaches.
            swing_below: f64 = 5.0, "px", 0.0..=2000.0;
        }
        "Shooting" {
            /// Time from one bow attack to the next. The archer is rooted for all of it.
            bow_ms: f64 = 810.0, "ms", 1.0..=10_000.0;
            /// The same for a crossbow.
            crossbow_ms: f64 = 870.0, "ms", 1.0..=10_000.0;
            /// How long the bow is drawn before the arrow leaves.
            windup_ms: f64 = 180.0, "ms", 0.0..=5000.0;
            /// How far arrows reach.
            arrow_range: f64 = 300.0, "px", 0.0..=5000.0;
            /// How long an arrow takes over a pixel. Less is faster.
            arrow_ms_per_px: f64 = 1.5, "ms", 0.0..=50.0;
            /// The gap between the arrows of one attack.
            arrow_gap_ms: f64 = 60.0, "ms", 0.0..=2000.0;
            /// Whether a wall that is solid for the archer stops arrows, blasts and blows. Arrow Rain falls past it.
            walls_stop_arrows: bool = true;
            /// How far above the feet arrows fly.
            arrow_height: f64 = 28.0, "px", 0.0..=200.0;
            /// How far above or below that line an arrow bends to find a mob.
            arrow_aim: f64 = 40.0, "px", 0.0..=1000.0;
            /// A mob this near is bonked instead of shot.
            point_blank: f64 = 30.0, "px", 0.0..=2000.0;
        }
        "Getting hurt" {
            /// The width of the box that mobs must touch. Lying prone swaps its sides.
            body_width: f64 = 22.0, "px", 1.0..=500.0;
            /// The height of that box.
            body_height: f64 = 58.0, "px", 1.0..=500.0;
            /// The least that a touch costs, in percent of the mob's attack squared.
            touch_share: f64 = 0.8, "%", 0.0..=100.0;
            /// How much more it may cost.
            touch_spread: f64 = 0.05, "%", 0.0..=100.0;
            /// How long after a touch nothing else hurts.
            invulnerable_ms: f64 = 2000.0, "ms", 0.0..=60_000.0;
            /// How long the archer must keep still before recovering.
            rest_ms: f64 = 1500.0, "ms", 0.0..=60_000.0;
            /// How fast HP and MP return at rest.
            rest_rate: f64 = 5.0, "%/s", 0.0..=100.0;
            /// How long a knocked-out archer lies before returning to the spawn.
            knocked_out_ms: f64 = 2000.0, "ms", 0.0..=60_000.0;
        }
        "Mobs and loot" {
            /// With the game's own data: skills have its numbers, its mobs attack, drop and come back as it says, its boxes break and its NPCs talk.
            follow_game_data: bool = true;
            /// How long a hard hit stops a mob.
            flinch_ms: f64 = 450.0, "ms", 0.0..=10_000.0;
            /// How long a mob chases after being hit.
            chase_ms: f64 = 7000.0, "ms", 0.0..=120_000.0;
            /// How much faster it moves while it does.
            chase_factor: f64 = 1.4, "×", 0.0..=10.0;
            /// How often a mob drops arrows.
            arrow_drop_chance: f64 = 35.0, "%", 0.0..=100.0;
            /// Arrows in a dropped bundle.
            arrow_drop: u32 = 30, "", 0..=100_000;
            /// How often a mob drops a potion.
            potion_drop_chance: f64 = 35.0, "%", 0.0..=100.0;
            /// How much of the full HP or MP a potion restores.
            potion_share: f64 = 25.0, "%", 0.0..=100.0;
            /// How hard loot is thrown up.
            loot_toss: f64 = 480.0, "px/s", 0.0..=5000.0;
            /// The share of that speed that each bounce keeps.
            loot_bounce: f64 = 0.45, "×", 0.0..=0.9;
            /// How near loot must be to be picked up.
            pickup_reach: f64 = 30.0, "px", 0.0..=2000.0;
            /// How long loot lies before it vanishes.
            loot_ms: f64 = 45_000.0, "ms", 0.0..=600_000.0;
        }
        "Verifier" {
            /// Toggle mends one wrong roll; Search also mends lost packets.
            recovery: Recovery = Recovery::Toggle;
            /// How far off the first arrow may be before Toggle tries again.
            recovery_tolerance: u32 = 5, "", 0..=1_000_000;
            /// The verifier's own margin around the swing box.
            verifier_margin: f64 = 40.0, "px", 0.0..=2000.0;
            /// An injected fault: how far off the verifier's idea of each mob's position may be.
            verifier_drift: f64 = 0.0, "px", 0.0..=1000.0;
            /// An injected fault: the share of packets that never reach the verifier.
            packet_loss: f64 = 0.0, "%", 0.0..=100.0;
        }
    }
}

impl CombatTuning {
    /// What the touch of a mob with this `attack` costs, before any defence.
    pub(crate) fn touch_damage(&self, attack: u32, rng: &mut CRand32) -> f64 {
        let attack = f64::from(attack);
        attack * attack * rng.between(self.touch_share, self.touch_share + self.touch_spread) / 100.0
    }
}

impl DummyTuning {
    pub(crate) fn target(&self) -> TargetStats {
        let elements = Elements([self.fire, self.ice, self.lightning, self.poison, self.holy].map(|it| it as u8));
        TargetStats {
            level: self.level,
            pdd: self.pdd,
            mdd: self.mdd,
            avoid: self.avoid,
            elements,
            undead: self.undead,
        }
    }
}
