//! Events, and waiting on several handles at once.

use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle, OwnedHandle};
use std::ptr::null;
use std::time::Duration;

use windows_sys::Win32::Foundation::{HANDLE, WAIT_FAILED, WAIT_OBJECT_0, WAIT_TIMEOUT};
use windows_sys::Win32::System::Threading::{
    CreateEventW, INFINITE, ResetEvent, SetEvent, WaitForMultipleObjects, WaitForSingleObject,
};

use super::calls::own;

/// A flag that can be waited for. It stays set until it is reset.
pub struct Event(OwnedHandle);

impl Event {
    pub fn new() -> io::Result<Self> {
        // SAFETY: both pointers may be null, and the handle is new.
        unsafe { own(CreateEventW(null(), 1, 0, null())) }.map(Self)
    }

    pub fn set(&self) {
        // SAFETY: the handle is open.
        unsafe { SetEvent(self.0.as_raw_handle()) };
    }

    pub fn reset(&self) {
        // SAFETY: the handle is open.
        unsafe { ResetEvent(self.0.as_raw_handle()) };
    }

    pub fn want(&self) -> Want<'_> {
        Want::Handle(self.0.as_handle())
    }
}

impl AsRawHandle for Event {
    fn as_raw_handle(&self) -> HANDLE {
        self.0.as_raw_handle()
    }
}

#[derive(Clone, Copy)]
pub enum Want<'a> {
    /// An event, or the end of a process.
    Handle(BorrowedHandle<'a>),
    Nothing,
}

impl<'a> Want<'a> {
    fn handle(self) -> Option<BorrowedHandle<'a>> {
        match self {
            Self::Handle(handle) => Some(handle),
            Self::Nothing => None,
        }
    }
}

fn is_set(handle: BorrowedHandle) -> bool {
    // SAFETY: the handle is open.
    unsafe { WaitForSingleObject(handle.as_raw_handle(), 0) == WAIT_OBJECT_0 }
}

/// Tells which are set. None is, after a timeout. There must be something to wait for.
pub fn wait_for<const N: usize>(
    wants: [Want; N],
    timeout: Option<Duration>,
) -> io::Result<[bool; N]> {
    let wants = wants.map(Want::handle);
    let present = wants.iter().flatten();
    let handles: Vec<HANDLE> = present.map(AsRawHandle::as_raw_handle).collect();
    let milliseconds = match timeout {
        Some(timeout) => u32::try_from(timeout.as_micros().div_ceil(1000)).unwrap_or(INFINITE - 1),
        None => INFINITE,
    };

    // SAFETY: the list holds that many open handles.
    match unsafe { WaitForMultipleObjects(handles.len() as u32, handles.as_ptr(), 0, milliseconds) }
    {
        WAIT_FAILED => Err(io::Error::last_os_error()),
        WAIT_TIMEOUT => Ok([false; N]),
        // The call names only the first, so a flood on one pipe would hide all that follows it.
        _ => Ok(wants.map(|want| want.is_some_and(is_set))),
    }
}
