//! `judge listen`, with real requests to a port that the judge picks.

use std::io::{ErrorKind, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::*;
use crate::workspace::{SUM_RS, with_problems};

const FROM_EXTENSION: &str =
    "Host: localhost\r\nOrigin: chrome-extension://abc\r\nContent-Type: application/json";

struct Listener {
    folder: Folder,
    running: Running,
    port: u16,
}

impl Listener {
    fn start(flags: &str) -> Self {
        Self::start_in(with_problems(&[]), flags)
    }

    fn start_in(folder: Folder, flags: &str) -> Self {
        let running = folder.start(&format!("listen --port 0 {flags}"));
        folder.await_log("green plus", 1);

        let log = folder.log();
        let (_, after_address) = log.split_once("127.0.0.1:").unwrap();
        let (port, _) = after_address.split_once(';').unwrap();
        let port = port.parse().unwrap();
        Self {
            folder,
            running,
            port,
        }
    }

    fn send(&self, request: &str) -> TcpStream {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream
            .set_read_timeout(Some(Duration::from_secs(60)))
            .unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    /// The status of the reply.
    fn post_with(&self, headers: &str, body: &str) -> u16 {
        let length = format!("Content-Length: {}", body.len());
        let request = format!("POST / HTTP/1.1\r\n{headers}\r\n{length}\r\n\r\n{body}");
        status(self.send(&request))
    }

    /// Sends a problem as the extension does, and expects it to be taken.
    fn post(&self, problem: &Value) {
        let status = self.post_with(FROM_EXTENSION, &problem.to_string());
        assert_eq!(status, 200, "{}", self.folder.log());
    }
}

fn status(mut stream: TcpStream) -> u16 {
    let mut start = [0; "HTTP/1.1 200".len()];
    stream.read_exact(&mut start).unwrap();
    let start = String::from_utf8_lossy(&start);
    start.trim_start_matches("HTTP/1.1 ").parse().unwrap()
}

fn problem(name: &str, url: &str) -> Value {
    json!({
        "name": name,
        "group": "Practice",
        "url": url,
        "timeLimit": 1500,
        "memoryLimit": 128,
        "testType": "single",
        "tests": [{"input": "1 2\n", "output": "3\n"}],
        "input": {"type": "stdin"},
        "output": {"type": "stdout"},
    })
}

#[test]
fn a_problem_becomes_a_crate_and_receiving_it_again_keeps_the_users_work() {
    let listener = Listener::start("");
    let folder = &listener.folder;
    let mut sent = problem("九宫幻方", "https://example.org/1");
    listener.post(&sent);
    folder.await_log("jiu-gong-huan-fang: created with 1 sample (九宫幻方)", 1);

    let main = "solutions/jiu-gong-huan-fang/src/main.rs";
    let answer = "cases/jiu-gong-huan-fang/sample/1.out";
    folder.file(main, SUM_RS).file(answer, "3");
    let samples = sent["tests"].as_array_mut().unwrap();
    samples.push(json!({"input": "2 2\n", "output": "4\n"}));
    listener.post(&sent);
    folder.await_log("known already; 1 sample added", 1);
    assert_eq!([folder.read(main), folder.read(answer)], [SUM_RS, "3"]);

    let judged = folder.json("").exits(0).gives("sample/1:AC sample/2:AC");
    let case = &judged.cases()[0];
    assert_eq!(case["time_limit_ms"], 1500.0);
    assert_eq!(case["memory_limit_kib"], 128 * 1024);

    listener.post(&problem("九宫幻方", "https://example.org/2"));
    assert_eq!(
        folder.entries("cases"),
        ["jiu-gong-huan-fang", "jiu-gong-huan-fang-2"]
    );
    assert_eq!(listener.running.end_with(Signal::INT), Some(130));
}

#[test]
fn a_contest_arrives_whole() {
    let mut listener = Listener::start("--once");
    for name in ["A. Sum", "1002. 和", "Loop"] {
        let mut sent = problem(name, "https://example.org/contest");
        sent["batch"] = json!({"id": "x", "size": 3});
        listener.post(&sent);
    }
    assert_eq!(listener.running.exit_code(), Some(0));
    assert_eq!(
        listener.folder.entries("cases"),
        ["a-sum", "p-1002-he", "p-loop"]
    );
}

#[test]
fn no_field_chooses_a_path_or_adds_a_setting() {
    let listener = Listener::start("");
    let mut sent = problem("../../x\u{1b}[2J", "\"\nchecker = \"evil");
    sent["output"] = json!({"type": "file", "fileName": "../../escaped"});
    sent["timeLimit"] = json!(-1);
    listener.post(&sent);

    let folder = &listener.folder;
    assert_eq!(folder.entries("cases"), ["x-2j"]);
    folder.run("x-2j -- echo 3").exits(0);
    folder.await_log("`output_file` was left out", 1);
    folder.await_log("created with 1 sample", 1);
    assert!(!folder.log().contains('\x1b'), "{}", folder.log());
}

#[test]
fn web_pages_and_oversized_or_slow_requests_are_refused() {
    let listener = Listener::start("");
    let slow = listener.send("POST / HTTP/1.1\r\n");

    let body = problem("A", "").to_string();
    let changed = |old: &str, new: &str| FROM_EXTENSION.replace(old, new);
    let added = |header: &str| format!("{FROM_EXTENSION}\r\n{header}");
    for (headers, refusal) in [
        (changed("chrome-extension:", "https:"), 403),
        (changed("chrome-extension://abc", "null"), 403),
        (changed("localhost", "localhost.example.org:80"), 403),
        (changed("application/json", "text/plain"), 415),
        (added("Transfer-Encoding: chunked"), 411),
        (added("Content-Length: 99999999999"), 413),
        (added(&format!("X: {}", "x".repeat(20_000))), 431),
    ] {
        assert_eq!(listener.post_with(&headers, &body), refusal, "{headers}");
    }
    assert_eq!(listener.post_with(FROM_EXTENSION, "{\"name\": 1"), 400);
    assert_eq!(status(slow), 408);

    let folder = &listener.folder;
    folder.await_log("warning: a request was refused: it took more than 5 s", 1);
    assert!(folder.entries("cases").is_empty());
    listener.post(&problem("A", ""));
}

#[test]
fn the_port_is_taken_on_one_address_only() {
    let listener = Listener::start("");
    let is_taken = |address: &str| {
        let bound = TcpListener::bind((address, listener.port));
        bound.is_err_and(|cause| cause.kind() == ErrorKind::AddrInUse)
    };
    assert!(is_taken("127.0.0.1"));
    // This one would be taken too, if the judge listened on all addresses.
    assert!(!is_taken("127.0.0.2"));

    let second = listener
        .folder
        .run(&format!("listen --port {}", listener.port));
    second.exits(2).says("cannot listen on port");
}

#[test]
fn a_problem_arrives_in_the_chosen_language_which_is_remembered() {
    let listener = Listener::start("--language cpp");
    listener.post(&problem("A. Sum", "https://example.org/a"));
    assert_eq!(listener.folder.entries("solutions/a-sum"), ["main.cpp"]);
    let settings = listener.folder.read("judge.toml");
    assert_eq!(settings, "default_language = \"cpp\"\n");
}

#[test]
fn a_workspace_without_rust_takes_problems_until_it_is_interrupted() {
    let folder = Folder::new();
    folder.run("init --language cpp").exits(0);
    let listener = Listener::start_in(folder, "");
    listener.post(&problem("Sum", "https://example.org/1"));

    let folder = &listener.folder;
    folder.await_log("sum: created with 1 sample", 1);
    assert_eq!(folder.entries("solutions/sum"), ["main.cpp"]);
    assert_eq!(folder.read("cases/sum/sample/1.out"), "3\n");
    assert_eq!(listener.running.end_with(Signal::INT), Some(130));
}

#[test]
fn a_letter_means_the_problem_of_the_current_contest() {
    if !can_sandbox(&["python3"]) {
        return;
    }
    let listener = Listener::start("--language python");
    let send = |name: &str, contest: &str| {
        let mut sent = problem(name, &format!("https://example.org/{name}"));
        sent["group"] = contest.into();
        listener.post(&sent);
    };
    let judged = |arguments: &str| {
        let report = listener
            .folder
            .json(&format!("{arguments} --no-diagnose"))
            .report();
        let results = report["results"].as_array().unwrap().iter();
        Vec::from_iter(results.map(|it| it["problem"].as_str().unwrap())).join(" ")
    };
    send("A. Old", "Round 1");
    send("A. New", "Round 12");
    send("B. Next", "Round 12");
    send("P1002 Maze", "Luogu");
    listener.folder.run("a").exits(2).says("a-new, a-old");
    assert_eq!(judged("1002"), "p1002-maze");

    send("B. Next", "Round 12");
    assert_eq!(judged("a"), "a-new");
    assert_eq!(judged("--contest"), "a-new b-next");
    assert_eq!(judged("--contest 'Round 1'"), "a-old");
    listener
        .folder
        .run("--contest round")
        .exits(2)
        .says("Round 1, Round 12");
}

#[test]
fn an_event_names_the_received_source() {
    let listener = Listener::start("--language python --format events");
    listener.post(&json!({"name": "A. Sum", "tests": []}));
    listener.folder.await_log(r#""event":"received""#, 1);
    let log = listener.folder.log();
    let received: Value = serde_json::from_str(log.lines().last().unwrap()).unwrap();
    let source = std::path::Path::new(received["source"].as_str().unwrap());
    assert!(
        source.is_file() && source.ends_with("solutions/a-sum/main.py"),
        "{log}"
    );
}
