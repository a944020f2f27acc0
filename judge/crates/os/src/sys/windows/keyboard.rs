//! What the user types, or pipes to the judge.
//!
//! Windows cannot tell whether a read from a console or an inherited pipe would block, so a thread
//! does the reading.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::cancel::Cancel;
use super::poll::{Event, Want, wait_for};

const PIECE: usize = 64 * 1024;

pub struct Keyboard {
    source: Arc<Source>,
    is_terminal: bool,
    has_ended: bool,
}

/// Passes pieces from the reading thread, which reads only when one is wanted.
struct Source {
    tray: Mutex<InputSlot>,
    is_wanted: Condvar,
    has_piece: Event,
}

#[derive(Default)]
struct InputSlot {
    is_wanted: bool,
    /// An empty one is the end of the input.
    piece: Option<io::Result<VecDeque<u8>>>,
}

impl Source {
    fn reading(input: impl Read + Send + 'static, is_terminal: bool) -> io::Result<Arc<Self>> {
        let source = Arc::new(Self {
            tray: Mutex::default(),
            is_wanted: Condvar::new(),
            has_piece: Event::new()?,
        });
        let served = source.clone();
        std::thread::Builder::new().spawn(move || served.serve(input, is_terminal))?;
        Ok(source)
    }

    fn tray(&self) -> MutexGuard<'_, InputSlot> {
        self.tray.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn serve(&self, mut input: impl Read, is_terminal: bool) {
        let mut buffer = vec![0; PIECE];
        loop {
            drop(
                self.is_wanted
                    .wait_while(self.tray(), |tray| !tray.is_wanted),
            );
            let piece = input.read(&mut buffer).map(|length| {
                let mut piece = VecDeque::from(buffer[..length].to_vec());
                // The Enter key gives CRLF, which a saved case should not have.
                piece.retain(|&byte| !is_terminal || byte != b'\r');
                piece
            });
            let mut tray = self.tray();
            tray.piece = Some(piece);
            tray.is_wanted = false;
            self.has_piece.set();
        }
    }

    /// Has the next piece read, unless one is waiting.
    fn want(&self) -> Want<'_> {
        let mut tray = self.tray();
        if tray.piece.is_none() {
            tray.is_wanted = true;
            self.is_wanted.notify_one();
        }
        self.has_piece.want()
    }

    fn take(&self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut tray = self.tray();
        self.has_piece.reset();
        let mut piece = tray.piece.take().transpose()?.unwrap_or_default();
        let length = piece.read(buffer)?;
        if !piece.is_empty() {
            tray.piece = Some(Ok(piece));
            self.has_piece.set();
        }
        Ok(length)
    }
}

impl Keyboard {
    /// All share one thread, so that a line which an earlier reader still awaited goes to a later one.
    pub fn stdin() -> io::Result<Self> {
        static SHARED: Mutex<Option<Arc<Source>>> = Mutex::new(None);
        let is_terminal = io::stdin().is_terminal();
        let source = match &mut *SHARED.lock().unwrap_or_else(PoisonError::into_inner) {
            Some(source) => source.clone(),
            // The standard library reads a console as Unicode, whatever its code page.
            absent => absent
                .insert(Source::reading(io::stdin(), is_terminal)?)
                .clone(),
        };
        Ok(Self::of(source, is_terminal))
    }

    /// A named pipe or a device.
    pub fn open(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        let is_terminal = file.is_terminal();
        Ok(Self::of(Source::reading(file, is_terminal)?, is_terminal))
    }

    /// The console that the judge was started from, even if its stdin is something else.
    pub fn terminal() -> Option<Self> {
        if io::stdin().is_terminal() {
            return Self::stdin().ok();
        }
        // A service or a CI job has a console too, which nobody sees.
        if !io::stderr().is_terminal() {
            return None;
        }
        Self::open(Path::new(r"\\.\CONIN$")).ok()
    }

    fn of(source: Arc<Source>, is_terminal: bool) -> Self {
        Self {
            source,
            is_terminal,
            has_ended: false,
        }
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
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
                let length = self.source.take(buffer)?;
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
        self.source.want()
    }
}
