//! Applies one function to a list of inputs on the device.

use super::float::Format;
use super::{Arguments, Results, Subject};
use crate::cl::{self, Arg, Compute, Kernel, Memory};
use crate::worker::Session;
use clscope_shared::math::{FloatType, Function, Operand, Shape};
use std::rc::Rc;

/// One size throughout, because CPU drivers compile again for each.
const GROUP: usize = 64;

pub struct Evaluator {
    compute: Rc<Compute>,
    kernel: Rc<Kernel>,
    selected: i32,
    float: FloatType,
    shape: Shape,
    width: usize,
    group: usize,
}

impl Evaluator {
    pub fn new(session: &mut Session, subject: &Subject, shape: Shape, width: usize) -> cl::Result<Self> {
        let Subject { device, batch, selected, .. } = subject;
        let source = batch.source(include_str!("../../kernels/evaluate.cl"), batch.float, width, Function::statement);
        let (compute, kernel) = session.kernel(*device, &source, &batch.options)?;
        let group = compute.group_size(&kernel, GROUP)?;
        Ok(Self { compute, kernel, selected: *selected as i32, float: batch.float, shape, width, group })
    }

    /// A vector of three takes the room of four.
    fn place(&self, index: usize) -> usize {
        if self.width == 3 { index + index / 3 } else { index }
    }

    fn upload(&self, inputs: &[Arguments], slot: usize, room: usize) -> cl::Result<Memory<u8>> {
        let mut column = vec![0.0; room];
        for (index, input) in inputs.iter().enumerate() {
            column[self.place(index)] = input[slot];
        }
        self.compute.upload(&match self.shape.arguments()[slot] {
            Operand::Float => self.float.encode(column.into_iter()),
            Operand::Int => column.into_iter().flat_map(|value| (value as i32).to_ne_bytes()).collect(),
        })
    }

    /// Lanes beyond the last input hold zeros.
    pub fn run(&self, inputs: &[Arguments]) -> cl::Result<Vec<Results>> {
        let items = inputs.len().div_ceil(self.width).next_multiple_of(self.group);
        let room = self.place(items * self.width);
        let columns = (0..self.shape.arguments().len()).map(|slot| self.upload(inputs, slot, room));
        let columns = columns.collect::<cl::Result<Vec<_>>>()?;
        let size = |kind| if kind == Operand::Int { size_of::<i32>() } else { self.float.bytes() };
        let outputs = self.shape.results().iter().map(|kind| self.compute.zeroed::<u8>(room * size(*kind)));
        let outputs = outputs.collect::<cl::Result<Vec<_>>>()?;
        // For what this function neither takes nor gives.
        let spare = self.compute.uninitialised::<f64>(room)?;
        let pick = |buffers: &[Memory<u8>], kinds: &[Operand], kind, slot| {
            let mut of_kind = buffers.iter().zip(kinds).filter(|(_, own)| **own == kind);
            of_kind.nth(slot).map_or(spare.arg(), |(buffer, _)| buffer.arg())
        };
        let taken = [(Operand::Float, 0), (Operand::Float, 1), (Operand::Float, 2), (Operand::Int, 0)];
        let given = [(Operand::Float, 0), (Operand::Float, 1), (Operand::Int, 0)];
        let mut arguments = vec![Arg::value(self.selected)];
        arguments.extend(taken.map(|(kind, slot)| pick(&columns, self.shape.arguments(), kind, slot)));
        arguments.extend(given.map(|(kind, slot)| pick(&outputs, self.shape.results(), kind, slot)));
        self.compute.run(&self.kernel, &arguments, items, self.group)?;

        let mut results = vec![[0.0; 2]; inputs.len()];
        for (slot, (kind, output)) in self.shape.results().iter().zip(&outputs).enumerate() {
            let bytes = self.compute.read(output)?;
            let column = match kind {
                Operand::Int => bytes.as_chunks().0.iter().map(|word| i32::from_ne_bytes(*word).into()).collect(),
                Operand::Float => self.float.decode(&bytes),
            };
            results.iter_mut().enumerate().for_each(|(index, results)| results[slot] = column[self.place(index)]);
        }
        Ok(results)
    }
}
