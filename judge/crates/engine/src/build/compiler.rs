//! Runs the compiler once, and decides whether what it gave may be used again.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, io};

use judge_model::{
    Action, Breakdown, CompilerComplaint, CompilerTrouble, Error, IoContext, Limits, MIB, Refusal,
    Result, Size, message, text,
};
use judge_os::files;
use judge_os::sys::{self, Cause, Ending};
use judge_run::compare::Bytes;
use judge_run::run::{Invocation, Output, WorkFolder, Worker};

use super::contents::{self, Contents};
use super::inputs::Inputs;
use super::listed::{FileList, LIST};
use super::plan::{BuildPlan, NamedTree};
use super::store::{Build, Draft, Outcome};
use super::{blame, profile};
use crate::workspace::Cache;

const DEFAULT_LIMITS: Limits = Limits {
    stack: None,
    time: Duration::from_secs(30),
    memory: 2048 * MIB,
    output: 512 * MIB,
};

pub struct Attempt {
    pub build: Build,
    /// Its build plan and its inputs are all that it depends on.
    pub is_repeatable: bool,
}

/// A compiler's run that did not succeed.
struct Failure {
    ending: Ending,
    /// The start of what it printed.
    said: String,
    /// The end of its stderr, since warnings may have pushed the cause out of the start.
    last_words: String,
    refusal: Option<Refusal>,
}

/// What a compiler left in its folder.
pub struct Compiled {
    pub draft: Draft,
    pub complaint: Option<CompilerComplaint>,
    pub inputs: Inputs,
    /// Its build plan and its inputs are all that it depends on.
    pub is_repeatable: bool,
}

impl BuildPlan<'_> {
    /// `Err` means that the machine was at fault.
    pub fn build(
        &self,
        worker: &mut Worker,
        cache: &Cache,
        contents: &Contents,
        trees: &[NamedTree],
    ) -> Result<Attempt> {
        let compiled = self.compile_draft(worker, cache, contents, trees)?;
        let (mut is_repeatable, Inputs { outside, read, .. }) =
            (compiled.is_repeatable, compiled.inputs);
        let namesakes = self.namesakes_key(&outside, read.as_deref());
        let outcome = match compiled.complaint {
            Some(complaint) => {
                is_repeatable &= self.is_blamed_by(&complaint);
                Outcome::Complaint(complaint)
            }
            None => {
                let folder = compiled.draft.folder();
                self.remove_compilers_litter(&folder);
                self.remove_unused_neighbours(&folder, read.as_deref());
                if self.runs_own_file() {
                    allow_running(&folder);
                    let executable = self.executable_in(&folder);
                    if executable.is_file() {
                        sys::deepen_stack(&executable).during(Action::Write, &executable)?;
                    }
                }
                Outcome::Made(compiled.draft.keep(cache)?)
            }
        };
        let read = read.map(|paths| paths.into_iter().map(Into::into).collect());
        Ok(Attempt {
            build: Build {
                outcome,
                inputs: outside,
                read,
                namesakes,
            },
            is_repeatable,
        })
    }

    pub fn compile_draft(
        &self,
        worker: &mut Worker,
        cache: &Cache,
        contents: &Contents,
        trees: &[NamedTree],
    ) -> Result<Compiled> {
        let draft = Draft::new(cache)?;
        let folder = draft.folder();
        self.write_sources(&folder)?;

        let main = folder.join(&self.sources.main);
        let stamp_of_main = || {
            main.metadata()
                .ok()
                .map(|it| sys::FileStamp::of(&main, &it))
        };
        let (started, stamp) = (SystemTime::now(), stamp_of_main());
        let complaint = self.compile(worker, &folder, trees);
        // This explains any other failure, so it comes first.
        if self.has_vanished(&folder) && !worker.cancel.is_set() {
            let cache = files::parent(&cache.builds()).to_owned();
            return Err(Error::judge(message!("BuildError-CacheRemoved", cache)));
        }
        let complaint = complaint?;

        let list = FileList::read(&folder.join(LIST));
        let _ = fs::remove_file(folder.join(LIST));
        let inputs = self.inputs(list, complaint.is_none(), &folder, contents);
        let rivals = self.rivals(&inputs.outside, inputs.read.as_deref().unwrap_or_default());
        let rivals = rivals.iter().filter(|path| **path != main);
        let rivals = Vec::from_iter(rivals.map(|path| contents.observe(path)));
        let main_held_still = !self.sources.is_in_place()
            || stamp == stamp_of_main()
                && fs::read(&main).is_ok_and(|now| now.ends_with(&self.sources.files[&main]));
        let is_repeatable = trees_held_still(trees, contents)
            && inputs.is_complete
            && main_held_still
            && contents::are_unchanged_since(inputs.outside.iter().chain(&rivals), started);
        Ok(Compiled {
            draft,
            complaint,
            inputs,
            is_repeatable,
        })
    }

    fn write_sources(&self, folder: &Path) -> Result<()> {
        for (name, bytes) in self
            .sources
            .files
            .iter()
            .filter(|(name, _)| name.is_relative())
        {
            let path = folder.join(name);
            files::create_folder(files::parent(&path))?;
            let mut copy = fs::File::create(&path).during(Action::Write, &path)?;
            copy.write_all(bytes).during(Action::Write, &path)?;
            // To `#pragma once`, two headers are one if they have the same text and date.
            if let Ok(date) = self
                .sources
                .original(name)
                .metadata()
                .and_then(|it| it.modified())
            {
                let _ = copy.set_modified(date);
            }
        }
        self.write_stand_ins(folder)?;
        if self.language.has_prelude() {
            let path = folder.join(profile::PRELUDE);
            fs::write(&path, profile::PRELUDE_TEXT).during(Action::Write, &path)?;
        }
        Ok(())
    }

    /// The build's folder is the compiler's home too, where Go keeps its own cache.
    fn remove_compilers_litter(&self, folder: &Path) {
        if self.language.self_contained {
            for name in [".cache", ".config"] {
                let _ = sys::remove_tree(&folder.join(name));
            }
        }
    }

    /// They would make the product differ whenever one of them does.
    fn remove_unused_neighbours(&self, folder: &Path, read: Option<&[PathBuf]>) {
        if self.language.is_interpreted() {
            return;
        }
        let parts = self.sources.parts(read.map(<[_]>::to_vec));
        for place in self
            .sources
            .neighbours
            .iter()
            .filter(|it| !parts.contains(it))
        {
            let _ = fs::remove_file(folder.join(place));
        }
    }

    /// Only a build script or a user's own command might remove its sources itself.
    fn has_vanished(&self, folder: &Path) -> bool {
        if !folder.is_dir() {
            return true;
        }
        let keeps_sources = self.language.self_contained || self.lister().is_some();
        let mut names = self.sources.files.keys();
        keeps_sources && names.any(|name| name.is_relative() && !folder.join(name).exists())
    }

    /// Whether a complaint points at a line of the source. Any other failure, such as a missing
    /// library or a compiler that ran out of time, may pass although no input changes.
    fn is_blamed_by(&self, complaint: &CompilerComplaint) -> bool {
        let CompilerComplaint::Said { words, .. } = complaint else {
            return false;
        };
        sys::inherited_limits().is_empty() && self.is_pointed_at(words)
    }

    pub fn is_pointed_at(&self, words: &str) -> bool {
        let mut names = self.sources.files.keys();
        names.any(|name| blame::points_at(words, &files::file_name(name)))
    }

    /// A mistyped option must not fail every program of a class.
    pub fn refused_options(&self, complaint: &CompilerComplaint) -> Option<Breakdown> {
        let CompilerComplaint::Said { words, .. } = complaint else {
            return None;
        };
        let added = &self.language.added_options;
        let is_named = |option: &String| {
            let value = option.rsplit('=').next().unwrap_or(option);
            words.contains(value.trim_start_matches('-')) || words.contains("<command-line>")
        };
        let is_about_code = self.is_pointed_at(words) || blame::is_linkers_complaint(words);
        if is_about_code || !added.iter().any(is_named) {
            return None;
        }
        Some(Breakdown::BadOptions {
            options: text::printable(added.join(" ")),
            said: words.clone(),
        })
    }

    fn limits(&self) -> Limits {
        let mut limits = DEFAULT_LIMITS;
        if let Some(time) = self.language.compile_time_limit {
            limits.time = time;
        }
        if let Some(memory) = self.language.compile_memory_limit {
            limits.memory = memory;
        }
        limits
    }

    /// There is no complaint if the sources compile, or need no compiler.
    fn compile(
        &self,
        worker: &mut Worker,
        folder: &Path,
        trees: &[NamedTree],
    ) -> Result<Option<CompilerComplaint>> {
        if self.language.compile.is_empty() {
            return Ok(None);
        }
        let Some(failure) = self.run_compiler(worker, folder)? else {
            return Ok(None);
        };
        if sys::is_disk_full(folder) {
            return Err(Error::judge(message!("BuildError-DiskFull", folder)));
        }
        self.complaint(failure, trees).map(Some)
    }

    fn run_compiler(&self, worker: &mut Worker, folder: &Path) -> Result<Option<Failure>> {
        let is_build_script = self.language.compile[0].starts_with("{dir}");
        if is_build_script {
            allow_running(folder);
        }
        let mut compiler = self.compiler(folder);
        if let Some(lister) = self.lister() {
            lister.ask(&mut compiler);
        }
        if let Some(surroundings) = self.surroundings.as_ref().filter(|_| self.sandboxed) {
            let grants = match self.language.is_interpreted() {
                true => surroundings.for_interpreter(),
                false => surroundings.for_compiler(),
            };
            (compiler.surroundings, compiler.listable) = (grants.pieces, grants.tops);
        }

        let mut run = Invocation::new(&compiler, WorkFolder::Solution, self.limits());
        run.folder = Some(folder);
        let mut stdout = Output::new(worker.private_file("output")?, None);
        let execution = worker.run(&run, None, Some(&mut stdout))?;
        if execution.usage.ending == Ending::Exit(0) {
            if self.language.has_checks {
                let warnings = for_display(&execution.stderr.kept(), folder);
                // A folder of sources may bring a file of this name, and then there are no warnings to read.
                let _ = files::write_new(&folder.join(profile::WARNINGS), warnings.as_bytes());
            }
            return Ok(None);
        }

        let printed = stdout.slice(0..8192).unwrap_or_default();
        Ok(Some(Failure {
            ending: execution.usage.ending,
            said: for_display(&[execution.stderr.start(), &printed].concat(), folder),
            last_words: for_display(&execution.stderr.end(), folder),
            refusal: execution.refusal(),
        }))
    }

    /// `Err` means that the machine was at fault.
    fn complaint(&self, failure: Failure, trees: &[NamedTree]) -> Result<CompilerComplaint> {
        let said = failure.said;
        let limits = self.limits();
        match failure.ending {
            Ending::Exit(exit_code) if said.is_empty() => {
                Ok(CompilerComplaint::Silent { exit_code })
            }
            Ending::Exit(_) => {
                let all_words = format!("{said}\n{}", failure.last_words);
                let sources: Vec<&[u8]> = self.sources.files.values().map(Vec::as_slice).collect();
                if blame::passed_our_file_limit(&all_words) {
                    return Ok(CompilerComplaint::OverProcessesOrOutput);
                }
                if let Some(trouble) = blame::trouble(&all_words, &sources) {
                    return Err(blame::error(trouble, message!("CompilerEnd-Exited", said)));
                }
                check_headers_readable(&said, trees)?;
                Ok(CompilerComplaint::Said {
                    words: said,
                    refusal: failure.refusal,
                })
            }
            Ending::Signal(signal) => {
                let signal = sys::signal_name(signal);
                let end = message!("CompilerEnd-Signalled", signal, said);
                Err(blame::error(CompilerTrouble::Killed, end))
            }
            Ending::Killed(Cause::Memory) => Ok(CompilerComplaint::OverMemory {
                limit: Size(limits.memory),
            }),
            Ending::Killed(Cause::Cpu | Cause::Wall) => {
                Ok(CompilerComplaint::OverTime { limit: limits.time })
            }
            Ending::Killed(_) => Ok(CompilerComplaint::OverProcessesOrOutput),
        }
    }
}

/// Whether each tree is known, and is as it was before the build. If one changed, all are read anew.
fn trees_held_still(trees: &[NamedTree], contents: &Contents) -> bool {
    for named in trees {
        if named.tree.has_changed(&named.root) {
            contents.forget_trees();
            return false;
        }
    }
    trees.iter().all(|named| named.tree.content.is_some())
}

/// A compiler's output, safe for a terminal and without the name of the build's folder.
fn for_display(output: &[u8], folder: &Path) -> String {
    let lines = text::visible_lines(sys::text_from_tool(output).as_bytes());
    let prefix = format!("{}{}", folder.display(), std::path::MAIN_SEPARATOR);
    lines.join("\n").replace(&prefix, "")
}

/// Fails if the compiler was refused a shared header that the judge cannot read either.
fn check_headers_readable(said: &str, trees: &[NamedTree]) -> Result<()> {
    for line in said.lines() {
        let Some(start) = line.strip_suffix(": Permission denied") else {
            continue;
        };
        let name = start.rsplit(": ").next().unwrap_or(start);
        for named in trees {
            let path = named.root.join(name);
            if path.starts_with(&named.root)
                && let Err(cause) = fs::File::open(&path)
                && cause.kind() == io::ErrorKind::PermissionDenied
            {
                return Err(cause).during(Action::Read, &path);
            }
        }
    }
    Ok(())
}

/// A copy has no mode, and a linker or a build script may be unable to set one in the sandbox.
fn allow_running(folder: &Path) {
    for path in files::walk(folder) {
        if !path.is_symlink() {
            let _ = sys::make_executable(&path);
        }
    }
}
