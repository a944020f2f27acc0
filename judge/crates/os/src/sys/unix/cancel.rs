//! Interruption, and waits that it cuts short.

use std::io::{self, PipeReader, PipeWriter, Write};
use std::net::{TcpListener, TcpStream};
use std::os::fd::AsFd;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use super::poll::{Want, wait_for};
use super::signals::is_ignored;

static RESUMPTIONS: AtomicU64 = AtomicU64::new(0);

/// How often the judge has been told to continue, as `fg` does after Ctrl-Z.
pub fn resumptions() -> u64 {
    RESUMPTIONS.load(Ordering::SeqCst)
}

/// A request to stop, which can be both checked and waited for.
#[derive(Clone)]
pub struct Cancel {
    interrupt: Arc<Latch>,
    own: Arc<Latch>,
}

/// A flag, with a pipe that becomes readable when it is set.
struct Latch {
    set: Arc<AtomicBool>,
    reader: PipeReader,
    writer: PipeWriter,
}

impl Latch {
    fn new() -> io::Result<Arc<Self>> {
        let (reader, writer) = io::pipe()?;
        Ok(Arc::new(Self {
            set: Arc::default(),
            reader,
            writer,
        }))
    }

    fn set(&self) {
        if !self.set.swap(true, Ordering::SeqCst) {
            let _ = (&self.writer).write(b"x");
        }
    }
}

impl Cancel {
    /// Is set by Ctrl-C, SIGTERM and a closed terminal.
    pub fn on_interrupt() -> io::Result<Self> {
        let interrupt = Latch::new()?;
        for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
            // `nohup` ignores SIGHUP on purpose.
            if signal == libc::SIGHUP && is_ignored(signal) {
                continue;
            }
            signal_hook::flag::register(signal, interrupt.set.clone())?;
            signal_hook::low_level::pipe::register(signal, interrupt.writer.try_clone()?)?;
        }

        // Past `ulimit -f`, a write should fail with an error that we can report.
        signal_hook::flag::register(libc::SIGXFSZ, Arc::default())?;

        let count = || _ = RESUMPTIONS.fetch_add(1, Ordering::SeqCst);
        // SAFETY: the handler only changes an atomic.
        unsafe { signal_hook::low_level::register(libc::SIGCONT, count) }?;

        Ok(Self {
            interrupt,
            own: Latch::new()?,
        })
    }

    /// One that leaves the signals of a test's process alone.
    pub fn without_signals() -> io::Result<Self> {
        Ok(Self {
            interrupt: Latch::new()?,
            own: Latch::new()?,
        })
    }

    /// One that is set by the same signals, but that [`Cancel::cancel`] sets alone.
    pub fn fresh(&self) -> io::Result<Self> {
        Ok(Self {
            interrupt: self.interrupt.clone(),
            own: Latch::new()?,
        })
    }

    pub fn cancel(&self) {
        self.own.set();
    }

    /// Does what Ctrl-C does.
    pub fn interrupt(&self) {
        self.interrupt.set();
    }

    pub fn is_set(&self) -> bool {
        self.interrupt.set.load(Ordering::SeqCst) || self.own.set.load(Ordering::SeqCst)
    }

    /// Returns early once it is set.
    pub fn sleep(&self, time: Duration) {
        if wait_for(self.wants(), Some(time)).is_err() {
            std::thread::sleep(time);
        }
    }

    /// Tells which listeners have a connection to accept. None has, after the timeout or once it is set.
    pub fn wait_for_connection(
        &self,
        listeners: [Option<&TcpListener>; 2],
        timeout: Option<Duration>,
    ) -> io::Result<[bool; 2]> {
        let [first, second] = listeners.map(Want::read);
        let [interrupt, own] = self.wants();
        let [first, second, ..] = wait_for([first, second, interrupt, own], timeout)?;
        Ok([first, second])
    }

    /// Tells whether a read would return at once. It would not, after the timeout or once it is set.
    pub fn wait_for_bytes(&self, stream: &TcpStream, timeout: Duration) -> io::Result<bool> {
        let [interrupt, own] = self.wants();
        let wants = [Want::Read(stream.as_fd()), interrupt, own];
        let [has_bytes, ..] = wait_for(wants, Some(timeout))?;
        Ok(has_bytes)
    }

    /// One of these is ready once it is set.
    pub(in crate::sys) fn wants(&self) -> [Want<'_>; 2] {
        [
            Want::Read(self.interrupt.reader.as_fd()),
            Want::Read(self.own.reader.as_fd()),
        ]
    }
}
