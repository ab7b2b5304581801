package org.netverdict.rules.engine;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.netverdict.core.Address;
import org.netverdict.core.Network;
import org.netverdict.core.Subject;
import org.netverdict.core.facts.AlertGroup;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.facts.NatScore;
import org.netverdict.core.facts.Outcome;
import org.netverdict.core.facts.SignatureGroup;
import org.netverdict.core.facts.SourceGroup;
import org.netverdict.core.facts.TerminalScan;
import org.netverdict.rules.lang.AllowList;
import org.netverdict.rules.lang.Members;

/** Makes rules that the guard accepts, and facts on which their tests go both ways. */
final class RandomRules {
  static final List<Class<?>> TYPES =
      List.of(
          AlertGroup.class,
          SignatureGroup.class,
          SourceGroup.class,
          NatScore.class,
          TerminalScan.class,
          Outcome.class);
  private static final long LARGE = 1L << 53;
  private static final List<Integer> INTS =
      List.of(-1, 0, 1, 2, 3, 22, 22, 65_558, Integer.MAX_VALUE);
  private static final List<Long> LONGS =
      List.of(0L, 1L, 22L, 65_558L, (1L << 32) + 22, LARGE, LARGE + 1);
  private static final List<Double> DOUBLES =
      List.of(Double.NaN, -0.0, 0.0, 0.1, 0.5, 1.0, 22.0, -1.5, 1e19, Double.POSITIVE_INFINITY);
  private static final List<String> NUMBERS =
      List.of(
          "0",
          "1",
          "2",
          "22",
          "22L",
          "22.0",
          "-1",
          "0.1",
          "0.5",
          "-0.0",
          "1e19",
          "65558",
          "2147483647",
          "4294967318",
          "9007199254740993");
  private static final List<String> TEXTS =
      List.of("", "scan", "SCAN", "22", "22.0", "true", "null", "a b", "\u00fcber/x");
  private static final List<String> ADDRESSES =
      List.of("10.0.0.1", "10.0.1.1", "203.0.113.9", "2001:db8::1");

  private final Random random;

  RandomRules(long seed) {
    random = new Random(seed);
  }

  /** Returns a "when" whose first pattern is named $a. */
  String when(boolean joined) {
    Class<?> type = pick(TYPES);
    String first = pattern("$a : ", type, "");
    if (!joined) {
      return first;
    }
    Class<?> other = pick(TYPES);
    String join =
        pick(
            List.of(
                "subject == $a.subject",
                "time >= $a.time",
                number(other, 0) + " == $a." + field(type, int.class)));
    String second = pattern("", other, join);
    return switch (random.nextInt(7)) {
      case 0 -> first + " not " + second;
      case 1 -> first + " exists " + second;
      case 2 -> first + " or " + pattern("$a : ", type, "");
      case 3 -> first + " (" + second + " or not " + pattern("", pick(TYPES), "") + ")";
      case 4 ->
          first
              + " accumulate("
              + second
              + "; $n : count(); $n "
              + pick(List.of("<", ">="))
              + " 2)";
      case 5 -> first + " not (" + second + " and " + pattern("", pick(TYPES), "") + ")";
      default -> first + " " + second;
    };
  }

  Fact fact() {
    return (Fact) value(pick(TYPES));
  }

  private String pattern(String label, Class<?> type, String join) {
    List<String> tests = new ArrayList<>(join.isEmpty() ? List.of() : List.of(join));
    for (int left = 1 + random.nextInt(2); left > 0; left--) {
      tests.add(test(type, random.nextInt(3)));
    }
    Collections.shuffle(tests, random);
    return label + type.getSimpleName() + "(" + String.join(", ", tests) + ")";
  }

  private String test(Class<?> type, int depth) {
    return switch (random.nextInt(depth == 0 ? 10 : 15)) {
      case 0, 1 -> number(type, 0) + " == " + pick(NUMBERS);
      case 2 ->
          number(type, 0)
              + pick(List.of(" >= ", " > "))
              + pick(List.of(pick(NUMBERS), threshold()));
      case 3 ->
          number(type, 0)
              + pick(List.of(" in (", " not in ("))
              + pick(NUMBERS)
              + ", "
              + pick(NUMBERS)
              + ")";
      case 4, 5 ->
          number(type, depth)
              + pick(List.of(" < ", " <= ", " == ", " != ", " > ", " >= "))
              + number(type, depth + 1);
      case 6 ->
          textTest(depth == 0 ? field(type, String.class) : "(" + test(type, 0) + " ? key : '22')");
      case 7 -> pick(List.of("", "!", "true == ")) + field(type, boolean.class);
      case 8 ->
          pick(List.of("subject == ", "subject != ", "related contains "))
              + '"'
              + pick(ADDRESSES)
              + '"';
      case 9 ->
          type == Outcome.class
              ? "severity " + pick(List.of("== HIGH", ">= HIGH", "== 'low'"))
              : "subject within '10.0.0.0/" + pick(List.of(8, 24)) + "'";
      case 10 -> "!(" + test(type, depth - 1) + ")";
      case 11, 12 -> "(" + test(type, depth - 1) + " || " + test(type, depth - 1) + ")";
      case 13 -> "(" + test(type, depth - 1) + " && " + test(type, depth - 1) + ")";
      default ->
          "(" + test(type, 0) + " ? " + test(type, depth - 1) + " : " + test(type, depth - 1) + ")";
    };
  }

  private String textTest(String field) {
    String text = '"' + pick(TEXTS) + '"';
    return field
        + pick(
            List.of(
                " == " + text,
                " != " + text,
                " in (" + text + ", 'scan')",
                " contains " + text,
                " matches '(?i)s.*'",
                ".length() > 2"));
  }

  private String number(Class<?> type, int depth) {
    return switch (depth == 0 ? 0 : random.nextInt(9)) {
      case 0, 1 -> field(type, int.class, long.class, double.class);
      case 2 -> pick(NUMBERS);
      case 3 -> threshold();
      case 4 -> "(" + number(type, depth - 1) + " % " + pick(List.of("2", "7L", "0.5")) + ")";
      case 5 ->
          pick(List.of("(int) ", "(long) ", "-", "Math.abs", "Math.round"))
              + "("
              + number(type, depth - 1)
              + ")";
      case 6 -> "(" + test(type, 0) + " ? " + number(type, depth - 1) + " : " + pick(NUMBERS) + ")";
      default ->
          "("
              + number(type, depth - 1)
              + pick(List.of(" + ", " - ", " * ", " / "))
              + number(type, depth - 1)
              + ")";
    };
  }

  private String threshold() {
    return "thresholds.of(this, 'scan.min_terminals')";
  }

  private String field(Class<?> type, Class<?>... kinds) {
    List<String> names =
        AllowList.methods(type).stream()
            .filter(method ->
                method.getParameterCount() == 0 && List.of(kinds).contains(method.getReturnType()))
            .map(Members::nameOf)
            .filter(name -> !name.equals("toString"))
            .toList();
    if (names.isEmpty()) {
      return kinds[0] == boolean.class ? "key.isEmpty()" : "key.length()";
    }
    return pick(names);
  }

  private Object value(Type type) {
    Class<?> raw =
        (Class<?>) (type instanceof ParameterizedType generic ? generic.getRawType() : type);
    return switch (raw.getSimpleName()) {
      case "int" -> pick(INTS);
      case "long" -> pick(LONGS);
      case "double" -> pick(DOUBLES);
      case "boolean" -> random.nextBoolean();
      case "String" -> pick(TEXTS);
      case "Instant" -> Instant.ofEpochSecond(random.nextInt(3));
      case "Address" -> Address.parse(pick(ADDRESSES));
      case "Subject" ->
          random.nextInt(5) == 0
              ? Subject.of(Network.parse("10.0.0.0/16"))
              : Subject.of(pick(ADDRESSES));
      case "Fact" -> value(NatScore.class);
      case "Map" -> Map.of();
      case "Set" -> Set.of();
      case "List" ->
          Stream.generate(() -> value(((ParameterizedType) type).getActualTypeArguments()[0]))
              .limit(random.nextInt(3))
              .toList();
      default -> raw.isEnum() ? pick(List.of(raw.getEnumConstants())) : record(raw);
    };
  }

  private Object record(Class<?> type) {
    List<RecordComponent> parts = List.of(type.getRecordComponents());
    try {
      return type.getDeclaredConstructor(
              parts.stream().map(RecordComponent::getType).toArray(Class<?>[]::new))
          .newInstance(parts.stream().map(part -> value(part.getGenericType())).toArray());
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
