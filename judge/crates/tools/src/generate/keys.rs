//! Hashes of all that each step of making a case depends on.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use judge_engine::build::Settings;
use judge_engine::snapshot::{self, Kind, Reach, Scope, Snapshot};
use judge_engine::tracking;
use judge_engine::verdicts::Toolbox;
use judge_engine::workspace::{Cache, MemoKey};
use judge_formats::load;
use judge_model::{Call, Case, MIB, Problem, ProgramRef, Role};
use judge_os::digest::Digest;
use judge_os::files;

use super::ledger;

/// Statements, pictures, exports and reports, which change often and which no generator reads.
const FOR_PEOPLE: [&str; 10] = [
    "md", "tex", "pdf", "png", "jpg", "jpeg", "svg", "html", "zip", "kpp",
];

/// A digest of each program that takes part. One that was not built has none.
pub struct Keys<'a> {
    problem: &'a Problem,
    tools: &'a Toolbox,
    /// Of the problem's files that any of its programs may read.
    data: String,
    programs: HashMap<&'a ProgramRef, String>,
    /// Outside the sandbox, a script may also load files from beyond the problem's folder.
    pub are_exact: bool,
}

impl<'a> Keys<'a> {
    pub fn new(problem: &'a Problem, tools: &'a Toolbox, settings: &Settings) -> Self {
        let (mut programs, mut are_exact) = (HashMap::new(), true);
        for (_, name) in problem.programs(&[Role::Generator, Role::Validator, Role::Reference]) {
            let Some(program) = tools.built(name) else {
                continue;
            };
            let mut digest = Digest::default();
            digest
                .add(&program.known_key)
                .add_value((&program.env, program.time_factor));
            are_exact &= !program.has_unknown_dependencies;
            let modules = Snapshot::of(tracking::beside_scripts(name, settings));
            digest.add(modules.content_hash(&problem.root));
            programs.insert(name, digest.finish());
        }
        Self {
            problem,
            tools,
            data: data_key(problem, settings),
            programs,
            are_exact,
        }
    }

    pub fn of_input(&self, call: &Call) -> String {
        let mut digest = self.start("input", [&call.program]);
        for named in call.args.iter().map(|word| self.problem.root.join(word)) {
            if named.is_file() {
                digest.add_file(&named);
            }
        }
        digest.add_value(&call.args).finish()
    }

    /// `input` is the hash of the case's input.
    pub fn of_validation(&self, case: &Case, input: &str) -> String {
        let validators = self.tools.validators().iter();
        let mut digest = self.start("valid", validators.map(|validator| &validator.program));
        for bounds in self.problem.bounds_of(case) {
            digest.add_value(&bounds.validator_args);
        }
        digest.add_value((&case.rules.validator_args, &case.rules.program_args));
        finish_with_case(digest, case, input)
    }

    pub fn of_answer(&self, case: &Case, input: &str) -> String {
        let rules = &case.rules;
        let mut digest = self.start("answer", &self.problem.reference);
        digest.add_value((rules.task.input_file(), rules.task.output_file()));
        digest.add_value(&rules.program_args);
        finish_with_case(digest, case, input)
    }

    fn start<'b>(&self, step: &str, programs: impl IntoIterator<Item = &'b ProgramRef>) -> Digest {
        let mut digest = Digest::default();
        digest.add(step).add(&self.data);
        for program in programs {
            digest.add_value(self.programs.get(program));
        }
        digest
    }
}

/// Hashes what is neither a case nor a program, such as a list of words.
fn data_key(problem: &Problem, settings: &Settings) -> String {
    let (sources, tools) = (
        tracking::source_extensions(settings),
        problem.programs(Role::TOOLS),
    );
    let is_tool = |path: &Path| {
        let mut tools = tools.iter();
        tools.any(|(_, tool)| matches!(tool, ProgramRef::Path(own) if own == path))
    };
    let is_no_data = |path: &Path, kind: &Kind| {
        let (name, extension) = (files::file_name(path), files::extension(path));
        if *kind == Kind::Folder {
            return files::is_litter(&name) || snapshot::is_build_folder(path);
        }
        files::is_litter(&name)
            || [ledger::FILE, "problem.toml"].contains(&name.as_str())
            || FOR_PEOPLE.contains(&extension.as_str())
            || sources.contains(&extension)
            || load::is_case_file(path)
            || is_tool(path)
    };

    let whole = Scope::new(&problem.root, Reach::Everything);
    let data = Snapshot::take([whole], &is_no_data);
    data.content_hash_by(&problem.root, |digest, file, size| {
        if size > MIB {
            digest.add_stamp(file);
        } else {
            digest.add_file(file);
        }
    })
}

fn finish_with_case(mut digest: Digest, case: &Case, input: &str) -> String {
    if let Some(folder) = &case.rules.extra_files {
        digest.add(Snapshot::of_tree(folder).content_hash(folder));
    }
    digest.add(input).finish()
}

/// Three for each case, and as many again for a few earlier versions of the programs.
const MOST_ENTRIES_PER_CASE: usize = 12;

/// The hash of each step's output, by the hash of all that the step depends on.
pub struct Memo {
    cache: Cache,
    /// The latest come first.
    key: MemoKey<Vec<(String, String)>>,
    most_entries: usize,
    entries: Mutex<Entries>,
}

#[derive(Default)]
struct Entries {
    by_key: HashMap<String, Entry>,
    has_changed: bool,
}

struct Entry {
    hash: String,
    /// Zero if this run used it. The others keep their order.
    age: usize,
}

impl Memo {
    /// One file for a whole problem costs far less than one for each step.
    pub fn of(problem: &Problem, cache: &Cache) -> Self {
        let key = MemoKey::new(Digest::default().add_value(&problem.origin), "recipes");
        let stored: Vec<_> = cache.recall(&key).unwrap_or_default();
        let mut entries = Entries::default();
        for ((step, hash), age) in stored.into_iter().zip(1..) {
            entries.by_key.insert(step, Entry { hash, age });
        }
        Self {
            cache: cache.clone(),
            key,
            most_entries: (problem.cases.len() + problem.left_out.len()) * MOST_ENTRIES_PER_CASE,
            entries: Mutex::new(entries),
        }
    }

    pub fn recall(&self, key: &str) -> Option<String> {
        let mut entries = self.entries();
        let entry = entries.by_key.get_mut(key)?;
        entry.age = 0;
        Some(entry.hash.clone())
    }

    pub fn note(&self, key: String, hash: &str) {
        let mut entries = self.entries();
        let hash = hash.to_owned();
        entries.by_key.insert(key, Entry { hash, age: 0 });
        entries.has_changed = true;
    }

    pub fn forget(&self, key: &str) {
        let mut entries = self.entries();
        entries.has_changed |= entries.by_key.remove(key).is_some();
    }

    pub fn save(&self) {
        let entries = self.entries();
        if !entries.has_changed {
            return;
        }
        let mut latest = Vec::from_iter(&entries.by_key);
        latest.sort_by_key(|(_, entry)| entry.age);
        latest.truncate(self.most_entries);
        let pairs = latest
            .into_iter()
            .map(|(step, entry)| (step.clone(), entry.hash.clone()));
        self.cache.remember(&self.key, &pairs.collect());
    }

    fn entries(&self) -> MutexGuard<'_, Entries> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
