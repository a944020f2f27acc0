//! Puts a C or C++ source's own headers in the place of its `#include` lines.
//!
//! Conditions are not evaluated, since the other judge's compiler may decide them otherwise. A header
//! is left out only where an earlier copy is surely in force.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use judge_engine::build::{BuildRequest, SourceTree};
use judge_engine::lexing::directives::{self, Directive, Piece};
use judge_engine::lexing::{self, Syntax, Token};
use judge_model::{Error, Result, Size, message};
use judge_os::files;
use judge_os::sys::RealPath;

use super::{LARGEST_SOURCE, read};

/// GCC's own limit.
const MOST_DEPTH: usize = 200;
const PROBE: &str = "__has_include";

pub struct Joined {
    pub text: String,
    /// The folders that hold the headers which the text still includes.
    pub kept: Vec<PathBuf>,
}

pub fn join(
    source: &Path,
    tree: &SourceTree,
    solution: &BuildRequest,
    keep: &[String],
) -> Result<Joined> {
    let search = Search {
        tree,
        solution,
        source_folder: files::parent(source),
    };
    let mut joiner = Joiner {
        search: &search,
        keep,
        text: String::new(),
        kept: BTreeSet::new(),
        guarded: HashMap::new(),
        branches: Vec::new(),
        branch_count: 0,
    };
    for forced in search.named_by("-include") {
        joiner.inline(forced, 1)?;
        joiner.text.push('\n');
    }
    joiner.inline(source, 0)?;
    Ok(Joined {
        text: joiner.text,
        kept: joiner.kept.into_iter().collect(),
    })
}

struct Joiner<'a> {
    search: &'a Search<'a>,
    keep: &'a [String],
    text: String,
    kept: BTreeSet<PathBuf>,
    /// By their real paths.
    guarded: HashMap<PathBuf, Guarded>,
    /// The numbers of the branches of conditions that the end of the text lies in.
    branches: Vec<usize>,
    branch_count: usize,
}

/// A header that takes effect only once.
struct Guarded {
    macro_name: String,
    /// The branches that each copy so far lies in.
    copies: Vec<Vec<usize>>,
}

impl Joiner<'_> {
    fn inline(&mut self, path: &Path, depth: usize) -> Result<()> {
        let real = files::resolve(path)?;
        if self.is_in_force(&real) {
            return Ok(());
        }
        self.check_bounds(path, depth)?;

        let source = read(path)?;
        let pieces = directives::split(&source);
        let own_guard = guard_of(&pieces);
        let has_pragma = depth > 0 && pieces.iter().filter_map(Piece::directive).any(is_once);
        let needs_guard = has_pragma && own_guard.is_none();
        if let Some(macro_name) = own_guard.clone() {
            self.note_copy(real, macro_name);
        } else if needs_guard {
            let macro_name = self.note_copy(real, format!("BUNDLED_{}", self.guarded.len() + 1));
            self.text += &format!("#ifndef {macro_name}\n#define {macro_name}\n");
        }

        // A guard's own condition holds wherever it matters, so it counts as no branch.
        let outer_branches = self.branches.clone();
        let mut is_guard_next = own_guard.is_some();
        for piece in &pieces {
            match piece {
                Piece::Text(text) => self.text += text,
                Piece::Directive(directive) if is_once(directive) => {}
                Piece::Directive(directive) if is_guard_next => {
                    is_guard_next = false;
                    self.text += directive.written;
                }
                Piece::Directive(directive) => self.add_directive(directive, path, depth)?,
            }
        }
        self.branches = outer_branches;

        if depth > 0 {
            self.text.truncate(self.text.trim_end().len());
        }
        if needs_guard {
            self.text += "\n#endif";
        }
        Ok(())
    }

    fn is_in_force(&self, real: &Path) -> bool {
        let Some(header) = self.guarded.get(real) else {
            return false;
        };
        header
            .copies
            .iter()
            .any(|copy| self.branches.starts_with(copy))
    }

    fn check_bounds(&self, path: &Path, depth: usize) -> Result<()> {
        if depth > MOST_DEPTH {
            return Err(Error::bad_file(
                path,
                message!("BundleError-TooDeep", most_depth = MOST_DEPTH),
            ));
        }
        if self.text.len() as u64 > LARGEST_SOURCE {
            let limit = Size(LARGEST_SOURCE);
            return Err(Error::bad_file(
                path,
                message!("BundleError-TooLarge", limit),
            ));
        }
        Ok(())
    }

    /// Returns the macro that guards every copy of the header.
    fn note_copy(&mut self, real: PathBuf, macro_name: String) -> String {
        let copies = Vec::new();
        let header = self
            .guarded
            .entry(real)
            .or_insert(Guarded { macro_name, copies });
        header.copies.push(self.branches.clone());
        header.macro_name.clone()
    }

    fn add_directive(&mut self, directive: &Directive, file: &Path, depth: usize) -> Result<()> {
        match directive.name.as_str() {
            "include" => {
                let header = HeaderName::parse(&directive.argument);
                if let Some(path) = header.and_then(|header| self.path_to_inline(&header, file)) {
                    return self.inline(&path, depth + 1);
                }
            }
            "if" | "ifdef" | "ifndef" => self.enter_branch(),
            "elif" | "elifdef" | "elifndef" | "else" => {
                self.branches.pop();
                self.enter_branch();
            }
            "endif" => _ = self.branches.pop(),
            "undef" => {
                let headers = self.guarded.values_mut();
                for header in headers.filter(|header| header.macro_name == directive.argument) {
                    header.copies.clear();
                }
            }
            _ => {}
        }
        let written = self.with_probes_answered(directive.written, file);
        self.text += &written;
        Ok(())
    }

    fn enter_branch(&mut self) {
        self.branch_count += 1;
        self.branches.push(self.branch_count);
    }

    fn path_to_inline(&mut self, header: &HeaderName, includer: &Path) -> Option<PathBuf> {
        let folder = self.search.folder_of(header, includer)?;
        let name = Path::new(header.name);
        if self.keep.iter().any(|kept| name.starts_with(kept)) {
            self.kept.insert(folder);
            return None;
        }
        Some(folder.join(name))
    }

    /// The other judge would not find a header that is inlined, so `__has_include` must not ask it.
    fn with_probes_answered(&mut self, line: &str, file: &Path) -> String {
        let mut parts = line.split(PROBE);
        let mut answered = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            if let Some(call) = part.trim_start().strip_prefix('(')
                && let Some((argument, rest)) = call.split_once(')')
                && let Some(header) = HeaderName::parse(argument.trim())
                && self.path_to_inline(&header, file).is_some()
            {
                answered += &format!("1{rest}");
            } else {
                answered += &format!("{PROBE}{part}");
            }
        }
        answered
    }
}

fn is_once(directive: &Directive) -> bool {
    directive.name == "pragma" && directive.argument == "once"
}

/// The macro of a file that is nothing but `#ifndef NAME`, `#define NAME`, more lines and `#endif`.
fn guard_of(pieces: &[Piece]) -> Option<String> {
    let mut meaningful = pieces.iter().filter(|piece| match piece {
        Piece::Text(text) => lexing::scan(text, Syntax::C).any(Token::is_code),
        Piece::Directive(directive) => !is_once(directive),
    });
    let opening = meaningful.next()?.directive()?;
    let definition = meaningful.next()?.directive()?;
    let defined = definition.argument.split_whitespace().next()?;
    if opening.name != "ifndef" || definition.name != "define" || defined != opening.argument {
        return None;
    }

    let mut depth = 1;
    while depth > 0 {
        let Piece::Directive(directive) = meaningful.next()? else {
            continue;
        };
        match directive.name.as_str() {
            "if" | "ifdef" | "ifndef" => depth += 1,
            "endif" => depth -= 1,
            name if name.starts_with("el") && depth == 1 => return None,
            _ => {}
        }
    }
    meaningful.next().is_none().then(|| defined.to_owned())
}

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
