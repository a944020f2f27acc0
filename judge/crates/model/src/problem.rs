//! A problem, its cases and their rules, in the one form that every format is read into.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::{
    Assembly, Comparison, Error, Flaw, Format, GeneratedCase, Group, Limits, PlacedFile,
    ProgramRef, Role, Shape, Submission, SubtaskBounds, TimeRule, Warning,
};

/// A problem of any format.
#[derive(Clone, Debug, Default)]
pub struct Problem {
    pub name: String,
    /// Its own name, where `name` had to change because another problem of the run has the same.
    pub shared_name: Option<String>,
    /// What people call it.
    pub title: Option<String>,
    pub statement: Option<PathBuf>,
    pub format: Format,
    pub root: PathBuf,
    /// The folder, archive or file that it was read from.
    pub origin: PathBuf,
    /// In natural order.
    pub cases: Vec<Case>,
    /// The cases that a filter took away.
    pub left_out: Vec<Case>,
    /// The rules for an input that is no stored case.
    pub rules: Arc<Rules>,
    /// Without it, cases share 100 points equally.
    pub scoring: Option<Group>,
    pub generator: Option<ProgramRef>,
    /// Its own, which take the place of a seed and a size.
    pub generator_args: Vec<String>,
    pub shape: Option<Arc<Shape>>,
    /// As the statement has them.
    pub constraints: Option<String>,
    /// A case that has one may lack its files until `generate::supply` has run.
    pub recipes: Vec<GeneratedCase>,
    pub validators: Vec<Validator>,
    pub subtask_bounds: Vec<SubtaskBounds>,
    pub reference: Option<ProgramRef>,
    pub visualizer: Option<ProgramRef>,
    /// Folders where its programs find headers such as `testlib.h`.
    pub includes: Vec<PathBuf>,
    pub assembly: Arc<Assembly>,
    /// A folder or a zip that is handed in holds the outputs themselves.
    pub output_only: bool,
    /// Kattis's custom grader, which scores the groups that have `grader_args`.
    pub scorer: Option<ProgramRef>,
    pub submissions: Vec<Submission>,
    pub validator_tests: Vec<ValidatorTest>,
    pub time_rule: Option<TimeRule>,
    /// Factors for time and memory, by language key.
    pub language_factors: BTreeMap<String, (f64, f64)>,
    /// The most bytes that a submission's source may have.
    pub code_limit: Option<u64>,
    /// Expected outputs without an input.
    pub orphans: Vec<PathBuf>,
    /// What we assumed or left aside while reading it.
    pub warnings: Vec<Warning>,
    /// What is wrong with it, but leaves it able to judge.
    pub flaws: Vec<Flaw>,
    /// It lies in the user's own `cases/`, so its programs need no sandbox.
    pub trusted: bool,
    /// Its files are copies in a scratch folder, so nothing can be saved among them.
    pub unpacked: bool,
}

impl Problem {
    pub fn max_score(&self) -> f64 {
        let mut unjudged = Vec::from_iter(self.cases.iter().map(|_| None));
        crate::score(self.scoring.as_ref(), &mut unjudged).max_score
    }

    /// What a student's file or a workspace's binary for it is called.
    pub fn solution_name(&self) -> &str {
        self.shared_name.as_ref().unwrap_or(&self.name)
    }

    /// One of a contest's problems that cannot be read has this flaw, and nothing else.
    pub fn why_unreadable(&self) -> Option<&Error> {
        match &self.flaws[..] {
            [Flaw::Error(error)] if self.origin.as_os_str().is_empty() => Some(error),
            _ => None,
        }
    }

    pub fn assembly_mut(&mut self) -> &mut Assembly {
        Arc::make_mut(&mut self.assembly)
    }

    /// Changes every set of rules, and keeps those shared that were.
    pub fn edit_rules(&mut self, edit: impl Fn(&mut Rules)) {
        struct Replacement {
            old: Arc<Rules>,
            new: Arc<Rules>,
        }

        let of_cases = self.cases.iter_mut().map(|case| &mut case.rules);
        let mut last: Option<Replacement> = None;
        for rules in of_cases.chain([&mut self.rules]) {
            if let Some(last) = &last
                && Arc::ptr_eq(&last.old, rules)
            {
                *rules = last.new.clone();
                continue;
            }
            let mut edited = Rules::clone(rules);
            edit(&mut edited);
            let new = Arc::new(edited);
            let old = std::mem::replace(rules, new.clone());
            last = Some(Replacement { old, new });
        }
    }

    /// Keeps some of the cases. Subtasks remember that they had others.
    pub fn retain_cases(&mut self, wanted: impl Fn(&Case) -> bool) {
        let mut moved = Vec::new();
        for case in std::mem::take(&mut self.cases) {
            if wanted(&case) {
                moved.push(Some(self.cases.len()));
                self.cases.push(case);
            } else {
                moved.push(None);
                self.left_out.push(case);
            }
        }
        if let Some(group) = &mut self.scoring {
            group.renumber(&moved);
        }
    }

    /// Has a batch task read and write these files, in place of the streams.
    pub fn use_files(&mut self, input: Option<String>, output: Option<String>) {
        self.edit_rules(|rules| {
            if let Task::Batch {
                input_file,
                output_file,
            } = &mut rules.task
            {
                *input_file = input.clone();
                *output_file = output.clone();
            }
        });
    }

    /// Its programs that have one of the roles, each once.
    pub fn programs(&self, roles: &[Role]) -> Vec<(Role, &ProgramRef)> {
        let mut found = Vec::new();
        for &role in roles {
            for program in self.programs_in(role) {
                if !found.contains(&(role, program)) {
                    found.push((role, program));
                }
            }
        }
        found
    }

    fn programs_in(&self, role: Role) -> Box<dyn Iterator<Item = &ProgramRef> + '_> {
        let of_cases = self.cases.iter().map(|case| &case.rules);
        let all_rules = of_cases.chain([&self.rules]);
        match role {
            Role::Solution => Box::new(std::iter::empty()),
            Role::Interactor => {
                let interactors = all_rules.filter_map(|rules| rules.task.interactor());
                Box::new(interactors.map(|interactor| &interactor.program))
            }
            Role::Checker => {
                let checkers = all_rules.flat_map(|rules| &rules.checkers);
                Box::new(checkers.map(|checker| &checker.program).chain(&self.scorer))
            }
            Role::Validator => Box::new(self.validators.iter().map(|validator| &validator.program)),
            Role::Generator => {
                let calls = self.recipes.iter().flat_map(|recipe| &recipe.generator);
                Box::new(calls.map(|call| &call.program).chain(&self.generator))
            }
            Role::Reference => Box::new(self.reference.iter()),
            Role::Visualizer => Box::new(self.visualizer.iter()),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Case {
    /// Its path below the problem, without the extension.
    pub name: String,
    pub input: Input,
    /// Where the expected output is, or where it belongs.
    pub answer: PathBuf,
    pub has_answer: bool,
    /// Students and contestants may see its data. This is decided once, when the problem is loaded.
    pub is_sample: bool,
    pub rules: Arc<Rules>,
}

impl Case {
    /// A case that a package lists by its files, of which the expected output may be missing.
    pub fn of_files(name: String, input: PathBuf, answer: PathBuf, rules: Arc<Rules>) -> Self {
        Self {
            has_answer: answer.is_file(),
            answer,
            ..Self::of_input(name, Input::Stored(input), rules)
        }
    }

    /// A case that was made during this run, and has no expected output yet.
    pub fn of_input(name: String, input: Input, rules: Arc<Rules>) -> Self {
        Self {
            name,
            answer: input.path().to_owned(),
            input,
            has_answer: false,
            is_sample: false,
            rules,
        }
    }

    /// Whether a run on it can only be shown, since there is nothing to judge the output by.
    pub fn is_only_shown(&self) -> bool {
        self.rules.runs_unanswered && self.rules.needs_answer() && !self.has_answer
    }
}

/// A case that tests the problem's own validators or checker.
#[derive(Clone, Debug)]
pub struct ValidatorTest {
    pub kind: TestKind,
    pub case: Case,
    /// What a solution is to have printed, unless the input is invalid.
    pub output: PathBuf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TestKind {
    InvalidInput,
    InvalidOutput,
    ValidOutput,
}

/// How a case is run and judged.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    pub task: Task,
    pub limits: Limits,
    /// The output limit counts stdout, stderr and files together.
    pub one_output_limit: bool,
    /// Used when there is neither a checker nor an interactor.
    pub comparison: Comparison,
    /// All must accept. After an interactor, they judge its result file.
    pub checkers: Vec<Checker>,
    /// The checkers can judge a case that has no expected output.
    pub answer_optional: bool,
    /// A case that lacks its expected output is no fault: it is run, and its output is shown.
    pub runs_unanswered: bool,
    /// The most that a checker may award, where its protocol counts in points.
    pub worth: Option<f64>,
    pub program_args: Vec<String>,
    /// By validator's name; the empty name stands for all.
    pub validator_args: BTreeMap<String, Vec<String>>,
    /// A folder whose files the program finds in its working folder.
    pub extra_files: Option<PathBuf>,
    /// The most runs on a case. After each, the checker or interactor may write the next input.
    pub passes: Option<usize>,
    /// What the case's file is called among the outputs that are handed in, where the format says.
    pub output_name: Option<String>,
}

impl Rules {
    /// Whether the built-in comparison gives the verdict.
    pub fn compares(&self) -> bool {
        self.checkers.is_empty() && !self.task.is_interactive()
    }

    pub fn needs_answer(&self) -> bool {
        if self.task.is_interactive() {
            return false;
        }
        self.checkers.is_empty() || !self.answer_optional
    }
}

/// A checker or an interactor.
#[derive(Clone, Debug)]
pub struct Checker {
    pub program: ProgramRef,
    pub protocol: Protocol,
    pub args: Vec<String>,
    pub limits: Limits,
    /// What it finds in its working folder.
    pub files: Vec<PlacedFile>,
    pub env: Vec<(String, String)>,
}

impl Checker {
    pub fn new(program: ProgramRef, protocol: Protocol) -> Self {
        Self {
            program,
            protocol,
            args: Vec::new(),
            limits: Limits::TOOL,
            files: Vec::new(),
            env: Vec::new(),
        }
    }
}

/// How a checker or an interactor is called, and how it gives its verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Testlib(PointScale),
    Kattis(ScoreFiles),
    Hustoj,
    /// HUSTOJ's `upj`, whose exit code is a percentage.
    HustojPercent,
    /// cargo-compete's, which finds its files in environment variables.
    Environment,
    /// It is called as testlib's is, but only its message counts.
    Worded(Dialect),
    /// It gets the input and a file to write. Exit code 0 accepts.
    HustojInteractor,
    /// It gets the input and the output. Exit code 0 accepts.
    Qduoj,
    /// It finds its files in its folder, and prints a percentage.
    Syzoj,
    /// It is told the case's worth, and writes the points to a file.
    Lemon,
    /// It prints the share of the case's worth.
    Cms,
}

/// A judge that reads testlib's messages in its own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Hydro,
    Lemon,
    Uoj,
}

/// What the number in testlib's `points P` means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointScale {
    Fraction,
    Percent,
    /// The case's score itself.
    Points,
}

/// What a Kattis validator's `score.txt` and `score_multiplier.txt` mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScoreFiles {
    Ignored,
    /// `score.txt` is an accepted case's score.
    Legacy {
        required: bool,
    },
    /// The group is scored as a whole, so neither may be written.
    Forbidden,
    /// One may be written for an accepted case. `score.txt` must be, if the case's worth has no bound.
    Strict,
    /// As in Hydro: an accepted case gets full marks, and a rejected one its `score.txt`.
    OfRejection,
}

/// A program that checks inputs.
#[derive(Clone, Debug)]
pub struct Validator {
    pub program: ProgramRef,
    /// The exit codes that mean "valid".
    pub accepts: &'static [i32],
}

/// How a solution gets its input and gives its answer.
#[derive(Clone, Debug)]
pub enum Task {
    /// It runs once on the input. Each stream may be replaced by a file in its folder.
    Batch {
        input_file: Option<String>,
        output_file: Option<String>,
    },
    /// It talks to this interactor, which reads the input.
    Interactive(Checker),
}

impl Default for Task {
    fn default() -> Self {
        Self::Batch {
            input_file: None,
            output_file: None,
        }
    }
}

impl Task {
    /// Interactive if there is an interactor, and otherwise a batch task on the streams.
    pub fn with_interactor(interactor: Option<Checker>) -> Self {
        match interactor {
            Some(interactor) => Self::Interactive(interactor),
            None => Self::default(),
        }
    }

    pub fn is_interactive(&self) -> bool {
        matches!(self, Self::Interactive(_))
    }

    pub fn interactor(&self) -> Option<&Checker> {
        match self {
            Self::Interactive(interactor) => Some(interactor),
            Self::Batch { .. } => None,
        }
    }

    pub fn interactor_mut(&mut self) -> Option<&mut Checker> {
        match self {
            Self::Interactive(interactor) => Some(interactor),
            Self::Batch { .. } => None,
        }
    }

    pub fn input_file(&self) -> Option<&str> {
        match self {
            Self::Batch { input_file, .. } => input_file.as_deref(),
            Self::Interactive(_) => None,
        }
    }

    pub fn output_file(&self) -> Option<&str> {
        match self {
            Self::Batch { output_file, .. } => output_file.as_deref(),
            Self::Interactive(_) => None,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Input {
    /// One of the problem's files.
    Stored(PathBuf),
    /// What the problem's generator prints. The toolbox must put it at `path` before it is read.
    Generated { args: Vec<OsString>, path: PathBuf },
    /// A file that the judge made, such as a candidate while shrinking.
    Scratch(PathBuf),
}

impl Input {
    pub fn path(&self) -> &Path {
        let (Self::Stored(path) | Self::Generated { path, .. } | Self::Scratch(path)) = self;
        path
    }

    /// Its path, if that is one that the user knows and that lasts.
    pub fn stored_at(&self) -> Option<&Path> {
        match self {
            Self::Stored(path) => Some(path),
            Self::Generated { .. } | Self::Scratch(_) => None,
        }
    }
}
