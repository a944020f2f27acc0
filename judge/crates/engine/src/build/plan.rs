//! All that is known to go into a build before the compiler runs.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use judge_model::{Action, IoContext, Program, Result};
use judge_os::digest::Digest;
use judge_os::{files, sys};
use judge_run::run::{SYSTEM_PATH, system_folders};

use super::contents::{Contents, Tree};
use super::language::Language;
use super::options::{self, SearchPath};
use super::precompiled::Precompiled;
use super::sources::Sources;
use super::surroundings::Surroundings;
use super::toolchain::Installed;
use super::{java, listed, paths, profile};

/// Where the linker finds the libraries that `-l` names.
const LIBRARY_FOLDERS: &[&str] = &["/usr/local/lib", "/usr/lib", "/usr/lib64"];

pub struct BuildPlan<'a> {
    pub language: &'a Language,
    pub sources: Sources,
    pub tools: Vec<NamedTool<'a>>,
    /// The `include` folders of the settings, if the command takes them.
    pub includes: &'a [PathBuf],
    pub sandboxed: bool,
    /// None, if it uses nothing of the user's but the copies.
    pub surroundings: Option<Surroundings<'a>>,
    /// It saves the compiler time, and changes nothing else.
    pub precompiled: Option<Precompiled>,
}

/// A compiler or an interpreter, with the name that commands call it by.
pub struct NamedTool<'a> {
    pub name: &'a str,
    pub installed: Arc<Installed>,
}

/// A file or folder that a setting names, as it was before the build.
pub struct NamedTree {
    pub root: PathBuf,
    pub tree: Arc<Tree>,
}

impl BuildPlan<'_> {
    pub fn tool(&self, name: &str) -> Option<&Installed> {
        let tool = self.tools.iter().find(|tool| tool.name == name)?;
        Some(&tool.installed)
    }

    /// The paths in a command or its environment, but for the system's folders.
    pub fn named_paths(&self, command: &[String]) -> Vec<PathBuf> {
        let words = command.iter().skip(1).chain(self.language.env.values());
        let mut paths: Vec<PathBuf> = words
            .flat_map(|word| paths::absolute_paths(word.as_bytes()))
            .collect();
        paths.retain(|path| path.is_file() || !paths::is_system(path));
        paths.retain(|path| !self.sandboxed || self.is_granted(path));
        paths
    }

    fn is_granted(&self, path: &Path) -> bool {
        let real = paths::real_path(path);
        let of_tools = self.tools.iter().flat_map(|tool| &tool.installed.readable);
        let mut granted = of_tools.chain(self.includes).chain(system_folders());
        granted.any(|folder| real.starts_with(folder) || folder.starts_with(&real))
    }

    /// The libraries that `-l` can mean, outside any folder that the command names.
    fn libraries(&self) -> Vec<PathBuf> {
        let mut folders: Vec<PathBuf> = LIBRARY_FOLDERS.iter().map(PathBuf::from).collect();
        folders.push(format!("/usr/lib/{}-linux-gnu", std::env::consts::ARCH).into());
        let words = self.language.compile.iter();
        let mut paths = Vec::new();
        for name in words.filter_map(|word| word.strip_prefix("-l")) {
            for folder in &folders {
                paths.extend(["a", "so"].map(|kind| folder.join(format!("lib{name}.{kind}"))));
            }
        }
        paths
    }

    /// The user's files and folders that the compiler is pointed to.
    pub fn trees(&self, contents: &Contents) -> Vec<NamedTree> {
        let mut roots = self.includes.to_vec();
        roots.extend(self.named_paths(&self.language.compile));
        let look = |root: PathBuf| NamedTree {
            tree: contents.tree(&root),
            root,
        };
        roots.into_iter().map(look).collect()
    }

    /// Names the record of this build plan's build.
    pub fn key(&self, trees: &[NamedTree], contents: &Contents) -> String {
        let language = self.language;
        let mut digest = Digest::default();
        digest
            .add(env!("CARGO_PKG_VERSION"))
            .add_value((&language.compile, &language.env, self.sandboxed))
            .add_value((language.compile_time_limit, language.compile_memory_limit))
            .add_value((language.self_contained, self.runs_own_file()))
            .add_value(self.sources.stops_at_error)
            .add_value((&self.sources.main, &self.sources.class, &self.sources.units))
            .add_value((&self.sources.search_paths, &self.sources.own_source));
        if language.has_prelude() {
            digest.add(profile::PRELUDE_TEXT);
        }
        if self.uses_clang() {
            digest.add(ALL_HEADERS);
        }
        if self
            .tools
            .iter()
            .any(|tool| tool.installed.older_standard.is_some())
        {
            digest.add_value(&language.added_options);
        }
        for named in trees {
            digest.add_value((&named.root, &named.tree.content));
        }

        // Installing or upgrading any of the system's libraries rewrites this file.
        digest.add_stamp(Path::new("/etc/ld.so.cache"));
        for library in self.libraries() {
            digest.add_stamp(&library);
        }
        for tool in &self.tools {
            digest.add(tool.installed.identity(contents));
        }

        for (name, bytes) in &self.sources.files {
            if !self.sources.neighbours.contains(name) || self.sources.units.contains(name) {
                digest.add_value(name).add(bytes);
            }
        }
        digest.finish()
    }

    /// Whether the build gives an executable, and not input for an interpreter.
    pub fn runs_own_file(&self) -> bool {
        self.language.run[0].starts_with("{dir}")
    }

    pub fn compiler(&self, folder: &Path) -> Program {
        let mut compiler = self.program(&self.language.compile, folder, &self.sources.main);
        compiler.readable.extend(self.includes.iter().cloned());
        for SearchPath { option, path } in &self.sources.search_paths {
            if self.language.preprocessed {
                compiler
                    .argv
                    .extend([option.into(), sys::within_code_page(path.as_ref())]);
            }
        }
        if self.language.named_by_class {
            let folders = [".".as_ref(), files::parent(&self.sources.main).as_os_str()];
            compiler.env.push((
                "CLASSPATH".into(),
                folders.join(sys::PATH_SEPARATOR.as_ref()),
            ));
        }
        if self.uses_clang() {
            compiler.argv.extend(["-idirafter", FOLDER].map(Into::into));
        }
        if let Some(header) = &self.precompiled {
            compiler
                .argv
                .extend([options::FORCED_INCLUDE.into(), header.path().into()]);
            compiler.readable.push(header.folder().to_owned());
            if self.sources.stops_at_error {
                // Else it goes on to instantiate the library's templates, which takes most of its time.
                compiler.argv.push("-Wfatal-errors".into());
            }
        } else if self.language.has_prelude() {
            let words = [options::FORCED_INCLUDE, profile::PRELUDE];
            compiler.argv.extend(words.map(Into::into));
        }
        compiler.is_observed = self.language.has_checks;
        // One error in C++ may bring a hundred kilobytes of notes.
        compiler.lists_errors =
            self.sources.is_edited && self.language.preprocessed && !self.language.has_checks;
        compiler
    }

    /// For a build plan that [runs its own file](BuildPlan::runs_own_file).
    pub fn executable_in(&self, folder: &Path) -> PathBuf {
        let named = PathBuf::from(self.fill(&self.language.run[0], folder));
        sys::with_program_extension(&PathBuf::from_iter(&named))
    }

    pub fn runner(&self, folder: &Path) -> Program {
        let main = folder.join(&self.sources.main);
        let mut program = self.program(&self.language.run, folder, &main);
        if self.runs_own_file() {
            program.argv[0] = self.executable_in(folder).into();
        }
        if !self.language.named_by_class
            && !self.sources.class.is_empty()
            && let Some(at) = program
                .argv
                .iter()
                .position(|word| word == java::JAR_OPTION)
        {
            program.argv[at] = "-cp".into();
            program.argv.push((&self.sources.class).into());
        }
        program.readable.push(folder.to_owned());
        program
    }

    fn program(&self, template: &[String], folder: &Path, source: &Path) -> Program {
        let mut readable = Vec::new();
        for tool in &self.tools {
            readable.extend(tool.installed.readable.iter().cloned());
        }
        readable.retain(|path| !paths::is_below_system_folder(path));

        let mut env = vec![("PATH".into(), self.search_path())];
        for (name, value) in &self.language.env {
            env.push((name.into(), value.into()));
        }
        env.extend(self.module_path());

        Program {
            argv: self.argv(template, folder, source),
            env,
            readable,
            sandboxed: self.sandboxed,
            ..Program::default()
        }
    }

    /// The variable that leads an interpreter to the user's modules, such as `PYTHONPATH`.
    fn module_path(&self) -> Option<(OsString, OsString)> {
        let mut variables = self.language.search_variables.iter();
        let (name, _) = variables.find(|(_, option)| option.is_empty())?;
        let folders = self.sources.search_paths.iter().map(|search| &search.path);
        let value = std::env::join_paths(folders).ok()?;
        (!value.is_empty()).then(|| (name.into(), value))
    }

    /// The tools' own folders come first, so that one which starts another finds the same that we did.
    fn search_path(&self) -> OsString {
        let mut folders = Vec::new();
        for tool in &self.tools {
            folders.push(files::parent(&tool.installed.executable).as_os_str());
        }
        folders.push(&SYSTEM_PATH);
        folders.join(sys::PATH_SEPARATOR.as_ref())
    }

    fn argv(&self, template: &[String], folder: &Path, source: &Path) -> Vec<OsString> {
        let mut argv: Vec<OsString> = Vec::new();
        for word in template {
            if argv.is_empty()
                && let Some(tool) = self.tool(word)
            {
                argv.push(tool.executable.clone().into());
                continue;
            }
            match word.as_str() {
                options::PLACEHOLDER => {}
                "{source}" => argv.push(source.into()),
                "{dir}/{source}" if self.sources.is_in_place() => argv.push(source.into()),
                "{sources}" => {
                    for unit in &self.sources.units {
                        // A file's name must not pass for an option.
                        argv.push(Path::new(".").join(unit).into());
                    }
                }
                "{includes}" => {
                    for include in self.includes {
                        argv.extend(["-I".into(), sys::within_code_page(include.as_ref())]);
                    }
                }
                _ => argv.push(self.fill(self.as_compiler_takes(word), folder)),
            }
        }
        argv
    }

    /// A standard that the user chose is never lowered.
    fn as_compiler_takes<'a>(&'a self, word: &'a str) -> &'a str {
        let compiler = self.tools.first().map(|tool| &tool.installed);
        match compiler.and_then(|compiler| compiler.older_standard.as_ref()) {
            Some((usual, older))
                if word == usual && !self.language.added_options.contains(usual) =>
            {
                older
            }
            _ => word,
        }
    }

    pub fn uses_clang(&self) -> bool {
        self.language.preprocessed
            && self
                .tools
                .first()
                .is_some_and(|tool| tool.installed.is_clang())
    }

    /// Replaces the placeholders within a word. The folder's name need not be UTF-8.
    fn fill(&self, word: &str, folder: &Path) -> OsString {
        let word = word
            .replace("{source}", &self.sources.main.to_string_lossy())
            .replace("{class}", &self.sources.class)
            .replace(listed::PLACEHOLDER, listed::LIST);
        let parts: Vec<OsString> = word.split("{dir}").map(OsString::from).collect();
        parts.join(folder.as_os_str())
    }
}

/// In the build's folder. It is searched last, so a library's own header wins.
pub const FOLDER: &str = ".judge-include";
pub const ALL_HEADERS: &str = include_str!("all_headers.hpp");

impl BuildPlan<'_> {
    pub fn write_stand_ins(&self, build_folder: &Path) -> Result<()> {
        if !self.uses_clang() {
            return Ok(());
        }
        let path = build_folder.join(FOLDER).join("bits").join("stdc++.h");
        files::create_folder(files::parent(&path))?;
        fs::write(&path, ALL_HEADERS).during(Action::Write, &path)
    }
}
