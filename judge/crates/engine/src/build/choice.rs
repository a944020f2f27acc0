//! Chooses the language that a source is built in.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use judge_model::{MIB, Message, ProgramRef, Unavailable, Unbuilt, message, text};
use judge_os::files;

use super::language::Language;
use super::{BuildRequest, Builder, assemble, packaged, pattern, sources};
use crate::lexing::{self, Syntax};

/// A language to try a source in.
pub(super) struct Choice<'a> {
    /// For a folder with a build script, this is the language of the sources beside it.
    pub key: Option<&'a String>,
    pub language: Cow<'a, Language>,
}

impl Builder {
    /// One language or two, the likelier first.
    pub(super) fn languages_for(
        &self,
        path: &Path,
        request: &BuildRequest,
    ) -> Result<Vec<Choice<'_>>, Unbuilt> {
        let mut choices = Vec::new();
        for Choice { key, language } in self.plain_languages_for(path, request)? {
            // What needs a later standard than the stated one still builds.
            if let Some(stated) = assemble::in_stated_standard(&language, path, request) {
                let language = self.with_options(Cow::Owned(stated), request);
                choices.push(Choice { key, language });
            }
            let language = self.with_options(language, request);
            choices.push(Choice { key, language });
        }
        Ok(choices)
    }

    /// None for a program that is no source, or whose language is not known.
    pub(super) fn likeliest_language(&self, request: &BuildRequest) -> Option<Choice<'_>> {
        let ProgramRef::Path(path) = &request.program else {
            return None;
        };
        self.languages_for(path, request).ok()?.into_iter().next()
    }

    /// The language that was asked for, among those that share a file's extension.
    fn requested_language(
        &self,
        path: &Path,
        request: &BuildRequest,
    ) -> Option<(&String, &Language)> {
        let extension = files::extension(path);
        let mut candidates = Vec::from_iter(&self.settings.language);
        candidates.retain(|(_, language)| language.extensions.contains(&extension));
        let by_key = |wanted: &Option<String>| {
            let mut candidates = candidates.iter().copied();
            candidates.find(|(key, _)| Some(*key) == wanted.as_ref())
        };
        let by_text = || {
            candidates.iter().copied().find(|(_, language)| {
                let sign = language.requested_by.as_ref();
                sign.is_some_and(|sign| pattern::is_match(sign, &files::head(path, 256)))
            })
        };

        if candidates.len() < 2 || !request.takes_options {
            return None;
        }
        let by_flag = by_key(&self.options.language);
        if !request.is_own {
            return by_flag;
        }
        by_flag
            .or_else(by_text)
            .or(by_key(&self.settings.default_language))
    }

    fn plain_languages_for(
        &self,
        path: &Path,
        request: &BuildRequest,
    ) -> Result<Vec<Choice<'_>>, Unbuilt> {
        let stated = request.choices.language.as_ref();
        let known = match stated {
            Some(key) => self.settings.language.get_key_value(key),
            None if path.is_dir() => self.commonest_language(path)?,
            None => {
                let requested = self.requested_language(path, request);
                requested.or(self.settings.language_of(path))
            }
        };
        if let Some(scripted) = Language::scripted(path) {
            return Ok(vec![Choice {
                key: known.map(|(key, _)| key),
                language: Cow::Owned(scripted),
            }]);
        }

        if known.is_none() && packaged::is_ctd(path, request) {
            return Ok(vec![packaged::ctd_language()]);
        }

        let Some((key, language)) = known else {
            let source = match stated.map(text::visible) {
                Some(key) => message!("UnknownSource-Language", key),
                None => unknown_source(path),
            };
            return Err(self.no_language(source).into());
        };
        let usual = Choice {
            key: Some(key),
            language: Cow::Borrowed(language),
        };
        if key == "cpp" || (key == "c" && stated.is_none()) {
            return Ok(self.with_capital_c(path, usual));
        }
        Ok(vec![usual])
    }

    /// The language of most sources in a folder.
    fn commonest_language(&self, folder: &Path) -> Result<Option<(&String, &Language)>, Unbuilt> {
        let mut found = Vec::new();
        for file in sources::files_below(folder)? {
            found.extend(self.settings.language_of(&file));
        }
        let count = |key: &String| found.iter().filter(|(other, _)| *other == key).count();
        Ok(found.iter().copied().max_by_key(|(key, _)| count(key)))
    }

    /// `.C` is C++ to GCC and Kattis, but on Windows it is C in capitals.
    fn with_capital_c<'a>(&'a self, path: &Path, usual: Choice<'a>) -> Vec<Choice<'a>> {
        let mut capitals: Vec<PathBuf> = files::walk(path).collect();
        capitals.retain(|file| file.extension().is_some_and(|extension| extension == "C"));
        if capitals.is_empty() {
            return vec![usual];
        }
        let Some((key, language)) = self.settings.language.get_key_value("cpp") else {
            return vec![usual];
        };

        let mut language = language.clone();
        language.extensions.push("c".into());
        let cpp = Choice {
            key: Some(key),
            language: Cow::Owned(language),
        };

        if usual.key == cpp.key {
            vec![cpp]
        } else if capitals.iter().any(|file| looks_like_cpp(file)) {
            vec![cpp, usual]
        } else {
            vec![usual, cpp]
        }
    }

    /// Why a path that is no source cannot be built.
    pub fn unknown_language(&self, path: &Path) -> Unavailable {
        self.no_language(unknown_source(path))
    }

    fn no_language(&self, source: Message) -> Unavailable {
        let extensions = self.known_extensions();
        Unavailable::NoLanguage { source, extensions }
    }

    pub(super) fn known_extensions(&self) -> Vec<String> {
        let extensions = self.settings.extensions();
        extensions.into_iter().map(String::from).collect()
    }
}

/// Whether it has words that C++ has and C has not.
fn looks_like_cpp(file: &Path) -> bool {
    let start = files::head(file, MIB);
    let source = String::from_utf8_lossy(&start);
    let words = Vec::from_iter(lexing::tokens(&source, Syntax::C).iter().map(|it| it.text));
    (0..words.len()).any(|at| {
        matches!(
            words[at..],
            ["#", "include", "<", _, ">", ..]
                | ["#", "include", "<", "bits", "/", ..]
                | ["using", "namespace", ..]
                | ["std", "::", ..]
                | ["template", "<", ..]
        )
    })
}

pub(super) fn unknown_source(path: &Path) -> Message {
    let extension = files::extension(path);
    if path.is_dir() {
        message!("UnknownSource-Folder")
    } else if extension.is_empty() {
        message!("UnknownSource-NoExtension")
    } else {
        message!("UnknownSource-Extension", extension)
    }
}
