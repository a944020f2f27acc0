//! What an editor needs beside results: the cases as text, a received problem's source, and a program to debug.

use serde::{Deserialize, Serialize};

/// The start of a file or a stream, as it is.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Excerpt {
    pub text: String,
    pub clipped: bool,
    /// The absolute path of the whole, if there is such a file.
    pub path: Option<String>,
}

impl Excerpt {
    pub const MOST_BYTES: u64 = 8 << 10;
    const MOST_LINES: usize = 200;
    /// So many of a problem's cases come with their text.
    pub const MOST_CASES: usize = 200;

    /// `start` holds the first bytes of `size`.
    pub fn of(start: &[u8], size: u64) -> Self {
        let lines = start
            .split_inclusive(|byte| *byte == b'\n')
            .take(Self::MOST_LINES);
        let length = lines.map(<[u8]>::len).sum();
        Self {
            text: String::from_utf8_lossy(&start[..length]).into_owned(),
            clipped: (length as u64) < size,
            path: None,
        }
    }
}

/// All that a program printed on a case.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Printed {
    pub stdout: Excerpt,
    pub stderr: Excerpt,
}

#[derive(Clone, Debug, Serialize)]
pub struct ListedProblem {
    pub problem: String,
    pub constraints: Option<String>,
    /// Where one more case would go, unless the problem's format takes none.
    pub new_case: Option<NewCase>,
    pub cases: Vec<ListedCase>,
}

#[derive(Clone, Debug, Serialize)]
pub struct NewCase {
    pub input: String,
    pub expected: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct ListedCase {
    pub name: String,
    /// Its files are the problem's own, and no copies out of a zip or another tool's file.
    pub editable: bool,
    pub input: Excerpt,
    /// Without an expected output, its path tells where one would go.
    pub expected: Excerpt,
    pub has_expected: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct ReceivedProblem {
    pub problem: String,
    /// Absent where several files could be meant.
    pub source: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Debuggable {
    pub language: Option<String>,
    pub command: Vec<String>,
    /// The file that it reads in place of stdin.
    pub input_file: Option<String>,
}
