package org.netverdict.connectors.flow;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The layout of a NetFlow v9 or IPFIX record, as its exporter announced it. */
final class Template {
  static final int VARIABLE = 65_535;

  int[] numbers = {};
  int[] lengths = {};
  boolean options;

  private transient @Nullable Layout layout;

  Layout layout() {
    if (layout == null) {
      layout = new Layout(numbers, lengths);
    }
    return layout;
  }

  boolean sameAs(Template other) {
    return options == other.options
        && Arrays.equals(numbers, other.numbers)
        && Arrays.equals(lengths, other.lengths);
  }

  /** Returns roughly the bytes of memory that this takes. */
  int weight() {
    return 512 + 12 * numbers.length;
  }
}
