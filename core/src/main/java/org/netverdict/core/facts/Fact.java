package org.netverdict.core.facts;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.netverdict.core.Address;
import org.netverdict.core.Subject;
import org.netverdict.core.event.Signature;

/**
 * Something that rules can match and raise a verdict on. Facts are immutable records in this
 * package, made afresh for each step. Their components are the fields that rules name.
 */
public interface Fact {
  Subject subject();

  /** Returns the event time at which this became known. A verdict on it is stamped with it. */
  Instant time();

  /**
   * Returns the measurements for a verdict, under snake_case names. Called only when one is
   * written.
   */
  Map<String, Object> evidence();

  /** Tells apart facts of one type about one subject, such as a client's paths to two servers. */
  default String key() {
    return "";
  }

  /** Returns the other hosts that a verdict on this concerns, such as attackers. */
  default List<Address> related() {
    return List.of();
  }

  /** Returns the cell whose thresholds apply, or empty text if the subject's address decides. */
  default String cell() {
    return "";
  }

  /** Returns the signatures behind this, for exceptions by signature. */
  default List<Signature> signatures() {
    return List.of();
  }
}
