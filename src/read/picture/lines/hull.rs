//! The convex hull of a maze's walls, and which pieces of ink those are.

use std::iter::zip;

use crate::grid::{Flood, Moves, Plane, Pos, Shape, Span, low_bits};
use crate::read::picture::masks::{self, Part};

/// Smaller pieces than the largest this many cannot matter to the outline.
pub(super) const MOST_PARTS: usize = 32;

/// For each row that a shape is in, how far that is from the left of the picture, and from the right.
#[derive(Clone, PartialEq)]
struct Insets([Vec<Option<usize>>; 2]);

impl Insets {
    /// Those of `part`, which is taken out of `ink`.
    fn of(part: &Part, ink: &mut Flood) -> Self {
        let shape = ink.dry.shape;
        let mut sides = [(); 2].map(|()| vec![None; shape.rows]);
        part.remove_from(ink, |Span { first, len }| {
            for (side, inset) in zip(&mut sides, [first.col, shape.cols - first.col - len]) {
                side[first.row] = Some(inset.min(side[first.row].unwrap_or(inset)));
            }
        });
        Self(sides)
    }

    fn with(&self, other: &Self) -> Self {
        let outer = |(a, b): (&Option<usize>, &Option<usize>)| a.iter().chain(b).copied().min();
        Self([0, 1].map(|side| zip(&self.0[side], &other.0[side]).map(outer).collect()))
    }

    fn convex(&self) -> Self {
        Self(self.0.each_ref().map(|it| taut(it)))
    }

    fn filled(&self, shape: Shape) -> Plane {
        let mut plane = Plane::empty(shape);
        for (row, insets) in zip(&self.0[0], &self.0[1]).enumerate() {
            if let (&Some(left), &Some(right)) = insets {
                let end = shape.cols - right;
                for col in (left..end).step_by(64) {
                    plane.add_run(row, col, low_bits(end - col));
                }
            }
        }
        plane
    }
}

/// For each row, how far in from one side a string lies when pulled taut over the `insets`.
fn taut(insets: &[Option<usize>]) -> Vec<Option<usize>> {
    let (mut string, mut pins) = (vec![None; insets.len()], Vec::<Pos>::new());
    let on_line = |a: Pos, b: Pos, row: usize| {
        a.col as f64 + (b.col as f64 - a.col as f64) * (row - a.row) as f64 / (b.row - a.row) as f64
    };
    for pin in zip(0.., insets).filter_map(|(row, inset)| Some(Pos::new(row, (*inset)?))) {
        while matches!(pins[..], [.., a, b] if b.col as f64 >= on_line(a, pin, b.row)) {
            pins.pop();
        }
        pins.push(pin);
        string[pin.row] = Some(pin.col);
    }
    for (&a, &b) in zip(&pins, pins.iter().skip(1)) {
        (a.row..b.row).for_each(|row| string[row] = Some(on_line(a, b, row) as usize));
    }
    string
}

pub(super) struct Hull {
    /// Every pixel within it.
    pub area: Plane,
    /// The ink within it, less any arrow that only reaches in.
    pub walls: Plane,
}

impl Hull {
    /// Begins with the largest of `parts`, and adds each that leaves the hull about as closed or is a
    /// wall one `corridor` further out, as no caption or arrow is. `None` if most of the ink is left.
    pub fn of(ink: &Plane, parts: &[Part], corridor: usize) -> Option<Self> {
        // A wall that is not quite straight still lies along the hull.
        const SLACK: usize = 2;
        let (shape, largest, mut unseen) = (ink.shape(), parts.first()?, Flood::new(ink));
        let near = masks::grown(ink, SLACK, Moves::Eight, None);
        let continues = |part: &Part, [hull, wider]: [Plane; 2]| {
            let open = |area| masks::edge(area).without(&near).count();
            let length = part.rect.rows.len() + part.rect.cols.len();
            let most = hull.count() + corridor * (length + 3 * corridor);
            let is_next_wall = wider.count() <= most && length > 2 * corridor;
            let interlocks = 8 * part.size > largest.size && part.rect.middle(4).count(&hull) > 0;
            interlocks || open(&wider) <= open(&hull) + corridor || is_next_wall
        };
        let mut others = Vec::from_iter(parts.iter().map(|it| (it, Insets::of(it, &mut unseen))));
        let (mut taken, mut before) = (others[0].1.clone(), 0);
        while std::mem::replace(&mut before, others.len()) != others.len() {
            others.retain(|(part, insets)| {
                let [hull, wider] = [taken.convex(), taken.with(insets).convex()];
                let belongs =
                    wider == hull || continues(part, [hull, wider].map(|it| it.filled(shape)));
                if belongs {
                    taken = taken.with(insets);
                }
                !belongs
            });
        }
        let area = taken.convex().filled(shape);
        let walls = Part::removed(others.iter().map(|it| it.0), ink);
        let walls = walls.intersection(&area);
        (2 * walls.count() >= ink.count()).then_some(Self { area, walls })
    }
}
