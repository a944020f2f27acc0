//! Keeps case results between runs, each under a hash of all that it depends on.

use std::collections::HashMap;

use judge_model::{CaseResult, Problem, Program, Verdict, text};
use judge_os::digest::Digest;
use serde::{Deserialize, Serialize};

use super::evidence::MOST_PICTURED;
use super::identity::{self, Identity};
use super::shortcuts::is_cut_short;
use super::{Entry, Options, Pictures, Reuse};
use crate::snapshot::{Scope, Snapshot};
use crate::workspace::{Cache, MemoKey};

/// One entry's file in the cache.
#[derive(Default, Serialize, Deserialize)]
struct Record {
    /// Of the visualizer that drew the pictures.
    picture_key: Option<String>,
    by_case_key: HashMap<String, CaseResult>,
}

impl Record {
    /// For each case, the result that is still good.
    fn into_results(mut self, problem: &Problem, identity: &Identity) -> Vec<Option<CaseResult>> {
        let pictures_hold = self.picture_key.is_some() && self.picture_key == identity.picture_key;
        let mut results = Vec::new();
        for (case, key) in problem.cases.iter().zip(&identity.case_keys) {
            let mut result = self.by_case_key.remove(key);
            if let Some(result) = &mut result
                && let Some(details) = &mut result.details
            {
                // The problem may have moved, or we may run in another folder.
                details.input_path = text::shown(case.input.path());
                if !pictures_hold {
                    details.picture = None;
                }
            }
            results.push(result);
        }
        results
    }
}

/// One entry's results from earlier runs.
pub struct Stored<'a> {
    cache: &'a Cache,
    key: MemoKey<Record>,
    identity: &'a Identity,
    /// For each case, the result that is still good.
    results: Vec<Option<CaseResult>>,
    program_before: Snapshot,
}

impl<'a> Stored<'a> {
    /// None, if what the program depends on cannot be known.
    pub fn open(
        cache: &'a Cache,
        entry: &Entry,
        program: &Program,
        identity: &'a Identity,
        options: Options,
    ) -> Option<Self> {
        if program.has_unknown_dependencies {
            return None;
        }
        let mut digest = Digest::default();
        digest.add_value((&entry.student, &entry.problem.name));
        // `verify` judges one program under several limits, and each keeps its own results.
        digest.add_value(entry.problem.rules.limits.time);
        identity::add_program(&mut digest, program);
        let key = MemoKey::new(&digest, "json");

        let record = match options.reuse {
            Reuse::Always => cache.recall(&key).unwrap_or_default(),
            Reuse::Fresh | Reuse::Never => Record::default(),
        };
        let mut results = record.into_results(&entry.problem, identity);
        if options.pictures != Pictures::None && entry.problem.visualizer.is_some() {
            drop_unpictured(&mut results);
        }

        Some(Self {
            cache,
            key,
            identity,
            results,
            program_before: Snapshot::of(identity::own_files(program)),
        })
    }

    pub fn get(&self, position: usize) -> Option<&CaseResult> {
        self.results[position]
            .as_ref()
            .filter(|result| !is_cut_short(result))
    }

    /// Whether a brief try of the case did not end.
    pub fn outlasts_brief_try(&self, position: usize) -> bool {
        self.results[position].as_ref().is_some_and(is_cut_short)
    }

    /// Stores the results that the program alone caused, if no file changed under it.
    pub fn save(&self, positions: &[usize], results: &[CaseResult]) {
        let keys = &self.identity.case_keys;
        let mut by_case_key = HashMap::new();
        for (&position, result) in positions.iter().zip(results) {
            let is_lasting = !matches!(result.verdict, Verdict::Skipped | Verdict::JudgeError);
            let is_newly_cut = is_cut_short(result) && self.results[position].is_none();
            if is_newly_cut || (is_lasting && self.get(position).is_none()) {
                by_case_key.insert(keys[position].clone(), result.clone());
            }
        }
        if by_case_key.is_empty() || !self.program_is_intact() || !self.identity.still_holds() {
            return;
        }

        for (key, earlier) in keys.iter().zip(&self.results) {
            if let Some(earlier) = earlier {
                by_case_key.entry(key.clone()).or_insert(earlier.clone());
            }
        }
        let record = Record {
            picture_key: self.identity.picture_key.clone(),
            by_case_key,
        };
        self.cache.remember(&self.key, &record);
    }

    /// A build that is deleted, even in part and even for a while, fails through no fault of its own.
    fn program_is_intact(&self) -> bool {
        let now = Snapshot::of(self.program_before.scopes.clone());
        let exists = |file: &Scope| now.entries.contains_key(&file.path);
        now == self.program_before && now.scopes.iter().all(exists)
    }
}

/// Forgets the wrong answers that should have a picture and have none. Their outputs are gone, so
/// they must be judged again.
fn drop_unpictured(results: &mut [Option<CaseResult>]) {
    let mut failures = 0;
    for slot in results {
        let Some(result) = slot else { continue };
        if !result.verdict.is_failure() {
            continue;
        }
        if result.verdict == Verdict::WrongAnswer
            && let Some(details) = &result.details
            && details.picture.is_none()
        {
            *slot = None;
        }
        failures += 1;
        if failures == MOST_PICTURED {
            return;
        }
    }
}
