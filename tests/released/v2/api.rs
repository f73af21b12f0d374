//! A program that names every item which became public with version 2 of the formats, with its type.
//! It is never edited: if it stops compiling, a user's program has too.

use std::fmt::Debug;

use bevy::ecs::component::Mutable;
use bevy::math::DVec2;
use bevy::prelude::{Component, Reflect, Resource, Update};
use samara::Result;
use samara::combat::{Archer, Arrow, ArrowKind, CombatConfig, CombatPlugin, Item, Loot, Mob, MobHit};
use samara::physics::{
    Blink, Body, BodyEvent, Boundaries, Checkpoint, Foothold, Hazard, Keys, Ladder, MapClock, Motion, Movement,
    MovementTuning, Portal, PortalKind,
};
use samara::sim::{Preset, Seed, Tuning};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Compiles only if each type has the bounds, and can be shared between threads.
macro_rules! implement {
    ([$($type:ty),+]: $($bounds:tt)+) => {{
        fn check<T: Send + Sync + 'static + $($bounds)+>() {}
        $(check::<$type>();)+
    }};
}

pub fn main() -> Result<()> {
    traits();
    scenery();
    moves(MovementTuning::default());
    #[cfg(feature = "window")]
    plugins();
    combat()
}

fn traits() {
    implement!([Arrow, Loot, Portal, Hazard, Checkpoint]: Component<Mutability = Mutable> + Clone + Debug + PartialEq + Reflect);
    implement!([CombatConfig, Boundaries, MapClock]: Resource + Clone + Debug + Default + PartialEq + Reflect);
    implement!([Motion, Blink, PortalKind]: Copy + Debug + PartialEq + Reflect + Serialize + DeserializeOwned);
    implement!([ArrowKind, Item, Checkpoint, Boundaries, MapClock]: Copy + Debug + PartialEq + Reflect);
    implement!([Body, Keys, Movement, Foothold, Ladder, Archer, Mob, MobHit]: Reflect);
    implement!([Item, PortalKind, Boundaries]: Eq);
    implement!([PortalKind]: Default);
}

fn scenery() {
    let motion = Motion::new(DVec2::X * 100.0, 2000.0);
    let _: (DVec2, [f64; 3]) = (motion.by, [motion.period_ms, motion.pause_ms, motion.phase]);
    assert_eq!(motion.offset(1000.0), DVec2::X * 100.0);
    let _: fn(&Foothold) -> Option<Motion> = |foothold| foothold.motion;
    let _: fn(&Foothold, f64) -> Foothold = Foothold::at;
    let _: fn(&Ladder) -> (bool, Option<Motion>) = |ladder| (ladder.rope, ladder.motion);
    let _: fn(&Ladder, f64) -> Ladder = Ladder::at;

    let blink = Blink::new(1000.0, 400.0);
    let _: [f64; 4] = [blink.period_ms, blink.on_ms, blink.phase, blink.ms_until_on(0.0)];
    let hazard = Hazard::new(1, DVec2::ZERO, DVec2::ONE, 5);
    let _: ([u32; 2], [DVec2; 2], bool) = ([hazard.id, hazard.damage], [hazard.min, hazard.max], hazard.sends_back);
    let _: (Option<Motion>, Option<Blink>, &String) = (hazard.motion, hazard.blink, &hazard.look);
    assert_eq!((hazard.corners_at(0.0), hazard.is_on(0.0)), ((DVec2::ZERO, DVec2::ONE), true));
    let checkpoint = Checkpoint::new(1, DVec2::ZERO);
    let _: (u32, DVec2) = (checkpoint.id, checkpoint.position);
    let _: [f64; 2] = [MapClock::default().ms, MapClock::default().tick_ms];
    assert_eq!([Boundaries::NONE.sides, Boundaries::NONE.ceiling, Boundaries::NONE.respawn], [false; 3]);

    let portal = Portal::new(1, DVec2::ZERO, PortalKind::Door);
    let _: (u32, String, DVec2, PortalKind) = (portal.id, portal.name, portal.position, portal.kind);
    let _: [Option<String>; 2] = [portal.to_map, portal.to_portal];
    let _: ([Option<f64>; 2], Option<DVec2>) = ([portal.width, portal.height], portal.impulse);
    let _ = [PortalKind::Hidden, PortalKind::Touch, PortalKind::Spring, PortalKind::Marker];
}

fn moves(tuning: MovementTuning) {
    let _: fn(&mut Body, DVec2) = Body::set_velocity;
    let _ = ([BodyEvent::AirJump, BodyEvent::Teleport, BodyEvent::Checkpoint], Keys::TELEPORT, Preset::Modern);
    let _: u32 = tuning.air_jumps;
    let _: [f64; 8] = [
        tuning.jump_cut,
        tuning.fall_gravity_factor,
        tuning.air_jump_speed,
        tuning.air_jump_speed_x,
        tuning.teleport_range,
        tuning.teleport_snap,
        tuning.teleport_cooldown_ms,
        tuning.checkpoint_reach,
    ];
}

fn combat() -> Result<()> {
    let _: fn(&CombatConfig) -> Archer = Archer::with_config;
    let _: fn(&Archer) -> bool = Archer::is_attacking;
    let _: fn(&Arrow) -> ArrowKind = Arrow::kind;
    let _: fn(&Arrow) -> DVec2 = Arrow::direction;
    let _: fn(&Arrow, f64) -> Option<DVec2> = Arrow::interpolated;
    let _: fn(ArrowKind) -> Option<(u8, u8, u8)> =
        |kind| if let ArrowKind::Arrow { glow, .. } = kind { glow } else { None };
    let _ = [ArrowKind::Bolt, ArrowKind::Blow, ArrowKind::Unseen];
    let _: fn(&Loot) -> Item = Loot::item;
    let _ = [Item::Coins(1_u32), Item::Arrows(1_u32), Item::HpPotion, Item::MpPotion, Item::Other];
    let _: fn(&Mob) -> &str = Mob::kind_name;
    let _: [fn(&Mob) -> u32; 2] = [Mob::hp, Mob::max_hp];
    let _: fn(&Mob, &CombatConfig) -> DVec2 = Mob::size;

    let mut config = CombatConfig::from(&Tuning::default());
    config.set("combat.walls_stop_arrows", "false")?;
    config.add_data(r#"(mobs: [(name: "gnat", hp: 3)])"#)?;
    let _: CombatPlugin = CombatPlugin::with_config(Update, config, Seed::default());
    Ok(())
}

#[cfg(feature = "window")]
fn plugins() {
    use bevy::prelude::{Asset, Handle, Plugin};
    use samara::controls::ControlsPlugin;
    use samara::level::{CurrentMap, Level, LevelPlugin, Player};
    use samara::studio::TuningPanelPlugin;
    use samara::view::{DamageNumbersPlugin, InterpolationPlugin};

    implement!([ControlsPlugin, LevelPlugin, TuningPanelPlugin, DamageNumbersPlugin, InterpolationPlugin]: Plugin);
    implement!([CurrentMap]: Resource + Clone + Debug + PartialEq + Reflect);
    implement!([Level]: Asset);
    let _ = (ControlsPlugin::new(Update), LevelPlugin::new(Update), TuningPanelPlugin::new(&Tuning::default()));
    let _ = (DamageNumbersPlugin, InterpolationPlugin, CurrentMap(Handle::<Level>::default()), Player);
}
