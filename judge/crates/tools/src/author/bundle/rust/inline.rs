//! Makes one text of a crate. Its files are edited in place, so that comments and layout stay.

use std::ops::Range;
use std::path::{Path, PathBuf};

use judge_model::{Error, MIB, Result, message};
use judge_os::files;
use proc_macro2::TokenStream;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Expr, ExprLit, ItemMod, Lit, Meta, Token, Visibility};

use super::libraries::{KnownLibraries, UsedLibraries};

const LARGEST_SOURCE: u64 = 16 * MIB;
const MACROS_MODULE: &str = "exported_macros";

pub struct Crate<'a> {
    /// Its name in the bundle, unless it is the solution itself.
    pub module: Option<String>,
    pub known: KnownLibraries<'a>,
    /// Those of the known libraries that its code has named so far.
    pub used: UsedLibraries<'a>,
    /// The paths of the `#[macro_export]` macros below its root, which callers expect at the root.
    pub nested_macros: Vec<String>,
    /// The names of all its `#[macro_export]` macros.
    pub exported_macros: Vec<String>,
    /// The paths of the libraries whose macros `#[macro_use]` brings into each of its modules.
    pub macro_sources: Vec<String>,
}

impl<'a> Crate<'a> {
    pub fn solution(known: KnownLibraries<'a>) -> Self {
        Self {
            module: None,
            known,
            used: UsedLibraries::new(),
            nested_macros: Vec::new(),
            exported_macros: Vec::new(),
            macro_sources: Vec::new(),
        }
    }

    pub fn library(module: String, known: KnownLibraries<'a>) -> Self {
        Self {
            module: Some(module),
            ..Self::solution(known)
        }
    }

    pub fn inline(&mut self, root_file: &Path) -> Result<String> {
        let root = ModulePlace {
            names: Vec::new(),
            folder: files::parent(root_file).to_owned(),
        };
        let mut text = self.inline_file(root_file, root)?;
        for path in &self.nested_macros {
            text += &format!("\npub(crate) use self::{path};");
        }
        if !self.exported_macros.is_empty() {
            let names = self.exported_macros.join(", ");
            text += &format!(
                "\npub(crate) mod {MACROS_MODULE} {{ pub(crate) use super::{{{names}}}; }}"
            );
        }
        Ok(text)
    }

    /// What ends each of its modules, since an imported macro reaches no further than its module.
    fn macro_imports(&self) -> String {
        let import = |path| format!("\n#[allow(unused_imports)]\nuse {path}::{MACROS_MODULE}::*;");
        self.macro_sources.iter().map(import).collect()
    }

    pub fn inline_file(&mut self, path: &Path, place: ModulePlace) -> Result<String> {
        let source = files::read_text(path, LARGEST_SOURCE)?;
        let unparsable = |error: syn::Error| {
            let line = error.span().start().line;
            let cause = error.to_string();
            Error::bad_file(path, message!("BundleError-Unparsable", line, cause))
        };
        let lexed = source.parse::<TokenStream>();
        let tokens = lexed.map_err(|error| unparsable(error.into()))?;
        let syntax: syn::File = syn::parse2(tokens.clone()).map_err(unparsable)?;

        let mut editor = FileEditor {
            whole: self,
            path,
            source: &source,
            place,
            edits: Edits::default(),
            first_error: None,
        };
        for item in &syntax.items {
            if let syn::Item::ExternCrate(item) = item {
                editor.note_macro_use(item);
            }
        }
        // Items go first, so that a path in one that is removed counts for nothing.
        editor.visit_file(&syntax);
        editor.redirect_paths(tokens);

        match editor.first_error {
            Some(error) => Err(error),
            None => Ok(editor.edits.apply(&source)),
        }
    }
}

/// Gathers the edits to one file. `modules`, `macros` and `paths` each add a kind of edit.
pub struct FileEditor<'e, 'a> {
    pub whole: &'e mut Crate<'a>,
    pub path: &'e Path,
    source: &'e str,
    /// Of the module whose items are being visited.
    pub place: ModulePlace,
    pub edits: Edits,
    /// A visitor's methods cannot return one.
    first_error: Option<Error>,
}

impl FileEditor<'_, '_> {
    pub fn fail(&mut self, error: Error) {
        self.first_error.get_or_insert(error);
    }

    /// Tells whether the item was removed.
    fn remove_if_for_tests(&mut self, item: &impl Spanned) -> bool {
        let bytes = item.span().byte_range();
        let is_for_tests = is_only_for_tests(&self.source[bytes.clone()]);
        if is_for_tests {
            self.edits.remove(bytes);
        }
        is_for_tests
    }
}

impl<'s> Visit<'s> for FileEditor<'_, '_> {
    fn visit_item(&mut self, item: &'s syn::Item) {
        if !self.remove_if_for_tests(item) {
            visit::visit_item(self, item);
        }
    }

    fn visit_impl_item(&mut self, item: &'s syn::ImplItem) {
        if !self.remove_if_for_tests(item) {
            visit::visit_impl_item(self, item);
        }
    }

    fn visit_attribute(&mut self, attribute: &'s Attribute) {
        if is_doc_from_macro(attribute) || attribute.path().is_ident("no_std") {
            self.edits.remove(attribute.span().byte_range());
        }
    }

    fn visit_item_mod(&mut self, module: &'s syn::ItemMod) {
        self.open_to_crate(module);
        if let Some(semicolon) = &module.semi {
            match self.module_text(module) {
                Ok(text) => {
                    let block =
                        format!(" {{\n{}{}\n}}", text.trim_end(), self.whole.macro_imports());
                    self.edits.replace(semicolon.span().byte_range(), block);
                }
                Err(error) => self.fail(error),
            }
            return;
        }

        if let Some((braces, _)) = &module.content {
            let end = braces.span.close().byte_range().start;
            self.edits.insert(end, self.whole.macro_imports());
        }
        let outer = self.place.clone();
        self.place = outer.child(module);
        visit::visit_item_mod(self, module);
        self.place = outer;
    }

    fn visit_item_macro(&mut self, item: &'s syn::ItemMacro) {
        self.keep_macro_in_library(item);
    }

    fn visit_item_extern_crate(&mut self, item: &'s syn::ItemExternCrate) {
        self.redirect_extern_crate(item);
    }
}

pub fn find_attribute<'s>(attributes: &'s [Attribute], name: &str) -> Option<&'s Attribute> {
    attributes
        .iter()
        .find(|attribute| attribute.path().is_ident(name))
}

/// As in `#![doc = include_str!("../README.md")]`, whose file will not be there.
fn is_doc_from_macro(attribute: &Attribute) -> bool {
    let Meta::NameValue(pair) = &attribute.meta else {
        return false;
    };
    pair.path.is_ident("doc") && matches!(pair.value, syn::Expr::Macro(_))
}

#[derive(Default)]
pub struct Edits(Vec<Edit>);

struct Edit {
    bytes: Range<usize>,
    replacement: String,
}

impl Edits {
    pub fn replace(&mut self, bytes: Range<usize>, replacement: impl Into<String>) {
        let replacement = replacement.into();
        self.0.push(Edit { bytes, replacement });
    }

    pub fn insert(&mut self, offset: usize, text: impl Into<String>) {
        self.replace(offset..offset, text);
    }

    pub fn remove(&mut self, bytes: Range<usize>) {
        self.replace(bytes, "");
    }

    /// Whether the byte at this offset is replaced or removed.
    pub fn cover(&self, offset: usize) -> bool {
        self.0.iter().any(|edit| edit.bytes.contains(&offset))
    }

    /// An edit that starts inside an earlier one is dropped.
    pub fn apply(mut self, original: &str) -> String {
        self.0
            .sort_by_key(|edit| (edit.bytes.start, edit.bytes.end));

        let mut text = String::new();
        let mut done = 0;
        for edit in self.0 {
            if edit.bytes.start >= done {
                text += &original[done..edit.bytes.start];
                text += &edit.replacement;
                done = edit.bytes.end;
            }
        }
        text + &original[done..]
    }
}

/// Whether an item's text starts with `#[test]`, `#[cfg(test)]`, or a `cfg(all(..))` that needs `test`.
///
/// This reads the text again because `syn` has no one way to get the attributes of any item.
pub fn is_only_for_tests(item: &str) -> bool {
    let starts_with_attribute_or_doc = item.starts_with(['#', '/']);
    if !starts_with_attribute_or_doc {
        return false;
    }
    let attributes = leading_attributes.parse_str(item).unwrap_or_default();
    attributes
        .iter()
        .any(|attribute| needs_test(&attribute.meta))
}

fn leading_attributes(input: ParseStream) -> syn::Result<Vec<Attribute>> {
    let attributes = input.call(Attribute::parse_outer)?;
    // A parser fails unless it takes all of its input.
    input.parse::<TokenStream>()?;
    Ok(attributes)
}

fn needs_test(condition: &Meta) -> bool {
    match condition {
        Meta::List(list) if list.path.is_ident("all") || list.path.is_ident("cfg") => {
            let parts = list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated);
            parts.is_ok_and(|parts| parts.iter().any(needs_test))
        }
        other => other.path().is_ident("test"),
    }
}

const MOST_DEPTH: usize = 32;

/// Where a module is, in its crate and on disk.
#[derive(Clone)]
pub struct ModulePlace {
    /// The names that lead to it from the crate's root.
    pub names: Vec<String>,
    /// Where the files of the modules inside it are.
    pub folder: PathBuf,
}

impl ModulePlace {
    pub fn child(&self, module: &ItemMod) -> Self {
        let name = module.ident.to_string();
        let mut child = self.clone();
        child.folder.push(name.trim_start_matches("r#"));
        child.names.push(name);
        child
    }

    /// `NAME.rs` or `NAME/mod.rs`.
    fn usual_file(&self) -> PathBuf {
        let flat = self.folder.with_extension("rs");
        if self.folder.is_dir() && !flat.is_file() {
            return self.folder.join("mod.rs");
        }
        flat
    }
}

impl FileEditor<'_, '_> {
    /// A library's root re-exports macros from modules of any depth, so it must see into them all.
    pub fn open_to_crate(&mut self, module: &ItemMod) {
        let is_in_library = self.whole.module.is_some();
        let is_nested = !self.place.names.is_empty();
        if is_in_library && is_nested && matches!(module.vis, Visibility::Inherited) {
            let start = module.mod_token.span().byte_range().start;
            self.edits.insert(start, "pub(crate) ");
        }
    }

    /// The edited text of the file that a `mod name;` stands for.
    pub fn module_text(&mut self, module: &ItemMod) -> Result<String> {
        let mut place = self.place.child(module);
        let mut file = place.usual_file();
        for attribute in &module.attrs {
            if let Some(stated) = stated_path(attribute) {
                self.edits.remove(attribute.span().byte_range());
                file = files::parent(self.path).join(stated);
                place.folder = files::parent(&file).to_owned();
                break;
            }
        }

        if place.names.len() > MOST_DEPTH {
            return Err(Error::bad_file(
                &file,
                message!("BundleError-TooDeep", most_depth = MOST_DEPTH),
            ));
        }
        self.whole.inline_file(&file, place)
    }
}

/// The file in `#[path = "file"]`.
fn stated_path(attribute: &Attribute) -> Option<String> {
    if !attribute.path().is_ident("path") {
        return None;
    }
    match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(ExprLit {
            lit: Lit::Str(path),
            ..
        }) => Some(path.value()),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edits_apply_by_place_and_the_outer_one_wins() {
        let mut edits = Edits::default();
        edits.replace(5..6, "lost");
        edits.remove(3..7);
        edits.replace(0..3, "1");
        edits.insert(0, "<");
        assert_eq!(edits.apply("one two three"), "<1 three");
    }
}
