package org.netverdict.ml.ddos;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.event.CountSample;
import org.netverdict.core.state.Migration;
import org.netverdict.core.state.StoreEditor;

/**
 * Takes the analysis's state from the first release on. Baselines, means, attacks and the flows yet
 * to be judged are kept. Open windows, which have been judged, are started anew by the next flows.
 */
public final class DdosMigrations implements Migration.Provider {
  private record HistoryV1(@Nullable Attack open, List<PastAttack> past) {}

  private record ExporterV1(long since, long last) {}

  @SuppressWarnings("UnusedVariable") // The migration reads it.
  private record RowsV1(List<CountSample> rows, long since, long last) {}

  private static final int ROW_V1 = 16;
  private static final int FLAGS_V1 = 4;
  private static final int UDP_SUM_V1 = 11;
  private static final int REFLECTION_SUM_V1 = 12;

  @Override
  public List<Migration> migrations() {
    return List.of(
        new Migration(
            "ddos/attacks", 1, store -> store.rewrite(HistoryV1.class, DdosMigrations::history)),
        new Migration(
            "*ddos/targets", 1, store -> store.rewrite(int[].class, DdosMigrations::widen)),
        new Migration(
            "*ddos/exporters",
            1,
            store -> store.rewrite(ExporterV1.class, DdosMigrations::exporter)),
        new Migration("ddos/rows", 1, store -> store.rewrite(RowsV1.class, DdosMigrations::rows)),
        Migration.unchanged("ddos/flow-profiles", 1),
        Migration.unchanged("ddos/count-profiles", 1),
        new Migration("ddos/watches", 1, StoreEditor::clear),
        new Migration("*ddos/partials", 1, DdosMigrations::partials),
        new Migration("*ddos/pending", 1, StoreEditor::clear));
  }

  private static void partials(StoreEditor store) throws IOException {
    for (var old : store.read(FloodTarget.class, FirstReleaseFlows.PartialV1.class).entrySet()) {
      store.put(old.getKey(), FirstReleaseFlows.convert(old.getKey(), old.getValue()));
    }
  }

  private static Attacks.AttackHistory history(HistoryV1 old) {
    Attacks.AttackHistory history = new Attacks.AttackHistory();
    history.past.addAll(old.past());
    if (old.open() != null) {
      history.open.add(old.open());
    }
    return history;
  }

  /** The old mean of UDP held answered traffic too, so it stands for both. */
  private static int[] widen(int[] old) {
    int[] rows = new int[old.length / ROW_V1 * TargetTable.ROW];
    for (int from = 0, to = 0; from < old.length; from += ROW_V1, to += TargetTable.ROW) {
      System.arraycopy(old, from, rows, to, ROW_V1);
      rows[to + FLAGS_V1] &= 3;
      rows[to + REFLECTION_SUM_V1] = old[from + UDP_SUM_V1];
    }
    return rows;
  }

  private static ExporterView exporter(ExporterV1 old) {
    ExporterView exporter = new ExporterView();
    exporter.coverage.add(old.last(), 0).since = Math.min(old.since(), old.last());
    return exporter;
  }

  private static CountScoring.WaitingRows rows(RowsV1 old) {
    CountScoring.WaitingRows waiting = new CountScoring.WaitingRows();
    waiting.rows.addAll(old.rows());
    waiting.coverage.add(old.last(), 0).since = old.since();
    return waiting;
  }
}
