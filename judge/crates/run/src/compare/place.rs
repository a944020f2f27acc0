//! Turns an offset into a line and a token.

use std::io;

use super::{Bytes, is_space};

/// A position in a text.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub offset: u64,
    pub line: u64,
    pub line_start: u64,
    /// The tokens that start before it on its line.
    pub tokens: u64,
    /// The byte before it belongs to a token.
    in_token: bool,
}

impl Place {
    pub const START: Self = Self {
        offset: 0,
        line: 1,
        line_start: 0,
        tokens: 0,
        in_token: false,
    };

    /// Reads on to an offset that lies ahead.
    pub fn moved_to(mut self, offset: u64, bytes: &dyn Bytes) -> io::Result<Self> {
        bytes.for_chunks(self.offset..offset, &mut |chunk| {
            self.pass(chunk);
            Ok(())
        })?;
        Ok(self)
    }

    fn pass(&mut self, chunk: &[u8]) {
        let mut last_line = chunk;
        if let Some(last_break) = memchr::memrchr(b'\n', chunk) {
            self.line += memchr::memchr_iter(b'\n', chunk).count() as u64;
            self.line_start = self.offset + last_break as u64 + 1;
            self.tokens = 0;
            self.in_token = false;
            last_line = &chunk[last_break + 1..];
        }

        if let (Some(&first), Some(&last)) = (last_line.first(), last_line.last()) {
            if !self.in_token && !is_space(first) {
                self.tokens += 1;
            }
            self.tokens += token_starts(last_line);
            self.in_token = !is_space(last);
        }
        self.offset += chunk.len() as u64;
    }
}

/// How many tokens start after the first byte.
fn token_starts(bytes: &[u8]) -> u64 {
    // Counting a block in one byte lets the compiler use vector instructions.
    const BLOCK: usize = 256;
    let mut total = 0;
    for (befores, afters) in bytes.chunks(BLOCK).zip(bytes[1..].chunks(BLOCK)) {
        let mut in_block = 0u8;
        for (&before, &after) in befores.iter().zip(afters) {
            in_block = in_block.wrapping_add(u8::from(is_space(before) & !is_space(after)));
        }
        total += u64::from(in_block);
    }
    total
}
