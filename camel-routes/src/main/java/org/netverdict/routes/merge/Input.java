package org.netverdict.routes.merge;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.camel.builder.RouteBuilder;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.UserError;
import org.netverdict.core.event.Event;
import org.netverdict.core.format.Rejection;
import org.netverdict.core.merge.Feed;
import org.netverdict.core.merge.Lane;
import org.netverdict.core.output.DeadLetter;
import org.netverdict.routes.Routes;
import org.netverdict.routes.input.InputAccount;
import org.netverdict.routes.input.InputContext;
import org.netverdict.routes.input.InputSettings;
import org.netverdict.routes.input.MessageDecoder;
import org.netverdict.routes.input.Transport;

/** A configured input while the service runs. For the service's thread. */
public final class Input {
  private record Arrival(Feed.Origin origin, List<Event> events) {}

  private final InputSettings settings;
  private final InputContext context;
  private final SensorClock clock;
  private final BiConsumer<String, Event> onTaken;
  private final Consumer<Arrival> route;
  private String eventKind;
  private @Nullable Instant lastEvent;
  private @Nullable MessageDecoder replays;
  private double lagSeconds;
  private long received;

  /** Takes what is shown each event, with the input's name, as it goes to be judged. */
  public Input(
      InputSettings settings,
      InputContext context,
      Routes routes,
      BiConsumer<String, Event> onTaken) {
    this.onTaken = onTaken;
    this.settings = settings;
    this.context = context;
    this.clock = new SensorClock(context.state());
    this.eventKind = settings.kind().equals("directory") ? "scan" : "";
    String uri = "direct:input-" + settings.name();
    routes.add(
        new RouteBuilder() {
          @Override
          public void configure() {
            from(uri)
                .routeId("input-" + settings.name())
                .errorHandler(noErrorHandler())
                .process()
                .body(Arrival.class, Input.this::correctTimes)
                .process()
                .body(Arrival.class, Input.this::count);
          }
        });
    this.route = routes.entrance(uri);
  }

  public void open() {
    try {
      transport().open(context);
    } catch (IOException e) {
      throw UserError.cannot(
          "open the input " + settings.name() + " (" + transport().describe() + ")", e);
    }
  }

  public InputSettings settings() {
    return settings;
  }

  public Transport transport() {
    return settings.transport();
  }

  public InputAccount account() {
    return context.account();
  }

  public SensorClock clock() {
    return clock;
  }

  /** Returns the kind of the last event, or empty text if nothing hints at it. */
  public String eventKind() {
    return eventKind;
  }

  public Optional<Instant> lastEvent() {
    return Optional.ofNullable(lastEvent);
  }

  /** Returns how many records have been read, whether or not they have been judged yet. */
  public long received() {
    return received;
  }

  /** Returns how old the newest event was when it was read. */
  public double lagSeconds() {
    return lagSeconds;
  }

  public boolean owns(DeadLetter letter) {
    return letter.verdict() == null
        && List.of(settings.name(), context.storedName()).contains(letter.origin());
  }

  /** Reads its own dead letters again and returns their events. A failure is a new letter. */
  public List<Event> replay(List<DeadLetter> letters) {
    List<Event> events = new ArrayList<>();
    for (DeadLetter letter : letters.stream().filter(this::owns).toList()) {
      if (letter.content().length > 0) {
        replays = replays != null ? replays : new MessageDecoder(context);
        replays.decodeBody(letter.content(), null, letter.time(), events);
      } else if (!transport().retry(letter.place(), context)) {
        account().reject(new Rejection(letter.place(), letter.reason(), letter.content()));
      }
    }
    return events;
  }

  /** Returns what corrects the times of a feed's events, and counts them. */
  Lane.Watcher watcher(Feed.Origin origin) {
    return new Lane.Watcher() {
      @Override
      public void arrived(List<Event> events) {
        route.accept(new Arrival(origin, events));
      }

      @Override
      public void taken(Event event) {
        account().judged(event.size());
        onTaken.accept(settings.name(), event);
      }
    };
  }

  private void correctTimes(Arrival arrival) {
    clock.correct(arrival.events(), arrival.origin(), Instant.now());
  }

  private void count(Arrival arrival) {
    List<Event> events = arrival.events();
    if (events.isEmpty()) {
      return;
    }
    Instant newest = Instant.MIN;
    for (Event event : events) {
      received += event.size();
      newest = event.time().isAfter(newest) ? event.time() : newest;
    }
    eventKind = events.getLast().kind();
    // A rotated file may be read after its successor.
    if (lastEvent == null || !newest.isBefore(lastEvent)) {
      lastEvent = newest;
      lagSeconds = Math.max(0, System.currentTimeMillis() - newest.toEpochMilli()) / 1000.0;
    }
  }
}
