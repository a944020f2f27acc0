//! What a compiler read beyond its build plan, and what it would now find in the place of that.

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use judge_model::{MIB, text};
use judge_os::digest::Digest;
use judge_os::{files, sys};

use super::contents::{Content, Contents, Input};
use super::endings::Endings;
use super::listed::{FileList, Lister};
use super::paths;
use super::plan::BuildPlan;

/// A new header in one of these can hide another, or answer a `__has_include`.
const HEADER_FOLDERS: [&str; 2] = ["/usr/local/include", "/usr/include"];
/// Ways to depend on a file that no compiler lists.
const UNLISTED_USES: [&str; 4] = ["__has_include", ".incbin", ".include ", "#[link"];

#[derive(Default)]
pub struct Inputs {
    /// The files outside the build's folder that were read, and the system's folders that were searched.
    pub outside: Vec<Input>,
    /// The copies and the user's files that were read, if the compiler has told them all.
    pub read: Option<Vec<PathBuf>>,
    /// The compiler can have used nothing else.
    pub is_complete: bool,
}

impl BuildPlan<'_> {
    /// The inputs of a build in `folder`, whose compiler may have written a list of what it read.
    pub fn inputs(
        &self,
        list: Option<FileList>,
        succeeded: bool,
        folder: &Path,
        contents: &Contents,
    ) -> Inputs {
        let is_listed = match (self.lister(), &list) {
            // GCC writes no list once it has missed a header.
            (Some(lister), Some(list)) => lister.covers(list, self.sources.units.len()),
            _ => false,
        };
        let (copies, mut outside) = sort_out(list.unwrap_or_default().files, folder);
        if let Some(header) = &self.precompiled {
            outside.retain(|file| !file.starts_with(header.folder()));
        }
        outside.remove(&self.sources.main);
        let of_user = outside.iter().filter(|file| !self.is_installed(file));
        let read = Vec::from_iter(copies.into_iter().chain(of_user.cloned()));

        if self.language.compile.is_empty() || self.language.self_contained {
            return Inputs {
                outside: Vec::new(),
                read: is_listed.then_some(read),
                is_complete: !self.sources.is_in_place(),
            };
        }
        let has_unlisted_use = self.has_unlisted_use(&read);
        // The sandbox may leave it only the copies and the system's files.
        let is_confined = self.sandboxed && self.surroundings.is_none();
        let knows_all = is_listed && !has_unlisted_use
            || is_confined && (succeeded || is_listed || self.lister().is_none());

        let mut inputs = Vec::from_iter(outside.iter().map(|path| contents.observe(path)));
        let is_complete = knows_all && inputs.iter().all(is_file);
        let mut folders = BTreeSet::from_iter(outside.iter().map(|file| files::parent(file)));
        folders.retain(|folder| self.is_installed(folder));
        folders.extend(HEADER_FOLDERS.map(Path::new));
        inputs.extend(folders.into_iter().map(|path| contents.observe(path)));
        // The compiler does not list again what went into a precompiled header.
        if let Some(header) = &self.precompiled {
            inputs.extend_from_slice(header.inputs());
        }
        Inputs {
            outside: inputs,
            read: is_listed.then_some(read),
            is_complete,
        }
    }

    /// Outside Linux a compiler's headers are not the system's, and lie in a home of its own.
    fn is_installed(&self, path: &Path) -> bool {
        let mut parts = self.tools.iter().flat_map(|tool| &tool.installed.readable);
        paths::is_system(path)
            || !sys::HAS_SANDBOX && parts.any(|part| paths::real_path(path).starts_with(part))
    }

    fn has_unlisted_use(&self, read: &[PathBuf]) -> bool {
        let has_sign = |text: &[u8]| {
            let mut signs = UNLISTED_USES.iter();
            signs.any(|sign| memchr::memmem::find(text, sign.as_bytes()).is_some())
        };
        let mut used = self.sources.units.iter().chain(read);
        used.any(|path| match self.sources.files.get(path) {
            Some(text) => has_sign(text),
            None => path.is_absolute() && has_sign(&files::head(path, 16 * MIB)),
        })
    }

    /// How the compiler lists what it read, if it can.
    pub fn lister(&self) -> Option<Lister> {
        let lister = Lister::of(&self.language.compile)?;
        // A script that calls a compiler may read more than that lists.
        if lister != Lister::Declared
            && let Some(compiler) = self.tools.first()
            && paths::has_shebang(&compiler.installed.executable)
        {
            return None;
        }
        if lister == Lister::Gcc && self.uses_clang() {
            return Some(Lister::Clang);
        }
        Some(lister)
    }

    /// A hash of every copy and file that the compiler could take for one that it read.
    ///
    /// So an edit of some other source in the folder costs no build.
    pub fn namesakes_key(&self, outside: &[Input], read: Option<&[PathBuf]>) -> String {
        let mut digest = Digest::default();
        let of_system = outside
            .iter()
            .filter(|input| is_file(input))
            .map(Input::path);
        let all_read = of_system.chain(read.into_iter().flatten().map(PathBuf::as_path));
        let names: HashSet<&OsStr> = all_read.flat_map(Path::file_name).collect();
        let counts_all = self.language.is_interpreted()
            || !self.sources.neighbours.is_empty()
                && read.is_none_or(|read| self.has_unlisted_use(read));
        for place in &self.sources.neighbours {
            if counts_all || place.file_name().is_some_and(|name| names.contains(name)) {
                digest.add_value(place).add(&self.sources.files[place]);
            }
        }
        for path in self.rivals(outside, read.unwrap_or_default()) {
            digest.add_value(&path);
            // GCC prefers a precompiled header, and does not list it.
            if files::extension(&path) == "gch" {
                digest.add_stamp(&path);
            }
        }
        digest.finish()
    }

    /// The files in the searched folders whose paths from there are endings of a path that was read.
    pub fn rivals(&self, outside: &[Input], read: &[PathBuf]) -> BTreeSet<PathBuf> {
        let endings = Endings::of(outside.iter().filter(|it| is_file(it)).map(Input::path));
        let mut rivals = BTreeSet::new();
        for folder in self
            .searched_folders(read)
            .iter()
            .filter(|_| !endings.is_empty())
        {
            for path in endings.below(folder).unwrap_or_default() {
                rivals.extend([path.with_added_extension("gch"), path]);
            }
        }
        rivals.retain(|path| path.exists());
        rivals
    }

    /// Where the compiler looks before it turns to the system's own headers.
    pub fn searched_folders(&self, read: &[PathBuf]) -> BTreeSet<PathBuf> {
        let including = read.iter().chain([&self.sources.main]);
        let named = self
            .sources
            .search_paths
            .iter()
            .map(|search| search.path.as_path());
        let folders = including.map(|file| files::parent(file)).chain(named);
        let outside = folders.filter(|folder| folder.is_absolute());
        outside
            .chain([Path::new(HEADER_FOLDERS[0])])
            .map(Path::to_owned)
            .collect()
    }
}

fn is_file(input: &Input) -> bool {
    matches!(input.content, Content::File(_))
}

/// The places of the copies, and the other files by paths that outlast the build's folder.
fn sort_out(listed: Vec<PathBuf>, folder: &Path) -> (BTreeSet<PathBuf>, BTreeSet<PathBuf>) {
    let (mut copies, mut outside) = (BTreeSet::new(), BTreeSet::new());
    for path in listed {
        let path = folder.join(path);
        match path.strip_prefix(folder).map(text::without_dots) {
            Ok(Some(place)) => copies.insert(place),
            Ok(None) => outside.insert(paths::real_path(&path)),
            Err(_) => outside.insert(path),
        };
    }
    (copies, outside)
}
