//! Where the program's input comes from: a file, a pipe, or the user's hands.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use judge_engine::engine::Session;
use judge_engine::verdicts::ToolChoice;
use judge_model::{Error, Event, Problem, Result, Role, Size, Validator, message, *};
use judge_os::files;
use judge_os::sys::{self, Keyboard};
use judge_run::compare::CHUNK;
use judge_run::run::{Typing, Worker};
use judge_shape::{self as shape, Order};
use judge_tools::stress::{Extrapolation, Source};

use super::Request;

/// A pipe may never end.
pub const LARGEST_INPUT: u64 = 1024 * MIB;

pub struct Feed {
    pub case: Case,
    /// It is there if the input is passed on as it comes. The case's own is then empty.
    pub typing: Option<Typing>,
    _scratch: tempfile::TempDir,
}

impl Feed {
    pub fn prepare(
        request: &Request,
        problem: &Problem,
        rules: Arc<Rules>,
        session: &mut Session,
    ) -> Result<Self> {
        let scratch = files::scratch_folder()?;
        let copy = scratch.path().join("input");
        let mut typing = None;

        let input = if let Some(path) = &request.input {
            plain_file(path, copy, session)?
        } else if request.largest {
            files::write_new(
                &copy,
                largest_input(session, problem, request.constraints.as_deref())?.as_bytes(),
            )?;
            copy
        } else {
            let name = Path::new("stdin");
            let stdin = Keyboard::stdin().during(Action::Read, name)?;
            if stdin.is_terminal() {
                let news = if sys::IS_WINDOWS {
                    message!("AuthorNews-TypeInputOnWindows")
                } else {
                    message!("AuthorNews-TypeInput")
                };
                session.events.send(Event::news(news));
            }
            let is_live = stdin.is_terminal() || problem.rules.task.is_interactive();
            if is_live && rules.task.input_file().is_none() {
                File::create(&copy).during(Action::Write, &copy)?;
                typing = Some(Typing::on(stdin));
            } else {
                // A file is what the program gets when it is judged, and no slow writer delays it.
                copy_to_end(stdin, name, &copy, session)?;
            }
            copy
        };

        let mut answer = scratch.path().join("answer");
        if let Some(path) = &request.expect {
            answer = plain_file(path, answer, session)?;
        }
        let case = Case {
            answer,
            has_answer: request.expect.is_some(),
            ..Case::of_input(String::new(), Input::Scratch(input), rules)
        };
        Ok(Self {
            case,
            typing,
            _scratch: scratch,
        })
    }

    /// Makes what was typed the case's input, so that the run can be repeated.
    pub fn keep_typed(&self) -> Result<()> {
        let path = self.case.input.path();
        match &self.typing {
            Some(typing) => std::fs::write(path, &typing.typed).during(Action::Write, path),
            None => Ok(()),
        }
    }

    /// All that the program was given.
    pub fn input(&self) -> Result<Vec<u8>> {
        match &self.typing {
            Some(typing) => Ok(typing.typed.clone()),
            None => files::read_limited(self.case.input.path(), LARGEST_INPUT),
        }
    }
}

/// The file itself, or else a copy of what a pipe such as `<(python3 gen.py)` gives.
fn plain_file(typed: &Path, copy: PathBuf, session: &Session) -> Result<PathBuf> {
    if !files::is_stream(typed) {
        return files::resolve(typed);
    }
    let stream = Keyboard::open(typed).map_err(|cause| Error::unreadable(typed, &cause))?;
    copy_to_end(stream, typed, &copy, session)?;
    Ok(copy)
}

fn copy_to_end(mut stream: Keyboard, name: &Path, copy: &Path, session: &Session) -> Result<()> {
    let mut file = File::create(copy).during(Action::Write, copy)?;
    let mut buffer = vec![0; CHUNK];
    let mut size = 0;
    while !stream.has_ended() {
        let read = stream.read(&mut buffer, &session.cancel);
        let bytes = read.map_err(|cause| Error::unreadable(name, &cause))?;
        session.check_cancel()?;

        size += bytes.len() as u64;
        if size > LARGEST_INPUT {
            let limit = Size(LARGEST_INPUT);
            return Err(Error::bad_file(name, message!("FileError-TooLarge", limit)));
        }
        file.write_all(bytes).during(Action::Write, copy)?;
    }
    Ok(())
}

pub fn largest_input(
    session: &mut Session,
    problem: &Problem,
    constraints: Option<&str>,
) -> Result<String> {
    let mut problem = problem.clone();
    judge_tools::stress::apply_constraints(session, &mut problem, constraints)?;
    let can_run = |validator: &Validator| session.builder.can_run(&validator.program);
    problem.validators.retain(can_run);
    let mut tools = session.toolbox(&problem, &ToolChoice::of(&[Role::Validator]))?;
    tools.drop_unbuilt_validators();

    let worker = &mut Worker::new(session.cancel.clone());
    let source = match Source::choose(worker, &problem, &tools, None, Extrapolation::Validated) {
        Err(Error::Usage { .. }) | Ok(Source::Edited(_)) => {
            return Err(Error::usage(message!(
                "ShapeError-NoneFitsToTry",
                problem = problem.name
            )));
        }
        source => source?,
    };
    let input = source
        .shape()
        .and_then(|it| shape::make(it, Order::largest(1), &|| session.cancel.is_set()));
    session.check_cancel()?;
    let input = input.ok_or_else(|| Error::usage(message!("ShapeError-AllowsNothing")))?;

    let largest = message!(
        "ShapeNews-Largest",
        size = Size(input.len() as u64),
        is_guessed = problem.shape.is_none() && tools.validators().is_empty()
    );
    for news in source.news().into_iter().chain([largest]) {
        session.events.send(Event::news(news));
    }
    Ok(input)
}
