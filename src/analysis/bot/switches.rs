//! The bot's way past gates: it asks the proof what to do next, and does one switch at a time.

use super::Sight;
use super::travel::way;
use crate::analysis::reach::{AreaSet, Proof, Puzzle, SearchProgress};
use crate::data::map::flags::{CauseKind, Scope};
use crate::mechanics::physics::{Body, Keys};
use crate::play::combat::targets::Target;
use crate::plumbing::platform::finish;

/// About how long a jump takes to its top.
const RISE_MS: f64 = 210.0;

/// Why there is no way.
pub(super) struct Lack {
    pub text: String,
    /// A `world:` flag that would open one.
    pub flag: Option<String>,
}

/// The keys as far as the next switch on the way to what `aim` picks. If that is a talk, also a flag to ask for.
pub(super) fn detour(
    sight: &Sight,
    aim: impl Fn(&Proof) -> AreaSet,
) -> Result<(Vec<Keys>, Option<String>), Option<Lack>> {
    let rules = sight.rules().for_hero(sight.player.stats, sight.player.skills);
    let (puzzle, progress) = (Puzzle::new(&sight.level, &rules, sight.game.game.as_ref()), SearchProgress::default());
    // The map itself knows nothing of the flags that only its people's talks depend on.
    let of_talks = puzzle.wiring.flags_where(|name| sight.flags.wiring.bit(name) == 0 && sight.flags.is_on(name));
    let mut board = sight.flags.board.clone();
    (board.held, board.on) = (board.held | of_talks, board.on | of_talks);
    let start = puzzle.play(board, *sight.body());
    let proof = finish(Proof::new(&puzzle, start, &sight.reach_tuning(), &progress));
    let Some(route) = proof.first_leg(&aim(&proof)) else {
        // What it is after may itself be out of reach, and so is picked again in the map with all that opens.
        let opened = finish(proof.with_all_open(&progress));
        let areas = aim(&opened);
        let (flags, _) = finish(proof.lacking(&areas, &progress)).ok_or(None)?;
        let flag =
            puzzle.wiring.named(flags & puzzle.outside()).find(|name| Scope::of(name).0 == Scope::World).cloned();
        return Err(finish(proof.why_not(&areas, &progress)).map(|text| Lack { text, flag }));
    };
    let steps = route.steps.iter().take_while(|step| step.edits.is_empty());
    let keys = Vec::from_iter(steps.flat_map(|step| std::iter::repeat_n(step.keys.first(), step.ticks as usize)));
    let fight = route.edits().next().and_then(|edit| puzzle.cause_won_by(edit, sight.flags.board.set));
    if let Some(talk) = fight.map(|cause| &puzzle.wiring.causes[cause]).filter(|cause| cause.kind == CauseKind::Talk) {
        let there = way(sight, &[talk.at], |body| sight.npc_for_up(body).is_some_and(|npc| npc.at.vector() == talk.at));
        let keys = there.unwrap_or(keys).into_iter().chain([Keys::NONE, Keys::UP]).collect();
        return Ok((keys, puzzle.wiring.named(talk.sets).next().cloned()));
    }
    Ok((fight.and_then(|cause| attack(cause, &puzzle, sight, keys.is_empty())).unwrap_or(keys), None))
}

/// Goes to where it can hit a cause's target or mobs, and hits. Failing that, from where the route has led, it jumps and hits.
fn attack(cause: usize, puzzle: &Puzzle, sight: &Sight, is_in_place: bool) -> Option<Vec<Keys>> {
    let own = &puzzle.wiring.causes[cause];
    let is_of_it = |mob: &crate::play::combat::Mob| {
        own.mobs.iter().any(|&it| sight.rules().catalog.mob_name(&puzzle.map.mobs[it].kind) == mob.kind_name())
    };
    let mobs = sight
        .mobs
        .iter()
        .filter(|(mob, _)| mob.is_alive() && mob.group.map_or_else(|| is_of_it(mob), |it| it == cause));
    let targets = sight.breakables.iter().filter(|it| it.switch == cause).map(|it| it.target());
    let prey = Vec::from_iter(targets.chain(mobs.map(|(mob, body)| Target::of(mob, body, sight.rules()))));
    let places = Vec::from_iter(prey.iter().map(|it| it.hitbox.centre()));
    let keys = sight.attack_keys().find_map(|(keys, skill)| match sight.in_range(skill, sight.body(), &prey) {
        Some((_, facing)) => Some(vec![keys | Keys::toward(facing.facing())]),
        None => {
            way(sight, &places, |body: &Body| body.floor().is_some() && sight.in_range(skill, body, &prey).is_some())
        }
    });
    keys.or_else(|| {
        let toward = Keys::toward(places.first()?.x - sight.body().position().x);
        let rise = std::iter::repeat_n(Keys::NONE, sight.movement().ticks(RISE_MS) as usize);
        is_in_place.then(|| [Keys::JUMP].into_iter().chain(rise).chain([Keys::ATTACK | toward]).collect())
    })
}
