package org.netverdict.rules.engine;

import java.util.List;
import org.netverdict.core.rule.Thresholds;
import org.netverdict.rules.lang.Condition;
import org.netverdict.rules.lang.Equality;
import org.netverdict.rules.lang.Expr;
import org.netverdict.rules.lang.Vocabulary;

/** The least value that a pattern needs in a field, whose name has the ending of that index. */
record FieldMinimum(int ending, double least) {
  private static final FieldMinimum NONE = new FieldMinimum(0, Double.NEGATIVE_INFINITY);

  static FieldMinimum of(Condition.Match pattern, List<String> endings, Thresholds thresholds) {
    for (Condition.Constraint constraint : pattern.constraints()) {
      for (Expr test : Equality.conjuncts(constraint.test())) {
        if (test instanceof Expr.Operation comparison
            && comparison.operator().startsWith(">")
            && uncast(test.parts().get(0)) instanceof Expr.Call field
            && field.isOwnField()) {
          for (int i = 0; i < endings.size(); i++) {
            if (field.method().getName().endsWith(endings.get(i))) {
              return new FieldMinimum(i, least(test.parts().get(1), thresholds));
            }
          }
        }
      }
    }
    return NONE;
  }

  private static double least(Expr bound, Thresholds thresholds) {
    if (bound instanceof Expr.Literal literal && literal.value() instanceof Number number) {
      return number.doubleValue();
    }
    String key = Vocabulary.thresholdOf(bound);
    return key == null ? NONE.least() : thresholds.lowest(key);
  }

  private static Expr uncast(Expr number) {
    return number instanceof Expr.Call call
            && call.target() == null
            && call.method().getName().equals("toDouble")
        ? call.arguments().get(0)
        : number;
  }
}
