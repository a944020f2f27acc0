//! The one pool of workers that every command uses.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, PoisonError, RwLock, RwLockReadGuard};

use judge_os::sys::{self, Cancel};

use super::Worker;

pub struct Pool {
    /// As asked for with `-j`.
    jobs: Option<usize>,
    workers: Vec<Worker>,
    cancel: Cancel,
}

/// A worker's share of the machine during one task.
pub struct Lease<'a> {
    pub worker: &'a mut Worker,
    /// Every task holds this for reading, and one that must be alone for writing.
    machine: &'a RwLock<()>,
    share: Option<RwLockReadGuard<'a, ()>>,
}

impl<'a> Lease<'a> {
    fn new(worker: &'a mut Worker, machine: &'a RwLock<()>) -> Self {
        Self {
            worker,
            machine,
            share: machine.read().ok(),
        }
    }

    /// Waits until the other workers are between tasks, and holds them there during `work`.
    pub fn alone<T>(&mut self, work: impl FnOnce(&mut Worker) -> T) -> T {
        self.share = None;
        let whole_machine = self.machine.write();
        let was_crowded = self.worker.crowded;
        self.worker.crowded = false;

        let result = work(self.worker);

        self.worker.crowded = was_crowded;
        drop(whole_machine);
        self.share = self.machine.read().ok();
        result
    }
}

impl Pool {
    /// One as large, for work that may be stopped by itself.
    pub fn stopped_by(&self, cancel: &Cancel) -> Self {
        Self::new(self.jobs, cancel.clone())
    }

    pub fn new(jobs: Option<usize>, cancel: Cancel) -> Self {
        Self {
            jobs,
            workers: Vec::new(),
            cancel,
        }
    }

    /// None, if it was interrupted.
    pub fn run_one<T: Send>(&mut self, work: impl Fn(&mut Lease) -> T + Sync) -> Option<T> {
        let mut done = None;
        let keep = |_, result| {
            done = Some(result);
            ControlFlow::Continue(())
        };
        self.run(1, 0, |lease, _| work(lease), keep);
        done
    }

    /// Does tasks `0..count` in parallel, each of which may need `memory` bytes, and hands the results
    /// to `accept` in order. Once that breaks, or the run is cancelled, no further task starts.
    pub fn run<T: Send>(
        &mut self,
        count: usize,
        memory: u64,
        work: impl Fn(&mut Lease, usize) -> T + Sync,
        accept: impl FnMut(usize, T) -> ControlFlow<()> + Send,
    ) {
        let tasks = Tasks::new(count, accept);
        let machine = RwLock::new(());
        let serve = |worker: &mut Worker| {
            while !worker.cancel.is_set()
                && let Some(task) = tasks.take()
            {
                let result = work(&mut Lease::new(worker, &machine), task);
                tasks.submission(task, result);
            }
        };

        let workers = self.workers(self.worker_count(count, memory));
        let (first, others) = workers.split_at_mut(1);
        std::thread::scope(|scope| {
            for worker in others {
                // Where no more threads can be had, the others do its share.
                let _ = std::thread::Builder::new().spawn_scoped(scope, || serve(worker));
            }
            serve(&mut first[0]);
        });
    }

    fn worker_count(&self, tasks: usize, memory_per_task: u64) -> usize {
        if tasks <= 1 {
            return 1;
        }
        let wanted = match self.jobs {
            Some(jobs) => jobs,
            None => fitting_workers(memory_per_task),
        };
        wanted.clamp(1, tasks)
    }

    /// The first `count` workers. They are kept between runs, since starting helpers takes time.
    fn workers(&mut self, count: usize) -> &mut [Worker] {
        while self.workers.len() < count {
            self.workers.push(Worker::new(self.cancel.clone()));
        }
        let workers = &mut self.workers[..count];
        for worker in workers.iter_mut() {
            worker.crowded = count > 1;
        }
        workers
    }
}

/// How many tasks the machine has cores and memory for.
fn fitting_workers(memory_per_task: u64) -> usize {
    let cores = sys::cores();
    match sys::free_memory() {
        Some(free) => cores.min((free / memory_per_task.max(1)) as usize),
        None => cores,
    }
}

/// Gives out task numbers, and puts their results back in order.
struct Tasks<T, Accept> {
    count: usize,
    next: AtomicUsize,
    is_called_off: AtomicBool,
    results: Mutex<Results<T, Accept>>,
}

struct Results<T, Accept> {
    /// The task whose result is to be accepted next.
    due: usize,
    waiting: BTreeMap<usize, T>,
    accept: Accept,
}

impl<T, Accept: FnMut(usize, T) -> ControlFlow<()>> Tasks<T, Accept> {
    fn new(count: usize, accept: Accept) -> Self {
        Self {
            count,
            next: AtomicUsize::new(0),
            is_called_off: AtomicBool::new(false),
            results: Mutex::new(Results {
                due: 0,
                waiting: BTreeMap::new(),
                accept,
            }),
        }
    }

    fn take(&self) -> Option<usize> {
        if self.is_called_off.load(SeqCst) {
            return None;
        }
        let task = self.next.fetch_add(1, SeqCst);
        (task < self.count).then_some(task)
    }

    /// Workers pass results on themselves, since waking another thread for each would cost more than a tiny case.
    fn submission(&self, task: usize, result: T) {
        let mut results = self.results.lock().unwrap_or_else(PoisonError::into_inner);
        results.waiting.insert(task, result);

        while !self.is_called_off.load(SeqCst) {
            let due = results.due;
            let Some(result) = results.waiting.remove(&due) else {
                return;
            };
            if (results.accept)(due, result).is_break() {
                self.is_called_off.store(true, SeqCst);
            }
            results.due += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    fn pool(jobs: usize) -> Pool {
        Pool::new(Some(jobs), Cancel::without_signals().unwrap())
    }

    #[test]
    fn results_are_accepted_in_order_and_none_after_a_break() {
        let mut accepted = Vec::new();
        let tasks = Tasks::new(5, |task, ()| {
            accepted.push(task);
            match task {
                2 => ControlFlow::Break(()),
                _ => ControlFlow::Continue(()),
            }
        });
        for task in [3, 1, 2, 0, 4] {
            tasks.submission(task, ());
        }
        assert_eq!(tasks.take(), None);
        drop(tasks);
        assert_eq!(accepted, [0, 1, 2]);
    }

    #[test]
    fn no_task_starts_once_the_run_is_cancelled() {
        let mut accepted = Vec::new();
        let work = |lease: &mut Lease, task| {
            if task == 1 {
                lease.worker.cancel.cancel();
            }
        };
        pool(1).run(5, 0, work, |task, ()| {
            accepted.push(task);
            ControlFlow::Continue(())
        });
        assert_eq!(accepted, [0, 1]);
    }

    #[test]
    fn work_done_alone_overlaps_no_other() {
        let busy = AtomicUsize::new(0);
        let count_others = || {
            let others = busy.fetch_add(1, SeqCst);
            std::thread::sleep(Duration::from_millis(2));
            busy.fetch_sub(1, SeqCst);
            others
        };
        let work = |lease: &mut Lease, _| {
            count_others();
            lease.alone(|_| count_others())
        };

        let mut overlaps = Vec::new();
        pool(4).run(12, 0, work, |_, others| {
            overlaps.push(others);
            ControlFlow::Continue(())
        });
        assert_eq!(overlaps, [0; 12]);
    }
}
