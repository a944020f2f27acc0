//! Interruption, and waits that it cuts short.

use std::io;
use std::net::{TcpListener, TcpStream};
use std::os::windows::io::{AsRawSocket, RawSocket};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use windows_sys::Win32::Networking::WinSock::{POLLRDNORM, SOCKET, WSAPOLLFD, WSAPoll};
use windows_sys::Win32::System::Console::{CTRL_CLOSE_EVENT, SetConsoleCtrlHandler};

use super::calls::check;
use super::poll::{Event, Want, wait_for};

/// Sockets and events cannot be awaited together, so a wait for sockets is cut into pieces.
const SOCKET_PATIENCE: Duration = Duration::from_millis(50);
/// Windows gives a process five seconds once its console is closed.
const TIME_TO_CLEAN_UP: Duration = Duration::from_secs(4);

static INTERRUPT: OnceLock<Arc<Latch>> = OnceLock::new();

/// Windows has nothing like Ctrl-Z and `fg`.
pub fn resumptions() -> u64 {
    0
}

/// A request to stop, which can be both checked and waited for.
#[derive(Clone)]
pub struct Cancel {
    interrupt: Arc<Latch>,
    own: Arc<Latch>,
}

struct Latch {
    is_set: AtomicBool,
    event: Event,
}

impl Latch {
    fn new() -> io::Result<Arc<Self>> {
        Ok(Arc::new(Self {
            is_set: AtomicBool::new(false),
            event: Event::new()?,
        }))
    }

    fn set(&self) {
        self.is_set.store(true, Ordering::SeqCst);
        self.event.set();
    }
}

/// Runs on a thread of its own.
extern "system" fn on_console_event(kind: u32) -> i32 {
    if let Some(interrupt) = INTERRUPT.get() {
        interrupt.set();
    }
    // After these, the process is ended as soon as we return.
    if kind >= CTRL_CLOSE_EVENT {
        std::thread::sleep(TIME_TO_CLEAN_UP);
    }
    1
}

impl Cancel {
    /// Is set by Ctrl-C, Ctrl-Break and a closed console.
    pub fn on_interrupt() -> io::Result<Self> {
        let new = Latch::new()?;
        let interrupt = INTERRUPT.get_or_init(|| new).clone();
        // SAFETY: the handler is a function, which lives as long as the process.
        check(unsafe { SetConsoleCtrlHandler(Some(on_console_event), 1) })?;
        Ok(Self {
            interrupt,
            own: Latch::new()?,
        })
    }

    /// One that leaves the console of a test's process alone.
    pub fn without_signals() -> io::Result<Self> {
        Ok(Self {
            interrupt: Latch::new()?,
            own: Latch::new()?,
        })
    }

    /// One that is set by the same keys, but that [`Cancel::cancel`] sets alone.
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
        self.interrupt.is_set.load(Ordering::SeqCst) || self.own.is_set.load(Ordering::SeqCst)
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
        let sockets = listeners.map(|listener| listener.map(AsRawSocket::as_raw_socket));
        self.wait_for_sockets(sockets, timeout.unwrap_or(Duration::MAX))
    }

    /// Tells whether a read would return at once. It would not, after the timeout or once it is set.
    pub fn wait_for_bytes(&self, stream: &TcpStream, timeout: Duration) -> io::Result<bool> {
        let [has_bytes] = self.wait_for_sockets([Some(stream.as_raw_socket())], timeout)?;
        Ok(has_bytes)
    }

    fn wait_for_sockets<const N: usize>(
        &self,
        sockets: [Option<RawSocket>; N],
        timeout: Duration,
    ) -> io::Result<[bool; N]> {
        let started = Instant::now();
        loop {
            let left = timeout.saturating_sub(started.elapsed());
            let ready = poll(sockets, left.min(SOCKET_PATIENCE))?;
            if ready.contains(&true) || left.is_zero() || self.is_set() {
                return Ok(ready);
            }
        }
    }

    /// One of these is ready once it is set.
    pub(in crate::sys) fn wants(&self) -> [Want<'_>; 2] {
        [self.interrupt.event.want(), self.own.event.want()]
    }
}

fn poll<const N: usize>(
    sockets: [Option<RawSocket>; N],
    timeout: Duration,
) -> io::Result<[bool; N]> {
    let entry = |&socket: &RawSocket| WSAPOLLFD {
        fd: socket as SOCKET,
        events: POLLRDNORM,
        revents: 0,
    };
    let mut entries: Vec<WSAPOLLFD> = sockets.iter().flatten().map(entry).collect();
    if entries.is_empty() {
        std::thread::sleep(timeout);
        return Ok([false; N]);
    }

    let milliseconds = timeout.as_micros().div_ceil(1000) as i32;
    // SAFETY: the list holds that many entries.
    if unsafe { WSAPoll(entries.as_mut_ptr(), entries.len() as u32, milliseconds) } < 0 {
        return Err(io::Error::last_os_error());
    }
    let mut answers = entries.iter().map(|entry| entry.revents != 0);
    Ok(sockets.map(|socket| socket.is_some() && answers.next() == Some(true)))
}
