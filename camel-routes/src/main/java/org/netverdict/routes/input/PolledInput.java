package org.netverdict.routes.input;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.UserError;
import org.netverdict.core.event.Event;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.format.PolledSource;
import org.netverdict.core.merge.Feed;
import org.netverdict.routes.Threads;

/** Asks a source, such as an Elasticsearch index, for what is new. Its cursor is in the state. */
final class PolledInput implements Transport, Feed {
  private static final Duration BETWEEN_POLLS = Duration.ofMillis(500);
  private static final Duration AFTER_FAILURE = Duration.ofSeconds(5);

  static final class SavedCursor {
    String cursor = "";
  }

  private final String kind;
  private final PolledSource source;
  private final BlockingQueue<PolledSource.Page> pages = new ArrayBlockingQueue<>(2);
  private SavedCursor place = new SavedCursor();
  private @Nullable MessageDecoder decoder;
  private @Nullable Thread thread;
  private final NewFeeds feeds = new NewFeeds();
  private boolean behind = true;
  private volatile boolean failing;

  PolledInput(String kind, PolledSource source) {
    this.kind = kind;
    this.source = source;
  }

  @Override
  public String describe() {
    return kind;
  }

  @Override
  public String identity() {
    return kind + " " + source;
  }

  @Override
  public void open(InputContext context) {
    place = context.state().single(kind, 1, SavedCursor.class, SavedCursor::new);
    decoder = new MessageDecoder(context);
    feeds.add(this);
    String cursor = place.cursor;
    thread = Threads.start("poll " + context.account().name(), () -> poll(cursor, context));
  }

  @Override
  public List<Feed> newFeeds() {
    return feeds.take();
  }

  @Override
  public String name() {
    return "";
  }

  @Override
  public Origin origin() {
    return Origin.STORED;
  }

  @Override
  public Supply read(List<Event> into) {
    PolledSource.Page page = pages.poll();
    if (page != null) {
      Instant now = Instant.now();
      for (int i = 0; i < page.messages().size(); i++) {
        int first = into.size();
        requireNonNull(decoder).decodeBody(page.messages().get(i), null, now, into);
        IdsAlert.Origin origin = new IdsAlert.Origin(page.ids().get(i), 0);
        into.subList(first, into.size())
            .replaceAll(event -> event instanceof IdsAlert alert ? alert.readAt(origin) : event);
      }
      place.cursor = page.cursor();
      behind = page.more();
      if (!page.messages().isEmpty()) {
        return Supply.MORE;
      }
    }
    return behind && !failing ? Supply.AWAITED : Supply.IDLE;
  }

  @Override
  public void close() {
    if (thread != null) {
      thread.interrupt();
    }
  }

  private void poll(String first, InputContext context) {
    try (source) {
      for (String cursor = first; !Thread.currentThread().isInterrupted(); ) {
        cursor = fetch(cursor, context);
      }
    } catch (IOException e) {
      context.account().note("did not close cleanly: " + UserError.reason(e));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private String fetch(String cursor, InputContext context) throws InterruptedException {
    try {
      PolledSource.Page page = source.next(cursor);
      failing = false;
      context.account().trouble(source.warning());
      pages.put(page);
      context.wake().run();
      Thread.sleep(page.more() ? 0 : BETWEEN_POLLS.toMillis());
      return page.cursor();
    } catch (IOException | RuntimeException e) {
      if (!Thread.currentThread().isInterrupted()) {
        failing = true;
        context.account().trouble(Objects.requireNonNullElse(e.getMessage(), e.toString()));
      }
      Thread.sleep(AFTER_FAILURE.toMillis());
      return cursor;
    }
  }
}
