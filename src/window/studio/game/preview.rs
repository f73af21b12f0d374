//! Beside a form: the entry as it looks and moves, and how many hits a kill takes.

use bevy_egui::egui::{self, Color32, Painter, Pos2, Rect, Sense, Ui, vec2};

use super::pickers::paint_icon;
use super::{Bench, trials};
use crate::data::art::{Frame, LookName};
use crate::data::catalog::{Catalog, MobKind};
use crate::data::tuning::Rules;
use crate::mechanics::damage::{Class, Skill, Trigger};
use crate::play::progression::{Hero, describe};
use crate::plumbing::fields::Names;
use crate::window::studio::reach::worker::CachedTask;
use crate::window::view::{Art, Sprites};

const HEIGHT: f32 = 170.0;
const HERO_HEIGHT: f64 = 60.0;
const SKY: Color32 = Color32::from_rgb(122, 170, 204);
const GROUND: Color32 = Color32::from_rgb(96, 132, 70);
const LISTED_MOBS: usize = 12;

#[derive(Default)]
pub(super) struct Preview {
    /// Rows of who, with what, and the mean count of attacks.
    kills: CachedTask<(Rules, String), Vec<[String; 3]>>,
}

/// With the usual hero of this class and level.
pub(super) fn rules_at(level: u32, class: &str, rules: &Rules) -> Rules {
    let mut own = rules.for_class(class);
    let top = own.adventure().map_or(200, |adventure| adventure.growth.max_level);
    match Hero::grown_to(level.clamp(1, top), &own) {
        Some(hero) => own = hero.rules(&own),
        None => own.build_for(class, level.clamp(1, top)),
    }
    own
}

fn attacks_to_kill(skill: &Skill, kind: &MobKind, rules: &Rules) -> Option<f64> {
    let mut aimed = rules.clone();
    aimed.aim_at(kind);
    aimed.practice(skill, 1, 100.0).kill_spread().mean()
}

fn count(mean: Option<f64>) -> String {
    mean.map_or("too many".to_owned(), |mean| format!("{mean:.1}"))
}

/// For a mob, each class's plain attack and best skill. For a skill, each of the game's own mobs.
fn kills(name: &str, rules: &Rules) -> Vec<[String; 3]> {
    let (catalog, mut rows) = (&rules.catalog, Vec::new());
    for (kind, class) in
        catalog.listed_kind(name).into_iter().flat_map(|kind| catalog.playable().into_iter().map(move |it| (kind, it)))
    {
        let own = rules_at(kind.level, &class.name, rules);
        let (attacker, who) = (own.attacker(), format!("Level {} {}", own.stats().level, class.title()));
        let skills =
            attacker.attacks().filter(|it| it.trigger == Trigger::Key && !it.is_basic() && attacker.can_use(it));
        let best =
            skills.filter_map(|it| Some((it, attacks_to_kill(it, kind, &own)?))).min_by(|a, b| a.1.total_cmp(&b.1));
        rows.push([who, "plain attack".to_owned(), count(attacks_to_kill(attacker.plain_attack(true), kind, &own))]);
        rows.extend(best.map(|(skill, mean)| [String::new(), skill.title(), count(Some(mean))]));
    }
    if let Some(skill) = catalog.skill(name).filter(|skill| skill.deals_damage()) {
        let mobs = catalog.names_own_first(Names::Mob);
        for kind in mobs.iter().map(|name| catalog.mob_kind(name)).filter(|kind| !kind.training).take(LISTED_MOBS) {
            let mut own = rules_at(kind.level, &skill.class, rules);
            own.levels.set(&skill.name, skill.max_level);
            rows.push([
                kind.title(),
                format!("at level {}", own.stats().level),
                count(attacks_to_kill(skill, kind, &own)),
            ]);
        }
    }
    rows
}

fn stand(painter: &Painter, look: &Sprites, frame: &Frame, feet: Pos2, scale: f32) {
    let scale = scale * frame.zoom;
    let room = Rect::from_min_size(
        feet - vec2(frame.origin.x, frame.origin.y) * scale,
        vec2(frame.rect.width(), frame.rect.height()) * scale,
    );
    look.paint(painter, frame, room, Color32::WHITE);
}

/// The hero on the left, and what is being looked at on the right, at their sizes in the game.
fn stage(ui: &mut Ui, class: &Class, mob: &MobKind, skill: Option<&Skill>, art: &mut Art) {
    let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
    let (painter, seconds) = (ui.painter_at(room), ui.input(|input| input.time));
    let floor = room.bottom() - 14.0;
    painter.rect_filled(room, 6.0, SKY);
    painter.rect_filled(room.with_min_y(floor), 0.0, GROUND);
    let zoom = ((HEIGHT - 70.0) / mob.size.1 as f32).min(1.5);
    let gap = if skill.is_some_and(Skill::is_blow) { 70.0 * zoom } else { 190.0 };
    let [left, right] = [-0.5, 0.5].map(|side| egui::pos2(room.center().x + side * gap, floor));
    let share = seconds % 1.4;
    if let Some(look) = art.look(LookName::player(class, class.stats.weapon)) {
        let pose = skill.filter(|_| share < 0.7).map(|it| {
            if it.is_blow() {
                "swing"
            } else if it.is_attack() {
                "shoot"
            } else {
                "cast"
            }
        });
        let frame = pose.map_or(look.at_rest().looped(seconds), |pose| look.animation(pose).at_share(share / 0.7));
        stand(&painter, &look, frame, left, zoom * look.scale_for(HERO_HEIGHT));
    }
    if let Some(look) = art.look(LookName::mob(&mob.look)) {
        let animation = if skill.is_some() {
            look.at_rest()
        } else {
            &look.animations[(seconds / 2.0) as usize % look.animations.len()]
        };
        stand(&painter, &look, animation.looped(seconds), right, zoom * look.scale_for(mob.size.1));
        let size = vec2(mob.size.0 as f32, mob.size.1 as f32) * zoom;
        let hitbox = egui::Align2::CENTER_BOTTOM.anchor_size(right, size);
        skill
            .is_none()
            .then(|| painter.rect_stroke(hitbox, 0.0, (1.0, Color32::from_white_alpha(130)), egui::StrokeKind::Middle));
    }
    let Some((skill, sheet)) = skill.zip(art.prop("spells")) else { return };
    for (name, (begins, ends), (from, to)) in [
        (&skill.art.trail, (0.2, 0.7), (0.2, 0.2)),
        (&skill.art.missile, (0.4, 0.8), (0.15, 1.0)),
        (&skill.art.impact, (0.8, 1.2), (1.0, 1.0)),
    ] {
        let along = (share - begins) / (ends - begins);
        if let Some(animation) = sheet.own_animation(name).filter(|_| (0.0..1.0).contains(&along)) {
            let at = left.lerp(right, egui::lerp(from..=to, along as f32)) - vec2(0.0, 28.0 * zoom);
            stand(&painter, &sheet, animation.at_share(along), at, zoom * sheet.scale);
        }
    }
}

impl Preview {
    pub fn show(&mut self, ui: &mut Ui, kind: Names, name: &str, bench: &mut Bench) {
        let rules = bench.tuning().rules.clone();
        let catalog: &Catalog = &rules.catalog;
        let first_mob = || catalog.mob_kind(&catalog.names_own_first(Names::Mob)[0]);
        match kind {
            Names::Mob if let Some(mob) = catalog.listed_kind(name) => {
                stage(ui, rules.class(), mob, None, &mut bench.art);
                trials::fight_buttons(ui, mob, bench);
            }
            Names::Skill if let Some(skill) = catalog.skill(name) => {
                stage(ui, catalog.class(&skill.class), first_mob(), Some(skill), &mut bench.art);
                ui.label(format!("With every point: {}", describe(skill, skill.max_level)));
                if let Some(adventure) = &mut bench.draft.catalog.adventure
                    && rules.class().knows(skill)
                    && !skill.is_basic()
                    && adventure.growth.skills.iter().all(|(own, _)| own != name)
                    && ui.button("Let the hero learn it").clicked()
                {
                    adventure.growth.skills.push((name.to_owned(), 2));
                    bench.keep();
                }
            }
            _ => {
                let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
                ui.painter().rect_filled(room, 6.0, SKY);
                paint_icon(ui.painter(), room.shrink(24.0), (kind, name), catalog, &mut bench.art);
                return trials::visit_button(ui, kind, name, bench);
            }
        }
        let (own, wanted) = (rules.clone(), name.to_owned());
        let rows = self.kills.newest((rules.clone(), name.to_owned()), async move { kills(&wanted, &own) });
        if let Some(rows) = rows.filter(|rows| !rows.is_empty()) {
            ui.add_space(6.0);
            ui.strong("Hits to kill").on_hover_text("The mean, for a usual hero of the mob's level");
            egui::Grid::new("kills").striped(true).min_col_width(90.0).show(ui, |ui| {
                for row in rows {
                    row.iter().for_each(|cell| _ = ui.label(cell));
                    ui.end_row();
                }
            });
        }
    }
}
