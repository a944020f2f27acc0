//! Holds a problem against what its setter meant.

use judge_engine::engine::Session;
use judge_model::{Message, Problem, Result, Warning};

use super::Findings;
use crate::generate;

/// Makes the cases that are not stored. One that cannot be made is a fault, and is left out.
pub fn supply_cases(
    session: &mut Session,
    problem: &mut Problem,
    findings: &mut Findings,
) -> Result<()> {
    for error in generate::supply_to_verify(session, problem)? {
        findings.fault(error);
    }
    for warning in problem.warnings.drain(..) {
        match warning {
            outdated @ Warning::Outdated { .. } => {
                findings.fault(Message::from(outdated));
            }
            other => findings.warn(other),
        }
    }
    Ok(())
}
