//! cargo-compete's test suites, which hold their cases as YAML.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use judge_model::{Message, message, text, *};
use judge_os::files;
use serde::Deserialize;

use super::cases::CaseList;
use super::filter::path_glob;
use super::package::Package;
use super::{Loader, listing, markup, unsupported};

/// cargo-compete has no limit on memory, and may have none on time.
const WITHOUT_LIMITS: Limits = Limits {
    stack: None,
    time: Duration::from_secs(60),
    memory: 2048 * MIB,
    output: 256 * MIB,
};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Suite {
    #[serde(rename = "type")]
    kind: String,
    timelimit: Option<String>,
    #[serde(rename = "match")]
    matcher: Option<Matcher>,
    cases: Vec<Listed>,
    extend: Vec<Listed>,
}

/// A case, or an entry of `extend`, whose `in` and `out` are globs.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Listed {
    #[serde(rename = "type")]
    kind: String,
    name: Option<String>,
    path: String,
    #[serde(rename = "problem")]
    _problem: Option<String>,
    #[serde(rename = "in")]
    input: String,
    out: Option<String>,
    timelimit: Option<String>,
    #[serde(rename = "match")]
    matcher: Option<Matcher>,
}

#[derive(Deserialize)]
enum Matcher {
    Exact,
    Lines,
    SplitWhitespace,
    Float {
        relative_error: Option<f64>,
        absolute_error: Option<f64>,
    },
    Checker {
        cmd: String,
    },
}

impl Matcher {
    fn apply_to(&self, rules: &mut Rules, suite: &Path) {
        match self {
            Self::Exact => {
                rules.comparison.layout = Layout::Exact;
                rules.comparison.marks = Marks::Kept;
            }
            Self::Lines => rules.comparison.layout = Layout::LineEnds,
            Self::SplitWhitespace => rules.comparison.layout = Layout::Tokens,
            Self::Float {
                relative_error,
                absolute_error,
            } => {
                rules.comparison.layout = Layout::LineTokens;
                rules.comparison.last_lines = LastLines::SameCount;
                rules.comparison.tolerance = Some(Tolerance {
                    absolute: absolute_error.unwrap_or(0.0),
                    relative: relative_error.unwrap_or(0.0),
                    relative_to_output: true,
                });
            }
            Self::Checker { cmd } => {
                let command = ProgramRef::Command(vec!["bash".into(), "-c".into(), cmd.into()]);
                rules.checkers.push(Checker {
                    files: files_named_by(cmd, suite),
                    ..Checker::new(command, Protocol::Environment)
                });
            }
        }
    }
}

/// cargo-compete runs a command in the suite's package. Ours starts among copies of what it names there.
fn files_named_by(command: &str, suite: &Path) -> Vec<PlacedFile> {
    let folder = files::parent(suite);
    let mut above = folder.ancestors().take(3);
    let root = match above.find(|folder| folder.join("Cargo.toml").is_file()) {
        Some(root) => root,
        None if folder.ends_with("testcases") => files::parent(folder),
        None => folder,
    };
    let package = Package::unlisted(root);

    let mut placed = Vec::new();
    for word in command.split(|end: char| end.is_whitespace() || "\"'`;|&<>()=".contains(end)) {
        if let Ok(path) = package.place(word, suite)
            && path.is_file()
            && !package.name_of(&path).split('/').any(files::is_litter)
        {
            placed.push(PlacedFile::below(root, &path));
        }
    }
    placed
}

/// By its `type:` line, so that other YAML files are not parsed.
pub fn is_suite(path: &Path) -> bool {
    const KINDS: [&str; 3] = ["Batch", "Interactive", "Unsubmittable"];
    let bytes = files::head(path, 1 << 16);
    let head = text::decode(&bytes).unwrap_or_else(|| String::from_utf8_lossy(&bytes).into_owned());
    let mut kinds = head.lines().filter_map(|line| line.strip_prefix("type:"));
    kinds.any(|kind| KINDS.contains(&kind.trim().trim_matches(['"', '\''])))
}

pub fn suites(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(folder) else {
        return Vec::new();
    };
    let mut suites = Vec::new();
    for entry in entries.flatten() {
        let name = entry.file_name().into_string().unwrap_or_default();
        let is_yaml = name.ends_with(".yml") || name.ends_with(".yaml");
        if is_yaml && is_suite(&entry.path()) {
            suites.push(entry.path());
        }
    }
    suites.sort();
    suites
}

pub fn read(package: &Package, loader: &mut Loader) -> Result<Problem> {
    match &suites(&package.root)[..] {
        [only] => read_suite(only, loader),
        several => {
            let suites = listing(several.iter());
            Err(Error::bad_file(
                &package.root,
                message!("CompeteError-SeveralSuites", suites),
            ))
        }
    }
}

pub fn read_suite(path: &Path, loader: &mut Loader) -> Result<Problem> {
    let suite: Suite = markup::yaml(path)?;
    match suite.kind.as_str() {
        "Batch" => {}
        "Interactive" => return Err(unsupported(path, Feature::CompeteInteractive)),
        other => {
            return Err(unsupported(
                path,
                Feature::CompeteSuiteType { name: other.into() },
            ));
        }
    }

    let reader = Reader {
        path,
        suite: &suite,
    };
    let mut problem = Problem {
        format: Format::CargoCompete,
        root: files::parent(path).to_owned(),
        rules: reader.rules(&Listed::default())?,
        unpacked: true,
        ..Problem::default()
    };

    let mut list = CaseList::default();
    let scratch = loader.scratch_folder(path)?;
    for (index, listed) in suite.cases.iter().enumerate() {
        list.add(reader.write_case(listed, index + 1, &scratch)?);
    }
    for listed in &suite.extend {
        reader.add_files(listed, &mut list, &mut problem)?;
    }
    list.finish(None, &mut problem);
    Ok(problem)
}

struct Reader<'a> {
    path: &'a Path,
    suite: &'a Suite,
}

impl Reader<'_> {
    /// An entry's own settings, over the suite's.
    fn rules(&self, listed: &Listed) -> Result<Arc<Rules>> {
        let mut rules = Rules {
            limits: WITHOUT_LIMITS,
            answer_optional: true,
            ..Rules::default()
        };
        if let Some(text) = listed.timelimit.as_ref().or(self.suite.timelimit.as_ref()) {
            let time = parse_time_limit(text);
            rules.limits.time = time.map_err(|fault| Error::bad_file(self.path, fault))?;
        }
        let Some(matcher) = listed.matcher.as_ref().or(self.suite.matcher.as_ref()) else {
            return Err(Error::bad_file(
                self.path,
                message!("CompeteError-NoMatcher"),
            ));
        };
        matcher.apply_to(&mut rules, self.path);
        Ok(Arc::new(rules))
    }

    /// Puts a case that stands in the suite into files.
    fn write_case(&self, listed: &Listed, number: usize, folder: &Path) -> Result<Case> {
        let input = folder.join(format!("{number}.in"));
        let answer = folder.join(format!("{number}.out"));
        fs::write(&input, &listed.input).during(Action::Write, &input)?;
        if let Some(content) = &listed.out {
            fs::write(&answer, content).during(Action::Write, &answer)?;
        }

        let name = match listed.name.as_deref() {
            None | Some("") => number.to_string(),
            Some(name) => text::printable(name),
        };
        Ok(Case {
            name,
            is_sample: false,
            input: Input::Stored(input),
            answer,
            has_answer: listed.out.is_some(),
            rules: self.rules(listed)?,
        })
    }

    /// Pairs the files of an `extend` entry by their stems.
    fn add_files(&self, listed: &Listed, list: &mut CaseList, problem: &mut Problem) -> Result<()> {
        if listed.kind != "Text" {
            let name = listed.kind.clone();
            return Err(unsupported(self.path, Feature::CompeteExtendType { name }));
        }
        let rules = self.rules(listed)?;
        let folder = Package::unlisted(&problem.root).place(&listed.path, self.path)?;
        // A new suite names a folder that does not exist yet, which is no fault.
        if !folder.is_dir() {
            return Ok(());
        }

        let package = Package::scan(&files::resolve(&folder)?, false)?;
        let mut answers = match &listed.out {
            Some(pattern) => self.files_by_stem(&package, pattern)?,
            None => BTreeMap::new(),
        };
        let answer_pattern = listed
            .out
            .as_deref()
            .unwrap_or("*.out")
            .trim_start_matches('/');
        for (name, input) in self.files_by_stem(&package, &listed.input)? {
            let found = answers.remove(&name);
            let has_answer = found.is_some();
            let answer =
                found.unwrap_or_else(|| package.root.join(answer_pattern.replace('*', &name)));
            list.add(Case {
                name,
                is_sample: false,
                input: Input::Stored(input),
                answer,
                has_answer,
                rules: rules.clone(),
            });
        }
        problem.orphans.extend(answers.into_values());
        Ok(())
    }

    /// As in `.gitignore`, a pattern without a slash matches at any depth.
    fn files_by_stem(&self, package: &Package, pattern: &str) -> Result<BTreeMap<String, PathBuf>> {
        let anchored = if pattern.contains('/') {
            pattern.trim_start_matches('/').to_owned()
        } else {
            format!("**/{pattern}")
        };
        let glob = path_glob(&anchored).map_err(|fault| Error::bad_file(self.path, fault))?;

        let mut found = BTreeMap::new();
        for file in &package.files {
            let case = text::printable(files::stem(file));
            // cargo-compete would keep one of the two, and drop the other without a word.
            if glob.is_match(package.name_of(file))
                && let Some(other) = found.insert(case.clone(), file.clone())
            {
                return Err(Error::bad_file(
                    file,
                    message!("LoadError-SameCaseName", other, case),
                ));
            }
        }
        Ok(found)
    }
}

/// A limit may be written in parts, like `1m 30s` or `2s500ms`.
fn parse_time_limit(text: &str) -> Result<Duration, Message> {
    parse_time(text).or_else(|fault| {
        let seconds = seconds_in(text).ok_or(fault.clone())?;
        parse_time(&seconds.to_string()).map_err(|_| fault)
    })
}

fn seconds_in(mut text: &str) -> Option<f64> {
    let mut seconds = 0.0;
    while !text.trim().is_empty() {
        let (amount, rest) = text.split_at(text.find(char::is_alphabetic)?);
        text = rest.trim_start_matches(char::is_alphabetic);
        let unit = match &rest[..rest.len() - text.len()] {
            "ns" | "nsec" => 1e-9,
            "us" | "usec" => 1e-6,
            "ms" | "msec" | "millis" => 1e-3,
            "s" | "sec" | "secs" | "second" | "seconds" => 1.0,
            "m" | "min" | "mins" | "minute" | "minutes" => 60.0,
            "h" | "hr" | "hour" | "hours" => 3600.0,
            _ => return None,
        };
        seconds += amount.trim().parse::<f64>().ok()? * unit;
    }
    Some(seconds)
}
