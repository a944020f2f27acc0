//! The settings of a folder or a case under `data/`.

use std::path::{Path, PathBuf};

use judge_model::{Error, Feature, Message, Result};
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::load::markup::{self, Value, Words};
use crate::load::unsupported;

/// `testdata.yaml`, `test_group.yaml`, or a case's own file. Idle keys are listed so that unknown ones are refused.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub args: Option<Words>,
    #[serde(alias = "input_validator_flags")]
    pub input_validator_args: Option<Value>,
    #[serde(alias = "output_validator_flags")]
    pub output_validator_args: Option<Words>,
    pub on_reject: Option<String>,
    pub grading: Option<String>,
    pub grader_flags: Option<Words>,
    pub accept_score: Option<f64>,
    pub reject_score: Option<f64>,
    pub range: Option<Words>,
    pub max_score: Option<Value>,
    pub score_aggregation: Option<String>,
    pub require_pass: Words,
    scoring: Option<IgnoredAny>,
    static_validation_score: Option<IgnoredAny>,
    static_validator_args: IgnoredAny,
    input_visualizer_args: IgnoredAny,
    output_visualizer_args: IgnoredAny,
    full_feedback: IgnoredAny,
    hint: IgnoredAny,
    description: IgnoredAny,
    /// The nearest file that gave settings, which is blamed for faults in them.
    #[serde(skip)]
    file: PathBuf,
}

impl Settings {
    /// What holds above `data/`.
    pub fn of_package(metadata_file: &Path) -> Self {
        Self {
            file: metadata_file.to_owned(),
            ..Self::default()
        }
    }

    /// Reads a file over the settings above it. The keys of 2025-09 scoring are not inherited.
    pub fn read(path: Option<PathBuf>, above: &Self) -> Result<Self> {
        let above = above.clone();
        let own = match &path {
            Some(path) => Self::read_file(path)?,
            None => Self::default(),
        };
        Ok(Self {
            args: own.args.or(above.args),
            input_validator_args: own.input_validator_args.or(above.input_validator_args),
            output_validator_args: own.output_validator_args.or(above.output_validator_args),
            grading: own.grading.or(above.grading),
            on_reject: own.on_reject.or(above.on_reject),
            grader_flags: own.grader_flags.or(above.grader_flags),
            accept_score: own.accept_score.or(above.accept_score),
            reject_score: own.reject_score.or(above.reject_score),
            range: own.range.or(above.range),
            file: path.unwrap_or(above.file),
            ..own
        })
    }

    fn read_file(path: &Path) -> Result<Self> {
        let own: Self = markup::yaml(path)?;
        if let Some(other) = &own.grading
            && !["default", "custom"].contains(&other.as_str())
        {
            let setting = format!("grading: {other}");
            return Err(unsupported(path, Feature::Setting { setting }));
        }
        if own.static_validation_score.is_some() {
            return Err(unsupported(path, Feature::KattisStaticValidator));
        }
        if own.scoring.is_some() {
            return Err(unsupported(path, Feature::KattisDraftScoring));
        }
        Ok(own)
    }

    pub fn has_custom_grader(&self) -> bool {
        self.grading.as_deref() == Some("custom")
    }

    pub fn error(&self, error: Message) -> Error {
        Error::bad_file(&self.file, error)
    }
}
