//! Many edits of a source in one build, of which a variable chooses one when it starts.
//!
//! An edit that does not fit into that build gets one of its own.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use judge_model::{Program, Result, Unjudged};
use judge_run::run::Worker;

use super::{Edit, Editable, Unit, UnitKind};
use crate::build::{BuildRequest, Builder};
use crate::lexing::Syntax;

pub const VARIABLE: &str = "JUDGE_EDIT";
/// Each edit's text gets this line number plus its index, so that an error tells whose it is.
const FIRST_LINE_OF_EDITS: usize = 1_000_000;
const MOST_BUILDS: usize = 4;

/// The source's macros still hold here, so it avoids common words such as `int`.
const CHOOSER: &str = r#"
#define JUDGE_QUOTED(words) #words
#define JUDGE_SYMBOL(prefix) JUDGE_QUOTED(prefix) "getenv"
char *judge_getenv(const char *) __asm__(JUDGE_SYMBOL(__USER_LABEL_PREFIX__));
signed judge_edit;
__attribute__((constructor(101))) static void judge_choose_edit(void) {
    const char *judge_digit = judge_getenv("JUDGE_EDIT");
    while (*judge_digit) judge_edit = judge_edit * 10 + *judge_digit++ - 48;
}
"#;

const PYTHON_CHOOSER: &str = r#"
def judge_edited():
    import json, os
    source, edits = json.loads(JUDGE_DATA)
    source = source.encode()
    chosen = int(os.environ["JUDGE_EDIT"])
    for start, end, text in reversed(edits[chosen] if chosen < len(edits) else []):
        source = source[:start] + text.encode() + source[end:]
    return compile(source.decode(), __file__, "exec")
exec(judge_edited())
"#;

pub struct Switched<'a> {
    source: &'a Editable,
    request: &'a BuildRequest,
    edits: &'a [Edit],
    shared: Option<Arc<Program>>,
    /// The indices of the edits that `shared` holds.
    held: BTreeSet<usize>,
    /// Those that its compiler refused.
    refused: BTreeSet<usize>,
}

/// A shared build as it runs with one edit. An index that no edit has leaves the program as it was written.
pub fn with_edit(shared: &Program, index: usize) -> Program {
    let mut program = shared.clone();
    program
        .env
        .push((VARIABLE.into(), index.to_string().into()));
    program
}

impl<'a> Switched<'a> {
    pub fn build(
        builder: &Builder,
        worker: &mut Worker,
        request: &'a BuildRequest,
        source: &'a Editable,
        edits: &'a [Edit],
    ) -> Result<Self> {
        let mut switched = Self {
            source,
            request,
            edits,
            shared: None,
            held: BTreeSet::new(),
            refused: BTreeSet::new(),
        };
        let is_python = source.syntax == Syntax::Python;
        let fits = |index: &usize| is_python || switched.unit_of(*index).is_some();
        let mut held = BTreeSet::from_iter((0..edits.len()).filter(fits));
        for _ in 0..MOST_BUILDS {
            if held.len() < 2 {
                break;
            }
            let text = if is_python {
                switched.in_python()
            } else {
                switched.in_c(&held)
            };
            let words = match builder.prepare_with(worker, &switched.request_for(&text))? {
                Ok(program) => {
                    (switched.shared, switched.held) = (Some(program), held);
                    break;
                }
                Err(unbuilt) => Unjudged::from(unbuilt),
            };
            let refused = refused_in(words.compilers_words().unwrap_or_default());
            if refused.is_disjoint(&held) {
                break;
            }
            held.retain(|index| !refused.contains(index));
            switched.refused.extend(refused);
        }
        Ok(switched)
    }

    /// Whether [`Switched::program`] has to start the compiler.
    pub fn needs_build(&self, index: usize) -> bool {
        !self.held.contains(&index) && !self.refused.contains(&index)
    }

    /// The build that holds many edits. It runs only through [`with_edit`].
    pub fn shared(&self) -> Option<&Program> {
        self.shared.as_deref()
    }

    pub fn is_in_shared(&self, index: usize) -> bool {
        self.held.contains(&index)
    }

    /// None, if the edited source does not compile.
    pub fn program(
        &self,
        builder: &Builder,
        worker: &mut Worker,
        index: usize,
    ) -> Result<Option<Program>> {
        if self.needs_build(index) {
            let request = self.request_for(&self.edits[index].apply(&self.source.text));
            let built = builder.prepare_with(worker, &request)?;
            return Ok(built.ok().as_deref().cloned());
        }
        let shared = self
            .shared
            .as_deref()
            .filter(|_| self.held.contains(&index));
        Ok(shared.map(|it| with_edit(it, index)))
    }

    fn request_for(&self, text: &str) -> BuildRequest {
        self.request
            .with_text(text)
            .in_profile(self.request.profile)
    }

    /// The index of the unit that holds the whole edit.
    fn unit_of(&self, index: usize) -> Option<usize> {
        let range = self.edits[index].range();
        let holds = |unit: &Unit| unit.range.start <= range.start && range.end <= unit.range.end;
        let has_preprocessor = ["c", "cpp"].contains(&self.source.language.as_str());
        self.source
            .units
            .iter()
            .position(holds)
            .filter(|_| has_preprocessor)
    }

    fn in_python(&self) -> String {
        let changes = |edit: &'a Edit| {
            Vec::from_iter(
                edit.0
                    .iter()
                    .map(|(range, text)| (range.start, range.end, text)),
            )
        };
        let data = serde_json::json!((
            &self.source.text,
            Vec::from_iter(self.edits.iter().map(changes))
        ));
        format!(
            "JUDGE_DATA = {}{PYTHON_CHOOSER}",
            serde_json::json!(data.to_string())
        )
    }

    fn in_c(&self, held: &BTreeSet<usize>) -> String {
        let text = &self.source.text;
        let mut by_unit: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for &index in held {
            by_unit
                .entry(self.unit_of(index).unwrap_or_default())
                .or_default()
                .push(index);
        }

        let start = self.source.end_of_includes();
        let mut changes = vec![(start..start, "\nextern signed judge_edit;\n".to_owned())];
        for (unit, indices) in by_unit {
            let Unit { range, kind } = &self.source.units[unit];
            let choice = |code: &str| match kind {
                UnitKind::Statement => format!("{{{code}}}"),
                UnitKind::Condition => format!("(({code})?1:0)"),
                UnitKind::Step => format!("(void)({code})"),
                UnitKind::Value => format!("({code})"),
            };
            let is_statement = *kind == UnitKind::Statement;
            let mut chain = String::from(if is_statement { "{" } else { "(" });
            for index in indices {
                let edited = choice(&self.edits[index].apply_within(text, range.clone()));
                chain += &line_marker(FIRST_LINE_OF_EDITS + index);
                chain += &match is_statement {
                    true => format!("if(judge_edit=={index}){edited}else"),
                    false => format!("judge_edit=={index}?{edited}:"),
                };
            }
            chain += &(line_marker(1) + &choice(&text[range.clone()]));
            changes.push((range.clone(), chain + if is_statement { "}" } else { ")" }));
        }
        changes.sort_by_key(|(range, _)| range.start);
        Edit(changes).apply(text) + CHOOSER
    }
}

/// The 3 makes it a system header, whose warnings would otherwise crowd out the errors.
fn line_marker(line: usize) -> String {
    format!("\n# {line} \"edited\" 3\n")
}

fn refused_in(words: &str) -> BTreeSet<usize> {
    let is_blame = |line: &&str| {
        ["error", "required from here", "in expansion of"]
            .iter()
            .any(|it| line.contains(it))
    };
    let numbers = words
        .lines()
        .filter(is_blame)
        .flat_map(|line| line.split(':').skip(1).take(2));
    numbers
        .filter_map(|number| {
            number
                .parse::<usize>()
                .ok()?
                .checked_sub(FIRST_LINE_OF_EDITS)
        })
        .collect()
}
