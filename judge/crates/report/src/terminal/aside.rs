//! What goes to stderr whatever the format: errors, warnings that cannot wait, and the news of `--watch`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use judge_model::{Event, Listing, Message, Notice, Report, Result, message, text};

use super::closing;
use crate::catalogue::Locale;
use crate::console::{self, DIM, Line};
use crate::reporter::Reporter;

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
