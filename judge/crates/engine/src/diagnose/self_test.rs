//! Whether this machine can find causes, for `judge doctor`.

use judge_model::{
    Ability, Error, Examined, Limits, Problem, ProgramRef, Provision, Shortfall, message,
};
use judge_os::files;
use judge_run::run::{Invocation, WorkFolder, Worker};

use super::probe;
use crate::build::{Builder, Profile};
use crate::verdicts;

const OVERFLOWS: &str = "int main(int count, char **words) { return count + 2147483647; }\n";

/// Says nothing of a language that is not installed, which has a row of its own.
pub fn examine(builder: &Builder, worker: &mut Worker) -> Vec<Examined> {
    let mut examined = Vec::new();
    for language in builder.settings.language.values() {
        let is_installed = language.tools().iter().all(|it| builder.tool(it).is_ok());
        if language.preprocessed && !language.checked.is_empty() && is_installed {
            let extension = language.extensions.first().map_or("", String::as_str);
            let language = language.name.clone();
            examined.push(Examined {
                ability: Ability::CheckedBuild { language },
                state: catch_overflow(builder, worker, extension),
            });
        }
    }
    examined.push(Examined {
        ability: Ability::Sampling,
        state: find_sampler(builder, worker),
    });
    examined
}

fn catch_overflow(
    builder: &Builder,
    worker: &mut Worker,
    extension: &str,
) -> Result<Provision, Shortfall> {
    let folder = files::scratch_folder()?;
    let source = folder.path().join("overflow").with_extension(extension);
    files::write_new(&source, OVERFLOWS.as_bytes())?;
    let problem = Problem {
        root: folder.path().join("cases"),
        ..Problem::default()
    };
    let request = builder.solution(&ProgramRef::Path(source), &problem);
    let program = builder.prepare_with(worker, &request.in_profile(Profile::Checked))??;

    let run = Invocation::new(&program, WorkFolder::Solution, Limits::TOOL);
    let stderr = worker.run(&run, None, None)?.stderr;
    if verdicts::checks_did_not_start(&stderr) {
        return Err(Error::judge(message!("CheckError-ChecksDoNotStart")).into());
    }
    if !stderr.contains("signed integer overflow") {
        return Err(Shortfall::MissedOverflow);
    }
    Ok(Provision::CaughtOverflow)
}

fn find_sampler(builder: &Builder, worker: &mut Worker) -> Result<Provision, Shortfall> {
    probe::library(builder, worker, false).ok_or(Shortfall::NoSampler)?;
    let tool = builder.tool(probe::SYMBOLIZER)?;
    Ok(Provision::Tool {
        executable: tool.executable.clone(),
        version: tool.version.clone(),
    })
}
