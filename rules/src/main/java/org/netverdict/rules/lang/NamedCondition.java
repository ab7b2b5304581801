package org.netverdict.rules.lang;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.netverdict.core.Words;

/**
 * A function that only returns a value, and reads thresholds or lists for it. It is written out at
 * each call, so that the index of patterns and {@code explain} see through it.
 *
 * @param thresholds the keys that it reads
 * @param links the methods that it calls
 */
public record NamedCondition(
    List<Expr.Variable> parameters, Expr body, Set<String> thresholds, Set<Object> links) {
  private static final int MOST_PARTS = 5000;

  Expr call(String name, List<Expr> arguments, Scope scope) {
    List<Class<?>> types =
        parameters.stream().<Class<?>>map(each -> Types.raw(each.type())).toList();
    List<Expr> fitted =
        Members.fit(arguments, types)
            .orElseThrow(() -> Members.misfit(name, Stream.of(types), arguments));
    Expr written =
        body.replace(
            part -> parameters.contains(part) ? fitted.get(parameters.indexOf(part)) : part);
    int[] parts = {0};
    if (written.has(_ -> ++parts[0] > MOST_PARTS)) {
      throw new Mistake(Words.quoted(name) + " is too long when it is written out; split it up");
    }
    scope.thresholds.addAll(thresholds);
    scope.links.addAll(links);
    return written;
  }
}
