//! What all reporters have in common.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use judge_model::{Event, Report, ReportKind, Result};

use super::authorship::write_sealed;
use super::catalogue::Locale;

pub trait Reporter: Send {
    /// Hears of an event as it happens.
    fn hear(&mut self, _event: &Event) -> Result<()> {
        Ok(())
    }

    /// Gets all that was heard so far, once the verdicts are in and only their causes are to come.
    fn interim(&mut self, _report: &Report) -> Result<()> {
        Ok(())
    }

    /// Gets all that was heard, once the command or a round of `--watch` has finished.
    fn finish(&mut self, _report: &Report) -> Result<()> {
        Ok(())
    }
}

/// Writes a file whole or not at all, with what the second argument gives.
pub type Save = fn(&Path, &dyn Fn(&mut dyn Write) -> io::Result<()>) -> Result<()>;

/// A reporter that writes one file at the end.
pub struct FileReporter {
    pub path: PathBuf,
    pub locale: Locale,
    pub write: fn(&Report, Locale, &mut dyn Write) -> io::Result<()>,
    pub is_sheet: bool,
    pub save: Save,
}

impl Reporter for FileReporter {
    fn finish(&mut self, report: &Report) -> Result<()> {
        // Half of a class's scores must not replace the whole.
        let is_class = report.summary.command == ReportKind::Grade;
        if report.summary.interrupted && (self.is_sheet || is_class && self.path.exists()) {
            return Ok(());
        }
        let write = |writer: &mut dyn Write| (self.write)(report, self.locale, writer);
        if self.is_sheet {
            return (self.save)(&self.path, &write);
        }
        let students = || report.results.iter().flat_map(|outcome| &outcome.student);
        (self.save)(&self.path, &|writer| {
            write_sealed(writer, students(), write)
        })
    }
}
