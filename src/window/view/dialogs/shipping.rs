//! File > Export game. It runs `samara pack --for`, so the two always agree, and the studio goes on meanwhile.

use std::path::{Path, PathBuf};
use std::process::Command;

use bevy_egui::egui::{self, RichText, TextEdit, Ui};
use clap::ValueEnum;

use crate::data::project::Project;
use crate::data::project::shipped::{Download, System};
use crate::plumbing::error::{Error, Result};
use crate::plumbing::files::{folder_of, portable_name, resolved};
use crate::plumbing::platform::Background;
use crate::window::view::hud::style::{GOLD, RED};

pub(super) struct Shipping {
    project: Project,
    system: System,
    has_studio: bool,
    out: String,
    /// None where this program will do.
    download: Option<String>,
    work: Option<Background<Result<String>>>,
    outcome: Option<Result<String>>,
}

/// Where the download for `system` is likely to be.
fn likely_download(system: System) -> PathBuf {
    let program = std::env::current_exe().unwrap_or_default();
    let folders = program.ancestors().skip(1).take(2).map(Path::to_owned).chain(dirs::download_dir());
    let places = Vec::from_iter(folders.map(|folder| folder.join(system.download_name())));
    places.iter().find(|it| it.is_file()).or(places.last()).cloned().unwrap_or_default()
}

fn run(mut command: Command) -> Result<String> {
    let ran = command.output().map_err(|cause| Error::new(format!("cannot be started: {cause}")))?;
    let said = String::from_utf8_lossy(&[ran.stderr, ran.stdout].concat()).into_owned();
    let said = Vec::from_iter(said.lines().filter(|line| !line.starts_with("progress:"))).join("\n");
    if ran.status.success() { Ok(said) } else { Err(Error::new(said.replace(", or pass --force", ""))) }
}

impl Shipping {
    pub fn new(project: Project) -> Self {
        let (out, download, work, outcome) = Default::default();
        let mut new = Self { project, system: System::OWN, has_studio: false, out, download, work, outcome };
        new.choose(System::OWN);
        new
    }

    fn choose(&mut self, system: System) {
        let name = format!("{}-{}.zip", portable_name(&self.project.name), system.word());
        self.out = folder_of(&resolved(&self.project.folder)).join(name).display().to_string();
        self.download = Download::open(None, system).is_err().then(|| likely_download(system).display().to_string());
        (self.system, self.outcome) = (system, None);
    }

    pub fn start(&mut self) {
        let mut command = Command::new(std::env::current_exe().unwrap_or_default());
        // Explorer's "Copy as path" adds quotes.
        let flag = |name: &str, typed: &str| format!("--{name}={}", typed.trim().trim_matches('"'));
        command.args(["pack", "--for", &self.system.word(), &flag("out", &self.out)]);
        command.args(self.download.iter().map(|typed| flag("with", typed))).args(self.has_studio.then_some("--studio"));
        command.arg("--").arg(&self.project.folder);
        (self.work, self.outcome) = (Some(Background::start(async { run(command) })), None);
    }

    pub fn is_busy(&self) -> bool {
        self.work.is_some()
    }

    /// Gives whether the game is to be exported now.
    pub fn show(&mut self, ui: &mut Ui) -> bool {
        if let Some(outcome) = self.work.as_mut().and_then(Background::poll) {
            (self.work, self.outcome) = (None, Some(outcome));
        }
        ui.set_width(520.0);
        ui.heading(format!("Export {}", self.project.name));
        ui.label("One zip file, with your game's name, icon and title screen. Your changes are saved first.");
        ui.add_space(8.0);
        ui.add_enabled_ui(!self.is_busy(), |ui| {
            egui::Grid::new("export game").num_columns(2).spacing([12.0, 8.0]).show(ui, |ui| self.fields(ui))
        });
        ui.add_space(8.0);
        egui::ScrollArea::vertical().max_height(200.0).show(ui, |ui| match &self.outcome {
            Some(Ok(said)) => _ = ui.label(RichText::new(said).color(GOLD)),
            Some(Err(error)) => _ = ui.label(RichText::new(error.to_string()).color(RED)),
            None => {}
        });
        let buttons = |ui: &mut Ui| {
            if self.is_busy() {
                ui.spinner();
                ui.label("Checking and packing…");
                return false;
            }
            let is_asked = ui.button("Export").clicked();
            if ui.button("Close").clicked() {
                ui.close();
            }
            is_asked
        };
        ui.horizontal(buttons).inner
    }

    fn fields(&mut self, ui: &mut Ui) {
        ui.label("For");
        ui.horizontal(|ui| {
            for &system in System::value_variants() {
                if ui.selectable_label(self.system == system, system.title()).clicked() {
                    self.choose(system);
                }
            }
        });
        ui.end_row();
        if let Some(download) = &mut self.download {
            ui.label("Samara's download");
            let about = format!("Where {} is. It has the program that the game runs on.", self.system.download_name());
            ui.add(TextEdit::singleline(download).desired_width(f32::INFINITY)).on_hover_text(about);
            ui.end_row();
        }
        ui.label("Write to");
        ui.add(TextEdit::singleline(&mut self.out).desired_width(f32::INFINITY));
        ui.end_row();
        ui.label("");
        ui.checkbox(&mut self.has_studio, "Let players open the studio");
        ui.end_row();
    }
}
