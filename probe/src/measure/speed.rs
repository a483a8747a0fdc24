//! Short timings of one device. Every result is verified, so that no work can have been skipped.

use super::stopwatch::{self, TIMINGS, seconds, summarise};
use crate::channel::announced;
use crate::cl::{self, Arg, Compute};
use crate::precision::float::Format;
use crate::worker::{Request, Session};
use clscope_shared::math::FloatType;
use clscope_shared::report::{Device, DeviceIndex, DeviceKind, Failure, SpeedId, Timing};
use clscope_shared::spellings::Activity;
use serde::{Deserialize, Serialize};
use std::time::SystemTime;

/// Each round adds one, and half counts exactly only up to 2048.
const MOST_ROUNDS: usize = 1024;
/// Eight chains of sixteen multiply-adds.
const OPERATIONS_PER_ROUND: usize = 8 * 16 * 2;
const READS: usize = 16;
const SMALLEST_BUFFER: usize = 1 << 20;
const MOST_PASSES: usize = 128;
const TRANSFER_BYTES: usize = 32 << 20;

#[derive(Serialize, Deserialize)]
pub struct MeasureSpeed {
    device: DeviceIndex,
    id: SpeedId,
    is_cpu: bool,
    compute_units: usize,
    vector_width: usize,
    buffer_bytes: usize,
    rehearsal: bool,
}

impl MeasureSpeed {
    /// Runs the smallest job once, which gets the compiling out of the way; `None` if there is no kernel to keep.
    pub fn rehearsal(self) -> Option<Self> {
        let keeps_a_kernel = !matches!(self.id, SpeedId::HostToDevice | SpeedId::DeviceToHost | SpeedId::BuildTime);
        keeps_a_kernel.then_some(Self { rehearsal: true, ..self })
    }

    pub fn new(index: DeviceIndex, id: SpeedId, device: &Device) -> Self {
        let number = |name: &str| device.answers.number(&format!("CL_DEVICE_{name}"));
        let is_cpu = device.kind() != Some(DeviceKind::Gpu);
        let vector_width = match id.float() {
            // Where scalars are native, two halves still share a register.
            Some(float) => number(&format!("NATIVE_VECTOR_WIDTH_{}", float.c_name().to_uppercase()))
                .unwrap_or(1)
                .max(if float == FloatType::F16 { 2 } else { 1 }),
            _ if is_cpu => 16,
            _ => 4,
        };
        let room = number("MAX_MEM_ALLOC_SIZE").unwrap_or(0).min(number("GLOBAL_MEM_SIZE").unwrap_or(0) / 8);
        Self {
            device: index,
            id,
            is_cpu,
            compute_units: number("MAX_COMPUTE_UNITS").unwrap_or(1).clamp(1, 4096) as usize,
            vector_width: 1 << vector_width.min(16).ilog2(),
            buffer_bytes: 1 << room.clamp(SMALLEST_BUFFER as u64, if is_cpu { 128 << 20 } else { 1 << 30 }).ilog2(),
            rehearsal: false,
        }
    }
}

fn expect(is_right: bool) -> cl::Result<()> {
    is_right
        .then_some(())
        .ok_or(Failure::WrongResult { detail: "the timed work gave other values than it must".into() })
}

impl Request for MeasureSpeed {
    type Reply = Timing;

    fn activity(&self) -> Activity {
        Activity::other(format!("timing {}", self.id))
    }

    fn serve(self, session: &mut Session) -> cl::Result<Timing> {
        let values = match self.id {
            SpeedId::Fp16 => self.throughput(session, FloatType::F16),
            SpeedId::Fp32 => self.throughput(session, FloatType::F32),
            SpeedId::Fp64 => self.throughput(session, FloatType::F64),
            SpeedId::Unknown(_) => Err(Failure::skipped("unknown measurement")),
            SpeedId::MemoryBandwidth => self.bandwidth(session),
            SpeedId::HostToDevice => self.transfer(&*session.compute(self.device)?, true),
            SpeedId::DeviceToHost => self.transfer(&*session.compute(self.device)?, false),
            SpeedId::LaunchLatency => self.latency(session),
            SpeedId::BuildTime => (0..3).map(|_| seconds(|| self.build_afresh(session))).collect(),
        };
        Ok(summarise(values?))
    }
}

impl MeasureSpeed {
    /// The rates of a job of up to `most` units, each of which is `per_unit` operations or bytes.
    fn rates(
        &self,
        most: usize,
        per_unit: usize,
        mut run: impl FnMut(usize) -> cl::Result<f64>,
    ) -> cl::Result<Vec<f64>> {
        let rates = if self.rehearsal { vec![1.0 / run(1)?] } else { stopwatch::rates(most, run)? };
        Ok(rates.into_iter().map(|rate| rate * per_unit as f64).collect())
    }

    fn throughput(&self, session: &mut Session, float: FloatType) -> cl::Result<Vec<f64>> {
        let width = self.vector_width;
        let real = format!("{}{}", float.c_name(), if width == 1 { String::new() } else { width.to_string() });
        let source = format!("{}#define REAL {real}\n{}", float.pragma(), include_str!("../../kernels/throughput.cl"));
        let (compute, kernel) = session.kernel(self.device, &source, "")?;
        let group = compute.group_size(&kernel, if self.is_cpu { 16 } else { 256 })?;
        let fewest_items = self.compute_units * group * 8;
        let item_bytes = float.bytes() * width;
        let most_repeats = 1 << (self.buffer_bytes / 8 / (fewest_items * item_bytes)).clamp(1, 256).ilog2();
        let output = compute.uninitialised::<u8>(most_repeats * fewest_items * item_bytes)?;
        let run = |units: usize| {
            let (rounds, items) = (units.min(MOST_ROUNDS), fewest_items * units.div_ceil(MOST_ROUNDS));
            let operands = [1.0, 1.0, -1.0, 0.0, rounds as f64].into_iter().chain((0..9).map(f64::from));
            let input =
                compute.upload(&float.encode(operands.flat_map(|operand| std::iter::repeat_n(operand, width))))?;
            compute.set_arguments(&kernel, &[input.arg(), output.arg(), Arg::value(rounds as i32)])?;
            let took = seconds(|| compute.launch(&kernel, items, group))?;
            // The chains start at 0 to 7 in even items and at 1 to 8 in odd ones.
            let mut last = vec![0; fewest_items.min(4096) * item_bytes];
            compute.read_into(&output, items * item_bytes - last.len(), &mut last)?;
            expect(
                float
                    .decode(&last)
                    .chunks(width)
                    .enumerate()
                    .all(|(item, lanes)| lanes.iter().all(|sum| *sum == [28.0, 36.0][item % 2])),
            )?;
            Ok(took)
        };
        self.rates(MOST_ROUNDS * most_repeats, fewest_items * width * OPERATIONS_PER_ROUND, run)
    }

    fn bandwidth(&self, session: &mut Session) -> cl::Result<Vec<f64>> {
        let source = format!(
            "#define WORDS uint{}\n#define READS {READS}\n{}",
            self.vector_width,
            include_str!("../../kernels/bandwidth.cl")
        );
        let (compute, kernel) = session.kernel(self.device, &source, "")?;
        // On a CPU, small groups spend half the time on starting each one.
        let group = compute.group_size(&kernel, 256)?;
        let bytes = if self.rehearsal { SMALLEST_BUFFER } else { self.buffer_bytes };
        let [items, items_per_unit] = [bytes, SMALLEST_BUFFER].map(|bytes| bytes / (4 * self.vector_width * READS));
        let (data, sums) = (compute.uninitialised::<u8>(bytes)?, compute.zeroed::<u32>(items)?);
        let arguments = |fill: i32| [data.arg(), sums.arg(), Arg::value((items / group) as u32), Arg::value(fill)];
        compute.run(&kernel, &arguments(1), items, group)?;
        compute.set_arguments(&kernel, &arguments(0))?;
        // A slow device reads only the start of the buffer, and a fast one all of it many times.
        let mut launched = 0;
        let rates = self.rates(MOST_PASSES * bytes / SMALLEST_BUFFER, SMALLEST_BUFFER, |units| {
            launched = units * items_per_unit;
            seconds(|| compute.launch(&kernel, launched, group))
        })?;
        let sum = |item: usize| {
            ((item / group * group * READS + item % group) * READS + group * READS * (READS - 1) / 2) as u32
        };
        expect(compute.read(&sums)?.into_iter().take(launched).enumerate().all(|(item, found)| found == sum(item)))?;
        Ok(rates)
    }

    fn transfer(&self, compute: &Compute, to_device: bool) -> cl::Result<Vec<f64>> {
        let bytes = TRANSFER_BYTES.min(self.buffer_bytes);
        let mut data: Vec<u32> = (0..bytes as u32 / 4).collect();
        let buffer = compute.uninitialised(data.len())?;
        compute.write(&buffer, &data)?;
        let mut once =
            || if to_device { compute.write(&buffer, &data) } else { compute.read_into(&buffer, 0, &mut data) };
        let rates = self.rates(1, bytes, |_| seconds(&mut once))?;
        data.fill(0);
        compute.read_into(&buffer, 0, &mut data)?;
        expect(data.iter().copied().eq(0..bytes as u32 / 4))?;
        Ok(rates)
    }

    /// Gives the seconds of each launch.
    fn count_up(&self, session: &mut Session, addend: u32, launches: u32) -> cl::Result<Vec<f64>> {
        let source = format!("#define ADDEND {addend}u\n{}", include_str!("../../kernels/latency.cl"));
        let (compute, kernel) = session.kernel(self.device, &source, "")?;
        let counter = compute.zeroed::<u32>(1)?;
        compute.set_arguments(&kernel, &[counter.arg()])?;
        // As one announced call, or the announcements would be most of the time.
        let launch_all =
            || (0..launches).map(|_| seconds(|| compute.launch(&kernel, 1, 1))).collect::<cl::Result<Vec<_>>>();
        let times = announced("clEnqueueNDRangeKernel", launch_all)?;
        expect(compute.read(&counter)? == [addend.wrapping_mul(launches)]).map(|()| times)
    }

    /// The median of each of several series, since single launches have wild outliers.
    fn latency(&self, session: &mut Session) -> cl::Result<Vec<f64>> {
        let (series, launches) = if self.rehearsal { (1, 1) } else { (TIMINGS, 40) };
        (0..series).map(|_| Ok(summarise(self.count_up(session, 1, launches)?).median)).collect()
    }

    fn build_afresh(&self, session: &mut Session) -> cl::Result<()> {
        let fresh = SystemTime::UNIX_EPOCH.elapsed().map_or(2, |since| since.as_micros() as u32);
        self.count_up(session, fresh, 1).map(drop)
    }
}
