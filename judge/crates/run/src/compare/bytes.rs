//! Bytes that are too many to hold, read piece by piece.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::path::Path;

use judge_os::sys;

/// Small enough that a piece of each side stays in the processor's cache.
pub const CHUNK: usize = 64 * 1024;

pub trait Bytes {
    fn size(&self) -> u64;

    /// Fills the whole buffer from a place within [`Bytes::size`].
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()>;

    /// The part of a range that exists.
    fn slice(&self, range: Range<u64>) -> io::Result<Vec<u8>> {
        let length = range.end.min(self.size()).saturating_sub(range.start);
        let mut bytes = vec![0; length as usize];
        if !bytes.is_empty() {
            self.read_at(range.start, &mut bytes)?;
        }
        Ok(bytes)
    }

    /// Visits a range in order.
    fn for_chunks(
        &self,
        range: Range<u64>,
        visit: &mut dyn FnMut(&[u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        let length_from = |offset: u64| range.end.saturating_sub(offset).min(CHUNK as u64) as usize;
        let mut buffer = vec![0; length_from(range.start)];
        for offset in range.clone().step_by(CHUNK) {
            let chunk = &mut buffer[..length_from(offset)];
            self.read_at(offset, chunk)?;
            visit(chunk)?;
        }
        Ok(())
    }

    fn copy_to(&self, writer: &mut dyn io::Write) -> io::Result<()> {
        self.for_chunks(0..self.size(), &mut |chunk| writer.write_all(chunk))
    }
}

impl Bytes for Vec<u8> {
    fn size(&self) -> u64 {
        self.len() as u64
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        buffer.copy_from_slice(&self[offset as usize..][..buffer.len()]);
        Ok(())
    }
}

pub struct FileBytes {
    pub file: File,
    pub size: u64,
}

impl FileBytes {
    pub fn open(path: &Path) -> io::Result<Self> {
        sys::open_regular(path).map(|(file, size)| Self { file, size })
    }
}

impl Bytes for FileBytes {
    fn size(&self) -> u64 {
        self.size
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        sys::read_exact_at(&self.file, buffer, offset)
    }
}

/// Other bytes from an offset on.
pub struct Suffix<'a> {
    whole: &'a dyn Bytes,
    start: u64,
}

impl<'a> Suffix<'a> {
    pub fn new(whole: &'a dyn Bytes, start: u64) -> Self {
        Self { whole, start }
    }
}

impl Bytes for Suffix<'_> {
    fn size(&self) -> u64 {
        self.whole.size() - self.start
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        self.whole.read_at(self.start + offset, buffer)
    }
}

/// How many leading bytes are equal.
pub fn common_prefix(left: &[u8], right: &[u8]) -> usize {
    // Comparing slices is `memcmp`, which is vectorised; smaller blocks then close in.
    let mut length = equal_blocks(left, right, 1024);
    length += equal_blocks(&left[length..], &right[length..], 16);
    let rest = left[length..].iter().zip(&right[length..]);
    length + rest.take_while(|(left, right)| left == right).count()
}

/// How many bytes the equal leading blocks of one size hold.
#[inline]
fn equal_blocks(left: &[u8], right: &[u8], size: usize) -> usize {
    let blocks = left.chunks_exact(size).zip(right.chunks_exact(size));
    size * blocks.take_while(|(left, right)| left == right).count()
}
