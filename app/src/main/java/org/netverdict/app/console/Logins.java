package org.netverdict.app.console;

import static java.util.Objects.requireNonNull;

import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Consumer;
import org.netverdict.app.api.ApiError;
import org.netverdict.app.api.User;
import org.netverdict.core.Address;
import org.netverdict.core.Fingerprint;
import org.netverdict.core.Network;

/**
 * Tokens, browsers' sessions, and the limit on guessing. Secrets are looked up by their hashes, so
 * that timing tells nothing of them. Thread-safe.
 */
final class Logins {
  static final int MOST_FAILURES = 10;
  static final Duration FAILURE_WINDOW = Duration.ofMinutes(1);
  static final Duration LONGEST_IDLE = Duration.ofHours(12);
  static final Duration LONGEST_SESSION = Duration.ofDays(7);

  private static final int MOST_SESSIONS_EACH = 50;
  private static final int MOST_PEERS = 10_000;
  private static final SecureRandom RANDOM = new SecureRandom();

  /**
   * A session's two secrets. Scripts cannot read the cookie, and other origins neither know the key
   * nor can send it. A cookie alone would also go to every other port of the host.
   */
  record SessionSecrets(String cookie, String key) {}

  private record Session(User user, Instant opened, Instant used) {}

  private record Failures(Instant since, Set<String> tokens) {}

  private final Map<String, User> users = new HashMap<>();
  private final SequencedMap<String, Session> sessions = new LinkedHashMap<>();
  private final SequencedMap<Network, Failures> failures = new LinkedHashMap<>();
  private final InstantSource clock;
  private final Consumer<String> log;

  Logins(Map<String, User> tokens, InstantSource clock, Consumer<String> log) {
    tokens.forEach((token, user) -> users.put(Fingerprint.of(token), user));
    this.clock = clock;
    this.log = log;
  }

  static String secret() {
    byte[] bytes = new byte[24];
    RANDOM.nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }

  /**
   * Returns a token's user, or throws {@link ApiError}. The same wrong token counts once, so that a
   * script with an old one locks nobody out.
   */
  synchronized User byToken(String token, Address peer) {
    Network origin = peer.isV4() ? new Network(peer, 32) : Network.around(peer);
    Instant now = clock.instant();
    Failures recent = failures.get(origin);
    if (recent == null || !now.isBefore(recent.since().plus(FAILURE_WINDOW))) {
      recent = new Failures(now, new HashSet<>());
    }
    if (recent.tokens().size() >= MOST_FAILURES) {
      throw new ApiError(429, "too many failed logins from this address; wait a minute");
    }
    String hash = Fingerprint.of(token);
    User user = users.get(hash);
    if (user != null) {
      return user;
    }
    recent.tokens().add(hash);
    failures.putLast(origin, recent);
    if (failures.size() > MOST_PEERS) {
      failures.pollFirstEntry();
    }
    if (recent.tokens().size() == MOST_FAILURES) {
      log.accept(
          "console: "
              + MOST_FAILURES
              + " failed logins from "
              + peer
              + ", whose tokens are refused for up to a minute");
    }
    throw new ApiError(401, "this token is not known");
  }

  synchronized SessionSecrets open(User user) {
    SessionSecrets secrets = new SessionSecrets(secret(), secret());
    sessions.put(hash(secrets), new Session(user, clock.instant(), clock.instant()));
    List<String> own =
        sessions.keySet().stream()
            .filter(hash -> requireNonNull(sessions.get(hash)).user().equals(user))
            .toList();
    if (own.size() > MOST_SESSIONS_EACH) {
      sessions.remove(own.getFirst());
    }
    return secrets;
  }

  synchronized Optional<User> bySession(SessionSecrets secrets) {
    Session session = sessions.remove(hash(secrets));
    Instant now = clock.instant();
    if (session == null
        || now.isAfter(session.used().plus(LONGEST_IDLE))
        || now.isAfter(session.opened().plus(LONGEST_SESSION))) {
      return Optional.empty();
    }
    sessions.put(hash(secrets), new Session(session.user(), session.opened(), now));
    return Optional.of(session.user());
  }

  synchronized void close(SessionSecrets secrets) {
    sessions.remove(hash(secrets));
  }

  private static String hash(SessionSecrets secrets) {
    return Fingerprint.of(secrets.cookie(), secrets.key());
  }
}
