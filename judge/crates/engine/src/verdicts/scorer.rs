//! Scores an outcome's groups with a Kattis package's custom grader.

use std::ffi::OsString;

use judge_model::{
    Aggregate, CaseResult, CheckerFault, Credit, Error, Group, Member, Outcome, Passes, Problem,
    Program, Result, Role, SubtaskResult, Verdict, message,
};
use judge_run::compare::{Bytes, number};
use judge_run::run::{Output, Worker};

use super::{Toolbox, tools};

const LONGEST_RESULT: u64 = 1024;

/// What a case or a group comes to.
#[derive(Clone, Copy, PartialEq)]
struct Graded {
    verdict: Verdict,
    score: f64,
}

/// Replaces the scores that the default rules gave. `outcome` has all the problem's cases.
pub fn score_groups(
    worker: &mut Worker,
    problem: &Problem,
    tools: &Toolbox,
    outcome: &mut Outcome,
) -> Result<()> {
    let (Some(scorer), Some(whole)) = (&problem.scorer, &problem.scoring) else {
        return Ok(());
    };
    let mut walk = Walk {
        worker,
        scorer: tools.get(scorer, Role::Checker)?,
        cases: &outcome.cases,
        subtasks: &mut outcome.subtasks,
    };
    let [earned, best] = walk.group(whole)?;
    (outcome.score, outcome.max_score) = (earned.score, best.score);
    if outcome.verdict == Verdict::Accepted {
        outcome.verdict = earned.verdict;
    }
    Ok(())
}

struct Walk<'a> {
    worker: &'a mut Worker,
    scorer: &'a Program,
    cases: &'a [CaseResult],
    subtasks: &'a mut [SubtaskResult],
}

impl Walk<'_> {
    /// What the group earned, and what it would have with every case accepted.
    fn group(&mut self, group: &Group) -> Result<[Graded; 2]> {
        let (mut earned, mut best) = (Vec::new(), Vec::new());
        for member in &group.members {
            let [own, own_best] = self.member(member)?;
            earned.push(own);
            best.push(own_best);
        }
        let is_full = earned == best;
        if group.stops_at_failure
            && let Some(failure) = earned.iter().position(|one| !one.has_passed())
        {
            earned.truncate(failure + 1);
        }

        let earned = self.combine(group, &earned)?;
        let mut best = if is_full {
            earned
        } else {
            self.combine(group, &best)?
        };
        best.score = group.max_score.unwrap_or(best.score).max(earned.score);
        if let Some(subtask) = self.subtasks.iter_mut().find(|it| it.name == group.name) {
            (subtask.score, subtask.max_score) = (earned.score, best.score);
        }
        Ok([earned, best])
    }

    fn member(&mut self, member: &Member) -> Result<[Graded; 2]> {
        let (position, worth, consolation) = match *member {
            Member::Group(ref group) => return self.group(group),
            Member::Case {
                position,
                worth,
                consolation,
            } => (position, worth, consolation),
        };
        let case = position.and_then(|position| self.cases.get(position));
        let verdict = case.map_or(Verdict::Skipped, |case| case.verdict);
        let score = match case.and_then(|case| case.credit) {
            Some(Credit::Points(points)) => points,
            _ if verdict == Verdict::Accepted => worth,
            _ => consolation,
        };
        let best = Graded {
            verdict: Verdict::Accepted,
            score: worth.max(score),
        };
        Ok([Graded { verdict, score }, best])
    }

    fn combine(&mut self, group: &Group, members: &[Graded]) -> Result<Graded> {
        let Some(args) = &group.grader_args else {
            return Ok(by_default_rules(group.passes, group.aggregate, members));
        };
        let line = |one: &Graded| format!("{} {}\n", kattis_code(one.verdict), one.score);
        let lines: String = members.iter().map(line).collect();
        let input = self.worker.write_private("group", lines.as_bytes())?;

        let mut run = tools::invocation(self.scorer);
        run.args = args.iter().map(OsString::from).collect();
        let mut output = Output::new(self.worker.private_file("group-result")?, None);
        let execution = self.worker.run(&run, Some(&input), Some(&mut output))?;
        if let Some(ending) = tools::bad_ending(&execution, &run) {
            return Err(tools::failed(Role::Checker, Some(ending), &execution));
        }

        let printed = output.slice(0..LONGEST_RESULT).unwrap_or_default();
        parse(&String::from_utf8_lossy(&printed)).ok_or_else(|| {
            Error::judge(message!(
                "CheckError-CheckerFailed",
                role = Role::Checker,
                fault = CheckerFault::NoGroupResult
            ))
        })
    }
}

impl Graded {
    fn has_passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }
}

fn by_default_rules(passes: Passes, aggregate: Aggregate, members: &[Graded]) -> Graded {
    let verdict = match passes {
        Passes::Always => Verdict::Accepted,
        Passes::Any if members.iter().any(Graded::has_passed) => Verdict::Accepted,
        _ => Verdict::of_all(members.iter().map(|one| one.verdict)),
    };
    let score = aggregate.of(members.iter().map(|one| one.score));
    Graded { verdict, score }
}

fn kattis_code(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "AC",
        Verdict::TimeLimit => "TLE",
        Verdict::RuntimeError | Verdict::MemoryLimit => "RTE",
        _ => "WA",
    }
}

fn parse(printed: &str) -> Option<Graded> {
    let [code, score] = printed.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    let verdict = match code {
        "AC" => Verdict::Accepted,
        "WA" => Verdict::WrongAnswer,
        "TLE" => Verdict::TimeLimit,
        "RTE" => Verdict::RuntimeError,
        _ => return None,
    };
    let score = number(score.as_bytes())?;
    Some(Graded { verdict, score })
}
