package org.netverdict.connectors.net;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import org.netverdict.core.output.Output;

/** The HTTP header by which a server says when to try again. */
public final class RetryAfter {
  public static final String HEADER = "Retry-After";

  private RetryAfter() {}

  /** Returns the failure, with the pause if the header gives one in seconds or as a date. */
  public static IOException failure(String message, String header) {
    String value = header.strip();
    try {
      return new Output.RetryLater(
          message,
          value.matches("\\d{1,9}(\\.\\d+)?")
              ? Duration.ofSeconds((long) Math.ceil(Double.parseDouble(value)))
              : Duration.between(
                  Instant.now(), ZonedDateTime.parse(value, DateTimeFormatter.RFC_1123_DATE_TIME)));
    } catch (DateTimeParseException _) {
      return new IOException(message);
    }
  }
}
