package org.netverdict.ml.nat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.netverdict.core.event.HostScan;
import org.netverdict.core.event.PortRange;
import org.netverdict.core.event.PortRange.Response;
import org.netverdict.ml.model.Schema;

/**
 * One host's response class for each port of {@link Port#ALL}.
 *
 * @param pattern a character a port: 0 to 5 as in the paper, 6 for another answer or another
 *     device's, and a dot where the port was not scanned
 */
public record PortResponses(String pattern) {
  static final int CLASSES = 6;
  public static final Schema SCHEMA = new Schema(featureNames(), List.of("not_nat", "nat"));

  private static final char UNSCANNED = '.';
  private static final char OTHER = '6';

  public static PortResponses of(HostScan scan) {
    char[] pattern = new char[Port.ALL.size()];
    Arrays.fill(pattern, UNSCANNED);

    for (PortRange range : scan.ports()) {
      if (scan.complete()) {
        char response = range.fromPath() ? OTHER : (char) ('0' + range.response().number());
        Port.mark(range, response, pattern);
      }
    }
    return new PortResponses(new String(pattern));
  }

  int scanned() {
    return (int) pattern.chars().filter(response -> response != UNSCANNED).count();
  }

  /** The share of a set's ports whose response is one of the six classes. */
  public double coverage(PortSet set) {
    return (double) set.places().filter(this::isKnown).count() / set.size();
  }

  /** How many of a set's ports the host answered. A host-unreachable is usually a router's. */
  int answers(PortSet set) {
    return (int)
        set.places()
            .filter(place ->
                isKnown(place)
                    && !is(place, Response.SILENT)
                    && !is(place, Response.HOST_UNREACHABLE))
            .count();
  }

  List<String> openPorts() {
    return PortSet.ALL
        .places()
        .filter(place -> is(place, Response.OPEN))
        .mapToObj(place -> Port.ALL.get(place).toString())
        .toList();
  }

  /**
   * Each port's class, then each class's percentage by protocol. Ports outside the set are missing.
   */
  public double[] features(PortSet set) {
    double[] features = new double[SCHEMA.features().size()];
    Arrays.fill(features, Double.NaN);
    int[][] counts = new int[2][CLASSES];
    set.places()
        .filter(this::isKnown)
        .forEach(place -> {
          features[place] = pattern.charAt(place) - '0';
          counts[Port.ALL.get(place).isTcp() ? 0 : 1][pattern.charAt(place) - '0']++;
        });
    for (int protocol = 0; protocol < counts.length; protocol++) {
      int total = IntStream.of(counts[protocol]).sum();
      for (int response = 0; response < CLASSES && total > 0; response++) {
        features[Port.ALL.size() + protocol * CLASSES + response] =
            Math.ceil(100.0 * counts[protocol][response] / total);
      }
    }
    return features;
  }

  /**
   * The responses for a tree walk, in which every probe has an outcome and only the unsent are NaN.
   */
  double[] probes() {
    return pattern
        .chars()
        .mapToDouble(response -> response == UNSCANNED ? Double.NaN : response - '0')
        .toArray();
  }

  private boolean isKnown(int place) {
    return pattern.charAt(place) != UNSCANNED && pattern.charAt(place) != OTHER;
  }

  private boolean is(int place, Response response) {
    return pattern.charAt(place) - '0' == response.number();
  }

  private static List<String> featureNames() {
    List<String> names =
        new ArrayList<>(Port.ALL.stream().map(port -> port.protocol() + port.number()).toList());
    for (String protocol : List.of("tcp", "udp")) {
      Stream.of(Response.values())
          .limit(CLASSES)
          .forEach(response ->
              names.add(protocol + "_" + response.name().toLowerCase(Locale.ROOT) + "_percent"));
    }
    return names;
  }
}
