//! Changes one thing about a language's command: `--std` and `--flag`, and their keys in `judge.toml`.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use judge_model::{Error, Result, message, text};

use super::language::Language;
use super::{BuildRequest, Builder, Profile, paths};
use crate::workspace::current_folder;

/// Where further words go in a `compile` command. Without it, they go last.
pub const PLACEHOLDER: &str = "{flags}";
/// It names a file to read before the source, where the other options name a folder.
pub const FORCED_INCLUDE: &str = "-include";
const SEARCH_OPTIONS: [&str; 5] = ["-I", "-iquote", "-isystem", "-idirafter", FORCED_INCLUDE];

/// What the command line says about building solutions.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CompileOptions {
    pub language: Option<String>,
    pub std: Option<String>,
    pub flags: Vec<String>,
    pub debug: bool,
}

/// An option such as `-I`, with its path.
#[derive(Clone, Debug)]
pub struct SearchPath {
    pub option: String,
    pub path: PathBuf,
}

impl CompileOptions {
    /// Each flag with a space before it.
    pub fn as_typed(&self) -> String {
        let mut typed = String::new();
        if let Some(language) = &self.language {
            typed += &format!(" --language {}", text::shell_word(language));
        }
        if let Some(std) = &self.std {
            typed += &format!(" --std {}", text::shell_word(std));
        }
        for flag in &self.flags {
            typed += &format!(" --flag {}", text::shell_word(flag));
        }
        if self.debug {
            typed += " --debug";
        }
        typed
    }

    pub(super) fn profile(&self) -> Profile {
        if self.debug {
            Profile::Debug
        } else {
            Profile::Plain
        }
    }
}

impl Builder {
    pub fn set_options(&mut self, mut options: CompileOptions) -> Result<()> {
        if let Some(typed) = &options.language {
            options.language = Some(self.settings.typed_language(typed)?);
        }
        if let Some(typed) = options.std.take() {
            let std = typed.to_lowercase();
            let mut languages = self.settings.language.values();
            if !languages.any(|language| language.has_standard(&std)) {
                return Err(Error::usage(message!("BuildError-UnknownStandard", typed)));
            }
            options.std = Some(std);
        }
        self.options = options;
        Ok(())
    }

    pub fn options(&self) -> &CompileOptions {
        &self.options
    }

    /// The flags that were given, and change none of these programs.
    pub fn idle_options(&self, requests: &[&BuildRequest]) -> Vec<&'static str> {
        let options = &self.options;
        if *options == CompileOptions::default() {
            return Vec::new();
        }
        let mut idle = [
            ("--language", options.language.is_some()),
            ("--std", options.std.is_some()),
            ("--flag", !options.flags.is_empty()),
            ("--debug", options.debug),
        ];
        for request in requests {
            let [(_, language), (_, std), (_, flags), (_, debug)] = &mut idle;
            *debug &= !request.names_binary();
            let Some(choice) = self.likeliest_language(request) else {
                continue;
            };
            *debug &= choice.language.checked.is_empty();
            *language &= choice.key != options.language.as_ref();
            *std &= self.std_by_flag(&choice.language).is_none();
            *flags &= !takes_typed_flags(&choice.language, request);
        }
        let still_idle = idle.into_iter().filter(|(_, is_idle)| *is_idle);
        still_idle.map(|(flag, _)| flag).collect()
    }

    fn std_by_flag(&self, language: &Language) -> Option<&String> {
        let std = self.options.std.as_ref();
        std.filter(|std| language.has_standard(std))
    }

    /// The language as it is for one program, with the user's options in its command.
    pub(super) fn with_options<'a>(
        &self,
        language: Cow<'a, Language>,
        request: &BuildRequest,
    ) -> Cow<'a, Language> {
        let chosen = self.std_by_flag(&language).or(language.std.as_ref());
        let std = request.standard.as_ref().or(chosen).cloned();
        let has_options =
            std.is_some() || !language.flags.is_empty() || !self.options.flags.is_empty();
        if !request.takes_options || !(has_options || request.is_own) {
            return language;
        }

        let mut language = language.into_owned();
        if let Some(std) = std {
            language.use_standard(&std);
        }
        if request.standard.is_some() {
            // One build does not repay a header of its own.
            language.precompile.clear();
        }
        let mut usual_flags: Vec<String> = language
            .flags
            .iter()
            .flat_map(|flag| words_of(flag))
            .collect();
        if request.stands_alone {
            usual_flags.retain(|flag| !flag.starts_with("-D"));
        }
        language.add_flags(&usual_flags, &language.flags_folder.clone());
        let here = current_folder().unwrap_or_default();
        if takes_typed_flags(&language, request) {
            language.add_flags(&self.options.flags, &here);
        }
        if request.is_own {
            language.add_search_variables(&here);
        }
        if request.stands_alone {
            language.search_paths.clear();
        }
        // Without our settings for them, the sanitizers fail in the sandbox and under any memory limit.
        let mut added = language.added_options.iter();
        language.has_checks =
            language.preprocessed && added.any(|it| it.starts_with("-fsanitize="));
        Cow::Owned(language)
    }
}

/// A class or a package mixes languages, and a flag for one would break the others' builds.
fn takes_typed_flags(language: &Language, request: &BuildRequest) -> bool {
    language.preprocessed || (request.is_own && language.compiles_with(PLACEHOLDER))
}

impl Language {
    fn use_standard(&mut self, std: &str) {
        let Some(option) = self.std_option.clone() else {
            return;
        };
        self.compile.retain(|word| !word.starts_with(&option));
        self.add_word(format!("{option}{std}"));
    }

    fn add_word(&mut self, word: String) {
        if self.compile.is_empty() {
            return;
        }
        self.insert_word(word.clone());
        self.added_options.push(word);
    }

    pub(super) fn insert_word(&mut self, word: String) {
        let place = self.compile.iter().position(|word| word == PLACEHOLDER);
        let place = place.unwrap_or(self.compile.len());
        self.compile.insert(place, word);
    }

    /// Relative paths in them start from `folder`.
    fn add_flags(&mut self, flags: &[String], folder: &Path) {
        let mut words = flags.iter().flat_map(|flag| words_of(flag));
        while let Some(word) = words.next() {
            let is_meant = |option: &&str| self.preprocessed && word.starts_with(option);
            let Some(option) = SEARCH_OPTIONS.into_iter().find(is_meant) else {
                self.add_word(word);
                continue;
            };
            let path = match word[option.len()..].trim() {
                "" => words.next().unwrap_or_default(),
                attached => attached.to_owned(),
            };
            if option == FORCED_INCLUDE && !folder.join(&path).exists() {
                // It may be one of the system's headers.
                self.add_word(word[..option.len()].to_owned());
                self.add_word(path);
            } else {
                self.add_search_path(option, &folder.join(path));
            }
        }
    }

    /// As for GCC and Python, an empty entry stands for the current folder.
    fn add_search_variables(&mut self, here: &Path) {
        for (variable, option) in self.search_variables.clone() {
            let value = std::env::var_os(variable).unwrap_or_default();
            if !value.is_empty() {
                for folder in std::env::split_paths(&value) {
                    self.add_search_path(&option, &here.join(folder));
                }
            }
        }
    }

    fn add_search_path(&mut self, option: &str, path: &Path) {
        let (option, path) = (option.to_owned(), paths::real_path(path));
        if self.preprocessed && paths::is_below_system_folder(&path) {
            self.add_word(format!("{option}{}", path.display()));
        } else {
            self.search_paths.push(SearchPath { option, path });
        }
    }
}

/// People write `--flag '-O0 -g'` too.
fn words_of(flag: &str) -> Vec<String> {
    match shlex::split(flag) {
        Some(words) if flag.contains(" -") => words,
        _ => vec![flag.to_owned()],
    }
}
