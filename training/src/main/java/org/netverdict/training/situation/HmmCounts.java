package org.netverdict.training.situation;

import java.util.List;
import java.util.stream.Stream;
import org.netverdict.ml.situation.Hmm;
import org.netverdict.ml.situation.SituationModel;
import org.netverdict.ml.situation.Stage;
import org.netverdict.ml.situation.Symbol;

/**
 * Expected transitions of each order, and emissions. They start from a prior that names the states.
 */
final class HmmCounts {
  /** As if each symbol had been seen this often, alone, in the state that it stands for. */
  private static final double EPISODES = 20;

  private static final double MISTAKES = 0.05;

  /**
   * The most false alarms of a symbol that are learnt, as a share of its true ones. The table of
   * alert kinds says what an alert means; data may temper that, but not overrule it.
   */
  private static final double MOST_FALSE = 0.1;

  private static final double QUIET_STEPS = 10_000;

  final double[][][] moves = new double[SituationModel.ORDERS][Stage.COUNT][Stage.COUNT];
  final double[][] emitted = new double[Stage.COUNT][Symbol.COUNT];

  HmmCounts() {
    for (Symbol symbol : Symbol.ALL) {
      int meant = symbol.ceiling.index;
      double episodes = symbol == Symbol.NOTHING ? QUIET_STEPS : EPISODES;
      for (int state = 0; state <= meant; state++) {
        emitted[state][symbol.index] = state == meant ? episodes : MISTAKES;
      }
      for (double[][] order : moves) {
        order[0][meant] += episodes;
        order[meant][0] += episodes;
        for (double[] from : order) {
          from[meant]++;
        }
      }
    }
  }

  /** Counts what the labels say. */
  static HmmCounts ofLabels(List<HostTimeline> timelines) {
    HmmCounts counts = new HmmCounts();
    for (HostTimeline timeline : timelines) {
      counts.add(
          timeline,
          timeline.moments.stream()
              .map(moment -> moment.visible().certain())
              .toArray(double[][]::new),
          1);
    }
    return counts;
  }

  /** Counts what a model expects, which is the first half of a Baum-Welch round. */
  static HmmCounts expected(List<HostTimeline> timelines, Hmm hmm) {
    HmmCounts counts = new HmmCounts();
    for (HostTimeline timeline : timelines) {
      Hmm.Smoothed smoothed = hmm.smooth(timeline.symbols());
      counts.add(timeline, smoothed.states(), 2);
      addTo(counts.moves[0], smoothed.moves(), 1);
      counts.moves[0][0][0] +=
          (double) timeline.moments.stream().mapToLong(moment -> moment.times() - 1).sum();
    }
    return counts;
  }

  private void add(HostTimeline timeline, double[][] states, int firstOrder) {
    for (int step = 0; step < states.length; step++) {
      HostTimeline.Moment moment = timeline.moments.get(step);
      for (int from = 0; from < Stage.COUNT; from++) {
        double weight = states[step][from] * moment.times();
        emitted[from][moment.symbol().index] += weight;
        for (int order = firstOrder;
            order <= moves.length && step + order < states.length;
            order++) {
          for (int to = 0; to < Stage.COUNT; to++) {
            moves[order - 1][from][to] += weight * states[step + order][to];
          }
        }
      }
    }
  }

  static void addTo(double[][] sum, double[][] terms, double factor) {
    for (int row = 0; row < sum.length; row++) {
      for (int column = 0; column < sum[row].length; column++) {
        sum[row][column] += factor * terms[row][column];
      }
    }
  }

  double[][] transitions(int order) {
    return rows(moves[order - 1]);
  }

  Hmm hmm() {
    double[][] tempered = Stream.of(emitted).map(double[]::clone).toArray(double[][]::new);
    for (Symbol symbol : Symbol.ALL) {
      double most = MOST_FALSE * emitted[symbol.ceiling.index][symbol.index];
      for (int state = 0; state < symbol.ceiling.index; state++) {
        tempered[state][symbol.index] =
            Math.min(most / symbol.ceiling.index, emitted[state][symbol.index]);
      }
    }
    return new Hmm(transitions(1), rows(tempered));
  }

  private static double[][] rows(double[][] counts) {
    return Stream.of(counts)
        .map(row -> SituationModel.normalise(row.clone()))
        .toArray(double[][]::new);
  }
}
