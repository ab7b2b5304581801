package org.netverdict.app.service;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Snort lines that carry a number, as their source port, so that each can be followed. */
final class Alerts {
  static final Instant LONG_AGO = Instant.parse("2025-03-01T10:00:00Z");
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("MM/dd/yy-HH:mm:ss.SSSSSS", Locale.ROOT).withZone(ZoneOffset.UTC);

  private Alerts() {}

  static String line(Instant time, int number, String victim) {
    return "%s  [**] [1:2000:1] WEB-ATTACKS shell command attempt [**] [Classification: Web Application Attack] [Priority: 1] {TCP} 198.51.100.7:%d -> %s:80\n"
        .formatted(STAMP.format(time), number, victim);
  }

  static String line(Instant time, int number) {
    return line(time, number, "10.0.0.5");
  }

  /** Returns the lines from one number up to another, a second apart. */
  static String lines(int first, int last) {
    return IntStream.rangeClosed(first, last)
        .mapToObj(number -> line(LONG_AGO.plusSeconds(number), number))
        .collect(Collectors.joining());
  }

  static List<Integer> numbers(int first, int last) {
    return IntStream.rangeClosed(first, last).boxed().toList();
  }

  static void append(Path file, String text) throws IOException {
    Files.writeString(file, text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }
}
