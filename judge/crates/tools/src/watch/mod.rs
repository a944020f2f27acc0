//! `judge run --watch`: judges in rounds, and between them waits for a change to a followed file.

mod followed;
mod round;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use judge_model::{Error, Event, Events, Result, message};
use judge_os::files;
use judge_os::sys::Cancel;

use followed::{Followed, OwnWrites, Subject};
pub use round::Round;
use round::Standing;

/// Editors save in several steps, so a round starts once files have been still for this long.
const QUIET: Duration = Duration::from_millis(80);
/// Files are dated this coarsely. Without allowing for it, one saved just before a round would repeat it.
const CLOCK_TICK: Duration = Duration::from_millis(10);
/// A file that never rests must not hold up a round for ever.
const MOST_QUIET_WAITS: usize = 25;

pub struct Watch {
    interrupt: Cancel,
    events: Events,
    followed: Mutex<Followed>,
    standing: Standing,
    own_writes: OwnWrites,
    /// Something was printed since we last said that we are watching.
    owes_prompt: bool,
}

impl Watch {
    pub fn new<'a>(
        interrupt: &Cancel,
        events: &Events,
        reports: impl Iterator<Item = &'a PathBuf>,
    ) -> Self {
        let reports = reports.map(|path| files::destination(path)).collect();
        Self {
            interrupt: interrupt.clone(),
            events: events.clone(),
            followed: Mutex::new(Followed::new(reports)),
            standing: Standing::default(),
            own_writes: OwnWrites::default(),
            owes_prompt: false,
        }
    }

    /// Calls `judge` for each round, until Ctrl-C.
    pub fn run(mut self, mut judge: impl FnMut(&mut Round) -> Result<()>) -> Result<()> {
        while !self.interrupt.is_set() {
            self.play_round(&mut judge)?;
            self.wait_for_change();
            self.wait_for_quiet();
            self.take_changes();
        }
        Ok(())
    }

    fn play_round(&mut self, judge: &mut impl FnMut(&mut Round) -> Result<()>) -> Result<()> {
        let known_before = lock(&self.followed).paths();
        let superseded = self.new_cancel()?;
        let ended = self.new_cancel()?;
        let mut round = Round {
            cancel: superseded.clone(),
            events: &self.events,
            followed: &self.followed,
            standing: &mut self.standing,
            started: SystemTime::now() + CLOCK_TICK,
            has_news: false,
        };
        let result = std::thread::scope(|threads| {
            threads.spawn(|| cancel_on_edit(&self.followed, &self.own_writes, &superseded, &ended));
            let result = round.follow_workspace().and_then(|()| judge(&mut round));
            ended.cancel();
            result
        });

        let has_news = round.has_news || result.is_err();
        self.owes_prompt |= has_news;
        if superseded.is_set() {
            self.suspect_changed_sources();
            return Ok(());
        }

        if let Err(error) = result {
            self.recover_from(error)?;
        }
        if has_news {
            self.drop_echoes(&known_before);
        }
        if self.owes_prompt && lock(&self.followed).changes.is_empty() {
            self.owes_prompt = false;
            self.events.send(Event::Watching);
        }
        Ok(())
    }

    fn new_cancel(&self) -> Result<Cancel> {
        self.interrupt
            .fresh()
            .map_err(|cause| Error::judge(message!("EngineError-CannotWatch", cause)))
    }

    /// The round may have cut itself short, by generating a source.
    fn suspect_changed_sources(&mut self) {
        let followed = lock(&self.followed);
        for change in &followed.changes {
            if followed.is_source(&change.path) {
                self.own_writes.suspect(&change.path);
            }
        }
    }

    /// Tells of an error that an edit can mend, and passes on any other.
    fn recover_from(&mut self, error: Error) -> Result<()> {
        if !self.standing.can_recover {
            return Err(error);
        }
        self.events.send(Event::Error(Box::new(error)));
        self.standing.current.clear();
        Ok(())
    }

    /// Forgets the changes that the round itself made.
    fn drop_echoes(&mut self, known_before: &BTreeSet<PathBuf>) {
        // Our own output may be on its way to a file, through `tee`.
        self.interrupt.sleep(QUIET / 4);
        let mut followed = lock(&self.followed);
        followed.look();

        let mut unsure = BTreeSet::new();
        for change in &followed.changes {
            if !followed.is_users(&change.path) {
                unsure.insert(change.path.clone());
            }
        }
        self.own_writes
            .sift(unsure, known_before, |path| followed.is_source(path));

        let own_writes = self.own_writes.confirmed();
        followed.forget_changes_to(own_writes);
        if !own_writes.is_empty() {
            let paths = own_writes.iter().cloned().collect();
            self.events.send(Event::Ignored { paths });
        }
    }

    fn wait_for_change(&mut self) {
        let mut followed = lock(&self.followed);
        let mut is_first_look = true;
        while followed.changes.is_empty() && !self.interrupt.is_set() {
            self.interrupt.sleep(followed.pause());
            followed.look();
            if is_first_look {
                // The round's last words reach a log of our output only now.
                followed.forget_changes_to(self.own_writes.confirmed());
                is_first_look = false;
            }
            for change in &followed.changes {
                self.own_writes.acquit(&change.path);
            }
        }
    }

    fn wait_for_quiet(&self) {
        for _ in 0..MOST_QUIET_WAITS {
            self.interrupt.sleep(QUIET);
            if self.interrupt.is_set() {
                return;
            }
            let has_changed = lock(&self.followed).look();
            if !has_changed {
                return;
            }
        }
    }

    /// Outdates the results that the changes bear on.
    fn take_changes(&mut self) {
        let changes = std::mem::take(&mut lock(&self.followed).changes);
        for change in changes {
            match &change.subject {
                Subject::AllProblems => self.standing.current.clear(),
                Subject::Problem(name) => _ = self.standing.current.remove(name),
                Subject::Membership => {}
            }
            self.standing.changed.push(change.path);
        }
    }
}

/// Runs beside a round until it has `ended`.
fn cancel_on_edit(
    followed: &Mutex<Followed>,
    own_writes: &OwnWrites,
    round: &Cancel,
    ended: &Cancel,
) {
    loop {
        let pause = lock(followed).pause();
        ended.sleep(pause);
        if ended.is_set() {
            return;
        }

        let mut followed = lock(followed);
        followed.look();
        let is_edit = |path: &Path| {
            followed.is_users(path) || (followed.is_source(path) && !own_writes.is_suspect(path))
        };
        if followed.changes.iter().any(|change| is_edit(&change.path)) {
            round.cancel();
            return;
        }
    }
}

fn lock(followed: &Mutex<Followed>) -> MutexGuard<'_, Followed> {
    followed.lock().unwrap_or_else(PoisonError::into_inner)
}
