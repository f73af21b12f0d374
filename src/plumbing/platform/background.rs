//! Long work that must not hold up a frame. A desktop gives it a thread. A page has none to give, so there it runs
//! for a slice of each frame, and stops at its next [`pause`].

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::sync::LazyLock;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use bevy::platform::cell::SyncCell;
use bevy::platform::time::Instant;
use bevy::tasks::{TaskPool, TaskPoolBuilder};

use super::PAGE;

const SLICE: Duration = Duration::from_millis(5);

/// Bevy's own pool has one thread on a small machine, where a long job would keep every short one waiting.
static POOL: LazyLock<TaskPool> = LazyLock::new(|| TaskPoolBuilder::new().num_threads(6).build());

thread_local! {
    /// The end of the slice that is being run, if one is.
    static DEADLINE: Cell<Option<Instant>> = const { Cell::new(None) };
}

pub(crate) struct Background<T>(SyncCell<Pin<Box<dyn Future<Output = T> + Send>>>);

impl<T: Send + 'static> Background<T> {
    pub fn start(work: impl Future<Output = T> + Send + 'static) -> Self {
        match PAGE {
            Some(_) => Self::in_slices(work),
            None => Self::in_slices(POOL.spawn(work)),
        }
    }

    pub fn in_slices(work: impl Future<Output = T> + Send + 'static) -> Self {
        Self(SyncCell::new(Box::pin(work)))
    }

    /// Call it each frame, until it gives the result.
    pub fn poll(&mut self) -> Option<T> {
        poll_until(Some(Instant::now() + SLICE), self.0.get().as_mut())
    }
}

fn poll_until<T>(deadline: Option<Instant>, work: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
    let outer = DEADLINE.replace(deadline);
    let poll = work.poll(&mut Context::from_waker(Waker::noop()));
    DEADLINE.set(outer);
    if let Poll::Ready(result) = poll { Some(result) } else { None }
}

/// A place where work may stop until the next frame.
pub(crate) fn pause() -> impl Future<Output = ()> {
    let mut is_due = DEADLINE.get().is_some_and(|deadline| Instant::now() >= deadline);
    poll_fn(move |_| if std::mem::take(&mut is_due) { Poll::Pending } else { Poll::Ready(()) })
}

/// Does all of `work` now. It must wait for nothing but its pauses.
pub(crate) fn finish<T>(work: impl Future<Output = T>) -> T {
    poll_until(None, pin!(work)).expect("with no deadline, nothing pauses")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_stops_at_a_pause_once_its_slice_is_over_and_what_it_finishes_does_not() {
        let steps = || async {
            for _ in 0..3 {
                std::thread::sleep(SLICE);
                pause().await;
            }
            7
        };
        let mut sliced = Background::in_slices(async move { finish(steps()) + steps().await });
        assert_eq!([(); 4].map(|()| sliced.poll()), [None, None, None, Some(14)]);
    }
}
