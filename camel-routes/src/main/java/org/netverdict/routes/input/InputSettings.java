package org.netverdict.routes.input;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Function;
import org.netverdict.core.UserError;
import org.netverdict.core.config.Section;
import org.netverdict.core.config.Values;
import org.netverdict.core.format.Formats;
import org.netverdict.core.format.PolledSource;
import org.netverdict.core.format.ReadOptions;
import org.netverdict.routes.Kinds;

/**
 * One entry under {@code inputs}.
 *
 * @param kind the key that picked the transport
 * @param silentAfter the site's own limit on silence, if it set one
 */
public record InputSettings(
    String name,
    String kind,
    Transport transport,
    ReadOptions options,
    Optional<Duration> silentAfter) {

  /** Reads every input, reporting mistakes to the section. */
  public static List<InputSettings> all(Section inputs) {
    Map<String, Function<Section, Transport>> kinds = new LinkedHashMap<>();
    kinds.put("file", FollowedFiles::new);
    kinds.put("directory", DropFolder::new);
    kinds.put("udp", UdpListener::new);
    kinds.put("tcp", TcpListener::new);
    kinds.put("http", HttpListener::new);
    kinds.put("kafka", KafkaTopics::new);
    for (PolledSource.Type type : ServiceLoader.load(PolledSource.Type.class)) {
      kinds.put(type.key(), settings -> new PolledInput(type.key(), type.configure(settings)));
    }
    List<InputSettings> all = new ArrayList<>();
    for (String name : inputs.keys()) {
      Section settings = inputs.section(name);
      ReadOptions options = readOptions(settings);
      Optional<Duration> silentAfter = settings.get("silent_after", Values::duration);
      Kinds.pick(inputs, name, kinds.keySet())
          .ifPresent(kind ->
              all.add(
                  new InputSettings(
                      name,
                      kind,
                      requireNonNull(kinds.get(kind)).apply(settings),
                      options,
                      silentAfter)));
    }
    return all;
  }

  private static ReadOptions readOptions(Section settings) {
    ReadOptions options = ReadOptions.from(settings);
    try {
      Optional.ofNullable(options.format()).ifPresent(Formats::named);
    } catch (UserError e) {
      settings.problem("format", String.valueOf(e.getMessage()));
    }
    return options;
  }
}
