//! Reads the properties that make an object move, blink, hurt, set a flag or depend on one.

use bevy::math::DVec2;

use super::parts::art_name;
use crate::data::formats::node::Node;
use crate::data::map::{Condition, MapHazard, Switch, SwitchKind};
use crate::mechanics::physics::{Blink, Hazard, Motion};
use crate::plumbing::error::{Error, Result};
use crate::plumbing::name_list::NameList;
use crate::plumbing::number::{PERIOD_MS, Point};

fn within(settings: &Node, name: &str, range: std::ops::RangeInclusive<f64>) -> Result<Option<f64>> {
    match settings.number(name)? {
        // A class in Tiled has each of its numbers at 0 until it is set.
        Some(0.0) if !range.contains(&0.0) => Ok(None),
        Some(number) if !range.contains(&number) => {
            Err(Error::new(format!("`{name}` must be from {} to {}, not {number}", range.start(), range.end())))
        }
        number => Ok(number),
    }
}

pub(super) fn motion(settings: &Node) -> Result<Option<Motion>> {
    let [x, y] = [settings.px("move_x")?, settings.px("move_y")?].map(Option::unwrap_or_default);
    let by = DVec2::new(x.0, y.0);
    if by == DVec2::ZERO {
        return Ok(None);
    }
    let period_ms = within(settings, "period_ms", PERIOD_MS)?.unwrap_or(Motion::USUAL_PERIOD_MS);
    let pause_ms = within(settings, "pause_ms", 0.0..=period_ms / 2.0 - 1.0)?.unwrap_or_default();
    let phase = within(settings, "phase", 0.0..=1.0)?.unwrap_or_default();
    Ok(Some(Motion { by, period_ms, pause_ms, phase, when: names(settings, "move_when")? }))
}

/// A property that lists names with commas between them.
pub(super) fn names(settings: &Node, property: &str) -> Result<NameList> {
    NameList::parse(settings.text(property).unwrap_or_default())
        .map_err(|it| Error::new(format!("in `{property}`, {it}")))
}

pub(super) fn condition(settings: &Node) -> Result<Condition> {
    Ok(Condition { when: names(settings, "when")?, unless: names(settings, "unless")? })
}

pub(super) fn switch(at: Point, kind: SwitchKind, settings: &Node) -> Result<Switch> {
    Ok(Switch {
        flag: names(settings, "flag")?,
        for_ms: within(settings, "for_ms", 1.0..=600_000.0)?,
        look: settings.text("look").map(|look| art_name("switch's look", look)).transpose()?,
        hp: settings.whole("hp")?.filter(|_| kind == SwitchKind::Target).unwrap_or(1).max(1),
        drops: names(settings, "drops")?,
        ..Switch::new(at, kind)
    })
}

fn blink(settings: &Node) -> Result<Option<Blink>> {
    let Some(period_ms) = within(settings, "blink_ms", PERIOD_MS)? else {
        let is_meant = settings.number("on_ms")?.is_some_and(|ms| ms > 0.0) && settings.text("blink_ms").is_none();
        return if is_meant { Err(Error::new("`on_ms` needs `blink_ms`, which is the period")) } else { Ok(None) };
    };
    let name = if settings.text("blink_phase").is_some() { "blink_phase" } else { "phase" };
    let on_ms = within(settings, "on_ms", 0.0..=period_ms)?.unwrap_or(period_ms / 2.0);
    Ok(Some(Blink { period_ms, on_ms, phase: within(settings, name, 0.0..=1.0)?.unwrap_or_default() }))
}

/// A tile that stands still is drawn already, and needs no other picture.
pub(super) fn hazard(min: DVec2, max: DVec2, is_of_tile: bool, settings: &Node) -> Result<MapHazard> {
    let (motion, blink) = (motion(settings)?, blink(settings)?);
    let look = settings.text("look").or((is_of_tile && motion.is_none() && blink.is_none()).then_some(Hazard::UNSEEN));
    let usual = MapHazard::between(min.into(), max.into());
    Ok(MapHazard {
        damage: settings.whole("damage")?.unwrap_or(usual.damage),
        look: look.map(|look| art_name("hazard's look", look)).transpose()?.unwrap_or(usual.look),
        sends_back: settings.flag("sends_back")?.unwrap_or(false),
        motion,
        blink,
        ..usual
    })
}
