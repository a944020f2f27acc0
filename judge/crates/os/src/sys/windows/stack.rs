//! A program's stack has the size that its file asks for, which compilers set to a megabyte or two.

use std::fs::File;
use std::io;
use std::path::Path;

use super::files::{patiently, read_exact_at, write_all_at};

/// This is address space only. What a program uses of it counts against its memory limit.
const STACK_OF_64_BITS: u64 = 2 << 30;
/// Every thread reserves as much, out of 2 GiB.
const STACK_OF_32_BITS: u32 = 256 << 20;

/// Where the file says at which offset its PE header lies.
const HEADER_POINTER: u64 = 0x3c;
/// From the start of that header.
const FORMAT: usize = 24;
const STACK_RESERVE: u64 = 96;

/// Rewrites that size in an executable that we have built, whichever linker made it.
pub fn deepen_stack(executable: &Path) -> io::Result<()> {
    let file = patiently(|| File::options().read(true).write(true).open(executable))?;
    match find_header(&file) {
        Some((at, [0x0b, 0x02])) => write_all_at(&file, &STACK_OF_64_BITS.to_le_bytes(), at),
        Some((at, [0x0b, 0x01])) => write_all_at(&file, &STACK_OF_32_BITS.to_le_bytes(), at),
        _ => Ok(()),
    }
}

/// Where the size lies, and the number that tells its width. None for a script.
fn find_header(file: &File) -> Option<(u64, [u8; 2])> {
    let (mut start, mut pointer, mut header) = ([0; 2], [0; 4], [0; FORMAT + 2]);
    read_exact_at(file, &mut start, 0).ok()?;
    read_exact_at(file, &mut pointer, HEADER_POINTER).ok()?;
    let offset = u64::from(u32::from_le_bytes(pointer));
    read_exact_at(file, &mut header, offset).ok()?;
    let format = [header[FORMAT], header[FORMAT + 1]];
    (start == *b"MZ" && header.starts_with(b"PE\0\0")).then_some((offset + STACK_RESERVE, format))
}
