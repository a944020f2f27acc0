//! One worker's temporary folders, and the helpers that run programs in them.

use std::fs;
use std::path::{Path, PathBuf};

use judge_model::{Action, IoContext, Result};
use judge_os::sys::{self, Helper};

use super::{Invocation, WorkFolder};

/// Dropping it ends its helpers, with their programs, and removes its folders.
pub struct Scratch {
    root: PathBuf,
    solution: Folder,
    tool: Folder,
}

/// A helper cannot leave its sandbox, so each work folder may need two.
struct Folder {
    path: PathBuf,
    may_hold_files: bool,
    plain_helper: Option<Helper>,
    sandboxed_helper: Option<Helper>,
}

impl Folder {
    fn new(path: PathBuf) -> Self {
        Self {
            path,
            may_hold_files: false,
            plain_helper: None,
            sandboxed_helper: None,
        }
    }

    fn helper_slot(&mut self, sandboxed: bool) -> &mut Option<Helper> {
        if sandboxed {
            &mut self.sandboxed_helper
        } else {
            &mut self.plain_helper
        }
    }
}

impl Scratch {
    pub fn create() -> Result<Self> {
        let root = judge_os::files::scratch_folder()?.keep();
        let scratch = Self {
            solution: Folder::new(root.join("solution")),
            tool: Folder::new(root.join("tool")),
            root,
        };
        for folder in [&scratch.solution, &scratch.tool] {
            fs::create_dir(&folder.path).during(Action::Create, &folder.path)?;
        }
        Ok(scratch)
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn path(&self, which: WorkFolder) -> &Path {
        &self.folder(which).path
    }

    /// Empties a work folder, for a run that will find or leave files there.
    pub fn clear(&mut self, which: WorkFolder) -> Result<&Path> {
        let folder = self.folder_mut(which);
        if folder.may_hold_files {
            // An unsandboxed program can remove the folder itself.
            fs::create_dir_all(&folder.path).during(Action::Clear, &folder.path)?;
            sys::clear_folder(&folder.path).during(Action::Clear, &folder.path)?;
        }
        folder.may_hold_files = true;
        Ok(&folder.path)
    }

    /// The bytes that a run left in its work folder. An empty one is remembered, to spare the next clearing.
    pub fn measure_written(&mut self, run: &Invocation) -> u64 {
        let folder = self.folder_mut(run.work_folder);
        let is_empty = fs::read_dir(&folder.path).is_ok_and(|mut entries| entries.next().is_none());
        folder.may_hold_files = !is_empty;
        if is_empty {
            return 0;
        }
        sys::tree_size(&folder.path).saturating_sub(run.preloaded)
    }

    /// The helper for such a run, started if need be.
    pub fn ensure_helper(&mut self, run: &Invocation) -> Result<&mut Helper> {
        let sandboxed = run.program.sandboxed;
        let helper = match self.helper_slot(run).take() {
            Some(helper) => helper,
            None => Helper::start(sandboxed, &self.root)?,
        };
        Ok(self.helper_slot(run).insert(helper))
    }

    pub fn helper(&self, run: &Invocation) -> Option<&Helper> {
        let folder = self.folder(run.work_folder);
        if run.program.sandboxed {
            folder.sandboxed_helper.as_ref()
        } else {
            folder.plain_helper.as_ref()
        }
    }

    pub fn helper_mut(&mut self, run: &Invocation) -> Option<&mut Helper> {
        self.helper_slot(run).as_mut()
    }

    fn helper_slot(&mut self, run: &Invocation) -> &mut Option<Helper> {
        let folder = self.folder_mut(run.work_folder);
        folder.helper_slot(run.program.sandboxed)
    }

    fn folder(&self, which: WorkFolder) -> &Folder {
        match which {
            WorkFolder::Solution => &self.solution,
            WorkFolder::Tool => &self.tool,
        }
    }

    fn folder_mut(&mut self, which: WorkFolder) -> &mut Folder {
        match which {
            WorkFolder::Solution => &mut self.solution,
            WorkFolder::Tool => &mut self.tool,
        }
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // The helpers go first, so that no program still writes there.
        for folder in [&mut self.solution, &mut self.tool] {
            folder.plain_helper = None;
            folder.sandboxed_helper = None;
        }
        let _ = sys::remove_tree(&self.root);
    }
}
