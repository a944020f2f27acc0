//! The wall clock of a run, which stands still while the machine keeps the program waiting.
//!
//! The program is kept waiting while one of its threads, the judge's thread that reads its output,
//! or the other side of its interaction is in the queue for a CPU; and while the judge is stopped.
//!
//! Two measures of queueing bound each other. Sampling the threads' states counts waits that
//! overlap only once, but also catches threads that the sampling itself holds up. The scheduler's
//! totals are exact, but are kept for each thread apart, and end with it.

use std::collections::BTreeMap;
use std::time::Duration;

use rustix::time::{ClockId, clock_gettime};

use super::meter::ProcessCount;
use super::procfs::{self, Schedule, Stat, State};
use crate::sys::{Cause, Launch, MOST_PROCESSES};

/// After a longer gap between samples, the helper itself must have been stopped or starved.
const LONGEST_GAP: Duration = Duration::from_millis(250);

/// How long a run may take, however busy the machine is.
fn patience(wall_limit: Duration) -> Duration {
    wall_limit * 10 + Duration::from_secs(10)
}

/// What a sample found the run doing.
enum Activity {
    Idle,
    JudgeHeld,
    Runnable { thread: i32, schedule: Schedule },
}

impl Activity {
    fn find(launch: &Launch, process_count: &ProcessCount) -> Self {
        if let Some(thread) = process_count.runnable_thread {
            return Self::runnable(thread);
        }
        match Stat::of_thread(launch.judge_thread).map(|stat| stat.state) {
            Some(State::Held) => return Self::JudgeHeld,
            Some(State::Runnable) => return Self::runnable(launch.judge_thread),
            _ => {}
        }
        match launch.partner.and_then(runnable_thread_below) {
            Some(thread) => Self::runnable(thread),
            None => Self::Idle,
        }
    }

    fn runnable(thread: i32) -> Self {
        let schedule = Schedule::of(thread);
        Self::Runnable { thread, schedule }
    }
}

fn runnable_thread_below(helper: i32) -> Option<i32> {
    let mut unvisited = procfs::children(helper);
    for _ in 0..MOST_PROCESSES {
        let pid = unvisited.pop()?;
        if let Some(stat) = Stat::of(pid)
            && let Some(thread) = stat.runnable_thread(pid)
        {
            return Some(thread);
        }
        unvisited.extend(procfs::children(pid));
    }
    None
}

#[derive(Default)]
pub struct WallClock {
    /// The wall time and the program's CPU time at the last sample.
    wall: Duration,
    cpu: Duration,
    /// The CPU time of the helper at the last sample.
    helper_cpu: Option<Duration>,
    /// The CPU time that the helper used between the last two samples.
    sampling_cost: Duration,
    /// Time for which the judge or the helper stood still.
    paused: Duration,
    /// Time that counts against [`patience`]. A pause hardly does, since the user may take any time.
    endured: Duration,
    queued_by_samples: Duration,
    queued_by_scheduler: Duration,
    last_schedules: BTreeMap<i32, Schedule>,
    /// Children whose CPU time we cannot see could be what the program queues behind.
    hides_children: bool,
}

impl WallClock {
    pub fn sample(
        &mut self,
        launch: &Launch,
        process_count: &ProcessCount,
        wall: Duration,
        cpu: Duration,
    ) {
        self.hides_children |= process_count.hides_children;
        let helper_cpu = clock_gettime(ClockId::ThreadCPUTime).try_into().ok();
        if let (Some(before), Some(now)) = (self.helper_cpu, helper_cpu) {
            self.sampling_cost = Duration::saturating_sub(now, before);
        }
        self.helper_cpu = helper_cpu;
        self.advance(wall, cpu, Activity::find(launch, process_count));
    }

    fn advance(&mut self, wall: Duration, cpu: Duration, activity: Activity) {
        let gap = wall.saturating_sub(self.wall);
        // While one of its threads runs, the others wait for the program itself.
        let unused = gap.saturating_sub(cpu.saturating_sub(self.cpu));
        self.wall = wall;
        self.cpu = cpu;

        // A program with thousands of files makes sampling slow, which must not pass for a pause.
        let longest_gap = LONGEST_GAP + self.sampling_cost * 20;
        let is_judge_held = matches!(activity, Activity::JudgeHeld);
        if !is_judge_held {
            self.endured += gap.min(longest_gap);
        }

        if is_judge_held || gap > longest_gap {
            self.paused += unused;
        } else if let Activity::Runnable { thread, schedule } = activity {
            self.queued_by_samples += unused;
            self.queued_by_scheduler += match self.last_schedules.insert(thread, schedule) {
                Some(last) if last != schedule => schedule.queued.saturating_sub(last.queued),
                // The thread is new, or its wait is not over, or the kernel keeps no totals.
                _ => unused,
            };
        }
    }

    /// The part of the wall time that is not the program's doing.
    pub fn excused(&self) -> Duration {
        if self.hides_children {
            return self.paused;
        }
        self.paused + self.queued_by_samples.min(self.queued_by_scheduler)
    }

    /// Why the run must end now, if it must.
    pub fn expiry(&self, wall_limit: Duration) -> Option<Cause> {
        if self.wall.saturating_sub(self.excused()) > wall_limit {
            Some(Cause::Wall)
        } else if self.endured > patience(wall_limit) {
            Some(Cause::Starved)
        } else {
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMIT: Duration = Duration::from_secs(3);
    const STEP: Duration = Duration::from_millis(10);

    /// Samples a program that gets no CPU time, until its run must end.
    fn end_of(activity: impl Fn(Duration) -> Activity) -> (Cause, Duration) {
        let (mut clock, mut wall) = (WallClock::default(), Duration::ZERO);
        loop {
            wall += STEP;
            clock.advance(wall, Duration::ZERO, activity(wall));
            if let Some(cause) = clock.expiry(LIMIT) {
                return (cause, wall);
            }
        }
    }

    fn runnable(running: Duration, queued: Duration) -> Activity {
        let schedule = Schedule { running, queued };
        Activity::Runnable {
            thread: 1,
            schedule,
        }
    }

    #[test]
    fn endless_queueing_ends_as_the_machines_fault_with_or_without_totals() {
        let starved = (Cause::Starved, patience(LIMIT) + STEP);
        assert_eq!(end_of(|wall| runnable(wall / 1000, wall)), starved);
        assert_eq!(
            end_of(|_| runnable(Duration::ZERO, Duration::ZERO)),
            starved
        );
    }

    #[test]
    fn a_partner_that_runs_without_queueing_excuses_nothing() {
        let (cause, wall) = end_of(|wall| runnable(wall, Duration::ZERO));
        assert_eq!((cause, wall), (Cause::Wall, LIMIT + 2 * STEP));
    }

    #[test]
    fn a_stopped_judge_may_stay_stopped_for_any_time() {
        let pause = 2 * patience(LIMIT);
        let activity = |wall| {
            if wall <= pause {
                Activity::JudgeHeld
            } else {
                Activity::Idle
            }
        };
        assert_eq!(end_of(activity), (Cause::Wall, pause + LIMIT + STEP));
    }
}
