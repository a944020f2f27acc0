//! Recognises, in what a sandboxed program said, that the sandbox refused it something.

use judge_model::Refusal;

use super::Tail;

pub(super) fn find(stderr: &Tail) -> Option<Refusal> {
    let said = [stderr.start(), &stderr.end()].join(&b'\n');
    let said = String::from_utf8_lossy(&said).to_lowercase();

    if let Some(line) = line_with(&said, &["permission denied", "accessdeniedexception"]) {
        if mentions(&said, &["semlock", "shm_open", "sem_open", "/dev/shm"]) {
            return Some(Refusal::SharedMemory);
        }
        if line.contains("/proc/") {
            return Some(Refusal::Proc);
        }
        return Some(Refusal::File);
    }

    if line_with(&said, &["operation not permitted"]).is_some() {
        if said.contains("socket") {
            return Some(Refusal::Socket);
        }
        return Some(Refusal::Change);
    }

    if line_with(&said, &["function not implemented"]).is_some() {
        return Some(Refusal::UnknownCall);
    }
    None
}

fn mentions(text: &str, signs: &[&str]) -> bool {
    signs.iter().any(|sign| text.contains(sign))
}

fn line_with<'a>(text: &'a str, signs: &[&str]) -> Option<&'a str> {
    // A compiler quotes lines of the source behind a bar.
    let mut own_lines = text.lines().filter(|line| !line.contains(" | "));
    own_lines.find(|line| mentions(line, signs))
}
