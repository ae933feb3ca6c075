//! The distance to every cell, from those to the rooms.

use std::hint::select_unpredictable;
use std::iter;

use fearless_simd::dispatch;

use super::Rooms;
use crate::grid::{Buffer, Shape, vector_level};

/// As an `i32` it is -1.
const UNREACHED: u32 = u32::MAX;

impl Rooms<'_> {
    pub fn distances(mut self) -> Buffer<i32> {
        let (maze, layout) = (self.maze, self.layout);
        let (shape, mut buffer) = (maze.grid.shape(), Buffer::zeroed(maze.grid.shape().area()));
        let table: &mut [u32] = bytemuck::cast_slice_mut(&mut buffer);
        // The rooms' own table is the first part of the whole.
        let of_rooms = &mut table[..layout.rooms.area()];
        of_rooms.fill(UNREACHED);
        let to_first_room = usize::from(layout.room(maze.start).is_none());
        self.search(
            #[inline(always)]
            |taken| {
                let (steps, known) = (
                    to_first_room + layout.pitch * taken.level,
                    &mut of_rooms[taken.room],
                );
                *known = select_unpredictable(taken.is_new(), steps as u32, *known);
                None::<()>
            },
        );
        if layout.pitch == 2 {
            dispatch!(vector_level(), _ => self.add_doors(table));
        }
        table[maze.start.row * shape.cols + maze.start.col] = 0;
        buffer
    }

    /// Spreads the rooms' distances over the table. From the last row up, so that none is overwritten
    /// before it is used. A door is one step further than the nearer of its rooms.
    #[inline(always)]
    fn add_doors(&self, table: &mut [u32]) {
        let (road, first, rooms) = (self.maze.grid.road(), self.layout.first, self.layout.rooms);
        let Shape { rows, cols } = road.shape();
        let door = |a: u32, b: u32| a.min(b).saturating_add(1);
        // Each room and the cell to its right, after a room that is off the grid.
        let mut pairs = vec![[UNREACHED; 2]; rooms.cols + 1];
        let nowhere = vec![UNREACHED; rooms.cols];
        for row in (0..rows).rev() {
            let rooms_in = |row: usize| match row.checked_sub(first.row).filter(|_| row < rows) {
                Some(from_first) => &table[from_first / 2 * rooms.cols..][..rooms.cols],
                None => &nowhere,
            };
            if row % 2 == first.row {
                let own = rooms_in(row);
                pairs[0][1] = door(own[0], UNREACHED);
                for (pair, (&room, &next)) in iter::zip(&mut pairs[1..], iter::zip(own, &own[1..]))
                {
                    *pair = [room, door(room, next)];
                }
                let last = own[rooms.cols - 1];
                pairs[rooms.cols] = [last, door(last, UNREACHED)];
            } else {
                let sides = iter::zip(rooms_in(row.wrapping_sub(1)), rooms_in(row + 1));
                for (pair, (&above, &below)) in iter::zip(&mut pairs[1..], sides) {
                    *pair = [door(above, below), UNREACHED];
                }
            }
            let (from, to) = (
                &pairs.as_flattened()[2 - first.col..],
                &mut table[row * cols..][..cols],
            );
            for (i, (to, from)) in iter::zip(to.chunks_mut(32), from.chunks(32)).enumerate() {
                let walls = !road.run(row, 32 * i) as u32;
                for (bit, (to, from)) in iter::zip(to, from).enumerate() {
                    *to = from | (walls >> bit & 1).wrapping_neg();
                }
            }
        }
    }
}
