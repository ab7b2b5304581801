package org.netverdict.core.merge;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.Tick;

class MergeTest {
  private static final Instant NOW = Instant.ofEpochSecond(1_000_000);
  private static final Duration WAIT = Duration.ofMillis(400);

  private final Merge merge = new Merge(WAIT);

  /** A listener that gives what it has been sent. */
  private final class Sender implements Feed {
    private final List<Event> sent = new ArrayList<>();

    Sender() {
      merge.add(this, 0, Lane.Watcher.NONE, NOW);
    }

    void send(long... seconds) {
      LongStream.of(seconds).forEach(second -> sent.add(new Tick(Instant.ofEpochSecond(second))));
    }

    @Override
    public String name() {
      return "";
    }

    @Override
    public Origin origin() {
      return Origin.PUSHED;
    }

    @Override
    public Supply read(List<Event> into) {
      boolean any = into.addAll(sent);
      sent.clear();
      return any ? Supply.MORE : Supply.IDLE;
    }
  }

  private List<Long> take(Duration afterStart) {
    List<Event> batch = new ArrayList<>();
    merge.gather(NOW.plus(afterStart));
    merge.take(batch, Long.MAX_VALUE, 100, NOW.plus(afterStart));
    return batch.stream().map(event -> event.time().getEpochSecond()).toList();
  }

  @Test
  void anEventWaitsForALaggingFeedButNotForEver() {
    Sender ahead = new Sender();
    Sender behind = new Sender();
    ahead.send(10, 20);
    assertThat(take(Duration.ZERO)).isEmpty();

    behind.send(15);
    assertThat(take(Duration.ofMillis(100))).containsExactly(10L, 15L);
    assertThat(take(Duration.ofSeconds(1))).containsExactly(20L);
  }

  @Test
  void oneStampTwoHoursAheadWaitsUntilItsFeedGetsThere() {
    Sender sender = new Sender();
    sender.send(1, 7200, 2);
    assertThat(take(Duration.ZERO)).containsExactly(1L, 2L);

    sender.send(3000, 7100, 7300);
    assertThat(take(Duration.ofSeconds(1))).containsExactly(3000L, 7100L, 7200L, 7300L);
  }

  @Test
  void aStampThatItsFeedNeverReachesIsJudgedAfterAPause() {
    new Sender().send(1, 7200, 2);

    assertThat(take(Duration.ZERO)).containsExactly(1L, 2L);
    assertThat(take(Duration.ofSeconds(21))).containsExactly(7200L);
  }
}
