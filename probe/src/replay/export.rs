//! Writes one launch as a C program that needs nothing of clscope.

use crate::capture::{Argument, Capture, Image, Kernel, Launch};
use crate::source::Options;
use anyhow::{Result, ensure};
use std::fs;
use std::path::Path;

const PROGRAM: &str = include_str!("../../assets/launch.c");

/// Octal escapes have a fixed length, so nothing can end the string or join the next character.
fn string(bytes: &[u8]) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b" -_=.,()".contains(&byte);
    let escaped =
        bytes.iter().map(|byte| if is_plain(*byte) { char::from(*byte).into() } else { format!("\\{byte:03o}") });
    format!("\"{}\"", escaped.collect::<String>())
}

fn sizes(list: &[usize]) -> String {
    match list {
        [] => "NULL".into(),
        _ => format!("(size_t[]){{{}}}", list.iter().map(usize::to_string).collect::<Vec<_>>().join(", ")),
    }
}

pub fn export(capture: &Capture, kernel: &Kernel, launch: &Launch, folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    ensure!(fs::read_dir(folder)?.next().is_none(), "it is not empty");
    let source = capture.source(kernel)?;
    fs::write(folder.join("kernel.cl"), &source)?;
    let [options, name] =
        [&Options::read(&kernel.options).without_paths(), &kernel.name].map(|text| string(text.as_bytes()));
    let (mut lines, mut checks) = (vec![format!("build(device, {}, {options}, {name});", source.len())], Vec::new());
    for (index, memory) in launch.memories.iter().enumerate() {
        let copied = |blob: crate::capture::Blob, name: &str| {
            let file = format!("{name}-{index}.bin");
            fs::copy(capture.folder().join(blob.file()), folder.join(&file))
                .map(|_| format!("\"{file}\", {}", memory.bytes))
        };
        let (flags, before) = (memory.access as u64, copied(memory.before, "before")?);
        let region = sizes(memory.image.as_ref().map_or(&[], |image| &image.region));
        lines.push(match memory.image {
            None => format!("cl_mem memory_{index} = buffer({flags}, {before});"),
            Some(Image { image_type, channel_order, channel_type, .. }) => format!(
                "cl_mem memory_{index} = image({flags}, {before}, \
                 (cl_image_format){{{channel_order:#x}, {channel_type:#x}}}, {image_type:#x}, {region});"
            ),
        });
        if let Some(after) = memory.after {
            checks.push(format!("compare(memory_{index}, {}, {region});", copied(after, "expected")?));
        }
    }
    for (place, argument) in launch.arguments.iter().enumerate() {
        lines.push(match *argument {
            Argument::Value { ref bytes } => {
                format!("CHECK(clSetKernelArg(kernel, {place}, {}, {}));", bytes.len(), string(bytes))
            }
            Argument::Size { bytes } => format!("CHECK(clSetKernelArg(kernel, {place}, {bytes}, NULL));"),
            Argument::Memory { index, bytes, .. } if bytes == launch.memories[index].bytes => {
                format!("pass({place}, memory_{index});")
            }
            Argument::Memory { index, offset, bytes } => {
                format!("pass({place}, part(memory_{index}, {offset}, {bytes}));")
            }
            Argument::Sampler { is_normalised, addressing, filter } => {
                format!("pass_sampler({place}, {}, {addressing:#x}, {filter:#x});", u8::from(is_normalised))
            }
        });
    }
    let [offset, global, local] = [&launch.offset, &launch.global, &launch.local].map(|list| sizes(list));
    lines.extend([
        format!("const size_t *offset = {offset}, *global = {global}, *local = {local};"),
        format!(
            "CHECK(clEnqueueNDRangeKernel(queue, kernel, {}, offset, global, local, 0, NULL, NULL));",
            launch.global.len()
        ),
        "CHECK(clFinish(queue));".into(),
    ]);
    let body: String = lines.iter().chain(&checks).map(|line| format!("    {line}\n")).collect();
    let heading = format!("/* Launch {} of {}. */", launch.ordinal, kernel.name);
    Ok(fs::write(
        folder.join("launch.c"),
        format!("{PROGRAM}\n{heading}\nstatic void launch(cl_device_id device) {{\n{body}}}\n"),
    )?)
}
