//! What commands share: their common flags, and finding the problems and programs that were named.

mod cases;
mod destinations;
pub mod flags;
mod overwrite;
mod program;
mod rerun;
mod rules;
pub mod targets;
pub mod values;

use std::time::Instant;

pub use cases::choose_cases;
pub use destinations::{check_report_paths, save_report};
use judge_engine::build::{BuildRequest, Builder, CompileOptions, Sandbox};
use judge_engine::diagnose::{self, Suspect};
use judge_engine::engine::Session;
use judge_model::{Event, Events, Exit, ReportKind, Result, Summary, message};
use judge_os::sys::Cancel;
use judge_report::Outputs;
use judge_tools::suggest;
pub use overwrite::{
    Coverage, check_replaceable, check_reports, earlier_report, refuse_to_replace_inputs,
};
pub use program::{ChosenProgram, ProgramChoice, program_by_flag};
pub use rerun::{COMMAND_NAMES, invoked_as};
pub use rules::RuleOverrides;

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
