//! Chooses where a portal leads, and makes the way back.

use bevy::math::DVec2;
use bevy_egui::egui::{self, ComboBox, PopupCloseBehavior, Ui};

use super::widgets::row;
use crate::data::game_files::GameFiles;
use crate::data::map::{ArtName, Map, MapPortal};
use crate::data::project::Project;
use crate::mechanics::physics::PortalKind;
use crate::play::level::{Level, MapSource};
use crate::plumbing::error::{Error, Result};
use crate::plumbing::files::stem;
use crate::window::session::{MapDocuments, free_map_name};
use crate::window::view::dialogs::{MapEntry, maps_near};

/// A longer list is found by typing.
const LISTED_MAPS: usize = 12;
/// The way back is put at least this far from the spawn and from other portals.
const PORTAL_GAP: f64 = 90.0;

/// What has been read from disk for the portal in hand.
#[derive(Default)]
pub(in crate::window::studio) struct PortalLinks {
    /// Its maps can be led to as well.
    pub(super) game: Option<GameFiles>,
    /// Only while the list is open.
    choices: Option<Vec<MapEntry>>,
    project: Option<Project>,
    /// Whether a new map could be made, if one has just been asked for.
    made: Option<Result<()>>,
    search: String,
    /// The map that a name in a map led to.
    target: Option<((MapSource, String), Option<Level>)>,
    /// The last portal that was added as a way back: its map, and its name.
    added: Option<(Level, String)>,
}

fn own_name(source: &MapSource) -> String {
    source.path().map_or_else(|| source.label(), stem)
}

impl PortalLinks {
    /// Gives what there is to say about an edit of the other map.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        map: &mut Map,
        index: usize,
        source: &MapSource,
        maps: &mut MapDocuments,
    ) -> Option<String> {
        if matches!(map.portals[index].kind, PortalKind::Spring | PortalKind::Marker) {
            return None;
        }
        let mut wants_way_back = false;
        row(ui, "Leads to", |ui| {
            if let Some(entry) = self.choose_map(ui, (&map.portals[index], &map.theme), source, maps) {
                let name = entry.as_ref().map(|(name, _)| name.clone());
                let old = &map.portals[index];
                self.remove_way_back(old, source, maps);
                let is_unnamed = old.name.starts_with("portal")
                    || old.to_map.as_ref().is_some_and(|it| old.name.starts_with(&format!("to-{it}")));
                if let Some(name) = name.as_ref().filter(|_| is_unnamed) {
                    map.portals[index].name = map.free_portal_name(&format!("to-{name}"));
                }
                (map.portals[index].to_map, map.portals[index].to_portal) = (name, None);
                // Another map is only changed unasked if it is the designer's own.
                wants_way_back = entry.is_some_and(|(_, is_own)| is_own);
            }
        });
        if let Some(Err(error)) = self.made.take() {
            return Some(error.to_string());
        }
        let target = map.portals[index].to_map.as_ref().map(|name| self.open(source, name, maps));
        let there: Map = Map {
            portals: target
                .as_ref()
                .map_or(Some(&*map), |level| level.as_ref().map(|level| &*level.map))?
                .portals
                .clone(),
            ..Map::default()
        };
        let portal = &mut map.portals[index];
        row(ui, "Comes out", |ui| {
            let nowhere = if portal.to_map.is_some() { "at the spawn" } else { "nowhere" };
            ComboBox::from_id_salt("to portal").selected_text(portal.to_portal.as_deref().unwrap_or(nowhere)).show_ui(
                ui,
                |ui| {
                    ui.selectable_value(&mut portal.to_portal, None, nowhere);
                    for other in there
                        .portals
                        .iter()
                        .filter(|other| {
                            !other.name.is_empty() && (portal.to_map.is_some() || other.name != portal.name)
                        })
                        .take(200)
                    {
                        ui.selectable_value(&mut portal.to_portal, Some(other.name.clone()), &other.name);
                    }
                },
            );
            let arrival = portal.to_portal.as_deref().and_then(|name| there.portal(name));
            let has_way_back = arrival.is_some_and(|it| it.to_map.is_some() || it.to_portal.is_some());
            wants_way_back |= !has_way_back
                && (portal.to_map.is_some() || arrival.is_some())
                && ui.button("Add the way back").clicked();
        });
        if !wants_way_back {
            return None;
        }
        let (target, is_added) = (target.flatten(), portal.to_portal.is_none());
        let remark = way_back(map, index, source, target.clone(), maps).unwrap_or_else(|error| error.to_string());
        self.added = target.zip(map.portals[index].to_portal.clone()).filter(|_| is_added);
        Some(remark)
    }

    /// Whoever picks the wrong map at first must not leave a portal behind in it.
    fn remove_way_back(&mut self, portal: &MapPortal, source: &MapSource, maps: &mut MapDocuments) {
        let target = portal.to_map.as_ref().and_then(|name| source.neighbour(name, self.game.as_ref()).ok());
        let is_its_own = |(level, name): &mut (Level, String)| {
            target.as_ref() == Some(&level.source) && portal.to_portal.as_ref() == Some(name)
        };
        if let Some((level, name)) = self.added.take_if(is_its_own) {
            maps.of(&level).edit(|there| there.portals.retain(|back| back.name != name));
        }
    }

    /// Gives a choice: this map, or another's name and whether that is a RON file.
    fn choose_map(
        &mut self,
        ui: &mut Ui,
        (portal, theme): (&MapPortal, &ArtName),
        source: &MapSource,
        maps: &mut MapDocuments,
    ) -> Option<Option<(String, bool)>> {
        let mut chosen = None;
        let list = ComboBox::from_id_salt("to map")
            .width(200.0)
            .height(400.0)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let shown = list.selected_text(portal.to_map.as_deref().unwrap_or("this map")).show_ui(ui, |ui| {
            let choices = self.choices.get_or_insert_with(|| {
                self.project = source.path().and_then(|path| Project::around(path).ok()?);
                let near = maps_near(source, self.game.as_ref()).into_iter();
                near.filter(|it| self.project.is_none() || !matches!(it.source, MapSource::BuiltIn(_))).collect()
            });
            if choices.len() > LISTED_MAPS {
                ui.add(egui::TextEdit::singleline(&mut self.search).hint_text("Type part of a name"));
            }
            if ui.selectable_label(portal.to_map.is_none(), "this map").clicked() {
                chosen = Some(None);
            }
            for entry in
                choices.iter().filter(|entry| entry.source != *source && entry.matches(&self.search)).take(LISTED_MAPS)
            {
                if ui.selectable_label(portal.to_map.as_ref() == Some(&entry.name), entry.label()).clicked() {
                    chosen = Some(Some((
                        entry.name.clone(),
                        entry.source.path().is_some_and(|path| path.extension().is_some_and(|ending| ending == "ron")),
                    )));
                }
            }
            if let Some((project, path)) = self.project.as_ref().zip(source.path())
                && ui.selectable_label(false, "a new map").clicked()
                && let Some(name) = (1..1000).find_map(|number| free_map_name(&format!("map {number}"), project).ok())
            {
                self.made = Some(
                    maps.add(&name, &Map::new_text("", theme), path, project)
                        .map(|_| chosen = Some(Some((name, true)))),
                );
            }
            if chosen.is_some() || self.made.is_some() {
                ui.close();
            }
        });
        if shown.inner.is_none() || chosen.is_some() {
            self.choices = None;
            self.search.clear();
        }
        chosen.filter(|chosen| chosen.as_ref().map(|(name, _)| name) != portal.to_map.as_ref())
    }

    fn open(&mut self, source: &MapSource, name: &str, maps: &MapDocuments) -> Option<Level> {
        let key = (source.clone(), name.to_owned());
        self.target.take_if(|(old, _)| *old != key);
        let (_, level) = self.target.get_or_insert_with(|| {
            (key, source.neighbour(name, self.game.as_ref()).and_then(|target| target.load()).ok())
        });
        level.as_ref().map(|level| maps.get(&level.source).map_or(level, |document| &document.level).clone())
    }
}

/// Makes the portal that this one comes out of lead back, first adding one if there is none. `target` is its map, if that is another.
pub(in crate::window::studio) fn way_back(
    map: &mut Map,
    index: usize,
    source: &MapSource,
    target: Option<Level>,
    maps: &mut MapDocuments,
) -> Result<String> {
    if map.portals[index].name.is_empty() {
        map.portals[index].name = map.free_portal_name("portal");
    }
    let MapPortal { name, to_portal, .. } = map.portals[index].clone();
    let link = |there: &mut Map, arrival: &str, to_map: Option<String>| {
        if let Some(back) = there.portals.iter_mut().find(|portal| portal.name == arrival) {
            let kind = if back.kind == PortalKind::Marker { PortalKind::Door } else { back.kind };
            *back = MapPortal { kind, to_map, to_portal: Some(name.clone()), ..back.clone() };
        }
    };
    let Some(target) = target.filter(|target| target.source != *source) else {
        link(map, &to_portal.unwrap_or_default(), None);
        return Ok("The two portals lead to each other".to_owned());
    };
    let here = own_name(source);
    if target.source.neighbour(&here, None).ok().as_ref() != Some(source) {
        return Err(Error::new(format!(
            "{} cannot lead back to {here}: first save it beside this map",
            own_name(&target.source)
        )));
    }
    let document = maps.of(&target);
    // Whoever leaves by the right comes in from the left.
    let side = if map.portals[index].at.0 < map.start().0 { 1.0 } else { -1.0 };
    let at = door_place(&document.level, side).into();
    map.portals[index].to_portal = Some(document.edit(|there| {
        let arrival = to_portal.filter(|name| there.portal(name).is_some()).unwrap_or_else(|| {
            let name = there.free_portal_name(&format!("to-{here}"));
            there.portals.push(MapPortal { name: name.clone(), at, ..MapPortal::default() });
            name
        });
        link(there, &arrival, Some(here.clone()));
        arrival
    }));
    Ok(format!("{} now has a portal back", document.name()))
}

/// Toward one end of the ground that the spawn is on, or failing that the other, and clear of other portals.
pub(in crate::window::studio) fn door_place(level: &Level, side: f64) -> DVec2 {
    const STEP: f64 = 30.0;
    let (geometry, spawn) = (&level.geometry, level.spawn_point());
    let on_floor = |slot, x: f64| geometry.foothold(slot).point_at(x);
    let ground = geometry.at_rest().floor_below(spawn - DVec2::Y * 10.0).map_or(spawn, |slot| on_floor(slot, spawn.x));
    let is_clear = |place: &DVec2| {
        let mut others = level.map.portals.iter().map(|portal| portal.at.vector()).chain([ground]);
        others.all(|other| other.distance(*place) >= PORTAL_GAP)
    };
    let toward = |side: f64| {
        let next = |at: &DVec2| {
            Some(on_floor(geometry.at_rest().floor_near(*at + DVec2::X * side * STEP, STEP, STEP)?, at.x + side * STEP))
        };
        let way = Vec::from_iter(std::iter::successors(Some(ground), next).take(10_000));
        way.into_iter().rev().skip(3).find(is_clear)
    };
    toward(side).or_else(|| toward(-side)).unwrap_or(ground).round()
}
