package org.netverdict.routes.input;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.netverdict.core.state.State;
import org.netverdict.core.state.Store;
import org.netverdict.core.state.StoreSpec;

/**
 * Remembers the latest requests that were taken, together with their events, so that one which is
 * sent again for want of a reply is not judged twice. The same bytes are new events only if this
 * process has been able to answer them. For the engine's thread.
 */
final class PostReceipts {
  private static final int MOST_RECEIPTS = 4096;

  /** What came of a request, which is known by a hash of its sender and body. */
  record Receipt(long number, String digest, long accepted, long rejected) {}

  private record Taken(Receipt receipt, BooleanSupplier replyLost) {}

  private final Store<Integer, Receipt> ring;
  private final Map<String, Taken> byDigest = new HashMap<>();
  private long next;

  PostReceipts(State state) {
    ring =
        state.store(
            new StoreSpec<>("receipts", 1, Integer.class, Receipt.class),
            MOST_RECEIPTS + 1,
            (_, _) -> true);
    List<Receipt> saved = new ArrayList<>();
    ring.forEach((_, receipt) -> saved.add(receipt));
    saved.sort(Comparator.comparingLong(Receipt::number));
    saved.forEach(receipt -> byDigest.put(receipt.digest(), new Taken(receipt, () -> true)));
    next = saved.isEmpty() ? 0 : saved.getLast().number() + 1;
  }

  /** Returns the receipt of the request that this one repeats, if it does. */
  Optional<Receipt> repeated(String digest) {
    return Optional.ofNullable(byDigest.get(digest))
        .filter(taken -> taken.replyLost().getAsBoolean())
        .map(Taken::receipt);
  }

  /** Records a request, with a way to tell later whether its sender left without the reply. */
  void add(String digest, long accepted, long rejected, BooleanSupplier replyLost) {
    int slot = (int) (next % MOST_RECEIPTS);
    Receipt oldest = ring.get(slot);
    if (oldest != null) {
      byDigest.computeIfPresent(
          oldest.digest(), (_, taken) -> taken.receipt().equals(oldest) ? null : taken);
    }
    Receipt receipt = new Receipt(next++, digest, accepted, rejected);
    ring.put(slot, receipt);
    byDigest.put(digest, new Taken(receipt, replyLost));
  }
}
