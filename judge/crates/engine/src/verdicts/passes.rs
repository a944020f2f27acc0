//! Runs a solution again on each input that its checker or interactor writes for it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use judge_model::{
    Action, Case, Checker, CheckerFault, Dialect, Error, Input, IoContext, PlacedFile, Protocol,
    Reason, Result, Role, Rules, ScoreFiles, Verdict, message,
};
use judge_os::{files, sys};
use judge_run::run::{WorkFolder, Worker};

use super::{Audience, Job, Judged, judge_pass};

const NEXT_INPUT: &str = "nextpass.in";
/// Hydro keeps only this between passes, and gives it to the solution too.
const HYDROS_STATE: &str = "state.txt";

/// Limits hold for each pass. The result has the last one's verdict, and the largest figures.
pub fn judge(worker: &mut Worker, job: &Job, audience: Audience) -> Result<Judged> {
    let most = job.case.rules.passes.unwrap_or(1);
    let mut judged = judge_pass(worker, job, audience)?;
    let mut pass = 1;
    while asks_for_more(worker, job, &judged)? {
        if pass == most {
            let role = if job.case.rules.task.is_interactive() {
                Role::Interactor
            } else {
                Role::Checker
            };
            let fault = CheckerFault::TooManyPasses { most };
            return Err(Error::judge(message!(
                "CheckError-CheckerFailed",
                role,
                fault
            )));
        }
        pass += 1;
        let case = &next_case(worker, job.case, pass)?;
        let earlier = judged.result;
        // Windows cannot replace the last pass's output while that is open.
        drop(judged.evidence);
        judged = judge_pass(worker, &Job { case, ..*job }, Audience::default())?;

        let result = &mut judged.result;
        result.cpu_ms = result.cpu_ms.max(earlier.cpu_ms);
        result.wall_ms = result.wall_ms.max(earlier.wall_ms);
        result.memory_kib = result.memory_kib.max(earlier.memory_kib);
    }

    if most > 1 && judged.result.verdict.is_failure() {
        let in_pass = |reason| Box::new(Reason::InPass { pass, reason });
        judged.result.reason = judged.result.reason.map(in_pass);
    }
    Ok(judged)
}

/// Where the protocol has passes, to overlook the request would accept half a solution.
fn asks_for_more(worker: &mut Worker, job: &Job, judged: &Judged) -> Result<bool> {
    let rules = &job.case.rules;
    let Some(judge) = rules.checkers.last().or(rules.task.interactor()) else {
        return Ok(false);
    };
    let may_ask = rules.passes.is_some()
        || matches!(
            judge.protocol,
            Protocol::Kattis(_) | Protocol::Worded(Dialect::Hydro)
        );
    if !may_ask || judged.result.verdict != Verdict::Accepted {
        return Ok(false);
    }
    let folder = worker.work_folder(WorkFolder::Tool)?;
    Ok(files::is_taken(&folder.join(NEXT_INPUT)))
}

/// The case with the next input, and with a judge that finds again what it has just written.
fn next_case(worker: &mut Worker, case: &Case, pass: usize) -> Result<Case> {
    let folder = worker.work_folder(WorkFolder::Tool)?;
    let input = worker.private_file("next-input")?;
    copy_untrusted(&folder.join(NEXT_INPUT), &input)?;

    let kept = worker.private_file("kept")?;
    files::create_folder(&kept)?;
    sys::clear_folder(&kept).during(Action::Clear, &kept)?;

    let mut rules = Rules::clone(&case.rules);
    for judge in rules.checkers.iter_mut().chain(rules.task.interactor_mut()) {
        for name in names_to_keep(&folder, judge) {
            let path = kept.join(&name);
            copy_untrusted(&folder.join(&name), &path)?;
            judge.files.push(PlacedFile { name, path });
        }
        if is_hydros(judge) && rules.extra_files.is_none() {
            rules.extra_files = Some(kept.clone());
        }
        for (name, value) in &mut judge.env {
            if name == "HYDRO_MULTI_PASS" {
                *value = pass.to_string();
            }
        }
    }
    Ok(Case {
        input: Input::Scratch(input),
        rules: Arc::new(rules),
        ..case.clone()
    })
}

fn is_hydros(judge: &Checker) -> bool {
    matches!(
        judge.protocol,
        Protocol::Worded(Dialect::Hydro) | Protocol::Kattis(ScoreFiles::OfRejection)
    )
}

fn names_to_keep(folder: &Path, judge: &Checker) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).into_iter().flatten();
    let plain = entries.filter(|entry| entry.file_type().is_file());
    let mut names: Vec<PathBuf> = plain
        .map(|entry| PlacedFile::below(folder, entry.path()).name)
        .collect();
    names.retain(|name| name != NEXT_INPUT && (!is_hydros(judge) || name == HYDROS_STATE));
    names
}

/// A link that a checker made could lead to any of the user's files.
fn copy_untrusted(from: &Path, to: &Path) -> Result<()> {
    let (mut original, _) = sys::open_untrusted(from).during(Action::Read, from)?;
    files::create_folder(files::parent(to))?;
    let mut copy = std::fs::File::create(to).during(Action::Write, to)?;
    std::io::copy(&mut original, &mut copy).during(Action::Write, to)?;
    Ok(())
}
