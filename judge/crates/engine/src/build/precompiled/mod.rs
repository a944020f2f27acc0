//! Compiles the headers at the top of a source ahead, which is most of the time that a contest program takes to build.
//!
//! A build gives the same program with or without the precompiled header, so both share one key.

mod fitness;
mod header;
mod store;

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Mutex;
use std::time::Duration;

use judge_model::{CompilerComplaint, Error, MIB, Result};
use judge_os::files;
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
use header::Header;
use store::COMPILED;
pub use store::Precompiled;

/// The source that is compiled ahead.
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
    /// By their keys, with how often.
    missed: BTreeMap<String, (Order, usize)>,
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
    fn is_urgent(&self, key: &str, order: &Order) -> bool {
        let mut list = locked(&self.0);
        let (_, misses) = list
            .missed
            .entry(key.to_owned())
            .or_insert((order.clone(), 0));
        *misses += 1;
        // Two students may share a longer one by chance.
        let is_longer = order.headers[0].directives.lines().count() > 1;
        *misses > 1 + usize::from(is_longer)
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
        if let Some((header, compiled)) = self.header_for(plan, worker)
            && !fitness::is_shadowed(&header, &compiled, plan)
        {
            plan.precompiled = Some(compiled);
            let attempt = plan.build(worker, &self.cache, &self.contents, trees);
            let is_intact = plan.precompiled.take().is_some_and(|used| used.is_intact());
            match attempt {
                Err(Error::Interrupted) => return Err(Error::Interrupted),
                Ok(attempt) if is_intact && !may_be_headers_fault(&attempt, plan, &header) => {
                    return Ok(without_mention_of_header(attempt, plan, &header));
                }
                _ => {}
            }
        }
        plan.build(worker, &self.cache, &self.contents, trees)
    }

    fn header_for(&self, plan: &BuildPlan, worker: &mut Worker) -> Option<(Header, Precompiled)> {
        let headers = fitness::headers_for(plan);
        for (index, header) in headers.iter().enumerate() {
            let order = Order::of(plan, &headers[index..], &self.cache.builds());
            let language = order.language(&["-c", "-o", COMPILED]);
            let key = self
                .header_recipe(&language, &header.text, order.sandboxed)?
                .key(&[], &self.contents);
            let mut compiled = Precompiled::find(&self.cache, &key, &self.contents);
            if compiled.is_none() && self.missing_headers.is_urgent(&key, &order) {
                compiled = self.make_header(&order, header, worker);
            }
            if let Some(compiled) = compiled {
                return Some((header.clone(), compiled));
            }
        }
        None
    }

    /// None too, if the source's directives would leave other macros after the header than without it.
    fn make_header(
        &self,
        order: &Order,
        header: &Header,
        worker: &mut Worker,
    ) -> Option<Precompiled> {
        const MACROS: &str = "macros";
        let lister = order.language(&["-E", "-dM", "-o", MACROS]);
        let mut macros_after = |text: &str| {
            let plan = self.header_recipe(&lister, text, order.sandboxed)?;
            let compiled = plan
                .compile_draft(worker, &self.cache, &self.contents, &[])
                .ok()?;
            let listed = files::read_text(&compiled.draft.folder().join(MACROS), 16 * MIB).ok()?;
            // By these, C's headers only ask each other for single declarations.
            let macros = listed
                .lines()
                .filter(|it| !it.starts_with("#define __need_"));
            compiled
                .complaint
                .is_none()
                .then(|| BTreeSet::from_iter(macros.map(String::from)))
        };
        let is_one_include = header.directives.lines().count() == 1;
        if !is_one_include
            && macros_after(&header.directives)?
                != macros_after(&(header.text.clone() + &header.directives))?
        {
            return None;
        }
        let language = order.language(&["-c", "-o", COMPILED]);
        let plan = self.header_recipe(&language, &header.text, order.sandboxed)?;
        Precompiled::make(&plan, worker, &self.cache, &self.contents)
    }

    fn header_recipe<'a>(
        &'a self,
        language: &'a Language,
        text: &str,
        sandboxed: bool,
    ) -> Option<BuildPlan<'a>> {
        let sources = Sources::of_text(HEADER, text);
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
        let all = Vec::from_iter(untried.into_values().map(|(order, _)| order));
        let is_part_of = |order: &Order, other: &Order| {
            other.compile == order.compile && other.headers[1..] == order.headers
        };
        let mut orders = all.clone();
        orders.retain(|order| !all.iter().any(|other| is_part_of(order, other)));
        // Every verdict waits for a plain build, and only a cause for a checked one.
        orders.sort_by_key(|order| order.has_checks);
        orders.truncate(MOST_ORDERS);
        if !self.cancel.is_set() && !orders.is_empty() {
            start_in_background(&orders);
        }
    }
}

/// Only a complaint about a line of the source is surely the same without the header.
fn may_be_headers_fault(attempt: &Attempt, plan: &BuildPlan, header: &Header) -> bool {
    match &attempt.build.outcome {
        Outcome::Made(_) => false,
        // An edit is only dropped for it, which is not worth a slow build.
        Outcome::Complaint(CompilerComplaint::Said { .. }) if plan.sources.is_edited => false,
        Outcome::Complaint(CompilerComplaint::Said { words, .. }) => {
            header.has_pragmas()
                || !plan.is_pointed_at(words)
                || words.contains("PCH")
                || words.contains(".gch")
        }
        Outcome::Complaint(_) => true,
    }
}

fn without_mention_of_header(mut attempt: Attempt, plan: &BuildPlan, header: &Header) -> Attempt {
    if let Outcome::Complaint(CompilerComplaint::Said { words, .. }) = &mut attempt.build.outcome {
        // Backwards, since line 1 is the start of line 10.
        for [own, in_source] in header.lines.iter().rev() {
            let in_source = format!("{}:{in_source}", plan.sources.main.display());
            for spelling in [format!("./{HEADER}:{own}"), format!("{HEADER}:{own}")] {
                *words = words.replace(&spelling, &in_source);
            }
        }
    }
    attempt
}

const ARGUMENT: &str = "--internal-precompile";
/// A script may remove its cache as soon as the judge has ended, and should not meet a newcomer in it.
const PAUSE: Duration = Duration::from_millis(200);

/// Which header to make.
#[derive(Clone, Serialize, Deserialize)]
pub struct Order {
    /// The first of these that can be made.
    headers: Vec<Header>,
    /// The command that builds the sources which want it.
    compile: Vec<String>,
    pub has_checks: bool,
    pub sandboxed: bool,
    cache: OsString,
}

impl Order {
    fn of(plan: &BuildPlan, headers: &[Header], cache: &Path) -> Self {
        Self {
            headers: headers.to_vec(),
            compile: plan.language.compile.clone(),
            has_checks: plan.language.has_checks,
            sandboxed: plan.sandboxed,
            cache: cache.into(),
        }
    }

    /// GCC takes a precompiled header only if it was made with the same options.
    fn language(&self, output: &[&str]) -> Language {
        let mut compile = self.compile.clone();
        if let Some(option) = compile.iter().position(|word| word == "-o") {
            compile.drain(option..compile.len().min(option + 2));
        }
        compile.extend(output.iter().map(|word| word.to_string()));

        Language {
            compile,
            run: vec!["{dir}".into()],
            has_checks: self.has_checks,
            preprocessed: true,
            ..Language::default()
        }
    }

    fn carry_out(&self, cancel: &Cancel) -> Option<Precompiled> {
        let cache = Cache::around_builds(self.cache.as_ref())?;
        let workspace = Workspace::find().ok()?;
        let settings = Settings::load(workspace.as_ref()).ok()?;
        let builder = Builder::with(settings, workspace, cache, Sandbox::Usual, cancel.clone());

        let mut worker = Worker::new(cancel.clone());
        self.headers
            .iter()
            .find_map(|header| builder.make_header(self, header, &mut worker))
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
