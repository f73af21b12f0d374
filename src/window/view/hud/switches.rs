//! What the player is told of switches: keys held, time left, what a shut door needs, and what changed out of sight.

use bevy::math::DVec2;
use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, vec2};

use super::bar::gauge;
use super::guide::arrow;
use super::style::{CREAM, GOLD, RED, note, outlined, plate};
use crate::data::adventure::title_of;
use crate::data::map::flags::{Dependent, Scope, each};
use crate::data::map::{MapPortal, Part, SwitchKind};
use crate::data::tuning::Rules;
use crate::mechanics::physics::{Body, PortalKind};
use crate::play::combat::{CombatConfig, CombatEvent};
use crate::play::level::switches::Switched;
use crate::play::level::{Flags, Level, Player};
use crate::window::controls::{Action, BoundKeys};
use crate::window::session::Notices;
use crate::window::view::{Art, DrawTime, MapView, Screen};

const SHOWN_SECONDS: f64 = 3.0;
const MAX_POINTERS: usize = 4;
const DOOR_REACH: DVec2 = DVec2::new(70.0, 60.0);
const HURRY_MS: f64 = 1500.0;

/// Parts that have just changed: where, what happened, and when.
#[derive(Resource, Default)]
pub(super) struct Changes(Vec<(DVec2, &'static str, f64)>);

fn what_happens(part: &Dependent, on: u128, changed: u128) -> Option<&'static str> {
    let (is_there, runs) = (part.test.holds(on), on & part.runs == part.runs);
    let is_bridge = !part.is_closed() && part.footholds.iter().any(|it| it.from.0 < it.to.0);
    if is_there == part.test.holds(on ^ changed) {
        return (runs != ((on ^ changed) & part.runs == part.runs)).then_some(if runs {
            "It starts"
        } else {
            "It stops"
        });
    }
    let [appears, goes] = match part.part {
        Part::Line(_) if is_bridge => ["A bridge appears", "A bridge is gone"],
        Part::Line(_) => ["A gate shuts", "A gate opens"],
        Part::Portal(_) => ["A door opens", "A door shuts"],
        Part::Ladder(_) => ["A ladder appears", "A ladder is gone"],
        Part::Hazard(_) => ["A trap is set", "A trap is off"],
        Part::Switch(_) | Part::Mob(_) if is_there => ["Something appears", ""],
        _ => return None,
    };
    Some(if is_there { appears } else { goes })
}

pub(super) fn listen(
    (mut switched, mut events): (MessageReader<Switched>, MessageReader<CombatEvent>),
    (flags, draw_time): (Res<Flags>, Res<DrawTime>),
    (mut changes, mut notices): (ResMut<Changes>, ResMut<Notices>),
) {
    let now = draw_time.seconds;
    changes.0.retain(|(.., when)| (*when..when + SHOWN_SECONDS).contains(&now));
    for news in switched.read() {
        for part in &flags.wiring.dependents {
            if let Some(text) = what_happens(part, flags.board.on, news.flags) {
                let at = part.bounds.0.midpoint(part.bounds.1);
                changes
                    .0
                    .retain(|(other, own, _)| other.distance(at) > 1.0 && (*own != text || other.distance(at) > 300.0));
                if changes.0.len() < 4 * MAX_POINTERS {
                    changes.0.push((at, text, now));
                }
            }
        }
    }
    for event in events.read() {
        if let CombatEvent::Phase { who, says, .. } = event
            && !says.is_empty()
        {
            notices.toast(format!("{who}: {says}"));
        }
    }
}

/// A flag, as a player would call it.
fn title(name: &str, rules: &Rules) -> String {
    let (adventure, (scope, own)) = (rules.adventure(), Scope::of(name));
    let quest = adventure.and_then(|it| it.quests.iter().find(|quest| quest.name == own));
    match scope {
        Scope::Quest => format!("the quest \"{}\"", title_of(own, quest.map_or("", |it| &it.title))),
        Scope::Item => adventure.map_or_else(|| title_of(own, ""), |it| it.item_title(own)),
        Scope::Map | Scope::World => title_of(own, ""),
    }
}

fn needs(door: &MapPortal, flags: &Flags, rules: &Rules) -> String {
    let lacking = door.when.iter().filter(|name| !flags.is_on(name)).map(|name| title(name, rules));
    let blocking =
        door.unless.iter().filter(|name| flags.is_on(name)).map(|name| format!("{} off", title(name, rules)));
    format!("Shut. It needs: {}", Vec::from_iter(lacking.chain(blocking)).join(", "))
}

pub(super) fn show_labels(
    (screen, view, keys): (Res<Screen>, Res<MapView>, BoundKeys),
    (flags, level, config, changes): (Res<Flags>, Res<Level>, Res<CombatConfig>, Res<Changes>),
    players: Query<&Body, With<Player>>,
) {
    let painter = screen.painter();
    for body in players.iter().filter(|_| !flags.wiring.is_empty()) {
        if let Some(lever) = flags.wiring.lever_at(&flags.board, body) {
            let over = view.to_screen(flags.wiring.causes[lever].at - DVec2::Y * 78.0);
            outlined(
                &painter,
                over,
                Align2::CENTER_BOTTOM,
                format!("{}: pull", keys.name(Action::Up)),
                16.0,
                Color32::WHITE,
            );
        }
        let near =
            level.map.portals.iter().filter(|door| (door.at.vector() - body.position()).abs().cmple(DOOR_REACH).all());
        for door in near.filter(|it| {
            it.kind == PortalKind::Door
                && !flags.allows(crate::data::map::Condition { when: it.when, unless: it.unless })
        }) {
            note(
                &painter,
                view.to_screen(door.at.vector() - DVec2::Y * 92.0),
                Align2::CENTER_BOTTOM,
                needs(door, &flags, &config.rules),
                GOLD,
            );
        }
    }
    let unseen = changes.0.iter().filter(|(at, ..)| !screen.free.contains(view.to_screen(*at)));
    for (at, text, _) in unseen.take(MAX_POINTERS) {
        let (place, room) = (view.to_screen(*at), screen.free.shrink2(vec2(90.0, 130.0).min(screen.free.size() / 3.0)));
        let (middle, direction) = (room.clamp(place), (place - room.clamp(place)).normalized());
        arrow(&painter, middle + direction * 64.0, direction);
        outlined(&painter, middle, Align2::CENTER_CENTER, text, 15.0, GOLD);
    }
}

/// The keys that have been taken and the timers that run, along the top of the screen.
pub(super) fn show(screen: Res<Screen>, (flags, config): (Res<Flags>, Res<CombatConfig>), mut art: ResMut<Art>) {
    let wiring = &flags.wiring;
    let taken = each(wiring.causes_where(|it| it.is(SwitchKind::Key) && it.for_ms.is_none()) & flags.board.set);
    let mut keys = Vec::from_iter(
        taken.flat_map(|cause| wiring.named(wiring.causes[cause].sets).next()).map(|name| ("key", name.clone(), None)),
    );
    keys.dedup();
    let rows = Vec::from_iter(flags.timers().map(|(name, ms)| ("timer", name, Some(ms))).chain(keys).take(8));
    let Some(sheet) = (!rows.is_empty()).then(|| art.prop("switches")).flatten() else { return };
    let painter = screen.painter();
    for (row, (icon, name, ms)) in rows.into_iter().enumerate() {
        let top = screen.free.right_top() + vec2(-8.0, 64.0 + 40.0 * row as f32);
        let frame = Align2::RIGHT_TOP.anchor_size(top, vec2(190.0, 36.0));
        plate(&painter, frame);
        let room = egui::Rect::from_center_size(frame.left_center() + vec2(22.0, -4.0), vec2(64.0, 64.0));
        sheet.paint(&painter, sheet.animation(icon).frame(0), room, Color32::WHITE);
        let Some(ms) = ms else {
            outlined(
                &painter.with_clip_rect(frame),
                frame.left_center() + vec2(44.0, 0.0),
                Align2::LEFT_CENTER,
                title(&name, &config.rules),
                15.0,
                CREAM,
            );
            continue;
        };
        let whole = wiring
            .causes
            .iter()
            .filter(|it| it.sets & wiring.bit(&name) != 0)
            .filter_map(|it| it.for_ms)
            .fold(ms, f64::max);
        let bar = egui::Rect::from_min_size(frame.min + vec2(44.0, 9.0), vec2(136.0, 18.0));
        gauge(&painter, bar, (ms / whole) as f32, if ms < HURRY_MS { RED } else { GOLD });
        outlined(&painter, bar.center(), Align2::CENTER_CENTER, format!("{:.1} s", ms / 1000.0), 14.0, Color32::WHITE);
    }
}
