package org.netverdict.connectors.flow;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The information elements that are read, with their IANA numbers. All others are passed over. */
enum Element {
  BYTES(1),
  PACKETS(2),
  PROTOCOL(4),
  TCP_FLAGS(6),
  SOURCE_PORT(7, 180, 182),
  SOURCE_V4(8),
  INTERFACE(10),
  DESTINATION_PORT(11, 181, 183),
  DESTINATION_V4(12),
  END_UPTIME(21),
  START_UPTIME(22),
  OUT_BYTES(23),
  OUT_PACKETS(24),
  SOURCE_V6(27),
  DESTINATION_V6(28),
  ICMP_TYPE_AND_CODE(32, 139),
  SAMPLING_INTERVAL(34),
  SAMPLER(48, 302),
  SAMPLER_INTERVAL(50),
  DIRECTION(61),
  TOTAL_BYTES(85),
  TOTAL_PACKETS(86),
  TEMPLATE(145),
  START_SECONDS(150),
  END_SECONDS(151),
  START_MILLIS(152),
  END_MILLIS(153),
  START_NTP(154, 156),
  END_NTP(155, 157),
  START_MICROS_AGO(158),
  END_MICROS_AGO(159),
  BOOT_MILLIS(160),
  DURATION_MILLIS(161),
  ICMP_TYPE(176, 178),
  TRANSLATED_DESTINATION_V4(226, 40_002),
  FIREWALL_EVENT(233, 40_005),
  INITIATOR_BYTES(231),
  REVERSE_BYTES(232, Element.REVERSE | 1),
  INITIATOR_PACKETS(298),
  REVERSE_PACKETS(299, Element.REVERSE | 2),
  REVERSE_TOTAL_BYTES(Element.REVERSE | 85),
  REVERSE_TOTAL_PACKETS(Element.REVERSE | 86),
  REVERSE_TCP_FLAGS(Element.REVERSE | 6),
  SYSTEM_SCOPE(Element.SYSTEM),
  PACKET_INTERVAL(305),
  PACKET_SPACE(306),
  SAMPLE_SIZE(309),
  POPULATION(310),
  FRAME_SIZE(312),
  IP_HEADER(313),
  FRAME(315),
  EVENT_MILLIS(323);

  /** Marks a number under enterprise 29305: the same element, for the opposite direction. */
  static final int REVERSE = 1 << 16;

  /** The number given to NetFlow v9's scope "System", whose own is that of another element. */
  static final int SYSTEM = 1 << 17;

  /** The number given to a field that is not read. */
  static final int OTHER = 0;

  private static final Map<Integer, Element> BY_NUMBER = new HashMap<>();

  static {
    for (Element element : values()) {
      element.numbers.forEach(number -> BY_NUMBER.put(number, element));
    }
  }

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<Integer> numbers;

  Element(Integer... numbers) {
    this.numbers = List.of(numbers);
  }

  /** Returns the element of that number if a field of that length can hold it. */
  static @Nullable Element of(int number, int length) {
    Element element = BY_NUMBER.get(number);
    if (element == null) {
      return null;
    }
    boolean fits =
        switch (element) {
          case SOURCE_V6, DESTINATION_V6 -> length == 16;
          case SOURCE_V4, DESTINATION_V4, TRANSLATED_DESTINATION_V4 -> length == 4;
          case IP_HEADER, FRAME -> length > 0;
          default -> length >= 1 && length <= 8;
        };
    return fits ? element : null;
  }
}
