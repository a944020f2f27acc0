//! Keeps what a program prints, in little memory.
//!
//! Output is compared with the expected bytes as it arrives. What equals them is not stored, only
//! noted as a piece of the expected file; that goes on past differences in whitespace. From the
//! first other difference, the rest is held in memory while it is small, and then in a file.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use judge_model::{Action, IoContext, Objection, Result};
use judge_os::sys;

use crate::compare::{Bytes, CHUNK, FileBytes, common_prefix, is_space};

const MOST_HELD: usize = 256 * 1024;
const MOST_PIECES: usize = 32 * 1024;

/// The output from `start` up to the next piece's.
#[derive(Clone, Copy)]
struct Piece {
    start: u64,
    source: Source,
}

impl Piece {
    /// Where the byte at this offset of the output is, or would be if the piece reached it.
    fn source_of(self, offset: u64) -> Source {
        let distance = offset - self.start;
        match self.source {
            Source::Expected(place) => Source::Expected(place + distance),
            Source::Held(place) => Source::Held(place + distance),
            Source::OutcomeFile => Source::OutcomeFile,
        }
    }
}

/// Where some bytes of the output are.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    Expected(u64),
    Held(u64),
    /// At their own offset.
    OutcomeFile,
}

pub struct Output {
    expected: Option<FileBytes>,
    /// The place in the expected bytes that the next output should match, while it still follows them.
    following: Option<u64>,
    pieces: Vec<Piece>,
    size: u64,
    held: Vec<u8>,
    /// The file at `path`, once one is needed.
    outcome_file: Option<File>,
    path: PathBuf,
    /// For reading the expected bytes.
    buffer: Vec<u8>,
}

impl Output {
    /// `path` is used only if a file turns out to be needed.
    pub fn new(path: PathBuf, expected: Option<FileBytes>) -> Self {
        Self {
            expected,
            following: Some(0),
            pieces: Vec::new(),
            size: 0,
            held: Vec::new(),
            outcome_file: None,
            path,
            buffer: Vec::new(),
        }
    }

    pub fn expected(&self) -> Option<&FileBytes> {
        self.expected.as_ref()
    }

    /// How many leading bytes equal the expected ones.
    pub fn same(&self) -> u64 {
        match self.pieces.first() {
            Some(first) if first.source == Source::Expected(0) => self.end_of_piece(0),
            _ => 0,
        }
    }

    pub fn is_identical(&self) -> bool {
        let Some(expected) = &self.expected else {
            return false;
        };
        expected.size == self.size && self.same() == self.size
    }

    pub fn push(&mut self, bytes: &[u8]) -> Result<()> {
        for chunk in bytes.chunks(CHUNK) {
            let pushed = self.push_chunk(chunk);
            pushed.during(Action::KeepOutputIn, &self.path)?;
        }
        Ok(())
    }

    pub fn push_all(&mut self, bytes: &dyn Bytes) -> Result<()> {
        bytes
            .for_chunks(0..bytes.size(), &mut |chunk| self.push_chunk(chunk))
            .during(Action::KeepOutputIn, &self.path)
    }

    fn push_chunk(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        let mut buffer = std::mem::take(&mut self.buffer);
        while !bytes.is_empty()
            && let Some(place) = self.following
            && let Some(expected) = &self.expected
        {
            let length = (expected.size - place).min(bytes.len() as u64) as usize;
            if buffer.len() < length {
                buffer.resize(length, 0);
            }
            expected.read_at(place, &mut buffer[..length])?;
            bytes = self.follow(place, &buffer[..length], bytes)?;
        }
        self.buffer = buffer;
        self.keep(bytes)
    }

    /// Matches output against `wanted`, the expected bytes from `place`. Returns the output that is left.
    fn follow<'b>(
        &mut self,
        place: u64,
        wanted: &[u8],
        mut bytes: &'b [u8],
    ) -> io::Result<&'b [u8]> {
        self.following = None;
        if wanted.is_empty() {
            return Ok(bytes);
        }

        let mut used = 0;
        while used < wanted.len() && !bytes.is_empty() {
            let equal = common_prefix(&wanted[used..], bytes);
            if equal > 0 {
                self.add_piece(Source::Expected(place + used as u64), equal);
                used += equal;
                bytes = &bytes[equal..];
                continue;
            }

            let wanted_blanks = leading_blanks(&wanted[used..]);
            let printed_blanks = leading_blanks(bytes);
            if wanted_blanks + printed_blanks == 0 || self.pieces.len() >= MOST_PIECES {
                return Ok(bytes);
            }
            self.keep(&bytes[..printed_blanks])?;
            used += wanted_blanks;
            bytes = &bytes[printed_blanks..];
        }

        self.following = Some(place + used as u64);
        Ok(bytes)
    }

    fn add_piece(&mut self, source: Source, length: usize) {
        let start = self.size;
        let continues_last = match self.pieces.last() {
            Some(last) => last.source_of(start) == source,
            None => false,
        };
        if !continues_last {
            self.pieces.push(Piece { start, source });
        }
        self.size += length as u64;
    }

    fn end_of_piece(&self, index: usize) -> u64 {
        match self.pieces.get(index + 1) {
            Some(next) => next.start,
            None => self.size,
        }
    }

    /// Stores bytes that the expected file cannot stand for.
    fn keep(&mut self, bytes: &[u8]) -> io::Result<()> {
        if bytes.is_empty() {
            return Ok(());
        }
        if self.outcome_file.is_none() && self.held.len() + bytes.len() <= MOST_HELD {
            self.add_piece(Source::Held(self.held.len() as u64), bytes.len());
            self.held.extend(bytes);
            return Ok(());
        }

        let offset = self.size;
        sys::write_all_at(self.outcome_file()?, bytes, offset)?;
        self.add_piece(Source::OutcomeFile, bytes.len());
        Ok(())
    }

    fn outcome_file(&mut self) -> io::Result<&File> {
        match &mut self.outcome_file {
            Some(outcome_file) => Ok(outcome_file),
            absent => Ok(absent.insert(create_anew(&self.path)?)),
        }
    }

    /// Puts the whole output in a file, once the program has ended.
    pub fn materialize(&mut self) -> Result<&Path> {
        self.complete().during(Action::KeepOutputIn, &self.path)?;
        Ok(&self.path)
    }

    fn complete(&mut self) -> io::Result<()> {
        let outcome_file = self.outcome_file()?.try_clone()?;
        let unspooled = match self.pieces.last() {
            Some(last) if last.source == Source::OutcomeFile => last.start,
            _ => self.size,
        };

        let mut offset = 0;
        self.for_chunks(0..unspooled, &mut |chunk| {
            sys::write_all_at(&outcome_file, chunk, offset)?;
            offset += chunk.len() as u64;
            Ok(())
        })?;

        self.pieces = vec![Piece {
            start: 0,
            source: Source::OutcomeFile,
        }];
        self.following = None;
        Ok(())
    }
}

impl Bytes for Output {
    fn size(&self) -> u64 {
        self.size
    }

    fn read_at(&self, mut offset: u64, mut buffer: &mut [u8]) -> io::Result<()> {
        while !buffer.is_empty() {
            let index = self.pieces.partition_point(|piece| piece.start <= offset) - 1;
            let length = (self.end_of_piece(index) - offset).min(buffer.len() as u64);
            let (part, rest) = buffer.split_at_mut(length as usize);

            let source = self.pieces[index].source_of(offset);
            match (source, &self.expected, &self.outcome_file) {
                (Source::Held(place), ..) => self.held.read_at(place, part)?,
                (Source::Expected(place), Some(expected), _) => expected.read_at(place, part)?,
                (Source::OutcomeFile, _, Some(outcome_file)) => {
                    sys::read_exact_at(outcome_file, part, offset)?
                }
                _ => return Err(Objection::OutputLost.into()),
            }

            offset += length;
            buffer = rest;
        }
        Ok(())
    }
}

fn leading_blanks(bytes: &[u8]) -> usize {
    bytes.iter().take_while(|&&byte| is_space(byte)).count()
}

fn create_anew(path: &Path) -> io::Result<File> {
    // ext4 writes a file to disk at once if it was truncated, but not if it is new.
    let _ = fs::remove_file(path);
    File::create_new(path)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::compare::tests::{near_pair, seeded};

    fn assert_kept(expected: &[u8], printed: &[u8], step: usize) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("expected");
        fs::write(&path, expected).unwrap();
        let expected_file = FileBytes::open(&path).unwrap();

        let mut output = Output::new(folder.path().join("output"), Some(expected_file));
        for chunk in printed.chunks(step) {
            output.push(chunk).unwrap();
        }

        let equal_pairs = expected.iter().zip(printed).take_while(|(a, b)| a == b);
        assert_eq!(output.same() as usize, equal_pairs.count());
        assert_eq!(output.is_identical(), expected == printed);
        let middle = printed.len() / 2;
        assert!(output.slice(middle as u64..u64::MAX).unwrap() == printed[middle..]);
        assert!(fs::read(output.materialize().unwrap()).unwrap() == printed);
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn every_byte_is_kept_however_it_arrives((expected, printed) in near_pair(12), step in 1..9usize) {
            assert_kept(&expected, &printed, step);
        }
    }

    #[test]
    fn many_pieces_and_long_blanks_move_to_the_file() {
        assert_kept(&b"12\r\n".repeat(100_000), &b"12 \n".repeat(100_000), 5000);
        assert_kept(
            b"1 2 3",
            &[&b"1"[..], &[b'\t'; 2 * MOST_HELD], b"2\n3"].concat(),
            5000,
        );
    }
}
