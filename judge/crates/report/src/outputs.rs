//! Where the results go, and the reporter for each place.

use std::path::PathBuf;

use crate::catalogue::Locale;
use crate::failure::FailureView;
use crate::listener::{FileReporter, KnownBy, Reporter, Save};
use crate::locale::Locales;
use crate::{feedback, github, gradebook, html, json, junit, sheet, terminal, workbook};

/// What goes to stdout.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum OutputFormat {
    #[default]
    Human,
    Json,
    Events,
}

#[derive(Clone, Default)]
pub struct Outputs {
    pub format: OutputFormat,
    pub verbose: bool,
    /// Stdout belongs to the program that is run, unless a document is asked for.
    pub passes_output_on: bool,
    pub junit: Option<PathBuf>,
    pub html: Option<PathBuf>,
    pub csv: Option<PathBuf>,
    pub xlsx: Option<PathBuf>,
    /// The platform's sheet, filled in.
    pub gradebook: Option<PathBuf>,
    /// The zip of students' pages that the platform takes.
    pub upload: Option<PathBuf>,
}

impl Outputs {
    /// Each with the flag that asks for it.
    pub fn files(&self) -> impl Iterator<Item = (&'static str, &PathBuf)> {
        let files = [
            ("--junit", &self.junit),
            ("--html", &self.html),
            ("--csv", &self.csv),
            ("--xlsx", &self.xlsx),
            ("--out", &self.gradebook),
            ("--feedback", &self.upload),
        ];
        files
            .into_iter()
            .filter_map(|(flag, path)| Some((flag, path.as_ref()?)))
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.files().map(|(_, path)| path)
    }

    /// Whether a page is written now, or may be from a shard's report later.
    pub fn need_pictures(&self, is_shard: bool) -> bool {
        self.html.is_some() || is_shard && self.format == OutputFormat::Json
    }

    /// Whether a page is written, which shows causes where a class's table would not.
    pub fn show_causes(&self) -> bool {
        self.html.is_some()
    }

    /// Whether anything that is written at the end tells of single cases.
    pub(super) fn need_cases(&self) -> bool {
        self.format == OutputFormat::Json || self.junit.is_some() || self.html.is_some()
    }

    /// In the order in which they write.
    pub(super) fn reporters(&self, locales: Locales, save: Save) -> Vec<Box<dyn Reporter>> {
        let aside = terminal::StderrNotices {
            locale: locales.stderr,
            shows_warnings: self.format == OutputFormat::Json,
            clears_screen: self.format == OutputFormat::Human,
            verbose: self.verbose,
        };
        let on_stdout: Box<dyn Reporter> = match self.format {
            OutputFormat::Human if self.passes_output_on => {
                Box::new(terminal::Tried::new(FailureView {
                    locale: locales.stderr,
                    columns: super::console::columns(),
                }))
            }
            OutputFormat::Human => Box::new(terminal::Terminal::new(locales.stdout, self.verbose)),
            OutputFormat::Json => Box::new(json::WholeDocument::new(locales.data)),
            OutputFormat::Events => Box::new(json::EventLines(locales.data)),
        };
        let mut reporters = vec![Box::new(aside), on_stdout];
        reporters.push(Box::new(feedback::FeedbackPages::new(
            locales.page,
            save,
            self.upload.clone(),
        )));
        let mut add_file = |path: &Option<PathBuf>, locale: Locale, write, known_by| {
            if let Some(path) = path.clone() {
                reporters.push(Box::new(FileReporter {
                    path,
                    locale,
                    write,
                    known_by,
                    save,
                }));
            }
        };
        add_file(&self.csv, locales.data, sheet::write as _, KnownBy::Cells);
        add_file(
            &self.xlsx,
            locales.page,
            workbook::write as _,
            KnownBy::Record,
        );
        add_file(
            &self.gradebook,
            locales.data,
            gradebook::write as _,
            KnownBy::Record,
        );
        add_file(&self.junit, locales.data, junit::write as _, KnownBy::Seal);
        add_file(&self.html, locales.page, html::write as _, KnownBy::Seal);
        if super::console::is_in_github_actions() {
            reporters.push(Box::new(github::Github {
                locale: locales.data,
                logs_to_stderr: self.format != OutputFormat::Human,
            }));
        }
        reporters
    }
}
