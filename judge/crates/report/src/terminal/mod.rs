//! The report for people, on stdout.

mod closing;
mod counterexample;
mod findings;
mod rows;
mod tried;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use judge_model::{
    AnswerResult, Answered, Event, FoundCause, Listing, Message, Notice, Report, ReportKind,
    Result, message, text,
};

use crate::catalogue::Locale;
use crate::console::{self, BOLD, DIM, Line, RED};
use crate::failure::FailureView;
use crate::listener::Reporter;
use findings::ProblemBlock;
use rows::Rows;
pub use tried::Tried;

pub struct Terminal {
    view: FailureView,
    verbose: bool,
    /// There while `run` shows each result as it comes.
    rows: Option<Rows>,
    /// What `verify` has found in the problem that it is at.
    block: Option<ProblemBlock>,
    /// The failures did not wait for their causes, which are therefore shown as they come.
    has_shown_failures: bool,
}

impl Terminal {
    pub fn new(locale: Locale, verbose: bool) -> Self {
        let columns = console::columns();
        Self::with_view(FailureView { locale, columns }, verbose)
    }

    pub fn with_view(view: FailureView, verbose: bool) -> Self {
        Self {
            view,
            verbose,
            rows: None,
            block: None,
            has_shown_failures: false,
        }
    }

    /// What is to be printed now.
    pub fn lines_on(&mut self, event: &Event) -> Vec<Line> {
        let locale = self.view.locale;
        match (event, &mut self.block, &self.rows) {
            (Event::Started(plan), ..) => {
                self.has_shown_failures = false;
                let is_run = plan.command == ReportKind::Run;
                self.rows = is_run.then(|| Rows::fitting(plan, locale, self.verbose));
            }
            (
                Event::Problem {
                    name,
                    format,
                    cases,
                },
                ..,
            ) => {
                let mut lines = self.end_block();
                if !lines.is_empty() {
                    lines.push(Line::default());
                }
                self.block = Some(ProblemBlock::new(name, format, *cases, locale));
                return lines;
            }
            (Event::Finding(remark), Some(block), _) => block.add_finding(&remark.finding),
            (Event::Result(outcome), Some(block), _) => block.add_submission(outcome),
            (Event::Result(outcome), None, Some(rows)) => return rows.of(outcome),
            (Event::Cause(found), ..) if self.has_shown_failures => {
                return cause_lines(found, self.view);
            }
            (Event::Fix(found), ..)
                if self.has_shown_failures || found.fix.is_ok() && found.student.is_some() =>
            {
                let told = match &found.fix {
                    Ok(fix) => self.view.fix(fix),
                    Err(why) => vec![Line::of(locale.say(why))],
                };
                return [vec![Line::default()], told].concat();
            }
            (Event::Test(found), ..) if self.has_shown_failures => {
                return [vec![Line::default()], self.view.test(found)].concat();
            }
            (Event::Answer(answer), ..) => return answer_lines(answer, locale),
            (Event::Listed(listed), ..) => {
                let line = |case: &judge_model::ListedCase| {
                    Line::of(format!("{} {}", listed.problem, case.name))
                };
                return listed.cases.iter().map(line).collect();
            }
            (Event::Notice(notice), ..) => return news_lines(notice, locale),
            (Event::Finished(_), ..) => return self.end_block(),
            _ => {}
        }
        Vec::new()
    }

    /// What is to be printed last.
    pub fn closing_lines(&self, report: &Report) -> Vec<Line> {
        let body = (!self.has_shown_failures).then(|| closing::body(report, self.view));
        closing::lines(report, body, self.view.locale, self.verbose)
    }

    fn end_block(&mut self) -> Vec<Line> {
        let block = self.block.take();
        block.map_or_else(Vec::new, |block| block.lines(self.verbose))
    }
}

impl Reporter for Terminal {
    fn hear(&mut self, event: &Event) -> Result<()> {
        let lines = self.lines_on(event);
        if lines.is_empty() {
            return Ok(());
        }
        console::print(lines)
    }

    fn interim(&mut self, report: &Report) -> Result<()> {
        if !matches!(report.summary.command, ReportKind::Run | ReportKind::Stress) {
            return Ok(());
        }
        self.view.columns = console::columns();
        self.has_shown_failures = true;
        console::print(closing::body(report, self.view))
    }

    fn finish(&mut self, report: &Report) -> Result<()> {
        // Under `--watch`, the window may have changed its size.
        self.view.columns = console::columns();
        console::print(self.closing_lines(report))
    }
}

fn cause_lines(found: &FoundCause, view: FailureView) -> Vec<Line> {
    let heading = match found.case.clone() {
        Some(case) => message!("CauseHeading-Fails", problem = found.problem, case),
        None => message!("CauseHeading-DoesNotCompile", program = found.program),
    };
    let heading = Line::in_style(BOLD, view.locale.say(&heading));
    [
        vec![Line::default(), heading],
        view.cause(Some(&found.cause)),
    ]
    .concat()
}

/// Other notices go to stderr.
fn news_lines(notice: &Notice, locale: Locale) -> Vec<Line> {
    match notice {
        Notice::News(news) => locale.say(news).lines().map(Line::of).collect(),
        _ => Vec::new(),
    }
}

fn answer_lines(answer: &AnswerResult, locale: Locale) -> Vec<Line> {
    let path = answer.path.clone();
    let line = match &answer.answered {
        Answered::Written => message!("AnswerLine-Wrote", path),
        Answered::Replaced => message!("AnswerLine-Replaced", path),
        Answered::Removed => message!("AnswerLine-Removed", path),
        Answered::Unchanged | Answered::Kept => return Vec::new(),
        Answered::Failed(error) => {
            let label = format!("JE {}", answer.case);
            return Line::labelled(locale, RED, &label, &locale.say(error));
        }
    };
    vec![Line::of(locale.say(&line))]
}

const MOST_PATHS_NAMED: usize = 3;
const MOST_REFUSAL_COLUMNS: usize = 400;
const CLEAR_SCREEN: &[u8] = b"\x1b[H\x1b[2J";

pub struct StderrNotices {
    pub locale: Locale,
    /// Stdout is a document, where a person would not see them.
    pub shows_warnings: bool,
    pub clears_screen: bool,
    pub verbose: bool,
}

impl StderrNotices {
    fn tell(&self, news: Message) {
        console::tell([Line::in_style(DIM, self.locale.say(&news))]);
    }

    fn warn_of(&self, notice: &Notice) {
        match notice {
            Notice::News(_) => {}
            Notice::Warning(warning) => console::tell_warning(self.locale, warning),
            Notice::Refusal(fault) => {
                // It may quote untrusted request.
                let reason = text::clip(&self.locale.say(fault), MOST_REFUSAL_COLUMNS);
                console::tell_warning(self.locale, &message!("ListenLine-Refused", reason));
            }
        }
    }
}

fn listed(paths: &[PathBuf]) -> Listing {
    let names: Vec<String> = paths.iter().map(|path| text::shown(path)).collect();
    Listing::of(&names, MOST_PATHS_NAMED)
}

impl Reporter for StderrNotices {
    fn hear(&mut self, event: &Event) -> Result<()> {
        match event {
            Event::Error(error) => console::tell_error(self.locale, error),
            Event::Notice(notice) => self.warn_of(notice),
            Event::Watching => self.tell(message!("WatchNews-Watching")),
            Event::Changed { paths } => {
                if self.clears_screen && io::stdout().is_terminal() {
                    console::print_verbatim(CLEAR_SCREEN)?;
                }
                self.tell(message!("WatchNews-Changed", paths = listed(paths)));
            }
            Event::Ignored { paths } => {
                self.tell(message!("WatchNews-Ignored", paths = listed(paths)))
            }
            _ => {}
        }
        Ok(())
    }

    fn finish(&mut self, report: &Report) -> Result<()> {
        if self.shows_warnings {
            console::tell(closing::warnings(report, self.locale, self.verbose));
        }
        Ok(())
    }
}
