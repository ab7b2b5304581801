package org.netverdict.ml.spot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.netverdict.ml.model.Model;
import org.netverdict.ml.model.ModelException;
import org.netverdict.ml.model.Schema;

/** Turns a window into a model's input. Training and scoring both come here. */
@SuppressWarnings("ImmutableEnumChecker")
public enum SpotFeatures {
  RELATIVE(PathSignal.RELATIVE, true),
  PAPER(PathSignal.PAPER, false);

  public static final List<String> CLASSES = List.of("normal", "access", "core", "server");
  public static final int NORMAL = 0;
  static final int ACCESS = 1;
  static final int CORE = 2;
  static final int SERVER = 3;

  private static final List<String> STATISTICS = List.of("mean", "median", "max", "deviation");

  private final List<PathSignal> signals;
  private final boolean withContext;

  SpotFeatures(List<PathSignal> signals, boolean withContext) {
    this.signals = signals;
    this.withContext = withContext;
  }

  /** Returns the features that a model was trained on, or throws {@link ModelException}. */
  static SpotFeatures of(Model model) {
    return Stream.of(values())
        .filter(features -> features.schema().equals(model.card().schema()))
        .findFirst()
        .orElseThrow(() ->
            new ModelException(
                "the spot model reads other features than this version measures; train it again"
                    + " with \"model train spot\""));
  }

  public List<PathSignal> signals() {
    return signals;
  }

  public Schema schema() {
    List<String> names = new ArrayList<>();
    for (PathSignal signal : signals) {
      STATISTICS.forEach(statistic -> names.add(signal.name() + "." + statistic));
      if (withContext) {
        names.add(signal.name() + ".context");
      }
    }
    if (withContext) {
      WindowContext.FEATURES.forEach(feature -> names.add(feature.name()));
    }
    return new Schema(names, CLASSES);
  }

  /** Starts on the windows of one transfer, which must not change while they are read. */
  public Windows windows(Transfer transfer, boolean upload, PathHistory.Usual usual) {
    return new Windows(transfer, upload, usual);
  }

  /** Works out each reading's signals once, however many windows overlap on it. */
  public final class Windows {
    private final Transfer transfer;
    private final boolean upload;
    private final PathHistory.Usual usual;
    private final IdentityHashMap<PathReading, double[]> known = new IdentityHashMap<>();

    private Windows(Transfer transfer, boolean upload, PathHistory.Usual usual) {
      this.transfer = transfer;
      this.upload = upload;
      this.usual = usual;
    }

    /** Returns the features of the window that ends with the reading of that index. */
    public double[] at(int end) {
      List<PathReading> window = transfer.span(end, Transfer.WINDOW_SECONDS);
      double[][] series = new double[window.size()][];
      Arrays.setAll(series, i -> known.computeIfAbsent(window.get(i), this::signalsOf));
      int each = STATISTICS.size() + (withContext ? 1 : 0);
      double[] features =
          new double[signals.size() * each + (withContext ? WindowContext.FEATURES.size() : 0)];
      for (int signal = 0; signal < signals.size(); signal++) {
        summarise(series, signal, features, signal * each);
      }
      if (withContext) {
        addContext(transfer.span(end, Transfer.CONTEXT_SECONDS), features, each);
      }
      return features;
    }

    private void addContext(List<PathReading> readings, double[] features, int each) {
      WindowContext context = new WindowContext(readings, upload, usual);
      double[] means = signalsOf(context.mean);
      for (int signal = 0; signal < means.length; signal++) {
        features[signal * each + each - 1] = means[signal];
      }
      int at = means.length * each;
      for (WindowContext.Feature feature : WindowContext.FEATURES) {
        features[at++] = feature.value().applyAsDouble(context);
      }
    }

    private double[] signalsOf(PathReading reading) {
      double[] values = new double[signals.size()];
      Arrays.setAll(values, i -> signals.get(i).value().applyAsDouble(reading, usual));
      return values;
    }
  }

  /** Keeps a window's few values in order, at a fraction of the cost of a general sort. */
  private static void insert(double[] sorted, int count, double value) {
    int at = count;
    for (; at > 0 && sorted[at - 1] > value; at--) {
      sorted[at] = sorted[at - 1];
    }
    sorted[at] = value;
  }

  private static void summarise(double[][] series, int signal, double[] features, int at) {
    double[] values = new double[series.length];
    int count = 0;
    double sum = 0;
    for (double[] reading : series) {
      if (!Double.isNaN(reading[signal])) {
        insert(values, count++, reading[signal]);
        sum += reading[signal];
      }
    }
    if (count == 0) {
      Arrays.fill(features, at, at + STATISTICS.size(), Double.NaN);
      return;
    }

    double mean = sum / count;
    double squares = 0;
    for (int i = 0; i < count; i++) {
      squares += (values[i] - mean) * (values[i] - mean);
    }
    features[at] = mean;
    features[at + 1] = (values[(count - 1) / 2] + values[count / 2]) / 2;
    features[at + 2] = values[count - 1];
    features[at + 3] = Math.sqrt(squares / count);
  }
}
