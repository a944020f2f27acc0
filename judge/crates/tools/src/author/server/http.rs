//! Just enough HTTP to take a POST, within a size and a time.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

use httparse::Request;
use judge_model::{Error, MIB, RequestFault, Size};
use judge_os::sys::Cancel;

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
                check_admission(&request)?;
                Ok(Some(Self {
                    length,
                    body_length: body_length(&request)?,
                    expects_continue: only_header(&request, "expect").is_some(),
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

const LONGEST_BODY: u64 = 16 * MIB;
const LOOPBACK_NAMES: [&str; 3] = ["localhost", "127.0.0.1", "[::1]"];
const EXTENSION_SCHEMES: [&str; 3] = [
    "chrome-extension://",
    "moz-extension://",
    "safari-web-extension://",
];

pub fn check_admission(request: &Request) -> Result<(), RequestFault> {
    // Browsers put a page's own origin on every POST, and a page cannot change it.
    if let Some(origin) = only_header(request, "origin")
        && !is_extension(&origin)
    {
        return Err(RequestFault::FromWebPage { origin });
    }

    // A name that a page has made resolve to loopback still shows here.
    let host = only_header(request, "host").unwrap_or_default();
    if !LOOPBACK_NAMES.contains(&without_port(&host)) {
        return Err(RequestFault::ForOtherHost { host });
    }

    if request.method != Some("POST") {
        return Err(RequestFault::NotPost);
    }

    let content_type = only_header(request, "content-type").unwrap_or_default();
    let media_type = content_type.split(';').next().unwrap_or_default();
    if media_type.trim() != "application/json" {
        return Err(RequestFault::NotJson);
    }
    Ok(())
}

pub fn body_length(request: &Request) -> Result<usize, RequestFault> {
    // A body in chunks may be of any length, whatever else the head says.
    if only_header(request, "transfer-encoding").is_some() {
        return Err(RequestFault::NoLength);
    }

    let stated = only_header(request, "content-length").unwrap_or_default();
    match stated.parse::<u128>() {
        Ok(length) if length <= LONGEST_BODY.into() => Ok(length as usize),
        Ok(_) => Err(RequestFault::TooLarge {
            limit: Size(LONGEST_BODY),
        }),
        Err(_) => Err(RequestFault::NoLength),
    }
}

/// The value, in lower case, of the first header with this name.
pub fn only_header(request: &Request, name: &str) -> Option<String> {
    let mut headers = request.headers.iter();
    let found = headers.find(|header| header.name.eq_ignore_ascii_case(name))?;
    Some(String::from_utf8_lossy(found.value).trim().to_lowercase())
}

fn is_extension(origin: &str) -> bool {
    EXTENSION_SCHEMES
        .iter()
        .any(|scheme| origin.starts_with(scheme))
}

fn without_port(host: &str) -> &str {
    match host.rsplit_once(':') {
        // The last colon of `[::1]` is part of the address.
        Some((name, port)) if !port.ends_with(']') => name,
        _ => host,
    }
}
