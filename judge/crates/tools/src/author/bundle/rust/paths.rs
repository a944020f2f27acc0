//! Points the paths that start at `crate` or at a library to where those are in the bundle.

use judge_model::{Error, message};
use proc_macro2::{TokenStream, TokenTree};
use syn::ItemExternCrate;
use syn::spanned::Spanned;

use super::inline::{FileEditor, find_attribute};
use super::libraries::{Library, path_in_bundle};
use super::tokens::Cursor;

const MACROS_THAT_READ_FILES: [&str; 3] = ["include", "include_str", "include_bytes"];

/// After one of these, `::name` starts a path instead of continuing one.
const KEYWORDS_BEFORE_PATHS: [&str; 8] = ["use", "as", "in", "mut", "return", "impl", "for", "dyn"];

impl FileEditor<'_, '_> {
    /// Works on tokens, so that paths inside macros are found too.
    pub fn redirect_paths(&mut self, tokens: TokenStream) {
        let row: Vec<TokenTree> = tokens.into_iter().collect();
        for token in Cursor::each_of(&row) {
            if let Some(group) = token.group() {
                self.redirect_paths(group.stream());
            } else if let Some(word) = token.word()
                && !self.edits.cover(token.bytes().start)
            {
                self.redirect_word(&word, token);
            }
        }
    }

    fn redirect_word(&mut self, word: &str, token: Cursor) {
        if word == "crate" && token.ahead(1).starts_colons() {
            if let Some(module) = &self.whole.module {
                self.edits.replace(token.bytes(), path_in_bundle(module));
            }
        } else if MACROS_THAT_READ_FILES.contains(&word) && token.ahead(1).is_sign('!') {
            let fault = message!(
                "BundleError-IncludesFile",
                line = token.line(),
                macro_name = word
            );
            self.fail(Error::bad_file(self.path, fault));
        } else if starts_path(token)
            && let Some(path) = self.use_library(word, token.line())
        {
            let mut bytes = token.bytes();
            // `::crate` is no path, so leading colons go too.
            if token.back(2).starts_colons() {
                bytes.start = token.back(2).bytes().start;
            }
            self.edits.replace(bytes, path);
        }
    }

    pub fn note_macro_use(&mut self, item: &ItemExternCrate) {
        if find_attribute(&item.attrs, "macro_use").is_some()
            && let Some(Library::Workspace(library)) = self.whole.known.get(&item.ident.to_string())
        {
            self.whole
                .macro_sources
                .push(path_in_bundle(&library.module));
        }
    }

    /// Turns `extern crate name;` into a `use`.
    pub fn redirect_extern_crate(&mut self, item: &ItemExternCrate) {
        let line = item.ident.span().start().line;
        let Some(path) = self.use_library(&item.ident.to_string(), line) else {
            return;
        };

        let name = match &item.rename {
            Some((_, new_name)) => new_name,
            None => &item.ident,
        };
        let mut imports = format!("self as {name}");
        if find_attribute(&item.attrs, "macro_use").is_some() {
            imports += ", *";
        }
        let replacement = format!("#[allow(unused_imports)]\nuse {path}::{{{imports}}};");
        self.edits.replace(item.span().byte_range(), replacement);
    }

    /// If the name is a library's, notes that the bundle needs it, and gives its path there.
    /// Depending on one that cannot be inlined is no fault, but naming it is.
    fn use_library(&mut self, name: &str, line: usize) -> Option<String> {
        match self.whole.known.get(name)? {
            Library::Workspace(library) => {
                let module = &library.module;
                self.whole.used.insert(module.clone(), library.clone());
                Some(path_in_bundle(module))
            }
            Library::Outside { package, manifest } => {
                let fault = message!("BundleError-OutsideLibrary", line, package, manifest);
                self.fail(Error::bad_file(self.path, fault));
                None
            }
        }
    }
}

/// Whether a word is the first part of a path, and so may be a crate's name.
fn starts_path(word: Cursor) -> bool {
    let is_in_path = word.ahead(1).starts_colons() || word.back(1).is_word("use");
    // `.name::<T>()` calls a method, but `..name::END` is a range.
    let is_method = word.back(1).is_sign('.') && !word.back(2).is_sign('.');
    is_in_path && !is_method && !continues_path(word)
}

/// As in `a::name` and `<T>::name`, but not in `use ::name`.
fn continues_path(word: Cursor) -> bool {
    if !word.back(2).starts_colons() {
        return false;
    }
    let before_colons = word.back(3);
    match before_colons.word() {
        Some(earlier) => !KEYWORDS_BEFORE_PATHS.contains(&earlier.as_str()),
        None => before_colons.is_sign('>') && before_colons.is_joined(),
    }
}
