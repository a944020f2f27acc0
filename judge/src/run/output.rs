//! Keeps what a program prints, in little memory.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::compare::{Bytes, CHUNK, FileBytes, common_prefix};
use crate::error::{IoContext, Result};
use crate::sys;

const MOST_IN_MEMORY: usize = 256 * 1024;

/// A program's output. While it equals the expected bytes, it is compared as it arrives and stored nowhere.
pub struct Output {
    expected: Option<FileBytes>,
    /// How many leading bytes equal the expected ones.
    same: u64,
    size: u64,
    /// The bytes after `same`, until they move to `spool`.
    rest: Vec<u8>,
    /// Holds each byte after `same` at its own offset, and those before once `whole`.
    spool: Option<File>,
    whole: bool,
    path: PathBuf,
    scratch: Vec<u8>,
}

impl Output {
    /// `path` is used only if a file turns out to be needed.
    pub fn new(path: PathBuf, expected: Option<FileBytes>) -> Self {
        Self { expected, same: 0, size: 0, rest: Vec::new(), spool: None, whole: false, path, scratch: Vec::new() }
    }

    pub fn expected(&self) -> Option<&FileBytes> {
        self.expected.as_ref()
    }

    pub fn same(&self) -> u64 {
        self.same
    }

    pub fn is_identical(&self) -> bool {
        self.same == self.size && self.expected.as_ref().is_some_and(|expected| expected.size == self.size)
    }

    pub fn push(&mut self, bytes: &[u8]) -> Result<()> {
        bytes.chunks(CHUNK).try_for_each(|chunk| self.push_chunk(chunk)).during("keep the output in", &self.path)
    }

    pub fn push_all(&mut self, bytes: &dyn Bytes) -> Result<()> {
        bytes.for_chunks(0..bytes.size(), &mut |chunk| self.push_chunk(chunk)).during("keep the output in", &self.path)
    }

    fn push_chunk(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        if let Some(expected) = self.expected.as_ref().filter(|_| self.same == self.size) {
            let length = (expected.size - self.same).min(bytes.len() as u64) as usize;
            self.scratch.resize(self.scratch.len().max(length), 0);
            let wanted = &mut self.scratch[..length];
            expected.read_at(self.same, wanted)?;
            let equal = if wanted == bytes { length } else { common_prefix(wanted, bytes) };
            self.same += equal as u64;
            self.size = self.same;
            bytes = &bytes[equal..];
        }
        if self.spool.is_none() && self.rest.len() + bytes.len() > MOST_IN_MEMORY {
            self.spill()?;
        }
        match &self.spool {
            Some(spool) => sys::write_all_at(spool, bytes, self.size)?,
            None => self.rest.extend(bytes),
        }
        self.size += bytes.len() as u64;
        Ok(())
    }

    fn spill(&mut self) -> io::Result<()> {
        // ext4 writes a file to disk at once if it was truncated, but not if it is new.
        let _ = fs::remove_file(&self.path);
        let spool = File::options().read(true).write(true).create_new(true).open(&self.path)?;
        sys::write_all_at(&spool, &std::mem::take(&mut self.rest), self.same)?;
        self.spool = Some(spool);
        Ok(())
    }

    /// Puts the whole output in a file.
    pub fn materialize(&mut self) -> Result<&Path> {
        self.complete().during("keep the output in", &self.path)?;
        Ok(&self.path)
    }

    fn complete(&mut self) -> io::Result<()> {
        if self.spool.is_none() {
            self.spill()?;
        }
        if let (Some(expected), Some(spool), false) = (&self.expected, &mut self.spool, self.whole) {
            // Only reads at given offsets were made, so both files still stand at their start.
            io::copy(&mut io::Read::take(&expected.file, self.same), spool)?;
        }
        self.whole = true;
        Ok(())
    }
}

impl Bytes for Output {
    fn size(&self) -> u64 {
        self.size
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let (equal, rest) = buffer.split_at_mut(self.same.saturating_sub(offset).min(buffer.len() as u64) as usize);
        if let Some(expected) = self.expected.as_ref().filter(|_| !equal.is_empty()) {
            expected.read_at(offset, equal)?;
        }
        let offset = offset.max(self.same);
        match &self.spool {
            Some(spool) => sys::read_exact_at(spool, rest, offset),
            None => self.rest.read_at(offset - self.same, rest),
        }
    }
}

/// The start and the end of a stream of any length.
#[derive(Default)]
pub struct Tail {
    start: Vec<u8>,
    end: VecDeque<u8>,
    pub size: u64,
}

impl Tail {
    const KEPT: usize = 8 * 1024;

    pub fn push(&mut self, bytes: &[u8]) {
        self.size += bytes.len() as u64;
        self.start.extend(bytes.iter().take(Self::KEPT - self.start.len()));
        self.end.extend(&bytes[bytes.len().saturating_sub(Self::KEPT)..]);
        self.end.drain(..self.end.len().saturating_sub(Self::KEPT));
    }

    pub fn start(&self) -> &[u8] {
        &self.start
    }

    pub fn end(&self) -> Vec<u8> {
        self.end.iter().copied().collect()
    }

    pub fn contains(&self, text: &str) -> bool {
        [self.start(), &self.end()].iter().any(|bytes| memchr::memmem::find(bytes, text.as_bytes()).is_some())
    }
}
