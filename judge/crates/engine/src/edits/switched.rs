//! Many edits of a source in one build, of which a variable chooses one when it starts.
//!
//! An edit that does not fit into that build gets one of its own.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use judge_model::{Program, Result, Unjudged};
use judge_run::run::Worker;

use super::chains::{self, Part};
use super::{Edit, Editable, statements};
use crate::build::{BuildRequest, Builder};
use crate::lexing::Syntax;

pub const VARIABLE: &str = "JUDGE_EDIT";
const MOST_BUILDS: usize = 4;
/// The bytes of all copies of functions, which are to be compiled within one build's time limit.
const MOST_COPIED: usize = 64 << 10;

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
    /// Those in code that is never called.
    idle: BTreeSet<usize>,
}

/// How much of a source may be written once more for an edit.
#[derive(Clone, Copy, PartialEq)]
pub enum Copied {
    Statement,
    /// This takes in the edits of declarations, but makes the shared build slower.
    Function,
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
        copied: Copied,
    ) -> Result<Self> {
        let mut switched = Self {
            source,
            request,
            edits,
            shared: None,
            held: BTreeSet::new(),
            refused: BTreeSet::new(),
            idle: BTreeSet::new(),
        };
        if source.syntax == Syntax::Python && edits.len() > 1 {
            let request = switched.request_for(&switched.in_python());
            switched.shared = builder.prepare_with(worker, &request)?.ok();
            if switched.shared.is_some() {
                switched.held = (0..edits.len()).collect();
            }
        } else if ["c", "cpp"].contains(&source.language.as_str()) {
            switched.build_in_c(builder, worker, parts(source, edits, copied))?;
        }
        Ok(switched)
    }

    fn build_in_c(
        &mut self,
        builder: &Builder,
        worker: &mut Worker,
        mut held: BTreeMap<usize, Part>,
    ) -> Result<()> {
        for _ in 0..MOST_BUILDS {
            if held.len() < 2 {
                break;
            }
            let text = chains::write(self.source, self.edits, &held);
            let words = match builder.prepare_with(worker, &self.request_for(&text))? {
                Ok(program) => {
                    let kept =
                        chains::kept_in(&std::fs::read(&program.argv[0]).unwrap_or_default());
                    // With no mark at all, the command only starts the program.
                    let is_kept = |index: &usize| kept.is_empty() || kept.contains(index);
                    (self.held, self.idle) = held.into_keys().partition(is_kept);
                    self.shared = Some(program);
                    break;
                }
                Err(unbuilt) => Unjudged::from(unbuilt),
            };
            let refused = chains::blamed_in(words.compilers_words().unwrap_or_default());
            if !refused.iter().any(|index| held.contains_key(index)) {
                break;
            }
            held.retain(|index, _| !refused.contains(index));
            self.refused.extend(refused);
        }
        Ok(())
    }

    /// Whether [`Switched::program`] has to start the compiler.
    pub fn needs_build(&self, index: usize) -> bool {
        !self.is_in_shared(index) && !self.is_idle(index) && !self.refused.contains(&index)
    }

    /// Whether the edit is in code that is never called.
    pub fn is_idle(&self, index: usize) -> bool {
        self.idle.contains(&index)
    }

    /// The build that holds many edits. It runs only through [`with_edit`].
    pub fn shared(&self) -> Option<&Program> {
        self.shared.as_deref()
    }

    pub fn is_in_shared(&self, index: usize) -> bool {
        self.held.contains(&index)
    }

    /// None, if the edited source does not compile, or the edit is idle.
    pub fn program(
        &self,
        builder: &Builder,
        worker: &mut Worker,
        index: usize,
    ) -> Result<Option<Program>> {
        if self.needs_build(index) {
            return self.build_alone(builder, worker, index);
        }
        Ok(self.in_shared(index))
    }

    pub fn in_shared(&self, index: usize) -> Option<Program> {
        let shared = self.shared().filter(|_| self.is_in_shared(index))?;
        Some(with_edit(shared, index))
    }

    /// The source with just this edit, as its author would build it. None, if it does not compile.
    pub fn build_alone(
        &self,
        builder: &Builder,
        worker: &mut Worker,
        index: usize,
    ) -> Result<Option<Program>> {
        let request = self.request_for(&self.edits[index].apply(&self.source.text));
        let built = builder.prepare_with(worker, &request.until_first_error())?;
        Ok(built.ok().as_deref().cloned())
    }

    fn request_for(&self, text: &str) -> BuildRequest {
        self.request
            .with_text(text)
            .in_profile(self.request.profile)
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
}

/// The smallest part that holds the whole of an edit, by the index of each that has one.
fn parts(source: &Editable, edits: &[Edit], copied: Copied) -> BTreeMap<usize, Part> {
    let tokens = source.tokens();
    let constant = statements::constant_functions(&tokens);
    let mut bodies = match copied {
        Copied::Statement => Vec::new(),
        Copied::Function => statements::copyable_bodies(&tokens),
    };
    bodies.retain(|body| source.text[body.clone()].lines().count() < chains::LINES_PER_EDIT);

    let (mut parts, mut room) = (BTreeMap::new(), MOST_COPIED);
    for (index, range) in edits.iter().map(Edit::range).enumerate() {
        let holds = |part: &Range<usize>| part.start <= range.start && range.end <= part.end;
        if constant.iter().any(holds) {
            continue;
        }
        if let Some(unit) = source.units.iter().position(|it| holds(&it.range)) {
            parts.insert(index, Part::Unit(unit));
        } else if let Some(body) = bodies.iter().find(|it| holds(it) && it.len() <= room) {
            room -= body.len();
            parts.insert(index, Part::Body(body.start, body.end));
        }
    }
    parts
}
