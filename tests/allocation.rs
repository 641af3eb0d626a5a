//! Once the dice tables that it needs exist, a fight allocates nothing.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use longodds::Scenario;
use longodds::unstable::{Arena, Plan};

thread_local!(static ALLOCATIONS: Cell<u64> = const { Cell::new(0) });

struct Counting;

// SAFETY: every call goes on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn fights_allocate_nothing() {
    let scenario =
        Scenario::from_toml(include_str!("../benches/scenarios/reference.toml")).unwrap();
    let [warming, counted] = [(); 2].map(|()| {
        let plan = Plan::new(&scenario);
        let mut arena = Arena::new(&plan);
        let before = ALLOCATIONS.get();
        for number in 0..2000 {
            arena.play(1, number);
        }
        ALLOCATIONS.get() - before
    });
    assert!(warming > 0, "the first fights build tables, which shows that allocations are counted");
    assert_eq!(counted, 0);
}
