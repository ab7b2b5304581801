package org.netverdict.routes.delivery;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.netverdict.core.config.Section;
import org.netverdict.core.config.Values;
import org.netverdict.core.output.Output;
import org.netverdict.core.output.OutputType;
import org.netverdict.routes.Kinds;

/**
 * One of the configured outputs.
 *
 * @param kind the key that picked the output
 * @param address where it delivers, by which it is known after a renaming; may hold a secret
 * @param notifies whether each verdict is a message of its own, recorded as sent at once
 * @param mostPerMinute the limit on notifications, or 0 for none
 */
public record OutputSettings(
    String name,
    String kind,
    String address,
    Output output,
    VerdictFilter filter,
    boolean notifies,
    int mostPerMinute) {
  private static final int NOTIFICATIONS_PER_MINUTE = 20;

  /** Returns an output that no configuration names, and that takes verdicts in batches. */
  public static OutputSettings of(String name, String kind, Output output, VerdictFilter filter) {
    return new OutputSettings(name, kind, kind + " " + name, output, filter, false, 0);
  }

  /** Reads every output, reporting mistakes to the section. */
  public static List<OutputSettings> all(Section outputs, List<OutputType> types) {
    Map<String, OutputType> byKey = new TreeMap<>();
    types.forEach(type -> byKey.put(type.key(), type));
    List<OutputSettings> all = new ArrayList<>();
    for (String name : outputs.keys()) {
      Kinds.pick(outputs, name, byKey.keySet())
          .map(byKey::get)
          .ifPresent(type -> all.add(read(name, type, outputs.section(name))));
    }
    return all;
  }

  @Override
  public String toString() {
    return "output " + name;
  }

  private static OutputSettings read(String name, OutputType type, Section settings) {
    Output output = type.configure(settings);
    return new OutputSettings(
        name,
        type.key(),
        type.key() + settings.list(type.key(), text -> text),
        output,
        VerdictFilter.from(settings),
        type.notifies(),
        type.notifies()
            ? settings
                .get("max_per_minute", Values.integer(0, 100_000))
                .orElse(output.isReadByPeople() ? NOTIFICATIONS_PER_MINUTE : 0)
            : 0);
  }
}
