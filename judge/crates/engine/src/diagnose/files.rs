//! A program that uses files where the problem has streams, streams where it has files, or the wrong names.

use judge_model::{
    Cause, FileMistake, Limits, Mistake, Program, Result, Sighting, Task, Verdict, text,
};

use super::inquiry::{Inquiry, Replay};
use super::own_files::Place;
use super::probe::{self, Subject};

/// A source with none of these opens no file.
const OPENERS: [&str; 6] = ["open", "fstream", "File", "assign", "Assign", "writeFile"];

/// The files that a program really uses. An absent one is a stream.
#[derive(PartialEq)]
struct Usage {
    input: Option<String>,
    output: Option<String>,
}

pub fn find(inquiry: &mut Inquiry) -> Result<Option<Cause>> {
    let task = &inquiry.case.rules.task;
    let wanted = Usage {
        input: task.input_file().map(String::from),
        output: task.output_file().map(String::from),
    };
    let has_files = wanted.input.is_some() || wanted.output.is_some();
    let may_open = OPENERS.iter().any(|word| inquiry.files.mention(word));
    if task.is_interactive() || !(has_files || may_open) {
        return Ok(None);
    }

    let mut program = Program::clone(&inquiry.judged);
    // AddressSanitizer insists on being the first library.
    if inquiry.language.preprocessed && !program.has_checks {
        program = probe::attach(inquiry, &program, Subject::Files);
    }
    let limits = Limits {
        time: inquiry.patience(),
        ..inquiry.limits.with_room_for_checks()
    };
    let first = inquiry.replay(&program, limits)?;
    let mut used = usage(inquiry, &first, &wanted);
    // A log is no output.
    let is_log = |name: &String| {
        inquiry
            .files
            .find(|line| {
                line.split(name).skip(1).any(|rest| {
                    rest.split(')')
                        .next()
                        .is_some_and(|call| call.contains("stderr"))
                })
            })
            .is_some()
    };
    if used.output != wanted.output && used.output.as_ref().is_some_and(is_log) {
        used.output = wanted.output.clone();
    }
    let mut is_certain = first.probe_log.contains("F stdin missing ") || used.input == wanted.input;
    if used == wanted {
        return Ok(None);
    }

    // Given the input where it looks, it may come far enough to show its output too.
    if used.input != wanted.input {
        let task = Task::Batch {
            input_file: used.input.clone(),
            output_file: used.output.clone(),
        };
        let second = inquiry.replay_as(&program, limits, task)?;
        is_certain |= second.verdict == Verdict::Accepted || first.left_input_unread;
        if second.verdict != Verdict::Accepted && used.output == wanted.output {
            used.output = written(&second, &wanted).or(used.output);
            is_certain |= used.output != wanted.output
                && first.verdict == Verdict::RuntimeError
                && second.verdict != Verdict::RuntimeError;
        }
    }
    Ok(is_certain.then(|| cause(inquiry, &used, &wanted)))
}

fn usage(inquiry: &Inquiry, replay: &Replay, wanted: &Usage) -> Usage {
    let mut input = wanted.input.clone();
    if wanted.input.is_none() || replay.left_input_unread {
        input = missed_file(inquiry, replay);
    }
    let mut output = written(replay, wanted).or(wanted.output.clone());
    let has_wanted_output = wanted.output.iter().all(|it| replay.written.contains(it));
    if output == wanted.output && !has_wanted_output && replay.used_stdout {
        output = None;
    }
    Usage { input, output }
}

/// The file that it tried to read, and did not find.
fn missed_file(inquiry: &Inquiry, replay: &Replay) -> Option<String> {
    let probed = ["F stdin missing ", "F other missing "]
        .iter()
        .find_map(|start| {
            let mut lines = replay.probe_log.lines();
            lines.find_map(|line| line.strip_prefix(start))
        });
    if let Some(name) = probed {
        return is_plain(name).then(|| name.to_owned());
    }
    if !replay.probe_log.is_empty() {
        return None;
    }
    // Without a probe, the guess is a name in the source, which only a passing run confirms.
    let opens = |place| {
        OPENERS
            .iter()
            .any(|word| inquiry.files.text(place).contains(word))
    };
    let is_input = |name: &&str| {
        name.contains('.') && !name.contains("out") && !replay.written.iter().any(|it| it == name)
    };
    let mut literals = inquiry.files.literals().into_iter();
    let (_, name) =
        literals.find(|(place, name)| is_plain(name) && is_input(name) && opens(*place))?;
    Some(name.to_owned())
}

/// The judge can put an input only into the program's own folder.
fn is_plain(name: &str) -> bool {
    !name.is_empty() && !name.contains('/') && name != "." && name != ".."
}

/// The file that holds its output, if that did not arrive where it belongs.
fn written(replay: &Replay, wanted: &Usage) -> Option<String> {
    let has_arrived = match &wanted.output {
        Some(name) => replay.written.contains(name),
        None => replay.used_stdout || !replay.output.is_empty(),
    };
    match &replay.written[..] {
        [only] if !has_arrived => Some(only.clone()),
        _ => None,
    }
}

fn cause(inquiry: &Inquiry, used: &Usage, wanted: &Usage) -> Cause {
    let spelt = |name: &String| inquiry.files.mention(name).then(|| text::visible(name));
    let input = match (&used.input, wanted.input.clone()) {
        _ if used.input == wanted.input => None,
        (Some(name), None) => Some(FileMistake::ReadsFile { name: spelt(name) }),
        (Some(name), Some(wanted)) => Some(FileMistake::ReadsOther {
            name: spelt(name),
            wanted,
        }),
        (None, wanted) => wanted.map(|wanted| FileMistake::ReadsStdin { wanted }),
    };
    let output = match (&used.output, wanted.output.clone()) {
        _ if used.output == wanted.output => None,
        (Some(name), None) => Some(FileMistake::WritesFile { name: spelt(name) }),
        (Some(name), Some(wanted)) => Some(FileMistake::WritesOther {
            name: spelt(name),
            wanted,
        }),
        (None, wanted) => wanted.map(|wanted| FileMistake::WritesStdout { wanted }),
    };

    let (name, stream) = match input {
        Some(_) => (&used.input, "stdin"),
        None => (&used.output, "stdout"),
    };
    let place = name.as_ref().and_then(|it| place_of(inquiry, it, stream));
    let mut cause = inquiry.cause(place, Mistake::WrongFiles { input, output });
    let unspelt = [&used.input, &used.output].into_iter().flatten();
    let unspelt = unspelt.filter(|name| spelt(name).is_none());
    let names: Vec<String> = unspelt.map(text::visible).collect();
    cause.sighting = (!names.is_empty()).then_some(Sighting::Files { names });
    cause
}

fn place_of(inquiry: &Inquiry, name: &str, stream: &str) -> Option<Place> {
    let files = &inquiry.files;
    let by_stream = || files.find(|line| line.contains("freopen") && line.contains(stream));
    files.find(|line| line.contains(name)).or_else(by_stream)
}
