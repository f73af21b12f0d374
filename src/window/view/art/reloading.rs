//! Follows the open project's art: reloads what changes, says what is wrong, and lets go of what is no longer used.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_real_timer;

use super::{Art, ArtRevision, receive, start_loading};
use crate::data::art::ArtFolder;
use crate::data::tuning::Tuning;
use crate::play::level::{EnteredMap, Level};
use crate::plumbing::error::Error;
use crate::plumbing::files::Watch;
use crate::window::session::{ErrorSource, Notices, OpenProject};
use crate::window::view::ViewSystems;

const POLL_INTERVAL: Duration = Duration::from_millis(250);
const FAULTS_SHOWN: usize = 3;
/// A map is on the screen this long after its art has loaded.
const FIRST_FRAMES: u32 = 2;

/// The map's art is on its way, so nothing of it can be drawn yet.
#[derive(Resource, Default)]
pub(crate) struct Loading(pub bool);

pub(in crate::window::view) fn plugin(app: &mut App) {
    let before =
        (poll.run_if(on_real_timer(POLL_INTERVAL).or_eager(is_other_project)), follow_map).chain().before(receive);
    app.init_resource::<Loading>()
        .add_systems(Update, before.in_set(ViewSystems::Clock))
        .add_systems(PostUpdate, (finish, stop_holding_back.run_if(|art: Res<Art>| art.is_holding_back())));
}

fn is_other_project(art: Res<Art>, open: Res<OpenProject>) -> bool {
    art.folder.project.as_ref() != open.current.as_ref().map(|project| &project.folder)
}

fn poll(
    mut art: ResMut<Art>,
    open: Res<OpenProject>,
    mut revision: ResMut<ArtRevision>,
    mut folders: Local<Vec<Watch>>,
) {
    let Art { server, folder, entries, .. } = &mut *art;
    let project = open.current.as_ref().map(|project| &project.folder);
    let is_other = folder.project.as_ref() != project;
    // A new file may replace any piece.
    let is_relisted = Watch::any_changed(&mut folders) || is_other;
    if is_relisted {
        *folder = Arc::new(project.map(|project| ArtFolder::of_project(project)).unwrap_or_default());
        folders.clone_from(&folder.watches);
        entries.retain(|_, entry| entry.is_used && !is_other);
        revision.set_changed();
    }
    for (wanted, entry) in entries.iter_mut() {
        if Watch::any_changed(&mut entry.watches) || is_relisted {
            entry.coming = Some(start_loading(server, folder, wanted));
        }
    }
}

/// The last map's art is kept, for the way back.
fn follow_map(
    (entered, level, tuning): (Res<EnteredMap>, Res<Level>, Res<Tuning>),
    (mut art, mut revision, mut loading): (ResMut<Art>, ResMut<ArtRevision>, ResMut<Loading>),
) {
    if entered.is_changed() {
        art.entries.retain(|_, entry| entry.is_used);
        loading.0 = true;
    }
    // An edit may have taken away the only mention of something that is missing.
    let may_be_mended = (level.is_changed() || tuning.is_changed())
        && art.entries.values().any(|entry| entry.is_used && !entry.faults.is_empty());
    if entered.is_changed() || may_be_mended {
        art.entries.values_mut().for_each(|entry| entry.is_used = false);
        revision.set_changed();
    }
}

fn stop_holding_back(mut art: ResMut<Art>, loading: Res<Loading>, mut frames_shown: Local<u32>) {
    *frames_shown = if loading.0 { 0 } else { *frames_shown + 1 };
    if *frames_shown > FIRST_FRAMES {
        art.held_back.take().into_iter().flatten().for_each(|wanted| art.prepare(wanted));
    }
}

fn finish(
    (art, revision, level): (Res<Art>, Res<ArtRevision>, Res<Level>),
    mut loading: ResMut<Loading>,
    mut notices: ResMut<Notices>,
    mut said: Local<BTreeSet<String>>,
) {
    if !(revision.is_changed() || loading.0) || art.is_waiting() {
        return;
    }
    loading.0 = false;
    let of_pieces = art.entries.values().filter(|entry| entry.is_used).flat_map(|entry| &entry.faults);
    let faults: BTreeSet<String> = of_pieces
        .chain(&art.folder.faults)
        .map(|fault| fault.clone().in_file(level.source.label()).to_string())
        .collect();
    if faults.is_empty() {
        notices.errors.remove(&ErrorSource::Art);
    } else if faults != *said {
        let more = (faults.len() > FAULTS_SHOWN)
            .then(|| format!("and {} more, which `samara check` lists", faults.len() - FAULTS_SHOWN));
        let lines: Vec<String> = faults.iter().take(FAULTS_SHOWN).cloned().chain(more).collect();
        notices.error(ErrorSource::Art, &Error::new(lines.join("\n")));
    }
    *said = faults;
}
