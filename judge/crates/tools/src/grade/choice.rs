//! Chooses one student's file for each problem, or says what stands in the way.

use std::path::{Path, PathBuf};

use judge_model::{
    BadSubmission, Listing, MIB, Message, NoFile, Result, Stray, UnclearSubmission, message,
};
use judge_os::files;

use super::handed::{Fit, Home, SubmittedFile};
use super::tree::Kind;
use super::{Class, Scratch, Source, StudentSubmission};

const MOST_NAMED: usize = 4;
/// No larger source is built.
const MOST_COMPARED: u64 = 16 * MIB;

pub struct Chooser<'a> {
    class: &'a Class<'a>,
    home: &'a Home<'a>,
    /// For each of the home's files, the problem that it is a candidate for.
    fits: Vec<Option<(usize, Fit)>>,
    /// The files that were chosen, are copies of one, or are named in a row.
    explained: Vec<&'a Path>,
}

impl<'a> Chooser<'a> {
    pub fn new(class: &'a Class, home: &'a Home, has_rule: bool) -> Self {
        let fit = |file: &SubmittedFile| {
            let (problem, fit) = file.fit(class, &home.name)?;
            let breaks_rule = has_rule && fit == Fit::Likely && !file.is_zipped;
            (!breaks_rule && !file.leaves_home()).then_some((problem, fit))
        };
        Self {
            class,
            home,
            fits: home.files.iter().map(fit).collect(),
            explained: Vec::new(),
        }
    }

    /// Problems of one name get the same file.
    pub fn submissions(&mut self, scratch: &mut Scratch) -> Vec<StudentSubmission> {
        let mut submissions = Vec::new();
        for name in &self.class.problems {
            let problem = self.class.problem_called(name).unwrap_or_default();
            let submission = self.submission(problem, scratch);
            submissions.push(submission.unwrap_or_else(|error| NoFile::Unreadable(error).into()));
        }
        submissions
    }

    fn submission(&mut self, problem: usize, scratch: &mut Scratch) -> Result<StudentSubmission> {
        if let Some(obstacle) = self.obstacle(problem) {
            return Ok(obstacle.into());
        }
        let mut candidates = self.folders_of_outputs(problem);
        if let [only] = candidates[..] {
            return Ok(StudentSubmission {
                file: Ok(Source::apart(only.item.path.clone())),
                misnamed: None,
            });
        }
        if candidates.is_empty() {
            candidates = self.candidates(problem);
            self.drop_helpers(&mut candidates);
        }
        match candidates[..] {
            [] => self.without_candidate(problem, scratch),
            [only] => Ok(StudentSubmission {
                file: Ok(self.source(only, scratch)?),
                misnamed: None,
            }),
            ref several => {
                let (count, paths) = (several.len(), listing(several));
                Ok(NoFile::from(BadSubmission::SeveralCandidates { count, paths }).into())
            }
        }
    }

    /// With it, no candidate is judged.
    fn obstacle(&mut self, problem: usize) -> Option<NoFile> {
        for file in &self.home.files {
            let path = file.item.path.clone();
            let is_home = file.inside.is_empty();
            let is_problems = file.inside.len() <= 2
                && self.class.problem_called(file.bare_name()) == Some(problem)
                && (is_home || file.inside.len() == 1 || file.mentions(self.class, problem));
            let obstacle = match &file.item.kind {
                Kind::LinkToFolder if is_home => BadSubmission::FolderIsLink { path }.into(),
                Kind::Closed(why) if (is_home || is_problems) && !file.is_zipped => *why.clone(),
                _ if is_problems && file.leaves_home() => {
                    BadSubmission::LinkLeavesFolder { path }.into()
                }
                _ => continue,
            };
            self.explained.push(&file.item.path);
            return Some(obstacle);
        }
        None
    }

    fn folders_of_outputs(&mut self, problem: usize) -> Vec<&'a SubmittedFile<'a>> {
        if !self.class.takes_outputs[problem] {
            return Vec::new();
        }
        let (outputs, folders) = self.home.outputs(self.class, problem);
        self.explained.extend(outputs);
        folders
    }

    /// Those that fit best, with one for each set of identical copies.
    fn candidates(&mut self, problem: usize) -> Vec<&'a SubmittedFile<'a>> {
        let mut fitting: Vec<(Fit, &SubmittedFile)> = Vec::new();
        for (file, fit) in self.home.files.iter().zip(&self.fits) {
            match *fit {
                Some((own, fit)) if own == problem => fitting.push((fit, file)),
                _ => {}
            }
        }
        fitting.sort_by_key(|(fit, file)| (*fit, file.inside.len(), file.shown().len()));
        let best = fitting.first().map(|(fit, _)| *fit);
        fitting.retain(|(fit, _)| Some(*fit) == best);
        self.explain_once(fitting.into_iter().map(|(_, file)| file).collect())
    }

    /// Of `Sum.java` and `Add.java` in a problem's folder, the program is the one that has a `main`.
    fn drop_helpers(&mut self, candidates: &mut Vec<&'a SubmittedFile<'a>>) {
        let may_start = |file: &&SubmittedFile| self.class.may_start_in(&file.item.path);
        if candidates.len() > 1 && candidates.iter().any(may_start) {
            for helper in candidates.extract_if(.., |file| !may_start(file)) {
                self.explained.retain(|path| *path != helper.item.path);
            }
        }
    }

    /// Takes note that the row tells of these files, and leaves out the copies among them.
    fn explain_once(&mut self, files: Vec<&'a SubmittedFile<'a>>) -> Vec<&'a SubmittedFile<'a>> {
        let mut distinct: Vec<&SubmittedFile> = Vec::new();
        for file in files {
            let path = &file.item.path;
            self.explained.push(path);
            // More than are named need not be told apart, which bounds the comparing.
            let mut earlier = distinct.iter().take(MOST_NAMED);
            if !earlier.any(|earlier| are_copies(&earlier.item.path, path)) {
                distinct.push(file);
            }
        }
        distinct
    }

    /// Those that are no candidate for any problem.
    fn left_over(&self, is_wanted: impl Fn(&SubmittedFile) -> bool) -> Vec<&'a SubmittedFile<'a>> {
        let files = self.home.files.iter().zip(&self.fits);
        let unfit = files.filter(|(_, fit)| fit.is_none()).map(|(file, _)| file);
        unfit
            .filter(|file| is_wanted(file) && !file.leaves_home())
            .collect()
    }

    fn without_candidate(
        &mut self,
        problem: usize,
        scratch: &mut Scratch,
    ) -> Result<StudentSubmission> {
        let class = self.class;
        let is_code = |file: &SubmittedFile| {
            let is_editors = file.item.is_source() && file.is_litter();
            file.item.is_file() && !is_editors && class.source_extension(file.name()).is_some()
        };
        let misnamed = self.left_over(|file| is_code(file) && file.mentions(class, problem));
        if !misnamed.is_empty() {
            let doubt = |paths, wanted| UnclearSubmission::Misnamed { paths, wanted };
            return self.in_doubt(misnamed, problem, doubt, scratch);
        }

        let may_hold_it =
            |file: &SubmittedFile| file.mentions(class, problem) || !file.mentions_any(class);
        for file in self.left_over(may_hold_it) {
            if let Kind::Closed(why) = &file.item.kind {
                self.explained.push(&file.item.path);
                return Ok(NoFile::clone(why).into());
            }
        }

        let mut unassigned = self.left_over(|file| is_code(file) && !file.mentions_any(class));
        self.drop_helpers(&mut unassigned);
        if !unassigned.is_empty() {
            let doubt = |paths, wanted| UnclearSubmission::Unassigned { paths, wanted };
            return self.in_doubt(unassigned, problem, doubt, scratch);
        }

        let others = self.left_over(|file| {
            file.item.is_file() && class.problem_called(file.bare_name()) == Some(problem)
        });
        if others.is_empty() {
            return Ok(NoFile::Missing.into());
        }
        let paths = listing(&self.explain_once(others));
        let wanted = class.problems[problem].to_owned();
        Ok(NoFile::from(UnclearSubmission::NotASource { paths, wanted }).into())
    }

    fn in_doubt(
        &mut self,
        files: Vec<&'a SubmittedFile<'a>>,
        problem: usize,
        doubt: fn(Listing, String) -> UnclearSubmission,
        scratch: &mut Scratch,
    ) -> Result<StudentSubmission> {
        let files = self.explain_once(files);
        let extension = self.class.source_extension(files[0].name());
        let wanted = format!(
            "{}.{}",
            self.class.problems[problem],
            extension.unwrap_or_default()
        );
        let misnamed = match files[..] {
            [only] if only.item.is_source() => Some(self.source(only, scratch)?),
            [only] => {
                let folder = scratch.gather(&[(&only.item.path, &wanted)])?;
                Some(Source::apart(folder.join(&wanted)))
            }
            _ => None,
        };
        Ok(StudentSubmission {
            file: Err(doubt(listing(&files), wanted).into()),
            misnamed,
        })
    }

    fn source(&self, chosen: &SubmittedFile, scratch: &mut Scratch) -> Result<Source> {
        let path = chosen.item.path.clone();
        if let Some(folder) = chosen.own_folder {
            return Ok(Source {
                own_folder: Some(folder.to_owned()),
                ..Source::apart(path)
            });
        }

        // A platform renames a student's headers too, so they get their names back in a copy.
        let mut named = vec![(path.as_path(), chosen.name())];
        for file in &self.home.files {
            let is_code = file.item.is_source() || self.class.is_companion(&file.item.path);
            let is_loose = file.own_folder.is_none() && file.item.is_file() && !file.leaves_home();
            let is_new = named.iter().all(|(_, name)| *name != file.name());
            if is_code && is_loose && is_new && !self.class.is_any_problem(file.bare_name()) {
                named.push((&file.item.path, file.name()));
            }
        }
        if named.len() > 1 {
            return Ok(Source::apart(scratch.gather(&named)?.join(chosen.name())));
        }
        Ok(Source {
            path,
            lies_among_others: true,
            own_folder: None,
        })
    }

    /// Returns the sources that no row tells of so far, and warns of other files. It follows [`Chooser::hand_ins`].
    pub fn leftovers(&self, warnings: &mut Vec<Message>) -> Vec<(PathBuf, Stray, usize)> {
        let mut sources = Vec::new();
        for file in &self.home.files {
            let path: PathBuf = file.item.path.clone();
            if self.explained.contains(&path.as_path()) {
                continue;
            }
            if file.leaves_home() {
                warnings.push(BadSubmission::LinkLeavesFolder { path }.into());
            } else if let Kind::Closed(why) = &file.item.kind {
                let why = *why.clone();
                warnings.push(message!("EngineWarning-Unopened", why));
            } else if let Some(why) = self.why_stray(file) {
                if file.item.is_source() {
                    let mut problems = 0..self.class.problems.len();
                    let problem = problems.find(|&problem| file.mentions(self.class, problem));
                    sources.push((path, why, problem.unwrap_or(0)));
                } else {
                    warnings.push(message!("EngineWarning-StrayFile", path, why));
                }
            }
        }
        sources
    }

    /// None, if it is harmless.
    fn why_stray(&self, file: &SubmittedFile) -> Option<Stray> {
        let (class, path) = (self.class, &file.item.path);
        let is_named = class.problem_called(file.bare_name()).is_some();
        let is_executable = is_named && files::extension(path).is_empty();
        let is_harmless = !file.item.is_file()
            || file.inside.is_empty()
            || file.is_litter()
            || is_executable
            || file.is_for_other_problem(class)
            || class.is_companion(path)
            || self.explained.iter().any(|known| are_copies(known, path));
        match (is_harmless, is_named, file.item.is_source()) {
            (true, ..) => None,
            (_, true, true) => Some(Stray::Outranked),
            (_, true, false) => Some(Stray::NotASource),
            (_, false, _) => Some(Stray::Misnamed),
        }
    }
}

fn listing(files: &[&SubmittedFile]) -> Listing {
    let shown: Vec<String> = files.iter().map(|file| file.shown()).collect();
    Listing::of(&shown, MOST_NAMED)
}

/// Whether two files are one program, whichever system ended their lines.
pub fn are_copies(path: &Path, other: &Path) -> bool {
    let content = |path: &Path| {
        let bytes = files::read_limited(path, MOST_COMPARED).ok()?;
        let lines = bytes.split(|&byte| byte == b'\n');
        let lines = lines.map(|line| line.strip_suffix(b"\r").unwrap_or(line));
        Some(lines.collect::<Vec<_>>().join(&b'\n'))
    };
    files::extension(path) == files::extension(other)
        && content(path).is_some_and(|bytes| content(other) == Some(bytes))
}
