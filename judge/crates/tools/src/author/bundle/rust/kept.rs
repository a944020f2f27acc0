//! The crates that the other judge provides, which a bundle goes on naming.

use std::collections::BTreeSet;
use std::ffi::OsString;

use judge_engine::build::Packages;
use judge_model::Result;
use judge_os::files;
use judge_os::sys::Cancel;

use super::libraries::{KnownLibraries, identifier};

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
