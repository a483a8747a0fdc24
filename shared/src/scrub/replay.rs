//! Visits every text about a replay.

use super::walk::{Text, Walk};
use crate::report::*;

impl Walk<'_> {
    pub(super) fn replay(&mut self, replay: &mut Replay) {
        let Replay { program, captured_on, stand_ins, devices: _, kernels, left_out } = replay;
        self.free([program]);
        self.run_devices(captured_on);
        self.names(left_out.iter_mut().map(|LeftOut { kernel, reason: _ }| kernel).chain([stand_ins]));
        for ReplayKernel { name, inputs, launches: _, options, uses, calls, linear_samplers, contraction_on, runs } in
            kernels
        {
            self.names([name, inputs]);
            self.free([options]);
            self.source_use(uses);
            self.keys(calls, Text::Name);
            let places = calls.values_mut().chain([linear_samplers, contraction_on]).flatten();
            self.free(places.flat_map(|SourceLine { file, line: _ }| file));
            for KernelRun { device: _, outcome, depends_on_group_size: _, variants } in runs {
                self.attempts([outcome], Self::kernel_results);
                for Variant { changes, digest } in variants {
                    self.attempts([digest], |walk, own| walk.names([own]));
                    let mut names: Vec<String> = std::mem::take(changes).into_iter().map(Into::into).collect();
                    self.names(&mut names);
                    changes.extend(names.into_iter().map(Change::from));
                }
            }
        }
    }

    fn kernel_results(&mut self, results: &mut KernelResults) {
        let KernelResults { digest, seconds: _, repeats_agree: _, is_compared: _, deviations } = results;
        self.names([digest]);
        for Deviation { name, map, .. } in deviations {
            self.names(name.iter_mut().chain(map));
        }
    }
}
