package org.netverdict.connectors.tcp;

import java.util.List;
import java.util.stream.Stream;
import org.netverdict.connectors.table.Column;
import org.netverdict.connectors.table.Header;
import org.netverdict.connectors.table.RowReader;
import org.netverdict.connectors.table.TableFormat;
import org.netverdict.core.event.TcpMetric;
import org.netverdict.core.format.Source;

/** A table of TCP samples, such as one with the problem-spot paper's fields. */
public final class TcpTable extends TableFormat {
  @Override
  public String name() {
    return "tcp";
  }

  @Override
  protected List<Column> columns() {
    return Stream.concat(
            Stream.of(
                Column.TIME, TcpFields.CLIENT, TcpFields.SERVER, TcpFields.DIRECTION, Column.LABEL),
            numericColumns().stream())
        .toList();
  }

  @Override
  protected List<Column> numericColumns() {
    return TcpFields.MEASURES.stream().map(TcpFields.Measure::column).toList();
  }

  @Override
  protected int fit(Header header) {
    return TcpFields.fit(header::has);
  }

  @Override
  protected RowReader rows(Header header, Source source) {
    header.require(Column.TIME);
    header.require(
        TcpFields.MEASURES.stream()
            .filter(measure -> measure.metric() == TcpMetric.THROUGHPUT_MBPS)
            .map(TcpFields.Measure::column)
            .toArray(Column[]::new));
    List<TcpFields.Measure> present =
        TcpFields.MEASURES.stream().filter(measure -> header.has(measure.column())).toList();
    return (row, time) ->
        TcpFields.sample(time, row::text, TcpFields.metrics(present, row::number));
  }
}
