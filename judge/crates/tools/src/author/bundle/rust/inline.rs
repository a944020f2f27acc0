//! Makes one text of a crate. Its files are edited in place, so that comments and layout stay.

use std::path::Path;

use judge_model::{Error, MIB, Result, message};
use judge_os::files;
use proc_macro2::TokenStream;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Meta};

use super::edits::Edits;
use super::libraries::{KnownLibraries, UsedLibraries};
use super::modules::ModulePlace;
use super::test_code;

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
        let is_for_tests = test_code::is_only_for_tests(&self.source[bytes.clone()]);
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
