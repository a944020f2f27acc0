//! Finds each student's file for each problem. What is unclear is reported, never guessed.
//!
//! The `tree` lists what arrived, its `layout` tells each item's `owners`, a `roster` may say who
//! those are, and a `choice` is made from what each student `handed` in. The other modules follow the judging.

mod adjustments;
mod choice;
mod collect;
mod feedback;
mod gradebook;
mod handed;
mod layout;
mod marks;
mod names;
mod owners;
mod record;
mod roster;
mod students;
mod table;
mod tree;
mod unscored;

use std::path::{Path, PathBuf};

use judge_engine::build::{BuildRequest, Builder, Settings};
use judge_model::{
    BadSubmission, Message, NoFile, Problem, ProgramRef, Result, Stray, StudentRecord,
    SubmissionLayout, UnclearSubmission, Warning, message,
};
use judge_os::files;

pub use adjustments::Adjustments;
use choice::Chooser;
pub use collect::Copies;
pub use feedback::{OutcomeFile, Pages};
pub use gradebook::PlatformSheet;
pub use handed::name_unused_sources;
use layout::Arrangement;
pub use marks::Marks;
pub use record::{class_record, late_students, weights_of};
pub use roster::Roster;
pub use tree::Scratch;
pub use unscored::leave_unscored;

/// What was found in a class's folder.
pub struct ClassSubmissions {
    pub students: Vec<Student>,
    pub warnings: Vec<Warning>,
    pub layout: Message,
    /// The real folder that holds the students' files.
    pub root: PathBuf,
}

pub struct Student {
    pub name: String,
    /// For the files that are written about the student.
    pub file_name: String,
    pub record: StudentRecord,
    /// A platform's own numbers for the student, and for a file that was handed in there.
    number: Option<String>,
    attachment: Option<String>,
    /// One for each problem.
    pub submissions: Vec<StudentSubmission>,
    /// The sources that were chosen for no problem, why not, and the problem that each is likeliest for.
    other_sources: Vec<(PathBuf, Stray, usize)>,
}

pub struct StudentSubmission {
    pub file: Result<Source, NoFile>,
    /// The one file that would be judged if it had the right name.
    pub misnamed: Option<Source>,
}

impl StudentSubmission {
    /// The file, whether or not it has the right name.
    fn handed_in(&self) -> Option<&Source> {
        self.file.as_ref().ok().or(self.misnamed.as_ref())
    }
}

impl From<NoFile> for StudentSubmission {
    fn from(why: NoFile) -> Self {
        Self {
            file: Err(why),
            misnamed: None,
        }
    }
}

pub struct Source {
    pub path: PathBuf,
    /// The files beside it are other students', so it must not include them.
    lies_among_others: bool,
    /// The student's own folder, if that lies above the file's.
    own_folder: Option<PathBuf>,
}

impl Source {
    fn apart(path: PathBuf) -> Self {
        Self {
            path,
            lies_among_others: false,
            own_folder: None,
        }
    }

    pub fn request(&self, builder: &Builder, problem: &Problem) -> BuildRequest {
        let request = builder.solution(&ProgramRef::Path(self.path.clone()), problem);
        match &self.own_folder {
            _ if self.lies_among_others => request.without_neighbours(),
            Some(folder) => request.within(folder),
            None => request,
        }
    }
}

/// The real folder of a class, which may have come as a zip.
pub fn open(path: &Path, scratch: &mut Scratch) -> Result<PathBuf> {
    let real = files::resolve(path)?;
    if real.is_file() && files::extension(&real) == "zip" {
        return scratch.unpack(path);
    }
    Ok(real)
}

/// The LemonLime contest that a folder is, or holds as its only entry.
pub fn contest_in(folder: &Path) -> Option<PathBuf> {
    let entries = files::list(folder).ok()?;
    if let [only] = &entries[..]
        && !only.is_symlink()
    {
        return contest_in(only);
    }
    let has_settings = entries.iter().any(|path| files::extension(path) == "cdf");
    (has_settings && folder.join("source").is_dir()).then(|| folder.to_owned())
}

impl Class<'_> {
    /// `folder` is from [`open`].
    pub fn arrivals(
        &self,
        folder: &Path,
        roster: Option<&Roster>,
        scratch: &mut Scratch,
    ) -> Result<ClassSubmissions> {
        let contest = contest_in(folder);
        let root = match &contest {
            Some(contest) => files::resolve(&contest.join("source"))?,
            None => folder.to_owned(),
        };
        let items = tree::list(self, &root, scratch)?;
        let arrangement = layout::find(self, &items);
        let sorted = owners::sort(self, &items, arrangement);
        let has_rooms = sorted
            .homes
            .iter()
            .any(|it| it.room != sorted.homes[0].room);
        let layout = contest.map_or(sorted.layout, |_| SubmissionLayout::LemonLime);

        let mut warnings = Vec::new();
        let people = match roster {
            Some(roster) => students::by_roster(sorted.homes, roster, &mut warnings),
            None => students::by_own_names(sorted.homes, &mut warnings),
        };
        let strays = sorted.strays.into_iter();
        for path in strays.filter(|path| !roster.is_some_and(|roster| roster.is_at(path))) {
            warnings.push(message!("EngineWarning-OutsideStudents", path));
        }

        let file_names = names::for_files(people.iter().map(|person| person.name.as_str()));
        let mut students = Vec::new();
        for (person, file_name) in people.into_iter().zip(file_names) {
            let mut chooser = Chooser::new(self, &person.home, arrangement == Arrangement::ByRule);
            let mut submissions = chooser.submissions(scratch);
            let other_sources = chooser.leftovers(&mut warnings);
            if let Some(path) = &person.disputed {
                mark_as_disputed(&mut submissions, path);
            }
            let steps = person.home.files.iter().flat_map(|file| file.item.names());
            let uploads = Vec::from_iter(steps.filter_map(|name| names::canvas_upload(&name)));
            let mut record = person.record;
            record.late = uploads.iter().any(|it| it.is_late);
            if record.group.is_empty() && has_rooms {
                record.group = files::file_name(&person.home.room);
            }
            students.push(Student {
                name: person.name,
                file_name,
                record,
                number: person.home.number.clone(),
                attachment: uploads.into_iter().find_map(|it| it.attachment),
                submissions,
                other_sources,
            });
        }
        Ok(ClassSubmissions {
            warnings: self.with_unjudged(warnings, &students),
            students,
            layout: message!("ClassNote-Layout", layout, has_rooms),
            root,
        })
    }

    fn with_unjudged(&self, others: Vec<Message>, students: &[Student]) -> Vec<Warning> {
        let mut warnings = Vec::from_iter(others.into_iter().map(Warning::Other));
        // A doubt is told in its student's row, unless there will be no table.
        let has_table = students.iter().any(Student::has_work);
        for student in students {
            for (&problem, submission) in self.problems.iter().zip(&student.submissions) {
                match &submission.file {
                    Ok(_) => {}
                    Err(NoFile::Refused(BadSubmission::UnclearSubmission(_))) if has_table => {}
                    Err(why) => warnings.push(Warning::NotJudged {
                        student: student.name.clone(),
                        problem: problem.to_owned(),
                        why: why.clone(),
                    }),
                }
            }
        }
        // Missing files are plain from the table, so the surprises go first.
        warnings.sort_by_key(is_of_missing_file);
        warnings
    }
}

impl Student {
    /// Whether any file is to be judged, or could not be read.
    pub fn has_work(&self) -> bool {
        let mut files = self.submissions.iter().map(|submission| &submission.file);
        files.any(|file| matches!(file, Ok(_) | Err(NoFile::Unreadable(_))))
    }
}

impl ClassSubmissions {
    /// Keeps those whom `--student` names.
    pub fn keep(&mut self, typed: &[String]) -> Result<()> {
        let all: Vec<&str> = self.students.iter().map(|it| it.name.as_str()).collect();
        let mut wanted = Vec::new();
        for typed in typed {
            wanted.push(students::find(typed, &all)?.to_owned());
        }
        self.students.retain(|it| wanted.contains(&it.name));
        self.warnings.retain(|warning| match warning {
            Warning::NotJudged { student, .. } => wanted.contains(student),
            _ => false,
        });
        Ok(())
    }
}

fn mark_as_disputed(submissions: &mut [StudentSubmission], path: &Path) {
    for submission in submissions {
        if matches!(submission.file, Err(NoFile::Missing)) {
            let path = path.to_owned();
            submission.file = Err(UnclearSubmission::UnclearOwner { path }.into());
        }
    }
}

fn is_of_missing_file(warning: &Warning) -> bool {
    matches!(
        warning,
        Warning::NotJudged {
            why: NoFile::Missing,
            ..
        }
    )
}

pub struct Class<'a> {
    /// Or a zip.
    pub folder: &'a Path,
    pub problems: Vec<&'a str>,
    /// With those that exist but are not being graded, whose files are no strays.
    pub all_problems: Vec<&'a str>,
    /// For each of `problems`, whether it is output-only.
    pub takes_outputs: Vec<bool>,
    pub settings: &'a Settings,
}

impl Class<'_> {
    /// The first problem of that name, or else of that name in another letter case.
    fn problem_called(&self, name: &str) -> Option<usize> {
        names::position(&self.problems, name)
    }

    fn is_any_problem(&self, name: &str) -> bool {
        let mut problems = self.all_problems.iter();
        problems.any(|problem| names::are_alike(problem, name))
    }

    fn has_one_problem(&self) -> bool {
        self.problems.iter().all(|name| *name == self.problems[0])
    }

    /// Whether any student might call a source so.
    fn is_usual_stem(&self, stem: &str) -> bool {
        names::are_alike(stem, "main") || self.is_any_problem(stem)
    }

    /// For `PROBLEM.ext` and `PROBLEM/PROBLEM.ext`.
    fn problem_by_rule(&self, way: &[String]) -> Option<usize> {
        let (file, folders) = way.split_last()?;
        let problem = self.problem_called(names::split_extension(file).0)?;
        match folders {
            [] => Some(problem),
            [folder] if self.problem_called(folder) == Some(problem) => Some(problem),
            _ => None,
        }
    }

    /// The step of the folder that is called after a problem. Of `sum/sum/`, it is the inner one.
    fn problem_folder_in(&self, way: &[String]) -> Option<usize> {
        let folders = &way[..way.len().checked_sub(1)?];
        let first = folders.iter().position(|name| self.is_any_problem(name))?;
        let alike = folders[first..]
            .iter()
            .take_while(|name| **name == folders[first]);
        Some(first + alike.count() - 1)
    }

    fn is_source(&self, path: &Path) -> bool {
        self.settings.language_of(path).is_some()
    }

    /// False only for a source that lacks the `main` which its language needs.
    fn may_start_in(&self, source: &Path) -> bool {
        let language = self.settings.language_of(source);
        language.is_none_or(|(_, language)| language.may_start_in(source))
    }

    /// Whether it goes with a source, as a header does.
    fn is_companion(&self, path: &Path) -> bool {
        let extension = files::extension(path);
        let mut languages = self.settings.language.values();
        !self.is_source(path) && languages.any(|language| language.companions.contains(&extension))
    }

    /// Splits `sum (1).cpp.txt` into `sum` and `.cpp.txt`. Windows hides the last extension, so people add one.
    fn split_source_name<'n>(&self, name: &'n str) -> (&'n str, &'n str) {
        let mut stem = names::split_extension(name).0;
        // In `ID.NAME.c.cpp`, `c` may be the problem.
        let (inner_stem, inner) = names::split_extension(stem);
        if self.is_source(Path::new(stem)) && !self.is_any_problem(inner.trim_start_matches('.')) {
            stem = inner_stem;
        }
        (names::without_copy_mark(stem), &name[stem.len()..])
    }

    /// That of `sum.cpp`, and of `sum.cpp.txt` too.
    fn source_extension(&self, name: &str) -> Option<String> {
        let names = [name, names::split_extension(name).0].map(Path::new);
        let source = names.into_iter().find(|name| self.is_source(name))?;
        Some(files::extension(source))
    }
}
