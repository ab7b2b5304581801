package org.netverdict.ml.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a model is and where it came from.
 *
 * @param data what it was trained on
 * @param credit who made that data
 * @param scores figures measured on data it was not trained on
 * @param version a hash of the model's content
 */
public record ModelCard(
    String analysis,
    String algorithm,
    String data,
    String credit,
    boolean simulated,
    Schema schema,
    long seed,
    Map<String, Double> scores,
    String version) {
  public ModelCard {
    scores = Collections.unmodifiableMap(new TreeMap<>(scores));
  }

  public static String toJson(List<ModelCard> cards) {
    return new String(ModelFile.json(cards), UTF_8);
  }
}
