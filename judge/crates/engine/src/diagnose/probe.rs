//! Watches a program from inside, and turns what is written down there into the user's lines.
//!
//! A compiled program gets the library of `probe.c`. An interpreter samples itself, by its language's `sampler`.

use std::collections::{BTreeSet, HashMap};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use judge_model::{Limits, Program, Result};
use judge_os::sys;
use judge_run::compare::Bytes;
use judge_run::run::{Invocation, Output, WorkFolder, Worker};

use super::inquiry::{Inquiry, Replay};
use super::own_files::Place;
use super::traceback;
use crate::build::{Builder, Profile};

/// In the program's folder.
pub const LOG: &str = ".judge-probe";
pub const SYMBOLIZER: &str = "addr2line";

#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Time,
    Memory,
    Files,
}

/// Where the program was at one moment.
pub struct Sample {
    pub occasion: Occasion,
    /// Its frames in the user's files, the innermost first.
    pub frames: Vec<Frame>,
    /// The functions of libraries that it was inside.
    pub inside: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    Tick { stack_bytes: u64 },
    Allocation { bytes: u64 },
    Growth { bytes: u64 },
}

#[derive(Clone)]
pub struct Frame {
    pub place: Place,
    pub function: Option<String>,
}

pub fn library(builder: &Builder, worker: &mut Worker, sandboxed: bool) -> Option<PathBuf> {
    if !sys::CAN_PRELOAD {
        return None;
    }
    builder.library(worker, include_str!("probe.c"), sandboxed)
}

/// The program with the probe in it, or as it is where there is no probe.
pub fn attach(inquiry: &mut Inquiry, program: &Program, subject: Subject) -> Program {
    let mut program = program.clone();
    let Some(library) = library(inquiry.builder, inquiry.worker, program.sandboxed) else {
        inquiry.is_lasting &= !sys::CAN_PRELOAD;
        return program;
    };
    let subject = match subject {
        Subject::Time => "time",
        Subject::Memory => "memory",
        Subject::Files => "files",
    };
    program.preload(&library);
    program.env.push(("JUDGE_PROBE".into(), subject.into()));
    program
}

/// Runs the program under its language's way of sampling. Without one, there are no samples.
pub fn sample(
    inquiry: &mut Inquiry,
    subject: Subject,
    limits: Limits,
) -> Result<(Replay, Vec<Sample>)> {
    let language = inquiry.language;
    let mut program = Program::clone(&inquiry.plain);
    if !language.sampler.is_empty() && sys::CAN_SAMPLE_INTERPRETERS {
        let last = program.argv.len() - 1;
        let sampler = language.sampler.iter().map(OsString::from);
        program.argv.splice(last..last, sampler);
        if subject == Subject::Memory {
            let most = inquiry.limits.memory.to_string();
            program.env.push(("JUDGE_PROBE_MEMORY".into(), most.into()));
        }
        return sample_interpreter(inquiry, &program, limits);
    }

    if sys::CAN_PRELOAD
        && !language.sampled.is_empty()
        && let Some(sampled) = inquiry.build(Profile::Sampled)?
    {
        program = attach(inquiry, &sampled, subject);
    }
    let replay = inquiry.replay(&program, limits)?;
    let samples = of_executable(inquiry, program.argv[0].as_ref(), &replay.probe_log)?;
    Ok((replay, samples))
}

/// A sample that falls into the making of a frame can crash Python, which is not the program's fault.
fn sample_interpreter(
    inquiry: &mut Inquiry,
    program: &Program,
    limits: Limits,
) -> Result<(Replay, Vec<Sample>)> {
    let mut samples = Vec::new();
    for _ in 0..2 {
        let replay = inquiry.replay(program, limits)?;
        samples.extend(of_interpreter(inquiry, &replay.probe_log));
        if !matches!(replay.ending, Some(sys::Ending::Signal(_))) {
            return Ok((replay, samples));
        }
    }
    let plain = inquiry.plain.clone();
    Ok((inquiry.replay(&plain, limits)?, samples))
}

/// Python's `faulthandler` writes a heading and then the frames, for each sample.
fn of_interpreter(inquiry: &Inquiry, log: &str) -> Vec<Sample> {
    let mut samples = Vec::new();
    for stack in log.split("(most recent call first").skip(1) {
        let frame = |line: &str| {
            Some(Frame {
                place: inquiry.files.place_in(line)?,
                function: traceback::function_in(line),
            })
        };
        samples.push(Sample {
            occasion: Occasion::Tick { stack_bytes: 0 },
            frames: stack.lines().filter_map(frame).collect(),
            inside: Vec::new(),
        });
    }
    samples
}

/// What one address stands for. Inlining makes that several frames.
#[derive(Default)]
struct Located {
    own: Vec<Frame>,
    /// The libraries' functions that lie further in than any of `own`.
    inside: Vec<String>,
}

fn of_executable(inquiry: &mut Inquiry, executable: &Path, log: &str) -> Result<Vec<Sample>> {
    let words = log.lines().flat_map(|line| line.split(' ').skip(2));
    let addresses: BTreeSet<u64> = words.filter_map(hexadecimal).collect();
    if addresses.is_empty() {
        return Ok(Vec::new());
    }
    let located = locate(inquiry, executable, &addresses)?;

    let mut samples = Vec::new();
    for line in log.lines() {
        let mut words = line.split(' ');
        let occasion = match (words.next(), words.next().and_then(hexadecimal)) {
            (Some("S"), Some(stack_bytes)) => Occasion::Tick { stack_bytes },
            (Some("A"), Some(bytes)) => Occasion::Allocation { bytes },
            (Some("G"), Some(bytes)) => Occasion::Growth { bytes },
            _ => continue,
        };
        let (mut frames, mut inside) = (Vec::new(), Vec::new());
        for word in words {
            if let Some(name) = word.strip_prefix('@') {
                inside.push(name.to_owned());
            } else if let Some(found) = hexadecimal(word).and_then(|it| located.get(&it)) {
                if frames.is_empty() {
                    inside.extend(found.inside.iter().cloned());
                }
                frames.extend(found.own.iter().cloned());
            }
        }
        samples.push(Sample {
            occasion,
            frames,
            inside,
        });
    }
    Ok(samples)
}

fn hexadecimal(word: &str) -> Option<u64> {
    u64::from_str_radix(word, 16).ok()
}

fn locate(
    inquiry: &mut Inquiry,
    executable: &Path,
    addresses: &BTreeSet<u64>,
) -> Result<HashMap<u64, Located>> {
    let asked: String = addresses.iter().map(|it| format!("{it:x}\n")).collect();
    let answer = inspect(inquiry, SYMBOLIZER, "-afiCe", executable, &asked)?;

    // Each address is followed by two lines for each frame: its function, and its place.
    let mut located = HashMap::new();
    for block in format!("\n{answer}").split("\n0x").skip(1) {
        let lines: Vec<&str> = block.lines().collect();
        let Some(address) = lines.first().copied().and_then(hexadecimal) else {
            continue;
        };
        let mut found = Located::default();
        for pair in lines[1..].chunks_exact(2) {
            match inquiry.files.place_in(pair[1]) {
                Some(place) => {
                    let function = plain_name(pair[0]).filter(|it| inquiry.files.mention(it));
                    found.own.push(Frame { place, function });
                }
                None if found.own.is_empty() => found.inside.push(pair[0].to_owned()),
                None => {}
            }
        }
        located.insert(address, found);
    }
    Ok(located)
}

/// `dfs` for `Tree::dfs(int, int)`.
fn plain_name(function: &str) -> Option<String> {
    let name = function
        .split(['(', '<'])
        .next()?
        .rsplit([':', ' '])
        .next()?;
    let is_name = name.chars().all(|c| c.is_alphanumeric() || c == '_');
    let is_lambda = name == "operator" || function.contains("lambda");
    (is_name && !name.is_empty() && !is_lambda).then(|| name.to_owned())
}

/// What one of the binutils prints about an executable, which is untrusted file. Empty without that tool.
pub fn inspect(
    inquiry: &mut Inquiry,
    tool: &str,
    options: &str,
    executable: &Path,
    stdin: &str,
) -> Result<String> {
    let Ok(tool) = inquiry.builder.tool(tool) else {
        inquiry.is_lasting = false;
        return Ok(String::new());
    };
    let mut argv = vec![tool.executable.clone().into_os_string()];
    argv.extend(options.split(' ').map(OsString::from));
    argv.push(executable.into());
    let program = Program {
        argv,
        readable: [tool.readable.as_slice(), &[executable.to_owned()]].concat(),
        sandboxed: inquiry.plain.sandboxed,
        ..Program::default()
    };

    let worker = &mut *inquiry.worker;
    let input = worker.write_private("addresses", stdin.as_bytes())?;
    let mut output = Output::new(worker.private_file("symbols")?, None);
    let run = Invocation::new(&program, WorkFolder::Tool, Limits::TOOL);
    worker.run(&run, Some(&input), Some(&mut output))?;
    let printed = output.slice(0..output.size()).unwrap_or_default();
    Ok(String::from_utf8_lossy(&printed).into_owned())
}

/// The place with the greatest sum of weights, and that sum.
pub fn heaviest(weights: impl IntoIterator<Item = (Place, u64)>) -> Option<(Place, u64)> {
    let mut sums = std::collections::BTreeMap::new();
    for (place, weight) in weights {
        let sum: &mut u64 = sums.entry(place).or_default();
        *sum = sum.saturating_add(weight);
    }
    sums.into_iter().max_by_key(|(_, sum)| *sum)
}
