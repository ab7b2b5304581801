package org.netverdict.connectors.table;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.netverdict.core.UserError;
import org.netverdict.core.Words;
import org.netverdict.core.config.TypedText;
import org.netverdict.core.format.ReadOptions;

/** A table's header row, matched to the columns that one kind of table knows. */
public final class Header {
  private static final Pattern NOT_A_WORD = Pattern.compile("[^\\p{L}\\p{N}]+");
  private static final Pattern REMARK =
      Pattern.compile("\\s*[(\\[](?:(?i)ms|utc|gmt|count|n|#|total)[)\\]]\\s*$|\\.keyword$");

  private final List<String> cells;
  private final Map<String, Integer> byKey = new HashMap<>();
  private final Set<String> repeated = new HashSet<>();
  private final IdentityHashMap<Column, int[]> places = new IdentityHashMap<>();
  private final List<String> problems = new ArrayList<>();

  Header(List<String> cells, List<Column> columns, ReadOptions options) {
    this.cells = cells;
    for (int i = 0; i < cells.size(); i++) {
      if (byKey.putIfAbsent(key(cells.get(i)), i) != null) {
        repeated.add(key(cells.get(i)));
      }
    }
    for (int i = 0; i < cells.size(); i++) {
      byKey.putIfAbsent(key(REMARK.matcher(cells.get(i)).replaceFirst("")), i);
    }
    Map<String, String> stated = new HashMap<>();
    options.columns().forEach((field, header) -> stated.put(key(field), header));
    Set<Integer> taken = new HashSet<>();
    for (Column column : columns) {
      String header = stated.get(key(column.name()));
      int[] found = header == null ? null : locate(header);
      if (found != null) {
        places.put(column, found);
        Arrays.stream(found).forEach(taken::add);
      } else if (header != null) {
        problems.add(
            "there is no column "
                + Words.quoted(header)
                + " for --column "
                + column.name()
                + Words.suggestion(
                    header, cells.stream().limit(40).map(Words::printable).toList()));
      }
    }
    columns.stream()
        .filter(column -> !places.containsKey(column))
        .forEach(column -> match(column, taken));
  }

  /** Returns a header without what does not matter in it: case, blanks and punctuation. */
  public static String key(String header) {
    return NOT_A_WORD.matcher(TypedText.composed(header).toLowerCase(Locale.ROOT)).replaceAll("");
  }

  public boolean has(Column column) {
    return places.containsKey(column);
  }

  /** Counts how many of the columns are there. */
  public int count(Column... columns) {
    return (int) Arrays.stream(columns).filter(this::has).count();
  }

  /** Returns the headers as written. */
  public List<String> cells() {
    return cells;
  }

  /** Throws {@link UserError} with the remedy unless at least one of the columns is there. */
  public void require(Column... anyOf) {
    if (count(anyOf) == 0) {
      String names = Arrays.stream(anyOf).map(Column::name).collect(Collectors.joining(" or "));
      String written =
          cells.stream().limit(12).map(Words::quoted).collect(Collectors.joining(", "));
      throw new UserError(
          "the table has no "
              + names
              + " column among "
              + written
              + "; name it with --column "
              + anyOf[0].name()
              + "=HEADER");
    }
  }

  int @Nullable [] places(Column column) {
    return places.get(column);
  }

  /** Returns how many cells a row needs to reach every column that is read, the label apart. */
  int width() {
    return places.entrySet().stream()
            .filter(entry -> !entry.getKey().name().equals(Column.LABEL.name()))
            .flatMapToInt(entry -> Arrays.stream(entry.getValue()))
            .max()
            .orElse(-1)
        + 1;
  }

  /** Returns the places of the cells that are read. */
  IntStream read() {
    return places.values().stream().flatMapToInt(Arrays::stream);
  }

  /** Returns the headers that are none of the columns. */
  Stream<String> unmatched() {
    BitSet read = new BitSet();
    read().forEach(read::set);
    return IntStream.range(0, cells.size())
        .filter(place -> !read.get(place))
        .mapToObj(cells::get)
        .filter(cell -> !cell.isEmpty());
  }

  int matched() {
    return places.size();
  }

  /** Tells whether the header says that the times are in UTC. */
  boolean saysUtc() {
    int[] time = places.get(Column.TIME);
    return time != null && key(cells.get(time[time.length - 1])).matches(".*(utc|gmt)");
  }

  void throwIfFaulty() {
    if (!problems.isEmpty()) {
      throw new UserError(problems.get(0));
    }
  }

  private void match(Column column, Set<Integer> taken) {
    List<String> names = new ArrayList<>(column.synonyms());
    // A join that includes the column's own name, such as date+time, says more than that name.
    names.add(
        !names.isEmpty() && names.get(0).endsWith("+" + column.name()) ? 1 : 0, column.name());
    for (String name : names) {
      int[] found = locate(name);
      if (found != null && Arrays.stream(found).noneMatch(taken::contains)) {
        if (repeated.contains(key(name))) {
          problems.add("two columns are headed " + Words.quoted(name) + "; rename or remove one");
        }
        places.put(column, found);
        Arrays.stream(found).forEach(taken::add);
        return;
      }
    }
  }

  private int @Nullable [] locate(String header) {
    int exact = cells.indexOf(header);
    if (exact >= 0) {
      return new int[] {exact};
    }
    int[] found =
        Arrays.stream(header.split("\\+", -1))
            .mapToInt(part -> byKey.getOrDefault(key(part), -1))
            .toArray();
    return Arrays.stream(found).anyMatch(place -> place < 0) ? null : found;
  }
}
