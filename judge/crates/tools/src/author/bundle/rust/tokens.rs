//! Looks at a token together with its neighbours.

use std::ops::Range;

use proc_macro2::{Group, Spacing, TokenTree};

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
