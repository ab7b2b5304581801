package org.netverdict.connectors.snort;

import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.netverdict.connectors.text.BadRecord;
import org.netverdict.connectors.text.Bytes;
import org.netverdict.connectors.text.Field;
import org.netverdict.connectors.text.Signatures;
import org.netverdict.core.Words;
import org.netverdict.core.event.IdsAlert;
import org.netverdict.core.format.Source;

/**
 * Reads alert_csv. It has no header, so the layout is the user's or is known by its width. A
 * spreadsheet may have saved it again, with another separator and more quotes.
 */
final class CsvAlerts {
  private static final String SNORT_2_START =
      "timestamp gid sid rev msg proto src_addr src_port dst_addr dst_port";
  private static final String PFSENSE = SNORT_2_START + " id class priority";
  private static final Map<Integer, String> SNORT_2_LAYOUTS =
      Map.of(
          27,
          SNORT_2_START,
          // Its last four or two cells are empty except in ICMP, and a row of tabs loses them.
          25,
          SNORT_2_START,
          23,
          SNORT_2_START,
          15,
          PFSENSE + " action disposition",
          14,
          PFSENSE + " action",
          13,
          PFSENSE,
          10,
          SNORT_2_START);
  private static final Map<Integer, String> SNORT_3_LAYOUTS =
      Map.of(
          10,
          "timestamp pkt_num proto pkt_gen pkt_len dir src_ap dst_ap rule action",
          45,
          "action class b64_data dir dst_addr dst_ap dst_port eth_dst eth_len eth_src eth_type"
              + " gid icmp_code icmp_id icmp_seq icmp_type iface ip_id ip_len msg mpls pkt_gen"
              + " pkt_len pkt_num priority proto rev rule seconds service sid src_addr src_ap"
              + " src_port target tcp_ack tcp_flags tcp_len tcp_seq tcp_win timestamp");
  private static final Map<String, String> SNORT_2_NAMES =
      Map.of(
          "sig_generator",
          "gid",
          "sig_id",
          "sid",
          "sig_rev",
          "rev",
          "src",
          "src_addr",
          "srcport",
          "src_port",
          "dst",
          "dst_addr",
          "dstport",
          "dst_port",
          "classification",
          "class");
  private static final Pattern TIME_CELL =
      Pattern.compile(
          "(?:^\"|[,;\t]\"?) {0,2}\\d\\d/\\d\\d[-/][-\\d/]{0,5}\\d\\d:\\d\\d:\\d\\d\\.\\d{6} ?\"?"
              + " ?(?:[,;\t]|$)");

  private final Map<String, Field> fields = new HashMap<>();
  private final Map<String, List<Field>> layouts = new HashMap<>();
  private final List<String> stated;
  private final String statedLayout;
  private final SnortFields values;
  private final Field disposition;

  CsvAlerts(Source source, SnortTime times, Signatures signatures) {
    this.stated = source.options().csvFields();
    this.statedLayout = String.join(" ", stated).toLowerCase(Locale.ROOT);
    this.values = new SnortFields(this::field, times, signatures);
    this.disposition = field("disposition");
  }

  /** Tells whether a line that does not start with a time is a row all the same. */
  boolean isRow(String text) {
    return stated.isEmpty()
        ? TIME_CELL.matcher(text).find()
        : stated.size() > 1 && CsvCells.of(text).size() == stated.size();
  }

  IdsAlert alert(String text, Instant received) {
    List<String> cells = CsvCells.of(text);
    String layout = layout(text, cells);
    if (layout == null && cells.get(cells.size() - 1).isEmpty()) {
      // A spreadsheet may end each row with a separator.
      List<String> shorter = cells.subList(0, cells.size() - 1);
      layout = layout(text, shorter);
      cells = layout == null ? cells : shorter;
    }
    boolean snort3 = isSnort3(text, cells);
    if (layout == null) {
      throw new BadRecord(
          "the row has "
              + Words.count(cells.size(), "column")
              + (stated.isEmpty()
                  ? ", which is no default of Snort's; if it is whole, name them with --csv-fields"
                  : " and --csv-fields names " + stated.size()));
    }
    List<Field> columns = layouts.computeIfAbsent(layout, this::columns);
    for (int i = 0; i < columns.size(); i++) {
      columns.get(i).set(cells.get(i));
    }
    try {
      if (disposition.isPresent()) {
        // pfSense gives the rule's action, and then what became of the packet.
        field("action").set(disposition.text());
      }
      return values.alert(snort3 ? SnortTime.Writer.SNORT_3 : SnortTime.Writer.SNORT_2, received);
    } finally {
      columns.forEach(Field::clear);
    }
  }

  private @Nullable String layout(String text, List<String> cells) {
    if (!stated.isEmpty()) {
      return cells.size() == stated.size() ? statedLayout : null;
    }
    return (isSnort3(text, cells) ? SNORT_3_LAYOUTS : SNORT_2_LAYOUTS).get(cells.size());
  }

  /** Snort 3 pads its cells. A spreadsheet may not keep that, so its default layouts tell too. */
  private boolean isSnort3(String text, List<String> cells) {
    if (!stated.isEmpty()) {
      return CsvCells.isPadded(text);
    }
    // Where Snort 3 names the protocol, Snort 2 has the rule's number.
    return SNORT_3_LAYOUTS.containsKey(cells.size())
        && !(SNORT_2_LAYOUTS.containsKey(cells.size())
            && cells.get(2).chars().allMatch(Bytes::isDigit));
  }

  private List<Field> columns(String layout) {
    return Arrays.stream(layout.split(" ", -1))
        .map(name -> field(SNORT_2_NAMES.getOrDefault(name, name)))
        .toList();
  }

  private Field field(String name) {
    return fields.computeIfAbsent(name, Field::new);
  }
}
