//! Finds the header that an `#include` means, in GCC's order.

use std::path::{Path, PathBuf};

use judge_engine::build::{BuildRequest, SourceTree};
use judge_os::files;
use judge_os::sys::RealPath;

/// Few online judges have the AtCoder Library, so it is inlined even from the system's folders.
const LIBRARY: &str = "atcoder";
const SYSTEM_FOLDERS: [&str; 2] = ["/usr/local/include", "/usr/include"];
/// Every online judge has the real one, whatever stands in for it here.
const NEVER_INLINED: &str = "bits/stdc++.h";

pub struct HeaderName<'a> {
    pub name: &'a str,
    pub is_quoted: bool,
}

impl<'a> HeaderName<'a> {
    /// None for a name that a macro gives.
    pub fn parse(text: &'a str) -> Option<Self> {
        let is_quoted = text.starts_with('"');
        let closing = if is_quoted { '"' } else { '>' };
        let (name, _) = text.strip_prefix(['"', '<'])?.split_once(closing)?;
        Some(Self { name, is_quoted })
    }
}

pub struct Search<'a> {
    pub tree: &'a SourceTree,
    pub solution: &'a BuildRequest,
    pub source_folder: &'a Path,
}

impl Search<'_> {
    /// The folder below which the header lies, if it is one to inline.
    pub fn folder_of(&self, header: &HeaderName, includer: &Path) -> Option<PathBuf> {
        let name = Path::new(header.name);
        if header.name == NEVER_INLINED {
            return None;
        }
        let mut folders = Vec::new();
        if header.is_quoted {
            folders.push(files::parent(includer));
            folders.extend(self.named_by("-iquote"));
        }
        folders.extend(self.named_by("-I").chain(self.named_by("-isystem")));
        if name.starts_with(LIBRARY) {
            folders.extend(SYSTEM_FOLDERS.map(Path::new));
        }
        if !is_the_systems(name) {
            folders.push(self.source_folder);
            folders.extend(self.named_by("-idirafter"));
        }

        let holds_it = |folder: &&Path| self.may_be_read(&folder.join(name));
        folders.into_iter().find(holds_it).map(Path::to_owned)
    }

    pub fn named_by(&self, option: &str) -> impl Iterator<Item = &Path> {
        let paths = self.tree.search_paths.iter();
        let named = paths.filter(move |search| search.option == option);
        named.map(|search| search.path.as_path())
    }

    fn may_be_read(&self, path: &Path) -> bool {
        path.real_path().is_ok_and(|real| {
            // `g++ queue.cpp -o queue` leaves a file that `#include <queue>` does not mean.
            let is_compiled = real.extension().is_none() && files::head(&real, 64).contains(&0);
            real.is_file() && !self.solution.is_cases_file(&real) && !is_compiled
        })
    }
}

/// C++ keeps its headers in a folder for each version.
fn is_the_systems(name: &Path) -> bool {
    let mut folders = files::list("/usr/include/c++".as_ref()).unwrap_or_default();
    folders.extend(SYSTEM_FOLDERS.map(PathBuf::from));
    name.is_relative() && folders.iter().any(|folder| folder.join(name).is_file())
}
