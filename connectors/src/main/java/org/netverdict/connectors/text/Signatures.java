package org.netverdict.connectors.text;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.netverdict.core.event.RuleMetadata;
import org.netverdict.core.event.Signature;

/** Hands out one instance for each distinct signature, within a bound. For one thread. */
public final class Signatures {
  private static final int MOST_CHARACTERS = 32 << 20;
  private static final int OVERHEAD = 100;

  private final Map<Signature, Signature> known = new HashMap<>();
  private final Signature[] writtenBySid = new Signature[4096];
  private final Signature[] bySid = new Signature[writtenBySid.length];
  private final UnaryOperator<Signature> completion;
  private long characters;

  public Signatures() {
    this(signature -> signature);
  }

  /** Takes what fills in a signature from the sensor's rule files. */
  public Signatures(UnaryOperator<Signature> completion) {
    this.completion = completion;
  }

  public Signature of(
      long gid, long sid, long revision, String name, String classification, long priority) {
    return of(gid, sid, revision, name, classification, priority, RuleMetadata.NONE);
  }

  public Signature of(
      long gid,
      long sid,
      long revision,
      String name,
      String classification,
      long priority,
      RuleMetadata metadata) {
    Signature written =
        new Signature(
            gid,
            sid,
            revision,
            given(name),
            given(classification),
            (int) Math.min(priority, Integer.MAX_VALUE),
            metadata);
    // Most signatures are found by their number, which spares hashing their text.
    int slot = (int) sid & (bySid.length - 1);
    if (!written.equals(writtenBySid[slot])) {
      bySid[slot] = shared(written);
      writtenBySid[slot] = written;
    }
    return bySid[slot];
  }

  private Signature shared(Signature written) {
    Signature earlier = known.get(written);
    if (earlier != null) {
      return earlier;
    }
    characters += OVERHEAD + written.toString().length();
    if (characters > MOST_CHARACTERS) {
      known.clear();
      Arrays.fill(writtenBySid, null);
      characters = 0;
    }
    Signature whole = completion.apply(written);
    known.put(written, whole);
    return whole;
  }

  /** Suricata writes "(null)", and Snort 3 "none", for what a rule does not give. */
  private static String given(String text) {
    return text.equals("(null)") || text.equals("none") ? "" : text;
  }
}
