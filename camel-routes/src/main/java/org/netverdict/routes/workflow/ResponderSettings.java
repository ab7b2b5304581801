package org.netverdict.routes.workflow;

import java.util.Optional;
import org.netverdict.core.playbook.Responder;
import org.netverdict.core.playbook.ResponderKind;

/**
 * One of the configured responders.
 *
 * @param mostPerMinute the limit on messages and scans
 * @param feed where its blocks are served over HTTP
 */
public record ResponderSettings(
    String name,
    ResponderKind kind,
    Responder responder,
    int mostPerMinute,
    Optional<BlockFeed> feed) {
  @Override
  public String toString() {
    return "responder " + name;
  }
}
