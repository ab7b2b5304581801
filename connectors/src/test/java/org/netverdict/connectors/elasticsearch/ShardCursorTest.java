package org.netverdict.connectors.elasticsearch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

class ShardCursorTest {
  private ShardCursor cursor = new ShardCursor("ids", 0, 0, Long.MIN_VALUE);

  private void take(long... numbers) {
    for (long number : numbers) {
      ShardCursor.HitPosition hit = new ShardCursor.HitPosition(number, number);
      assertThat(cursor.restartsAt(hit)).isFalse();
      assertThat(cursor.take(hit, 1)).isTrue();
    }
    ObjectNode saved = ElasticsearchClient.JSON.createObjectNode();
    cursor.saveTo(saved);
    cursor = new ShardCursor(ElasticsearchClient.JSON.readTree(saved.toString()));
  }

  private List<String> askedFor() {
    return cursor.unread("time").findValues(ShardCursor.NUMBER).stream()
        .map(range -> range.toString().replace("\"", ""))
        .toList();
  }

  @Test
  void writesThatARefreshOvertookAreAskedForUntilTheyShow() {
    take(0, 1, 6, 7);
    assertThat(askedFor()).containsExactly("{gt:7}", "{gte:2,lte:5}");
    take(3, 8);
    assertThat(askedFor()).containsExactly("{gt:8}", "{gte:2,lte:2}", "{gte:4,lte:5}");
    take(2, 4, 5);
    assertThat(askedFor()).containsExactly("{gt:8}");
  }

  @Test
  void onlyTheLatestGapsAreKept() {
    take(LongStream.range(0, 5000).map(n -> 2 * n).toArray());

    assertThat(askedFor()).hasSize(201).endsWith("{gte:9997,lte:9997}");
  }
}
