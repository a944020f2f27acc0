//! `judge run`

mod entries;
mod listing;

use judge_tools::{stress, thorough};
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Instant;

use judge_engine::engine::{Entry, Options, Partition, Pictures, Session};
use judge_model::{
    Event, Exit, Lines, Outcome, Plan, ReportKind, Result, Summary, Verdict, message,
};
use judge_report::OutputFormat;
use judge_tools::watch::{Round, Watch};

use super::judging::{self, Judgement};
use crate::request::flags::{DiagnosisArgs, OutputArgs, RuleArgs, RunnerArgs};
use crate::request::targets::{self, Target};
use crate::request::values::parsed_by;
use crate::request::{self, Context, ProgramChoice};

#[derive(clap::Args)]
pub struct Request {
    #[arg(value_name = "PROBLEM")]
    problems: Vec<PathBuf>,
    #[arg(long, value_name = "NAME", conflicts_with = "problems")]
    contest: Option<Option<String>>,
    #[command(flatten)]
    program: ProgramChoice,
    #[arg(long = "case", value_name = "GLOB", allow_hyphen_values = true)]
    cases: Vec<String>,
    #[arg(long, conflicts_with_all = ["cases", "watch", "thorough", "partition", "html", "junit"])]
    list: bool,
    #[arg(long)]
    fail_fast: bool,
    #[arg(long, conflicts_with_all = ["watch", "partition"])]
    thorough: bool,
    #[arg(
        long,
        value_name = "TEXT",
        allow_hyphen_values = true,
        requires = "thorough"
    )]
    constraints: Option<String>,
    #[arg(long, conflicts_with = "partition")]
    watch: bool,
    #[arg(long, value_name = "K/N", value_parser = parsed_by(Partition::from_str))]
    partition: Option<Partition>,
    #[arg(long, help_heading = "running")]
    pub suggest: bool,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub runner: RunnerArgs,
    #[command(flatten)]
    pub diagnosis: DiagnosisArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

impl Request {
    pub fn outputs(&self) -> judge_report::Outputs {
        self.output.outputs(&self.junit, &None)
    }

    pub fn execute(&self, context: &Context) -> Result<Exit> {
        if self.watch {
            let watch = Watch::new(context.cancel, context.events, context.outputs.paths());
            watch.run(|round| self.judge_round(context, round))?;
            return Ok(Exit::Interrupted);
        }
        let mut session = context.session()?;
        let targets = self.targets(&mut session)?;
        if self.list {
            return listing::tell(context, &mut session, &targets);
        }
        let mut entries = entries::of(self, context, &mut session, &targets)?;
        check_outputs(context, &entries)?;
        let partition = match self.partition {
            Some(partition) => Some(partition.apply(&session, &mut entries)?),
            None => None,
        };
        if self.thorough {
            return self.judge_thoroughly(context, &mut session, entries, &targets);
        }
        let Judgement { summary, suspects } =
            self.judge(context, &mut session, &entries, &targets, |_| true)?;
        if entries.is_empty() {
            context
                .events
                .send(Event::warning(None, message!("CommandWarning-EmptyShard")));
        }
        let summary = Summary {
            partition,
            ..summary
        };
        Ok(context.explain_and_finish(&mut session, &suspects, summary))
    }

    fn targets(&self, session: &mut Session) -> Result<Vec<Target>> {
        match &self.contest {
            Some(name) => targets::of_contest(session, name.as_deref()),
            None => targets::resolve_with_files(session, &self.problems),
        }
    }

    fn judge_thoroughly(
        &self,
        context: &Context,
        session: &mut Session,
        mut entries: Vec<Entry>,
        targets: &[Target],
    ) -> Result<Exit> {
        let mut outcomes = Vec::new();
        let Judgement {
            mut summary,
            mut suspects,
        } = self.judge(context, session, &entries, targets, |outcome| {
            // A later check may add a case to it.
            outcomes.push(outcome.clone());
            false
        })?;
        let mut checklists = Vec::new();
        for (entry, mut outcome) in entries.iter_mut().zip(outcomes) {
            let problem = Arc::make_mut(&mut entry.problem);
            let are_inputs_valid =
                stress::apply_constraints(session, problem, self.constraints.as_deref())?;
            let list = thorough::check(session, entry, &outcome, are_inputs_valid)?;
            if let Some(failure) = list.failure {
                summary.verdict = Verdict::of_all([summary.verdict, failure.verdict]);
                outcome.verdict = failure.verdict;
                outcome.cases.push(failure);
            }
            context.events.send(Event::Result(outcome.into()));
            suspects.extend(list.suspects);
            checklists.push(message!(
                "ShapeNews-Checklist",
                problem = entry.problem.name,
                lines = Lines(list.findings)
            ));
        }
        context.explain(session, &suspects, summary.command);
        for checklist in checklists {
            context.events.send(Event::news(checklist));
        }
        Ok(context.finish(summary))
    }

    fn judge_round(&self, whole: &Context, round: &mut Round) -> Result<()> {
        let cancel = round.cancel.clone();
        let context = &Context {
            cancel: &cancel,
            started: Instant::now(),
            ..*whole
        };
        let mut session = context.session()?;
        let targets = self.targets(&mut session)?;
        for target in &targets {
            let settings = &session.builder.settings;
            if target.is_beside_file() {
                round.follow_cases_beside(&target.name, &target.path, settings);
            } else {
                round.follow_problem(&target.name, &target.watched_path(), settings);
            }
        }
        let mut entries = entries::of(self, context, &mut session, &targets)?;
        round.follow_entries(&session, &entries, self.pictures(context))?;
        if let Err(refusal) = check_outputs(context, &entries) {
            return Err(round.give_up(refusal));
        }
        round.select(&mut entries);
        round.announce();
        if entries.is_empty() {
            return Ok(());
        }
        let mut outcomes = Vec::new();
        let Judgement { summary, suspects } =
            self.judge(context, &mut session, &entries, &targets, |outcome| {
                outcomes.push(outcome.clone());
                // A change has cancelled it, and the next round will tell of it.
                !(cancel.is_set() && outcome.verdict == Verdict::Skipped)
            })?;
        round.follow_entries(&session, &entries, self.pictures(context))?;
        if !cancel.is_set() {
            round.remember(&outcomes);
            context.explain_and_finish(&mut session, &suspects, summary);
        }
        Ok(())
    }

    fn pictures(&self, context: &Context) -> Pictures {
        if context.outputs.need_pictures(self.partition.is_some()) {
            Pictures::OfFailuresAndSamples
        } else {
            Pictures::None
        }
    }

    fn judge(
        &self,
        context: &Context,
        session: &mut Session,
        entries: &[Entry],
        targets: &[Target],
        is_told: impl FnMut(&Outcome) -> bool + Send,
    ) -> Result<Judgement> {
        let planned = |entry: &Entry| judging::planned(&entry.problem, entry.order.len());
        context.events.send(Event::Started(Plan {
            command: ReportKind::Run,
            problems: entries.iter().map(planned).collect(),
            has_outside_problems: targets.iter().any(|target| !target.in_workspace),
        }));
        let programs = entries.iter().flat_map(|entry| &entry.program);
        context.warn_of_idle_options(&session.builder, programs);
        let options = Options {
            fail_fast: self.fail_fast,
            save_outputs: true,
            keeps_printed: context.outputs.verbose
                && context.outputs.format == OutputFormat::Events,
            pictures: self.pictures(context),
            ..Options::default()
        };
        judging::judge(session, ReportKind::Run, entries, options, is_told)
    }
}

fn check_outputs(context: &Context, entries: &[judge_engine::engine::Entry]) -> Result<()> {
    request::refuse_to_replace_inputs(context.outputs, [], entries)?;
    request::check_reports(context.outputs, &request::Coverage::of(entries))
}
