//! The crates that a package's code can name, and which of them can be inlined.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use cargo_metadata::{Dependency, DependencyKind, Package};
use judge_engine::build::{Packages, folder_of};
use judge_model::Result;
use judge_os::files;
use judge_os::sys::Cancel;

/// The module of the bundle that holds the inlined libraries.
pub const LIBRARIES_MODULE: &str = "bundled";

/// By the names that the code calls them.
pub type KnownLibraries<'a> = BTreeMap<String, Library<'a>>;

/// By the names of their modules in the bundle.
pub type UsedLibraries<'a> = BTreeMap<String, WorkspaceLibrary<'a>>;

pub enum Library<'a> {
    Workspace(WorkspaceLibrary<'a>),
    /// It cannot be inlined. `manifest` is the one that depends on it.
    Outside {
        package: String,
        manifest: PathBuf,
    },
}

#[derive(Clone)]
pub struct WorkspaceLibrary<'a> {
    /// Its name in the bundle.
    pub module: String,
    pub package: &'a Package,
    pub root_file: &'a Path,
}

impl<'a> WorkspaceLibrary<'a> {
    fn of(package: &'a Package) -> Option<Self> {
        let mut targets = package.targets.iter();
        let target = targets.find(|target| target.is_lib() || target.is_rlib())?;
        Some(Self {
            module: identifier(&target.name),
            package,
            root_file: target.src_path.as_std_path(),
        })
    }

    fn behind(dependency: &Dependency, packages: &'a Packages) -> Option<Self> {
        let folder = dependency.path.as_ref()?;
        Self::of(packages.at(folder.as_std_path())?)
    }
}

/// Where an inlined library is in the bundle.
pub fn path_in_bundle(module: &str) -> String {
    format!("crate::{LIBRARIES_MODULE}::{module}")
}

/// A binary can name its own package's library too.
pub fn known_to_binary<'a>(packages: &'a Packages, package: &'a Package) -> KnownLibraries<'a> {
    let mut known = dependencies(packages, package);
    if let Some(own) = WorkspaceLibrary::of(package) {
        known.insert(own.module.clone(), Library::Workspace(own));
    }
    known
}

/// Without those for tests and build scripts.
pub fn dependencies<'a>(packages: &'a Packages, package: &Package) -> KnownLibraries<'a> {
    let mut known = KnownLibraries::new();
    for dependency in &package.dependencies {
        if dependency.kind != DependencyKind::Normal {
            continue;
        }
        let library = match WorkspaceLibrary::behind(dependency, packages) {
            Some(library) => Library::Workspace(library),
            None => Library::Outside {
                package: dependency.name.clone(),
                manifest: folder_of(package).join("Cargo.toml"),
            },
        };
        let name = match (&dependency.rename, &library) {
            (Some(new_name), _) => new_name,
            (None, Library::Workspace(library)) => &library.module,
            (None, Library::Outside { package, .. }) => package,
        };
        known.insert(identifier(name), library);
    }
    known
}

pub fn identifier(crate_name: &str) -> String {
    crate_name.replace('-', "_")
}

pub struct Kept {
    names: BTreeSet<String>,
    /// Those of them that the solution or its libraries depend on.
    depended_on: BTreeSet<String>,
}

impl Kept {
    pub fn named(names: &[String]) -> Self {
        Self {
            names: names.iter().map(|name| identifier(name)).collect(),
            depended_on: BTreeSet::new(),
        }
    }

    /// Returns the other libraries. A path that starts with an unknown name is left as it is.
    pub fn take_from<'a>(&mut self, mut known: KnownLibraries<'a>) -> KnownLibraries<'a> {
        for name in &self.names {
            if known.remove(name).is_some() {
                self.depended_on.insert(name.clone());
            }
        }
        known
    }

    /// Has Cargo build the crates, and tells `rustc` where they are.
    pub fn rustc_options(
        &self,
        packages: &Packages,
        binary: &str,
        cancel: &Cancel,
    ) -> Result<Vec<OsString>> {
        let mut options = Vec::new();
        if self.depended_on.is_empty() {
            return Ok(options);
        }
        let libraries = packages.libraries_of(binary, cancel)?;
        let folders: BTreeSet<_> = libraries.values().map(|path| files::parent(path)).collect();
        for folder in folders {
            options.extend(["-L".into(), folder.into()]);
        }
        for name in &self.depended_on {
            if let Some(path) = libraries.get(name) {
                let mut option = OsString::from(format!("--extern={name}="));
                option.push(path);
                options.push(option);
            }
        }
        Ok(options)
    }
}
