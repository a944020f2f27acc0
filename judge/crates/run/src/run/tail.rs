//! What is kept of stderr.

use std::collections::VecDeque;

use judge_model::{Program, Result};
use judge_os::sys::OutputPipe;

/// The start and the end of a stream of any length.
pub struct Tail {
    /// The bytes kept at each end.
    kept: usize,
    start: Vec<u8>,
    end: VecDeque<u8>,
    pub size: u64,
}

impl Default for Tail {
    fn default() -> Self {
        Self {
            kept: 8 * 1024,
            start: Vec::new(),
            end: VecDeque::new(),
            size: 0,
        }
    }
}

impl Tail {
    pub(super) fn of(program: &Program) -> Self {
        let mut tail = Self::default();
        if program.is_observed || program.has_checks {
            tail.kept *= 16;
        }
        tail
    }

    /// All that was kept, once.
    pub fn kept(&self) -> Vec<u8> {
        let after_start = self.size - self.start.len() as u64;
        let repeated = (self.end.len() as u64).saturating_sub(after_start);
        let rest = self.end.iter().skip(repeated as usize);
        self.start.iter().chain(rest).copied().collect()
    }

    pub fn push(&mut self, bytes: &[u8]) {
        self.size += bytes.len() as u64;

        let room = self.kept - self.start.len();
        self.start.extend(bytes.iter().take(room));

        let last_bytes = &bytes[bytes.len().saturating_sub(self.kept)..];
        self.end.extend(last_bytes);
        let surplus = self.end.len().saturating_sub(self.kept);
        self.end.drain(..surplus);
    }

    /// Takes what an ended program left in its pipe.
    pub(super) fn drain(&mut self, pipe: &mut OutputPipe, buffer: &mut [u8]) -> Result<()> {
        pipe.drain(buffer, |bytes| {
            self.push(bytes);
            Ok(())
        })
    }

    pub fn start(&self) -> &[u8] {
        &self.start
    }

    pub fn end(&self) -> Vec<u8> {
        self.end.iter().copied().collect()
    }

    pub fn contains(&self, text: &str) -> bool {
        let is_in = |bytes: &[u8]| memchr::memmem::find(bytes, text.as_bytes()).is_some();
        is_in(self.start()) || is_in(&self.end())
    }
}
