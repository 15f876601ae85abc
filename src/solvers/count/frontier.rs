//! The line between the hands that are served and those still to come.
//!
//! A bundle is *open* from its first hand until its last. All that the hands to come can know of
//! those before is the *load* of each open bundle: how many of its messages are taken.

use super::game::Part;

/// The open bundles of a part after some of its hands.
#[derive(Clone, Debug)]
pub(super) struct Frontier<'a> {
    pub(super) part: &'a Part,
    /// The number of hands served.
    pub(super) served: usize,
    /// The open bundles in rising order. A state has one load for each.
    pub(super) open: Vec<usize>,
    /// For each bundle, the hands served that could have used it.
    pub(super) offered: Vec<usize>,
    /// For each bundle, the hands to come that can use it.
    waiting: Vec<usize>,
    /// For each bundle, its free messages, as far as its hands could fill them.
    pub(super) capacity: Vec<usize>,
    /// The capacity of the bundles that are not yet open.
    pub(super) fresh_capacity: usize,
    /// The capacity of the bundles that are no longer open.
    pub(super) closed_capacity: usize,
}

impl<'a> Frontier<'a> {
    pub(super) fn new(part: &'a Part) -> Self {
        let mut waiting = vec![0; part.bundles.len()];
        part.hands.iter().flat_map(|hand| &hand.options).for_each(|&bundle| waiting[bundle] += 1);
        let fillable = |(capacity, &degree): (_, &usize)| {
            usize::try_from(capacity).map_or(degree, |r| degree.min(r))
        };
        let capacity: Vec<_> = part.capacity.iter().zip(&waiting).map(fillable).collect();
        Self {
            part,
            served: 0,
            open: Vec::new(),
            offered: vec![0; waiting.len()],
            waiting,
            fresh_capacity: capacity.iter().sum(),
            closed_capacity: 0,
            capacity,
        }
    }

    /// Moves past the next hand.
    pub(super) fn advance(&mut self) {
        for &bundle in &self.part.hands[self.served].options {
            if self.offered[bundle] == 0 {
                self.fresh_capacity -= self.capacity[bundle];
                self.open.push(bundle);
            }
            self.offered[bundle] += 1;
            self.waiting[bundle] -= 1;
            if self.waiting[bundle] == 0 {
                self.closed_capacity += self.capacity[bundle];
            }
        }
        self.open.retain(|&bundle| self.waiting[bundle] > 0);
        self.open.sort_unstable();
        self.served += 1;
    }

    /// Where a state keeps the load of `bundle`, if that is open.
    pub(super) fn slot(&self, bundle: usize) -> Option<usize> {
        self.open.binary_search(&bundle).ok()
    }

    /// The messages of `bundle` that the hands to come could still take, at this `load`.
    pub(super) fn usable(&self, bundle: usize, load: usize) -> usize {
        (self.capacity[bundle] - load).min(self.waiting[bundle])
    }

    /// Whether `loads` leave as many usable messages as there are hands to come.
    pub(super) fn has_hope(&self, loads: &[u16]) -> bool {
        let open = self.open.iter().zip(loads);
        let usable: usize = open.map(|(&bundle, &load)| self.usable(bundle, load.into())).sum();
        self.served + usable + self.fresh_capacity >= self.part.hands.len()
    }
}
