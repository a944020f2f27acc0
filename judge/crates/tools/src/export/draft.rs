//! The files of an export, before they are packed.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use judge_engine::verdicts;
use judge_model::{Action, Case, Error, IoContext, Marks, Message, Result};
use judge_os::sys::Cancel;
use judge_os::{files, sys};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// Cases are large, and the higher levels gain little on digits.
const COMPRESSION_LEVEL: i64 = 3;

#[derive(Default)]
pub struct Draft {
    files: Vec<(String, Content)>,
    pub warnings: Vec<Message>,
    /// The position in the problem of each case, by the name that the target's reader gives it.
    pub(super) origins: HashMap<String, usize>,
    /// The name in the package of each submission that is carried, by its position in the problem.
    pub(super) submissions: HashMap<usize, String>,
    /// How far rounding may move a score. None, if the target gives only a verdict.
    pub(super) score_slack: Option<f64>,
    /// The folders of the headers that the target provides by itself.
    pub(super) lent_headers: Vec<PathBuf>,
    /// Each subtask is to score the lowest of its cases, though no file can say so.
    pub(super) scores_lowest: bool,
    /// The positions of the cases, in the order in which the target judges them.
    pub(super) order: Vec<usize>,
    /// The path below Kattis's `data/` of each subtask's group, by the subtask's name.
    pub(super) groups: HashMap<String, String>,
}

enum Content {
    Text(String),
    Script(String),
    Copy(PathBuf),
    /// An expected output, whose encoding and line ends we forgive and other judges may not.
    Answer(PathBuf),
}

impl Draft {
    pub(super) fn add_text(&mut self, name: impl Into<String>, text: impl Into<String>) {
        self.files.push((name.into(), Content::Text(text.into())));
    }

    pub(super) fn add_script(&mut self, name: String, text: String) {
        self.files.push((name, Content::Script(text)));
    }

    /// Copies a file, or all the files below a folder.
    pub(super) fn add_copy(&mut self, name: &str, original: &Path) {
        for path in files::walk(original) {
            let mut name = name.to_owned();
            for part in path.strip_prefix(original).unwrap_or(&path) {
                name = format!("{name}/{}", part.to_string_lossy());
            }
            self.files.push((name, Content::Copy(path)));
        }
    }

    /// Adds `STEM.in` and its expected output, which is empty if there is none.
    pub(super) fn add_case(&mut self, stem: &str, answer_extension: &str, case: &Case) {
        let answer = if !case.has_answer {
            Content::Text(String::new())
        } else if case.rules.comparison.marks == Marks::Kept {
            Content::Copy(case.answer.clone())
        } else {
            Content::Answer(case.answer.clone())
        };
        let input = Content::Copy(case.input.path().to_owned());
        self.files.push((format!("{stem}.in"), input));
        let answer_name = format!("{stem}.{answer_extension}");
        self.files.push((answer_name, answer));
    }

    /// The same draft always gives the same bytes.
    pub fn pack(&self, path: &Path, cancel: &Cancel) -> Result<()> {
        let file = File::create_new(path).during(Action::Write, path)?;
        let mut zip = ZipWriter::new(BufWriter::new(file));
        for (name, content) in &self.files {
            if cancel.is_set() {
                return Err(Error::Interrupted);
            }
            let options = SimpleFileOptions::default()
                .compression_level(Some(COMPRESSION_LEVEL))
                .unix_permissions(content.mode(name));
            let started = zip.start_file(name, options).map_err(io::Error::from);
            started.during(Action::Write, path)?;
            content.write_to(&mut zip, path)?;
        }
        let finished = zip.finish().map_err(io::Error::from);
        let flushed = finished.and_then(|mut file| file.flush());
        flushed.during(Action::Write, path)
    }
}

impl Content {
    fn mode(&self, name: &str) -> u32 {
        let is_script = match self {
            Self::Script(_) => true,
            Self::Copy(_) => name.ends_with("/build") || name.ends_with("/run"),
            Self::Text(_) | Self::Answer(_) => false,
        };
        if is_script { 0o755 } else { 0o644 }
    }

    fn write_to(&self, writer: &mut dyn Write, zip: &Path) -> Result<()> {
        let written = match self {
            Self::Text(text) | Self::Script(text) => writer.write_all(text.as_bytes()),
            Self::Answer(path) if verdicts::is_from_windows(path) => {
                verdicts::copy_clean(path, writer)
            }
            Self::Copy(path) | Self::Answer(path) => {
                let (mut file, _) = sys::open_regular(path).during(Action::Read, path)?;
                io::copy(&mut file, writer).map(drop)
            }
        };
        written.during(Action::Write, zip)
    }
}
