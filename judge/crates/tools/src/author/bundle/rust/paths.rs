//! Points the paths that start at `crate` or at a library to where those are in the bundle.

use std::ops::Range;

use judge_model::{Error, message};
use proc_macro2::{Group, Spacing, TokenStream, TokenTree};
use syn::spanned::Spanned;
use syn::{Attribute, ItemExternCrate, ItemMacro};

use super::inline::{Edits, FileEditor, find_attribute};
use super::libraries::{Library, path_in_bundle};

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

impl FileEditor<'_, '_> {
    /// An exported macro would land at the bundle's root, so it becomes an ordinary item of its
    /// library.
    pub fn keep_macro_in_library(&mut self, item: &ItemMacro) {
        let export = find_attribute(&item.attrs, "macro_export");
        let (Some(export), Some(name), Some(module)) = (export, &item.ident, &self.whole.module)
        else {
            return;
        };

        if has_local_inner_macros(export) {
            let prefix = format!("${}::", path_in_bundle(module));
            qualify_rules(item.mac.tokens.clone(), &prefix, &mut self.edits);
        }
        self.edits.remove(export.span().byte_range());
        let end = item.span().byte_range().end;
        self.edits.insert(end, format!("\npub(crate) use {name};"));

        self.whole.exported_macros.push(name.to_string());
        if !self.place.names.is_empty() {
            let path = format!("{}::{name}", self.place.names.join("::"));
            self.whole.nested_macros.push(path);
        }
    }
}

/// `#[macro_export(local_inner_macros)]`, under which `name!` means `$crate::name!`.
fn has_local_inner_macros(export: &Attribute) -> bool {
    let argument = export.parse_args::<syn::Ident>();
    argument.is_ok_and(|word| word == "local_inner_macros")
}

/// Spells out `local_inner_macros` in what follows each `=>` of a macro's rules.
fn qualify_rules(rules: TokenStream, prefix: &str, edits: &mut Edits) {
    let row: Vec<TokenTree> = rules.into_iter().collect();
    for token in Cursor::each_of(&row) {
        if let Some(body) = token.group()
            && token.back(1).is_sign('>')
        {
            qualify_calls(body.stream(), prefix, edits);
        }
    }
}

fn qualify_calls(body: TokenStream, prefix: &str, edits: &mut Edits) {
    let row: Vec<TokenTree> = body.into_iter().collect();
    for token in Cursor::each_of(&row) {
        if let Some(group) = token.group() {
            qualify_calls(group.stream(), prefix, edits);
        } else if is_unqualified_call(token) {
            edits.insert(token.bytes().start, prefix);
        }
    }
}

/// `name!(..)`, but neither `a::name!(..)`, `$name!(..)` nor `if !(..)`.
fn is_unqualified_call(name: Cursor) -> bool {
    let is_call = name.ahead(1).is_sign('!') && name.ahead(2).group().is_some();
    let is_in_path = name.back(1).is_sign(':') && name.back(2).is_sign(':');
    let is_variable = name.back(1).is_sign('$');
    is_call && name.is_identifier() && !is_in_path && !is_variable
}

/// A place in a row of tokens. It may lie outside the row, where every test is false.
#[derive(Clone, Copy)]
pub struct Cursor<'t> {
    row: &'t [TokenTree],
    index: usize,
}

impl<'t> Cursor<'t> {
    /// One for each token of the row. A pair of brackets with all in it is one token.
    pub fn each_of(row: &'t [TokenTree]) -> impl Iterator<Item = Self> {
        (0..row.len()).map(move |index| Self { row, index })
    }

    pub fn back(self, steps: usize) -> Self {
        let index = self.index.wrapping_sub(steps);
        Self { index, ..self }
    }

    pub fn ahead(self, steps: usize) -> Self {
        let index = self.index.wrapping_add(steps);
        Self { index, ..self }
    }

    fn token(self) -> Option<&'t TokenTree> {
        self.row.get(self.index)
    }

    pub fn bytes(self) -> Range<usize> {
        self.token().map_or(0..0, |token| token.span().byte_range())
    }

    pub fn line(self) -> usize {
        self.token().map_or(0, |token| token.span().start().line)
    }

    pub fn group(self) -> Option<&'t Group> {
        match self.token()? {
            TokenTree::Group(group) => Some(group),
            _ => None,
        }
    }

    /// An identifier or a keyword.
    pub fn word(self) -> Option<String> {
        match self.token()? {
            TokenTree::Ident(word) => Some(word.to_string()),
            _ => None,
        }
    }

    pub fn is_word(self, wanted: &str) -> bool {
        matches!(self.token(), Some(TokenTree::Ident(word)) if word == wanted)
    }

    /// A word that is no keyword.
    pub fn is_identifier(self) -> bool {
        let Some(token) = self.token() else {
            return false;
        };
        syn::parse2::<syn::Ident>(token.clone().into()).is_ok()
    }

    pub fn is_sign(self, wanted: char) -> bool {
        matches!(self.token(), Some(TokenTree::Punct(sign)) if sign.as_char() == wanted)
    }

    /// A sign that the next one follows without a space.
    pub fn is_joined(self) -> bool {
        matches!(self.token(), Some(TokenTree::Punct(sign)) if sign.spacing() == Spacing::Joint)
    }

    /// Whether `::` starts here. It is two tokens.
    pub fn starts_colons(self) -> bool {
        self.is_sign(':') && self.is_joined() && self.ahead(1).is_sign(':')
    }
}
