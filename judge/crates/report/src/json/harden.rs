//! The JSON report of `harden`.

use judge_model::{Change, DefeatingInput, ExposedMutant, HardenResult, ReportKind, Verdict, text};
use serde::Serialize;

use super::SCHEMA;

#[derive(Serialize)]
pub struct HardenJson<'a> {
    schema: u32,
    command: ReportKind,
    problem: &'a str,
    program: &'a str,
    seed: u64,
    tried: usize,
    defeated: usize,
    exposed: usize,
    undecided: usize,
    untried: usize,
    mutants: Vec<MutantJson<'a>>,
    inputs: Vec<InputJson<'a>>,
}

#[derive(Serialize)]
struct MutantJson<'a> {
    kind: &'static str,
    file: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    before: &'a str,
    after: &'a str,
    verdict: Verdict,
    input: usize,
}

#[derive(Serialize)]
struct InputJson<'a> {
    text: &'a str,
    saved: Option<String>,
    subtasks: &'a [String],
}

impl<'a> HardenJson<'a> {
    pub fn new(result: &'a HardenResult) -> Self {
        Self {
            schema: SCHEMA,
            command: ReportKind::Harden,
            problem: &result.problem,
            program: &result.program,
            seed: result.seed,
            tried: result.tried(),
            defeated: result.defeated,
            exposed: result.exposed.len(),
            undecided: result.undecided,
            untried: result.untried,
            mutants: result.exposed.iter().map(mutant).collect(),
            inputs: result.inputs.iter().map(input).collect(),
        }
    }
}

fn mutant(mutant: &ExposedMutant) -> MutantJson<'_> {
    MutantJson {
        kind: match mutant.change {
            Change::Comparison => "comparison",
            Change::OffByOne => "off-by-one",
            Change::NarrowerType => "narrower-type",
            Change::DroppedStatement => "dropped-statement",
            Change::DroppedCase => "dropped-case",
        },
        file: &mutant.file,
        line: mutant.line,
        before: &mutant.before,
        after: &mutant.after,
        verdict: mutant.verdict,
        input: mutant.input,
    }
}

fn input(told: &DefeatingInput) -> InputJson<'_> {
    InputJson {
        text: &told.input.text,
        saved: told.saved.as_deref().map(text::shown),
        subtasks: &told.subtasks,
    }
}
