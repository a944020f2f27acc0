//! What the user types, or pipes to the judge.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::os::fd::AsFd;
use std::path::Path;

use super::cancel::Cancel;
use super::poll::{Want, wait_for};

/// It is not buffered, so that no line is taken that was meant for a later reader.
pub struct Keyboard {
    file: File,
    has_ended: bool,
}

impl Keyboard {
    pub fn stdin() -> io::Result<Self> {
        Ok(Self::of(io::stdin().as_fd().try_clone_to_owned()?.into()))
    }

    /// A named pipe or a device.
    pub fn open(path: &Path) -> io::Result<Self> {
        File::open(path).map(Self::of)
    }

    /// The terminal that the judge was started from, even if its stdin is something else.
    pub fn terminal() -> Option<Self> {
        match Self::stdin() {
            Ok(stdin) if stdin.is_terminal() => Some(stdin),
            _ => Self::open(Path::new("/dev/tty")).ok(),
        }
    }

    fn of(file: File) -> Self {
        let has_ended = false;
        Self { file, has_ended }
    }

    pub fn is_terminal(&self) -> bool {
        self.file.is_terminal()
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// Waits for some bytes; from a terminal, a line. There are none at the end, or once `cancel` is set.
    pub fn read<'a>(&mut self, buffer: &'a mut [u8], cancel: &Cancel) -> io::Result<&'a [u8]> {
        let [interrupt, own] = cancel.wants();
        while !self.has_ended && !cancel.is_set() {
            let [has_bytes, ..] = wait_for([self.want(), interrupt, own], None)?;
            if has_bytes {
                let length = self.file.read(buffer)?;
                self.has_ended = length == 0;
                return Ok(&buffer[..length]);
            }
        }
        Ok(&[])
    }

    pub(in crate::sys) fn want(&self) -> Want<'_> {
        if self.has_ended {
            return Want::Nothing;
        }
        Want::Read(self.file.as_fd())
    }
}
