//! The server's part: recomputes each packet from its own stream, and tries to get back in step.

use serde::Serialize;

use super::{Attacker, CRand32, Decision, Hit, Outcome, Packet, Recovery, Skill};

const MAX_TARGETS: usize = 15;
const SEARCH_AHEAD: u32 = 64;
const SEARCH_BACK: u32 = 8;
/// The farthest ahead that repeated failures widen the search to.
const SEARCH_AHEAD_LIMIT: u32 = 4096;
/// A recovery may be a match by chance, so until a packet confirms it, its starting point stays
/// within reach, up to this far back.
const UNCONFIRMED_BACK_LIMIT: u32 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Verdict {
    Ok,
    Recovered,
    Desync,
}

/// A packet as the verifier receives it.
#[derive(Clone, Copy)]
pub(crate) struct Claim<'a> {
    pub packet: &'a Packet,
    pub skill: &'a Skill,
    pub hits: &'a [Vec<Hit>],
    /// The verifier's own view.
    pub mob_in_range: bool,
}

impl Claim<'_> {
    /// Whether every arrow is within `tolerance` of `outcome`. A log may leave `crit` out, but may not claim one that
    /// was not rolled.
    fn matches(self, outcome: &Outcome, tolerance: u32) -> bool {
        let mut arrows = outcome.hits().zip(self.hits.iter().flatten());
        arrows.all(|(ours, theirs)| ours.damage.abs_diff(theirs.damage) <= tolerance && (ours.crit || !theirs.crit))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Totals {
    pub ok: u64,
    pub recovered: u64,
    pub desync: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Verifier {
    pub stream: CRand32,
    /// The same stream, `lag` draws earlier.
    behind: CRand32,
    lag: u32,
    reach: u32,
    /// Whether the last packet was of a skill with several targets.
    is_after_crowd: bool,
    pub totals: Totals,
}

impl Verifier {
    pub fn new(stream: CRand32) -> Self {
        Self { stream, behind: stream, lag: 0, reach: SEARCH_AHEAD, is_after_crowd: false, totals: Totals::default() }
    }

    pub fn check(&mut self, claim: Claim, attacker: Attacker) -> Verdict {
        let (Claim { packet, skill, mob_in_range, .. }, is_after_crowd) = (claim, self.is_after_crowd);
        let decision = Decision::new(packet.formula_with(skill), skill, mob_in_range, is_after_crowd, attacker);
        self.is_after_crowd = skill.targets > 1;
        let verdict = match attacker.combat.recovery {
            Recovery::Toggle => self.toggle(claim, decision, attacker),
            Recovery::Search => self.search(claim, decision, attacker),
        };
        let confirmed = verdict == Verdict::Ok && !claim.hits.is_empty();
        while self.lag > if confirmed { SEARCH_BACK } else { UNCONFIRMED_BACK_LIMIT } {
            self.behind.draw();
            self.lag -= 1;
        }
        match verdict {
            Verdict::Ok => self.totals.ok += 1,
            Verdict::Recovered => self.totals.recovered += 1,
            Verdict::Desync => self.totals.desync += 1,
        }
        verdict
    }

    /// The first arrow decides which roll the stream goes on from. Every arrow decides the verdict.
    fn toggle(&mut self, claim: Claim, decision: Decision, attacker: Attacker) -> Verdict {
        let tolerance = attacker.combat.recovery_tolerance;
        let close = |outcome: &Outcome| {
            let firsts = outcome.hits().next().zip(claim.hits.iter().flatten().next());
            firsts.is_none_or(|(ours, theirs)| ours.damage.abs_diff(theirs.damage) <= tolerance)
        };
        let own = (self.stream, self.lag);
        for (decision, verdict) in [(decision, Verdict::Ok), (decision.reversed(), Verdict::Recovered)] {
            if let Some(outcome) = self.adopt_if(own, decision, claim, attacker, close) {
                return if claim.matches(&outcome, tolerance) { verdict } else { Verdict::Desync };
            }
        }
        let outcome = Outcome::roll(claim.packet, claim.skill, decision, attacker, &mut self.stream);
        self.lag += outcome.draws();
        Verdict::Desync
    }

    fn search(&mut self, claim: Claim, decision: Decision, attacker: Attacker) -> Verdict {
        let exact = |outcome: &Outcome| claim.matches(outcome, 0);
        let (own, mut start) = ((self.stream, self.lag), self.behind);
        let reach = std::mem::replace(&mut self.reach, SEARCH_AHEAD);
        if self.adopt_if(own, decision, claim, attacker, exact).is_some() {
            return Verdict::Ok;
        } else if self.adopt_if(own, decision.reversed(), claim, attacker, exact).is_some() {
            return Verdict::Recovered;
        }
        // Going forward from the back, a match by chance leaves the truth ahead, where the next
        // search reaches farthest.
        for lag in 0..=self.lag + reach {
            if self.adopt_if((start, lag), decision, claim, attacker, exact).is_some() {
                return Verdict::Recovered;
            }
            start.draw();
        }
        self.reach = (reach * 2).min(SEARCH_AHEAD_LIMIT);
        Verdict::Desync
    }

    /// Rolls the packet from `stream`, which is `lag` draws past `behind`, and goes on from there
    /// if the result `matches`.
    fn adopt_if(
        &mut self,
        (mut stream, lag): (CRand32, u32),
        decision: Decision,
        claim: Claim,
        attacker: Attacker,
        matches: impl Fn(&Outcome) -> bool,
    ) -> Option<Outcome> {
        let Claim { skill, hits, .. } = claim;
        let possible = attacker.level(skill) > 0
            && hits.len() <= if decision.falls_off() { MAX_TARGETS } else { skill.targets as usize }
            && (!decision.falls_off() || !skill.falloff.is_empty())
            && hits.iter().all(|arrows| arrows.len() == skill.hits_at_level(attacker.level(skill)) as usize);
        if !possible {
            return None;
        }
        let outcome = Some(Outcome::roll(claim.packet, skill, decision, attacker, &mut stream)).filter(matches)?;
        self.stream = stream;
        self.lag = lag + outcome.draws();
        Some(outcome)
    }
}
