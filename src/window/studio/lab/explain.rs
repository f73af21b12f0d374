//! One packet, step by step: the dispatcher, the seven draws, and the formula with its numbers.

use bevy_egui::egui::{self, RichText, Ui};

use crate::mechanics::damage::heartbeat::{FINAL_ATTACK_SLOT, MobRolls};
use crate::mechanics::damage::rng::factor;
use crate::mechanics::damage::{Decision, Formula, Hit, Outcome};
use crate::play::combat::AttackRecord;
use crate::window::view::hud::style::{GOLD, RED};

pub(super) fn hit_text(hit: Hit) -> String {
    match hit {
        Hit { damage: 0, .. } => "miss".to_owned(),
        Hit { damage, crit } => format!("{damage}{}", if crit { "!" } else { "" }),
    }
}

pub(super) fn show(ui: &mut Ui, record: &AttackRecord) {
    let AttackRecord { packet, outcome, .. } = record;
    ui.set_width(ui.available_width());
    ui.weak(format!(
        "opcode {}, display {}, skill {}, {} draws",
        packet.opcode,
        packet.display,
        packet.skill,
        outcome.draws()
    ));
    ui.label(dispatcher(outcome));
    if record.verifier_view != record.mob_in_range {
        ui.colored_label(
            RED,
            format!("The verifier thought that {} mob was in range.", if record.verifier_view { "a" } else { "no" }),
        );
    }
    if outcome.mobs.is_empty() {
        return;
    }
    let id = egui::Id::new("explained arrow");
    let (mob, arrow): (usize, usize) = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let mut chosen = (mob.min(outcome.mobs.len() - 1), arrow.min(outcome.mobs[0].hits.len() - 1));
    if outcome.hits().count() > 1 {
        ui.horizontal_wrapped(|ui| {
            ui.label(if outcome.mobs.len() > 1 { "Mob:" } else { "Hit:" });
            for (mob, rolls) in outcome.mobs.iter().enumerate() {
                for (arrow, &hit) in rolls.hits.iter().enumerate() {
                    ui.selectable_value(&mut chosen, (mob, arrow), hit_text(hit));
                }
            }
        });
        ui.data_mut(|data| data.insert_temp(id, chosen));
    }
    let rolls_final_attack = matches!(outcome.decision, Decision::AreaAttack { .. }) && chosen.0 == 0;
    slots(ui, &outcome.mobs[chosen.0], chosen.1, rolls_final_attack);
    for line in working(&outcome.mobs[chosen.0], chosen.1) {
        ui.label(small(line));
    }
}

fn dispatcher(outcome: &Outcome) -> String {
    let reason = match outcome.decision {
        Decision::MortalBlow { .. } => "Mortal Blow always draws once, for its success.",
        Decision::FinalAttackItself => "No draw: Final Attack cannot trigger itself.",
        Decision::Magic => "No draw: magic never rolls Final Attack.",
        Decision::TrueBonk => "No draw: a true bonk never rolls Final Attack.",
        Decision::AreaAttack { .. } => "No draw: an area attack rolls Final Attack from slot 6.",
        Decision::FinalAttackRoll { .. } => "A mob is in range, so Final Attack draws once.",
        Decision::Cursor { falls_off: true } => "No draw. It follows an attack on a crowd, so each mob takes less.",
        Decision::Cursor { .. } => "No draw. Each roll takes the next slot, and a miss takes only one.",
        Decision::NotLearned => "No draw: Final Attack is not learned.",
        Decision::NoMobInRange => "No draw: no mob is in Final Attack's range.",
    };
    let roll = outcome.roll.map(|roll| {
        let (sign, result) = if roll.succeeded() { ("<", "succeeds") } else { ("≥", "fails") };
        format!(" {} mod 100 = {} {sign} {}, so it {result}.", roll.raw, roll.raw % 100, roll.chance)
    });
    format!("Dispatcher: {reason}{}", roll.unwrap_or_default())
}

fn slots(ui: &mut Ui, rolls: &MobRolls, chosen: usize, rolls_final_attack: bool) {
    let purposes = ["aim", "damage", "defence", "crit"];
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.label(small("slot      draw  u       hit and use").weak());
    for (slot, &raw) in rolls.buffer.iter().enumerate() {
        let uses_of = |arrow: usize| {
            rolls
                .slots(arrow)
                .into_iter()
                .zip(purposes)
                .take(rolls.slots_used(arrow))
                .filter(|(used, _)| *used == slot)
                .map(move |(_, purpose)| (arrow, purpose))
        };
        let uses: Vec<_> = (0..rolls.hits.len()).flat_map(uses_of).collect();
        let mut names: Vec<String> = uses.iter().map(|(arrow, purpose)| format!("{} {purpose}", arrow + 1)).collect();
        names.extend((rolls_final_attack && slot == FINAL_ATTACK_SLOT).then(|| "Final Attack".to_owned()));
        let line = small(format!("{slot} {raw:>12}  {:.4}  {}", factor(raw), names.join(", ")));
        ui.label(if uses.iter().any(|(arrow, _)| *arrow == chosen) { line.color(GOLD) } else { line });
    }
    ui.add_space(5.0);
}

fn small(text: impl Into<String>) -> RichText {
    RichText::new(text).monospace().size(10.5)
}

/// The arithmetic of one arrow, a line for each stage.
fn working(rolls: &MobRolls, arrow: usize) -> Vec<String> {
    let it = &rolls.calculation;
    let [aim, damage, defence, critical] = rolls.factors(arrow);
    let worked = it.work(rolls.factors(arrow));
    let n = |number: f64| ((number * 10_000.0).round() / 10_000.0).to_string();
    let share = |(least, spread): (f64, f64), u: f64| {
        format!("({} {} {}×{u:.4})", n(least), if spread < 0.0 { '-' } else { '+' }, n(spread.abs()))
    };
    let (sign, result) = if worked.missed { ("<", "miss") } else { ("≥", "hit") };
    let mut lines = vec![format!(
        "aim    {:.1}×{} = {:.1} {sign} {}: {result}",
        it.accuracy,
        share(it.accuracy_roll, aim),
        worked.aim,
        it.target.avoid
    )];
    if worked.missed {
        return lines;
    }
    let times = |factor: f64, what: &str| if factor == 1.0 { String::new() } else { format!("×{}{what}", n(factor)) };
    let penalty = times(it.penalty, "") + &times(it.element, " (element)");
    let stat = format!("{}×{}", it.stat, share((it.mastery, 1.0 - it.mastery), damage));
    lines.push(format!(
        "base   ({stat}×{} + {})\n       ×{}×{}{penalty} = {:.2}",
        n(it.stat_factor),
        n(it.flat),
        n(it.power),
        (it.scale * 1e6).round() / 1e6,
        worked.base
    ));
    lines.push(match it.formula {
        Formula::Bonk => "block  none: a true bonk ignores defence".to_owned(),
        _ => format!("block  {}×{} = {:.2}", it.defence, share(it.defence_roll, defence), worked.blocked),
    });
    let net = worked.base - worked.blocked;
    lines.extend(it.critical.map(|(chance, percent)| match worked.hit.crit {
        true => format!(
            "crit   {:.1} < {chance}: adds {net:.2}×{}% = {:.2}",
            100.0 * critical,
            percent - 100.0,
            worked.bonus
        ),
        false => format!("crit   {:.1} ≥ {chance}: none", 100.0 * critical),
    }));
    lines.push(format!(
        "total  {net:.2}×{}% + {:.2} = {:.2}{}, so {}",
        n(it.percent),
        worked.bonus,
        worked.total,
        times(it.falloff, " (falloff)"),
        worked.hit.damage
    ));
    lines
}
