//! Builds that show why a program fails: with checks, or with the lines that a sampler needs.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use judge_model::{Breakdown, CompilerComplaint, MIB, Program, Result, Unbuilt, text};
use judge_os::files;
use judge_run::run::Worker;

use super::choice::Choice;
use super::language::Language;
use super::sources::Sources;
use super::store::Outcome;
use super::{BuildRequest, Builder, Built};

/// In a debug build's folder: what the compiler reads first, and what it warned of.
pub const PRELUDE: &str = "judge-checks.h";
pub const WARNINGS: &str = ".judge-warnings";
pub(super) const PRELUDE_TEXT: &str = include_str!("checks.h");

/// Each would hide the lines, or cannot be had together with the checks.
const HINDRANCES: [&str; 3] = ["-s", "-static", "-Werror"];
const DEBUG_CONTAINERS: &str = "-D_GLIBCXX_DEBUG";
/// Under [`DEBUG_CONTAINERS`], these check their whole content after every change.
const SLOWED_LIBRARIES: [&str; 2] = ["pb_ds", "extc++"];

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
pub enum Profile {
    #[default]
    Plain,
    /// It stops at undefined behaviour, and tells where.
    Checked,
    /// Checked, and without `ONLINE_JUDGE`.
    Debug,
    /// As fast as a plain one, and its addresses can be turned into lines.
    Sampled,
    /// Not optimised, so that a debugger can stop at every line and show every variable.
    Stepped,
}

impl Profile {
    pub fn has_checks(self) -> bool {
        matches!(self, Self::Checked | Self::Debug)
    }
}

impl Language {
    /// The commands to try, the most telling first. There are none if the language lacks the profile.
    fn in_profile(&self, profile: Profile, source: &[u8]) -> Vec<Self> {
        let flags = match profile {
            Profile::Plain => return Vec::new(),
            Profile::Checked | Profile::Debug => &self.checked,
            Profile::Sampled => &self.sampled,
            Profile::Stepped if self.preprocessed => &vec!["-O0".into(), "-g".into()],
            Profile::Stepped => return Vec::new(),
        };
        if flags.is_empty() {
            return Vec::new();
        }

        let mentions = |name: &&str| memchr::memmem::find(source, name.as_bytes()).is_some();
        // Without the macro, such a source would read a file that is not there.
        let redirects = ["freopen", "ONLINE_JUDGE"].iter().all(mentions);
        let mut language = self.clone();
        language.compile.retain(|word| {
            let is_judges_macro =
                profile == Profile::Debug && !redirects && word == "-DONLINE_JUDGE";
            !is_judges_macro && !HINDRANCES.contains(&word.as_str())
        });
        for flag in flags {
            language.insert_word(flag.clone());
        }
        if !profile.has_checks() {
            language.precompile.clear();
            return vec![language];
        }

        language.has_checks = true;
        let mut variants = vec![language.clone()];
        for flag in &self.checked_if_known {
            if flag != DEBUG_CONTAINERS || !SLOWED_LIBRARIES.iter().any(mentions) {
                language.insert_word(flag.clone());
                variants.insert(0, language.clone());
            }
        }
        variants
    }

    pub(super) fn has_prelude(&self) -> bool {
        self.has_checks && self.preprocessed
    }

    /// Why the compiler cannot add the checks, if that is what it complains of.
    pub(super) fn lacks_checks(&self, complaint: &CompilerComplaint) -> Option<Breakdown> {
        let CompilerComplaint::Said { words, .. } = complaint else {
            return None;
        };
        let signs = ["asan", "ubsan", "-fsanitize", PRELUDE];
        let is_about_checks = |line: &&str| {
            let is_error = !line.contains("warning:") && !line.contains(" | ");
            let mut optional = self.checked_if_known.iter();
            let names_check = signs.iter().any(|sign| line.contains(sign))
                || optional.any(|flag| line.contains(flag.as_str()));
            is_error && names_check && REFUSALS.iter().any(|sign| line.contains(sign))
        };
        if !self.has_checks {
            return None;
        }
        let said = text::clip(words.lines().find(is_about_checks)?, 300);
        Some(Breakdown::NoCheckedBuild { said })
    }
}

/// How compilers and linkers say that they lack an option or a library.
const REFUSALS: [&str; 6] = [
    "cannot find",
    "unrecognized",
    "unknown argument",
    "unsupported",
    "not found",
    "No such file",
];

impl Builder {
    /// A language without the profile is built as usual.
    pub(super) fn compile_in_profile(
        &self,
        choice: &Choice,
        worker: &mut Worker,
        path: &Path,
        request: &BuildRequest,
    ) -> Result<Built> {
        if request.profile == Profile::Plain {
            return self.compile_as(choice, worker, path, request);
        }
        let source = files::head(path, MIB);
        let mut refusal = None;
        for language in choice.language.in_profile(request.profile, &source) {
            let (key, language) = (choice.key, Cow::Owned(language));
            let built = self.compile_as(&Choice { key, language }, worker, path, request)?;
            if !matches!(
                built,
                Err(Unbuilt::Missing(Breakdown::NoCheckedBuild { .. }))
            ) {
                return Ok(built);
            }
            refusal = Some(built);
        }
        match refusal {
            Some(built) => Ok(built),
            None => self.compile_as(choice, worker, path, request),
        }
    }

    /// The row of the table that a built program follows. A workspace's binary follows Rust's.
    pub fn language_of(&self, request: &BuildRequest, program: &Program) -> Option<&Language> {
        let key = match &program.language {
            Some(key) => key.as_str(),
            None if request.names_binary() => "rust",
            None => return None,
        };
        self.settings.language.get(key)
    }

    /// Builds a shared library of the judge's own from C. None, if this machine cannot.
    pub fn library(&self, worker: &mut Worker, source: &str, sandboxed: bool) -> Option<PathBuf> {
        const SOURCE: &str = "library.c";
        const LIBRARY: &str = "judge-library.so";
        let mut language = Language::default();
        let command = ["cc", "-O2", "-shared", "-fPIC", "-o", LIBRARY, "{sources}"];
        language.compile = command
            .into_iter()
            .chain(["-ldl"])
            .map(Into::into)
            .collect();
        language.run = vec!["{dir}".into()];

        let sources = Sources::of_text(SOURCE, source);
        let mut plan = self.recipe_without_tools(&language, sources, sandboxed);
        self.add_tools(&mut plan, language.tools()).ok()?;
        match self.find_or_build(&mut plan, worker).ok()?.outcome {
            Outcome::Made(product) => Some(product.folder(&self.cache).join(LIBRARY)),
            Outcome::Complaint(_) => None,
        }
    }
}

/// The headers lie at the start of the file.
const HEADER_BYTES: u64 = 4096;

/// None for a program that an interpreter runs, or in a format that we cannot read.
pub fn static_size(program: &Program) -> Option<u64> {
    let executable = Path::new(program.argv.first()?);
    if program.has_checks || !program.own_files.iter().any(|file| file == executable) {
        return None;
    }
    let header = files::head(executable, HEADER_BYTES);
    writable_in_elf(&header)
}

/// A little-endian number.
fn number(header: &[u8], offset: usize, bytes: usize) -> Option<u64> {
    let digits = header.get(offset..offset.checked_add(bytes)?)?.iter().rev();
    Some(digits.fold(0, |sum, &digit| sum << 8 | u64::from(digit)))
}

fn writable_in_elf(header: &[u8]) -> Option<u64> {
    const MAGIC_OF_64_BITS_LITTLE_ENDIAN: &[u8] = b"\x7fELF\x02\x01";
    const LOADED: u64 = 1;
    const WRITABLE: u64 = 2;
    if !header.starts_with(MAGIC_OF_64_BITS_LITTLE_ENDIAN) {
        return None;
    }
    let table = number(header, 0x20, 8)?.min(HEADER_BYTES);
    let (entry_size, entries) = (number(header, 0x36, 2)?, number(header, 0x38, 2)?);

    let mut size = 0_u64;
    for index in 0..entries {
        let entry = (table + index * entry_size) as usize;
        let (kind, flags) = (number(header, entry, 4)?, number(header, entry + 4, 4)?);
        if kind == LOADED && flags & WRITABLE != 0 {
            size = size.saturating_add(number(header, entry + 0x28, 8)?);
        }
    }
    Some(size)
}
