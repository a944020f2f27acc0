//! Shows that a mistake matters, by running the program without it.

use judge_model::{Case, Cause, Input, MIB, Mistake, Program, Result, Verdict, text};
use judge_os::files;

use super::inquiry::Inquiry;
use super::leads::{self, Symptom};
use crate::build::Profile;
use crate::edits::{Copied, Switched};

/// Of the edits that need a build of their own.
const MOST_BUILDS: usize = 4;
const MOST_LEADS: usize = 200;

/// A usual mistake without which the case passes, or its first wrong line is printed right.
///
/// Of several, it is the first that mends the most other cases too.
pub fn by_leads(inquiry: &mut Inquiry, verdict: Verdict) -> Result<Option<Cause>> {
    let Some(source) = inquiry.source.clone() else {
        return Ok(None);
    };
    let mut output = String::new();
    if verdict == Verdict::WrongAnswer {
        output = String::from_utf8_lossy(&inquiry.plain_replay()?.output).into_owned();
    }
    let expected = inquiry.expected();
    let symptom = Symptom {
        verdict,
        expected: &expected,
        output: &output,
    };
    let mut leads = leads::of(&source, &symptom);
    leads.truncate(MOST_LEADS);

    let edits = Vec::from_iter(leads.iter().map(|lead| lead.edit.clone()));
    let (builder, request) = (
        inquiry.builder,
        inquiry.suspect.request.in_profile(Profile::Plain),
    );
    let switched = Switched::build(
        builder,
        inquiry.worker,
        &request,
        &source,
        &edits,
        Copied::Statement,
    )?;
    let mut builds = 0;
    let mut best: Option<(usize, Cause)> = None;
    for (index, lead) in leads.into_iter().enumerate() {
        builds += usize::from(switched.needs_build(index));
        if switched.needs_build(index) && builds > MOST_BUILDS {
            continue;
        }
        let Some(program) = switched.program(builder, inquiry.worker, index)? else {
            continue;
        };
        let replay = inquiry.replay(&program, inquiry.limits)?;
        // Where nothing is compared, an edit can only be seen to end a crash or a loop.
        let passes = replay.verdict == Verdict::Accepted
            || replay.verdict == Verdict::Skipped && verdict != Verdict::WrongAnswer;
        // A program may well have another mistake further on.
        let is_about_form = matches!(
            lead.mistake,
            Mistake::NumberFormat { .. } | Mistake::WrongSeparator
        );
        let right_lines = |printed: &str| super::fixed_text::agreeing_lines(&expected, printed);
        let mends_line = is_about_form
            && inquiry.case.rules.compares()
            && right_lines(&String::from_utf8_lossy(&replay.output)) > right_lines(&output);
        if (passes || mends_line) && !breaks_another_case(inquiry, &program)? {
            let place = inquiry.main_place(lead.edit.line_in(&source.text));
            let cause = inquiry.cause(place, lead.mistake);
            // Cases that take too long would each cost their whole limit.
            if verdict != Verdict::WrongAnswer {
                return Ok(Some(cause));
            }
            let mended = if passes {
                1 + count_mended(inquiry, &program)?
            } else {
                0
            };
            if best.as_ref().is_none_or(|(most, _)| mended > *most) {
                best = Some((mended, cause));
            }
            if mended > inquiry.suspect.also_failed.len() {
                break;
            }
        }
    }
    Ok(best.map(|(_, cause)| cause))
}

fn breaks_another_case(inquiry: &mut Inquiry, edited: &Program) -> Result<bool> {
    let suspect = inquiry.suspect;
    for case in &suspect.passed {
        if inquiry.replay_case(edited, case, inquiry.limits)?.verdict != Verdict::Accepted {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Among the other cases that fail.
fn count_mended(inquiry: &mut Inquiry, edited: &Program) -> Result<usize> {
    let (suspect, mut count) = (inquiry.suspect, 0);
    for case in &suspect.also_failed {
        let verdict = inquiry.replay_case(edited, case, inquiry.limits)?.verdict;
        count += usize::from(verdict == Verdict::Accepted);
    }
    Ok(count)
}

/// The output is right as far as it goes, and the program ends with input left to read.
pub fn by_unread_input(inquiry: &mut Inquiry) -> Result<Option<Cause>> {
    const SIGN: &str = "judge: input is left";
    let (expected, plain) = (inquiry.expected(), inquiry.plain_replay()?);
    let output = String::from_utf8_lossy(&plain.output);
    let [expected, printed] = [&*expected, &output].map(|it| Vec::from_iter(it.split_whitespace()));
    let stops_early =
        !printed.is_empty() && printed.len() < expected.len() && expected.starts_with(&printed);
    let task = &inquiry.case.rules.task;
    let reads_stdin = !task.is_interactive() && task.input_file().is_none();
    let Some(source) = inquiry
        .source
        .clone()
        .filter(|_| stops_early && reads_stdin)
    else {
        return Ok(None);
    };

    let text = &source.text;
    let watched = match source.language.as_str() {
        "python" | "pypy" => format!(
            "import atexit as judge_exit, sys as judge_sys\n\
             judge_exit.register(lambda: judge_sys.stdin.read().split() and judge_sys.stderr.write('{SIGN}'))\n{text}"
        ),
        "c" | "cpp" => {
            let reads = match source.code.contains("cin") {
                true => "std::cin.clear(), std::cin >> judge_next",
                false => r#"scanf(" %c", &judge_next) == 1"#,
            };
            format!(
                "{text}\n#include <stdio.h>\n__attribute__((destructor)) static void judge_look_at_input(void) {{\n\
                 char judge_next; if ({reads}) fputs(\"{SIGN}\", stderr); }}\n"
            )
        }
        _ => return Ok(None),
    };
    let is_left = inquiry
        .replay_edited(&watched)?
        .is_some_and(|it| it.stderr.ends_with(SIGN));
    Ok(is_left.then(|| inquiry.cause(None, Mistake::InputLeftUnread)))
}

/// An input that was saved on Windows, if the case passes once it is plain.
pub fn by_plain_input(inquiry: &mut Inquiry) -> Result<Option<Cause>> {
    let Ok(bytes) = files::read_limited(inquiry.case.input.path(), 16 * MIB) else {
        return Ok(None);
    };
    let is_from_windows = judge_run::compare::mark_of(&bytes).is_some() || bytes.contains(&b'\r');
    let Some(text) = text::decode(&bytes).filter(|_| is_from_windows) else {
        return Ok(None);
    };
    let scratch = files::scratch_folder()?;
    let path = scratch.path().join("input");
    files::write_new(&path, text.replace("\r\n", "\n").as_bytes())?;
    let case = Case {
        input: Input::Scratch(path),
        ..inquiry.case.clone()
    };
    let plain = inquiry.plain.clone();
    let passes = inquiry.replay_case(&plain, &case, inquiry.limits)?.verdict == Verdict::Accepted;
    Ok(passes.then(|| inquiry.cause(None, Mistake::WindowsInput)))
}
