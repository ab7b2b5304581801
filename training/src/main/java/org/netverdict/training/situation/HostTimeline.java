package org.netverdict.training.situation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.netverdict.ml.situation.SituationModel;
import org.netverdict.ml.situation.Stage;
import org.netverdict.ml.situation.StageFilter;
import org.netverdict.ml.situation.Symbol;
import weka.core.Utils;

/** One host's steps through a scenario, as a model filters them. Long quiet spells are folded. */
final class HostTimeline {
  /**
   * One step, or many quiet ones.
   *
   * @param symbol the one with the largest share
   * @param truth the worst label in the step; with no labels, what the symbol stands for
   * @param times how many steps this stands for
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Moment(Symbol symbol, Stage truth, double[] belief, long times) {
    /** Returns the truth as far as the step's alerts could show it, which is what is learnt. */
    Stage visible() {
      return truth.reaches(symbol.ceiling) ? symbol.ceiling : truth;
    }
  }

  private static final Moment QUIET = quiet(1);

  final List<Moment> moments = new ArrayList<>();

  HostTimeline(List<Scenario.Entry> all, Scenario scenario, SituationModel model) {
    boolean byMinute = model.scale() == 0;
    List<Scenario.Entry> entries =
        byMinute
            ? all
            : all.stream().filter(entry -> entry.meaning().symbol() != Symbol.NOTHING).toList();
    StageFilter beliefs = new StageFilter();
    long previous = scenario.firstMinute - 1;
    for (int next = 0; next < entries.size(); ) {
      long gap = entries.get(next).minute() - previous;
      addQuiet(
          byMinute ? gap - 1 : gap >= StageFilter.LONGEST_STEP_MINUTES ? SituationModel.ORDERS : 0);
      Stage worst = Stage.GOOD;
      int first = next;
      do {
        Scenario.Entry entry = entries.get(next++);
        previous = entry.minute();
        beliefs.advance(model, previous);
        if (entry.meaning().symbol() != Symbol.NOTHING) {
          beliefs.add(model, entry.meaning(), 1);
        }
        worst = entry.label().reaches(worst) ? entry.label() : worst;
      } while (next < entries.size()
          && continues(entries.get(next).minute() - previous, next - first, model.scale()));
      Symbol symbol = Symbol.ALL.get(Utils.maxIndex(beliefs.shares()));
      moments.add(
          new Moment(symbol, scenario.labelled ? worst : symbol.ceiling, beliefs.now(model), 1));
    }
    addQuiet(byMinute ? scenario.lastMinute - previous : 0);
  }

  private static boolean continues(long gap, int alerts, int scale) {
    return scale == 0 ? gap == 0 : alerts < scale && gap < StageFilter.LONGEST_STEP_MINUTES;
  }

  /**
   * Keeps enough single steps at each end that every order and horizon sees the folded as quiet.
   */
  private void addQuiet(long steps) {
    int margin = SituationModel.ORDERS;
    if (steps <= 2L * margin) {
      moments.addAll(Collections.nCopies((int) steps, QUIET));
    } else {
      addQuiet(margin);
      moments.add(quiet(steps - 2L * margin));
      addQuiet(margin);
    }
  }

  private static Moment quiet(long times) {
    return new Moment(Symbol.NOTHING, Stage.GOOD, Stage.GOOD.certain(), times);
  }

  /** Returns the beliefs up to this step, newest first. */
  double[][] recent(int step) {
    double[][] recent = new double[SituationModel.ORDERS][];
    Arrays.setAll(recent, lag -> (step < lag ? QUIET : moments.get(step - lag)).belief());
    return recent;
  }

  int[] symbols() {
    return moments.stream().mapToInt(moment -> moment.symbol().index).toArray();
  }
}
