//! Which program to judge.

use std::ffi::OsString;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use judge_engine::build::{self, BuildRequest, Builder, Solution};
use judge_model::{Error, Message, Problem, ProgramRef, Result, message, text};
use judge_os::files;

#[derive(Clone, Default, PartialEq)]
pub enum ProgramChoice {
    /// The workspace's solution to the problem.
    #[default]
    Own,
    /// A source of the user's own, named among the problems.
    File(PathBuf),
    /// A source that may be untrusted.
    Source(PathBuf),
    /// It has at least one word.
    Command(Vec<OsString>),
}

pub struct ChosenProgram {
    pub request: BuildRequest,
    /// Its name in reports.
    pub label: String,
    pub warning: Option<Message>,
}

impl ProgramChoice {
    pub fn is_given(&self) -> bool {
        *self != Self::Own
    }

    pub fn choose(&self, problem: &Problem, builder: &Builder) -> Result<ChosenProgram> {
        let (request, label) = match self {
            Self::Own => return workspace_solution(problem, builder),
            Self::File(typed) | Self::Source(typed) => {
                let program = ProgramRef::Path(find_source(typed, problem, builder)?);
                let mut request = builder.named_by_user(builder.solution(&program, problem));
                if matches!(self, Self::File(_)) {
                    request = request.into_users_own();
                }
                (request, text::shown(typed))
            }
            Self::Command(words) => {
                build::find_command(&words[0]).map_err(Error::usage)?;
                let line = joined(words, |word| text::quoted(&text::name_of(word)));
                let program = ProgramRef::Command(words.clone());
                (builder.solution(&program, problem), text::printable(line))
            }
        };
        Ok(ChosenProgram {
            request,
            label,
            warning: None,
        })
    }

    /// The words that name the program again, with a space before them.
    pub(super) fn as_typed(&self) -> String {
        match self {
            // A file is named with its problem.
            Self::Own | Self::File(_) => String::new(),
            Self::Source(path) => format!(" --source {}", text::shell_path(path)),
            Self::Command(words) => format!(" -- {}", joined(words, |word| text::shell_word(word))),
        }
    }
}

fn workspace_solution(problem: &Problem, builder: &Builder) -> Result<ChosenProgram> {
    let name = problem.solution_name();
    builder.allow_cargo_for(name)?;
    match builder.solution_called(name)? {
        Solution::Binary { passed_over } => Ok(ChosenProgram {
            request: builder.solution(&ProgramRef::Binary(name.into()), problem),
            label: name.into(),
            warning: (!passed_over.is_empty()).then(|| {
                message!(
                    "CommandWarning-SourcesBesideCrate",
                    problem = name,
                    sources = passed_over
                )
            }),
        }),
        Solution::Source(path) => {
            // The label is the same from any folder, as the shards of one run need.
            let label = format!("solutions/{name}/{}", files::file_name(&path));
            let program = ProgramRef::Path(files::with_real_folder(&path));
            Ok(ChosenProgram {
                request: builder
                    .named_by_user(builder.solution(&program, problem).into_users_own()),
                label,
                warning: None,
            })
        }
    }
}

fn joined(words: &[OsString], quote: impl Fn(&OsString) -> String) -> String {
    words.iter().map(quote).collect::<Vec<_>>().join(" ")
}

fn find_source(typed: &Path, problem: &Problem, builder: &Builder) -> Result<PathBuf> {
    let mut path = files::resolve(typed)?;
    if !path.is_dir() {
        // The extension that counts is the one typed, not that of a link's target.
        path = files::resolve(files::parent(typed))?.join(typed.file_name().unwrap_or_default());
    }
    if !builder.is_source(&path) && !problem.output_only {
        let cause = builder.unknown_language(&path);
        return Err(Error::bad_file(
            typed,
            message!("CommandError-NotASource", cause),
        ));
    }
    Ok(path)
}

/// A workspace binary's name, a source file or an executable.
pub fn program_by_flag(typed: &Path) -> Result<ProgramRef> {
    match typed.to_str() {
        Some(name) if !typed.is_file() && !name.contains(['/', '.', MAIN_SEPARATOR]) => {
            Ok(ProgramRef::Binary(name.to_owned()))
        }
        _ => files::resolve(typed).map(ProgramRef::Path),
    }
}
