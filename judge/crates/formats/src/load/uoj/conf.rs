//! The keys of `problem.conf`, each on a line with its value.

use std::collections::BTreeMap;

use judge_model::{Error, Limits, MIB, Result, message, parse_size, parse_time};
use judge_os::files;

use crate::load::settings_file::SettingsFile;

/// The keys that we apply, and those that change no verdict. Each may end in a number.
const KNOWN: &str = "use_builtin_judger use_builtin_checker n_tests n_ex_tests n_sample_tests n_subtasks \
    score_type subtask_used_time_type \
    input_pre input_suf output_pre output_suf time_limit memory_limit output_limit point_score \
    subtask_end subtask_score subtask_type subtask_dependence submit_answer with_implementer \
    interaction_mode checker_time_limit checker_memory_limit checker_output_limit \
    interactor_time_limit interactor_memory_limit interactor_output_limit validator_time_limit \
    validator_memory_limit validator_output_limit standard_time_limit standard_memory_limit \
    judger_time_limit judger_memory_limit validate_input_before_test answer_unit_name \
    check_existence_only_in_sample_test show_in show_out show_res";

pub struct Conf<'a> {
    pub file: SettingsFile<'a>,
    values: BTreeMap<String, String>,
}

impl<'a> Conf<'a> {
    pub fn read(file: SettingsFile<'a>) -> Result<Self> {
        let mut values = BTreeMap::new();
        for (text, line) in files::read_text(file.path, MIB)?.lines().zip(1..) {
            match text.split_whitespace().collect::<Vec<_>>()[..] {
                [] => {}
                [first, ..] if first.starts_with('#') => {}
                [key, value] => drop(values.insert(key.to_owned(), value.to_owned())),
                _ => return Err(file.error(message!("ForeignError-BadLine", line))),
            }
        }
        Ok(Self { file, values })
    }

    pub fn unknown_keys(&self) -> impl Iterator<Item = &String> {
        self.values.keys().filter(|key| {
            let unnumbered =
                key.trim_end_matches(|end: char| end.is_ascii_digit() || "_-".contains(end));
            !KNOWN.split_whitespace().any(|known| known == unnumbered)
        })
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.values.get(key).map(String::as_str)
    }

    pub fn is_on(&self, key: &str) -> bool {
        self.text(key) == Some("on")
    }

    /// `KEY_3` if there is one, and otherwise `KEY`.
    pub fn text_for(&self, key: &str, number: i64) -> Option<&str> {
        self.text(&format!("{key}_{number}")).or(self.text(key))
    }

    pub fn count(&self, key: &str) -> Result<Option<usize>> {
        self.parsed(key, self.text(key))
    }

    pub fn count_for(&self, key: &str, number: usize) -> Result<Option<usize>> {
        self.parsed(key, self.text_for(key, number as i64))
    }

    /// `score_type` is `int`, or else such as `real-2`.
    pub fn has_whole_points(&self) -> Result<bool> {
        match self.text("score_type") {
            None | Some("int") => Ok(true),
            Some(other) if other.starts_with("real-") => Ok(false),
            Some(other) => Err(self.bad_value("score_type", other)),
        }
    }

    pub fn score_for(&self, key: &str, number: usize, usual: usize) -> Result<f64> {
        let Some(typed) = self.text_for(key, number as i64) else {
            return Ok(usual as f64);
        };
        match typed.parse::<f64>() {
            Ok(score) if self.has_whole_points()? => Ok(score.round()),
            Ok(score) => Ok(score),
            Err(_) => Err(self.bad_value(key, typed)),
        }
    }

    fn parsed(&self, key: &str, typed: Option<&str>) -> Result<Option<usize>> {
        let parse = |typed: &str| match typed.parse::<u32>() {
            Ok(count) => Ok(count as usize),
            Err(_) => Err(self.bad_value(key, typed)),
        };
        typed.map(parse).transpose()
    }

    pub fn bad_value(&self, key: &str, typed: &str) -> Error {
        self.file
            .error(message!("ForeignError-BadValue", key, typed))
    }

    /// `prefix` is such as `checker_`. Times are in seconds, and sizes in MiB.
    pub fn limits(&self, prefix: &str, number: i64, mut limits: Limits) -> Result<Limits> {
        let stated = |key: &str| self.text_for(&format!("{prefix}{key}"), number);
        let error = |fault| self.file.error(fault);
        if let Some(time) = stated("time_limit") {
            limits.time = parse_time(time).map_err(error)?;
        }
        if let Some(memory) = stated("memory_limit") {
            limits.memory = parse_size(memory).map_err(error)?;
        }
        if let Some(output) = stated("output_limit") {
            limits.output = parse_size(output).map_err(error)?;
        }
        Ok(limits)
    }
}
