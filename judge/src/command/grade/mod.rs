//! `judge grade`

mod assignment;
mod class;
mod destinations;

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use judge_engine::engine::{Entry, Options, Partition, Pictures, Reuse, Session};
use judge_model::{
    ClassRecord, Error, Event, Exit, Message, Outcome, Plan, Problem, ReportKind, Result, Summary,
    Unjudged, Warning, message, text,
};
use judge_os::files;
use judge_report::Outputs;
use judge_tools::grade::{
    self, Adjustments, Copies, Marks, OutcomeFile, Pages, PlatformSheet, Roster, Scratch, Student,
};

use super::judging::{self, Judgement};
use crate::request::flags::{DiagnosisArgs, OutputArgs, RuleArgs, RunnerArgs};
use crate::request::values::parsed_by;
use crate::request::{Context, targets};

#[derive(clap::Args)]
pub struct Request {
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[arg(value_name = "PROBLEM")]
    problems: Vec<PathBuf>,
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    #[arg(long, value_name = "FILE", conflicts_with_all = ["roster", "partition"])]
    gradebook: Option<PathBuf>,
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    #[arg(long, value_name = "FILE")]
    adjust: Option<PathBuf>,
    #[arg(long = "weight", value_name = "PROBLEM=N", value_parser = parsed_by(weight))]
    weights: Vec<(String, f64)>,
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    #[arg(long = "student", value_name = "NAME")]
    students: Vec<String>,
    #[arg(long, value_name = "GLOB")]
    unscored: Vec<String>,
    #[arg(long)]
    fresh: bool,
    #[arg(long, value_name = "K/N", value_parser = parsed_by(Partition::from_str))]
    #[arg(conflicts_with_all = ["students", "feedback"])]
    partition: Option<Partition>,
    #[arg(long, help_heading = "running")]
    pub suggest: bool,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub runner: RunnerArgs,
    #[arg(long)]
    no_diagnose: bool,
    #[command(flatten)]
    output: OutputArgs,
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[arg(long, value_name = "FILE")]
    xlsx: Option<PathBuf>,
    #[arg(long, value_name = "FILE", conflicts_with = "partition")]
    out: Option<PathBuf>,
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    #[arg(long, value_name = "DIR")]
    collect: Option<PathBuf>,
}

fn weight(typed: &str) -> Result<(String, f64), Message> {
    let parsed = typed
        .rsplit_once('=')
        .and_then(|(problem, weight)| Some((problem.into(), weight.parse().ok()?)));
    parsed.ok_or_else(|| message!("ClassError-WeightForm"))
}

impl Request {
    pub fn outputs(&self) -> Outputs {
        let pages = self.feedback.as_ref().filter(|_| self.out.is_some());
        Outputs {
            xlsx: self.xlsx.clone(),
            gradebook: self.out.clone(),
            upload: pages.map(|folder| files::destination(folder).with_added_extension("zip")),
            ..self.output.outputs(&self.junit, &self.csv)
        }
    }

    pub fn diagnosis(&self) -> DiagnosisArgs {
        let shows_causes = self.outputs().show_causes() || self.feedback.is_some();
        DiagnosisArgs::only_if(!self.no_diagnose && shows_causes)
    }

    pub fn execute(&self, context: &Context) -> Result<Exit> {
        let mut session = context.session()?;
        session
            .builder
            .settings
            .refuse_among_submissions(&self.folder)?;
        let platform = self.platform_sheet()?;
        let roster = self.roster.as_deref().map(Roster::read).transpose()?;
        let roster = roster.as_ref().or(platform.as_ref().map(|it| &it.roster));
        let adjustments = self.adjust.as_deref().map(Adjustments::read).transpose()?;
        let mut scratch = Scratch::new(context.cancel);
        let folder = grade::open(&self.folder, &mut scratch)?;
        let problems = self.load_problems(context, &mut session, &folder)?;
        let mut arrivals = self.arrivals(&session, &problems, &folder, roster, &mut scratch)?;
        let class = self.settle_class(
            &session,
            &mut arrivals,
            &problems,
            adjustments,
            platform.as_ref(),
        )?;
        session.builder.check_hidden(&arrivals.root)?;

        let mut entries = Vec::new();
        for student in &arrivals.students {
            entries.extend(entries_of(&session, student, &problems));
        }
        grade::name_unused_sources(&mut session, &arrivals.students, &mut entries)?;
        let partition = match self.partition {
            Some(partition) => Some(partition.apply(&session, &mut entries)?),
            None => None,
        };
        let pages = self.pages(context, &arrivals.students, &class, platform.as_ref());
        destinations::check(self, context, &arrivals, &entries, pages.as_ref())?;
        let mut notes = vec![arrivals.layout.clone()];
        notes.extend(grade::late_students(&arrivals.students));
        if let Some(folder) = self.collect.clone() {
            let copies = Copies::plan(&folder, &arrivals.students, &problems);
            if self.students.is_empty() {
                destinations::refuse_leftovers("--collect", &folder, &copies.leftovers()?)?;
            }
            let count = copies.write()?;
            notes.push(message!("ClassNote-Collected", count, folder));
        }

        announce(context, &problems, &arrivals.warnings, notes);
        context.events.send(Event::Class(class.clone().into()));
        let programs = || entries.iter().flat_map(|entry| &entry.program);
        context.warn_of_idle_options(&session.builder, programs());
        if pages.is_some() && programs().any(|program| !program.sandboxed) {
            let warning = Warning::from(message!("ClassWarning-PagesWithoutSandbox"));
            context.events.send(Event::warning(None, warning));
        }

        let mut outcome_file = pages.as_ref().map(|_| OutcomeFile::new()).transpose()?;
        let Judgement { summary, suspects } = self.judge(
            context,
            &mut session,
            &entries,
            &class,
            outcome_file.as_mut(),
        )?;
        let summary = Summary {
            partition,
            ..summary
        };
        if let (Some(pages), Some(outcome_file)) = (pages, outcome_file) {
            drop(suspects);
            let made = session.check_cancel();
            let made = made.and_then(|()| pages.make(&mut session, &entries, outcome_file));
            return finish_after_pages(context, summary, made);
        }
        // The reports are made while this thread waits, so its memory should be free by then.
        drop((entries, arrivals, class));
        Ok(context.explain_and_finish(&mut session, &suspects, summary))
    }

    fn load_problems(
        &self,
        context: &Context,
        session: &mut Session,
        folder: &Path,
    ) -> Result<Vec<Arc<Problem>>> {
        let mut typed = self.problems.clone();
        if typed.is_empty() {
            typed.extend(grade::contest_in(folder));
        }
        if typed.is_empty() && session.builder.workspace.is_none() {
            return Err(Error::usage(message!("CommandError-NoWorkspaceToGrade")));
        }
        let mut problems = Vec::new();
        for target in targets::resolve(session, &typed)? {
            let problem = target.load_to_judge(session, &context.rules)?;
            if problem.cases.is_empty() {
                return Err(Error::usage(message!(
                    "CommandError-NoCases",
                    folder = target.path
                )));
            }
            problems.push(problem);
        }
        grade::leave_unscored(&mut problems, &self.unscored)?;
        Ok(problems.into_iter().map(Arc::new).collect())
    }

    /// Also tells which marks differ from the last run's.
    fn judge(
        &self,
        context: &Context,
        session: &mut Session,
        entries: &[Entry],
        class: &ClassRecord,
        mut outcome_file: Option<&mut OutcomeFile>,
    ) -> Result<Judgement> {
        let mut marks = Marks::recall(&session.builder.cache, &files::resolve(&self.folder)?);
        for mark in destinations::earlier_sheet(context) {
            marks.assume(&mark.student, &mark.problem, &mark.points);
        }
        let take_note = |outcome: &Outcome| {
            marks.note(outcome, class);
            if let Some(outcome_file) = &mut outcome_file {
                outcome_file.add(outcome);
            }
            true
        };
        let options = self.options(context);
        let judgement = judging::judge(session, ReportKind::Grade, entries, options, take_note)?;
        if self.partition.is_none() && !context.cancel.is_set() {
            for note in marks.store(&session.builder.cache, !self.students.is_empty()) {
                context.events.send(Event::note(note));
            }
        }
        Ok(judgement)
    }

    fn pages<'a>(
        &'a self,
        context: &Context,
        students: &'a [Student],
        class: &'a ClassRecord,
        platform: Option<&'a PlatformSheet>,
    ) -> Option<Pages<'a>> {
        Some(Pages {
            folder: self.feedback.as_deref()?,
            students,
            class,
            platform,
            diagnoses: context.diagnoses,
            suggests: self.suggest,
            reuse: self.reuse(),
        })
    }

    fn is_for_whole_class(&self) -> bool {
        self.students.is_empty() && self.partition.is_none()
    }

    /// An appeal doubts the earlier result.
    fn reuse(&self) -> Reuse {
        if self.fresh || !self.students.is_empty() {
            Reuse::Fresh
        } else {
            Reuse::Always
        }
    }

    fn options(&self, context: &Context) -> Options {
        let draws = context.outputs.need_pictures(self.partition.is_some());
        Options {
            pictures: if draws {
                Pictures::OfFailures
            } else {
                Pictures::None
            },
            reuse: self.reuse(),
            ..Options::default()
        }
    }
}

/// The marks are reported even if the pages could not be made.
fn finish_after_pages(context: &Context, summary: Summary, made: Result<()>) -> Result<Exit> {
    let exit = context.finish(summary);
    match made {
        Ok(()) | Err(Error::Interrupted) => Ok(exit),
        Err(error) => Err(error),
    }
}

fn announce(
    context: &Context,
    problems: &[Arc<Problem>],
    of_class: &[Warning],
    notes: Vec<Message>,
) {
    let planned = |problem: &Arc<Problem>| judging::planned(problem, problem.cases.len());
    context.events.send(Event::Started(Plan {
        command: ReportKind::Grade,
        problems: problems.iter().map(planned).collect(),
        ..Plan::default()
    }));
    for note in notes {
        context.events.send(Event::note(note));
    }
    let of_problems = problems.iter().flat_map(|problem| &problem.warnings);
    for warning in of_problems.chain(of_class) {
        context.events.send(Event::warning(None, warning.clone()));
    }
}

fn entries_of(session: &Session, student: &Student, problems: &[Arc<Problem>]) -> Vec<Entry> {
    let mut entries = Vec::new();
    for (problem, submission) in problems.iter().zip(&student.submissions) {
        let (label, program) = match &submission.file {
            Ok(source) => (
                text::shown(&source.path),
                Ok(source.request(&session.builder, problem)),
            ),
            Err(why) => (student.name.clone(), Err(Unjudged::NoFile(why.clone()))),
        };
        let mut entry = Entry::new(problem.clone(), label, program);
        entry.student = Some(student.name.clone());
        entries.push(entry);
    }
    entries
}
