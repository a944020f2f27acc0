//! Finds out who is graded, and what the teacher has decided about them.

use std::path::Path;
use std::sync::Arc;

use judge_engine::engine::Session;
use judge_model::{ClassRecord, Error, Lines, Problem, Result, Warning, message};
use judge_tools::grade::{
    self, Adjustments, Class, ClassSubmissions, PlatformSheet, Roster, Scratch, Student,
};

use super::Request;

const MOST_WARNINGS_IN_ERROR: usize = 5;

impl Request {
    pub(super) fn platform_sheet(&self) -> Result<Option<PlatformSheet>> {
        match (&self.gradebook, &self.out) {
            (Some(path), out) if out.is_some() || !self.is_for_whole_class() => {
                PlatformSheet::read(path, self.column.as_deref()).map(Some)
            }
            (None, None) if self.column.is_none() => Ok(None),
            _ => Err(Error::usage(message!("ClassError-GradebookAndOut"))),
        }
    }

    /// Adjustments are held against the whole class, before `--student` leaves some out.
    pub(super) fn settle_class(
        &self,
        session: &Session,
        arrivals: &mut ClassSubmissions,
        problems: &[Arc<Problem>],
        adjustments: Option<Adjustments>,
        platform: Option<&PlatformSheet>,
    ) -> Result<ClassRecord> {
        let weights = grade::weights_of(&self.weights, problems)?;
        let mut class = grade::class_record(
            self.title.as_deref().unwrap_or_default(),
            weights,
            &arrivals.students,
        );
        let outdated = adjustments
            .map(|it| {
                it.apply(
                    &mut class,
                    &arrivals.students,
                    problems,
                    &session.builder.cache,
                )
            })
            .transpose()?;
        if !self.students.is_empty() {
            arrivals.keep(&self.students)?;
            class
                .students
                .retain(|name, _| arrivals.students.iter().any(|it| it.name == *name));
        }
        arrivals
            .warnings
            .splice(..0, outdated.into_iter().flatten().map(Warning::from));
        class.gradebook = platform
            .filter(|_| self.out.is_some())
            .map(|it| it.with_places_for(&arrivals.students));
        Ok(class)
    }

    pub(super) fn arrivals(
        &self,
        session: &Session,
        problems: &[Arc<Problem>],
        folder: &Path,
        roster: Option<&Roster>,
        scratch: &mut Scratch,
    ) -> Result<ClassSubmissions> {
        let graded: Vec<&str> = problems.iter().map(|it| it.solution_name()).collect();
        let of_workspace = match &session.builder.workspace {
            Some(workspace) => workspace.problems()?,
            None => Vec::new(),
        };
        let others = of_workspace.iter().map(|entry| entry.name.as_str());
        let class = Class {
            folder: &self.folder,
            all_problems: graded.iter().copied().chain(others).collect(),
            problems: graded,
            takes_outputs: problems.iter().map(|it| it.output_only).collect(),
            settings: &session.builder.settings,
        };
        let arrivals = class.arrivals(folder, roster, scratch)?;
        self.require_a_submission(&arrivals)?;
        Ok(arrivals)
    }

    fn require_a_submission(&self, arrivals: &ClassSubmissions) -> Result<()> {
        if arrivals.students.is_empty() {
            return Err(Error::bad_file(
                &self.folder,
                message!("EngineError-NoStudents"),
            ));
        }
        if !arrivals.students.iter().any(Student::has_work) {
            let first = arrivals.warnings.iter().take(MOST_WARNINGS_IN_ERROR);
            let warnings = Lines(first.cloned().collect());
            let error = message!("CommandError-NoSubmissions", warnings);
            return Err(Error::bad_file(&self.folder, error));
        }
        Ok(())
    }
}
