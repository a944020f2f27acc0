//! Compiles `bits/stdc++.h` ahead, which is most of the time that a contest program takes to build.
//!
//! A build gives the same program with or without the precompiled header, so both share one key.

mod fitness;
mod store;

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Mutex;
use std::time::Duration;

use judge_model::{CompilerComplaint, Error, Result};
use judge_os::sys::{self, Cancel};
use judge_run::run::Worker;
use serde::{Deserialize, Serialize};

use super::compiler::Attempt;
use super::language::Language;
use super::plan::{BuildPlan, NamedTree};
use super::sources::Sources;
use super::store::Outcome;
use super::{Builder, Sandbox, Settings, locked};
use crate::workspace::{Cache, Workspace};
use store::COMPILED;
pub use store::Precompiled;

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
            start_in_background(&orders);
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

const ARGUMENT: &str = "--internal-precompile";
/// A script may remove its cache as soon as the judge has ended, and should not meet a newcomer in it.
const PAUSE: Duration = Duration::from_millis(200);

/// Which header to make.
#[derive(Serialize, Deserialize)]
pub struct Order {
    header: String,
    /// The command that builds the sources which want it.
    compile: Vec<String>,
    pub has_checks: bool,
    pub sandboxed: bool,
    cache: OsString,
}

impl Order {
    pub fn of(plan: &BuildPlan, cache: &Path) -> Self {
        Self {
            header: plan.language.precompile.clone(),
            compile: plan.language.compile.clone(),
            has_checks: plan.language.has_checks,
            sandboxed: plan.sandboxed,
            cache: cache.into(),
        }
    }

    /// GCC takes a precompiled header only if it was made with the same options.
    pub fn language(&self) -> Language {
        let mut compile = self.compile.clone();
        if let Some(option) = compile.iter().position(|word| word == "-o") {
            compile.drain(option..compile.len().min(option + 2));
        }
        compile.extend(["-c", "-o", COMPILED].map(String::from));

        Language {
            compile,
            run: vec!["{dir}".into()],
            has_checks: self.has_checks,
            preprocessed: true,
            precompile: self.header.clone(),
            ..Language::default()
        }
    }

    fn carry_out(&self, cancel: &Cancel) -> Option<Precompiled> {
        let cache = Cache::around_builds(self.cache.as_ref())?;
        let workspace = Workspace::find().ok()?;
        let settings = Settings::load(workspace.as_ref()).ok()?;
        let builder = Builder::with(settings, workspace, cache, Sandbox::Usual, cancel.clone());

        let language = self.language();
        let plan = builder.header_recipe(&language, self.sandboxed)?;
        let mut worker = Worker::new(cancel.clone());
        Precompiled::make(&plan, &mut worker, &builder.cache, &builder.contents)
    }
}

/// If this fails, builds only stay as slow as they were.
fn start_in_background(orders: &[Order]) {
    if let Ok(orders) = serde_json::to_string(orders) {
        let _ = sys::start_own_copy_in_background(&[ARGUMENT, &orders]);
    }
}

/// Makes headers and returns an exit code, if this process was started for that.
pub fn serve_if_precompiler() -> Option<ExitCode> {
    let mut arguments = std::env::args_os().skip(1);
    if arguments.next()? != ARGUMENT {
        return None;
    }
    let orders: Vec<Order> = serde_json::from_slice(arguments.next()?.as_encoded_bytes()).ok()?;
    let Ok(cancel) = Cancel::on_interrupt() else {
        return Some(ExitCode::FAILURE);
    };
    cancel.sleep(PAUSE);
    for order in orders {
        if order.carry_out(&cancel).is_none() {
            return Some(ExitCode::FAILURE);
        }
    }
    Some(ExitCode::SUCCESS)
}
