package org.netverdict.rules.lang;

import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.Words;

/** What the names in one rule or function stand for. */
final class Scope {
  /** Where an expression stands, which settles what it may do. */
  enum Part {
    CONDITION,
    ACTION,
    PREPARE_ACTION,
    FUNCTION
  }

  /** A function of a rule file, with its name in the generated code. */
  record Declared(String codeName, List<Class<?>> parameters, Class<?> result) {}

  final Vocabulary vocabulary;
  final Map<String, Declared> functions;
  final Map<String, NamedCondition> conditions;
  final Map<String, Expr> names = new HashMap<>();

  /** The outcomes raised and thresholds read so far, and the methods that the code links to. */
  final Set<String> outcomes = new TreeSet<>();

  final Set<String> thresholds = new TreeSet<>();
  final Set<Object> links = new HashSet<>();

  Part part;

  /** The fact whose fields are names of their own, inside a pattern's brackets. */
  @Nullable Expr self;

  Scope(
      Vocabulary vocabulary,
      Map<String, Declared> functions,
      Map<String, NamedCondition> conditions,
      Part part) {
    this.conditions = conditions;
    this.vocabulary = vocabulary;
    this.functions = functions;
    this.part = part;
  }

  Expr.Variable declare(String name, Type type) {
    Expr.Variable variable =
        new Expr.Variable((part == Part.CONDITION ? "$v_" : "v_") + name.replace("$", "S_"), type);
    bind(name, variable);
    return variable;
  }

  void bind(String name, Expr value) {
    if (names.put(name, value) != null) {
      throw new Mistake(
          Words.quoted(name) + " already names something in this rule; choose another name");
    }
  }

  /** Reads something whose own names are not seen after it. */
  <T> T enclosed(Supplier<T> reader) {
    Set<String> before = Set.copyOf(names.keySet());
    T result = reader.get();
    names.keySet().retainAll(before);
    return result;
  }

  /** Checks a call against the place where it stands, and notes what it uses. */
  Expr admit(Expr expr) {
    if (expr instanceof Expr.Call call) {
      if (call.type() == void.class && part != Part.PREPARE_ACTION) {
        throw Mistake.refused("changing a fact outside agenda-group \"prepare\"");
      }
      if (call.method().isVarArgs() && part == Part.CONDITION) {
        throw new Mistake(
            "this can only be used after \"then\"; to test for one of several values, write: field"
                + " in (1, 2)");
      }
      links.add(call.method());
    }
    Vocabulary.raisedBy(expr).forEach(outcomes::add);
    Optional.ofNullable(Vocabulary.thresholdOf(expr)).ifPresent(thresholds::add);
    return vocabulary.checked(expr);
  }

  Optional<Expr> global(String name) {
    Optional<Expr> global =
        Stream.of(Vocabulary.VERDICTS, Vocabulary.THRESHOLDS, Vocabulary.LISTS)
            .filter(known -> ((Expr.Global) known).name().equals(name))
            .findAny();
    if (global.isPresent() && part == Part.FUNCTION) {
      throw new Mistake(
          "a function cannot use "
              + name
              + (name.equals("verdicts") ? "" : " unless it is one \"return\"")
              + "; pass it the values that it needs");
    }
    if (name.equals("verdicts") && part != Part.ACTION) {
      throw new Mistake(
          "verdicts can only be raised after \"then\", and not by a \"prepare\" rule");
    }
    return global;
  }
}
