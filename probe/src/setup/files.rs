//! Looking at files, on any system.

use clscope_shared::report::PathAccess;
use std::path::Path;

/// The files that match a pattern under `root`, in order.
#[cfg(unix)]
pub fn matching(root: &Path, pattern: &str) -> Vec<std::path::PathBuf> {
    let pattern = Path::new(&glob::Pattern::escape(&root.to_string_lossy())).join(pattern);
    glob::glob(&pattern.to_string_lossy()).into_iter().flatten().flatten().collect()
}

pub fn display(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

/// Drivers make their folder when it is missing, so the nearest one that exists is what counts.
pub fn try_writing_in(folder: &Path) -> PathAccess {
    let nearest = folder.ancestors().find(|ancestor| ancestor.exists()).unwrap_or(Path::new("."));
    access(folder, None, tempfile::tempfile_in(nearest).err())
}

pub fn access(path: &Path, group: Option<String>, error: Option<std::io::Error>) -> PathAccess {
    let denied = error.as_ref().is_some_and(|error| error.kind() == std::io::ErrorKind::PermissionDenied);
    PathAccess { path: display(path), group, error: error.map(|error| error.kind().to_string()), denied }
}

#[cfg(all(test, unix))]
pub fn tree(files: &[(&str, &str)]) -> tempfile::TempDir {
    let root = tempfile::tempdir().unwrap();
    for (path, content) in files {
        let path = root.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }
    root
}
