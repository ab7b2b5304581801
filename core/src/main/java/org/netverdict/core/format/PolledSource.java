package org.netverdict.core.format;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.ServiceLoader;
import org.netverdict.core.config.Section;

/**
 * A store of messages that is asked, again and again, for what is new. One thread calls it. It
 * connects at first use and again after a failure. No message of its own holds a secret.
 */
public interface PolledSource extends Closeable {
  /** A kind of source, found by {@link ServiceLoader}. Stateless and cheap to load. */
  interface Type {
    /** Returns the key that picks it among the inputs, such as "elasticsearch". */
    String key();

    /** Reads one input's settings, reporting mistakes to the section. Opens nothing yet. */
    PolledSource configure(Section settings);
  }

  /**
   * The next messages, each a sensor's line or a JSON document.
   *
   * @param ids by which each message can be found at the source
   * @param cursor what to ask with next; it is saved, and must still work after a restart
   * @param more whether further messages are there already
   */
  record Page(List<byte[]> messages, List<String> ids, String cursor, boolean more) {}

  /**
   * Returns what follows the cursor, each message once. Empty text is the first cursor.
   *
   * @throws IOException if trying later may help; its message is one clear sentence
   */
  Page next(String cursor) throws IOException;

  /** Says what the last call could not read although it went on, or gives empty text. */
  default String warning() {
    return "";
  }

  /** Says what it reads, with no secret. The same settings give the same text. */
  @Override
  String toString();
}
