//! The distance to every cell, from those to the rooms.

use std::iter::zip;

use fearless_simd::dispatch;

use super::{Rooms, Taken};
use crate::grid::{Buffer, Shape, vector_level};

/// As an `i32` it is -1.
const UNREACHED: u32 = u32::MAX;

impl Rooms<'_> {
    /// Cells that are further than `limit` may be left as out of reach.
    pub fn distances(mut self, limit: usize) -> Buffer<i32> {
        let (maze, layout) = (self.maze, self.layout);
        let (shape, mut buffer) = (maze.grid.shape(), Buffer::zeroed(maze.grid.shape().area()));
        let table: &mut [u32] = bytemuck::cast_slice_mut(&mut buffer);
        // The rooms' own table is the first part of the whole.
        let of_rooms = &mut table[..layout.rooms.area()];
        of_rooms.fill(UNREACHED);
        let mut first_rooms = layout.rooms_at(maze.start, &maze.grid);
        let is_in_door = first_rooms.all(|it| layout.pos(it) != maze.start);
        self.search(|Taken { room, level, .. }| {
            let steps = usize::from(is_in_door) + layout.pitch * level;
            of_rooms[room] = of_rooms[room].min(steps as u32);
            (steps > limit).then_some(())
        });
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
        // A row's distances in the rooms' columns, with one more off each side; and then in all columns.
        let mut line = vec![UNREACHED; rooms.cols + 2];
        let mut cells = vec![[0; 2]; rooms.cols + 1];
        for row in (0..rows).rev() {
            let of_row =
                |it: usize| &table[(it / 2).min(rooms.rows - 1) * rooms.cols..][..rooms.cols];
            let [above, below] = [row.saturating_sub(first.row), row + 1 - first.row].map(of_row);
            let is_doors = u32::from(row % 2 != first.row);
            for (to, (above, below)) in zip(&mut line[1..], zip(above, below)) {
                *to = above.min(below).saturating_add(is_doors);
            }
            for (to, (&left, &right)) in zip(&mut cells, zip(&line, &line[1..])) {
                *to = [left, left.min(right).saturating_add(1)];
            }
            let from = &cells.as_flattened()[2 - first.col..];
            let to = &mut table[row * cols..][..cols];
            for (i, (to, from)) in zip(to.chunks_mut(32), from.chunks(32)).enumerate() {
                let walls = !road.run(row, 32 * i) as u32;
                for (bit, (to, from)) in zip(to, from).enumerate() {
                    *to = from | (walls >> bit & 1).wrapping_neg();
                }
            }
        }
    }
}
