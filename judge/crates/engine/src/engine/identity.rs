//! Hashes of all that a result depends on.
//!
//! The problem's structs are taken apart field by field, so that a new field does not compile until
//! someone has decided whether it shapes a result.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use judge_model::{
    Case, Checker, MIB, PointScale, Problem, Program, ProgramRef, Protocol, Rules, ScoreFiles,
};
use judge_os::digest::Digest;
use judge_os::{files, sys};

use super::Entry;
use crate::build::Settings;
use crate::snapshot::{Kind, Reach, Scope, Snapshot};
use crate::tracking;
use crate::verdicts::Toolbox;

/// Reading more than this on every run would cost more than reuse saves.
const MOST_HASHED_BYTES: u64 = 16 * 1024 * MIB;

/// Reports and students' submissions, which are no part of a problem even if they lie in its folder.
pub struct Unread {
    paths: HashSet<PathBuf>,
    /// The folders that lead to them, which appear with a first report or a new student.
    folders: HashSet<PathBuf>,
}

impl Unread {
    pub fn new(reports: &[PathBuf], entries: &[Entry]) -> Self {
        let mut unread = Self {
            paths: reports.iter().cloned().collect(),
            folders: HashSet::new(),
        };

        // A class may be huge, so only what lies in a problem's folder is remembered.
        let roots: HashSet<&Path> = entries.iter().map(|entry| &*entry.problem.root).collect();
        for request in entries.iter().flat_map(|entry| &entry.program) {
            if let ProgramRef::Path(path) = &request.program {
                let path = files::with_real_folder(path);
                if path.ancestors().any(|folder| roots.contains(folder)) {
                    unread.paths.insert(path);
                }
            }
        }
        let folders = unread.paths.iter().flat_map(|path| path.ancestors());
        unread.folders = folders.map(Path::to_owned).collect();
        unread
    }

    fn snapshot(&self, scopes: impl IntoIterator<Item = Scope>) -> Snapshot {
        Snapshot::take(scopes, &|path, _| self.paths.contains(path))
    }
}

/// What a problem's results depend on, but for the program that is judged.
pub struct Identity {
    pub case_keys: Vec<String>,
    /// Of the visualizer, if one was built.
    pub picture_key: Option<String>,
    /// The files behind the keys, as they were before they were hashed.
    hashed: Vec<Snapshot>,
    unread: Arc<Unread>,
}

impl Identity {
    /// None, if what the checkers depend on cannot be known, or is more than we can hash.
    pub fn of(
        problem: &Problem,
        tools: &Toolbox,
        settings: &Settings,
        unread: Arc<Unread>,
    ) -> Option<Self> {
        Self::with_tools(problem, tools, &[], settings, unread)
    }

    /// Each case's key covers the `others` too.
    pub fn with_tools(
        problem: &Problem,
        tools: &Toolbox,
        others: &[&ProgramRef],
        settings: &Settings,
        unread: Arc<Unread>,
    ) -> Option<Self> {
        let mut hasher = Hasher {
            problem,
            tools,
            settings,
            identity: Self {
                case_keys: Vec::new(),
                picture_key: None,
                hashed: Vec::new(),
                unread,
            },
            scope_keys: BTreeMap::new(),
            tool_keys: HashMap::new(),
        };

        hasher.note(problem.cases.iter().flat_map(tracking::of_case).collect());
        let mut shared = problem_digest(problem);
        for other in others {
            shared.add(hasher.tool_key(other)?);
        }
        for case in &problem.cases {
            let key = hasher.case_key(shared.clone(), case)?;
            hasher.identity.case_keys.push(key);
        }
        if let Some(visualizer) = &problem.visualizer {
            hasher.identity.picture_key = hasher.tool_key(visualizer);
        }
        Some(hasher.identity)
    }

    /// Whether no file has changed since it was hashed, not even to be changed back.
    pub fn still_holds(&self) -> bool {
        let mut hashed = self.hashed.iter();
        hashed.all(|before| self.unread.snapshot(before.scopes.clone()) == *before)
    }
}

pub fn add_program(digest: &mut Digest, program: &Program) {
    digest.add(&program.key).add_value((
        &program.env,
        program.sandboxed,
        &program.language,
        program.time_factor,
        &program.out_of_memory,
    ));
}

fn problem_digest(problem: &Problem) -> Digest {
    let Problem {
        language_factors,
        // Each case is hashed with its own rules.
        cases: _,
        rules: _,
        time_rule: _,
        // These reach a result only through a built program.
        includes: _,
        assembly: _,
        output_only: _,
        code_limit: _,
        trusted: _,
        // Scores are added up anew on every run.
        scoring: _,
        scorer: _,
        left_out: _,
        // These have no part in judging a case.
        name: _,
        shared_name: _,
        format: _,
        root: _,
        origin: _,
        unpacked: _,
        title: _,
        statement: _,
        generator: _,
        generator_args: _,
        shape: _,
        constraints: _,
        recipes: _,
        subtask_bounds: _,
        validators: _,
        reference: _,
        visualizer: _,
        submissions: _,
        validator_tests: _,
        orphans: _,
        warnings: _,
        flaws: _,
    } = problem;

    let mut digest = Digest::default();
    // A newer judge may give another verdict.
    digest
        .add_stamp(&std::env::current_exe().unwrap_or_default())
        .add_value(sys::forced_portable())
        // A crash under a tight `ulimit` may leave no sign of its cause.
        .add_value(sys::inherited_limits())
        .add_value(language_factors);
    digest
}

/// Fills in an [`Identity`], and hashes only once what many cases share.
struct Hasher<'a> {
    problem: &'a Problem,
    tools: &'a Toolbox,
    settings: &'a Settings,
    identity: Identity,
    scope_keys: BTreeMap<Scope, String>,
    tool_keys: HashMap<&'a ProgramRef, String>,
}

impl<'a> Hasher<'a> {
    /// Records the state of files, for [`Identity::still_holds`].
    fn note(&mut self, scopes: Vec<Scope>) {
        let before = self.identity.unread.snapshot(scopes);
        self.identity.hashed.push(before);
    }

    fn case_key(&mut self, mut digest: Digest, case: &'a Case) -> Option<String> {
        let Case {
            name,
            input,
            answer,
            has_answer,
            // A result is told this anew on every run.
            is_sample: _,
            rules,
        } = case;
        let Rules {
            limits,
            one_output_limit,
            comparison,
            checkers,
            task,
            answer_optional,
            runs_unanswered,
            worth,
            program_args,
            extra_files,
            passes,
            output_name,
            validator_args: _,
        } = &**rules;

        digest.add(name).add_file(input.path()).add_file(answer);
        digest.add_value((has_answer, limits, one_output_limit, comparison));
        digest.add_value((answer_optional, program_args, task.is_interactive()));
        digest.add_value((task.input_file(), task.output_file(), runs_unanswered));
        digest.add_value((passes, output_name));
        if let Some(folder) = extra_files {
            digest.add(self.scope_key(Scope::new(folder, Reach::Everything))?);
        }
        for checker in task.interactor().into_iter().chain(checkers) {
            self.add_checker(&mut digest, checker, *worth)?;
        }
        Some(digest.finish())
    }

    fn add_checker(
        &mut self,
        digest: &mut Digest,
        checker: &'a Checker,
        worth: Option<f64>,
    ) -> Option<()> {
        let Checker {
            program,
            protocol,
            args,
            limits,
            files,
            env,
        } = checker;
        digest.add(self.tool_key(program)?);
        digest.add_value((protocol, args, limits, env));
        for file in files {
            digest.add_value(&file.name);
            digest.add(self.scope_key(Scope::new(&file.path, Reach::Everything))?);
        }
        // A new case changes what the others are worth, which need not cost their results.
        let ignores_worth = matches!(
            protocol,
            Protocol::Testlib(PointScale::Fraction) | Protocol::Kattis(ScoreFiles::Ignored)
        );
        if !ignores_worth {
            digest.add_value(worth);
        }
        for scope in tracking::named_in_args(self.problem, checker) {
            digest.add(self.scope_key(scope)?);
        }
        Some(())
    }

    /// Hashes a checker, an interactor or a visualizer, with all that it can read. None, if that
    /// cannot be known.
    fn tool_key(&mut self, tool: &'a ProgramRef) -> Option<String> {
        if let Some(key) = self.tool_keys.get(tool) {
            return Some(key.clone());
        }
        let program = self.tools.built(tool)?;
        if program.has_unknown_dependencies {
            return None;
        }

        self.note(own_files(program));
        let mut digest = Digest::default();
        add_program(&mut digest, program);
        for scope in self.readable_by(tool, program) {
            digest.add(self.scope_key(scope)?);
        }
        let key = digest.finish();
        self.tool_keys.insert(tool, key.clone());
        Some(key)
    }

    fn readable_by(&self, tool: &ProgramRef, program: &Program) -> Vec<Scope> {
        let root = &self.problem.root;
        let mut granted = program
            .readable
            .iter()
            .chain(judge_run::run::system_folders());
        let is_confined = program.sandboxed && !granted.any(|path| root.starts_with(path));
        if is_confined {
            let inside = program
                .readable
                .iter()
                .filter(|path| path.starts_with(root));
            return inside
                .map(|path| Scope::new(path, Reach::Everything))
                .collect();
        }

        let mut scopes = tracking::beside_scripts(tool, self.settings);
        scopes.retain(|scope| !scope.path.starts_with(root) || scope.path.is_symlink());
        scopes.push(Scope::new(root, Reach::Everything));
        if let ProgramRef::Path(path) = tool {
            scopes.push(Scope::new(path, Reach::Everything));
        }
        scopes
    }

    /// Hashes names and contents, and nothing that depends on where the scope lies.
    fn scope_key(&mut self, scope: Scope) -> Option<String> {
        if let Some(key) = self.scope_keys.get(&scope) {
            return Some(key.clone());
        }
        let unread = &self.identity.unread;
        let snapshot = unread.snapshot([scope.clone()]);
        if snapshot.has_gaps || snapshot.size() > MOST_HASHED_BYTES {
            return None;
        }

        let mut digest = Digest::default();
        digest.add(snapshot.content_hash(&scope.path));
        // A checker can tell whether an empty folder is there.
        for (path, state) in &snapshot.entries {
            if state.kind == Kind::Folder && !unread.folders.contains(path) {
                digest.add_value(path.strip_prefix(&scope.path).ok());
            }
        }

        let key = digest.finish();
        self.scope_keys.insert(scope, key.clone());
        self.identity.hashed.push(snapshot);
        Some(key)
    }
}

/// The files that a program is started from.
pub fn own_files(program: &Program) -> Vec<Scope> {
    let paths = program.own_files.iter();
    paths.map(|path| Scope::new(path, Reach::Itself)).collect()
}
