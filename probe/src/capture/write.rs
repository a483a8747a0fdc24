//! Packs a capture.

use super::manifest::{MANIFEST_FILE, Manifest};
use anyhow::Result;
use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;
use zip::{ZipWriter, write::SimpleFileOptions};

/// `folder` has a file for each of the manifest's blobs.
pub fn write(file: impl Write + Seek, manifest: &Manifest, folder: &Path) -> Result<()> {
    let mut zip = ZipWriter::new(BufWriter::new(file));
    let options = SimpleFileOptions::default().compression_level(Some(1));
    zip.start_file(MANIFEST_FILE, options)?;
    zip.write_all(&serde_json::to_vec(manifest)?)?;
    for blob in manifest.blobs() {
        let mut content = File::open(folder.join(blob.file()))?;
        zip.start_file(blob.entry(), options.large_file(content.metadata()?.len() > u64::from(u32::MAX / 2)))?;
        io::copy(&mut content, &mut zip)?;
    }
    Ok(zip.finish()?.flush()?)
}
