package org.netverdict.training.model;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.netverdict.core.config.TypedText;
import org.netverdict.ml.model.ModelException;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.MappingIterator;
import tools.jackson.dataformat.csv.CsvMapper;
import tools.jackson.dataformat.csv.CsvReadFeature;

/**
 * A row of a label file or research table, which unlike an input does not become an event.
 *
 * @param place the file and line, for messages
 * @param cells by lower-case header
 */
public record CsvRow(String place, Map<String, String> cells) {
  /** Reads a comma-separated file with a header, gzipped if its name ends in {@code .gz}. */
  public static void read(Path file, Consumer<CsvRow> rows) {
    CsvMapper csv =
        CsvMapper.builder()
            .enable(
                CsvReadFeature.WRAP_AS_ARRAY,
                CsvReadFeature.SKIP_EMPTY_LINES,
                CsvReadFeature.TRIM_SPACES)
            .build();
    try (InputStream raw = Files.newInputStream(file);
        InputStream in = file.toString().endsWith(".gz") ? new GZIPInputStream(raw) : raw;
        MappingIterator<String[]> lines = csv.readerFor(String[].class).readValues(in)) {
      List<String> header =
          lines.hasNextValue()
              ? Stream.of(lines.nextValue()).map(name -> name.toLowerCase(Locale.ROOT)).toList()
              : List.of();
      while (lines.hasNextValue()) {
        String place = file + ":" + lines.currentLocation().getLineNr();
        String[] values = lines.nextValue();
        Map<String, String> cells = new LinkedHashMap<>();
        for (int i = 0; i < header.size(); i++) {
          cells.put(header.get(i), i < values.length ? TypedText.composed(values[i]) : "");
        }
        rows.accept(new CsvRow(place, cells));
      }
    } catch (NoSuchFileException e) {
      throw new ModelException(file + ": no such file", e);
    } catch (IOException | JacksonException e) {
      throw new ModelException(file + ": not a readable CSV file: " + e.getMessage(), e);
    }
  }

  /** Whether the column exists and is not empty in this row. */
  public boolean has(String column) {
    return !cells.getOrDefault(column, "").isEmpty();
  }

  public String text(String column) {
    String value = cells.get(column);
    if (value == null) {
      throw new ModelException(
          "%s: no column \"%s\"; the header has %s"
              .formatted(place, column, String.join(", ", cells.keySet())));
    }
    return value;
  }

  public double number(String column) {
    try {
      return Double.parseDouble(text(column));
    } catch (NumberFormatException e) {
      throw new ModelException(
          "%s: %s is \"%s\", not a number".formatted(place, column, text(column)), e);
    }
  }
}
