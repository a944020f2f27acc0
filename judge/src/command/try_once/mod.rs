//! `judge try`: runs a program once, and shows all that it prints.

mod input;
mod saving;

use std::cell::RefCell;
use std::path::PathBuf;
use std::sync::Arc;

use judge_engine::build::{BuildRequest, Profile};
use judge_engine::diagnose::{Suspect, compile_error};
use judge_engine::engine::{Entry, Session};
use judge_engine::excerpts;
use judge_engine::verdicts::{self, Audience, Job, Judged, ToolChoice};
use judge_engine::workspace::{self, Workspace};
use judge_model::text::Pieces;
use judge_model::{Event, Events, Program, Stream, Trouble, message, *};
use judge_os::{files, sys};
use judge_report::{OutputFormat, Outputs};
use judge_run::compare::Bytes;
use judge_run::run::{Output, Typing, Worker};

use super::judging;
use crate::request::flags::{DiagnosisArgs, FormatArg, RuleArgs, RunnerArgs};
use crate::request::{Context, ProgramChoice, targets};
use input::Feed;

#[derive(Clone, clap::Args)]
pub struct Request {
    problem: Option<PathBuf>,
    file: Option<PathBuf>,
    #[command(flatten)]
    program: ProgramChoice,
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    #[arg(long, conflicts_with_all = ["input", "expect", "save"])]
    largest: bool,
    #[arg(long, value_name = "FILE")]
    expect: Option<PathBuf>,
    #[arg(long)]
    save: bool,
    #[arg(
        long,
        value_name = "TEXT",
        allow_hyphen_values = true,
        requires = "largest"
    )]
    constraints: Option<String>,
    #[arg(long, value_name = "NAME", conflicts_with_all = ["input", "expect", "largest", "save"])]
    case: Option<String>,
    #[arg(long, conflicts_with_all = ["input", "expect", "largest", "save", "case", "debug"], help_heading = "building")]
    for_debugger: bool,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub runner: RunnerArgs,
    #[command(flatten)]
    pub diagnosis: DiagnosisArgs,
    #[arg(long, default_value = "human", help_heading = "output")]
    pub format: FormatArg,
}

#[derive(Default)]
struct Tried {
    verdict: Verdict,
    suspect: Option<Suspect>,
    /// It holds the suspect's input.
    _feed: Option<Feed>,
}

impl Request {
    /// A problem, a source of the user's own, or both.
    fn operands(&self) -> Vec<PathBuf> {
        self.problem.iter().chain(&self.file).cloned().collect()
    }

    pub fn outputs(&self) -> Outputs {
        Outputs {
            passes_output_on: true,
            ..self.format.outputs()
        }
    }

    pub fn execute(&self, context: &Context) -> Result<Exit> {
        let mut session = context.session()?;
        let (mut problem, program) = self.subject(context, &mut session)?;
        if let Some(name) = &self.case {
            // The case's files may be temporary, and last only as long as this session.
            return self
                .on_case(&mut session, &mut problem, name)?
                .execute(context);
        }
        let mut chosen = program.choose(&problem, &session.builder)?;
        if self.for_debugger {
            if context.outputs.format == OutputFormat::Json {
                return Err(Error::usage(message!(
                    "CommandError-NoDocument",
                    command = "--for-debugger"
                )));
            }
            chosen.request = chosen.request.in_profile(Profile::Stepped);
        }
        for path in self.input.iter().chain(&self.expect) {
            if !files::is_stream(path) {
                sys::open_regular(path).map_err(|cause| Error::unreadable(path, &cause))?;
            }
        }
        if self.save {
            saving::check_possible(self, context, &problem)?;
        }

        context.events.send(Event::Started(Plan {
            command: ReportKind::Try,
            problems: vec![judging::planned(&problem, 1)],
            ..Plan::default()
        }));
        context.warn_about(&session.builder, &chosen);
        let entry = Entry::new(Arc::new(problem), chosen.label, Ok(chosen.request.clone()));
        let tried = match self.attempt(&mut session, &entry, &chosen.request) {
            Err(Error::Interrupted) => Tried::default(),
            other => other?,
        };
        let summary = Summary {
            command: ReportKind::Try,
            verdict: tried.verdict,
            results: 1,
            ..Summary::default()
        };
        Ok(context.explain_and_finish(&mut session, tried.suspect.as_slice(), summary))
    }

    /// The same request, with a stored case's files for `--input` and `--expect`.
    fn on_case(&self, session: &mut Session, problem: &mut Problem, name: &str) -> Result<Self> {
        crate::request::choose_cases(std::slice::from_mut(problem), &[name.to_owned()])?;
        judge_tools::generate::supply(session, problem)?;
        let [case] = &problem.cases[..] else {
            let names = Listing::of(
                &Vec::from_iter(problem.cases.iter().map(|it| it.name.as_str())),
                6,
            );
            return Err(Error::usage(message!(
                "CommandError-SeveralCasesToTry",
                names
            )));
        };
        let has_answer = case.has_answer && !case.rules.task.is_interactive();
        Ok(Self {
            input: Some(case.input.path().into()),
            expect: has_answer.then(|| case.answer.clone()),
            case: None,
            ..self.clone()
        })
    }

    /// The problem whose rules hold, and which program is meant.
    fn subject(
        &self,
        context: &Context,
        session: &mut Session,
    ) -> Result<(Problem, ProgramChoice)> {
        let workspace = session.builder.workspace.as_ref();
        let names_problem =
            !self.operands().is_empty() || workspace.and_then(Workspace::problem_here).is_some();
        if !names_problem && self.program.is_given() && !self.save {
            return Ok((no_problem(context)?, self.program.clone()));
        }
        if !names_problem && workspace.is_none() {
            return Err(Error::usage(message!("CommandError-NothingToTry")));
        }

        let target = targets::only(targets::resolve_with_files(session, &self.operands())?)?;
        let problem = match target.load_unmade(session, &context.rules) {
            Err(error) if needs_what_cph_has(&error) && !self.save => no_problem(context)?,
            loaded => loaded?,
        };
        Ok((problem, target.program(&self.program)?))
    }

    /// Only a named input goes to an interactor. Otherwise the user plays its part.
    fn rules(&self, problem: &Problem) -> Rules {
        let mut rules = Rules::clone(&problem.rules);
        if rules.task.is_interactive() {
            if self.input.is_some() || self.largest {
                return rules;
            }
            rules.task = Task::default();
            rules.checkers.clear();
        }
        if self.expect.is_none() {
            rules.checkers.clear();
            rules.runs_unanswered = true;
        }
        rules
    }

    fn attempt(
        &self,
        session: &mut Session,
        entry: &Entry,
        solution: &BuildRequest,
    ) -> Result<Tried> {
        let problem = &*entry.problem;
        let events = session.events.clone();
        let mut outcome = Outcome {
            problem: problem.name.clone(),
            program: entry.label.clone(),
            format: Some(problem.format.clone()),
            warnings: problem.warnings.clone(),
            ..Outcome::default()
        };
        let rules = Arc::new(self.rules(problem));
        let choice = ToolChoice::of(if rules.compares() { &[] } else { Role::JUDGES });

        events.send(Event::stage(Stage::Building));
        let program = match session.build_with_tools(solution, problem, &choice)? {
            Ok(program) => program,
            Err(unbuilt) => {
                let verdict = unbuilt.verdict();
                outcome.verdict = verdict;
                outcome.unjudged = Some(Box::new(unbuilt.into()));
                outcome.cause = compile_error::explain(
                    compile_error::language_of(&session.builder.settings, entry).as_deref(),
                    entry,
                    &outcome,
                )
                .map(Box::new);
                let suspect = Suspect::of(entry, &outcome).pop();
                events.send(Event::Result(outcome.into()));
                return Ok(Tried {
                    verdict,
                    suspect,
                    _feed: None,
                });
            }
        };
        if self.for_debugger {
            events.send(Event::Built(Box::new(Debuggable {
                language: program.language.clone(),
                command: Vec::from_iter(
                    program
                        .argv
                        .iter()
                        .map(|it| it.to_string_lossy().into_owned()),
                ),
                input_file: rules.task.input_file().map(Into::into),
            })));
            return Ok(Tried::default());
        }
        let tools = session.toolbox(problem, &choice)?;

        events.send(Event::stage(Stage::Running));
        let mut feed = Feed::prepare(self, problem, rules, session)?;
        let job = Job {
            problem,
            case: &feed.case,
            program: &program,
            tools: &tools,
        };
        // The output lies in the worker's folder, until it is saved.
        let mut worker = Worker::new(session.cancel.clone());
        let mut judged = if self.largest {
            verdicts::judge_case(&mut worker, &job, Audience::default())?
        } else {
            run(&mut worker, &events, &job, feed.typing.as_mut())?
        };

        let verdict = judged.result.verdict;
        let details = excerpts::details(&job, verdict, &judged.evidence);
        judged.result.details = Some(details.into());
        let suspect = Suspect::on_case(entry, &feed.case, &judged.result);
        if suspect.is_some() {
            feed.keep_typed()?;
        }
        outcome.cases.push(judged.result);
        outcome.settle(None, &[0], 1);
        events.send(Event::Result(outcome.into()));

        if self.save {
            saving::save(session, problem, &feed, verdict, judged.evidence.output)?;
        }
        Ok(Tried {
            verdict,
            suspect,
            _feed: Some(feed),
        })
    }
}

fn run(
    worker: &mut Worker,
    events: &Events,
    job: &Job,
    typing: Option<&mut Typing>,
) -> Result<Judged> {
    let echo = Echo::new(events, job.program);
    let audience = Audience {
        show: Some(&|stream, bytes| echo.show(stream, bytes)),
        typing,
    };
    let judged = verdicts::judge_case(worker, job, audience)?;
    if job.case.rules.task.output_file().is_some()
        && let Some(written) = &judged.evidence.output
    {
        echo.show_file(written);
    }
    echo.finish();
    Ok(judged)
}

/// For a program that is run under the usual limits, or those of the flags.
fn no_problem(context: &Context) -> Result<Problem> {
    let mut problem = Problem {
        format: Format::BesideSource,
        root: workspace::current_folder()?,
        ..Problem::default()
    };
    context.rules.apply(&mut problem)?;
    Ok(problem)
}

/// Those are needed to judge, but not to try.
fn needs_what_cph_has(error: &Error) -> bool {
    matches!(
        error.in_file(),
        Some(Trouble::Unsupported {
            feature: Feature::CphInteractive | Feature::CphChecker
        })
    )
}

pub struct Echo<'a> {
    events: &'a Events,
    program: &'a Program,
    stdout: RefCell<Pieces>,
    stderr: RefCell<Pieces>,
}

impl<'a> Echo<'a> {
    pub fn new(events: &'a Events, program: &'a Program) -> Self {
        Self {
            events,
            program,
            stdout: RefCell::default(),
            stderr: RefCell::default(),
        }
    }

    /// No event ends within a character.
    pub fn show(&self, stream: Stream, piece: &[u8]) {
        let bytes = match stream {
            Stream::Stdout => self.stdout.borrow_mut().whole_characters(piece),
            Stream::Stderr => {
                self.with_real_names(self.stderr.borrow_mut().whole_characters(piece))
            }
        };
        self.send(stream, bytes);
    }

    /// For a problem whose output goes to a named file.
    pub fn show_file(&self, written: &Output) {
        // The verdict stands, even if the file cannot be read again.
        let _ = written.for_chunks(0..written.size(), &mut |chunk| {
            self.show(Stream::Stdout, chunk);
            Ok(())
        });
    }

    pub fn finish(self) {
        self.send(Stream::Stdout, self.stdout.borrow_mut().rest());
        self.send(Stream::Stderr, self.stderr.borrow_mut().rest());
    }

    fn with_real_names(&self, bytes: Vec<u8>) -> Vec<u8> {
        let Ok(text) = str::from_utf8(&bytes) else {
            return bytes;
        };
        let lines = text.split_inclusive('\n');
        let renamed = lines.map(|line| excerpts::with_real_names(line, self.program));
        renamed.collect::<String>().into()
    }

    fn send(&self, stream: Stream, bytes: Vec<u8>) {
        if !bytes.is_empty() {
            self.events.send(Event::Printed { stream, bytes });
        }
    }
}
