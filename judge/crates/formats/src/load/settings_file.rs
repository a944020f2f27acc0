//! A file that describes a package, and is to blame for what it names.

use std::path::{Path, PathBuf};

use judge_model::{Error, Feature, Result, Trouble, message};

use super::package::Package;

#[derive(Clone, Copy)]
pub struct SettingsFile<'a> {
    pub package: &'a Package,
    pub path: &'a Path,
}

impl SettingsFile<'_> {
    pub fn error(&self, trouble: impl Into<Trouble>) -> Error {
        Error::bad_file(self.path, trouble)
    }

    pub fn unsupported(&self, feature: Feature) -> Error {
        super::unsupported(self.path, feature)
    }

    /// A path that it names, which need not exist.
    pub fn place(&self, name: &str) -> Result<PathBuf> {
        self.package.place(name, self.path)
    }

    /// A file that it names, which must exist.
    pub fn existing_file(&self, name: &str) -> Result<PathBuf> {
        let path = self.place(name)?;
        if !path.is_file() {
            return Err(self.error(message!("PackageError-NamesMissing", name)));
        }
        Ok(path)
    }
}
