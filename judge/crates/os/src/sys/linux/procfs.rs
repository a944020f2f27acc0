//! What `/proc` tells about a process and its threads.

use std::fs;
use std::sync::LazyLock;
use std::time::Duration;

pub fn own_pid() -> i32 {
    std::process::id() as i32
}

pub fn numbered_entries(folder: &str) -> impl Iterator<Item = i32> + use<> {
    // A process may end at any moment, so what cannot be read is left out.
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

pub fn threads(pid: i32) -> impl Iterator<Item = i32> {
    numbered_entries(&format!("/proc/{pid}/task"))
}

pub fn children(parent: i32) -> Vec<i32> {
    static KERNEL_LISTS_CHILDREN: LazyLock<bool> =
        LazyLock::new(|| fs::exists("/proc/thread-self/children").unwrap_or(false));
    if !*KERNEL_LISTS_CHILDREN {
        return children_by_search(parent);
    }

    let mut children = Vec::new();
    for thread in threads(parent) {
        if let Ok(list) = fs::read_to_string(format!("/proc/{parent}/task/{thread}/children")) {
            children.extend(list.split_whitespace().flat_map(str::parse::<i32>));
        }
    }
    children
}

/// For a kernel that was built without CONFIG_PROC_CHILDREN.
fn children_by_search(parent: i32) -> Vec<i32> {
    let is_child = |pid: &i32| Stat::of(*pid).is_some_and(|stat| stat.parent == parent);
    numbered_entries("/proc").filter(is_child).collect()
}

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    /// On a CPU, or in the queue for one.
    Runnable,
    /// Stopped by a signal or a debugger, or waiting for a disk.
    Held,
    Ended,
    Asleep,
}

/// The fields of `/proc/PID/stat` that we use.
pub struct Stat {
    pub state: State,
    pub parent: i32,
    pub session: i32,
    /// CPU time and page faults of the children that it has waited for.
    pub waited_cpu: Duration,
    pub waited_faults: u64,
    pub threads: usize,
    pub start_time: u64,
}

impl Stat {
    pub fn of(pid: i32) -> Option<Self> {
        Self::read(&format!("/proc/{pid}/stat"))
    }

    /// Unlike [`Stat::of`], this does not make the kernel add up all of the process's threads.
    pub fn of_thread(thread: i32) -> Option<Self> {
        Self::read(&format!("/proc/{thread}/task/{thread}/stat"))
    }

    fn read(path: &str) -> Option<Self> {
        let line = fs::read(path).ok()?;
        // The program chooses its name, brackets and all, so fields count from the last one.
        let after_name = line.rsplit(|&byte| byte == b')').next()?;
        let fields: Vec<&str> = str::from_utf8(after_name).ok()?.split(' ').collect();
        // The numbers are those of `man proc_pid_stat`, where the name is field 2.
        let field = |number: usize| fields.get(number - 2)?.parse::<u64>().ok();
        let tick = Duration::from_secs(1) / rustix::param::clock_ticks_per_second() as u32;

        Some(Self {
            state: match *fields.get(1)? {
                "R" => State::Runnable,
                "T" | "t" | "D" => State::Held,
                "Z" => State::Ended,
                _ => State::Asleep,
            },
            parent: field(4)? as i32,
            session: field(6)? as i32,
            waited_cpu: tick * (field(16)? + field(17)?) as u32,
            waited_faults: field(11)?,
            threads: field(20)? as usize,
            start_time: field(22)?,
        })
    }

    /// A thread of this process, whose number is `pid`, that runs or wants to.
    pub fn runnable_thread(&self, pid: i32) -> Option<i32> {
        if self.state == State::Runnable {
            return Some(pid);
        }
        if self.threads <= 1 {
            return None;
        }
        threads(pid).find(|&thread| {
            Self::of_thread(thread).is_some_and(|stat| stat.state == State::Runnable)
        })
    }

    /// The state is the first thread's, which may end before the others.
    pub fn has_ended(&self) -> bool {
        self.state == State::Ended && self.threads <= 1
    }
}

/// The scheduler's totals for one thread.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Schedule {
    pub running: Duration,
    /// A wait for a CPU is added only once it is over.
    pub queued: Duration,
}

impl Schedule {
    /// It is all zero on a kernel that keeps no such figures.
    pub fn of(thread: i32) -> Self {
        let line = fs::read_to_string(format!("/proc/{thread}/schedstat")).unwrap_or_default();
        let mut times = line
            .split(' ')
            .flat_map(str::parse)
            .map(Duration::from_nanos);
        Self {
            running: times.next().unwrap_or_default(),
            queued: times.next().unwrap_or_default(),
        }
    }
}
