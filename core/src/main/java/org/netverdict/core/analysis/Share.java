package org.netverdict.core.analysis;

import java.util.function.Consumer;
import java.util.function.Predicate;
import org.netverdict.core.Address;
import org.netverdict.core.Subject;

/**
 * The part of a site's work that one pipeline does. On one machine that is the whole of it.
 *
 * @param part tells the pipelines of one stage apart
 * @param owned the hosts, networks and named cells that this pipeline judges
 * @param next takes notes for the next stage, and copies them at once
 */
public record Share(Stage stage, int part, Predicate<Subject> owned, Consumer<Note> next) {
  public static final Share WHOLE = last(Stage.WHOLE);
  public static final Share SITE = last(Stage.SITE);

  /** Where a pipeline stands. In a cluster, events pass the last three in this order. */
  public enum Stage {
    WHOLE,
    /** In a collector. It sees all events of that collector's inputs, and fires no rule. */
    EDGE,
    /** In each partition. It sees every scan, and the alerts and counts of its own home hosts. */
    CELLS,
    /** Once. It sees all events but flows and counts, and correlates what all cells decided. */
    SITE
  }

  private static Share last(Stage stage) {
    return new Share(
        stage,
        0,
        subject -> true,
        note -> {
          throw new IllegalStateException("no stage follows " + stage);
        });
  }

  /** Tells whether what crosses cells is to be done here, and not passed on. */
  public boolean isSiteWide() {
    return stage == Stage.WHOLE || stage == Stage.SITE;
  }

  /** Tells whether the work of single cells is to be done here. */
  public boolean hasCells() {
    return stage == Stage.WHOLE || stage == Stage.CELLS;
  }

  public boolean owns(Subject subject) {
    return owned.test(subject);
  }

  public boolean owns(Address host) {
    return stage != Stage.CELLS || owned.test(Subject.of(host));
  }

  public void pass(Note note) {
    next.accept(note);
  }
}
