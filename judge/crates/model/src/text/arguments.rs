//! A program that is named together with its arguments.

/// Splits `gen.cpp -n 10`, unless the whole of it is a file's name.
pub fn program_and_arguments(typed: &str, is_file: bool) -> (String, Vec<String>) {
    // Without quotes a backslash is left alone, since it may be a path's.
    let mut words: Vec<String> = typed.split_whitespace().map(String::from).collect();
    if typed.contains(['"', '\'']) {
        words = shlex::split(typed).unwrap_or(words);
    }
    if is_file || words.len() < 2 {
        return (typed.to_owned(), Vec::new());
    }
    (words.remove(0), words)
}
