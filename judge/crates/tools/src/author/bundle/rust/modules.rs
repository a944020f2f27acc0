//! Replaces each `mod name;` with the text of its file.

use std::path::PathBuf;

use judge_model::{Error, Result, message};
use judge_os::files;
use syn::spanned::Spanned;
use syn::{Attribute, Expr, ExprLit, ItemMod, Lit, Visibility};

use super::inline::FileEditor;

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
