//! Keeps the bindings of a game in a web page off the keys that reload, close or leave the page.

use bevy::prelude::*;

use super::{Action, Binding, KeyNames, Settings};
use crate::mechanics::physics::Keys;
use crate::window::session::Notices;

/// `web/load.js` leaves some of these to the browser, and the browser gives no page the rest.
const ALONE: [KeyCode; 3] = [KeyCode::F5, KeyCode::F11, KeyCode::F12];
const WITH_CONTROL: [KeyCode; 14] = {
    use KeyCode::*;
    [KeyR, KeyL, KeyI, KeyW, KeyT, KeyN, KeyQ, F4, Tab, PageUp, PageDown, Equal, Minus, Digit0]
};
const CONTROL: [KeyCode; 4] = [KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft, KeyCode::SuperRight];

/// An action that is on a key of the browser's, or two that are played together and make one of its shortcuts.
fn clash(settings: &Settings) -> Option<Vec<Action>> {
    let is_on = |action: Action, keys: &[KeyCode]| settings.binding(action).key.is_some_and(|key| keys.contains(&key));
    let played_on = |keys: &[KeyCode]| Action::all().find(|&action| action.keys() != Keys::NONE && is_on(action, keys));
    let alone = Action::all().find(|&action| is_on(action, &ALONE));
    alone.map(|action| vec![action]).or_else(|| Some(vec![played_on(&CONTROL)?, played_on(&WITH_CONTROL)?]))
}

/// Takes back each binding that brings a clash, whether it was chosen in the menu or saved earlier.
pub(super) fn refuse(
    (mut settings, names, mut notices): (ResMut<Settings>, Res<KeyNames>, ResMut<Notices>),
    mut allowed: Local<Settings>,
) {
    // Each round puts one action back.
    for _ in Action::all() {
        let Some(actions) = clash(&settings) else { break };
        let key = |action: &Action| settings.binding(*action).key;
        let Some(&action) = actions.iter().find(|action| key(action) != allowed.binding(**action).key) else { break };
        let taken = Vec::from_iter(actions.iter().map(|action| names.of(key(action)))).join(" with ");
        let old = allowed.binding(action).key.or(action.default_binding().key);
        notices.toast(format!(
            "The browser keeps {taken} for itself, so {} stays on {}",
            action.label(),
            names.of(old)
        ));
        settings.rebind(action, Binding { key: old, button: None });
    }
    allowed.clone_from(&settings);
}
