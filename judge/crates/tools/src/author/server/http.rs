//! Just enough HTTP to take a POST, within a size and a time.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

use judge_model::{Error, RequestFault};
use judge_os::sys::Cancel;

use super::admission;

const LONGEST_HEAD: usize = 16 << 10;
const MOST_HEADERS: usize = 64;
const CHUNK_LENGTH: usize = 64 << 10;
/// For a whole request to arrive.
const PATIENCE: Duration = Duration::from_secs(5);

/// The body of a request that may be from the extension.
pub fn read_request(stream: &mut TcpStream, done: &Cancel) -> Result<Vec<u8>, RequestFault> {
    let mut request = Arriving {
        stream,
        done,
        started: Instant::now(),
        bytes: Vec::new(),
    };
    let head = loop {
        request.read_more()?;
        if let Some(head) = Head::parse(&request.bytes)? {
            break head;
        }
    };
    if head.expects_continue {
        let _ = request.stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n");
    }

    let end = head.length + head.body_length;
    while request.bytes.len() < end {
        request.read_more()?;
    }
    Ok(request.bytes[head.length..end].to_vec())
}

/// A request, as far as it has come.
struct Arriving<'a> {
    stream: &'a mut TcpStream,
    done: &'a Cancel,
    started: Instant,
    bytes: Vec<u8>,
}

impl Arriving<'_> {
    fn read_more(&mut self) -> Result<(), RequestFault> {
        let too_slow = RequestFault::TooSlow {
            most_seconds: PATIENCE.as_secs(),
        };
        if !self.wait_for_bytes() {
            return Err(too_slow);
        }

        let mut chunk = [0; CHUNK_LENGTH];
        match self.stream.read(&mut chunk) {
            Ok(0) => Err(RequestFault::EndedEarly),
            Ok(length) => {
                self.bytes.extend(&chunk[..length]);
                Ok(())
            }
            Err(_) => Err(too_slow),
        }
    }

    /// False if the time ran out, or the server stopped.
    fn wait_for_bytes(&self) -> bool {
        let Some(time_left) = PATIENCE.checked_sub(self.started.elapsed()) else {
            return false;
        };
        matches!(self.done.wait_for_bytes(self.stream, time_left), Ok(true))
    }
}

struct Head {
    length: usize,
    body_length: usize,
    /// The client holds the body back until we ask for it.
    expects_continue: bool,
}

impl Head {
    /// None while the head is not whole.
    fn parse(bytes: &[u8]) -> Result<Option<Self>, RequestFault> {
        let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
        let mut request = httparse::Request::new(&mut headers);
        match request.parse(&bytes[..bytes.len().min(LONGEST_HEAD)]) {
            Ok(httparse::Status::Complete(length)) => {
                admission::check(&request)?;
                Ok(Some(Self {
                    length,
                    body_length: admission::body_length(&request)?,
                    expects_continue: admission::header(&request, "expect").is_some(),
                }))
            }
            Ok(httparse::Status::Partial) if bytes.len() < LONGEST_HEAD => Ok(None),
            Ok(httparse::Status::Partial) => Err(RequestFault::HeadTooLong),
            Err(error) => Err(RequestFault::NotHttp {
                cause: error.to_string(),
            }),
        }
    }
}

pub fn accept(stream: &mut TcpStream) {
    reply(stream, "200 OK");
}

pub fn refuse(stream: &mut TcpStream, fault: &RequestFault) {
    let status = match fault {
        RequestFault::EndedEarly
        | RequestFault::NotHttp { .. }
        | RequestFault::Error(Error::Usage { .. }) => "400 Bad Request",
        RequestFault::FromWebPage { .. } | RequestFault::ForOtherHost { .. } => "403 Forbidden",
        RequestFault::NotPost => "405 Method Not Allowed",
        RequestFault::TooSlow { .. } => "408 Request Timeout",
        RequestFault::NoLength => "411 Length Required",
        RequestFault::TooLarge { .. } => "413 Content Too Large",
        RequestFault::NotJson => "415 Unsupported Media Type",
        RequestFault::HeadTooLong => "431 Request Header Fields Too Large",
        RequestFault::Error(_) => "500 Internal Server Error",
    };
    reply(stream, status);
}

fn reply(stream: &mut TcpStream, status: &str) {
    // A client that has left needs no reply.
    let _ = write!(
        stream,
        "HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
    );
}

/// Closing with unread bytes resets the connection, and the client would never see the status.
pub fn linger(stream: &mut TcpStream) {
    const LONGEST_STAY: Duration = Duration::from_secs(1);
    const LONGEST_SILENCE: Duration = Duration::from_millis(200);

    let started = Instant::now();
    let _ = stream.shutdown(Shutdown::Write);
    let _ = stream.set_read_timeout(Some(LONGEST_SILENCE));
    while started.elapsed() < LONGEST_STAY {
        if let Ok(0) | Err(_) = stream.read(&mut [0; CHUNK_LENGTH]) {
            return;
        }
    }
}
