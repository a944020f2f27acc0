//! Turns a source into a program, which is built unless the cache has that build.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use judge_model::{Program, Rejection, Result, Size, Unavailable, Unbuilt};
use judge_os::digest::Digest;
use judge_run::run::Worker;

use super::assemble::Assembler;
use super::choice::Choice;
use super::language::Language;
use super::plan::{BuildPlan, NamedTool};
use super::sources::Sources;
use super::store::{Build, Outcome, Product};
use super::{BuildRequest, Builder, Built, locked, packaged, paths};

impl Builder {
    pub(super) fn compile(
        &self,
        worker: &mut Worker,
        path: &Path,
        request: &BuildRequest,
    ) -> Result<Built> {
        let choices = match self.languages_for(path, request) {
            Ok(choices) => choices,
            Err(unbuilt) => return Ok(Err(unbuilt)),
        };
        let built = self.compile_in_profile(&choices[0], worker, path, request)?;

        // If both languages reject it, the likelier one's complaint is shown.
        if matches!(built, Err(Unbuilt::Rejected(_)))
            && let Some(second) = choices.get(1)
            && let Ok(program) = self.compile_in_profile(second, worker, path, request)?
        {
            return Ok(Ok(program));
        }
        Ok(built)
    }

    pub(super) fn compile_as(
        &self,
        choice: &Choice,
        worker: &mut Worker,
        path: &Path,
        request: &BuildRequest,
    ) -> Result<Built> {
        let mut plan = match self.plan(path, choice, request) {
            Ok(plan) => plan,
            Err(unbuilt) => return Ok(Err(unbuilt)),
        };
        let compiler = plan.compiler(&self.cache.builds());
        request.check_secrecy(&compiler.readable)?;

        let build = match request.is_own && plan.language.preprocessed {
            // `g++ a.cpp` links nothing else either.
            true => self.find_or_build(&mut plan, worker)?,
            false => self.build_whole(&mut plan, worker)?,
        };
        let parts = plan.sources.parts(build.paths_read());
        let mut seen = plan.rivals(&build.inputs, &parts);
        seen.extend(parts.iter().map(|place| plan.sources.original(place)));
        if request.is_own || !request.sandboxed {
            let of_user = seen.into_iter().filter(|path| !paths::is_system(path));
            locked(&self.read_by_compiler).insert(request.program.clone(), of_user.collect());
        }

        let product = match build.outcome {
            Outcome::Made(product) => product,
            Outcome::Complaint(complaint) => {
                return Ok(Err(
                    self.why_unbuilt(complaint, &plan, &parts, path, request, worker)?
                ));
            }
        };
        let mut own_parts = parts.clone();
        own_parts.retain(|place| {
            !request
                .assembly
                .has_graders_file(&plan.sources.original(place))
        });
        if let Err(rejection) = check_size(&plan.sources, &own_parts, request) {
            return Ok(Err(rejection.into()));
        }
        let mut program = self.program(&plan, &product, &parts, request);
        program.language = choice.key.cloned();
        Ok(Ok(Arc::new(program)))
    }

    pub(super) fn find_or_build(&self, plan: &mut BuildPlan, worker: &mut Worker) -> Result<Build> {
        let trees = plan.trees(&self.contents);
        let key = plan.key(&trees, &self.contents);
        if let Some(build) = Build::find(&self.cache, &key, &self.contents)
            && build.namesakes == plan.namesakes_key(&build.inputs, build.paths_read().as_deref())
        {
            return Ok(build);
        }

        let attempt = self.build_quickly(plan, worker, &trees)?;
        if attempt.is_repeatable {
            attempt.build.remember(&self.cache, &key);
        }
        Ok(attempt.build)
    }

    fn program(
        &self,
        plan: &BuildPlan,
        product: &Product,
        parts: &[PathBuf],
        request: &BuildRequest,
    ) -> Program {
        let (language, sources) = (plan.language, &plan.sources);
        let folder = product.folder(&self.cache);
        let mut program = plan.runner(&folder);
        program.own_files = product.files(&self.cache);
        program.source = Some(folder.join(sources.solution.as_ref().unwrap_or(&sources.main)));
        program.folder = Some(folder);
        program.real_names = sources.real_names(parts);
        program.parts = parts.iter().map(|place| sources.original(place)).collect();
        program.has_checks = language.has_checks;
        program.time_factor = language.time_factor;
        program.out_of_memory = language.out_of_memory.clone();

        let mut digest = Digest::default();
        digest
            .add(&product.hash)
            .add_value((&language.run, &language.env, &language.out_of_memory))
            .add_value((
                &sources.main,
                &sources.class,
                sources.files.get(&sources.main),
            ))
            .add_value(plan.sandboxed);
        for path in plan.named_paths(&language.run) {
            let tree = self.contents.tree(&path);
            program.has_unknown_dependencies |= tree.content.is_none();
            digest.add_value(&tree.content);
        }

        // A script can load any file that it can reach, and nothing tells which it did.
        if language.is_interpreted() || paths::has_shebang(Path::new(&program.argv[0])) {
            program.has_unknown_dependencies |= !plan.sandboxed || plan.surroundings.is_some();
            if let Some(surroundings) = plan.surroundings.as_ref().filter(|_| plan.sandboxed) {
                let grants = surroundings.for_interpreter();
                (program.surroundings, program.listable) = (grants.pieces, grants.tops);
            }
        }
        for NamedTool { installed, .. } in &plan.tools {
            digest.add(installed.identity(&self.contents));
            if !sources.is_in_place() {
                digest.add(installed.modules_key(&self.contents));
            }
            installed.offer_modules(&mut program, request);
        }

        program.set_key(digest.finish());
        program
    }

    pub(super) fn recipe_without_tools<'a>(
        &'a self,
        language: &'a Language,
        sources: Sources,
        sandboxed: bool,
    ) -> BuildPlan<'a> {
        let includes = if language.compiles_with("{includes}") {
            self.settings.include.as_slice()
        } else {
            &[]
        };
        BuildPlan {
            language,
            sources,
            tools: Vec::new(),
            includes,
            sandboxed,
            surroundings: None,
            precompiled: None,
        }
    }

    fn plan<'a>(
        &'a self,
        path: &Path,
        choice: &'a Choice,
        request: &'a BuildRequest,
    ) -> Result<BuildPlan<'a>, Unbuilt> {
        let mut sources = Sources::gather(path, &choice.language, request)?;
        packaged::refuse_old_names(&sources, request)?;
        check_size(&sources, &sources.units, request)?;

        let assembler = Assembler {
            path,
            key: choice.key,
            language: &choice.language,
            request,
        };
        assembler.complete(&mut sources)?;

        let mut names = choice.language.tools();
        // A build script calls the compiler of the sources beside it.
        if let Some(key) = choice.key {
            names.extend(self.settings.language[key].tools());
        }

        let mut plan = self.recipe_without_tools(&choice.language, sources, request.sandboxed);
        if request.stands_alone {
            plan.includes = &[];
        }
        plan.surroundings = self.surroundings(&choice.language, &plan.sources, request);
        self.add_tools(&mut plan, names)?;
        Ok(plan)
    }

    pub(super) fn add_tools<'a>(
        &self,
        plan: &mut BuildPlan<'a>,
        names: Vec<&'a str>,
    ) -> Result<(), Unavailable> {
        for name in names {
            if plan.tool(name).is_none() {
                let installed = self.tool(name)?;
                plan.tools.push(NamedTool { name, installed });
            }
        }
        Ok(())
    }
}

fn check_size(
    sources: &Sources,
    parts: &[PathBuf],
    request: &BuildRequest,
) -> Result<(), Rejection> {
    match request.code_limit {
        Some(limit) if sources.size_of(parts) > limit => {
            Err(Rejection::OverCodeLimit { limit: Size(limit) })
        }
        _ => Ok(()),
    }
}
