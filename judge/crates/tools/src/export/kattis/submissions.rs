//! The package's submissions, each in the folder whose claim it meets.

use std::collections::{BTreeSet, HashMap, HashSet};

use judge_model::message;
use judge_model::*;

use crate::export::scoring::LEAST_DIFFERENCE;
use crate::export::{Draft, name_of, yaml};

const MOST_NAMED: usize = 6;
/// The format's folders, the strictest first, with the failures that each allows. One of them is required.
const FOLDERS: [(&str, &[&str]); 5] = [
    ("wrong_answer", &["WA"]),
    ("time_limit_exceeded", &["TLE"]),
    ("run_time_error", &["RTE"]),
    ("brute_force", &["RTE", "TLE"]),
    ("rejected", &["RTE", "TLE", "WA"]),
];
const ALL_CODES: [&str; 4] = ["AC", "RTE", "TLE", "WA"];

impl Draft {
    /// `outcomes` is empty if the submissions were not judged.
    pub fn add_submissions(
        &mut self,
        problem: &Problem,
        outcomes: &[Outcome],
        target: ExportTarget,
    ) {
        let is_legacy = match target {
            ExportTarget::Kattis => true,
            ExportTarget::Kattis2025 => false,
            ExportTarget::Hydro | ExportTarget::Luogu => return,
        };
        if !problem.submissions.iter().any(Submission::is_correct) {
            self.warnings
                .push(message!("ExportWarning-NoAcceptedSubmission"));
        }
        let keeps_scores = self
            .score_slack
            .is_some_and(|slack| slack < LEAST_DIFFERENCE);

        let mut taken = HashSet::new();
        let mut settings = String::new();
        let mut left_out = Vec::new();
        for (position, submission) in problem.submissions.iter().enumerate() {
            let folder = match is_legacy {
                true => self.legacy_folder(submission, outcomes.get(position)),
                false => Some(folder_of(submission)),
            };
            let Some(folder) = folder else {
                left_out.push(submission.name.as_str());
                continue;
            };
            let file = name_of(&submission.path);
            let mut name = format!("{folder}/{file}");
            if !taken.insert(name.to_lowercase()) {
                name = format!("{folder}/{position}-{file}");
            }
            let keys = keys_of(submission, &self.groups, keeps_scores);
            if !is_legacy && !keys.is_empty() {
                settings += &format!("{name}:\n{keys}");
            }
            self.add_copy(&format!("submissions/{name}"), &submission.path);
            self.submissions.insert(position, name);
        }
        if !settings.is_empty() {
            self.add_text("submissions/submissions.yaml", settings);
        }
        if !left_out.is_empty() {
            let submissions = Listing::of(&left_out, MOST_NAMED);
            self.warnings
                .push(message!("ExportWarning-SubmissionsLeftOut", submissions));
        }
    }

    /// A legacy folder names the very verdict that the target gives, which only judging tells for sure.
    fn legacy_folder(
        &self,
        submission: &Submission,
        outcome: Option<&Outcome>,
    ) -> Option<&'static str> {
        let is_scored = !self.groups.is_empty();
        let Some(outcome) = outcome.filter(|it| it.unjudged.is_none()) else {
            return match folder_of(submission) {
                "partially_accepted" if !is_scored => None,
                "brute_force" | "rejected" | "other" => None,
                folder => Some(folder),
            };
        };
        if is_scored && outcome.score > 0.0 && outcome.score < outcome.max_score {
            return Some("partially_accepted");
        }
        let mut verdicts = self.order.iter().map(|at| outcome.cases[*at].verdict);
        match verdicts.find(|it| ![Verdict::Accepted, Verdict::Skipped].contains(it)) {
            // A wrong program that the cases let through must not set the time limit.
            None => submission.is_correct().then_some("accepted"),
            Some(Verdict::WrongAnswer) => Some("wrong_answer"),
            Some(Verdict::TimeLimit) => Some("time_limit_exceeded"),
            Some(Verdict::RuntimeError | Verdict::MemoryLimit) => Some("run_time_error"),
            Some(_) => None,
        }
    }
}

/// The format's verdicts for ours. It has none for OLE, which judges count as WA or as RTE.
fn codes(verdicts: &[Verdict]) -> BTreeSet<&'static str> {
    let mut codes = BTreeSet::new();
    for verdict in verdicts {
        match verdict {
            Verdict::Accepted => codes.insert("AC"),
            Verdict::WrongAnswer => codes.insert("WA"),
            Verdict::TimeLimit => codes.insert("TLE"),
            Verdict::RuntimeError | Verdict::MemoryLimit => codes.insert("RTE"),
            _ => false,
        };
    }
    if verdicts.contains(&Verdict::OutputLimit) && codes.iter().all(|code| *code == "AC") {
        codes.extend(["RTE", "WA"]);
    }
    codes
}

fn folder_of(submission: &Submission) -> &'static str {
    if submission.is_correct() {
        return "accepted";
    }
    for claim in &submission.claims {
        if claim.partial {
            return "partially_accepted";
        }
        let must_fail = !claim.required.is_empty() && !claim.required.contains(&Verdict::Accepted);
        if claim.cases.is_some() || !must_fail {
            continue;
        }
        let mut failures = permitted_by(claim);
        failures.remove("AC");
        for (folder, allowed) in FOLDERS {
            if failures.iter().all(|code| allowed.contains(code)) {
                return folder;
            }
        }
    }
    "other"
}

fn permitted_by(claim: &Expectation) -> BTreeSet<&'static str> {
    if claim.permitted.is_empty() {
        return ALL_CODES.into();
    }
    codes(&claim.permitted)
}

/// What `submissions.yaml` must add to its folder's claim.
fn keys_of(
    submission: &Submission,
    groups: &HashMap<String, String>,
    keeps_scores: bool,
) -> String {
    let mut text = String::new();
    if let Some(language) = &submission.build.language {
        let code = if language == "python" {
            "python3"
        } else {
            language
        };
        text += &format!("  language: {}\n", yaml(code));
    }
    if let Some(entry_point) = &submission.build.entry_point {
        text += &format!("  entrypoint: {}\n", yaml(entry_point));
    }
    let of_whole = submission.claims.iter().filter(|it| it.group.is_none());
    if keeps_scores && let Some((low, high)) = of_whole.rev().find_map(|claim| claim.score) {
        // Our own claims count to two decimals.
        let margin = if low.fract() == 0.0 { 0.0 } else { 0.005 };
        text += &format!("  score: {}\n", yaml([low - margin, high + margin]));
    }

    let mut described = HashSet::new();
    for claim in &submission.claims {
        if let Some(path) = claim.group.as_ref().and_then(|name| groups.get(name))
            && described.insert(path)
        {
            text += &format!("  {path}:\n    permitted: {}\n", yaml(permitted_by(claim)));
            if !claim.required.is_empty() {
                text += &format!("    required: {}\n", yaml(codes(&claim.required)));
            }
        }
    }
    text
}
