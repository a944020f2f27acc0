//! Judges a finished output, by the built-in comparison or by checkers.

use std::io;

use judge_model::{Action, Case, Checker, Comparison, IoContext, Result, Role, Verdict};
use judge_run::compare::{Bytes, FileBytes, Pair};
use judge_run::run::{Output, Worker};

use super::protocol::{self, Author, Files};
use super::{Mismatch, Ruling, Toolbox, answer, judged};

/// Judges bytes as if a solution had printed them.
pub fn assess_stored(
    worker: &mut Worker,
    case: &Case,
    tools: &Toolbox,
    content: &dyn Bytes,
) -> Result<Ruling> {
    let path = worker.private_file("output")?;
    let mut output = Output::new(path, answer::expected_output(case)?);
    output.push_all(content)?;
    assess(worker, case, tools, &mut output)
}

/// `output` must hold the case's [`answer::expected_output`].
pub fn assess(
    worker: &mut Worker,
    case: &Case,
    tools: &Toolbox,
    output: &mut Output,
) -> Result<Ruling> {
    assess_by(worker, case, tools, output, &Author::default())
}

/// [`assess`] for the output of a run, which some checkers ask about.
pub(super) fn assess_by(
    worker: &mut Worker,
    case: &Case,
    tools: &Toolbox,
    output: &mut Output,
    author: &Author,
) -> Result<Ruling> {
    if output.is_identical() {
        return Ok(Ruling::accepted());
    }
    if let Some(expected) = output.expected() {
        return by_comparison(expected, output, &case.rules.comparison)
            .during(Action::CompareOutputWith, &case.answer);
    }

    let mut ruling = Ruling::accepted();
    for checker in &case.rules.checkers {
        let earlier_credit = ruling.credit;
        ruling = by_checker(worker, case, tools, checker, output, author)?;
        if ruling.verdict != Verdict::Accepted {
            break;
        }
        ruling.credit = ruling.credit.or(earlier_credit);
    }
    Ok(ruling)
}

fn by_comparison(expected: &FileBytes, output: &Output, rule: &Comparison) -> io::Result<Ruling> {
    let pair = Pair::new(expected, output, output.same(), rule.marks)?;
    let Some(mismatch) = Mismatch::find(&pair, rule)? else {
        return Ok(Ruling {
            note: judged::forgiven_whitespace(&pair, rule)?,
            ..Ruling::accepted()
        });
    };

    let reason = mismatch.describe(&pair, rule)?;
    Ok(Ruling {
        mismatch: Some(mismatch),
        ..Ruling::because(Verdict::WrongAnswer, reason)
    })
}

fn by_checker(
    worker: &mut Worker,
    case: &Case,
    tools: &Toolbox,
    checker: &Checker,
    output: &mut Output,
    author: &Author,
) -> Result<Ruling> {
    let files = Files {
        input: case.input.path().to_owned(),
        answer: answer::for_checker(worker, case, checker)?,
        output: output.materialize()?.into(),
    };
    let program = tools.get(&checker.program, Role::Checker)?;
    let mut invocation = protocol::invocation(worker, program, checker, &case.rules, &files)?;
    protocol::furnish(worker, &mut invocation, checker, &files, author)?;
    let stdin = protocol::stdin(checker.protocol, &files);

    let mut stdout = Output::new(worker.private_file("checker-output")?, None);
    let execution = worker.run(&invocation, stdin, Some(&mut stdout))?;
    protocol::ruling(
        worker,
        Role::Checker,
        checker,
        &case.rules,
        &execution,
        Some(&stdout),
    )
}
