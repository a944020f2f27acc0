//! Puts a Python program's modules into its file, with an importer that serves them.
//!
//! Each stays a module of its own, so names cannot clash, and it runs only when it is imported.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use judge_engine::build::SourceTree;
use judge_engine::lexing::{self, Syntax};
use judge_model::{Result, text};
use judge_os::files;

use super::read;

const IMPORTER: &str = r#"def _import_bundled(modules):
    import os, sys
    from importlib.machinery import ModuleSpec

    class Importer:
        def find_spec(self, name, path=None, target=None):
            if name in modules and name not in sys.builtin_module_names:
                return ModuleSpec(name, self, is_package=modules[name][0])

        def create_module(self, spec):
            return None

        def exec_module(self, module):
            name = module.__name__
            stem = os.path.join(os.path.dirname(os.path.abspath(sys.argv[0])), *name.split("."))
            module.__file__ = os.path.join(stem, "__init__.py") if modules[name][0] else stem + ".py"
            if modules[name][0]:
                module.__path__ = [stem]
            exec(compile(modules[name][1], name, "exec", dont_inherit=True), vars(module))

    sys.meta_path.insert(0, Importer())

"#;

pub struct Module<'a> {
    name: String,
    is_package: bool,
    pub path: &'a Path,
}

/// `parts` are the files that the source imports.
pub fn modules<'a>(
    source: &Path,
    parts: &'a [PathBuf],
    tree: &SourceTree,
    keep: &[String],
) -> Vec<Module<'a>> {
    let source = files::destination(source);
    let named = tree.search_paths.iter().map(|search| search.path.as_path());
    let mut roots = Vec::from_iter(named.chain([files::parent(&source)]));
    // A folder of `PYTHONPATH` may lie within the source's own.
    roots.sort_by_key(|root| std::cmp::Reverse(root.iter().count()));

    let mut modules = Vec::new();
    for file in parts {
        let Some(place) = roots.iter().find_map(|root| file.strip_prefix(root).ok()) else {
            continue;
        };
        let mut parts: Vec<String> = place.with_extension("").iter().map(text::name_of).collect();
        let is_package = parts.pop_if(|last| last == "__init__").is_some();
        if parts.first().is_some_and(|top| !keep.contains(top)) {
            modules.push(Module {
                name: parts.join("."),
                is_package,
                path: file,
            });
        }
    }
    modules
}

pub fn join(source: &Path, modules: Vec<Module>) -> Result<String> {
    let main = without_declared_encoding(&read(source)?);
    let mut entries = BTreeMap::new();
    for module in modules {
        // A folder without `__init__.py` is a package too.
        for (end, _) in module.name.match_indices('.') {
            let package = module.name[..end].to_owned();
            entries.entry(package).or_insert_with(|| entry(true, ""));
        }
        // Python prefers a package to a module of the same name.
        if module.is_package || !entries.contains_key(&module.name) {
            entries.insert(module.name, entry(module.is_package, &read(module.path)?));
        }
    }
    if entries.is_empty() {
        return Ok(main);
    }

    let (head, body) = main.split_at(end_of_head(&main));
    let mut bundle = format!("{head}{IMPORTER}\n_import_bundled({{\n");
    for (name, entry) in entries {
        bundle += &format!("\"{name}\": {entry},\n");
    }
    Ok(format!("{bundle}}})\n\n{body}"))
}

fn entry(is_package: bool, source: &str) -> String {
    let flag = if is_package { "True" } else { "False" };
    let escaped = source.replace('\\', r"\\").replace("'''", r"\'\'\'");
    format!("({flag}, '''\\\n{}\n''')", escaped.trim_end())
}

/// The bundle is UTF-8, whatever its source was.
fn without_declared_encoding(source: &str) -> String {
    let declares = |line: &str| {
        line.trim_start().starts_with('#') && (line.contains("coding:") || line.contains("coding="))
    };
    let lines = source.split_inclusive('\n').enumerate();
    let kept = lines.filter(|&(index, line)| index >= 2 || !declares(line));
    kept.map(|(_, line)| line).collect()
}

/// Nothing may come before a `#!` line, or before an import from `__future__`.
fn end_of_head(source: &str) -> usize {
    let tokens = lexing::tokens(source, Syntax::Python);
    let mut pairs = tokens.windows(2);
    let import = pairs.rposition(|pair| pair[0].text == "from" && pair[1].text == "__future__");
    let in_last_line = match import {
        Some(start) => {
            tokens[lexing::end_of_statement(&tokens, start) - 1]
                .range()
                .end
        }
        None if source.starts_with("#!") => 0,
        None => return 0,
    };
    let line_end = source[in_last_line..].find('\n');
    line_end.map_or(source.len(), |length| in_last_line + length + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_head_ends_with_the_last_import_from_the_future() {
        let body = "# a\ntext = '''\nfrom __future__ import a\n'''\n";
        for head in [
            "",
            "#!/usr/bin/env python3\n",
            "'doc'\nfrom __future__ import (a, # )\n  b) # c\n",
            "from __future__ import a\nfrom __future__ import \\\n  b\n",
        ] {
            assert_eq!(end_of_head(&format!("{head}{body}")), head.len(), "{head}");
        }
    }
}
