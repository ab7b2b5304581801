package org.netverdict.core.event;

import java.util.Objects;

/**
 * The sensor rule behind an alert. What the input does not give is 0 or empty. Readers hand out one
 * instance per distinct signature, so look-ups by it are cheap.
 *
 * @param classification the class type's description or short name, as the sensor wrote it
 * @param priority 1 is the worst
 */
public record Signature(
    long gid,
    long sid,
    long revision,
    String name,
    String classification,
    int priority,
    RuleMetadata metadata) {
  /** Takes a missing {@code metadata}, as in what an earlier release stored, for none. */
  public Signature {
    metadata = Objects.requireNonNullElse(metadata, RuleMetadata.NONE);
  }

  public Signature(
      long gid, long sid, long revision, String name, String classification, int priority) {
    this(gid, sid, revision, name, classification, priority, RuleMetadata.NONE);
  }

  /** Returns the name, or the ids where the sensor gave no name. */
  public String title() {
    return name.isEmpty() ? gid + ":" + sid : name;
  }
}
