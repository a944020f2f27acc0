//! `judge export`

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use judge_engine::engine::Session;
use judge_model::{Message, message, text, *};
use judge_os::files::{self, Existing};
use judge_tools::export::{self, Confirmation};

use super::judging;
use crate::request::flags::{FormatArg, RunnerArgs};
use crate::request::{Context, targets};

#[derive(clap::Args)]
pub struct Request {
    problem: Option<PathBuf>,
    #[arg(value_name = "JUDGE", ignore_case = true, value_parser = target_parser())]
    #[arg(long = "to")]
    target: ExportTarget,
    #[arg(long, value_name = "FILE.zip")]
    out: PathBuf,
    #[arg(long)]
    force: bool,
    #[arg(long)]
    no_read_back: bool,
    #[command(flatten)]
    pub runner: RunnerArgs,
    #[arg(long, default_value = "human", help_heading = "output")]
    pub format: FormatArg,
}

fn target_parser() -> impl TypedValueParser<Value = ExportTarget> {
    let kattis = PossibleValue::new("kattis").alias("domjudge");
    let names =
        PossibleValuesParser::new([kattis, "kattis-2025".into(), "hydro".into(), "luogu".into()]);
    names.map(|name| match name.to_lowercase().as_str() {
        "kattis-2025" => ExportTarget::Kattis2025,
        "hydro" => ExportTarget::Hydro,
        "luogu" => ExportTarget::Luogu,
        _ => ExportTarget::Kattis,
    })
}

impl Request {
    pub fn execute(&self, context: &Context) -> Result<Exit> {
        let mut session = context.session()?;
        let problem = Arc::new(self.load(&mut session, context)?);
        context.events.send(Event::Started(Plan {
            command: ReportKind::Export,
            problems: vec![judging::planned(&problem, problem.cases.len())],
            ..Plan::default()
        }));

        context.events.send(Event::stage(Stage::Building));
        let mut draft = export::draft(&mut session, &problem, self.target)?;
        let mut outcomes = Vec::new();
        if !self.no_read_back {
            outcomes = export::judge_submissions(&mut session, &problem)?;
        }
        draft.add_submissions(&problem, &outcomes, self.target);
        let scratch = files::scratch_folder()?;
        let zip = scratch.path().join(files::file_name(&self.out));
        text::show_as(&zip, &self.out);
        draft.pack(&zip, context.cancel)?;
        export::check_size(&problem, self.target, &zip)?;

        let mut found = Confirmation::default();
        if !self.no_read_back {
            found = export::confirm(&mut session, problem.clone(), &outcomes, &draft, &zip)?;
        } else {
            found.warnings.push(message!("ExportWarning-Unchecked"));
        }
        let mut verdict = Verdict::WrongAnswer;
        if found.faults.is_empty() {
            self.save(&zip, &problem, context.events)?;
            verdict = Verdict::Accepted;
        }

        let of_problem = problem.warnings.iter().cloned().map(Finding::Warning);
        let warnings = draft.warnings.into_iter().chain(found.warnings);
        let findings = of_problem.chain(warnings.map(|warning| Finding::Warning(warning.into())));
        for finding in findings.chain(found.faults.into_iter().map(Finding::Fault)) {
            context.events.send(Event::finding(None, finding));
        }
        Ok(context.finish(Summary {
            command: ReportKind::Export,
            verdict,
            results: found.judged,
            ..Summary::default()
        }))
    }

    /// The problem with all its cases' files, once it is clear that the zip may be written.
    fn load(&self, session: &mut Session, context: &Context) -> Result<Problem> {
        let target = targets::only(targets::resolve(session, self.problem.as_slice())?)?;
        let refuse = |error: Message| Err(Error::bad_file(&self.out, error));
        if !["zip", "kpp"].contains(&files::extension(&self.out).as_str()) || self.out.is_dir() {
            return refuse(message!("ExportError-NotAZip"));
        }
        if files::destination(&self.out) == files::destination(&target.path) {
            return refuse(message!("ExportError-IsTheProblem"));
        }
        if files::is_taken(&self.out) && !self.force {
            return refuse(message!("ExportError-Exists"));
        }

        let mut problem = target.load_unmade(session, &context.rules)?;
        if problem.cases.is_empty() {
            return Err(Error::usage(message!(
                "CommandError-NoCases",
                folder = target.path
            )));
        }
        export::complete(session, &mut problem)?;
        Ok(problem)
    }

    fn save(&self, zip: &Path, problem: &Problem, events: &Events) -> Result<()> {
        let (existing, answered) = if self.force && files::is_taken(&self.out) {
            (Existing::Replace, Answered::Replaced)
        } else {
            (Existing::Keep, Answered::Written)
        };
        let mut content = File::open(zip).during(Action::Read, zip)?;
        files::write_atomically(&self.out, existing, |file| {
            io::copy(&mut content, file).map(drop)
        })?;
        events.send(Event::Answer(Box::new(AnswerResult {
            problem: problem.name.clone(),
            case: String::new(),
            path: self.out.clone(),
            answered,
        })));
        Ok(())
    }
}
