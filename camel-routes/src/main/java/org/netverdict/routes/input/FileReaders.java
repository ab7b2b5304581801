package org.netverdict.routes.input;

import java.nio.file.Path;
import java.util.function.Consumer;
import org.netverdict.core.format.EventReader;
import org.netverdict.core.format.ReadOptions;
import org.netverdict.core.format.Rejection;
import org.netverdict.core.state.State;

/** Opens whole files in the way that {@code analyze} does. A failure becomes a rejection. */
public interface FileReaders {
  EventReader open(Path file, ReadOptions options, State state, Consumer<Rejection> rejections);
}
