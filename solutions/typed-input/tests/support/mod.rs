//! Runs the solutions as real processes, and checks what all of them promise.
//!
//! Each solution's tests include this file.

#![allow(dead_code, reason = "no single test file needs every check")]

use std::collections::BTreeSet;
use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

/// How a process ended.
#[derive(Debug)]
pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

fn start(program: &str, arguments: &[&str], input: &[u8], stdout: Stdio) -> Child {
    let mut command = Command::new(program);
    command
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(stdout)
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // A program may rightly exit before it has read everything.
    let _ = child.stdin.take().unwrap().write_all(input);
    child
}

fn wait(child: Child) -> Outcome {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome {
        code: output.status.code(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

pub fn run(program: &str, arguments: &[&str], input: impl AsRef<[u8]>) -> Outcome {
    wait(start(program, arguments, input.as_ref(), Stdio::piped()))
}

impl Outcome {
    /// The output of a run that must have succeeded in silence.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!((self.code, self.stderr.as_str()), (Some(0), ""));
        self.stdout
    }

    /// Expects exit code 2, no output, and one short line that holds all of `mentions`.
    #[track_caller]
    pub fn assert_refused(&self, mentions: &[&str]) {
        assert_eq!((self.code, self.stdout.as_str()), (Some(2), ""), "{self:?}");
        assert!(
            self.stderr.lines().count() == 1 && self.stderr.len() < 300,
            "{self:?}"
        );
        for mention in mentions {
            assert!(
                self.stderr.contains(mention),
                "{mention:?} is not in {:?}",
                self.stderr
            );
        }
    }
}

#[track_caller]
pub fn answer(program: &str, input: impl AsRef<[u8]>) -> String {
    run(program, &[], input).success()
}

/// Reads the start of a huge output and closes the pipe, which must end the program quietly.
pub fn head(program: &str, input: &str, bytes: usize) -> String {
    let mut child = start(program, &[], input.as_bytes(), Stdio::piped());
    let mut text = String::new();
    let pipe = child.stdout.take().unwrap();
    pipe.take(bytes as u64).read_to_string(&mut text).unwrap();
    wait(child).success();
    assert_eq!(text.len(), bytes, "the output ended early");
    text
}

/// Checks what every solution promises, whatever its problem. `input` must be valid.
pub fn assert_common_promises(program: &str, input: &str) {
    assert_reads_typed_forms(program, &input.split(' ').collect::<Vec<_>>());
    assert_refuses_what_is_not_input(program, input);
    assert_help_is_true(program);
    assert_handles_write_errors(program, input);
}

/// `text` as a Chinese keyboard types it.
fn full_width(text: &str) -> String {
    let widen = |c: char| match c {
        '!'..='~' => char::from_u32(c as u32 + 0xFEE0).unwrap(),
        _ => c,
    };
    text.chars().map(widen).collect()
}

/// Checks that `words` mean the same however they are typed or saved.
fn assert_reads_typed_forms(program: &str, words: &[&str]) {
    let plain = words.join(" ") + "\n";
    let marked = format!("\u{feff}{}\r\n", words.join("，"));
    let utf16 = |unit: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(unit).collect();
    let forms: [Vec<u8>; 11] = [
        words.join(" ").into(),
        format!("\n\n \t{}  \n\n", words.join(" \t\n\n")).into(),
        (words.join("\r\n") + "\r\n").into(),
        (words.join(", ") + ",").into(),
        words.join("、").into(),
        words.join("\u{a0}").into(),
        full_width(&words.join("\u{3000}")).into(),
        format!("\u{feff}{plain}").into(),
        format!("{plain}\u{1a}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    let expected = answer(program, &plain);
    for form in forms {
        assert_eq!(answer(program, &form), expected, "{}", form.escape_ascii());
    }
}

/// Checks the size limit, junk bytes and unknown arguments around the valid `input`.
fn assert_refuses_what_is_not_input(program: &str, input: &str) {
    let largest = input.to_owned() + &" ".repeat((1 << 20) - input.len());
    assert_eq!(answer(program, &largest), answer(program, input));
    run(program, &[], largest + " ").assert_refused(&["1 MiB"]);
    run(program, &[], "").assert_refused(&["missing"]);
    run(program, &[], b"\x00\xff\x1b[2J").assert_refused(&["\\0", "\\u{1b}"]);
    run(program, &[], b"\xff\xfe1").assert_refused(&["whole number"]);
    run(program, &[], "9".repeat(5000)).assert_refused(&["9999\"..."]);
    run(program, &["--fast"], input).assert_refused(&["--fast", "--help"]);
}

/// Checks that the example in `--help` is what the program really prints.
fn assert_help_is_true(program: &str) {
    let help = run(program, &["--help"], "").success();
    assert!(
        help.contains("Input:") && help.contains("Output:"),
        "{help}"
    );
    let (_, example) = help.split_once("$ echo ").unwrap();
    let (input, rest) = example.split_once(" | ").unwrap();
    let mut shown = String::new();
    for line in rest.lines().skip(1) {
        shown += line.strip_prefix("  ").unwrap();
        shown += "\n";
    }
    assert_eq!(answer(program, input), shown);
}

/// Checks that a closed pipe is no error, and that a full disk is one.
fn assert_handles_write_errors(program: &str, input: &str) {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    wait(start(program, &[], input.as_bytes(), writer.into())).success();

    if cfg!(target_os = "linux") {
        let full = fs::File::options().write(true).open("/dev/full").unwrap();
        let outcome = wait(start(program, &[], input.as_bytes(), full.into()));
        assert_eq!(outcome.code, Some(1), "{outcome:?}");
        assert!(
            outcome.stderr.contains("cannot write the output"),
            "{outcome:?}"
        );
    }
}

/// The inputs of the stored cases of `problem`.
fn stored_inputs(problem: &str) -> Vec<PathBuf> {
    let cases = Path::new("../../cases").join(problem);
    let mut inputs = Vec::new();
    for group in ["sample", "secret"] {
        for entry in fs::read_dir(cases.join(group)).unwrap() {
            let path = entry.unwrap().path();
            if path.extension().is_some_and(|extension| extension == "in") {
                inputs.push(path);
            }
        }
    }
    assert!(!inputs.is_empty(), "{problem} has no cases");
    inputs
}

/// Checks that `validator` accepts every stored case, and that `program` prints its output.
pub fn assert_solves_stored_cases(problem: &str, program: &str, validator: &str) {
    for path in stored_inputs(problem) {
        let input = fs::read(&path).unwrap();
        assert_eq!(answer(validator, &input), "");
        let text = String::from_utf8(input.clone()).unwrap();
        for typed in [
            format!("\u{feff}{text}"),
            text.replace('\n', "\r\n"),
            text.replace('\n', ",\n"),
        ] {
            run(validator, &[], typed).assert_refused(&["plain ASCII"]);
        }
        if let Ok(expected) = fs::read_to_string(path.with_extension("out")) {
            assert!(
                answer(program, &input) == expected,
                "wrong answer on {}",
                path.display()
            );
        }
    }
}

/// Checks that `generator` is repeatable and varied, and that its inputs are valid and get the
/// same answer from `program` and `reference`.
pub fn assert_survives_stress(program: &str, generator: &str, validator: &str, reference: &str) {
    let mut inputs = BTreeSet::new();
    let seeds = (0..23).chain([u64::MAX]);
    for (turn, seed) in seeds.enumerate() {
        let size = [1, 20, 60, 100][turn % 4];
        let generate = || run(generator, &[&seed.to_string(), &size.to_string()], "").success();
        let input = generate();
        assert_eq!(input, generate());
        assert_eq!(answer(validator, &input), "");
        assert!(
            answer(program, &input) == answer(reference, &input),
            "they differ on {input}"
        );
        inputs.insert(input);
    }
    assert!(inputs.len() >= 12, "too few different inputs: {inputs:?}");
    run(generator, &[], "").assert_refused(&["SEED SIZE"]);
    run(generator, &["-1", "5"], "").assert_refused(&["SEED", "-1"]);
    run(generator, &["1", "101"], "").assert_refused(&["101", "1 to 100"]);
    run(validator, &[], "1000").assert_refused(&["1000"]);
}
