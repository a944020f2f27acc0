//! Writes a case's expected output, and changes no other file that the problem reads.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use judge_engine::verdicts::Toolbox;
use judge_model::{Action, Answered, Case, Error, IoContext, Problem, Result, ToolError};
use judge_os::digest::Digest;
use judge_os::files::{self, Existing};
use judge_os::sys::FileId;
use judge_run::compare::Bytes;
use judge_run::run::Worker;

/// Writes what the reference prints as the case's expected output, if it ends well and any checker agrees.
pub fn answer(
    worker: &mut Worker,
    problem: &Problem,
    case: &Case,
    tools: &Toolbox,
    answer_files: &AnswerFiles,
) -> Result<Answered> {
    let mut output = tools.solve_with_reference(worker, problem, case)?;
    let printed = output.materialize()?.to_owned();
    tools.check_against_itself(worker, case, &mut output)?;

    let write = |writer: &mut dyn Write| output.copy_to(writer);
    if !case.has_answer {
        files::write_atomically(&case.answer, Existing::Keep, write)?;
        Ok(Answered::Written)
    } else if hash_of(&printed) == hash_of(&case.answer) {
        Ok(Answered::Unchanged)
    } else {
        answer_files.replace(case, write)?;
        Ok(Answered::Replaced)
    }
}

fn hash_of(file: &Path) -> String {
    Digest::default().add_file(file).finish()
}

/// Who reads which file of a problem, by whatever links.
#[derive(Default)]
pub struct AnswerFiles {
    /// By every name on a reader's way to its content, with its folder resolved.
    readers: HashMap<PathBuf, Vec<Reader>>,
    /// Links are looked at and replaced by one worker at a time.
    writing: Mutex<()>,
}

struct Reader {
    path: PathBuf,
    purpose: Purpose,
}

/// What a file is read as.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Input,
    Answer { input: Option<FileId> },
    Source,
}

impl Purpose {
    fn answer_of(case: &Case) -> Self {
        let input = FileId::at(case.input.path());
        Self::Answer { input }
    }
}

impl Reader {
    /// Why an expected output that this reads too is not replaced.
    fn objection(&self) -> ToolError {
        let path = self.path.clone();
        match self.purpose {
            Purpose::Input => ToolError::AnswerIsInput { path },
            Purpose::Answer { .. } => ToolError::AnswerIsShared { path },
            Purpose::Source => ToolError::AnswerIsSource { path },
        }
    }
}

impl AnswerFiles {
    /// `sources` are the files of the programs that the problem and this run use.
    pub fn new(problem: &Problem, sources: Vec<PathBuf>) -> Self {
        let mut files = Self::default();
        for case in problem.cases.iter().chain(&problem.left_out) {
            files.add(case.input.path(), Purpose::Input);
            if case.has_answer {
                files.add(&case.answer, Purpose::answer_of(case));
            }
        }
        for source in sources {
            files.add(&source, Purpose::Source);
        }
        files
    }

    fn add(&mut self, path: &Path, purpose: Purpose) {
        for name in names_on_the_way(path) {
            let path = path.to_owned();
            let readers = self.readers.entry(name).or_default();
            readers.push(Reader { path, purpose });
        }
    }

    /// Replaces an expected output. A link is replaced itself, and never written through.
    fn replace(
        &self,
        case: &Case,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let _writing = self.writing.lock().unwrap_or_else(PoisonError::into_inner);
        for link in self.links_to(case)? {
            let mut content = File::open(link).during(Action::Read, link)?;
            files::write_atomically(link, Existing::ReplaceLink, |copy| {
                io::copy(&mut content, copy).map(drop)
            })?;
        }
        files::write_atomically(&case.answer, Existing::ReplaceLink, write)
    }

    /// The files of cases that would change with this case's answer, unless they became copies first.
    fn links_to(&self, case: &Case) -> Result<Vec<&Path>> {
        let name = files::with_real_folder(&case.answer);
        let own_purpose = Purpose::answer_of(case);
        let mut links = Vec::new();
        for reader in self.readers.get(&name).into_iter().flatten() {
            // Cases that share their input share their answer on purpose.
            if reader.purpose == own_purpose {
                continue;
            }
            // Replacing another answer may have cut the way since.
            let way = names_on_the_way(&reader.path);
            if !way.contains(&name) {
                continue;
            }
            let is_link = way[0] != name;
            if reader.purpose == Purpose::Source || !is_link {
                return Err(Error::bad_file(&case.answer, reader.objection()));
            }
            links.push(reader.path.as_path());
        }
        Ok(links)
    }
}

/// A name, and the name that each link from it leads to.
fn names_on_the_way(path: &Path) -> Vec<PathBuf> {
    let mut names = vec![files::with_real_folder(path)];
    while let Some(last) = names.last()
        && let Ok(target) = fs::read_link(last)
    {
        let next = files::with_real_folder(&files::parent(last).join(target));
        if names.contains(&next) {
            break;
        }
        names.push(next);
    }
    names
}
