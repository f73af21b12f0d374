//! `samara damage`

use std::io::Write;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use super::options::TuningFlags;
use super::{CommandResult, write_json};
use crate::data::catalog::MobKind;
use crate::data::game_files::GameFiles;
use crate::data::project::Project;
use crate::data::tuning::Rules;
use crate::mechanics::damage::{AttackTotals, CRand32, FIRST_CLASS, Stats};
use crate::play::combat::log::LogLine;
use crate::play::sim::Script;
use crate::plumbing::console::{print_message, with_progress};
use crate::plumbing::error::Error;

#[derive(clap::Args)]
pub(super) struct DamageArgs {
    /// A skill, such as double-shot, power-strike or lucky-seven, or what the attack key does: shot, bonk, swing, attack, throw or punch
    attack: String,
    /// Give the dummies the stats of this mob: a kind's name, or with --game an id or a name
    #[arg(long, value_name = "MOB")]
    target: Option<String>,
    /// Use the tuning, skills, mobs and hero of this project
    #[arg(long, value_name = "PROJECT")]
    project: Option<PathBuf>,
    /// How many dummies there are
    #[arg(long, value_name = "N", default_value_t = 1)]
    mobs: u32,
    /// How far ahead they stand, which decides only whether they are in Final Attack's range
    #[arg(long, value_name = "PX", default_value_t = 100.0, value_parser = finite, allow_negative_numbers = true)]
    distance: f64,
    /// How many times to attack [default: 1 with --json, otherwise 10000]
    #[arg(long, value_name = "N")]
    count: Option<u64>,
    /// Print one line for each packet instead of a summary
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: TuningFlags,
}

fn finite(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|number: &f64| number.is_finite()).ok_or("expected a finite number")
}

/// Its name, and its stats.
fn find_target(name: &str, rules: &Rules, game: Option<&GameFiles>) -> Result<(String, MobKind), Error> {
    match (rules.catalog.listed_kind(name), game) {
        (Some(kind), _) => Ok((kind.name.clone(), kind.clone())),
        (None, Some(game)) => game.find_mob(name).map(|mob| {
            (
                format!("{} ({})", mob.name, mob.kind.name),
                rules.catalog.listed_kind(&mob.kind.name).unwrap_or(&mob.kind).clone(),
            )
        }),
        (None, None) => {
            rules.catalog.check_mobs([name])?;
            Err(Error::new("for a mob's id, name the game's data with --game FOLDER"))
        }
    }
}

pub(super) fn run(args: DamageArgs, out: &mut dyn Write) -> CommandResult {
    let project =
        args.project.as_deref().map(|path| Project::at(path)?.ok_or_else(|| Error::new("is no project").in_file(path)));
    let mut flags = args.flags.in_project(project.transpose()?.as_ref(), &Script::default());
    let (mut rules, game) = (flags.rules()?, flags.game()?);
    let catalog = rules.catalog.clone();
    let skill = match rules.skill_titled(&args.attack).or_else(|| catalog.skill(&args.attack)) {
        Some(skill) if !skill.deals_damage() => {
            return Err(Error::new(format!("{} deals no damage", skill.title())).into());
        }
        Some(skill) => catalog.attack(&skill.name)?,
        None => catalog.attack(&args.attack)?,
    };
    if !rules.class().knows(skill) && flags.class.is_empty() && flags.save.is_none() {
        flags.class.push(skill.class.clone());
        rules = flags.rules()?;
    }
    let class = rules.class().name.clone();
    if !rules.class().knows(skill) {
        return Err(
            Error::new(format!("{} is a skill of the class {}, not {class}", skill.title(), skill.class)).into()
        );
    } else if !skill.goes_with(rules.stats().weapon) {
        let (key, weapon) = (format!("{class}.weapon"), skill.weapons[0]);
        if flags.set.iter().any(|(own, _)| *own == key) {
            return Err(Error::new(format!("{} needs a {}", skill.title(), weapon.title())).into());
        }
        print_message(format_args!("note: {} needs a {}, so {key} is set to that", skill.title(), weapon.title()));
        rules.set_stats(&class, Stats { weapon, ..rules.stats().clone() });
    }
    if skill.is_basic() && !rules.attacker().has_basic(skill) {
        let (weapon, own) = (rules.stats().weapon.title(), &rules.attacker().plain_attack(true).name);
        return Err(Error::new(format!("a {weapon} has no `{}`: its plain attack is `{own}`", skill.name)).into());
    } else if !args.json
        && flags.level.is_none()
        && matches!(&flags.set[..], [(key, _)] if *key == format!("{class}.level"))
    {
        print_message(format_args!("note: {class}.level changes no other stat; --level {} does", rules.stats().level));
    }
    let target = args.target.as_deref().map(|name| find_target(name, &rules, game.as_ref())).transpose()?;
    target.iter().for_each(|(_, kind)| rules.aim_at(kind));
    if rules.levels.level(skill) == 0 {
        return Err(Error::new(format!("{} is not learned: levels.{} is 0", skill.title(), skill.level_name())).into());
    }
    if skill.only.is_some() && target.is_none() && flags.set.iter().all(|(key, _)| key != "dummy.undead") {
        rules.dummy.undead = true;
    } else if skill.only.is_some() && !rules.dummy.undead {
        return Err(Error::new(format!("{} only hurts the undead", skill.title())).into());
    }
    let seed = args.flags.seed.unwrap_or_default();
    let practice = rules.practice(skill, args.mobs, args.distance).with_seed(seed);
    let mut rng = CRand32::new(seed);
    if args.json {
        for sent in (0..args.count.unwrap_or(1)).flat_map(|_| practice.attack(&mut rng)) {
            let mut line = LogLine::new(&sent.skill.name, &sent.packet, sent.mob_in_range, &sent.outcome);
            // So that the log verifies by itself.
            line.mobs = target.is_some().then_some(sent.packet.targets);
            line.class = Some(class.clone()).filter(|class| class != FIRST_CLASS);
            write_json(out, &line)?;
        }
        return Ok(());
    }
    let mut tally = AttackTotals::default();
    let count = args.count.unwrap_or(10_000);
    let done = AtomicU64::new(0);
    with_progress(
        || format!("{} of {count} attacks", done.load(Ordering::Relaxed)),
        || {
            for attacks in 1..=count {
                tally.add(practice.attack(&mut rng));
                done.store(attacks, Ordering::Relaxed);
            }
        },
    );
    writeln!(out, "{}, {} attacks", skill.title(), tally.attacks)?;
    for (label, value) in target
        .map(|(name, kind)| ("Target", format!("{name}: {}", rules.describe_target(&kind))))
        .into_iter()
        .chain(tally.summary(&practice))
    {
        writeln!(out, "{label:<24}{value}")?;
    }
    Ok(())
}
