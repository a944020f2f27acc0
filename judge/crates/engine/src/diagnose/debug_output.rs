//! Prompts and debugging output, which are known by the case passing without them.

use judge_model::{Cause, MIB, Mistake, Result, Verdict};
use judge_os::files;

use super::inquiry::Inquiry;
use super::own_files::{self, Place};
use crate::verdicts;

/// A text with none of these may well be a wrong answer, such as one `NO` too many.
const SIGNS: [&str; 16] = [
    ":", "=", "：", "---", "***", "debug", "dbg", "here", "test", "enter", "input", "please",
    " is", "请", "输入", "结果",
];
const MOST_LABELS: usize = 8;

struct Label {
    text: String,
    place: Place,
}

pub fn find(inquiry: &mut Inquiry) -> Result<Option<Cause>> {
    if inquiry.case.rules.task.is_interactive() {
        return Ok(None);
    }
    let mut labels = labels(inquiry);
    if labels.is_empty() {
        return Ok(None);
    }
    let output = String::from_utf8_lossy(&inquiry.plain_replay()?.output).into_owned();
    labels.retain(|label| output.contains(&label.text));
    labels.truncate(MOST_LABELS);
    let Some(first) = labels.iter().min_by_key(|label| output.find(&label.text)) else {
        return Ok(None);
    };

    // The first so many go with their whole lines, as debugging does. A prompt's line goes on with the answer.
    let mut ways = vec![(0, labels.len()), (0, 0)];
    ways.extend((1..labels.len()).flat_map(|split| [(0, split), (split, labels.len())]));
    for (start, end) in ways {
        let cleaned = without(&output, &labels, &labels[start..end]).into_bytes();
        let ruling =
            verdicts::assess_stored(inquiry.worker, inquiry.case, inquiry.tools, &cleaned)?;
        if ruling.verdict == Verdict::Accepted {
            return Ok(Some(inquiry.cause(Some(first.place), Mistake::DebugOutput)));
        }
    }
    Ok(None)
}

fn without(output: &str, labels: &[Label], with_lines: &[Label]) -> String {
    let mut cleaned = String::new();
    for line in output.split_inclusive('\n') {
        if with_lines.iter().any(|label| line.contains(&label.text)) {
            continue;
        }
        let mut rest = line.to_owned();
        for label in labels {
            rest = rest.replace(&label.text, "");
        }
        cleaned += if rest == line {
            line
        } else {
            rest.trim_start()
        };
    }
    cleaned
}

/// The starts of the source's strings that look like labels, and that the expected output lacks.
fn labels(inquiry: &Inquiry) -> Vec<Label> {
    let expected = files::head(&inquiry.case.answer, MIB);
    let expected = String::from_utf8_lossy(&expected);
    let mut labels: Vec<Label> = Vec::new();
    for (place, line) in inquiry.files.lines() {
        if own_files::is_comment(line) {
            continue;
        }
        let quote = if line.contains('"') { '"' } else { '\'' };
        for literal in line.split(quote).skip(1).step_by(2) {
            let literal = literal.trim_start_matches("\\n");
            let text = literal.split(['%', '{', '\\']).next().unwrap_or("").trim();
            let lower = text.to_lowercase();
            let is_new = labels.iter().all(|label| label.text != text);
            let is_label = text.len() >= 2 && SIGNS.iter().any(|sign| lower.contains(sign));
            if is_label && is_new && !expected.contains(text) {
                let text = text.to_owned();
                labels.push(Label { text, place });
            }
        }
    }
    labels
}
