package org.netverdict.ml.network;

import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weka.classifiers.AbstractClassifier;
import weka.core.Capabilities;
import weka.core.Capabilities.Capability;
import weka.core.Instance;
import weka.core.Instances;
import weka.core.Option;
import weka.core.Randomizable;
import weka.core.Utils;
import weka.core.WeightedInstancesHandler;

/**
 * A feed-forward classifier with min-max scaling, ReLU units, Xavier's initialisation, dropout, a
 * softmax output and Adam. The defaults are those of the problem-spot paper: three layers of 256,
 * 5,000 steps at a rate of 0.01, keeping 0.7 of the units. Over two classes the softmax equals a
 * single sigmoid unit.
 *
 * <p>The same data and seed give the same network. Once trained, it may be shared between threads.
 */
public final class ReluNetwork extends AbstractClassifier
    implements Randomizable, WeightedInstancesHandler {
  private static final long serialVersionUID = 1;

  private int[] hidden = {256, 256, 256};
  private double learningRate = 0.01;
  private double keep = 0.7;
  private int steps = 5000;
  private int rowsPerStep = 128;
  private boolean decay;
  private int seed = 1;

  private @Nullable MinMaxScale scale;
  private Layer[] layers = {};

  /** Sets the size of each hidden layer. */
  public ReluNetwork hidden(int... sizes) {
    require(Arrays.stream(sizes).allMatch(size -> size > 0), "-H needs sizes above 0");
    hidden = sizes.clone();
    return this;
  }

  /** Sets Adam's learning rate. */
  public ReluNetwork learningRate(double rate) {
    require(rate > 0, "-L needs a rate above 0");
    learningRate = rate;
    return this;
  }

  /** Sets the chance that dropout keeps a unit; 1 turns dropout off. */
  public ReluNetwork keep(double probability) {
    require(probability > 0 && probability <= 1, "-K needs a share above 0 and up to 1");
    keep = probability;
    return this;
  }

  /** Sets the number of Adam steps and the rows drawn for each. */
  public ReluNetwork steps(int count, int rows) {
    require(count > 0 && rows > 0, "-N and -B need counts above 0");
    steps = count;
    rowsPerStep = rows;
    return this;
  }

  /** Lets the learning rate fall evenly to zero over the training. */
  public ReluNetwork decay(boolean enabled) {
    decay = enabled;
    return this;
  }

  @Override
  public void setSeed(int value) {
    seed = value;
  }

  @Override
  public int getSeed() {
    return seed;
  }

  @Override
  public void buildClassifier(Instances all) throws Exception {
    getCapabilities().testWithFail(all);
    Instances data = new Instances(all);
    data.deleteWithMissingClass();
    MinMaxScale fitted = new MinMaxScale(data);
    Random random = new Random(seed);
    layers = new Layer[hidden.length + 1];
    for (int i = 0; i < layers.length; i++) {
      int inputs = i == 0 ? data.numAttributes() - 1 : hidden[i - 1];
      layers[i] = new Layer(inputs, i < hidden.length ? hidden[i] : data.numClasses(), random);
    }
    descend(data, data.stream().map(fitted::apply).toList(), random);
    scale = fitted;
  }

  private void descend(Instances data, List<float[]> rows, Random random) {
    double[] weightUpTo = data.stream().mapToDouble(Instance::weight).toArray();
    for (int i = 1; i < weightUpTo.length; i++) {
      weightUpTo[i] += weightUpTo[i - 1];
    }
    Backpropagation batch = new Backpropagation(layers, keep, seed);
    List<Adam> optimisers = Arrays.stream(layers).map(Adam::new).toList();
    for (int step = 0; step < steps; step++) {
      batch.startBatch();
      for (int i = 0; i < rowsPerStep; i++) {
        double drawn = random.nextDouble() * weightUpTo[weightUpTo.length - 1];
        int found = Arrays.binarySearch(weightUpTo, drawn);
        int row = found < 0 ? -found - 1 : found;
        batch.add(rows.get(row), (int) data.get(row).classValue());
      }
      double rate = decay ? learningRate * (steps - step) / steps : learningRate;
      for (int i = 0; i < layers.length; i++) {
        optimisers.get(i).step(batch.gradient(i), rowsPerStep, rate);
      }
    }
  }

  @Override
  public double[] distributionForInstance(Instance row) {
    if (scale == null) {
      throw new IllegalStateException("the network has not been trained");
    }
    float[] units = scale.apply(row);
    for (int i = 0; i < layers.length - 1; i++) {
      units = layers[i].apply(units);
      Layer.rectify(units);
    }
    return Layer.softmax(layers[layers.length - 1].apply(units));
  }

  @Override
  public Capabilities getCapabilities() {
    Capabilities capabilities = new Capabilities(this);
    capabilities.enable(Capability.NUMERIC_ATTRIBUTES);
    capabilities.enable(Capability.MISSING_VALUES);
    capabilities.enable(Capability.NOMINAL_CLASS);
    capabilities.enable(Capability.MISSING_CLASS_VALUES);
    return capabilities;
  }

  @Override
  public Enumeration<Option> listOptions() {
    return Collections.enumeration(
        List.of(
            new Option("\tHidden layer sizes (256,256,256).", "H", 1, "-H <sizes>"),
            new Option("\tLearning rate (0.01).", "L", 1, "-L <rate>"),
            new Option("\tShare of units that dropout keeps (0.7).", "K", 1, "-K <share>"),
            new Option("\tSteps (5000).", "N", 1, "-N <count>"),
            new Option("\tRows in a step (128).", "B", 1, "-B <count>"),
            new Option("\tSeed (1).", "S", 1, "-S <seed>"),
            new Option("\tLet the learning rate fall to zero.", "D", 0, "-D")));
  }

  @Override
  public void setOptions(String[] options) throws Exception {
    String sizes = option('H', options, hiddenSizes());
    hidden(Arrays.stream(sizes.split(",", -1)).mapToInt(Integer::parseInt).toArray());
    learningRate(Double.parseDouble(option('L', options, learningRate)));
    keep(Double.parseDouble(option('K', options, keep)));
    steps(
        Integer.parseInt(option('N', options, steps)),
        Integer.parseInt(option('B', options, rowsPerStep)));
    setSeed(Integer.parseInt(option('S', options, seed)));
    decay(Utils.getFlag('D', options));
  }

  @Override
  public String[] getOptions() {
    String text = "-H " + hiddenSizes() + " -L " + learningRate + " -K " + keep + " -N " + steps;
    return (text + " -B " + rowsPerStep + " -S " + seed + (decay ? " -D" : "")).split(" ", -1);
  }

  @Override
  public String toString() {
    return "ReluNetwork " + String.join(" ", getOptions());
  }

  private String hiddenSizes() {
    return Arrays.stream(hidden).mapToObj(Integer::toString).collect(Collectors.joining(","));
  }

  private static String option(char flag, String[] options, Object otherwise) throws Exception {
    String value = Utils.getOption(flag, options);
    return value.isEmpty() ? otherwise.toString() : value;
  }

  private static void require(boolean condition, String remedy) {
    if (!condition) {
      throw new IllegalArgumentException(remedy);
    }
  }
}
