package org.netverdict.connectors.table;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.netverdict.connectors.snort.RuleNames;
import org.netverdict.connectors.text.Alerts;
import org.netverdict.connectors.text.Signatures;
import org.netverdict.core.Words;
import org.netverdict.core.event.Signature;
import org.netverdict.core.format.Source;

/** A table with one alert a row. */
public final class AlertTable extends TableFormat {
  private static final Column DESTINATION =
      Column.of(
          "dst",
          "dst_ip",
          "dest_ip",
          "destination_ip",
          "destination",
          "dest",
          "dst_addr",
          "destination_address",
          "ip_dst",
          "target",
          "victim",
          "ip");
  private static final Column SIGNATURE =
      Column.of(
          "signature",
          "msg",
          "alert.signature",
          "rule.name",
          "suricata.eve.alert.signature",
          "sig_name",
          "signature_name",
          "alert",
          "message",
          "name");
  private static final Column SOURCE =
      Column.of(
          "src",
          "src_ip",
          "source_ip",
          "source",
          "src_addr",
          "source_address",
          "ip_src",
          "attacker");
  private static final Column SOURCE_PORT = Column.of("sport", "src_port", "source_port");
  private static final Column DESTINATION_PORT =
      Column.of("dport", "dst_port", "dest_port", "destination_port");
  private static final Column SID =
      Column.of(
          "sid",
          "signature_id",
          "sig_id",
          "alert.signature_id",
          "rule.id",
          "suricata.eve.alert.signature_id");
  private static final Column CLASSIFICATION =
      Column.of(
          "classification",
          "classtype",
          "class",
          "category",
          "alert.category",
          "rule.category",
          "suricata.eve.alert.category");
  private static final Column PRIORITY =
      Column.of(
          "priority",
          "alert.severity",
          "event.severity",
          "suricata.eve.alert.severity",
          "sig_priority");
  private static final Column PROTOCOL = Column.of("protocol", "proto", "network.transport");
  private static final Column ACTION =
      Column.of("action", "alert.action", "suricata.eve.alert.action", "event.action");
  private static final Column EVENT_TYPE = Column.of("event.type");
  private static final Map<String, Integer> PRIORITY_WORDS =
      Map.of("critical", 1, "high", 1, "medium", 2, "low", 3, "info", 4, "informational", 4);

  @Override
  public String name() {
    return "alerts";
  }

  @Override
  protected List<Column> columns() {
    return List.of(
        Column.TIME,
        DESTINATION,
        SIGNATURE,
        SOURCE,
        SOURCE_PORT,
        DESTINATION_PORT,
        SID,
        CLASSIFICATION,
        PRIORITY,
        PROTOCOL,
        ACTION,
        EVENT_TYPE,
        Column.LABEL);
  }

  @Override
  protected int fit(Header header) {
    int needed = header.count(Column.TIME, DESTINATION, SIGNATURE);
    return needed == 3
        ? 70
        : needed == 0
            ? 0
            : 4 * needed + 2 * header.count(SIGNATURE, SOURCE, SID, PRIORITY, CLASSIFICATION) - 4;
  }

  @Override
  protected RowReader rows(Header header, Source source) {
    header.require(Column.TIME);
    header.require(DESTINATION);
    header.require(SIGNATURE, SID);
    Signatures signatures = new Signatures(RuleNames.load(source.options())::complete);
    return (row, time) -> {
      long sid = Math.max(row.whole(SID), 0);
      String name = sid > 0 ? row.text(SIGNATURE) : row.required(SIGNATURE);
      Signature signature =
          signatures.of(sid > 0 ? 1 : 0, sid, 0, name, row.text(CLASSIFICATION), priority(row));
      String protocol = row.text(PROTOCOL);
      return Alerts.of(
              time,
              signature,
              row.address(SOURCE),
              row.port(SOURCE_PORT),
              row.address(DESTINATION),
              row.port(DESTINATION_PORT),
              Row.isEmpty(protocol) ? "" : protocol,
              action(row, source))
          .labelled(row.text(Column.LABEL));
    };
  }

  private static long priority(Row row) {
    String text = row.text(PRIORITY);
    Integer word = text.length() < 2 ? null : PRIORITY_WORDS.get(text.toLowerCase(Locale.ROOT));
    return word != null ? word : Math.max(row.whole(PRIORITY), 0);
  }

  /** Elastic's own integrations say that a packet was stopped only in the event's type. */
  private static String action(Row row, Source source) {
    String action = row.text(ACTION);
    if (Row.isEmpty(action)) {
      return row.text(EVENT_TYPE).contains("denied") ? "denied" : "";
    }
    if (!Alerts.isKnownAction(action.toLowerCase(Locale.ROOT))) {
      source
          .reading()
          .assume(
              "the action "
                  + Words.quoted(action)
                  + " let the packet pass (write \"drop\" for one that did not)");
    }
    return action;
  }
}
