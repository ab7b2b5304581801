package org.netverdict.ml.ddos;

import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/**
 * Closed windows that held some suspect traffic, kept so that late records are added to what came
 * in time. Each has one place, and stays until another window takes it.
 */
final class ClosedWindows {
  record Closed(FloodTarget target, long index, FlowWindow window) {}

  private static final int PLACES = 1 << 15;
  private static final int LEAST_PACKETS = 100;

  private final Store<Integer, Closed> places;

  ClosedWindows(State state) {
    places =
        state.store(
            new StoreSpec<>("closed-windows", 1, Integer.class, Closed.class),
            PLACES,
            (_, _) -> true);
  }

  void close(FloodTarget target, long index, FlowWindow window) {
    if (window.packets(kind -> kind != FloodKind.ANSWERED) >= LEAST_PACKETS) {
      window.shrink();
      places.put(placeOf(target, index), new Closed(target, index, window));
    }
  }

  /** Takes a window out again, or returns a blank one. */
  FlowWindow reopen(FloodTarget target, long index) {
    Closed closed = places.get(placeOf(target, index));
    if (closed == null || closed.index() != index || !closed.target().equals(target)) {
      return new FlowWindow();
    }
    places.remove(placeOf(target, index));
    return closed.window();
  }

  /** One target's windows follow each other, and so do not meet within three days. */
  private static int placeOf(FloodTarget target, long index) {
    return (int) (target.hashCode() + index) & (PLACES - 1);
  }
}
