package org.netverdict.ml.model;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import org.jspecify.annotations.Nullable;
import weka.classifiers.Classifier;
import weka.core.Instances;

/** Weka's own format, Java serialisation, read behind a list of classes that only hold numbers. */
final class ClassifierCodec {
  private static final int MAX_DEPTH = 600;

  /*
   * Left out on purpose: whatever reads a file, nests another stream or evaluates an expression,
   * such as SerializedClassifier, SerializedObject, CostMatrix, AddClassification and MathExpression.
   */
  private static final ObjectInputFilter ALLOWED =
      ObjectInputFilter.Config.createFilter(
          String.join(
              ";",
              "maxdepth=" + MAX_DEPTH,
              "org.netverdict.ml.**",
              "!weka.classifiers.CostMatrix",
              "weka.classifiers.*",
              names("weka.classifiers.", "bayes.** functions.** lazy.** meta.** rules.** trees.**"),
              names(
                  "weka.",
                  "estimators.* attributeSelection.* core.matrix.* core.neighboursearch.**"),
              names(
                  "weka.core.",
                  "AbstractInstance Attribute BinarySparseInstance ChebyshevDistance"
                      + " DateAttributeInfo DenseInstance EuclideanDistance FastVector Instance"
                      + " Instances ManhattanDistance MinkowskiDistance NominalAttributeInfo"
                      + " NormalizableDistance Range SelectedTag SingleIndex SparseInstance Tag"
                      + " AttributeLocator Queue Queue$QueueNode StringLocator RelationalLocator"),
              names(
                  "weka.filters.",
                  "* supervised.attribute.ClassOrder supervised.attribute.Discretize"
                      + " supervised.attribute.NominalToBinary supervised.instance.*"),
              names(
                  "weka.filters.unsupervised.attribute.",
                  "Center Discretize MakeIndicator NominalToBinary Normalize NumericToBinary"
                      + " PotentialClassIgnorer Remove RemoveUseless Reorder ReplaceMissingValues"
                      + " Standardize"),
              "no.uib.cipr.matrix.*",
              names(
                  "java.lang.",
                  "Boolean Byte Character Double Enum Float Integer Long Number Object Short String"
                      + " StringBuffer"),
              names(
                  "java.util.",
                  "AbstractMap ArrayList BitSet HashMap Hashtable LinkedHashMap LinkedList"
                      + " Map$Entry Random Stack Vector concurrent.atomic.AtomicInteger"),
              "!*"));

  /** A classifier, and the header that Weka saves after it. */
  record Decoded(Classifier classifier, @Nullable Instances header) {}

  private ClassifierCodec() {}

  static byte[] encode(Classifier classifier) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(classifier);
    } catch (IOException e) {
      throw new ModelException(classifier.getClass().getName() + " cannot be saved: " + e, e);
    }
    return bytes.toByteArray();
  }

  static Decoded decode(byte[] bytes) {
    WekaRuntime.configure();
    ByteArrayInputStream source = new ByteArrayInputStream(bytes);
    try (ObjectInputStream in = new ObjectInputStream(source)) {
      in.setObjectInputFilter(item -> check(item, bytes.length));
      Classifier classifier = (Classifier) in.readObject();
      return new Decoded(classifier, source.available() > 0 ? (Instances) in.readObject() : null);
    } catch (IOException | ClassNotFoundException | RuntimeException e) {
      if (e.getCause() instanceof ModelException refusal) {
        throw refusal;
      }
      throw new ModelException(
          "the classifier is damaged or was not saved by Weka 3.8; train it again", e);
    }
  }

  private static ObjectInputFilter.Status check(ObjectInputFilter.FilterInfo item, int size) {
    // Every element takes a byte at least, and a hash table has a few empty slots for each.
    if (item.arrayLength() > 4L * size || item.depth() > MAX_DEPTH) {
      throw new ModelException("the classifier is damaged or nested too deeply; train it again");
    }
    if (ALLOWED.checkInput(item) == ObjectInputFilter.Status.REJECTED) {
      throw new ModelException(
          "the classifier holds %s, which is not known to be safe to load; choose another classifier"
              .formatted(item.serialClass().getTypeName()));
    }
    return ObjectInputFilter.Status.ALLOWED;
  }

  private static String names(String prefix, String names) {
    return prefix + names.replace(" ", ";" + prefix);
  }
}
