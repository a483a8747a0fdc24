//! Writes the table of residuals to the file that is named.

use flate2::{Compression, write::GzEncoder};
use std::io::Write;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("name the file to write")?;
    let table = clscope_mpfr::residual_table();
    let mut file = GzEncoder::new(std::fs::File::create(path)?, Compression::best());
    file.write_all(&table)?;
    Ok(file.try_finish()?)
}
