//! Counts the allocations of one probe. It is a program of its own because counting takes time,
//! and takes most from the libraries that allocate most.

use std::alloc::System;

use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn main() {
    let probe = load::Probe::new(measure::Words::from_args());
    let count = || {
        let region = Region::new(ALLOCATOR);
        probe.run();
        let change = region.change();
        change.allocations + change.reallocations
    };
    println!("{} {}", count(), count());
}
