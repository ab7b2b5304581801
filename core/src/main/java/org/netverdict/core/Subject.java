package org.netverdict.core;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** What a verdict is about: exactly one of a host's address, a network, and a name from a table. */
public record Subject(@Nullable Address address, @Nullable Network network, @Nullable String name)
    implements Comparable<Subject> {
  private static final Comparator<Subject> ORDER =
      Comparator.comparing(Subject::location, Comparator.nullsLast(Comparator.naturalOrder()))
          .thenComparing(Subject::toString);

  public static Subject of(Address address) {
    return new Subject(address, null, null);
  }

  public static Subject of(Network network) {
    return new Subject(null, network, null);
  }

  /** Returns the subject that the text spells: an address if it is one, else a name. */
  public static Subject of(String text) {
    Address address = Address.tryParse(text);
    return address != null ? of(address) : new Subject(null, null, text);
  }

  /** Returns the address by which per-network settings and exceptions find this subject. */
  public @Nullable Address location() {
    return network != null ? network.base() : address;
  }

  @Override
  public int compareTo(Subject other) {
    return address != null && other.address != null
        ? address.compareTo(other.address)
        : ORDER.compare(this, other);
  }

  @Override
  public String toString() {
    return String.valueOf(address != null ? address : network != null ? network : name);
  }
}
