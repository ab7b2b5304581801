package org.netverdict.ml.spot;

import java.util.Comparator;
import org.netverdict.core.Subject;
import org.netverdict.core.event.TcpSample;
import org.netverdict.core.facts.PathFinding;

/** A path in one direction. */
record Route(Subject client, Subject server, boolean upload) implements Comparable<Route> {
  private static final Comparator<Route> ORDER =
      Comparator.comparing(Route::client).thenComparing(Route::server).thenComparing(Route::upload);

  static Route of(TcpSample sample) {
    return new Route(sample.client(), sample.server(), sample.upload());
  }

  static Route of(PathFinding finding) {
    return new Route(finding.subject(), finding.server(), finding.upload());
  }

  @Override
  public int compareTo(Route other) {
    return ORDER.compare(this, other);
  }
}
