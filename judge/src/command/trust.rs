//! `judge trust`: lets a folder's files run commands, or takes that back.

use std::path::{Path, PathBuf};

use judge_engine::build::Settings;
use judge_engine::trust;
use judge_engine::workspace::{Workspace, current_folder};
use judge_model::{Lines, Message, Result, message};
use judge_os::files;

pub fn grant(typed: Option<&Path>) -> Result<Vec<Message>> {
    let mut news = Vec::new();
    for folder in folders_meant(typed)? {
        let entries = trust::risky_entries_of(&folder)?;
        trust::grant(&folder)?;
        news.push(message!(
            "TrustNews-Granted",
            folder = files::resolve(&folder)?,
            entries = (!entries.is_empty()).then_some(Lines(entries))
        ));
    }
    Ok(news)
}

pub fn revoke(typed: Option<&Path>) -> Result<Vec<Message>> {
    let mut news = Vec::new();
    for folder in folders_meant(typed)? {
        news.push(match trust::revoke(&folder)? {
            true => message!("TrustNews-Revoked", folder),
            false => message!("TrustNews-WasNotTrusted", folder),
        });
    }
    Ok(news)
}

/// Without a name: the workspace or else the current folder, and the one whose settings need trust here.
fn folders_meant(typed: Option<&Path>) -> Result<Vec<PathBuf>> {
    if let Some(typed) = typed {
        return Ok(vec![typed.to_owned()]);
    }
    let workspace = Workspace::find()?;
    let settings = Settings::nearby_file(workspace.as_ref())?;
    let mut folders = vec![match workspace {
        Some(workspace) => workspace.root,
        None => current_folder()?,
    }];
    if let Some(above) = settings.as_deref().map(files::parent)
        && above != folders[0]
        && !trust::risky_entries_of(above)?.is_empty()
    {
        folders.push(above.to_owned());
    }
    Ok(folders)
}
