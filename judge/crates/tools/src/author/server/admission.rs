//! Tells a request of the extension from one that any web page could make the browser send.

use httparse::Request;
use judge_model::{MIB, RequestFault, Size};

const LONGEST_BODY: u64 = 16 * MIB;
const LOOPBACK_NAMES: [&str; 3] = ["localhost", "127.0.0.1", "[::1]"];
const EXTENSION_SCHEMES: [&str; 3] = [
    "chrome-extension://",
    "moz-extension://",
    "safari-web-extension://",
];

pub fn check(request: &Request) -> Result<(), RequestFault> {
    // Browsers put a page's own origin on every POST, and a page cannot change it.
    if let Some(origin) = header(request, "origin")
        && !is_extension(&origin)
    {
        return Err(RequestFault::FromWebPage { origin });
    }

    // A name that a page has made resolve to loopback still shows here.
    let host = header(request, "host").unwrap_or_default();
    if !LOOPBACK_NAMES.contains(&without_port(&host)) {
        return Err(RequestFault::ForOtherHost { host });
    }

    if request.method != Some("POST") {
        return Err(RequestFault::NotPost);
    }

    let content_type = header(request, "content-type").unwrap_or_default();
    let media_type = content_type.split(';').next().unwrap_or_default();
    if media_type.trim() != "application/json" {
        return Err(RequestFault::NotJson);
    }
    Ok(())
}

pub fn body_length(request: &Request) -> Result<usize, RequestFault> {
    // A body in chunks may be of any length, whatever else the head says.
    if header(request, "transfer-encoding").is_some() {
        return Err(RequestFault::NoLength);
    }

    let stated = header(request, "content-length").unwrap_or_default();
    match stated.parse::<u128>() {
        Ok(length) if length <= LONGEST_BODY.into() => Ok(length as usize),
        Ok(_) => Err(RequestFault::TooLarge {
            limit: Size(LONGEST_BODY),
        }),
        Err(_) => Err(RequestFault::NoLength),
    }
}

/// The value, in lower case, of the first header with this name.
pub fn header(request: &Request, name: &str) -> Option<String> {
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
