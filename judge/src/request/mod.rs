//! What commands share: their common flags, and finding the problems and programs that were named.

mod destinations;
pub mod flags;
mod overwrite;
mod program;
mod rules;
pub mod targets;
pub mod values;

use std::time::Instant;

use judge_engine::build::{self, BuildRequest, Builder, CompileOptions, Sandbox};
use judge_engine::diagnose::{self, Suspect};
use judge_engine::engine::Session;
use judge_model::{Event, Events, Exit, ReportKind, Result, Summary, message, text};
use judge_os::sys::{Cancel, RealPath};
use judge_report::Outputs;
use judge_tools::suggest;

pub use destinations::{check_report_paths, save_report};
pub use overwrite::{
    Coverage, check_replaceable, check_reports, earlier_report, refuse_to_replace_inputs,
};
pub use program::{ChosenProgram, ProgramChoice, program_by_flag};
pub use rules::{RuleOverrides, choose_cases};

/// What every command that judges is given.
pub struct Context<'a> {
    pub cancel: &'a Cancel,
    pub events: &'a Events,
    pub outputs: &'a Outputs,
    pub rules: RuleOverrides<'a>,
    pub sandbox: Sandbox,
    pub compile_options: &'a CompileOptions,
    /// The causes of failures are looked for.
    pub diagnoses: bool,
    pub suggests: bool,
    pub jobs: Option<usize>,
    pub started: Instant,
}

impl Context<'_> {
    pub fn session(&self) -> Result<Session> {
        let mut session = Session::new(self.sandbox, self.jobs, self.cancel, self.events)?;
        session.builder.set_options(self.compile_options.clone())?;
        session.expect_reports(self.outputs.paths());
        Ok(session)
    }

    /// Warns of `--std` and its kin where they change no program, and of a missing sandbox.
    /// It must follow [`Event::Started`].
    pub fn warn_of_idle_options<'b>(
        &self,
        builder: &Builder,
        programs: impl IntoIterator<Item = &'b BuildRequest>,
    ) {
        let programs = Vec::from_iter(programs);
        if programs.iter().any(|program| program.misses_sandbox) {
            let warning = message!("CommandWarning-NoSandboxHere");
            self.events.send(Event::warning(None, warning));
        }
        for flag in builder.idle_options(&programs) {
            let warning = message!("CommandWarning-OptionDoesNotApply", flag);
            self.events.send(Event::warning(None, warning));
        }
    }

    /// For a command that runs one program. It must follow [`Event::Started`].
    pub fn warn_about(&self, builder: &Builder, chosen: &ChosenProgram) {
        self.warn_of_idle_options(builder, [&chosen.request]);
        if let Some(warning) = chosen.warning.clone() {
            self.events.send(Event::warning(None, warning));
        }
    }

    /// Ends the report. The summary gains the time taken, and whether the command was interrupted.
    pub fn finish(&self, summary: Summary) -> Exit {
        self.finish_as(self.cancel.is_set(), summary)
    }

    /// [`Context::finish`], after looking for causes. The verdicts stand, so Ctrl-C only ends that search.
    pub fn explain_and_finish(
        &self,
        session: &mut Session,
        suspects: &[Suspect],
        summary: Summary,
    ) -> Exit {
        let interrupted = self.cancel.is_set();
        self.explain(session, suspects, summary.command);
        self.finish_as(interrupted, summary)
    }

    pub fn explain(&self, session: &mut Session, suspects: &[Suspect], command: ReportKind) {
        let mut is_explained = Vec::new();
        if self.diagnoses {
            is_explained = diagnose::explain(session, suspects);
        }
        if self.suggests {
            for of_one_program in suspects.chunk_by(Suspect::is_same_program) {
                suggest::tell(session, self.events, &of_one_program[0]);
            }
        } else if let ([suspect], [false], ReportKind::Run) = (suspects, &is_explained[..], command)
        {
            suggest::offer(session, suspect);
        }
    }

    fn finish_as(&self, interrupted: bool, summary: Summary) -> Exit {
        let summary = Summary {
            interrupted,
            elapsed: Some(self.started.elapsed()),
            ..summary
        };
        let exit = summary.exit();
        self.events.send(Event::Finished(summary.into()));
        exit
    }
}

/// A problem with one of these names needs `run` before it.
pub const COMMAND_NAMES: [&str; 17] = [
    "run",
    "try",
    "verify",
    "stress",
    "harden",
    "answer",
    "generate",
    "export",
    "grade",
    "merge",
    "init",
    "new",
    "listen",
    "bundle",
    "trust",
    "doctor",
    "completions",
];

/// How the user would start the judge again.
pub fn invoked_as() -> String {
    if let Ok(stated) = std::env::var("JUDGE_INVOKED_AS")
        && text::printable(&stated) == stated
    {
        return stated;
    }
    let on_path = build::which("judge".as_ref()).and_then(|found| found.real_path().ok());
    if on_path.is_some() && on_path == std::env::current_exe().and_then(|own| own.real_path()).ok()
    {
        return "judge".into();
    }
    text::shell_command(std::env::args_os().next().unwrap_or_default())
}

impl Context<'_> {
    /// The flags that a rerun must repeat. The program goes last, since `--` takes all that follows.
    pub fn flags_as_typed(&self, program: &ProgramChoice) -> String {
        let sandbox = match self.sandbox {
            Sandbox::Always => " --sandbox",
            Sandbox::Never => " --no-sandbox",
            Sandbox::Usual => "",
        };
        let (rules, options) = (self.rules.as_typed(), self.compile_options.as_typed());
        format!("{rules}{options}{sandbox}{}", program.as_typed())
    }
}
