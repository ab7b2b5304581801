package org.netverdict.training.situation;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.zip.GZIPInputStream;
import org.netverdict.core.event.Signature;
import org.netverdict.ml.model.ModelException;
import org.netverdict.ml.situation.SignatureText;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * A sensor rule with what its header and metadata say, which a bare alert does not.
 *
 * @param answers 1, 0, or -1 for unknown, to each of the signature model's questions
 */
record LabelledSignature(Signature signature, List<Integer> answers) {
  private static final List<String> WAYS = List.of("out", "in-reply", "in", "out-reply");

  /** Reads JSON lines with sid, msg, classtype, way and perhaps priority and metadata. */
  static List<LabelledSignature> read(List<Path> files) {
    List<LabelledSignature> all = new ArrayList<>();
    for (Path file : files) {
      try (InputStream raw = Files.newInputStream(file);
          InputStream in = file.toString().endsWith(".gz") ? new GZIPInputStream(raw) : raw) {
        JsonMapper.shared()
            .readerFor(JsonNode.class)
            .<JsonNode>readValues(in)
            .forEachRemaining(row -> all.add(of(row)));
      } catch (IOException | JacksonException e) {
        throw new ModelException(
            file + ": expected one JSON object a line, each with sid, msg, classtype and way", e);
      }
    }
    return all;
  }

  private static LabelledSignature of(JsonNode row) {
    Signature signature =
        new Signature(
            1,
            row.required("sid").asLong(),
            1,
            row.required("msg").asString(),
            row.path("classtype").asString(""),
            row.path("priority").asInt(0));
    String way = row.required("way").asString();
    int place = WAYS.indexOf(way);
    return new LabelledSignature(
        signature,
        List.of(
            place < 0 ? -1 : place < 2 ? 1 : 0,
            way.endsWith("-reply") ? 1 : 0,
            minor(signature, row)));
  }

  /** Up to 2019, Emerging Threats' malware was "ET TROJAN" and its adware "ET MALWARE". */
  private static int minor(Signature signature, JsonNode row) {
    String category = SignatureText.of(signature.name()).category();
    if (category.equals("ET ADWARE_PUP")
        || (category.equals("ET MALWARE") && row.path("set").asString("").equals("et-2019"))) {
      return 1;
    }
    return switch (row.at("/metadata/signature_severity/0").asString("")) {
      case "Informational", "Minor", "Audit" -> 1;
      case "Major", "Critical" -> 0;
      default -> category.equals("ET TROJAN") || category.equals("MALWARE-CNC") ? 0 : -1;
    };
  }

  /** Tells whether this is in the quarter that is never trained on. */
  boolean isSetAside() {
    return signature.sid() / 2 % 4 == 3;
  }

  Set<String> features() {
    return SignatureText.of(signature.name()).features(signature.classification());
  }
}
