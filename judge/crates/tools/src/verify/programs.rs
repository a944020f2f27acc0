//! Checks that a problem's own programs build.

use judge_engine::verdicts::Toolbox;
use judge_model::{Problem, ProgramRef, Role, message};

use super::Findings;

/// Submissions can be judged without these.
const DISPENSABLE: &[Role] = &[
    Role::Generator,
    Role::Reference,
    Role::Visualizer,
    Role::Validator,
];

/// Returns whether the problem is able to judge submissions.
pub fn check(problem: &Problem, tools: &Toolbox, findings: &mut Findings) -> bool {
    for (role, program) in problem.programs(DISPENSABLE) {
        if let ProgramRef::Path(path) = program
            && let Some(cause) = tools.why_unbuilt(program)
            && cause.is_unsupported()
        {
            findings.warn(message!(
                "VerifyWarning-ToolNotRun",
                role,
                path,
                cause = cause.in_brief()
            ));
        } else if let Err(error) = tools.get(program, role) {
            findings.fault(error);
        }
    }

    if let Some(error) = tools.broken_judge(problem) {
        findings.fault(error);
        return false;
    }
    true
}
