package org.netverdict.core;

import static java.util.Objects.requireNonNull;

/** A range of addresses. The prefix counts bits of the base's own family: 24 in 10.0.0.0/24. */
public record Network(Address base, int prefix) {
  public Network {
    if (prefix < 0 || prefix > width(base)) {
      throw new IllegalArgumentException(
          "the prefix /" + prefix + " is not between 0 and " + width(base));
    }
    int bits = 128 - width(base) + prefix;
    base = new Address(base.high() & mask(bits), base.low() & mask(bits - 64));
  }

  /** Parses CIDR notation or one address, or throws {@link IllegalArgumentException}. */
  public static Network parse(String text) {
    int slash = text.indexOf('/');
    Address base = Address.tryParse(slash < 0 ? text : text.substring(0, slash));
    if (base == null || (slash >= 0 && !text.substring(slash + 1).matches("[0-9]{1,3}"))) {
      throw new IllegalArgumentException(
          Words.quoted(text) + " is not an address or a network such as 10.0.0.0/8");
    }
    return new Network(base, slash < 0 ? width(base) : Integer.parseInt(text.substring(slash + 1)));
  }

  /** Returns the addresses that a subject with a location stands for. */
  public static Network of(Subject subject) {
    Network network = subject.network();
    return network != null ? network : of(requireNonNull(subject.address()));
  }

  /** Returns the network of one address alone. */
  public static Network of(Address address) {
    return new Network(address, width(address));
  }

  /** Returns the /24 or /64 that holds the address. */
  public static Network around(Address address) {
    return new Network(address, address.isV4() ? 24 : 64);
  }

  public boolean contains(Address address) {
    if (base.isV4()) {
      return (address.low() ^ base.low()) >>> (32 - prefix) == 0 && address.high() == 0;
    }
    return !address.isV4()
        && (address.high() & mask(prefix)) == base.high()
        && (address.low() & mask(prefix - 64)) == base.low();
  }

  private static int width(Address address) {
    return address.isV4() ? 32 : 128;
  }

  private static long mask(int bits) {
    return bits <= 0 ? 0 : -1L << Math.max(0, 64 - bits);
  }

  @Override
  public String toString() {
    return base + "/" + prefix;
  }
}
