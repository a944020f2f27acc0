//! The report of `try`. Stdout is the program's, so all that the judge says goes to stderr.

use std::io::{self, IsTerminal, Write};

use judge_model::{CaseResult, Event, Notice, Outcome, Report, Result, Stream, message, text};

use super::closing;
use crate::console::{self, DIM, Line, style_of};
use crate::failure::FailureView;
use crate::listener::Reporter;
use crate::wording;

pub struct Tried {
    view: FailureView,
    /// The program's last line on the screen has no end yet.
    is_within_line: bool,
}

impl Tried {
    pub fn new(view: FailureView) -> Self {
        Self {
            view,
            is_within_line: false,
        }
    }

    fn pass_on(&mut self, stream: Stream, bytes: &[u8]) -> Result<()> {
        let is_terminal = match stream {
            Stream::Stdout => io::stdout().is_terminal(),
            Stream::Stderr => io::stderr().is_terminal(),
        };
        if is_terminal || stream == Stream::Stderr {
            self.is_within_line = !bytes.ends_with(b"\n");
        }
        let escaped = is_terminal.then(|| text::printable_output(bytes));
        let bytes = escaped.as_ref().map_or(bytes, String::as_bytes);
        match stream {
            Stream::Stdout => console::print_verbatim(bytes),
            Stream::Stderr => console::printed(io::stderr().write_all(bytes)),
        }
    }

    fn tell(&mut self, lines: Vec<Line>) {
        if std::mem::take(&mut self.is_within_line) {
            console::tell([Line::default()]);
        }
        console::tell(lines);
    }

    fn lines_of(&self, outcome: &Outcome) -> Vec<Line> {
        let Some(case) = outcome.cases.first() else {
            return self.view.of_outcome(outcome);
        };
        let mut lines = Vec::new();
        if case.verdict.is_failure() {
            lines.push(self.view.headline(&outcome.program, case, 4));
        }
        if let Some(details) = &case.details {
            lines.extend(self.view.findings(details));
        }
        lines.push(self.last_line(case));
        lines
    }

    fn last_line(&self, case: &CaseResult) -> Line {
        let usage = self.view.locale.say(&message!(
            "TryText-Usage",
            time = text::milliseconds(case.cpu_ms),
            memory = wording::memory(case.memory_kib)
        ));
        if case.is_not_compared() {
            return Line::in_style(DIM, usage);
        }
        Line::in_style(style_of(case.verdict), case.verdict.code()).styled(DIM, format!(" {usage}"))
    }
}

impl Reporter for Tried {
    fn hear(&mut self, event: &Event) -> Result<()> {
        match event {
            Event::Printed { stream, bytes } => return self.pass_on(*stream, bytes),
            Event::Result(outcome) => self.tell(self.lines_of(outcome)),
            Event::Cause(found) => self.tell(self.view.cause(Some(&found.cause))),
            Event::Built(program) => {
                let words = Vec::from_iter(program.command.iter().map(text::shell_word));
                return console::print([Line::of(words.join(" "))]);
            }
            Event::Notice(notice) => {
                if let Notice::News(news) = &**notice {
                    self.tell(self.view.locale.say(news).lines().map(Line::of).collect());
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn finish(&mut self, report: &Report) -> Result<()> {
        self.tell(closing::warnings(report, self.view.locale, false));
        Ok(())
    }
}
