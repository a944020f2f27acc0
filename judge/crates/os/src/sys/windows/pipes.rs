//! A program's standard streams, as the judge sees them.

use std::collections::VecDeque;
use std::fs::File;
use std::io;
use std::ops::Range;
use std::path::Path;
use std::time::Instant;

use judge_model::{Result, RunError};
use windows_sys::Win32::Foundation::{ERROR_BROKEN_PIPE, ERROR_OPERATION_ABORTED};

use super::errors::code_of;
use super::overlapped::PipeEnd;
use super::poll::Want;

/// A write ends only once all of it has found room, so small ones show sooner that a program reads.
const MOST_PER_WRITE: usize = 4096;

/// What a program is to read.
pub struct Stdin(pub(super) File);

impl Stdin {
    pub fn file(path: &Path) -> io::Result<Self> {
        File::open(path).map(Self)
    }

    /// Without a sandbox, a program can find the cases anyway.
    pub fn nameless_copy(path: &Path) -> io::Result<Self> {
        Self::file(path)
    }

    pub fn empty() -> io::Result<Self> {
        Self::file(Path::new(r"\\.\NUL"))
    }

    /// An input that the judge writes while the program runs.
    pub fn pipe() -> Result<(Self, InputPipe), RunError> {
        let (ours, theirs) = PipeEnd::outbound()?;
        let pipe = InputPipe {
            writer: Some(ours),
            backlog: VecDeque::new(),
            read_while_behind: None,
        };
        Ok((Self(theirs), pipe))
    }
}

/// Where a program is to write.
pub struct Stdout(pub(super) File);

/// A pipe to a program. Writing never blocks: what the program has no room for waits here.
pub struct InputPipe {
    writer: Option<PipeEnd>,
    /// It starts with the bytes that are being written.
    backlog: VecDeque<u8>,
    read_while_behind: Option<Instant>,
}

impl InputPipe {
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
            let piece = &oldest[..oldest.len().min(MOST_PER_WRITE)];
            if !writer.is_under_way() && writer.start_write(piece).is_err() {
                self.close();
                continue;
            }
            match writer.outcome() {
                None => return,
                Some(Ok(length)) => self.note_delivered(length),
                Some(Err(_)) => self.close(),
            }
        }
    }

    fn note_delivered(&mut self, length: usize) {
        self.backlog.drain(..length);
        self.read_while_behind = (!self.backlog.is_empty()).then(Instant::now);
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
        self.writer.as_ref().map_or(Want::Nothing, PipeEnd::want)
    }
}

pub struct OutputPipes {
    pub stdout: OutputPipe,
    pub stderr: OutputPipe,
}

/// A pipe from a program. It closes when a read finds its end.
///
/// While it is open, either a read is under way or the last one's bytes wait to be taken.
pub struct OutputPipe {
    reader: Option<PipeEnd>,
    untaken: Range<usize>,
}

impl OutputPipe {
    /// The pipe, and the program's end of it.
    pub fn new() -> Result<(Self, Stdout), RunError> {
        Ok(Self::open()?)
    }

    pub(super) fn open() -> io::Result<(Self, Stdout)> {
        let (mut ours, theirs) = PipeEnd::inbound()?;
        ours.start_read()?;
        let pipe = Self {
            reader: Some(ours),
            untaken: 0..0,
        };
        Ok((pipe, Stdout(theirs)))
    }

    pub fn is_closed(&self) -> bool {
        self.reader.is_none()
    }

    /// Reads once from a pipe that is [`Ready`](crate::sys::Ready).
    pub fn read<'a>(&mut self, buffer: &'a mut [u8]) -> Result<&'a [u8], RunError> {
        Ok(self.take(buffer, false)?)
    }

    /// With `is_draining`, a pipe that is empty for now counts as ended.
    pub(super) fn take<'a>(
        &mut self,
        buffer: &'a mut [u8],
        is_draining: bool,
    ) -> io::Result<&'a [u8]> {
        let Some(reader) = &mut self.reader else {
            return Ok(&[]);
        };
        if reader.is_under_way() {
            let outcome = match reader.outcome() {
                Some(outcome) => outcome,
                None if is_draining => reader.cut_short(),
                None => return Ok(&[]),
            };
            match outcome {
                Ok(length) => self.untaken = 0..length,
                Err(error) => return self.close_after(error).map(|()| &[][..]),
            }
        }

        let length = self.untaken.len().min(buffer.len());
        buffer[..length].copy_from_slice(&reader.received()[self.untaken.start..][..length]);
        self.untaken.start += length;
        if self.untaken.is_empty()
            && let Err(error) = reader.start_read()
        {
            self.close_after(error)?;
        }
        Ok(&buffer[..length])
    }

    /// Windows tells of a pipe's end by an error.
    fn close_after(&mut self, error: io::Error) -> io::Result<()> {
        self.reader = None;
        match code_of(&error) {
            ERROR_BROKEN_PIPE | ERROR_OPERATION_ABORTED => Ok(()),
            _ => Err(error),
        }
    }

    /// Reads what an ended program left.
    pub fn drain(
        &mut self,
        buffer: &mut [u8],
        mut keep: impl FnMut(&[u8]) -> Result<()>,
    ) -> Result<()> {
        const MORE_THAN_A_PIPE_HOLDS: usize = 64 << 20;
        let mut total = 0;
        while !self.is_closed() && total < MORE_THAN_A_PIPE_HOLDS {
            let bytes = self.take(buffer, true).map_err(RunError::from)?;
            total += bytes.len();
            keep(bytes)?;
        }
        Ok(())
    }

    /// A pipe keeps the size that it was made with.
    pub fn widen(&self) {}

    pub(in crate::sys) fn want(&self) -> Want<'_> {
        self.reader.as_ref().map_or(Want::Nothing, PipeEnd::want)
    }
}

/// Whether our own stdout is a pipe that nobody reads any more.
pub fn has_stdout_lost_its_reader() -> bool {
    use std::os::windows::io::AsRawHandle;
    use windows_sys::Wdk::Storage::FileSystem::{
        FILE_PIPE_CONNECTED_STATE, FILE_PIPE_LOCAL_INFORMATION, FilePipeLocalInformation,
        NtQueryInformationFile,
    };
    let (mut status, mut pipe) = (Default::default(), FILE_PIPE_LOCAL_INFORMATION::default());
    let (stdout, size) = (std::io::stdout().as_raw_handle(), size_of_val(&pipe) as u32);
    // SAFETY: the struct is the one for this class of information, and has that size.
    let answer = unsafe {
        NtQueryInformationFile(
            stdout,
            &mut status,
            (&raw mut pipe).cast(),
            size,
            FilePipeLocalInformation,
        )
    };
    answer == 0 && pipe.NamedPipeState != FILE_PIPE_CONNECTED_STATE
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};

    use super::*;

    #[test]
    fn what_does_not_fit_waits_and_arrives_in_order() {
        let (Stdin(mut reader), mut pipe) = Stdin::pipe().unwrap();
        let sent: Vec<u8> = (0..=250).cycle().take(3 << 20).collect();
        pipe.queue(&sent);
        pipe.deliver();
        assert!(pipe.backlog() > 0 && pipe.read_while_behind().is_some());

        let receiver = std::thread::spawn(move || {
            let mut received = Vec::new();
            reader.read_to_end(&mut received).map(|_| received)
        });
        while pipe.backlog() > 0 {
            super::super::poll::wait_for([pipe.want()], None).unwrap();
            pipe.deliver();
        }
        pipe.close();
        assert!(receiver.join().unwrap().unwrap() == sent);
    }

    #[test]
    fn draining_does_not_wait_for_a_writer_that_stays() {
        let (mut pipe, Stdout(mut writer)) = OutputPipe::new().unwrap();
        writer.write_all(b"last ").unwrap();
        writer.write_all(b"words").unwrap();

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
