//! Reads [`Bytes`] from front to back.

use std::borrow::Cow;
use std::io;
use std::ops::Range;

use super::Bytes;

/// A reading position with a window of buffered bytes.
pub struct Cursor<'a> {
    bytes: &'a dyn Bytes,
    chunk: usize,
    window: Vec<u8>,
    window_start: u64,
    /// The position within the window.
    index: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(bytes: &'a dyn Bytes, start: u64, chunk: usize) -> Self {
        Self {
            bytes,
            chunk,
            window: Vec::new(),
            window_start: start,
            index: 0,
        }
    }

    pub fn position(&self) -> u64 {
        self.window_start + self.index as u64
    }

    pub fn at_end(&self) -> bool {
        self.position() == self.bytes.size()
    }

    /// The buffered bytes ahead; none only at the end.
    #[inline]
    pub fn ahead(&mut self) -> io::Result<&[u8]> {
        if self.index == self.window.len() && !self.at_end() {
            self.refill()?;
        }
        Ok(&self.window[self.index..])
    }

    fn refill(&mut self) -> io::Result<()> {
        self.window_start = self.position();
        self.index = 0;
        let left = self.bytes.size() - self.window_start;
        self.window.resize(left.min(self.chunk as u64) as usize, 0);
        self.bytes.read_at(self.window_start, &mut self.window)
    }

    /// Passes some of the bytes that are [`Self::ahead`].
    pub fn advance(&mut self, length: usize) {
        self.index += length;
    }

    /// Moves to the next place that `find` reports in the bytes ahead, or to the end. Returns the
    /// range that it passed.
    #[inline]
    pub fn seek(&mut self, mut find: impl FnMut(&[u8]) -> Option<usize>) -> io::Result<Range<u64>> {
        let start = self.position();
        loop {
            let ahead = self.ahead()?;
            let found = find(ahead);
            let length = ahead.len();
            self.advance(found.unwrap_or(length));
            if found.is_some() || length == 0 {
                return Ok(start..self.position());
            }
        }
    }

    /// A short range that lies behind, from the window if it is still there.
    #[inline]
    pub fn recall(&self, range: Range<u64>) -> io::Result<Cow<'_, [u8]>> {
        if range.start < self.window_start {
            return Ok(Cow::Owned(self.bytes.slice(range)?));
        }
        let start = (range.start - self.window_start) as usize;
        let end = (range.end - self.window_start) as usize;
        Ok(Cow::Borrowed(&self.window[start..end]))
    }
}
