//! Polygon's packages, described by `problem.xml`.

mod cases;
mod groups;
mod programs;
mod rules;
mod xml;

use std::sync::Arc;

use judge_model::Verdict::{MemoryLimit, TimeLimit, WrongAnswer};
use judge_model::{
    Expectation, Format, Problem, ProgramRef, Result, Submission, Validator, message, text,
};
use judge_os::files;
use xml::{Manifest, at};

use super::claims::{ANY_FAILURE, fails_by};
use super::package::Package;
use super::settings_file::SettingsFile;
use super::{Loader, markup};

pub fn read(package: &Package, _: &mut Loader) -> Result<Problem> {
    let path = package.root.join("problem.xml");
    let text = markup::xml_text(&path)?;
    let document = markup::xml(&text, &path)?;
    let file = SettingsFile {
        package,
        path: &path,
    };
    let manifest = Manifest::new(file, document.root_element())?;

    let mut problem = Problem {
        format: Format::Polygon,
        root: package.root.clone(),
        rules: Arc::new(rules::read(&manifest)?),
        includes: vec![package.root.join("files")],
        ..Problem::default()
    };
    problem.use_files(
        rules::stream_file(&manifest, "input-file")?,
        rules::stream_file(&manifest, "output-file")?,
    );
    for validator in at(manifest.root, &["assets", "validators", "validator"]) {
        problem.validators.push(Validator {
            program: ProgramRef::Path(manifest.source(validator)?),
            accepts: &[0],
        });
    }
    add_solutions(&manifest, &mut problem)?;
    programs::add_standards(&manifest, &mut problem)?;
    programs::add_grader(&manifest, &mut problem)?;

    if manifest.has_other_testsets {
        let name = manifest.testset.attribute("name").unwrap_or_default();
        problem
            .warnings
            .push(message!("LoadWarning-OneTestSet", name).into());
    }
    let tests = cases::add(&manifest, &mut problem)?;
    problem.scoring = groups::scoring(&manifest, &tests, &mut problem.cases)?;
    Ok(problem)
}

fn add_solutions(manifest: &Manifest, problem: &mut Problem) -> Result<()> {
    for solution in at(manifest.root, &["assets", "solutions", "solution"]) {
        let tag = solution.attribute("tag").unwrap_or_default();
        let path = manifest.source(solution)?;
        if tag == "main" {
            problem.reference = Some(ProgramRef::Path(path.clone()));
        }
        problem.submissions.push(Submission {
            name: text::printable(format!("{tag}/{}", files::file_name(&path))),
            path,
            claims: Vec::from_iter(claim(tag)),
            ..Submission::default()
        });
    }
    Ok(())
}

fn claim(tag: &str) -> Option<Expectation> {
    Some(match tag {
        "main" | "accepted" => fails_by(&[], &[]),
        "wrong-answer" | "presentation-error" => fails_by(&[WrongAnswer], &[]),
        "time-limit-exceeded" => fails_by(&[TimeLimit], &[]),
        "memory-limit-exceeded" => fails_by(&[MemoryLimit], &[]),
        "time-limit-exceeded-or-accepted" => fails_by(&[], &[TimeLimit]),
        "time-limit-exceeded-or-memory-limit-exceeded" => fails_by(&[TimeLimit, MemoryLimit], &[]),
        "rejected" => fails_by(ANY_FAILURE, &[]),
        _ => return None,
    })
}
