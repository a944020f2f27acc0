//! Hashes all that a command's behaviour depends on, as far as that can be known.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use judge_model::Program;
use judge_os::digest::Digest;
use judge_os::{files, sys};

use super::contents::Contents;
use super::toolchain::Installed;
use super::{BuildRequest, paths};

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
