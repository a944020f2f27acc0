//! Takes requests from a browser extension, on loopback only.

mod http;

use std::net::{Ipv4Addr, Ipv6Addr, TcpListener, TcpStream};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use judge_model::{Error, Event, Events, RequestFault, Result, message};
use judge_os::sys::Cancel;

const MOST_CONNECTIONS: usize = 32;
/// How long to wait, with that many open, before looking whether one has closed.
const PAUSE_WHEN_FULL: Duration = Duration::from_millis(20);

/// What the server does after a request.
#[derive(Clone, Copy, PartialEq)]
pub enum Next {
    Continue,
    Stop,
}

/// Takes a request's body.
pub type Handler<'a> = &'a mut (dyn FnMut(&[u8]) -> Result<Next> + Send);

pub struct Server {
    ipv4: TcpListener,
    /// `localhost` may mean either address.
    ipv6: Option<TcpListener>,
}

impl Server {
    pub fn bind(port: u16) -> Result<Self> {
        let ipv4 = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .map_err(|cause| Error::usage(message!("AuthorError-CannotListen", port, cause)))?;
        let mut server = Self { ipv4, ipv6: None };
        server.ipv6 = TcpListener::bind((Ipv6Addr::LOCALHOST, server.port())).ok();
        Ok(server)
    }

    pub fn port(&self) -> u16 {
        self.ipv4.local_addr().map_or(0, |address| address.port())
    }

    /// Reads requests side by side, so that a slow one holds up no other, and handles one at a time.
    pub fn serve(&self, interrupt: &Cancel, events: &Events, handler: Handler) {
        let Ok(done) = interrupt.fresh() else { return };
        let service = Service {
            handler: Mutex::new(handler),
            events,
            done: &done,
        };
        let open = AtomicUsize::new(0);

        std::thread::scope(|scope| {
            while !done.is_set() {
                if open.load(SeqCst) >= MOST_CONNECTIONS {
                    // Newcomers wait in the kernel's queue.
                    done.sleep(PAUSE_WHEN_FULL);
                    continue;
                }
                for stream in self.accept(&done) {
                    open.fetch_add(1, SeqCst);
                    scope.spawn(|| {
                        service.answer(stream);
                        open.fetch_sub(1, SeqCst);
                    });
                }
            }
        });
    }

    /// Waits for new connections. There are none if `done` is set first.
    fn accept(&self, done: &Cancel) -> Vec<TcpStream> {
        let listeners = [Some(&self.ipv4), self.ipv6.as_ref()];
        let ready = done
            .wait_for_connection(listeners, None)
            .unwrap_or_default();

        let mut streams = Vec::new();
        for (listener, is_ready) in listeners.into_iter().zip(ready) {
            if is_ready
                && let Some(listener) = listener
                && let Ok((stream, _)) = listener.accept()
            {
                streams.push(stream);
            }
        }
        streams
    }
}

/// What all connections share.
struct Service<'a, 'h> {
    handler: Mutex<Handler<'h>>,
    events: &'a Events,
    done: &'a Cancel,
}

impl Service<'_, '_> {
    fn answer(&self, mut stream: TcpStream) {
        match self.handle(&mut stream) {
            Ok(next) => {
                http::accept(&mut stream);
                if next == Next::Stop {
                    self.done.cancel();
                }
            }
            Err(fault) => {
                http::refuse(&mut stream, &fault);
                // A request that our own stopping cut short is not worth a warning.
                if !self.done.is_set() {
                    self.events.send(Event::notice(fault));
                    http::linger(&mut stream);
                }
            }
        }
    }

    fn handle(&self, stream: &mut TcpStream) -> Result<Next, RequestFault> {
        let body = http::read_request(stream, self.done)?;
        let mut handler = self.handler.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(handler(&body)?)
    }
}
