package org.netverdict.app.rescan;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.netverdict.app.config.ScanSettings;
import org.netverdict.core.Address;
import org.netverdict.core.UserError;
import org.netverdict.core.Verdict;
import org.netverdict.core.Words;

/**
 * The hosts whose last scan was inconclusive, kept as a file for {@code nmap -iL}. A comment above
 * each address says why and when; an address added by hand is due at once. Thread-safe.
 */
public final class RescanList {
  public static final String FILE_NAME = "rescan.txt";

  private static final String HEADER = "# netverdict rescan list, format ";
  private static final String FORMAT = "1";
  private static final Pattern NOTE =
      Pattern.compile("# (\\S+) at (\\S+), try ([0-9]{1,9}), due (\\S+)");

  /** Why and when a host is to be scanned, and how many scans in a row were inconclusive. */
  record Entry(String cause, Instant scanned, int tries, Instant due) {}

  private final Path file;
  private final ScanSettings settings;
  private final Map<Address, Entry> entries = new TreeMap<>();
  private boolean changed;

  /** Reads the list; a file that does not exist is an empty one. */
  public RescanList(Path file, ScanSettings settings) {
    this.file = file;
    this.settings = settings;
    this.changed = !Files.exists(file);
    try {
      read(Files.exists(file) ? Files.readAllLines(file) : List.of());
    } catch (IOException e) {
      throw UserError.cannot("read " + file, e);
    }
  }

  /**
   * Takes verdicts, quiet ones too. The rules' evidence "rescan" lists a host; its absence frees
   * it.
   */
  public synchronized void accept(List<Verdict> verdicts) {
    for (Verdict verdict : verdicts) {
      Address address = verdict.subject().address();
      if (address != null && verdict.analysis().equals("scan")) {
        accept(address, verdict);
      }
    }
  }

  /** Replaces the file in one step, so that Nmap never reads half of it. */
  public synchronized void save() {
    if (!changed) {
      return;
    }
    List<String> lines = new ArrayList<>(List.of(HEADER + FORMAT));
    entries.forEach((address, entry) -> {
      lines.add(
          "# %s at %s, try %s, due %s"
              .formatted(entry.cause(), entry.scanned(), entry.tries(), entry.due()));
      lines.add(address.toString());
    });
    try {
      Files.move(
          Files.write(file.resolveSibling(file.getFileName() + ".new"), lines),
          file,
          StandardCopyOption.ATOMIC_MOVE);
      changed = false;
    } catch (IOException e) {
      throw UserError.cannot("write " + file, e);
    }
  }

  /** The hosts that may be probed and have tries left, with the time at which each is due. */
  public synchronized Map<Address, Instant> waiting() {
    Map<Address, Instant> waiting = new TreeMap<>();
    entries.forEach((address, entry) -> {
      if (settings.permits(address) && entry.tries() < settings.maxTries()) {
        waiting.put(address, entry.due());
      }
    });
    return waiting;
  }

  public List<Address> dueBy(Instant time) {
    return waiting().entrySet().stream()
        .filter(host -> !host.getValue().isAfter(time))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** A sentence on what is left and why. */
  public synchronized String describe() {
    if (entries.isEmpty()) {
      return "The rescan list is empty.";
    }
    Map<Address, Instant> waiting = waiting();
    long foreign = entries.keySet().stream().filter(address -> !settings.permits(address)).count();
    long spent = entries.size() - waiting.size() - foreign;
    return file
        + " lists "
        + Words.count(entries.size(), "host")
        + waiting.values().stream()
            .min(Comparator.naturalOrder())
            .map(next -> "; the next is due at " + next)
            .orElse("")
        + (spent > 0 ? "; " + spent + " reached scan.max_tries" : "")
        + (foreign > 0 ? "; " + foreign + " outside your networks will not be probed" : "")
        + ".";
  }

  private void accept(Address address, Verdict verdict) {
    Entry before = entries.get(address);
    Instant time = verdict.time().truncatedTo(ChronoUnit.SECONDS);
    Object when = verdict.evidence().get("rescan");
    if (before != null && time.isBefore(before.scanned())) {
      return;
    }
    if (when == null) {
      changed |= entries.remove(address) != null;
    } else {
      // The same verdict comes again after a crash, or when a file is analysed twice.
      int tries = before == null ? 1 : before.tries() + (time.isAfter(before.scanned()) ? 1 : 0);
      entries.put(
          address,
          new Entry(
              verdict.outcome().replaceAll("\\s", "_"), time, tries, due(when.toString(), time)));
      changed = true;
    }
  }

  private Instant due(String when, Instant scanned) {
    return switch (when) {
      case "other_time" -> scanned.plus(settings.otherTime());
      case "quiet_hour" -> {
        ZonedDateTime quiet =
            scanned
                .atZone(settings.zone())
                .truncatedTo(ChronoUnit.HOURS)
                .withHour(settings.quietHour());
        yield (quiet.toInstant().isAfter(scanned) ? quiet : quiet.plusDays(1)).toInstant();
      }
      default -> scanned.plus(settings.soon());
    };
  }

  private void read(List<String> lines) {
    Entry byHand = new Entry("added", Instant.EPOCH, 0, Instant.EPOCH);
    Entry noted = byHand;
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i).replace("\uFEFF", "").strip();
      String place = file + ":" + (i + 1) + ": ";
      Matcher note = NOTE.matcher(line);
      if (line.startsWith(HEADER) && !line.equals(HEADER + FORMAT)) {
        throw new UserError(
            place + "a later version of netverdict wrote this list; upgrade, or delete it");
      }
      try {
        noted =
            note.matches()
                ? new Entry(
                    note.group(1),
                    Instant.parse(note.group(2)),
                    Integer.parseInt(note.group(3)),
                    Instant.parse(note.group(4)))
                : noted;
        for (String word : line.replaceFirst("#.*", "").split("\\s+", -1)) {
          if (!word.isEmpty()) {
            entries.put(Address.parse(word), noted);
            noted = byHand;
          }
        }
      } catch (IllegalArgumentException | DateTimeParseException e) {
        throw new UserError(
            place
                + Words.quoted(line)
                + " is not an address or a note on one; mend or delete the line",
            e);
      }
    }
  }
}
