"""The parts of benchmarks/benchmark."""
