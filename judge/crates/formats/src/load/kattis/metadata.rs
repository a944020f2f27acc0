//! The keys of `problem.yaml`, and which of their values we cannot judge.

use judge_model::Feature;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::limits::LimitKeys;
use crate::load::markup::{Value, Words, scalar};
use crate::load::package::Package;

/// The words of `type` and `validation` that we support.
const KNOWN_TYPES: [&str; 8] = [
    "pass-fail",
    "multi-pass",
    "submit-answer",
    "scoring",
    "interactive",
    "default",
    "custom",
    "score",
];

/// `problem.yaml`, with the keys of every version, since packages of the 2023 draft mix them.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Metadata {
    pub problem_format_version: Option<String>,
    #[serde(rename = "type")]
    pub kind: Words,
    pub validation: Words,
    pub validator_flags: Words,
    pub limits: Option<LimitKeys>,
    #[serde(alias = "scoring")]
    pub grading: Value,
    pub constants: Value,
    pub languages: Words,
    name: IgnoredAny,
    uuid: IgnoredAny,
    version: IgnoredAny,
    author: IgnoredAny,
    credits: IgnoredAny,
    source: IgnoredAny,
    source_url: IgnoredAny,
    license: IgnoredAny,
    rights_owner: IgnoredAny,
    embargo_until: IgnoredAny,
    keywords: IgnoredAny,
    libraries: IgnoredAny,
    allow_file_writing: IgnoredAny,
}

impl Metadata {
    pub fn is_legacy(&self) -> Result<bool, Feature> {
        match self.problem_format_version.as_deref() {
            None | Some("legacy" | "legacy-icpc") => Ok(true),
            Some("2023-07-draft" | "2023-07" | "2025-09") => Ok(false),
            Some(other) => Err(Feature::KattisVersion {
                version: other.into(),
            }),
        }
    }

    pub fn is_interactive(&self) -> bool {
        self.kind.has("interactive") || self.validation.has("interactive")
    }

    pub fn is_multi_pass(&self) -> bool {
        self.kind.has("multi-pass") || self.validation.has("multi-pass")
    }

    pub fn unsupported_feature(&self, package: &Package) -> Option<Feature> {
        for word in self.kind.0.iter().chain(&self.validation.0) {
            if !KNOWN_TYPES.contains(&word.as_str()) {
                return Some(Feature::ProblemType { name: word.clone() });
            }
        }
        if has_files_in(package, "static_validator") {
            return Some(Feature::KattisStaticValidator);
        }
        if let Some(objective) = self.grading.get("objective")
            && scalar(objective) != "max"
        {
            return Some(Feature::KattisMinimising);
        }
        None
    }
}

fn has_files_in(package: &Package, folder: &str) -> bool {
    let folder = package.root.join(folder);
    package.files.iter().any(|file| file.starts_with(&folder))
}
