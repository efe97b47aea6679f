//! Lower-triangular matrices, packed by rows so that the inner loops run on SIMD.

/// The sum of products, over the shorter of two slices.
pub fn dot(one: &[f64], other: &[f64]) -> f64 {
    let length = one.len().min(other.len());
    let ((ones, one_rest), (others, other_rest)) = (one[..length].as_chunks::<8>(), other[..length].as_chunks::<8>());
    let mut lanes = [0.0; 8];
    for (one, other) in ones.iter().zip(others) {
        (0..8).for_each(|lane| lanes[lane] += one[lane] * other[lane]);
    }
    lanes.iter().sum::<f64>() + one_rest.iter().zip(other_rest).map(|(a, b)| a * b).sum::<f64>()
}

/// Adds a multiple of one slice to another.
pub fn add_scaled(sums: &mut [f64], factor: f64, terms: &[f64]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += factor * term);
}

/// Where a row starts, which is also how many cells the rows before it have.
pub fn start(row: usize) -> usize {
    row * (row + 1) / 2
}

/// The Cholesky factor L of a symmetric matrix K = L Lᵀ.
pub struct Factor {
    cells: Vec<f64>,
    size: usize,
}

impl Factor {
    /// From the packed lower half of K. None where K is not positive definite.
    pub fn new(mut cells: Vec<f64>, size: usize) -> Option<Self> {
        for row in 0..size {
            let (done, rest) = cells.split_at_mut(start(row));
            for column in 0..row {
                let earlier = &done[start(column)..start(column + 1)];
                rest[column] = (rest[column] - dot(&rest[..column], earlier)) / earlier[column];
            }
            rest[row] = Some(rest[row] - dot(&rest[..row], rest)).filter(|&square| square > 0.0)?.sqrt();
        }
        Some(Self { cells, size })
    }

    fn row(&self, row: usize) -> &[f64] {
        &self.cells[start(row)..start(row + 1)]
    }

    pub fn diagonal(&self, row: usize) -> f64 {
        self.row(row)[row]
    }

    /// L⁻¹ y, where y is zero before `first` and is given from there on.
    pub fn forward(&self, first: usize, mut y: Vec<f64>) -> Vec<f64> {
        for at in 0..y.len() {
            let row = &self.row(first + at)[first..];
            y[at] = (y[at] - dot(&y[..at], row)) / row[at];
        }
        y
    }

    /// L⁻ᵀ z
    pub fn backward(&self, mut z: Vec<f64>) -> Vec<f64> {
        for row in (0..self.size).rev() {
            z[row] /= self.diagonal(row);
            let solved = z[row];
            add_scaled(&mut z[..row], -solved, self.row(row));
        }
        z
    }

    /// A column of L⁻¹, from its diagonal down.
    pub fn inverse_column(&self, column: usize) -> Vec<f64> {
        let mut unit = vec![0.0; self.size - column];
        unit[0] = 1.0;
        self.forward(column, unit)
    }

    /// The packed lower half of K⁻¹.
    pub fn inverse(&self) -> Vec<f64> {
        let columns: Vec<_> = (0..self.size).map(|column| self.inverse_column(column)).collect();
        let mut cells = Vec::with_capacity(self.cells.len());
        for row in 0..self.size {
            cells.extend((0..=row).map(|column| dot(&columns[row], &columns[column][row - column..])));
        }
        cells
    }
}
