//! Recognises code that only tests need, which a bundle leaves out.

use proc_macro2::TokenStream;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Attribute, Meta, Token};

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
