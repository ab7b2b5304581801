package org.netverdict.rules.cases;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Address;
import org.netverdict.core.Network;
import org.netverdict.core.Site;
import org.netverdict.core.Subject;
import org.netverdict.core.Words;
import org.netverdict.core.analysis.Analysis;
import org.netverdict.core.analysis.AnalysisType;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.config.Section;
import org.netverdict.core.config.Values;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.Tick;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.state.State;
import org.netverdict.rules.Exemption;
import org.netverdict.rules.lang.FactTypes;

/** Facts that a case spells out, for rules that no raw input reaches. It gives each at its time. */
final class GivenFacts implements AnalysisType {
  private static final Map<Class<?>, Function<String, Object>> PARSERS =
      Map.of(
          String.class, text -> text,
          int.class,
              text ->
                  text.isEmpty()
                      ? 0
                      : Values.integer(Integer.MIN_VALUE, Integer.MAX_VALUE).apply(text),
          long.class, text -> text.isEmpty() ? 0L : Long.parseLong(text),
          double.class, text -> text.isEmpty() ? 0.0 : Double.parseDouble(text),
          boolean.class, text -> !text.isEmpty() && Values.flag(text),
          Instant.class, text -> text.isEmpty() ? Instant.EPOCH : Instant.parse(text),
          Duration.class, text -> text.isEmpty() ? Duration.ZERO : Values.duration(text),
          Address.class, text -> Address.parse(text.isEmpty() ? "0.0.0.0" : text),
          Network.class, text -> Network.parse(text.isEmpty() ? "0.0.0.0/0" : text),
          Subject.class, Exemption::subject);

  private final List<Fact> facts = new ArrayList<>();

  GivenFacts(List<Section> entries) {
    for (Section entry : entries) {
      for (String name : entry.keys()) {
        try {
          entry.has(name);
          Class<?> type = FactTypes.named(name);
          if (!type.isRecord() || !(build(type, entry.section(name)) instanceof Fact fact)) {
            throw new IllegalArgumentException("this cannot be given as a fact");
          }
          facts.add(fact);
        } catch (IllegalArgumentException | DateTimeException | ReflectiveOperationException e) {
          entry.problem(name, String.valueOf(e.getMessage()));
        }
      }
    }
    facts.sort(Comparator.comparing(Fact::time));
  }

  /** Returns events that open a step for each fact. */
  List<Event> ticks() {
    return facts.stream().<Event>map(fact -> new Tick(fact.time())).toList();
  }

  @Override
  public String name() {
    return "given facts";
  }

  @Override
  public Analysis start(Site site, State state, @Nullable Path model) {
    Deque<Fact> waiting = new ArrayDeque<>(facts);
    return new Analysis() {
      @Override
      public void observe(Event event, Step step) {}

      @Override
      public void measure(Step step, Consumer<Fact> given) {
        while (nextDue() <= step.second()) {
          given.accept(waiting.remove());
        }
      }

      @Override
      public long nextDue() {
        return waiting.isEmpty() ? Long.MAX_VALUE : waiting.element().time().getEpochSecond();
      }
    };
  }

  private static Object build(Class<?> type, Section fields) throws ReflectiveOperationException {
    RecordComponent[] components = type.getRecordComponents();
    Object[] values = new Object[components.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = value(components[i].getGenericType(), fields, components[i].getName());
    }
    return type.getDeclaredConstructor(
            Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new))
        .newInstance(values);
  }

  private static @Nullable Object value(Type type, Section fields, String name)
      throws ReflectiveOperationException {
    if (type instanceof ParameterizedType generic) {
      if (generic.getRawType() == Map.class) {
        return Map.of();
      }
      List<@Nullable Object> items = new ArrayList<>();
      fields
          .list(name, String::strip)
          .forEach(text -> items.add(parse((Class<?>) generic.getActualTypeArguments()[0], text)));
      return generic.getRawType() == Set.class ? new LinkedHashSet<>(items) : items;
    }
    Class<?> plain = (Class<?>) type;
    return plain.isRecord() && !PARSERS.containsKey(plain)
        ? build(plain, fields.section(name))
        : parse(plain, fields.text(name).orElse(""));
  }

  private static @Nullable Object parse(Class<?> type, String text) {
    if (type.isEnum()) {
      return Stream.of(type.getEnumConstants())
          .filter(constant -> text.isEmpty() || constant.toString().equalsIgnoreCase(text))
          .findFirst()
          .orElseThrow(() ->
              new IllegalArgumentException(Words.quoted(text) + " is no " + type.getSimpleName()));
    }
    Function<String, Object> parser = PARSERS.get(type == Integer.class ? int.class : type);
    return parser == null ? null : parser.apply(text);
  }
}
