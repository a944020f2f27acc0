//! The example submissions, with what `submissions.yaml` adds to their folders' claims.

use std::collections::BTreeMap;
use std::path::Path;

use globset::GlobSet;
use judge_model::{
    Case, Error, Expectation, Message, Problem, Result, Submission, Verdict, message,
};

use crate::load::claims;
use crate::load::filter::path_glob;
use crate::load::markup::{self, Value, Words, scalar};

const CLAIM_KEYS: &[&str] = &[
    "permitted",
    "required",
    "score",
    "message",
    "use_for_time_limit",
];
const OTHER_KEYS: &[&str] = &["language", "entrypoint", "authors", "model_solution"];

/// What `submissions.yaml` says about the submissions that one pattern matches.
struct Entry {
    pattern: String,
    keys: Value,
    /// The pattern is a folder such as `accepted`, whose usual claim it changes. Other entries add claims.
    is_of_folder: bool,
}

pub fn read(problem: &Problem, legacy: bool) -> Result<Vec<Submission>> {
    let mut submissions = claims::submissions(&problem.root, legacy)?;
    let path = problem.root.join("submissions/submissions.yaml");
    for entry in entries(&path, legacy)? {
        if let Err(fault) = entry.apply(&problem.cases, &mut submissions) {
            return Err(Error::bad_file(
                &path,
                message!("KattisError-BadClaim", pattern = entry.pattern, fault),
            ));
        }
    }
    Ok(submissions)
}

/// Those of folders come first, while a folder's claim is still a submission's only one.
fn entries(path: &Path, legacy: bool) -> Result<Vec<Entry>> {
    let by_pattern: BTreeMap<String, Value> = markup::yaml_if_present(path)?;
    let mut entries = Vec::new();
    for (pattern, keys) in by_pattern {
        let is_of_folder = claims::of_folder(&pattern, legacy).is_some();
        entries.push(Entry {
            pattern,
            keys,
            is_of_folder,
        });
    }
    entries.sort_by_key(|entry| !entry.is_of_folder);
    Ok(entries)
}

impl Entry {
    fn apply(&self, cases: &[Case], submissions: &mut [Submission]) -> Result<(), Message> {
        let glob = path_glob(&without_padding(&self.pattern))?;
        for submission in submissions {
            if matches(&glob, &submission.name) {
                self.apply_to(submission, cases)?;
            }
        }
        Ok(())
    }

    fn apply_to(&self, submission: &mut Submission, cases: &[Case]) -> Result<(), Message> {
        let Value::Object(keys) = &self.keys else {
            return Ok(());
        };
        if let Some(code) = keys.get("language") {
            submission.build.language = Some(language_key(&scalar(code)));
        }
        if let Some(name) = keys.get("entrypoint") {
            submission.build.entry_point = Some(scalar(name));
        }

        if CLAIM_KEYS.iter().any(|key| keys.contains_key(*key)) {
            let usual = if self.is_of_folder {
                submission.claims.pop()
            } else {
                None
            };
            submission
                .claims
                .push(claim(&self.keys, usual.unwrap_or_default())?);
        }
        // Any other key is a pattern of cases, with a claim about those alone.
        for (key, nested) in keys {
            if !CLAIM_KEYS.contains(&key.as_str()) && !OTHER_KEYS.contains(&key.as_str()) {
                submission
                    .claims
                    .push(claim(nested, about_cases(key, cases)?)?);
            }
        }
        Ok(())
    }
}

/// People write `{ a, b }` for `{a,b}`.
fn without_padding(pattern: &str) -> String {
    let mut tight = String::new();
    let mut depth = 0usize;
    for character in pattern.chars() {
        match character {
            '{' => depth += 1,
            '}' => depth = depth.saturating_sub(1),
            ' ' if depth > 0 => continue,
            _ => {}
        }
        tight.push(character);
    }
    tight
}

/// A glob matches a path, or any folder above it.
fn matches(glob: &GlobSet, name: &str) -> bool {
    let mut paths = Path::new(name).ancestors();
    paths.any(|path| !path.as_os_str().is_empty() && glob.is_match(path))
}

/// Codes that we do not know stay as they are, for a `judge.toml` to define.
pub fn language_key(code: &str) -> String {
    if code == "python3" { "python" } else { code }.to_owned()
}

/// A claim that says nothing yet, about the cases that match a pattern.
fn about_cases(pattern: &str, cases: &[Case]) -> Result<Expectation, Message> {
    let glob = path_glob(&without_padding(pattern))?;
    let matching = cases.iter().filter(|case| matches(&glob, &case.name));
    let names: Vec<String> = matching.map(|case| case.name.clone()).collect();
    if names.is_empty() {
        return Err(message!("KattisExpectationFault-UnknownKey", key = pattern));
    }
    // The score of `secret` is that of the whole problem.
    let group = if pattern == "secret" {
        None
    } else {
        Some(pattern.into())
    };
    Ok(Expectation {
        cases: Some(names),
        group,
        ..Expectation::default()
    })
}

/// Lays the keys over a claim.
fn claim(keys: &Value, mut claim: Expectation) -> Result<Expectation, Message> {
    if let Some(codes) = keys.get("permitted") {
        claim.permitted = verdicts("permitted", codes)?;
    }
    if let Some(codes) = keys.get("required") {
        claim.required = verdicts("required", codes)?;
    }
    if let Some(score) = keys.get("score") {
        claim.score = Some(score_bounds(score)?);
    }
    claim.message = keys.get("message").map(scalar);
    if let Some(usage) = keys.get("use_for_time_limit") {
        use_for_time_limit(&scalar(usage), &mut claim)?;
    }

    let may_be_slow = claim.permitted.is_empty() || claim.permitted.contains(&Verdict::TimeLimit);
    claim.sets_time_limit = !claim.untimed && !may_be_slow;
    Ok(claim)
}

fn verdicts(key: &str, codes: &Value) -> Result<Vec<Verdict>, Message> {
    let mut verdicts = Vec::new();
    for code in Words::from(codes.clone()).0 {
        let Some(ours) = claims::kattis_verdicts(&code) else {
            return Err(message!("KattisExpectationFault-UnknownVerdict", key));
        };
        verdicts.extend_from_slice(ours);
    }
    Ok(verdicts)
}

fn score_bounds(score: &Value) -> Result<(f64, f64), Message> {
    let number = |word: &String| {
        word.parse::<f64>()
            .map_err(|_| message!("KattisExpectationFault-BadScore"))
    };
    match &Words::from(score.clone()).0[..] {
        [exact] => Ok((number(exact)?, number(exact)?)),
        [low, high] => Ok((number(low)?, number(high)?)),
        _ => Err(message!("KattisExpectationFault-BadScore")),
    }
}

fn use_for_time_limit(usage: &str, claim: &mut Expectation) -> Result<(), Message> {
    match usage {
        "lower" => {
            if claim.permitted.is_empty() {
                claim.permitted = [&[Verdict::Accepted], claims::ANY_FAILURE].concat();
            }
            claim
                .permitted
                .retain(|&verdict| verdict != Verdict::TimeLimit);
        }
        "upper" => claim.required = vec![Verdict::TimeLimit],
        "false" => claim.untimed = true,
        "true" => {}
        other => {
            return Err(message!("KattisExpectationFault-BadTimeUse", typed = other));
        }
    }
    Ok(())
}
