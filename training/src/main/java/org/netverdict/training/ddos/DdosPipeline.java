package org.netverdict.training.ddos;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.netverdict.core.Results;
import org.netverdict.core.Site;
import org.netverdict.core.Verdict;
import org.netverdict.core.event.Event;
import org.netverdict.core.pipeline.Pipeline;
import org.netverdict.core.rule.RuleSet;
import org.netverdict.core.state.State;
import org.netverdict.ml.ddos.DdosType;
import org.netverdict.ml.ddos.FloodScorer;
import org.netverdict.ml.model.ModelException;

/** A blank pipeline with the ddos analysis alone. */
final class DdosPipeline {
  private DdosPipeline() {}

  static Pipeline start(FloodScorer scorer, RuleSet rules) {
    return new Pipeline(
        Site.DEFAULT, State.inMemory(), rules, Map.of(), List.of(new DdosType(scorer)));
  }

  static List<Verdict> judge(List<? extends Event> events, FloodScorer scorer, RuleSet rules) {
    Pipeline pipeline = start(scorer, rules);
    return Stream.of(pipeline.accept(events), pipeline.finish())
        .flatMap(results -> checked(results).verdicts().stream())
        .toList();
  }

  static Results checked(Results results) {
    if (!results.faults().isEmpty()) {
      throw new ModelException(
          "the analysis failed on this traffic: " + results.faults().getFirst());
    }
    return results;
  }
}
