//! Keeps outcomes on disk until their pages are made, so that memory does not grow with the class.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};

use judge_model::{Action, Error, Outcome, Result};

pub struct OutcomeFile {
    /// It has no name, so it goes when the judge does.
    file: BufWriter<File>,
    trouble: Option<io::Error>,
}

impl OutcomeFile {
    pub fn new() -> Result<Self> {
        Ok(Self {
            file: BufWriter::new(tempfile::tempfile().map_err(trouble)?),
            trouble: None,
        })
    }

    /// A failure is told by [`OutcomeFile::read`], since the marks do not depend on it.
    pub fn add(&mut self, outcome: &Outcome) {
        let written = serde_json::to_writer(&mut self.file, outcome).map_err(io::Error::from);
        if let Err(cause) = written.and_then(|()| writeln!(self.file)) {
            self.trouble.get_or_insert(cause);
        }
    }

    pub(super) fn read(self) -> Result<impl Iterator<Item = Result<Outcome>>> {
        if let Some(cause) = self.trouble {
            return Err(trouble(cause));
        }
        let mut file = self
            .file
            .into_inner()
            .map_err(|it| trouble(it.into_error()))?;
        file.rewind().map_err(trouble)?;
        let parse = |line: io::Result<String>| Ok(serde_json::from_str(&line?)?);
        Ok(BufReader::new(file)
            .lines()
            .map(move |line| parse(line).map_err(trouble)))
    }
}

fn trouble(cause: io::Error) -> Error {
    Error::io(Action::WriteIn, &std::env::temp_dir(), &cause)
}
