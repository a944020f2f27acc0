//! How each kind of checker and interactor is called, and what its end means.

mod folder;
mod kattis;
mod testlib;
mod worded;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use judge_model::{
    Checker, CheckerFault, Credit, Error, Program, Protocol, Reason, Result, Role, Rules, Verdict,
    message, text,
};
use judge_os::sys::Ending;
use judge_run::compare::Bytes;
use judge_run::run::{Execution, Invocation, Output, Tail, WorkFolder, Worker};

use super::Ruling;
use super::ending::tool_failure;
pub use folder::{Author, furnish, lay_out, own_data};
use testlib::is_rejection;

/// What a shell exits with when it cannot run a command, or a signal has killed that.
const SHELL_FAILURES: std::ops::Range<i32> = 126..255;
const STDOUT_BYTES: u64 = 1024;
const MESSAGE_COLUMNS: usize = 1000;

pub struct Files {
    pub input: PathBuf,
    /// The solution's output for a checker; the result file for an interactor.
    pub output: PathBuf,
    pub answer: PathBuf,
}

/// How to start a checker or an interactor.
pub fn invocation<'a>(
    worker: &mut Worker,
    program: &'a Program,
    checker: &Checker,
    rules: &Rules,
    files: &Files,
) -> Result<Invocation<'a>> {
    let mut run = Invocation::new(program, WorkFolder::Tool, checker.limits);
    let paths = [&files.input, &files.output, &files.answer];
    run.readable = paths.map(PathBuf::clone).into();

    let [input, output, answer] = paths.map(OsString::from);
    match checker.protocol {
        Protocol::Testlib(_) | Protocol::Worded(_) => run.args = vec![input, output, answer],
        Protocol::Hustoj | Protocol::HustojPercent | Protocol::Cms => {
            run.args = vec![input, answer, output]
        }
        Protocol::HustojInteractor | Protocol::Qduoj => run.args = vec![input, output],
        Protocol::Syzoj => {}
        Protocol::Lemon => {
            let folder = worker.work_folder(WorkFolder::Tool)?;
            let worth = worded::lemons_worth(rules.worth).to_string();
            run.args = vec![input, output, answer, worth.into()];
            let written = [worded::LEMONS_SCORE, worded::LEMONS_MESSAGE];
            run.args
                .extend(written.map(|name| folder.join(name).into()));
        }
        Protocol::Kattis(_) => {
            // Validators append a file's name to this, so it must end with a separator.
            let feedback_folder = worker.work_folder(WorkFolder::Tool)?.join("");
            run.args = vec![input, answer, feedback_folder.into()];
            run.good_exits = &[kattis::ACCEPTED];
        }
        Protocol::Environment => {
            run.env = vec![
                ("INPUT".into(), input),
                ("ACTUAL_OUTPUT".into(), output),
                ("EXPECTED_OUTPUT".into(), answer),
            ];
        }
    }
    run.args.extend(checker.args.iter().map(Into::into));
    Ok(run)
}

/// The file that a checker reads on stdin.
pub fn stdin(protocol: Protocol, files: &Files) -> Option<&Path> {
    match protocol {
        Protocol::Kattis(_) => Some(&files.output),
        _ => None,
    }
}

/// Whether an interactor that ended like this may have given any credit.
pub fn may_accept(protocol: Protocol, ending: Ending) -> bool {
    match protocol {
        Protocol::Kattis(_) => ending == Ending::Exit(kattis::ACCEPTED),
        Protocol::HustojInteractor => ending == Ending::Exit(0),
        _ => matches!(ending, Ending::Exit(testlib::OK | testlib::POINTS)),
    }
}

/// What a checker or an interactor decided. If it broke down, that is never the solution's fault.
pub fn ruling(
    worker: &mut Worker,
    role: Role,
    checker: &Checker,
    rules: &Rules,
    execution: &Execution,
    stdout: Option<&Output>,
) -> Result<Ruling> {
    let folder = worker.work_folder(WorkFolder::Tool)?;
    let printed = stdout.and_then(|stdout| stdout.slice(0..STDOUT_BYTES).ok());
    let printed = printed.unwrap_or_default();
    let message = message(checker.protocol, &folder, execution, &printed);
    let words = one_line(match checker.protocol {
        Protocol::Testlib(_) => testlib::from_verdict_on(&message),
        _ => &message,
    });

    match decide(checker, rules.worth, &folder, execution, &printed) {
        Ok(Decision { verdict, credit }) => Ok(Ruling {
            verdict,
            reason: reason(role, verdict, &words, execution),
            credit,
            mismatch: None,
            note: None,
        }),
        Err(fault) if words.is_empty() => Err(Error::judge(message!(
            "CheckError-CheckerFailed",
            role,
            fault
        ))),
        Err(fault) => Err(Error::judge(message!(
            "CheckError-CheckerFailedSaying",
            role,
            fault,
            words,
            refusal = execution.refusal()
        ))),
    }
}

fn decide(
    checker: &Checker,
    worth: Option<f64>,
    folder: &Path,
    execution: &Execution,
    stdout: &[u8],
) -> Result<Decision, CheckerFault> {
    if let Some(failure) = tool_failure(execution, &checker.limits) {
        return Err(failure.into());
    }
    let Ending::Exit(code) = execution.usage.ending else {
        return Err(CheckerFault::Stopped);
    };

    let stderr = &execution.stderr;
    match checker.protocol {
        Protocol::Testlib(scale) => {
            let message = message(checker.protocol, folder, execution, stdout);
            testlib::decide(
                code,
                &String::from_utf8_lossy(&message),
                stderr,
                scale,
                worth,
            )
        }
        Protocol::Kattis(score_files) => kattis::decide(code, folder, score_files, worth),
        Protocol::HustojPercent if code <= 100 => Ok(Decision::share(f64::from(code) / 100.0)),
        Protocol::Worded(dialect) => worded::decide(dialect, code, stderr, worth),
        Protocol::Lemon if code == 0 => worded::by_lemons_file(folder, worth),
        Protocol::Cms if code == 0 => worded::by_stdout(stdout, 1.0),
        Protocol::Syzoj if code == 0 => worded::by_stdout(stdout, 100.0),
        Protocol::Hustoj | Protocol::HustojInteractor | Protocol::Qduoj | Protocol::Environment => {
            match code {
                0 => Ok(Decision::ACCEPTED),
                _ if SHELL_FAILURES.contains(&code) => Err(CheckerFault::UnknownCode { code }),
                _ => Decision::rejected_unless_crashed(stderr),
            }
        }
        _ => Err(CheckerFault::UnknownCode { code }),
    }
}

/// The first of these that is not blank: the protocol's message files, stderr and stdout.
fn message(protocol: Protocol, folder: &Path, execution: &Execution, stdout: &[u8]) -> Vec<u8> {
    if protocol == Protocol::Lemon
        && let Some(message) = kattis::read_feedback(&folder.join(worded::LEMONS_MESSAGE))
    {
        return message;
    }
    if matches!(protocol, Protocol::Kattis(_))
        && let Some(message) = kattis::message(folder)
    {
        return message;
    }
    let stderr = execution.stderr.kept();
    if stderr.trim_ascii().is_empty() {
        return stdout.to_vec();
    }
    stderr
}

fn one_line(bytes: &[u8]) -> String {
    let lines = text::visible_lines(bytes.trim_ascii());
    let trimmed: Vec<&str> = lines.iter().map(|line| line.trim()).collect();
    text::clip(&trimmed.join(" "), MESSAGE_COLUMNS)
}

fn reason(role: Role, verdict: Verdict, words: &str, execution: &Execution) -> Option<Reason> {
    let words = testlib::without_verdict(words).to_owned();
    match verdict {
        Verdict::Accepted if words.is_empty() => None,
        Verdict::Accepted => Some(Reason::CheckerSaid {
            words,
            refusal: None,
        }),
        _ if words.is_empty() => Some(Reason::RejectedSilently { role }),
        _ => Some(Reason::CheckerSaid {
            words,
            refusal: execution.refusal(),
        }),
    }
}

/// What Python, Java, Node and Rust print of an uncaught exception or a panic.
const SIGNS_OF_CRASH: [&str; 5] = [
    "Traceback (most recent call last)",
    "Exception in thread \"",
    "\nNode.js v",
    "' panicked at ",
    ") panicked at ",
];

#[derive(Debug, PartialEq)]
pub struct Decision {
    pub verdict: Verdict,
    pub credit: Option<Credit>,
}

impl Decision {
    pub const ACCEPTED: Self = Self {
        verdict: Verdict::Accepted,
        credit: None,
    };
    pub const REJECTED: Self = Self {
        verdict: Verdict::WrongAnswer,
        credit: None,
    };

    /// Anything short of full marks is a wrong answer with partial credit.
    pub fn share(fraction: f64) -> Self {
        if fraction >= 1.0 {
            return Self::ACCEPTED;
        }
        Self {
            verdict: Verdict::WrongAnswer,
            credit: Some(Credit::Fraction(fraction)),
        }
    }

    /// An uncaught exception often exits with 1, which is also the code for a wrong answer.
    pub fn rejected_unless_crashed(stderr: &Tail) -> Result<Self, CheckerFault> {
        // What follows a rejection may quote anything that the solution printed.
        let kept = stderr.kept();
        let said = String::from_utf8_lossy(&kept);
        let own_lines = said
            .split_inclusive('\n')
            .take_while(|line| !is_rejection(line));
        let before_verdict: String = own_lines.collect();
        if SIGNS_OF_CRASH
            .iter()
            .any(|sign| before_verdict.contains(sign))
        {
            return Err(CheckerFault::UncaughtException);
        }
        Ok(Self::REJECTED)
    }
}
