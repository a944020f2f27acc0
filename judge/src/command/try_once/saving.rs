//! `--save`: an output becomes a case's expected one only on the user's word.

use judge_engine::engine::Session;
use judge_model::message;
use judge_model::*;
use judge_os::files;
use judge_os::sys::Keyboard;
use judge_report::OutputFormat;
use judge_run::run::Output;
use judge_tools::author;

use super::Request;
use super::input::{Feed, LARGEST_INPUT};
use crate::request::Context;

/// A terminal gives no longer line.
const LONGEST_LINE: usize = 4096;

/// Refuses before any input is typed.
pub fn check_possible(request: &Request, context: &Context, problem: &Problem) -> Result<()> {
    author::check_saving(problem)?;
    if problem.rules.task.is_interactive() {
        return match request.input {
            Some(_) => Ok(()),
            None => Err(Error::usage(message!("AuthorError-DialogueIsNoCase"))),
        };
    }
    let can_ask = context.outputs.format == OutputFormat::Human && Keyboard::terminal().is_some();
    if request.expect.is_none() && !can_ask {
        return Err(Error::usage(message!("AuthorError-NobodyToConfirm")));
    }
    Ok(())
}

pub fn save(
    session: &Session,
    problem: &Problem,
    feed: &Feed,
    verdict: Verdict,
    output: Option<Output>,
) -> Result<()> {
    let input = feed.input()?;
    let answer = if feed.case.has_answer {
        Some(files::read_limited(&feed.case.answer, LARGEST_INPUT)?)
    } else if problem.rules.task.is_interactive() {
        None
    } else if let Some(mut output) = output
        && !verdict.is_failure()
        && is_confirmed(session)
    {
        Some(files::read_limited(output.materialize()?, LARGEST_INPUT)?)
    } else {
        let copy = session.builder.cache.keep_input("try", &input)?;
        session
            .events
            .send(Event::news(message!("AuthorNews-CaseNotSaved", copy)));
        return Ok(());
    };

    let news = author::save_tried(problem, &input, answer.as_deref())?;
    session.events.send(Event::news(news));
    Ok(())
}

/// Lines of input that the program left unread are no reply.
fn is_confirmed(session: &Session) -> bool {
    let Some(mut terminal) = Keyboard::terminal() else {
        return false;
    };
    let mut buffer = [0; LONGEST_LINE];
    loop {
        session
            .events
            .send(Event::news(message!("AuthorNews-AsksToConfirm")));
        let line = terminal
            .read(&mut buffer, &session.cancel)
            .unwrap_or_default();
        match String::from_utf8_lossy(line).trim().to_lowercase().as_str() {
            "y" | "yes" | "是" => return true,
            "" | "n" | "no" | "否" => return false,
            _ => {}
        }
    }
}
