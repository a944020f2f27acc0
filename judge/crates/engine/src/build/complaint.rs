//! Says why a build failed: by the program's fault or the toolchain's, and with a remedy where one is known.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use judge_model::{Breakdown, CompilerComplaint, Listing, Rejection, Result, Unbuilt, text};
use judge_os::{files, sys};
use judge_run::run::Worker;
use regex::bytes::Regex;

use super::plan::BuildPlan;
use super::sources::{Sources, unreadable};
use super::store::Outcome;
use super::{BuildRequest, Builder, blame, packaged, pattern};

const MOST_WITHHELD_SHOWN: usize = 3;

/// In the words of GCC, Clang and rustc.
static MISSED_FILE: LazyLock<Regex> = LazyLock::new(|| {
    pattern::built_in(
        r"error: (.+): (?:No such file|Permission denied)|'(.+)' file not found|cannot open file '(.+)'|couldn't read `(.+)`",
    )
});

impl Builder {
    pub(super) fn why_unbuilt(
        &self,
        complaint: CompilerComplaint,
        plan: &BuildPlan,
        parts: &[PathBuf],
        path: &Path,
        request: &BuildRequest,
        worker: &mut Worker,
    ) -> Result<Unbuilt> {
        if let Some(foreign) = packaged::old_syntax(&complaint, request) {
            return Ok(foreign.into());
        }
        let lack = plan.language.lacks_checks(&complaint);
        if let Some(breakdown) = lack.or_else(|| plan.refused_options(&complaint)) {
            return Ok(breakdown.into());
        }
        let points_at_code = match &complaint {
            CompilerComplaint::Said { words, .. } => {
                let mut names = parts.iter().map(|part| files::file_name(part));
                plan.is_pointed_at(words) || names.any(|name| blame::points_at(words, &name))
            }
            _ => false,
        };
        if !points_at_code && let Some(breakdown) = self.broken_compiler(plan, worker)? {
            return Ok(breakdown.into());
        }
        Ok(rejection(
            complaint,
            &plan.sources.real_names(parts),
            path,
            request,
        ))
    }

    /// One that cannot start would otherwise fail every program of a class.
    fn broken_compiler(&self, of: &BuildPlan, worker: &mut Worker) -> Result<Option<Breakdown>> {
        let language = of.language;
        let (Some(text), [extension, ..]) = (&language.smallest_program, &language.extensions[..])
        else {
            return Ok(None);
        };
        let sources = Sources::of_text(&format!("Main.{extension}"), text);
        let mut plan = self.recipe_without_tools(language, sources, of.sandboxed);
        if self.add_tools(&mut plan, language.tools()).is_err() {
            return Ok(None);
        }
        Ok(match self.find_or_build(&mut plan, worker)?.outcome {
            Outcome::Complaint(
                complaint @ (CompilerComplaint::Said { .. } | CompilerComplaint::Silent { .. }),
            ) => {
                let name = language.compile[0].clone();
                Some(Breakdown::CompilerBroken { name, complaint })
            }
            _ => None,
        })
    }
}

/// The compiler's complaint with the files' own names.
fn rejection(
    mut complaint: CompilerComplaint,
    names: &[(PathBuf, String)],
    path: &Path,
    request: &BuildRequest,
) -> Unbuilt {
    let CompilerComplaint::Said { words, .. } = &mut complaint else {
        return Rejection::Compiler(complaint).into();
    };
    let missed = missed_files(words);
    let lines = words.lines().map(|line| text::with_real_names(line, names));
    *words = lines.collect::<Vec<_>>().join("\n");

    let folder = files::parent(path);
    let mut withheld = Vec::new();
    for name in &missed {
        let file = folder.join(name);
        match sys::open_regular(&file) {
            Ok(_) => withheld.push(text::visible(name)),
            Err(cause) if cause.kind() == std::io::ErrorKind::PermissionDenied => {
                return unreadable(&file, &cause);
            }
            Err(_) if name.ends_with("testlib.h") => {
                let source = files::file_name(path);
                let command = packaged::command_for_testlib(path, request);
                return Rejection::NoTestlib {
                    source,
                    command,
                    complaint,
                }
                .into();
            }
            Err(_) => {}
        }
    }
    let names = Listing::of(&withheld, MOST_WITHHELD_SHOWN);
    let is_case =
        |name: &String| request.is_cases_file(&super::paths::real_path(&folder.join(name)));
    if withheld.is_empty() || request.stands_alone {
        Rejection::Compiler(complaint).into()
    } else if request.is_own && missed.iter().any(is_case) {
        Rejection::IncludesCase { names, complaint }.into()
    } else {
        Rejection::OutOfSight { names, complaint }.into()
    }
}

fn missed_files(words: &str) -> Vec<String> {
    let found = MISSED_FILE.captures_iter(words.as_bytes());
    let names = found.filter_map(|groups| groups.iter().skip(1).flatten().next());
    names
        .map(|name| String::from_utf8_lossy(name.as_bytes()).into_owned())
        .collect()
}
