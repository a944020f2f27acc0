//! Connects a command to Ctrl-C and to its reporters.

use std::time::{Duration, Instant};

use judge_model::{Event, Events, Exit, Result};
use judge_os::sys::{self, Cancel};
use judge_report::{Listening, Locales, OutputFormat, Outputs};

use super::trust;
use crate::request::flags::{DiagnosisArgs, RuleArgs, RunnerArgs};
use crate::request::{self, Context};

/// What a command gets from its surroundings.
pub struct Shell {
    pub cancel: Cancel,
    pub locales: Locales,
}

impl Shell {
    /// Runs a command while reporters listen. Its error is an event too, unless the user can be asked for trust.
    pub fn reporting(
        &self,
        outputs: &Outputs,
        command: impl FnOnce(&Events) -> Result<Exit>,
    ) -> Result<Exit> {
        let listening = Listening::start(outputs, self.locales, request::save_report)?;
        if outputs.format == OutputFormat::Events {
            self.stop_when_unheard();
        }
        let events = listening.events();
        let ended = request::check_report_paths(outputs).and_then(|()| command(events));
        let exit = match ended {
            Ok(exit) => exit,
            Err(error) if error.lacking_trust().is_some() && trust::can_ask() => {
                return listening.finish().ok_or(error);
            }
            Err(error) => {
                let exit = error.exit();
                events.send(Event::Error(error.into()));
                exit
            }
        };
        Ok(listening.finish().unwrap_or(exit))
    }

    /// An editor stops a command by closing its pipe, and one that crashes leaves nothing running.
    fn stop_when_unheard(&self) {
        const PAUSE: Duration = Duration::from_millis(100);
        let cancel = self.cancel.clone();
        super::in_background(move || {
            while !sys::has_stdout_lost_its_reader() {
                std::thread::sleep(PAUSE);
            }
            cancel.interrupt();
        });
    }

    /// [`Shell::reporting`] for a command that judges.
    pub fn judging(
        &self,
        outputs: &Outputs,
        rules: &RuleArgs,
        runner: &RunnerArgs,
        command: impl FnOnce(&Context) -> Result<Exit>,
    ) -> Result<Exit> {
        self.diagnosing(outputs, rules, runner, &DiagnosisArgs::default(), command)
    }

    /// [`Shell::judging`] for a command that looks for the causes of failures too.
    pub fn diagnosing(
        &self,
        outputs: &Outputs,
        rules: &RuleArgs,
        runner: &RunnerArgs,
        diagnosis: &DiagnosisArgs,
        command: impl FnOnce(&Context) -> Result<Exit>,
    ) -> Result<Exit> {
        let mut compile_options = runner.compile_options();
        compile_options.debug = diagnosis.debug;
        self.reporting(outputs, |events| {
            command(&Context {
                cancel: &self.cancel,
                events,
                outputs,
                rules: rules.overrides(),
                sandbox: runner.sandbox(),
                compile_options: &compile_options,
                diagnoses: !diagnosis.no_diagnose,
                suggests: diagnosis.suggest,
                jobs: runner.jobs(),
                started: Instant::now(),
            })
        })
    }
}
