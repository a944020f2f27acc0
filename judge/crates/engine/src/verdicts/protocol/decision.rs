//! What a checker can decide, in any protocol.

use judge_model::{CheckerFault, Credit, Verdict};
use judge_run::run::Tail;

use super::testlib::is_rejection;

/// What Python, Java, Node and Rust print of an uncaught exception or a panic.
const SIGNS_OF_CRASH: [&str; 5] = [
    "Traceback (most recent call last)",
    "Exception in thread \"",
    "\nNode.js v",
    "' panicked at ",
    ") panicked at ",
];

#[derive(Debug, PartialEq)]
pub struct Decision {
    pub verdict: Verdict,
    pub credit: Option<Credit>,
}

impl Decision {
    pub const ACCEPTED: Self = Self {
        verdict: Verdict::Accepted,
        credit: None,
    };
    pub const REJECTED: Self = Self {
        verdict: Verdict::WrongAnswer,
        credit: None,
    };

    /// Anything short of full marks is a wrong answer with partial credit.
    pub fn share(fraction: f64) -> Self {
        if fraction >= 1.0 {
            return Self::ACCEPTED;
        }
        Self {
            verdict: Verdict::WrongAnswer,
            credit: Some(Credit::Fraction(fraction)),
        }
    }

    /// An uncaught exception often exits with 1, which is also the code for a wrong answer.
    pub fn rejected_unless_crashed(stderr: &Tail) -> Result<Self, CheckerFault> {
        // What follows a rejection may quote anything that the solution printed.
        let kept = stderr.kept();
        let said = String::from_utf8_lossy(&kept);
        let own_lines = said
            .split_inclusive('\n')
            .take_while(|line| !is_rejection(line));
        let before_verdict: String = own_lines.collect();
        if SIGNS_OF_CRASH
            .iter()
            .any(|sign| before_verdict.contains(sign))
        {
            return Err(CheckerFault::UncaughtException);
        }
        Ok(Self::REJECTED)
    }
}
