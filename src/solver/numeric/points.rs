use super::gather;
use super::lanes::range;

/// An axis-aligned rectangle. Around no points, `min` exceeds `max`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub min: [f64; 2],
    pub max: [f64; 2],
}

impl Bounds {
    pub fn around(x1: &[f64], x2: &[f64]) -> Self {
        let [(left, right), (bottom, top)] = [x1, x2].map(range);
        Self { min: [left, bottom], max: [right, top] }
    }

    pub fn size(&self) -> [f64; 2] {
        [0, 1].map(|axis| self.max[axis] - self.min[axis])
    }
}

/// Points of the plane, by columns, with their bounding box.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Points {
    pub x1: Vec<f64>,
    pub x2: Vec<f64>,
    pub bounds: Bounds,
}

impl Points {
    pub fn new(x1: Vec<f64>, x2: Vec<f64>) -> Self {
        Self { bounds: Bounds::around(&x1, &x2), x1, x2 }
    }

    pub fn len(&self) -> usize {
        self.x1.len()
    }

    pub fn get(&self, index: usize) -> [f64; 2] {
        [self.x1[index], self.x2[index]]
    }

    pub fn axes(&self) -> [&[f64]; 2] {
        [&self.x1, &self.x2]
    }

    pub fn subset(&self, indices: &[usize]) -> Self {
        Self::new(gather(&self.x1, indices), gather(&self.x2, indices))
    }

    /// The points' indices, grouped by place. Places with only one point are left out.
    pub fn coincident(&self) -> Vec<Vec<usize>> {
        // Adding zero makes −0 and 0 one key.
        let mut places: Vec<_> =
            (0..self.len()).map(|k| (self.get(k).map(|x| (x + 0.0).to_bits()), k)).collect();
        places.sort_unstable();
        let groups = places.chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() > 1);
        groups.map(|group| group.iter().map(|&(_, k)| k).collect()).collect()
    }
}
