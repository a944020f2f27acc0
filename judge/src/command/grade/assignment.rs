//! An assignment's file, which holds the flags of `judge grade` so that they are typed once.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use judge_formats::toml_file;
use judge_model::{Error, Result, message};
use judge_os::files;
use serde::Deserialize;

use super::Request;

/// Its paths start from the folder that it is in.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Assignment {
    title: Option<String>,
    submissions: PathBuf,
    #[serde(default)]
    problems: Vec<PathBuf>,
    roster: Option<PathBuf>,
    gradebook: Option<PathBuf>,
    column: Option<String>,
    adjust: Option<PathBuf>,
    #[serde(default)]
    unscored: Vec<String>,
    #[serde(default)]
    weights: BTreeMap<String, f64>,
    csv: Option<PathBuf>,
    xlsx: Option<PathBuf>,
    out: Option<PathBuf>,
    html: Option<PathBuf>,
    feedback: Option<PathBuf>,
}

impl Request {
    /// If a `.toml` file stands for the class's folder, it supplies what no flag says.
    pub fn take_in_assignment(&mut self) -> Result<()> {
        if files::extension(&self.folder) != "toml" || self.folder.is_dir() {
            return Ok(());
        }
        let path = self.folder.clone();
        let (file, _) = toml_file::read::<Assignment>(&path)?;
        if file.roster.is_some() && file.gradebook.is_some() {
            return Err(Error::bad_file(
                &path,
                message!("ClassError-RosterAndGradebook"),
            ));
        }
        let base = path.parent().unwrap_or(Path::new(""));
        let supply = |flag: &mut Option<PathBuf>, stated: Option<PathBuf>| {
            *flag = flag.take().or(stated.map(|it| base.join(it)))
        };

        self.folder = base.join(file.submissions);
        if self.problems.is_empty() {
            let located = |name: PathBuf| {
                [base.join("cases").join(&name), base.join(&name)]
                    .into_iter()
                    .find(|it| it.exists())
                    .unwrap_or(name)
            };
            self.problems = file.problems.into_iter().map(located).collect();
        }
        self.title = self.title.take().or(file.title);
        self.unscored.extend(file.unscored);
        self.weights.splice(..0, file.weights);
        supply(&mut self.adjust, file.adjust);
        let names_its_list = self.roster.is_some() || self.gradebook.is_some();
        // The whole class's files must not be replaced by those of an appeal or a shard.
        let writes = self.is_for_whole_class();
        if !names_its_list {
            supply(&mut self.roster, file.roster);
            supply(&mut self.gradebook, file.gradebook);
        }
        if self.gradebook.is_some() {
            self.column = self.column.take().or(file.column);
            supply(&mut self.out, file.out.filter(|_| writes));
        }
        if writes {
            supply(&mut self.csv, file.csv);
            supply(&mut self.xlsx, file.xlsx);
            supply(&mut self.output.html, file.html);
            supply(&mut self.feedback, file.feedback);
        }
        Ok(())
    }
}
