package org.netverdict.routes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ConnectionLimitTest {
  private final List<String> closed = new ArrayList<>();
  private final ConnectionLimit limit = new ConnectionLimit(3, 100, _ -> {});

  private ConnectionLimit.OpenConnection open(String name) {
    return limit.admit(() -> closed.add(name));
  }

  @Test
  void peersThatNeverSentAMessageMakeRoomBeforeAQuietSender() {
    open("sender").finishedMessage();
    List.of("a", "b", "c", "d").forEach(this::open);

    assertThat(closed).containsExactly("a", "b");
  }

  @Test
  void amongSendersTheLongestSilentGoes() {
    List<ConnectionLimit.OpenConnection> senders = List.of(open("a"), open("b"), open("c"));
    senders.forEach(ConnectionLimit.OpenConnection::finishedMessage);
    senders.getFirst().finishedMessage();

    open("d");

    assertThat(closed).containsExactly("b");
  }

  @Test
  void aStalledMessageGivesItsMemoryToOneThatIsArriving() {
    ConnectionLimit.OpenConnection arriving = open("arriving");
    ConnectionLimit.OpenConnection stalled = open("stalled");
    arriving.holds(10);
    stalled.holds(60);
    arriving.holds(50);
    stalled.closed();
    arriving.holds(100);
    assertThat(closed).containsExactly("stalled");

    arriving.closed();
    open("next").holds(100);
    assertThat(closed).containsExactly("stalled");
  }
}
