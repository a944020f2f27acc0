//! Runs a program on many small inputs, by forking it once it is loaded. Only searches do this, to sift their
//! candidates: no verdict comes from it, and whatever a search reports is run again in the usual way.
//!
//! To the sandbox, a batch is one run. Its stdin has words that each end with a 0 byte: the limits, and for each run
//! a variable, the arguments and the input. `server.c` or `server.py` prints how each run ended, and its output.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use judge_model::{Limits, MIB, Program, Result, Rules, Task};
use judge_os::sys;
use judge_run::compare::{Bytes, Pair};
use judge_run::run::{Invocation, Output, WorkFolder, Worker};

use crate::build::Builder;

/// An input must fit into a pipe.
pub const LARGEST_INPUT: usize = 60 << 10;
const LARGEST_OUTPUT: u64 = MIB / 4;
/// What is left of a batch after so long is not run.
const TIME_OF_BATCH: Duration = Duration::from_secs(2);
const GREETING: &[u8] = b"forked\n";

/// It knows how to make programs fork themselves, as far as this machine can.
#[derive(Clone, Default)]
pub struct Forker {
    library: Option<PathBuf>,
}

/// A program that was seen to fork itself.
pub struct Forking(Program);

#[derive(Default)]
pub struct Run<'a> {
    /// As `NAME=VALUE`.
    pub variable: String,
    /// As many for each run of a batch.
    pub args: Vec<String>,
    pub input: &'a [u8],
}

#[derive(Clone, PartialEq)]
pub enum End {
    Printed(Vec<u8>),
    /// It crashed, or broke a limit.
    Failed,
    NotRun,
}

impl End {
    pub fn printed(self) -> Option<Vec<u8>> {
        match self {
            Self::Printed(output) => Some(output),
            Self::Failed | Self::NotRun => None,
        }
    }
}

/// What to do once a run has taken too long, or printed too much.
#[derive(Clone, Copy, PartialEq)]
pub enum AfterSlowRun {
    GoOn,
    Stop,
}

/// Whether a forked run is all that judging by these rules needs.
pub fn suits(rules: &Rules) -> bool {
    let uses_streams = matches!(
        rules.task,
        Task::Batch {
            input_file: None,
            output_file: None
        }
    );
    uses_streams && rules.compares() && rules.extra_files.is_none() && rules.program_args.is_empty()
}

pub fn agrees(rules: &Rules, expected: &Vec<u8>, output: &Vec<u8>) -> bool {
    let pair = Pair::new(expected, output, 0, rules.comparison.marks);
    pair.and_then(|it| it.agrees(&rules.comparison))
        .unwrap_or(false)
}

impl Forker {
    pub fn new(builder: &Builder, worker: &mut Worker) -> Self {
        let library = || builder.library(worker, include_str!("server.c"), false);
        Self {
            library: sys::CAN_PRELOAD.then(library).flatten(),
        }
    }

    /// None, for a program that it does not suit, such as one that is linked statically.
    pub fn prepare(&self, worker: &mut Worker, program: &Program) -> Option<Forking> {
        let is_own_build = program.caller.is_none() && program.outputs.is_none();
        if !sys::CAN_PRELOAD || !is_own_build || program.has_checks {
            return None;
        }
        let mut program = program.clone();
        match program.language.as_deref() {
            Some("python" | "pypy") => {
                let script = program.argv.len() - 1;
                program.argv.splice(
                    script..script,
                    ["-c".into(), include_str!("server.py").into()],
                );
            }
            Some("c" | "cpp" | "rust") | None => {
                program.preload(self.library.as_ref()?);
                // Else each child would look up the library's functions again.
                program.env.push(("LD_BIND_NOW".into(), "1".into()));
            }
            Some(_) => return None,
        }
        let forking = Forking(program);
        let replies = forking.ask(worker, &[], Limits::default(), AfterSlowRun::Stop);
        (replies.ok()? == GREETING).then_some(forking)
    }
}

impl Forking {
    /// One end for each run. The limits hold for each by itself.
    pub fn run(
        &self,
        worker: &mut Worker,
        runs: &[Run],
        limits: Limits,
        after: AfterSlowRun,
    ) -> Vec<End> {
        let replies = self.ask(worker, runs, limits, after).unwrap_or_default();
        let mut rest = replies.strip_prefix(GREETING).unwrap_or_default();
        let mut next = || {
            let (heading, tail) = rest.split_at(rest.iter().position(|it| *it == b'\n')?);
            let (end, length) = str::from_utf8(heading).ok()?.split_once(' ')?;
            let (output, tail) = tail[1..].split_at_checked(length.parse().ok()?)?;
            rest = tail;
            Some(if end == "0" {
                End::Printed(output.into())
            } else {
                End::Failed
            })
        };
        runs.iter().map(|_| next().unwrap_or(End::NotRun)).collect()
    }

    fn ask(
        &self,
        worker: &mut Worker,
        runs: &[Run],
        limits: Limits,
        after: AfterSlowRun,
    ) -> Result<Vec<u8>> {
        let (microseconds, most_output) =
            (limits.time.as_micros(), limits.output.min(LARGEST_OUTPUT));
        let (most_kib, stops, count) = (
            limits.memory >> 10,
            u8::from(after == AfterSlowRun::Stop),
            runs.len(),
        );
        let mut orders = Vec::from(format!(
            "{microseconds}\0{most_kib}\0{most_output}\0{stops}\0{count}\0"
        ));
        for Run {
            variable,
            args,
            input,
        } in runs
        {
            let words = String::from_iter(args.iter().map(|word| format!("{word}\0")));
            let _ = write!(
                orders,
                "{variable}\0{}\0{words}{}\0",
                args.len(),
                input.len()
            );
            orders.extend(*input);
        }

        let of_batch = Limits {
            time: if runs.is_empty() {
                TIME_OF_BATCH / 4
            } else {
                TIME_OF_BATCH
            },
            output: (count as u64 + 1) * (most_output + 32),
            ..limits
        };
        let mut run = Invocation::new(&self.0, WorkFolder::Solution, of_batch);
        run.env
            .push(("JUDGE_FORK".into(), orders.len().to_string().into()));
        run.args = runs
            .first()
            .into_iter()
            .flat_map(|it| &it.args)
            .map(Into::into)
            .collect();
        let orders = worker.write_private("orders", &orders)?;
        let mut output = Output::new(worker.private_file("output")?, None);
        worker.run(&run, Some(&orders), Some(&mut output))?;
        Ok(output.slice(0..output.size()).unwrap_or_default())
    }
}
