//! One row of the table of languages. `docs/languages.md` describes its keys.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use judge_formats::toml_file;
use judge_model::{Message, message};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::options::SearchPath;
use super::pattern;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Language {
    pub name: String,
    pub extensions: Vec<String>,
    pub compile: Vec<String>,
    pub run: Vec<String>,
    /// The user's choice among its `standards`, which follows `std_option` in the command.
    pub std: Option<String>,
    pub standards: Option<String>,
    pub std_option: Option<String>,
    /// The user's further words for the compiler.
    pub flags: Vec<String>,
    /// Its extensions mean another language, unless this one is asked for.
    pub only_on_request: bool,
    /// A source of the user's own that matches asks for it.
    pub requested_by: Option<String>,
    /// It has C's preprocessor, and its compiler takes GCC's options.
    pub preprocessed: bool,
    /// Variables that name folders of headers or modules, each with the option that does the same.
    pub search_variables: BTreeMap<String, String>,
    /// A header that is worth compiling ahead.
    pub precompile: String,
    /// Words that make the compiler add checks, and more of them that not every version knows.
    pub checked: Vec<String>,
    pub checked_if_known: Vec<String>,
    /// Words that make it keep the lines, for finding where time and memory go.
    pub sampled: Vec<String>,
    /// Words for an interpreter, before the source, that make it write samples of its stack.
    pub sampler: Vec<String>,
    pub time_factor: Option<f64>,
    #[serde(deserialize_with = "toml_file::time")]
    pub compile_time_limit: Option<Duration>,
    #[serde(deserialize_with = "toml_file::size")]
    pub compile_memory_limit: Option<u64>,
    pub env: BTreeMap<String, String>,
    /// Tools that the compiler starts.
    pub needs: Vec<String>,
    pub out_of_memory: Option<String>,
    /// The user's own source is built where it lies, since nothing is written beside it.
    pub in_place: bool,
    /// The compiler's words when a program lacks one of its sources, and what only a main source has.
    pub misses_unit: Option<String>,
    pub main_function: Option<String>,
    /// A source that must compile, for telling a broken compiler from a broken program.
    pub smallest_program: Option<String>,
    /// Older files have these two, which nothing needs.
    pub imports: IgnoredAny,
    pub import_paths: IgnoredAny,
    /// The further extensions of the files that a source can use.
    pub companions: Vec<String>,
    /// Such a file may have no extension if it matches this.
    pub bare_companions: Option<String>,
    /// The compiler reads nothing of the user's but the sources.
    pub self_contained: bool,
    /// The compiler copies the bytes of strings, so a source in GBK prints GBK.
    pub keeps_bytes: bool,
    /// A source that matches is not converted to UTF-8.
    pub declares_encoding: Option<String>,
    /// Other languages with the same extension, and the pattern that gives each away.
    pub refuses: BTreeMap<String, String>,
    /// The file must be named after its public class.
    pub named_by_class: bool,
    /// The folder of the settings file that gave `flags`.
    #[serde(skip)]
    pub flags_folder: PathBuf,
    /// `checked` has been added to `compile`.
    #[serde(skip)]
    pub has_checks: bool,
    /// What the user's options added to `compile` for one program.
    #[serde(skip)]
    pub added_options: Vec<String>,
    /// Where those options and the variables send the compiler, outside the system's folders.
    #[serde(skip)]
    pub search_paths: Vec<SearchPath>,
}

impl Language {
    /// A Kattis program that brings its own `build` or `run` script.
    pub(super) fn scripted(folder: &Path) -> Option<Self> {
        let has_build = folder.join("build").is_file();
        if !has_build && !folder.join("run").is_file() {
            return None;
        }
        let mut language = Self::default();
        if has_build {
            language.compile.push("{dir}/build".into());
        }
        language.run.push("{dir}/run".into());
        Some(language)
    }

    /// Fills in what a user may leave out, and spells extensions as they are looked up.
    pub(super) fn normalise(&mut self, key: &str) {
        for extension in &mut self.extensions {
            *extension = extension.trim_start_matches('.').to_lowercase();
        }
        if self.name.is_empty() {
            self.name = key.to_owned();
        }
    }

    pub(super) fn check(&self, key: &str) -> Result<(), Message> {
        if self.run.is_empty() || self.extensions.is_empty() {
            return Err(message!("SettingsFault-IncompleteLanguage", key));
        }
        if let Some(factor) = self.time_factor
            && !(0.01..=100.0).contains(&factor)
        {
            return Err(message!("SettingsFault-TimeFactorOutOfRange", key));
        }

        let patterns = self
            .misses_unit
            .iter()
            .chain(&self.main_function)
            .chain(&self.bare_companions)
            .chain(&self.declares_encoding)
            .chain(&self.standards)
            .chain(&self.requested_by)
            .chain(self.refuses.values());
        for text in patterns {
            if let Err(error) = pattern::parse(text) {
                let said = error.to_string();
                return Err(message!("SettingsFault-BadPattern", key, said));
            }
        }

        match self.std.clone() {
            Some(typed) if !self.has_standard(&typed) => {
                Err(message!("SettingsFault-NotItsStandard", key, typed))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn has_standard(&self, name: &str) -> bool {
        let (Some(standards), Some(_)) = (&self.standards, &self.std_option) else {
            return false;
        };
        pattern::is_match(&format!("^(?:{standards})$"), name.as_bytes())
    }

    /// Whether its sources are read when the program runs.
    pub fn is_interpreted(&self) -> bool {
        self.compile.is_empty() || self.run.iter().any(|word| word.contains("{source}"))
    }

    /// A path within a longer word may end up in a shell, so there it stays a name of ours.
    pub(super) fn can_build_in_place(&self) -> bool {
        let is_whole = |word: &String| ["{source}", "{dir}/{source}"].contains(&word.as_str());
        let mut words = self.compile.iter().chain(&self.run);
        self.in_place && words.all(|word| is_whole(word) || !word.contains("{source}"))
    }

    /// Whether its `compile` command has a word such as `{sources}`.
    pub(super) fn compiles_with(&self, placeholder: &str) -> bool {
        self.compile.iter().any(|word| word == placeholder)
    }

    /// The programs that must be installed.
    pub fn tools(&self) -> Vec<&str> {
        let mut tools = Vec::new();
        tools.extend(self.compile.first().map(String::as_str));
        tools.extend(self.run.first().map(String::as_str));
        tools.extend(self.needs.iter().map(String::as_str));
        // A command such as `{dir}/main` is a file of the build's own.
        tools.retain(|word| !word.starts_with('{'));
        tools.dedup();
        tools
    }
}
