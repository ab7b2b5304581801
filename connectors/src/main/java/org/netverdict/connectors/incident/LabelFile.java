package org.netverdict.connectors.incident;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import org.netverdict.connectors.json.Document;
import org.netverdict.connectors.json.JsonLines;
import org.netverdict.core.Address;
import org.netverdict.core.Network;
import org.netverdict.core.Subject;
import org.netverdict.core.UserError;
import org.netverdict.core.incident.Label;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * The labels of a state folder, one JSON object a line. It is a copy of what the state holds, for
 * commands that must not wait for the service.
 */
public final class LabelFile {
  public static final String NAME = "labels.ndjson";

  private LabelFile() {}

  /** Replaces the file. With no labels there is none. */
  public static void write(Path file, List<Label> labels) throws IOException {
    if (labels.isEmpty()) {
      Files.deleteIfExists(file);
      return;
    }
    Path draft = file.resolveSibling(NAME + ".draft");
    try (JsonLines lines = new JsonLines(new BufferedOutputStream(Files.newOutputStream(draft)))) {
      for (Label label : labels) {
        Document document = new Document();
        document.put("incident", label.incident());
        document.put("confirmed", label.confirmed());
        document.put("rule", label.rule());
        document.put("analysis", label.analysis());
        document.put("outcome", label.outcome());
        document.put("subject", label.subject());
        document.put("attackers", label.attackers());
        document.put("from", label.from());
        document.put("to", label.to());
        document.put("who", label.who());
        document.put("reason", label.reason());
        lines.write(document);
      }
    }
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
  }

  /** Returns the labels of a state folder, if it has any. */
  public static List<Label> inFolder(Path stateFolder) {
    return Files.exists(stateFolder.resolve(NAME)) ? read(stateFolder.resolve(NAME)) : List.of();
  }

  /** Reads a file, or throws {@link UserError}. */
  public static List<Label> read(Path file) {
    List<Label> labels = new ArrayList<>();
    int number = 0;
    try {
      for (String line : Files.readAllLines(file)) {
        number++;
        if (!line.isBlank()) {
          labels.add(label(JsonMapper.shared().readTree(line.replace("\ufeff", ""))));
        }
      }
      return labels;
    } catch (IOException e) {
      throw UserError.cannot("read " + file, e);
    } catch (JacksonException | IllegalArgumentException | DateTimeParseException e) {
      throw new UserError(
          file + ":" + number + ": this is not a label as the state folder's " + NAME + " has them",
          e);
    }
  }

  private static Label label(JsonNode json) {
    String subject = json.required("subject").asString();
    return new Label(
        json.path("incident").asString(""),
        json.required("confirmed").booleanValue(),
        json.path("rule").asString(""),
        json.required("analysis").asString(),
        json.path("outcome").asString(""),
        subject.matches("[\\p{XDigit}.:]+/\\d+")
            ? Subject.of(Network.parse(subject))
            : Subject.of(subject),
        json.path("attackers").values().stream()
            .map(address -> Address.parse(address.asString()))
            .toList(),
        Instant.parse(json.required("from").asString()),
        Instant.parse(json.required("to").asString()),
        json.path("who").asString(""),
        json.path("reason").asString(""));
  }
}
