//! Gives a case a brief try, which is enough to catch a quick wrong answer or crash.

use std::sync::Arc;

use judge_model::{Case, CaseResult, Reason, Result, Rules, SkipReason, Verdict};
use judge_run::run::Lease;

use super::shortcuts::brief_time;
use crate::verdicts::{self, Audience, Job, Judged};

/// None, if it did not end in that time.
pub fn judge(lease: &mut Lease, job: &Job) -> Result<Option<Judged>> {
    let mut rules = Rules::clone(&job.case.rules);
    rules.limits.time = brief_time(rules.limits.time, job.program);
    if rules.limits.time >= job.case.rules.limits.time {
        return verdicts::judge_with_retry(lease, job).map(Some);
    }

    let case = &Case {
        rules: Arc::new(rules),
        ..job.case.clone()
    };
    let mut judged =
        verdicts::judge_case(lease.worker, &Job { case, ..*job }, Audience::default())?;
    match judged.result.verdict {
        Verdict::TimeLimit => Ok(None),
        Verdict::Accepted => {
            judged.result.time_limit_ms = job.limits().time.as_secs_f64() * 1000.0;
            Ok(Some(judged))
        }
        // A failure is found again under the real limit, so that it is as certain as any other.
        _ => verdicts::judge_with_retry(lease, job).map(Some),
    }
}

pub fn is_cut_short(result: &CaseResult) -> bool {
    result.reason.as_deref() == Some(&Reason::Skipped(SkipReason::CutShort))
}
