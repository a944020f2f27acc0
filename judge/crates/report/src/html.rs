//! One self-contained page, with no script and no request to the network.

use std::io::{self, Write};

use base64::Engine;
use judge_model::{
    CaseResult, Cause, Details, DiffRow, Outcome, Report, ReportKind, Side, Size, Standing,
    SubtaskResult, Verdict, message, text,
};
use minijinja::value::Serde;
use minijinja::{Value, context};

use super::catalogue::Locale;
use super::standings::{Cell, Standings};
use super::templates::{CLASS_STYLE, STYLE, Templates};
use super::{cause, lessons, sheet, summary, wording};

const MOST_TILES: usize = 2000;
const MOST_PASSING_TILES: usize = 1000;
const MOST_PICTURE_BYTES: usize = 24 << 20;
/// With more results than this, they start folded.
const MOST_UNFOLDED: usize = 8;

pub fn write(report: &Report, locale: Locale, writer: &mut dyn Write) -> io::Result<()> {
    let templates = Templates::new(locale)?;
    let is_class = report.summary.command == ReportKind::Grade;
    let mut page = Page::new(locale);
    // A class's results are hidden until a mark is clicked.
    page.starts_unfolded = !is_class && report.results.len() <= MOST_UNFOLDED;
    if is_class {
        write_class(report, &page, &templates, writer)?;
    } else {
        let values = context! {
            style => Value::from_safe_string(STYLE.into()),
            results => report.results.iter().map(|one| page.overview(one)).collect::<Value>(),
            ..page.heading(report)
        };
        templates.write("report.html", values, writer)?;
    }
    for (id, outcome) in report.results.iter().enumerate() {
        let values = context! { id => id, result => page.outcome(outcome) };
        templates.write("result.html", values, writer)?;
    }
    write!(writer, "</body>\n</html>")
}

/// What to teach next, and then the marks.
fn write_class(
    report: &Report,
    page: &Page,
    templates: &Templates,
    writer: &mut dyn Write,
) -> io::Result<()> {
    let standings = Standings::of(report);
    let values = context! {
        style => Value::from_safe_string(CLASS_STYLE.into()),
        title => report.class.title.as_str(),
        date => report.class.date.as_str(),
        problems => standings.problems.iter().map(|it| wording::weighted(it, &report.class)).collect::<Value>(),
        lessons => lessons::of(&standings, page.locale),
        ..page.heading(report)
    };
    templates.write("class.html", values, writer)?;

    let cell = |cell: Cell| {
        context! {
            index => cell.index,
            badge => badge(cell.outcome.verdict),
            score => cell.mark().to_string(),
        }
    };
    for row in &standings.rows {
        let values = context! {
            rank => row.rank,
            student => row.student,
            total => row.total.to_string(),
            cells => row.cells.iter().map(|found| found.map(cell)).collect::<Value>(),
            notes => sheet::remarks(row, page.locale),
        };
        templates.write("row.html", values, writer)?;
    }
    writeln!(writer, "</table></div>")
}

/// A sign beside each verdict's colour.
pub fn badge(verdict: Verdict) -> Value {
    let (sign, class) = match verdict {
        Verdict::Accepted => ("✓", "good"),
        Verdict::Skipped => ("–", "idle"),
        Verdict::JudgeError => ("!", "fault"),
        Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit => ("▲", "limit"),
        _ => ("✗", "bad"),
    };
    context! { code => verdict.code(), sign => sign, class => class }
}

/// The cases that get a tile.
fn shown_cases(outcome: &Outcome) -> Vec<&CaseResult> {
    let (mut shown, mut passing) = (Vec::new(), 0);
    for case in &outcome.cases {
        passing += usize::from(!case.verdict.is_failure());
        if shown.len() < MOST_TILES && (case.verdict.is_failure() || passing <= MOST_PASSING_TILES)
        {
            shown.push(case);
        }
    }
    shown
}

pub struct Page {
    locale: Locale,
    picture_bytes: usize,
    starts_unfolded: bool,
}

impl Page {
    pub fn new(locale: Locale) -> Self {
        Self {
            locale,
            picture_bytes: 0,
            starts_unfolded: false,
        }
    }

    fn heading(&self, report: &Report) -> Value {
        let (locale, command) = (self.locale, report.summary.command);
        let warnings = locale.all_warnings(report);
        context! {
            language => locale.tag(),
            kind => Serde(command),
            summary => summary::of(report, locale),
            faults => locale.remarks(report.faults()),
            notes => locale.remarks(report.confirmations()),
            warnings_title => locale.say(&message!("PageText-Warnings", count = warnings.len())),
            warnings => warnings,
        }
    }

    /// What a table's row needs.
    fn overview(&self, outcome: &Outcome) -> Value {
        let count = wording::accepted_of_all(outcome);
        let score = wording::score(outcome.score, outcome.max_score);
        context! {
            problem => outcome.problem.as_str(),
            program => outcome.program.as_str(),
            student => outcome.student.as_deref(),
            badge => badge(outcome.verdict),
            count => count.as_str(),
            score => score.as_str(),
            totals => self.locale.say(&message!("PageText-CasesAndPoints", cases = count, score)),
            time => text::milliseconds(outcome.slowest_ms()),
            memory => wording::memory(outcome.peak_kib()),
            standing => outcome.standing.map(|standing| self.standing(standing)),
            not_as_claimed => outcome.standing == Some(Standing::NotAsClaimed),
        }
    }

    fn outcome(&mut self, outcome: &Outcome) -> Value {
        let locale = self.locale;
        let (mut cases, mut hidden) = (Vec::new(), None);
        if outcome.unjudged.is_none() {
            cases = shown_cases(outcome);
            let count = outcome.cases.len() - cases.len();
            hidden = (count > 0).then(|| locale.say(&message!("PageText-HiddenCases", count)));
        }
        let is_not_as_claimed = outcome.standing == Some(Standing::NotAsClaimed);
        context! {
            message => locale.why_unjudged(outcome),
            fix => outcome.cases.iter().find_map(|case| case.details.as_ref()?.fix.as_ref()).map(|fix| context! {
                heading => self.locale.fix(fix),
                before => fix.before.trim(),
                after => fix.after.trim(),
            }),
            cause => outcome.any_cause().map(|found| self.cause(found)),
            unfolded => is_not_as_claimed || outcome.standing.is_none() && self.starts_unfolded,
            subtasks => outcome.subtasks.iter().map(|one| self.subtask(one)).collect::<Value>(),
            hidden => hidden,
            cases => cases.into_iter().map(|case| self.case(case)).collect::<Value>(),
            ..self.overview(outcome)
        }
    }

    fn cause(&self, found: &Cause) -> Value {
        context! {
            place => cause::place(found),
            message => self.locale.cause(found),
            line => cause::quoted_line(found),
        }
    }

    fn standing(&self, standing: Standing) -> String {
        self.locale.say(&match standing {
            Standing::AsClaimed => message!("PageText-AsClaimed"),
            Standing::NotAsClaimed => message!("PageText-NotAsClaimed"),
            Standing::Unclaimed => message!("PageText-Unclaimed"),
            Standing::NotChecked => message!("PageText-NotChecked"),
        })
    }

    pub fn subtask(&self, subtask: &SubtaskResult) -> Value {
        context! {
            name => subtask.name.as_str(),
            badge => badge(subtask.verdict),
            message => self.locale.say_any(subtask.reason.as_ref()),
            cases => format!("{}/{}", subtask.accepted, subtask.total),
            score => wording::score(subtask.score, subtask.max_score),
        }
    }

    pub fn case(&mut self, case: &CaseResult) -> Value {
        let locale = self.locale;
        let percent = |used: f64, limit: f64| (100.0 * used / limit).clamp(1.0, 100.0) as u8;
        let time = message!(
            "PageText-UsedOfLimit",
            used = text::milliseconds(case.cpu_ms),
            limit = text::milliseconds(case.time_limit_ms)
        );
        let memory = message!(
            "PageText-UsedOfLimit",
            used = format!("{:.1}", case.memory_kib as f64 / 1024.0),
            limit = locale.size(Size(case.memory_limit_kib.saturating_mul(1024)))
        );
        context! {
            name => case.name.as_str(),
            badge => badge(case.verdict),
            message => locale.reason(case),
            details => case.details.as_ref().map(|details| self.details(&case.name, details)),
            ran => case.time_limit_ms > 0.0,
            time => locale.say(&time),
            time_share => percent(case.cpu_ms, case.time_limit_ms),
            memory => locale.say(&memory),
            memory_share => percent(case.memory_kib as f64, case.memory_limit_kib as f64),
        }
    }

    fn details(&mut self, case: &str, details: &Details) -> Value {
        let locale = self.locale;
        context! {
            input_path => details.input_path.as_str(),
            input => details.input.join("\n"),
            output => details.output.join("\n"),
            dialogue => locale.say_each(&details.dialogue).join("\n"),
            stderr => details.stderr.join("\n"),
            hints => locale.say_each(&details.hints),
            has_cause => details.cause.is_some(),
            saved => locale.say_any(details.saved_output.as_ref()),
            rerun => details.rerun.as_deref(),
            diff => Serde(side_by_side(&details.diff)),
            picture => details.picture.as_deref().and_then(|svg| self.picture(svg)),
            picture_text => locale.say(&message!("PageText-PictureOf", case)),
        }
    }

    /// In Base64, while the page has room for it.
    fn picture(&mut self, svg: &str) -> Option<Value> {
        if self.picture_bytes >= MOST_PICTURE_BYTES {
            return None;
        }
        self.picture_bytes += svg.len();
        let encoded = base64::engine::general_purpose::STANDARD.encode(svg);
        Some(Value::from_safe_string(encoded))
    }
}

#[derive(serde::Serialize)]
struct SideBySide<'a> {
    expected: Option<&'a DiffRow>,
    output: Option<&'a DiffRow>,
}

/// Puts each changed line of the output beside the expected line that it replaces.
fn side_by_side(rows: &[DiffRow]) -> Vec<SideBySide<'_>> {
    let mut pairs: Vec<SideBySide> = Vec::new();
    for row in rows {
        match pairs.last_mut() {
            Some(last) if row.side == Side::Output && last.output.is_none() => {
                last.output = Some(row);
            }
            _ => pairs.push(SideBySide {
                expected: (row.side != Side::Output).then_some(row),
                output: (row.side != Side::Expected).then_some(row),
            }),
        }
    }
    pairs
}
