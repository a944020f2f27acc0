//! Sets up a helper, and takes each of its programs from start to end.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::path::Path;
use std::time::Instant;

use judge_model::{RunError, RunnerFault};
use rustix::process::Resource;
use rustix::thread::{CapabilitySet, CapabilitySets};

use super::clock::WallClock;
use super::footprint::{self, Footprint};
use super::landlock::Rules;
use super::meter::{Meter, ProcessCount};
use super::seccomp::{self, BuildFilter, SignalFilter};
use super::spawn::{Child, Confinement, Spawner};
use super::{machine, procfs, tree};
use crate::sys::unix::channel::Channel;
use crate::sys::unix::errors::cannot_start;
use crate::sys::unix::helper::Runner;
use crate::sys::unix::limits::lower_limit;
use crate::sys::unix::poll::{Want, wait_for};
use crate::sys::unix::process::{kill_group, reap};
use crate::sys::{Cause, Ending, Launch, MOST_PROCESSES, MOST_THREADS, Usage, portable, tree_size};

/// How many more threads than at the helper's start the user may have.
const SPARE_THREADS: u64 = 4096;

struct Linux {
    spawner: Spawner,
    sandbox: Option<Rules>,
    footprint: Footprint,
    /// The helper has run code that starting a program does not need.
    has_grown: bool,
}

pub fn runner(sandboxed: bool) -> Result<Box<dyn Runner>, RunnerFault> {
    if tree::available().is_err() {
        return portable::runner(sandboxed);
    }
    prepare_helper()?;

    let mut sandbox = None;
    let mut signal_filter = None;
    if sandboxed {
        let rules = Rules::new()?;
        drop_capabilities()?;
        seccomp::install()?;
        if !rules.confines_signals() {
            signal_filter = Some(SignalFilter::new()?);
        }
        sandbox = Some(rules);
    }

    Ok(Box::new(Linux {
        spawner: Spawner::new(signal_filter),
        sandbox,
        footprint: Footprint::new(),
        has_grown: true,
    }))
}

fn prepare_helper() -> io::Result<()> {
    let _ = rustix::thread::set_name(c"judge-helper");
    close_inherited_files();
    tree::adopt_orphans();
    fix_addresses();
    lower_limit(Resource::Core, 0, 0)?;
    // This limit counts all of the user's threads, so it only slows a fork bomb until the next sample.
    if let Some(threads) = machine::thread_count() {
        let most = threads + SPARE_THREADS;
        lower_limit(Resource::Nproc, most, most)?;
    }
    Ok(())
}

/// A program that prints an unset variable then prints the same on every run. A container may refuse.
fn fix_addresses() {
    const ASK: libc::c_ulong = 0xffff_ffff;
    // SAFETY: the call takes no pointers, and changes only how later programs are laid out.
    unsafe {
        let current = libc::personality(ASK).max(0);
        libc::personality((current | libc::ADDR_NO_RANDOMIZE) as libc::c_ulong);
    }
}

/// A descriptor that the user's shell left open would reach past the sandbox.
fn close_inherited_files() {
    let open: Vec<i32> = procfs::numbered_entries("/proc/self/fd").collect();
    for descriptor in open {
        if descriptor > libc::STDERR_FILENO {
            // SAFETY: the helper has opened nothing yet, so no value owns these.
            unsafe { libc::close(descriptor) };
        }
    }
}

/// Root keeps only its way past file modes, which Landlock does not heed, to reach other users' toolchains.
fn drop_capabilities() -> io::Result<()> {
    rustix::thread::set_no_new_privs(true)?;
    let kept = rustix::thread::capabilities(None)?.effective & CapabilitySet::DAC_OVERRIDE;
    // If `exec` would give root the others back, the kernel would randomise addresses after all.
    for bit in 0..u64::BITS {
        let capability = CapabilitySet::from_bits_retain(1 << bit);
        if !kept.contains(capability) {
            let _ = rustix::thread::remove_capability_from_bounding_set(capability);
        }
    }
    let sets = CapabilitySets {
        effective: kept,
        permitted: kept,
        inheritable: CapabilitySet::empty(),
    };
    Ok(rustix::thread::set_capabilities(None, sets)?)
}

impl Runner for Linux {
    fn run(
        &mut self,
        launch: &Launch,
        streams: [OwnedFd; 3],
        orders: &Channel,
    ) -> Result<Usage, RunError> {
        let [stdin, ..] = &streams;
        let confinement = self.confinement(launch, stdin)?;
        if self.has_grown {
            self.footprint.shrink();
        }

        let started = Instant::now();
        let spawned = self.spawner.spawn(launch, streams, &confinement);
        let child = spawned.map_err(|cause| cannot_start(launch, cause))?;
        let mut watcher = Watcher::new(launch, &child, started);
        // An error waits until the program's processes are gone.
        let killed = watcher.watch(orders);
        let wall = started.elapsed();
        // Unoptimised, even the code that ends a run is large.
        self.has_grown = wall >= launch.sample_period || cfg!(debug_assertions);

        // Its number is ours until it is reaped, so the group is killed first.
        kill_group(child.pid);
        let Some(reaped) = reap(child.pid, libc::__WALL)? else {
            return Err(RunError::ProgramLost);
        };
        watcher.meter.add(&reaped);
        tree::kill_and_reap_all(|orphan| watcher.meter.add(orphan));

        let ending = match killed? {
            Some(cause) => Ending::Killed(cause),
            None => Ending::from_wait_status(reaped.status),
        };
        Ok(Usage {
            ending,
            cpu: watcher.meter.cpu(),
            kernel_cpu: reaped.kernel_cpu,
            wall,
            excused: Some(watcher.clock.excused()),
            memory: watcher.meter.peak_memory(),
            lost_access: !ending.is_exit_with(&launch.good_exits) && self.has_stale_rules(),
        })
    }
}

impl Linux {
    fn confinement(&mut self, launch: &Launch, stdin: &OwnedFd) -> io::Result<Confinement> {
        let mut confinement = Confinement::default();
        if let Some(rules) = &mut self.sandbox {
            confinement.ruleset = Some(rules.for_run(launch, stdin.as_fd())?);
            if launch.is_build {
                confinement.build_filter = Some(BuildFilter::new()?);
            }
        }
        Ok(confinement)
    }

    fn has_stale_rules(&self) -> bool {
        self.sandbox.as_ref().is_some_and(Rules::are_stale)
    }
}

/// Holds one run to its limits.
struct Watcher<'a> {
    launch: &'a Launch,
    child: &'a Child,
    started: Instant,
    meter: Meter,
    clock: WallClock,
    samples: u64,
}

impl<'a> Watcher<'a> {
    fn new(launch: &'a Launch, child: &'a Child, started: Instant) -> Self {
        Self {
            launch,
            child,
            started,
            meter: Meter::new(child.pid),
            clock: WallClock::default(),
            samples: 0,
        }
    }

    /// Waits until the first process ends, or tells why it must be ended. The end of its output says
    /// nothing, since a background child may hold that open.
    fn watch(&mut self, orders: &Channel) -> io::Result<Option<Cause>> {
        let wants = [
            Want::Read(self.child.pidfd.as_fd()),
            Want::Read(orders.as_fd()),
        ];
        loop {
            let [has_ended, has_orders] = wait_for(wants, Some(self.launch.sample_period))?;
            if has_ended {
                return Ok(None);
            }
            if has_orders {
                return Ok(Some(Cause::Stop));
            }

            let process_count = self.sample();
            if let Some(cause) = self.broken_limit(&process_count) {
                return Ok(Some(cause));
            }
        }
    }

    fn sample(&mut self) -> ProcessCount {
        self.samples += 1;
        let process_count = self.meter.sample(self.launch.memory);
        let wall = self.started.elapsed();
        self.clock
            .sample(self.launch, &process_count, wall, self.meter.cpu());
        process_count
    }

    fn broken_limit(&self, process_count: &ProcessCount) -> Option<Cause> {
        if process_count.processes.len() > MOST_PROCESSES || process_count.threads > MOST_THREADS {
            Some(Cause::Processes)
        } else if self.meter.peak_memory() > self.launch.memory {
            Some(Cause::Memory)
        } else if self.meter.cpu() > self.launch.cpu {
            Some(Cause::Cpu)
        } else if self.has_written_too_much(process_count) {
            Some(Cause::Files)
        } else {
            self.clock.expiry(self.launch.wall)
        }
    }

    fn has_written_too_much(&self, process_count: &ProcessCount) -> bool {
        let scratch = Path::new(&self.launch.scratch);
        let mut size = footprint::size_of_deleted(&process_count.processes, scratch);
        // Files with names are measured again when the run is over, so they need fewer looks.
        if size > 0 || self.samples.is_multiple_of(4) {
            size = size.saturating_add(tree_size(scratch));
        }
        size > self.launch.scratch_size
    }
}
