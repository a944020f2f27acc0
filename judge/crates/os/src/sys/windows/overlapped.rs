//! The judge's end of a pipe, whose reads and writes go on while the judge waits for other things.
//!
//! An anonymous pipe cannot do that, so each is a named pipe with a name that is used once.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::{AsRawHandle, OwnedHandle};
use std::ptr::{null, null_mut};

use windows_sys::Win32::Foundation::{
    ERROR_IO_INCOMPLETE, ERROR_IO_PENDING, GENERIC_READ, GENERIC_WRITE,
};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_FLAG_FIRST_PIPE_INSTANCE, FILE_FLAG_OVERLAPPED, FILE_READ_ATTRIBUTES,
    FILE_WRITE_ATTRIBUTES, PIPE_ACCESS_INBOUND, PIPE_ACCESS_OUTBOUND, ReadFile, WriteFile,
};
use windows_sys::Win32::System::IO::{CancelIoEx, GetOverlappedResult, OVERLAPPED};
use windows_sys::Win32::System::Pipes::{CreateNamedPipeW, PIPE_REJECT_REMOTE_CLIENTS};

use super::calls::{check, own, wide};
use super::errors::code_of;
use super::poll::{Event, Want};

const PIPE_SIZE: usize = 64 * 1024;

pub struct PipeEnd {
    handle: OwnedHandle,
    done: Event,
    /// The system writes to both while an operation is under way, so neither may move.
    state: Box<OVERLAPPED>,
    buffer: Box<[u8]>,
    is_under_way: bool,
}

impl PipeEnd {
    /// One to read from, and the end that a program writes to.
    pub fn inbound() -> io::Result<(Self, File)> {
        Self::new(PIPE_ACCESS_INBOUND, GENERIC_WRITE | FILE_READ_ATTRIBUTES)
    }

    /// One to write to, and the end that a program reads from.
    pub fn outbound() -> io::Result<(Self, File)> {
        Self::new(PIPE_ACCESS_OUTBOUND, GENERIC_READ | FILE_WRITE_ATTRIBUTES)
    }

    fn new(direction: u32, their_access: u32) -> io::Result<(Self, File)> {
        let random = RandomState::new().hash_one(());
        let name = format!(r"\\.\pipe\judge-{}-{random:x}", std::process::id());
        let mode = direction | FILE_FLAG_FIRST_PIPE_INSTANCE | FILE_FLAG_OVERLAPPED;
        let (local, size) = (PIPE_REJECT_REMOTE_CLIENTS, PIPE_SIZE as u32);
        let wide_name = wide(&name);
        // SAFETY: the name ends in a NUL, and the handle is new.
        let handle = unsafe {
            own(CreateNamedPipeW(
                wide_name.as_ptr(),
                mode,
                local,
                1,
                size,
                size,
                0,
                null(),
            ))
        }?;
        let theirs = File::options().access_mode(their_access).open(&name)?;

        let ours = Self {
            handle,
            done: Event::new()?,
            state: Box::default(),
            buffer: vec![0; PIPE_SIZE].into(),
            is_under_way: false,
        };
        Ok((ours, theirs))
    }

    pub fn is_under_way(&self) -> bool {
        self.is_under_way
    }

    pub fn start_read(&mut self) -> io::Result<()> {
        let (handle, state) = self.prepare();
        let buffer = self.buffer.as_mut_ptr();
        // SAFETY: the buffer and the state stay where they are until the operation has ended.
        self.note_start(unsafe { ReadFile(handle, buffer, PIPE_SIZE as u32, null_mut(), state) })
    }

    pub fn start_write(&mut self, bytes: &[u8]) -> io::Result<()> {
        let (handle, state) = self.prepare();
        self.buffer[..bytes.len()].copy_from_slice(bytes);
        let (buffer, length) = (self.buffer.as_ptr(), bytes.len() as u32);
        // SAFETY: as for a read.
        self.note_start(unsafe { WriteFile(handle, buffer, length, null_mut(), state) })
    }

    fn prepare(&mut self) -> (*mut std::ffi::c_void, *mut OVERLAPPED) {
        assert!(!self.is_under_way);
        *self.state = OVERLAPPED {
            hEvent: self.done.as_raw_handle(),
            ..OVERLAPPED::default()
        };
        (self.handle.as_raw_handle(), &raw mut *self.state)
    }

    fn note_start(&mut self, succeeded: i32) -> io::Result<()> {
        match check(succeeded) {
            Err(error) if code_of(&error) != ERROR_IO_PENDING => {
                // Whoever waits must come and learn of it.
                self.done.set();
                return Err(error);
            }
            _ => self.is_under_way = true,
        }
        Ok(())
    }

    /// How many bytes the operation has moved, once it has ended.
    pub fn outcome(&mut self) -> Option<io::Result<usize>> {
        match self.result(false) {
            Err(error) if code_of(&error) == ERROR_IO_INCOMPLETE => None,
            ended => {
                self.is_under_way = false;
                Some(ended)
            }
        }
    }

    /// Ends the operation now. It may have succeeded just before.
    pub fn cut_short(&mut self) -> io::Result<usize> {
        // SAFETY: the state is that of an operation on this handle.
        unsafe { CancelIoEx(self.handle.as_raw_handle(), &*self.state) };
        let ended = self.result(true);
        self.is_under_way = false;
        ended
    }

    fn result(&self, waits: bool) -> io::Result<usize> {
        let (handle, mut length) = (self.handle.as_raw_handle(), 0);
        // SAFETY: the state is that of an operation on this handle.
        check(unsafe { GetOverlappedResult(handle, &*self.state, &mut length, waits.into()) })?;
        Ok(length as usize)
    }

    /// What the last read brought, and older bytes after that.
    pub fn received(&self) -> &[u8] {
        assert!(!self.is_under_way);
        &self.buffer
    }

    /// Ready unless an operation is under way.
    pub fn want(&self) -> Want<'_> {
        self.done.want()
    }
}

impl Drop for PipeEnd {
    fn drop(&mut self) {
        if self.is_under_way {
            let _ = self.cut_short();
        }
    }
}
