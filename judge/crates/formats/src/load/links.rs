//! How far a package's links may lead, and which of them judging can do without.

use std::path::{Path, PathBuf};

use judge_model::{Flaw, Problem, ProgramRef};
use judge_os::files;

use super::package::Package;

/// They hold the user's credentials and history, and nothing of a problem's.
const VERSION_FOLDERS: [&str; 3] = [".git", ".hg", ".svn"];
/// These mark the top of a contest that was downloaded without its history.
const CONTEST_FILES: [&str; 2] = ["contest.yaml", "problems.yaml"];

const DISPENSABLE_FOLDERS: [&str; 17] = [
    "statement",
    "statements",
    "problem_statement",
    "problem_slide",
    "solution",
    "testo",
    "attachments",
    "att",
    "generators",
    "testdata_tools",
    "input_visualizer",
    "output_visualizer",
    "visualizers",
    "answer_validators",
    "input_validators",
    "input_format_validators",
    "submissions",
];
const DOCUMENTS: [&str; 7] = ["md", "tex", "pdf", "png", "jpg", "svg", "html"];

/// The repository that holds a folder, or else the folder itself. A home folder under version control is none.
pub fn fence_around(folder: &Path) -> PathBuf {
    let home = std::env::home_dir().and_then(|home| files::resolve(&home).ok());
    let holds_home = |above: &Path| home.as_ref().is_some_and(|home| home.starts_with(above));
    let nearest = |marks: &[&str]| {
        let mut above = folder.ancestors().take_while(|above| !holds_home(above));
        above.find(|above| marks.iter().any(|mark| above.join(mark).exists()))
    };
    let top = nearest(&VERSION_FOLDERS).or_else(|| nearest(&CONTEST_FILES));
    top.unwrap_or(folder).to_owned()
}

pub fn is_within(target: &Path, fence: &Path) -> bool {
    let is_version_folder =
        |part: &std::ffi::OsStr| VERSION_FOLDERS.iter().any(|name| part == *name);
    let below = target.strip_prefix(fence);
    below.is_ok_and(|below| !below.iter().any(is_version_folder))
}

/// Takes a path below the package.
pub fn is_dispensable(link: &Path) -> bool {
    let is_at_top = link.iter().count() == 1;
    if is_at_top && DOCUMENTS.contains(&&*files::extension(link)) {
        return true;
    }
    // A reader would open these, or list them.
    let is_read = is_at_top || files::extension(link) == "yaml";
    let is_listed = link.starts_with("submissions") && link.iter().count() == 2;
    let is_tools = link == Path::new("testdata_tools");
    let is_aside = DISPENSABLE_FOLDERS
        .iter()
        .any(|name| link.starts_with(name));
    is_tools || (is_aside && !is_read && !is_listed)
}

/// Makes a flaw of each link that was passed over, and leaves out the programs that hold one.
pub fn apply(package: &Package, problem: &mut Problem) {
    for link in &package.bad_links {
        let holds_link = |path: &Path| link.path.starts_with(path);
        problem.submissions.retain(|one| !holds_link(&one.path));
        problem
            .validators
            .retain(|one| !matches!(&one.program, ProgramRef::Path(path) if holds_link(path)));
        problem.flaws.push(Flaw::Error(link.error.clone()));
    }
    problem.assembly_mut().repository = package.fence().map(Path::to_owned);
}
