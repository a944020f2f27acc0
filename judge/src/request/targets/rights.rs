//! Whether a problem's programs may leave the sandbox, and its links the problem.

use std::path::Path;

use judge_engine::engine::Session;
use judge_engine::trust;
use judge_engine::workspace::{Workspace, current_folder};
use judge_model::{Error, Problem, Result, Role, Trouble, message};
use judge_os::{files, sys};

use super::{Target, own_files};

impl Target {
    pub(super) fn load_with_its_rights(&self, session: &mut Session) -> Result<Problem> {
        let Session {
            loader, builder, ..
        } = session;
        let folder = match self.is_beside_file() {
            true => files::parent(&self.path),
            false => &self.path,
        };
        let workspace = builder.workspace.as_ref().filter(|_| self.in_workspace);
        let is_trusted_itself = is_trusted_itself(folder, builder.workspace.as_ref());
        let is_trusted = is_trusted_itself || workspace.is_some_and(Workspace::is_trusted);
        let to_trust = workspace.map_or(folder, |workspace| &workspace.root);

        let loaded = if self.is_beside_file() {
            loader.load_beside(
                &self.name,
                &own_files::surroundings(builder, &self.path)?,
                is_trusted,
            )
        } else {
            loader.load(&self.name, &self.path, is_trusted)
        };
        let mut problem = match loaded {
            Err(error) if !is_trusted && folder.is_dir() && is_about_outside_file(&error) => {
                return Err(trust::refusal(
                    to_trust,
                    message!("Privilege-FileOutsideProblem", error),
                ));
            }
            loaded => loaded?,
        };
        // A trusted workspace does not vouch for another judge's package that was dropped into it.
        problem.trusted |= is_trusted_itself;

        let is_own = workspace.is_some() && folder.is_dir() && problem.format.is_own();
        let is_refused = |&(role, program): &_| builder.tool_of(role, program, &problem).sandboxed;
        if is_own
            && !is_trusted
            && !sys::HAS_SANDBOX
            && problem.programs(Role::TOOLS).iter().any(is_refused)
        {
            return Err(trust::refusal(
                to_trust,
                message!("Privilege-ProgramsWithoutSandbox", problem = problem.name),
            ));
        }
        Ok(problem)
    }
}

fn is_trusted_itself(folder: &Path, workspace: Option<&Workspace>) -> bool {
    let is_here = || workspace.is_none() && current_folder().ok() == files::resolve(folder).ok();
    folder.is_dir() && (trust::covers(folder) || is_here() && trust::covers_surroundings(folder))
}

fn is_about_outside_file(error: &Error) -> bool {
    matches!(
        error.in_file(),
        Some(Trouble::LinkLeaves { .. } | Trouble::NamesOutside { .. })
    )
}
