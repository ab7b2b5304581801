package org.netverdict.connectors.text;

import java.time.Instant;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.event.Signature;

/** What alerts share, whichever sensor or format they come from. */
public final class Alerts {
  private static final Set<String> STOPPED =
      words(
"""
drop drops dropped dropping block blocks blocked blocking deny denies denied reject rejects rejected reset react
discard discarded prevent prevented quarantine quarantined fdrop sdrop force_drop force_block force_reset
rejectsrc rejectdst rejectboth reset-both reset-client reset-server drop-packet drop-all-packets drop-connection block-ip
""");
  private static final Set<String> PASSED =
      words(
"""
alert alerted allow allowed pass passed accept accepted permit permitted log logged detect detected monitor monitored
rewrite trust wdrop cdrop
""");

  private Alerts() {}

  /**
   * Tells whether an action in lower case stopped the packet: "would" and "can't" forms did not.
   */
  public static boolean blocks(String action) {
    return STOPPED.contains(action);
  }

  /** Tells whether it is known what an action in lower case did to the packet. */
  public static boolean isKnownAction(String action) {
    return blocks(action)
        || PASSED.contains(action)
        || action.startsWith("would")
        || action.startsWith("cant_");
  }

  private static Set<String> words(String text) {
    return Set.of(text.strip().split("\\s+"));
  }

  /** Makes an alert, leaving out what stands in the place of ports where there are none. */
  public static IdsAlert of(
      Instant time,
      Signature signature,
      @Nullable Address source,
      int sourcePort,
      @Nullable Address destination,
      int destinationPort,
      String protocol,
      String action) {
    String transport = Literals.transport(protocol);
    boolean ports = Literals.hasPorts(transport);
    String done = action.toLowerCase(Locale.ROOT);
    return new IdsAlert(
        time,
        signature,
        source,
        ports ? sourcePort : -1,
        destination,
        ports ? destinationPort : -1,
        transport,
        done,
        blocks(done),
        "");
  }
}
