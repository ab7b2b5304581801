package org.netverdict.app.model;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.connectors.incident.LabelFile;
import org.netverdict.core.Address;
import org.netverdict.core.Subject;
import org.netverdict.core.UserError;
import org.netverdict.core.event.CountSample;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.incident.Label;

/** Puts people's words on closed incidents onto the alerts or counts that a trainer reads. */
final class IncidentLabels {
  /** A verdict comes some time after the first events behind it. */
  private static final Duration LEAD = Duration.ofMinutes(1);

  private final Map<Subject, List<Label>> bySubject;

  IncidentLabels(Path file, String analysis) {
    if (!Set.of("situation", "ddos").contains(analysis)) {
      throw new UserError(
          "the labels of incidents train situation, from alerts, and ddos, from count tables; for "
              + analysis
              + ", give a CSV file");
    }
    bySubject =
        LabelFile.read(file).stream()
            .filter(label -> label.analysis().equals(analysis))
            .collect(Collectors.groupingBy(Label::subject));
  }

  /** Tells the state folder's labels from a CSV file. */
  static boolean isSuch(Path file) {
    return file.toString().endsWith(".ndjson");
  }

  /** Returns the event with the label of the incident that it belongs to, or else as it is. */
  Event labelled(Event event) {
    Optional<Event> labelled =
        switch (event) {
          case IdsAlert alert ->
              of(alert, alert.destination(), alert.source())
                  .or(() -> of(alert, alert.source(), alert.destination()));
          case CountSample row ->
              during(row.host(), row.time())
                  .findFirst()
                  .map(label -> row.labelled(label.confirmed() ? "attack" : "normal"));
          default -> Optional.empty();
        };

    return labelled.orElse(event);
  }

  private Optional<Event> of(IdsAlert alert, @Nullable Address host, @Nullable Address peer) {
    return host == null
        ? Optional.empty()
        : during(Subject.of(host), alert.time())
            .filter(label ->
                label.attackers().isEmpty() || (peer != null && label.attackers().contains(peer)))
            .findFirst()
            .map(label -> alert.labelled(stage(label, alert.time())));
  }

  /** What led up to a compromise was an attack. */
  private static String stage(Label label, Instant time) {
    if (!label.confirmed()) {
      return "good";
    }
    boolean last = time.plus(LEAD).isAfter(label.to());
    return label.outcome().equals("probed") || (last && label.outcome().equals("compromised"))
        ? label.outcome()
        : "attacked";
  }

  private Stream<Label> during(Subject subject, Instant time) {
    return bySubject.getOrDefault(subject, List.of()).stream()
        .filter(label -> !time.isBefore(label.from().minus(LEAD)) && !time.isAfter(label.to()));
  }
}
