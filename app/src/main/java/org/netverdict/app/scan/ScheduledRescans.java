package org.netverdict.app.scan;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.netverdict.app.config.ScanSettings;
import org.netverdict.app.rescan.RescanList;
import org.netverdict.core.Address;
import org.netverdict.core.Severity;
import org.netverdict.core.UserError;
import org.netverdict.core.Words;
import org.netverdict.core.config.Node;
import org.netverdict.core.config.Problems;
import org.netverdict.core.config.Section;
import org.netverdict.core.pipeline.Judging;
import org.netverdict.routes.delivery.OutputSettings;
import org.netverdict.routes.delivery.VerdictFilter;
import org.netverdict.routes.input.InputSettings;

/**
 * The service's part in rescans. It keeps the list and, if {@code scan.rescan} is on, runs Nmap on
 * a thread of its own. The reports go to a folder that the service reads like any other input.
 */
public final class ScheduledRescans implements AutoCloseable {
  private static final String INPUT = "rescans";
  private static final Duration AFTER_FAILURE = Duration.ofMinutes(10);
  private static final Duration REPORTS_KEPT = Duration.ofDays(7);

  private final ScanSettings settings;
  private final Path reports;
  private final RescanList list;
  private final Consumer<String> log;
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();

  // By the due time that was served, so that a host is not scanned again while its verdict is on
  // its way.
  private Map<Address, Instant> served = Map.of();
  private Instant resumeAt = Instant.MIN;

  public ScheduledRescans(ScanSettings settings, Path stateFolder, Consumer<String> log) {
    this.settings = settings;
    this.reports = stateFolder.resolve(INPUT);
    this.list = new RescanList(stateFolder.resolve(RescanList.FILE_NAME), settings);
    this.log = log;
  }

  /** The configured inputs and, if rescans are on, the folder of their reports. */
  public List<InputSettings> beside(List<InputSettings> inputs) {
    if (!settings.scheduled()) {
      return inputs;
    }
    if (inputs.stream().anyMatch(input -> input.name().equals(INPUT))) {
      throw new UserError(
          "scan.rescan needs the input name \"" + INPUT + "\" for itself; rename yours");
    }
    try {
      Files.createDirectories(reports);
    } catch (IOException e) {
      throw UserError.cannot("make " + reports, e);
    }
    // No rescans for a long time is good news, not a silent sensor.
    Node input =
        new Node.Entries(
            "",
            Map.of(
                "directory",
                new Node.Text("", reports.toString()),
                "silent_after",
                new Node.Text("", "3650d")));
    Section section =
        new Section(new Node.Entries("", Map.of(INPUT, input)), Path.of(""), new Problems());
    return Stream.concat(inputs.stream(), InputSettings.all(section).stream()).toList();
  }

  /**
   * Wraps the judging, so that its verdicts reach the list and the list is saved with the state.
   */
  public Judging watch(Judging judging) {
    return new WatchedJudging(judging, list);
  }

  /** Returns an output by which verdicts that were reached elsewhere come to the list. */
  public OutputSettings asOutput() {
    return OutputSettings.of(
        RescanList.FILE_NAME,
        "rescan list",
        new RescanOutput(list),
        new VerdictFilter(Severity.LOW, Set.of("scan"), Set.of(), true));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The task logs its own failures.
  public void start() {
    if (settings.scheduled()) {
      timer.scheduleWithFixedDelay(this::scanDue, 1, 2, TimeUnit.SECONDS);
    }
  }

  /** Stops a running Nmap too. */
  @Override
  public void close() {
    timer.shutdownNow();
  }

  private void scanDue() {
    Instant now = Instant.now();
    if (now.isBefore(resumeAt)) {
      return;
    }
    Map<Address, Instant> due = list.waiting();
    due.values().removeIf(now::isBefore);
    List<Address> targets =
        due.keySet().stream()
            .filter(host -> !Objects.equals(due.get(host), served.get(host)))
            .toList();
    if (targets.isEmpty()) {
      return;
    }
    try {
      log.accept("scanning " + Words.count(targets.size(), "host") + " again");
      new Nmap(settings).rescan(targets, this::keep);
      served = due;
    } catch (RuntimeException e) {
      resumeAt = Instant.ofEpochSecond(now.getEpochSecond()).plus(AFTER_FAILURE);
      if (!Thread.currentThread().isInterrupted()) {
        log.accept("rescans pause until " + resumeAt + ": " + e.getMessage());
      }
    }
  }

  private void keep(Path report) throws IOException {
    Path hidden =
        Files.copy(report, reports.resolve(".arriving"), StandardCopyOption.REPLACE_EXISTING);
    Files.move(
        hidden,
        reports.resolve("rescan-" + Instant.now().toEpochMilli() + ".xml"),
        StandardCopyOption.ATOMIC_MOVE);
    try (Stream<Path> kept = Files.list(reports)) {
      for (Path file :
          kept.filter(path -> path.getFileName().toString().matches("rescan-[0-9]+\\.xml"))
              .toList()) {
        if (Files.getLastModifiedTime(file)
            .toInstant()
            .plus(REPORTS_KEPT)
            .isBefore(Instant.now())) {
          Files.delete(file);
        }
      }
    }
  }
}
