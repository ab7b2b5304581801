package org.netverdict.app.output;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.netverdict.app.LocalServer;
import org.netverdict.connectors.elasticsearch.IndexPages;
import org.netverdict.core.config.Problems;
import org.netverdict.core.format.PolledSource;
import tools.jackson.databind.json.JsonMapper;

class ElasticsearchInputTest {
  private static final long START = Instant.parse("2026-05-01T10:00:00Z").toEpochMilli();

  private final LocalServer server = LocalServer.elasticsearch();
  private String settings = "index: 'logs-ids*'";
  private String cursor = "";
  private String warning;

  @BeforeEach
  void startEmpty() throws IOException {
    server.delete("*logs-ids*");
  }

  /** Makes an index that shows its documents only when it is told to. */
  private void create(String index, int shards) throws IOException {
    server.call(
        "PUT",
        "/" + index,
        """
        {"settings": {"number_of_shards": %d, "number_of_replicas": 0, "refresh_interval": -1},
         "mappings": {"properties": {"event.ingested": {"type": "date"}}}}
        """
            .formatted(shards));
  }

  /** Writes documents whose id is their number, each ingested so many seconds after the start. */
  private void write(String index, IntStream numbers, IntUnaryOperator second) throws IOException {
    String bulk =
        numbers
            .mapToObj(n ->
                "{\"index\":{\"_id\":\"%d\"}}\n{\"event\":{\"ingested\":%d},\"n\":%d}\n"
                    .formatted(n, START + 1000L * second.applyAsInt(n), n))
            .collect(Collectors.joining());
    assertThat(server.call("POST", "/" + index + "/_bulk", bulk).get("errors").asBoolean())
        .isFalse();
  }

  private void show(String index, int first, int last) throws IOException {
    write(index, IntStream.rangeClosed(first, last), n -> n);
    refresh(index);
  }

  private void refresh(String index) throws IOException {
    server.call("POST", "/" + index + "/_refresh", "");
  }

  private PolledSource open() {
    return new IndexPages(
        Outputs.settings(
            "{elasticsearch: '" + server.url() + "', " + settings + "}", new Problems()));
  }

  /** Returns the numbers of all that is new, with a restart before each page if so asked. */
  private List<Integer> read(boolean restarting) throws IOException {
    List<Integer> numbers = new ArrayList<>();
    for (boolean more = true; more; ) {
      try (PolledSource source = open()) {
        do {
          PolledSource.Page page = source.next(cursor);
          page.messages()
              .forEach(
                  message -> numbers.add(JsonMapper.shared().readTree(message).get("n").asInt()));
          cursor = page.cursor();
          more = page.more();
        } while (more && !restarting);
        warning = source.warning();
      }
    }
    return numbers;
  }

  private List<Integer> read() throws IOException {
    return read(false);
  }

  private static List<Integer> numbers(int first, int last) {
    return IntStream.rangeClosed(first, last).boxed().toList();
  }

  @Test
  void eachDocumentIsReadOnceInWhateverOrderIndicesAndShardsRefresh() throws IOException {
    create("logs-ids-a", 1);
    create("logs-ids-b", 3);
    List<Integer> all = new ArrayList<>();
    for (int round = 0; round < 5; round++) {
      int first = 30 * round;
      write("logs-ids-a", IntStream.range(first, first + 30).filter(n -> n % 2 == 0), n -> n);
      write("logs-ids-b", IntStream.range(first, first + 30).filter(n -> n % 2 == 1), n -> n);
      refresh(round % 3 == 0 ? "logs-ids-a" : "logs-ids-b");
      all.addAll(read());
    }
    write("logs-ids-b", IntStream.of(150), _ -> -86_400);
    refresh("logs-ids*");
    all.addAll(read());

    assertThat(all).containsExactlyInAnyOrderElementsOf(numbers(0, 150));
    assertThat(read()).isEmpty();
  }

  @Test
  void thousandsThatShareATimeComeOnceThoughEachPageIsReadAfterARestart() throws IOException {
    create("logs-ids", 2);
    write("logs-ids", IntStream.range(0, 13_000), n -> n / 12_000);
    refresh("logs-ids");

    assertThat(read(true)).hasSize(13_000).doesNotHaveDuplicates();
  }

  @Test
  void aBacklogComesInTimeOrderThoughItWasLoadedInAnother() throws IOException {
    create("logs-ids-a", 1);
    create("logs-ids-b", 2);
    for (int sensor = 0; sensor < 3; sensor++) {
      int own = sensor;
      write(
          own == 2 ? "logs-ids-b" : "logs-ids-a",
          IntStream.range(0, 3000).filter(n -> n % 3 == own),
          n -> n);
    }
    show("logs-ids-a", 3000, 7499);
    refresh("logs-ids-b");

    assertThat(read()).isEqualTo(numbers(0, 7499));
  }

  @Test
  void anUpdateOrACopyByLifecycleManagementIsNoNewDocumentButAnIndexMadeAgainHasSome()
      throws IOException {
    settings = "index: '*logs-ids'";
    create("logs-ids", 1);
    show("logs-ids", 1, 5);
    show("logs-ids", 1, 1);
    assertThat(read()).containsExactlyInAnyOrderElementsOf(numbers(1, 5));
    show("logs-ids", 2, 6);
    assertThat(read()).containsExactly(6);

    server.delete("logs-ids");
    create("logs-ids", 1);
    show("logs-ids", 7, 9);
    assertThat(read()).containsExactly(7, 8, 9);

    create("shrink-x1y2-logs-ids", 1);
    show("shrink-x1y2-logs-ids", 7, 10);
    assertThat(read()).containsExactly(10);
  }

  @Test
  void sinceQueryAndAnAliasesFilterNarrowIt() throws IOException {
    create("logs-ids", 1);
    show("logs-ids", 0, 20);
    server.call(
        "PUT", "/logs-ids/_alias/few-ids", "{\"filter\": {\"range\": {\"n\": {\"lt\": 15}}}}");
    settings = "index: few-ids, since: '2026-05-01T10:00:00Z||+10s', query: 'NOT n:12', delay: 30s";

    assertThat(read()).containsExactly(10, 11, 13, 14);
    assertThat(read()).isEmpty();
  }

  @Test
  void aCursorOfTheFirstReleaseIsGoneOnFrom() throws IOException {
    create("logs-ids", 1);
    write("logs-ids", IntStream.range(0, 9), n -> n / 3);
    refresh("logs-ids");
    cursor = "{\"millis\":%d,\"sequence\":4,\"given\":[\"logs-ids/4\"]}".formatted(START + 1000);

    assertThat(read()).containsExactly(5, 6, 7, 8);
    assertThat(read()).isEmpty();
  }

  @Test
  void aMistypedIndexOrAMissingTimeFieldIsNamedWhileTheRestIsRead() throws IOException {
    settings = "index: logs-ids";
    assertThat(read()).isEmpty();
    assertThat(warning).contains("no index", "\"logs-ids\"");

    server.call(
        "POST", "/logs-ids/_doc?refresh=true", "{\"@timestamp\": \"2026-05-01T10:00:00Z\"}");
    assertThat(read()).isEmpty();
    assertThat(warning).contains("set time_field");

    create("logs-ids-a", 1);
    show("logs-ids-a", 1, 1);
    settings = "index: 'lgos-*, logs-ids-a'";
    assertThat(read()).containsExactly(1);
    assertThat(warning).contains("\"lgos-*\"");
  }
}
