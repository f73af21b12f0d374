//! What is done to a whole project in a browser, which has no folders to do it in.

use bevy::prelude::{NextState, World};
use bevy_egui::egui::{self, Context, Ui};

use super::files::OpenFiles;
use crate::data::project::Project;
use crate::plumbing::error::Result;
use crate::plumbing::files::{portable_name, write_atomically};
use crate::plumbing::platform::Background;
use crate::window::session::{AppState, Backups, ErrorSource};
use crate::window::view::StudioSwitch;

pub(crate) enum Errand {
    /// A pack or the adventure cannot be written to, so its first save makes a copy.
    Copy(Background<Result<Project>>),
    Download,
    Delete,
}

impl Errand {
    pub(super) fn copy(project: Project) -> Self {
        Self::Copy(Background::start(
            async move { project.copy_to(&Project::new_folder_in_browser(&project.name)).await },
        ))
    }

    /// Gives whether it is over.
    pub(super) fn show(&mut self, ctx: &Context, files: &mut OpenFiles) -> bool {
        let Some(project) = files.project.current.clone() else { return true };
        let (result, success) = match self {
            Self::Copy(work) => {
                let Some(copy) = work.poll() else {
                    return egui::Modal::new("copy".into())
                        .show(ctx, |ui| ui.label("Fetching its art…"))
                        .should_close();
                };
                let moved = copy.map(|copy| {
                    files.move_to(copy);
                    files.workspace.save_changes();
                });
                (moved, format!("A copy of {} is now kept in this browser", project.name))
            }
            Self::Download => (download(&project, files), format!("Downloading {}", pack_name(&project))),
            Self::Delete => {
                let shown = egui::Modal::new("delete".into()).show(ctx, |ui| ask_to_delete(ui, &project));
                if !shown.inner {
                    return shown.should_close();
                }
                files.documents.maps.open.retain(|map| !map.level.source.folder().starts_with(&project.folder));
                files.open_sandbox();
                files.commands.queue(|world: &mut World| {
                    world.resource_mut::<Backups>().discard_all();
                    world.resource_mut::<StudioSwitch>().is_open = false;
                    world.resource_mut::<NextState<AppState>>().set(AppState::Title);
                });
                project.delete_from_browser();
                (Ok(()), format!("Deleted {}", project.label()))
            }
        };
        match result {
            Ok(()) => files.documents.notices.toast(success),
            Err(error) => files.documents.notices.error(ErrorSource::Other, &error),
        }
        true
    }
}

fn pack_name(project: &Project) -> String {
    format!("{}.samara", portable_name(&project.name))
}

fn download(project: &Project, files: &mut OpenFiles) -> Result<()> {
    files.workspace.save_changes();
    write_atomically(pack_name(project).as_ref(), &project.whole_pack()?)
}

fn ask_to_delete(ui: &mut Ui, project: &Project) -> bool {
    ui.set_max_width(420.0);
    ui.heading(format!("Delete {} from this browser?", project.label()));
    ui.label("This cannot be undone. To keep it elsewhere, choose File > Download as a pack first.");
    ui.add_space(6.0);
    let buttons = |ui: &mut Ui| {
        if ui.button("Keep it").clicked() {
            ui.close();
        }
        ui.button("Delete it").clicked()
    };
    ui.horizontal(buttons).inner
}
