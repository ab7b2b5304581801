package org.netverdict.app.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.netverdict.app.api.User;
import org.netverdict.app.api.UserRole;
import org.netverdict.core.Address;

class LoginsTest {
  private static final User ANN = new User("ann", UserRole.ANALYST);
  private static final Address PEER = Address.parse("2001:db8::1");

  private Instant now = Instant.EPOCH;
  private final List<String> log = new ArrayList<>();
  private final Logins logins = new Logins(Map.of("right", ANN), () -> now, log::add);

  @Test
  void guessesFromOneNetworkStopItsLoginsForAMinuteButNotItsSessions() {
    Logins.SessionSecrets session = logins.open(ANN);
    IntStream.range(0, Logins.MOST_FAILURES)
        .forEach(i -> refused("guess" + i, Address.parse("2001:db8::" + i), "not known"));
    refused("right", PEER, "too many");
    assertThat(logins.bySession(session)).hasValue(ANN);
    assertThat(log).singleElement().asString().doesNotContain("guess");
    now = now.plus(Logins.FAILURE_WINDOW);
    assertThat(logins.byToken("right", PEER)).isEqualTo(ANN);
  }

  @Test
  void aScriptWithAnOldTokenLocksNobodyOut() {
    IntStream.range(0, 100).forEach(_ -> refused("old", PEER, "not known"));
    assertThat(logins.byToken("right", PEER)).isEqualTo(ANN);
  }

  @Test
  void aSessionEndsWhenIdleAndInAnyCaseAfterAWeek() {
    Logins.SessionSecrets idle = logins.open(ANN);
    Logins.SessionSecrets busy = logins.open(ANN);
    while (now.isBefore(Instant.EPOCH.plus(Logins.LONGEST_SESSION))) {
      now = now.plus(Logins.LONGEST_IDLE);
      assertThat(logins.bySession(busy)).isPresent();
    }
    assertThat(logins.bySession(idle)).isEmpty();
    now = now.plusSeconds(1);
    assertThat(logins.bySession(busy)).isEmpty();
  }

  private void refused(String token, Address peer, String words) {
    assertThatThrownBy(() -> logins.byToken(token, peer)).hasMessageContaining(words);
  }
}
