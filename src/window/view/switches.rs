//! Switches, gates, bridges and shut doors. Each eases from one state to the other.

use std::sync::Arc;

use bevy::math::DVec2;
use bevy::prelude::*;
use bevy::sprite::Anchor;

use super::{Art, Depth, DrawTime, MapView, Sprites, redraw};
use crate::data::art::Frame;
use crate::data::map::flags::{Cause, Dependent, Wiring};
use crate::data::map::{Switch, SwitchKind};
use crate::mechanics::physics::{PortalKind, SpatialIndex};
use crate::play::combat::Breakable;
use crate::play::level::{Flags, Level, MapLook};

const EASE_SECONDS: f64 = 0.35;
/// The side of a piece of gate or bridge, and of a crate.
const PIECE: f64 = 32.0;
const BLOCK: f64 = 48.0;
/// A bridge that is away still shows where it will be.
const GHOST: f32 = 0.16;
const MAX_SPRITES: usize = 3000;

#[derive(Component, Default)]
pub(super) struct SwitchSprite;

/// From 0 to 1, how far each cause is on, and then how far each dependent part is there.
#[derive(Default)]
pub(super) struct Easing {
    wiring: Option<Arc<Wiring>>,
    shares: Vec<f64>,
    seconds: f64,
}

type Placed = ((Sprite, Anchor), Transform);

impl Easing {
    fn follow(&mut self, Flags { wiring, board, .. }: &Flags, seconds: f64) {
        let causes = (0..wiring.causes.len()).map(|cause| board.set >> cause & 1 == 1);
        let wanted = causes.chain(wiring.dependents.iter().map(|it| it.test.holds(board.on))).map(f64::from);
        let elapsed = seconds - std::mem::replace(&mut self.seconds, seconds);
        // After a rewind, an edit or a change by hand in a paused game, all is at once as it should be.
        if elapsed > 0.0 && self.wiring.as_ref().is_some_and(|old| Arc::ptr_eq(old, wiring)) {
            let step = elapsed / EASE_SECONDS;
            self.shares
                .iter_mut()
                .zip(wanted)
                .for_each(|(share, wanted)| *share += (wanted - *share).clamp(-step, step));
        } else {
            (self.shares, self.wiring) = (wanted.collect(), Some(wiring.clone()));
        }
    }
}

pub(super) fn draw(
    (mut commands, old): (Commands, Query<Entity, With<SwitchSprite>>),
    (flags, level, index, look): (Res<Flags>, Res<Level>, Res<SpatialIndex>, Res<MapLook>),
    (view, draw_time, breakables): (Res<MapView>, Res<DrawTime>, Query<&Breakable>),
    (mut art, game_art, mut easing): (ResMut<Art>, Res<super::GameArt>, Local<Easing>),
) {
    let (wiring, mut sprites) = (&flags.wiring, Vec::new());
    let theme = art.theme(&look.theme).filter(|_| !wiring.is_empty());
    let is_games = Vec::from_iter(level.map.switches.iter().map(|it| game_art.of_box(it, 0, &mut art).is_some()));
    let mut prop = |name: &str| art.look(theme.as_ref()?.part(name)?);
    let Some((sheet, gates)) = prop("switches").zip(prop("gates")) else {
        return old.iter().for_each(|entity| commands.entity(entity).despawn());
    };
    easing.follow(&flags, draw_time.seconds);
    let (causes, parts) = easing.shares.split_at(wiring.causes.len());
    let (left, right) = view.sight(100.0);
    let is_seen = |(min, max): (DVec2, DVec2)| min.cmple(right).all() && max.cmpge(left).all();
    let crates = Vec::from_iter((0..wiring.causes.len()).filter_map(|cause| Some(wiring.box_of(cause)?.part)));
    for (part, &there) in
        wiring.dependents.iter().zip(parts).filter(|(it, _)| is_seen(it.bounds) && !crates.contains(&it.part))
    {
        line(part, there, &gates, (left, right), &mut sprites);
    }
    for (place, ((switch, cause), &on)) in level.map.switches.iter().zip(&wiring.causes).zip(causes).enumerate() {
        // One of the game's own boxes only needs its splinters.
        let is_drawn = is_games[place] && (on == 0.0 || flags.board.set >> place & 1 == 0);
        if !is_drawn && is_seen(cause.bounds) && (cause.test.holds(flags.board.on) || (0.0 < on && on < 1.0)) {
            let is_cracked = breakables.iter().any(|it| it.switch == place && it.damage_taken > 0);
            let own = switch.own_look().and_then(|look| prop(look));
            switch_sprites(switch, cause, (on, is_cracked), (&sheet, own.as_deref()), draw_time.seconds, &mut sprites);
        }
    }
    let shut = index.scenery.portals.iter().filter(|it| it.kind == PortalKind::Door && !it.presence.is_there());
    for door in shut.filter(|door| view.sees(door.position, 100.0)) {
        let place = Depth::Props.place(door.position.round(), 5.0).with_scale(Vec3::new(1.25, 1.25, 1.0));
        sprites.push((sheet.sprite(sheet.animation("door").frame(0), false), place));
    }
    redraw(&mut commands, &old, sprites.into_iter().take(MAX_SPRITES));
}

/// A picture of the project's own is faded while it is off, unless it has an animation `on`.
fn switch_sprites(
    switch: &Switch,
    cause: &Cause,
    (on, is_cracked): (f64, bool),
    (sheet, own): (&Sprites, Option<&Sprites>),
    seconds: f64,
    sprites: &mut Vec<Placed>,
) {
    let named = switch.look.as_ref().and_then(|look| Switch::LOOKS.into_iter().find(|it| *look == (*it).into()));
    let animation = sheet.animation(named.unwrap_or(switch.kind.word()));
    let frame: &Frame = match (own, switch.kind) {
        (Some(own), _) => own.own_animation("on").filter(|_| on > 0.5).unwrap_or(own.at_rest()).looped(seconds),
        (None, SwitchKind::Lever) => animation.at_share(on.min(0.999)),
        (None, SwitchKind::Plate) => animation.frame(usize::from(on > 0.0)),
        (None, SwitchKind::Key) => animation.looped(seconds),
        (None, SwitchKind::Target) => animation.frame(usize::from(is_cracked)),
    };
    let art = own.unwrap_or(sheet);
    let mut stand = |frame: &Frame, art: &Sprites, at: DVec2, scale: DVec2, opacity: f64| {
        let place = Depth::Props.place(at, 7.0).with_scale(scale.as_vec2().extend(1.0));
        sprites.push((art.tinted(frame, false, Color::WHITE.with_alpha(opacity as f32)), place));
    };
    match switch.kind {
        SwitchKind::Key => stand(frame, art, cause.at - DVec2::Y * 50.0 * on, DVec2::ONE, 1.0 - on),
        SwitchKind::Target if on < 1.0 => {
            let (min, max) = cause.bounds;
            let count = ((max - min) / BLOCK).round().clamp(DVec2::ONE, DVec2::splat(20.0));
            let cell = (max - min) / count;
            for (column, row) in
                (0..count.x as u32).flat_map(|column| (0..count.y as u32).map(move |row| (column, row)))
            {
                let foot = min + cell * DVec2::new(f64::from(column) + 0.5, f64::from(row) + 1.0);
                match on {
                    0.0 => stand(frame, art, foot, cell / BLOCK, 1.0),
                    _ => stand(sheet.animation("debris").at_share(on), sheet, foot, DVec2::splat(1.3), 1.0),
                }
            }
        }
        SwitchKind::Target => {}
        _ => stand(
            frame,
            art,
            cause.at,
            DVec2::ONE,
            if own.is_some_and(|it| it.own_animation("on").is_none()) { 0.6 + 0.4 * on } else { 1.0 },
        ),
    }
}

/// A line that comes and goes: its floors as a bridge, and its walls or its whole box as a gate.
fn line(part: &Dependent, there: f64, art: &Sprites, (left, right): (DVec2, DVec2), sprites: &mut Vec<Placed>) {
    let still = Vec::from_iter(
        part.footholds.iter().filter(|it| it.motion.is_none()).map(|it| (it.from.vector(), it.to.vector())),
    );
    let mut gate = |x: f64, top: f64, bottom: f64| {
        let foot = top + PIECE / 2.0 + (bottom - top - PIECE / 2.0) * there.powi(2);
        let first = ((foot - right.y) / PIECE).floor().max(0.0) as u32;
        let middles = (first..).map(|row| (row, foot - PIECE * (f64::from(row) + 0.5)));
        for (row, y) in
            middles.take_while(|(_, y)| *y > top.max(left.y) - 1.0).take(MAX_SPRITES - sprites.len().min(MAX_SPRITES))
        {
            let frame = art.animation(if row == 0 { "gate_foot" } else { "gate" }).frame(0);
            sprites.push((art.sprite(frame, false), Depth::Props.place(DVec2::new(x, y), 2.0)));
        }
        sprites.push((
            art.sprite(art.animation("gate_head").frame(0), false),
            Depth::Props.place(DVec2::new(x, top), 3.0),
        ));
    };
    if part.is_closed() && !still.is_empty() {
        let (min, max) = part.bounds;
        let columns = ((max.x - min.x) / PIECE).round().clamp(1.0, 100.0);
        return (0..columns as u32)
            .for_each(|it| gate(min.x + (max.x - min.x) * (f64::from(it) + 0.5) / columns, min.y, max.y));
    }
    let walls = still.iter().filter(|(from, to)| (to.x - from.x).abs() < (to.y - from.y).abs() && from.x >= to.x);
    walls.for_each(|(from, to)| gate(from.x.midpoint(to.x), from.y.min(to.y), from.y.max(to.y)));
    for &(from, to) in still
        .iter()
        .filter(|(from, to)| from.x != to.x && ((to.x - from.x).abs() >= (to.y - from.y).abs() || from.x < to.x))
    {
        let (from, to) = if from.x < to.x { (from, to) } else { (to, from) };
        let count = (from.distance(to) / PIECE).round().clamp(1.0, 1000.0);
        let (turn, stretch) =
            (Quat::from_rotation_z(-(to - from).to_angle() as f32), from.distance(to) / count / PIECE);
        for share in (0..count as u32).map(|piece| (f64::from(piece) + 0.5) / count) {
            // It is laid from one end to the other.
            let opacity = GHOST.max((2.0 * there - share).clamp(0.0, 1.0) as f32);
            let place = Depth::Platforms.place(from.lerp(to, share), 9.0).with_rotation(turn).with_scale(Vec3::new(
                stretch as f32,
                1.0,
                1.0,
            ));
            sprites
                .push((art.tinted(art.animation("bridge").frame(0), false, Color::WHITE.with_alpha(opacity)), place));
        }
    }
}
