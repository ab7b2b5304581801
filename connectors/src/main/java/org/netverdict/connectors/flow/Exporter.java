package org.netverdict.connectors.flow;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.format.Reading;

/**
 * What one observation domain of one exporter has announced, and its data that awaits a template.
 */
final class Exporter {
  private static final String WAITING = "template-less data set";
  private static final Duration LONGEST_WAIT = Duration.ofHours(1);

  /** A data set with the header fields that its times need. The uptime is -1 in IPFIX. */
  static final class DataSet {
    int templateId;
    long exportSecond;
    long uptime;
    byte[] data = {};
    int start;
    int end;

    /** The account in which this counts as passed over until its template comes. */
    transient @Nullable Reading countedIn;
  }

  final Map<Integer, Template> templates = new HashMap<>();
  final Sampling sampling = new Sampling();
  final ArrayDeque<DataSet> waiting = new ArrayDeque<>();

  /** When an IPFIX exporter started, which its uptimes count from; 0 if it has not said. */
  long bootMillis;

  /** Returns an exporter that starts from what this one knows, and takes over its waiting data. */
  Exporter successor() {
    Exporter next = new Exporter();
    next.templates.putAll(templates);
    next.sampling.copyFrom(sampling);
    next.waiting.addAll(waiting);
    next.bootMillis = bootMillis;
    waiting.clear();
    return next;
  }

  /** Keeps a set until its template comes. If there is no room, the oldest gives way. */
  void hold(DataSet set, boolean room, Reading reading) {
    set.data = Arrays.copyOfRange(set.data, set.start, set.end);
    set.start = 0;
    set.end = set.data.length;
    set.countedIn = reading;
    reading.skip(WAITING, 1);
    waiting.add(set);
    for (int freed = 0; !room && freed < set.end; ) {
      freed += waiting.remove().end;
    }
    while (!waiting.isEmpty()
        && set.exportSecond - waiting.element().exportSecond > LONGEST_WAIT.toSeconds()) {
      waiting.remove();
    }
  }

  /** Removes and returns the waiting sets whose template is now known. */
  List<DataSet> release() {
    List<DataSet> ready =
        waiting.stream().filter(set -> templates.containsKey(set.templateId)).toList();
    waiting.removeIf(set -> templates.containsKey(set.templateId));
    for (DataSet set : ready) {
      if (set.countedIn != null) {
        set.countedIn.skip(WAITING, -1);
      }
    }
    return ready;
  }

  long announcedWeight() {
    return sampling.weight() + templates.values().stream().mapToLong(Template::weight).sum();
  }

  long waitingWeight() {
    return waiting.stream().mapToLong(set -> 64 + set.end).sum();
  }
}
