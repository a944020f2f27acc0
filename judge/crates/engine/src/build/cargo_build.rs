//! Has Cargo build the workspace's binaries, and makes sure that none is out of date.

use std::collections::{BTreeSet, HashMap};
use std::fs::{File, TryLockError};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use cargo_metadata::{Message, Target};
use judge_model::{Breakdown, CompilerComplaint, Error, Rejection, Result, Unbuilt, message, text};
use judge_os::sys::Cancel;

use super::cargo::{Packages, stderr_of};
use super::cargo_units::Ledger;
use super::contents::Contents;
use super::{blame, locked};

const MOST_ERRORS_SHOWN: usize = 20;

/// The executable of each binary, by its name.
pub type Binaries = HashMap<String, Result<PathBuf, Unbuilt>>;

/// What one `cargo build` told.
struct Report {
    started: SystemTime,
    messages: Vec<Message>,
    stderr: String,
}

impl Packages {
    /// Builds binaries in one go. One that does not compile leaves the others alone.
    pub(super) fn build(
        &self,
        names: &[&str],
        contents: &Contents,
        cancel: &Cancel,
    ) -> Result<Binaries> {
        let mut binaries = Binaries::new();
        let mut known = BTreeSet::new();
        for &name in names {
            let binary = name.to_owned();
            if self.binary(name).is_some() {
                known.insert(binary);
            } else {
                let breakdown = Breakdown::NoSuchBinary { binary };
                binaries.insert(name.to_owned(), Err(breakdown.into()));
            }
        }
        if known.is_empty() {
            return Ok(binaries);
        }

        let report = self.build_from_content(&known, contents, cancel)?;
        for name in known {
            let executable = self.executable(&name, &report);
            binaries.insert(name, executable);
        }
        Ok(binaries)
    }

    /// Builds a binary, and returns the libraries that went into it, by their crates' names.
    pub fn libraries_of(&self, binary: &str, cancel: &Cancel) -> Result<HashMap<String, PathBuf>> {
        let _lock = self.wait_for_other_judges(cancel)?;
        let report = self.run_build(&BTreeSet::from([binary.to_owned()]), cancel)?;
        let mut libraries = HashMap::new();
        for message in report.messages {
            if let Message::CompilerArtifact(artifact) = message
                && !artifact.target.is_bin()
                && !artifact.target.is_custom_build()
                && let Some(path) = artifact.filenames.first()
            {
                libraries.insert(artifact.target.name.replace('-', "_"), path.into());
            }
        }
        if libraries.is_empty() {
            return Err(Error::judge(message!(
                "BuildError-CargoCannotReadWorkspace",
                said = report.stderr
            )));
        }
        Ok(libraries)
    }

    /// Cargo goes by dates, so what it calls fresh is checked against the content of its sources.
    fn build_from_content(
        &self,
        names: &BTreeSet<String>,
        contents: &Contents,
        cancel: &Cancel,
    ) -> Result<Report> {
        let _lock = self.wait_for_other_judges(cancel)?;
        let mut all_names = locked(&self.asked_for);
        all_names.extend(names.iter().cloned());

        let mut ledger = Ledger::open(&self.root, &self.target);
        let mut report = self.run_build(names, cancel)?;
        let mut cleaned = BTreeSet::new();
        // A build that failed may come further the next time, and find more that is stale.
        loop {
            let stale = ledger.review(&report.messages, report.started, contents);
            if stale.is_empty() {
                return Ok(report);
            }

            let mut arguments = vec!["clean", "--release"];
            for package in &stale {
                arguments.extend(["--package", package]);
            }
            let output = self.cargo(&arguments, cancel)?;
            if !output.status.success() || stale.is_subset(&cleaned) {
                let said = stderr_of(&output);
                return Err(Error::judge(message!(
                    "BuildError-CargoKeepsStaleBuild",
                    said
                )));
            }
            cleaned.extend(stale);

            // Cleaning removes all binaries of a package.
            report = self.run_build(&all_names, cancel)?;
        }
    }

    /// One judge must not take another's new build for a stale one. Where locks fail, it may.
    fn wait_for_other_judges(&self, cancel: &Cancel) -> Result<Option<File>> {
        let Ok(folder) = File::open(&self.root) else {
            return Ok(None);
        };
        while let Err(TryLockError::WouldBlock) = folder.try_lock() {
            if cancel.is_set() {
                return Err(Error::Interrupted);
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        Ok(Some(folder))
    }

    fn run_build(&self, names: &BTreeSet<String>, cancel: &Cancel) -> Result<Report> {
        let mut arguments = vec![
            "build",
            "--release",
            "--keep-going",
            "--message-format=json",
        ];
        for (package, target) in names.iter().filter_map(|name| self.binary(name)) {
            arguments.extend(["--package", package.name.as_str(), "--bin", &target.name]);
        }

        let started = SystemTime::now();
        let output = self.cargo(&arguments, cancel)?;
        let messages = Message::parse_stream(output.stdout.as_slice());
        Ok(Report {
            started,
            messages: messages.flatten().collect(),
            stderr: stderr_of(&output),
        })
    }

    fn executable(&self, name: &str, report: &Report) -> Result<PathBuf, Unbuilt> {
        let namesakes = self.binaries().filter(|(_, target)| target.name == name);
        if namesakes.count() > 1 {
            let binary = name.to_owned();
            return Err(Breakdown::AmbiguousBinary { binary }.into());
        }
        for message in &report.messages {
            if let Message::CompilerArtifact(artifact) = message
                && artifact.target.name == name
                && let Some(path) = &artifact.executable
            {
                return Ok(path.into());
            }
        }
        Err(why_unbuilt(&self.errors_of(name, report), report))
    }

    /// The compiler's errors in a binary, and in the workspace's libraries that it uses.
    fn errors_of<'a>(&self, name: &str, report: &'a Report) -> Vec<&'a Diagnostic> {
        let folders = self.folders_behind(name);
        let is_own = |target: &Target| {
            if target.is_bin() {
                return target.name == name;
            }
            let source = &target.src_path;
            folders.iter().any(|folder| source.starts_with(folder))
        };

        let mut errors = Vec::new();
        for message in &report.messages {
            if let Message::CompilerMessage(found) = message
                && found.message.level == DiagnosticLevel::Error
                && is_own(&found.target)
            {
                errors.push(&found.message);
            }
        }
        errors
    }
}

/// Tells a mistake in the source from the machine's fault.
fn why_unbuilt(errors: &[&Diagnostic], report: &Report) -> Unbuilt {
    let rendered = errors.iter().filter_map(|error| error.rendered.as_deref());
    let rendered: String = rendered.take(MOST_ERRORS_SHOWN).collect();
    let words = text::visible_lines(rendered).join("\n");

    if let Some(trouble) = blame::trouble(&words, &[]) {
        return blame::error(trouble, message!("CompilerEnd-Exited", said = words)).into();
    }
    if words.is_empty() || errors.iter().any(|error| is_about_unreadable_file(error)) {
        let said = format!("{words}\n{}", report.stderr).trim().to_owned();
        return Breakdown::CargoFailed { said }.into();
    }
    let refusal = None;
    Rejection::Compiler(CompilerComplaint::Said { words, refusal }).into()
}

fn is_about_unreadable_file(error: &Diagnostic) -> bool {
    error.message.starts_with("couldn't read") && error.message.contains("Permission denied")
}
