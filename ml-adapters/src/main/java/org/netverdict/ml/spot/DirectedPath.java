package org.netverdict.ml.spot;

import java.util.Comparator;
import org.netverdict.core.Subject;
import org.netverdict.core.event.TcpSample;
import org.netverdict.core.facts.PathFinding;

/** A path in one direction. */
public record DirectedPath(Subject client, Subject server, boolean upload)
    implements Comparable<DirectedPath> {
  private static final Comparator<DirectedPath> ORDER =
      Comparator.comparing(DirectedPath::client)
          .thenComparing(DirectedPath::server)
          .thenComparing(DirectedPath::upload);

  public static DirectedPath of(TcpSample sample) {
    return new DirectedPath(sample.client(), sample.server(), sample.upload());
  }

  public static DirectedPath of(PathFinding finding) {
    return new DirectedPath(finding.subject(), finding.server(), finding.upload());
  }

  @Override
  public int compareTo(DirectedPath other) {
    return ORDER.compare(this, other);
  }
}
