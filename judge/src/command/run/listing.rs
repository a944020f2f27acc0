//! `judge run --list`: tells of a problem's cases, and builds and runs nothing.

use std::path::Path;

use judge_engine::engine::Session;
use judge_engine::workspace::Cache;
use judge_model::{
    Case, Error, Event, Excerpt, Exit, ListedCase, ListedProblem, MIB, NewCase, Problem, Result,
    message, text,
};
use judge_os::files;
use judge_report::OutputFormat;
use judge_tools::{author, stress};

use crate::request::Context;
use crate::request::targets::Target;

const LARGEST_COPY: u64 = 64 * MIB;

pub fn tell(context: &Context, session: &mut Session, targets: &[Target]) -> Result<Exit> {
    if context.outputs.format == OutputFormat::Json {
        return Err(Error::usage(message!(
            "CommandError-NoDocument",
            command = "--list"
        )));
    }
    for target in targets {
        let problem = target.load(session, &context.rules)?;
        let new_case = author::place_for_typed_case(&problem)?.map(|input| NewCase {
            expected: text::absolute(&input.with_extension("out")),
            input: text::absolute(&input),
        });
        let has_text = |position| {
            position < Excerpt::MOST_CASES && context.outputs.format == OutputFormat::Events
        };
        let cases = problem.cases.iter().enumerate();
        let cases = cases.map(|(position, case)| {
            listed(&problem, case, has_text(position), &session.builder.cache)
        });
        context.events.send(Event::Listed(Box::new(ListedProblem {
            problem: problem.name.clone(),
            constraints: stress::remembered_constraints(session, &problem),
            new_case,
            cases: cases.collect(),
        })));
    }
    Ok(Exit::Success)
}

fn listed(problem: &Problem, case: &Case, has_text: bool, cache: &Cache) -> ListedCase {
    let is_in_place = |path: &Path| {
        !problem.unpacked
            || problem.origin.starts_with(&problem.root) && path.starts_with(&problem.root)
    };
    let excerpt = |path: &Path, exists: bool| {
        let size = path
            .metadata()
            .ok()
            .filter(|_| exists)
            .map_or(0, |file| file.len());
        let start = files::head(
            path,
            if has_text {
                size.min(Excerpt::MOST_BYTES)
            } else {
                0
            },
        );
        // What was unpacked is gone once this command ends.
        let lasting = match is_in_place(path) {
            true => Some(path.to_owned()),
            false if has_text => files::read_limited(path, LARGEST_COPY)
                .and_then(|it| cache.keep_input("case", &it))
                .ok(),
            false => None,
        };
        Excerpt {
            path: lasting.as_deref().map(text::absolute),
            ..Excerpt::of(&start, size)
        }
    };
    let is_generated = problem.recipes.iter().any(|it| it.case == case.name);
    ListedCase {
        name: case.name.clone(),
        editable: is_in_place(case.input.path()) && !is_generated,
        input: excerpt(case.input.path(), true),
        expected: excerpt(&case.answer, case.has_answer),
        has_expected: case.has_answer,
    }
}
