//! Lines of styled text. Whatever goes in, no terminal or CI runner can take it for a command.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use judge_model::{Action, Error, Fact, Result, Verdict, message, text};

use super::catalogue::Locale;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GREEN: Style = AnsiColor::Green.on_default();
pub const RED: Style = AnsiColor::Red.on_default();
pub const YELLOW: Style = AnsiColor::Yellow.on_default();

const USUAL_COLUMNS: usize = 100;
const LEAST_COLUMNS: usize = 60;

pub fn style_of(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => GREEN.bold(),
        Verdict::Skipped => DIM,
        Verdict::JudgeError => AnsiColor::Magenta.on_default().bold(),
        Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit => YELLOW.bold(),
        _ => RED.bold(),
    }
}

#[derive(Clone, Default)]
pub struct Line(Vec<(Style, String)>);

impl Line {
    pub fn of(text: impl AsRef<str>) -> Self {
        Self::default().then(text)
    }

    pub fn in_style(style: Style, text: impl AsRef<str>) -> Self {
        Self::default().styled(style, text)
    }

    pub fn then(self, text: impl AsRef<str>) -> Self {
        self.styled(Style::new(), text)
    }

    pub fn styled(mut self, style: Style, text: impl AsRef<str>) -> Self {
        self.0.push((style, text::printable(text.as_ref())));
        self
    }

    pub(super) fn colon(self, locale: Locale) -> Self {
        self.then(locale.say(&message!("Separator-Colon")))
    }

    /// `label: text`, with any further lines of the text below it.
    pub(super) fn labelled(locale: Locale, style: Style, label: &str, text: &str) -> Vec<Self> {
        let mut lines = Self::indenting(text);
        let start = Self::in_style(style.bold(), label).colon(locale);
        lines[0].0.splice(..0, start.0);
        lines
    }

    /// A message of several lines, with all but the first indented.
    pub fn indenting(text: &str) -> Vec<Self> {
        let mut rest = text.lines();
        let mut lines = vec![Self::of(rest.next().unwrap_or_default())];
        lines.extend(rest.map(|line| Self::of("  ").then(line)));
        lines
    }

    pub fn plain(&self) -> String {
        let whole: String = self.0.iter().map(|(_, text)| text.as_str()).collect();
        whole.trim_end().to_owned()
    }

    fn render(&self) -> String {
        let plain = self.plain();
        // GitHub's runner obeys `::` at the start of a line, and `##[` anywhere in it.
        if is_in_github_actions() && (plain.trim_start().starts_with("::") || plain.contains("##["))
        {
            return format!("| {}", plain.replace("##[", "##\\["));
        }
        // Padding at the end would hide behind the code that ends its style.
        let mut room = plain.len();
        let mut pieces = String::new();
        for (style, text) in &self.0 {
            let kept = &text[..text.len().min(room)];
            room -= kept.len();
            if !kept.is_empty() {
                pieces += &format!("{style}{kept}{style:#}");
            }
        }
        pieces
    }
}

/// The lines without their styles.
pub(super) fn plain_text(lines: &[Line]) -> String {
    let lines: Vec<String> = lines.iter().map(Line::plain).collect();
    lines.join("\n")
}

pub(super) fn is_in_github_actions() -> bool {
    std::env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true")
}

fn write_lines(mut stream: impl Write, lines: impl IntoIterator<Item = Line>) -> io::Result<()> {
    let text: String = lines.into_iter().map(|line| line.render() + "\n").collect();
    stream.write_all(text.as_bytes())?;
    stream.flush()
}

/// Writes to stdout.
pub fn print(lines: impl IntoIterator<Item = Line>) -> Result<()> {
    printed(write_lines(anstream::stdout().lock(), lines))
}

/// Writes a document, such as source code, that is meant for a file.
pub fn print_verbatim(bytes: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    printed(stdout.write_all(bytes).and_then(|()| stdout.flush()))
}

/// A reader that has left, as `head` does, is no error.
pub(super) fn printed(result: io::Result<()>) -> Result<()> {
    match result {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::io(Action::WriteTo, "stdout".as_ref(), &cause))
        }
        _ => Ok(()),
    }
}

/// Writes to stderr.
pub(super) fn tell(lines: impl IntoIterator<Item = Line>) {
    // There is nowhere left to report that this failed.
    let _ = write_lines(anstream::stderr().lock(), lines);
}

pub fn tell_error(locale: Locale, error: &impl Fact) {
    let label = locale.say(&message!("Severity-Error"));
    tell(Line::labelled(locale, RED, &label, &locale.say(error)));
}

pub fn tell_warning(locale: Locale, warning: &impl Fact) {
    tell(warning_lines(locale, &locale.say(warning)));
}

/// Leaves the cursor after the question.
pub fn ask(locale: Locale, reason: &impl Fact, question: &impl Fact) {
    tell_warning(locale, reason);
    let question = Line::in_style(BOLD, locale.say(question)).render();
    let _ = write!(anstream::stderr(), "{question} ");
}

pub(super) fn warning_lines(locale: Locale, text: &str) -> Vec<Line> {
    Line::labelled(
        locale,
        YELLOW,
        &locale.say(&message!("Severity-Warning")),
        text,
    )
}

/// The width to lay stdout out for.
pub fn columns() -> usize {
    match terminal_size::terminal_size_of(io::stdout()) {
        Some((width, _)) => usize::from(width.0).max(LEAST_COLUMNS),
        None => USUAL_COLUMNS,
    }
}
