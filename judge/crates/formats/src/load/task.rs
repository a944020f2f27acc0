//! What the kinds of task must keep to, in every format.

use judge_model::{Message, Problem, message};

const MOST_PASSES: usize = 100;

/// One pass is the same as none stated.
pub fn passes(stated: Option<usize>) -> Result<Option<usize>, Message> {
    match stated {
        None | Some(1) => Ok(None),
        Some(2..=MOST_PASSES) => Ok(stated),
        Some(_) => Err(message!("TaskError-BadPasses", most = MOST_PASSES)),
    }
}

pub fn check(problem: &Problem) -> Result<(), Message> {
    let rules = &problem.rules;
    let is_interactive = rules.task.is_interactive();
    if problem.output_only && (is_interactive || rules.passes.is_some()) {
        return Err(message!("TaskError-OutputOnlyButRuns"));
    }
    if rules.passes.is_some() && rules.checkers.len() + usize::from(is_interactive) != 1 {
        return Err(message!("TaskError-PassesWithoutJudge"));
    }
    Ok(())
}
