//! Builds many programs at once, each in the way that its kind needs.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use judge_formats::load;
use judge_model::{
    Action, Breakdown, Error, IoContext, Lines, MIB, ProgramRef, Result, Unbuilt, message,
};
use judge_os::{files, sys};
use judge_run::run::{Pool, Worker, system_folders};

use super::cargo_build::Binaries;
use super::store::Draft;
use super::{BuildRequest, Builder, Built, Packages, Profile, Sandbox, locked, packaged};

/// What the pool sets aside for each compiler that runs at the same time.
const COMPILER_MEMORY: u64 = 1024 * MIB;

impl Builder {
    /// Builds programs in parallel. `Err` means that none should be judged.
    pub fn prepare(&self, pool: &mut Pool, requests: &[&BuildRequest]) -> Result<Vec<Built>> {
        if requests.iter().any(|request| request.sandboxed) {
            require_sandbox()?;
        }
        self.contents.forget_trees();

        let mut known = locked(&self.built);
        let missing = not_yet_built(requests, &known);
        let outcomes = self.build_all(pool, &missing)?;
        for (request, outcome) in missing.into_iter().zip(outcomes) {
            let built = match outcome {
                Ok(built) => built,
                // The machine failed this program, and the others can still be judged.
                Err(error @ (Error::Io { .. } | Error::Judge { .. })) => Err(error.into()),
                Err(error) => return Err(error),
            };
            known.insert(request.clone(), built);
        }

        let built = requests.iter().map(|request| known[*request].clone());
        let built = built.collect();
        // A class has thousands of submissions, and each is asked for once.
        known.retain(|request, _| !(request.is_solution() && request.names_path()));
        Ok(built)
    }

    /// Builds one program, within a task of the pool.
    pub fn prepare_with(&self, worker: &mut Worker, request: &BuildRequest) -> Result<Built> {
        let binaries = self.build_binaries(&[request])?;
        self.build_one(worker, request, &binaries)
    }

    /// Tells how many calls of [`Builder::prepare_with`] are to come.
    pub fn expect_builds(&self, count: usize) {
        self.missing_headers.expect_builds(count);
    }

    fn build_all(&self, pool: &mut Pool, requests: &[&BuildRequest]) -> Result<Vec<Result<Built>>> {
        let binaries = self.build_binaries(requests)?;
        let sources = requests
            .iter()
            .filter(|request| request.names_path())
            .count();
        let memory = if sources > 0 { COMPILER_MEMORY } else { 0 };
        self.missing_headers.expect_builds(sources);

        let mut outcomes = Vec::new();
        pool.run(
            requests.len(),
            memory,
            |lease, index| self.build_one(lease.worker, requests[index], &binaries),
            |_, outcome| {
                outcomes.push(outcome);
                ControlFlow::Continue(())
            },
        );
        if self.cancel.is_set() {
            return Err(Error::Interrupted);
        }
        Ok(outcomes)
    }

    /// Cargo gets all binaries of a profile in one call, and builds them in parallel itself.
    fn build_binaries(&self, requests: &[&BuildRequest]) -> Result<HashMap<Profile, Binaries>> {
        let mut names: HashMap<Profile, Vec<&str>> = HashMap::new();
        for request in requests {
            if let ProgramRef::Binary(name) = &request.program {
                names.entry(request.profile).or_default().push(name);
            }
        }
        let mut binaries = HashMap::new();
        for (profile, names) in names {
            binaries.insert(profile, self.build_in_profile(profile, names)?);
        }
        Ok(binaries)
    }

    fn build_in_profile(&self, profile: Profile, names: Vec<&str>) -> Result<Binaries> {
        let build = |packages: &Packages| packages.build(&names, &self.contents, &self.cancel);
        match self.packages()? {
            Some(packages) if profile == Profile::Plain => return build(packages),
            Some(packages) => return build(&packages.in_profile(profile)),
            None => {}
        }

        let mut binaries = Binaries::new();
        for name in names {
            let binary = name.to_owned();
            let breakdown = Breakdown::NoWorkspace { binary };
            binaries.insert(name.to_owned(), Err(breakdown.into()));
        }
        Ok(binaries)
    }

    fn build_one(
        &self,
        worker: &mut Worker,
        request: &BuildRequest,
        binaries: &HashMap<Profile, Binaries>,
    ) -> Result<Built> {
        match &request.program {
            ProgramRef::Binary(name) => self.binary(&binaries[&request.profile][name], request),
            ProgramRef::Path(path) if !path.exists() => Ok(Err(why_absent(path))),
            ProgramRef::Path(path) if self.holds_outputs(path, request) => self.handed_in(path),
            ProgramRef::Path(path)
                if self.is_source(path)
                    || request.is_solution()
                    || packaged::is_ctd(path, request) =>
            {
                self.missing_headers.note_build_started();
                self.compile(worker, path, request)
            }
            ProgramRef::Path(path) => self.script(path, request),
            ProgramRef::Command(words) => self.command(words, request),
        }
    }

    /// Cargo's own file stays as it is, and free to be replaced while the copy runs.
    fn with_deep_stack(&self, binary: &Path) -> Result<PathBuf> {
        if !sys::HAS_STACK_IN_FILE {
            return Ok(binary.to_owned());
        }
        let name = binary.file_name().unwrap_or_default();
        let draft = Draft::new(&self.cache)?;
        let copy = draft.folder().join(name);
        std::fs::copy(binary, &copy).during(Action::Read, binary)?;
        sys::deepen_stack(&copy).during(Action::Write, &copy)?;
        Ok(draft.keep(&self.cache)?.folder(&self.cache).join(name))
    }

    fn binary(&self, built: &Result<PathBuf, Unbuilt>, request: &BuildRequest) -> Result<Built> {
        request.check_secrecy(&[])?;
        let path = match built {
            Ok(path) => path,
            Err(unbuilt) => return Ok(Err(unbuilt.clone())),
        };
        let path = &self.with_deep_stack(path)?;
        let mut program = self.executable(path, request.sandboxed);
        program.has_checks = request.profile.has_checks();
        if let Some(rust) = self.settings.language.get("rust") {
            program.out_of_memory = rust.out_of_memory.clone();
        }
        Ok(Ok(Arc::new(program)))
    }
}

/// The requests that are not known yet, each once.
#[expect(
    clippy::mutable_key_type,
    reason = "`CaseFiles` is hashed without its sample"
)]
fn not_yet_built<'a>(
    requests: &[&'a BuildRequest],
    known: &HashMap<BuildRequest, Built>,
) -> Vec<&'a BuildRequest> {
    let mut seen = HashSet::new();
    let mut missing = Vec::new();
    for &request in requests {
        if !known.contains_key(request) && seen.insert(request) {
            missing.push(request);
        }
    }
    missing
}

fn why_absent(path: &Path) -> Unbuilt {
    match path.try_exists() {
        Err(cause) => Error::unreadable(path, &cause).into(),
        Ok(_) => Breakdown::NoSuchFile { path: path.into() }.into(),
    }
}

/// Fails unless this kernel has every protection that a sandboxed program needs.
pub fn require_sandbox() -> Result<()> {
    let mut gaps = Vec::new();
    for protection in sys::protections() {
        if protection.sandbox_needs_it
            && let Err(gap) = protection.state
        {
            gaps.push(message!(
                "SandboxGap-Missing",
                protection = protection.name,
                gap
            ));
        }
    }
    if gaps.is_empty() {
        return Ok(());
    }
    let gaps = Lines(gaps);
    Err(Error::usage(message!("BuildError-SandboxIncomplete", gaps)))
}

impl BuildRequest {
    /// For a source that lies among other people's.
    pub fn without_neighbours(self) -> Self {
        Self {
            sees_neighbours: false,
            ..self
        }
    }

    /// Refuses a sandbox that would have the expected outputs inside it.
    pub(super) fn check_secrecy(&self, granted: &[PathBuf]) -> Result<()> {
        let Some(hidden) = &self.hidden_folder else {
            return Ok(());
        };
        if !self.sandboxed {
            return Ok(());
        }
        for readable in granted.iter().chain(system_folders()) {
            let is_around = hidden.starts_with(readable);
            if is_around || readable.starts_with(hidden) && holds_answers(readable) {
                return Err(cannot_hide(hidden, readable));
            }
        }
        Ok(())
    }
}

impl Builder {
    /// Refuses a folder of submissions that every sandboxed compiler could read.
    pub fn check_hidden(&self, folder: &Path) -> Result<()> {
        if self.sandbox == Sandbox::Never {
            return Ok(());
        }
        for readable in self.settings.include.iter().chain(system_folders()) {
            if folder.starts_with(readable) {
                return Err(cannot_hide(folder, readable));
            }
        }
        Ok(())
    }
}

/// An executable called `a.out` is no answer.
fn holds_answers(path: &Path) -> bool {
    files::walk(path).any(|file| load::is_answer(&file) && !sys::is_executable(&file))
}

fn cannot_hide(secret: &Path, readable: &Path) -> Error {
    Error::usage(message!("BuildError-CannotHide", secret, readable))
}
