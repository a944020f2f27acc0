//! Keeps a library's exported macros in that library.

use proc_macro2::{TokenStream, TokenTree};
use syn::spanned::Spanned;
use syn::{Attribute, ItemMacro};

use super::edits::Edits;
use super::inline::{FileEditor, find_attribute};
use super::libraries::path_in_bundle;
use super::tokens::Cursor;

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
