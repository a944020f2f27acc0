//! One run of a program, as a caller asks for it.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::Duration;

use judge_model::{Caller, Limits, MIB, Program, Stream};
use judge_os::sys::{self, Launch};

/// Stops a memory hog within about 10 MiB.
const SAMPLE_PERIOD: Duration = Duration::from_millis(10);
/// An interactor's limits are generous, and each look at it slows the interaction.
const INTERACTORS_SAMPLE_PERIOD: Duration = Duration::from_millis(50);
/// A compiler is several large processes, whose shared pages take long to count.
const BUILDS_SAMPLE_PERIOD: Duration = Duration::from_millis(100);

/// A folder to work in. A solution and its checker or interactor never share one.
#[derive(Clone, Copy, PartialEq)]
pub enum WorkFolder {
    Solution,
    Tool,
}

/// Gets what a program prints, as it comes.
pub type Show<'a> = &'a dyn Fn(Stream, &[u8]);

/// One run of a program.
pub struct Invocation<'a> {
    pub program: &'a Program,
    pub work_folder: WorkFolder,
    pub limits: Limits,
    /// The CPU time at which it is ended.
    pub cpu_cutoff: Duration,
    /// The wall time at which it is ended.
    pub wall: Duration,
    pub args: Vec<OsString>,
    pub env: Vec<(OsString, OsString)>,
    /// Files that it may read on this run.
    pub readable: Vec<PathBuf>,
    /// A folder to work and write in, instead of the work folder.
    pub folder: Option<&'a Path>,
    /// It uses files in the work folder, so even a command starts there.
    pub needs_work_folder: bool,
    /// The bytes that the judge put in the work folder.
    pub preloaded: u64,
    /// After any other end, the machine is suspected before the program is.
    pub good_exits: &'static [i32],
    /// It gets each stream up to the output limit.
    pub show: Option<Show<'a>>,
}

impl<'a> Invocation<'a> {
    pub fn new(program: &'a Program, work_folder: WorkFolder, limits: Limits) -> Self {
        let wall = match work_folder {
            WorkFolder::Solution => limits.wall(),
            // A tool that hangs should not hold up the run for twice its generous limit.
            WorkFolder::Tool => limits.time + Duration::from_secs(1),
        };
        Self {
            program,
            work_folder,
            limits,
            cpu_cutoff: limits.time,
            wall,
            args: Vec::new(),
            env: Vec::new(),
            readable: Vec::new(),
            folder: None,
            needs_work_folder: false,
            preloaded: 0,
            good_exits: &[0],
            show: None,
        }
    }

    /// Only a build works in a folder of its own.
    pub(super) fn is_build(&self) -> bool {
        self.folder.is_some()
    }

    /// The order for a helper. `partner` is the helper of the other side of an interaction.
    pub(super) fn launch(&self, work_folder: &Path, partner: Option<i32>) -> Launch {
        let scratch = self.folder.unwrap_or(work_folder);
        let (mut argv, folder) = match self.as_typed() {
            Some(caller) => (caller.argv.clone(), caller.folder.as_path()),
            None => (self.own_argv(), scratch),
        };
        argv.extend(self.args.iter().map(|word| sys::within_code_page(word)));

        let mut readable = Vec::new();
        let mut readable_once = Vec::new();
        if self.program.sandboxed {
            let always = sys::system_folders().iter().chain(&self.program.readable);
            readable.extend(always.map(OsString::from));
            readable_once.extend(self.readable.iter().map(OsString::from));
        }

        Launch {
            stack: self.limits.stack,
            argv,
            env: environment_variables(self.program, &self.env, scratch),
            folder: folder.into(),
            scratch: scratch.into(),
            readable,
            readable_once,
            surroundings: self
                .program
                .surroundings
                .iter()
                .map(OsString::from)
                .collect(),
            listable: self.program.listable.iter().map(OsString::from).collect(),
            cpu: self.cpu_cutoff,
            wall: self.wall,
            memory: self.limits.memory,
            // One byte more shows that the limit was passed, to a program that ignores SIGXFSZ too.
            file_size: self.limits.output + 1,
            scratch_size: self.limits.output + self.preloaded,
            is_build: self.is_build(),
            good_exits: self.good_exits.into(),
            judge_thread: sys::thread_id(),
            partner,
            sample_period: match (partner, self.work_folder) {
                (Some(_), WorkFolder::Tool) => INTERACTORS_SAMPLE_PERIOD,
                _ if self.is_build() => BUILDS_SAMPLE_PERIOD,
                _ => SAMPLE_PERIOD,
            },
        }
    }

    /// A user's command runs as it was typed and where it was typed, unless it must be elsewhere.
    fn as_typed(&self) -> Option<&Caller> {
        if self.program.sandboxed || self.needs_work_folder {
            return None;
        }
        self.program.caller.as_ref()
    }

    fn own_argv(&self) -> Vec<OsString> {
        let argv = &self.program.argv;
        // Braces in a user's command are not placeholders.
        if self.program.caller.is_some() {
            return argv.clone();
        }
        let fill_in = |word| with_limits(word, &self.limits);
        argv.iter().map(fill_in).collect()
    }
}

/// `NAME=value` for every variable. The program's replace the fixed ones, and `extra` replaces both.
pub fn environment_variables(
    program: &Program,
    extra: &[(OsString, OsString)],
    scratch: &Path,
) -> Vec<OsString> {
    let fixed = [
        ("PATH", sys::SYSTEM_PATH.as_os_str()),
        ("LANG", OsStr::new("C.UTF-8")),
        ("TZ", OsStr::new("UTC0")),
        ("HOME", scratch.as_os_str()),
    ];
    let of_system = sys::system_variables(scratch);

    let mut all = BTreeMap::new();
    for (name, value) in fixed {
        all.insert(OsStr::new(name), value);
    }
    for (name, value) in &of_system {
        all.insert(OsStr::new(name), value);
    }
    for (name, value) in program.env.iter().chain(extra) {
        all.insert(name.as_os_str(), value.as_os_str());
    }

    let assignment = |(name, value): (&OsStr, &OsStr)| [name, value].join(OsStr::new("="));
    all.into_iter().map(assignment).collect()
}

/// Fills in the limits for runtimes that size their own heap and stack.
pub fn with_limits(argument: &OsString, limits: &Limits) -> OsString {
    let text = match argument.to_str() {
        Some(text) if text.contains('{') => text,
        _ => return argument.clone(),
    };

    let memory_mib = limits.memory.div_ceil(MIB);
    // A collector splits its heap, so one the size of the limit could not hold that much.
    let heap_mib = (2 * memory_mib).max(128);
    let stack_mib = memory_mib.min(1024);
    // A little under the real stack, so that a runtime notices an overflow before the kernel does.
    let stack_kib = stack_mib * 960;

    text.replace("{memory_mib}", &memory_mib.to_string())
        .replace("{heap_mib}", &heap_mib.to_string())
        .replace("{stack_mib}", &stack_mib.to_string())
        .replace("{stack_kib}", &stack_kib.to_string())
        .into()
}
