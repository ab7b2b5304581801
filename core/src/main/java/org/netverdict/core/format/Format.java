package org.netverdict.core.format;

import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.ServiceLoader;

/**
 * A kind of input, found by {@link ServiceLoader}. It knows nothing of how its bytes arrive.
 * Implementations are stateless and cheap to load; each reader and decoder serves one thread.
 */
public interface Format {
  /** How many bytes, at most, {@link #recognise} is shown. */
  int HEAD_BYTES = 64 * 1024;

  /** What a file's last bytes say about its writer. */
  enum Ending {
    FINISHED,
    UNFINISHED,
    UNKNOWN
  }

  /** Returns the value of {@code --format} that picks this. */
  String name();

  /** Says from 0 (no) to 100 (certain) how well an input's first bytes fit. Never throws. */
  int recognise(byte[] head, ReadOptions options);

  /**
   * Returns a decoder for input that arrives bit by bit, or nothing if only whole documents make
   * sense.
   */
  Optional<Decoder> decoder(Source source);

  /** Reads a whole file or message. The caller closes the stream. */
  default EventReader reader(InputStream in, Source source) throws IOException {
    return new DecodingReader(in, decoder(source).orElseThrow(), source);
  }

  /** Tells from a file's last bytes whether more is to come. Never throws. */
  default Ending ending(byte[] tail) {
    return Ending.UNKNOWN;
  }
}
