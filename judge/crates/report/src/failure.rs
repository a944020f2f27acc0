//! One failure, in one screen.

use anstyle::Style;
use judge_model::{
    CaseResult, Cause, Details, DiffRow, Fact, Message, Outcome, Side, Verdict, message, text,
};

use super::catalogue::Locale;
use super::console::{BOLD, DIM, GREEN, Line, RED, YELLOW, style_of};
use super::{cause, wording};

/// Where text starts, after a label or a line number.
pub const MARGIN: usize = 12;
/// A diff's sign, with two spaces on each side.
const SIGN_WIDTH: usize = 5;
const MESSAGE_LINES: usize = 18;
/// Beside a diff or an interaction, there is room for only the very end of stderr.
const STDERR_LINES_BESIDE_MORE: usize = 3;

/// Lays failures out in a language and a width.
#[derive(Clone, Copy)]
pub struct FailureView {
    pub locale: Locale,
    pub columns: usize,
}

impl FailureView {
    fn heading(self, verdict: Verdict, subject: &str) -> Line {
        Line::in_style(style_of(verdict), verdict.code())
            .then(" ")
            .styled(BOLD, subject)
            .colon(self.locale)
    }

    /// An outcome none of whose cases ran.
    pub fn of_outcome(self, outcome: &Outcome) -> Vec<Line> {
        let message = self.locale.why_unjudged(outcome);
        let mut rest = message.lines();
        let first = if outcome.verdict == Verdict::CompileError {
            self.locale.say(&message!(
                "FailureText-DoesNotCompile",
                program = outcome.program
            ))
        } else {
            rest.next().unwrap_or_default().to_owned()
        };
        let heading = self.heading(outcome.verdict, &wording::subject(outcome));
        let mut lines = vec![heading.then(first)];
        lines.extend(self.cause(outcome.cause.as_deref()));
        for line in rest.by_ref().take(MESSAGE_LINES) {
            lines.push(Line::of("  ").then(text::clip(line, 2 * self.columns)));
        }
        let count = rest.count();
        if count > 0 {
            let more = self.locale.say(&message!("FailureText-MoreLines", count));
            lines.push(Line::in_style(DIM, format!("  {more}")));
        }
        lines
    }

    pub fn cause(self, found: Option<&Cause>) -> Vec<Line> {
        let Some(found) = found else {
            return Vec::new();
        };
        let sentence = format!("{}: {}", cause::place(found), self.locale.cause(found));
        let mut texts = vec![sentence];
        texts.extend(self.clipped(cause::quoted_line(found).as_slice()));
        self.labelled(&message!("Label-Cause"), YELLOW.bold(), &texts)
    }

    pub fn test(self, found: &judge_model::FoundTest) -> Vec<Line> {
        let test = &found.test;
        let left_over = test
            .passes_alone
            .then(|| self.locale.say(&message!("TestText-PassesAlone")));
        [
            vec![Line::of(self.locale.say(&message!(
                "TestText-Heading",
                problem = found.problem,
                case = found.case,
                index = test.index,
                count = test.count
            )))],
            self.excerpt(message!("Label-Input"), &test.input),
            self.excerpt(message!("Label-Expected"), &test.expected),
            self.excerpt(message!("Label-Output"), &test.output),
            self.labelled(&message!("Label-Hint"), YELLOW, left_over.as_slice()),
        ]
        .concat()
    }

    pub fn fix(self, fix: &judge_model::Fix) -> Vec<Line> {
        let line = |sign, code: &str| {
            text::clip(
                &format!("  {sign}  {}", text::visible(code.trim())),
                2 * self.columns,
            )
        };
        vec![
            Line::of(self.locale.fix(fix)),
            Line::in_style(super::console::RED, line('-', &fix.before)),
            Line::in_style(super::console::GREEN, line('+', &fix.after)),
        ]
    }

    /// A failed case in a line, whose reason takes at most `screen_lines` lines on the screen.
    pub fn headline(self, subject: &str, case: &CaseResult, screen_lines: usize) -> Line {
        let reason = text::clip(&self.locale.reason(case), screen_lines * self.columns);
        let subject = format!("{subject} {}", case.name);
        self.heading(case.verdict, subject.trim_end()).then(reason)
    }

    pub fn of_case(self, subject: &str, case: &CaseResult) -> Vec<Line> {
        let mut lines = vec![self.headline(subject, case, 4)];
        if let Some(details) = &case.details {
            lines.extend(self.body(details));
        }
        lines
    }

    fn body(self, details: &Details) -> Vec<Line> {
        let locale = self.locale;
        let mut input = details.input.clone();
        if input.is_empty() {
            input.push(locale.say(&message!("FailureText-EmptyInput")));
        }
        let mut stderr = details.stderr.as_slice();
        if !(details.diff.is_empty() && details.dialogue.is_empty() && details.output.is_empty()) {
            stderr = &stderr[stderr.len().saturating_sub(STDERR_LINES_BESIDE_MORE)..];
        }
        let saved = locale.say_each(details.saved_output.as_slice());
        [
            self.excerpt(message!("Label-Input"), &input),
            self.diff(&details.diff),
            self.excerpt(message!("Label-Output"), &details.output),
            self.excerpt(
                message!("Label-Dialogue"),
                &locale.say_each(&details.dialogue),
            ),
            self.excerpt(message!("Label-Stderr"), stderr),
            self.labelled(
                &message!("Label-Hint"),
                YELLOW,
                &locale.say_each(&details.hints),
            ),
            self.cause(details.cause.as_ref()),
            details.fix.as_ref().map_or(Vec::new(), |fix| self.fix(fix)),
            self.labelled(&message!("Label-Saved"), DIM, &saved),
            self.rerun(details.rerun.as_slice()),
        ]
        .concat()
    }

    /// What a reader does not know yet who gave the input and saw the output.
    pub fn findings(self, details: &Details) -> Vec<Line> {
        [
            self.diff(&details.diff),
            self.excerpt(
                message!("Label-Dialogue"),
                &self.locale.say_each(&details.dialogue),
            ),
            self.labelled(
                &message!("Label-Hint"),
                YELLOW,
                &self.locale.say_each(&details.hints),
            ),
        ]
        .concat()
    }

    pub fn rerun(self, command: &[String]) -> Vec<Line> {
        self.labelled(&message!("Label-Rerun"), DIM, command)
    }

    /// Lines after a label in the margin, however long they are.
    pub fn labelled(self, label: &impl Fact, style: Style, texts: &[String]) -> Vec<Line> {
        let mut margin = format!("  {}", self.locale.say(label));
        let mut lines = Vec::new();
        for text in texts {
            lines.push(Line::in_style(style, text::pad(&margin, MARGIN)).then(text));
            margin.clear();
        }
        lines
    }

    pub fn clipped(self, texts: &[String]) -> Vec<String> {
        let room = self.columns - MARGIN;
        texts.iter().map(|line| text::clip(line, room)).collect()
    }

    fn excerpt(self, label: Message, texts: &[String]) -> Vec<Line> {
        self.labelled(&label, DIM, &self.clipped(texts))
    }

    fn diff(self, rows: &[DiffRow]) -> Vec<Line> {
        let longest_number = rows.iter().map(|row| row.line.to_string().len()).max();
        let digits = longest_number.unwrap_or(0).max(MARGIN - SIGN_WIDTH);
        let indent = digits + SIGN_WIDTH;
        let mut lines = Vec::new();
        let mut has_pointed = false;
        for row in rows {
            let parts = fitted(&row.parts, self.columns.saturating_sub(indent));
            lines.push(diff_line(row, &parts, digits));
            let pointers = pointers(&parts);
            if row.side == Side::Output && !has_pointed {
                has_pointed = true;
                if !pointers.is_empty() {
                    lines.push(Line::of(" ".repeat(indent)).styled(RED, pointers));
                }
            }
        }
        lines
    }
}

/// Parts are unchanged and changed in turn.
fn is_changed(part_index: usize) -> bool {
    part_index % 2 == 1
}

/// As much of a row's parts as fits in `room` columns.
fn fitted(parts: &[String], mut room: usize) -> Vec<String> {
    let mut shown = Vec::new();
    for part in parts {
        // Escapes can make the unchanged start so wide that it would push the change out of sight.
        let is_before_change = shown.is_empty() && parts.len() > 1;
        let excess = text::width(part).saturating_sub(room * 3 / 4);
        let part = if is_before_change && excess > 0 {
            format!("…{}", part.chars().skip(excess).collect::<String>())
        } else {
            text::clip(part, room)
        };
        room = room.saturating_sub(text::width(&part));
        shown.push(part);
        if room == 0 {
            break;
        }
    }
    shown
}

fn diff_line(row: &DiffRow, parts: &[String], digits: usize) -> Line {
    let (sign, style) = match row.side {
        Side::Both => (' ', Style::new()),
        Side::Expected => ('-', GREEN),
        Side::Output => ('+', RED),
    };
    let mut line =
        Line::in_style(DIM, format!("{:>digits$}", row.line)).styled(style, format!("  {sign}  "));
    for (index, part) in parts.iter().enumerate() {
        let marked = style.bold().invert();
        line = line.styled(if is_changed(index) { marked } else { style }, part);
    }
    line
}

/// A `^` below each changed column.
fn pointers(parts: &[String]) -> String {
    let mut pointers = String::new();
    for (index, part) in parts.iter().enumerate() {
        let sign = if is_changed(index) { "^" } else { " " };
        pointers += &sign.repeat(text::width(part));
    }
    pointers.trim_end().to_owned()
}
