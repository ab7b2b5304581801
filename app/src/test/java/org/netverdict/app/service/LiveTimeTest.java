package org.netverdict.app.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.netverdict.app.service.Alerts.append;
import static org.netverdict.app.service.Alerts.line;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.netverdict.core.Verdict;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.Tick;

class LiveTimeTest extends RigTestBase {
  private static final String TWO_LOGS = "a: {file: a.log}, b: {file: b.log}";

  private List<Event> ticks() {
    return List.copyOf(rig.events).stream().filter(Tick.class::isInstance).toList();
  }

  @Test
  void aBacklogIsSettledAtItsOwnTimeAndNeverTicks() throws Exception {
    append(folder.resolve("a.log"), Alerts.lines(1, 3));
    rig.start(TWO_LOGS);
    rig.await(3);

    Await.until("its last second is judged", () -> rig.settles > 0);
    assertThat(ticks()).isEmpty();
  }

  @Test
  void anIdleLiveInputMovesTimeOn() throws Exception {
    rig.start(TWO_LOGS);
    // An event of the present second could still be in the merge when the first tick comes.
    Instant written = Instant.now().minusSeconds(1);
    append(folder.resolve("a.log"), line(written, 1));

    Await.until("time has moved", () -> !ticks().isEmpty());
    assertThat(ticks().get(0).time()).isBetween(written, Instant.now());
  }

  @Test
  void aClockThatIsAheadMovesNoTimeAndItsEventsKeepTheirSpacing() throws Exception {
    Instant ahead = Instant.now().plus(Duration.ofHours(2));
    append(folder.resolve("a.log"), line(ahead.minusSeconds(600), 1) + line(ahead, 2));
    rig.start(TWO_LOGS);
    rig.await(2);

    List<Instant> times = rig.main.verdicts.stream().map(Verdict::time).toList();
    assertThat(times).allMatch(time -> time.isBefore(Instant.now().plusSeconds(1)));
    assertThat(Duration.between(times.get(0), times.get(1))).hasSeconds(600);
  }

  @Test
  void aWildDateIsJudgedAtTheTimeThatTheOthersHaveReached() throws Exception {
    append(folder.resolve("a.log"), line(Instant.now().plus(Duration.ofDays(900)), 1));
    append(folder.resolve("b.log"), Alerts.lines(2, 3));
    rig.start(TWO_LOGS);
    rig.await(3);
    append(folder.resolve("a.log"), line(Instant.now().plus(Duration.ofDays(900)), 4));
    rig.await(4);

    assertThat(rig.main.verdicts)
        .allMatch(verdict -> verdict.time().isBefore(Alerts.LONG_AGO.plusSeconds(3600)));
    assertThat(ticks()).isEmpty();
  }
}
