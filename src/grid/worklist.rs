//! A list that a search can add to without a branch.

/// An item is written whether it is wanted or not, since in a maze no processor could predict that.
#[derive(Default)]
pub(crate) struct Worklist<T> {
    slots: Vec<T>,
    len: usize,
}

impl<T: Copy + Default> Worklist<T> {
    #[inline(always)]
    fn room<const N: usize>(&mut self) -> &mut [T] {
        if self.len + N > self.slots.len() {
            // By value, so that the fields can stay in registers.
            self.slots = lengthened(std::mem::take(&mut self.slots));
        }
        &mut self.slots[self.len..self.len + N]
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) {
        self.push_first([item], 1);
    }

    /// Adds the first `count` of `items`.
    #[inline(always)]
    pub fn push_first<const N: usize>(&mut self, items: [T; N], count: usize) {
        self.room::<N>().copy_from_slice(&items);
        self.len += count;
    }

    /// Adds those of `offers` that are wanted.
    #[inline(always)]
    pub fn push_some<const N: usize>(&mut self, offers: [(bool, T); N]) {
        let (room, mut count) = (self.room::<N>(), 0);
        for (is_wanted, item) in offers {
            room[count] = item;
            count += usize::from(is_wanted);
        }
        self.len += count;
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        Some(self.slots[self.len])
    }

    #[inline(always)]
    pub fn take_all(&mut self) -> &[T] {
        &self.slots[..std::mem::take(&mut self.len)]
    }
}

#[cold]
#[inline(never)]
fn lengthened<T: Copy + Default>(mut slots: Vec<T>) -> Vec<T> {
    slots.resize(slots.len() + slots.len().clamp(32, 1 << 16), T::default());
    slots
}
