//! The generator, on problems that use each thing it can build.
