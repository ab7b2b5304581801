package org.netverdict.ml.ddos;

import java.util.List;
import java.util.function.ToDoubleFunction;
import org.netverdict.core.event.CountSample;

/** The counts that a table may have. Each has a baseline of its own. */
public enum CountColumn {
  PACKETS(CountSample::packets),
  FLOWS(CountSample::flows),
  BYTES(CountSample::bytes),
  SYN(CountSample::syn),
  ICMP(CountSample::icmp),
  UDP(CountSample::udp),
  TCP(CountSample::tcp),
  SOURCES(CountSample::sources);

  static final List<CountColumn> ALL = List.of(values());

  @SuppressWarnings("ImmutableEnumChecker") // A method reference has no state.
  private final ToDoubleFunction<CountSample> reader;

  CountColumn(ToDoubleFunction<CountSample> reader) {
    this.reader = reader;
  }

  /** Returns the column that best stands for all of a row's traffic. */
  public static CountColumn total(CountSample row) {
    return ALL.stream().filter(column -> column.isIn(row)).findFirst().orElse(PACKETS);
  }

  /**
   * Returns its place in arrays. They are saved, so the order of the constants is a stored format.
   */
  @SuppressWarnings("EnumOrdinal")
  int slot() {
    return ordinal();
  }

  boolean isIn(CountSample row) {
    return !Double.isNaN(reader.applyAsDouble(row));
  }

  /** Returns the count per second, or NaN. */
  public double rate(CountSample row) {
    return reader.applyAsDouble(row) / seconds(row);
  }

  public static double seconds(CountSample row) {
    return Math.max(1, row.interval().toMillis()) / 1000.0;
  }

  /** Returns what this column counts. Protocol columns count what the table's total does. */
  public CountColumn unit(CountSample row) {
    if (this == PACKETS || this == BYTES) {
      return this;
    }
    return this == FLOWS || this == SOURCES || (FLOWS.isIn(row) && !PACKETS.isIn(row))
        ? FLOWS
        : PACKETS;
  }

  public String floorKey() {
    return switch (this) {
      case BYTES -> "ddos.floor_counted_bytes";
      case FLOWS -> "ddos.floor_counted_flows";
      default -> "ddos.floor_counted_packets";
    };
  }
}
