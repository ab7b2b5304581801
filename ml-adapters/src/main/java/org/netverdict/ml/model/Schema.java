package org.netverdict.ml.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import weka.core.Attribute;
import weka.core.DenseInstance;
import weka.core.Instance;
import weka.core.Instances;

/** The numeric features a model reads and the classes it tells apart, both in order. */
public record Schema(List<String> features, List<String> classes) {
  public Schema {
    features = List.copyOf(features);
    classes = List.copyOf(classes);
  }

  /** Reads the schema back from a Weka data set. */
  public static Schema of(Instances header) {
    List<String> features =
        Collections.list(header.enumerateAttributes()).stream().map(Attribute::name).toList();
    List<String> classes =
        IntStream.range(0, header.numClasses()).mapToObj(header.classAttribute()::value).toList();
    return new Schema(features, classes);
  }

  /** An empty Weka data set with these features, and the class last. */
  public Instances dataset(String name) {
    WekaRuntime.configure();
    ArrayList<Attribute> attributes = new ArrayList<>();
    features.forEach(feature -> attributes.add(new Attribute(feature)));
    attributes.add(new Attribute("class", classes));
    Instances dataset = new Instances(name, attributes, 0);
    dataset.setClassIndex(features.size());
    return dataset;
  }

  /** A row for {@link #dataset}. NaN is a missing value, and a negative label is no label. */
  public static Instance row(double[] features, int label) {
    double[] values = Arrays.copyOf(features, features.length + 1);
    values[features.length] = label < 0 ? Double.NaN : label;
    return new DenseInstance(1, values);
  }
}
