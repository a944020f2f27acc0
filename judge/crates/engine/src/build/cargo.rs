//! The workspace's packages and their binaries, as Cargo describes them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::Mutex;

use cargo_metadata::{Metadata, Package, Target};
use judge_model::{Error, Message, Result, message, text};
use judge_os::files;
use judge_os::sys::{self, Cancel};

use super::Profile;
use super::cargo_units::Ledger;
use crate::trust;
use crate::workspace::{self, Workspace};

/// The files at a workspace's root that bear on every build.
const SETTINGS_FILES: [&str; 3] = ["Cargo.toml", ".cargo/config.toml", "rust-toolchain.toml"];

pub struct Packages {
    pub(super) root: PathBuf,
    pub(super) target: PathBuf,
    pub all: Vec<Package>,
    profile: Profile,
    /// The binaries that were built so far, and may still be needed.
    pub(super) asked_for: Mutex<BTreeSet<String>>,
}

impl Packages {
    /// Even `cargo metadata` runs what the folder's toolchain file and configuration name.
    pub fn read(workspace: &Workspace, cancel: &Cancel) -> Result<Self> {
        Self::read_if(workspace.is_trusted(), workspace, cancel)
    }

    /// For a user who has asked to judge one of the workspace's crates, and so to run Cargo.
    pub(super) fn read_on_request(workspace: &Workspace, cancel: &Cancel) -> Result<Self> {
        Self::read_if(true, workspace, cancel)
    }

    fn read_if(may_run_cargo: bool, workspace: &Workspace, cancel: &Cancel) -> Result<Self> {
        let root = &workspace.root;
        let mut packages = Self {
            root: root.clone(),
            target: root.join("target"),
            all: Vec::new(),
            profile: Profile::Plain,
            asked_for: Mutex::default(),
        };
        if !workspace.manifest().is_file() {
            return Ok(packages);
        }
        let solutions = files::list_if_present(&workspace.solutions())?;
        let (of_sources, others): (Vec<_>, Vec<_>) = solutions
            .into_iter()
            .partition(|folder| is_source_folder(folder));
        if others.is_empty() && !root.join("src").is_dir() {
            return Ok(packages);
        }

        if !may_run_cargo {
            let manifest = workspace.manifest();
            return Err(trust::refusal(root, message!("Privilege-Cargo", manifest)));
        }
        let output = packages.cargo(&["metadata", "--no-deps", "--format-version", "1"], cancel)?;
        let Ok(metadata) = serde_json::from_slice::<Metadata>(&output.stdout) else {
            let said = stderr_of(&output);
            let fault = why_unreadable(said, of_sources);
            return Err(Error::bad_file(&workspace.manifest(), fault));
        };
        packages.target = metadata.target_directory.into();
        packages.all = metadata.packages;
        Ok(packages)
    }

    /// The same packages, built elsewhere, so that the plain builds stay fresh.
    pub(super) fn in_profile(&self, profile: Profile) -> Self {
        let folder = if profile.has_checks() {
            "judge-checked"
        } else {
            "judge-sampled"
        };
        Self {
            root: self.root.clone(),
            target: self.target.join(folder),
            all: self.all.clone(),
            profile,
            asked_for: Mutex::default(),
        }
    }

    fn apply_profile(&self, command: &mut Command) {
        if self.profile == Profile::Plain {
            return;
        }
        command.env("CARGO_TARGET_DIR", &self.target);
        command.env("CARGO_PROFILE_RELEASE_DEBUG", "line-tables-only");
        command.env("CARGO_PROFILE_RELEASE_STRIP", "none");
        if self.profile.has_checks() {
            command.env("CARGO_PROFILE_RELEASE_OVERFLOW_CHECKS", "true");
            command.env("CARGO_PROFILE_RELEASE_DEBUG_ASSERTIONS", "true");
        }
    }

    pub(super) fn cargo(&self, arguments: &[&str], cancel: &Cancel) -> Result<Output> {
        let mut command = Command::new("cargo");
        command.args(arguments).args(["--color", "never"]);
        // Cargo finds its configuration, and rustup its toolchain, from the current folder.
        command.current_dir(&self.root);
        self.apply_profile(&mut command);

        let output = sys::capture(&mut command, cancel, None);
        if cancel.is_set() {
            return Err(Error::Interrupted);
        }
        output.map_err(|cause| Error::judge(message!("BuildError-CargoDoesNotStart", cause)))
    }

    pub fn binaries(&self) -> impl Iterator<Item = (&Package, &Target)> {
        self.all.iter().flat_map(|package| {
            let binaries = package.targets.iter().filter(|target| target.is_bin());
            binaries.map(move |target| (package, target))
        })
    }

    pub fn binary(&self, name: &str) -> Option<(&Package, &Target)> {
        self.binaries().find(|(_, target)| target.name == name)
    }

    pub fn at(&self, folder: &Path) -> Option<&Package> {
        self.all.iter().find(|package| folder_of(package) == folder)
    }

    /// The folders of a binary's package and of all that it uses by path.
    pub fn folders_behind(&self, binary: &str) -> Vec<PathBuf> {
        let Some((package, _)) = self.binary(binary) else {
            return Vec::new();
        };
        let mut folders = vec![folder_of(package).to_owned()];
        let mut visited = 0;
        while visited < folders.len() {
            for used in self.folders_used_from(&folders[visited]) {
                if !folders.contains(&used) {
                    folders.push(used);
                }
            }
            visited += 1;
        }
        folders
    }

    fn folders_used_from(&self, folder: &Path) -> Vec<PathBuf> {
        let Some(package) = self.at(folder) else {
            return Vec::new();
        };
        let dependencies = package.dependencies.iter();
        let paths = dependencies.filter_map(|dependency| dependency.path.as_ref());
        paths.map(PathBuf::from).collect()
    }

    /// The user's files and folders that a binary is built from, as far as they are known.
    pub fn dependencies(&self, binary: &str) -> Vec<PathBuf> {
        let mut paths = self.folders_behind(binary);
        let ledger = Ledger::open(&self.root, &self.target);
        paths.extend(ledger.sources_of(&paths));
        paths.extend(SETTINGS_FILES.map(|name| self.root.join(name)));
        paths
    }
}

fn is_source_folder(folder: &Path) -> bool {
    !workspace::is_crate(folder) && workspace::mains_in(folder).is_ok_and(|mains| !mains.is_empty())
}

/// `solutions/*` makes Cargo look for a manifest in every folder.
fn why_unreadable(said: String, source_folders: Vec<PathBuf>) -> Message {
    for folder in source_folders {
        if said.contains(&*folder.join("Cargo.toml").to_string_lossy()) {
            let name = files::file_name(&folder);
            return message!("BuildError-CargoTakesSourceForCrate", name);
        }
    }
    message!("BuildError-CargoCannotReadWorkspace", said)
}

pub fn folder_of(package: &Package) -> &Path {
    files::parent(package.manifest_path.as_std_path())
}

pub(super) fn stderr_of(output: &Output) -> String {
    text::visible_lines(&output.stderr).join("\n")
}
