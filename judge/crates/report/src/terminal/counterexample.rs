//! What `stress` found.

use judge_model::{
    Counterexample, KeptInput, Listing, Message, Outcome, Size, StressResult, message, text,
};

use crate::console::{DIM, Line, YELLOW};
use crate::failure::FailureView;

pub fn lines(stress: &StressResult, view: FailureView) -> Vec<Line> {
    if let Some(example) = &stress.found {
        return [
            view.of_case(&stress.problem, &example.result),
            how_it_shrank(example, view),
            where_it_was_saved(example, view),
            view.rerun(std::slice::from_ref(&example.rerun)),
        ]
        .concat();
    }
    let Some(reason) = stress.stopped_by.clone() else {
        return Vec::new();
    };
    view.of_outcome(&Outcome {
        problem: stress.problem.clone(),
        program: view.locale.say(&message!("StressText-TheSolution")),
        verdict: stress.verdict,
        unjudged: Some(reason.into()),
        ..Outcome::default()
    })
}

fn with_copy(mut texts: Vec<String>, input: &KeptInput) -> Vec<String> {
    texts.extend(input.copy.as_deref().map(text::shown));
    texts
}

fn warning(text: Message, view: FailureView) -> Vec<Line> {
    view.labelled(
        &message!("Severity-Warning"),
        YELLOW,
        &[view.locale.say(&text)],
    )
}

fn how_it_shrank(example: &Counterexample, view: FailureView) -> Vec<Line> {
    let (original, shrunk) = (&example.original, &example.shrunk);
    let sizes = if shrunk.text == original.text && !example.out_of_budget {
        message!("StressText-NotShrunk")
    } else {
        message!(
            "StressText-Shrunk",
            before = Size(original.text.len() as u64),
            after = Size(shrunk.text.len() as u64),
            tries = example.shrink_tries,
            out_of_budget = example.out_of_budget
        )
    };
    let sizes = view.locale.say(&sizes);
    let mut lines = view.labelled(
        &message!("StressLabel-Shrunk"),
        DIM,
        &with_copy(vec![sizes], shrunk),
    );
    if let Some(misfit) = example.leaves_ranges.clone() {
        lines.extend(warning(message!("StressText-LeavesRanges", misfit), view));
    }
    if !example.validated && example.draw.is_some() && shrunk.text != original.text {
        lines.extend(warning(message!("StressText-NotValidated"), view));
        let start = with_copy(view.clipped(&original.start), original);
        lines.extend(view.labelled(&message!("StressLabel-Original"), DIM, &start));
    }
    lines
}

fn where_it_was_saved(example: &Counterexample, view: FailureView) -> Vec<Line> {
    let Some(path) = &example.saved else {
        return Vec::new();
    };
    let mut lines = view.labelled(&message!("StressLabel-Added"), DIM, &[text::shown(path)]);
    match example.subtasks.as_deref() {
        None => {}
        Some([]) => lines.extend(warning(message!("StressText-InNoSubtask"), view)),
        Some(names) => {
            let names = view.locale.say(&Listing::of(names, usize::MAX));
            lines.extend(view.labelled(&message!("StressLabel-Subtask"), DIM, &[names]));
        }
    }
    lines
}
