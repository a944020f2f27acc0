//! The kernel's limits on a process: those that the judge inherited, and those that it sets.

use std::io;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::sys::{InheritedLimit, Launch, LimitedResource, MOST_THREADS, native};

/// Compilers and runtimes get by with this many open files.
const ENOUGH_OPEN_FILES: u64 = 256;
/// `select` cannot watch a descriptor above this, so no soft limit is raised past it.
const USUAL_OPEN_FILES: u64 = 1024;
const UNLIMITED: u64 = u64::MAX;

impl LimitedResource {
    fn in_kernel(self) -> Resource {
        match self {
            Self::Stack => Resource::Stack,
            Self::AddressSpace => Resource::As,
            Self::Data => Resource::Data,
            Self::CpuTime => Resource::Cpu,
            Self::FileSize => Resource::Fsize,
            Self::Processes => Resource::Nproc,
            Self::OpenFiles => Resource::Nofile,
        }
    }
}

/// The hard limits that can make an honest program or compiler fail. Usually there are none.
pub fn inherited_limits() -> Vec<InheritedLimit> {
    let mut limits = Vec::new();
    for resource in LimitedResource::ALL {
        let Some(value) = getrlimit(resource.in_kernel()).maximum else {
            continue;
        };
        // Every system limits these two, nearly always with room to spare.
        let is_tight = match resource {
            LimitedResource::OpenFiles => value < ENOUGH_OPEN_FILES,
            LimitedResource::Processes => {
                value < native::thread_count().unwrap_or(0) + MOST_THREADS as u64
            }
            // There it is always limited, and the linker sets a program's stack.
            LimitedResource::Stack => !cfg!(target_os = "macos"),
            _ => true,
        };
        if is_tight {
            limits.push(InheritedLimit { resource, value });
        }
    }
    limits
}

/// Lifts this process's soft limits, for the sake of the programs that it starts.
pub fn raise_soft_limits() {
    for resource in LimitedResource::ALL {
        let Rlimit { current, maximum } = getrlimit(resource.in_kernel());
        let Some(soft) = current else {
            continue;
        };
        let raised = match resource {
            // Each run gets a stack limit of its own, and a C library sizes threads' stacks by it.
            LimitedResource::Stack => continue,
            LimitedResource::OpenFiles => {
                Some(soft.max(USUAL_OPEN_FILES).min(maximum.unwrap_or(UNLIMITED)))
            }
            _ => maximum,
        };
        if raised != current {
            let current = raised;
            let _ = setrlimit(resource.in_kernel(), Rlimit { current, maximum });
        }
    }
}

/// The limits that the kernel keeps. Memory is not among them: under `RLIMIT_AS` a refused
/// allocation looks like any crash, and Java and Node do not even start.
pub struct KernelLimits {
    stack: u64,
    cpu_seconds: u64,
    file_size: u64,
}

impl KernelLimits {
    /// `RLIMIT_CPU` counts whole seconds and may fire early, so it is set `spare_seconds` late.
    pub fn new(launch: &Launch, spare_seconds: u64) -> Self {
        let cpu_seconds = launch.cpu.as_secs() + 1 + spare_seconds;
        Self {
            // macOS takes only whole pages.
            stack: launch
                .stack
                .unwrap_or(launch.memory)
                .max(1 << 20)
                .next_multiple_of(rustix::param::page_size() as u64),
            cpu_seconds,
            file_size: launch.file_size,
        }
    }

    /// Safe to call between `fork` and `exec`.
    pub fn apply(&self) -> io::Result<()> {
        lower_limit(Resource::Stack, self.stack, UNLIMITED)?;
        lower_limit(Resource::Cpu, self.cpu_seconds, self.cpu_seconds + 1)?;
        lower_limit(Resource::Fsize, self.file_size, self.file_size)
    }
}

/// Sets a limit, as far as the inherited hard limit allows. Safe to call between `fork` and `exec`.
pub fn lower_limit(resource: Resource, soft: u64, hard: u64) -> io::Result<()> {
    let ceiling = getrlimit(resource).maximum;
    let capped = |value: u64| match ceiling {
        Some(ceiling) => Some(value.min(ceiling)),
        None if value == UNLIMITED => None,
        None => Some(value),
    };
    let limit = Rlimit {
        current: capped(soft),
        maximum: capped(hard),
    };
    Ok(setrlimit(resource, limit)?)
}
