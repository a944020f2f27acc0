//! What `verify` found about one problem, with a table of which cases defeat which submission.

use anstyle::Style;
use judge_model::{Finding, Format, Listing, Outcome, Standing, Verdict, message, text};

use crate::catalogue::Locale;
use crate::console::{BOLD, DIM, GREEN, Line, RED, style_of};
use crate::wording;

const MOST_CASES_NAMED: usize = 4;
const MARK_WIDTH: usize = 7;
const VERDICT_WIDTH: usize = 4;
const TIME_WIDTH: usize = 7;

/// It is printed whole, since the table's widths are known only at the end.
pub struct ProblemBlock {
    locale: Locale,
    /// The heading, and what was found to hold.
    lines: Vec<Line>,
    submissions: Vec<Outcome>,
}

impl ProblemBlock {
    pub fn new(name: &str, format: &Format, cases: usize, locale: Locale) -> Self {
        let format = format.clone();
        let about = locale.say(&message!("VerifyText-About", format, cases));
        Self {
            locale,
            lines: vec![Line::in_style(BOLD, name).styled(DIM, format!("  {about}"))],
            submissions: Vec::new(),
        }
    }

    /// Faults and warnings wait for the end of the whole report.
    pub fn add_finding(&mut self, finding: &Finding) {
        if let Finding::Holds(confirmation) = finding {
            let line = mark(GREEN, &self.locale.say(&message!("VerifyText-Ok")));
            self.lines.push(line.then(self.locale.say(confirmation)));
        }
    }

    pub fn add_submission(&mut self, outcome: &Outcome) {
        self.submissions.push(outcome.clone());
    }

    pub fn lines(&self, verbose: bool) -> Vec<Line> {
        let mut lines = self.lines.clone();
        if self.submissions.is_empty() {
            return lines;
        }
        let title = self.locale.say(&message!("VerifyText-Submission"));
        let names = self.submissions.iter().map(|outcome| &outcome.program);
        let width = text::widest(names.chain([&title])) + 2;
        lines.push(self.header(&text::pad(&title, width)));
        for outcome in &self.submissions {
            let start = self
                .standing(outcome)
                .then(text::pad(&outcome.program, width));
            lines.push(self.end_row(start, outcome, verbose));
        }
        lines
    }

    fn header(&self, title: &str) -> Line {
        let say = |text| self.locale.say(&text);
        let gets = text::pad(&say(message!("VerifyText-Gets")), VERDICT_WIDTH);
        let slowest = text::pad_left(&say(message!("VerifyText-Slowest")), TIME_WIDTH);
        let defeated_by = say(message!("VerifyText-DefeatedBy"));
        mark(DIM, "").styled(DIM, format!("{title}{gets}  {slowest}  {defeated_by}"))
    }

    fn standing(&self, outcome: &Outcome) -> Line {
        match outcome.standing {
            Some(Standing::AsClaimed) => mark(GREEN, &self.locale.say(&message!("VerifyText-Ok"))),
            Some(Standing::NotAsClaimed) => {
                mark(RED.bold(), &self.locale.say(&message!("VerifyText-Fault")))
            }
            _ => mark(Style::new(), "-"),
        }
    }

    fn end_row(&self, row: Line, outcome: &Outcome, verbose: bool) -> Line {
        if let Some(reason) = self.why_not_checked(outcome, verbose) {
            return row.styled(DIM, reason);
        }
        let slowest = text::milliseconds(outcome.slowest_ms());
        let mut row = row
            .styled(
                style_of(outcome.verdict),
                format!("{:<VERDICT_WIDTH$}", outcome.verdict),
            )
            .then(format!("  {slowest:>TIME_WIDTH$}  "))
            .then(self.locale.say(&defeating_cases(outcome, verbose)));
        if !outcome.subtasks.is_empty() {
            let score = wording::score(outcome.score, outcome.max_score);
            row = row.then(self.locale.say(&message!("VerifyText-Points", score)));
        }
        if outcome.standing == Some(Standing::Unclaimed) {
            row = row.styled(DIM, self.locale.say(&message!("VerifyText-Unclaimed")));
        }
        row
    }

    fn why_not_checked(&self, outcome: &Outcome, verbose: bool) -> Option<String> {
        match &outcome.unjudged {
            None if outcome.standing == Some(Standing::NotChecked) => {
                Some(self.locale.say(&message!(
                    "VerifyText-InterruptedAfter",
                    ran = outcome.accepted() + outcome.failures().count(),
                    cases = outcome.cases.len()
                )))
            }
            _ if outcome.verdict != Verdict::Skipped => None,
            Some(reason) if !verbose => Some(self.locale.say(&reason.in_brief())),
            _ => Some(self.locale.why_unjudged(outcome)),
        }
    }
}

fn mark(style: Style, word: &str) -> Line {
    Line::in_style(style, format!("  {}", text::pad(word, MARK_WIDTH)))
}

fn defeating_cases(outcome: &Outcome, verbose: bool) -> Listing {
    let mut names = Vec::new();
    for case in outcome.failures() {
        if case.verdict == outcome.verdict {
            names.push(case.name.clone());
        } else {
            names.push(format!("{} ({})", case.name, case.verdict));
        }
    }
    Listing::of(
        &names,
        if verbose {
            usize::MAX
        } else {
            MOST_CASES_NAMED
        },
    )
}
