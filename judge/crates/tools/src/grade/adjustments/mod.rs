//! `--adjust`: gives each of the teacher's decisions to its student, and notices a submission that has changed since.

mod file;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use judge_engine::snapshot::Snapshot;
use judge_engine::workspace::{Cache, MemoKey};
use judge_model::text::Points;
use judge_model::{
    ClassRecord, Error, Listing, Message, Problem, Result, Suggestion, message, text,
};
use judge_os::digest::Digest;
use judge_os::files;

use super::roster::key_of;
use super::{Student, StudentSubmission, names};
use file::Stated;

const MOST_NAMED: usize = 5;

pub struct Adjustments {
    path: PathBuf,
    rows: Vec<Stated>,
}

/// What the rows may name.
struct Names<'a> {
    students: &'a [Student],
    /// The students who answer to each key.
    by_key: HashMap<String, Vec<usize>>,
    problems: &'a [Arc<Problem>],
}

impl Adjustments {
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self {
            path: path.into(),
            rows: file::read(path)?,
        })
    }

    /// Adds them to the records of `class`, which has all the `students`. Returns the warnings.
    pub fn apply(
        &self,
        class: &mut ClassRecord,
        students: &[Student],
        problems: &[Arc<Problem>],
        cache: &Cache,
    ) -> Result<Vec<Message>> {
        let names = Names::of(students, problems);
        let key = MemoKey::new(
            Digest::default().add_value(files::resolve(&self.path)?),
            "adjusted",
        );
        let earlier: HashMap<String, String> = cache.recall(&key).unwrap_or_default();
        let (mut seen, mut lines, mut warnings) = (HashMap::new(), HashMap::new(), Vec::new());
        for row in &self.rows {
            let refusal = |fault: Message| self.refusal(row, fault);
            let student = names.student(&row.student).map_err(refusal)?;
            let mut adjustment = row.adjustment.clone();
            let column = adjustment
                .problem
                .as_deref()
                .map(|it| names.problem(it))
                .transpose()
                .map_err(refusal)?;
            adjustment.problem = column.map(|it| problems[it].name.clone());
            if let Some(first) = lines.insert((&student.name, column), row.line) {
                return Err(refusal(message!("AdjustFault-Repeated", first)));
            }
            let full = match column {
                Some(column) => problems[column].max_score(),
                None => problems
                    .iter()
                    .map(|it| class.weight_of(&it.name) * it.max_score())
                    .sum(),
            };
            if adjustment.score.is_some_and(|score| score > full + 1e-6) {
                return Err(refusal(message!(
                    "AdjustFault-AboveFull",
                    full = Points::new(full, full).to_string()
                )));
            }
            if adjustment.score.is_none()
                && adjustment.penalty.is_none()
                && adjustment.comment.is_empty()
            {
                continue;
            }

            // A row that the teacher edits is a new decision, about the submission as it is then.
            let decision = Digest::default()
                .add_value((&student.name, &adjustment))
                .finish();
            let now =
                content_of(column.map_or(&student.submissions, |it| &student.submissions[it..=it]));
            let then = earlier.get(&decision).unwrap_or(&now).clone();
            adjustment.outdated = then != now;
            seen.insert(decision, then);
            if adjustment.outdated {
                warnings.push(message!(
                    "ClassWarning-AdjustmentOutdated",
                    path = self.path,
                    line = row.line,
                    student = student.name
                ));
            }
            class
                .students
                .entry(student.name.clone())
                .or_default()
                .adjustments
                .push(adjustment);
        }
        cache.remember(&key, &seen);
        Ok(warnings)
    }

    fn refusal(&self, row: &Stated, fault: Message) -> Error {
        let sheet = super::table::Sheet {
            name: row.sheet.clone(),
            ..Default::default()
        };
        Error::bad_file(
            &self.path,
            sheet.locate(message!("AdjustFault-AtLine", line = row.line, fault)),
        )
    }
}

/// A file that only got its right name is the same submission.
fn content_of(submissions: &[StudentSubmission]) -> String {
    let mut digest = Digest::default();
    for submission in submissions {
        match submission.handed_in() {
            Some(source) if source.path.is_dir() => {
                digest.add(Snapshot::of_tree(&source.path).content_hash(&source.path))
            }
            Some(source) => digest.add_file(&source.path),
            None => digest.add(""),
        };
    }
    digest.finish()
}

fn key(typed: &str) -> String {
    key_of(&names::words(typed))
}

impl<'a> Names<'a> {
    fn of(students: &'a [Student], problems: &'a [Arc<Problem>]) -> Self {
        let mut by_key = HashMap::<String, Vec<usize>>::new();
        for (index, student) in students.iter().enumerate() {
            let Student {
                name,
                record,
                number,
                ..
            } = student;
            // Canvas writes `Lee, Ann`.
            let in_speaking_order = Vec::from_iter(record.name.rsplit(',')).join(" ");
            for known in [name, &record.id, &record.name, &in_speaking_order]
                .into_iter()
                .chain(number)
            {
                let those = by_key.entry(key(known)).or_default();
                those.extend((those.last() != Some(&index)).then_some(index));
            }
        }
        by_key.remove("");
        Self {
            students,
            by_key,
            problems,
        }
    }

    /// Part of a name will not do, since a score would go to whoever happens to fit it.
    fn student(&self, typed: &str) -> Result<&'a Student, Message> {
        let fitting = self.by_key.get(&key(typed)).into_iter().flatten();
        let mut found = Vec::from_iter(fitting.map(|it| &self.students[*it]));
        // An id that is spelled just so beats one with other zeros, and another student's number on a platform.
        let is_exact = |student: &&Student| student.name == typed || student.record.id == typed;
        if found.iter().any(is_exact) {
            found.retain(is_exact);
        }
        let labels =
            |students: &[&'a Student]| Vec::from_iter(students.iter().map(|it| it.name.as_str()));
        let typed = text::visible(typed);
        match found[..] {
            [only] => Ok(only),
            [] => {
                let suggestion =
                    Suggestion::for_typo(&typed, &labels(&Vec::from_iter(self.students)));
                Err(message!("ClassError-UnknownStudent", typed, suggestion))
            }
            _ => Err(message!(
                "ClassError-SeveralStudents",
                typed,
                names = Listing::of(&labels(&found), MOST_NAMED)
            )),
        }
    }

    fn problem(&self, typed: &str) -> Result<usize, Message> {
        let all = Vec::from_iter(self.problems.iter().map(|it| it.name.as_str()));
        names::position(&all, typed).ok_or_else(|| {
            message!(
                "AdjustFault-UnknownProblem",
                typed = text::visible(typed),
                suggestion = Suggestion::for_typo(typed, &all)
            )
        })
    }
}
