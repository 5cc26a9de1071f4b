//! Finds what is nearest to a viewer, and keeps their choice steady.

use valence::math::DVec3;

/// How many of those in view may give way to nearer ones at a time.
const SWAPS_MAX: usize = 12;

/// Points sorted along X, so that a search looks at a strip of the world and not at all of it.
pub(crate) struct Field<T>(Vec<(DVec3, T)>);

impl<T> FromIterator<(DVec3, T)> for Field<T> {
    fn from_iter<I: IntoIterator<Item = (DVec3, T)>>(points: I) -> Self {
        let mut points = Vec::from_iter(points);
        points.sort_unstable_by(|(a, _), (b, _)| a.x.total_cmp(&b.x));
        Self(points)
    }
}

impl<T: Copy + Ord> Field<T> {
    /// The `count` nearest to a point, in that order.
    pub(crate) fn nearest(&self, to: DVec3, count: usize) -> Vec<T> {
        let (west, east) = self.0.split_at(self.0.partition_point(|(at, _)| at.x < to.x));
        let (mut west, mut east) = (west.rchunks(count.max(1)), east.chunks(count.max(1)));
        // Distances are never negative, so their bits sort as they do.
        let (mut best, mut bound) = (Vec::with_capacity(3 * count), u64::MAX);
        loop {
            let may_be_nearer = |(at, _): &(DVec3, T)| (at.x - to.x).powi(2).to_bits() < bound;
            let next = [
                west.next().filter(|strip| strip.last().is_some_and(may_be_nearer)),
                east.next().filter(|strip| strip.first().is_some_and(may_be_nearer)),
            ];
            if next.iter().all(Option::is_none) {
                best.sort_unstable();
                return best.into_iter().map(|(_, found)| found).collect();
            }
            let candidates = next.into_iter().flatten().flatten();
            let candidates = candidates.map(|(at, found)| (at.distance_squared(to).to_bits(), *found));
            best.extend(candidates.filter(|(distance, _)| *distance < bound));
            if best.len() > count {
                bound = best.select_nth_unstable(count).1.0;
                best.truncate(count);
            }
        }
    }
}

/// What a viewer who has `chosen` should have next: at most `cap`, nearest first. One that is in view gives
/// way only to one that is well under half as far, so that a milling crowd does not flicker.
///
/// `distance` is `None` for what is out of range.
pub(crate) fn choose<T: Copy + PartialEq>(
    chosen: &[T],
    nearest: &[T],
    cap: usize,
    distance: impl Fn(T) -> Option<f64>,
) -> Vec<T> {
    let measure = |&one: &T| Some((distance(one)?, one));
    let mut kept: Vec<_> = chosen.iter().filter_map(measure).collect();
    kept.sort_unstable_by(|(a, _), (b, _)| a.total_cmp(b));
    kept.truncate(cap);
    let mut newcomers = nearest.iter().filter(|one| !chosen.contains(one)).filter_map(measure);
    let mut added: Vec<_> = newcomers.by_ref().take(cap - kept.len()).collect();
    let displaces = |(near, _): &(f64, T)| kept.pop_if(|(far, _)| *far > near * 2.0 + 1.0).is_some();
    added.extend(newcomers.take(SWAPS_MAX).take_while(displaces));
    kept.into_iter().chain(added).map(|(_, one)| one).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Each of these is as far away as its number says, and the range ends at 100.
    fn next(chosen: &[u32], nearest: &[u32], cap: usize) -> Vec<u32> {
        choose(chosen, nearest, cap, |one| (one <= 100).then_some(one.into()))
    }

    #[test]
    fn room_is_filled_with_the_nearest_that_are_in_range() {
        assert_eq!(next(&[5, 200], &[1, 2, 3, 5], 3), [5, 1, 2]);
        assert_eq!(next(&[], &[99, 101], 3), [99]);
        assert_eq!(next(&[9, 7, 8], &[7, 8, 9], 2), [7, 8]);
    }

    #[test]
    fn only_someone_much_nearer_takes_a_place() {
        assert_eq!(next(&[10, 11], &[6, 7], 2), [10, 11]);
        assert_eq!(next(&[10, 11], &[4, 7], 2), [10, 4]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn the_search_agrees_with_sorting(spots in prop::collection::vec([-9..9, -2..2, -9..9], 1..80), count in 0..40_usize) {
            let points: Vec<DVec3> = spots.iter().map(|spot| spot.map(f64::from).into()).collect();
            let distance = |index: usize| points[index].distance(points[0]);
            let mut expected: Vec<f64> = (0..points.len()).map(distance).collect();
            expected.sort_by(f64::total_cmp);
            expected.truncate(count);
            let field: Field<usize> = points.iter().copied().zip(0..).collect();
            prop_assert_eq!(field.nearest(points[0], count).into_iter().map(distance).collect::<Vec<_>>(), expected);
        }
    }
}
