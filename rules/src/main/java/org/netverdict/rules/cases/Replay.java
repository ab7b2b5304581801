package org.netverdict.rules.cases;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.netverdict.core.Results;
import org.netverdict.core.event.Event;
import org.netverdict.core.format.EventReader;
import org.netverdict.core.pipeline.Pipeline;

/** Takes finite input through one or more pipelines, with no output. */
public final class Replay {
  private Replay() {}

  /** Gives each pipeline every event, and hands its results to its own consumer. */
  public static void run(EventReader input, Map<Pipeline, Consumer<Results>> pipelines)
      throws IOException {
    for (boolean more = true; more; ) {
      List<Event> batch = new ArrayList<>();
      more = input.read(batch);
      pipelines.forEach((pipeline, results) -> results.accept(pipeline.accept(batch)));
    }
    pipelines.forEach((pipeline, results) -> results.accept(pipeline.finish()));
  }
}
