//! A progress bar on stderr, which shows only on a terminal.

use std::io::{self, IsTerminal};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use judge_model::{Event, Stage};

use super::catalogue::Locale;

const TEMPLATE: &str = "{msg:9} [{bar:30}] {pos}/{len}  {elapsed}";
const TICK: Duration = Duration::from_millis(100);

pub struct Progress {
    locale: Locale,
    is_shown: bool,
    /// There from a command's first stage to its end.
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new(locale: Locale, is_wanted: bool) -> Self {
        Self {
            locale,
            is_shown: is_wanted && io::stderr().is_terminal(),
            bar: None,
        }
    }

    pub fn follow(&mut self, event: &Event) {
        match event {
            // The program has the screen from here on.
            Event::Stage {
                stage: Stage::Running,
                ..
            } => self.clear(),
            Event::Stage { stage, steps } if self.is_shown => {
                let bar = self.bar.get_or_insert_with(new_bar);
                bar.set_message(self.locale.say(stage));
                if let Some(steps) = steps {
                    bar.set_length(*steps as u64);
                    bar.set_position(0);
                }
            }
            Event::Finished(_) | Event::Changed { .. } | Event::Watching | Event::Error(_) => {
                self.clear();
            }
            _ => {
                if let Some(bar) = &self.bar
                    && event.is_step()
                {
                    bar.inc(1);
                }
            }
        }
    }

    /// Takes the bar off the screen while an event that may print something is told.
    pub fn make_room_for(&self, event: &Event, mut tell: impl FnMut()) {
        match (&self.bar, event) {
            (None, _) | (_, Event::Step | Event::Case(_) | Event::Stage { .. }) => tell(),
            (Some(bar), _) => bar.suspend(tell),
        }
    }

    pub fn clear(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }
}

fn new_bar() -> ProgressBar {
    let bar = ProgressBar::new(0);
    if let Ok(style) = ProgressStyle::with_template(TEMPLATE) {
        bar.set_style(style.progress_chars("=> "));
    }
    bar.enable_steady_tick(TICK);
    bar
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.clear();
    }
}
