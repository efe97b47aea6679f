//! Sorting that is compiled once. The standard sorts add 7 KB to the wasm for each closure that they are given, which
//! only the few hot ones are worth.

use std::cmp::Ordering;

/// Stable sorts of an iterator's items.
pub trait Ordered: Iterator + Sized {
    fn ordered_by(
        self,
        mut compare: impl FnMut(&Self::Item, &Self::Item) -> Ordering,
    ) -> std::vec::IntoIter<Self::Item> {
        let items: Vec<_> = self.collect();
        let order = order(items.len(), &mut |one, other| compare(&items[one], &items[other]));
        let mut items: Vec<_> = items.into_iter().map(Some).collect();
        order.into_iter().filter_map(|index| items[index].take()).collect::<Vec<_>>().into_iter()
    }

    fn ordered_by_key<K: Ord>(self, mut key: impl FnMut(&Self::Item) -> K) -> std::vec::IntoIter<Self::Item> {
        self.ordered_by(|one, other| key(one).cmp(&key(other)))
    }
}

impl<I: Iterator> Ordered for I {}

/// The same sorts, in place.
pub trait Order<T> {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.order_by(|one, other| key(one).cmp(&key(other)));
    }
}

impl<T> Order<T> for Vec<T> {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering) {
        if self.len() > 1 {
            *self = std::mem::take(self).into_iter().ordered_by(compare).collect();
        }
    }
}

#[inline(never)]
fn order(count: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indexes: Vec<usize> = (0..count).collect();
    indexes.sort_by(|&one, &other| compare(one, other));
    indexes
}
