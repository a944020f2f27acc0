//! Finds the bounds of a testlib validator that no case reaches.
//!
//! On request such a validator writes an overview of one input, in lines like `"n": min-value-hit`,
//! `constant-bounds "n": 1 100` and `feature "tree": hit`.

use std::collections::{BTreeMap, VecDeque};
use std::ops::ControlFlow;

use judge_engine::engine::Session;
use judge_engine::verdicts::Toolbox;
use judge_model::{
    Case, Limits, MIB, Message, Problem, ProgramRef, Result, SubtaskBounds, Validator, message,
    text,
};
use judge_os::files;
use judge_run::run::Lease;

use super::Findings;

const MOST_NAMED: usize = 12;

pub fn check(
    session: &mut Session,
    problem: &Problem,
    tools: &Toolbox,
    findings: &mut Findings,
) -> Result<()> {
    let Some(validator) = tools.validators().iter().find(|it| is_testlib(&it.program)) else {
        return Ok(());
    };
    let mut scopes: Vec<Option<&SubtaskBounds>> = problem.subtask_bounds.iter().map(Some).collect();
    let mut cases = problem.cases.iter();
    if cases.any(|case| problem.bounds_of(case).is_empty()) {
        scopes.push(None);
    }

    let (mut has_bounds, mut reaches_all) = (false, true);
    for scope in scopes {
        let reach = survey(session, problem, tools, validator, scope)?;
        let mut bounds = reach.unreached();
        has_bounds |= !reach.variables.is_empty();
        if bounds.is_empty() {
            continue;
        }
        reaches_all = false;
        bounds.truncate(MOST_NAMED);
        findings.warn(match scope.map(|it| it.subtask.clone()) {
            Some(subtask) => message!("SettingWarning-SubtaskBoundsUnreached", subtask, bounds),
            None => message!("SettingWarning-BoundsUnreached", bounds),
        });
    }
    if has_bounds && reaches_all {
        findings.pass(message!("SettingNote-BoundsReached"));
    }
    Ok(())
}

/// Any other validator may take the flag for one of its own arguments.
fn is_testlib(program: &ProgramRef) -> bool {
    let ProgramRef::Path(path) = program else {
        return false;
    };
    files::walk(path).into_iter().any(|file| {
        let source = files::head(&file, MIB);
        memchr::memmem::find(&source, b"registerValidation").is_some()
    })
}

/// Goes through a subtask's cases, or else all, until every bound that has come up is reached.
fn survey(
    session: &mut Session,
    problem: &Problem,
    tools: &Toolbox,
    validator: &Validator,
    scope: Option<&SubtaskBounds>,
) -> Result<Reach> {
    let is_inside = |case: &&Case| scope.is_none_or(|bounds| bounds.cases.contains(&case.name));
    let cases = extremes_first(problem.cases.iter().filter(is_inside).collect());
    let work = |lease: &mut Lease, index: usize| {
        let case = cases[index];
        let rules = scope.map(|bounds| bounds.applied_to(&case.rules));
        let rules = rules.as_ref().unwrap_or(&case.rules);
        tools.overview(lease.worker, validator, rules, case.input.path())
    };
    let mut reach = Reach::default();
    let keep = |_, overview: Result<String>| {
        // An invalid input has been reported already.
        reach.take_in(&overview.unwrap_or_default());
        if !reach.variables.is_empty() && reach.unreached().is_empty() {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    };
    session
        .pool
        .run(cases.len(), Limits::TOOL.memory, work, keep);
    session.check_cancel()?;
    Ok(reach)
}

/// The smallest and the largest of those left, in turn.
fn extremes_first(mut cases: Vec<&Case>) -> Vec<&Case> {
    cases.sort_by_cached_key(|case| case.input.path().metadata().map_or(0, |file| file.len()));
    let mut by_size = VecDeque::from(cases);
    let mut ordered = Vec::new();
    while let Some(smallest) = by_size.pop_front() {
        ordered.push(smallest);
        ordered.extend(by_size.pop_back());
    }
    ordered
}

#[derive(Default)]
struct Reach {
    /// Each one's lower and upper end.
    variables: BTreeMap<String, [End; 2]>,
    features: BTreeMap<String, bool>,
}

#[derive(Default)]
struct End {
    is_reached: bool,
    /// It is `?` if it differs between inputs, or within one.
    value: Option<String>,
}

impl Reach {
    fn take_in(&mut self, overview: &str) {
        for line in overview.lines() {
            let Some((kind, rest)) = line.split_once('"') else {
                continue;
            };
            let Some((name, rest)) = rest.rsplit_once("\":") else {
                continue;
            };
            let name = text::printable(name);
            let words: Vec<&str> = rest.split_whitespace().collect();
            match kind.trim() {
                "" => {
                    let [least, most] = self.variables.entry(name).or_default();
                    least.is_reached |= words.contains(&"min-value-hit");
                    most.is_reached |= words.contains(&"max-value-hit");
                }
                "constant-bounds" => {
                    let ends = self.variables.get_mut(&name).into_iter().flatten();
                    for (end, word) in ends.zip(words) {
                        let is_steady = end.value.as_ref().is_none_or(|known| known == word);
                        end.value = Some(text::printable(if is_steady { word } else { "?" }));
                    }
                }
                "feature" => *self.features.entry(name).or_default() |= words == ["hit"],
                _ => {}
            }
        }
    }

    fn unreached(&self) -> Vec<Message> {
        let steady_value = |end: &End| end.value.clone().filter(|value| value != "?");
        let mut bounds = Vec::new();
        for (name, [least, most]) in &self.variables {
            if !least.is_reached {
                bounds.push(message!(
                    "TestlibBound-Least",
                    variable = name,
                    value = steady_value(least)
                ));
            }
            if !most.is_reached {
                bounds.push(message!(
                    "TestlibBound-Most",
                    variable = name,
                    value = steady_value(most)
                ));
            }
        }
        for (name, _) in self.features.iter().filter(|(_, is_hit)| !**is_hit) {
            bounds.push(message!("TestlibBound-Feature", name));
        }
        bounds
    }
}
