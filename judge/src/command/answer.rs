//! `judge answer`

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::PathBuf;

use judge_engine::build::Builder;
use judge_engine::engine::Session;
use judge_engine::verdicts::{ToolChoice, Toolbox};
use judge_model::*;
use judge_run::run::Lease;
use judge_tools::author::{self, AnswerFiles};
use judge_tools::generate;

use super::judging;
use crate::request::flags::{FormatArg, RuleArgs, RunnerArgs};
use crate::request::{Context, ProgramChoice, choose_cases, program_by_flag, targets};

#[derive(clap::Args)]
pub struct Request {
    problem: Option<PathBuf>,
    #[arg(long, value_name = "P", conflicts_with_all = ["source", "command"])]
    reference: Option<PathBuf>,
    #[command(flatten)]
    program: ProgramChoice,
    #[arg(long = "case", value_name = "GLOB", allow_hyphen_values = true)]
    cases: Vec<String>,
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub runner: RunnerArgs,
    #[arg(long, default_value = "human", help_heading = "output")]
    pub format: FormatArg,
}

impl Request {
    pub fn execute(&self, context: &Context) -> Result<Exit> {
        let mut session = context.session()?;
        let problem = self.load(&mut session, context)?;
        context.events.send(Event::Started(Plan {
            command: ReportKind::Answer,
            problems: vec![judging::planned(&problem, problem.cases.len())],
            ..Plan::default()
        }));

        let is_by_own_reference = self.reference.is_none() && !self.program.is_given();
        let (mut verdict, mut refreshed) = (Verdict::Accepted, HashSet::new());
        if is_by_own_reference && !self.force {
            (verdict, refreshed) = generate::refresh_answers(&mut session, &problem)?;
        }
        let mut to_answer = Vec::new();
        for case in &problem.cases {
            if !case.has_answer || self.force {
                to_answer.push(case);
            } else if !refreshed.contains(&case.name) {
                tell(&session.events, &problem, case, Answered::Kept);
            }
        }

        if !to_answer.is_empty() {
            let stage = Event::stage_of(to_answer.len(), Stage::Answering);
            context.events.send(stage);
            let mut choice = self.choose_tools(&session.builder, &problem)?;
            choice.reference_limits = context.rules.limits;
            let tools = session.toolbox(&problem, &choice)?;
            let (of_new, written) =
                answer_all(&mut session, &problem, &to_answer, &choice, &tools)?;
            verdict = Verdict::of_all([verdict, of_new]);
            if is_by_own_reference {
                generate::note_answers(&problem, written.iter().map(|case| &*case.answer))?;
                generate::remember_answers(&session, &problem, &tools, &written);
            }
        }
        Ok(context.finish(Summary {
            command: ReportKind::Answer,
            verdict,
            results: 1,
            ..Summary::default()
        }))
    }

    /// The problem, with only the chosen cases.
    fn load(&self, session: &mut Session, context: &Context) -> Result<Problem> {
        let target = targets::only(targets::resolve(session, self.problem.as_slice())?)?;
        let mut problem = target.load(session, &context.rules)?;
        generate::leave_out_unmade(&mut problem);
        if problem.cases.is_empty() {
            let folder = target.path.clone();
            return Err(Error::usage(ToolError::NoInputs { folder }));
        }
        if problem.unpacked || problem.rules.task.is_interactive() {
            return Err(Error::bad_file(&target.path, ToolError::NoAnswerFiles));
        }
        choose_cases(std::slice::from_mut(&mut problem), &self.cases)?;
        Ok(problem)
    }

    fn choose_tools(&self, builder: &Builder, problem: &Problem) -> Result<ToolChoice> {
        let substitute = if let Some(typed) = &self.reference {
            let request = builder.tool_by_flag(Role::Reference, &program_by_flag(typed)?);
            Some(request.for_problem(problem))
        } else if self.program.is_given() {
            Some(self.program.choose(problem, builder)?.request)
        } else {
            None
        };

        let mut choice = ToolChoice::of(Role::JUDGES);
        choice.add(Role::Reference, substitute);
        if !choice.fills(Role::Reference, problem) {
            let problem = problem.name.clone();
            return Err(Error::usage(ToolError::NoReferenceForAnswer { problem }));
        }
        Ok(choice)
    }
}

/// Returns JE if any case could not be answered, and the cases whose files were written.
fn answer_all<'a>(
    session: &mut Session,
    problem: &Problem,
    cases: &[&'a Case],
    choice: &ToolChoice,
    tools: &Toolbox,
) -> Result<(Verdict, Vec<&'a Case>)> {
    // One that did not build is told of once, and not for each case.
    tools.reference()?;
    if let Some(error) = tools.broken_judge(problem) {
        return Err(error);
    }
    let files = if cases.iter().any(|case| case.has_answer) {
        AnswerFiles::new(problem, sources(&session.builder, problem, choice)?)
    } else {
        AnswerFiles::default()
    };

    let (mut verdict, mut written) = (Verdict::Accepted, Vec::new());
    let work = |lease: &mut Lease, index: usize| {
        author::answer(lease.worker, problem, cases[index], tools, &files)
    };
    let report = |index: usize, answered: Result<Answered>| {
        let answered = match answered {
            Ok(answered) => answered,
            Err(Error::Interrupted) => return ControlFlow::Continue(()),
            Err(error) => {
                verdict = Verdict::JudgeError;
                Answered::Failed(error)
            }
        };
        if matches!(answered, Answered::Written | Answered::Replaced) {
            written.push(cases[index]);
        }
        tell(&session.events, problem, cases[index], answered);
        ControlFlow::Continue(())
    };
    let memory = tools.reference_limits(problem.rules.limits).memory;
    session.pool.run(cases.len(), memory, work, report);
    Ok((verdict, written))
}

/// The files of the programs that answering runs.
fn sources(builder: &Builder, problem: &Problem, choice: &ToolChoice) -> Result<Vec<PathBuf>> {
    let mut sources = Vec::new();
    for request in choice.requests(builder, problem) {
        sources.extend(builder.dependencies(&request)?);
    }
    Ok(sources)
}

fn tell(events: &Events, problem: &Problem, case: &Case, answered: Answered) {
    events.send(Event::Answer(Box::new(AnswerResult {
        problem: problem.name.clone(),
        case: case.name.clone(),
        path: case.answer.clone(),
        answered,
    })));
}
