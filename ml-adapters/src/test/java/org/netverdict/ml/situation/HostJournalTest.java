package org.netverdict.ml.situation;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.netverdict.core.Address;
import org.netverdict.core.state.State;

class HostJournalTest {
  private static final Address HOST = Address.parse("10.0.0.5");
  private static final Instant START = Instant.parse("2027-01-02T00:00:00Z");

  private final HostJournal journal = new HostJournal(State.inMemory());
  private final TrackedHost tracked = new TrackedHost();

  @Test
  void rewindingGivesTheStateBeforeATimeAndEveryEntrySince() {
    add(1000, 60);

    List<HostEntry> reopened = journal.rewind(HOST, tracked, START.plusSeconds(500 * 60));

    long taken = tracked.state.setAside;
    assertThat(taken).isBetween(500L - HostJournal.PAGE_ENTRIES, 500L);
    assertThat(reopened)
        .extracting(entry -> entry.signature)
        .containsExactlyElementsOf(LongStream.range(taken, 1000).boxed().toList());
  }

  @Test
  void aDayIsKeptAndLittleMore() {
    add(5000, 60);

    assertThat(journal.rewind(HOST, tracked, START))
        .hasSizeBetween(1440, 1440 + 3 * HostJournal.PAGE_ENTRIES);
  }

  @Test
  void aBusyHostsJournalIsBounded() {
    add(50_000, 1);

    assertThat(journal.rewind(HOST, tracked, START))
        .hasSizeLessThanOrEqualTo((HostJournal.MOST_PAGES_A_HOST + 1) * HostJournal.PAGE_ENTRIES);
  }

  @Test
  void alikeAlertsOfAMinuteAreOneEntryThatSpreadsOutAgain() {
    for (int i = 0; i < 120; i++) {
      journal.append(HOST, tracked, entry(7, START.plusSeconds(i)));
    }

    assertThat(tracked.open).extracting(entry -> entry.count).containsExactly(60, 60);
    List<HostEntry> moments = tracked.open.getFirst().moments();
    assertThat(moments.stream().mapToInt(entry -> entry.count).sum()).isEqualTo(60);
    assertThat(moments)
        .extracting(entry -> entry.time)
        .isSorted()
        .startsWith(START)
        .endsWith(START.plusSeconds(59));
  }

  @Test
  void packingLosesNothing() {
    HostEntry full = entry(-7, START.plusNanos(999_999_999));
    full.last = START.plusMillis(59_500);
    full.count = 70_000;
    full.peer = Address.parse("2001:db8::7");
    full.peerHome = true;
    full.sent = true;
    full.blocked = true;
    full.ownPort = 65_535;
    full.peerPort = -1;
    full.transport = "udp";
    List<HostEntry> entries =
        List.of(full, HostEntry.clearing(START, "reinstalled"), entry(1, START));

    assertThat(PackedEntries.of(entries).unpack()).usingRecursiveComparison().isEqualTo(entries);
  }

  private void add(int count, long seconds) {
    for (int i = 0; i < count; i++) {
      tracked.state.setAside++;
      journal.append(HOST, tracked, entry(i, START.plusSeconds(i * seconds)));
    }
  }

  private static HostEntry entry(long signature, Instant time) {
    HostEntry entry = new HostEntry();
    entry.signature = signature;
    entry.time = time;
    entry.last = time;
    return entry;
  }
}
