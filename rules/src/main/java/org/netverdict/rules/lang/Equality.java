package org.netverdict.rules.lang;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A test that a field of the pattern's fact equals something, or is one of a set. */
public record Equality(Expr.Call field, Expr value) {
  /** Splits a test at each "and". */
  public static List<Expr> conjuncts(Expr test) {
    return test instanceof Expr.Operation both && both.operator().equals("&&")
        ? both.parts().stream().flatMap(part -> conjuncts(part).stream()).toList()
        : List.of(test);
  }

  public static Optional<Equality> of(Expr test) {
    boolean equality =
        (test instanceof Expr.Operation operation && operation.operator().equals("=="))
            || (test instanceof Expr.Call call
                && call.target() == null
                && Set.of("same", "oneOf").contains(call.method().getName()));
    return equality && test.parts().get(0) instanceof Expr.Call field && field.isOwnField()
        ? Optional.of(new Equality(field, test.parts().get(1)))
        : Optional.empty();
  }

  /** Returns the values that pass, in their comparable forms, if they are written out. */
  public Optional<Set<?>> choices() {
    if (value instanceof Expr.Literal literal && literal.value() != null) {
      return Optional.of(
          literal.value() instanceof Set<?> set
              ? set
              : Collections.singleton(Builtins.comparable(literal.value())));
    }
    return Optional.empty();
  }
}
