//! Builds a program that consists of several sources, such as `sum.cpp` and `add.cpp`.
//!
//! A folder may hold other programs too, so a neighbour is added only once the compiler misses something.

use std::path::{Path, PathBuf};

use judge_model::{CompilerComplaint, MIB, Result};
use judge_os::files;
use judge_run::run::Worker;

use super::plan::BuildPlan;
use super::store::{Build, Outcome};
use super::{Builder, Language, blame, pattern};

/// Each further one leaves out the neighbours that do not compile, since they may be mere drafts.
const MOST_TRIES: usize = 3;

impl Builder {
    pub(super) fn build_whole(&self, plan: &mut BuildPlan, worker: &mut Worker) -> Result<Build> {
        let alone = self.find_or_build(plan, worker)?;
        let mut added = match (words_of(&alone), &plan.language.misses_unit) {
            (Some(words), Some(sign)) if pattern::is_match(sign, words.as_bytes()) => {
                plan.units_to_add(&alone)
            }
            _ => return Ok(alone),
        };

        let own_count = plan.sources.units.len();
        let mut first_failure = None;
        for _ in 0..MOST_TRIES {
            if added.is_empty() {
                break;
            }
            plan.sources.units.truncate(own_count);
            plan.sources.units.extend(added.iter().cloned());
            let together = self.find_or_build(plan, worker)?;
            let Some(words) = words_of(&together) else {
                return Ok(together);
            };
            let count = added.len();
            added.retain(|unit| !blame::points_at(words, &files::file_name(unit)));
            if added.len() == count {
                // Perhaps two problems' folders each have an `add.cpp`.
                let home = plan.sources.main.with_file_name("");
                added.retain(|unit| unit.starts_with(&home));
            }
            first_failure.get_or_insert(together);
            if added.len() == count {
                break;
            }
        }
        Ok(first_failure.unwrap_or(alone))
    }
}

impl Language {
    pub fn may_start_in(&self, source: &Path) -> bool {
        let bytes = files::head(source, MIB);
        let text = judge_model::text::decode(&bytes).map_or(bytes, String::into_bytes);
        self.main_function
            .as_ref()
            .is_none_or(|sign| pattern::is_match(sign, &text))
    }
}

impl BuildPlan<'_> {
    /// The neighbours that are no programs of their own, and that the source does not include.
    fn units_to_add(&self, alone: &Build) -> Vec<PathBuf> {
        let (language, sources) = (self.language, &self.sources);
        let start = language.main_function.as_deref().map(pattern::parse);
        let Some(Ok(start)) = start else {
            return Vec::new();
        };
        let is_wanted = |place: &&PathBuf| {
            language.extensions.contains(&files::extension(place))
                && !sources.units.contains(place)
                && !alone
                    .read
                    .iter()
                    .flatten()
                    .any(|read| read == place.as_os_str())
                && !start.is_match(&sources.files[*place])
        };
        sources
            .neighbours
            .iter()
            .filter(is_wanted)
            .cloned()
            .collect()
    }
}

fn words_of(build: &Build) -> Option<&str> {
    match &build.outcome {
        Outcome::Complaint(CompilerComplaint::Said { words, .. }) => Some(words),
        _ => None,
    }
}
