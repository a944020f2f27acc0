//! Gathers the files of a program.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use judge_model::{Error, Foreign, MIB, Rejection, Size, Unavailable, Unbuilt, text};
use judge_os::sys::RealPath;
use judge_os::{files, sys};

use super::case_files::CaseFiles;
use super::language::Language;
use super::neighbours::Neighbours;
use super::options::SearchPath;
use super::paths::real_path;
use super::{BuildRequest, java, pattern};

const MOST_BYTES: u64 = 16 * MIB;
const MOST_FILES: usize = 1000;
/// A longer name may be too long for a file.
const LONGEST_CLASS_NAME: usize = 199;

/// What a program consists of, by path within its build folder. A source that stays where it lies has its absolute path.
#[derive(Default)]
pub struct Sources {
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    /// The path by which the user knows each of `files`.
    pub known_as: BTreeMap<PathBuf, PathBuf>,
    /// Those of `files` that are there only in case the program uses them.
    pub neighbours: BTreeSet<PathBuf>,
    pub main: PathBuf,
    /// The solution's main source, where the program starts in a grader's.
    pub solution: Option<PathBuf>,
    /// The files that go to the compiler.
    pub units: Vec<PathBuf>,
    /// Where the compiler or the interpreter is to look for headers and modules.
    pub search_paths: Vec<SearchPath>,
    /// The class that the JVM starts.
    pub class: String,
    /// The user's own source, if it may use files from anywhere.
    pub own_source: Option<PathBuf>,
    /// The main source is our own change of the user's, so no person reads its errors.
    pub is_edited: bool,
    pub stops_at_error: bool,
    bytes_read: u64,
    cases: Option<Arc<CaseFiles>>,
}

impl Sources {
    pub fn gather(
        path: &Path,
        language: &Language,
        request: &BuildRequest,
    ) -> Result<Self, Unbuilt> {
        let mut sources = Self {
            cases: request.cases.clone(),
            search_paths: language.search_paths.clone(),
            ..Self::default()
        };
        // In Java an entry point is a class, and elsewhere it is a file.
        let entry_point = request.choices.entry_point.as_deref();
        let (entry_class, entry_file) = if language.named_by_class {
            (entry_point, None)
        } else {
            (None, entry_point)
        };

        if path.is_dir() {
            sources.add_folder(path, language)?;
            sources.choose_main(language, entry_file)?;
        } else {
            sources.add_single(path, language)?;
            if let Some(text) = &request.edited_text {
                sources.is_edited = true;
                sources.stops_at_error = request.stops_at_error;
                sources
                    .files
                    .insert(sources.main.clone(), text.as_bytes().to_vec());
            }
            sources.surround(&files::with_real_folder(path), language, request)?;
        }
        if let Some(class) = entry_class {
            sources.class = class.to_owned();
        }

        sources.check_not_foreign(language)?;
        Ok(sources)
    }

    pub fn is_in_place(&self) -> bool {
        self.main.is_absolute()
    }

    /// Leaves a single source where it lies, or else copies what lies around it.
    fn surround(
        &mut self,
        path: &Path,
        language: &Language,
        request: &BuildRequest,
    ) -> Result<(), Unbuilt> {
        let home = files::parent(path);
        if request.is_own && !request.stands_alone && language.can_build_in_place() {
            self.own_source = Some(path.to_owned());
            self.look_in("-idirafter", home, language);
            let is_whole = request.assembly.graders.is_empty() && request.edited_text.is_none();
            if is_whole && self.is_fit_as_it_is(path, language) {
                self.move_files(|_| path.to_owned());
                return Ok(());
            }
            // What the copies lack, such as `../lib/add.h`, is still found from the original's folder.
            self.look_in("-iquote", home, language);
        }

        let own_root = match request.shared_tree() {
            Some(tree) => Some(real_path(&tree.root)),
            None if !request.sees_neighbours => None,
            None => {
                let stated = request.authors_folder.as_deref().map(real_path);
                Some(
                    stated
                        .filter(|top| home.starts_with(top))
                        .unwrap_or(home.to_owned()),
                )
            }
        };
        let folder = own_root
            .as_ref()
            .and_then(|root| home.strip_prefix(root).ok());
        let folder = folder.unwrap_or(Path::new(""));
        self.move_files(|name| folder.join(name));
        if folder != Path::new("") {
            self.look_in("-idirafter", folder, language);
        }
        if let Some(tree) = request.shared_tree() {
            for (place, text) in &tree.written {
                self.add(place.clone(), &tree.root.join(place), text.clone().into());
            }
        }

        let neighbours = Neighbours {
            language,
            request,
            home,
        };
        let own = own_root.iter().map(|root| (root.clone(), Path::new("")));
        for (root, place) in own.chain(request.includes.iter().map(|it| (real_path(it), folder))) {
            for found in neighbours.below(&root) {
                let place = place.join(found.strip_prefix(&root).unwrap_or(&found));
                self.add_neighbour(place, &found, path, language)?;
            }
        }
        Ok(())
    }

    fn look_in(&mut self, option: &str, folder: &Path, language: &Language) {
        if language.preprocessed {
            self.search_paths.push(SearchPath {
                option: option.into(),
                path: Path::new(".").join(folder),
            });
        }
    }

    /// Whether the compiler takes a source, and those beside it that it names, as the user saved them.
    fn is_fit_as_it_is(&self, path: &Path, language: &Language) -> bool {
        let is_plain = |path: &Path| {
            let bytes = read_start(path).unwrap_or_default();
            let converted = self.converted(&bytes, language);
            // Only Free Pascal lets the mark of UTF-8 change what a program prints.
            let takes_mark = language.preprocessed || !language.keeps_bytes;
            converted.is_none() || takes_mark && str::from_utf8(&bytes).is_ok()
        };
        let extension = path.extension().unwrap_or_default();
        let beside = std::fs::read_dir(files::parent(path))
            .into_iter()
            .flatten()
            .flatten();
        let mut named = beside.map(|entry| entry.path()).filter(|other| {
            language.has_extension_of(other) && is_named_in(&self.files[&self.main], other)
        });
        language
            .extensions
            .iter()
            .any(|known| extension == known.as_str())
            && sys::within_code_page(path.as_os_str()) == path.as_os_str()
            && is_plain(path)
            && named.all(|other| is_plain(&other))
    }

    /// What is beyond the limits or cannot be read is left out, since the program may never need it.
    fn add_neighbour(
        &mut self,
        place: PathBuf,
        path: &Path,
        source: &Path,
        language: &Language,
    ) -> Result<(), Unbuilt> {
        // `import heapq` in heapq.py means Python's own.
        if path == source || self.files.len() >= MOST_FILES {
            return Ok(());
        }
        let is_named = |sources: &Self| is_named_in(&sources.files[&sources.main], path);
        while place == self.main && !language.named_by_class {
            let main = self.main.clone();
            let other = main.with_file_name(format!("_{}", files::file_name(&main)));
            self.move_files(|place| if place == main { &other } else { place }.to_owned());
        }
        if !self.files.contains_key(&place) {
            match self.read(path, language) {
                Ok(bytes) => {
                    self.add(place.clone(), path, bytes);
                    self.neighbours.insert(place);
                }
                Err(unbuilt) if is_named(self) => return Err(unbuilt),
                Err(_) => {}
            }
        }
        Ok(())
    }

    /// The files that are surely part of the program, and the neighbours that those name.
    pub fn likely_parts(&self) -> Vec<PathBuf> {
        let (mut others, mut parts): (Vec<_>, Vec<_>) = self
            .files
            .keys()
            .partition(|place| self.neighbours.contains(*place));
        // A file of the source's own name is an older version of it.
        let own_name = self.original(&self.main).file_name().map(ToOwned::to_owned);
        others.retain(|other| other.file_name() != own_name.as_deref());
        let mut searched = 0;
        while let Some(text) = parts.get(searched).map(|place| &self.files[*place]) {
            parts.extend(others.extract_if(.., |other| is_named_in(text, other)));
            searched += 1;
        }
        parts.into_iter().cloned().collect()
    }

    /// The files that a build used, by what its compiler `read` if it told.
    pub fn parts(&self, read: Option<Vec<PathBuf>>) -> Vec<PathBuf> {
        let Some(mut parts) = read else {
            let mut parts = self.likely_parts();
            parts.extend(self.units.iter().cloned());
            return without_repeats(parts);
        };
        parts.retain(|path| path.is_absolute() || self.files.contains_key(path));
        let certain = self
            .files
            .keys()
            .filter(|place| !self.neighbours.contains(*place));
        without_repeats(certain.chain(&self.units).cloned().chain(parts).collect())
    }

    /// The user's own path for a copy, or for a file that was read where it lies.
    pub fn original(&self, place: &Path) -> PathBuf {
        match self.known_as.get(place) {
            Some(original) => original.clone(),
            None if super::paths::climbs(place) => files::with_real_folder(place),
            None => place.to_owned(),
        }
    }

    /// One file of the judge's own.
    pub fn of_text(name: &str, text: &str) -> Self {
        let mut sources = Self {
            main: name.into(),
            units: vec![name.into()],
            ..Self::default()
        };
        sources.add(name.into(), Path::new(name), text.into());
        sources
    }

    pub fn size_of(&self, parts: &[PathBuf]) -> u64 {
        let size = |place: &PathBuf| match self.files.get(place) {
            Some(bytes) => bytes.len() as u64,
            None => place.metadata().map_or(0, |file| file.len()),
        };
        parts.iter().map(size).sum()
    }

    /// Puts a file at `place` in the build's folder.
    pub(super) fn add(&mut self, place: PathBuf, known_as: &Path, bytes: Vec<u8>) {
        self.neighbours.remove(&place);
        self.known_as.insert(place.clone(), known_as.to_owned());
        self.files.insert(place, bytes);
    }

    pub(super) fn move_files(&mut self, new_place: impl Fn(&Path) -> PathBuf) {
        for (place, bytes) in std::mem::take(&mut self.files) {
            self.files.insert(new_place(&place), bytes);
        }
        for (place, path) in std::mem::take(&mut self.known_as) {
            self.known_as.insert(new_place(&place), path);
        }
        for place in self.units.iter_mut().chain([&mut self.main]) {
            *place = new_place(place);
        }
        self.neighbours.remove(&self.main);
    }

    /// For [`text::with_real_names`]. `parts` may lie outside the build's folder.
    pub fn real_names(&self, parts: &[PathBuf]) -> Vec<(PathBuf, String)> {
        let places = without_repeats(parts.iter().chain(self.files.keys()).cloned().collect());
        let named = |place: PathBuf| {
            let name = text::shown(&self.original(&place));
            (text::without_dots(&place).unwrap_or(place), name)
        };
        places.into_iter().map(named).collect()
    }

    /// One more file of the program, as its compiler should see it.
    pub(super) fn read(&mut self, path: &Path, language: &Language) -> Result<Vec<u8>, Unbuilt> {
        let bytes = read_start(path).map_err(|cause| unreadable(path, &cause))?;
        let count = self.files.len() - self.neighbours.len();
        if count >= MOST_FILES || self.bytes_read + bytes.len() as u64 > MOST_BYTES {
            return Err(Unbuilt::Rejected(Rejection::TooLarge {
                most_files: MOST_FILES,
                most_bytes: Size(MOST_BYTES),
            }));
        }
        self.bytes_read += bytes.len() as u64;

        // Only code is converted to UTF-8. Data stays as it is.
        let converted = language
            .is_source_file(path)
            .then(|| self.converted(&bytes, language));
        Ok(converted.flatten().map_or(bytes, String::into_bytes))
    }

    /// None, if a source is built as it is.
    fn converted(&self, bytes: &[u8], language: &Language) -> Option<String> {
        let text = text::decode(bytes)?;
        (text.as_bytes() != bytes && !self.keeps_encoding(bytes, language)).then_some(text)
    }

    /// Whether a source that is not plain UTF-8 is built as it is.
    fn keeps_encoding(&self, bytes: &[u8], language: &Language) -> bool {
        if let Some(declaration) = &language.declares_encoding
            && pattern::is_match(declaration, bytes)
        {
            return true;
        }
        let Some(cases) = &self.cases else {
            return false;
        };
        let is_gbk = encoding_rs::Encoding::for_bom(bytes).is_none();
        language.keeps_bytes && is_gbk && cases.match_gbk_source(bytes)
    }

    /// A fixed name keeps spaces from the compiler, and `heapq.py` from hiding Python's own.
    fn add_single(&mut self, path: &Path, language: &Language) -> Result<(), Unbuilt> {
        let bytes = self.read(path, language)?;

        let mut stem = "main".to_owned();
        if language.named_by_class {
            let classes = java::classes(&bytes, &files::stem(path));
            stem = match classes.public {
                Some(name) if name.len() <= LONGEST_CLASS_NAME => name,
                _ => "Main".into(),
            };
            self.class = classes.main.unwrap_or_else(|| stem.clone());
        } else if language.run.iter().any(|word| word == java::JAR_OPTION) {
            self.class = java::kotlin_class(&bytes).unwrap_or_default();
        }

        // A package may state a language that the extension does not show.
        let mut extension = files::extension(path);
        if !language.extensions.contains(&extension)
            && let Some(usual) = language.extensions.first()
        {
            extension = usual.clone();
        }

        self.main = format!("{stem}.{extension}").into();
        self.units.push(self.main.clone());
        self.add(self.main.clone(), path, bytes);
        Ok(())
    }

    fn add_folder(&mut self, folder: &Path, language: &Language) -> Result<(), Unbuilt> {
        for path in files_below(folder)? {
            let name = path.strip_prefix(folder).unwrap_or(&path).to_owned();
            let bytes = self.read(&path, language)?;
            if language.extensions.contains(&files::extension(&path)) {
                self.units.push(name.clone());
            }
            self.add(name, &path, bytes);
        }
        Ok(())
    }

    /// Decides which of a folder's units the program starts in.
    fn choose_main(&mut self, language: &Language, stated: Option<&str>) -> Result<(), Unbuilt> {
        let evident = match stated {
            Some(name) => Some(self.stated_main(name)?),
            None => self.evident_main(language),
        };
        if evident.is_none() && self.units.len() > 1 && !language.compiles_with("{sources}") {
            return Err(Unavailable::NoMainSource.into());
        }

        if let Some(main) = evident.or(self.units.first()).cloned() {
            self.class = self.main_class(&main, language).unwrap_or_default();
            self.main = main;
        }
        Ok(())
    }

    fn stated_main(&self, name: &str) -> Result<&PathBuf, Rejection> {
        match self.units.iter().find(|unit| *unit == Path::new(name)) {
            Some(unit) => Ok(unit),
            None => Err(Rejection::NoSuchEntryPoint {
                name: text::visible(name),
            }),
        }
    }

    /// The unit that is called `main`, or else the first with a class that Java can start.
    fn evident_main(&self, language: &Language) -> Option<&PathBuf> {
        for unit in &self.units {
            let stem = files::stem(unit).to_lowercase();
            if stem == "main" || stem == "__main__" {
                return Some(unit);
            }
        }
        let mut units = self.units.iter();
        units.find(|unit| self.main_class(unit, language).is_some())
    }

    fn main_class(&self, unit: &Path, language: &Language) -> Option<String> {
        if !language.named_by_class {
            return None;
        }
        java::classes(&self.files[unit], &files::stem(unit)).main
    }

    fn check_not_foreign(&self, language: &Language) -> Result<(), Foreign> {
        let main = self.files.get(&self.main).map(Vec::as_slice);
        for (other, sign) in &language.refuses {
            if pattern::is_match(sign, main.unwrap_or_default()) {
                let language = other.clone();
                return Err(Foreign::WrittenIn { language });
            }
        }
        Ok(())
    }
}

/// A whole file, or enough of it to show that it is too large.
fn read_start(path: &Path) -> io::Result<Vec<u8>> {
    let (file, _) = sys::open_regular(path)?;
    let mut bytes = Vec::new();
    file.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Whether a file's name, without its extension, is a word of the text. It never decides what a build sees.
///
/// A contest's `a.js` and `b.js` are called like variables, so such a name counts only in quotes.
fn is_named_in(text: &[u8], file: &Path) -> bool {
    let stem = files::stem(file);
    let is_in_word =
        |byte: Option<&u8>| byte.is_some_and(|it| it.is_ascii_alphanumeric() || *it == b'_');
    memchr::memmem::find_iter(text, &stem).any(|start| {
        let (before, after) = (text[..start].last(), text.get(start + stem.len()));
        let is_quoted = before.is_some_and(|byte| b"\"'</".contains(byte));
        !is_in_word(before) && !is_in_word(after) && (stem.len() > 2 || is_quoted)
    })
}

fn without_repeats(mut paths: Vec<PathBuf>) -> Vec<PathBuf> {
    let mut seen = BTreeSet::new();
    paths.retain(|path| seen.insert(path.clone()));
    paths
}

/// The program is not to blame for a file that we may not read.
pub(super) fn unreadable(path: &Path, cause: &io::Error) -> Unbuilt {
    Error::unreadable(path, cause).into()
}

/// A folder's files, or enough of them to show that they are too many.
pub(super) fn files_below(folder: &Path) -> Result<Vec<PathBuf>, Unbuilt> {
    let entries = walkdir::WalkDir::new(folder)
        .min_depth(1)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| !files::is_litter(&entry.file_name().to_string_lossy()));

    let mut paths = Vec::new();
    for entry in entries {
        let path = match entry {
            Ok(entry) => entry.into_path(),
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                // The walk's own error repeats the path, so the system is asked again.
                let cause = std::fs::read_dir(&path).err();
                return Err(unreadable(&path, &cause.unwrap_or_else(|| error.into())));
            }
        };
        if real_file(&path)?.is_some() {
            paths.push(path);
        }
        if paths.len() > MOST_FILES {
            break;
        }
    }
    Ok(paths)
}

/// Where a path leads, if that is a plain file.
fn real_file(path: &Path) -> Result<Option<PathBuf>, Unbuilt> {
    match path.real_path() {
        Ok(real) if real.is_file() => Ok(Some(real)),
        Err(cause) if cause.kind() == io::ErrorKind::PermissionDenied => {
            Err(unreadable(path, &cause))
        }
        _ => Ok(None),
    }
}
