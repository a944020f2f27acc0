//! Remembers the content that each of Cargo's products was built from.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use cargo_metadata::{Artifact, BuildScript, Message, PackageId};
use judge_os::files;
use judge_os::sys::FileStamp;
use serde::{Deserialize, Serialize};

use super::contents::{self, Contents, Input};
use super::listed::FileList;
use super::paths;
use crate::snapshot::{Reach, Scope, Snapshot};
use crate::workspace::{Compact, Encoding};

const LEDGER: &str = "judge-sources";

/// A library, a binary, a build script or a run of one.
struct Unit<'a> {
    package: &'a PackageId,
    folder: &'a Path,
    product: PathBuf,
    /// Cargo did not build it this time.
    is_fresh: bool,
    kind: Kind<'a>,
}

enum Kind<'a> {
    Compiled(&'a Artifact),
    ScriptRun,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    /// The package's folder.
    folder: OsString,
    /// It differs if someone else has run Cargo since.
    product: Input,
    sources: Vec<Input>,
}

/// By product.
type Entries = BTreeMap<OsString, Entry>;

type EntriesEncoding = Compact<1>;

/// The file `target/judge-sources`.
pub struct Ledger<'a> {
    root: &'a Path,
    target: &'a Path,
    entries: Entries,
}

impl<'a> Ledger<'a> {
    pub fn open(root: &'a Path, target: &'a Path) -> Self {
        Self {
            root,
            target,
            entries: EntriesEncoding::read(&target.join(LEDGER)).unwrap_or_default(),
        }
    }

    /// The user's files that the packages in these folders were last built from.
    pub fn sources_of(&self, folders: &[PathBuf]) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        for entry in self.entries.values() {
            if folders.iter().any(|folder| *folder == entry.folder) {
                paths.extend(entry.sources.iter().map(|input| input.path().to_owned()));
            }
        }
        paths.retain(|path| !path.starts_with(self.target));
        paths
    }

    /// Notes what Cargo has just built, and returns the packages that it should have built too.
    pub fn review(
        &mut self,
        messages: &[Message],
        started: SystemTime,
        contents: &Contents,
    ) -> BTreeSet<String> {
        let mut stale = BTreeSet::new();
        let mut has_news = false;
        for unit in units(messages, started) {
            if !unit.is_fresh {
                has_news = true;
                let name = OsString::from(&unit.product);
                match self.entry_for(&unit, started, contents) {
                    Some(entry) => self.entries.insert(name, entry),
                    None => self.entries.remove(&name),
                };
            } else if !self.vouches_for(&unit, contents) {
                stale.insert(unit.package.repr.clone());
            }
        }

        if has_news {
            self.entries
                .retain(|_, entry| entry.product.path().exists());
            EntriesEncoding::write(&self.target.join(LEDGER), &self.entries);
        }
        stale
    }

    fn vouches_for(&self, unit: &Unit, contents: &Contents) -> bool {
        let Some(entry) = self.entries.get(unit.product.as_os_str()) else {
            return false;
        };
        let mut inputs = entry.sources.iter().chain([&entry.product]);
        inputs.all(|input| contents.is_current(input))
    }

    /// There is none if the sources are unknown, or were edited while Cargo ran.
    fn entry_for(&self, unit: &Unit, started: SystemTime, contents: &Contents) -> Option<Entry> {
        let mut paths = match unit.kind {
            Kind::Compiled(artifact) => {
                let list = FileList::read(&list_of(artifact, &unit.product)?)?;
                list.files.iter().map(|file| self.root.join(file)).collect()
            }
            Kind::ScriptRun => self.watched_by_script(unit)?,
        };
        // Cargo's list for a binary has the folders that build scripts watch, which their runs cover.
        paths.retain(|path| !path.is_dir());

        let sources: Vec<Input> = paths.iter().map(|path| contents.observe(path)).collect();
        for input in &sources {
            let is_generated = input.path().starts_with(self.target);
            if !is_generated && !contents::are_unchanged_since([input], started) {
                return None;
            }
        }
        Some(Entry {
            folder: unit.folder.into(),
            product: contents.observe(&unit.product),
            sources,
        })
    }

    /// What a build script asks to be run again for. Without a request, that is its whole package.
    fn watched_by_script(&self, unit: &Unit) -> Option<Vec<PathBuf>> {
        let printed = std::fs::read(&unit.product).ok()?;
        let mut roots = Vec::new();
        for line in String::from_utf8_lossy(&printed).lines() {
            // Scripts write both `cargo:` and `cargo::`.
            if let Some(request) = line.strip_prefix("cargo:")
                && let Some(path) = request
                    .trim_start_matches(':')
                    .strip_prefix("rerun-if-changed=")
            {
                roots.push(unit.folder.join(path));
            }
        }
        if roots.is_empty() {
            roots.push(unit.folder.to_owned());
        }

        let target = paths::real_path(self.target);
        let scopes = roots
            .into_iter()
            .map(|root| Scope::new(root, Reach::Everything));
        let watched = Snapshot::take(scopes, &|path, _| path == target || path.ends_with(".git"));
        let sources = watched.files().map(|(path, _)| path.to_owned());
        Some(
            sources
                .filter(|path| !path.ends_with("Cargo.lock"))
                .collect(),
        )
    }
}

/// The units of packages that lie in a folder. Those from a registry never change.
fn units(messages: &[Message], started: SystemTime) -> Vec<Unit<'_>> {
    let mut units: Vec<Unit> = Vec::new();
    for message in messages {
        let unit = match message {
            Message::CompilerArtifact(artifact) => compiled(artifact),
            Message::BuildScriptExecuted(run) => script_run(run, &units, started),
            _ => None,
        };
        units.extend(unit);
    }
    units
}

fn compiled(artifact: &Artifact) -> Option<Unit<'_>> {
    if !artifact.package_id.repr.contains("path+") {
        return None;
    }
    let product = artifact.executable.as_ref().or(artifact.filenames.last())?;
    Some(Unit {
        package: &artifact.package_id,
        folder: files::parent(artifact.manifest_path.as_std_path()),
        product: product.into(),
        is_fresh: artifact.fresh,
        kind: Kind::Compiled(artifact),
    })
}

/// Cargo does not say whether it ran a script, but it then rewrites the file of what that printed.
fn script_run<'a>(
    run: &'a BuildScript,
    earlier: &[Unit<'a>],
    started: SystemTime,
) -> Option<Unit<'a>> {
    let script = earlier
        .iter()
        .find(|unit| *unit.package == run.package_id)?;
    let product = run.out_dir.as_std_path().with_file_name("output");
    let stamp = FileStamp::of(&product, &product.metadata().ok()?);
    Some(Unit {
        package: &run.package_id,
        folder: script.folder,
        product,
        is_fresh: stamp.is_older_than(started),
        kind: Kind::ScriptRun,
    })
}

/// The `.d` file that lists an artifact's sources.
fn list_of(artifact: &Artifact, product: &Path) -> Option<PathBuf> {
    if artifact.target.is_custom_build() {
        let beside = files::list(files::parent(product)).ok()?;
        return beside
            .into_iter()
            .find(|file| files::extension(file) == "d");
    }
    let stem = files::stem(product);
    let without_prefix = stem.strip_prefix("lib").unwrap_or(&stem);
    let lists = [&stem, without_prefix].map(|name| product.with_file_name(format!("{name}.d")));
    lists.into_iter().find(|list| list.is_file())
}
