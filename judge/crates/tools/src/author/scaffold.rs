//! New problems. One broken manifest breaks every crate, so each appears whole or not at all.

use std::fs;
use std::path::{Path, PathBuf};

use cargo_metadata::Package;
use judge_engine::build::{self, Builder, Packages};
use judge_engine::workspace::Workspace;
use judge_model::{Action, Error, IoContext, Message, Result, message};
use judge_os::files::{self, drafts};

use super::init::RUST;
use super::template::{self, FileTree};
use super::{manifest, names};

pub const USUAL_SETTINGS: &str = "time_limit = \"2s\"\nmemory_limit = \"256MiB\"\n";

/// What is known about a new problem.
#[derive(Default)]
pub struct Draft<'a> {
    /// The key of its solution's language.
    pub language: &'a str,
    /// The text of its `problem.toml`.
    pub settings: Option<String>,
    pub samples: &'a [Sample],
}

#[derive(serde::Deserialize)]
pub struct Sample {
    pub input: String,
    pub output: String,
}

impl Draft<'_> {
    fn case_files(&self) -> FileTree {
        let settings = self.settings.as_deref().unwrap_or(USUAL_SETTINGS);
        let mut tree = FileTree::from([("problem.toml".into(), settings.into())]);
        for (number, sample) in (1..).zip(self.samples) {
            for (extension, text) in [("in", &sample.input), ("out", &sample.output)] {
                let path = format!("sample/{number}.{extension}");
                tree.insert(path.into(), text.as_bytes().to_vec());
            }
        }
        tree
    }
}

pub struct Created {
    /// The file to write the solution in.
    pub source: PathBuf,
    pub warning: Option<Message>,
}

/// Adds `solutions/NAME` and `cases/NAME`.
pub fn create(
    workspace: &Workspace,
    builder: &Builder,
    name: &str,
    draft: Draft,
) -> Result<Created> {
    names::check(name)?;
    let cases = workspace.cases().join(name);
    // Cases that wait for their solution are no obstacle.
    let keeps_cases = cases.is_dir() && draft.settings.is_none();
    for path in clashes(workspace, builder, name)? {
        if !keeps_cases || path != cases {
            return Err(files::already_exists(&path));
        }
    }

    let settings = &builder.settings;
    let template = template::folder(&workspace.root, settings);
    let solution = workspace.solutions().join(name);
    let cases = (!keeps_cases).then(|| draft.case_files());
    if draft.language == RUST {
        let tree = template::crate_files(&template, name, settings)?;
        manifest::admit_crate(workspace, name)?;
        add_folders(workspace, name, &tree, cases, || {
            check_cargo_can_read(workspace, builder)
        })?;
        manifest::remove_placeholder(workspace);
        return Ok(Created {
            source: solution.join("src/main.rs"),
            warning: None,
        });
    }

    let tree = template::source_file(&template, name, draft.language, settings)?;
    let is_excluded = manifest::keep_out(workspace, name)?;
    add_folders(workspace, name, &tree, cases, || Ok(()))?;
    Ok(Created {
        source: solution.join(PathBuf::from_iter(tree.keys())),
        warning: is_excluded.then(|| {
            message!(
                "AuthorWarning-ExcludedFromCargo",
                manifest = workspace.manifest(),
                problem = name
            )
        }),
    })
}

/// If `check` then fails, the folders are taken back.
fn add_folders(
    workspace: &Workspace,
    name: &str,
    solution_files: &FileTree,
    case_files: Option<FileTree>,
    check: impl FnOnce() -> Result<()>,
) -> Result<()> {
    // `solutions/*` matches hidden folders too, so the draft is made outside it.
    let root = &workspace.root;
    drafts::clear_once(root, usize::MAX);
    let stage = drafts::folder(root, drafts::HIDDEN).during(Action::WriteIn, root)?;
    let mut folders = Vec::new();
    if let Some(case_files) = case_files {
        let staged = stage.path().join("cases");
        write_tree(&staged, &case_files)?;
        files::create_folder(&staged.join("sample"))?;
        folders.push(NewFolder {
            staged,
            target: workspace.cases().join(name),
        });
    }
    let staged = stage.path().join("solution");
    write_tree(&staged, solution_files)?;
    let target = workspace.solutions().join(name);
    folders.push(NewFolder { staged, target });

    place_all(&folders)?;
    check().inspect_err(|_| take_back(&folders))
}

/// The folders of the problems, crates and binaries that a name would clash with.
pub fn clashes(workspace: &Workspace, builder: &Builder, name: &str) -> Result<Vec<PathBuf>> {
    let mut found = files::list_if_present(&workspace.solutions())?;
    found.extend(files::list_if_present(&workspace.cases())?);
    found.retain(|path| names::alike(&files::file_name(path), name));

    if let Some(packages) = builder.packages()? {
        for package in &packages.all {
            if takes_name(package, name) {
                found.push(build::folder_of(package).to_owned());
            }
        }
    }
    Ok(found)
}

fn takes_name(package: &Package, name: &str) -> bool {
    let mut binaries = package.targets.iter().filter(|target| target.is_bin());
    names::alike(&package.name, name) || binaries.any(|binary| names::alike(&binary.name, name))
}

/// Cargo could read the workspace before, so any fault in it now is the template's.
fn check_cargo_can_read(workspace: &Workspace, builder: &Builder) -> Result<()> {
    match Packages::read(workspace, builder.cancel()) {
        Ok(_) => Ok(()),
        Err(Error::BadFile { trouble, .. }) => Err(Error::usage(message!(
            "AuthorError-TemplateUnsuitable",
            cause = trouble
        ))),
        Err(other) => Err(other),
    }
}

fn write_tree(folder: &Path, tree: &FileTree) -> Result<()> {
    for (path, content) in tree {
        files::write_new(&folder.join(path), content)?;
    }
    Ok(())
}

/// A folder that is written out of sight, and then renamed.
struct NewFolder {
    staged: PathBuf,
    target: PathBuf,
}

impl NewFolder {
    /// Renaming fails on a folder that has anything in it, so nothing can be overwritten.
    fn place(&self) -> Result<()> {
        files::create_folder(files::parent(&self.target))?;
        match fs::rename(&self.staged, &self.target) {
            Err(_) if self.target.exists() => Err(files::already_exists(&self.target)),
            renamed => renamed.during(Action::Create, &self.target),
        }
    }
}

/// Places every folder, or none.
fn place_all(folders: &[NewFolder]) -> Result<()> {
    for (index, folder) in folders.iter().enumerate() {
        if let Err(error) = folder.place() {
            take_back(&folders[..index]);
            return Err(error);
        }
    }
    Ok(())
}

fn take_back(placed: &[NewFolder]) {
    for folder in placed.iter().rev() {
        // The error that made us turn back is the one to report.
        let _ = fs::rename(&folder.target, &folder.staged);
    }
}
