//! One hunt under several seeds: the mean of each figure, and how sure the rate is.

use std::collections::BTreeMap;

use super::{HuntReport, Tally};
use crate::mechanics::damage::{CRand32, Seed};
use crate::plumbing::error::quoted;

pub(crate) const USUAL_SEEDS: u32 = 5;

/// `first`, and then others that follow from it.
pub(crate) fn seeds(first: Seed, count: u32) -> impl Iterator<Item = Seed> {
    let mut stream = CRand32::side_stream(first, u32::MAX);
    let others = std::iter::repeat_with(move || Seed([(); 3].map(|()| stream.draw())));
    std::iter::once(first).chain(others).take(count as usize)
}

/// A report for each seed, in their order.
pub(crate) struct Sample(pub Vec<HuntReport>);

/// A mean, and the range that holds the true mean 19 times in 20. One value has no range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub mean: f64,
    pub range: Option<(f64, f64)>,
}

impl Estimate {
    fn of(values: impl Iterator<Item = f64>) -> Self {
        let values = Vec::from_iter(values);
        let count = values.len() as f64;
        let mean = values.iter().sum::<f64>() / count;
        let range = (values.len() > 1).then(|| {
            let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
            let margin = students_t(values.len() - 1) * (variance / count).sqrt();
            ((mean - margin).max(0.0), mean + margin)
        });
        Self { mean, range }
    }

    pub fn differs_from(self, other: Self) -> bool {
        self.range.zip(other.range).is_some_and(|(own, other)| own.1 < other.0 || other.1 < own.0)
    }
}

/// The two-sided 95% point of Student's t. Past the table, a fit that is good to half a percent.
fn students_t(freedom: usize) -> f64 {
    let fit = 1.96 + 2.37 / freedom as f64 + 3.2 / (freedom as f64).powi(2);
    [12.706, 4.303, 3.182, 2.776].get(freedom - 1).copied().unwrap_or(fit)
}

impl Sample {
    pub fn total(&self) -> Tally {
        Tally::mean(self.0.iter().map(HuntReport::total))
    }

    pub fn estimate(&self, figure: impl Fn(Tally) -> f64) -> Estimate {
        Estimate::of(self.0.iter().map(|report| figure(report.total())))
    }

    pub fn exp_per_hour(&self) -> Estimate {
        self.estimate(|total| total.per_hour(total.exp))
    }

    /// A hunt that has ended counts with its last totals.
    pub fn by_minute(&self) -> Vec<Tally> {
        let length = self.0.iter().map(|report| report.tallies.len()).max().unwrap_or(0);
        let at = |minute| Tally::mean(self.0.iter().map(|it| it.tallies.get(minute).copied().unwrap_or(it.total())));
        (0..length).map(at).collect()
    }

    /// Those that were done under every seed.
    pub fn quests(&self) -> Vec<(&str, Tally)> {
        let shortest = self.0.iter().map(|report| &report.quests).min_by_key(|quests| quests.len());
        let mean = |place: usize| Tally::mean(self.0.iter().map(|report| report.quests[place].1));
        shortest.into_iter().flatten().enumerate().map(|(place, (name, _))| (&**name, mean(place))).collect()
    }

    /// The mean count of each attack.
    pub fn attacks(&self) -> BTreeMap<&str, f64> {
        let mut means = BTreeMap::new();
        for (name, count) in self.0.iter().flat_map(|report| &report.attacks) {
            *means.entry(&**name).or_default() += f64::from(*count) / self.0.len() as f64;
        }
        means
    }

    pub fn stand_ins(&self) -> BTreeMap<&str, &str> {
        self.0.iter().flat_map(|report| &report.stand_ins).map(|(id, kind)| (&**id, &**kind)).collect()
    }

    /// What to say beside the figures, if they rest on stand-ins.
    pub fn caveat(&self) -> Option<String> {
        let each = self.stand_ins().into_iter().map(|(id, kind)| format!("{} for {}", quoted(kind), quoted(id)));
        let list = Vec::from_iter(each).join(", ");
        (!list.is_empty()).then(|| format!("These figures rest on stand-ins, not on the mobs' own stats: {list}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_near;

    #[test]
    fn the_range_is_student_s() {
        // The variance is 250, so the standard error is the root of 50.
        let five = Estimate::of([80.0, 90.0, 100.0, 110.0, 120.0].into_iter());
        assert_eq!(five.mean, 100.0);
        assert_near(five.range.unwrap().1, 100.0 + 2.776 * 50_f64.sqrt(), 1e-9);
        [(5, 2.571), (10, 2.228), (60, 2.0)].into_iter().for_each(|(n, t)| assert_near(students_t(n), t, 0.012));
        let [near, far, lone] =
            [&[118.0, 119.0][..], &[200.0, 201.0], &[900.0]].map(|it| Estimate::of(it.iter().copied()));
        assert_eq!([near, far, lone].map(|other| five.differs_from(other)), [false, true, false]);
    }
}
