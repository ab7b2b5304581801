package org.netverdict.core.facts;

import java.util.List;
import org.netverdict.core.Address;
import org.netverdict.core.Subject;
import org.netverdict.core.event.Signature;

/** A fact about one signature at one destination. */
public interface OfSignature extends Fact {
  Address destination();

  Signature signature();

  /** Returns the signature's id; 0 if the input gives none. */
  default long sid() {
    return signature().sid();
  }

  /** Returns the signature's message. */
  default String name() {
    return signature().name();
  }

  /** Returns the class type, as the sensor wrote it. */
  default String classification() {
    return signature().classification();
  }

  /** Returns the sensor's priority, where 1 is the worst; 0 if it gives none. */
  default int priority() {
    return signature().priority();
  }

  @Override
  default Subject subject() {
    return Subject.of(destination());
  }

  @Override
  default String key() {
    return sid() == 0 ? name() : signature().gid() + ":" + sid();
  }

  @Override
  default List<Signature> signatures() {
    return List.of(signature());
  }
}
