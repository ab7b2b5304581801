package org.netverdict.connectors.cef;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.netverdict.core.Address;
import org.netverdict.core.Verdict;
import org.netverdict.core.Words;

/** Words a verdict as an RFC 5424 syslog message in the Common Event Format. */
final class Cef {
  private static final int LOCAL4 = 20;
  private static final int LONGEST_VALUE = 1023;

  private Cef() {}

  static String message(Verdict verdict) {
    int level =
        switch (verdict.severity()) {
          case CRITICAL -> 2;
          case HIGH -> 3;
          case MEDIUM -> 4;
          case LOW -> 5;
        };
    String version =
        Objects.requireNonNullElse(Cef.class.getPackage().getImplementationVersion(), "0");
    String header =
        Stream.of(
                "netverdict",
                "netverdict",
                version,
                verdict.analysis() + ":" + verdict.outcome(),
                verdict.rule())
            .map(field -> Words.printable(field).replace("\\", "\\\\").replace("|", "\\|"))
            .collect(Collectors.joining("|"));
    Instant time = Instant.ofEpochMilli(verdict.time().toEpochMilli());
    return "<"
        + (LOCAL4 * 8 + level)
        + ">1 "
        + time
        + " - netverdict - - - CEF:0|"
        + header
        + "|"
        + Math.round(verdict.severity().score() / 10.0)
        + "|"
        + extension(verdict);
  }

  private static String extension(Verdict verdict) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("rt", verdict.time().toEpochMilli());
    fields.put("externalId", verdict.id());
    fields.put("cat", verdict.analysis());
    fields.put("outcome", verdict.outcome());
    Address host = verdict.subject().address();
    fields.put(host == null ? "dhost" : host.isV4() ? "dst" : "c6a3", verdict.subject());
    fields.put("cs1Label", "incident");
    fields.put("cs1", verdict.incident());
    if (!verdict.advice().isEmpty()) {
      fields.put("cs2Label", "advice");
      fields.put("cs2", verdict.advice());
    }
    fields.put("msg", verdict.message());
    return fields.entrySet().stream()
        .map(field -> field.getKey() + "=" + escaped(field.getValue().toString()))
        .collect(Collectors.joining(" "));
  }

  private static String escaped(String value) {
    String kept = value.substring(0, Math.min(value.length(), LONGEST_VALUE));
    return Words.printable(
        kept.replace("\\", "\\\\").replace("=", "\\=").replace("\n", "\\n").replace("\r", "\\r"));
  }
}
