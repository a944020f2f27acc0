//! The marks that a class got last time, so that a regrade can tell what changed.

use std::collections::BTreeMap;
use std::path::Path;

use judge_engine::workspace::{Cache, MemoKey};
use judge_model::text::Points;
use judge_model::{ClassRecord, Message, Outcome, Verdict, message};
use judge_os::digest::Digest;

/// By problem and student, as the table shows them.
type Shown = BTreeMap<String, BTreeMap<String, String>>;

pub struct Marks {
    key: MemoKey<Shown>,
    shown: Shown,
    changes: Vec<Message>,
    has_compared: bool,
}

impl Marks {
    /// `class` is the real path of its folder or zip.
    pub fn recall(cache: &Cache, class: &Path) -> Self {
        let key = MemoKey::new(Digest::default().add_value(class), "marks");
        Self {
            shown: cache.recall(&key).unwrap_or_default(),
            key,
            changes: Vec::new(),
            has_compared: false,
        }
    }

    /// Takes a mark from the sheet that is to be replaced, since that is what the teacher has.
    pub fn assume(&mut self, student: &str, problem: &str, mark: &str) {
        let of_problem = self.shown.entry(problem.to_owned()).or_default();
        of_problem.insert(student.into(), mark.into());
    }

    pub fn note(&mut self, outcome: &Outcome, class: &ClassRecord) {
        let is_unfinished = outcome.verdict == Verdict::Skipped && outcome.unjudged.is_none();
        let (Some(student), false) = (outcome.student.clone(), is_unfinished) else {
            return;
        };
        let problem = outcome.problem.clone();
        let now = Points::new(class.score_of(outcome).adjusted, outcome.max_score).to_string();
        let of_problem = self.shown.entry(problem.clone()).or_default();
        let Some(before) = of_problem.insert(student.clone(), now.clone()) else {
            return;
        };
        self.has_compared = true;
        if before != now {
            self.changes.push(message!(
                "ClassNote-MarkChanged",
                student,
                problem,
                before,
                now
            ));
        }
    }

    /// Keeps the marks for next time, and returns what there is to say of them.
    ///
    /// An appeal gets an answer even if nothing changed.
    pub fn store(self, cache: &Cache, is_appeal: bool) -> Vec<Message> {
        cache.remember(&self.key, &self.shown);
        if is_appeal && self.has_compared && self.changes.is_empty() {
            return vec![message!("ClassNote-NoMarkChanged")];
        }
        self.changes
    }
}
