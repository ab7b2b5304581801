package org.netverdict.connectors.text;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.netverdict.core.event.Signature;

/** Hands out one instance for each distinct signature, within a bound. For one thread. */
public final class Signatures {
  private static final int MOST_CHARACTERS = 8 << 20;
  private static final int OVERHEAD = 100;

  private final Map<Signature, Signature> known = new HashMap<>();
  private final Signature[] bySid = new Signature[4096];
  private long characters;

  public Signature of(
      long gid, long sid, long revision, String name, String classification, long priority) {
    Signature signature =
        new Signature(
            gid,
            sid,
            revision,
            given(name),
            given(classification),
            (int) Math.min(priority, Integer.MAX_VALUE));
    // Most signatures are found by their number, which spares hashing their text.
    int slot = (int) sid & (bySid.length - 1);
    if (!signature.equals(bySid[slot])) {
      bySid[slot] = shared(signature);
    }
    return bySid[slot];
  }

  private Signature shared(Signature signature) {
    Signature earlier = known.get(signature);
    if (earlier != null) {
      return earlier;
    }
    characters += OVERHEAD + signature.name().length() + signature.classification().length();
    if (characters > MOST_CHARACTERS) {
      known.clear();
      Arrays.fill(bySid, null);
      characters = 0;
    }
    known.put(signature, signature);
    return signature;
  }

  /** Suricata writes "(null)", and Snort 3 "none", for what a rule does not give. */
  private static String given(String text) {
    return text.equals("(null)") || text.equals("none") ? "" : text;
  }
}
