//! Decides which case runs next, which is skipped, and in which order results are released.
//!
//! It runs nothing and knows no threads. Tasks are numbered entry by entry. The pool starts them in
//! that order, lets them finish in any, and brings their results back in that order. A case may so
//! start before the failure that rules it out is known; it is then released as skipped. What is
//! released is therefore always what a single worker would have found.

#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use judge_model::{Needs, Verdict};

/// What there is to do for one entry.
#[derive(Clone, Copy)]
pub enum Work<'a> {
    Cases {
        /// Their positions in the problem, in the order to start them. It is not empty.
        order: &'a [usize],
        needs: &'a Needs,
    },
    /// No case can run, and this is the verdict. It still takes one task, which keeps its place.
    Settled(Verdict),
}

/// What a failure ends, beside the subtasks that need the failed one.
#[derive(Clone, Copy, Debug, Default)]
pub struct StopRules {
    pub run_at_failure: bool,
    pub entry_at_timeout: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Task {
    pub entry: usize,
    pub action: Action,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Judge {
        position: usize,
        /// Among the entry's results that were released so far.
        earlier_failures: usize,
    },
    Skip {
        position: usize,
    },
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Release {
    /// What the task comes to, now that all before it are known.
    pub task: Task,
    /// It was its entry's last task.
    pub ends_entry: bool,
    /// No later task counts.
    pub stops_run: bool,
}

pub struct Scheduler<'a> {
    entries: Vec<Progress<'a>>,
    stop_rules: StopRules,
    task_count: usize,
    next_release: usize,
}

/// One entry's tasks, and what its released results have shown.
struct Progress<'a> {
    work: Work<'a>,
    first_task: usize,
    /// The number after that of its last task.
    end_task: usize,
    failures: usize,
    failed_groups: BTreeSet<usize>,
    has_stopped: bool,
}

impl<'a> Scheduler<'a> {
    pub fn new(works: impl IntoIterator<Item = Work<'a>>, stop_rules: StopRules) -> Self {
        let mut entries = Vec::new();
        let mut task_count = 0;
        for work in works {
            let first_task = task_count;
            task_count += match work {
                Work::Cases { order, .. } => order.len(),
                Work::Settled(_) => 1,
            };
            entries.push(Progress {
                work,
                first_task,
                end_task: task_count,
                failures: 0,
                failed_groups: BTreeSet::new(),
                has_stopped: false,
            });
        }
        Self {
            entries,
            stop_rules,
            task_count,
            next_release: 0,
        }
    }

    pub fn task_count(&self) -> usize {
        self.task_count
    }

    /// What a task is to do, going by the results released so far. A skip is final.
    pub fn task(&self, number: usize) -> Task {
        let entry = self
            .entries
            .partition_point(|entry| entry.end_task <= number);
        let action = self.entries[entry].action(number);
        Task { entry, action }
    }

    /// Takes the verdict of the first task not yet released, which has none if it judged nothing.
    pub fn release(&mut self, verdict: Option<Verdict>) -> Release {
        let task = self.task(self.next_release);
        self.next_release += 1;

        let progress = &mut self.entries[task.entry];
        let verdict = match (progress.work, task.action, verdict) {
            (Work::Settled(settled), ..) => settled,
            (Work::Cases { needs, .. }, Action::Judge { position, .. }, Some(verdict)) => {
                if verdict.is_failure() {
                    progress.failures += 1;
                    progress.failed_groups.extend(needs.failed_by(position));
                }
                verdict
            }
            _ => Verdict::Skipped,
        };
        if verdict == Verdict::TimeLimit && self.stop_rules.entry_at_timeout {
            progress.has_stopped = true;
        }

        Release {
            task,
            ends_entry: self.next_release == progress.end_task,
            stops_run: verdict.is_failure() && self.stop_rules.run_at_failure,
        }
    }
}

impl Progress<'_> {
    fn action(&self, task: usize) -> Action {
        let Work::Cases { order, needs } = self.work else {
            return Action::Nothing;
        };
        let position = order[task - self.first_task];
        if self.has_stopped || needs.rules_out(position, &self.failed_groups) {
            return Action::Skip { position };
        }
        Action::Judge {
            position,
            earlier_failures: self.failures,
        }
    }
}
