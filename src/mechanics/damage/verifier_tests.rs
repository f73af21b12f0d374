use super::*;
use crate::data::tuning::Rules;
use crate::play::combat::log::LogLine;

/// 10,000 attacks of every kind, as log lines, each with the true stream after it.
fn mixed_log(rules: &Rules, seed: Seed, choices: &mut fastrand::Rng) -> Vec<(serde_json::Value, CRand32)> {
    let skills: Vec<&Skill> =
        rules.attacker().attacks().filter(|skill| !matches!(skill.trigger, Trigger::After { .. })).collect();
    let (mut rng, mut log) = (CRand32::new(seed), Vec::new());
    for _ in 0..10_000 {
        let practice =
            rules.practice(skills[choices.usize(..skills.len())], choices.u32(..5), f64::from(choices.u32(..300)));
        for sent in practice.attack(&mut rng) {
            let mut after = sent.stream_before;
            (0..sent.outcome.draws()).for_each(|_| _ = after.draw());
            log.push((
                serde_json::to_value(LogLine::new("", &sent.packet, sent.mob_in_range, &sent.outcome)).unwrap(),
                after,
            ));
        }
    }
    log
}

struct Server(Verifier, Rules);

impl Server {
    fn new(recovery: Recovery, seed: Seed) -> Self {
        let mut rules = Rules::default();
        rules.combat.recovery = recovery;
        Self(Verifier::new(CRand32::new(seed)), rules)
    }

    fn check(&mut self, line: &serde_json::Value) -> Verdict {
        LogLine::parse(&line.to_string()).unwrap().verify(&mut self.0, &mut self.1).unwrap().1
    }
}

fn misjudged(line: &serde_json::Value) -> serde_json::Value {
    let mut line = line.clone();
    line["mob_in_range"] = (line["mob_in_range"] == false).into();
    line
}

fn strafes(count: usize) -> Vec<serde_json::Value> {
    let (rules, mut rng) = (Rules::default(), CRand32::new(Seed::default()));
    let practice = rules.practice(rules.catalog.attack("strafe").unwrap(), 1, 300.0);
    let sent = (0..count).flat_map(|_| practice.attack(&mut rng));
    sent.map(|sent| serde_json::to_value(LogLine::new("", &sent.packet, sent.mob_in_range, &sent.outcome)).unwrap())
        .collect()
}

fn verdicts<'a>(recovery: Recovery, lines: impl IntoIterator<Item = &'a serde_json::Value>) -> Vec<Verdict> {
    let mut server = Server::new(recovery, Seed::default());
    lines.into_iter().map(|line| server.check(line)).collect()
}

#[test]
fn a_clean_log_is_all_ok_in_both_modes() {
    let log = mixed_log(&Rules::default(), Seed::default(), &mut fastrand::Rng::with_seed(1));
    for recovery in [Recovery::Toggle, Recovery::Search] {
        assert!(verdicts(recovery, log.iter().map(|(line, _)| line)).iter().all(|verdict| *verdict == Verdict::Ok));
    }
}

#[test]
fn both_modes_mend_a_wrong_view_and_only_search_mends_a_lost_packet() {
    use Verdict::{Desync, Ok, Recovered};
    let log = strafes(4);
    for recovery in [Recovery::Toggle, Recovery::Search] {
        assert_eq!(verdicts(recovery, [&log[0], &misjudged(&log[1]), &log[2]]), [Ok, Recovered, Ok]);
    }
    assert_eq!(verdicts(Recovery::Toggle, [&log[0], &log[2], &log[3]]), [Ok, Desync, Desync]);
    assert_eq!(verdicts(Recovery::Search, [&log[0], &log[2], &log[3]]), [Ok, Recovered, Ok]);
}

#[test]
fn a_failed_search_reaches_twice_as_far_next_time() {
    // Fifteen lost packets are 105 draws.
    let log = strafes(18);
    assert_eq!(verdicts(Recovery::Search, &log[15..]), [Verdict::Desync, Verdict::Recovered, Verdict::Ok]);
}

#[test]
fn toggle_has_a_tolerance_and_search_has_none() {
    let forged = |extra: u64| {
        let mut line = strafes(1).remove(0);
        line["hits"][0][0]["damage"] = (575 + extra).into();
        [Recovery::Toggle, Recovery::Search].map(|recovery| verdicts(recovery, [&line])[0])
    };
    assert_eq!(
        [forged(5), forged(6), forged(90_000)],
        [[Verdict::Ok, Verdict::Desync], [Verdict::Desync; 2], [Verdict::Desync; 2]]
    );
}

/// Run with `--nocapture` to see both modes' rates.
#[test]
fn search_stays_in_step_through_wrong_views_and_lost_packets() {
    let mut rates = Vec::new();
    for run in 0..20 {
        let (seed, mut choices) = (Seed([run, run * 7919, 13579]), fastrand::Rng::with_seed(run.into()));
        let mut servers = [Recovery::Toggle, Recovery::Search].map(|recovery| Server::new(recovery, seed));
        let (mut counted, mut in_step) = (0.0, [[0.0; 2]; 2]);
        for (line, truth) in mixed_log(&Rules::default(), seed, &mut choices) {
            let line = match choices.f64() {
                fate if fate < 0.02 => continue,
                fate if fate < 0.07 => misjudged(&line),
                _ => line,
            };
            // A packet that hit nothing passes whatever the stream, so it would flatter both modes.
            let weight = f64::from(line["hits"] != serde_json::json!([]));
            counted += weight;
            for (server, [passed, exactly]) in servers.iter_mut().zip(&mut in_step) {
                *passed += weight * f64::from(server.check(&line) != Verdict::Desync);
                *exactly += weight * f64::from(server.0.stream == truth);
            }
        }
        rates.push(in_step.map(|counts| counts.map(|count| 100.0 * count / counted)));
    }
    for (mode, name) in ["Toggle", "Search"].into_iter().enumerate() {
        let span = |kind: usize| {
            rates.iter().fold((100.0_f64, 0.0_f64), |(least, most), rate| {
                (least.min(rate[mode][kind]), most.max(rate[mode][kind]))
            })
        };
        println!("{name}: not a desync {:.2?}%, stream exactly in step {:.2?}%", span(0), span(1));
    }
    assert!(rates.iter().all(|[_, search]| search[0] >= 99.0 && search[1] >= 99.0), "{rates:?}");
}

#[test]
fn any_forged_arrow_is_a_desync_and_the_first_still_keeps_toggle_in_step() {
    use Verdict::{Desync, Ok};
    let log = strafes(2);
    for (arrow, field, value) in
        [(1, "damage", 99_999.into()), (3, "damage", 0.into()), (2, "crit", serde_json::json!(true))]
    {
        let mut forged = log[0].clone();
        forged["hits"][0][arrow][field] = value;
        assert_eq!(verdicts(Recovery::Toggle, [&forged, &log[1]]), [Desync, Ok]);
        assert_eq!(verdicts(Recovery::Toggle, [&misjudged(&forged), &log[1]]), [Desync, Ok]);
    }
}

#[test]
fn a_log_cannot_choose_how_it_is_checked() {
    let log = strafes(2);
    let setting = |line: &serde_json::Value, set: serde_json::Value| {
        let mut line = line.clone();
        line["set"] = set;
        verdicts(Recovery::Toggle, [&line])
    };
    let mut forged = log[0].clone();
    forged["hits"][0][0]["damage"] = 99_999.into();
    assert_eq!(setting(&forged, serde_json::json!({" combat.recovery_tolerance": 1_000_000})), [Verdict::Desync]);
    assert_eq!(setting(&log[1], serde_json::json!({"combat.recovery": "Search"})), [Verdict::Desync]);
}
