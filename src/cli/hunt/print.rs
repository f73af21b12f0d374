//! What `samara hunt` prints.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde::Serialize;

use super::HuntSetup;
use crate::analysis::bot::{Estimate, Sample, Tally};
use crate::cli::write_json;
use crate::plumbing::error::printable;

/// A table over time has about this many rows.
const ROWS: usize = 12;
const BAR_WIDTH: f64 = 30.0;

/// The best first.
type Ranking<'a> = [(&'a HuntSetup, &'a Sample)];

#[derive(Serialize)]
struct Line<'a> {
    map: &'a str,
    class: &'a str,
    seeds: usize,
    #[serde(flatten)]
    total: Tally,
    kills_per_minute: f64,
    exp_per_hour: f64,
    exp_per_hour_low: f64,
    exp_per_hour_high: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    tied_with: Option<Vec<&'a str>>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    stand_ins: BTreeMap<&'a str, &'a str>,
    attacks: BTreeMap<&'a str, f64>,
    by_minute: Vec<Tally>,
    #[serde(skip_serializing_if = "Option::is_none")]
    finished: Option<bool>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    quests: Vec<QuestLine<'a>>,
}

#[derive(Serialize)]
struct QuestLine<'a> {
    name: &'a str,
    #[serde(flatten)]
    total: Tally,
}

fn line<'a>(setup: &'a HuntSetup, sample: &'a Sample) -> Line<'a> {
    let Estimate { mean, range } = sample.exp_per_hour();
    let (exp_per_hour_low, exp_per_hour_high) = range.unwrap_or((mean, mean));
    let is_adventure = sample.0.iter().any(|report| report.unfinished.is_some() || !report.quests.is_empty());
    Line {
        map: &setup.map,
        class: &setup.class,
        seeds: sample.0.len(),
        total: sample.total(),
        kills_per_minute: sample.estimate(|total| total.per_hour(total.kills) / 60.0).mean,
        exp_per_hour: mean,
        exp_per_hour_low,
        exp_per_hour_high,
        tied_with: None,
        stand_ins: sample.stand_ins(),
        attacks: sample.attacks(),
        by_minute: sample.by_minute(),
        finished: is_adventure.then(|| sample.0.iter().all(|report| report.unfinished.is_none())),
        quests: sample.quests().into_iter().map(|(name, total)| QuestLine { name, total }).collect(),
    }
}

/// The other places that the one at `place` cannot be told from.
fn ties(place: usize, ranking: &Ranking) -> Vec<usize> {
    let rate = |place: usize| ranking[place].1.exp_per_hour();
    (0..ranking.len()).filter(|&other| other != place && !rate(place).differs_from(rate(other))).collect()
}

pub(super) fn json(out: &mut dyn Write, ranking: &Ranking) -> io::Result<()> {
    ranking.iter().enumerate().try_for_each(|(place, (map, sample))| {
        let tied = ties(place, ranking).into_iter().map(|other| &*ranking[other].0.name);
        write_json(out, &Line { tied_with: (ranking.len() > 1).then(|| tied.collect()), ..line(map, sample) })
    })
}

fn spread(estimate: Estimate) -> String {
    estimate.range.map_or("one seed".to_owned(), |(low, high)| format!("{low:.0} to {high:.0}"))
}

fn minutes(sample: &Sample) -> String {
    let Estimate { mean, range } = sample.estimate(|it| it.minutes);
    format!(
        "{mean:.1} minutes ({})",
        range.map_or("one seed".to_owned(), |(low, high)| format!("{low:.1} to {high:.1}"))
    )
}

fn basis(sample: &Sample) -> String {
    match sample.0.len() {
        1 => "Another seed may give other figures: --seeds N gives a mean and its range".to_owned(),
        count => format!("The means of {count} seeds. A range holds the true mean 19 times in 20"),
    }
}

pub(super) fn one(out: &mut dyn Write, map: &HuntSetup, sample: &Sample) -> io::Result<()> {
    let Line { total, kills_per_minute, exp_per_hour, finished, by_minute, quests, .. } = line(map, sample);
    let (map, range) = (printable(&map.name), spread(sample.exp_per_hour()));
    writeln!(out, "{map}: {kills_per_minute:.1} kills a minute, {exp_per_hour:.0} EXP an hour ({range})")?;
    [basis(sample)].into_iter().chain(sample.caveat()).try_for_each(|text| writeln!(out, "{text}"))?;
    writeln!(out, "\nMinutes  Kills       EXP     Coins  Potions  Deaths  Level")?;
    for chunk in by_minute.chunks(by_minute.len().div_ceil(ROWS)) {
        let Some(&Tally { minutes, level, kills, exp, coins, potions, deaths, .. }) = chunk.last() else { continue };
        let bar = finished
            .map(|_| format!(" {}", "#".repeat((BAR_WIDTH * level / total.level) as usize)))
            .unwrap_or_default();
        writeln!(out, "{minutes:7.0} {kills:6.0} {exp:9.0} {coins:9.0} {potions:8.0} {deaths:7.1} {level:6.1}{bar}")?;
    }
    let attacks = Vec::from_iter(sample.attacks().into_iter().map(|(name, count)| format!("{name} {count:.0}")));
    writeln!(out, "\nDamage taken: {:.0}. Lowest HP: {:.0}%", total.damage_taken, total.lowest_hp)?;
    writeln!(out, "Attacks: {}", if attacks.is_empty() { "none".to_owned() } else { attacks.join(", ") })?;
    if finished.is_some() {
        writeln!(out, "\nMinutes  Level  Quest")?;
        for QuestLine { name, total: Tally { minutes, level, .. } } in quests {
            writeln!(out, "{minutes:7.1} {level:6.1}  {name}")?;
        }
        let unfinished = sample.0.iter().filter(|it| it.unfinished.is_some()).min_by_key(|it| it.quests.len());
        match unfinished.and_then(|report| Some((report.total().minutes, &report.unfinished.as_ref()?.quest))) {
            Some((minutes, quest)) => writeln!(out, "\nStopped after {minutes:.0} minutes, in the quest {quest}")?,
            None => writeln!(out, "\nFinished in {}", minutes(sample))?,
        }
    }
    Ok(())
}

pub(super) fn ranking(out: &mut dyn Write, ranking: &Ranking) -> io::Result<()> {
    writeln!(out, "For each hour:\n      EXP               Range   Kills     Coins  Potions  Deaths  Map")?;
    for (map, sample) in ranking {
        let (total, exp) = (sample.total(), sample.exp_per_hour());
        let [kills, coins, potions, deaths] =
            [total.kills, total.coins, total.potions, total.deaths].map(|sum| total.per_hour(sum));
        let (map, mean, range) = (printable(&map.name), exp.mean, spread(exp));
        writeln!(out, "{mean:9.0} {range:>19} {kills:7.0} {coins:9.0} {potions:8.0} {deaths:7.0}  {map}")?;
    }
    for (setup, sample) in ranking.iter().filter(|(setup, sample)| line(setup, sample).finished == Some(true)) {
        writeln!(out, "{}: finished in {}", printable(&setup.name), minutes(sample))?;
    }
    writeln!(out, "\n{}", basis(ranking[0].1))?;
    for (place, (map, sample)) in ranking.iter().enumerate() {
        let below = ties(place, ranking).into_iter().filter(|&other| other > place);
        let below = Vec::from_iter(below.map(|other| printable(&ranking[other].0.name))).join(", ");
        if !below.is_empty() {
            writeln!(out, "{} cannot be told apart from {below}", printable(&map.name))?;
        }
        sample.caveat().iter().try_for_each(|caveat| writeln!(out, "{}: {caveat}", printable(&map.name)))?;
    }
    Ok(())
}
