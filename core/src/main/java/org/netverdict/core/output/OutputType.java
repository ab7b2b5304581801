package org.netverdict.core.output;

import java.util.ServiceLoader;
import org.netverdict.core.config.Section;

/**
 * A kind of destination for verdicts, found by {@link ServiceLoader}. Stateless and cheap to load.
 */
public interface OutputType {
  /** Returns the key that picks it in the configuration, such as "file". */
  String key();

  /** Reads one output's settings, reporting mistakes to the section. Opens nothing yet. */
  Output configure(Section settings);

  /** Tells whether each verdict is a message of its own, so that their rate can be limited. */
  default boolean notifies() {
    return false;
  }
}
