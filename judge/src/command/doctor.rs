//! `judge doctor`: which languages and protections this machine has.

use std::ops::ControlFlow;

use judge_engine::build::{Builder, Sandbox};
use judge_engine::diagnose;
use judge_engine::engine::Session;
use judge_model::{
    Ability, Checkup, Events, Examined, Limits, Program, Provision, Result, Shortfall,
};
use judge_os::sys::{self, Cancel, Ending};
use judge_run::run::{Invocation, Lease, Pool, WorkFolder, Worker};

pub fn examine(cancel: &Cancel) -> Result<Checkup> {
    let mut protections = protections();
    let is_protected = protections.iter().all(|one| one.state.is_ok());
    // The only programs that it builds are its own.
    let sandbox = if is_protected {
        Sandbox::Usual
    } else {
        Sandbox::Never
    };
    let mut session = Session::new(sandbox, None, cancel, &Events::unheard())?;
    let languages = languages(&session.builder);
    if is_protected {
        protections.extend(try_sandbox(&mut session.pool));
    }

    let builder = &session.builder;
    Ok(Checkup {
        languages,
        diagnosis: diagnose::examine(builder, &mut Worker::new(cancel.clone())),
        protections,
        has_sandbox: sys::HAS_SANDBOX,
        refuses_sources: !is_protected,
        workspace: builder.workspace.as_ref().map(|found| found.root.clone()),
        settings: builder.settings.files.clone(),
        cache: builder.cache.root().to_owned(),
        workers: sys::cores(),
    })
}

fn languages(builder: &Builder) -> Vec<Examined> {
    let mut examined = Vec::new();
    for language in builder.settings.language.values() {
        examined.push(Examined {
            ability: Ability::Language {
                name: language.name.clone(),
                extensions: format!(".{}", language.extensions.join(" .")),
            },
            state: find_tools(builder, &language.tools()),
        });
    }
    examined
}

/// A language needs all of its tools, and is known by the first.
fn find_tools(builder: &Builder, names: &[&str]) -> Result<Provision, Shortfall> {
    let mut tools = Vec::new();
    for name in names {
        tools.push(builder.tool(name)?);
    }
    let Some(first) = tools.first() else {
        return Ok(Provision::NoToolNeeded);
    };
    Ok(Provision::Tool {
        executable: first.executable.clone(),
        version: first.version.clone(),
    })
}

fn protections() -> Vec<Examined> {
    let mut examined = Vec::new();
    for protection in sys::protections() {
        examined.push(Examined {
            ability: Ability::Protection(protection.name),
            state: match protection.state {
                Ok(means) => Ok(Provision::Protection(means)),
                Err(gap) => Err(Shortfall::Protection(gap)),
            },
        });
    }
    examined
}

/// A kernel may offer every part of the sandbox and still refuse to use them. None after Ctrl-C.
fn try_sandbox(pool: &mut Pool) -> Option<Examined> {
    let shell = Program {
        argv: ["/bin/sh", "-c", ":"].map(Into::into).into(),
        sandboxed: true,
        ..Program::default()
    };
    let start = |lease: &mut Lease, _| {
        let invocation = Invocation::new(&shell, WorkFolder::Tool, Limits::TOOL);
        lease.worker.run(&invocation, None, None)
    };
    let mut started = None;
    pool.run(1, 0, start, |_, result| {
        started = Some(result);
        ControlFlow::Continue(())
    });

    let state = match started?.map(|execution| execution.usage.ending) {
        Ok(Ending::Exit(0)) => Ok(Provision::ShellRan),
        Ok(ending) => Err(Shortfall::ShellFailed {
            ending: format!("{ending:?}"),
        }),
        Err(error) => Err(error.into()),
    };
    Some(Examined {
        ability: Ability::StartingSandbox,
        state,
    })
}
