package org.netverdict.rules;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Network;
import org.netverdict.core.Subject;
import org.netverdict.core.event.Signature;

/**
 * Finds the first exception that covers something, without trying them all. Each is filed under the
 * one of its keys whose values the fewest others share. Immutable.
 */
final class ExceptionIndex {
  private enum Key {
    SUBJECT,
    PEER,
    SIGNATURE,
    RULE,
    NONE
  }

  private record Value(Key key, Object value) {}

  private static final Value ANYTHING = new Value(Key.NONE, "");
  private static final Pattern WITH_GID = Pattern.compile("\\d+:(\\d+)(:\\d+)?");

  private final List<Exemption> all;
  private final Map<Value, List<Integer>> places = new HashMap<>();
  private final Set<Key> keys = EnumSet.noneOf(Key.class);
  private final BitSet prefixes = new BitSet();

  ExceptionIndex(List<Exemption> all, Predicate<Exemption> chosen) {
    this.all = all;
    for (int place = 0; place < all.size(); place++) {
      if (chosen.test(all.get(place))) {
        file(all.get(place), place);
      }
    }
  }

  boolean isEmpty() {
    return places.isEmpty();
  }

  /** Returns the place in the list of the first exception that covers the target, or -1. */
  int first(Exemption.Target target) {
    int first = Integer.MAX_VALUE;
    for (Value value : valuesOf(target)) {
      for (int place : places.getOrDefault(value, List.of())) {
        if (place >= first || all.get(place).covers(target)) {
          first = Math.min(first, place);
          break;
        }
      }
    }
    return first == Integer.MAX_VALUE ? -1 : first;
  }

  private void file(Exemption entry, int place) {
    List<Value> rarest =
        Stream.of(
                values(Key.SUBJECT, entry.subjects().stream().map(ExceptionIndex::networkOrName)),
                values(Key.PEER, entry.peers().stream()),
                values(Key.SIGNATURE, spellings(entry.signatures())),
                values(Key.RULE, entry.rules().stream()))
            .filter(values -> !values.isEmpty())
            .min(Comparator.comparingInt(this::crowding))
            .orElse(List.of(ANYTHING));
    for (Value value : rarest) {
      places.computeIfAbsent(value, _ -> new ArrayList<>(1)).add(place);
      keys.add(value.key());
      if (value.value() instanceof Network network) {
        prefixes.set(network.prefix());
      }
    }
  }

  private int crowding(List<Value> values) {
    return values.stream()
        .mapToInt(value -> places.getOrDefault(value, List.of()).size())
        .max()
        .orElse(0);
  }

  /** An exception covers all of a target's peers and signatures or none, so the first will do. */
  private List<Value> valuesOf(Exemption.Target target) {
    List<Value> values = new ArrayList<>();
    values.add(ANYTHING);
    if (target.rule() != null) {
      values.add(new Value(Key.RULE, target.rule()));
    }
    if (keys.contains(Key.SUBJECT)) {
      values.add(new Value(Key.SUBJECT, target.subject()));
      addNetworks(Key.SUBJECT, target.subject().location(), values);
    }
    List<Address> peers = keys.contains(Key.PEER) ? target.peers().get() : List.of();
    addNetworks(Key.PEER, peers.isEmpty() ? null : peers.getFirst(), values);
    List<Signature> signatures =
        keys.contains(Key.SIGNATURE) ? target.signatures().get() : List.of();
    if (!signatures.isEmpty()) {
      values.add(new Value(Key.SIGNATURE, Long.toString(signatures.getFirst().sid())));
      values.add(new Value(Key.SIGNATURE, folded(signatures.getFirst().name())));
    }
    return values;
  }

  private void addNetworks(Key key, @Nullable Address address, List<Value> values) {
    if (address != null) {
      int width = address.isV4() ? 32 : 128;
      for (int bits = prefixes.previousSetBit(width);
          bits >= 0;
          bits = prefixes.previousSetBit(bits - 1)) {
        values.add(new Value(key, new Network(address, bits)));
      }
    }
  }

  private static List<Value> values(Key key, Stream<?> values) {
    return values.map(value -> new Value(key, value)).toList();
  }

  private static Object networkOrName(Subject subject) {
    Address address = subject.address();
    return address != null
        ? new Network(address, address.isV4() ? 32 : 128)
        : Objects.requireNonNullElse(subject.network(), subject);
  }

  /** Returns the sids and messages that the names stand for, or nothing if one has a star. */
  private static Stream<String> spellings(List<String> names) {
    return names.stream().anyMatch(name -> name.contains("*"))
        ? Stream.empty()
        : names.stream()
            .flatMap(name -> {
              Matcher numbers = WITH_GID.matcher(name);
              return numbers.matches()
                  ? Stream.of(name, numbers.group(1))
                  : Stream.of(folded(name));
            });
  }

  private static String folded(String name) {
    return name.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
  }
}
