package org.netverdict.core.groups;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.netverdict.core.Address;
import org.netverdict.core.event.Signature;

class GroupWindowTest {
  private static final Instant START = Instant.parse("2027-01-02T10:00:07Z");
  private static final Signature SIGNATURE = new Signature(1, 1, 1, "", "", 1);
  private static final int[] SPANS = {60, 300, 3600};

  private record Seen(int second, int peer, int port) {}

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 30, 400})
  void sumsAgreeWithCountingAfreshAlsoForLateAlerts(int longestGap) {
    Random random = new Random(longestGap);
    GroupWindow window = GroupWindow.startingAt(START);
    List<Seen> all = new ArrayList<>();
    int now = 0;
    for (int n = 0; n < 6000; n++) {
      now += random.nextInt(longestGap + 1);
      Seen seen =
          new Seen(
              now - (random.nextInt(20) == 0 ? random.nextInt(400) : 0),
              random.nextInt(300),
              random.nextInt(9));
      all.add(seen);
      window.add(START.plusSeconds(seen.second()), SIGNATURE, Address.v4(seen.peer()), seen.port());
      window.advanceTo(START.getEpochSecond() + now);
      for (int span = 0; span < SPANS.length && n % 50 == 0; span++) {
        int slack = span == SpanCounts.HOUR && longestGap < 10 ? 60 : 0;
        List<Seen> least = since(all, now - SPANS[span]);
        List<Seen> most = since(all, now - SPANS[span] - slack);
        assertThat(window.sum(span, SpanCounts.ALERTS)).isBetween(least.size(), most.size());
        assertThat(window.sum(span, SpanCounts.PEERS))
            .isBetween(distinct(least, Seen::peer), distinct(most, Seen::peer));
        assertThat(window.sum(span, SpanCounts.PORTS))
            .isBetween(distinct(least, Seen::port), distinct(most, Seen::port));
      }
    }
  }

  @Test
  void aMillionPeersTakeBoundedMemoryAndEveryAlertIsCounted() {
    GroupWindow window = GroupWindow.startingAt(START);
    for (int n = 0; n < 1_000_000; n++) {
      window.add(START.plusSeconds(n / 500), SIGNATURE, Address.v4(n), -1);
    }

    assertThat(window.sum(SpanCounts.HOUR, SpanCounts.ALERTS)).isEqualTo(1_000_000);
    assertThat(window.sum(SpanCounts.MINUTE, SpanCounts.PEERS)).isBetween(12_000, 30_000);
    assertThat(window.bytes()).isLessThan(300_000);
  }

  private static List<Seen> since(List<Seen> all, int second) {
    return all.stream().filter(seen -> seen.second() > second).toList();
  }

  private static int distinct(List<Seen> seen, Function<Seen, Integer> value) {
    return (int) seen.stream().map(value).distinct().count();
  }
}
