package org.netverdict.rules.lang;

import static org.netverdict.rules.lang.Tokens.Kind.END;
import static org.netverdict.rules.lang.Tokens.Kind.TEXT;
import static org.netverdict.rules.lang.Tokens.Kind.WORD;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import org.netverdict.core.Words;
import org.netverdict.core.config.Problems;
import org.netverdict.core.config.Values;
import org.netverdict.core.rule.RuleId;

/**
 * Reads the DRL files of one pack, which share their functions. This is the guard: only what parses
 * to allowed calls is kept, and Drools gets code written from that, never the user's own text.
 */
public final class DrlReader {
  private static final Set<String> ITEMS =
      Set.of("rule", "function", "declare", "query", "import", "global", "package");
  private static final Set<String> WITHOUT_EFFECT = Set.of("no-loop", "lock-on-active", "dialect");

  private static final Set<String> GLOBALS = Set.of("thresholds", "lists");

  /** A rule or function, found but not yet read. */
  private record Item(String file, Tokens tokens, int start, String keyword) {}

  private final String pack;
  private final Vocabulary vocabulary;
  private final Problems problems;
  private final Map<String, Scope.Declared> declared = new HashMap<>();
  private final Map<String, NamedCondition> conditions;
  private final Set<String> functionNames = new HashSet<>();
  private final Set<Object> functionLinks = new HashSet<>();

  /** The pack may call the inherited conditions, or name its own in their place. */
  public DrlReader(
      String pack,
      Vocabulary vocabulary,
      Map<String, NamedCondition> inherited,
      Problems problems) {
    this.conditions = new HashMap<>(inherited);
    this.pack = pack;
    this.vocabulary = vocabulary;
    this.problems = problems;
  }

  /** Reads texts by file name. A rule with a mistake is reported and left out. */
  public List<Rule> read(Map<String, String> files) {
    List<Item> items = new ArrayList<>();
    files.forEach((file, text) -> items.addAll(split(file, new Tokens(text))));
    List<Item> functions = new ArrayList<>();
    List<Item> named = new ArrayList<>();
    Set<String> conditionNames = new HashSet<>(conditions.keySet());
    items.stream()
        .filter(item -> item.keyword().equals("function"))
        .forEach(item ->
            attempt(
                item,
                () -> (declare(item.tokens(), conditionNames) ? functions : named).add(item)));
    named.forEach(item -> attempt(item, () -> condition(item.tokens())));
    StringBuilder code = new StringBuilder();
    functions.forEach(item -> attempt(item, () -> code.append(function(item.tokens()))));
    String functionCode = code.toString();
    List<Rule> rules = new ArrayList<>();
    for (Item item : items) {
      if (item.keyword().equals("rule")) {
        attempt(item, () -> rules.add(rule(item, functionCode)));
      } else if (!item.keyword().equals("function")) {
        attempt(item, () -> preamble(item.tokens()));
      }
    }
    return rules;
  }

  /** Returns the conditions that the pack's rules could call. */
  public Map<String, NamedCondition> conditions() {
    return conditions;
  }

  private static List<Item> split(String file, Tokens tokens) {
    List<Item> items = new ArrayList<>();
    while (!tokens.at(END)) {
      if (items.isEmpty() || startsItem(tokens)) {
        items.add(
            new Item(
                file, tokens, tokens.position(), tokens.at(WORD) ? tokens.peek(0).value() : ""));
      }
      tokens.next();
    }
    return items;
  }

  private static boolean startsItem(Tokens tokens) {
    return tokens.at(WORD)
        && ITEMS.contains(tokens.peek(0).value())
        && (tokens.peek(1).kind() == WORD || tokens.peek(1).kind() == TEXT);
  }

  private void attempt(Item item, Runnable reader) {
    Tokens tokens = item.tokens();
    tokens.moveTo(item.start());
    try {
      reader.run();
    } catch (IllegalArgumentException e) {
      problems.add(item.file() + ":" + tokens.blamedLine(), String.valueOf(e.getMessage()));
    }
  }

  private static void finish(Tokens tokens) {
    tokens.take(";");
    if (!tokens.at(END) && !startsItem(tokens)) {
      throw tokens.unexpected("the next rule");
    }
  }

  /** Takes the lines that DRL from elsewhere starts with. None of them is needed. */
  private static void preamble(Tokens tokens) {
    if (tokens.take("package")) {
      tokens.dottedName("a name");
    } else if (tokens.take("import")) {
      tokens.take("static");
      String name = tokens.dottedName("a type");
      Optional<Class<?>> type = AllowList.type(name.substring(name.lastIndexOf('.') + 1));
      if (type.filter(known -> known.getName().equals(name)).isEmpty()
          && !name.matches("org\\.netverdict\\.core\\.(facts\\.\\*|Severity\\.[A-Z*]+)")) {
        throw Mistake.refused("importing " + Words.quoted(name));
      }
    } else if (tokens.at("declare") || tokens.at("query") || tokens.at("global")) {
      throw Mistake.refused('"' + tokens.next().value() + '"');
    } else {
      throw tokens.unexpected("a rule, starting with: rule \"Its name\"");
    }
    finish(tokens);
  }

  private record Head(
      String name, Scope.Declared function, List<Expr.Variable> parameters, String code) {}

  private Head head(Tokens tokens, Scope scope) {
    tokens.expect("function");
    Class<?> result = tokens.take("void") ? void.class : StatementParser.type(tokens);
    String name = tokens.expect(WORD, "the function's name");
    List<Class<?>> types = new ArrayList<>();
    List<Expr.Variable> variables = new ArrayList<>();
    StringJoiner parameters = new StringJoiner(", ", "(", ")");
    tokens.expect("(");
    while (!tokens.take(")")) {
      if (!types.isEmpty()) {
        tokens.expect(",");
      }
      Class<?> type = StatementParser.type(tokens);
      types.add(type);
      variables.add(scope.declare(tokens.expect(WORD, "a name"), type));
      parameters.add(Code.name(type) + " " + variables.getLast().name());
    }
    String codeName = "f_" + pack + "_" + name.replace("$", "S_");
    return new Head(
        name,
        new Scope.Declared(codeName, types, result),
        variables,
        "function " + Code.name(result) + " " + codeName + parameters);
  }

  /** Declares a function and returns true, or notes that it is a named condition. */
  private boolean declare(Tokens tokens, Set<String> conditionNames) {
    Head head = head(tokens, new Scope(vocabulary, declared, conditions, Scope.Part.FUNCTION));
    if (!functionNames.add(head.name())) {
      throw new Mistake("there is already a function " + Words.quoted(head.name()));
    }
    if (tokens.take("{") && tokens.take("return")) {
      while (!tokens.at(END) && !tokens.at("}")) {
        boolean member = tokens.at(-1, ".");
        Tokens.Token word = tokens.next();
        if (word.kind() == WORD
            && !member
            && (tokens.at(".")
                ? GLOBALS.contains(word.value())
                : tokens.at("(")
                    && conditionNames.contains(word.value())
                    && !word.value().equals(head.name()))) {
          conditionNames.add(head.name());
          return false;
        }
      }
    }
    conditionNames.remove(head.name());
    declared.put(head.name(), head.function());
    return true;
  }

  private void condition(Tokens tokens) {
    Scope scope = new Scope(vocabulary, declared, conditions, Scope.Part.CONDITION);
    Head head = head(tokens, scope);
    tokens.expect("{");
    tokens.expect("return");
    Expr body =
        StatementParser.fit(
            new ExpressionParser(tokens, scope).expression(), head.function().result());
    tokens.take(";");
    tokens.expect("}");
    finish(tokens);
    conditions.put(
        head.name(), new NamedCondition(head.parameters(), body, scope.thresholds, scope.links));
  }

  private String function(Tokens tokens) {
    Scope scope = new Scope(vocabulary, declared, conditions, Scope.Part.FUNCTION);
    Head head = head(tokens, scope);
    tokens.expect("{");
    String body = new StatementParser(tokens, scope, head.function().result()).until("}");
    if (head.function().result() != void.class && !StatementParser.returns(body)) {
      throw new Mistake("a function must end with \"return\" and its value");
    }
    finish(tokens);
    functionLinks.addAll(scope.links);
    return head.code() + " { " + RuleBudget.turn(body) + "; " + body + "}\n";
  }

  private Rule rule(Item item, String functions) {
    Tokens tokens = item.tokens();
    String place = item.file() + ":" + tokens.next().line();
    String name =
        tokens.at(WORD) && !tokens.at("when")
            ? tokens.next().value()
            : tokens.expect(TEXT, "the rule's name in quotes");
    Map<String, String> attributes = attributes(tokens);
    boolean prepare = "prepare".equals(attributes.get("agenda-group"));
    Scope scope = new Scope(vocabulary, declared, conditions, Scope.Part.CONDITION);
    List<Condition> when = new ConditionParser(tokens, scope, prepare).untilThen();
    tokens.expect("then");
    scope.part = prepare ? Scope.Part.PREPARE_ACTION : Scope.Part.ACTION;
    String action = new StatementParser(tokens, scope, void.class).until("end");
    String text = tokens.sourceFrom(item.start());
    finish(tokens);
    scope.links.addAll(functionLinks);
    return new Rule(
        new RuleId(pack, name),
        place,
        text,
        Integer.parseInt(attributes.getOrDefault("salience", "0")),
        prepare,
        !"false".equals(attributes.get("enabled")),
        when,
        new Rule.Java(action, functions, scope.links),
        scope.outcomes,
        scope.thresholds);
  }

  private static Map<String, String> attributes(Tokens tokens) {
    Map<String, String> attributes = new HashMap<>();
    while (!tokens.take("when")) {
      if (!tokens.at(WORD) || tokens.at(1, ":") || tokens.at("then")) {
        throw tokens.unexpected("\"when\"");
      }
      StringBuilder words = new StringBuilder(tokens.next().value());
      while (tokens.at("-") && tokens.peek(1).kind() == WORD) {
        words.append(tokens.next().value()).append(tokens.next().value());
      }
      String name = words.toString();
      if (!WITHOUT_EFFECT.contains(name)
          && !Set.of("salience", "enabled", "agenda-group").contains(name)) {
        throw new Mistake(
            "expected \"when\", salience, enabled or agenda-group, not " + Words.quoted(name));
      }
      String value = "true";
      if (name.equals("salience")) {
        value = (tokens.take("-") ? "-" : "") + tokens.expect(Tokens.Kind.NUMBER, "a whole number");
        value = Values.integer(-1_000_000, 1_000_000).apply(value).toString();
      } else if (tokens.at(TEXT) || tokens.at("true") || tokens.at("false")) {
        value = tokens.next().value();
      }
      if (name.equals("agenda-group") && !value.equals("prepare")) {
        throw new Mistake(
            "the only agenda-group is \"prepare\"; leave the line out to raise verdicts");
      }
      attributes.put(name, value);
    }
    return attributes;
  }
}
