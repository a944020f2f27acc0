//! A judge that is running, and one that has run.

use std::process::{Child, Command, Output};

use serde_json::Value;

use super::{Signal, eventually, signal};

/// A judge that is killed if its test fails first.
pub struct Running(pub Child);

impl Running {
    pub fn end_with(mut self, sent: Signal) -> Option<i32> {
        signal(self.0.id() as i32, sent);
        self.exit_code()
    }

    pub fn exit_code(&mut self) -> Option<i32> {
        eventually("the judge ends", || self.0.try_wait().unwrap().is_some());
        self.0.wait().unwrap().code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let Output {
            status,
            stdout,
            stderr,
        } = command.output().unwrap();
        Self {
            code: status.code(),
            stdout: String::from_utf8(stdout).unwrap(),
            stderr: String::from_utf8(stderr).unwrap(),
        }
    }

    pub fn text(&self) -> String {
        format!("{}{}", self.stdout, self.stderr)
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}", self.text());
        self
    }

    /// Runs of spaces count as one, so that columns may shift.
    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(
            squeezed(&self.text()).contains(&squeezed(words)),
            "no `{words}` in:\n{}",
            self.text()
        );
        self
    }

    #[track_caller]
    pub fn omits(self, words: &str) -> Self {
        assert!(
            !squeezed(&self.text()).contains(&squeezed(words)),
            "`{words}` in:\n{}",
            self.text()
        );
        self
    }

    /// The text after a label of the failure view.
    #[track_caller]
    pub fn field(&self, label: &str) -> &str {
        self.stdout
            .lines()
            .find_map(|line| line.strip_prefix(&format!("  {label} ")))
            .unwrap_or_else(|| panic!("{}", self.text()))
            .trim()
    }

    #[track_caller]
    pub fn report(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|error| panic!("{error} in:\n{}", self.text()))
    }

    #[track_caller]
    pub fn cases(&self) -> Vec<Value> {
        self.report()["results"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|result| result["cases"].as_array().unwrap().clone())
            .collect()
    }

    /// Checks every case's name and verdict, written like `1:AC 2:WA`.
    #[track_caller]
    pub fn gives(self, expected: &str) -> Self {
        let found: Vec<String> = self
            .cases()
            .iter()
            .map(|case| {
                format!(
                    "{}:{}",
                    case["name"].as_str().unwrap(),
                    case["verdict"].as_str().unwrap()
                )
            })
            .collect();
        assert_eq!(found.join(" "), expected, "{}", self.text());
        self
    }

    #[track_caller]
    pub fn scores(self, score: f64, max_score: f64) -> Self {
        let result = &self.report()["results"][0];
        assert_eq!(
            (result["score"].as_f64(), result["max_score"].as_f64()),
            (Some(score), Some(max_score)),
            "{}",
            self.text()
        );
        self
    }
}

fn squeezed(text: &str) -> String {
    let words = text.split(' ').filter(|word| !word.is_empty());
    Vec::from_iter(words).join(" ")
}
