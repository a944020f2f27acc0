//! How much memory an executable's global variables take, whether or not it touches them.

use std::path::Path;

use judge_model::Program;
use judge_os::files;

/// The headers lie at the start of the file.
const HEADER_BYTES: u64 = 4096;

/// None for a program that an interpreter runs, or in a format that we cannot read.
pub fn static_size(program: &Program) -> Option<u64> {
    let executable = Path::new(program.argv.first()?);
    if program.has_checks || !program.own_files.iter().any(|file| file == executable) {
        return None;
    }
    let header = files::head(executable, HEADER_BYTES);
    writable_in_elf(&header)
}

/// A little-endian number.
fn number(header: &[u8], offset: usize, bytes: usize) -> Option<u64> {
    let digits = header.get(offset..offset.checked_add(bytes)?)?.iter().rev();
    Some(digits.fold(0, |sum, &digit| sum << 8 | u64::from(digit)))
}

fn writable_in_elf(header: &[u8]) -> Option<u64> {
    const MAGIC_OF_64_BITS_LITTLE_ENDIAN: &[u8] = b"\x7fELF\x02\x01";
    const LOADED: u64 = 1;
    const WRITABLE: u64 = 2;
    if !header.starts_with(MAGIC_OF_64_BITS_LITTLE_ENDIAN) {
        return None;
    }
    let table = number(header, 0x20, 8)?.min(HEADER_BYTES);
    let (entry_size, entries) = (number(header, 0x36, 2)?, number(header, 0x38, 2)?);

    let mut size = 0_u64;
    for index in 0..entries {
        let entry = (table + index * entry_size) as usize;
        let (kind, flags) = (number(header, entry, 4)?, number(header, entry + 4, 4)?);
        if kind == LOADED && flags & WRITABLE != 0 {
            size = size.saturating_add(number(header, entry + 0x28, 8)?);
        }
    }
    Some(size)
}
