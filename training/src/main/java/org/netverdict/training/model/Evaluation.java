package org.netverdict.training.model;

import java.util.List;
import org.netverdict.ml.model.ModelFile;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The outcome of {@code model evaluate}.
 *
 * @param notes sentences on the data and how it was split
 * @param methods each classifier measured, the trivial baseline among them
 * @param tables whatever else was measured
 */
public record Evaluation(
    String analysis, List<String> notes, List<MethodResult> methods, List<Table> tables) {
  /** The result of the method of this name. */
  public MethodResult method(String name) {
    return methods.stream().filter(method -> method.name().equals(name)).findFirst().orElseThrow();
  }

  public String toText() {
    return EvaluationText.render(this);
  }

  /** A figure that cannot be computed is null. */
  public String toJson() {
    return ModelFile.JSON.writeValueAsString(withoutNaN(ModelFile.JSON.valueToTree(this)));
  }

  public Table summary() {
    Table table = Table.of("Methods", "method", "accuracy", "mean recall", "mean F1", "paper");
    methods.forEach(method ->
        table.add(
            method.title(),
            method.accuracy(),
            method.meanRecall(),
            method.meanF1(),
            method.paper()));
    return table;
  }

  private static JsonNode withoutNaN(JsonNode node) {
    if (node instanceof ObjectNode object) {
      object.properties().forEach(field -> field.setValue(withoutNaN(field.getValue())));
    } else if (node instanceof ArrayNode array) {
      for (int i = 0; i < array.size(); i++) {
        array.set(i, withoutNaN(array.get(i)));
      }
    }
    return node.isNumber() && !Double.isFinite(node.doubleValue())
        ? ModelFile.JSON.nullNode()
        : node;
  }
}
