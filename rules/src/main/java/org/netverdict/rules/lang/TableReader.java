package org.netverdict.rules.lang;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.netverdict.core.Words;
import org.netverdict.core.config.Problems;
import org.netverdict.core.facts.Fact;
import org.netverdict.core.rule.RuleId;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.dataformat.csv.CsvMapper;
import tools.jackson.dataformat.csv.CsvSchema;

/** Reads a decision table: a CSV file in which each row is a rule. */
public final class TableReader {
  private static final List<String> WORDING = List.of("severity", "message", "advice", "tactic");
  private static final Set<String> PLAIN =
      Set.of("rule", "outcome", "severity", "message", "advice", "tactic", "note", "");

  private static final Pattern WHEN = Pattern.compile("(?i)(?:^|[,;\t])[\" ]*when\\h");

  /** The facts of release 0.1.0. A later one with the same fields must not make a table unclear. */
  private static final Set<String> PREFERRED =
      Set.of(
"""
AlertGroup AlertStream AlertType CellOutcome FloodFinding FloodForecast FloodLull FloodSender HostProfile
HostSituation InputClock InputLoss InputSilence NatScore Observation Outcome PathFinding ServiceTrouble
Sighting SignatureGroup SilentSignature SourceGroup Sweep TerminalScan
"""
              .split("\\s+"));

  private record Line(int number, List<String> cells) {}

  private final String pack;
  private final String file;
  private final Vocabulary vocabulary;
  private final Problems problems;
  private final Map<Integer, DecisionColumn> columns = new TreeMap<>();
  private List<String> headers = List.of();

  public TableReader(String pack, String file, Vocabulary vocabulary, Problems problems) {
    this.pack = pack;
    this.file = file;
    this.vocabulary = vocabulary;
    this.problems = problems;
  }

  /** Reads the rows. One with a mistake is reported and left out. */
  public List<Rule> read(String text) {
    List<Rule> rules = new ArrayList<>();
    Class<?> type = null;
    for (Line line : lines(text)) {
      try {
        if (type == null) {
          type = header(line.cells());
        } else {
          rules.add(row(type, line));
        }
      } catch (IllegalArgumentException e) {
        problems.add(file + ":" + line.number(), String.valueOf(e.getMessage()));
        if (type == null) {
          break;
        }
      }
    }
    return rules;
  }

  /** Returns the separator of a table, which its header shows. */
  public static char separator(String text) {
    List<String> rows =
        text.lines().filter(line -> !line.isBlank() && !line.startsWith("#")).toList();
    String head =
        rows.stream()
            .filter(WHEN.asPredicate())
            .findFirst()
            .orElse(rows.isEmpty() ? "" : rows.get(0));
    return head.contains(";") ? ';' : head.contains("\t") ? '\t' : ',';
  }

  private List<Line> lines(String text) {
    List<Line> lines = new ArrayList<>();
    int number = 1;
    CsvSchema schema = CsvSchema.emptySchema().withColumnSeparator(separator(text));
    try (JsonParser csv = new CsvMapper().reader(schema).createParser(text)) {
      while (csv.nextToken() != null) {
        List<String> cells = new ArrayList<>();
        while (csv.nextToken() == JsonToken.VALUE_STRING) {
          number = cells.isEmpty() ? csv.currentTokenLocation().getLineNr() : number;
          cells.add(csv.getString().replace('\u00a0', ' ').strip());
        }
        if (!String.join("", cells).isEmpty()
            && !cells.get(0).startsWith("#")
            && !cells.get(0).startsWith("sep=")) {
          lines.add(new Line(number, cells));
        }
      }
    } catch (JacksonException e) {
      problems.add(
          file + ":" + number, "a quoted cell here or on the next line is not closed properly");
    }
    return withoutTitles(lines);
  }

  /** A title has one cell. A table with nothing else is left for its header to be refused. */
  private static List<Line> withoutTitles(List<Line> lines) {
    List<Line> rest =
        lines.stream()
            .dropWhile(line -> line.cells().stream().filter(cell -> !cell.isEmpty()).count() == 1)
            .toList();
    boolean headed = !rest.isEmpty() && rest.get(0).cells().stream().anyMatch(WHEN.asPredicate());
    return headed ? rest : lines;
  }

  private Class<?> header(List<String> cells) {
    headers =
        cells.stream()
            .map(cell ->
                cell.toLowerCase(Locale.ROOT).replaceFirst("^(note|remark|comment)s?$", "note"))
            .toList();
    for (int i = 0; i < cells.size(); i++) {
      String header = headers.get(i);
      if (!PLAIN.contains(header)) {
        columns.put(
            i,
            DecisionColumn.of(cells.get(i))
                .orElseThrow(() ->
                    new Mistake(
                        "unknown column "
                            + Words.quoted(header)
                            + "; a column is \"when FIELD\", \"set FIELD\", rule, outcome,"
                            + " severity, message, advice, tactic or note")));
      } else if (!header.isEmpty() && !header.equals("note") && headers.indexOf(header) < i) {
        throw new Mistake("there are two columns " + Words.quoted(header));
      }
    }
    if (headers.contains("outcome") == sets() || columns.isEmpty()) {
      throw new Mistake(
          "a table has \"when\" columns, and either an \"outcome\" column or \"set\" columns");
    }
    return factType();
  }

  private boolean sets() {
    return columns.values().stream().anyMatch(DecisionColumn::sets);
  }

  /** Takes the type that a header names, else the one that has all the fields. */
  private Class<?> factType() {
    List<Class<?>> candidates = new ArrayList<>();
    columns.values().stream()
        .map(DecisionColumn::typeName)
        .filter(name -> !name.isEmpty())
        .distinct()
        .forEach(name -> candidates.add(FactTypes.named(name)));
    if (candidates.size() > 1) {
      throw new Mistake("a table is about one type of fact; join several in a DRL rule");
    }
    if (candidates.isEmpty()) {
      FactTypes.all().stream()
          .filter(type -> Fact.class.isAssignableFrom(type) != sets())
          .forEach(candidates::add);
    }
    int fewest = candidates.stream().mapToInt(type -> missing(type).size()).min().orElse(0);
    candidates.removeIf(type -> missing(type).size() > fewest);
    if (fewest > 0) {
      Set<String> fields = new TreeSet<>();
      candidates.forEach(type -> fields.addAll(Members.names(type)));
      String field = missing(candidates.get(0)).get(0).field();
      throw new Mistake(
          candidates.get(0).getSimpleName()
              + " has no field "
              + Words.quoted(field)
              + Words.suggestion(field, fields));
    }
    if (candidates.stream().anyMatch(type -> PREFERRED.contains(type.getSimpleName()))) {
      candidates.removeIf(type -> !PREFERRED.contains(type.getSimpleName()));
    }
    if (candidates.size() != 1) {
      String field = columns.values().iterator().next().field();
      throw new Mistake(
          candidates.stream()
              .map(type -> "\"when " + type.getSimpleName() + "." + field + '"')
              .collect(
                  Collectors.joining(
                      " or ", "several facts have these fields; name one, as in ", "")));
    }
    return candidates.get(0);
  }

  private List<DecisionColumn> missing(Class<?> type) {
    return columns.values().stream().filter(column -> column.method(type).isEmpty()).toList();
  }

  private Rule row(Class<?> type, Line line) {
    Scope scope = new Scope(vocabulary, Map.of(), Map.of(), Scope.Part.ACTION);
    List<Condition.Constraint> constraints = new ArrayList<>();
    List<Expr> calls = new ArrayList<>();
    Map<String, String> plain = new HashMap<>();
    StringJoiner text = new StringJoiner("\n");
    for (int i = 0; i < line.cells().size(); i++) {
      String cell = line.cells().get(i);
      DecisionColumn column = columns.get(i);
      if (cell.isEmpty()) {
        continue;
      }
      if (i >= headers.size() || headers.get(i).isEmpty()) {
        throw new Mistake(
            "the cell "
                + Words.quoted(cell)
                + " has no column; put quotes around a cell with a separator in it");
      }
      if (column == null) {
        plain.put(headers.get(i), cell);
      } else if (column.sets()) {
        calls.add(cell(column, type, cell, scope));
      } else {
        constraints.add(
            new Condition.Constraint(
                cell(column, type, cell, scope),
                (column.field() + " " + column.operator()).strip() + " " + cell));
      }
      text.add(
          (column == null
                  ? headers.get(i)
                  : (column.sets() ? "set " : "when ") + column.field() + column.operator())
              + ": "
              + cell);
    }
    String outcome = plain.getOrDefault("outcome", "");
    if (!sets()) {
      calls.add(verdict(type, plain, scope));
    }
    String table = Path.of(file).getFileName().toString();
    String name =
        plain.getOrDefault("rule", table + (sets() ? ":" + line.number() : ": " + outcome));
    return new Rule(
        new RuleId(pack, name),
        file + ":" + line.number(),
        text.toString(),
        0,
        sets(),
        true,
        List.of(new Condition.Match(new Expr.Variable("$row", type), type, constraints, null)),
        new Rule.Row(sets() ? "" : file + "\n" + outcome, calls),
        scope.outcomes,
        scope.thresholds);
  }

  private static Expr cell(DecisionColumn column, Class<?> type, String cell, Scope scope) {
    try {
      return column.read(type, cell, scope);
    } catch (IllegalArgumentException e) {
      throw new Mistake(column.field() + ": " + e.getMessage());
    }
  }

  private static Expr verdict(Class<?> type, Map<String, String> cells, Scope scope) {
    String outcome = cells.get("outcome");
    if (outcome == null) {
      throw new Mistake("this row has no outcome");
    }
    Expr verdict =
        scope.admit(
            Members.call(
                Vocabulary.VERDICTS,
                "raise",
                List.of(Operators.literal(outcome), new Expr.This(type))));
    for (String part : WORDING) {
      String cell = cells.get(part);
      if (cell != null) {
        verdict = Members.call(verdict, part, List.of(Operators.literal(cell)));
      }
    }
    return verdict;
  }
}
