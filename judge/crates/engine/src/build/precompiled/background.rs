//! Makes a precompiled header in a process of its own, so that no verdict waits for it.

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use judge_os::sys::{self, Cancel};
use judge_run::run::Worker;
use serde::{Deserialize, Serialize};

use super::Precompiled;
use super::store::COMPILED;
use crate::build::language::Language;
use crate::build::plan::BuildPlan;
use crate::build::{Builder, Sandbox, Settings};
use crate::workspace::{Cache, Workspace};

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
pub fn start(orders: &[Order]) {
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
