//! The names by which an `#include` could ask for some files: every ending of each one's path.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};

use judge_os::files;

/// Every build asks about some hundred headers, which lie in few folders.
pub struct Endings<'a> {
    names_by_folder: HashMap<&'a OsStr, HashSet<&'a OsStr>>,
}

impl<'a> Endings<'a> {
    pub fn of(paths: impl Iterator<Item = &'a Path>) -> Self {
        let mut names_by_folder: HashMap<_, HashSet<_>> = HashMap::new();
        for path in paths {
            let names = names_by_folder.entry(files::parent(path).as_os_str());
            names.or_default().extend(path.file_name());
        }
        Self { names_by_folder }
    }

    pub fn is_empty(&self) -> bool {
        self.names_by_folder.is_empty()
    }

    pub fn contains(&self, ending: &Path) -> bool {
        let (Some(name), Some(start)) = (ending.file_name(), ending.parent()) else {
            return false;
        };
        let mut all = self.names_by_folder.iter();
        all.any(|(folder, names)| names.contains(name) && Path::new(folder).ends_with(start))
    }

    /// The paths below a folder that may exist, or have a precompiled header, to go by its entries.
    pub fn below(&self, searched: &Path) -> io::Result<BTreeSet<PathBuf>> {
        let mut entries = HashSet::from(["..".into()]);
        for entry in std::fs::read_dir(searched)?.flatten() {
            let name = PathBuf::from(entry.file_name());
            if name.extension() == Some("gch".as_ref()) {
                entries.insert(name.with_extension("").into_os_string());
            }
            entries.insert(name.into_os_string());
        }

        let mut paths = BTreeSet::new();
        for (folder, names) in &self.names_by_folder {
            let beside = names.iter().filter(|name| entries.contains(**name));
            paths.extend(beside.map(|name| searched.join(name)));
            let mut parts = Path::new(folder).iter();
            while parts.next().is_some() {
                if parts
                    .clone()
                    .next()
                    .is_some_and(|top| entries.contains(top))
                {
                    let inner = searched.join(parts.as_path());
                    paths.extend(names.iter().map(|name| inner.join(name)));
                }
            }
        }
        Ok(paths)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_is_searched_for_each_ending() {
        let read = [
            "/usr/include/bits/a.h",
            "/usr/include/b.h",
            "/usr/include/c.h",
        ];
        let endings = Endings::of(read.iter().map(Path::new));
        for (name, is_ending) in [
            ("a.h", true),
            ("bits/a.h", true),
            ("bits/b.h", false),
            ("its/a.h", false),
        ] {
            assert_eq!(endings.contains(Path::new(name)), is_ending, "{name}");
        }

        let scratch = files::scratch_folder().unwrap();
        for name in ["bits/other.h", "b.h.gch", "d.h"] {
            files::write_new(&scratch.path().join(name), b"").unwrap();
        }
        let expected = ["b.h", "bits/a.h"].map(|name| scratch.path().join(name));
        assert_eq!(endings.below(scratch.path()).unwrap(), expected.into());
    }
}
