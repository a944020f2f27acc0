//! Finds where a compiler or an interpreter really lives, behind any version manager's shim.

use std::collections::HashMap;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use judge_model::{Message, Program, ToolchainToInstall, Unavailable, message, text};
use judge_os::digest::Digest;
use judge_os::files;
use judge_os::sys::{self, Cancel, RealPath};

use super::contents::Contents;
use super::settings::{Settings, Tool};
use super::{BuildRequest, blame, installation, locked, paths};

const LONGEST_PROBE: Duration = Duration::from_secs(60);
/// Of both GCC and Clang.
const FIRST_WITH_CPP_20: u32 = 10;
/// How much of a broken tool's output is quoted.
const QUOTED_COLUMNS: usize = 200;

#[derive(Debug)]
pub struct Installed {
    pub executable: PathBuf,
    pub version: String,
    /// The usual `-std=` word, and what this compiler takes instead.
    pub(super) older_standard: Option<(String, String)>,
    /// What it must be able to read in the sandbox.
    pub readable: Vec<PathBuf>,
    /// The part of that which may change while its version stays.
    unversioned: Vec<PathBuf>,
    /// The folders of installed modules that an interpreter imports from.
    modules: Vec<PathBuf>,
    /// The variables that lead it there, although a program's `HOME` is its scratch folder.
    variables: Vec<(OsString, OsString)>,
}

impl Installed {
    /// On macOS, `g++` is.
    pub(super) fn is_clang(&self) -> bool {
        self.version.contains("clang version") || files::stem(&self.executable).starts_with("clang")
    }

    /// Changes when it is replaced.
    pub(super) fn identity(&self, contents: &Contents) -> String {
        let mut digest = Digest::default();
        digest.add(&self.version).add_value(&self.executable);
        digest.add_value(contents.observe(&self.executable).content);
        for path in &self.unversioned {
            digest.add(contents.stamps(path));
        }
        digest.finish()
    }

    /// Changes when a package is installed, removed or edited.
    pub(super) fn modules_key(&self, contents: &Contents) -> String {
        let keys = self
            .modules
            .iter()
            .map(|site| contents.installed_modules(site));
        keys.collect()
    }

    /// Lets a program import installed modules, unless the expected outputs lie among them.
    pub(super) fn offer_modules(&self, program: &mut Program, request: &BuildRequest) {
        if !self.modules.is_empty() && request.check_secrecy(&self.modules).is_ok() {
            program.readable.extend(self.modules.iter().cloned());
            // The language's own variables come later, and so win.
            program.env.splice(..0, self.variables.iter().cloned());
        }
    }
}

/// Asks each tool once.
#[derive(Default)]
pub struct Toolchains(Mutex<HashMap<String, Result<Arc<Installed>, Unavailable>>>);

impl Toolchains {
    pub fn find(
        &self,
        name: &str,
        settings: &Settings,
        cancel: &Cancel,
    ) -> Result<Arc<Installed>, Unavailable> {
        let mut known = locked(&self.0);
        if let Some(found) = known.get(name) {
            return found.clone();
        }
        let tool = &settings.tool.get(name).cloned().unwrap_or_default();
        let folder = settings.tools_folder.as_deref();
        let probe = Probe {
            name,
            tool,
            folder,
            cancel,
        };
        let found = probe.run().map(Arc::new);
        known.insert(name.to_owned(), found.clone());
        found
    }
}

/// What a tool says about where it lives.
#[derive(Default)]
struct Location {
    executables: Vec<PathBuf>,
    homes: Vec<PathBuf>,
    modules: Vec<PathBuf>,
    variables: Vec<(OsString, OsString)>,
}

impl Location {
    fn parse(said: &str, path_prefix: &str) -> Self {
        let mut location = Self::default();
        for line in said.lines() {
            if let Some(folder) = line.strip_prefix("modules: ") {
                location.modules.extend(Path::new(folder).real_path());
            }
            if let Some(variable) = line.strip_prefix("variable: ")
                && let Some((name, value)) = variable.split_once('=')
            {
                location.variables.push((name.into(), value.into()));
            }
            if let Some(path) = line.trim().strip_prefix(path_prefix).map(Path::new)
                && path.is_absolute()
            {
                if path.is_dir() {
                    location.homes.push(path.to_owned());
                } else {
                    location.executables.push(path.to_owned());
                }
            }
        }
        location
    }

    fn executable(&self, name: &str) -> Option<PathBuf> {
        let in_homes = self.homes.iter().map(|home| home.join("bin").join(name));
        let named = self.executables.iter().cloned().chain(in_homes);
        let mut candidates = named.map(|path| sys::with_program_extension(&path));
        candidates.find(|path| sys::is_executable(path))
    }
}

/// The questions that one tool is asked.
struct Probe<'a> {
    name: &'a str,
    tool: &'a Tool,
    /// Where it is asked, if the user stands in a trusted folder.
    folder: Option<&'a Path>,
    cancel: &'a Cancel,
}

impl Probe<'_> {
    fn run(&self) -> Result<Installed, Unavailable> {
        let mut first_fault = None;
        for candidate in self.candidates() {
            match self.examine(candidate) {
                Ok(installed) => return Ok(installed),
                Err(fault) => _ = first_fault.get_or_insert(fault),
            }
        }
        Err(first_fault
            .unwrap_or_else(|| self.needs_installing(message!("ToolchainFault-NotOnPath"))))
    }

    fn candidates(&self) -> Vec<PathBuf> {
        if installation::is_typed_as_path(self.name.as_ref()) {
            return Vec::from_iter(installation::which(self.name.as_ref()));
        }
        sys::tool_candidates(self.name)
    }

    fn examine(&self, on_path: PathBuf) -> Result<Installed, Unavailable> {
        let location = self.locate(&on_path)?;
        let executable = location.executable(self.name).unwrap_or(on_path);
        let version = self.version(&executable)?;

        let mut readable = installation::parts_of(&executable, location.homes);
        let mut unversioned = Vec::new();
        for pattern in &self.tool.read {
            unversioned.extend(expand(pattern));
        }
        readable.extend(unversioned.iter().cloned());
        if self.tool.version.is_empty() {
            unversioned = readable.clone();
        }
        unversioned.retain(|path| !paths::is_system(path));

        Ok(Installed {
            older_standard: self.older_standard(&executable, &version),
            executable,
            version,
            readable,
            unversioned,
            modules: location.modules,
            variables: location.variables,
        })
    }

    fn locate(&self, executable: &Path) -> Result<Location, Unavailable> {
        if self.tool.locate.is_empty() {
            return Ok(Location::default());
        }
        let said = self.ask(executable, &self.tool.locate)?;
        Ok(Location::parse(&said, &self.tool.locate_prefix))
    }

    fn version(&self, executable: &Path) -> Result<String, Unavailable> {
        if self.tool.version.is_empty() {
            return Ok(String::new());
        }
        let said = self.ask(executable, &self.tool.version)?;
        // Java first repeats any `JAVA_TOOL_OPTIONS`.
        let line = said.lines().find(|line| !line.starts_with("Picked up "));
        Ok(line.unwrap_or_default().trim().to_owned())
    }

    fn older_standard(&self, executable: &Path, version: &str) -> Option<(String, String)> {
        let usual = self.tool.standards.first()?;
        // Asking costs a start of the compiler on every run.
        if major_version(version).is_some_and(|major| major >= FIRST_WITH_CPP_20) {
            return None;
        }
        let language = if usual.contains("++") { "-xc++" } else { "-xc" };
        let is_accepted = |word: &&String| {
            let arguments = [word.as_str(), language, "-E", "-"].map(String::from);
            self.ask(executable, &arguments).is_ok()
        };
        let newest = self.tool.standards.iter().find(is_accepted)?;
        (newest != usual).then(|| (usual.clone(), newest.clone()))
    }

    /// All that the tool prints when it gets these arguments.
    fn ask(&self, executable: &Path, arguments: &[String]) -> Result<String, Unavailable> {
        let mut command = Command::new(executable);
        // rustup, pyenv and their kin run whatever a file in the current folder tells them to.
        command.current_dir(self.folder.unwrap_or(files::parent(executable)));
        if sys::IS_WINDOWS {
            // The parts of MinGW find their DLLs by the PATH, which its folder may not be on.
            let usual = std::env::var_os("PATH").unwrap_or_default();
            let folders = [files::parent(executable).as_os_str(), &usual];
            command.env("PATH", folders.join(sys::PATH_SEPARATOR.as_ref()));
        }
        let output = match sys::capture(command.args(arguments), self.cancel, Some(LONGEST_PROBE)) {
            Ok(output) => output,
            Err(cause) => {
                let is_starved = cause.kind() == io::ErrorKind::OutOfMemory;
                return Err(self.failed(message!("ToolchainFault-DoesNotStart", cause), is_starved));
            }
        };
        let said = sys::text_from_tool(&[output.stdout, output.stderr].concat());
        if output.status.success() {
            return Ok(said);
        }

        let has_crashed = output.status.code().is_none();
        let fault = message!(
            "ToolchainFault-DoesNotWork",
            said = text::clip(&text::visible(said.trim()), QUOTED_COLUMNS)
        );
        Err(self.failed(fault, has_crashed || blame::suggests_lack_of_memory(&said)))
    }

    /// Installing it again would not help a tool that the judge's shell starves of memory.
    fn failed(&self, fault: Message, may_be_starved: bool) -> Unavailable {
        if may_be_starved && let Some(limits) = blame::inherited_memory_limits() {
            let name = self.name.to_owned();
            return Unavailable::ToolchainUnderLimit {
                name,
                fault,
                limits,
            };
        }
        self.needs_installing(fault)
    }

    fn needs_installing(&self, fault: Message) -> Unavailable {
        Unavailable::Toolchain {
            name: self.name.to_owned(),
            fault,
            install: to_install(self.name, self.tool),
        }
    }
}

/// The 5 of `g++.exe (Rev5, Built by MSYS2 project) 5.3.0`, and the 14 of `Debian clang version 14.0.6`.
fn major_version(line: &str) -> Option<u32> {
    let (_, rest) = line
        .split_once("clang version ")
        .or(line.split_once(") "))?;
    rest.split(['.', '-', ' ']).next()?.parse().ok()
}

fn to_install(name: &str, tool: &Tool) -> ToolchainToInstall {
    if let Some(words) = tool.install.clone() {
        return ToolchainToInstall::Described { words };
    }
    match name {
        "rustc" => ToolchainToInstall::Rust,
        "cc" | "gcc" | "g++" if sys::IS_WINDOWS => ToolchainToInstall::MinGw,
        "python3" if sys::IS_WINDOWS => ToolchainToInstall::PythonForWindows,
        "cc" => ToolchainToInstall::Linker,
        "gcc" => ToolchainToInstall::Gcc,
        "g++" => ToolchainToInstall::GccForCpp,
        "python3" => ToolchainToInstall::Python,
        "javac" | "java" => ToolchainToInstall::Jdk,
        "node" => ToolchainToInstall::Node,
        "pypy3" => ToolchainToInstall::PyPy,
        "go" => ToolchainToInstall::Go,
        "fpc" => ToolchainToInstall::FreePascal,
        "kotlinc" => ToolchainToInstall::Kotlin,
        _ => ToolchainToInstall::Described { words: name.into() },
    }
}

/// The paths that an entry of `read` stands for.
fn expand(pattern: &str) -> Vec<PathBuf> {
    let Some(start) = pattern.strip_suffix('*') else {
        return vec![pattern.into()];
    };
    // A `Path` would drop a last separator, and so turn `lib/*` into `lib*`.
    let name_at = start.rfind(std::path::is_separator).map_or(0, |at| at + 1);
    let (folder, name) = start.split_at(name_at);
    let mut paths = files::list(&Path::new(".").join(folder)).unwrap_or_default();
    paths.retain(|path| files::file_name(path).starts_with(name));
    paths
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_read_behind_a_vendors_words() {
        for (line, major) in [
            ("g++ (Debian 12.2.0-14+deb12u1) 12.2.0", Some(12)),
            ("g++.exe (tdm64-1) 4.9.2", Some(4)),
            ("Apple clang version 15.0.0 (clang-1500.3.9.4)", Some(15)),
            ("a wrapper 12", None),
        ] {
            assert_eq!(major_version(line), major, "{line}");
        }
    }

    #[test]
    fn the_catalogue_says_how_to_install_every_built_in_tool() {
        let settings: Settings = toml::from_str(include_str!("languages.toml")).unwrap();
        assert!(!settings.tool.is_empty());
        for (name, tool) in &settings.tool {
            let install = to_install(name, tool);
            let is_untranslated = matches!(install, ToolchainToInstall::Described { .. });
            assert!(!is_untranslated, "{name}");
        }
    }
}
