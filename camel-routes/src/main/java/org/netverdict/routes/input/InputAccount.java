package org.netverdict.routes.input;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.netverdict.core.format.Reading;
import org.netverdict.core.format.Rejection;
import org.netverdict.core.output.DeadLetter;

/** The counts, rejections and trouble of one input. Thread-safe. */
public final class InputAccount {
  private static final int MOST_LETTER_BYTES = 4 << 20;
  private static final Pattern OPTION = Pattern.compile("(?<=[ (])--([a-z][a-z-]*)");
  private static final int LETTER_OVERHEAD = 200;
  private static final Duration BETWEEN_LOGGED_REJECTIONS = Duration.ofSeconds(10);

  private final String name;
  private final Consumer<String> log;
  private final AtomicLong events = new AtomicLong();
  private final AtomicLong dropped = new AtomicLong();
  private final Reading reading = new Reading(this::reject);
  private final List<Reading> readings = new ArrayList<>(List.of(reading));
  private final Set<String> noted = new HashSet<>();
  private List<DeadLetter> letters = new ArrayList<>();
  private long letterBytes;
  private long rejected;
  private Instant lastLogged = Instant.EPOCH;
  private volatile String trouble = "";

  public InputAccount(String name, Consumer<String> log) {
    this.name = name;
    this.log = log;
  }

  public String name() {
    return name;
  }

  public Reading reading() {
    return reading;
  }

  /** Returns a reading whose rejections the caller looks over before it passes them on. */
  synchronized Reading newReading(Consumer<Rejection> rejections) {
    Reading added = new Reading(rejections);
    readings.add(added);
    return added;
  }

  /** Logs what the formats have had to guess, and what they pass over, each kind once. */
  public void logAssumptions() {
    readings.forEach(
        one -> one.skipped().keySet().forEach(noun -> note("passes over each " + noun)));
    readings.forEach(
        one -> one.assumptions().forEach(guess -> note("assumed: " + withKeys(guess))));
  }

  public synchronized void reject(Rejection given) {
    Rejection rejection = new Rejection(given.place(), withKeys(given.reason()), given.content());
    rejected++;
    Instant now = Instant.now();
    letters.add(DeadLetter.of(name, rejection, now));
    letterBytes += rejection.content().length + LETTER_OVERHEAD;
    if (now.isAfter(lastLogged.plus(BETWEEN_LOGGED_REJECTIONS))) {
      lastLogged = now;
      log.accept("input " + name + ": " + rejection + " (see \"netverdict dead-letters list\")");
    }
  }

  /** Tells whether so many dead letters are in memory that they should be written now. */
  public synchronized boolean hasManyLetters() {
    return letterBytes > MOST_LETTER_BYTES;
  }

  public synchronized List<DeadLetter> takeLetters() {
    List<DeadLetter> taken = letters;
    letters = new ArrayList<>();
    letterBytes = 0;
    return taken;
  }

  public synchronized long rejected() {
    return rejected;
  }

  /** Logs something once. */
  public synchronized void note(String message) {
    if (noted.size() < 100 && noted.add(message)) {
      log.accept("input " + name + ": " + message);
    }
  }

  /** Sets what is wrong now, or with empty text that nothing is. A change is logged. */
  void trouble(String message) {
    if (!message.equals(trouble)) {
      trouble = message;
      log.accept("input " + name + ": " + (message.isEmpty() ? "working again" : message));
    }
  }

  public String trouble() {
    return trouble;
  }

  /** Counts records that have reached the pipeline. */
  public void judged(long records) {
    events.addAndGet(records);
  }

  public long events() {
    return events.get();
  }

  /** Counts messages that were lost or turned away unread. */
  void drop(long messages) {
    dropped.addAndGet(messages);
  }

  /** Counts one such message or connection, and logs the reason once. */
  void drop(String reason) {
    drop(1);
    note(reason);
  }

  public long dropped() {
    return dropped.get();
  }

  /** Formats word their remedies as options of the command line, each of which has a key. */
  private static String withKeys(String remedy) {
    return OPTION
        .matcher(remedy)
        .replaceAll(option ->
            '"'
                + option.group(1).replace('-', '_').replaceFirst("^(column|rule_map)$", "$1s")
                + '"');
  }
}
