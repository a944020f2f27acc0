//! Holds the inputs against a saved shape.

use judge_model::{Error, MIB, Problem, message, text};
use judge_os::files;
use judge_shape::{self as shape, Tally};

use super::Findings;

/// It is read whole, and a larger input is left to a validator.
const LARGEST_INPUT: u64 = 256 * MIB;

pub fn check(problem: &Problem, findings: &mut Findings) {
    let Some(shape) = &problem.shape else {
        return;
    };
    let (mut tally, mut count) = (Tally::new(shape), 0);
    for case in &problem.cases {
        let input = case.input.path().to_owned();
        let bytes = match files::read_limited(&input, LARGEST_INPUT) {
            Ok(bytes) => bytes,
            Err(error) => {
                findings.fault(message!("VerifyFault-UnvalidatedInput", input, error));
                continue;
            }
        };
        let decoded =
            text::decode(&bytes).unwrap_or_else(|| String::from_utf8_lossy(&bytes).into());
        if !shape::is_checkable(&decoded) {
            let error = Error::usage(message!("ShapeError-TooManyTokens"));
            findings.fault(message!("VerifyFault-UnvalidatedInput", input, error));
            continue;
        }
        match tally.add(&decoded) {
            Ok(()) => count += 1,
            Err(misfit) => {
                let fault = message!("ShapeFinding-InputMisfits", input, misfit);
                findings.fault(fault);
            }
        }
    }

    if count == problem.cases.len() {
        findings.pass(message!("ShapeFinding-InputsFit", count));
        for unreached in tally.unreached() {
            findings.warn(unreached);
        }
    }
}
