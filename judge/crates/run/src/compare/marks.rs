//! Text that Windows saved with a byte-order mark.

use std::io::{self, Write};

use encoding_rs::Encoding;
use judge_model::ByteOrderMark;

use super::{Bytes, FileBytes, Suffix};

/// No other mark is longer.
pub const UTF8_MARK_BYTES: u64 = 3;

/// The mark that a text starts with.
pub fn mark_of(text: &[u8]) -> Option<ByteOrderMark> {
    let (encoding, _) = Encoding::for_bom(text)?;
    if encoding == encoding_rs::UTF_8 {
        Some(ByteOrderMark::Utf8)
    } else {
        Some(ByteOrderMark::Utf16)
    }
}

pub fn read_mark(bytes: &dyn Bytes) -> io::Result<Option<ByteOrderMark>> {
    Ok(mark_of(&bytes.slice(0..UTF8_MARK_BYTES)?))
}

/// The same text as UTF-8 without a mark. Bytes without a mark stay as they are.
pub fn decoded(bytes: &dyn Bytes) -> io::Result<Box<dyn Bytes + '_>> {
    without_mark(bytes, read_mark(bytes)?)
}

/// [`decoded`], for bytes whose mark is known.
pub fn without_mark(
    bytes: &dyn Bytes,
    mark: Option<ByteOrderMark>,
) -> io::Result<Box<dyn Bytes + '_>> {
    Ok(match mark {
        None => Box::new(Suffix::new(bytes, 0)),
        Some(ByteOrderMark::Utf8) => Box::new(Suffix::new(bytes, UTF8_MARK_BYTES)),
        Some(ByteOrderMark::Utf16) => Box::new(copy_utf16_as_utf8(bytes)?),
    })
}

fn copy_utf16_as_utf8(bytes: &dyn Bytes) -> io::Result<FileBytes> {
    let mut copy = FileBytes {
        file: tempfile::tempfile()?,
        size: 0,
    };
    // This decoder drops the mark, and takes the order of bytes from it.
    let mut decoder = encoding_rs::UTF_16LE.new_decoder();
    let mut convert = |chunk: &[u8], is_last: bool| {
        // Two bytes of UTF-16 never need more than three of UTF-8.
        let mut text = String::with_capacity(chunk.len() * 2 + 16);
        let _ = decoder.decode_to_string(chunk, &mut text, is_last);
        copy.size += text.len() as u64;
        copy.file.write_all(text.as_bytes())
    };
    bytes.for_chunks(0..bytes.size(), &mut |chunk| convert(chunk, false))?;
    convert(&[], true)?;
    Ok(copy)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_mark_is_dropped_and_its_encoding_read() {
        let texts: [&[u8]; 4] = [
            b"1\xe4\xb9\x9d",
            b"\xef\xbb\xbf1\xe4\xb9\x9d",
            b"\xff\xfe1\x00\x5d\x4e",
            b"\xfe\xff\x001\x4e\x5d",
        ];
        for text in texts {
            let text = text.to_vec();
            let plain = decoded(&text).unwrap().slice(0..16).unwrap();
            assert_eq!(plain, "1九".as_bytes());
        }
    }
}
