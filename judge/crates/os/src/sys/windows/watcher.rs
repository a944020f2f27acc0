//! Holds one run to its limits.

use std::io;
use std::os::windows::io::AsHandle;
use std::path::Path;
use std::process::Child;
use std::time::Instant;

use judge_model::RunError;

use super::job::Job;
use super::meter::Meter;
use super::poll::{Event, Want, wait_for};
use super::signals::loader_fault;
use crate::sys::{Cause, Ending, Launch, MOST_PROCESSES, MOST_THREADS, Usage, tree_size};

/// Threads and files take long to count, so only one sample in so many does.
const CLOSE_SAMPLES: u64 = 4;

pub struct Run {
    pub launch: Launch,
    pub job: Job,
    pub child: Child,
    pub started: Instant,
}

impl Run {
    /// Returns once nothing that the program started is left. Ends it when `stop` is set.
    pub fn watch(mut self, stop: &Event) -> Result<Usage, RunError> {
        let mut meter = Meter::new(&self.job, &self.child);
        // An error waits until the program's processes are gone.
        let killed = self.await_end(&mut meter, stop);
        let wall = self.started.elapsed();
        meter.end_all();

        let ending = match killed? {
            Some(cause) => Ending::Killed(cause),
            None => Ending::from_exit_code(self.child.wait()?.code().unwrap_or(1)),
        };
        if let Some(status) = loader_fault(ending) {
            return Err(RunError::LibraryMissing {
                program: self.launch.argv[0].to_string_lossy().into_owned(),
                status: status.into(),
            });
        }
        Ok(Usage {
            ending,
            cpu: meter.cpu(),
            kernel_cpu: meter.kernel_cpu(),
            wall,
            excused: None,
            memory: meter.peak_memory,
            lost_access: false,
        })
    }

    /// Waits until the first process ends, or tells why it must be ended.
    fn await_end(&self, meter: &mut Meter, stop: &Event) -> io::Result<Option<Cause>> {
        let wants = [Want::Handle(self.child.as_handle()), stop.want()];
        let mut samples = 0_u64;
        loop {
            let [has_ended, is_stopped] = wait_for(wants, Some(self.launch.sample_period))?;
            if has_ended {
                return Ok(None);
            }
            if is_stopped {
                return Ok(Some(Cause::Stop));
            }
            samples += 1;
            if let Some(cause) = self.broken_limit(meter, samples.is_multiple_of(CLOSE_SAMPLES)) {
                return Ok(Some(cause));
            }
        }
    }

    fn broken_limit(&self, meter: &mut Meter, looks_closely: bool) -> Option<Cause> {
        let launch = &self.launch;
        if meter.sample() > MOST_PROCESSES || looks_closely && meter.sample_closely() > MOST_THREADS
        {
            Some(Cause::Processes)
        } else if meter.peak_memory > launch.memory {
            Some(Cause::Memory)
        } else if meter.cpu() > launch.cpu {
            Some(Cause::Cpu)
        } else if looks_closely && tree_size(Path::new(&launch.scratch)) > launch.scratch_size {
            Some(Cause::Files)
        } else if self.started.elapsed() > launch.wall {
            Some(Cause::Wall)
        } else {
            None
        }
    }
}
