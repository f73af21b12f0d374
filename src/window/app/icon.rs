//! Gives the window the game's icon.

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::WindowCreated;
use bevy::winit::WINIT_WINDOWS;
use winit::window::Icon;

use crate::data::art::ArtFolder;
use crate::plumbing::platform::PAGE;
use crate::window::session::OpenProject;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, set_icon.run_if(on_message::<WindowCreated>).run_if(|| PAGE.is_none()));
}

fn set_icon(project: Res<OpenProject>, _main_thread: NonSendMarker) {
    let folder = project.current.as_ref().map(|it| ArtFolder::of_project(&it.folder)).unwrap_or_default();
    let picture = folder.icon();
    let icon = Icon::from_rgba(picture.to_vec(), picture.width(), picture.height()).ok();
    WINIT_WINDOWS.with_borrow(|all| all.windows.values().for_each(|window| window.set_window_icon(icon.clone())));
}
