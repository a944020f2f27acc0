//! The keys of `problem.toml` that make it another kind of task: `grader`, `output_only` and `passes`.

use judge_model::{Grader, GraderKind, Problem, Result, message};

use super::Reader;
use super::settings::Settings;
use crate::load::task;

pub(super) fn add(reader: &Reader, settings: &Settings, problem: &mut Problem) -> Result<()> {
    problem.output_only = settings.output_only;
    if let Some(stated) = &settings.passes {
        let passes = task::passes(Some(*stated.get_ref()));
        let passes = passes.map_err(|error| reader.source.error_at(stated.span().start, error))?;
        problem.edit_rules(|rules| rules.passes = passes);
    }

    let mut paths = Vec::new();
    for name in &settings.grader {
        let path = reader
            .package
            .place_or_own(name.get_ref(), reader.source.path)?;
        if !path.is_file() {
            let error = message!("TaskError-GraderIsNoFile", path);
            return Err(reader.source.error_at(name.span().start, error));
        }
        paths.push(path);
    }
    if !paths.is_empty() {
        let grader = Grader::of(GraderKind::Calls, &paths);
        problem.assembly_mut().graders.push(grader);
    }
    Ok(())
}
