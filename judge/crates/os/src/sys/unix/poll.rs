//! Waiting on several descriptors at once.

use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::time::Duration;

#[derive(Clone, Copy)]
pub enum Want<'a> {
    Read(BorrowedFd<'a>),
    Write(BorrowedFd<'a>),
    Nothing,
}

impl<'a> Want<'a> {
    pub fn read(stream: Option<&'a impl AsFd>) -> Self {
        stream.map_or(Self::Nothing, |stream| Self::Read(stream.as_fd()))
    }

    pub fn write(stream: Option<&'a impl AsFd>) -> Self {
        stream.map_or(Self::Nothing, |stream| Self::Write(stream.as_fd()))
    }

    fn entry(self) -> libc::pollfd {
        let (fd, events) = match self {
            Self::Read(stream) => (stream.as_raw_fd(), libc::POLLIN),
            Self::Write(stream) => (stream.as_raw_fd(), libc::POLLOUT),
            Self::Nothing => (-1, 0),
        };
        libc::pollfd {
            fd,
            events,
            revents: 0,
        }
    }
}

/// Tells which streams are ready or closed. None is, after a timeout or a signal.
pub fn wait_for<const N: usize>(
    wants: [Want; N],
    timeout: Option<Duration>,
) -> io::Result<[bool; N]> {
    const FOR_EVER: i32 = -1;
    let mut entries = wants.map(Want::entry);
    let milliseconds = match timeout {
        Some(timeout) => i32::try_from(timeout.as_micros().div_ceil(1000)).unwrap_or(i32::MAX),
        None => FOR_EVER,
    };

    // SAFETY: the array holds N entries, and `poll` skips those with a negative descriptor.
    if unsafe { libc::poll(entries.as_mut_ptr(), N as libc::nfds_t, milliseconds) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    Ok(entries.map(|entry| entry.revents != 0))
}

pub fn never_block(stream: impl AsFd) -> io::Result<()> {
    Ok(rustix::io::ioctl_fionbio(stream, true)?)
}
