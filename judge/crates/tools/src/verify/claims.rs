//! Holds a submission's results against what its folder claims.

use judge_model::{
    AnyVerdictOf, CaseResult, Expectation, Fact, Format, Message, Outcome, Reason, Submission,
    SubtaskResult, Unjudged, Unrounded, Value, Verdict, message, text,
};

use super::brief_reason;

const WIDEST_COMPILER_ERROR: usize = 300;
/// Scores are rounded to this.
const SCORE_TOLERANCE: f64 = 1e-6;

/// The first thing that is not as claimed.
/// An outcome that is not whole can show only what no further case could put right.
pub fn breach(submission: &Submission, outcome: &Outcome, is_whole: bool) -> Option<Message> {
    if outcome.verdict == Verdict::Skipped {
        return None;
    }
    if let Some(breach) = not_judged(outcome) {
        return Some(breach);
    }
    let mut claims = submission.claims.iter();
    claims.find_map(|claim| match subtask_of(claim, outcome) {
        Some(subtask) => unmet_in_subtask(claim, subtask, outcome, is_whole),
        None => unmet(claim, outcome, is_whole),
    })
}

/// The subtask whose verdict a claim states.
fn subtask_of<'a>(claim: &Expectation, outcome: &'a Outcome) -> Option<&'a SubtaskResult> {
    let is_own = outcome.format.as_ref().is_some_and(Format::is_own);
    let name = claim.group.as_ref().filter(|_| is_own)?;
    outcome
        .subtasks
        .iter()
        .find(|subtask| subtask.name == *name)
}

fn unmet_in_subtask(
    claim: &Expectation,
    subtask: &SubtaskResult,
    outcome: &Outcome,
    is_whole: bool,
) -> Option<Message> {
    let breach = if is_whole && subtask.verdict == Verdict::Skipped {
        message!("UnmetExpectation-Skipped")
    } else {
        unmet(claim, outcome, is_whole)?
    };
    Some(message!(
        "UnmetExpectation-InSubtask",
        subtask = subtask.name,
        breach
    ))
}

/// No claim allows CE or JE.
fn not_judged(outcome: &Outcome) -> Option<Message> {
    if outcome.verdict == Verdict::CompileError
        && let Some(cause) = &outcome.unjudged
    {
        return Some(compile_error(cause));
    }
    let mut cases = outcome.cases.iter();
    if let Some(case) = cases.find(|case| case.verdict == Verdict::JudgeError) {
        return Some(message!(
            "UnmetExpectation-CaseUnjudged",
            case = case.name,
            reason = case.reason
        ));
    }
    if matches!(outcome.verdict, Verdict::CompileError | Verdict::JudgeError) {
        return Some(message!(
            "UnmetExpectation-Unjudged",
            cause = outcome.unjudged
        ));
    }
    None
}

fn compile_error(cause: &Unjudged) -> Message {
    if let Some(words) = cause.compilers_words() {
        let line = text::clip(first_error(words), WIDEST_COMPILER_ERROR);
        return message!("UnmetExpectation-CompilerError", line);
    }
    let cause = Value::Clipped {
        message: cause.describe(),
        columns: WIDEST_COMPILER_ERROR,
    };
    message!("UnmetExpectation-NotCompiled", cause)
}

/// Warnings and the names of functions often come before it.
fn first_error(compilers_words: &str) -> &str {
    let lines = || compilers_words.lines();
    let error = lines().find(|line| line.to_lowercase().contains("error"));
    error.or(lines().next()).unwrap_or_default()
}

fn unmet(claim: &Expectation, outcome: &Outcome, is_whole: bool) -> Option<Message> {
    let is_covered =
        |case: &&CaseResult| case.verdict != Verdict::Skipped && claim.covers(&case.name);
    let cases: Vec<&CaseResult> = outcome.cases.iter().filter(is_covered).collect();

    let forbidden = forbidden_verdict(claim, &cases);
    if !is_whole {
        return forbidden;
    }
    forbidden
        .or_else(|| missing_verdict(claim, &cases))
        .or_else(|| not_partial(claim, outcome))
        .or_else(|| score_out_of_range(claim, outcome))
        .or_else(|| missing_message(claim, &cases))
}

fn forbidden_verdict(claim: &Expectation, cases: &[&CaseResult]) -> Option<Message> {
    let permitted = AnyVerdictOf::new(&claim.permitted)?;
    let mut cases = cases.iter();
    let case = cases.find(|case| !claim.permitted.contains(&case.verdict))?;
    Some(message!(
        "UnmetExpectation-ForbiddenVerdict",
        case = case.name,
        verdict = case.verdict,
        permitted,
        reason = brief_reason(case)
    ))
}

fn missing_verdict(claim: &Expectation, cases: &[&CaseResult]) -> Option<Message> {
    let required = AnyVerdictOf::new(&claim.required)?;
    let verdicts = || cases.iter().map(|case| case.verdict);
    if verdicts().any(|verdict| claim.required.contains(&verdict)) {
        None
    } else if verdicts().all(|verdict| verdict == Verdict::Accepted) {
        let required = claim.required[0];
        Some(message!("UnmetExpectation-Undefeated", required))
    } else {
        Some(message!("UnmetExpectation-FailsOtherwise", required))
    }
}

fn not_partial(claim: &Expectation, outcome: &Outcome) -> Option<Message> {
    if !claim.partial {
        None
    } else if outcome.score >= outcome.max_score {
        Some(message!("UnmetExpectation-FullMarks"))
    } else if outcome.score <= 0.0 && outcome.verdict != Verdict::Accepted {
        Some(message!("UnmetExpectation-NoPoints"))
    } else {
        None
    }
}

fn score_out_of_range(claim: &Expectation, outcome: &Outcome) -> Option<Message> {
    let (low, high) = claim.score?;
    let score = match &claim.group {
        Some(name) => {
            let mut subtasks = outcome.subtasks.iter();
            subtasks.find(|subtask| subtask.name == *name)?.score
        }
        None => outcome.score,
    };
    if (low - SCORE_TOLERANCE..=high + SCORE_TOLERANCE).contains(&score) {
        return None;
    }
    if low == high && outcome.format.as_ref().is_some_and(Format::is_own) {
        let score = text::number(score);
        // Nobody can type a third exactly.
        return (score != text::number(low)).then_some(message!(
            "UnmetExpectation-OtherScore",
            score,
            stated = Unrounded(low)
        ));
    }
    Some(message!(
        "UnmetExpectation-ScoreOutOfRange",
        score = Unrounded(score),
        low = Unrounded(low),
        high = Unrounded(high)
    ))
}

fn missing_message(claim: &Expectation, cases: &[&CaseResult]) -> Option<Message> {
    let words = claim.message.clone()?;
    let reasons = cases.iter().filter_map(|case| case.reason.as_deref());
    let mut messages = reasons.filter_map(Reason::checkers_words);
    if messages.any(|message| message.contains(&words)) {
        return None;
    }
    Some(message!("UnmetExpectation-MessageMissing", words))
}

#[cfg(test)]
mod tests {
    use Verdict::*;
    use judge_report::Locale;

    use super::*;

    fn outcome(verdicts: &[Verdict], score: f64) -> Outcome {
        let case = |&verdict: &Verdict| CaseResult::unrun("1", verdict, None);
        Outcome {
            verdict: Verdict::of_all(verdicts.iter().copied()),
            score,
            max_score: 100.0,
            cases: verdicts.iter().map(case).collect(),
            ..Outcome::default()
        }
    }

    fn wrong_answer() -> Expectation {
        Expectation {
            permitted: vec![WrongAnswer, Accepted],
            required: vec![WrongAnswer],
            ..Expectation::default()
        }
    }

    #[test]
    fn a_required_verdict_is_missed_only_once_every_case_has_run() {
        let passing = outcome(&[Accepted], 100.0);
        assert_eq!(unmet(&wrong_answer(), &passing, false), None);
        assert_eq!(
            unmet(&wrong_answer(), &passing, true),
            Some(message!(
                "UnmetExpectation-Undefeated",
                required = WrongAnswer
            ))
        );
    }

    #[test]
    fn a_forbidden_verdict_counts_at_once() {
        let breach = unmet(&wrong_answer(), &outcome(&[TimeLimit], 0.0), false).unwrap();
        assert_eq!(
            Locale::English.say(&breach),
            "gets TLE on 1, where only AC or WA is allowed: "
        );
    }

    #[test]
    fn a_partial_claim_needs_some_points_but_not_all() {
        let partial = Expectation {
            partial: true,
            ..Expectation::default()
        };
        let at = |verdicts, score| unmet(&partial, &outcome(verdicts, score), true);
        assert_eq!(
            at(&[WrongAnswer], 0.0),
            Some(message!("UnmetExpectation-NoPoints"))
        );
        assert_eq!(at(&[Accepted, WrongAnswer], 50.0), None);
        assert_eq!(
            at(&[Accepted], 100.0),
            Some(message!("UnmetExpectation-FullMarks"))
        );
    }
}
