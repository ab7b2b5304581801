package org.netverdict.ml.nat;

import java.util.Arrays;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.netverdict.ml.model.Model;

/** The selections of ports for which a model is fitted, the most telling first. */
public enum PortSet {
  ALL(port -> true),
  TCP(Port::isTcp),
  WELL_KNOWN(port -> port.number() < 1024),
  UDP(port -> !port.isTcp()),
  TCP_WELL_KNOWN(port -> port.isTcp() && port.number() < 1024),
  /** What {@code nmap --top-ports 20} scans. */
  TCP_TOP_20(port ->
      port.isTcp()
          && Set.of(
                  21, 22, 23, 25, 53, 80, 110, 111, 135, 139, 143, 443, 445, 993, 995, 1723, 3306,
                  3389, 5900, 8080)
              .contains(port.number()));

  @SuppressWarnings("ImmutableEnumChecker") // Never changed or handed out.
  private final int[] places;

  PortSet(Predicate<Port> member) {
    places =
        IntStream.range(0, Port.ALL.size())
            .filter(place -> member.test(Port.ALL.get(place)))
            .toArray();
  }

  /** The places of its ports in {@link Port#ALL}. */
  public IntStream places() {
    return Arrays.stream(places);
  }

  public int size() {
    return places.length;
  }

  public String title() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The name of its classifier in a model. */
  public String part() {
    return this == ALL ? Model.MAIN : title();
  }
}
