//! What `harden` found: each input, after the mutants that it defeats.

use judge_model::{DefeatingInput, ExposedMutant, HardenResult, Listing, message, text};

use crate::console::{BOLD, DIM, GREEN, Line, RED};
use crate::failure::FailureView;

pub fn lines(result: &HardenResult, view: FailureView) -> Vec<Line> {
    let mut lines = Vec::new();
    for (index, input) in result.inputs.iter().enumerate() {
        if index > 0 {
            lines.push(Line::default());
        }
        for mutant in result.exposed.iter().filter(|it| it.input == index) {
            lines.extend(of_mutant(mutant, view));
        }
        lines.extend(of_input(input, view));
    }
    lines
}

fn of_mutant(mutant: &ExposedMutant, view: FailureView) -> [Line; 3] {
    let line = mutant.line.map(|line| format!(":{line}"));
    let heading = message!(
        "HardenText-Passes",
        place = format!("{}{}", mutant.file, line.unwrap_or_default()),
        change = mutant.change,
        verdict = mutant.verdict
    );
    [
        Line::in_style(BOLD, view.locale.say(&heading)),
        Line::in_style(GREEN, format!("  -  {}", mutant.before)),
        Line::in_style(RED, format!("  +  {}", mutant.after)),
    ]
}

fn of_input(told: &DefeatingInput, view: FailureView) -> Vec<Line> {
    let mut start = view.clipped(&told.input.start);
    start.extend(
        told.input
            .copy
            .as_deref()
            .filter(|_| told.saved.is_none())
            .map(text::shown),
    );
    let mut lines = view.labelled(&message!("HardenLabel-Input"), DIM, &start);
    let saved: Vec<String> = told.saved.iter().map(|it| text::shown(it)).collect();
    lines.extend(view.labelled(&message!("HardenLabel-Added"), DIM, &saved));
    if !told.subtasks.is_empty() {
        let names = view.locale.say(&Listing::of(&told.subtasks, usize::MAX));
        lines.extend(view.labelled(&message!("HardenLabel-Subtask"), DIM, &[names]));
    }
    lines
}
