package org.netverdict.app.scan;

import java.util.List;
import org.netverdict.app.rescan.RescanList;
import org.netverdict.core.Verdict;
import org.netverdict.core.output.Output;

/** Feeds the rescan list from the verdicts of a cluster, whichever member reached them. */
record RescanOutput(RescanList list) implements Output {
  @Override
  public void check() {}

  @Override
  public List<Refusal> deliver(List<Verdict> verdicts) {
    list.accept(verdicts);
    list.save();
    return List.of();
  }

  @Override
  public void close() {}
}
