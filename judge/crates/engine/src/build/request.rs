//! The terms on which each kind of program is built and run.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use judge_formats::load;
use judge_model::{
    Assembly, BuildChoices, Format, Problem, ProgramRef, Role, SharedTree, Submission,
};
use judge_os::sys;

use super::case_files::CaseFiles;
use super::{Builder, Profile, locked, packaged};

/// `--sandbox` and `--no-sandbox`.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Sandbox {
    Always,
    Never,
    /// For other people's code.
    #[default]
    Usual,
}

/// A program, and the terms on which it is built and run.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BuildRequest {
    pub program: ProgramRef,
    pub role: Role,
    pub sandboxed: bool,
    /// It would be sandboxed, if this system had a sandbox.
    pub misses_sandbox: bool,
    pub profile: Profile,
    /// It stands in for the content of a single source.
    pub(super) edited_text: Option<Arc<str>>,
    /// Nobody will read why it does not compile.
    pub(super) stops_at_error: bool,
    /// It beats the standard that the user chose.
    pub(super) standard: Option<String>,
    /// The user wrote it, so it may use headers and modules from anywhere.
    pub(super) is_own: bool,
    /// `--std`, `--flag` and their kin are meant for it. They are not for a problem's own programs.
    pub(super) takes_options: bool,
    /// It must build as on another judge: without the user's macros and folders of headers.
    pub(super) stands_alone: bool,
    /// It may use headers and modules that lie beside it.
    pub(super) sees_neighbours: bool,
    /// The folder of its author's files, if that lies above its own.
    pub(super) authors_folder: Option<PathBuf>,
    /// The workspace's folders of cases and solutions, which are no neighbours of a source above them.
    pub(super) others_folders: Vec<PathBuf>,
    /// Further folders of headers and modules, which its problem provides.
    pub(super) includes: Vec<PathBuf>,
    pub(super) code_limit: Option<u64>,
    pub(super) choices: BuildChoices,
    /// The folder of the expected outputs, for a program that is being judged.
    pub(super) hidden_folder: Option<PathBuf>,
    pub(super) cases: Option<Arc<CaseFiles>>,
    pub(super) assembly: Arc<Assembly>,
    /// It comes with the problem.
    pub(super) is_packaged: bool,
    /// It comes with another judge's package, which may be from the days of Python 2.
    pub(super) may_be_dated: bool,
    /// Unless it is a single source, it holds outputs.
    pub(super) takes_outputs: bool,
}

impl BuildRequest {
    pub fn into_users_own(self) -> Self {
        Self {
            is_own: true,
            ..self
        }
    }

    /// Makes all the sources below `folder` available to one that lies somewhere below it.
    pub fn within(self, folder: &Path) -> Self {
        Self {
            authors_folder: Some(folder.to_owned()),
            ..self
        }
    }

    /// Gives a program that a flag names its problem's grader, if its role takes one.
    pub fn for_problem(self, problem: &Problem) -> Self {
        Self {
            assembly: problem.assembly.clone(),
            ..self
        }
    }

    pub fn in_profile(&self, profile: Profile) -> Self {
        Self {
            profile,
            ..self.clone()
        }
    }

    pub fn by_standard(&self, standard: &str) -> Self {
        Self {
            standard: Some(standard.to_owned()),
            ..self.in_profile(Profile::Plain)
        }
    }

    /// The same program with other text in its source, which itself is left alone.
    pub fn with_text(&self, text: &str) -> Self {
        Self {
            edited_text: Some(text.into()),
            ..self.in_profile(Profile::Plain)
        }
    }

    pub fn until_first_error(self) -> Self {
        Self {
            stops_at_error: true,
            ..self
        }
    }

    pub fn is_users_own(&self) -> bool {
        self.is_own
    }

    /// Whether a file is an input or an expected output, of this problem or by its name of any.
    pub fn is_cases_file(&self, real: &Path) -> bool {
        load::is_case_file(real)
            || load::is_editors_file(real)
            || self.cases.as_ref().is_some_and(|cases| cases.include(real))
    }

    /// The folder in which it keeps its place, if it is one of its problem's programs there.
    pub(super) fn shared_tree(&self) -> Option<&SharedTree> {
        let tree = self.assembly.tree.as_ref()?;
        let is_inside =
            matches!(&self.program, ProgramRef::Path(path) if path.starts_with(&tree.root));
        is_inside.then_some(tree)
    }

    pub(super) fn is_solution(&self) -> bool {
        self.role == Role::Solution
    }

    pub(super) fn names_binary(&self) -> bool {
        matches!(self.program, ProgramRef::Binary(_))
    }

    pub(super) fn names_path(&self) -> bool {
        matches!(self.program, ProgramRef::Path(_))
    }
}

impl Builder {
    /// A program that is to be judged.
    pub fn solution(&self, program: &ProgramRef, problem: &Problem) -> BuildRequest {
        let is_untrusted = matches!(program, ProgramRef::Path(_));
        BuildRequest {
            profile: self.options.profile(),
            code_limit: problem.code_limit,
            hidden_folder: problem.root.is_absolute().then(|| hidden_folder(problem)),
            cases: self.case_files(program, problem),
            assembly: problem.assembly.clone(),
            takes_outputs: problem.output_only,
            ..self.plain_request(Role::Solution, program, is_untrusted)
        }
    }

    /// One of a problem's own submissions, whose neighbours are other people's programs.
    pub fn submission(&self, submission: &Submission, problem: &Problem) -> BuildRequest {
        BuildRequest {
            sees_neighbours: false,
            choices: submission.build.clone(),
            is_packaged: true,
            may_be_dated: !problem.format.is_own(),
            includes: match problem.assembly.tree {
                Some(_) => problem.includes.clone(),
                None => Vec::new(),
            },
            ..self.solution(&ProgramRef::Path(submission.path.clone()), problem)
        }
    }

    /// A checker, generator or the like that comes with a problem.
    pub fn tool_of(&self, role: Role, program: &ProgramRef, problem: &Problem) -> BuildRequest {
        let is_untrusted = !problem.trusted && !matches!(program, ProgramRef::Binary(_));
        let mut includes = problem.includes.clone();
        includes.extend(packaged::shared_headers());
        BuildRequest {
            takes_options: false,
            authors_folder: Some(problem.root.clone()),
            includes,
            assembly: problem.assembly.clone(),
            is_packaged: true,
            may_be_dated: !problem.format.is_own(),
            cases: self.case_files(program, problem),
            ..self.plain_request(role, program, is_untrusted)
        }
    }

    /// A generator, reference or the like that the user named with a flag.
    pub fn tool_by_flag(&self, role: Role, program: &ProgramRef) -> BuildRequest {
        let is_untrusted = matches!(program, ProgramRef::Path(path) if self.is_source(path));
        self.named_by_user(BuildRequest {
            includes: Vec::from_iter(packaged::shared_headers()),
            ..self.plain_request(role, program, is_untrusted)
        })
    }

    /// A file that is to be handed in to a judge that has the headers in the `lent` folders.
    pub fn bundle(&self, path: &Path, lent: &[PathBuf], standard: Option<&str>) -> BuildRequest {
        let program = ProgramRef::Path(path.to_owned());
        BuildRequest {
            is_own: true,
            stands_alone: true,
            sees_neighbours: false,
            includes: lent.to_vec(),
            standard: standard.map(str::to_owned),
            ..self.named_by_user(self.plain_request(Role::Solution, &program, true))
        }
    }

    /// On a system without a sandbox, a source that the user has named runs without one.
    pub fn named_by_user(&self, mut request: BuildRequest) -> BuildRequest {
        if !sys::HAS_SANDBOX && self.sandbox == Sandbox::Usual && request.sandboxed {
            request.sandboxed = false;
            request.misses_sandbox = true;
        }
        request
    }

    fn plain_request(&self, role: Role, program: &ProgramRef, is_untrusted: bool) -> BuildRequest {
        let sandboxed = match self.sandbox {
            Sandbox::Always => true,
            Sandbox::Never => false,
            Sandbox::Usual => is_untrusted,
        };
        BuildRequest {
            program: program.clone(),
            role,
            sandboxed,
            misses_sandbox: false,
            profile: Profile::Plain,
            edited_text: None,
            stops_at_error: false,
            standard: None,
            is_own: false,
            takes_options: true,
            stands_alone: false,
            sees_neighbours: true,
            authors_folder: None,
            others_folders: Vec::from_iter(
                self.workspace
                    .iter()
                    .flat_map(|it| [it.cases(), it.solutions()]),
            ),
            includes: Vec::new(),
            code_limit: None,
            choices: BuildChoices::default(),
            hidden_folder: None,
            cases: None,
            assembly: Arc::default(),
            is_packaged: false,
            may_be_dated: false,
            takes_outputs: false,
        }
    }

    /// Only sources need them, and all programs for a problem share them.
    fn case_files(&self, program: &ProgramRef, problem: &Problem) -> Option<Arc<CaseFiles>> {
        if !matches!(program, ProgramRef::Path(_)) {
            return None;
        }
        let mut known = locked(&self.case_files);
        if let Some(cases) = known.iter().find(|cases| cases.belong_to(problem)) {
            return Some(cases.clone());
        }
        let cases = Arc::new(CaseFiles::of(problem));
        known.push(cases.clone());
        Some(cases)
    }
}

/// A source's own folder may be the home folder, and so hold toolchains that must stay in reach.
fn hidden_folder(problem: &Problem) -> PathBuf {
    match problem.format {
        Format::BesideSource => problem.root.join("test"),
        _ => problem.root.clone(),
    }
}
