//! Reading and writing users' files without losing or misreading any.

pub mod drafts;
mod listing;
mod paths;
mod read;
mod write;

pub use drafts::scratch_folder;
pub use listing::{is_litter, list, list_if_present, walk};
pub use paths::{
    destination, extension, file_name, is_stream, is_taken, parent, resolve, stem, with_real_folder,
};
pub use read::{head, read_limited, read_text};
pub use write::{Existing, already_exists, create_folder, write_atomically, write_new};
