//! A program's standard streams, as the judge sees them.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::OwnedFd;
use std::path::Path;
use std::time::Instant;

use judge_model::{Result, RunError};

use super::poll::{Want, never_block};
use crate::sys::native;

/// What a program is to read.
pub struct Stdin(pub(super) OwnedFd);

impl Stdin {
    /// Unlike [`open_regular`](crate::sys::open_regular), this leaves no flag for the program to see.
    pub fn file(path: &Path) -> io::Result<Self> {
        Ok(Self(File::open(path)?.into()))
    }

    /// A file's content, from which a program cannot learn the file's path.
    pub fn nameless_copy(path: &Path) -> io::Result<Self> {
        Ok(Self(native::nameless_copy(File::open(path)?)?.into()))
    }

    pub fn empty() -> io::Result<Self> {
        Self::file(Path::new("/dev/null"))
    }

    /// An input that the judge writes while the program runs.
    pub fn pipe() -> Result<(Self, InputPipe), RunError> {
        let (reader, writer) = io::pipe()?;
        never_block(&writer)?;
        Ok((Self(reader.into()), InputPipe::new(writer)))
    }
}

/// Where a program is to write.
pub struct Stdout(pub(super) PipeWriter);

/// A pipe to a program. Writing never blocks: what the program has no room for waits here.
pub struct InputPipe {
    writer: Option<PipeWriter>,
    backlog: VecDeque<u8>,
    read_while_behind: Option<Instant>,
}

impl InputPipe {
    fn new(writer: PipeWriter) -> Self {
        Self {
            writer: Some(writer),
            backlog: VecDeque::new(),
            read_while_behind: None,
        }
    }

    /// The bytes go out with the next [`InputPipe::deliver`].
    pub fn queue(&mut self, bytes: &[u8]) {
        self.backlog.extend(bytes);
    }

    /// Passes on as much as the program has room for. Once the pipe is closed, the backlog is dropped.
    pub fn deliver(&mut self) {
        while !self.backlog.is_empty() {
            let Some(writer) = &mut self.writer else {
                self.backlog.clear();
                return;
            };
            let (oldest, _) = self.backlog.as_slices();
            match writer.write(oldest) {
                Ok(length) => self.note_delivered(length),
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => return,
                Err(_) => self.close(),
            }
        }
    }

    fn note_delivered(&mut self, length: usize) {
        self.backlog.drain(..length);
        self.read_while_behind = if self.backlog.is_empty() {
            None
        } else {
            Some(Instant::now())
        };
    }

    /// How many bytes the program has not yet been given.
    pub fn backlog(&self) -> usize {
        self.backlog.len()
    }

    /// When the program last made room, if that still left a backlog.
    pub fn read_while_behind(&self) -> Option<Instant> {
        self.read_while_behind
    }

    pub fn close(&mut self) {
        self.writer = None;
    }

    pub(in crate::sys) fn want(&self) -> Want<'_> {
        if self.backlog.is_empty() {
            return Want::Nothing;
        }
        Want::write(self.writer.as_ref())
    }
}

pub struct OutputPipes {
    pub stdout: OutputPipe,
    pub stderr: OutputPipe,
}

/// A pipe from a program. It closes when a read finds its end.
pub struct OutputPipe {
    reader: Option<PipeReader>,
}

impl OutputPipe {
    /// The pipe, and the program's end of it.
    pub fn new() -> Result<(Self, Stdout), RunError> {
        let (reader, writer) = io::pipe()?;
        let reader = Some(reader);
        Ok((Self { reader }, Stdout(writer)))
    }

    pub fn is_closed(&self) -> bool {
        self.reader.is_none()
    }

    /// Reads once from a pipe that is [`Ready`](crate::sys::Ready).
    pub fn read<'a>(&mut self, buffer: &'a mut [u8]) -> Result<&'a [u8], RunError> {
        let Some(reader) = &mut self.reader else {
            return Ok(&[]);
        };
        let length = match reader.read(buffer) {
            Ok(length) => length,
            // Only a pipe that is being drained does not block.
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => 0,
            Err(error) => return Err(error.into()),
        };
        if length == 0 {
            self.reader = None;
        }
        Ok(&buffer[..length])
    }

    /// Reads what an ended program left. A process that escaped the portable runner may still hold the pipe.
    pub fn drain(
        &mut self,
        buffer: &mut [u8],
        mut keep: impl FnMut(&[u8]) -> Result<()>,
    ) -> Result<()> {
        const MORE_THAN_A_PIPE_HOLDS: usize = 64 << 20;
        if let Some(reader) = &self.reader {
            never_block(reader).map_err(RunError::from)?;
        }

        let mut total = 0;
        while !self.is_closed() && total < MORE_THAN_A_PIPE_HOLDS {
            let bytes = self.read(buffer)?;
            total += bytes.len();
            keep(bytes)?;
        }
        Ok(())
    }

    /// Lets a program that prints a lot run longer between switches to the judge.
    pub fn widen(&self) {
        if let Some(reader) = &self.reader {
            native::widen_pipe(reader);
        }
    }

    pub(in crate::sys) fn want(&self) -> Want<'_> {
        Want::read(self.reader.as_ref())
    }
}

/// Whether our own stdout is a pipe or a socket that nobody reads any more.
pub fn has_stdout_lost_its_reader() -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    let stdout = std::io::stdout();
    // macOS tells of a closed end only to those who ask for something.
    let mut entries = [PollFd::new(&stdout, PollFlags::OUT)];
    poll(&mut entries, Some(&Timespec::default())).is_ok()
        && entries[0]
            .revents()
            .intersects(PollFlags::ERR | PollFlags::HUP)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_does_not_fit_waits_and_arrives_in_order() {
        let (Stdin(reader), mut pipe) = Stdin::pipe().unwrap();
        let mut reader = File::from(reader);
        let sent: Vec<u8> = (0..=250).cycle().take(3 << 20).collect();
        pipe.queue(&sent);
        pipe.deliver();
        assert!(pipe.backlog() > 0 && pipe.read_while_behind().is_some());

        let mut received = Vec::<u8>::new();
        while received.len() < sent.len() {
            let mut buffer = [0; 1 << 16];
            let length = reader.read(&mut buffer).unwrap();
            received.extend(&buffer[..length]);
            pipe.deliver();
        }
        assert!(received == sent);
        assert_eq!((pipe.backlog(), pipe.read_while_behind()), (0, None));
    }

    #[test]
    fn draining_does_not_wait_for_a_writer_that_stays() {
        let (mut pipe, Stdout(mut writer)) = OutputPipe::new().unwrap();
        writer.write_all(b"last words").unwrap();

        let mut kept = Vec::<u8>::new();
        let keep = |bytes: &[u8]| {
            kept.extend(bytes);
            Ok(())
        };
        pipe.drain(&mut [0; 4], keep).unwrap();
        assert_eq!(kept, b"last words");
        assert!(pipe.is_closed());
    }
}
