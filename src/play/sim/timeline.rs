//! The recent past of a run: scrub to any tick of it, go on from there, or save it all as a script.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::script::Step;
use super::stamp::ProjectStamp;
use super::{Edit, Level, PartyKeys, Script, Simulation, Snapshot, Start, TickCount};
use crate::data::project::Project;
use crate::data::tuning::Tuning;
use crate::mechanics::physics::Body;
use crate::play::level::{self, EnteredMap, MapSource};
use crate::plumbing::error::{Error, Result};
use crate::plumbing::files::ron::FORMAT_VERSION;
use crate::plumbing::files::{SpooledText, is_built_in};

/// How much of the past can be scrubbed.
const KEPT_MS: f64 = 330_000.0;
/// On a map with thousands of mobs, less of the past is kept, so that its snapshots take about this much.
const KEPT_BYTES: usize = 100 << 20;
/// A snapshot keeps its map in memory, so a tour of many maps is not all kept either.
const KEPT_MAPS: u32 = 24;
/// The time between snapshots, which is the most that a seek has to replay.
const KEYFRAME_MS: f64 = 1000.0;

/// One tick: what went in, and the player after it.
#[derive(Clone, Debug)]
pub(crate) struct Frame {
    edits: Vec<Edit>,
    pub keys: PartyKeys,
    pub body: Body,
    /// Counts the changes of map, so that a trail stays in its own.
    pub map_number: u32,
}

/// A snapshot, and the ticks after it.
struct Keyframe {
    tick: u64,
    snapshot: Snapshot,
    frames: Vec<Frame>,
    /// How long its frames last.
    ms: f64,
}

#[derive(Resource)]
pub(crate) struct Timeline {
    keyframes: VecDeque<Keyframe>,
    /// Edits already made to the world, which the next frame will own.
    pending: Vec<Edit>,
    /// What is yet to be played: a script, or the keys that a rewind went back over.
    queued: VecDeque<Step>,
    /// The part of the run that is too old to seek, as text.
    older_script: SpooledText,
    /// The latest version of each map that has changed on disk.
    reloaded: Vec<Level>,
    /// Each map that has been entered since the last project was opened, with the files that it was read from.
    entered: Vec<PathBuf>,
    /// The world has such a map where the recording has an older one.
    map_differs: bool,
    /// Counts everything but ticks that changes the world, so that previews know to redo themselves.
    pub revision: u64,
    /// The same, leaving out edits of the tuning: seeks, reloads, and moving the player by hand.
    pub discontinuities: u64,
    /// The run has been rewound, edited or played by something other than a player, so it must not be saved as progress.
    pub is_altered: bool,
}

impl Timeline {
    pub fn new(start: &Start, world: &mut World) -> Self {
        let mut timeline = Self {
            keyframes: VecDeque::new(),
            pending: Vec::new(),
            queued: VecDeque::new(),
            older_script: SpooledText::default(),
            reloaded: Vec::new(),
            entered: Vec::new(),
            map_differs: false,
            revision: 0,
            discontinuities: 0,
            is_altered: false,
        };
        let mut header = start.script();
        checksum(&start.level).into_iter().for_each(|edit| header.push_edit(edit));
        timeline.older_script.append(&header.steps_text());
        timeline.add_keyframe(world);
        timeline.note_entered(&start.level);
        timeline
    }

    /// Gives up the run so far, and puts the world at `start`.
    pub fn restart(&mut self, start: &Start, world: &mut World) {
        Simulation::new(start.clone()).snapshot().restore(world);
        super::clear_messages(world);
        *self = Self { revision: self.revision, discontinuities: self.discontinuities, ..Self::new(start, world) };
        self.note_discontinuity();
    }

    fn add_keyframe(&mut self, world: &mut World) {
        let tick = world.resource::<TickCount>().0;
        self.keyframes.push_back(Keyframe { tick, snapshot: Snapshot::take(world), frames: Vec::new(), ms: 0.0 });
        let is_too_long = |keyframes: &VecDeque<Keyframe>| {
            let kept = || keyframes.iter().skip(1);
            let mut maps = kept().filter_map(|keyframe| Some(keyframe.frames.first()?.map_number));
            kept().map(|keyframe| keyframe.ms).sum::<f64>() > KEPT_MS
                || maps.next().zip(maps.next_back()).is_some_and(|(first, last)| last.saturating_sub(first) > KEPT_MAPS)
                || kept().skip(1).map(|keyframe| keyframe.snapshot.own_bytes).sum::<usize>() > KEPT_BYTES
        };
        while is_too_long(&self.keyframes) {
            let oldest = self.keyframes.pop_front().map(|keyframe| keyframe.frames).unwrap_or_default();
            self.older_script.append(&script_of(&oldest).steps_text());
        }
    }

    /// The first and last ticks that can be sought.
    pub fn span(&self) -> (u64, u64) {
        let end = self.keyframes.back().map_or(0, |keyframe| keyframe.tick + keyframe.frames.len() as u64);
        (self.keyframes.front().map_or(0, |keyframe| keyframe.tick), end)
    }

    fn last_frame(&self) -> Option<&Frame> {
        self.keyframes.iter().rev().find_map(|keyframe| keyframe.frames.last())
    }

    /// The frames of ticks `first..=last`, each with its tick.
    pub fn frames(&self, first: u64, last: u64) -> impl Iterator<Item = (u64, &Frame)> {
        let skipped = self.keyframes.partition_point(|keyframe| keyframe.tick < first).saturating_sub(1);
        let numbered =
            self.keyframes.iter().skip(skipped).flat_map(|keyframe| (keyframe.tick + 1..).zip(&keyframe.frames));
        numbered.skip_while(move |(tick, _)| *tick < first).take_while(move |(tick, _)| *tick <= last)
    }

    /// The keys that would be played after tick `now`, and the edits that are not of the tuning.
    pub fn future(&self, now: u64) -> impl Iterator<Item = (Vec<Edit>, PartyKeys)> {
        let recorded = self.frames(now + 1, u64::MAX).map(|(_, frame)| (&frame.edits[..], frame.keys));
        recorded.chain(self.queued.iter().flat_map(Step::each_tick)).map(|(edits, keys)| (without_tuning(edits), keys))
    }

    pub fn queue(&mut self, script: Script) {
        // Directives after the last step get a tick of their own.
        let steps = script.steps.into_iter().filter(|step| step.ticks > 0 || !step.edits.is_empty());
        self.queued = steps.map(|step| Step { ticks: step.ticks.max(1), ..step }).collect();
        self.is_altered |= !self.queued.is_empty();
    }

    /// Takes the next queued tick, if there is one.
    pub fn next_queued(&mut self, world: &mut World) -> Option<(Vec<Edit>, PartyKeys)> {
        self.branch(world);
        let step = self.queued.front_mut()?;
        let next = (std::mem::take(&mut step.edits), step.keys);
        step.ticks -= 1;
        self.queued.pop_front_if(|step| step.ticks == 0);
        Some(next)
    }

    pub fn is_replaying(&self) -> bool {
        !self.queued.is_empty()
    }

    /// Drops the future, since the player has taken over.
    pub fn take_over(&mut self, world: &mut World) {
        self.branch(world);
        self.queued.clear();
        self.revision += 1;
    }

    /// Call before changing anything after a rewind. The recorded frames ahead become keys to replay, less
    /// their edits of the tuning, since the designer's present tuning applies from here on.
    fn branch(&mut self, world: &mut World) {
        let now = world.resource::<TickCount>().0;
        if now < self.span().1 {
            self.requeue_after(now);
        }
        if std::mem::take(&mut self.map_differs) {
            self.keyframes.pop_back_if(|keyframe| keyframe.frames.is_empty());
            self.add_keyframe(world);
        }
    }

    fn requeue_after(&mut self, now: u64) {
        let mut future = Script::default();
        for (_, frame) in self.frames(now + 1, u64::MAX) {
            without_tuning(&frame.edits).into_iter().for_each(|edit| future.push_edit(edit));
            future.push_keys(frame.keys, 1);
        }
        self.queued = future.steps.into_iter().chain(self.queued.drain(..)).collect();
        self.keyframes.retain(|keyframe| keyframe.tick <= now);
        if let Some(keyframe) = self.keyframes.back_mut() {
            let kept = (now - keyframe.tick) as usize;
            keyframe.ms *= kept as f64 / keyframe.frames.len().max(1) as f64;
            keyframe.frames.truncate(kept);
        }
    }

    /// Makes and records edits before the next tick.
    pub fn edit(&mut self, edits: Vec<Edit>, world: &mut World) -> Result<()> {
        if !edits.is_empty() {
            self.branch(world);
            Edit::apply_all(&edits, world)?;
            if !edits.iter().all(Edit::changes_tuning) {
                self.discontinuities += 1;
            }
            if edits.contains(&Edit::Start) {
                self.entered.clear();
            }
            self.pending.extend(edits);
            self.is_altered = true;
            self.revision += 1;
        }
        Ok(())
    }

    /// Brings the world's tuning up to `tuning`.
    pub fn retune(&mut self, tuning: &Tuning, world: &mut World) -> Result<()> {
        let old = world.resource::<Tuning>();
        if old == tuning { Ok(()) } else { self.edit(Edit::between(old, tuning), world) }
    }

    /// Records the tick that has just run, portal and all.
    pub fn record(&mut self, keys: impl Into<PartyKeys>, body: Body, changed_map: bool, world: &mut World) {
        let tick_ms = world.resource::<Tuning>().movement.tick_ms;
        let previous = self.last_frame().map_or(0, |frame| frame.map_number);
        let mut edits = std::mem::take(&mut self.pending);
        // Starting in a map is not quite the same as starting elsewhere and being sent there.
        if self.span().1 == 0 && !edits.iter().all(Edit::changes_tuning) {
            edits.insert(0, Edit::Start);
        }
        let map_number = previous + u32::from(changed_map || edits.iter().any(|edit| matches!(edit, Edit::Map(_))));
        let Some(keyframe) = self.keyframes.back_mut() else { return };
        keyframe.frames.push(Frame { edits, keys: keys.into(), body, map_number });
        keyframe.ms += tick_ms;
        // After a change of map, a seek need not open its file again.
        if keyframe.ms >= KEYFRAME_MS || map_number != previous {
            self.add_keyframe(world);
        }
        if map_number != previous {
            self.pending.extend(checksum(world.resource()));
            self.note_entered(world.resource());
        }
    }

    fn note_entered(&mut self, level: &Level) {
        for file in level.source.path().into_iter().chain(level.files.iter().map(PathBuf::as_path)) {
            if !is_built_in(file) && !self.entered.iter().any(|known| known == file) {
                self.entered.push(file.to_owned());
            }
        }
    }

    /// The files of the maps that the run has been in.
    pub fn files_entered(&self) -> &[PathBuf] {
        &self.entered
    }

    /// Swaps the map under the player. Like the tuning, the new one stays through a rewind.
    pub fn reload(&mut self, level: Level, world: &mut World) {
        self.reloaded.retain(|old| old.source != level.source);
        let is_shown = level.source == world.resource::<Level>().source;
        self.reloaded.push(level);
        self.use_latest_map(world);
        // A drag has put its map in the world already, and the recording has yet to get it.
        self.map_differs |= is_shown;
        self.branch(world);
        self.note_discontinuity();
    }

    /// A map has been saved to a new file, which is what the player is now in if they were in the old one.
    pub fn rename(&mut self, old: &MapSource, new: Level, world: &mut World) {
        self.reloaded.retain(|level| level.source != *old);
        for Keyframe { snapshot, .. } in &mut self.keyframes {
            if let Some(level) = snapshot.resource::<Level>().filter(|level| level.source == *old).cloned() {
                snapshot.set_resource(Level { source: new.source.clone(), ..level });
                snapshot.set_resource(EnteredMap(new.source.clone()));
            }
        }
        if world.resource::<Level>().source == *old {
            world.resource_mut::<Level>().source = new.source.clone();
            world.resource_mut::<EnteredMap>().bypass_change_detection().0 = new.source.clone();
        }
        self.reload(new, world);
    }

    fn note_discontinuity(&mut self) {
        self.revision += 1;
        self.discontinuities += 1;
        self.is_altered = true;
    }

    fn use_latest_map(&mut self, world: &mut World) {
        let shown = world.resource::<Level>();
        let latest = self.reloaded.iter().find(|level| level.source == shown.source && level.map != shown.map);
        self.map_differs = latest.is_some();
        if let Some(level) = latest {
            level::reload(world, level.clone());
        }
    }

    /// Why the run's script may not replay exactly, if it may not.
    pub fn caveat(&self) -> Option<&'static str> {
        (!self.reloaded.is_empty())
            .then_some("the map was edited during this run, so its script may not replay exactly")
    }

    /// Puts the world as it was after `tick`.
    pub fn seek(&mut self, tick: u64, world: &mut World) {
        let tick = tick.clamp(self.span().0, self.span().1);
        let Some(keyframe) = self.keyframes.iter().rfind(|keyframe| keyframe.tick <= tick) else { return };
        keyframe.snapshot.restore(world);
        for frame in &keyframe.frames[..(tick - keyframe.tick) as usize] {
            // These all worked once, and a change of map starts a keyframe, so none reads a file.
            let _ = Edit::apply_all(&frame.edits, world);
            super::run_tick(world, &frame.keys.0);
        }
        super::clear_messages(world);
        self.use_latest_map(world);
        self.pending.clear();
        self.note_discontinuity();
    }

    fn caveat_comment(&self) -> String {
        self.caveat().map(|caveat| format!("# Note: {caveat}.\n")).unwrap_or_default()
    }

    pub fn save_script(&mut self, path: &Path) -> Result<()> {
        self.script()?.save(path, &self.caveat_comment())
    }

    /// The same as the text of a file for someone else, who has `project`.
    pub fn run_text(&mut self, project: Option<&(Project, ProjectStamp)>) -> Result<String> {
        let last = self.last_frame().ok_or_else(|| Error::new("there is no run to save yet: play a little first"))?;
        let end = Some(last.body.position());
        Ok(Script { end, ..self.script()? }.into_run_text(project, &self.caveat_comment()))
    }

    /// The whole run, from its first tick, as a script that replays by itself.
    pub fn script(&mut self) -> Result<Script> {
        let recent = script_of(self.keyframes.iter().flat_map(|keyframe| &keyframe.frames));
        format!("@version {FORMAT_VERSION}\n{}{}", self.older_script.text()?, recent.steps_text()).parse()
    }
}

/// The built-in maps never change, so they need none.
fn checksum(level: &Level) -> Option<Edit> {
    matches!(level.source, MapSource::File(_) | MapSource::Game { .. }).then(|| Edit::Checksum(level.map.checksum()))
}

fn without_tuning(edits: &[Edit]) -> Vec<Edit> {
    edits.iter().filter(|edit| !edit.changes_tuning()).cloned().collect()
}

fn script_of<'a>(frames: impl IntoIterator<Item = &'a Frame>) -> Script {
    let mut script = Script::default();
    for frame in frames {
        frame.edits.iter().for_each(|edit| script.push_edit(edit.clone()));
        script.push_keys(frame.keys, 1);
    }
    script
}
