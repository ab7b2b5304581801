package org.netverdict.core.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Subject;
import org.netverdict.core.UserError;
import org.netverdict.core.Words;
import org.netverdict.core.config.Node;
import org.netverdict.core.config.Problems;
import org.netverdict.core.config.Section;
import org.netverdict.core.config.Values;

/**
 * What the user says about an input, where its content does not. The command line and the
 * configuration both go through {@link #from}.
 *
 * @param columns a table's header for each field whose name differs
 * @param samplingRates overrides by exporter; the key "all" covers the others
 * @param csvFields the columns of a CSV that has no header, under the sensor's names
 * @param ruleMaps Snort's sid-msg.map, gen-msg.map and classification.config, or their folders
 * @param encoding of logs and tables
 */
public record ReadOptions(
    @Nullable String format,
    @Nullable Integer year,
    @Nullable ZoneId timezone,
    Map<String, String> columns,
    @Nullable Duration interval,
    Map<String, Integer> samplingRates,
    @Nullable DateOrder dateOrder,
    @Nullable DecimalMark decimal,
    List<String> csvFields,
    List<Path> ruleMaps,
    Charset encoding) {
  /** The order of day, month and year in a date such as 01/02/03. */
  public enum DateOrder {
    DMY,
    MDY,
    YMD
  }

  /** What parts a number's fraction from its whole. */
  public enum DecimalMark {
    POINT,
    COMMA
  }

  public static final ReadOptions NONE = of(Map.of());

  /** Reads options given as the configuration's keys and single values. */
  public static ReadOptions of(Map<String, String> values) {
    Map<String, Node> entries = new LinkedHashMap<>();
    values.forEach((key, value) -> entries.put(key, new Node.Text("", value)));
    return of(new Node.Entries("", entries), Path.of(""));
  }

  /** Reads options that stand alone, or throws {@link UserError} with every mistake. */
  public static ReadOptions of(Node node, Path folder) {
    Problems problems = new Problems();
    Section settings = new Section(node, folder, problems);
    ReadOptions options = from(settings);
    settings.rejectUnknownKeys();
    problems.throwIfAny();
    return options;
  }

  public static ReadOptions from(Section settings) {
    Map<String, String> columns = new LinkedHashMap<>();
    Section named = settings.section("columns");
    named
        .keys()
        .forEach(field -> named.text(field).ifPresent(header -> columns.put(field, header)));
    Map<String, Integer> rates = new HashMap<>();
    Section exporters = settings.section("sampling");
    for (String exporter : exporters.keys()) {
      Subject spelt = Subject.of(exporter);
      if (spelt.address() == null && !exporter.equals("all")) {
        exporters.problem(exporter, "expected an exporter's address or \"all\"");
      }
      exporters
          .get(exporter, Values.integer(1, 1 << 24))
          .ifPresent(rate -> rates.put(spelt.toString(), rate));
    }
    return new ReadOptions(
        settings.text("format").orElse(null),
        settings.get("year", Values.integer(1970, 9999)).orElse(null),
        settings.get("timezone", Values::zone).orElse(null),
        columns,
        settings.get("interval", Values::duration).orElse(null),
        rates,
        settings.get("date_order", Values.oneOf(DateOrder.class)).orElse(null),
        settings.get("decimal", Values.oneOf(DecimalMark.class)).orElse(null),
        settings.list("csv_fields", names -> List.of(names.strip().split("[,\\s]+"))).stream()
            .flatMap(List::stream)
            .toList(),
        settings.list("rule_maps", settings.folder()::resolve),
        settings.get("encoding", ReadOptions::encoding).orElse(UTF_8));
  }

  /** Lines and cells are found in the bytes, so their marks must be those of ASCII. */
  private static Charset encoding(String name) {
    Charset charset = Charset.forName(name.strip(), null);
    String marks = "\r\n\",;0aZ";
    if (charset == null || !new String(marks.getBytes(UTF_8), charset).equals(marks)) {
      throw new IllegalArgumentException(
          charset == null
              ? "expected an encoding such as utf-8, windows-1252 or shift_jis, not "
                  + Words.quoted(name)
              : "text in " + charset + " cannot be read; save it as UTF-8");
    }
    return charset;
  }
}
