package org.netverdict.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.netverdict.connectors.state.StateCodec;
import org.netverdict.core.Address;
import org.netverdict.core.UserError;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.HostCleared;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.event.Signature;
import org.netverdict.core.state.State;

class ParcelBufferTest {
  private static final Instant NOON = Instant.parse("2027-01-02T12:00:00Z");

  private final ParcelBuffer inbox =
      new ParcelBuffer(State.inMemory(), StateCodec.INSTANCE, 0, 1000);
  private long number;
  private long millis;

  @Test
  void aSilentCollectorHoldsTheOthersBackForTenSeconds() throws IOException {
    send(1, ParcelHeader.Readiness.AWAITED, 0);
    send(2, ParcelHeader.Readiness.AWAITED, 5);
    pass(10);
    assertThat(taken()).containsExactly(0L);

    pass(1);
    assertThat(taken()).containsExactly(5L);
    assertThat(inbox.isPaused()).isFalse();

    pass(50);
    assertThat(inbox.isPaused()).isTrue();
  }

  @Test
  void anOutageOfTheBrokerGivesNobodyUp() throws IOException {
    send(1, ParcelHeader.Readiness.AWAITED, 0);
    inbox.stamp(3_600_000);
    send(2, ParcelHeader.Readiness.AWAITED, 3000);
    assertThat(taken()).containsExactly(0L);

    send(1, ParcelHeader.Readiness.AWAITED, 1000);
    send(1, ParcelHeader.Readiness.AWAITED, 3600);
    assertThat(taken()).containsExactly(1000L, 3000L);
  }

  @Test
  void aCollectorWhoseEventsAreAlwaysOldDelaysNobodyAndLosesNothing() throws IOException {
    send(1, ParcelHeader.Readiness.LOOSE, 0);
    send(2, ParcelHeader.Readiness.AWAITED, 300);
    assertThat(taken()).containsExactly(0L, 300L);

    send(1, ParcelHeader.Readiness.LOOSE, 1);
    assertThat(taken()).containsExactly(1L);
  }

  @Test
  void aFullInboxGivesUpOnlyItsOldestSeconds() throws IOException {
    send(1, ParcelHeader.Readiness.AWAITED, 0);
    for (long second = 10; second < 300; second += 10) {
      send(2, ParcelHeader.Readiness.AWAITED, second);
    }

    assertThat(taken()).startsWith(0L, 10L, 20L).doesNotContain(280L);
    assertThat(inbox.bytes()).isBetween(800L, 1000L);
  }

  @Test
  void aMessageOfALaterReleaseIsNotSkipped() {
    byte[] message =
        new ParcelWriter(StateCodec.INSTANCE)
            .seal(new ParcelHeader(1, 1, 1, ParcelHeader.Readiness.PAUSED));
    message[2]++;

    assertThatThrownBy(() -> inbox.add(message))
        .isInstanceOf(UserError.class)
        .hasMessageContaining("version 2");
  }

  @Test
  void alertsComeOutAsTheyWentInAndADamagedParcelIsAnError() throws IOException {
    Signature signature = new Signature(1, 4_000_000_000L, 2, "Zoë's \"probe\"", "", 3);
    List<Event> alerts =
        List.of(
            new IdsAlert(
                NOON.plusNanos(7),
                signature,
                Address.parse("2001:db8::1"),
                65535,
                Address.parse("250.1.2.3"),
                0,
                "tcp",
                "drop",
                true,
                "x"),
            new IdsAlert(NOON, signature, null, -1, null, -1, "", "", false, ""));
    ParcelWriter writer = new ParcelWriter(StateCodec.INSTANCE);
    alerts.forEach(alert -> writer.add(5, alert, false));
    byte[] message = writer.seal(new ParcelHeader(1, 1, 5, ParcelHeader.Readiness.PAUSED));

    ParcelReader whole = new ParcelReader(message, StateCodec.INSTANCE);
    assertThat(List.of(whole.next().event(), whole.next().event())).isEqualTo(alerts);
    ParcelReader cut = new ParcelReader(Arrays.copyOf(message, 90), StateCodec.INSTANCE);
    assertThatThrownBy(cut::next).isInstanceOf(IOException.class);
    assertThat(cut.hasNext()).isFalse();
  }

  private void send(long sender, ParcelHeader.Readiness readiness, long second) throws IOException {
    Instant time = NOON.plusSeconds(second);
    ParcelWriter writer = new ParcelWriter(StateCodec.INSTANCE);
    writer.add(Places.of(time), new HostCleared(time, Address.v4(1), ""), false);
    inbox.add(writer.seal(new ParcelHeader(sender, number++, Places.of(time), readiness)));
  }

  private void pass(int seconds) {
    for (int i = 0; i < seconds; i++) {
      millis += 1000;
      inbox.stamp(millis);
    }
  }

  private List<Long> taken() throws IOException {
    List<Long> seconds = new ArrayList<>();
    while (inbox.has(inbox.cleared())) {
      seconds.add(Duration.between(NOON, inbox.take(inbox.cleared()).event().time()).toSeconds());
    }
    return seconds;
  }
}
