package org.netverdict.ml.situation;

import java.util.Map;
import java.util.function.Consumer;
import org.netverdict.core.Address;
import org.netverdict.core.SeriesPoint;
import org.netverdict.core.analysis.Note;
import org.netverdict.core.analysis.Share;
import org.netverdict.core.analysis.Step;
import org.netverdict.core.facts.Fact;

/** Where the work on single hosts hands over what crosses cells. */
interface SiteLink {
  /** Tells whether this pipeline judges the host. */
  boolean owns(Address host);

  /** Tells whether this pipeline sees every alert of the site. */
  boolean seesAll();

  void pass(Note note, Step step);

  /**
   * Takes these hosts' part of the network's point for a minute.
   *
   * @param resting their part in later minutes for which none is given
   */
  void chart(SeriesPoint point, Map<String, Double> resting, Step step);

  /** Gives the facts that the notes have led to, if they are made in this pipeline. */
  void measure(Step step, Consumer<Fact> facts);

  /** The whole site in one pipeline. */
  record Local(SiteSituation site) implements SiteLink {
    @Override
    public boolean owns(Address host) {
      return true;
    }

    @Override
    public boolean seesAll() {
      return true;
    }

    @Override
    public void pass(Note note, Step step) {
      site.observe(note, step);
    }

    @Override
    public void chart(SeriesPoint point, Map<String, Double> resting, Step step) {
      step.chart(point);
    }

    @Override
    public void measure(Step step, Consumer<Fact> facts) {
      site.measure(step, facts);
    }
  }

  /** One partition of a cluster. */
  record Partition(Share share) implements SiteLink {
    @Override
    public boolean owns(Address host) {
      return share.owns(host);
    }

    @Override
    public boolean seesAll() {
      return false;
    }

    @Override
    public void pass(Note note, Step step) {
      share.pass(note);
    }

    @Override
    public void chart(SeriesPoint point, Map<String, Double> resting, Step step) {
      share.pass(new SiteSituation.Part(step.time(), share.part(), point, resting));
    }

    @Override
    public void measure(Step step, Consumer<Fact> facts) {}
  }
}
