//! A student's page. What it may show was decided before it came here.

use std::io::{self, Cursor, Write};
use std::path::PathBuf;

use judge_model::{
    Action, CaseResult, Cause, ClassRecord, Credit, Event, Feedback, IoContext, Listing, Outcome,
    Report, Result, Size, SourceText, Verdict, Work, message, tells_nothing_of_case, text,
};
use minijinja::{Value, context};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::authorship::{student_keys, write_sealed};
use crate::catalogue::Locale;
use crate::html::{Page, badge};
use crate::lessons::Meaning;
use crate::listener::{Reporter, Save};
use crate::templates::{CLASS_STYLE, Templates};
use crate::{adjustments, cause, wording};

const MOST_SAMPLES_SHOWN: usize = 2;
const MOST_CASES_NAMED: usize = 30;
const TAB_WIDTH: usize = 4;

/// Writes each page as its student's feedback comes, and at the end the zip that a platform takes.
pub struct FeedbackPages {
    locale: Locale,
    save: Save,
    upload: Option<(PathBuf, ZipWriter<Cursor<Vec<u8>>>)>,
}

impl FeedbackPages {
    pub fn new(locale: Locale, save: Save, upload: Option<PathBuf>) -> Self {
        let upload = upload.map(|path| (path, ZipWriter::new(Cursor::default())));
        Self {
            locale,
            save,
            upload,
        }
    }
}

impl Reporter for FeedbackPages {
    fn hear(&mut self, event: &Event) -> Result<()> {
        let Event::Feedback(feedback) = event else {
            return Ok(());
        };
        let mut page = Vec::new();
        write(feedback, self.locale, &mut page).during(Action::Write, &feedback.path)?;
        if let (Some((path, zip)), Some(name)) = (&mut self.upload, &feedback.upload_name) {
            let started = zip
                .start_file(name, SimpleFileOptions::default())
                .map_err(io::Error::from);
            started
                .and_then(|()| zip.write_all(&page))
                .during(Action::Write, path)?;
        }
        (self.save)(&feedback.path, None, &|writer| {
            write_sealed(writer, [], |sealed| sealed.write_all(&page))
        })
    }

    fn finish(&mut self, report: &Report) -> Result<()> {
        let Some((path, zip)) = self.upload.take().filter(|_| !report.summary.interrupted) else {
            return Ok(());
        };
        let bytes = zip
            .finish()
            .map_err(io::Error::from)
            .during(Action::Write, &path)?
            .into_inner();
        (self.save)(&path, Some(student_keys(report)), &|writer| {
            writer.write_all(&bytes)
        })
    }
}

fn write(feedback: &Feedback, locale: Locale, writer: &mut dyn Write) -> io::Result<()> {
    let Feedback {
        student,
        class,
        works,
        ..
    } = feedback;
    let total = class.total_of(student, works.iter().map(|work| &work.outcome));
    let values = context! {
        style => Value::from_safe_string(CLASS_STYLE.into()),
        language => locale.tag(),
        title => class.title.as_str(),
        date => class.date.as_str(),
        student => student.as_str(),
        total => wording::score(total.adjusted, total.full),
        adjustment => class.adjustment(student, None).map(|it| adjustments::told(it, total, locale)),
        works => works.iter().map(|it| work(it, class, locale)).collect::<Value>(),
    };
    Templates::new(locale)?.write("feedback.html", values, writer)
}

fn work(work: &Work, class: &ClassRecord, locale: Locale) -> Value {
    let (outcome, mut page) = (&work.outcome, Page::new(locale));
    let has_run = outcome
        .cases
        .iter()
        .any(|case| case.verdict != Verdict::Skipped);
    let (subtasks, cases) = if has_run {
        (&outcome.subtasks[..], &outcome.cases[..])
    } else {
        (&[][..], &[][..])
    };
    let is_shown = |case: &&CaseResult| case.is_sample && case.verdict != Verdict::JudgeError;
    let samples = outcome.failures().filter(is_shown).take(MOST_SAMPLES_SHOWN);
    let (score, adjustment) = (class.score_of(outcome), class.adjustment_of(outcome));
    // It says that the score stays as it is.
    let would_score = work
        .would_score
        .filter(|_| score.adjusted == score.judged)
        .map(|would| {
            message!(
                "FeedbackText-WouldScore",
                slip = would.slip,
                score = wording::score(would.score, would.max_score)
            )
        });
    let cause = outcome.any_cause();
    context! {
        problem => wording::weighted(&outcome.problem, class),
        adjustment => adjustment.map(|it| adjustments::told(it, score, locale)),
        badge => badge(outcome.verdict),
        meaning => locale.say(&Meaning::of(outcome.verdict)),
        score => wording::score(score.adjusted, score.full),
        message => message(outcome, locale),
        compiler => (outcome.verdict == Verdict::CompileError).then(|| locale.why_unjudged(outcome)),
        cause => cause.map(|cause| explained(cause, locale)),
        fix => work.line_to_change.map(|line| locale.say(&message!("FixText-LineOnly", line))),
        would_score => locale.say_any(would_score.as_ref()),
        subtasks => subtasks.iter().map(|one| page.subtask(one)).collect::<Value>(),
        groups => groups(cases, locale),
        samples => samples.map(|case| page.case(case)).collect::<Value>(),
        counterexample => work.counterexample.as_ref().map(|case| page.case(case)),
        sources => work.sources.iter().map(|it| source(it, cause)).collect::<Value>(),
    }
}

/// What is to be said of the whole submission.
fn message(outcome: &Outcome, locale: Locale) -> String {
    match (outcome.verdict, &outcome.unjudged) {
        (Verdict::JudgeError, _) => locale.say(&message!("FeedbackText-NotFinal")),
        (Verdict::CompileError, _) => locale.say(&message!("FeedbackText-DoesNotCompile")),
        (_, Some(why)) => locale.say(why),
        (Verdict::Skipped, None) => locale.say(&message!("FeedbackText-NotTaken")),
        _ => String::new(),
    }
}

fn explained(cause: &Cause, locale: Locale) -> Value {
    context! {
        line => cause.line.map(|line| locale.say(&message!("FeedbackText-Line", line))),
        message => locale.cause(cause),
        quoted => cause::quoted_line(cause),
    }
}

/// What cases have in common that are told of together.
#[derive(PartialEq)]
struct Fate {
    verdict: Verdict,
    message: String,
    hints: Vec<String>,
}

fn groups(cases: &[CaseResult], locale: Locale) -> Value {
    let mut groups: Vec<(Fate, Vec<&str>)> = Vec::new();
    for case in cases {
        let fate = fate_of(case, locale);
        match groups.iter_mut().find(|(known, _)| *known == fate) {
            Some((_, names)) => names.push(&case.name),
            None => groups.push((fate, vec![&case.name])),
        }
    }
    groups.sort_by_key(|(fate, _)| !fate.verdict.is_failure());
    let group = |(fate, names): (Fate, Vec<&str>)| {
        context! {
            badge => badge(fate.verdict),
            count => locale.say(&message!("FeedbackText-Cases", count = names.len())),
            message => fate.message,
            hints => fate.hints,
            names => locale.say(&Listing::of(&names, MOST_CASES_NAMED)),
        }
    };
    groups.into_iter().map(group).collect()
}

fn fate_of(case: &CaseResult, locale: Locale) -> Fate {
    let has_credit =
        matches!(case.credit, Some(Credit::Fraction(it) | Credit::Points(it)) if it > 0.0);
    let own_reason = case
        .reason
        .as_deref()
        .filter(|reason| tells_nothing_of_case(reason));
    let message = match (own_reason, case.verdict) {
        (Some(reason), _) => locale.say(reason),
        (_, Verdict::WrongAnswer) if has_credit => {
            locale.say(&message!("FeedbackText-PartlyRight"))
        }
        (_, Verdict::WrongAnswer) => locale.say(&message!("FeedbackText-WrongAnswer")),
        (_, Verdict::RuntimeError) => locale.say(&message!("FeedbackText-Crashed")),
        (_, Verdict::TimeLimit) => locale.say(&message!(
            "FeedbackText-TooSlow",
            limit = text::milliseconds(case.time_limit_ms)
        )),
        (_, Verdict::MemoryLimit) => locale.say(&message!(
            "FeedbackText-TooMuchMemory",
            limit = Size(case.memory_limit_kib.saturating_mul(1024))
        )),
        (_, verdict) => locale.say(&Meaning::of(verdict)),
    };
    // A sample's hints stand beside its input.
    let details = case.details.as_ref().filter(|_| !case.is_sample);
    Fate {
        verdict: case.verdict,
        message,
        hints: details.map_or_else(Vec::new, |details| locale.say_each(&details.hints)),
    }
}

fn source(source: &SourceText, cause: Option<&Cause>) -> Value {
    let plain = |line: &str| text::printable(line.replace('\t', &" ".repeat(TAB_WIDTH)));
    context! {
        name => source.name.as_str(),
        lines => source.text.lines().map(plain).collect::<Value>(),
        marked => cause.filter(|cause| cause.file == source.name).and_then(|cause| cause.line),
        is_cut => source.is_cut,
    }
}
