//! A list that a search can add to without a branch.

/// Both a queue and a stack, which reuses the room that taking from the front frees.
pub(super) struct Queue<T> {
    slots: Vec<T>,
    head: usize,
    tail: usize,
}

impl<T: Copy + Default> Queue<T> {
    pub fn new() -> Self {
        Self {
            slots: Vec::new(),
            head: 0,
            tail: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.tail - self.head
    }

    /// Adds those of `N` offers that are wanted. Each is written whether it is or not, so there is no
    /// branch to mispredict.
    #[inline(always)]
    pub fn push_some<const N: usize>(&mut self, mut offer: impl FnMut(usize) -> (bool, T)) {
        if self.tail + N > self.slots.len() {
            // By value, so that the fields can stay in registers.
            self.slots = make_room(std::mem::take(&mut self.slots), self.head);
            (self.head, self.tail) = (0, self.len());
        }
        let (room, mut count) = (&mut self.slots[self.tail..self.tail + N], 0);
        for i in 0..N {
            let (is_wanted, item) = offer(i);
            room[count] = item;
            count += usize::from(is_wanted);
        }
        self.tail += count;
    }

    #[inline(always)]
    pub fn push_if(&mut self, is_wanted: bool, item: T) {
        self.push_some::<1>(|_| (is_wanted, item));
    }

    #[inline]
    pub fn take_all(&mut self) -> &[T] {
        &self.slots[std::mem::take(&mut self.head)..std::mem::take(&mut self.tail)]
    }

    #[inline]
    pub fn pop_first(&mut self) -> Option<T> {
        (self.head < self.tail).then(|| {
            self.head += 1;
            self.slots[self.head - 1]
        })
    }
}

/// Moves the items from `head` onwards to the front, and leaves at least as much room behind them.
#[cold]
#[inline(never)]
fn make_room<T: Copy + Default>(mut slots: Vec<T>, head: usize) -> Vec<T> {
    slots.copy_within(head.., 0);
    let len = slots.len();
    if head <= len / 2 {
        slots.resize((2 * len).max(64), T::default());
    }
    slots
}
