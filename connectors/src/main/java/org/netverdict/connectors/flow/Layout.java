package org.netverdict.connectors.flow;

import static org.netverdict.connectors.flow.BigEndian.u16;
import static org.netverdict.connectors.flow.BigEndian.u8;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.netverdict.core.event.Flow;

/**
 * Where a template's wanted elements lie, and a cursor that reads them from one record after
 * another.
 */
@SuppressWarnings("EnumOrdinal") // Arrays indexed by element, for speed; no ordinal is stored.
final class Layout {
  private static final int ELEMENTS = Element.values().length;
  private static final byte[] NO_DATA = {};

  private final int[] fieldLengths;
  private final int[] elementOfField;
  private final int[] offsets = new int[ELEMENTS];
  private final int[] lengths = new int[ELEMENTS];
  private final long[] values = new long[ELEMENTS];

  /** For each number: its offset, how many bits of eight bytes follow it, and its element. */
  private final int[] numeric;

  private final int shortest;
  private final boolean variable;
  private byte[] data = NO_DATA;
  private int record;

  Layout(int[] numbers, int[] fieldLengths) {
    this.fieldLengths = fieldLengths;
    this.elementOfField = new int[numbers.length];
    int offset = 0;
    for (int field = 0; field < numbers.length; field++) {
      Element element = Element.of(numbers[field], fieldLengths[field]);
      // Of a repeated element, such as the addresses of a tunnel and its payload, the first counts.
      elementOfField[field] = element == null || has(element) ? -1 : element.ordinal();
      if (elementOfField[field] >= 0) {
        offsets[elementOfField[field]] = offset;
        lengths[elementOfField[field]] = fieldLengths[field];
      }
      offset += fieldLengths[field] == Template.VARIABLE ? 1 : fieldLengths[field];
    }
    Arrays.fill(values, -1);
    this.numeric =
        IntStream.range(0, ELEMENTS)
            .filter(element -> lengths[element] > 0 && lengths[element] <= Long.BYTES)
            .map(element -> offsets[element] << 16 | (64 - 8 * lengths[element]) << 8 | element)
            .toArray();
    this.shortest = offset;
    this.variable = IntStream.of(fieldLengths).anyMatch(length -> length == Template.VARIABLE);
  }

  /** Returns the length of the shortest record. Fewer bytes at the end of a set are padding. */
  int shortest() {
    return shortest;
  }

  /** Points the cursor at the record that starts here, and returns where it ends. */
  int moveTo(byte[] bytes, int start, int end) {
    data = bytes;
    record = start;
    int next = variable ? measure(bytes, start, end) : start + shortest;
    if (variable || next + Long.BYTES > bytes.length) {
      for (int step : numeric) {
        int element = step & 0xff;
        values[element] = BigEndian.unsigned(bytes, start + offsets[element], lengths[element]);
      }
    } else {
      for (int step : numeric) {
        values[step & 0xff] = BigEndian.i64(bytes, start + (step >>> 16)) >>> (step >>> 8);
      }
    }
    return next;
  }

  /** Finds the elements of a record whose fields vary in length, and returns where it ends. */
  private int measure(byte[] bytes, int start, int end) {
    int at = start;
    for (int field = 0; field < fieldLengths.length; field++) {
      int length = fieldLengths[field];
      if (length == Template.VARIABLE && at < end) {
        length = u8(bytes, at++);
        if (length == 255 && at + 2 <= end) {
          length = u16(bytes, at);
          at += 2;
        }
      }
      if (at + length > end) {
        throw new Damage("a record runs past the end of its set");
      }
      if (elementOfField[field] >= 0) {
        offsets[elementOfField[field]] = at - start;
        lengths[elementOfField[field]] = length;
      }
      at += length;
    }
    return at;
  }

  /** Lets go of the datagram's bytes. */
  void release() {
    data = NO_DATA;
  }

  boolean has(Element element) {
    return lengths[element.ordinal()] > 0;
  }

  /** Returns the element's bits, or -1 if the template lacks it. */
  long get(Element element) {
    return values[element.ordinal()];
  }

  /** Returns one half, 0 or 1, of an IPv6 address; 0 if the template lacks it. */
  long half(Element element, int half) {
    return has(element) ? BigEndian.i64(data, start(element) + 8 * half) : 0;
  }

  boolean dissect(Element element, int linkType, Frame frame, Flow flow) {
    return has(element)
        && frame.dissect(
            linkType, data, start(element), start(element) + lengths[element.ordinal()], flow);
  }

  private int start(Element element) {
    return record + offsets[element.ordinal()];
  }
}
