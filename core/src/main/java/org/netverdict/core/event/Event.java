package org.netverdict.core.event;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Something that a sensor reported. Immutable once it has left its reader. */
public interface Event {
  /** Returns the time by which events are merged and stepped. */
  Instant time();

  /** Returns the value of {@code netverdict.event}, such as "alert". */
  String kind();

  /** Returns this as if the sensor's clock had been off by so much. Every sensor's event can. */
  default Event shifted(Duration by) {
    return this;
  }

  /** Returns the file and line or the document that this was read from, or empty text. */
  default String place() {
    return "";
  }

  /** Returns how many records this stands for. */
  default int size() {
    return 1;
  }

  /**
   * Writes the fields of one of the records, other than its time and kind, under dotted ECS names.
   * Fields with a common prefix may come in any order.
   */
  void describe(int record, Fields fields);

  /** Takes a record's fields. A null, empty text or NaN is left out. */
  interface Fields {
    void put(String name, @Nullable Object value);

    /** Writes a number for which a negative value means that there is none. */
    default void putIfKnown(String name, long value) {
      if (value >= 0) {
        put(name, value);
      }
    }
  }
}
