package org.netverdict.ml.ddos;

import org.netverdict.core.facts.Fact;
import org.netverdict.core.facts.FloodFinding;
import org.netverdict.core.facts.FloodForecast;
import org.netverdict.core.facts.FloodLull;
import org.netverdict.core.facts.FloodSender;

/** A fact that is put to the rules, with what is needed to act on their answer. */
sealed interface Question {
  Fact fact();

  /** Is this window of flows an attack? */
  record OfWindow(FloodFinding fact, FlowSurge rise, TargetWindows target, FlowWindow window)
      implements Question {}

  /** Is this row of counts an attack? */
  record OfRow(FloodFinding fact, Surge surge, CountFeatures row) implements Question {}

  /** Is this home host sending a flood? */
  record OfSender(FloodSender fact, Surge part) implements Question {}

  /** Is this attack over? */
  record OfLull(FloodLull fact, Attack attack) implements Question {}

  /** Is an attack to be expected? Nothing depends on the answer. */
  record OfForecast(FloodForecast fact) implements Question {}
}
