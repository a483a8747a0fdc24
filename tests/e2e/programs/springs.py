"""A chain of springs, whose energy depends on the driver's arithmetic. An argument names other source for it."""

import sys
from pathlib import Path

import numpy
import pyopencl

source = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).with_suffix(".cl")
context = pyopencl.Context(pyopencl.get_platforms()[0].get_devices()[:1])
queue = pyopencl.CommandQueue(context)
program = pyopencl.Program(context, source.read_text()).build()
steps = [program.spring, program.damp, program.advance]
energies = numpy.zeros(256, numpy.float32)
position, speed, energy = (pyopencl.Buffer(context, pyopencl.mem_flags.COPY_HOST_PTR, hostbuf=energies) for _ in range(3))
program.start(queue, energies.shape, None, position, speed)
for _ in range(200):
    for step in steps:
        step(queue, energies.shape, None, position, speed, numpy.float32(0.01))
program.energy(queue, energies.shape, None, speed, energy)
pyopencl.enqueue_copy(queue, energies, energy)
print(float(energies.astype(float).sum()))
