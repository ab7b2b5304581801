package org.netverdict.app.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.netverdict.connectors.incident.LabelFile;
import org.netverdict.core.Address;
import org.netverdict.core.Subject;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.incident.Label;

class IncidentLabelsTest {
  private static final Instant OPENED = Instant.parse("2027-01-02T10:00:00Z");

  @Test
  void onlyTheEventsOfALabelledIncidentGetItsLabel(@TempDir Path folder) throws IOException {
    Path file = folder.resolve(LabelFile.NAME);
    LabelFile.write(file, List.of(label("10.0.0.5", true), label("10.0.0.6", false)));
    IncidentLabels labels = new IncidentLabels(file, "situation");

    assertThat(
            Stream.of(
                    alert(0, "198.51.100.7", "10.0.0.5"),
                    alert(600, "10.0.0.5", "198.51.100.7"),
                    alert(0, "198.51.100.7", "10.0.0.6"),
                    alert(0, "198.51.100.8", "10.0.0.5"),
                    alert(900, "198.51.100.7", "10.0.0.5"))
                .map(alert -> ((IdsAlert) labels.labelled(alert)).label()))
        .containsExactly("attacked", "compromised", "good", "", "");
  }

  private static Label label(String host, boolean confirmed) {
    return new Label(
        host,
        confirmed,
        "rule",
        "situation",
        "compromised",
        Subject.of(host),
        List.of(Address.parse("198.51.100.7")),
        OPENED,
        OPENED.plusSeconds(600),
        "analyst",
        "checked");
  }

  private static IdsAlert alert(int second, String from, String to) {
    return new IdsAlert(
        OPENED.plusSeconds(second),
        null,
        Address.parse(from),
        1,
        Address.parse(to),
        80,
        "tcp",
        "",
        false,
        "");
  }
}
