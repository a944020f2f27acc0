//! Holds a Library Checker problem's files against the hashes that it states for them.

use std::io::Read;
use std::path::Path;

use judge_formats::load;
use judge_model::{Listing, Problem, message};
use judge_os::sys;
use sha2::{Digest, Sha256};

use super::Findings;

const MOST_FILES_NAMED: usize = 6;

pub fn check(problem: &Problem, findings: &mut Findings) {
    let mut stated = match load::stated_hashes(problem) {
        Ok(stated) if stated.is_empty() => return,
        Ok(stated) => stated,
        Err(error) => return findings.fault(error),
    };
    let mut differing = Vec::new();
    for case in &problem.cases {
        for (path, extension) in [(case.input.path(), "in"), (&case.answer, "out")] {
            let name = format!("{}.{extension}", case.name);
            if stated.remove(&name) != sha256(path) {
                differing.push(name);
            }
        }
    }
    // A case that could not be made has been reported already.
    if problem.left_out.is_empty() {
        differing.extend(stated.into_keys());
    }

    if differing.is_empty() {
        let count = 2 * problem.cases.len();
        findings.pass(message!("VerifyNote-HashesMatch", count));
    } else {
        findings.fault(message!(
            "VerifyFault-HashesDiffer",
            count = differing.len(),
            files = Listing::of(&differing, MOST_FILES_NAMED)
        ));
    }
}

fn sha256(path: &Path) -> Option<String> {
    let (mut file, _) = sys::open_regular(path).ok()?;
    let mut hasher = Sha256::new();
    let mut buffer = vec![0; 1 << 16];
    loop {
        match file.read(&mut buffer).ok()? {
            0 => break,
            length => hasher.update(&buffer[..length]),
        }
    }
    Some(
        hasher
            .finalize()
            .iter()
            .map(|byte| format!("{byte:02x}"))
            .collect(),
    )
}
