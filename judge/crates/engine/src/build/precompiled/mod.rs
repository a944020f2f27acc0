//! Compiles `bits/stdc++.h` ahead, which is most of the time that a contest program takes to build.
//!
//! A build gives the same program with or without the precompiled header, so both share one key.

mod background;
mod fitness;
mod store;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;

use background::Order;
pub use background::serve_if_precompiler;
use judge_model::{CompilerComplaint, Error, Result};
use judge_run::run::Worker;
pub use store::Precompiled;

use super::compiler::Attempt;
use super::language::Language;
use super::plan::{BuildPlan, NamedTree};
use super::sources::Sources;
use super::store::Outcome;
use super::{Builder, locked};

/// The source that is compiled ahead. It only includes the real header.
const HEADER: &str = "precompiled.h";
/// Making the header costs about as much as it saves on this many builds.
const BUILDS_THAT_REPAY: usize = 4;
/// How many headers one command may leave to be made.
const MOST_ORDERS: usize = 2;

/// The headers that this command's builds would have liked.
#[derive(Default)]
pub struct MissingHeaders(Mutex<MissingHeaderList>);

#[derive(Default)]
struct MissingHeaderList {
    /// By their keys.
    missed: BTreeMap<String, Order>,
    tried: BTreeSet<String>,
    /// How many sources wait to be built after the present ones.
    builds_to_come: usize,
}

impl MissingHeaders {
    pub fn expect_builds(&self, count: usize) {
        locked(&self.0).builds_to_come = count;
    }

    pub fn note_build_started(&self) {
        let mut list = locked(&self.0);
        list.builds_to_come = list.builds_to_come.saturating_sub(1);
    }

    /// Notes a miss, and tells whether to make the header now. A first miss may be the only source that changed.
    fn is_urgent(&self, key: &str, order: Order) -> bool {
        let mut list = locked(&self.0);
        let was_missed_before = list.missed.insert(key.to_owned(), order).is_some();
        was_missed_before
            && list.builds_to_come >= BUILDS_THAT_REPAY
            && list.tried.insert(key.to_owned())
    }
}

impl Builder {
    /// [`BuildPlan::build`], with a precompiled header where there is one that changes nothing.
    pub(super) fn build_quickly(
        &self,
        plan: &mut BuildPlan,
        worker: &mut Worker,
        trees: &[NamedTree],
    ) -> Result<Attempt> {
        if let Some(line) = fitness::line_of_include(plan)
            && let Some(header) = self.header_for(plan, worker)
            && !fitness::is_shadowed(&header, plan)
        {
            plan.precompiled = Some(header);
            let attempt = plan.build(worker, &self.cache, &self.contents, trees);
            let is_intact = plan.precompiled.take().is_some_and(|used| used.is_intact());
            match attempt {
                Err(Error::Interrupted) => return Err(Error::Interrupted),
                Ok(attempt) if is_intact && !may_be_headers_fault(&attempt, plan) => {
                    return Ok(without_mention_of_header(attempt, plan, line));
                }
                _ => {}
            }
        }
        plan.build(worker, &self.cache, &self.contents, trees)
    }

    fn header_for(&self, plan: &BuildPlan, worker: &mut Worker) -> Option<Precompiled> {
        let order = Order::of(plan, &self.cache.builds());
        let language = order.language();
        let of_header = self.header_recipe(&language, order.sandboxed)?;
        let key = of_header.key(&[], &self.contents);
        if let Some(header) = Precompiled::find(&self.cache, &key, &self.contents) {
            return Some(header);
        }
        if !self.missing_headers.is_urgent(&key, order) {
            return None;
        }
        Precompiled::make(&of_header, worker, &self.cache, &self.contents)
    }

    fn header_recipe<'a>(
        &'a self,
        language: &'a Language,
        sandboxed: bool,
    ) -> Option<BuildPlan<'a>> {
        let text = format!("#include <{}>\n", language.precompile);
        let sources = Sources::of_text(HEADER, &text);
        let mut plan = self.recipe_without_tools(language, sources, sandboxed);
        plan.includes = &[];
        self.add_tools(&mut plan, language.tools()).ok()?;
        Some(plan)
    }
}

/// Whatever a command judged has had its verdict by now, and its times were not disturbed.
impl Drop for Builder {
    fn drop(&mut self) {
        let list = std::mem::take(&mut *locked(&self.missing_headers.0));
        let mut untried = list.missed;
        untried.retain(|key, _| !list.tried.contains(key));
        let mut orders: Vec<Order> = untried.into_values().collect();
        // Every verdict waits for a plain build, and only a cause for a checked one.
        orders.sort_by_key(|order| order.has_checks);
        orders.truncate(MOST_ORDERS);
        if !self.cancel.is_set() && !orders.is_empty() {
            background::start(&orders);
        }
    }
}

/// Only a complaint about a line of the source is surely the same without the header.
fn may_be_headers_fault(attempt: &Attempt, plan: &BuildPlan) -> bool {
    match &attempt.build.outcome {
        Outcome::Made(_) => false,
        Outcome::Complaint(CompilerComplaint::Said { words, .. }) => {
            !plan.is_pointed_at(words) || words.contains("PCH") || words.contains(".gch")
        }
        Outcome::Complaint(_) => true,
    }
}

fn without_mention_of_header(mut attempt: Attempt, plan: &BuildPlan, line: usize) -> Attempt {
    if let Outcome::Complaint(CompilerComplaint::Said { words, .. }) = &mut attempt.build.outcome {
        let in_source = format!("{}:{line}", plan.sources.main.display());
        for spelling in [format!("./{HEADER}:1"), format!("{HEADER}:1")] {
            *words = words.replace(&spelling, &in_source);
        }
    }
    attempt
}
