//! Programs that need no building: executables and command lines.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use judge_model::{Caller, Program, Result, Unavailable, text};
use judge_os::digest::Digest;
use judge_os::files;
use judge_os::sys::{self, RealPath};

use super::contents::Contents;
use super::installation::{self, is_typed_as_path, which};
use super::toolchain::Installed;
use super::{BuildRequest, Builder, Built, choice, paths};
use crate::workspace::current_folder;

/// Variables that tell the user's own command where its toolchain is. None holds a secret.
const TOOLCHAIN_VARIABLES: &[&str] = &[
    "PATH",
    "HOME",
    "CARGO_HOME",
    "CARGO_TARGET_DIR",
    "RUSTUP_HOME",
    "RUSTUP_TOOLCHAIN",
    "PYENV_ROOT",
    "PYENV_VERSION",
    "VIRTUAL_ENV",
    "CONDA_PREFIX",
    "PYTHONPATH",
    "PYTHONUSERBASE",
    "JAVA_HOME",
    "CLASSPATH",
    "NODE_PATH",
    "LD_LIBRARY_PATH",
];

/// What a command's arguments are relative to.
#[derive(Clone, Copy, PartialEq)]
enum StartsIn {
    /// Its arguments may name files there, which it is allowed to read.
    CallersFolder,
    ScratchFolder,
}

/// The executable that a command's first word means.
pub fn find_command(typed: &OsStr) -> Result<PathBuf, Unavailable> {
    let name = text::visible(text::name_of(typed));
    match which(typed) {
        Some(found) if sys::is_executable(&found) => Ok(found),
        Some(_) => Err(Unavailable::CommandNotExecutable { name }),
        None if Path::new(typed).is_file() => Err(Unavailable::CommandNeedsPath { name }),
        None => Err(Unavailable::CommandNotFound { name }),
    }
}

impl Builder {
    pub(super) fn executable(&self, path: &Path, sandboxed: bool) -> Program {
        let content = self.contents.observe(path).content;
        let key = Digest::default().add_value((content, sandboxed)).finish();
        Program {
            argv: vec![path.into()],
            readable: vec![path.to_owned()],
            own_files: vec![path.to_owned()],
            sandboxed,
            known_key: key.clone(),
            key,
            ..Program::default()
        }
    }

    /// An executable or a script. The sandbox lets a script reach the interpreter that it names.
    pub(super) fn script(&self, path: &Path, request: &BuildRequest) -> Result<Built> {
        if !sys::is_executable(path) {
            let unavailable = Unavailable::NeitherSourceNorExecutable {
                source: choice::unknown_source(path),
                extensions: self.known_extensions(),
            };
            return Ok(Err(unavailable.into()));
        }
        self.command_line(&[path.into()], request, StartsIn::ScratchFolder)
    }

    pub(super) fn command(&self, words: &[OsString], request: &BuildRequest) -> Result<Built> {
        // A stranger's problem must not reach the user's files by naming them.
        let starts_in = if request.sandboxed && !request.is_solution() {
            StartsIn::ScratchFolder
        } else {
            StartsIn::CallersFolder
        };
        self.command_line(words, request, starts_in)
    }

    fn command_line(
        &self,
        words: &[OsString],
        request: &BuildRequest,
        starts_in: StartsIn,
    ) -> Result<Built> {
        let (command, arguments) = (&words[0], &words[1..]);
        let executable = match find_command(command) {
            Ok(executable) => executable,
            Err(unavailable) => return Ok(Err(unavailable.into())),
        };
        let mut program = self.executable(&executable, request.sandboxed);
        if !request.sandboxed {
            pass_variables(&mut program, &executable);
        }
        let tool = self.start_with_tool(&mut program, command, &executable);
        if tool.is_none() && !is_typed_as_path(command) {
            program.readable = installation::parts_of(&executable, Vec::new());
        }

        let as_typed = [&program.argv, arguments].concat();
        let named_files = add_arguments(&mut program, arguments, starts_in)?;
        let readable = program.readable.iter().chain(&named_files);
        program.readable = readable.flat_map(|path| path.real_path()).collect();
        request.check_secrecy(&program.readable)?;

        if let Some(tool) = &tool {
            tool.offer_modules(&mut program, request);
        }
        if starts_in == StartsIn::CallersFolder {
            program.caller = Some(Caller {
                folder: current_folder()?,
                argv: as_typed,
            });
        }

        let parts = CommandParts {
            executable: &executable,
            tool: tool.as_deref(),
            arguments,
            named_files: &named_files,
        };
        parts.set_key(&mut program, request, &self.contents);
        Ok(Ok(Arc::new(program)))
    }

    /// Going around a version manager's shim saves its start-up on every case.
    fn start_with_tool(
        &self,
        program: &mut Program,
        command: &OsStr,
        executable: &Path,
    ) -> Option<Arc<Installed>> {
        let (name, script) = match command.to_str() {
            Some(name) if self.settings.tool.contains_key(name) => (name.to_owned(), None),
            _ => (interpreter_on_path(executable)?, Some(executable)),
        };
        let tool = self.tool(&name).ok()?;

        let mut languages = self.settings.language.values();
        if let Some(language) = languages.find(|language| language.run[0] == name) {
            for (name, value) in &language.env {
                program.env.push((name.into(), value.into()));
            }
            program.out_of_memory = language.out_of_memory.clone();
        }

        program.argv[0] = tool.executable.clone().into();
        program.readable = tool.readable.clone();
        if let Some(script) = script {
            program.argv.push(script.into());
            program.readable.push(script.to_owned());
        }
        Some(tool)
    }
}

/// Gives an unsandboxed command what it needs of the user's environment.
fn pass_variables(program: &mut Program, executable: &Path) {
    for &name in TOOLCHAIN_VARIABLES {
        if let Some(value) = std::env::var_os(name) {
            program.env.push((name.into(), value));
        }
    }
    // Python trusts its compiled modules by their sources' dates and sizes.
    if interpreter_of(executable).is_some() {
        let variable = ("PYTHONDONTWRITEBYTECODE".into(), "1".into());
        program.env.push(variable);
    }
}

/// Returns the files and folders among the arguments, which are passed by their absolute paths.
fn add_arguments(
    program: &mut Program,
    arguments: &[OsString],
    starts_in: StartsIn,
) -> Result<Vec<PathBuf>> {
    let mut named_files = Vec::new();
    for word in arguments {
        if starts_in == StartsIn::CallersFolder && Path::new(word).exists() {
            let path = files::resolve(word.as_ref())?;
            program.argv.push(path.clone().into());
            named_files.push(path);
        } else {
            program.argv.push(word.clone());
        }
    }
    Ok(named_files)
}

/// NAME, for a script that starts with `#!/usr/bin/env NAME`.
fn interpreter_on_path(script: &Path) -> Option<String> {
    let head = files::head(script, 128);
    let first_line = head.split(|&byte| byte == b'\n').next()?;
    let first_line = str::from_utf8(first_line).ok()?;
    let name = first_line.strip_prefix("#!/usr/bin/env ")?.trim();
    if name.contains(' ') {
        return None;
    }
    Some(name.to_owned())
}

/// The parts of a command line.
pub struct CommandParts<'a> {
    pub executable: &'a Path,
    pub tool: Option<&'a Installed>,
    pub arguments: &'a [OsString],
    /// The arguments that are files or folders.
    pub named_files: &'a [PathBuf],
}

impl CommandParts<'_> {
    /// Extends the program's key, which so far covers only its executable.
    pub fn set_key(&self, program: &mut Program, request: &BuildRequest, contents: &Contents) {
        let mut digest = Digest::default();
        digest
            .add(&program.key)
            .add_value((self.arguments, &program.env));
        let interpreter = interpreter_of(self.executable);

        // Nothing is stored for a command that is judged, and its arguments may be huge.
        let mut is_known = !request.is_solution()
            && (program.sandboxed || interpreter.is_none() && !self.may_read_anything(program));
        for path in self.named_files {
            if is_known {
                let tree = contents.tree(path);
                is_known = tree.content.is_some();
                digest.add_value((path.file_name(), &tree.content));
            } else {
                digest.add_stamp(path);
            }
        }
        if let Some(interpreter) = interpreter.filter(|_| is_known) {
            digest.add_value(contents.observe(&interpreter).content);
        }
        if let Some(tool) = self.tool.filter(|_| is_known) {
            digest
                .add(tool.identity(contents))
                .add(tool.modules_key(contents));
        }
        program.has_unknown_dependencies = !is_known;
        program.set_key(digest.finish());
    }

    /// What an installed tool such as `sh` or `make` reads depends on its arguments.
    fn may_read_anything(&self, program: &Program) -> bool {
        let is_installed =
            files::parent(self.executable).ends_with("bin") || paths::is_system(self.executable);
        let names_folder = self.named_files.iter().any(|path| path.is_dir());
        names_folder || (is_installed && program.argv.len() > 1)
    }
}

/// The program after a script's `#!`.
pub fn interpreter_of(script: &Path) -> Option<PathBuf> {
    let head = files::head(script, 256);
    let line = head.strip_prefix(b"#!")?.trim_ascii_start();
    let path = line.split(u8::is_ascii_whitespace).next()?;
    Some(sys::path_from_bytes(path.into()))
}
