//! Changes to a text, gathered by their places in the original and made all at once.

use std::ops::Range;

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
