package org.netverdict.connectors.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.UserError;
import org.netverdict.core.event.Event;
import org.netverdict.core.format.EventReader;
import org.netverdict.core.format.Format;
import org.netverdict.core.format.Formats;
import org.netverdict.core.format.ReadOptions;
import org.netverdict.core.format.Reading;
import org.netverdict.core.format.Rejection;
import org.netverdict.core.format.Source;
import org.netverdict.core.state.State;

/**
 * One file, or standard input, in whatever format it turns out to be. It opens at the first read
 * and closes at its end. A failure is reported as a rejection and ends this input alone.
 */
public final class FileInput implements EventReader {
  public static final String STANDARD_INPUT = "-";

  private final String path;
  private final boolean named;
  private final ReadOptions options;
  private final State state;
  private final Reading reading;
  private final Map<String, long[]> counts = new TreeMap<>();
  private @Nullable InputStream stream;
  private @Nullable EventReader reader;
  private String format = "";
  private long bytesRead;
  private boolean failed;

  /**
   * Makes an input. One that the user did not name, but a folder held, may be of no known format.
   */
  FileInput(String path, boolean named, ReadOptions options, State state, Reading reading) {
    this.path = path;
    this.named = named;
    this.options = options;
    this.state = state;
    this.reading = reading;
  }

  @Override
  public boolean read(List<Event> into) throws IOException {
    int before = into.size();
    boolean more = false;
    try {
      if (stream == null) {
        reader = open();
      }
      more = reader != null && reader.read(into);
    } catch (IOException e) {
      fail("cannot be read: " + UserError.reason(e));
    } catch (UserError e) {
      fail(String.valueOf(e.getMessage()));
    }
    for (Event event : into.subList(before, into.size())) {
      counts.computeIfAbsent(event.kind(), kind -> new long[1])[0] += event.size();
    }
    if (!more && stream != null) {
      reader = null;
      stream.close();
      stream = InputStream.nullInputStream();
    }
    return more;
  }

  /**
   * Returns the earliest time among the first events, from a trial reading that reports nothing.
   */
  Instant peekStart(State scratch) throws IOException {
    List<Event> events = new ArrayList<>();
    if (Files.isRegularFile(Path.of(path))) {
      FileInput trial = new FileInput(path, named, options, scratch, new Reading(rejection -> {}));
      for (boolean more = true; more && events.isEmpty(); ) {
        more = trial.read(events);
      }
      if (trial.stream != null) {
        trial.stream.close();
      }
    }
    return events.stream().map(Event::time).min(Comparator.naturalOrder()).orElse(Instant.MIN);
  }

  private @Nullable EventReader open() throws IOException {
    boolean standard = path.equals(STANDARD_INPUT);
    Instant modified =
        standard ? Instant.now() : Files.getLastModifiedTime(Path.of(path)).toInstant();
    stream = new Counted(standard ? System.in : Files.newInputStream(Path.of(path)));
    InputStream content = new BufferedInputStream(stream);
    if (Arrays.equals(peek(content, 2), new byte[] {0x1f, (byte) 0x8b})) {
      stream =
          new Unpacked(
              new GZIPInputStream(content, 64 * 1024), () -> bytesRead, problem -> fail(problem));
      content = new BufferedInputStream(stream);
    }
    byte[] head = peek(content, Format.HEAD_BYTES);
    if (head.length < Format.HEAD_BYTES && new String(head, UTF_8).isBlank()) {
      format = "empty";
      return null;
    }
    if (head.length > 1 && Set.of("fffe", "feff").contains(HexFormat.of().formatHex(head, 0, 2))) {
      throw new UserError(
          "the text is UTF-16; save it as UTF-8, or convert it with: iconv -f UTF-16 -t UTF-8");
    }
    Optional<Format> chosen = Formats.choose(head, options);
    if (chosen.isEmpty()) {
      if (named) {
        String names = Formats.all().stream().map(Format::name).collect(Collectors.joining(", "));
        throw new UserError("the format was not recognised; name it with --format (" + names + ")");
      }
      return null;
    }
    format = chosen.get().name();
    return chosen
        .get()
        .reader(content, new Source(name(), modified, false, options, state, reading));
  }

  private static byte[] peek(InputStream in, int length) throws IOException {
    in.mark(length);
    byte[] head = in.readNBytes(length);
    in.reset();
    return head;
  }

  private void fail(String reason) {
    failed = true;
    // A reader's own message may already start with the place.
    Matcher placed =
        Pattern.compile("(" + Pattern.quote(name()) + "(?::\\d+)?): (.*)", Pattern.DOTALL)
            .matcher(reason);
    boolean hasPlace = placed.matches();
    reading.reject(
        new Rejection(
            hasPlace ? placed.group(1) : name(), hasPlace ? placed.group(2) : reason, new byte[0]));
  }

  public String name() {
    return path.equals(STANDARD_INPUT) ? "standard input" : path;
  }

  /** Returns the format's name, or empty text if none was found. */
  public String format() {
    return format;
  }

  /** Returns the number of records read so far, by kind of event. */
  public Map<String, Long> counts() {
    Map<String, Long> totals = new TreeMap<>();
    counts.forEach((kind, count) -> totals.put(kind, count[0]));
    return totals;
  }

  /** Tells whether nothing at all could be made of this input. */
  public boolean isUnusable() {
    return counts.isEmpty() && (failed || format.isEmpty());
  }

  boolean isPassedOver() {
    return !named && counts.isEmpty() && !failed && reader == null;
  }

  public Reading reading() {
    return reading;
  }

  long bytesRead() {
    return bytesRead;
  }

  /** Returns the file's size, or 0 where that is not known. */
  long size() {
    return path.equals(STANDARD_INPUT) ? 0 : Path.of(path).toFile().length();
  }

  private final class Counted extends FilterInputStream {
    Counted(InputStream in) {
      super(in);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      int count = in.read(buffer, offset, length);
      bytesRead += Math.max(count, 0);
      return count;
    }

    // GZIPInputStream stops between two members when this is 0, and a pipe opened by name cannot
    // tell.
    @Override
    public int available() {
      return 1;
    }
  }
}
